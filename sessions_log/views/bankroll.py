from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.forms import ExtrasForm
from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.forms.bankroll import BankrollForm, WelcomeForm
from sessions_log.queries.goals import stored_limits
from sessions_log.replies import say_saved
from sessions_log.services.wallets import main_wallet


def welcome(request: PlayerRequest) -> HttpResponse:
    form = WelcomeForm(request.POST or None, request.user)
    if not _save(request, form):
        return render(request, "sessions_log/welcome.html", {"form": form})
    if extras := form.switch_on_extras():
        names = ", ".join(str(ExtrasForm.Meta.labels[extra]) for extra in extras)
        text = _("Switched on: %s. You can change this under More → Extra features.")
        messages.success(request, text % names)
    plays, imports = set(form.cleaned_data["plays"]), "import" in request.POST
    if "stable" in plays:  # the deal comes first, so that there is a wallet for its sessions
        return redirect(reverse("new_stable", query={"next": reverse("import")} if imports else {}))
    return redirect("import" if imports else _first_form(plays))


def _first_form(plays: set[str]) -> str:
    if plays == {"online", "tournaments"}:
        return reverse("evening")
    if plays == {"online"}:
        return reverse("new_session", query={"where": "online"})
    if plays == {"tournaments"}:
        return reverse("new_session", query={"kind": "tournament"})
    return reverse("new_session")


def bankroll(request: PlayerRequest) -> HttpResponse:
    form = BankrollForm(request.POST or None, request.user)
    if not _save(request, form):
        return render(request, "sessions_log/bankroll.html", {"form": form})
    return redirect("home")


def _save(request: PlayerRequest, form: BankrollForm) -> bool:
    was = request.user.currency
    if not form.save():
        return False
    wallet = main_wallet(request.user)
    amount = formatting.money(wallet.starting_balance, wallet.currency)
    if wallet.currency == was != request.user.currency:
        messages.success(request, _("Totals are now converted to %s.") % request.user.currency)
    if was != request.user.currency and (limits := stored_limits(request.user)):
        amounts = (formatting.money(cents, request.user.currency) for cents in limits.values())
        messages.info(request, _("Your loss limits are now: %s.") % " · ".join(amounts))
    if set(form.changed_data) - {"plays"}:
        say_saved(request, _("Your starting bankroll is %s.") % amount, [form], wallet.currency)
    return True
