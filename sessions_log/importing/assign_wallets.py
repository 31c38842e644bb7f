"""The wallet that each row goes to, and the starting balances that a file sets."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import NamedTuple
from zlib import crc32

from babel.numbers import get_currency_name

from accounts.models import Player
from notation import formatting
from notation.currencies import round_money
from sessions_log import reading
from sessions_log.importing.choices import MINE, OWN_WALLET, Choices, part_key
from sessions_log.models import Wallet
from sessions_log.queries.mappings import mappings_of
from sessions_log.queries.next_wallet import is_retired
from sessions_log.reading import rows
from sessions_log.reading.records import Payment
from sessions_log.reading.rows import FileRow
from sessions_log.rules.limits import LONGEST_WALLET_NAME
from sessions_log.rules.words import folded
from sessions_log.services.wallets import is_used


class Balance(NamedTuple):
    """A file's starting balance, where it is not the wallet's own."""

    wallet: Wallet
    ours: int
    theirs: int
    applies: bool
    at_once: bool  # with no need to tick the box for it


def site_of(row: FileRow) -> str:
    if isinstance(row, reading.Session):
        return row.site or ("" if row.live else row.venue)
    return row.venue


class Places:
    """The player's wallets, and those that the file needs, which are not stored yet."""

    def __init__(self, owner: Player, choices: Choices) -> None:
        self.owner, self.choices = owner, choices
        self.wallets = list(Wallet.objects.filter(owner=owner).select_related("stable"))
        if not self.wallets:
            self._new("", owner.currency)
        self.main = self.wallets[0]
        self._found: dict[tuple[str | None, str, str], Wallet] = {}
        self.has_stables = any(wallet.stable_id for wallet in self.wallets)
        # Answers on whose money a site is hold until the running deals' wallets change.
        running = sorted(e.uuid.hex for e in self.wallets if e.stable and not is_retired(e, owner))
        self.memory_key = key = f"owners:{crc32(''.join(running).encode()):x}"
        earlier = mappings_of(owner, key) if self.has_stables and not choices.forget else {}
        self.answered_before: dict[str, str] = earlier.get(key, {}).get("sites", {})

    def of(self, row: FileRow) -> Wallet:
        key = row.wallet, site_of(row), row.currency
        if key not in self._found:
            self._found[key] = self.find(*key)
        return self._found[key]

    def target_of(self, row: reading.Movement) -> Wallet | None:
        if row.to_wallet is None:
            return None
        return self.find(row.to_wallet, "", row.to_currency or row.currency)

    def declared(self, stated: rows.Wallet) -> Wallet:
        return self.find(stated.name, "", stated.currency)

    def opened_by(self, openings: list[tuple[Payment, int | None]]) -> Iterator[Balance]:
        """A site's own wallet starts from its earliest statement, unless the player said otherwise.

        A shared one does not, since its starting balance may include the site's already.
        """
        for opening, earlier in openings:
            wallet = self.find(None, opening.site, opening.currency)
            ours, theirs = (
                wallet.starting_balance,
                round_money(Decimal(opening.amount), wallet.currency),
            )
            if folded(wallet.name) == folded(opening.site) and ours != theirs:
                at_once = not wallet.pk or ours == earlier or not (ours or is_used(wallet))
                yield Balance(
                    wallet, ours, theirs, at_once or self.choices.replace_bankroll, at_once
                )

    def find(self, name: str | None, site: str, currency: str) -> Wallet:
        """Rows keep their currency, so a wallet chosen in another does not take them."""
        mine = [wallet for wallet in self.wallets if wallet.currency == currency]
        if name is not None:
            name = _fitted(name)
            same = (wallet for wallet in mine if wallet.name == name)
            return next(same, None) or self._new(name, currency)
        if wallet := self._answer(site, currency):
            return wallet
        choices, key = self.choices, part_key(site, currency)
        usual = (choices.usual.get(each, "") for each in (key, site, ""))
        said = [self._choice(site, currency), *(() if choices.wallet else usual)]
        allowed = [each for each in mine if not is_retired(each, self.owner)]
        if self.is_answered(site, currency) or MINE in said:
            allowed = [each for each in allowed if not each.stable_id]
        by_uuid = {str(wallet.uuid): wallet for wallet in allowed}
        chosen = next((each for each in said if each in by_uuid or each == OWN_WALLET), "")
        if chosen in by_uuid:
            return by_uuid[chosen]
        for wallet in allowed:
            if site and folded(wallet.name) == folded(_fitted(site)):
                return wallet
        if chosen == OWN_WALLET:
            return self._own(site, currency)
        title = get_currency_name(currency, locale=formatting.locale())
        for wallet in allowed:
            if not wallet.stable_id and (wallet.pk or wallet.name in ("", title)):
                return wallet
        return self._own(title, currency)

    def _choice(self, site: str, currency: str) -> str:
        sites = self.choices.sites
        for_all = OWN_WALLET if self.choices.wallet_per_site else ""
        return sites.get(part_key(site, currency)) or (sites.get(site, for_all) if site else "")

    def _answer(self, site: str, currency: str) -> Wallet | None:
        """The wallet that the player chose for these rows, now or for this site before."""
        by_uuid = {str(each.uuid): each for each in self.wallets if each.currency == currency}
        chosen = self._choice(site, currency)
        if chosen in by_uuid or chosen == MINE:
            return by_uuid.get(chosen)
        if chosen != OWN_WALLET and self.choices.wallet in by_uuid:
            return by_uuid[self.choices.wallet]
        before = self._before(site, currency)
        return before if before and (before.stable_id or chosen != OWN_WALLET) else None

    def _before(self, site: str, currency: str) -> Wallet | None:
        if self.choices.sites.get(site) == OWN_WALLET:
            return None
        uuid = self.answered_before.get(part_key(site, currency))
        same = (
            each for each in self.wallets if (str(each.uuid), each.currency) == (uuid, currency)
        )
        return next((each for each in same if not is_retired(each, self.owner)), None)

    def is_answered(self, site: str, currency: str) -> bool:
        """Whether the player has said whose money these rows are."""
        wallet = self._answer(site, currency) or self._before(site, currency)
        return bool(wallet) or self._choice(site, currency) == MINE

    def for_bankroll(self, rows: list[FileRow], currency: str) -> tuple[Wallet, bool]:
        """The wallet for a file's starting bankroll, and whether its rows show whose that is."""
        usual = self.find(None, "", currency)
        wallets = [self.of(row) for row in rows if self.has_stables]
        if {each.stable_id for each in wallets} <= {usual.stable_id}:
            return usual, True
        fitting = next((each for each in wallets if each.currency == currency), None)
        if fitting and all(each.stable_id == fitting.stable_id for each in wallets):
            return fitting, True
        return usual, False

    def _own(self, name: str, currency: str) -> Wallet:
        """The player's wallet of that name, with a number if a stable's has the name."""
        taken = {each.name: each for each in self.wallets if each.currency == currency}
        for number in count(1):
            mark = f" {number}" * (number > 1)
            free = _fitted(name)[: LONGEST_WALLET_NAME - len(mark)] + mark
            if free not in taken or not taken[free].stable_id:
                break
        return taken.get(free) or self._new(free, currency)

    def _new(self, name: str, currency: str) -> Wallet:
        owner = self.owner
        self.wallets.append(Wallet(owner=owner, name=name, currency=currency, date=owner.today()))
        return self.wallets[-1]


def _fitted(name: str) -> str:
    return name.replace("\0", "")[:LONGEST_WALLET_NAME]
