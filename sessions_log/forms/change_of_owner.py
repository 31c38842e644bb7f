"""What it does to the player's own figures when rows move to another owner's wallet."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import Count, F, QuerySet, Sum, Value
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from notation import formatting
from sessions_log.models import Movement, Session, Stable, Wallet
from sessions_log.queries.columns import OWN_NET


def consequences(
    sessions: QuerySet[Session], movements: QuerySet[Movement], wallet: Wallet
) -> list[str]:
    """Sentences to show before the move. None if every row keeps its owner."""
    movable = movements.filter(ticket=None, chop=None, to_wallet=None)
    count, stables = 0, {wallet.stable_id}
    nets, bankrolls = Counter[str](), Counter[str]()  # by currency, since rows keep their numbers
    for rows, net in ((sessions, OWN_NET), (movable, Value(0))):
        crossing = rows.exclude(wallet__stable=wallet.stable_id).order_by()
        totals = crossing.values_list("wallet__stable", "wallet__currency").annotate(
            rows=Count("*"), won=Sum(net), held=Sum(F("own_change"))
        )
        for stable, currency, number, won, held in totals:
            count += number
            stables.add(stable)
            if not wallet.stable_id:
                nets[wallet.currency] += int(won)
                bankrolls[wallet.currency] += int(held)
            elif not stable:
                nets[currency] -= int(won)
                bankrolls[currency] -= int(held)
    if not count:
        return []
    deals = Stable.objects.filter(pk__in=stables - {None})
    return [
        _new_owner(count, wallet.stable),
        *_own_figures(nets, bankrolls),
        _("The makeup or profit with %s changes too.") % ", ".join(map(str, deals)),
    ]


def _new_owner(count: int, stable: Stable | None) -> str:
    if stable:
        text = ngettext(
            "%(count)s item becomes the money of %(stable)s.",
            "%(count)s items become the money of %(stable)s.",
            count,
        )
    else:
        text = ngettext(
            "%(count)s item becomes your own money.",
            "%(count)s items become your own money.",
            count,
        )
    return text % {"count": formatting.number(count), "stable": stable}


def _own_figures(nets: Counter[str], bankrolls: Counter[str]) -> Iterator[str]:
    if not nets:
        yield _("Your own net and bankroll stay as they are.")
    for currency, net in nets.items():
        yield _("Your own net changes by %(net)s, and your bankroll by %(bankroll)s.") % {
            "net": formatting.money(net, currency, signed=True),
            "bankroll": formatting.money(bankrolls[currency], currency, signed=True),
        }
