from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import PlayerRequest
from notation import formatting
from sessions_log.forms.real_balance import RealBalanceForm
from sessions_log.replies import say_saved


def real_balance_saved(request: PlayerRequest, form: RealBalanceForm) -> HttpResponse:
    """Say what was stored. Play that was not logged has a page of results."""
    currency = form.wallet.currency
    if form.key:
        text = _("Saved.")
    elif form.correction:
        amount = formatting.money(form.correction.amount, currency, signed=True)
        text = _("The balance was corrected by %s.") % amount
    else:
        text = _("That is what it should hold, so there was nothing to correct.")
    say_saved(request, text, [form], currency)
    return redirect("closed_day", form.key) if form.key else redirect("wallets")
