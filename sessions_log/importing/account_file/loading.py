"""Put a file into an account, all or nothing."""

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.utils.translation import gettext as _

from accounts.models import Player
from sessions_log.importing.account_file.merging import Merge, plan
from sessions_log.importing.account_file.parsing import AccountFile
from sessions_log.models import ImportBatch
from sessions_log.reading.limits import Refusal
from sessions_log.services import account_loading, storage
from sessions_log.services.derive import RateNeeded


def load(owner: Player, found: AccountFile, batch: ImportBatch | None = None) -> Merge:
    """Raises `Refusal` with nothing written. `batch` is given to the rows that are added."""
    try:
        with storage.writing(owner):
            merge = plan(owner, found)
            account_loading.add(owner, found.account, merge, batch)
    except (ValidationError, IntegrityError, DataError) as error:
        cause = _cause(error, owner.currency)
        owner.refresh_from_db()
        raise Refusal(_("Nothing was loaded. %s") % cause) from error
    return merge


def _cause(error: Exception, home: str) -> str:
    if isinstance(error, RateNeeded):
        return _(
            "No rate is known from %(currency)s to %(to)s for some rows. Load it into an "
            "empty account, or change its currency to %(to)s before exporting."
        ) % {"currency": error.currency, "to": home}
    if isinstance(error, ValidationError):
        return " ".join(error.messages)
    return _("Its rows contradict each other.")
