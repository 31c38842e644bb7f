from collections import Counter
from functools import partial
from uuid import UUID

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.models import Session, Stake
from sessions_log.queries.backer_links import has_expired, links_of
from sessions_log.queries.backers import accounts_of
from sessions_log.replies import owned, say_refused
from sessions_log.rules.words import folded
from sessions_log.services.backers import reopen, settle, undo_payment

MOST_SETTLED = 50


class SettleForm(forms.Form):
    backer = forms.CharField()
    currency = forms.CharField()
    owed = forms.IntegerField()


class UndoForm(forms.Form):
    undo = forms.UUIDField()


def backers(request: PlayerRequest) -> HttpResponse:
    form, undo = SettleForm(request.POST or None), UndoForm(request.POST or None)
    if undo.is_valid():
        if undo_payment(request.user, undo.cleaned_data["undo"]):
            messages.success(request, _("That payment was undone."))
        return redirect("backers")
    if form.is_valid():
        try:
            settle(request.user, **form.cleaned_data)
            messages.success(request, _("Settled with %s.") % form.cleaned_data["backer"])
        except ValidationError as error:
            say_refused(request, error)
        return redirect("backers")
    accounts = sorted(accounts_of(request.user).values(), key=lambda each: not each.outstanding)
    links = Counter(folded(link.backer) for link in links_of(request.user) if not has_expired(link))
    listed = [
        (
            each,
            map(_line, each.outstanding),
            map(_line, each.settled[:MOST_SETTLED]),
            links[folded(each.backer)],
        )
        for each in accounts
    ]
    return render(request, "sessions_log/backers.html", {"accounts": listed})


def _line(stake: Stake) -> dict[str, str]:
    session, terms = stake.session, stake.stored_terms
    money = partial(formatting.money, currency=session.currency)
    details = [
        formatting.day(session.date),
        f"{stake.get_kind_display()} {stake.share}",
        session.get_state_display() if session.net is None else "",
        _("Pays %(pays)s, gets %(gets)s") % {"pays": money(terms.pays), "gets": money(terms.gets)},
        f"{_('Settled')} {money(stake.handed_over, signed=True)}" if stake.handed_over else "",
    ]
    return {
        "title": str(session),
        "link": f"{session.get_absolute_url()}?next={reverse('backers')}",
        "detail": " · ".join(filter(None, details)),
        "value": money(abs(stake.owed)) if stake.owed else "",
        "aside": _("You owe") if stake.owed > 0 else _("Owes you") if stake.owed else "",
    }


@require_POST
def unsettle(request: PlayerRequest, uuid: UUID, stake: UUID) -> HttpResponse:
    """No page links here now, but release 0.1.0 offered the route."""
    reopen(request.user, owned(request, Session, uuid), stake)
    return redirect("backers")
