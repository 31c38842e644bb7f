from typing import Any

from allauth.account import forms as allauth_forms
from allauth.core import context
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from accounts import reset_mail, two_step
from accounts.models import Player
from accounts.places import guess_currency, time_zone_choices, time_zones

PASSWORD_HELP = _("At least 8 characters, and not a common one.")
EMAIL_HELP = _("Used only to send you a link if you forget your password.")


class PlainFieldsMixin(forms.Form):
    """Replaces allauth's help texts, and drops its placeholders, which repeat the labels."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            field.help_text = PASSWORD_HELP if name == "password1" else ""
            if name in ("username", "login"):
                field.widget.attrs.update(autocapitalize="none", autofocus=True)
            if name == "code":
                field.widget.attrs["inputmode"] = "numeric"


class SignupForm(PlainFieldsMixin, allauth_forms.SignupForm):  # type: ignore[misc]
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if settings.MAIL_SERVER:
            self.fields["email"].help_text = EMAIL_HELP
        else:
            del self.fields["email"]

    def custom_signup(self, request: HttpRequest, user: Player) -> None:
        zone = self.cleaned_data["time_zone"]
        user.time_zone = zone if zone in time_zones() else "UTC"
        user.currency = guess_currency(user.time_zone, request.headers.get("Accept-Language", ""))
        user.language = get_language()
        user.save()


class LoginForm(PlainFieldsMixin, allauth_forms.LoginForm):  # type: ignore[misc]
    pass


class ChangePasswordForm(PlainFieldsMixin, allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    pass


class ResetPasswordForm(PlainFieldsMixin, allauth_forms.ResetPasswordForm):  # type: ignore[misc]
    def save(self, request: HttpRequest, **kwargs: Any) -> Any:
        reset_mail.check_server_accepts(self.cleaned_data["email"])
        return super().save(request, **kwargs)


class NewPasswordForm(PlainFieldsMixin, allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    pass


class ReauthenticateForm(PlainFieldsMixin, allauth_forms.ReauthenticateForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password"].widget.attrs["autofocus"] = True


class TwoStepCodeForm(PlainFieldsMixin, AuthenticateForm):  # type: ignore[misc]
    pass


class _SteadyKeyForm(ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, user: Player, **kwargs: Any) -> None:
        forms.Form.__init__(self, *args, **kwargs)  # allauth's would store a new key each time
        self.user, self.secret = user, two_step.offered_key(context.request)

    def clean_code(self) -> str:
        code: str = super().clean_code()
        two_step.use_key(context.request)
        return code


class ActivateTwoStepForm(PlainFieldsMixin, _SteadyKeyForm):
    pass


class EmailForm(forms.Form):
    email = forms.EmailField(
        label=_("E-mail"),
        required=False,
        max_length=254,
        help_text=EMAIL_HELP,
    )


class DeleteAccountForm(forms.Form):
    name = forms.CharField(
        label=_("Type your username to confirm"),
        widget=forms.TextInput({"autocapitalize": "none", "autocomplete": "off"}),
    )

    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(data)
        self.player = player

    def clean_name(self) -> None:
        if self.cleaned_data["name"].casefold() != self.player.username.casefold():
            raise forms.ValidationError(_("This is not your username."))


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(label=_("Language"), choices=settings.LANGUAGES)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), help_text=_("For new sessions. Logged ones keep their own.")
    )

    def __init__(self, data: Any, player: Player) -> None:
        super().__init__(data, initial={"language": get_language(), "time_zone": player.time_zone})
        self.fields["time_zone"].choices = time_zone_choices(player.time_zone)  # type: ignore[attr-defined]


class ExtrasForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = [
            "uses_wallets",
            "uses_balances",
            "uses_tickets",
            "uses_staking",
            "uses_stables",
            "uses_goals",
            "uses_taxes",
        ]
        labels = {
            "uses_wallets": _("Wallets and currencies"),
            "uses_tickets": _("Satellite tickets"),
            "uses_staking": _("Backers and swaps"),
            "uses_stables": _("Stables with makeup"),
            "uses_balances": _("Close the day by balances"),
            "uses_goals": _("Goals and limits"),
            "uses_taxes": _("Trips and taxes"),
        }
        help_texts = {
            "uses_wallets": _("A balance for each site and for cash, in any currency."),
            "uses_tickets": _("Tickets won, held, used, sold and expired."),
            "uses_staking": _("Action sold with markup, swaps, and who owes what."),
            "uses_stables": _("Your makeup, chops and a statement for the stable."),
            "uses_balances": _("Type what each club app shows, and get the day’s result."),
            "uses_goals": _("Hours or volume for the month, and a stop-loss."),
            "uses_taxes": _(
                "What a trip really made, kinds of expense, jackpots and tax withheld."
            ),
        }
