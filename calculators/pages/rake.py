from collections.abc import Callable

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators import fields, games
from calculators.answers import Answer, Chart, TablePart, Tile, bar_chart, series, table
from calculators.calculator import Calculator, CalculatorForm
from calculators.pokermath import rake
from calculators.pokermath.rake import RakeCost
from calculators.wording import Text, fill_in_bold, gain
from notation.filters import coloured
from notation.formatting import number, percent

BEFORE, AFTER, WITH_RAKEBACK = _("With no rake"), _("After rake"), _("With rakeback")
COSTS = _("Rake costs you")
Column = tuple[Text, RakeCost, Callable[[float], str]]


class Rake(CalculatorForm):
    rakeback = fields.Percent(label=_("Rakeback (%)"), least=0, initial="0")


class CashRake(Rake):
    win_rate = games.win_rate_field(_("bb/100 after rake"))
    big_blind = fields.Amount(label=_("Big blind, in money"))
    hands = fields.Figure(label=_("Hands"), least=1)
    field_order = ["win_rate", "rakeback", "pots_won", "pot", "rate", "cap", "paid"]

    def rake_per_100(self) -> float:
        """The rake in big blinds per 100 hands."""
        raise NotImplementedError

    def answer(self) -> Answer:
        given = self.cleaned_data
        cost = rake.cash_cost(given["win_rate"], self.rake_per_100(), given["rakeback"])
        columns: list[Column] = [("bb/100", cost, gain)]
        if given["big_blind"] and given["hands"]:
            each = rake.in_money(1, given["big_blind"], given["hands"])
            columns.append((_("Money"), cost, lambda rate: gain(rate * each)))
        lead = Tile(COSTS, f"{number(cost.rake, 2, trim=True)}\xa0bb/100")
        return Answer([lead], _sentence(cost), [_table(columns), _chart(cost, "bb/100", "number")])


class FromStructure(CashRake):
    mode, mode_label = "cash", _("Cash: the structure")
    pots_won = fields.Figure(
        label=_("Pots won per 100 hands"), help_text=_("Raked ones only."), least=0, most=100
    )
    pot = fields.Figure(label=_("Average pot (bb)"), least=0)
    rate = fields.Percent(label=_("Rake (%)"), least=0)
    cap = fields.Figure(label=_("Cap (bb)"), least=0, required=False)
    big_blind = fields.Amount(label=_("Big blind, in money"), required=False)
    hands = fields.Figure(label=_("Hands"), least=1, required=False)
    example = {
        **{"win_rate": "4", "rakeback": "25", "pots_won": "8", "pot": "20", "rate": "5"},
        **{"cap": "3", "big_blind": "0.5", "hands": "10000"},
    }

    def rake_per_100(self) -> float:
        given = self.cleaned_data
        return rake.from_structure(given["pots_won"], given["pot"], given["rate"], given["cap"])


class FromPaid(CashRake):
    mode, mode_label = "paid", _("Cash: rake paid")
    paid = fields.Amount(label=_("Rake paid, in money"), least=0)
    example = {
        "win_rate": "4",
        "rakeback": "25",
        "paid": "400",
        "big_blind": "0.5",
        "hands": "10000",
    }

    def rake_per_100(self) -> float:
        given = self.cleaned_data
        return rake.from_paid(given["paid"], given["big_blind"], given["hands"])


class Fees(Rake):
    mode, mode_label = "tournament", _("Tournaments")
    buy_in = fields.Amount(label=_("To the prize pool"))
    fee = fields.Amount(label=_("Entry fee"), least=0)
    roi = games.roi_field()
    roi_on = fields.Choice(
        label=_("That ROI is measured on"),
        choices=[("pool", _("The prize-pool part")), ("cost", _("The whole cost"))],
    )
    field_order = ["buy_in", "fee", "roi", "rakeback"]
    example = {"buy_in": "10", "fee": "1", "roi": "20", "rakeback": "25"}

    def answer(self) -> Answer:
        given = self.cleaned_data
        entry = rake.tournament_fee(
            given["buy_in"],
            given["fee"],
            given["roi"],
            given["rakeback"],
            on_cost=given["roi_on"] == "cost",
        )
        on_cost = _("ROI on the cost")
        tiles = [
            Tile(
                _("ROI to break even"),
                percent(entry.break_even_roi, 2),
                _("on the prize-pool part"),
            ),
        ]
        columns: list[Column] = [
            (on_cost, entry.roi, lambda share: coloured(percent(share, 2, signed=True))),
            (_("Per entry"), entry.per_entry, gain),
        ]
        return Answer(
            [Tile(COSTS, percent(entry.fee_share, 2), _("of each entry"))],
            _sentence(entry.roi),
            [_table(columns), _chart(entry.roi, on_cost, "percent")],
            tiles,
        )


def _sentence(cost: RakeCost) -> str:
    if cost.share_taken is None:
        sentence = gettext("You would not win even without it.")
    elif cost.rakeback:
        sentence = gettext("That is {taken} of what you would win, or {net} after rakeback.")
    else:
        sentence = gettext("That is {taken} of what you would win.")
    return fill_in_bold(
        sentence,
        taken=percent(cost.share_taken),
        net=percent(cost.share_taken_after_rakeback),
    )


def _table(columns: list[Column]) -> TablePart:
    labels = [BEFORE, _("Rake"), AFTER, _("Rakeback"), WITH_RAKEBACK]
    cells = [
        map(
            format_cell,
            (cost.before_rake, -cost.rake, cost.after_rake, cost.rakeback, cost.with_rakeback),
        )
        for _head, cost, format_cell in columns
    ]
    *rows, total = zip(labels, *cells, strict=True)
    head = [_("Step"), *(column[0] for column in columns)]
    return table(_("From what you win to what you keep"), head, rows, [total])


def _chart(cost: RakeCost, label: Text, y: str) -> Chart:
    steps = series(label, (cost.before_rake, cost.after_rake, cost.with_rakeback), "result")
    return bar_chart(_("Your edge, before and after"), [BEFORE, AFTER, WITH_RAKEBACK], steps, y=y)


CALCULATOR = Calculator(
    "rake",
    _("Rake and rakeback"),
    _("What does the rake cost me?"),
    "download",
    (FromStructure, FromPaid, Fees),
)
