"""An evening of online tournaments, a line each."""

import datetime as dt
from typing import Any
from uuid import uuid5

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation import formatting
from notation.fields import DayField, TypedClockField
from sessions_log.forms import clock_times
from sessions_log.forms.evening_line import LineForm
from sessions_log.forms.fields import NameField, TagsField, add_errors
from sessions_log.forms.row import RowForm
from sessions_log.forms.shares import ShareForm
from sessions_log.models import Session, Stake
from sessions_log.rules import night, time
from sessions_log.rules.money import cash_out_of
from sessions_log.rules.words import folded
from sessions_log.services import checks, storage
from sessions_log.services.derive import RateNeeded
from sessions_log.services.draft import Draft, new_in_same_game
from sessions_log.services.sessions import save_sessions
from sessions_log.services.shares import same_share

PREFIXES = [f"line{number}" for number in range(40)]


class EveningForm(RowForm, ShareForm):
    venue = NameField(label=_("Site"), suggest="venue-names")
    game = NameField(label=_("Game"), suggest="game-names")
    start_time = TypedClockField(label=_("Start"))
    end_time = TypedClockField(label=_("End"))
    tags = TagsField(label=_("Tags"))
    night_of = DayField(required=False, widget=forms.DateInput({"type": "hidden"}, "%Y-%m-%d"))

    row: Session
    share: Stake | None = None  # sold of every line

    def __init__(self, data: Any, owner: Player, last: Session) -> None:
        session = new_in_same_game(last, owner).session
        night_of = None
        if timezone.localtime().time() < night.DAWN:
            session.date = night_of = session.date - dt.timedelta(days=1)
        super().__init__(data, owner, session, {"game": last.game, "night_of": night_of})
        used = {name.partition("-")[0] for name in data or () if data[name].strip()}
        self.lines = {each: LineForm(data, each, self.wallets) for each in PREFIXES if each in used}

    @property
    def blank_prefixes(self) -> list[str]:
        return [each for each in PREFIXES if each not in self.lines]

    @property
    def played(self) -> list[LineForm]:
        return [line for line in self.lines.values() if line.has_changed()]

    @property
    def day(self) -> dt.date | None:
        """The date that was sent, if it can be read."""
        return (
            self.cleaned_data.get("date") if self.is_bound and "date" not in self.errors else None
        )

    def clean(self) -> None:
        super().clean()
        if self.has_share:
            self.share = self.read_share()

    def save(self) -> list[Session] | None:
        """Save all the lines or none. Returns the sessions: None if invalid, empty if a repeat."""
        typed = self.played
        if not all([self.is_bound, not self.errors, *(line.is_valid() for line in typed)]):
            return None
        if not typed:
            self.add_error(None, _("Enter at least one tournament."))
            return None
        if not (times := self._read_times(typed)):
            return None
        self._follow_the_start(times)
        self.apply_row()
        spans = zip(typed, times.spans, strict=False)
        drafts = [
            draft for line, span in spans if (draft := self._checked(line, span, times.opening))
        ]
        periods = [period for draft in drafts for period in draft.periods]
        clock_times.query_long(self, periods, self.row.time_zone)
        if len(drafts) < len(typed) or not self.is_valid():
            return None
        try:
            with storage.writing(self.owner):
                if Session.with_deleted.filter(owner=self.owner, uuid=drafts[0].session.uuid):
                    return []
                save_sessions(self.owner, drafts)
        except ValidationError as error:
            self._refuse(error)
            return None
        return [draft.session for draft in drafts]

    def _refuse(self, error: ValidationError) -> None:
        """The rate field is for the evening's wallet, so it cannot answer for a line's own."""
        if isinstance(error, RateNeeded) and error.currency != self.row.currency:
            message = _(
                "No rate is known for %s on this day. Choose its wallet at the top and enter the "
                "rate. Lines in another currency then need their own wallet, under Details."
            )
            error = ValidationError(message % error.currency)
        add_errors(self, error)

    def _read_times(self, lines: list[LineForm]) -> night.Night | None:
        """Each line's times, then the evening's start. None until the player says which clock."""
        start, end = self.cleaned_data["start_time"], self.cleaned_data["end_time"]
        typed = [line.cleaned_data for line in lines]
        spans = [(each["start_time"] or start, each["end_time"] or end) for each in typed]
        nights = night.readings([*spans, (start, None)])
        if len(nights) == 1:
            return nights[0]
        text = gettext("These times can be read in more than one way. When did you play?")
        return self.ask("clock", text, {each: _from_and_to(each) for each in nights})

    def _follow_the_start(self, times: night.Night) -> None:
        """Before dawn the form offers yesterday, but an evening that began at 00:10 is today's."""
        cleaned = self.cleaned_data
        is_offered = cleaned["date"] == (cleaned["night_of"] or self.initial["night_of"])
        if is_offered and times.opening < night.DAWN and any(start for start, _end in times.spans):
            after = cleaned["date"] + dt.timedelta(days=1)
            if time.epoch(after, times.opening, self.row.time_zone) <= timezone.now().timestamp():
                cleaned["date"] = after

    def _checked(self, line: LineForm, span: night.Span, opening: dt.time) -> Draft | None:
        try:
            draft = self._draft(line)
            self._time(draft, line, span, opening)
            checks.refuse(checks.session_problems(draft))
        except ValidationError as error:
            add_errors(line, error)
            return None
        return draft

    def _draft(self, line: LineForm) -> Draft:
        typed, evening = line.cleaned_data, self.row
        entries = typed["entries"] or 1
        session = Session(
            owner=self.owner,
            uuid=uuid5(evening.uuid, str(line.prefix)),
            kind=Session.Kind.TOURNAMENT,
            live=False,
            game=self.known_spelling("game"),
            entries=entries,
            buy_in=typed["buy_in"] * entries,
            cash_out=cash_out_of(typed["cash_out"] or 0, typed["bounties"] or 0),
            bounties=typed["bounties"] or 0,
            **{name: typed[name] for name in ("name", "place", "field_size")},
            venue=self._site(typed["venue"]) if typed["venue"] else evening.venue,
            wallet=typed.get("wallet") or evening.wallet,
            # A stored rate names its currency, so a line in another one does not use it.
            **{name: getattr(evening, name) for name in ("date", "time_zone", "rates")},
        )
        tags = self.names.known_tags(self.cleaned_data["tags"])
        return Draft(session, tags, backers=[same_share(self.share, session)] if self.share else [])

    def _site(self, typed: str) -> str:
        """One spelling for a site, even if this evening is its first."""
        others = (line.cleaned_data["venue"] for line in self.played)
        first = next(each for each in (self.row.venue, *others) if folded(each) == folded(typed))
        return self.names.known_spelling("venue", first)

    def _time(self, draft: Draft, line: LineForm, span: night.Span, opening: dt.time) -> None:
        session, (start, end) = draft.session, span
        session.start_time = start
        if start is None:
            if end is not None:
                raise ValidationError({"start_time": _("Enter the start too.")})
            return
        if start < opening:  # 00:30, in an evening that opened at 19:00
            session.date += dt.timedelta(days=1)
        if end is None:
            return
        typed = {"date": session.date, "start_time": start, "end_time": end}
        draft.periods = [clock_times.period_from(typed, session.time_zone, None)]
        only_starts = line.cleaned_data["start_time"] and not line.cleaned_data["end_time"]
        if only_starts and 60 * night.minutes_between(start, end) > clock_times.SUSPICIOUS_LENGTH:
            message = _("This starts after the evening’s end. Enter its own.")
            raise ValidationError({"end_time": message})


def _from_and_to(times: night.Night) -> str:
    start, end = f"{times.opening:%H:%M}", f"{times.closing:%H:%M}"
    if not times.minutes:
        return gettext("From %s") % start
    words = {"start": start, "end": end, "hours": formatting.hours(60 * times.minutes)}
    return gettext("From %(start)s to %(end)s (%(hours)s h)") % words
