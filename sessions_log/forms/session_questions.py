"""What the session form asks before it saves. An answer is written on the draft."""

from decimal import Decimal

from django.utils.translation import gettext as _

from notation import formatting
from sessions_log.forms import clock_times
from sessions_log.forms.questions import AskingForm
from sessions_log.forms.session import SessionForm, big_blind_in
from sessions_log.models import Session, Stake
from sessions_log.rules.clock import SAME_MOMENT
from sessions_log.rules.money import cash_out_of
from sessions_log.services.draft import Draft


def about_hours(form: AskingForm, draft: Draft) -> None:
    session = draft.session
    lengths = [each.end - each.start for each in draft.periods if each.end is not None]
    typed, by_clock = session.duration, sum(lengths)
    hours = {"typed": formatting.hours(typed), "clock": formatting.hours(by_clock)}
    if typed and lengths and abs(typed - by_clock) >= SAME_MOMENT:
        text = _("Hours says %(typed)s, but the start and end make %(clock)s. Which did you play?")
        answers = {
            "clock": _("%(clock)s hours, from the start to the end") % hours,
            "typed": _("%(typed)s hours, as typed") % hours,
        }
        if form.ask("hours", text % hours, answers) == "clock":
            session.duration = None
    elif typed and not lengths and typed > clock_times.A_DAY:  # 230, for 2:30
        text = _("Did you play %(typed)s hours? For an hour and a half, type 1.5 or 1:30.")
        form.confirm("hours", text % hours)
    elif not typed:
        clock_times.query_long(form, draft.periods, session.time_zone)


def about_markup(form: AskingForm, stake: Stake) -> None:
    question = markup_question(stake)
    if question and (markup := form.ask(f"markup-{stake.uuid.hex}", *question)) is not None:
        stake.markup = markup


def markup_question(stake: Stake) -> tuple[str, dict[Decimal, str]] | None:
    """A markup of 0.2 is probably meant as 20% on top. Returns the question and its answers."""
    if stake.kind != Stake.Kind.SOLD or stake.markup >= 1:
        return None
    typed, on_top = stake.markup, stake.markup + 1
    words = {
        "backer": stake.backer,
        "typed": formatting.number(typed, 4, trim=True),
        "on_top": formatting.number(on_top, 4, trim=True),
        "percent": formatting.number(100 * typed, 2, trim=True),
    }
    answers = {
        on_top: _("%(on_top)s: they pay %(percent)s%% on top of their share") % words,
        typed: _("%(typed)s: they pay only %(percent)s%% of their share") % words,
    }
    return _("What is the markup for %(backer)s?") % words, answers


def about_blank_prize(form: AskingForm, draft: Draft) -> None:
    session = draft.session
    is_open = session.net is None and session.state not in Session.TIMED
    if is_open and session.bounties and "bounties" in form.changed_data:
        answers = {"over": _("It is over, with no prize"), "open": _("I am still in it")}
        if form.ask("prize", _("There are bounties, but Prize is blank."), answers) == "over":
            session.cash_out = cash_out_of(0, session.bounties, draft.tickets_value)


def about_big_blind(form: SessionForm) -> None:
    session = form.row
    if form.has_old_big_blind and not big_blind_in(session.stakes):
        old = formatting.money(session.big_blind, session.currency)
        answers = {"keep": _("Yes, keep it"), "clear": _("No, clear it")}
        if form.ask("blind", _("Is the big blind still %s?") % old, answers) == "clear":
            session.big_blind = None


def about_becoming_cash(form: SessionForm, won_tickets: bool) -> None:
    """A tournament's fields are hidden once Cash is chosen, so their money would go unseen."""
    cleaned = form.cleaned_data
    if won_tickets or cleaned.get("paid_with") or cleaned.get("bounties"):
        text = _("A cash game has no tickets or bounties. Remove those of this tournament?")
        form.confirm("kind", text, _("Yes, save it as a cash game without them"))
