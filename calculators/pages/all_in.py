from decimal import Decimal
from typing import cast

import numpy as np
from django.core.exceptions import ValidationError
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
from calculators.pasting.stacks import Stack
from calculators.pokermath import bubble
from calculators.pokermath.checks import Floats
from calculators.stacks_form import Seat, StacksForm, chip_list
from calculators.wording import Text, figure, fill_in_bold, gain
from notation.formatting import for_input, number, percent

YOUR_EQUITY = _("Your equity (%)")


class AllIn(StacksForm):
    caller = fields.SeatName(label=_("You"), initial="2")
    shover = fields.SeatName(label=_("Who is all-in"), initial="1")
    posted = fields.Bets(
        label=_("Already in the pot"),
        help_text=_(
            "Each player’s blinds, antes and bets, by name (Bia 400) or in the order of the "
            "stacks (0 400 200). Stacks are as the hand began."
        ),
        required=False,
    )
    equity = fields.Percent(
        label=YOUR_EQUITY,
        help_text=_("Your chance of winning the hand, if you know it."),
        least=0,
        required=False,
    )
    example = {
        "stacks": "5000 3000 2000",
        "payouts": "50 30 20",
        "posted": "0 400 200",
        "equity": "48",
    }
    error_fields = StacksForm.error_fields | {
        "same_player": "shover",
        "player_busted": "stacks",
        "posted_too_much": "posted",
    }

    def answer(self) -> Answer:
        seats, given = self.seats_in_play(), self.cleaned_data
        caller, shover = (
            self.seat_from_field("caller", seats),
            self.seat_from_field("shover", seats),
        )
        posted = self._posted(given["posted"], seats)
        spot = bubble.call_decision(self.chips, self.prizes, caller.index, shover.index, posted)
        needed = spot.money.equity_needed
        leads = [] if needed is None else [Tile(_("Equity needed to call"), percent(needed))]
        tiles = [
            Tile(_("Needed in chips"), percent(spot.chips.equity_needed)),
            Tile(_("Risk premium"), percent(spot.risk_premium, signed=True)),
            Tile(_("To call"), figure(spot.to_call)),
        ]
        if given["equity"] is not None:
            worth = gain(spot.money.call_gain(given["equity"]), self.decimals)
            tiles.append(Tile(_("Calling, against folding"), worth, _("in prize money")))
        parts: list[Part] = [
            self._outcomes_table(spot),
            _chart(spot, given["equity"]),
            self.input_table(),
        ]
        return Answer(leads, _sentence(spot, given["equity"]), parts, tiles)

    def readings(self) -> dict[str, fields.Reading]:
        return super().readings() | {"posted": self._posted_rows()}

    def _posted_rows(self) -> fields.Reading:
        """What each seat at the table has put in, however the list names them."""
        bets = cast(fields.Bets, self.fields["posted"]).items
        if not self.has_seats():
            return {}
        seats = self.seats_in_play()
        reading: fields.Reading = {"names": [seat.name for seat in seats[: bubble.MAX_TABLE]]}
        if bets is None:
            return reading
        try:
            posted = self._posted(bets, seats)
        except ValidationError:
            return reading
        reading["count"] = len(posted)
        if not posted[bubble.MAX_TABLE :].any():
            amounts = np.trim_zeros(posted, "b").round(fields.PLACES).tolist()
            reading["rows"] = [["", for_input(Decimal(str(it))) if it else ""] for it in amounts]
        return reading

    def _posted(self, bets: list[Stack], seats: list[Seat]) -> Floats:
        if not any(bet.name for bet in bets):
            return chip_list(bets)
        if not all(bet.name and bet.players == 1 for bet in bets):
            message = gettext("Put a name before every amount, or before none.")
            raise ValidationError({"posted": message})
        posted = np.zeros(len(seats))
        players = self.seats_named([bet.name for bet in bets], "posted", seats)
        for seat, bet in zip(players, bets, strict=True):
            posted[seat.index] += float(bet.chips)  # a blind and an ante may be listed apart
        return posted

    def _outcomes_table(self, spot: bubble.CallDecision) -> TablePart:
        outcomes = [
            (_("You fold"), spot.chips.fold, spot.money.fold),
            (_("You call and win"), spot.chips.win, spot.money.win),
            (_("You call and lose"), spot.chips.lose, spot.money.lose),
        ]
        rows: list[list[Text]] = [
            [label, figure(chips), number(money, self.decimals)] for label, chips, money in outcomes
        ]
        head = [_("Ending"), _("Stack"), _("ICM equity")]
        return table(_("How the hand can end"), head, rows)


def _sentence(spot: bubble.CallDecision, equity: float | None) -> str:
    needed = spot.money.equity_needed
    if needed is None:
        return gettext("This hand does not change what you are paid.")
    if equity is None:
        sentence = gettext("For chips alone, {chips} would do.")
    elif equity > needed:
        sentence = gettext("Call: you have {equity}. For chips alone, {chips} would do.")
    else:
        sentence = gettext("Fold: you have {equity}. For chips alone, {chips} would do.")
    return fill_in_bold(
        sentence,
        chips=percent(spot.chips.equity_needed),
        equity=percent(equity),
    )


def _chart(spot: bubble.CallDecision, equity: float | None) -> Chart:
    shares = with_point((step / 100 for step in range(101)), equity)
    gains = [spot.money.call_gain(share) for share in shares]
    line = series(_("Calling, against folding"), gains, "result")
    title = _("What a call gains in prize money")
    return line_chart(
        title, YOUR_EQUITY, shares, line, marker(_("You"), shares, gains, equity), x="percent"
    )


CALCULATOR = Calculator(
    "all-in",
    _("Should I call this all-in?"),
    _("What equity does a call need?"),
    "arrow-left-right",
    (AllIn,),
)
