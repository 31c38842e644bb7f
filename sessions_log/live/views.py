import json
from dataclasses import asdict
from typing import Any
from uuid import uuid4

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import DatabaseError
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.live import stop_loss
from sessions_log.live.actions import apply
from sessions_log.live.blanks import action_names
from sessions_log.live.forms import PREFIX, SHARE, StartTimerForm, TapForm
from sessions_log.live.state import Json, choices_of, key_of, offers_of, state_of, wallets_on_offer
from sessions_log.live.tap import Action, NeedsAnswer, Tap
from sessions_log.models import Session
from sessions_log.queries.names import names_of
from sessions_log.replies import go_back, next_url, say_saved
from sessions_log.rules import clock
from sessions_log.services.busy import BUSY_HEADERS, is_busy

MOST_TAPS = 50  # in one request: a device sends the rest in its next


def page(request: PlayerRequest) -> HttpResponse:
    context = {
        "form": StartTimerForm(prefix=PREFIX),
        "token": uuid4(),
        "names": names_of(request.user),
        "wallets": wallets_on_offer(request.user),
        "offers": offers_of(request.user),
    }
    return render(request, "sessions_log/live/page.html", context)


@require_POST
def tap(request: PlayerRequest) -> HttpResponse:
    """Apply a tap that was posted as a plain form, without JavaScript."""
    form = TapForm(request.POST, prefix=PREFIX)
    try:
        apply(request.user, tapped := form.tap())
    except NeedsAnswer as question:
        return _ask(request, form, question)
    if tapped.action == Action.FINISH:
        say_saved(request, _outcome(request, tapped), [form])
    else:
        say_saved(request, f"{action_names()[tapped.action]}.", [form])
    is_bought = tapped.action in (Action.REBUY, Action.ADD_ON)
    if is_bought and (mention := stop_loss.mention(request.user, tapped.timer)):
        messages.warning(request, mention)
    return go_back(request, "live")


def _ask(request: PlayerRequest, form: TapForm, question: NeedsAnswer) -> HttpResponse:
    kept = {name: form[name].data for name in form.fields if form[name].data}
    kept.setdefault("at", round(clock.now()))
    kept.pop(question.needs, None)
    retyped = [form[name] for name in ("amount", "bounties", "place") if name in form.errors]
    if form.errors.keys() & SHARE:  # all three, so that they can be cleared
        retyped += [form[name] for name in SHARE]
    for field in retyped:
        kept.pop(field.name, None)
    context = {"question": question, "kept": kept, "retyped": retyped}
    context["here"] = next_url(request, "live")
    return render(request, "sessions_log/live/ask.html", context)


def _outcome(request: PlayerRequest, tapped: Tap) -> str:
    session = Session.objects.filter(owner=request.user, uuid=tapped.timer).first()
    if not session or session.net is None:
        return _("Saved.")
    return _("Saved: %s.") % formatting.money(session.net, session.currency, signed=True)


@login_not_required  # to answer 401: a script cannot tell a redirect from a hotel's wifi page
@ensure_csrf_cookie
def sync(request: PlayerRequest) -> HttpResponse:
    """Apply a device's queued taps in order, and reply with the timers' state."""
    if not request.user.is_authenticated:
        return JsonResponse({"error": "log in"}, status=401)
    answers = {}
    if request.method == "POST":
        if not (sent := _read(request.body)):
            return JsonResponse({"error": f"send a player and up to {MOST_TAPS} taps"}, status=400)
        if sent["player"] != key_of(request.user):
            return JsonResponse({"error": "another player is logged in"}, status=409)
        try:
            answers = _answers(request, sent["taps"])
        except DatabaseError as error:
            if not is_busy(error):
                raise
            # The device sends them all again, and those already applied have receipts.
            return JsonResponse({"error": "busy"}, status=503, headers=BUSY_HEADERS)
    state = state_of(request.user)
    reply = {"answers": answers, "state": state}
    if request.GET.get("stamp") != state["stamp"]:
        reply["choices"] = choices_of(request.user) | {"stamp": state["stamp"]}
    return JsonResponse(reply)


def _read(body: bytes) -> Json | None:
    try:
        sent = json.loads(body)
        taps = [{name: str(value) for name, value in each.items()} for each in sent["taps"]]
        json.dumps(taps, ensure_ascii=False).encode()  # half a surrogate pair cannot be stored
        is_whole = len(taps) <= MOST_TAPS and all(each["id"] for each in taps)
        return {"player": sent["player"], "taps": taps} if is_whole else None
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return None


def _answers(request: PlayerRequest, taps: list[Json]) -> Json:
    """Each tap's answer, by id. After one raises NeedsAnswer, its timer's later taps get none."""
    forms = [TapForm(each) for each in taps]
    moments = [form.cleaned_data["at"] or 0 for form in forms if _is_valid_as_typed(form)]
    lead, held = clock.seconds_ahead(moments), set()
    answers: dict[str, Any] = {}
    for index, form in enumerate(forms):
        uuid, timer = form.data["id"], form.data.get("timer")
        if timer in held:
            continue
        try:
            tapped = form.tap(lead)
            tapped.is_resumed_later = any(
                (later.get("timer"), later.get("action")) == (timer, Action.RESUME)
                for later in taps[index + 1 :]
            )
            apply(request.user, tapped)
        except NeedsAnswer as question:
            answers[uuid] = {"question": asdict(question)}
            held.add(timer)
        else:
            finished = tapped.action == Action.FINISH
            answers[uuid] = {"said": _outcome(request, tapped)} if finished else {}
    return answers


def _is_valid_as_typed(form: TapForm) -> bool:
    """Validate in the language that the tap was typed in, which decides the decimal mark."""
    language = form.data.get("language")
    known = language in dict(settings.LANGUAGES)
    with translation.override(language if known else translation.get_language()):
        return form.is_valid()
