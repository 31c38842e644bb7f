from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators import fields
from calculators.answers import (
    Answer,
    Chart,
    Part,
    TablePart,
    Tile,
    line_chart,
    marker,
    series,
    table,
    with_point,
)
from calculators.calculator import Calculator
from calculators.entry_form import REAL_PAYOUTS, EntryForm
from calculators.pages.risk_of_ruin import accepted_risk_field, certain_ruin
from calculators.pokermath import risk, tournaments
from calculators.wording import Text, chance, figure, fill_in_bold
from notation.formatting import number, percent

LIGHT_FIELD = 5000
RISK = _("Risk of ruin with these payouts")
NORMAL = _("Normal model")


class RealPayouts(EntryForm):
    bankroll = fields.Amount(label=_("Bankroll, in money"), least=0)
    risk = accepted_risk_field()
    field_order = ["field", "roi", "buy_in", "fee", "bankroll", "risk"]
    example = {"field": "1000", "roi": "20", "buy_in": "10", "fee": "1", "bankroll": "3300"}

    def is_heavy(self) -> bool:
        return bool(self.cleaned_data["field"] > LIGHT_FIELD)

    def answer(self) -> Answer:
        given, results = self.cleaned_data, self.results()
        cost = given["buy_in"] + given["fee"]
        bankroll = given["bankroll"] / cost
        tiles = [
            Tile(_("Bankroll (buy-ins)"), figure(bankroll, 1)),
            Tile(_("In the money"), percent(results.in_the_money)),
            Tile(_("Std. deviation (buy-ins)"), number(results.std_dev, 2)),
            Tile(_("Best result (buy-ins)"), figure(results.nets.max(), 1)),
        ]
        if results.decay <= 0:
            return Answer([Tile(RISK, chance(1))], certain_ruin(), tiles=tiles)
        real = chance(results.risk_of_ruin(bankroll))
        normal = chance(risk.risk_of_ruin(results.roi, results.std_dev, bankroll))
        sentence = gettext("The normal model says {normal}.")
        parts: list[Part] = [
            _bankroll_table(results, given["risk"], cost),
            _chart(results, bankroll),
        ]
        return Answer([Tile(RISK, real)], fill_in_bold(sentence, normal=normal), parts, tiles)


def _bankroll_table(results: tournaments.Results, accepted: float, cost: float) -> TablePart:
    needs = [
        (REAL_PAYOUTS, results.bankroll_for_risk(accepted)),
        (NORMAL, risk.bankroll_for_risk(results.roi, results.std_dev, accepted)),
    ]
    whole = [(label, risk.buy_ins_needed(need)) for label, need in needs]
    rows: list[list[Text]] = [
        [label, number(count), number(count * cost, 2)] for label, count in whole
    ]
    title = gettext("Bankroll for a {risk} risk").format(risk=figure(accepted * 100, 6) + "%")
    return table(title, [_("Model"), _("Buy-ins"), _("Money")], rows)


def _chart(results: tournaments.Results, bankroll: float) -> Chart:
    xs = with_point(risk.risk_curve(results.roi, results.std_dev, bankroll)[0], bankroll)
    real = [results.risk_of_ruin(x) for x in xs]
    normal = [risk.risk_of_ruin(results.roi, results.std_dev, x) for x in xs]
    lines = series(REAL_PAYOUTS, real, "accent"), series(NORMAL, normal, "muted", style="dashed")
    you = marker(_("Your bankroll"), xs, real, bankroll)
    return line_chart(_("Risk at each bankroll"), _("Buy-ins"), xs, *lines, you, y="percent")


CALCULATOR = Calculator(
    "tournament-risk",
    _("Tournament bankroll"),
    _("Can I afford this tournament?"),
    "ticket",
    (RealPayouts,),
)
