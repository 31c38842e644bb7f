from django.db import models
from django.utils import timezone

from sessions_log.models.owned import Owned


class ImportBatch(Owned):
    """The file that rows came from."""

    file_name = models.CharField(max_length=255)
    made = models.DateTimeField(default=timezone.now)
