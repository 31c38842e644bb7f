"""What a tracker's export has to say about itself: a preset mapping, and rules of its own."""

from collections.abc import Mapping

from sessions_log.reading.cells.text import key_of
from sessions_log.reading.grid import Cells, Grid
from sessions_log.reading.roles import Role
from sessions_log.reading.rows import Labels, Session
from sessions_log.reading.table import Amounts, Table


class Format:
    name: str
    title: str
    signatures: tuple[frozenset[str], ...] = ()  # header keys; all of any one set identify it
    roles: Mapping[str, Role] = {}  # by header key; other columns are kept in the note
    date_order = ""  # where the tracker always writes dates one way
    live: bool | None = None  # where all of its sessions are live, or all online
    net_decides = True  # where a row's amounts do not add up to its net
    unused: tuple[str, ...] = ()  # what it writes in a field that was left empty
    player_id = ""  # the key of a column that knows a player under any name
    may_count_cents = False

    def recognises(self, grid: Grid) -> bool:
        keys = {column.header.key for column in grid.columns}
        return any(signature <= keys for signature in self.signatures)

    def role_of(self, column: Cells) -> Role:
        key = column.header.key
        bare = key.removesuffix(key_of(column.header.bracketed))
        return self.roles.get(key) or self.roles.get(bare, Role.EXTRA)

    def adjust(self, table: Table, drafts: list[Session], results: Amounts, labels: Labels) -> None:
        """Apply the format's own rules, changing the lists in place. Each has one item a row:

        its session, its stated result before expenses and staking, and its kind of movement.
        """


def names(**keys: str) -> dict[str, Role]:
    """`names(buy_in="buyin stake")` gives both of those header keys the role `BUY_IN`."""
    return {key: Role(role) for role, listed in keys.items() for key in listed.split()}
