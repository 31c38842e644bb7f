"""The state sent to a device, so that it can work offline. See static/js/live/timers.js."""

from functools import partial
from typing import Any

from django.conf import settings
from django.db.models import FilteredRelation, Q, QuerySet, Subquery
from django.utils.crypto import salted_hmac

from accounts.models import Player
from notation import formatting
from notation.currencies import WITHOUT_CENTS, smallest_unit, to_amount
from sessions_log.live import funding, stop_loss
from sessions_log.models import Period, Rebuy, Session, Stake, Wallet
from sessions_log.models.compiled import Compiled, Slot
from sessions_log.queries.balances import unspent_tickets, wallets_of
from sessions_log.queries.names import RECENT, backers_of, usual_games
from sessions_log.queries.next_wallet import next_wallet
from sessions_log.rates.book import RateBook
from sessions_log.rules import clock
from sessions_log.services.draft import Draft

Json = dict[str, Any]
MOST_TIMERS = 50


def key_of(owner: Player) -> str:
    """An opaque key for the player, which keeps players' taps apart on a shared phone."""
    return _digest(owner.pk, owner.date_joined.timestamp())


def with_timers(owner: Player) -> QuerySet[Session]:
    return Session.objects.filter(owner=owner, state__in=Session.TIMED)


_timed = Compiled(with_timers)


@Compiled
def _any_timer(owner: Slot) -> QuerySet[Any]:
    return with_timers(owner).values_list("pk")[:1]


@Compiled
def _rebuys(session: Slot) -> QuerySet[Rebuy]:
    return Rebuy.objects.filter(session=session)


def _timed_parts(model: Any, owner: Slot) -> Any:
    return model.objects.filter(session__in=with_timers(owner))


_TIMED_PARTS = {
    name: Compiled(partial(_timed_parts, model))
    for name, model in {"periods": Period, "rebuys": Rebuy, "backers": Stake}.items()
}


def timed_sessions(owner: Player) -> list[Session]:
    """The sessions that have a timer, with their wallets, the newest first."""
    if not _any_timer.rows(owner.pk):
        return []
    sessions = _timed.instances(owner.pk)
    wallets = {wallet.pk: wallet for wallet in wallets_of(owner)}
    for session in sessions:
        session.wallet = wallets[session.wallet_id]
    return sorted(sessions, key=lambda session: -session.sequence)


def _timed_drafts(owner: Player) -> list[Draft]:
    """Each has only the parts that a timer shows."""
    drafts = {session.pk: Draft(session) for session in timed_sessions(owner)}
    for name, query in _TIMED_PARTS.items() if drafts else ():
        for part in query.instances(owner.pk):
            if draft := drafts.get(part.session_id):  # or it was started a moment ago
                getattr(draft, name).append(part)
    return list(drafts.values())


def state_of(owner: Player) -> Json:
    # The time is read first: of two answers, a device keeps the one that began later.
    now = clock.now()
    drafts, limits = _timed_drafts(owner), stop_loss.limits_of(owner)
    state = {
        "player": key_of(owner),
        "now": now,
        "expires": now + settings.SESSION_COOKIE_AGE,
        "overnight": clock.OVERNIGHT,
        "currency": owner.currency,
        "timers": [_timer(draft) for draft in drafts],
        "stamp": _stamp(owner, has_stop_loss=bool(limits)),
    }
    if limits:
        state["stop_loss"] = stop_loss.for_device(owner, limits, [each.session for each in drafts])
    return state


def choices_of(owner: Player) -> Json:
    """The games and wallets for a new timer. Slow, so it is sent only when the stamp changes."""
    wallets = wallets_on_offer(owner)
    if stop_loss.limits_of(owner):
        book = RateBook(owner)
        for wallet in (each for each in wallets if each["currency"] != owner.currency):
            if rate := book.on(wallet["currency"], owner.today()):
                wallet["rate"] = f"{rate.value:f}"
    return offers_of(owner) | {
        "games": games_of(owner),
        "wallets": wallets,
        "without_cents": sorted(WITHOUT_CENTS),
    }


def wallets_on_offer(owner: Player) -> list[Json]:
    """The first is a new game's default: the main wallet or, with stables, as on the form."""
    wallets = wallets_of(owner)
    if owner.uses_stables and len(wallets) > 1:
        default = next_wallet(owner, next((each.wallet for each in usual_games(owner)), wallets[0]))
        wallets.sort(key=lambda wallet: wallet != default)
    return [
        {
            "uuid": str(wallet.uuid),
            "title": str(wallet),
            "currency": wallet.currency,
            "terms": funding.whose_money(wallet),
        }
        for wallet in wallets
    ]


def offers_of(owner: Player) -> Json:
    """The backers' names and the held tickets. Each is None if its feature is off."""
    return {
        "backers": backers_of(owner) if owner.uses_staking else None,
        "tickets": funding.tickets_on_offer(owner) if owner.uses_tickets else None,
    }


def games_of(owner: Player) -> list[Json]:
    return [game_of(session) for session in usual_games(owner)]


def amount_for_input(cents: int | None) -> str:
    return "" if cents is None else formatting.for_input(to_amount(cents), 2)


def _entry_cost(draft: Draft) -> int:
    """One entry's cost, rounded down to the currency's smallest unit."""
    return draft.entry_cost - draft.entry_cost % smallest_unit(draft.session.currency)


def game_of(session: Session) -> Json:
    draft = Draft(session, rebuys=_rebuys.instances(session.pk))
    entry = None if session.buy_in is None else _entry_cost(draft)
    fields = {name: getattr(session, name) for name in ("kind", "venue", "game", "stakes", "name")}
    fields["where"] = "live" if session.live else "online"
    fields["wallet"] = str(session.wallet.uuid)
    fields["big_blind"] = amount_for_input(session.big_blind)
    title = str(session).removesuffix(f" · {session.venue}")
    return {
        "title": title,
        "venue": "" if title == session.venue else session.venue,
        "terms": funding.whose_money(session.wallet),
        "unit": formatting.symbol(session.currency),
        "amount": amount_for_input(entry),
        "price": "" if entry is None else formatting.money(entry, session.currency),
        "fields": fields,
    }


def _timer(draft: Draft) -> Json:
    session, last = draft.session, draft.periods[-1] if draft.periods else None
    funded = {
        "terms": funding.terms_of(draft),
        "unnamed_staking": session.unnamed_staking,
        "backers": [
            {
                "kind": stake.kind,
                "percent": f"{stake.percent:f}",
                "markup": f"{stake.markup:f}",
                "their_cash_out": stake.their_cash_out,
            }
            for stake in draft.backers
        ],
    }
    return {
        **{name: value for name, value in funded.items() if value},
        "uuid": str(session.uuid),
        "title": str(session),
        "kind": session.kind,
        "name": session.name,
        "venue": session.venue,
        "state": session.state,
        "currency": session.currency,
        "buy_in": session.buy_in or 0,
        "entry": _entry_cost(draft),
        "expenses": session.expenses,
        "bounties": session.bounties,
        "rebuys": [
            {"id": str(rebuy.uuid), "kind": rebuy.kind, "amount": rebuy.amount}
            for rebuy in draft.rebuys
        ],
        "played": sum(period.end - period.start for period in draft.periods if period.end),
        "since": (last.end or last.start) if last else 0,  # when it entered its present state
    }


@Compiled
def _recent_versions(owner: Slot) -> QuerySet[Any]:
    recent = Session.objects.filter(owner=owner).order_by("-position", "-sequence")
    return recent.values_list("pk", "version")[:RECENT]


@Compiled
def _wallets_and_tickets(owner: Slot) -> QuerySet[Any]:
    """In one query, since every page runs it."""
    is_held = Q(ticket__in=Subquery(unspent_tickets(owner).order_by().values("pk")))
    wallets = Wallet.objects.filter(owner=owner).annotate(
        held=FilteredRelation("ticket", condition=is_held)
    )
    return wallets.order_by("pk", "held__pk").values_list(
        *("pk", "name", "currency", "held__pk", "held__name", "held__face_value"),
        *("stable__start", "stable__end", "stable__name"),
    )


def _stamp(owner: Player, has_stop_loss: bool) -> str:
    """A hash that changes whenever `choices_of` might."""
    versions, wallets = _recent_versions.rows(owner.pk), _wallets_and_tickets.rows(owner.pk)
    has_stable = any(stable for *_, stable in wallets)
    return _digest(
        (versions, wallets, owner.currency, formatting.locale()),
        (owner.uses_staking, owner.uses_tickets, owner.uses_stables, has_stop_loss),
        owner.today() if has_stable or has_stop_loss else None,  # deals end, and rates change
    )


def _digest(*values: object) -> str:
    return salted_hmac("live", repr(values), algorithm="sha256").hexdigest()[:20]
