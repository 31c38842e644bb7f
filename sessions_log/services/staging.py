"""Prepare many new sessions before taking the write lock, so that it is held only to insert."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from accounts.models import Player
from sessions_log.models import ImportBatch, Period, Session, Tag, Tagging, Wallet
from sessions_log.rates.book import RateBook
from sessions_log.services import checks
from sessions_log.services.derive import derive_session
from sessions_log.services.draft import Draft
from sessions_log.services.prepared import PreparedWriter


def prepare(draft: Draft, book: RateBook) -> None:
    """Validate the draft and fill its derived columns, without writing it."""
    draft.periods.sort(key=attrgetter("start"))
    checks.refuse(checks.session_problems(draft))
    derive_session(draft, book)


class Staged:
    """New sessions, with their periods and tags, ready to insert.

    Each needs an owner and a unique `sequence`. Their wallets need not be stored until `write`,
    which must be called inside `storage.writing`.
    """

    def __init__(self, owner: Player) -> None:
        self.owner, self.book = owner, RateBook(owner)
        self._session_writer = PreparedWriter(Session, late=["wallet", "batch"])
        self._period_writer = PreparedWriter(Period, late=["session"])
        self._sessions: list[tuple[Any, ...]] = []
        self._wallets: list[Wallet] = []
        self._periods: list[tuple[int, tuple[Any, ...]]] = []
        self._tags: list[tuple[int, str]] = []

    def __len__(self) -> int:
        return len(self._sessions)

    def add(self, draft: Draft) -> None:
        """The caller has checked it already, with `prepare` or `checks.stated_problems`."""
        draft.periods.sort(key=attrgetter("start"))
        derive_session(draft, self.book)
        session = draft.session
        session.version = 1
        self._sessions.append(self._session_writer.values(session))
        self._wallets.append(session.wallet)
        for period in draft.periods:
            self._periods.append((session.sequence, self._period_writer.values(period)))
        for name in set(draft.tags):
            self._tags.append((session.sequence, name))

    def write(self, batch: ImportBatch) -> None:
        rows = zip(self._sessions, self._wallets, strict=True)
        self._session_writer.insert((*row, wallet.id, batch.id) for row, wallet in rows)
        if not (self._periods or self._tags):
            return
        ids = dict(Session.with_deleted.filter(batch=batch).values_list("sequence", "pk"))
        self._period_writer.insert((*row, ids[sequence]) for sequence, row in self._periods)
        tags = self._tag_ids(name for _sequence, name in self._tags)
        PreparedWriter(Tagging).insert((ids[at], tags[name]) for at, name in self._tags)

    def _tag_ids(self, names: Iterable[str]) -> dict[str, int]:
        wanted = [Tag(owner=self.owner, name=name) for name in sorted(set(names))]
        Tag.objects.bulk_create(wanted, ignore_conflicts=True)
        return dict(Tag.objects.filter(owner=self.owner).values_list("name", "id"))
