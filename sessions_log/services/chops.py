"""Chopping a stable's profit. Undoing a chop is deleting it: see `services.deletion`."""

import datetime as dt
from dataclasses import dataclass, field
from uuid import UUID, uuid4, uuid5

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player
from notation import formatting
from sessions_log.models import Chop, Movement, Stable, Wallet
from sessions_log.queries.stables import deal_of
from sessions_log.rates.deal import DealRates
from sessions_log.rules.money import convert
from sessions_log.rules.stables import Standing, players_part
from sessions_log.rules.time import last_current_day
from sessions_log.services import checks, storage
from sessions_log.services.movements import save_movements


@dataclass(frozen=True)
class ChopOrder:
    date: dt.date
    from_wallet: Wallet
    to_wallet: Wallet
    amount: int | None = None  # None is all there is. 0 pays only the player's own rakeback.
    # What really left and arrived, in those wallets' currencies. None is at the day's rate.
    from_amount: int | None = None
    to_amount: int | None = None
    seen: Standing | None = None  # refuse if the deal no longer stands as the player saw it
    uuid: UUID = field(default_factory=uuid4)


def add_chop(owner: Player, stable: Stable, order: ChopOrder) -> Chop:
    """Store a chop and its two movements, unless its UUID shows that this is a retry."""
    with storage.writing(owner):
        if stored := Chop.with_deleted.filter(owner=owner, uuid=order.uuid).first():
            return stored
        chop = planned(owner, stable, order)
        movements = movements_for(chop, order)
        chop.save()
        for movement in movements:
            movement.chop = chop
        save_movements(owner, movements)
        return chop


def planned(owner: Player, stable: Stable, order: ChopOrder) -> Chop:
    """The chop that the order would make, unsaved. Raises a ValidationError if it cannot."""
    current = Stable.objects.filter(owner=owner, pk=stable.pk).first()
    if not current:
        raise storage.Stale
    checks.refuse(_order_problems(owner, current, order))
    deal = deal_of(owner, current)
    if order.seen is not None and order.seen != deal.standing():
        raise ValidationError(_("The deal has changed since you opened this. Check it again."))
    there_is = deal.available(order.date)
    amount = there_is.to_chop if order.amount is None else order.amount
    checks.refuse(_amount_problems(current, order.date, amount, there_is))
    return Chop(
        owner=owner,
        uuid=order.uuid,
        stable=current,
        date=order.date,
        amount=amount,
        player_share=current.player_share,
        players_part=players_part(amount, current.player_share, current.currency),
        rakeback=there_is.rakeback_owed,
    )


def _order_problems(owner: Player, stable: Stable, order: ChopOrder) -> checks.Problems:
    if order.date > last_current_day(owner.today()):
        yield "date", _("A chop cannot be dated in the future.")
    mine = Wallet.objects.filter(owner=owner)
    if not mine.filter(pk=order.from_wallet.pk, stable=stable).exists():
        yield "from_wallet", _("Choose one of this stable’s wallets.")
    if not mine.filter(pk=order.to_wallet.pk, stable=None).exists():
        yield "to_wallet", _("Choose a wallet that holds your own money.")
    yield from checks.amount_problems("amount", order.amount or 0, stable.currency)


def _amount_problems(
    stable: Stable, day: dt.date, amount: int, there_is: Standing
) -> checks.Problems:
    details = {"date": formatting.day(day)}
    if amount > there_is.to_chop > 0:
        details["amount"] = formatting.money(there_is.to_chop, stable.currency)
        yield "amount", _("There is only %(amount)s to chop on %(date)s.") % details
    elif amount > there_is.to_chop or not (amount or there_is.rakeback_owed):
        if there_is.to_chop:
            yield "amount", _("Enter an amount other than zero.")
        else:
            yield NON_FIELD_ERRORS, _("There is nothing to chop on %(date)s.") % details


def movements_for(chop: Chop, order: ChopOrder) -> list[Movement]:
    """What leaves the stable's wallet and, unless it is nothing, what reaches the player's."""
    sides = (
        ("from", Movement.Kind.CHOP, -1, chop.amount + chop.rakeback),
        ("to", Movement.Kind.INCOME, 1, chop.to_player),
    )
    rates, movements = DealRates(chop.owner, chop.stable.currency), []
    for side, kind, sign, cents in sides:
        if not (moved := _in_wallet(chop, cents, order, side, rates)):
            continue
        wallet = getattr(order, f"{side}_wallet")
        movement = Movement(kind=kind, wallet=wallet, amount=sign * moved, date=chop.date)
        movement.uuid, movement.notes = uuid5(chop.uuid, kind), chop.stable.name
        if rate := rates.implied(cents, moved, wallet.currency, chop.date):
            movement.set_rate(chop.owner.currency, rate)
        movements.append(movement)
    return movements


def _in_wallet(chop: Chop, cents: int, order: ChopOrder, side: str, rates: DealRates) -> int:
    name, currency = f"{side}_amount", chop.stable.currency
    wallet, stated = getattr(order, f"{side}_wallet"), getattr(order, name)
    if wallet.currency == currency or not cents:
        if stated not in (None, cents):
            message = _("This must be %s, or blank.") % formatting.money(cents, wallet.currency)
            raise ValidationError({name: message})
        return cents
    if stated is None:
        rate = rates.between(currency, wallet.currency, chop.date)
        stated = convert(cents, rate, wallet.currency) if rate else 0
    if not stated:
        message = _("Enter what %(amount)s came to in %(currency)s.")
        details = {"amount": formatting.money(cents, currency), "currency": wallet.currency}
        raise ValidationError({name: message % details})
    checks.refuse(checks.amount_problems(name, stated, wallet.currency))
    return int(stated)


def check_restorable(owner: Player, chop: Chop) -> None:
    """Refuse to bring back an undone chop whose money has been chopped again, or is gone."""
    there_is = deal_of(owner, chop.stable).available(chop.date)
    if chop.amount > there_is.to_chop or chop.rakeback > there_is.rakeback_owed:
        raise ValidationError(_("This chop cannot come back: there is no longer that much."))
