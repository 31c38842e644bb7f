"""What a format that comes as a table has to say about itself."""

from collections.abc import Mapping

from sessions_log.reading import mapping
from sessions_log.reading.money import Amounts
from sessions_log.reading.movements import Labels
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Session
from sessions_log.reading.table import Table


class Format:
    name: str
    title: str  # a product's own name; blank for a player's own sheet
    signatures: tuple[frozenset[str], ...] = ()  # header keys; all of any one set identify it
    roles: Mapping[str, Role] = {}  # by header key; other columns are kept in the note
    date_order = ""  # where the tracker always writes dates one way
    live: bool | None = None  # where all of its sessions are live, or all online
    net_decides = True  # where a row's amounts do not add up to its net
    totals_are_comparable = False  # a total under its net column is the player's own net

    def recognises(self, table: Table) -> bool:
        keys = {column.header.key for column in table.columns}
        return any(signature <= keys for signature in self.signatures)

    def map_columns(self, table: Table) -> None:
        mapping.by_names(table, self.roles)

    def finish_mapping(self, table: Table) -> None:
        """Finish the mapping once totals and titles are out of the way. It may ask a question."""

    def adjust(self, table: Table, drafts: list[Session], results: Amounts, labels: Labels) -> None:
        """Apply the format's own rules, changing the lists in place. Each has one item a row:

        its session, its stated result before expenses and staking, and its kind of movement.
        """


def names(**keys: str) -> dict[str, Role]:
    """`names(buy_in="buyin stake")` gives both of those header keys the role `BUY_IN`."""
    return {key: Role(role) for role, listed in keys.items() for key in listed.split()}
