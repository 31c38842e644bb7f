from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.forms.bankroll import BankrollForm
from sessions_log.replies import say_saved
from sessions_log.services.wallets import main_wallet


def _page(request: PlayerRequest, template: str, then: str) -> HttpResponse:
    form = BankrollForm(request.POST or None, request.user)
    was = request.user.currency
    if not form.save():
        return render(request, template, {"form": form})
    wallet = main_wallet(request.user)
    amount = formatting.money(wallet.starting_balance, wallet.currency)
    if wallet.currency == was != request.user.currency:
        messages.success(request, _("Totals are now converted to %s.") % request.user.currency)
    if form.has_changed():
        say_saved(request, _("Your starting bankroll is %s.") % amount, [form], wallet.currency)
    return redirect(then)


def welcome(request: PlayerRequest) -> HttpResponse:
    then = "import" if "import" in request.POST else "new_session"
    return _page(request, "sessions_log/welcome.html", then)


def bankroll(request: PlayerRequest) -> HttpResponse:
    return _page(request, "sessions_log/bankroll.html", "home")
