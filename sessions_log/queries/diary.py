"""Read rows as the entries of `figures.diary`."""

from collections.abc import Iterator
from operator import itemgetter

from django.db.models import Q
from django.utils.text import Truncator

from accounts.models import Player
from sessions_log.figures.diary import SIGNS, WITHHELD, Entry, Original, result_line
from sessions_log.models import Category, Movement, Row, Session, Wallet
from sessions_log.queries.balances import wallets_of
from sessions_log.queries.selection import ALL, FINISHED, Selection
from sessions_log.rules.money import convert

Kind = Movement.Kind
_LINE_OF = {
    Kind.EXPENSE.value: "expenses",
    Kind.MOVE.value: "expenses",  # what did not arrive
    Kind.BONUS.value: "rakeback",
    Kind.JACKPOT.value: "jackpots",
    Kind.TICKET.value: "tickets",
    Kind.INCOME.value: "income",
}
_SESSION_FIELDS = (
    *("date", "position", "sequence", "wallet", "rates", "venue", "category"),
    *("kind", "state", "name", "stakes", "game", "withheld"),
    *("own_change", "expenses", "rakeback", "transfer"),
    *("home_net", "home_expenses", "home_rakeback", "home_staking"),
)
LONGEST_NOTE = 60


def entries_of(owner: Player, selection: Selection) -> list[Entry]:
    """The selected rows that are a result, in the order of the log."""
    wallets = {wallet.pk: wallet for wallet in wallets_of(owner)}
    found = [*_sessions(owner, selection, wallets), *_movements(owner, selection, wallets)]
    return [entry for _position, _sequence, entry in sorted(found, key=itemgetter(0, 1))]


def has_tax_details(owner: Player, selection: Selection) -> bool:
    """Whether a selected row has tax withheld or a category."""
    categorised = ~Q(category="")
    sessions = selection.sessions_of(owner).filter(categorised | Q(withheld__gt=0))
    movements = selection.movements_of(owner).filter(categorised)
    return sessions.values("pk").union(movements.values("pk"), all=True).exists()


def _sessions(
    owner: Player, selection: Selection, wallets: dict[int, Wallet]
) -> Iterator[tuple[int, int, Entry]]:
    kinds = {kind: str(label) for kind, label in Session.Kind.choices}
    # An open session has no result yet, but its rakeback is already in the bankroll.
    counted = selection.sessions_of(owner).filter(FINISHED | Q(rakeback__gt=0))
    for row in counted.only(*_SESSION_FIELDS):
        row.wallet = wallets.get(row.wallet_id) or row.wallet
        is_finished = row.state == Session.State.FINISHED
        result = row.own_change - row.rakeback - row.transfer + row.expenses
        original = _original(row, result if is_finished else row.rakeback, owner)
        amounts = {"rakeback": row.home_rakeback} if row.home_rakeback else {}
        if is_finished:
            amounts |= result_line(row.home_net + row.home_expenses, bool(row.wallet.stable_id))
            if row.home_expenses:
                amounts["expenses"] = row.home_expenses
            if tax := row.withheld:
                amounts[WITHHELD] = convert(tax, original.rate, owner.currency) if original else tax
        what, staking = row.what or kinds[row.kind], row.home_staking * is_finished
        entry = Entry(row.date, what, row.venue, amounts, row.category, original, row.pk, staking)
        yield row.position, row.sequence, entry


def _movements(
    owner: Player, selection: Selection, wallets: dict[int, Wallet]
) -> Iterator[tuple[int, int, Entry]]:
    rows = selection.movements_of(owner).filter(kind__in=list(_LINE_OF)).exclude(change=0)
    if selection.whose == ALL:  # the sessions that a chop came from are counted already
        rows = rows.exclude(kind=Kind.INCOME)
    for row in rows:
        row.wallet, line = wallets.get(row.wallet_id) or row.wallet, _LINE_OF[row.kind]
        is_named = row.category not in ("", Category.OTHER)
        kind = row.get_category_display() if is_named else row.get_kind_display()
        note = Truncator(" ".join(row.notes.split())).chars(LONGEST_NOTE)
        what = f"{kind} · {note}" if note else kind
        amounts, original = {line: SIGNS[line] * row.change}, _original(row, row.effect, owner)
        entry = Entry(row.date, what, row.venue, amounts, row.category, original, tags=row.tags)
        yield row.position, row.sequence, entry


def _original(row: Row, cents: int, owner: Player) -> Original | None:
    rate = row.rate_to(owner.currency) if row.currency != owner.currency else None
    return Original(cents, row.currency, rate.value) if rate else None
