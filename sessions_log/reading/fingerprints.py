"""Know a row again in a later file, however that file spells it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from hashlib import blake2b

from sessions_log.reading.cells.text import key_of
from sessions_log.reading.rows import Movement, Session

_SAME_SITE = {"ggnetwork": "ggpoker", "gg": "ggpoker", "natural8": "ggpoker", "stars": "pokerstars"}
_key = lru_cache(maxsize=4096)(key_of)


def stamp(sessions: Iterable[Session], movements: Iterable[Movement]) -> None:
    """Give each row its digest and its count among identical rows, as in `9f3c…-2`."""
    seen: Counter[str] = Counter()
    for session in sessions:
        digest = _session_digest(session)
        seen[digest] = count = seen.get(digest, 0) + 1
        session.fingerprint = f"{digest}-{count}"
    for movement in movements:
        digest = _digest(f"{movement.kind}|{movement.date}|{movement.amount}")
        seen[digest] += 1
        movement.fingerprint = f"{digest}-{seen[digest]}"


def tournament_fingerprint(site: str, number: str) -> str:
    """That of a tournament known by its site and number, from whichever tracker."""
    return f"{_tournament_digest(site, number)}-1"


def digest_while_open(session: Session) -> str:
    """The part before the dash that this session had in a file saved before it ended."""
    return _session_digest(replace(session, cash_out=None))


def _tournament_digest(site: str, number: str) -> str:
    return _digest(f"{_SAME_SITE.get(_key(site), _key(site))}|{number.lstrip('#0')}")


def _session_digest(session: Session) -> str:
    if session.site and session.number:
        return _tournament_digest(session.site, session.number)
    # Nothing that an option fills in, that a re-save rounds away or that players go back to edit.
    start = "" if session.start is None else session.start.hour * 60 + session.start.minute
    return _digest(
        f"{session.date.toordinal()}|{start}|{_key(session.venue)}|{_key(session.name)}"
        f"|{session.buy_in}|{session.cash_out}|{session.result}"
    )


def _digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=12).hexdigest()
