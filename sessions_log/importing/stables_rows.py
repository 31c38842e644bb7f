"""An exported sheet's rows of a stable go only into a stable's wallet, never the player's own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from notation import formatting
from sessions_log.importing.matching import Matches
from sessions_log.models import Wallet
from sessions_log.reading import Reading
from sessions_log.reading.rows import FileRow, MovementKind
from sessions_log.rules.words import folded


class StablesRows:
    def __init__(self, found: Reading, mine: list[Wallet]) -> None:
        theirs = [each for each in found.wallets if each.stable]
        in_deals = (each for each in mine if theirs and each.stable)
        here = {(each.name, each.currency): folded(str(each.stable)) for each in in_deals}
        # The file's wallets that hold a stable's money and have no such wallet here.
        self._homeless: dict[tuple[str | None, str], str] = {
            (each.name, each.currency): each.stable
            for each in theirs
            if here.get((each.name, each.currency)) != folded(each.stable)
        }
        self.wallets = [it for it in found.wallets if (it.name, it.currency) not in self._homeless]
        self.left_out = Counter[str]()  # rows, by their stable's name
        self.kept = found  # without those rows
        self._has_new_chops = False

    def leave_out(self, matches: Matches) -> None:
        chops = (row for row in matches.movements if row.kind is MovementKind.CHOP)
        self._has_new_chops = any(not self._stable_of(row) for row in chops)
        if not self._homeless:
            return
        new: list[FileRow] = [*matches.sessions, *matches.movements]
        rows = [row for row in new if self._stable_of(row)]
        self.left_out.update(map(self._stable_of, rows))
        matches.leave_out(rows)
        gone = set(map(id, rows))
        self.kept = replace(
            self.kept,
            sessions=[row for row in self.kept.sessions if id(row) not in gone],
            movements=[row for row in self.kept.movements if id(row) not in gone],
        )

    def _stable_of(self, row: FileRow) -> str:
        target = getattr(row, "to_wallet", None), getattr(row, "to_currency", "")
        return self._homeless.get((row.wallet, row.currency)) or self._homeless.get(target, "")

    def remarks(self) -> Iterator[str]:
        if self._has_new_chops:
            yield _(
                "A sheet cannot bring a chop, so what was chopped will show as still to chop. To "
                "bring the chops too, import the “Whole account” file (.json)."
            )
        for stable, count in self.left_out.items():
            message = ngettext(
                "%(count)s row is left out: it is the money of %(stable)s, which has no such "
                "wallet here. To bring a stable, import the “Whole account” file (.json).",
                "%(count)s rows are left out: they are the money of %(stable)s, which has no such "
                "wallet here. To bring a stable, import the “Whole account” file (.json).",
                count,
            )
            yield message % {"stable": stable, "count": formatting.number(count)}
