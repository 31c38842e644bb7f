from decimal import Decimal

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from sessions_log.models.owned import rule
from sessions_log.models.row import Row
from sessions_log.rules import money
from sessions_log.rules.formats import Format
from sessions_log.rules.limits import LONGEST_NAME

FORMAT_LABELS = {
    Format.REGULAR.value: _("Regular"),
    Format.PKO.value: _("Knockout"),
    Format.MYSTERY.value: _("Mystery"),
    Format.SATELLITE.value: _("Satellite"),
    Format.SPIN.value: _("Spin"),
    Format.SNG.value: _("Sit & Go"),
}
_HAS_RESULT = Q(cash_out__isnull=False) | Q(result__isnull=False)


class Session(Row):
    class Kind(models.TextChoices):
        CASH = "cash", _("Cash game")
        TOURNAMENT = "tournament", _("Tournament")

    class State(models.TextChoices):
        OPEN = "open", _("No cash-out yet")
        RUNNING = "running", _("Running")
        PAUSED = "paused", _("Paused")
        BAGGED = "bagged", _("Bagged")
        FINISHED = "finished", _("Finished")

    class Cashed(models.IntegerChoices):
        UNKNOWN = -1
        NO = 0
        YES = 1

    TIMED = (State.RUNNING, State.PAUSED, State.BAGGED)  # a timer is still counting, or will again
    CASH_ONLY = ("stakes", "big_blind", "rake")

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.CASH)
    live = models.BooleanField(default=True)
    state = models.CharField(max_length=8, choices=State, default=State.OPEN)
    game = models.CharField(max_length=LONGEST_NAME, blank=True)
    stakes = models.CharField(max_length=LONGEST_NAME, blank=True)
    big_blind = models.BigIntegerField(null=True, blank=True)
    hands = models.PositiveIntegerField(null=True, blank=True)
    rake = models.BigIntegerField(null=True, blank=True)  # the player's share; it changes no net

    # `date` and `start_time` are local to `time_zone`. The clock's other times are periods.
    time_zone = models.CharField(max_length=64, default="UTC")
    start_time = models.TimeField(null=True, blank=True)
    duration = models.PositiveIntegerField(null=True, blank=True)  # seconds, where stated

    buy_in = models.BigIntegerField(null=True, blank=True)  # rebuys and add-ons included
    cash_out = models.BigIntegerField(null=True, blank=True)  # bounties and tickets included
    result = models.BigIntegerField(null=True, blank=True)  # stated alone, before expenses
    expenses = models.BigIntegerField(default=0)
    rakeback = models.BigIntegerField(default=0)
    transfer = models.BigIntegerField(default=0)  # a deposit, or below zero a withdrawal
    unnamed_staking = models.BigIntegerField(default=0)  # a file's total, with no backers named
    withheld = models.BigIntegerField(default=0)  # tax on the prize; it changes no other figure

    name = models.CharField(max_length=LONGEST_NAME, blank=True)
    format = models.CharField(max_length=10, choices=FORMAT_LABELS, blank=True)
    site = models.CharField(max_length=LONGEST_NAME, blank=True)  # the site that issued `number`
    number = models.CharField(max_length=LONGEST_NAME, blank=True)
    entries = models.PositiveIntegerField(default=1)
    field_size = models.PositiveIntegerField(null=True, blank=True)
    place = models.PositiveIntegerField(null=True, blank=True)
    bounties = models.BigIntegerField(default=0)
    stated_cashed = models.SmallIntegerField(choices=Cashed, null=True, blank=True)  # by a file
    paid_with = models.ForeignKey(
        "Ticket", models.SET_NULL, null=True, blank=True, db_index=False, related_name="uses"
    )

    # For imports: this row's fingerprints in other files, and the multi-day event it is part of.
    other_fingerprints = models.TextField(blank=True)  # separated by spaces
    series = models.CharField(max_length=LONGEST_NAME, blank=True)
    later_day = models.BooleanField(default=False)  # while its first day is not in the log

    # Derived, so that a career can be read as plain integers. They are 0 where there is none.
    staking = models.BigIntegerField(default=0)
    cashed = models.SmallIntegerField(choices=Cashed, default=Cashed.UNKNOWN)
    began = models.BigIntegerField(default=0)
    seconds = models.BigIntegerField(default=0)
    in_parts = models.BooleanField(default=False)
    home_net = models.BigIntegerField(default=0)
    home_buy_in = models.BigIntegerField(default=0)
    home_cash_out = models.BigIntegerField(default=0)
    home_bounties = models.BigIntegerField(default=0)
    home_expenses = models.BigIntegerField(default=0)
    home_staking = models.BigIntegerField(default=0)
    home_rakeback = models.BigIntegerField(default=0)
    home_transfer = models.BigIntegerField(default=0)

    class Meta(Row.Meta):
        constraints = [
            *Row.Meta.constraints,
            rule("kind", Q(kind__in=["cash", "tournament"])),
            rule("money", Q(result=None) ^ Q(buy_in=None)),
            rule("result_alone", Q(result=None) | Q(cash_out=None)),
            rule("finished", ~Q(state="finished") ^ _HAS_RESULT),
            rule("signs", Q(buy_in__gte=0, cash_out__gte=0, expenses__gte=0, rakeback__gte=0)),
            rule("bounties", Q(bounties__gte=0, bounties__lte=F("cash_out"))),
            rule("withheld", Q(withheld__gte=0)),
            rule("format", Q(format="") | Q(kind="tournament")),
            rule("rake", Q(rake=None) | Q(kind="cash", rake__gte=0)),
            rule("counts", Q(big_blind__gt=0, entries__gt=0, place__gt=0, field_size__gt=0)),
            models.UniqueConstraint(
                fields=["paid_with"],
                condition=Q(deleted=None, paid_with__isnull=False),
                name="ticket_spent_once",
            ),
        ]
        indexes = [
            *Row.Meta.indexes,
            # The log's running bankrolls and totals are read from this index alone.
            models.Index(
                fields=[
                    *("owner", "deleted", "position", "sequence", "change"),
                    *("home_net", "began", "seconds", "state"),
                ],
                name="session_in_order",
            ),
            models.Index(
                fields=["paid_with"], condition=Q(paid_with__isnull=False), name="session_ticket"
            ),
            # Also serves the wallets' totals and the search for sessions played in parts.
            models.Index(
                fields=["owner", "deleted", "state", "wallet", "own_change", "in_parts"],
                name="session_state",
            ),
            models.Index(
                fields=["owner", "deleted", "venue", "game", "stakes", "format"],
                name="session_names",
            ),
        ]

    def __str__(self) -> str:
        return " · ".join(filter(None, [self.what, self.venue])) or self.get_kind_display()

    def get_absolute_url(self) -> str:
        return reverse("edit_session", args=[self.uuid])

    @property
    def what(self) -> str:
        """The tournament's name, or else the stakes and the game."""
        return self.name or f"{self.stakes} {self.game}".strip()

    @property
    def is_tournament(self) -> bool:
        return self.kind == self.Kind.TOURNAMENT

    @property
    def amounts(self) -> money.Amounts:
        return money.Amounts(
            self.buy_in,
            self.cash_out,
            self.result,
            self.expenses,
            self.staking,
            self.rakeback,
            self.transfer,
        )

    @property
    def net(self) -> int | None:
        return self.amounts.net

    @property
    def table_result(self) -> int | None:
        """The net before backers and swaps."""
        return self.amounts._replace(staking=0).net

    @property
    def net_in_big_blinds(self) -> Decimal | None:
        if self.is_tournament or self.net is None:
            return None
        return money.per(self.net, self.big_blind or 0)

    @property
    def home_hourly(self) -> Decimal | None:
        return money.hourly(None if self.net is None else self.home_net, self.seconds)
