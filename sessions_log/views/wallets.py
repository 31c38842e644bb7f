from uuid import UUID

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from notation import formatting
from notation.currencies import currency_choices
from notation.fields import DayField
from sessions_log.forms.real_balance import RealBalanceForm
from sessions_log.forms.row import rate_hint
from sessions_log.forms.wallet import LatestRateForm, WalletForm
from sessions_log.models import Wallet
from sessions_log.queries.backers import owed_from
from sessions_log.queries.balances import (
    Balance,
    balance_of,
    balances_of,
    bankroll_from,
    rows_ahead,
)
from sessions_log.queries.ledger import ledger_of
from sessions_log.queries.selection import EVERYTHING, OWN_MONEY, SHOW_FILTERS
from sessions_log.rates.book import RateBook
from sessions_log.replies import owned, say_refused, say_saved
from sessions_log.services import refresh
from sessions_log.services import wallets as service
from sessions_log.views.real_balance import real_balance_saved


def wallets(request: PlayerRequest) -> HttpResponse:
    player = request.user
    service.main_wallet(player)
    balances, ledger = balances_of(player), ledger_of(player, OWN_MONEY)
    by_owner: dict[int | None, list[Balance]] = {}
    for balance in balances:
        by_owner.setdefault(balance.wallet.stable_id, []).append(balance)
    provisional = EVERYTHING.narrowed(*SHOW_FILTERS["provisional"][1:])
    context = {
        "lines": [wallet_line(each, player.currency) for each in by_owner[None]],
        "stables": [_of_stable(each, player.currency) for owner, each in by_owner.items() if owner],
        "can_move": any(len(each) > 1 for each in by_owner.values()),
        "bankroll": bankroll_from(player, balances, ledger),
        "has_bankroll": ledger.has_bankroll,
        "ahead": rows_ahead(player),
        "rated": {each.wallet.currency: each for each in balances if each.rate}.values(),
        "provisional": provisional.sessions_of(player).count()
        + provisional.movements_of(player).count(),
    }
    return render(request, "sessions_log/wallets.html", context)


def _of_stable(balances: list[Balance], home: str) -> dict[str, object]:
    """The total is exact if its wallets share a currency, and in the player's if they do not."""
    currency, *others = {each.wallet.currency for each in balances}
    total = sum((each.home if others else each.own).total for each in balances)
    return {
        "stable": balances[0].wallet.stable,
        "total": formatting.money(total, home if others else currency),
        "lines": [wallet_line(each, home) for each in balances],
    }


def wallet_line(balance: Balance, home: str) -> dict[str, str]:
    wallet, own = balance.wallet, balance.own
    besides = {_("In play"): own.in_play, _("Tickets"): own.tickets}
    held = (
        f"{label} {formatting.money(cents, wallet.currency)}"
        for label, cents in besides.items()
        if cents
    )
    is_converted = balance.rate and balance.home.total
    return {
        "title": wallet.title,
        "link": reverse("wallet", args=[wallet.uuid]),
        "detail": " · ".join(held),
        "value": formatting.money(own.cash, wallet.currency),
        "aside": f"= {formatting.money(balance.home.total, home)}" if is_converted else "",
    }


def _settings_page(request: PlayerRequest, wallet: Wallet) -> HttpResponse:
    form = WalletForm(request.POST or None, request.user, wallet)
    if form.save():
        say_saved(request, _("Saved."), [form])
        return redirect("wallets")
    context = {"form": form, "currencies": currency_choices(formatting.locale())}
    return render(request, "sessions_log/wallet_form.html", context)


def new(request: PlayerRequest) -> HttpResponse:
    return _settings_page(
        request, Wallet(currency=request.user.currency, date=request.user.today())
    )


def change(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    return _settings_page(request, owned(request, Wallet, uuid))


def wallet(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    player, wallet = request.user, owned(request, Wallet, uuid)
    balance = balance_of(player, wallet)
    real = RealBalanceForm(request.POST if "amount" in request.POST else None, player, wallet)
    latest = LatestRateForm(request.POST if "latest" in request.POST else None, balance.rate)
    if latest.is_valid():
        service.set_latest_rate(player, wallet, latest.rate(player))
        say_saved(request, _("Saved."), [latest])
        return redirect("wallets")
    if real.save():
        return real_balance_saved(request, real)
    owed = owed_from(player, wallet)
    context = {
        "balance": balance,
        "owed": owed,
        "owed_size": abs(owed),
        "with_owed": balance.own.cash + owed,
        "ahead": rows_ahead(player),
        "real": real,
        "latest": latest,
    }
    return render(request, "sessions_log/wallet.html", context)


@require_POST
def remove(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    try:
        service.remove_wallet(request.user, owned(request, Wallet, uuid))
    except ValidationError as error:
        say_refused(request, error)
    return redirect("wallets")


def known_rate(request: PlayerRequest) -> HttpResponse:
    try:
        day = DayField().clean(request.GET.get("date"))
    except ValidationError:
        return JsonResponse({})
    currency = request.GET.get("currency", "")
    return JsonResponse(
        rate_hint(RateBook(request.user).on(currency, day), day) if currency.isalpha() else {}
    )


@require_POST
def refresh_rates(request: PlayerRequest) -> HttpResponse:
    try:
        last = refresh.refresh_history(settings.ECB_URL)
        refresh.replace_provisional(request.user)
        messages.success(request, _("Rates are known up to %s.") % formatting.day(last))
    except ValidationError as error:
        say_refused(request, error)
    return redirect("wallets")
