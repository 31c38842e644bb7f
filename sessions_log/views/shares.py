"""Selling a share of the sessions chosen in the log, or of a series, after a preview."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import PlayerRequest
from notation import formatting
from notation.filters import result
from sessions_log.forms.fields import add_errors
from sessions_log.forms.shares import BulkShareForm, SeriesForm
from sessions_log.models import Session, Stake
from sessions_log.queries.stables import stables_of
from sessions_log.replies import go_back, next_url
from sessions_log.services import shares
from sessions_log.services.draft import Draft
from sessions_log.services.shares import Outcome
from sessions_log.views.bulk import chosen_rows

MOST_NAMED = 100  # sessions in one list


def sell(request: PlayerRequest) -> HttpResponse:
    owner, posted = request.user, request.POST
    data = posted if "do" in posted else None
    form = BulkShareForm(data, owner)
    page: dict[str, Any] = {"form": form, "back": next_url(request, "backers")}
    if {"rows", "all", "from_log"} & posted.keys():
        sessions, movements = chosen_rows(request)
        if not (total := sessions.count()):
            messages.info(request, _("Tick a session first."))
            return go_back(request)
        page |= {"total": total, "rows": posted.getlist("rows"), "others": movements.count()}
    else:
        series = SeriesForm(data, owner)
        page |= {"series": series, "stables": stables_of(owner)}
        page["latest"] = None if data else _latest_sold(request)
        if not series.is_valid():
            return render(request, "sessions_log/shares.html", page)
        sessions = series.sessions()
    if form.is_valid():
        try:
            outcome = _outcome(request, sessions, form)
        except ValidationError as error:
            add_errors(form, error)
        else:
            if outcome.changed and outcome.digest == posted.get("seen"):
                _say_done(request, outcome, form)
                return go_back(request, "backers")
            page |= _preview(outcome, form.sells)
    return render(request, "sessions_log/shares.html", page)


def _outcome(request: PlayerRequest, sessions: QuerySet[Session], form: BulkShareForm) -> Outcome:
    """Only the preview's own button sends `seen`."""
    if seen := request.POST.get("seen"):
        return shares.carry_out(request.user, sessions, form.change, seen)
    return shares.planned(request.user, sessions, form.change)


def _latest_sold(request: PlayerRequest) -> dict[str, Any] | None:
    sold = Session.objects.filter(
        owner=request.user, kind=Session.Kind.TOURNAMENT, backers__kind=Stake.Kind.SOLD
    )
    if not (session := sold.order_by("-position", "-sequence").first()):
        return None
    draft = Draft.of(session)
    detail = [*draft.tags, *(each.with_terms for each in shares.sold_shares(draft))]
    return {"uuid": session.uuid, "detail": " · ".join(detail)}


def _say_done(request: PlayerRequest, outcome: Outcome, form: BulkShareForm) -> None:
    count, stake = len(outcome.changed), outcome.changed[0][1][0]
    if form.sells:
        text = ngettext(
            "%(backer)s now has a share of %(count)s more session.",
            "%(backer)s now has a share of %(count)s more sessions.",
            count,
        )
    else:
        text = ngettext(
            "%(backer)s was taken off %(count)s session.",
            "%(backer)s was taken off %(count)s sessions.",
            count,
        )
    text %= {"backer": stake.backer, "count": formatting.number(count)}
    if left := sum(map(len, outcome.refused.values())):
        messages.warning(request, f"{text} {_left_out(left)}")
    else:
        messages.success(request, text)


def _left_out(count: int) -> str:
    text = ngettext("%s session is left out.", "%s sessions are left out.", count)
    return text % formatting.number(count)


def _preview(outcome: Outcome, sells: bool) -> dict[str, Any]:
    sessions = [draft.session for draft, _stakes in outcome.changed]
    return {
        "outcome": outcome,
        "count": len(sessions),
        "totals": list(_totals(outcome, sells)),
        "open": sum(each.net is None for each in sessions),
        "for_stables": sum(bool(each.wallet.stable_id) for each in sessions),
        "listed": _listed(sessions),
        "refused": [
            (_left_out(len(left)), reason, _listed(left))
            for reason, left in outcome.refused.items()
        ],
    }


def _totals(outcome: Outcome, sells: bool) -> Iterator[dict[str, str]]:
    """For each currency, the sum of the sessions' own rounded amounts."""
    totals: dict[str, Counter[str]] = defaultdict(Counter)
    for draft, stakes in outcome.changed:
        session = draft.session
        total = totals[session.currency]
        total.update(sessions=1, buy_ins=session.buy_in or 0)
        for terms in (each.terms(session) for each in stakes):
            total.update(pays=terms.pays, gets=terms.gets)
            total["net"] += 0 if session.net is None else terms.to_player
    for currency, total in totals.items():
        amounts = ("buy_ins", "pays", "gets")
        yield {name: formatting.money(total[name], currency) for name in amounts} | {
            "currency": currency,
            "sessions": formatting.number(total["sessions"]),
            "net": result(total["net"] if sells else -total["net"], currency),
        }


def _listed(sessions: list[Session]) -> dict[str, Any]:
    return {"sessions": sessions[:MOST_NAMED], "more": max(0, len(sessions) - MOST_NAMED)}
