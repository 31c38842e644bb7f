"""Everything that the player decides about one file. It is stored with the upload as JSON."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from accounts.models import Player
from sessions_log.queries.mappings import mappings_of
from sessions_log.queries.stables import stables_of
from sessions_log.reading import File, Options, Reading
from sessions_log.reading.options import ALL, answers_for, bare
from sessions_log.reading.reader import Data
from sessions_log.reading.result import FromSites
from sessions_log.reading.tabular import TableFile

OWN_WALLET = "own"  # a wallet for that site alone
MINE = "mine"  # the usual wallet among the player's own, and never a stable's
KEEP, UPDATE, ADD = CHANGED = "keep", "update", "add"  # what to do with rows that have changed
_SITE = "site:"  # begins the key of what is remembered of a site
_LAYOUT = ("encoding", "separator", "header_row", "rows")
_UNSAID = ("currency", "live", "time_zone", "wallet", "sites", "wallet_per_site")


def part_key(site: str, currency: str) -> str:
    """The key in `Choices.sites` of the answer to whose money a site's rows in a currency are."""
    return f"{''.join(filter(str.isprintable, site))} ({currency})"  # it names a form's field


@dataclass
class Choices:
    answers: list[list[str]] = field(default_factory=list)  # option and value, oldest first

    # Where the file does not say. Blank is the player's own.
    currency: str = ""
    live: bool | None = None  # None is live
    time_zone: str = ""
    wallet: str = ""  # a UUID
    sites: dict[str, str] = field(default_factory=dict)  # a wallet's UUID, OWN_WALLET or MINE
    wallet_per_site: bool = False  # for the sites that are not listed there
    rates: dict[str, str] = field(default_factory=dict)  # by currency, for days with none known

    deleted_too: bool = False
    skip_doubles: bool = False
    replace_bankroll: bool = False
    adopt_currency: bool | None = None  # None: only if it is the one chosen above
    changed: str = KEEP

    known_by: list[str] | None = None  # the file's `reading.Known`; None until it has been read
    remembered: dict[str, str] = field(default_factory=dict)  # answers from an earlier import
    forget: bool = False
    # With a stable, an earlier import's wallets are not answers, since a deal may have begun or
    # ended. `usual` is its `sites`, with its `wallet` under a blank.
    usual: dict[str, str] = field(default_factory=dict)
    chosen_for_others: list[str] = field(default_factory=list)  # sheets with the same headers

    # By site, for its own files. The command's flags are under ALL.
    site_zones: dict[str, str] = field(default_factory=dict)
    site_currencies: dict[str, str] = field(default_factory=dict)
    screen_names: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._of_tables: dict[str, Any] = {}  # to remember, where there are several files

    def options(self, owner: Player | None = None) -> Options:
        currency, zone = (owner.currency, owner.time_zone) if owner else ("USD", "")
        options = Options(
            self.currency or currency,
            self.live is not False,
            self.time_zone or zone,
            remembered=self.remembered,
            site_zones=self.site_zones,
            site_currencies=self.site_currencies,
            screen_names=self.screen_names,
        )
        for option, value in self.answers:
            options = options.answered(option, value)
        return options

    def read(self, data: Data | File, owner: Player | None) -> Reading:
        file = data if isinstance(data, File) else File(data)
        if owner and not self.forget and not file.table(self.options(owner)):
            self._recall_sites(owner)

        def read_table(table: TableFile, number: int | None) -> Reading:
            if number is None:
                return self._read_table(table, owner)
            own = replace(self, answers=answers_for(number, self.answers))
            found = own._read_table(table, owner)
            self._of_tables |= own.to_remember(found)
            return found

        return file.read(self.options(owner), read_table)

    def _read_table(self, file: TableFile, owner: Player | None) -> Reading:
        """Until a currency is chosen, this chooses the one that the cells are formatted in."""
        if owner and self.known_by is None:
            self.known_by = list(file.known_by() or ())
            self._recall(owner)
        options = self.options(owner)
        found = file.read(options)
        if self.currency or found.shown_currency in ("", options.currency):
            return found
        self.currency = found.shown_currency
        del found  # two readings of a large file need not be in memory at once
        return file.read(self.options(owner))

    def answer(self, option: str, value: str) -> None:
        """Raises ValueError if `value` is no answer to it."""
        Options().answered(option, value)
        # A column's newest role must come last, to win that role from another column.
        subject = _subject(option, value)
        self.answers = [each for each in self.answers if _subject(*each) != subject]
        self.answers.append([option, value])

    def to_remember(self, found: Reading) -> dict[str, Any]:
        """For `ImportBatch.mappings`."""
        if not self.known_by:
            return self._of_tables | self._of_sites(found.from_sites)
        headers, *ends = self.known_by
        layout = {option: value for option, value in self.answers if option in _LAYOUT}
        unsaid = {name: getattr(self, name) for name in _UNSAID}
        unsaid |= {"wallet": self.wallet or self.usual.get("", ""), "sites": self._all_sites}
        return {headers: {"answers": found.answers, "ends": ends, "layout": layout, **unsaid}}

    @property
    def _all_sites(self) -> dict[str, str]:
        usual = {site: each for site, each in self.usual.items() if site and not self.wallet}
        return self.sites | {site: each for site, each in usual.items() if not self.sites.get(site)}

    def _of_sites(self, found: FromSites | None) -> dict[str, Any]:
        if not found:
            return {}
        names = self.screen_names | found.screen_names
        zones = self.site_zones | found.zones
        currencies, wallets = self.site_currencies | found.currencies, self._all_sites
        return {
            _SITE + site: {
                "answers": {"player": names[site]} if site in names else {},
                "time_zone": zones.get(site, ""),
                "currency": currencies.get(site, ""),
                "sites": {site: wallets[site]} if site in wallets else {},
            }
            for site in sorted(found.sites)
        }

    def _recall_sites(self, owner: Player) -> None:
        has_stables = bool(stables_of(owner))
        for key, earlier in mappings_of(owner).items():
            if (site := key.removeprefix(_SITE)) == key:
                continue
            if name := earlier["answers"].get("player"):
                self.screen_names.setdefault(site, name)
            for chosen, name in (self.site_zones, "time_zone"), (self.site_currencies, "currency"):
                if earlier[name] and ALL not in chosen:
                    chosen.setdefault(site, earlier[name])
            if has_stables:
                self.usual |= earlier["sites"]
            elif not (self.wallet or self.wallet_per_site):
                self.sites = earlier["sites"] | self.sites

    def _recall(self, owner: Player) -> None:
        """Answers hold for any file with these headers, and the rest only for this one, grown."""
        if self.forget or not self.known_by:
            return
        headers, *ends = self.known_by
        if not (earlier := mappings_of(owner, headers).get(headers)):
            return
        self.remembered = earlier["answers"]
        same = [ours == theirs for ours, theirs in zip(ends, earlier["ends"], strict=False)]
        if stables_of(owner):
            wallets = {"": earlier["wallet"], **earlier["sites"]}
            earlier |= {"wallet": "", "sites": {}}
            if any(same):
                self.usual = wallets
            else:
                of_no_site = (key for key in wallets if key[:2] in ("", " ("))
                self.chosen_for_others = [wallets[key] for key in of_no_site]
        if not any(same):
            return
        for name in _UNSAID:
            if getattr(self, name) == getattr(Choices(), name):
                setattr(self, name, earlier[name])
        given = {option for option, _value in self.answers}
        for option, value in earlier["layout"].items():
            # A last row would cut off the rows that were added below it.
            value = value.rstrip("0123456789") if option == "rows" and not all(same) else value
            with suppress(ValueError):
                if option in _LAYOUT and option not in given and value != "-":
                    self.answer(option, value)


def _subject(option: str, value: str) -> tuple[str, str]:
    return option, value.rpartition("=")[0] if bare(option) in ("column", "table") else ""
