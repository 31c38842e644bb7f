from collections.abc import Iterable
from copy import deepcopy
from decimal import Decimal
from typing import Any

from django import forms
from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.places import time_zone_choices
from notation import formatting
from notation.currencies import currency_choices
from sessions_log.forms.fields import WHERE, RateField, SwitchField, rate_label
from sessions_log.importing.choices import CHANGED, MINE, OWN_WALLET, Choices
from sessions_log.importing.owners import Part
from sessions_log.models import Wallet
from sessions_log.reading import limits
from sessions_log.reading.files.sources import Source, name_of, together
from sessions_log.services import uploads

SITE, RATE, ZONE, CURRENCY = "site:", "rate:", "zone:", "currency:"
_ROW_FIELDS = ("header_row", "first_row", "last_row")
TICKS = ("replace_bankroll", "adopt_currency", "deleted_too", "skip_doubles")


def too_large() -> str:
    return str(limits.too_large(uploads.LARGEST))


def too_many() -> str:
    message = _("Choose at most %s files, or put them in a zip.")
    return message % formatting.number(settings.DATA_UPLOAD_MAX_NUMBER_FILES)


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        return [forms.FileField.clean(self, each) for each in data or ()]


class UploadForm(forms.Form):
    file = FilesField(label=_("Files"), required=False, allow_empty_file=True)
    rows = forms.CharField(
        label=_("Rows, with their header"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        files, rows = self.cleaned_data.get("file", ()), self.cleaned_data.get("rows", "")
        if sum(each.size for each in files) > uploads.LARGEST:
            raise ValidationError({"file": too_large()})
        if not (files or rows.strip() or self.errors):
            raise ValidationError({"file": _("Choose a file, or paste some rows.")})

    def named_data(self) -> tuple[str, bytes]:
        if len(files := self.cleaned_data["file"]) == 1:
            return files[0].name, files[0].read()
        if files:
            sources = (Source.of(each.read(), each.name) for each in files)
            return name_of([each.name for each in files]), together(sources)
        return "", self.cleaned_data["rows"].encode("utf-8-sig", errors="replace")


def _row_field(label: Any, least: int = 1) -> forms.IntegerField:
    widget = forms.NumberInput({"inputmode": "numeric", "data-typed": True})
    return forms.IntegerField(
        label=label, min_value=least, max_value=limits.ROWS, required=False, widget=widget
    )


class ChoicesForm(forms.Form):
    """A preview shows only some of these fields, and those that it leaves out keep their value."""

    currency = forms.ChoiceField(label=_("Currency"), required=False)
    where = SwitchField(label=_("Played"), choices=WHERE, required=False)
    time_zone = forms.ChoiceField(label=_("Time zone"), required=False)
    wallet = forms.ChoiceField(label=_("Wallet"), required=False)
    changed = forms.ChoiceField(choices=[(each, each) for each in CHANGED], required=False)
    player = forms.CharField(label=_("Screen name"), max_length=100, required=False)
    header_row = _row_field(_("Row of the headings"), least=0)
    first_row = _row_field(_("Read from row"))
    last_row = _row_field(_("To row"))

    def __init__(self, data: QueryDict | None, owner: Player, choices: Choices) -> None:
        self.owner, self.choices = owner, choices
        wallets = Wallet.objects.filter(owner=owner).select_related("stable")
        self.wallets = {str(each.uuid): each for each in wallets}
        options = choices.options(owner)
        initial = {
            "currency": options.currency,
            "where": "live" if options.live else "online",
            "time_zone": options.time_zone,
            "wallet": choices.wallet,
            "header_row": options.header_row,
            "first_row": options.rows.partition("-")[0],
            "last_row": options.rows.partition("-")[2],
        }
        super().__init__(data, initial=initial)
        mine = [options.currency, *(each.currency for each in self.wallets.values())]
        self._named = [(key, str(wallet)) for key, wallet in self.wallets.items()]
        lists: dict[str, Any] = {
            "currency": currency_choices(formatting.locale(), owner.currency, *mine),
            "time_zone": time_zone_choices(options.time_zone),
            "wallet": [
                ("", _("Automatic") if self.has_stables else _("By currency")),
                *self._named,
            ],
        }
        for name, each in lists.items():
            self.fields[name].choices = each  # type: ignore[attr-defined]
        sent = list(data or ())
        self._lists = lists

        def named(prefix: str) -> list[str]:
            return [name.removeprefix(prefix) for name in sent if name.startswith(prefix)]

        self.site_fields(named(SITE))
        self.rate_fields(named(RATE))
        self.unsaid_by_sites(*(dict.fromkeys(named(each), "") for each in (ZONE, CURRENCY)))

    @property
    def has_stables(self) -> bool:
        return any(each.stable_id for each in self.wallets.values())

    def unsaid_by_sites(
        self, zones: dict[str, str], currencies: dict[str, str]
    ) -> list[forms.BoundField]:
        """Each site is given with what its files are now taken to have."""
        bound = []
        for site, zone in zones.items():
            label, choices = _("Time zone at %s") % site, time_zone_choices(zone or "UTC")
            field = forms.ChoiceField(label=label, choices=choices, required=False)
            bound.append(self._added(ZONE + site, field, zone))
        for site, code in currencies.items():
            label, choices = _("Currency at %s") % site, self._lists["currency"]
            field = forms.ChoiceField(label=label, choices=choices, required=False)
            bound.append(self._added(CURRENCY + site, field, code))
        return bound

    def site_fields(self, sites: Iterable[str]) -> list[forms.BoundField]:
        offered = [("", _("Automatic")), (OWN_WALLET, _("A wallet of its own")), *self._named]
        offered[1:1] = [(MINE, _("My money"))] * self.has_stables
        bound = []
        for site in filter(str.isprintable, sites):
            field = forms.ChoiceField(label=site, choices=offered, required=False)
            bound.append(self._added(SITE + site, field, self.choices.sites.get(site)))
        return bound

    def owner_fields(self, parts: Iterable[Part]) -> list[forms.BoundField]:
        bound = []
        for part in parts:
            fitting = (e for e in self._named if self.wallets[e[0]].currency == part.currency)
            offered = [("", _("Choose…")), (MINE, _("My money")), *fitting]
            site = part.site or _("Rows with no site")
            label = f"{site} ({part.currency})"
            field = forms.ChoiceField(label=label, choices=offered, required=False)
            bound.append(self._added(SITE + part.key, field, self.choices.sites.get(part.key)))
        return bound

    def rate_fields(self, currencies: Iterable[str], to: str = "") -> list[forms.BoundField]:
        rates, bound = self.choices.rates, []
        for code in filter(str.isalpha, currencies):
            field = RateField(label=rate_label(code, to))
            typed = Decimal(rates[code]) if code in rates else None
            bound.append(self._added(RATE + code, field, typed))
        return bound

    def _added(self, name: str, field: forms.Field, initial: Any) -> forms.BoundField:
        self.fields[name], self.initial[name] = field, initial
        return field.get_bound_field(self, name)

    def chosen(self) -> Choices:
        """The earlier choices with the valid part of what was sent."""
        self.is_valid()
        sent = {name: value for name, value in self.cleaned_data.items() if name in self.data}
        old = self.choices
        new = deepcopy(old)
        if sent.get("where") not in (None, "", self.initial["where"]):
            new.live = sent["where"] == "live"
        if sent.get("time_zone") not in (None, self.initial["time_zone"]):
            new.time_zone = sent["time_zone"]
        new.changed = sent.get("changed") or old.changed
        new.wallet = sent.get("wallet", old.wallet)
        if sent.get("currency") not in (None, "", self.initial["currency"]):
            new.currency, new.adopt_currency = sent["currency"], None
        elif new.wallet and new.wallet != old.wallet:
            new.currency = self.wallets[new.wallet].currency
        for name, value in sent.items():
            if name.startswith(SITE):
                new.sites[name.removeprefix(SITE)] = value
            elif name.startswith(ZONE):
                new.site_zones[name.removeprefix(ZONE)] = value
            elif name.startswith(CURRENCY):
                new.site_currencies[name.removeprefix(CURRENCY)] = value
            elif name.startswith(RATE):
                new.rates[name.removeprefix(RATE)] = str(value or "")
        new.rates = {code: rate for code, rate in new.rates.items() if rate}
        # A box that is not ticked sends nothing, so the page sends a "no" before each.
        for name in TICKS:
            if name in self.data and (name != "adopt_currency" or new.currency == old.currency):
                setattr(new, name, self.data[name] == "yes")
        self._answer(new, sent)
        return new

    def _answer(self, choices: Choices, sent: dict[str, Any]) -> None:
        data: Any = self.data
        answers = [f"column={value}" for value in data.getlist("column") if value]
        typed = {name: "" if value is None else str(value) for name, value in sent.items()}
        header, first, last = (typed.get(name, self.initial[name]) for name in _ROW_FIELDS)
        if header != self.initial["header_row"]:
            answers.append(f"header_row={header}")
        if (first, last) != (self.initial["first_row"], self.initial["last_row"]):
            answers.append(f"rows={first}-{last}" if first or last else "rows=")
        answers += [f"player={sent['player']}"] if sent.get("player") else []
        for answer in filter(None, answers + data.getlist("answer")):
            option, _equals, value = answer.replace("\0", "").partition("=")
            try:
                choices.answer(option, value)
            except ValueError as error:
                self.add_error(None, str(error))
