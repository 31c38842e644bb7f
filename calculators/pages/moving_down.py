from typing import Any

from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators import fields, games
from calculators.answers import Answer, TablePart, Tile, line_chart, series, table
from calculators.calculator import Calculator, CalculatorForm
from calculators.pokermath.moving_down import Stake, ladder_curve, ladder_risk
from calculators.wording import chance, figure, fill_in_bold

RUNGS = range(1, 7)
MOVING = _("Moving down")
STAYING = _("Never moving")


def _rung_fields(rung: int) -> dict[str, fields.Figure]:
    blind = format_lazy(_("Big blind {rung}"), rung=rung)
    row = {
        f"big_blind_{rung}": fields.Amount(label=blind, required=rung == 1),
        f"win_rate_{rung}": games.win_rate_field("bb/100", required=rung == 1),
        f"from_{rung}": fields.Amount(
            label=_("From bankroll"), least=0, required=False, disabled=rung == 1
        ),
    }
    for field in list(row.values())[1:]:  # on the screen, the row says which stake it is
        field.widget.attrs["aria-label"] = format_lazy("{} ({})", field.label, rung)
    return row


class MovingDown(CalculatorForm):
    bankroll = fields.Amount(label=_("Bankroll, in money"), least=0)
    std_dev = games.cash_deviation_field()
    example = {
        **{"bankroll": "2000", "std_dev": "90", "big_blind_1": "0.25", "win_rate_1": "8"},
        **{"big_blind_2": "0.5", "win_rate_2": "6", "from_2": "600"},
        **{"big_blind_3": "1", "win_rate_3": "5", "from_3": "1500"},
    }
    not_auto_rendered = tuple(name for rung in RUNGS for name in _rung_fields(rung))

    def rungs(self) -> list[list[Any]]:
        return [
            [self[f"{part}_{rung}"] for part in ("big_blind", "win_rate", "from")] for rung in RUNGS
        ]

    def has_more_rungs(self) -> bool:
        return any(field.value() for rung in self.rungs()[3:] for field in rung)

    def ladder(self) -> list[Stake]:
        stakes: list[Stake] = []
        for rung in self.rungs():
            given = {field.name: self.cleaned_data[field.name] for field in rung}
            blind, win_rate, start = given.values()
            if all(value is None for value in given.values()):
                continue
            if stakes and None in given.values():
                missing = [name for name, value in given.items() if value is None]
                raise ValidationError(dict.fromkeys(missing, gettext("Fill this in.")))
            if stakes and start <= stakes[-1].start:
                raise ValidationError(
                    {
                        rung[2].name: gettext(
                            "Each stake must start at a larger bankroll than the one before it."
                        )
                    }
                )
            stakes.append(Stake(start or 0, win_rate, self.cleaned_data["std_dev"], blind))
        return stakes

    def answer(self) -> Answer:
        stakes, bankroll = self.ladder(), self.cleaned_data["bankroll"]
        now = ladder_risk(stakes, bankroll)
        sentence = fill_in_bold(
            gettext("Staying at a big blind of {blind}, it is {staying}."),
            staying=chance(now.staying),
            blind=figure(stakes[now.stake].big_blind, 6),
        )
        xs, moving, staying = ladder_curve(stakes, bankroll)
        lines = series(MOVING, moving, "accent"), series(STAYING, staying, "loss", style="dashed")
        answer = Answer(
            [Tile(_("Risk of ruin if you move down in time"), chance(now.moving_down))],
            sentence,
            [line_chart(_("Risk at each bankroll"), _("Bankroll"), xs, *lines, y="percent")],
        )
        if len(stakes) > 1:
            answer.parts.append(_move_up_table(stakes))
        if stakes[-1].win_rate <= 0:
            answer.warnings.append(
                gettext(
                    "You do not beat the top stake, so it keeps sending you back down, and in the "
                    "long run ruin is certain."
                )
            )
        return answer


for _rung in RUNGS:
    MovingDown.base_fields.update(_rung_fields(_rung))


def _move_up_table(stakes: list[Stake]) -> TablePart:
    risks = [(stake, ladder_risk(stakes, stake.start)) for stake in stakes[1:]]
    rows = [
        [
            figure(stake.big_blind, 6),
            figure(stake.start),
            chance(each.moving_down),
            chance(each.staying),
        ]
        for stake, each in risks
    ]
    head = [_("Big blind"), _("Bankroll"), MOVING, STAYING]
    return table(_("Risk on the day you move up"), head, rows)


CALCULATOR = Calculator(
    "moving-down",
    _("Moving down in stakes"),
    _("How much safer is it to move down?"),
    "list",
    (MovingDown,),
)
