"""Random histories through the API, against books kept here with none of the product's code.

A Brazilian plays for a stable in dollars and one in reais, and for themselves.
"""

import random
from decimal import ROUND_HALF_UP, Context, Decimal
from uuid import UUID

import pytest

from sessions_log.rates.ecb import bundled
from sessions_log.services import currency

DAYS = sorted(day for day in bundled() if (day.year, day.month) == (2025, 3))
SIGNS = {"deposit": 1, "withdrawal": -1, "bonus": 1, "jackpot": 1, "expense": -1}
ZERO = Decimal(0)


def rounded(amount):
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def published(of, to, day):
    prices = bundled()[day]
    return Context(prec=6).divide(Decimal(prices[to]), Decimal(prices[of]))


class Books:
    def __init__(self, api, seed):
        self.api, self.random = api, random.Random(seed)
        self.wallets = {api.get("wallets").json()["items"][0]["id"]: ("BRL", None)}
        self.rows, self.trash, self.chops, self.deals = {}, {}, {}, {}
        self.add_wallet("USD", None)
        for code, others in (("USD", ["BRL", "CHIPS"]), ("BRL", ["USD", "CHIPS"])):
            key = self.new_id()
            terms = {
                "name": key,
                "currency": code,
                "player_share": self.random.choice(["50", "33.3333", "0", "100"]),
                "opening_makeup": str(self.amount(300)),
                "shares_rakeback": self.random.random() < 0.5,
                "wallets": [self.add_wallet(each, key) for each in (code, *others)],
            }
            self.post_twice("stables", id=key, **terms)
            self.deals[key] = terms

    def new_id(self):
        return str(UUID(int=self.random.getrandbits(128), version=4))

    def amount(self, most):
        return Decimal(self.random.randint(1, most * 100)) / 100

    def post_twice(self, path, **body):
        first, again = (self.api.post(path, **body) for _each in range(2))
        assert (first.status_code, again.status_code) == (201, 200), (first.text, again.text)
        assert first.json() == again.json()
        return first.json()

    def add_wallet(self, code, deal):
        key, rate = self.new_id(), {"rate": "2"} if code == "CHIPS" else {}
        self.post_twice("wallets", id=key, name=key, currency=code, date="2025-01-02", **rate)
        self.wallets[key] = code, deal
        return key

    def wallet_of(self, deal):
        return self.random.choice([key for key, (_, of) in self.wallets.items() if of == deal])

    def add_row(self):
        wallet, day = self.random.choice(list(self.wallets)), self.random.choice(DAYS)
        kind = self.random.choice([*SIGNS, *["session"] * 7])
        row = {"wallet": wallet, "day": day, "kind": kind, "rate": None}
        body = {"id": self.new_id(), "wallet": wallet, "date": str(day)}
        code = self.wallets[wallet][0]
        if code == "CHIPS" or (code == "USD" and self.random.random() < 0.5):
            row["rate"] = 1 + self.amount(5)
            body["rate"] = str(row["rate"])
        if kind == "session":
            most = {"buy_in": 200, "cash_out": 500, "expenses": 5, "rakeback": 9}
            amounts = {name: self.amount(each) for name, each in most.items()}
        else:
            amounts, body["kind"] = {"amount": self.amount(100)}, kind
        path = "sessions" if kind == "session" else "movements"
        self.post_twice(path, **body, **{name: str(each) for name, each in amounts.items()})
        self.rows[f"{path}/{body['id']}"] = row | amounts

    def correct_row(self):
        if path := self.any_of(self.rows):
            row, version = self.rows[path], self.api.get(path).json()["version"]
            name = "cash_out" if row["kind"] == "session" else "amount"
            code = self.wallets[row["wallet"]][0]
            alike = [key for key, (each, _) in self.wallets.items() if each == code]
            row.update({name: self.amount(500), "wallet": self.random.choice(alike)})
            changes = {name: str(row[name]), "wallet": row["wallet"]}
            assert self.api.patch(path, version=version, **changes).status_code == 200

    def delete_row(self):
        if path := self.any_of(self.rows):
            assert self.api.send("DELETE", path).status_code == 204
            self.trash[path] = self.rows.pop(path)

    def restore_row(self):
        if path := self.any_of(self.trash):
            assert self.api.post(f"{path}/restore").status_code == 200
            self.rows[path] = self.trash.pop(path)

    def undo_chop(self):
        if key := self.any_of(self.chops):
            assert self.api.send("DELETE", f"chops/{key}").status_code == 204
            del self.chops[key]

    def any_of(self, things):
        return self.random.choice(list(things)) if things else None

    def chop(self):
        deal, day = self.any_of(self.deals), self.random.choice([*DAYS, *DAYS[-1:] * 20])
        terms, asked = self.deals[deal], self.random.choice([None, None, self.amount(400)])
        later = [each for each in self.chops.values() if each["deal"] == deal and each["day"] > day]

        def there_is(at, name):
            days = [day, *(each["day"] for each in later if each[name])]
            return max(ZERO, min(self.standing(deal, each)[at] for each in days))

        most, rakeback = there_is(0, "amount"), there_is(1, "rakeback")
        amount = most if asked is None else asked
        sides = {"from_wallet": self.wallet_of(deal), "to_wallet": self.wallet_of(None)}
        body = {"id": self.new_id(), "date": str(day), "amount": asked and str(asked), **sides}
        path = f"stables/{deal}/chops"
        if amount > most or not amount + rakeback:
            assert self.api.post(path, **body).status_code == 422
            return
        mine = amount - rounded(amount * (100 - Decimal(terms["player_share"])) / 100) + rakeback
        moved = {}
        for side, due, sign in (("from", amount + rakeback, -1), ("to", mine, 1)):
            wallet = sides[f"{side}_wallet"]
            if due and self.wallets[wallet][0] != terms["currency"]:
                due = self.amount(900)
                body[f"{side}_amount"] = str(due)
            moved[wallet] = sign * due
        self.post_twice(path, **body)
        paid = {"amount": amount, "rakeback": rakeback, "moved": moved}
        self.chops[body["id"]] = {"deal": deal, "day": day, **paid}

    def rate(self, row, to):
        code, day = self.wallets[row["wallet"]][0], row["day"]
        if code == to:
            return 1
        if to == "BRL":
            return row["rate"] or published(code, to, day)
        if code == "CHIPS":
            return row["rate"] / published(to, "BRL", day)
        return published(code, to, day)

    def parts(self, row, to):
        """A row's net, rakeback, other expenses and transfer."""
        rate = self.rate(row, to)
        if row["kind"] == "session":
            won, *costs, rakeback = (
                rounded(row[name] * rate) for name in ("cash_out", "buy_in", "expenses", "rakeback")
            )
            return won - sum(costs), rakeback, 0, 0
        at = {"bonus": 1, "jackpot": 1, "expense": 2}.get(row["kind"], 3)
        return [SIGNS[row["kind"]] * rounded(row["amount"] * rate) * (n == at) for n in range(4)]

    def rows_of(self, deal):
        return [row for row in self.rows.values() if self.wallets[row["wallet"]][1] == deal]

    def standing(self, deal, day=DAYS[-1]):
        terms = self.deals[deal]
        position, owed = -Decimal(terms["opening_makeup"]), ZERO
        for row in self.rows_of(deal):
            if row["day"] <= day:
                net, rakeback, expenses, _transfer = self.parts(row, terms["currency"])
                position += net + expenses + rakeback * terms["shares_rakeback"]
                owed += rakeback * (not terms["shares_rakeback"])
        for chop in self.chops.values():
            if chop["deal"] == deal and chop["day"] <= day:
                position, owed = position - chop["amount"], owed - chop["rakeback"]
        return position, owed

    def check_deals(self):
        for shown in self.api.get("stables").json()["items"]:
            position, owed = self.standing(shown["id"])
            figures = [Decimal(shown[name]) for name in ("makeup", "to_chop", "rakeback_owed")]
            assert figures == [max(-position, 0), max(position, 0), max(owed, 0)]

    def check_money(self):
        values = dict.fromkeys([None, *self.deals], ZERO)
        for shown in self.api.get("wallets").json()["items"]:
            key = shown["id"]
            rows = (row for row in self.rows.values() if row["wallet"] == key)
            held = sum(sum(self.parts(row, shown["currency"])) for row in rows)
            held += sum(chop["moved"].get(key, 0) for chop in self.chops.values())
            assert Decimal(shown["balance"]["total"]) == held
            values[self.wallets[key][1]] += Decimal(shown["value"])
        for deal, value in values.items():
            shown = self.api.get("summary", whose=deal or "").json()
            net = sum(self.parts(row, "BRL")[0] for row in self.rows_of(deal))
            assert (Decimal(shown["net"]), Decimal(shown["bankroll"]["total"])) == (net, value)


@pytest.mark.parametrize(("seed", "new_currency"), [(0, "USD"), (1, "EUR")])
def test_every_owners_figures_match_books_kept_apart(api, player, seed, new_currency):
    currency.relabel(player, "BRL")
    books = Books(api, seed)
    changes = [books.correct_row, books.delete_row, books.restore_row, books.undo_chop]
    for step in range(1, 61):
        books.random.choice([*[books.add_row] * 9, *[books.chop] * 4, *changes])()
        if not step % 20:
            books.check_deals()
            books.check_money()

    for code in (new_currency, "BRL"):
        currency.convert(player, code, {"CHIPS": Decimal("0.3")})
        books.check_deals()
    books.check_money()
