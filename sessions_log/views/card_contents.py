"""All that a result card says. The picture and its text are both made from this alone."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np
from django.db.models.functions import Coalesce
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from numpy.typing import NDArray

from design.tables import has_value
from notation.formatting import Number, day, duration, money, number, ordinal, percent
from sessions_log.figures.big_blinds import in_big_blinds
from sessions_log.figures.curve import extremes
from sessions_log.figures.ledger import Ledger
from sessions_log.figures.summary import Results, summarise
from sessions_log.forms.card import Span
from sessions_log.models import Session
from sessions_log.queries.columns import OWN_NET, Columns
from sessions_log.rules.money import hourly, per

CARD_COLUMNS: Columns = {"own_net": OWN_NET, "big_blind": Coalesce("big_blind", 0)}
MOST_FIGURES = 6
Figures = list[tuple[str, str]]


@dataclass
class Card:
    title: str
    subtitle: str
    label: str
    net: str
    figures: Figures  # the most wanted first; those with no value are dropped
    curve: list[tuple[int, float]] = field(default_factory=list)  # sessions so far, and their total
    curve_figures: Figures = field(default_factory=list)  # in place of the curve, in the text
    note: str = ""
    badge: str = ""

    def __post_init__(self) -> None:
        self.figures = [each for each in self.figures if has_value(each[1])][:MOST_FIGURES]


def session_card(session: Session, ledger: Ledger, currency: str) -> Card:
    """The amounts are in the session's own currency. `ledger` selects only the session."""
    summary, own = summarise(ledger), session.currency
    converted = money(summary.net, currency, signed=True) if own != currency else ""
    amounts = [
        (_("Buy-in"), money(session.buy_in, own)),
        (_("Cash-out"), money(session.cash_out, own)),
    ]
    figures = [
        (_("Hours"), duration(summary.seconds)),
        (_("Hourly"), money(hourly(session.net, summary.seconds), own, signed=True)),
    ]
    if session.is_tournament:
        roi = percent(summary.tournament.roi, signed=True)
        figures = [(_("Place"), _place(session)), *amounts, ("ROI", roi), *figures]
    else:
        figures += amounts
    figures.insert(4, (_("Net in %s") % currency, converted))
    return _of_session(session, session.what, money(session.net, own, signed=True), figures)


def session_card_in_big_blinds(session: Session) -> Card:
    # Stakes would give the money away, and so might a game with a number in it, such as NL200.
    title = "" if re.search(r"\d", session.game) else session.game
    rate = per((session.net or 0) * 3600, (session.big_blind or 0) * session.seconds)
    figures = [(_("Hours"), duration(session.seconds)), (_("Hourly"), _big_blinds(rate))]
    return _of_session(session, title, _big_blinds(session.net_in_big_blinds), figures)


def _of_session(session: Session, title: str, net: str, figures: Figures) -> Card:
    # The label says why the net is not the cash-out less the buy-in.
    label = {
        (False, False): _("Net"),
        (True, False): _("Net, after expenses"),
        (False, True): _("Net, after backers"),
        (True, True): _("Net, after expenses and backers"),
    }[bool(session.expenses), bool(session.staking)]
    subtitle = " · ".join(filter(None, [session.venue, day(session.date).replace(" ", "\xa0")]))
    return Card(title or session.get_kind_display(), subtitle, label, net, figures)


def _place(session: Session) -> str:
    if not session.place:
        return ""
    if not session.field_size:
        return ordinal(session.place)
    place, size = ordinal(session.place), number(session.field_size)
    return _("{place} of {field}").format(place=place, field=size)


def span_card(span: Span, ledger: Ledger, currency: str) -> Card:
    summary = summarise(ledger)
    events, is_mixed = summary.tournament, summary.cash.sessions and summary.tournaments.sessions

    def write(cents: Number | None) -> str:
        return money(cents, currency, signed=True)

    figures = [
        (_("Tournament ROI") if is_mixed else "ROI", percent(events.roi, signed=True)),
        (_("Biggest win"), write(summary.biggest_win)),
        _winning(summary)
        if summary.cash.sessions
        else (_("In the money"), percent(events.in_the_money)),
    ]
    kinds = _("Cash games") if summary.cash.sessions else _("Tournaments")
    subtitle = _("Cash games and tournaments") if is_mixed else kinds
    amounts = write(summary.net), write(summary.hourly)
    card = _of_span(span, subtitle, summary, *amounts, figures)
    return _with_curve(card, ledger.played.net, write)


def span_card_in_big_blinds(span: Span, ledger: Ledger) -> Card:
    """Of the cash games alone. Each must have a big blind."""
    summary, games = summarise(ledger), ledger.played[~ledger.played.tournament]
    cash, results = summary.cash, games.own_net / games.big_blind
    timed = games[games.seconds > 0]
    rate = in_big_blinds(timed, Fraction(3600, cash.seconds)) if cash.seconds else None
    best = in_big_blinds(games[results.argmax(keepdims=True)])
    figures = [(_("Biggest win"), _big_blinds(best if best > 0 else None)), _winning(cash)]
    subtitle = _("Cash games only") if summary.tournaments.sessions else _("Cash games")
    amounts = _big_blinds(in_big_blinds(games)), _big_blinds(rate)
    return _with_curve(_of_span(span, subtitle, cash, *amounts, figures), results, _big_blinds)


def _of_span(
    span: Span, subtitle: str, results: Results, net: str, rate: str, more: Figures
) -> Card:
    figures = [
        (_("Sessions"), number(results.sessions)),
        (_("Hours"), duration(results.seconds)),
        (_("Hourly"), rate),
        *(more if results.sessions > 1 else []),
    ]
    card = Card(capfirst(str(span)), subtitle, _("Net"), net, figures)
    if results.untimed and results.seconds:
        card.note = ngettext(
            "The hourly leaves out {count} session with no hours.",
            "The hourly leaves out {count} sessions with no hours.",
            results.untimed,
        ).format(count=number(results.untimed))
    return card


def _winning(results: Results) -> tuple[str, str]:
    return _("Winning sessions"), percent(results.winning or None)


def _with_curve(card: Card, results: NDArray[Any], write: Callable[[Number], str]) -> Card:
    if len(results) > 1:
        totals = np.concatenate([[0], results.cumsum()])
        kept = extremes([totals])
        card.curve = list(zip(kept.tolist(), totals[kept].round(2).tolist(), strict=True))
        card.curve_figures = [
            (_("Top of the curve"), write(totals.max().item())),
            (_("Bottom of the curve"), write(totals.min().item())),
        ]
    return card


def _big_blinds(value: Number | None) -> str:
    return "" if value is None else f"{number(value, 1, signed=True)}\xa0bb"
