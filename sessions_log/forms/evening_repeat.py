"""Fills an evening's lines from earlier tournaments."""

import datetime as dt
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from notation import formatting
from notation.fields import MoneyField
from sessions_log.forms.evening import EveningForm
from sessions_log.queries.next_wallet import is_outdated
from sessions_log.queries.past_tournaments import PastTournament, tournaments_on
from sessions_log.rules.words import folded

WEEK = dt.timedelta(days=7)
# Whole phrases, from Monday, since Portuguese weekdays differ in gender.
SAME_AS_LAST = [
    _("Same as last Monday"),
    _("Same as last Tuesday"),
    _("Same as last Wednesday"),
    _("Same as last Thursday"),
    _("Same as last Friday"),
    _("Same as last Saturday"),
    _("Same as last Sunday"),
]


class Repeat(NamedTuple):
    lines: list[dict[str, str]]  # to put in the blank lines
    said: str


def as_lines(form: EveningForm, tournaments: Iterable[PastTournament]) -> list[dict[str, str]]:
    """What a player would type to enter each again, before its result."""
    wallets = {wallet.pk: wallet for wallet in form.wallets}
    money = MoneyField()

    def wallet_of(past: PastTournament) -> str:
        wallet = wallets[past.wallet_id]
        outdated = is_outdated(wallet, past.evening, form.row.wallet, form.owner)
        return "" if outdated else str(wallet.uuid)

    return [
        {"name": each.name, "buy_in": money.prepare_value(each.cost) or "", "venue": each.venue}
        | ({"wallet": wallet_of(each)} if len(wallets) > 1 else {})
        for each in tournaments
    ]


def last_week(form: EveningForm) -> Repeat:
    """The tournaments of a week before the form's date, less those typed or logged for it."""
    if not (day := form.day):
        return Repeat([], gettext("Choose a date first."))
    date = formatting.day(day - WEEK)
    if not (earlier := tournaments_on(form.owner, day - WEEK)):
        return Repeat([], gettext("You logged no online tournaments on %s.") % date)
    present = [(each.name, each.venue) for each in tournaments_on(form.owner, day)]
    present += [(line.typed("name"), line.typed("venue")) for line in form.lines.values()]
    missing = _without(earlier, present)
    added = missing[: len(form.blank_prefixes)]
    said = _report(date, len(added), len(earlier) - len(missing), len(missing) - len(added))
    return Repeat(as_lines(form, added), " ".join(said))


def _without(earlier: list[PastTournament], present: list[tuple[str, str]]) -> list[PastTournament]:
    """Each name and site takes one tournament away. A blank site fits any, so it goes last."""
    left = list(earlier)
    for name, venue in sorted(present, key=lambda each: not each[1]):
        for each in left:
            if folded(name) == folded(each.name) and folded(venue) in ("", folded(each.venue)):
                left.remove(each)
                break
    return left


def _report(date: str, added: int, present: int, no_room: int) -> Iterator[str]:
    if added:
        yield ngettext(
            "Filled in %(count)d tournament from %(date)s, not saved yet.",
            "Filled in %(count)d tournaments from %(date)s, not saved yet.",
            added,
        ) % {"count": added, "date": date}
        yield gettext("A blank prize is saved as a loss, so cross out any that you did not play.")
    if present:
        text = ngettext(
            "Left out %d that is already typed or logged for this day.",
            "Left out %d that are already typed or logged for this day.",
            present,
        )
        yield text % present
    if no_room:
        text = ngettext(
            "%d more did not fit: save these, then fill it in.",
            "%d more did not fit: save these, then fill them in.",
            no_room,
        )
        yield text % no_room
