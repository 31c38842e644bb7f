import datetime as dt
import json
from typing import Any

import numpy as np
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Player, PlayerRequest
from notation.formatting import day, number
from sessions_log.figures.ledger import Ledger, days_of
from sessions_log.forms.card import CardForm, Span
from sessions_log.models import Session
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.selection import EVERYTHING
from sessions_log.views import card_contents
from sessions_log.views.card_contents import CARD_COLUMNS

Context = dict[str, Any]


def card(request: PlayerRequest) -> HttpResponse:
    player, form = request.user, CardForm(request.GET)
    if not form.is_valid():
        problems = [text for errors in form.errors.values() for text in errors]
        return render(request, "sessions_log/card.html", {"problems": problems}, status=400)
    in_blinds = bool(form.cleaned_data["unit"])
    if uuid := form.cleaned_data["session"]:
        session = get_object_or_404(Session, owner=player, uuid=uuid)
        context = _of_session(player, session, in_blinds)
    else:
        context = _of_span(player, form.span(player.today()), in_blinds)
    if made := context.get("card"):
        made.badge = _("Made-up data") if player.is_demo else ""
        context["data"] = json.dumps(vars(made), separators=(",", ":"))
    return render(request, "sessions_log/card.html", context | {"in_blinds": in_blinds})


def _of_session(player: Player, session: Session, in_blinds: bool) -> Context:
    ledger = ledger_of(player, EVERYTHING.narrowed(Q(pk=session.pk)))
    context: Context = {
        "session": session,
        "query": f"session={session.uuid}",
        "file": session.date.isoformat(),
        "has_blinds": session.net_in_big_blinds is not None,
        "has_money": session.net is not None,
        **_choices(_months_with_play(ledger), session.date.year),
    }
    if session.net is None:
        context["missing"] = _(
            "This session has no result yet. Its card is ready once you cash out."
        )
    elif not in_blinds:
        context["card"] = card_contents.session_card(session, ledger, player.currency)
    elif context["has_blinds"]:
        context["card"] = card_contents.session_card_in_big_blinds(session)
    else:
        context["missing"] = _("Only a cash game with a big blind has a result in big blinds.")
    return context


def _of_span(player: Player, span: Span, in_blinds: bool) -> Context:
    ledger = ledger_of(player, EVERYTHING.between(*span.days), **CARD_COLUMNS)
    games, months = ledger.played[~ledger.played.tournament], _months_with_play(ledger)
    unknown = int((games.big_blind == 0).sum())
    alike = months if span.month else [Span(month.year) for month in months]
    context: Context = {
        "span": span,
        "query": span.query,
        "file": span.key,
        "has_blinds": len(games) and not unknown,
        "earlier": max((each for each in alike if each < span), default=None),
        "later": min((each for each in alike if each > span), default=None),
        **_choices(months, span.year),
    }
    why_not = ngettext(
        "This card cannot be in big blinds, as {count} cash game has no big blind.",
        "This card cannot be in big blinds, as {count} cash games have no big blind.",
        unknown,
    ).format(count=number(unknown))
    if not ledger.played:
        context["missing"] = _("You have no finished sessions in %s.") % str(span)
    elif not in_blinds:
        context["card"] = card_contents.span_card(span, ledger, player.currency)
        context["why_not_blinds"] = why_not if 0 < unknown < len(games) else ""
    elif context["has_blinds"]:
        context["card"] = card_contents.span_card_in_big_blinds(span, ledger)
    elif unknown:
        context["missing"] = why_not
    else:
        context["missing"] = _("Big blinds are for cash games, and you played none in %s.") % str(
            span
        )
    return context | {"has_money": bool(ledger.played)}


def _months_with_play(ledger: Ledger) -> list[Span]:
    days = np.unique(days_of(ledger.sessions[ledger.sessions.finished]))
    return sorted({Span(each.year, each.month) for each in map(dt.date.fromordinal, days.tolist())})


def _choices(months: list[Span], year: int) -> Context:
    """The years with play, and the months of this year or, if it has none, of the latest."""
    years = sorted({month.year for month in months})
    year = year if year in years else max(years, default=year)
    return {
        "years": [Span(each) for each in years],
        "year": str(year),
        "months": [(each, day(each.days[0], "MMM")) for each in months if each.year == year],
    }
