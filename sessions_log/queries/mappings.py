"""How a player's files were last read."""

from typing import Any

from accounts.models import Player
from sessions_log.models import ImportBatch


def mappings_of(owner: Player, headers: str = "") -> dict[str, Any]:
    """The newest for each set of headers, or at least for these."""
    batches = (
        ImportBatch.objects.filter(owner=owner).order_by("-pk").values_list("mappings", flat=True)
    )
    newest_first = batches.filter(mappings__has_key=headers)[:1] if headers else batches
    return {
        key: each for mappings in reversed(list(newest_first)) for key, each in mappings.items()
    }
