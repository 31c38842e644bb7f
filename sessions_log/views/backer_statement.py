"""One backer's shares, worded for the backer."""

from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from accounts.models import Player
from design.tables import Column, Table
from notation import formatting
from sessions_log.queries.backer_statement import Paid, Share, backer_statement
from sessions_log.views.statement_parts import Address, dated, page_of


def contents(owner: Player, backer: str, address: Address) -> dict[str, Any]:
    """Plain values for statements/backer.html."""
    statement = backer_statement(owner, backer)
    shares, pages = page_of(statement.shares, address)
    return {
        "backer": backer,
        "today": owner.today(),
        "is_demo": owner.is_demo,
        "owed": [
            (
                _("The player owes you") if owed > 0 else _("You owe the player"),
                formatting.money(abs(owed), currency),
            )
            for currency, owed in statement.owed.items()
            if owed
        ],
        "open_sessions": sum(share.cash_out is None for share in statement.shares),
        "shares": _shares(shares),
        "pages": pages,
        "payments": _payments(statement.payments),
    }


def _shares(shares: list[Share]) -> Table:
    def cells(share: Share) -> list[str]:
        money = partial(formatting.money, currency=share.currency)
        terms = f"{_('Swap')} {share.terms}" if share.is_swap else share.terms
        is_open = share.cash_out is None
        return [
            dated(formatting.day(share.date), share.what),
            share.site,
            money(share.buy_in),
            _("No result yet") if is_open else money(share.cash_out),
            terms,
            money(share.pays),
            "" if is_open else money(share.gets),
            money(share.handed_over) if share.handed_over > 0 else "",
            money(-share.handed_over) if share.handed_over < 0 else "",
            money(share.owed, signed=True),
        ]

    amounts = _("Buy-in"), _("Cash-out"), _("Your share"), _("You pay"), _("You get")
    columns = [Column(_("Session"), ""), Column(_("Venue"), ""), *map(Column, amounts)]
    columns += [
        Column(_("Paid to you")),
        Column(_("You have paid")),
        Column(_("Owed to you"), "num lead"),
    ]
    return Table(columns, [cells(share) for share in shares])


def _payments(payments: list[Paid]) -> list[tuple[str, str, str]]:
    return [
        (
            _("You paid") if paid.amount < 0 else _("The player paid you"),
            formatting.money(abs(paid.amount), paid.currency),
            formatting.day(paid.date) if paid.date else "",
        )
        for paid in payments
    ]
