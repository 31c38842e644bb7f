from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators import fields
from calculators.answers import Answer, Table
from calculators.calculator import Calculator
from calculators.pokermath import bubble
from calculators.pokermath.bubble import Pressure
from calculators.stacks_form import Seat, StacksForm
from calculators.wording import Text, fill_in_bold, with_aside
from notation.formatting import DASH, number, percent

MOST_SECONDS = 2
LIGHT_TABLE = 4  # players; more is heavy work, as each pair costs two ICM valuations
HEAT_THRESHOLDS = (1.15, 1.4, 1.8, 2.5)  # the bubble factors at which a cell's colour changes
TITLE = _("Bubble factor")


class BubbleFactor(StacksForm):
    player = fields.ShortText(label=_("You (name or number)"), initial="2")
    table = fields.Figure(
        label=_("Seats at your table"),
        help_text=_("List your table first."),
        least=2,
        most=bubble.MAX_TABLE,
        places=0,
        initial=str(bubble.MAX_TABLE),
    )
    example = {"stacks": "5000 3000 2000", "payouts": "50 30 20"}

    def is_heavy(self) -> bool:
        return len(self.chips) > LIGHT_TABLE

    def answer(self) -> Answer:
        seats = self.seats(expand_runs=True)[: self.cleaned_data["table"]]
        you, table = self.seat_from_field("player", seats), range(len(seats))
        if bubble.cost(self.chips, self.prizes, table) > MOST_SECONDS:
            raise ValidationError(
                {
                    "table": gettext(
                        "Every pair at this table is too much work in so large a field. Use fewer "
                        "seats."
                    )
                }
            )
        grid = bubble.bubble_factors(self.chips, self.prizes, table)
        rivals = [(seat, cell) for seat, cell in zip(seats, grid[you.index], strict=True) if cell]
        parts = [self._rivals_table(you, rivals)] * bool(rivals) + [
            _pairs_table(seats, grid),
            self.input_table(),
        ]
        return Answer(_sentence(you, rivals), [*parts])

    def _rivals_table(self, you: Seat, rivals: list[tuple[Seat, Pressure]]) -> Table:
        rows = [
            [
                seat.label,
                number(cell.loss, self.decimals),
                number(cell.gain, self.decimals),
                _factor_cell(cell),
                percent(cell.equity_needed),
            ]
            for seat, cell in rivals
        ]
        head = [_("Against"), _("At risk"), _("To gain"), TITLE, _("Equity needed")]
        return Table(
            gettext("All-ins for {name}").format(name=you.name), head, rows, css_class="wide"
        )


def _sentence(you: Seat, rivals: list[tuple[Seat, Pressure]]) -> str:
    rival, worst = max(rivals, key=lambda pair: pair[1].equity_needed or 0, default=(you, None))
    if not worst or worst.equity_needed is None:
        return fill_in_bold(gettext("No all-in here changes what {name} is paid."), name=you.name)
    return fill_in_bold(
        gettext(
            "{name} is under most pressure from {rival}: a bubble factor of {factor}, so "
            "{needed} to call."
        ),
        name=you.name,
        rival=rival.name,
        factor=_factor_text(worst),
        needed=percent(worst.equity_needed),
    )


def _factor_text(cell: Pressure) -> str:
    if cell.factor is None:
        return "∞" if cell.loss else DASH
    return number(cell.factor, 2 if cell.factor < 10 else 0)


def _factor_cell(cell: Pressure | None) -> str:
    if not cell:
        return DASH
    heat = sum(cell.loss > step * cell.gain for step in HEAT_THRESHOLDS)
    return format_html('<span class="heat heat-{}">{}</span>', heat, _factor_text(cell))


def _pairs_table(seats: list[Seat], grid: list[list[Pressure | None]]) -> Table:
    numbers = [number(seat.index + 1) for seat in seats]
    rows = [
        [with_aside(shown, seat.stack.name), *map(_factor_cell, row)]
        for shown, seat, row in zip(numbers, seats, grid, strict=True)
    ]
    head: list[Text] = [_("No."), *numbers]
    return Table(_("Every pair: each row against each column"), head, rows, css_class="pairs")


CALCULATOR = Calculator(
    "bubble-factor",
    TITLE,
    _("How much more an all-in risks than it wins, for every pair at the table."),
    "triangle-alert",
    (BubbleFactor,),
)
