"""One spelling for each name, as on the form, so that "H2" and "h2" are one row of a report."""

from collections import Counter
from collections.abc import Sequence

from accounts.models import Player
from sessions_log import reading
from sessions_log.queries.names import names_of
from sessions_log.rules.words import folded


def unify(owner: Player, sessions: Sequence[reading.Session]) -> None:
    """The log's own spelling wins, and then the file's most usual. Our exports are exact."""
    if not (rows := [row for row in sessions if not row.uuid]):
        return
    names = names_of(owner)
    for kind in ("venue", "game", "stakes"):
        known: Counter[str] = getattr(names, kind)
        in_file = Counter(getattr(row, kind) for row in rows)
        usual: dict[str, str] = {}
        for name, _count in known.most_common() + in_file.most_common():
            usual.setdefault(folded(name), name)
        spelled = {name: usual[folded(name)] for name in in_file.keys() - known.keys()}
        if any(name != spelling for name, spelling in spelled.items()):
            for row in rows:
                setattr(row, kind, spelled.get(getattr(row, kind), getattr(row, kind)))
