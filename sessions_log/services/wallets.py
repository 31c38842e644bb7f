from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.models import Player
from sessions_log.models import Movement, Session, Stable, Ticket, Wallet
from sessions_log.rates.book import RateBook
from sessions_log.rules.rates import Rate
from sessions_log.services import checks, storage
from sessions_log.services.derive import derive_wallet


def main_wallet(owner: Player) -> Wallet:
    """The player's first wallet, made the first time that it is needed."""
    mine = Wallet.objects.filter(owner=owner)
    if wallet := mine.first():
        return wallet
    with storage.writing(owner):
        return mine.first() or mine.create(owner=owner, currency=owner.currency, date=owner.today())


def save_wallet(owner: Player, wallet: Wallet) -> Wallet:
    with storage.writing(owner):
        main_wallet(owner)
        if not wallet.pk and (
            stored := Wallet.objects.filter(owner=owner, uuid=wallet.uuid).first()
        ):
            return stored  # a retry
        wallet.owner = owner
        # Only `services.stables` changes a wallet's owner, and it may have since this was read.
        kept = Wallet.objects.filter(pk=wallet.pk).values_list("stable", flat=True)
        wallet.stable_id = kept.first() if wallet.pk else None
        checks.refuse(_problems(wallet))
        if _changes_currency(wallet):
            wallet.latest_rates = {}
        derive_wallet(wallet, RateBook(owner))
        wallet.save()
        if wallet != main_wallet(owner):
            owner.switch_on("uses_wallets")
    return wallet


def set_latest_rate(owner: Player, wallet: Wallet, rate: Rate | None) -> None:
    with storage.writing(owner):
        wallet.refresh_from_db()
        wallet.latest_rates.pop(owner.currency, None)
        if rate:
            wallet.latest_rates[owner.currency] = rate.stored()
        wallet.save(update_fields=["latest_rates"])


def _problems(wallet: Wallet) -> checks.Problems:
    balance, currency = wallet.starting_balance, wallet.currency
    yield from checks.amount_problems("starting_balance", balance, currency, signed=True)
    others = Wallet.objects.filter(owner=wallet.owner).exclude(pk=wallet.pk)
    if others.filter(name=wallet.name, currency=currency).exists():
        yield "name", _("You already have a wallet with this name and currency.")
    if _changes_currency(wallet) and is_used(wallet):
        yield "currency", _("A wallet keeps its currency once it has rows.")
    elif _changes_currency(wallet) and (stable := needed_by(wallet)):
        yield "currency", _("The deal with %s needs this wallet as it is.") % stable


def _changes_currency(wallet: Wallet) -> bool:
    return Wallet.objects.filter(pk=wallet.pk).exclude(currency=wallet.currency).exists()


def needed_by(wallet: Wallet) -> Stable | None:
    """The deal that the stored wallet is in, or one whose currency no other wallet has."""
    mine = Wallet.objects.filter(owner=wallet.owner_id)
    others = mine.exclude(pk=wallet.pk).values("currency")
    needing = Q(wallets=wallet) | ~Q(currency__in=others)
    return Stable.objects.filter(needing, owner=wallet.owner_id).first()


def is_used(wallet: Wallet) -> bool:
    """Whether any row refers to the wallet. Deleted rows count, since they can be restored."""
    return (
        Session.with_deleted.filter(wallet=wallet).exists()
        or Movement.with_deleted.filter(Q(wallet=wallet) | Q(to_wallet=wallet)).exists()
        or Ticket.with_deleted.filter(wallet=wallet).exists()
    )


def remove_wallet(owner: Player, wallet: Wallet) -> None:
    with storage.writing(owner):
        if wallet == main_wallet(owner) or wallet.starting_balance or is_used(wallet):
            raise ValidationError(
                _("Only an extra wallet with no rows and no starting balance can be removed.")
            )
        if stable := needed_by(wallet):
            raise ValidationError(_("The deal with %s needs this wallet as it is.") % stable)
        wallet.delete()
