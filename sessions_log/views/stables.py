from typing import Any
from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import Player, PlayerRequest
from notation import formatting
from notation.currencies import currency_choices
from sessions_log.forms.stable import StableForm, described
from sessions_log.models import Chop, Movement, Session, Stable, Wallet
from sessions_log.queries.balances import balances_of
from sessions_log.queries.stables import deal_of, stables_of
from sessions_log.queries.wallet_history import histories_of
from sessions_log.replies import next_url, owned, say_refused, say_saved
from sessions_log.rules.money import TRANSFERS
from sessions_log.rules.stables import Standing, players_part
from sessions_log.services.stables import remove_stable
from sessions_log.services.wallets import main_wallet
from sessions_log.views.stable_chart import position_chart
from sessions_log.views.wallets import wallet_line

LATEST = 4  # of the reloads, and of the chops


def stables(request: PlayerRequest) -> HttpResponse:
    player = request.user
    running_first = sorted(stables_of(player), key=lambda each: each.has_ended(player.today()))
    deals = [_headline(player, each, deal_of(player, each).standing()) for each in running_first]
    return render(request, "sessions_log/stables/list.html", {"deals": deals})


def _headline(player: Player, stable: Stable, standing: Standing) -> dict[str, Any]:
    has_ended = stable.has_ended(player.today())
    makeup = _("Makeup left over") if has_ended and standing.makeup else _("Makeup")
    terms = [_("Your share is %s%%") % formatting.number(stable.player_share, 4, trim=True)]
    if stable.end:
        terms.append((_("Ended %s") if has_ended else _("Ends %s")) % formatting.day(stable.end))
    return {
        "stable": stable,
        "has_ended": has_ended,
        "terms": " · ".join(terms),
        "label": _("To chop") if standing.to_chop else makeup,
        "amount": formatting.money(abs(standing.position), stable.currency),
    }


def stable(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    player, stable = request.user, owned(request, Stable, uuid)
    deal = deal_of(player, stable)
    standing = deal.standing()
    balances = [each for each in balances_of(player) if each.wallet.stable_id == stable.pk]
    moved = Movement.objects.filter(owner=player, wallet__stable=stable, kind__in=TRANSFERS)
    reloads = list(moved.select_related("wallet").order_by("-position", "-sequence")[:LATEST])
    chops = list(Chop.objects.filter(owner=player, stable=stable).reverse())
    is_unplayed = not deal.rows.is_session.any()
    context = {
        "standing": standing,
        "part": players_part(standing.to_chop, stable.player_share, stable.currency),
        "missed": None if standing.to_chop else deal.last_day_to_chop(),
        "totals": deal.totals(),
        "chart": position_chart(deal, stable.currency),
        "wallets": [wallet_line(each, player.currency) for each in balances],
        "reloads": reloads,
        "reloaded": (reloads or balances)[0].wallet,
        "overpaid": -standing.unpaid_rakeback,
        "received": sum(each.to_player for each in chops),
        "links": _links(stable),
        "chops": chops[:LATEST],
        "earlier_chops": chops[LATEST:],
        "is_unplayed": is_unplayed,
        "played_in": _main_wallet_if_played(player) if is_unplayed else None,
    }
    page = context | _headline(player, stable, standing)
    return render(request, "sessions_log/stables/stable.html", page)


def _links(stable: Stable) -> dict[str, str]:
    whose = {"whose": str(stable.uuid)}
    lists = {
        show: reverse("log", query=whose | {"show": show}) for show in ("deposits", "withdrawals")
    }
    return lists | {"dashboard": reverse("home", query=whose), "log": reverse("log", query=whose)}


def _main_wallet_if_played(player: Player) -> Wallet | None:
    main = main_wallet(player)
    return main if Session.objects.filter(owner=player, wallet=main).exists() else None


def new(request: PlayerRequest) -> HttpResponse:
    return _terms_page(request, Stable())


def change(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    return _terms_page(request, owned(request, Stable, uuid))


def _terms_page(request: PlayerRequest, stable: Stable) -> HttpResponse:
    player, data = request.user, request.POST.copy()
    if "end_today" in data and not data.get("end"):
        data["end"] = player.today().isoformat()
    form = StableForm(data or None, player, stable)
    if saved := form.save():
        say_saved(request, _("Saved."), [form], saved.currency)
        return HttpResponseRedirect(next_url(request, reverse("stable", args=[saved.uuid])))
    can_remove = stable.pk and not Chop.with_deleted.filter(stable=stable).exists()
    context = {
        "form": form,
        "stable": stable,
        "currencies": currency_choices(formatting.locale()),
        "played_in": None if stable.pk else _main_wallet_if_played(player),
        "can_remove": can_remove,
        "returning": [
            described(each) for each in histories_of(player, form.held if can_remove else [])
        ],
    }
    return render(request, "sessions_log/stables/form.html", context)


@require_POST
def remove(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    stable = owned(request, Stable, uuid)
    try:
        remove_stable(request.user, stable)
    except ValidationError as error:
        say_refused(request, error)
        return redirect("stable", uuid)
    messages.success(request, _("The deal with %s was removed. Its wallets are yours.") % stable)
    return redirect("stables")
