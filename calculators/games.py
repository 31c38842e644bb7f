"""The three ways to state a win rate, and the units that go with each."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from calculators import fields
from calculators.calculator import Question
from calculators.wording import Text, figure
from notation.formatting import number, percent

FASTEST = 10**9
LEAST_ROI, MOST_ROI = -100, 100_000  # percent
WIN_RATE = _("Win rate (bb/100)")


def win_rate_field(label: Text = WIN_RATE, *, required: bool = True) -> fields.Figure:
    return fields.Figure(label=label, least=-FASTEST, most=FASTEST, required=required)


def roi_field() -> fields.Percent:
    return fields.Percent(label=_("ROI (%)"), least=LEAST_ROI, most=MOST_ROI)


def cash_deviation_field() -> fields.Figure:
    presets: list[tuple[Text, str]] = [(_("Full ring"), "80"), ("6-max", "100"), ("Omaha", "140")]
    return fields.Figure(label=_("Std. deviation (bb/100)"), most=FASTEST, presets=presets)


def buy_ins(count: float) -> str:
    return ngettext("{count} buy-in", "{count} buy-ins", 1 if count == 1 else 2).format(
        count=figure(count, 1)
    )


class Game(Question):
    """`pokermath` counts in units of play, and each is `per` hands, tournaments or hours."""

    per = 1
    volume_label: Text
    money_label: Text

    @property
    def rate(self) -> float:
        return float(self.cleaned_data["win_rate"])

    @property
    def deviation(self) -> float:
        return float(self.cleaned_data["std_dev"])

    def units(self, name: str) -> float | None:
        given = self.cleaned_data[name]
        return None if given is None else given / self.per

    def spell_volume(self, units: float) -> str:
        raise NotImplementedError

    def spell_rate(self, rate: float) -> str:
        return number(rate, 2)

    def spell_amount(self, amount: float) -> str:
        return figure(amount)


class Cash(Game):
    mode, mode_label = "cash", _("Cash")
    per, volume_label, money_label = 100, _("Hands"), _("Big blinds")
    win_rate = win_rate_field()
    std_dev = cash_deviation_field()

    def spell_volume(self, units: float) -> str:
        hands = max(round(units * self.per), 1)
        return ngettext("{count} hand", "{count} hands", hands).format(count=number(hands))

    def spell_amount(self, amount: float) -> str:
        return f"{figure(amount, 1)}\xa0bb"


class Tournaments(Game):
    mode, mode_label = "tournament", _("Tournaments")
    volume_label, money_label = mode_label, _("Buy-ins")
    roi = roi_field()
    std_dev = fields.Figure(
        label=_("Std. deviation (buy-ins)"),
        most=FASTEST,
        presets=[
            (_("One table"), "1.5"),
            ("Sit & go", "4"),
            (_("Small MTT"), "7"),
            (_("Large MTT"), "12"),
        ],
    )

    @property
    def rate(self) -> float:
        return float(self.cleaned_data["roi"])

    def spell_volume(self, units: float) -> str:
        count = max(round(units), 1)
        return ngettext("{count} tournament", "{count} tournaments", count).format(
            count=number(count)
        )

    def spell_rate(self, rate: float) -> str:
        return percent(rate)

    def spell_amount(self, amount: float) -> str:
        return buy_ins(amount)


class Hourly(Game):
    mode, mode_label = "hourly", _("By the hour")
    volume_label, money_label = _("Hours"), _("Money")
    win_rate = win_rate_field(_("Win rate per hour"))
    std_dev = fields.Figure(label=_("Std. deviation per hour"), most=FASTEST)

    def spell_volume(self, units: float) -> str:
        return spell_hours(units)


def spell_hours(hours: float) -> str:
    return gettext("{count} h").format(count=figure(hours, 1))
