"""Read a file, check all that can be checked without a database, and total it."""

import datetime as dt
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from pydantic import ValidationError

from sessions_log.importing.account_file import stable_checks
from sessions_log.importing.account_file.messages import refusal_of, wrong
from sessions_log.own_files.account import (
    FORMAT,
    LINKS,
    LISTS,
    VERSION,
    AccountRecord,
    MovementRecord,
    TicketRecord,
)
from sessions_log.reading import limits, stored
from sessions_log.reading.limits import Refusal
from sessions_log.reading.sites import unread
from sessions_log.services import account_rows, checks

_OBJECT = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*["}]')
MOST_WALLETS = 1000
_MOST = {"wallets": MOST_WALLETS, "stables": MOST_WALLETS, "chops": 10_000, "links": 10_000}


@dataclass
class AccountFile:
    """The counts and totals leave out deleted rows."""

    account: AccountRecord = field(repr=False)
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
        return self.account.preferences.currency


def recognises(data: bytes) -> bool:
    """True for any JSON object, so that another app's JSON gets a clear refusal."""
    return bool(_OBJECT.match(data[:1000]))


def read(data: bytes) -> AccountFile:
    """Raises `Refusal`, and nothing else."""
    unread.refuse(data[:8192].decode("utf-8-sig", "replace"))
    try:
        found = AccountFile(AccountRecord.model_validate(_decoded(data)))
    except ValidationError as error:
        raise refusal_of(error) from None
    for name, most in _MOST.items():
        if len(getattr(found.account, name)) > most:
            raise wrong(name, _("There are more than %d.") % most)
    _check_links(found.account)
    _check_site_records(found.account)
    _check_unique(found.account, "wallets", "name", "currency")
    _check_unique(found.account, "movements", "ticket", "kind")
    _check_unique(found.account, "links", "digest")
    for place, problem in stable_checks.problems(found.account):
        raise wrong(place, problem)
    wallets = _wallets(found.account)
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
    if not isinstance(top, dict) or top.get("format") != FORMAT:
        raise Refusal(_("This JSON file is not a PokerRoll account. Try the other app’s CSV."))
    version = top.get("version")
    if type(version) is not int or version < 1:
        raise wrong("version", _("It is missing."))
    if version > VERSION:
        raise Refusal(_("This file is from a newer PokerRoll. Update this one, then load it."))
    return top


def _check_links(account: AccountRecord) -> None:
    ids: dict[str, set[Any]] = defaultdict(set)
    for name, place, record in _records(account, *LISTS):
        if record.uuid in ids[name]:
            raise wrong(f"{place}.id", _("It appears twice."))
        ids[name].add(record.uuid)
    for _name, place, record in _records(account, *LISTS):
        for key, target in LINKS.items():
            if (uuid := vars(record).get(key)) and uuid not in ids[target]:
                raise wrong(f"{place}.{key}", _("Nothing in the file has this id."))


def _check_site_records(account: AccountRecord) -> None:
    for _name, place, record in _records(account, "site_records"):
        try:
            stored.check(record.data)
        except ValueError:
            raise wrong(f"{place}.data", _("It is not as PokerRoll wrote it.")) from None


def _check_unique(account: AccountRecord, name: str, *fields: str) -> None:
    seen = set()
    for _name, place, record in _records(account, name):
        key = tuple(getattr(record, each) for each in fields)
        if None not in key and key in seen:
            raise wrong(place, _("It appears twice."))
        seen.add(key)


def _records(account: AccountRecord, *lists: str) -> Iterator[tuple[str, str, Any]]:
    """Each record, after its list's name and its place in the file."""
    for name in lists:
        for index, record in enumerate(getattr(account, name)):
            yield name, f"{name}[{index}]", record


def _refuse(place: str, problems: checks.Problems) -> None:
    for name, problem in problems:
        raise wrong(f"{place}.{name}".removesuffix(".__all__"), problem)


def _wallets(account: AccountRecord) -> account_rows.Wallets:
    """Nothing is stored yet, so their stables get stand-in ids for the checks to compare."""
    ids: dict[Any, int] = {each.uuid: number for number, each in enumerate(account.stables, 1)}
    wallets = {each.uuid: account_rows.wallet(each) for each in account.wallets}
    for each in account.wallets:
        wallets[each.uuid].stable_id = ids.get(each.stable)
    return wallets


def _add_sessions(found: AccountFile, wallets: account_rows.Wallets) -> None:
    won = defaultdict(list)
    for ticket in found.account.tickets:
        if not ticket.deleted:
            won[ticket.won_in].append(account_rows.ticket(ticket, wallets))
    days = set()
    for index, each in enumerate(found.account.sessions):
        draft = account_rows.draft(each, wallets)
        session, draft.tickets_won = draft.session, won.get(each.uuid, [])
        _refuse(f"sessions[{index}]", checks.session_problems(draft))
        if each.deleted:
            found.deleted += 1
            continue
        session.staking = session.unnamed_staking
        session.staking += sum(stake.terms(session).to_player for stake in draft.backers)
        found.sessions += 1
        found.tournaments += session.is_tournament
        found.net[session.currency] += session.net or 0
        days.add(session.date)
    found.first_date, found.last_date = min(days, default=None), max(days, default=None)


def _add_the_rest(found: AccountFile, wallets: account_rows.Wallets) -> None:
    found.wallets = len(wallets)
    for index, each in enumerate(found.account.movements):
        _refuse(f"movements[{index}]", _movement_problems(each, wallets))
        found.deleted += bool(each.deleted)
        found.movements += not each.deleted
    for index, ticket in enumerate(found.account.tickets):
        _refuse(f"tickets[{index}]", _ticket_problems(ticket, wallets[ticket.wallet].currency))
        found.tickets += not ticket.deleted


def _movement_problems(each: MovementRecord, wallets: account_rows.Wallets) -> checks.Problems:
    movement = account_rows.movement(each, wallets)
    movement.chop_id = 1 if each.chop else None  # a stand-in
    yield from checks.movement_problems(movement)
    of_tickets = each.kind in ("bonus", "ticket") and not each.deleted
    is_move = each.kind == "move"
    allowed = {"ticket": of_tickets, "to_wallet": is_move, "to_amount": is_move}
    allowed["chop"] = each.kind in movement.OF_A_CHOP
    for name, is_allowed in allowed.items():
        if getattr(each, name) and not is_allowed:
            yield name, _("This kind of row cannot have it.")


def _ticket_problems(each: TicketRecord, currency: str) -> checks.Problems:
    for name in ("face_value", "sold_for"):
        yield from checks.amount_problems(name, getattr(each, name), currency)
    if bool(each.end) != bool(each.ended_on):
        yield "ended_on" if each.end else "end", _("It is missing.")
    if each.sold_for and each.end != "sold":
        yield "sold_for", _("This kind of row cannot have it.")
