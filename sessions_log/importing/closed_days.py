"""New rows that a closing by balances may count already.

Its result holds all the play that the log lacked, so earlier days' rows are in it too.
"""

from collections import Counter
from collections.abc import Iterator

from django.utils.translation import ngettext

from notation import formatting
from sessions_log.importing.assign_wallets import Places
from sessions_log.queries.real_balances import closings_in
from sessions_log.reading.rows import FileRow


def warnings(places: Places, rows: list[FileRow]) -> Iterator[str]:
    wallets = (e for e in places.wallets if e.pk and (places.owner.uses_balances or e.stable_id))
    closed = {each.pk: last.date for each in wallets if (last := closings_in(each).first())}
    placed = ((places.of(row), row.date) for row in rows if closed)
    counted = Counter(it for it, day in placed if it.pk in closed and day <= closed[it.pk])
    for wallet, count in counted.items():
        message = ngettext(
            "%(count)s row may count twice: you closed %(wallet)s by its balance on %(day)s, which "
            "took in all play until then. Keep either that row or the closing that covers it.",
            "%(count)s rows may count twice: you closed %(wallet)s by its balance on %(day)s, "
            "which took in all play until then. Keep either those rows or the closings that cover "
            "them.",
            count,
        )
        day = formatting.day(closed[wallet.pk])
        yield message % {"count": formatting.number(count), "wallet": wallet.title, "day": day}
