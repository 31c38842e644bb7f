"""Whose money a file's rows become, for a player with a stable, and what must be asked first."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from sessions_log import reading
from sessions_log.importing.assign_wallets import Places, site_of
from sessions_log.importing.choices import MINE, part_key
from sessions_log.models import Session, Wallet
from sessions_log.reading.rows import FileRow
from sessions_log.rules.words import folded


class Part(NamedTuple):
    """The rows of one site, or of none, in one currency."""

    site: str
    currency: str
    rows: list[FileRow]

    @property
    def key(self) -> str:
        return part_key(self.site, self.currency)


class Destination(NamedTuple):
    wallet: Wallet
    rows: list[FileRow]

    @property
    def net(self) -> int | None:
        nets = [row.net for row in self.rows if isinstance(row, reading.Session)]
        return sum(filter(None, nets)) if nets else None

    @property
    def outside_the_deal(self) -> int:
        """How many rows are dated before the deal or after it. They count in it all the same."""
        if not (deal := self.wallet.stable):
            return 0
        return sum(not deal.start <= row.date <= (deal.end or row.date) for row in self.rows)


class Owners:
    """For the rows that an import adds. It finds nothing unless the player has a stable."""

    def __init__(self, places: Places, rows: list[FileRow]) -> None:
        self.places, self.rows = places, rows if places.has_stables else []
        grouped = defaultdict(list)
        for row in self.rows:
            if row.wallet is None:
                grouped[site_of(row), row.currency].append(row)
        self.parts = [Part(*key, each) for key, each in sorted(grouped.items())]
        self.in_doubt = list(filter(self._is_in_doubt, self.parts))

    @property
    def destinations(self) -> list[Destination]:
        """Each wallet with the rows that it gets, less those in doubt."""
        waiting = {id(row) for part in self.in_doubt for row in part.rows}
        found: dict[int, Destination] = {}
        for row in self.rows:
            if id(row) not in waiting:
                wallet = self.places.of(row)
                found.setdefault(id(wallet), Destination(wallet, [])).rows.append(row)
        return list(found.values())

    def to_remember(self) -> dict[str, Any]:
        """For `ImportBatch.mappings`. A site's answer holds for any file, whatever its format."""
        places = self.places
        answers = {
            part.key: str(places.of(part.rows[0]).uuid)
            for part in self.parts
            if part.site and places.is_answered(part.site, part.currency)
        }
        return {places.memory_key: {"sites": places.answered_before | answers}} if answers else {}

    def _is_in_doubt(self, part: Part) -> bool:
        places = self.places
        wallet, first = places.of(part.rows[0]), min(row.date for row in part.rows)
        as_last_time = places.choices.usual.get(part.key) in (MINE, str(wallet.uuid))
        if places.is_answered(part.site, part.currency) or (as_last_time and not part.site):
            return False
        others = (each.stable for each in self._claims(part) if each.stable_id != wallet.stable_id)
        return any(not (deal and deal.end and deal.end < first) for deal in others)

    def _claims(self, part: Part) -> Iterator[Wallet]:
        """The wallets whose owner the rows might belong to."""
        places, site, choices = self.places, folded(part.site), self.places.choices
        stored = [each for each in places.wallets if each.pk]
        fitting = [each for each in stored if each.currency == part.currency]
        # Chosen for these rows, though in another currency or for another file.
        named = {choices.wallet, choices.sites.get(part.site), *choices.chosen_for_others}
        named |= {choices.usual.get(key) for key in ("", part.site, part.key)}
        yield from (each for each in stored if str(each.uuid) in named and each.stable_id)
        if all(each.stable_id for each in fitting):
            yield from fitting
        # A sheet that does not say "online" has venues and no sites.
        for name in filter(None, map(folded, {part.site or row.venue for row in part.rows})):
            yield from (e for e in fitting if name in folded(e.name) or e.pk in self._played[name])
        if site:
            # Nothing says which sites a deal covers, unless a wallet has the site's name.
            if folded(places.of(part.rows[0]).name) != site:
                last = max(row.date for row in part.rows)
                yield from (each for each in fitting if each.stable and each.stable.start <= last)
        elif all(isinstance(row, reading.Movement) for row in part.rows):
            # A sheet's deposits name no site, but may belong with its sessions.
            yield from (places.of(each.rows[0]) for each in self.parts)

    @cached_property
    def _played(self) -> dict[str, set[int]]:
        """The wallets that hold sessions of each site or venue, by its folded name."""
        sessions = Session.objects.filter(owner=self.places.owner).order_by()
        played = defaultdict(set)
        for site, venue, wallet in sessions.values_list("site", "venue", "wallet").distinct():
            played[folded(site or venue)].add(wallet)
        return played
