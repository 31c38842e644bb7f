from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from calculators import fields
from calculators.answers import Answer, Table
from calculators.calculator import Calculator
from calculators.pokermath import deals
from calculators.tournament_form import ListingQuestion, Seat
from calculators.wording import Text, gain, say
from notation.formatting import number

ROOMY_FIGURE = 10  # characters that fit a phone in large type
LEFT = _("Left to play for")


class Deal(ListingQuestion):
    left = fields.Figure(label=LEFT, least=0, places=2, initial="0")
    rounding = fields.Choice(
        label=_("Round to"), choices=[("cents", _("Cents")), ("whole", _("Whole amounts"))]
    )
    example = {
        "stacks": "Ana:150000;Bruno:98750;Carla:45500;Davi:13250",
        "payouts": "4250 2800 1300 750",
    }
    blame = ListingQuestion.blame | {"too_much_left": "left"}

    def answer(self) -> Answer:
        places = 2 if self.cleaned_data["rounding"] == "cents" else 0
        both = deals.compare(self.chips, self.prizes, self.cleaned_data["left"], places)
        seats = self.seats(one_each=True)
        answer = Answer(
            _sentence(both, seats, places), [self._table(both, seats, places), self.as_read()]
        )
        if both.left_to_play:
            note = gettext("The winner takes another {left} on top of these amounts.")
            answer.notes.append(say(note, left=number(both.left_to_play, places)))
        if both.above_first_prize:
            warning = gettext(
                "The chip chop could pay {name} more than first prize. Nobody else should "
                "agree to that."
            )
            answer.warnings.append(say(warning, name=seats[both.above_first_prize[0]].name))
        return answer

    def _table(self, both: deals.Deals, seats: list[Seat], places: int) -> Table:
        shown, page = self.shown(seats)
        rows = [
            [
                seat.label,
                number(both.icm[seat.at], places),
                number(both.chip_chop[seat.at], places),
                gain(both.difference[seat.at], places),
            ]
            for seat in shown
        ]
        totals = [(LEFT, both.left_to_play)] * bool(both.left_to_play) + [
            (_("Prize pool"), both.pool)
        ]
        foot: list[list[Text]] = [
            [label, *[number(total, places)] * 2, ""] for label, total in totals
        ]
        look = "wide deal" + " long" * (len(number(both.pool, places)) > ROOMY_FIGURE)
        head = [_("Player"), _("ICM deal"), _("Chip chop"), _("Difference")]
        return Table(_("Who takes what"), head, rows, foot, look=look, page=page)


def _sentence(both: deals.Deals, seats: list[Seat], places: int) -> str:
    shared, most = number(both.shared, places), max(both.difference)
    if not most:
        return say(gettext("Both deals split {shared} the same way."), shared=shared)
    return say(
        gettext("Splitting {shared}, a chip chop pays {name} {extra} more than the ICM deal does."),
        shared=shared,
        name=seats[both.difference.index(most)].name,
        extra=number(most, places),
    )


CALCULATOR = Calculator(
    "deal",
    _("Final-table deal"),
    _("ICM and chip chop side by side, adding up to the cent."),
    "users",
    (Deal,),
)
