"""Poker Bankroll Tracker's CSV export."""

from sessions_log.reading.cells.text import key_of
from sessions_log.reading.formats.format import Format, names
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Kind, Labels, MovementKind, Session
from sessions_log.reading.table import Amounts, Table


class BankrollTracker(Format):
    name = "poker_bankroll_tracker"
    title = "Poker Bankroll Tracker"
    unused = "0", "no"
    signatures = (
        frozenset({"starttime", "variant", "netprofit"}),
        frozenset({"starttime", "playingminutes", "rebuycosts"}),
    )
    roles = names(
        start="starttime",
        end="endtime",
        minutes="playingminutes",
        kind="variant",
        game="game",
        venue="location",
        live="type",
        currency="currency",
        rate="exchangerate",
        buy_in="buyin",
        rebuy_cost="rebuycosts",
        rebuys_included="rebuys",
        add_on="addoncosts",
        cash_out="cashout",
        net="netprofit",
        expenses="expenses",
        small_blind="smallblind",
        big_blind="bigblind",
        place="place",
        field="player",
        name="mttname",
        notes="sessionnote",
        tags="tags",
        # The app's own bookkeeping, and what `adjust` reads.
        ignore="id grossprofit casinoid private notes chipgraph updatetimes handsperhour itm limit "
        "sharesincomings sharesoutgoings",
    ) | {"breakminutes": Role.BREAK}

    def adjust(self, table: Table, drafts: list[Session], results: Amounts, labels: Labels) -> None:
        received = table.amounts(table.named("sharesincomings"))
        paid = table.amounts(table.named("sharesoutgoings"))
        add_ons = table.amounts(table.column(Role.ADD_ON))
        bounties = table.amounts(table.named("bounties"), essential=False)
        places_paid = table.counts(table.named("itm"))
        limits = table.texts(table.named("limit"))
        variants = table.meanings(table.column(Role.KIND), key_of)
        for index, draft in enumerate(drafts):
            if variants[index] == "casinogames":  # in the bankroll, but no poker result
                labels[index] = MovementKind.CORRECTION
            if labels[index]:
                if (stated := results[index]) is not None:
                    results[index] = stated - draft.expenses
                continue
            draft.game = f"{limits[index]} {draft.game}".strip()
            draft.staking = (received[index] or 0) - abs(paid[index] or 0)
            if draft.kind is Kind.TOURNAMENT and draft.place and (last_paid := places_paid[index]):
                draft.in_the_money = draft.place <= last_paid
            if (stated := results[index]) is not None:
                results[index] = stated - draft.staking
                _fit(draft, stated - draft.staking, add_ons[index] or 0, bounties[index] or 0)


def _fit(draft: Session, result: int, add_on: int, bounties: int) -> None:
    """Whether add-ons were paid and bounties are money is not documented, so the net decides."""
    if draft.buy_in is None or draft.cash_out is None:
        return
    gap = result - (draft.cash_out - draft.buy_in)
    for unpaid, won in (add_on, 0), (0, bounties), (add_on, bounties):
        if gap and gap == unpaid + won:
            draft.buy_in, draft.cash_out = draft.buy_in - unpaid, draft.cash_out + won
            draft.bounties = won
            return
