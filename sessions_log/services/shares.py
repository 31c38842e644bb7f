"""Selling one share of many sessions, and taking a backer off them."""

from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import sha256
from uuid import uuid5

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.working_copy import starts_over
from sessions_log.models import Session, Stake
from sessions_log.rules.words import folded
from sessions_log.services import checks, storage
from sessions_log.services.draft import Draft, drafts_of
from sessions_log.services.sessions import save_sessions


class Refused(Exception):
    """Why one session stays as it is."""


# Changes a draft, and returns the stakes that it added or removed. None, if it was so already.
Change = Callable[[Draft], list[Stake]]


@dataclass
class Outcome:
    changed: list[tuple[Draft, list[Stake]]] = field(default_factory=list)
    as_wanted: int = 0  # sessions that needed no change
    refused: dict[str, list[Session]] = field(default_factory=dict)  # by reason

    @property
    def digest(self) -> str:
        """Differs if other sessions would change, or on other terms, or for other amounts."""
        lines = (
            (draft.session.uuid, draft.session.currency, *_terms(each), each.terms(draft.session))
            for draft, stakes in self.changed
            for each in stakes
        )
        return sha256(repr(list(lines)).encode()).hexdigest()


def _terms(stake: Stake) -> tuple[object, ...]:
    return folded(stake.backer), str(stake.kind), stake.percent, stake.markup


def same_share(share: Stake, session: Session) -> Stake:
    """A share on the same terms with nothing paid. Its UUID is the same each time."""
    uuid = uuid5(session.uuid, share.uuid.hex)
    return Stake(uuid=uuid, backer=share.backer, percent=share.percent, markup=share.markup)


def sold_shares(draft: Draft) -> list[Stake]:
    """Those to repeat in another session. A swap is agreed for one tournament."""
    sold = (each for each in draft.backers if each.kind == Stake.Kind.SOLD)
    return [same_share(each, draft.session) for each in sold]


def selling(share: Stake) -> Change:
    def sell(draft: Draft) -> list[Stake]:
        if theirs := _held_by(share.backer, draft):
            if list(map(_terms, theirs)) == [_terms(share)]:
                return []
            _refuse_if_settled(theirs)
            raise Refused(_("%s is already there on other terms.") % share.backer)
        if draft.session.unnamed_staking:
            raise Refused(
                _("Its file gave shares with no names. Clear those in the session first.")
            )
        draft.backers.append(same_share(share, draft.session))
        if problems := dict(checks.session_problems(draft)):
            raise Refused(" ".join(problems.values()))
        return draft.backers[-1:]

    return sell


def taking_off(backer: str) -> Change:
    def take_off(draft: Draft) -> list[Stake]:
        theirs = _held_by(backer, draft)
        _refuse_if_settled(theirs)
        if any(each.kind == Stake.Kind.SWAP for each in theirs):
            raise Refused(_("You have a swap with %s here. Remove it in the session.") % backer)
        draft.backers = [each for each in draft.backers if each not in theirs]
        return theirs

    return take_off


def _held_by(backer: str, draft: Draft) -> list[Stake]:
    return [each for each in draft.backers if folded(each.backer) == folded(backer)]


def _refuse_if_settled(stakes: list[Stake]) -> None:
    if settled := next((each for each in stakes if each.paid), None):
        message = _("You have settled with %s here. Undo that on the backers’ page first.")
        raise Refused(message % settled.backer)


def planned(owner: Player, sessions: QuerySet[Session], change: Change) -> Outcome:
    """What `change` would do. Nothing is stored."""
    outcome = Outcome()
    for draft in drafts_of(sessions.filter(owner=owner).order_by("position", "sequence")):
        try:
            if stakes := change(draft):
                outcome.changed.append((draft, stakes))
            else:
                outcome.as_wanted += 1
        except Refused as reason:
            outcome.refused.setdefault(str(reason), []).append(draft.session)
    return outcome


@starts_over
def carry_out(owner: Player, sessions: QuerySet[Session], change: Change, seen: str) -> Outcome:
    """Store the change only if its outcome's digest is `seen`, which the player was shown."""
    with storage.writing(owner, sessions.count()):
        outcome = planned(owner, sessions, change)
        if outcome.digest == seen:
            for drafts in storage.chunks([draft for draft, _stakes in outcome.changed]):
                save_sessions(owner, drafts)
    return outcome
