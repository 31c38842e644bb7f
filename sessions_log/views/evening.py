import json
from collections.abc import Iterator
from secrets import token_hex

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import get_template
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts import unsaved_forms
from accounts.models import PlayerRequest
from notation.fields import currency_warnings
from sessions_log.forms.evening import PREFIXES, EveningForm
from sessions_log.forms.evening_line import LineForm
from sessions_log.forms.evening_repeat import SAME_AS_LAST, WEEK, as_lines, last_week
from sessions_log.models import Session
from sessions_log.queries.next_wallet import next_wallet
from sessions_log.queries.past_tournaments import (
    last_tournament,
    latest_of_each,
    recent_tournaments,
)
from sessions_log.replies import say_saved
from sessions_log.services.wallets import main_wallet


def evening(request: PlayerRequest) -> HttpResponse:
    last = last_tournament(request.user) or Session(wallet=main_wallet(request.user))
    last.wallet = next_wallet(request.user, last.wallet)
    kept = None if request.POST else unsaved_forms.pop(request)
    form = EveningForm(request.POST or kept, request.user, last)
    if kept:
        messages.warning(request, _("This has not been saved yet. Check it and save again."))
        return _page(request, form)
    if "repeat" in request.POST:
        return _repeat(request, form)
    if (saved := form.save()) is None:
        return _page(request, form)
    if not saved:
        messages.info(request, _("That was already saved, so it was not added twice."))
        return redirect("log")
    text = ngettext("%d tournament saved.", "%d tournaments saved.", len(saved)) % len(saved)
    if form.share:
        text += " " + _("Sold of each: %s.") % form.share.with_terms
    say_saved(request, text, form.played)
    lines = zip(form.played, saved, strict=True)
    if warnings := [each for line, row in lines for each in currency_warnings(line, row.currency)]:
        messages.warning(request, " ".join(warnings))
    return redirect("log")


def _repeat(request: PlayerRequest, form: EveningForm) -> HttpResponse:
    """Last week's lines, unsaved: for the page's script, or else in the form."""
    repeat = last_week(form)
    if not request.accepts("text/html"):
        return JsonResponse(repeat._asdict())
    data = request.POST.copy()
    for prefix, line in zip(form.blank_prefixes, repeat.lines, strict=False):
        data.update({f"{prefix}-{name}": value for name, value in line.items()})
    return _page(request, EveningForm(data, request.user, form.row), repeat.said)


def _page(request: PlayerRequest, form: EveningForm, said: str = "") -> HttpResponse:
    recent = recent_tournaments(request.user)
    known = latest_of_each(recent)
    context = {
        "form": form,
        "lines": _lines_html(form),
        "said": said,
        "names": sorted({each.name for each in known} - {""}),
        "known": json.dumps(as_lines(form, known)),
        "repeat_days": json.dumps(sorted({str(each.evening + WEEK) for each in recent})),
        "repeat_labels": json.dumps(list(map(str, SAME_AS_LAST))),
        "repeat_label": recent and SAME_AS_LAST[(form.day or form.row.date).weekday()],
    }
    return render(request, "sessions_log/evening.html", context)


def _lines_html(form: EveningForm) -> Iterator[str]:
    """Blank lines differ only in their number, so one is rendered and copied."""
    template = get_template("sessions_log/evening_line.html")
    prefix_mark, number_mark = token_hex(8), token_hex(8)  # which no wallet's name can hold
    blank = template.render(
        {"line": LineForm(None, prefix_mark, form.wallets), "number": number_mark}
    )
    for number, prefix in enumerate(PREFIXES, 1):
        if line := form.lines.get(prefix):
            yield template.render({"line": line, "number": number})
        else:
            yield mark_safe(blank.replace(prefix_mark, prefix).replace(number_mark, str(number)))
