"""Read a file, check all that can be checked without a database, and total it."""

import datetime as dt
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from sessions_log.exporting.account_file import building, schema
from sessions_log.exporting.account_file.records import record, records, unknown_field, wrong
from sessions_log.exporting.account_file.schema import Record
from sessions_log.models import Movement
from sessions_log.reading import limits
from sessions_log.reading.limits import Refusal
from sessions_log.services import checks

_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*["}]')
MOST_WALLETS = 1000


@dataclass
class AccountFile:
    """The counts and totals leave out deleted rows."""

    preferences: Record
    lists: dict[str, list[Record]] = field(repr=False)
    sessions: int = 0
    tournaments: int = 0
    movements: int = 0
    tickets: int = 0
    wallets: int = 0
    deleted: int = 0
    net: Counter[str] = field(default_factory=Counter)  # in each currency's own cents
    first_date: dt.date | None = None
    last_date: dt.date | None = None

    @property
    def currency(self) -> str:
        return str(self.preferences["currency"])


def recognises(data: bytes) -> bool:
    """Any JSON object, so that another app's file is told what it is and not read as a table."""
    return bool(_OBJECT.match(data[:1000]))


def read(data: bytes) -> AccountFile:
    """Raises `Refusal`, and nothing else."""
    top = _decoded(data)
    if unknown := top.keys() - {"format", "version", "preferences", *schema.LISTS}:
        raise unknown_field("{…}", min(unknown))
    found = AccountFile(
        record(top.get("preferences"), schema.PREFERENCES, "preferences"),
        {name: records(top.get(name, []), shape, name) for name, shape in schema.LISTS.items()},
    )
    if len(found.lists["wallets"]) > MOST_WALLETS:
        raise wrong("wallets", _("There are more than %d.") % MOST_WALLETS)
    _check_links(found.lists)
    wallets = {each["uuid"]: building.wallet(each) for each in found.lists["wallets"]}
    _add_sessions(found, wallets)
    _add_the_rest(found, wallets)
    return found


def _decoded(data: bytes) -> dict[str, Any]:
    limits.check_bytes(len(data))
    # Before parsing, as a flood of brackets takes thirty times its size in memory.
    if data.count(b"{") + data.count(b"[") > 5 * limits.ROWS or data.count(b",") > limits.CELLS:
        raise Refusal(_("This file holds more rows than one account can load."))
    try:
        top = json.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError):
        raise limits.damaged() from None
    if not isinstance(top, dict) or top.get("format") != schema.FORMAT:
        raise Refusal(_("This JSON file is not a PokerRoll account. Try the other app’s CSV."))
    version = top.get("version")
    if type(version) is not int or version < 1:
        raise wrong("version", _("It is missing."))
    if version > schema.VERSION:
        raise Refusal(_("This file is from a newer PokerRoll. Update this one, then load it."))
    return top


def _check_links(lists: dict[str, list[Record]]) -> None:
    ids: dict[str, set[Any]] = defaultdict(set)
    for name, place, each in _all(lists):
        if each["uuid"] in ids[name]:
            raise wrong(f"{place}.id", _("It appears twice."))
        ids[name].add(each["uuid"])
    links = {
        name: [(key, each.links_to) for key, each in shape.items() if each.links_to]
        for name, shape in schema.LISTS.items()
    }
    for name, place, each in _all(lists):
        for key, target in links[name]:
            if each[key] and each[key] not in ids[target]:
                raise wrong(f"{place}.{key}", _("Nothing in the file has this id."))
    once = {"wallets": ("name", "currency"), "movements": ("ticket", "kind")}
    seen = set()
    for name, place, each in _all({name: lists[name] for name in once}):
        key_of_it = tuple(each[key] for key in once[name])
        if None not in key_of_it and key_of_it in seen:
            raise wrong(place, _("It appears twice."))
        seen.add(key_of_it)


def _all(lists: dict[str, list[Record]]) -> Iterator[tuple[str, str, Record]]:
    for name, rows in lists.items():
        for index, each in enumerate(rows):
            yield name, f"{name}[{index}]", each


def _refuse(place: str, problems: checks.Problems) -> None:
    for name, problem in problems:
        raise wrong(f"{place}.{name}".removesuffix(".__all__"), problem)


def _add_sessions(found: AccountFile, wallets: building.Wallets) -> None:
    won = defaultdict(list)
    for each in found.lists["tickets"]:
        if not each["deleted"]:
            won[each["won_in"]].append(building.ticket(each, wallets))
    days = set()
    for index, each in enumerate(found.lists["sessions"]):
        draft = building.draft(each, wallets)
        session, draft.tickets_won = draft.session, won.get(each["uuid"], [])
        _refuse(f"sessions[{index}]", checks.session_problems(draft))
        if each["deleted"]:
            found.deleted += 1
            continue
        session.staking = session.unnamed_staking
        session.staking += sum(stake.terms(session).to_player for stake in draft.backers)
        found.sessions += 1
        found.tournaments += session.is_tournament
        found.net[session.currency] += session.net or 0
        days.add(session.date)
    found.first_date, found.last_date = min(days, default=None), max(days, default=None)


def _add_the_rest(found: AccountFile, wallets: building.Wallets) -> None:
    found.wallets = len(wallets)
    for index, each in enumerate(found.lists["movements"]):
        _refuse(f"movements[{index}]", _movement_problems(each, wallets))
        found.deleted += bool(each["deleted"])
        found.movements += not each["deleted"]
    for index, each in enumerate(found.lists["tickets"]):
        _refuse(f"tickets[{index}]", _ticket_problems(each, wallets[each["wallet"]].currency))
        found.tickets += not each["deleted"]


def _movement_problems(each: Record, wallets: building.Wallets) -> checks.Problems:
    yield from checks.movement_problems(building.movement(each, wallets))
    of_tickets = each["kind"] in (Movement.Kind.BONUS, Movement.Kind.TICKET) and not each["deleted"]
    allowed = {"ticket": of_tickets} | dict.fromkeys(
        ("to_wallet", "to_amount"), each["kind"] == Movement.Kind.MOVE
    )
    for name, is_allowed in allowed.items():
        if each[name] and not is_allowed:
            yield name, _("This kind of row cannot have it.")


def _ticket_problems(each: Record, currency: str) -> checks.Problems:
    for name in ("face_value", "sold_for"):
        yield from checks.amount_problems(name, each[name], currency)
    if bool(each["end"]) != bool(each["ended_on"]):
        yield "ended_on" if each["end"] else "end", _("It is missing.")
    if each["sold_for"] and each["end"] != "sold":
        yield "sold_for", _("This kind of row cannot have it.")
