from decimal import Decimal

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators import fields
from calculators.answers import Answer, Part, TablePart, Tile, table
from calculators.calculator import Calculator
from calculators.pokermath import deals
from calculators.stacks_form import PagedStacksForm, Seat
from calculators.wording import Text, fill_in_bold, gain
from notation.formatting import number

# The table's classes, by the characters in an amount that three columns can hold on a phone.
LAYOUTS = {9: "deal", 13: "deal long"}
MOST_NAMED = 10  # players in the headline
LEFT = _("Left to play for")


class Deal(PagedStacksForm):
    left = fields.Amount(label=LEFT, least=0, places=2, initial="0")
    rounding = fields.Choice(
        label=_("Round to"), choices=[("cents", _("Cents")), ("whole", _("Whole amounts"))]
    )
    example = {
        "stacks": "Ana:150000;Bruno:98750;Carla:45500;Davi:13250",
        "payouts": "4250 2800 1300 750",
    }
    error_fields = PagedStacksForm.error_fields | {"too_much_left": "left"}

    def answer(self) -> Answer:
        places = 2 if self.cleaned_data["rounding"] == "cents" else 0
        both = deals.compare(self.chips, self.prizes, self.cleaned_data["left"], places)
        seats = self.seats(expand_runs=True)
        if len(seats) > MOST_NAMED:
            leads = self.extremes(both.icm, places)
        else:
            leads = [Tile(seat.name, number(both.icm[seat.index], places)) for seat in seats]
        differ = any(both.difference)
        caption = _("By ICM, each takes:") if differ else _("In either deal, each takes:")
        parts: list[Part] = [self._table(both, seats, places), self.input_table()]
        answer = Answer(leads, "", parts, caption=caption)
        if both.left_to_play:
            note = gettext("The winner takes another {left} on top of these amounts.")
            answer.sentence = fill_in_bold(note, left=_keeping_cents(both.left_to_play, places))
        if both.above_first_prize:
            warning = gettext(
                "The chip chop could pay {name} more than first prize. Nobody else should "
                "agree to that."
            )
            answer.warnings.append(
                fill_in_bold(warning, name=seats[both.above_first_prize[0]].name)
            )
        return answer

    def _table(self, both: deals.Deals, seats: list[Seat], places: int) -> TablePart:
        shown, page = self.paginate(seats)
        rows = [
            [
                seat.label,
                number(both.icm[seat.index], places),
                number(both.chip_chop[seat.index], places),
                gain(both.difference[seat.index], places),
            ]
            for seat in shown
        ]
        kept_back = [(LEFT, both.left_to_play), (_("Left over from rounding"), both.left_over)]
        totals = [*(each for each in kept_back if each[1]), (_("Prize pool"), both.pool)]
        foot: list[list[Text]] = [
            [label, *[_keeping_cents(total, places)] * 2, ""] for label, total in totals
        ]
        largest = number(max(*both.icm, *both.chip_chop), places)
        longest = max(len(largest), len(_keeping_cents(both.pool, places)) - 2)  # in smaller type
        css = next((css for most, css in LAYOUTS.items() if longest <= most), "folding")
        head = [_("Player"), _("ICM deal"), _("Chip chop"), _("Difference")]
        return table(_("Who takes what"), head, rows, foot, css=css, page=page)


def _keeping_cents(amount: Decimal, places: int) -> str:
    return number(amount, 2 if amount % 1 else places)


CALCULATOR = Calculator(
    "deal",
    _("Final-table deal"),
    _("How do we split the prizes?"),
    "users",
    (Deal,),
)
