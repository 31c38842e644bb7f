"""Join the days of a multi-day tournament, which are reported as tournaments of their own."""

import datetime as dt
from collections import defaultdict
from dataclasses import replace

from sessions_log.reading.rows import Session

LONGEST_WAIT = dt.timedelta(days=62)  # the first flights of a series run weeks before its Day 2


def continues(bagged: Session, later: Session) -> bool:
    """Whether `later` is the next day of the tournament in which `bagged` advanced."""
    waited = later.date - bagged.date
    same = bagged.bagged and later.later_day and bagged.series == later.series
    return same and dt.timedelta(0) <= waited <= LONGEST_WAIT


def join_days(bagged: Session, later: Session) -> Session:
    """The one session of both: the buy-in was paid once, though each day repeats it."""
    won = bagged.bounties
    one_entry = (later.buy_in or 0) // later.entries
    return replace(
        bagged,
        buy_in=(bagged.buy_in or 0) + one_entry * (later.entries - 1),
        entries=bagged.entries + later.entries - 1,
        cash_out=None if later.cash_out is None else later.cash_out + won,
        bounties=later.bounties + won,
        ticket=later.ticket,
        notes=bagged.notes or later.notes,
        place=later.place,
        field_size=later.field_size,
        in_the_money=later.in_the_money,
        bagged=later.bagged,
        later_numbers=(*bagged.later_numbers, later.number, *later.later_numbers),
    )


def merged_away(bagged: Session) -> Session:
    """Stacks from several flights play as one, so all but the last end with what they had won."""
    return replace(bagged, bagged=False, cash_out=bagged.bounties)


def join_all(sessions: list[Session]) -> list[Session]:
    joined: list[Session] = []
    waiting: dict[str, list[int]] = defaultdict(list)
    for session in sorted(sessions, key=lambda each: (each.date, each.start or dt.time.min)):
        bagged = waiting.pop(session.series, []) if session.later_day else []
        flights = [at for at in bagged if continues(joined[at], session)]
        for at in flights[:-1]:
            joined[at] = merged_away(joined[at])
        if flights:
            at = flights[-1]
            joined[at] = join_days(joined[at], session)
        else:
            at = len(joined)
            joined.append(session)
        if session.bagged:
            waiting[session.series].append(at)
    return joined
