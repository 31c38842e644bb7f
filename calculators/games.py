"""Base forms for the three kinds of win rate (cash, tournament, hourly), and their units."""

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from calculators import fields
from calculators.calculator import CalculatorForm
from calculators.wording import Text, figure
from notation.formatting import number, percent

LARGEST_RATE = 10**9
LEAST_ROI, MOST_ROI = -100, 100_000  # percent
WIN_RATE = _("Win rate (bb/100)")


def win_rate_field(label: Text = WIN_RATE, *, required: bool = True) -> fields.Figure:
    return fields.Figure(label=label, least=-LARGEST_RATE, most=LARGEST_RATE, required=required)


def roi_field() -> fields.Percent:
    return fields.Percent(label=_("ROI (%)"), least=LEAST_ROI, most=MOST_ROI)


def cash_deviation_field() -> fields.Figure:
    presets: list[tuple[Text, str]] = [(_("Full ring"), "80"), ("6-max", "100"), ("Omaha", "140")]
    return fields.Figure(label=_("Std. deviation (bb/100)"), most=LARGEST_RATE, presets=presets)


def buy_ins(count: float) -> str:
    return ngettext("{count} buy-in", "{count} buy-ins", 1 if count == 1 else 2).format(
        count=figure(count, 1)
    )


class GameForm(CalculatorForm):
    """`pokermath` counts in units of play. A unit is `unit_size` hands, tournaments or hours."""

    unit_size = 1
    volume_label: Text
    money_label: Text

    @property
    def rate(self) -> float:
        return float(self.cleaned_data["win_rate"])

    @property
    def deviation(self) -> float:
        return float(self.cleaned_data["std_dev"])

    def units(self, name: str) -> float | None:
        """The named field's value in units of play, or None if it is empty."""
        given = self.cleaned_data[name]
        return None if given is None else given / self.unit_size

    def format_volume(self, units: float) -> str:
        raise NotImplementedError

    def format_rate(self, rate: float) -> str:
        return number(rate, 2)

    def format_amount(self, amount: float) -> str:
        return figure(amount)


class Cash(GameForm):
    mode, mode_label = "cash", _("Cash")
    unit_size, volume_label, money_label = 100, _("Hands"), _("Big blinds")
    win_rate = win_rate_field()
    std_dev = cash_deviation_field()

    def format_volume(self, units: float) -> str:
        hands = max(round(units * self.unit_size), 1)
        return ngettext("{count} hand", "{count} hands", hands).format(count=number(hands))

    def format_amount(self, amount: float) -> str:
        return f"{figure(amount, 1)}\xa0bb"


class Tournaments(GameForm):
    mode, mode_label = "tournament", _("Tournaments")
    volume_label, money_label = mode_label, _("Buy-ins")
    roi = roi_field()
    std_dev = fields.Figure(
        label=_("Std. deviation (buy-ins)"),
        most=LARGEST_RATE,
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

    def format_volume(self, units: float) -> str:
        count = max(round(units), 1)
        return ngettext("{count} tournament", "{count} tournaments", count).format(
            count=number(count)
        )

    def format_rate(self, rate: float) -> str:
        return percent(rate)

    def format_amount(self, amount: float) -> str:
        return buy_ins(amount)


class Hourly(GameForm):
    mode, mode_label = "hourly", _("By the hour")
    volume_label, money_label = _("Hours"), _("Money")
    win_rate = win_rate_field(_("Win rate per hour"))
    std_dev = fields.Figure(label=_("Std. deviation per hour"), most=LARGEST_RATE)

    def format_volume(self, units: float) -> str:
        return format_hours(units)


def format_hours(hours: float) -> str:
    return gettext("{count} h").format(count=figure(hours, 1))
