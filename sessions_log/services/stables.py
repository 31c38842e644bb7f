"""Setting up a deal with a stable, changing it and removing it."""

import datetime as dt
from collections.abc import Collection

from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import Player
from notation.fields import FIRST_DAY, LAST_DAY
from sessions_log.models import Chop, Movement, Session, Stable, Wallet
from sessions_log.rules.limits import LONGEST_WALLET_NAME
from sessions_log.rules.words import folded
from sessions_log.services import checks, storage
from sessions_log.services.wallets import main_wallet


def save_stable(owner: Player, stable: Stable, wallets: Collection[Wallet]) -> Stable:
    """Store a deal with exactly these wallets. A new one's UUID may show that it is a retry.

    A blank currency and a missing start are worked out from the wallets.
    """
    with storage.writing(owner):
        mine = Stable.objects.filter(owner=owner)
        stored = mine.filter(uuid=stable.uuid).first()
        if stored and not stable.pk:
            return stored
        if stable.pk and not stored:
            raise storage.Stale
        chosen = list(Wallet.objects.filter(owner=owner, pk__in=[each.pk for each in wallets]))
        if not chosen or len(chosen) != len(set(wallets)):
            raise ValidationError({"wallets": _("Choose the wallets that hold its money.")})
        stable.owner = owner
        stable.currency = stable.currency or _usual_currency(owner, chosen)
        stable.start = stable.start or _first_day(owner, chosen)
        checks.refuse(term_problems(stable))
        checks.refuse(_problems_with_the_log(stable, chosen))
        if stored:
            checks.refuse(_change_problems(stable, stored, chosen))
        stable.save()
        stable.wallets.set(chosen)
        _refuse_mixed_money(owner)
        owner.switch_on("uses_stables")
        owner.switch_on("uses_wallets")
    return stable


def _usual_currency(owner: Player, wallets: Collection[Wallet]) -> str:
    """The player's own if one of these wallets is in it, or else the first wallet's."""
    currencies = [each.currency for each in wallets]
    return owner.currency if owner.currency in currencies else currencies[0]


def _first_day(owner: Player, wallets: list[Wallet]) -> dt.date:
    rows = (model.objects.filter(owner=owner, wallet__in=wallets) for model in (Session, Movement))
    firsts = (each.order_by("position").values_list("date", flat=True).first() for each in rows)
    return min([owner.today(), *filter(None, firsts)])


def term_problems(stable: Stable) -> checks.Problems:
    if not stable.name.strip():
        yield "name", _("Give the stable a name.")
    elif len(stable.name) > LONGEST_WALLET_NAME:
        yield "name", _("Use at most %d characters.") % LONGEST_WALLET_NAME
    if not 0 <= stable.player_share <= 100:
        yield "player_share", _("Your share is between 0 and 100 percent.")
    yield from checks.amount_problems("opening_makeup", stable.opening_makeup, stable.currency)
    for name, day in (("start", stable.start), ("end", stable.end)):
        if day and not FIRST_DAY <= day <= LAST_DAY:
            yield name, _("Enter a date between 1970 and 2099.")
    if stable.end and stable.end < stable.start:
        yield "end", _("The deal cannot end before it starts.")


def _problems_with_the_log(stable: Stable, wallets: list[Wallet]) -> checks.Problems:
    owner = stable.owner
    others = Stable.objects.filter(owner=owner).exclude(uuid=stable.uuid)
    if folded(stable.name) in (folded(each.name) for each in others):
        yield "name", _("You already have a deal with this name.")
    if not Wallet.objects.filter(owner=owner, currency=stable.currency).exists():
        yield "currency", _("Choose the currency of one of your wallets.")
    main = main_wallet(owner)
    paid_out = Movement.with_deleted.filter(owner=owner, kind__in=Movement.OF_A_CHOP)
    for wallet in wallets:
        if wallet == main:
            message = _("%s stays yours. Give the stable’s money a wallet of its own.")
            yield "wallets", message % wallet.title
        elif wallet.stable_id not in (None, stable.pk):
            message = _("%(wallet)s is in the deal with %(stable)s. A wallet can be in only one.")
            yield "wallets", message % {"wallet": wallet.title, "stable": wallet.stable}
        elif not wallet.stable_id and paid_out.filter(wallet=wallet).exists():
            yield "wallets", _("%s stays yours, since a chop was paid into it.") % wallet.title


def _change_problems(stable: Stable, stored: Stable, wallets: list[Wallet]) -> checks.Problems:
    """A chop relies on these, so they are fixed once there is one."""
    if not Chop.with_deleted.filter(stable=stored).exists():
        return
    message = _("This cannot change after a chop, even one in the trash. Start a new deal.")
    for name in ("currency", "shares_rakeback"):
        if getattr(stable, name) != getattr(stored, name):
            yield name, message
    if set(stored.wallets.all()) - set(wallets):
        yield "wallets", _("A wallet stays in the deal once there has been a chop.")


def _refuse_mixed_money(owner: Player) -> None:
    """Refuse if a move or a ticket joins the wallets of two owners."""

    def apart(other: str) -> Q:
        ours, theirs = "wallet__stable", f"{other}__stable"
        one_is_own = Q(**{ours: None}) ^ Q(**{theirs: None})
        return one_is_own | Q(**{f"{ours}__lt": F(theirs)}) | Q(**{f"{ours}__gt": F(theirs)})

    moves = Movement.with_deleted.filter(apart("to_wallet"), owner=owner, to_wallet__isnull=False)
    if move := moves.first():
        message = _(
            "Money was moved between %(one)s and %(other)s, so they need the same owner. "
            "Choose both or neither, or delete that move and empty the trash."
        )
        names = {"one": move.wallet, "other": move.to_wallet}
        raise ValidationError({"wallets": message % names})
    paid = Session.objects.filter(apart("paid_with__wallet"), owner=owner, paid_with__isnull=False)
    if (session := paid.first()) and session.paid_with:
        message = _(
            "A ticket from %(one)s paid for a tournament in %(other)s, so they need the same "
            "owner. Choose both or neither."
        )
        names = {"one": session.paid_with.wallet, "other": session.wallet}
        raise ValidationError({"wallets": message % names})


def remove_stable(owner: Player, stable: Stable) -> None:
    """For a deal that was set up by mistake. Its wallets become the player's own."""
    with storage.writing(owner):
        if Chop.with_deleted.filter(owner=owner, stable=stable).exists():
            raise ValidationError(
                _("A deal that has had a chop, even one in the trash, can only be ended.")
            )
        Wallet.objects.filter(owner=owner, stable=stable).update(stable=None)
        Stable.objects.filter(owner=owner, pk=stable.pk).delete()
