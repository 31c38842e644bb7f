"""A session's own fields. Its repeating lines are in `parts`, and `editor` joins the two."""

import datetime as dt
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from notation import formatting
from notation.fields import ClockField, CountField, HoursField, MoneyField
from notation.stakes import big_blind_of
from sessions_log.forms import clock_times
from sessions_log.forms.fields import (
    KINDS,
    WHERE,
    CategoryField,
    NameField,
    PickField,
    SwitchField,
    TagsField,
    TimeZoneField,
)
from sessions_log.forms.row import RowForm
from sessions_log.models import FORMAT_LABELS, Period, Session, Ticket
from sessions_log.queries.balances import held_tickets
from sessions_log.rules import time
from sessions_log.rules.words import folded
from sessions_log.services.draft import Draft

TOURNAMENT_ONLY = (
    "name",
    "format",
    "entries",
    "field_size",
    "place",
    "bounties",
    "stated_cashed",
    "paid_with",
)


def big_blind_in(stakes: str) -> int | None:
    """The big blind that `stakes` names, in cents. None if it has none, or a fraction of a cent."""
    cents = (big_blind_of(stakes, formatting.decimal_mark()) or 0) * 100
    return int(cents) if cents and cents == int(cents) else None


class TicketField(PickField):
    def label_of(self, thing: Ticket) -> str:
        return f"{thing} · {formatting.money(thing.face_value, thing.wallet.currency)}"


class SessionForm(RowForm):
    kind = SwitchField(label=_("Type"), choices=KINDS, required=False)
    where = SwitchField(label=_("Where"), choices=WHERE, required=False)
    game = NameField(label=_("Game"), suggest="game-names")
    stakes = NameField(
        label=_("Stakes"), suggest="stakes-names", widget=forms.TextInput({"placeholder": "1/2"})
    )
    big_blind = MoneyField(label=_("Big blind"))
    hands = CountField(label=_("Hands"))
    start_time = ClockField(label=_("Start"), required=False)
    end_time = ClockField(label=_("End"), required=False)
    hours = HoursField(label=_("Hours"), required=False)
    buy_in = MoneyField(label=_("Buy-in"))
    cash_out = MoneyField(label=_("Cash-out"))
    result = MoneyField(
        label=_("Result alone"),
        signed=True,
        help_text=_("If you only know what you won or lost. Expenses still come off it."),
    )
    expenses = MoneyField(label=_("Expenses"))
    rakeback = MoneyField(label=_("Rakeback"))
    deposit = MoneyField(label=_("Deposit"))
    withdrawal = MoneyField(label=_("Withdrawal"))
    tags = TagsField(label=_("Tags"), help_text=_("Separate them with commas."))
    name = NameField(label=_("Tournament name"))
    format = forms.ChoiceField(
        label=_("Format"), choices=[("", _("By name")), *FORMAT_LABELS.items()], required=False
    )
    entries = CountField(label=_("Entries"), least=1, most=1000)
    field_size = CountField(label=_("Field"), least=1)
    place = CountField(label=_("Place"), least=1)
    bounties = MoneyField(label=_("Bounties"))

    row: Session

    def __init__(self, data: Any, owner: Player, draft: Draft) -> None:
        self.draft = draft
        super().__init__(data, owner, draft.session, _initial_values(draft))
        if (self["kind"].value() or self.row.kind) == Session.Kind.TOURNAMENT:
            self.fields["cash_out"].label = _("Prize")
        zones = self.row.time_zone, owner.time_zone
        self.fields["time_zone"] = TimeZoneField(*zones, label=_("Time zone"), required=False)
        if owner.uses_tickets or self.row.paid_with:
            tickets = self._tickets(self.row.paid_with)
            self.fields["paid_with"] = TicketField(tickets, str(_("Money")), label=_("Paid with"))
        if self.offers("category", self.row.category):
            self.fields["category"] = CategoryField()
        if self.offers("withheld", self.row.withheld):
            self.fields["withheld"] = MoneyField(
                label=_("Tax withheld"),
                help_text=_(
                    "Enter the prize before tax above. This is only recorded, and changes no net "
                    "or bankroll. To take it out of your bankroll, enter it as a withdrawal too."
                ),
            )
        if self.row.unnamed_staking:
            self.fields["unnamed_staking"] = MoneyField(
                label=_("Shares with no names"),
                signed=True,
                help_text=_(
                    "From the imported file: what backers paid, less what they got. Correct it "
                    "if the buy-in or the cash-out changes, or clear it and name them."
                ),
            )

    def _tickets(self, paid_with: Ticket | None) -> Iterator[Ticket]:
        yield from filter(None, [paid_with, *held_tickets(self.owner)])

    @property
    def has_other_money(self) -> bool:
        """Whether a folded amount has a value."""
        folded_away = ("expenses", "rakeback", "deposit", "withdrawal", "result")
        offered = (name for name in ("category", "withheld") if name in self.fields)
        return any(self[name].value() for name in (*folded_away, *offered))

    def clean(self) -> None:
        super().clean()
        cleaned = self.cleaned_data
        is_tournament = (cleaned.get("kind") or self.row.kind) == Session.Kind.TOURNAMENT
        for name in Session.CASH_ONLY if is_tournament else TOURNAMENT_ONLY:
            self.errors.pop(name, None)  # the other kind's fields are hidden, and not used
        if cleaned.get("deposit") and cleaned.get("withdrawal"):
            self.add_error("withdrawal", _("Enter a deposit or a withdrawal, not both."))
        picked = cleaned.get("category") and "category" in self.changed_data
        if picked and not cleaned.get("expenses") and "expenses" not in self.errors:
            self.add_error("expenses", _("Enter the amount, or leave the kind of expense blank."))
        if cleaned.get("end_time") and self["start_time"].data in ("", None):
            self.add_error("start_time", _("Enter the start too, or the hours instead."))
        self._start_in_the_past()
        cash_out, result = cleaned.get("cash_out"), cleaned.get("result")
        stays_timed = self.row.state in Session.TIMED and cash_out is None and result is None
        if stays_timed and cleaned.get("hours"):  # typed hours would override the running timer
            self.add_error(
                "hours", _("The timer is counting the hours. Correct its times instead.")
            )

    def _start_in_the_past(self) -> None:
        """At 3 a.m., a timer's start that is corrected to 22:00 was yesterday."""
        cleaned = self.cleaned_data
        day, start = cleaned.get("date"), cleaned.get("start_time")
        alone = {"start_time", "date"}.intersection(self.changed_data) == {"start_time"}
        if not (alone and self.draft.periods and day and start is not None):
            return
        typed = time.epoch(day, start, cleaned.get("time_zone") or self.row.time_zone)
        if clock_times.was_yesterday(typed, self.draft.periods[0].start):
            cleaned["date"] = day - dt.timedelta(days=1)

    def apply(self) -> None:
        """Write what was typed on the draft's session."""
        session, cleaned = self.row, self.cleaned_data
        self.apply_row()
        session.game = self.known_spelling("game")
        session.live = cleaned["where"] == "live" if cleaned["where"] else session.live
        session.time_zone = cleaned["time_zone"] or session.time_zone
        session.start_time, session.duration = cleaned["start_time"], cleaned["hours"]
        for name in ("hands", "buy_in", "cash_out", "result"):
            setattr(session, name, cleaned[name])
        session.expenses, session.rakeback = cleaned["expenses"] or 0, cleaned["rakeback"] or 0
        session.transfer = (cleaned["deposit"] or 0) - (cleaned["withdrawal"] or 0)
        session.unnamed_staking = cleaned.get("unnamed_staking") or 0
        session.withheld = self.sent("withheld", session.withheld) or 0
        self.draft.tags = self.known_tags(cleaned["tags"], self.draft.tags)
        self._apply_kind(cleaned["kind"] or session.kind)

    @property
    def has_old_big_blind(self) -> bool:
        """Whether the stakes were changed, and the big blind typed for the old ones was not."""
        old, new = (folded(each["stakes"]) for each in (self.initial, self.cleaned_data))
        return (
            old != new and bool(self.initial["big_blind"]) and "big_blind" not in self.changed_data
        )

    def _apply_kind(self, kind: str) -> None:
        session, cleaned = self.row, self.cleaned_data
        if kind != session.kind:
            session.kind = kind
            for name in Session.CASH_ONLY if session.is_tournament else TOURNAMENT_ONLY:
                setattr(session, name, getattr(Session(), name))
        if not session.is_tournament:
            session.stakes = self.known_spelling("stakes")
            typed, read = cleaned["big_blind"], big_blind_in(session.stakes)
            session.big_blind = (
                read if typed is None or (self.has_old_big_blind and read) else typed
            )
            return
        for name in ("name", "format", "field_size", "place"):
            setattr(session, name, cleaned[name])
        session.entries, session.bounties = cleaned["entries"] or 1, cleaned["bounties"] or 0
        session.paid_with = cleaned.get("paid_with", session.paid_with)
        if {"cash_out", "bounties"} & set(self.changed_data):
            session.stated_cashed = None

    def first_period(self, stored: Period | None, has_more: bool) -> list[Period]:
        cleaned = self.cleaned_data
        is_running = stored and stored.end is None
        if cleaned["start_time"] is not None and (cleaned["end_time"] is not None or is_running):
            return [clock_times.period_from(cleaned, self.row.time_zone, stored)]
        if has_more:
            raise ValidationError({"end_time": _("Enter the first period’s start and end here.")})
        return []


def _initial_values(draft: Draft) -> dict[str, Any]:
    """The form's initial data. The totals exclude what has a field or a line of its own."""
    session = draft.session
    apart = draft.tickets_value + session.bounties * session.is_tournament
    as_stored = ("kind", "game", "stakes", "hands", "result", "time_zone", "paid_with")
    of_tournaments = ("name", "format", "field_size", "place")
    initial = {name: getattr(session, name) for name in (*as_stored, *of_tournaments)}
    initial |= {
        name: getattr(session, name) or None
        for name in ("expenses", "rakeback", "bounties", "withheld")
    }
    initial |= {
        "unnamed_staking": session.unnamed_staking,
        "where": "live" if session.live else "online",
        "big_blind": None
        if session.big_blind == big_blind_in(session.stakes)
        else session.big_blind,
        "start_time": session.start_time and session.start_time.replace(second=0),
        "hours": session.duration,
        "buy_in": session.buy_in and draft.first_buy_in,
        "cash_out": session.cash_out and session.cash_out - apart,
        "deposit": max(session.transfer, 0) or None,
        "withdrawal": max(-session.transfer, 0) or None,
        "tags": ", ".join(draft.tags),
        "entries": max(1, session.entries - draft.listed_entries),
    }
    if draft.periods:
        initial |= clock_times.initial_values(draft.periods[0], session.time_zone)
    return initial
