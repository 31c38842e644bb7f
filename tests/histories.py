"""Random lives of a log: rows of every kind, then edits, deletions and undoing."""

import datetime as dt
from contextlib import suppress
from decimal import Decimal
from random import Random
from uuid import uuid4

from django.core.exceptions import ValidationError
from hypothesis import strategies as st

from accounts.models import Player
from sessions_log.models import (
    Chop,
    Deletion,
    Movement,
    Period,
    Rebuy,
    Session,
    Stable,
    Stake,
    Ticket,
    Wallet,
)
from sessions_log.rules import time
from sessions_log.rules.rates import Rate, Source
from sessions_log.services import backers, bulk, corrections, deletion, stables, tickets
from sessions_log.services.draft import Draft
from sessions_log.services.movements import add_movement, save_movements
from sessions_log.services.sessions import save_session
from tests.logbook import Logbook

TEXTS = ["", "Club", "São João", "=1+1", "@name", "-2", 'say "hi", <b>', "007"]
ZONES = ["UTC", "America/Sao_Paulo", "America/New_York"]


def histories(longest=40):
    """A strategy of functions: call one with a player to fill their log."""
    return st.builds(History, st.integers(0, 2**32), st.integers(longest // 3, longest))


def stable_histories(longest=60):
    return st.builds(StableHistory, st.integers(0, 2**32), st.integers(longest // 2, longest))


def new_player(**fields):
    return Player.objects.create(username=uuid4().hex, **fields)


class History:
    KINDS = ("deposit", "bonus", "withdrawal", "expense", "move")

    def __init__(self, seed, length):
        self.seed, self.length = seed, length

    def __repr__(self):
        return f"{type(self).__name__}({self.seed}, {self.length})"

    def __call__(self, owner):
        self.owner, self.random = owner, Random(self.seed)
        log = Logbook(owner)
        self.wallets = [log.start_with(self.random.randrange(5000))]
        for currency, rate in [
            (owner.currency, None),
            ("EUR", None),
            ("JPY", None),
            ("USDT", "0.9987"),
        ]:
            if self.random.random() < 0.5:
                balance = self.random.randrange(900)
                self.wallets.append(log.wallet(currency, "Site", balance, "2025-01-02", rate))
        steps = [self.session] * 8 + [self.movement, self.edit, self.delete] * 2
        steps += [self.gift, self.end_ticket, self.undo, self.correct, self.move_rows, self.settle]
        steps += self.more_steps(log)
        for _ in range(self.length):
            with suppress(ValidationError):  # a refusal must leave the log as it was
                self.random.choice(steps)()

    def more_steps(self, log):
        return []

    def sometimes(self, chance=0.25):
        return self.random.random() < chance

    def any_of(self, model, **only):
        rows = list(model.objects.filter(owner=self.owner, **only).order_by("id"))
        if not rows:
            raise ValidationError("nothing to pick")
        return self.random.choice(rows)

    def day(self):
        return dt.date(2025, 10, 28) + dt.timedelta(days=self.random.randrange(8))

    def amount(self, wallet):
        return (
            self.random.randrange(1, 600) * 100
            if wallet.currency == "JPY"
            else self.random.randrange(1, 60000)
        )

    def row(self):
        wallet = self.random.choice(self.wallets)
        texts = {"venue": self.random.choice(TEXTS), "notes": self.random.choice(TEXTS)}
        return wallet, {"wallet": wallet, "date": self.day(), **texts}

    def rated(self, row):
        if row.currency != self.owner.currency and self.sometimes():
            value = Decimal(self.random.randrange(5, 6000)) / 1000
            row.set_rate(self.owner.currency, Rate(value, Source.TYPED, row.date))
        return row

    def session(self):
        wallet, shared = self.row()
        session = Session(live=self.sometimes(0.5), time_zone=self.random.choice(ZONES), **shared)
        draft = Draft(
            self.rated(session), self.random.sample(["deep", "=tired"], self.random.randrange(3))
        )
        for name in ("expenses", "rakeback", "transfer"):
            setattr(session, name, self.amount(wallet) * self.sometimes())
        session.transfer *= self.random.choice([1, -1])
        if self.sometimes(0.1):
            session.result = self.amount(wallet) - self.amount(wallet)
        else:
            self.buy_in(draft, wallet)
        self.clock(draft)
        save_session(self.owner, draft)

    def buy_in(self, draft, wallet):
        session = draft.session
        draft.rebuys = [Rebuy(amount=self.amount(wallet)) for _ in range(self.sometimes())]
        session.buy_in = self.amount(wallet) + sum(rebuy.amount for rebuy in draft.rebuys)
        session.cash_out = self.random.choice([None, 0, *(self.amount(wallet) for _ in range(4))])
        if self.sometimes(0.5):
            self.tournament(draft, wallet)
        else:
            session.stakes, session.big_blind, session.game = "1/2", 200, self.random.choice(TEXTS)
            session.hands = self.random.choice([None, 250])
        for kind in self.random.sample(Stake.Kind.values, self.random.choice([0, 0, 1, 2])):
            percent, markup = Decimal(self.random.randrange(1, 4500)) / 100, Decimal("1.15")
            terms = (
                {"markup": markup} if kind == "sold" else {"their_cash_out": self.amount(wallet)}
            )
            draft.backers.append(Stake(backer="Backer A", kind=kind, percent=percent, **terms))

    def tournament(self, draft, wallet):
        session = draft.session
        session.kind, session.name = "tournament", self.random.choice(TEXTS)
        session.entries = 1 + len(draft.rebuys)
        session.field_size, session.place = self.random.choice([(None, None), (90, 7)])
        if session.cash_out and self.sometimes():
            session.bounties = session.cash_out
        if session.cash_out is not None and self.sometimes(0.5):
            draft.tickets_won = [Ticket(face_value=self.amount(wallet))]
            session.cash_out += draft.tickets_value
        with suppress(ValidationError):
            ticket = self.any_of(Ticket, wallet__currency=wallet.currency)
            session.paid_with = ticket if ticket.is_held or self.sometimes() else None

    def clock(self, draft):
        session, random = draft.session, self.random
        start = time.epoch(session.date, dt.time(random.randrange(17, 24)), session.time_zone)
        for _ in range(random.choice([0, 1, 1, 2])):
            draft.periods.append(Period(start=start, end=start + random.randrange(1, 400) * 60))
            start = draft.periods[-1].end + random.choice([1800, 60000])
        if self.sometimes():
            session.duration = random.randrange(1, 40) * 900

    def movement(self):
        wallet, shared = self.row()
        kind = self.random.choice(self.KINDS)
        amount = self.amount(wallet) * (-1 if kind in Movement.OUTGOING else 1)
        movement = Movement(kind=kind, amount=amount, **shared)
        if kind == "move":
            movement.to_wallet = self.random.choice(self.wallets)
            movement.to_amount = self.amount(movement.to_wallet)
        add_movement(self.owner, self.rated(movement))

    def gift(self):
        wallet = self.random.choice(self.wallets)
        tickets.add_gift(
            self.owner, Ticket(wallet=wallet, date=self.day(), face_value=self.amount(wallet))
        )

    def end_ticket(self):
        ticket, end = self.any_of(Ticket), self.random.choice(["sold", "expired", ""])
        tickets.end_ticket(
            self.owner, ticket, end, dt.date(2025, 12, 1), self.amount(ticket.wallet)
        )

    def edit(self):
        if self.sometimes():
            movement = self.any_of(Movement, ticket=None, chop=None)
            movement.date, movement.amount = self.day(), movement.amount * 2
            return save_movements(self.owner, [movement])
        draft = Draft.of(self.any_of(Session, result=None))
        session = draft.session
        if self.sometimes():
            draft.tickets_won, session.paid_with = [], None
        session.date, session.bounties = self.day(), 0
        session.buy_in += self.amount(session.wallet)
        session.cash_out = self.amount(session.wallet) + draft.tickets_value
        return save_session(self.owner, draft)

    def move_rows(self):
        rows = Session.objects.filter(pk=self.any_of(Session).pk), Movement.objects.none()
        bulk.edit_rows(self.owner, *rows, {"wallet": self.any_of(Wallet)})

    def delete(self):
        name, model = self.random.choice(
            [("sessions", Session)] * 3 + [("movements", Movement), ("gifts", Ticket)]
        )
        deletion.delete(self.owner, **{name: model.objects.filter(pk=self.any_of(model).pk)})

    def undo(self):
        deletion.restore(self.owner, self.any_of(Deletion))

    def correct(self):
        wallet = self.any_of(Wallet)
        corrections.set_real_balance(self.owner, wallet, self.amount(wallet))

    def settle(self):
        for account in backers.accounts_of(self.owner).values():
            backers.settle(self.owner, account.backer, account.currency, account.owed)


class StableHistory(History):
    """With two deals, their chops and changes of terms. Its rows have jackpots too."""

    KINDS = (*History.KINDS, "jackpot")
    RATES = {"USDT": "0.9987"}

    def more_steps(self, log):
        self.log, random = log, self.random
        for name in ("Aces", "Kings"):
            codes = random.sample(["USD", "EUR", "JPY", "USDT"], random.choice([1, 1, 2]))
            wallets = [
                log.wallet(code, name, random.randrange(900), "2025-01-02", self.RATES.get(code))
                for code in codes
            ]
            terms = {"share": random.choice([50, "33.3333", 70]), "makeup": random.randrange(99)}
            more = {"currency": random.choice(codes), "shares_rakeback": self.sometimes(0.5)}
            log.stable(*wallets, name=name, **terms, **more)
            self.wallets += wallets
        return [self.win, self.chop] * 3 + [self.undo_chop, self.change_share]

    def win(self):
        wallet = self.any_of(Wallet, stable__isnull=False)
        result = self.random.randrange(1, 3000) * (150 if wallet.currency == "JPY" else 1)
        self.log.session(str(self.day()), result=result, wallet=wallet)

    def chop(self):
        stable = self.any_of(Stable)
        wallets = self.any_of(Wallet, stable=stable), self.any_of(Wallet, stable=None)
        day = self.random.choice([self.day(), dt.date(2025, 12, 2)])
        amount = self.random.choice([None, None, 0, self.random.randrange(1, 300)])
        self.log.chop(stable, str(day), amount, *wallets)

    def undo_chop(self):
        deletion.delete(self.owner, chops=Chop.objects.filter(pk=self.any_of(Chop).pk))

    def change_share(self):
        stable = self.any_of(Stable)
        stable.player_share = Decimal(self.random.randrange(10001)) / 100
        stables.save_stable(self.owner, stable, list(stable.wallets.all()))
