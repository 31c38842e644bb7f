"""What a row must satisfy, whether it comes from a form, a file or a phone."""

import datetime as dt
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.translation import gettext as _

from accounts.places import time_zones
from notation.currencies import LARGEST_AMOUNT, smallest_unit
from notation.fields import FIRST_DAY, LAST_DAY, LONGEST_SESSION
from sessions_log import reading
from sessions_log.models import FORMAT_LABELS, Category, Movement, Row, Session
from sessions_log.rules.limits import (
    LARGEST_COUNT,
    LONGEST_NAME,
    LONGEST_NOTE,
    LONGEST_TAG,
    MOST_PARTS,
)
from sessions_log.services.draft import Draft

Problems = Iterator[tuple[str, str]]  # the field, and what is wrong with it
Stated = Session | reading.Session
Spans = Sequence[tuple[int, int | None]]  # each period's start and end
SESSION_NAMES = ("venue", "game", "stakes", "name", "site", "number")
_SIGNED = ("result", "transfer", "unnamed_staking")
SESSION_AMOUNTS = ("buy_in", "cash_out", "expenses", "rakeback", "bounties", "big_blind", *_SIGNED)
_SESSION_TEXTS = ("notes", *SESSION_NAMES)
_texts_of = attrgetter(*_SESSION_TEXTS)
_CATEGORIES = frozenset(["", *Category.values])


def refuse(problems: Problems) -> None:
    """Raise a ValidationError if there are any problems."""
    if found := dict(problems):
        raise ValidationError(found)


def amount_problems(name: str, cents: int, currency: str, signed: bool = False) -> Problems:
    if cents < 0 and not signed:
        yield name, _("This cannot be negative.")
    elif abs(cents) > LARGEST_AMOUNT:
        yield name, _("This amount is too large.")
    elif cents % smallest_unit(currency):
        yield name, _("%s has no cents.") % currency


def session_problems(draft: Draft) -> Problems:
    session = draft.session
    yield from _wallet_problems(session)
    spans = [(period.start, period.end) for period in draft.periods]
    yield from stated_problems(session, draft.tags, spans)
    if draft.rebuys or draft.backers or draft.tickets_won or session.paid_with_id:
        yield from _part_problems(draft)


def stated_problems(session: Stated, tags: Sequence[str], spans: Spans) -> Problems:
    """The checks that need no model, so that an import can run them on a file's own rows."""
    yield from _date_and_text_problems(session.date, _SESSION_TEXTS, _texts_of(session))
    yield from _money_problems(session)
    yield from _count_problems(session)
    if session.withheld:
        yield from _withheld_problems(session)
    if session.category not in _CATEGORIES:
        yield _unknown_category()
    if session.format and session.format not in FORMAT_LABELS:
        yield "format", _("This format is not known.")
    yield from _time_problems(session, spans)
    if len(tags) > MOST_PARTS or len(spans) > MOST_PARTS:
        yield _too_many_parts()
    if tags:
        yield from _tag_problems(tags)


def _tag_problems(tags: Sequence[str]) -> Problems:
    if not all(map(is_storable_tag, tags)):
        yield "tags", _("A tag has at most %d characters.") % LONGEST_TAG


def is_storable_tag(tag: str) -> bool:
    return len(tag) <= LONGEST_TAG and "\0" not in tag


def movement_problems(movement: Movement) -> Problems:
    yield from _wallet_problems(movement)
    texts = movement.notes, movement.venue
    yield from _date_and_text_problems(movement.date, ("notes", "venue"), texts)
    amount = -movement.amount if movement.kind in Movement.OUTGOING else movement.amount
    signed = movement.kind not in Movement.OUTGOING + Movement.INCOMING
    yield from amount_problems("amount", amount, movement.currency, signed)
    if not amount:
        yield "amount", _("Enter an amount other than zero.")
    if movement.category not in _CATEGORIES:
        yield _unknown_category()
    if len(movement.tags) > MOST_PARTS:
        yield "tags", _("Use at most %d tags.") % MOST_PARTS
    else:
        yield from _tag_problems(movement.tags)
    if movement.wallet.stable_id and movement.kind in Movement.OF_A_CHOP and not movement.chop_id:
        yield "wallet", _("In a stable’s wallet, only a chop on the stable’s page can do this.")
    if movement.kind != Movement.Kind.MOVE:
        return
    target = movement.to_wallet
    if not target or target == movement.wallet or target.owner_id != movement.owner_id:
        yield "to_wallet", _("Choose another wallet to move the money to.")
        return
    if target.stable_id != movement.wallet.stable_id:
        message = _(
            "These wallets have different owners. Chop to take your share, or log a withdrawal "
            "from one and a deposit to the other."
        )
        yield "to_wallet", message
    yield from amount_problems("to_amount", movement.to_amount, target.currency)
    if not movement.to_amount:
        yield "to_amount", _("Enter the amount that arrived.")
    elif target.currency == movement.currency and movement.to_amount > amount:
        yield "to_amount", _("More cannot arrive than left. Log the extra as a bonus.")


def _wallet_problems(row: Row) -> Problems:
    if row.wallet.owner_id != row.owner_id:
        yield "wallet", _("Choose one of your wallets.")


def _date_and_text_problems(day: dt.date, names: Sequence[str], texts: Sequence[str]) -> Problems:
    if not FIRST_DAY <= day <= LAST_DAY:
        yield "date", _("Enter a date between 1970 and 2099.")
    together = "".join(texts)
    if len(together) <= LONGEST_NAME and "\0" not in together:
        return
    for name, text in zip(names, texts, strict=True):
        longest = LONGEST_NOTE if name == "notes" else LONGEST_NAME
        if len(text) > longest:
            yield name, _("Use at most %d characters.") % longest
        elif "\0" in text:
            yield name, _("This text holds a character that cannot be stored.")


def _money_problems(session: Stated) -> Problems:
    currency = session.currency
    unit = smallest_unit(currency)
    for name in SESSION_AMOUNTS:
        cents = getattr(session, name)
        if cents and (not 0 < cents <= LARGEST_AMOUNT or cents % unit):
            yield from amount_problems(name, cents, currency, name in _SIGNED)
    if session.rake and not 0 < session.rake <= LARGEST_AMOUNT:
        yield from amount_problems("rake", session.rake, currency)
    if session.result is not None:
        if session.buy_in is not None or session.cash_out is not None:
            yield "result", _("Enter either the result alone, or the buy-in and the cash-out.")
    elif session.buy_in is None:
        yield "buy_in", _("Enter the buy-in (0 for a freeroll), or the result alone.")
    if session.cash_out is not None and session.bounties > session.cash_out >= 0:
        yield "cash_out", _("The cash-out includes the bounties, so it cannot be less than them.")


def _withheld_problems(session: Stated) -> Problems:
    # A result alone does not say what the prize was, so it sets no limit.
    if session.result is None and session.withheld > (session.cash_out or 0):
        yield "withheld", _("This is more than the cash-out. Enter the cash-out before tax.")
    yield from amount_problems("withheld", session.withheld, session.currency)


def _unknown_category() -> tuple[str, str]:
    return "category", _("This category is not known.")


def _count_problems(session: Stated) -> Problems:
    for name in ("entries", "field_size", "place", "hands"):
        if (count := getattr(session, name)) is None:
            continue
        if not 0 <= count <= LARGEST_COUNT:
            yield name, _("This number is out of range.")
        elif not count and name != "hands":
            yield name, _("This must be above zero.")
    if session.big_blind is not None and session.big_blind < 1:
        yield "big_blind", _("This must be above zero.")
    if session.place and session.field_size and session.place > session.field_size:
        yield "place", _("The place cannot be beyond the size of the field.")


def _time_problems(session: Stated, spans: Spans) -> Problems:
    if session.time_zone not in time_zones():
        yield "time_zone", _("This time zone is not known.")
    if not 0 <= (session.duration or 0) <= LONGEST_SESSION:
        yield "duration", _("This number is out of range.")
    if not spans:
        return
    if any(end is not None and end < start for start, end in spans):
        yield "periods", _("A period cannot end before it starts.")
    elif any(end is None or end > start for (_start, end), (start, _end) in pairwise(spans)):
        yield "periods", _("The periods of one session cannot overlap.")
    elif spans[-1][1] is None and session.net is not None:
        yield "periods", _("The timer is still running. Enter when the session ended.")
    elif sum((end or start) - start for start, end in spans) > LONGEST_SESSION:
        yield "periods", _("These periods are too long for one session. Check their dates.")


def _too_many_parts() -> tuple[str, str]:
    message = _("A session holds at most %d each of tags, periods, rebuys and other lines.")
    return NON_FIELD_ERRORS, message % MOST_PARTS


def _part_problems(draft: Draft) -> Problems:
    session = draft.session
    if max(len(draft.rebuys), len(draft.backers), len(draft.tickets_won)) > MOST_PARTS:
        yield _too_many_parts()
    for rebuy in draft.rebuys:
        yield from amount_problems("rebuys", rebuy.amount, session.currency)
    if draft.rebuys and (session.buy_in is None or draft.first_buy_in < 0):
        yield "buy_in", _("Enter the buy-in that came before the rebuys.")
    for stake in draft.backers:
        yield from amount_problems("backers", stake.their_cash_out, session.currency)
    if draft.backers and session.buy_in is None:
        yield "backers", _("Shares need a buy-in and a cash-out, not a result alone.")
    if draft.backers and session.unnamed_staking:
        yield "unnamed_staking", _("Clear this to name the backers, or the shares count twice.")
    if sum(stake.percent for stake in draft.backers) > 100:
        yield "backers", _("The shares add up to more than the whole.")
    for ticket in draft.tickets_won:
        yield from amount_problems("tickets_won", ticket.face_value, session.currency)
    if draft.tickets_won and draft.tickets_value + session.bounties > (session.cash_out or 0):
        yield "cash_out", _("A ticket is won at the finish: enter the prize, even if it is 0.")
    if (draft.tickets_won or session.paid_with_id) and not (
        session.is_tournament and session.buy_in is not None
    ):
        yield NON_FIELD_ERRORS, _("Only a tournament with a buy-in can win or use a ticket.")
