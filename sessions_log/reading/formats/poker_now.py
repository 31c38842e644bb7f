"""The ledger of an online home game at Poker Now: a row for each time that a player sat down."""

from sessions_log.reading.formats.format import Format, names


class PokerNow(Format):
    name = "poker_now"
    title = "Poker Now"
    live = False
    player_id = "playerid"
    may_count_cents = True
    signatures = (frozenset({"playernickname", "sessionstartat", "buyin", "net"}),)
    roles = names(
        player="playernickname",
        start="sessionstartat",
        end="sessionendat",
        buy_in="buyin",
        net="net",  # the cash-out follows from it, and is split over two columns
        ignore="playerid buyout stack nitescrow",
    )
