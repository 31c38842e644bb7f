"""One press of a timer's button, and the exception for one that needs the player's answer."""

import datetime as dt
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from uuid import UUID

from notation import formatting
from sessions_log.rules import time


class Action(StrEnum):
    START = "start"
    REBUY = "rebuy"
    ADD_ON = "add_on"
    UNDO = "undo"
    PAUSE = "pause"
    RESUME = "resume"
    BAG = "bag"
    FINISH = "finish"
    DISCARD = "discard"


@dataclass
class Share:
    backer: str
    percent: Decimal
    markup: Decimal


@dataclass
class Tap:
    id: UUID  # chosen by the device. A start gives it to its session, and a rebuy to its line.
    action: Action
    timer: UUID
    at: int
    zone: str = ""  # the device's
    amount: int = 0
    target: UUID | None = None  # the rebuy to undo
    resting_since: int | None = None  # if the device showed the timer as paused or bagged
    resumes: bool = False  # a rebuy ends a pause. Release 0.1.0 sent a resume of its own.
    is_resumed_later: bool = False  # by a later tap in the same request

    # To start.
    game: dict[str, object] = field(default_factory=dict)  # fields of the session
    wallet: UUID | None = None
    share: Share | None = None
    ticket: UUID | None = None

    # To finish a tournament.
    bounties: int = 0
    place: int | None = None

    # The player's answers to NeedsAnswer.
    force: bool = False
    played_through: bool = False
    ended: dt.datetime | None = None  # local time, unless it has an offset
    rate: Decimal | None = None
    meant_markup: Decimal | None = None


@dataclass
class Answer:
    """A button that sends the tap again, with `value` in the field `name`."""

    label: str
    name: str
    value: str


@dataclass
class NeedsAnswer(Exception):
    """The tap was not applied. Its device keeps it until the player answers or discards it."""

    text: str
    needs: str = "retry"  # or choice, or the field to answer with: force, ended or rate
    link: str = ""  # where to look before answering
    answers: list[Answer] = field(default_factory=list)  # for a choice


def when(moment: int, zone: str) -> str:
    local = time.local(moment, zone)
    return f"{formatting.day(local.date(), 'MMMd')}, {formatting.clock(local.time())}"
