"""Fill a row's derived columns from what the player stated, through `rules`."""

from decimal import Decimal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from notation import formatting
from notation.currencies import LARGEST_AMOUNT, round_money
from sessions_log.models import Movement, Rated, RateState, Session, Wallet
from sessions_log.rates.book import RateBook
from sessions_log.rules import money, time
from sessions_log.rules.formats import default_format
from sessions_log.rules.words import folded
from sessions_log.services.draft import Draft

LARGEST_CONVERTED = 10 * LARGEST_AMOUNT


class RateNeeded(ValidationError):
    def __init__(self, currency: str, to: str, row: Rated) -> None:
        self.currency = currency
        message = _("No rate is known for %(date)s. Enter what 1 %(currency)s was worth in %(to)s.")
        details = {"currency": currency, "to": to, "date": formatting.day(row.date)}
        super().__init__({"rate": message % details})


def derive_session(draft: Draft, book: RateBook) -> None:
    session = draft.session
    _derive_time(draft)
    _derive_format_and_rake(session)
    if not session.expenses:
        session.category = ""
    session.staking = session.unnamed_staking
    for stake in draft.backers:
        session.staking += stake.terms(session).to_player
    home = own = session.amounts
    if rate := _rate(session, book):
        home = own.converted(rate, book.owner.currency)
        _check_size(max(abs(cents or 0) for cents in home))
    session.home_net = home.net or 0
    session.home_buy_in = home.buy_in or 0
    session.home_cash_out = home.cash_out or 0
    session.home_bounties = session.bounties and _converted(session.bounties, rate, book)
    session.home_expenses = home.expenses
    session.home_staking = home.staking
    session.home_rakeback = home.rakeback
    session.home_transfer = home.transfer
    session.change, session.own_change = home.change, own.change
    session.state = _state(draft, finished=own.net is not None)
    session.cashed = _cashed(session)
    if session.is_tournament and draft.rebuys:
        session.entries = max(session.entries, 1 + draft.listed_entries)
    texts = (session.venue, session.game, session.stakes, session.name, session.number)
    session.words = folded(" ".join((*texts, *draft.tags, session.notes)))


def derive_movement(movement: Movement, book: RateBook) -> None:
    if movement.kind != Movement.Kind.EXPENSE:
        movement.category = ""
    movement.position = time.movement_position(movement.date, movement.kind)
    movement.words = folded(" ".join((movement.venue, *movement.tags, movement.notes)))
    movement.own_change = movement.amount
    movement.change = _at_home(movement.effect, movement, book)


def derive_wallet(wallet: Wallet, book: RateBook) -> None:
    # Even an empty wallet needs a rate, so that every balance can be valued.
    rate = _rate(wallet, book)
    wallet.home_starting_balance = _converted(wallet.starting_balance, rate, book)


def _at_home(cents: int, row: Rated, book: RateBook) -> int:
    if not cents:
        row.rate_state = RateState.NOT_NEEDED
        return 0
    return _converted(cents, _rate(row, book), book)


def _converted(cents: int, rate: Decimal | None, book: RateBook) -> int:
    return _check_size(money.convert(cents, rate, book.owner.currency)) if rate else cents


def _check_size(cents: int) -> int:
    if abs(cents) > LARGEST_CONVERTED:
        raise ValidationError({"rate": _("At this rate the amounts are too large.")})
    return cents


def _rate(row: Rated, book: RateBook) -> Decimal | None:
    """The row's rate, looked up and set if it has none. None in the owner's own currency."""
    currency, home = row.currency, book.owner.currency
    if currency == home:
        row.rate_state = RateState.NOT_NEEDED
        return None
    rate = row.rate_to(home)
    if not rate:
        if not (rate := book.on(currency, row.date)):
            raise RateNeeded(currency, home, row)
        row.set_rate(home, rate)
    elif row.rates[home]["for"] != row.date.isoformat():
        row.set_rate(home, rate._replace(date=row.date))  # a stated rate follows its row's date
    found = RateState.PROVISIONAL if rate.is_provisional(row.date) else RateState.FOUND
    row.rate_state = RateState.STATED if rate.stated else found
    return rate.value


def _derive_format_and_rake(session: Session) -> None:
    if session.is_tournament:
        session.format, session.rake = session.format or default_format(session.name), None
        return
    session.format = ""
    if session.rake:  # rounded rather than refused, since no form could correct it
        session.rake = round_money(Decimal(session.rake), session.currency)


def _derive_time(draft: Draft) -> None:
    session, began = draft.session, None
    if draft.periods:
        began = draft.periods[0].start
        start = time.local(began, session.time_zone)
        session.date, session.start_time = start.date(), start.time()
    elif session.start_time is not None:
        began = time.epoch(session.date, session.start_time, session.time_zone)
    ended = [(period.start, period.end) for period in draft.periods if period.end is not None]
    session.began, session.seconds, session.in_parts = time.played(began, session.duration, ended)
    session.position = time.position(session.date, session.start_time)


def _state(draft: Draft, finished: bool) -> str:
    if finished:
        return Session.State.FINISHED
    if draft.periods and draft.periods[-1].end is None:
        return Session.State.RUNNING
    if draft.session.state == Session.State.RUNNING and draft.periods:
        return Session.State.PAUSED
    resting = draft.session.state in (Session.State.PAUSED, Session.State.BAGGED)
    return draft.session.state if resting else Session.State.OPEN


def _cashed(session: Session) -> int:
    if not session.is_tournament or session.cash_out is None:
        return Session.Cashed.UNKNOWN
    if session.stated_cashed is not None:
        return session.stated_cashed
    return int(money.in_the_money(session.cash_out, session.bounties))
