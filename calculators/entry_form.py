"""One tournament, by its field, price and payouts, and a player's ROI in it."""

from django.utils.translation import gettext_lazy as _

from calculators import fields, games
from calculators.calculator import Question
from calculators.pokermath import ladders, tournaments
from calculators.tournament_form import prize_list

REAL_PAYOUTS = _("Real payouts")


class EntryQuestion(Question):
    field = fields.Figure(
        label=_("Entries in the field"), least=2, most=ladders.MAX_FIELD, places=0
    )
    roi = games.roi_field()
    buy_in = fields.Figure(label=_("To the prize pool"))
    fee = fields.Figure(label=_("Entry fee"), least=0, initial="0")
    payouts = fields.Payouts(
        label=_("Payouts"),
        help_text=_(
            "Paste the lobby’s payouts in any unit, or leave this empty for a usual ladder."
        ),
        required=False,
    )
    blame = {"roi_out_of_reach": "roi"} | dict.fromkeys(
        ["no_prizes", "more_payouts_than_players", "payouts_rise", "cannot_lose"], "payouts"
    )

    def results(self) -> tournaments.Results:
        given = self.cleaned_data
        usual = given["payouts"] in ([], fields.USUAL_LADDER)
        prizes = None if usual else prize_list(given["payouts"])
        return tournaments.results(
            given["field"], given["roi"], given["buy_in"], given["fee"], prizes
        )
