"""An evening of online tournaments, a line each."""

import datetime as dt
from typing import Any
from uuid import uuid5

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation.fields import CountField, MoneyField, TypedClockField
from sessions_log.forms import clock_times
from sessions_log.forms.fields import NameField, TagsField, add_errors
from sessions_log.forms.row import RowForm
from sessions_log.models import Session
from sessions_log.services import checks, storage
from sessions_log.services.draft import Draft, new_in_same_game
from sessions_log.services.sessions import save_sessions

LINES = 40


class LineForm(forms.Form):
    name = NameField(label=_("Tournament"))
    buy_in = MoneyField(label=_("One entry"), required=True)
    cash_out = MoneyField(label=_("Cash-out"))
    start_time = TypedClockField(label=_("Start"))
    end_time = TypedClockField(label=_("End"))
    entries = CountField(label=_("Entries"), least=1, most=1000)
    bounties = MoneyField(label=_("Bounties"))
    place = CountField(label=_("Place"), least=1)
    field_size = CountField(label=_("Field"), least=1)

    def __init__(self, data: Any, number: int) -> None:
        lenient = {"empty_permitted": True, "use_required_attribute": False}
        super().__init__(data, prefix=f"line{number}", **lenient)  # type: ignore[arg-type]
        for name, placeholder in (("cash_out", "0"), ("entries", "1")):
            self.fields[name].widget.attrs["placeholder"] = placeholder


class EveningForm(RowForm):
    game = NameField(label=_("Game"), suggest="game-names")
    start_time = TypedClockField(label=_("Start"))
    end_time = TypedClockField(label=_("End"))
    tags = TagsField(label=_("Tags"))

    row: Session

    def __init__(self, data: Any, owner: Player, last: Session) -> None:
        session = new_in_same_game(last, owner).session
        # Before 06:00, the date defaults to yesterday.
        session.date = (timezone.localtime() - dt.timedelta(hours=6)).date()
        super().__init__(data, owner, session, {"game": last.game})
        self.lines = [LineForm(data, number) for number in range(LINES)]

    def save(self) -> list[Session] | None:
        """Save all the lines or none. Returns the sessions: None if invalid, empty if a repeat."""
        typed = [line for line in self.lines if line.is_bound and line.has_changed()]
        if not all([self.is_valid(), *(line.is_valid() for line in typed)]):
            return None
        if not typed:
            self.add_error(None, _("Enter at least one tournament."))
            return None
        self.apply_row()
        times = [self._times(line) for line in typed]
        spans = [(each["start_time"], each["end_time"]) for each in times]
        opening = _opening_time([*spans, (self.cleaned_data["start_time"], None)])
        drafts = [draft for line in typed if (draft := self._checked(line, opening))]
        if len(drafts) < len(typed):
            return None
        try:
            with storage.writing(self.owner):
                if Session.with_deleted.filter(owner=self.owner, uuid=drafts[0].session.uuid):
                    return []
                save_sessions(self.owner, drafts)
        except ValidationError as error:
            add_errors(self, error)
            return None
        return [draft.session for draft in drafts]

    def _checked(self, line: LineForm, opening: dt.time | None) -> Draft | None:
        try:
            draft = self._draft(line)
            self._time(draft, line, opening)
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
            cash_out=(typed["bounties"] or 0) if typed["cash_out"] is None else typed["cash_out"],
            bounties=typed["bounties"] or 0,
            **{name: typed[name] for name in ("name", "place", "field_size")},
            **{
                name: getattr(evening, name)
                for name in ("date", "time_zone", "venue", "wallet", "rates")
            },
        )
        return Draft(
            session, [self.names.known_spelling("tag", tag) for tag in self.cleaned_data["tags"]]
        )

    def _times(self, line: LineForm) -> dict[str, Any]:
        """The line's start and end, each defaulting to the evening's."""
        names = ("start_time", "end_time")
        return {name: line.cleaned_data[name] or self.cleaned_data[name] for name in names}

    def _time(self, draft: Draft, line: LineForm, opening: dt.time | None) -> None:
        session, times = draft.session, self._times(line)
        session.start_time = start = times["start_time"]
        if start is None or opening is None:
            if times["end_time"] is not None:
                raise ValidationError({"start_time": _("Enter the start too.")})
            return
        if start < opening:  # 00:30, in an evening that opened at 19:00
            session.date += dt.timedelta(days=1)
        if times["end_time"] is not None:
            period = clock_times.period_from(
                times | {"date": session.date}, session.time_zone, None
            )
            length = 60 * _minutes_between(start, times["end_time"])
            if line.cleaned_data["end_time"] is None and length > clock_times.SUSPICIOUS_LENGTH:
                raise ValidationError(
                    {"end_time": _("This starts after the evening’s end. Enter its own.")}
                )
            draft.periods = [period]


def _minutes_between(opening: dt.time, later: dt.time) -> int:
    """Minutes from one time to the next, wrapping past midnight."""
    return (60 * (later.hour - opening.hour) + later.minute - opening.minute) % (24 * 60)


def _opening_time(spans: list[tuple[dt.time | None, dt.time | None]]) -> dt.time | None:
    """When the evening began: the start that makes it shortest, whatever the lines' order."""
    lengths = [
        (start, _minutes_between(start, end or start)) for start, end in spans if start is not None
    ]

    def night(opening: dt.time) -> int:
        return max(_minutes_between(opening, start) + length for start, length in lengths)

    return min(sorted(start for start, _length in lengths), key=night, default=None)
