"""Closing a day by balances, and the page of its results."""

from collections import Counter
from collections.abc import Iterator
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from notation import formatting
from notation.fields import ambiguity_warnings, currency_warnings
from notation.filters import result
from sessions_log.forms.closing import CloseDayForm
from sessions_log.forms.closing_line import WalletLine
from sessions_log.queries.closings import Closed, closed_by, has_receipt, is_stored, undone_uuid
from sessions_log.replies import say_refused
from sessions_log.services.closings import undo_closing
from sessions_log.services.wallets import main_wallet


def close_day(request: PlayerRequest) -> HttpResponse:
    main_wallet(request.user)
    form = CloseDayForm(request.POST or None, request.user)
    if not (key := form.save()):
        return render(request, "sessions_log/closing/form.html", {"form": form})
    if form.is_repeat:
        messages.info(request, _("That was already saved, so it was not added twice."))
    elif warnings := [each for line in form.lines for each in _warnings(line)]:
        messages.warning(request, " ".join(warnings))
    return redirect("closed_day", key)


def _warnings(line: WalletLine) -> Iterator[str]:
    yield from ambiguity_warnings(line)
    yield from currency_warnings(line, line.wallet.currency)
    if line.is_outdated and line.cleaned_data["balance"] is not None:
        held = formatting.money(line.held, line.wallet.currency)
        text = _("Your log changed while the page was open. The result counts from %s.") % held
        yield f"{line.name}: {text}" if line.name else text


def _owned_key(request: PlayerRequest, key: UUID) -> UUID:
    if not is_stored(request.user, key):
        raise Http404
    return key


def results(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    player, key = request.user, _owned_key(request, uuid)
    is_undone = has_receipt(player, undone_uuid(key))
    closed = [] if is_undone else closed_by(player, key)
    sessions = [each.session for each in closed if each.session]
    totals = Counter[str]()
    for each in closed:
        if each.session:
            stable = each.wallet.stable
            totals[stable.name if stable else ""] += each.session.home_net
    context = {
        "key": key,
        "day": sessions[0].date if sessions else None,
        "net": sum(totals.values()),
        "owners": list(totals.items()) if any(totals) else [],
        "rows": [row for each in closed for row in _rows(each, request.path, player.uses_wallets)],
        "can_undo": any(each.session or each.movements or each.started for each in closed),
    }
    return render(request, "sessions_log/closing/results.html", context)


def _rows(closed: Closed, here: str, has_wallets: bool) -> Iterator[dict[str, str]]:
    wallet, session = closed.wallet, closed.session
    name, currency = wallet.title if has_wallets else wallet.name, wallet.currency
    page = reverse("wallet", args=[wallet.uuid]) if has_wallets else reverse("bankroll")
    title = name or _("Balance")
    if session:
        link = reverse("edit_session", args=[session.uuid], query={"next": here})
        value = result(session.net, session.currency)
        detail = " · ".join(filter(None, [session.get_kind_display(), session.notes]))
        yield {"title": title, "link": link, "detail": detail, "value": value}
    else:
        is_same = not (closed.started or closed.movements)
        detail = _("No change, so no session") if is_same else _("No result, so no session")
        yield {"title": title, "link": page, "detail": detail}
    if closed.started:
        value = formatting.money(wallet.starting_balance, currency)
        yield {"title": _("Starting balance"), "link": page, "detail": name, "value": value}
    for movement in closed.movements:
        yield {
            "title": movement.get_kind_display(),
            "link": reverse("edit_movement", args=[movement.uuid], query={"next": here}),
            "detail": name,
            "value": formatting.money(abs(movement.amount), currency)
            if movement.kind != movement.Kind.CORRECTION
            else formatting.money(movement.amount, currency, signed=True),
        }


@require_POST
def undo(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    try:
        undo_closing(request.user, _owned_key(request, uuid))
    except ValidationError as error:
        say_refused(request, error)
        return redirect("closed_day", uuid)
    messages.success(request, _("Undone. Your balances are as they were."))
    return redirect("close_day")
