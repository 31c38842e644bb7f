"""One secret key for all the processes that share a PostgreSQL database."""

from django.conf import settings
from django.db import connection

from accounts.models import SiteKey


def adopt_shared_key() -> None:
    """Use the key stored in the database, since each data folder generates a different one."""
    if connection.vendor == "postgresql" and settings.SECRET_KEY_IS_GENERATED:
        shared, _ = SiteKey.objects.get_or_create(pk=1, defaults={"secret": settings.SECRET_KEY})
        settings.SECRET_KEY = shared.secret
