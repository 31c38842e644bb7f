"""Changing the player's own currency, by relabelling the amounts or by converting them."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.working_copy import starts_over
from notation.currencies import smallest_unit
from sessions_log.models import Chop, Movement, Rated, Rebuy, Session, Stable, Stake, Ticket, Wallet
from sessions_log.queries.goals import stored_limits
from sessions_log.rates.book import RateBook
from sessions_log.rates.deal import DealRates
from sessions_log.rules.rates import Rate, Source
from sessions_log.services import checks, storage
from sessions_log.services.derive import RateNeeded
from sessions_log.services.goals import restate_limits
from sessions_log.services.revaluing import revalue
from sessions_log.services.wallets import main_wallet


def can_relabel(owner: Player) -> bool:
    return not Wallet.objects.filter(owner=owner).exclude(currency=owner.currency).exists()


@starts_over
def relabel(owner: Player, currency: str) -> None:
    """Change the currency's label and keep every number: the amounts were in it all along."""
    with storage.writing(owner, storage.count_rows(owner)):
        if not can_relabel(owner):
            raise ValidationError(
                _("With wallets in several currencies, amounts can only be converted.")
            )
        if any(_cents_problems(owner, currency)):
            raise ValidationError(_("Your log has amounts with cents, and %s has none.") % currency)
        unit = smallest_unit(main_wallet(owner).currency)
        Wallet.objects.filter(owner=owner).update(currency=currency, rates={}, latest_rates={})
        Stable.objects.filter(owner=owner).update(currency=currency)
        for model in (Session, Movement):
            model.with_deleted.filter(owner=owner).update(rates={})
        _set_currency(owner, currency)
        if smallest_unit(currency) != unit:
            revalue(owner, RateBook(owner))  # backers' shares are rounded to the unit
            restate_limits(owner, Decimal(1))


def _cents_problems(owner: Player, currency: str) -> checks.Problems:
    if smallest_unit(currency) == 1:
        return
    tables: dict[Any, tuple[str, ...]] = {
        Session.with_deleted.filter(owner=owner): (*checks.SESSION_AMOUNTS, "withheld"),
        Movement.with_deleted.filter(owner=owner): ("amount", "to_amount"),
        Wallet.objects.filter(owner=owner): ("starting_balance",),
        Ticket.with_deleted.filter(owner=owner): ("face_value", "sold_for"),
        Stable.objects.filter(owner=owner): ("opening_makeup",),
        Chop.with_deleted.filter(owner=owner): ("amount", "players_part", "rakeback"),
        Rebuy.objects.filter(session__owner=owner): ("amount",),
        Stake.objects.filter(session__owner=owner): ("their_cash_out", "handed_over"),
    }
    for rows, names in tables.items():
        for amounts in rows.values_list(*names):
            for cents in filter(None, amounts):
                yield from checks.amount_problems("", cents, currency, signed=True)


@starts_over
def convert(owner: Player, currency: str, typed: Mapping[str, Decimal] | None = None) -> None:
    """Show everything in `currency`. Rows keep their amounts and their earlier rates.

    Loss limits are converted at the latest rate.
    `typed` gives a rate for the amounts in a currency that have no known one.
    """
    with storage.writing(owner, storage.count_rows(owner)):
        main_wallet(owner)
        old, has_limits = owner.currency, currency != owner.currency and bool(stored_limits(owner))
        back = RateBook(owner).latest(currency) if has_limits else None
        _keep_deal_rates(owner)
        _set_currency(owner, currency)
        book, stated = RateBook(owner), typed or {}

        def rate_for(row: Rated) -> Rate | None:
            if row.currency not in stated or row.rate_to(currency):
                return None
            published = book.ecb.rate(row.currency, currency, row.date)
            return published or Rate(stated[row.currency], Source.TYPED, row.date)

        revalue(owner, book, rate_for)
        if has_limits:
            restate_limits(owner, stated.get(old) or _latest_rate(owner, old, back))


def _keep_deal_rates(owner: Player) -> None:
    """Store each rate that a deal found through the player's currency, so that no makeup moves."""
    for stable in Stable.objects.filter(owner=owner):
        rates = DealRates(owner, stable.currency)
        for model in (Session, Movement):
            rows = model.with_deleted.filter(owner=owner, wallet__stable=stable)
            kept = []
            for row in rows.exclude(wallet__currency=stable.currency).select_related("wallet"):
                if rate := rates.to_keep(row):
                    row.set_rate(stable.currency, rate)
                    kept.append(row)
            storage.update(kept)


def _latest_rate(owner: Player, old: str, back: Rate | None) -> Decimal:
    """From the old currency into the owner's. `back` is the latest rate the other way."""
    if rate := RateBook(owner).latest(old):
        return rate.value
    if back:
        return 1 / back.value
    raise RateNeeded(old, owner.currency, Wallet(date=owner.today()))


def _set_currency(owner: Player, currency: str) -> None:
    owner.currency = currency
    owner.save(update_fields=["currency"])
