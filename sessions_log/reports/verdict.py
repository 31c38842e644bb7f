""" "Am I a winner?", in plain sentences."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from calculators.pokermath.evidence import MIN_SESSIONS
from calculators.pokermath.winrate import Estimate
from calculators.wording import chance, say
from notation.formatting import number
from sessions_log.figures.ledger import Ledger
from sessions_log.figures.skill import Measure, Unit, blind_rate, cash_rate, tournament_roi
from sessions_log.forms.filters import FilterForm
from sessions_log.reports import links, wording

OUT_OF_REACH = 1000  # times the play so far


@dataclass(frozen=True)
class Reading:
    measure: Measure
    sentence: str
    link: str


@dataclass(frozen=True)
class Verdict:
    headline: str
    key: str = "all"
    title: str = ""
    readings: list[Reading] = field(default_factory=list)
    advice: str = ""


def verdicts(ledger: Ledger, filters: FilterForm) -> list[Verdict]:
    """One for cash games and one for tournaments, or a single one that says why not."""
    played, periods, currency = ledger.played, ledger.periods, filters.owner.currency
    if filters.picks_by_result(tournaments=bool(played.tournament.any())):
        why = _("These filters pick sessions by how they went, which says nothing of skill.")
        return [Verdict(_("No answer here."), advice=why)]
    if len(played) < MIN_SESSIONS:
        return [Verdict(_("It is too early to say."), advice=too_early(len(played), Unit.SESSION))]
    found = []
    if not played.tournament.all():
        measures = [cash_rate(played, periods), blind_rate(played, periods)]
        found.append(_verdict("cash", _("Cash games"), measures, currency))
    if played.tournament.any():
        found.append(_verdict("tournaments", _("Tournaments"), [tournament_roi(played)], currency))
    return found


def too_early(sessions: int, unit: Unit) -> str:
    if sessions >= MIN_SESSIONS:
        sentence = _(
            "It takes {least} sessions with differing results, and tables played at the same "
            "time count as one."
        )
    elif unit == Unit.HOUR:
        sentence = _("It takes {least} sessions with hours, and you have {count}.")
    elif unit == Unit.ENTRY:
        sentence = _("It takes {least} tournaments with a buy-in, and you have {count}.")
    else:
        sentence = _("It takes {least} sessions, and you have {count}.")
    return sentence.format(least=number(MIN_SESSIONS), count=number(sessions))


def _verdict(key: str, title: str, measures: list[Measure], currency: str) -> Verdict:
    """The first measure that has an estimate decides."""
    known = [(each, each.estimate) for each in measures if each.estimate]
    if not known:
        advice = too_early(measures[0].sessions, measures[0].unit)
        return Verdict(_("It is too early to say."), key, title, advice=advice)
    readings = [
        Reading(each, _sentence(each, estimate, currency), links.win_rate(estimate, each.unit))
        for each, estimate in known
    ]
    first, estimate = known[0]
    if estimate.is_winner:
        return Verdict(_("Yes: this is more than luck."), key, title, readings)
    if estimate.is_loser:
        return Verdict(_("Not so far: this is more than bad luck."), key, title, readings)
    return Verdict(
        _("Too close to call so far."), key, title, readings, _to_know(estimate, first.unit)
    )


def _sentence(measure: Measure, estimate: Estimate, currency: str) -> str:
    sentences = {
        Unit.HOUR: _(
            "Your true hourly is likely between {low} and {high}, with a {winner} chance "
            "that you are a winner."
        ),
        Unit.SESSION: _(
            "Your true average a session is likely between {low} and {high}, with a {winner} "
            "chance that you are a winner."
        ),
        Unit.HUNDRED: _(
            "In the {hands} that you counted, it is {low} to {high} bb/100, and the chance is "
            "{winner}."
        ),
        Unit.ENTRY: _(
            "Your true ROI is likely between {low} and {high}, with a {winner} chance "
            "that you are a winner."
        ),
    }
    return say(
        sentences[measure.unit],
        low=wording.rate(estimate.low, measure.unit, currency),
        high=wording.rate(estimate.high, measure.unit, currency),
        winner=chance(estimate.winner_chance, 1),
        hands=wording.volume(estimate.volume, measure.unit),
    )


def _to_know(estimate: Estimate, unit: Unit) -> str:
    more = estimate.more_volume
    if more is None or more > OUT_OF_REACH * estimate.volume:
        return _("You are so close to even that no realistic amount of play would settle it.")
    return say(
        _("At this rate it takes about {more} more to know."), more=wording.volume(more, unit)
    )
