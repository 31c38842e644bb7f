from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators import fields
from calculators.answers import Answer, Chart, Tile, line_chart, marker, series, with_point
from calculators.calculator import Calculator, CalculatorForm
from calculators.pokermath import ev
from calculators.wording import Text, figure, fill_in_bold, gain
from notation.formatting import percent

EQUITY = _("Your equity (%)")
FOLDS = _("They fold (%)")
BREAK_EVEN = _("Break-even equity")


class Call(CalculatorForm):
    mode, mode_label = "call", _("Facing a bet")
    pot = fields.Amount(label=_("Pot, with their bet"))
    call = fields.Amount(label=_("To call"))
    equity = fields.Percent(label=EQUITY, least=0)
    example = {"pot": "150", "call": "50", "equity": "30"}

    def answer(self) -> Answer:
        pot, price, equity = (self.cleaned_data[name] for name in ("pot", "call", "equity"))
        if price > pot:
            message = gettext("The pot includes their bet, so it cannot be less than the call.")
            raise ValidationError({"pot": message})
        call = ev.call(pot, price, equity)
        needed = percent(call.break_even_equity)
        lead = Tile(_("On average this call makes"), gain(call.ev))
        sentence = gettext("It breaks even at {needed} equity.")
        tiles = [Tile(BREAK_EVEN, needed), Tile(_("Pot odds"), f"{figure(call.pot_odds)} : 1")]
        chart = _chart(EQUITY, equity, lambda share: ev.call(pot, price, share).ev)
        return Answer([lead], fill_in_bold(sentence, needed=needed), [chart], tiles)


class Shove(CalculatorForm):
    mode, mode_label = "shove", _("Going all-in")
    pot = fields.Amount(label=_("Pot before the shove"), least=0)
    bet = fields.Amount(label=_("Effective stack"))
    folds = fields.Percent(label=FOLDS, least=0)
    equity = fields.Percent(label=_("Equity when called (%)"), least=0)
    example = {"pot": "100", "bet": "200", "folds": "50", "equity": "30"}

    def answer(self) -> Answer:
        pot, bet, folds, equity = (
            self.cleaned_data[name] for name in ("pot", "bet", "folds", "equity")
        )
        shove = ev.shove(pot, bet, folds, equity)
        needed = percent(shove.break_even_folds)
        lead = Tile(_("On average this shove makes"), gain(shove.ev))
        if shove.break_even_folds:
            sentence = gettext("It breaks even if they fold {needed} of the time.")
        else:
            sentence = gettext("It needs no folds at all.")
        tiles = [
            Tile(_("EV when called"), gain(shove.ev_when_called)),
            Tile(_("Break-even folds"), needed),
            Tile(BREAK_EVEN, percent(shove.break_even_equity)),
        ]
        chart = _chart(FOLDS, folds, lambda share: ev.shove(pot, bet, share, equity).ev)
        return Answer([lead], fill_in_bold(sentence, needed=needed), [chart], tiles)


def _chart(label: Text, yours: float, value: Callable[[float], float]) -> Chart:
    shares = with_point((step / 100 for step in range(101)), yours)
    values = [value(share) for share in shares]
    lines = series("EV", values, "result"), marker(_("You"), shares, values, yours)
    return line_chart(_("EV if your estimate is off"), label, shares, *lines, x="percent")


CALCULATOR = Calculator(
    "ev",
    _("Expected value"),
    _("Does this call or shove make money?"),
    "calculator",
    (Call, Shove),
)
