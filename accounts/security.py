"""Views for resetting a password, changing the e-mail address and deleting the account."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.decorators import reauthentication_required
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from accounts import players
from accounts.forms import DeleteAccountForm, EmailForm
from accounts.models import PlayerRequest

choose_password = allauth.PasswordResetFromKeyView.as_view(
    success_url=reverse_lazy("account_login")
)


@login_not_required
def ask_for_reset(request: HttpRequest) -> Any:
    if not settings.MAIL_SERVER:
        raise Http404
    return allauth.password_reset(request)


@reauthentication_required  # type: ignore[untyped-decorator]
def email(request: PlayerRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = EmailForm(data, initial={"email": request.user.email})
    if form.is_valid():
        players.set_email(request.user, form.cleaned_data["email"])
        messages.success(request, _("Saved."))
        return redirect("preferences")
    return render(request, "accounts/email.html", {"form": form})


@reauthentication_required  # type: ignore[untyped-decorator]
def delete_account(request: PlayerRequest) -> HttpResponse:
    form = DeleteAccountForm(request.POST or None, request.user)
    if form.is_valid():
        players.remove(request.user)
        logout(request)
        messages.success(request, _("Your account and all its data have been deleted."))
        return redirect("/")
    return render(request, "accounts/delete.html", {"form": form})
