import numpy as np
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators.answers import Answer, Chart, Part, Table, bar_chart, line_chart, series
from calculators.calculator import Calculator
from calculators.pokermath import icm
from calculators.stacks_form import PagedStacksForm, Seat
from calculators.wording import fill_in_bold, gain
from notation.formatting import number, percent

MOST_BARS = 10
CURVE_POINTS = 150
EQUITY = _("ICM equity")
CHIP_EV = _("Chip EV")


class Icm(PagedStacksForm):
    example = {"stacks": "5000 3000 2000", "payouts": "50 30 20"}

    def answer(self) -> Answer:
        value, seats = icm.valuation(self.chips, self.prizes), self.seats()
        parts: list[Part] = [
            self._table(value, seats),
            self._chart(value, seats),
            self.input_table(),
        ]
        answer = Answer(self._sentence(value, seats), parts)
        if not self.chips.all():
            answer.notes.append(gettext("A stack of 0 has just busted, and takes the last place."))
        return answer

    def _sentence(self, value: icm.Valuation, seats: list[Seat]) -> str:
        pool = number(value.pool, 2, trim=True)
        if len(seats) == len(self.chips) <= 4:
            worth = " / ".join(number(equity, self.decimals) for equity in value.equities)
            return fill_in_bold(
                gettext("These stacks are worth {worth} of the {pool} in prizes."),
                worth=worth,
                pool=pool,
            )
        return fill_in_bold(
            gettext(
                "Of the {pool} in prizes, the biggest stack is worth {most} and the shortest "
                "{least}."
            ),
            pool=pool,
            most=number(value.equities.max(), self.decimals),
            least=number(value.equities.min(), self.decimals),
        )

    def _table(self, value: icm.Valuation, seats: list[Seat]) -> Table:
        shown, page = self.paginate(seats)
        rows = [
            [
                seat.label,
                percent(value.chip_shares[seat.index], 2 if len(self.chips) <= 100 else 4),
                fill_in_bold("{equity}", equity=number(value.equities[seat.index], self.decimals)),
                number(value.chip_ev[seat.index], self.decimals),
                gain(value.difference[seat.index], self.decimals),
            ]
            for seat in shown
        ]
        head = [_("Player"), _("Chip share"), EQUITY, CHIP_EV, _("Difference")]
        return Table(_("What each stack is worth"), head, rows, css_class="wide", page=page)

    def _chart(self, value: icm.Valuation, seats: list[Seat]) -> Chart:
        if len(seats) <= MOST_BARS:
            picked = np.array([seat.index for seat in seats])
        else:
            distinct = np.unique(self.chips, return_index=True)[1]
            picked = distinct[
                np.unique(np.linspace(0, len(distinct) - 1, CURVE_POINTS).astype(int))
            ]
        title = _("ICM equity beside chip EV")
        equity = series(EQUITY, value.equities[picked], "accent")
        by_chips = series(CHIP_EV, value.chip_ev[picked], "muted", style="dashed")
        if len(seats) > MOST_BARS:
            return line_chart(title, _("Stack"), self.chips[picked], equity, by_chips)
        names = [seat.stack.name or number(seat.index + 1) for seat in seats]
        return bar_chart(title, names, equity, by_chips)


CALCULATOR = Calculator(
    "icm",
    "ICM",
    _("What each stack is worth in prize money, for up to 20,000 players."),
    "chart-column",
    (Icm,),
)
