"""The page that shows a chop, and saves exactly the chop that it showed."""

import zlib
from dataclasses import dataclass, replace
from typing import Any
from uuid import uuid4

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation import formatting
from notation.currencies import smallest_unit
from notation.fields import DayField, MoneyField
from sessions_log.forms.fields import PickField, add_errors
from sessions_log.forms.questions import AskingForm
from sessions_log.forms.row import IdempotentForm, is_far_off
from sessions_log.models import Chop, Movement, Stable, Wallet
from sessions_log.queries.balances import balances_of
from sessions_log.queries.stables import deal_of
from sessions_log.rates.deal import DealRates
from sessions_log.rules.money import convert
from sessions_log.rules.stables import Standing
from sessions_log.services.chops import ChopOrder, add_chop, movements_for, planned


@dataclass(frozen=True)
class Plan:
    order: ChopOrder
    chop: Chop
    movements: list[Movement]

    @property
    def checksum(self) -> str:
        chop = self.chop
        figures = chop.date, chop.amount, chop.players_part, chop.rakeback
        moved = [(each.wallet_id, each.amount) for each in self.movements]
        return str(zlib.crc32(repr((figures, moved)).encode()))


class ChopForm(IdempotentForm, AskingForm):
    """Always bound: with nothing sent, to the usual chop. `plan` is what it would save."""

    date = DayField(label=_("Date"))
    amount = MoneyField(
        label=_("Amount to chop"), help_text=_("Both parts together. Blank is all there is.")
    )

    def __init__(
        self, data: Any, owner: Player, stable: Stable, only_rakeback: bool, earlier: str = ""
    ) -> None:
        """`earlier` is the date to start from, for a chop that was not logged on its day."""
        self.owner, self.stable, self.earlier = owner, stable, earlier
        self.standing = deal_of(owner, stable).standing()
        self.balances = {each.wallet: each for each in balances_of(owner)}
        theirs = [each for each in self.balances if each.stable_id == stable.pk]
        mine = [each for each in self.balances if not each.stable_id]
        self.paid = self.standing.rakeback_owed + (0 if only_rakeback else self.standing.to_chop)
        usual = {
            "token": str(uuid4()),
            "date": earlier or owner.today().isoformat(),
            "from_wallet": str(max(theirs, key=self._ability_to_pay).uuid),
            "to_wallet": str(self._usual_target(mine).uuid),
        }
        super().__init__(data or usual)
        self.plan: Plan | None = None
        self.rate_notes: dict[str, str] = {}
        if only_rakeback:
            del self.fields["amount"]
        self._add_side("from", theirs, _("From wallet"), _("What left, in %s"))
        self._add_side("to", mine, _("To wallet"), _("What arrived, in %s"))

    def _ability_to_pay(self, wallet: Wallet) -> tuple[bool, int]:
        balance = self.balances[wallet]
        needs_no_rate = wallet.currency == self.stable.currency and balance.own.cash >= self.paid
        return needs_no_rate, balance.home.cash

    def _usual_target(self, mine: list[Wallet]) -> Wallet:
        """Where the last chop went, or else the first wallet in the deal's currency."""
        income = Movement.objects.filter(
            owner=self.owner, chop__stable=self.stable, kind=Movement.Kind.INCOME
        )
        last = income.order_by("-sequence").values_list("wallet", flat=True).first()
        return max(mine, key=lambda each: (each.pk == last, each.currency == self.stable.currency))

    def _add_side(self, side: str, wallets: list[Wallet], label: Any, amount_label: Any) -> None:
        field = self.fields[f"{side}_wallet"] = PickField(wallets, label=label, required=True)
        chosen = field.things.get(self.data.get(f"{side}_wallet", ""))
        if chosen and chosen.currency != self.stable.currency:
            self.fields[f"{side}_amount"] = MoneyField(label=amount_label % chosen.currency)

    @property
    def exchanges(self) -> list[tuple[forms.BoundField, str]]:
        """The amounts in other currencies, each with what a blank means."""
        names = (name for name in ("from_amount", "to_amount") if name in self.fields)
        return [(self[name], self.rate_notes.get(name, "")) for name in names]

    @property
    def afterwards(self) -> Standing:
        chopped = self.plan.chop.amount if self.plan else 0
        return self.standing._replace(position=self.standing.position - chopped)

    @property
    def seen(self) -> str:
        return "{} {}".format(*self.standing)

    @property
    def is_overtaken(self) -> bool:
        """Whether the deal has moved since the page that was sent was made."""
        return bool(self.data.get("seen", self.seen) != self.seen)

    @property
    def was_shown(self) -> bool:
        return self.plan is not None and self.data.get("shown") == self.plan.checksum

    def stored(self) -> Chop | None:
        """The chop that this very submission made before, even if it has been undone."""
        self.is_valid()
        if not self.cleaned_data.get("token"):
            return None
        return Chop.with_deleted.filter(owner=self.owner, uuid=self.new_uuid()).first()

    def renew_token(self) -> None:
        self.data = {name: self.data[name] for name in self.data} | {"token": str(uuid4())}

    def clean(self) -> None:
        if self.errors:
            return
        cleaned = self.cleaned_data
        sides = ("from_wallet", "to_wallet", "from_amount", "to_amount")
        order = ChopOrder(
            date=cleaned["date"],
            amount=cleaned.get("amount", 0),
            uuid=self.new_uuid(),
            **{name: cleaned[name] for name in sides if name in cleaned},
        )
        try:
            chop = planned(self.owner, self.stable, order)
            self._check_exchange("from_amount", order.from_wallet, chop, chop.amount)
            self._check_exchange("to_amount", order.to_wallet, chop, chop.players_part)
            self.plan = Plan(order, chop, movements_for(chop, order))
        except ValidationError as error:
            add_errors(self, error)
        else:
            self._query_overdraft(self.plan.movements[0])
            if order.amount is None:
                field = self.fields["amount"]
                field.widget.attrs["placeholder"] = field.prepare_value(chop.amount)

    def _check_exchange(self, name: str, wallet: Wallet, chop: Chop, part: int) -> None:
        """Note what a blank means, and ask about an amount that is far from it."""
        cents, currency = part + chop.rakeback, self.stable.currency
        if name not in self.fields or not cents:
            return
        rate = DealRates(self.owner, currency).between(currency, wallet.currency, chop.date)
        if not rate:
            return
        worth = max(convert(cents, rate, wallet.currency), smallest_unit(wallet.currency))
        details = {
            "left": formatting.money(cents, currency),
            "worth": formatting.money(worth, wallet.currency),
            "rate": f"1 {currency} = {formatting.number(rate, 6, trim=True)} {wallet.currency}",
        }
        self.rate_notes[name] = (
            gettext("Blank is %(worth)s, at the day’s rate: %(rate)s.") % details
        )
        if (typed := self.cleaned_data[name]) and is_far_off(typed, cents * rate):
            text = gettext("%(left)s was worth about %(worth)s. Was it really %(typed)s?")
            details["typed"] = formatting.money(typed, wallet.currency)
            self.confirm(name, text % details)

    def _query_overdraft(self, leaving: Movement) -> None:
        wallet = leaving.wallet
        if (cash := self.balances[wallet].own.cash) + leaving.amount < 0:
            text = gettext(
                "%(wallet)s holds %(balance)s, so this would leave it at %(after)s. "
                "Is a reload missing, or is the money in another wallet?"
            )
            details = {
                "wallet": wallet.title,
                "balance": formatting.money(cash, wallet.currency),
                "after": formatting.money(cash + leaving.amount, wallet.currency),
            }
            self.confirm("overdraft", text % details, gettext("Take it from there anyway"))

    def save(self) -> Chop | None:
        """Call it with the player's lock held since the form was made, so that the plan stands."""
        if not (self.is_valid() and self.plan and self.was_shown) or self.is_overtaken:
            return None
        try:
            return add_chop(self.owner, self.stable, replace(self.plan.order, seen=self.standing))
        except ValidationError as error:
            add_errors(self, error)
            return None
