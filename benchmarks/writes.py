"""Is the prepared statement worth its code? `python -m benchmarks.writes`

Whole jobs are timed with it, and with Django's `bulk_create` in its place. The exit status is 1
if the import is less than twice as quick with it.
"""

import io
import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any
from unittest import mock

from django.core.management import call_command

from . import demo_site
from .importing import write_log
from .scorecard import Scorecard, best_seconds

ROWS, ROUNDS, TARGET = 20_000, 3, 2


class BulkCreate:
    """`PreparedWriter`'s interface. An upsert updates, as `bulk_update` is slower still."""

    def __init__(self, model: Any, late: Sequence[str] = ()) -> None:
        self.rows, self.late = model._base_manager, late
        self.fields = [each.name for each in model._meta.concrete_fields if not each.primary_key]

    def values(self, each: Any) -> tuple[Any, ...]:
        return (each,)

    def insert(self, rows: Iterable[tuple[Any, ...]]) -> None:
        instances = []
        for each, *links in rows:
            for name, pk in zip(self.late, links, strict=True):
                setattr(each, f"{name}_id", pk)
            instances.append(each)
        self.rows.bulk_create(instances)

    def update(self, rows: Iterable[tuple[Any, ...]]) -> None:
        upsert = {"update_conflicts": True, "unique_fields": ["id"], "update_fields": self.fields}
        self.rows.bulk_create([each for each, _pk in rows], **upsert)


def jobs(file: Path, writer: Any) -> list[float]:
    """The seconds that a new player's import takes, and then their change of currency."""
    from accounts.models import Player
    from sessions_log.models import Session
    from sessions_log.services import currency, staging, storage

    player = Player.objects.create_user(f"player{Player.objects.count()}")
    works: list[Callable[[], object]] = [
        partial(call_command, "import_sessions", file, user=player.username, stdout=io.StringIO()),
        partial(currency.convert, player, "EUR"),
    ]
    with (
        mock.patch.object(storage, "PreparedWriter", writer),
        mock.patch.object(staging, "PreparedWriter", writer),
    ):
        seconds = [best_seconds(work, 1) for work in works]
    assert Session.objects.filter(owner=player, rates__has_key="EUR").count() == ROWS
    return seconds


def main() -> None:
    demo_site.start()
    from sessions_log.services.prepared import PreparedWriter

    with tempfile.TemporaryDirectory() as folder:
        write_log(file := Path(folder, "log.csv"), ROWS)
        rounds = [(jobs(file, PreparedWriter), jobs(file, BulkCreate)) for _ in range(ROUNDS)]
    card = Scorecard()
    card.table(f"{ROWS:,} sessions", "Prepared", "bulk_create", "Quicker", "Target")
    for at, (name, target) in enumerate([("Import a CSV", TARGET), ("Change currency", 0)]):
        ours, plain = (min(each[side][at] for each in rounds) for side in (0, 1))
        figures = f"{ours:.1f} s", f"{plain:.1f} s", f"{plain / ours:.1f}×"
        card.row(name, *figures, f"{target}×" if target else "", met=plain >= target * ours)
    card.finish()


if __name__ == "__main__":
    main()
