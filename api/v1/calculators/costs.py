"""Rake, and what a call or a shove is worth."""

from pydantic import Field

from api.v1.calculators.endpoints import endpoint
from api.v1.values import Figure, Percent, Schema
from calculators.pages import ev as ev_page
from calculators.pages import rake as rake_page
from calculators.pokermath import ev, rake


class RakeCost(Schema):
    before_rake: Figure
    rake: Figure
    after_rake: Figure
    rakeback: Figure
    with_rakeback: Figure
    share_taken: Percent | None = Field(description="Of `before_rake`, if that is above zero.")


@endpoint("rake/paid", rake_page.FromPaid, "win_rate rakeback paid big_blind hands")
@endpoint("rake/cash", rake_page.FromStructure, "win_rate rakeback pots_won pot rate cap")
def _cash_rake(form: rake_page.CashRake) -> RakeCost:
    """What the house takes, in bb/100."""
    given = form.cleaned_data
    return RakeCost.of(rake.cash_cost(given["win_rate"], form.rake_per_100(), given["rakeback"]))


class FeeAnswer(Schema):
    fee_share: Percent
    break_even_roi: Percent = Field(description="On the prize-pool part.")
    per_entry: RakeCost = Field(description="In money.")


@endpoint("rake/tournament", rake_page.Fees, "buy_in fee roi roi_on rakeback")
def _fees(form: rake_page.Fees) -> FeeAnswer:
    """What a tournament's fee costs."""
    given = form.cleaned_data
    entry = rake.tournament_fee(
        *(given[name] for name in ("buy_in", "fee", "roi", "rakeback")),
        on_cost=given["roi_on"] == "cost",
    )
    return FeeAnswer.of(entry, per_entry=RakeCost.of(entry.per_entry))


class CallAnswer(Schema):
    ev: Figure
    break_even_equity: Percent
    pot_odds: Figure = Field(description="To one.")


@endpoint("ev/call", ev_page.Call, "pot call equity")
def _call(form: ev_page.Call) -> CallAnswer:
    """What a call makes on average."""
    ev_page.Call.answer(form)  # only for the errors that it raises
    given = form.cleaned_data
    return CallAnswer.of(ev.call(given["pot"], given["call"], given["equity"]))


class ShoveAnswer(Schema):
    ev: Figure
    ev_when_called: Figure
    break_even_folds: Percent
    break_even_equity: Percent


@endpoint("ev/shove", ev_page.Shove, "pot bet folds equity")
def _shove(form: ev_page.Shove) -> ShoveAnswer:
    """What a shove makes on average."""
    given = form.cleaned_data
    return ShoveAnswer.of(ev.shove(given["pot"], given["bet"], given["folds"], given["equity"]))
