"""The one screen that sets up a deal with a stable, edits it and ends it."""

from copy import copy
from decimal import Decimal
from typing import Any
from uuid import UUID, uuid5

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation import formatting
from notation.fields import DayField, MoneyField, PercentField
from sessions_log.forms.fields import NameField, RateField, add_errors, rate_label
from sessions_log.forms.questions import AskingForm
from sessions_log.forms.row import IdempotentForm, query_rate
from sessions_log.forms.wallet import CurrencyField
from sessions_log.models import Stable, Wallet
from sessions_log.queries.balances import wallets_of
from sessions_log.queries.wallet_history import History, histories_of
from sessions_log.rates.book import RateBook
from sessions_log.rules.limits import LONGEST_WALLET_NAME
from sessions_log.rules.rates import Rate, Source
from sessions_log.services import storage
from sessions_log.services.derive import RateNeeded
from sessions_log.services.stables import save_stable
from sessions_log.services.wallets import main_wallet, save_wallet

_NEW_WALLET = {"name": "wallet_name", "starting_balance": "wallet_balance"}
_FOLDED = ("start", "end", "currency", "rakeback")


def described(history: History) -> str:
    currency = history.wallet.currency
    details = {
        "wallet": history.wallet.title,
        "balance": formatting.money(history.balance, currency),
        "count": formatting.number(history.records),
        "net": formatting.money(history.net, currency, signed=True),
    }
    if not history.records:
        return gettext("%(wallet)s holds %(balance)s.") % details
    text = ngettext(
        "%(wallet)s holds %(balance)s and has %(count)s record, with a net of %(net)s.",
        "%(wallet)s holds %(balance)s and has %(count)s records, with a net of %(net)s.",
        history.records,
    )
    return text % details


class WalletsField(forms.MultipleChoiceField):
    """Tick boxes for those `offered`. It accepts any of `mine`, so a refusal can give its cause."""

    widget = forms.CheckboxSelectMultiple({"class": "options"})

    def __init__(self, mine: list[Wallet], offered: list[Wallet], **kwargs: Any) -> None:
        self.mine = {str(each.uuid): each for each in mine}
        choices = [(str(each.uuid), each.with_currency) for each in offered]
        gone = {"invalid_choice": _("This choice is no longer available.")}
        super().__init__(choices=choices, required=False, error_messages=gone, **kwargs)

    def valid_value(self, value: str) -> bool:
        return value in self.mine

    def clean(self, value: Any) -> list[Wallet]:
        ticked = super().clean(value)
        return [wallet for key, wallet in self.mine.items() if key in ticked]


class StableForm(IdempotentForm, AskingForm):
    name = NameField(label=_("The stable’s name"), max_length=LONGEST_WALLET_NAME, required=True)
    player_share = PercentField(
        label=_("Your share, %"),
        most=100,
        places=4,
        required=True,
    )
    opening_makeup = MoneyField(
        label=_("Opening makeup"),
        help_text=_("Before its first session here, in the deal’s currency."),
    )
    wallet_name = NameField(label=_("Site or club"), max_length=LONGEST_WALLET_NAME)
    wallet_currency = CurrencyField(required=False)
    wallet_balance = MoneyField(
        label=_("What is in it"),
        help_text=_("Before its first session here."),
    )
    start = DayField(
        label=_("Start"),
        required=False,
        help_text=_("Blank is the day of its first record, or today."),
    )
    end = DayField(label=_("End"), required=False)
    currency = forms.ChoiceField(label=_("The deal’s currency"), required=False)
    rakeback = forms.ChoiceField(
        label=_("Rakeback, bonuses and jackpots"),
        choices=[
            ("shared", _("Shared: they count as profit")),
            ("own", _("All mine: the stable owes them to me")),
        ],
        required=False,
        widget=forms.RadioSelect({"class": "options"}),
    )

    def __init__(self, data: Any, owner: Player, stable: Stable) -> None:
        self.owner, self.stable, self.main = owner, stable, main_wallet(owner)
        mine = wallets_of(owner)
        self.held = [each for each in mine if stable.pk and each.stable_id == stable.pk]
        self.free = [each for each in mine if not each.stable_id and each != self.main]
        stored = ("name", "player_share", "start", "end", "currency")
        initial = {name: getattr(stable, name) for name in stored} | {
            "opening_makeup": stable.opening_makeup or None,
            "rakeback": "shared" if stable.shares_rakeback else "own",
            "wallets": [str(each.uuid) for each in self.held],
            "wallet_currency": stable.currency or owner.currency,
        }
        super().__init__(data, initial=initial)
        self.fields["wallets"] = WalletsField(
            mine, self.held + self.free, label=_("The wallets that hold its money")
        )
        codes = [(code, code) for code in sorted({each.currency for each in mine})]
        blank = [] if stable.pk else [("", _("That of its wallets"))]
        self.fields["currency"].choices = blank + codes  # type: ignore[attr-defined]
        if stable.pk:
            self.fields["player_share"].help_text = _("Past chops keep their share.")
        self.rate_name = ""
        code = self.data.get("wallet_currency", "").strip().upper()
        if f"rate_{code}" in self.data:
            self._ask_for_rate(code)

    def _ask_for_rate(self, code: str) -> None:
        """The field is named for its currency, so that a rate never carries over to another."""
        self.rate_name = f"rate_{code}"
        self.fields[self.rate_name] = RateField(label=rate_label(code, self.owner.currency))

    @property
    def rate_field(self) -> forms.BoundField | None:
        return self[self.rate_name] if self.rate_name else None

    @property
    def offers_wallets(self) -> bool:
        return bool(self.held or self.free)

    @property
    def adds_wallet(self) -> bool:
        """With nothing to tick, a wallet is made even if nothing is typed for it."""
        typed = {"wallet_name", "wallet_currency", "wallet_balance"} & set(self._changed)
        return bool(typed) or not self.offers_wallets

    @property
    def shows_more(self) -> bool:
        return bool(self.stable.end or set(_FOLDED) & {*self._changed, *self.errors})

    @property
    def _changed(self) -> list[str]:
        return [name for name in self.changed_data if self[name].data] if self.is_bound else []

    def new_uuid(self) -> UUID:
        return uuid5(super().new_uuid(), str(self["wallets"].data))

    def clean(self) -> None:
        if self.errors:
            return
        cleaned = self.cleaned_data
        self.uuid = self.new_uuid()
        self.new_wallet = self._new_wallet() if self.adds_wallet else None
        self.wallets: list[Wallet] = cleaned["wallets"]
        if not (self.wallets or self.new_wallet):
            self.add_error("wallets", _("Tick the wallets that hold its money, or add a new one."))
            return
        self._query_share()
        self._query_currency()
        self._query_owners()

    def _new_wallet(self) -> Wallet:
        cleaned, today = self.cleaned_data, self.owner.today()
        wallet = Wallet(
            uuid=uuid5(self.uuid, "wallet"),
            name=cleaned["wallet_name"] or cleaned["name"],
            currency=cleaned["wallet_currency"] or self.initial["wallet_currency"],
            starting_balance=cleaned["wallet_balance"] or 0,
            date=min(cleaned["start"] or today, today),
        )
        if wallet.currency != self.owner.currency and (rate := cleaned.get(self.rate_name)):
            query_rate(self, rate, RateBook(self.owner).roughly(wallet.currency, wallet.date))
            wallet.set_rate(self.owner.currency, Rate(rate, Source.TYPED, wallet.date))
        return wallet

    def _query_share(self) -> None:
        share: Decimal = self.cleaned_data["player_share"]
        if 0 < share <= 1 and "player_share" in self.changed_data:
            shown = {each: formatting.share(each) for each in (share * 100, share)}
            meant = self.ask("share", gettext("How much of the profit is yours?"), shown)
            self.cleaned_data["player_share"] = meant or share

    def _query_currency(self) -> None:
        """The makeup is kept in it and the first chop fixes it, so it is never guessed."""
        cleaned = self.cleaned_data
        wallets = filter(None, [*self.wallets, self.new_wallet])
        codes = sorted({each.currency for each in wallets})
        was, wanted, makeup = self.stable.currency, cleaned["currency"], cleaned["opening_makeup"]
        if not (was or wanted) and len(codes) > 1:
            text = gettext("Its wallets have different currencies. Which is the makeup kept in?")
            shown = {code: formatting.money(makeup, code) if makeup else code for code in codes}
            cleaned["currency"] = self.ask("currency", text, shown) or ""
        elif makeup and wanted not in ("", was) and "opening_makeup" not in self.changed_data:
            text = gettext("The opening makeup is not converted: it becomes %s. Is that right?")
            self.confirm("currency", text % formatting.money(makeup, wanted))

    def _query_owners(self) -> None:
        """A wallet takes all its history with it, so ask before one with any changes hands."""
        joining = [each for each in self.free if each in self.wallets]
        for history in histories_of(self.owner, joining):
            text = gettext(
                "All of it will leave your own bankroll and results, and count in the deal."
            )
            if history.has_paid_out:
                text += " " + gettext(
                    "Its withdrawals are not chops: add any profit that you have already "
                    "chopped to the opening makeup, or it will show as still to chop."
                )
            self._confirm_owner(history, text, gettext("Yes, it is all the stable’s"))
        just_made = self.new_wallet and self.new_wallet.uuid  # by the first of two taps
        leaving = [w for w in self.held if w not in self.wallets and w.uuid != just_made]
        for history in histories_of(self.owner, leaving):
            text = gettext(
                "All of it will leave the deal, and count in your own bankroll and results."
            )
            self._confirm_owner(history, text, gettext("Yes, it is all mine"))

    def _confirm_owner(self, history: History, text: str, answer: str) -> None:
        self.confirm(f"owner-{history.wallet.uuid}", f"{described(history)} {text}", answer)

    def save(self) -> Stable | None:
        """Store the deal and its new wallet, or neither. If not, the errors are on the form."""
        if not self.is_valid():
            return None
        try:
            with storage.writing(self.owner):
                made = [self._save_wallet(self.new_wallet)] if self.new_wallet else []
                return save_stable(self.owner, self._terms(), self.wallets + made)
        except RateNeeded as needed:
            self._ask_for_rate(needed.currency)
            self.add_error(self.rate_name, needed.messages[0])
        except ValidationError as error:
            add_errors(self, error)
        return None

    def _save_wallet(self, wallet: Wallet) -> Wallet:
        try:
            return save_wallet(self.owner, wallet)
        except RateNeeded:
            raise
        except ValidationError as error:
            names = _NEW_WALLET | {"rate": self.rate_name or "wallet_balance"}
            renamed = {names.get(name, name): each for name, each in error.error_dict.items()}
            raise ValidationError(renamed) from None

    def _terms(self) -> Stable:
        stable, cleaned = copy(self.stable), self.cleaned_data
        if not stable.pk:
            stable.uuid = self.uuid
        for name in ("name", "player_share", "start", "end"):
            setattr(stable, name, cleaned[name])
        stable.currency = cleaned["currency"] or stable.currency
        stable.opening_makeup = cleaned["opening_makeup"] or 0
        stable.shares_rakeback = (cleaned["rakeback"] or self.initial["rakeback"]) == "shared"
        return stable
