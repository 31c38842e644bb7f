"""The page where a player makes and revokes tokens."""

from uuid import UUID

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from accounts.models import PlayerRequest
from api.models import LONGEST_NAME, Token
from api.tokens import issue
from sessions_log.forms.fields import NameField, SwitchField, add_errors
from sessions_log.forms.row import IdempotentForm
from sessions_log.replies import owned

READ, WRITE = _("Read only"), _("Read and write")


class TokenForm(IdempotentForm):
    name = NameField(
        label=_("Name"),
        help_text=_("The program that will use it."),
        required=True,
        max_length=LONGEST_NAME,
    )
    access = SwitchField(
        label=_("Access"), choices=[("read", READ), ("write", WRITE)], initial="read"
    )

    def new_token(self) -> Token:
        name, access = self.cleaned_data["name"], self.cleaned_data["access"]
        return Token(uuid=self.new_uuid(), name=name, can_write=access == "write")


@reauthentication_required(allow_get=True)  # type: ignore[untyped-decorator]
def tokens(request: PlayerRequest) -> HttpResponse:
    form, secret = TokenForm(request.POST if request.method == "POST" else None), ""
    if form.is_valid():
        try:
            # Shown in this reply: a redirect would have to store the secret to carry it over.
            secret = issue(request.user, form.new_token())
        except ValidationError as error:
            add_errors(form, error)
    context = {
        "form": form,
        "secret": secret,
        "tokens": Token.objects.filter(owner=request.user),
        "address": request.build_absolute_uri("/api/v1/"),
    }
    return render(request, "api/tokens.html", context)


@require_POST
def revoke(request: PlayerRequest, uuid: UUID) -> HttpResponse:
    token = owned(request, Token, uuid)
    token.delete()
    messages.success(request, gettext("“%s” is revoked, and no longer works.") % token)
    return redirect("tokens")
