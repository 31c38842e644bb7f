""" "Am I a winner?", in plain sentences."""

from dataclasses import dataclass, field

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from calculators.pokermath.distributions import normal_cdf
from calculators.pokermath.evidence import MIN_SESSIONS
from calculators.pokermath.winrate import Estimate
from calculators.wording import fill_in_bold
from notation.formatting import money, number
from sessions_log.figures.ledger import Ledger
from sessions_log.figures.skill import Measure, Unit, blind_rate, cash_rate, tournament_roi
from sessions_log.forms.filters import FilterForm
from sessions_log.queries.dimensions import LENGTH
from sessions_log.reports import links, wording

OUT_OF_REACH = 1000  # times the play so far
DOUBT = 0.025  # the chance that the true rate is below a 95% range


@dataclass(frozen=True)
class RateRange:
    measure: Measure
    sentence: str
    link: str


@dataclass(frozen=True)
class Verdict:
    headline: str
    key: str = "all"
    title: str = ""
    ranges: list[RateRange] = field(default_factory=list)
    advice: str = ""
    notes: list[str] = field(default_factory=list)


def verdicts(ledger: Ledger, filters: FilterForm) -> list[Verdict]:
    """A verdict each for cash games and tournaments, or a single one that says why not."""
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
        if LENGTH.key in filters.active:
            found[0].notes.append(str(LENGTH.note))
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
    """The verdict on one kind of game, decided by the first measure that has an estimate."""
    known = [(each, each.estimate) for each in measures if each.estimate]
    notes = [left_out(each, currency) for each in measures if each.left_out]
    if not known:
        advice = too_early(measures[0].sessions, measures[0].unit)
        return Verdict(_("It is too early to say."), key, title, [], advice, notes)
    ranges = [
        RateRange(each, _sentence(each, estimate, currency), links.win_rate(estimate, each.unit))
        for each, estimate in known
    ]
    headline, advice = _headline_and_advice(*known[0])
    return Verdict(headline, key, title, ranges, advice, notes)


def _headline_and_advice(measure: Measure, estimate: Estimate) -> tuple[str, str]:
    """The headline, and the advice that goes with it."""
    undecided = _("Too close to call so far.")
    if measure.is_contradicted:
        return undecided, _("But the results that it leaves out point the other way.")
    if estimate.is_loser:
        return _("Not so far: this is more than bad luck."), ""
    if not estimate.is_winner:
        return undecided, _play_needed(estimate, measure.unit)
    # A single win can lift an ROI's range above zero, so a yes must pass the risk page's test too.
    doubt = normal_cdf(-estimate.rate / estimate.std_error)
    if measure.unit == Unit.ENTRY and doubt > DOUBT:
        advice = _(
            "But that leans on your biggest scores. Allowing for their luck, it is {winner}."
        )
        return undecided, fill_in_bold(advice, winner=wording.chance(1 - doubt))
    return _("Yes: this is more than luck."), ""


def left_out(measure: Measure, currency: str) -> str:
    if measure.unit == Unit.ENTRY:
        sentence = ngettext(
            "Left out: {count} tournament with only a result ({result}).",
            "Left out: {count} tournaments with only a result ({result}).",
            measure.left_out,
        )
    else:
        sentence = ngettext(
            "Left out: {count} session with no hours ({result}).",
            "Left out: {count} sessions with no hours ({result}).",
            measure.left_out,
        )
    result = money(100 * measure.left_out_result, currency, signed=True)
    return sentence.format(count=number(measure.left_out), result=result)


def _sentence(measure: Measure, estimate: Estimate, currency: str) -> str:
    sentences = {
        Unit.HOUR: _("Your true hourly is likely between {low} and {high}."),
        Unit.SESSION: _("Your true average a session is likely between {low} and {high}."),
        Unit.HUNDRED: _("Over the {hands} that you counted, the range is {low} to {high} bb/100."),
        Unit.ENTRY: _("Your true ROI is likely between {low} and {high}."),
    }
    return fill_in_bold(
        sentences[measure.unit] + " " + _("The chance that you are a winner is {winner}."),
        **wording.ends(estimate, measure.unit, currency),
        winner=wording.chance(estimate.winner_chance),
        hands=wording.volume(estimate.volume, measure.unit),
    )


def _play_needed(estimate: Estimate, unit: Unit) -> str:
    more = estimate.more_volume
    if more is None or more > OUT_OF_REACH * estimate.volume:
        return _("You are so close to even that no realistic amount of play would settle it.")
    return fill_in_bold(
        _("At this rate it takes about another {more} to know."),
        more=wording.rough_volume(more, unit),
    )
