"""Records what a simulated player sent and what was confirmed, to check the database against."""

import datetime as dt
from collections import Counter
from dataclasses import dataclass
from random import Random
from uuid import uuid4

from django.db.models import Count

from accounts.models import Player
from benchmarks.hosting.browsers import Browser, Form, Reply
from sessions_log import demo
from sessions_log.models import ImportBatch, Movement, Session, Wallet
from sessions_log.services.wallets import main_wallet

MARK = "entry "


@dataclass
class DiaryEntry:
    """A session, a deposit or a whole file. Its rows carry `mark` as their note."""

    mark: str
    change: int  # to the bankroll, in cents
    path: str
    form: Form
    rows: int = 1
    confirmed: bool = False


def amount_text(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}"


class Diary:
    def __init__(self, number: int, history: int = 0) -> None:
        # Only these columns are read, since the database may be an older release's.
        name, players = f"player{number}", Player.objects.only("username", "password")
        self.player = players.filter(username=name).first() or Player.objects.create_user(name)
        if history:
            demo.fill(self.player, history, seed=number)
        self.browser, self.random = Browser(self.player), Random(number)
        self.entries: list[DiaryEntry] = []
        self.opening = 0
        wallet = Wallet.objects.filter(owner=self.player).only("uuid").first()
        self.wallet = str((wallet or main_wallet(self.player)).uuid)

    def _add(self, change: int, path: str, form: Form, rows: int = 1) -> DiaryEntry:
        mark = f"{MARK}{len(self.entries)}"
        form = form | {"notes": mark, "token": str(uuid4()), "wallet": self.wallet}
        self.entries.append(entry := DiaryEntry(mark, change, path, form, rows))
        return entry

    def _day(self) -> str:
        return str(dt.date(2020, 1, 1) + dt.timedelta(self.random.randrange(2000)))

    def new_entry(self) -> DiaryEntry:
        """A deposit or, nine times in ten, a session that writes a row, a period and a tag."""
        cents = self.random.randrange(1, 500_00)
        if self.random.random() < 0.1:
            form = {"kind": "deposit", "date": self._day(), "amount": amount_text(cents)}
            return self._add(cents, "/money/new/", form)
        form = {"kind": "cash", "where": "live", "date": self._day(), "tags": "simulated"}
        form |= {
            "start_time": "19:00",
            "end_time": "23:00",
            "buy_in": "200",
            "cash_out": amount_text(cents),
        }
        return self._add(cents - 200_00, "/sessions/new/", form)

    def new_file(self, port: int, rows: int) -> DiaryEntry:
        """Upload a file, and return the entry that confirms its import when sent."""
        cash_outs = [self.random.randrange(500_00) for _ in range(rows)]
        entry = self._add(sum(cash_outs) - rows * 200_00, "", {}, rows)
        lines = ["Date,Start,End,Venue,Buy-in,Cash-out,Tags,Notes"] + [
            f"{self._day()},19:00,23:00,Club {entry.mark},200,{cash_out},simulated,{entry.mark}"
            for cash_out in map(amount_text, cash_outs)
        ]
        entry.path = self.browser.upload(port, "/import/", "\n".join(lines)).location
        entry.form = {"action": "import"}
        return entry

    def send(self, port: int, entry: DiaryEntry) -> Reply:
        reply = self.browser.post(port, entry.path, entry.form)
        entry.confirmed |= reply.status == 302 and reply.location != entry.path
        return reply

    def bankroll(self, port: int) -> int:
        page = self.browser.get(port, "/")
        return page.cents("bankroll") if 'id="bankroll"' in page.text else 0

    def stored(self) -> Counter[str]:
        mine = {"owner": self.player, "notes__startswith": MARK}
        models = Session, Movement
        notes = (model.objects.filter(**mine).values_list("notes", flat=True) for model in models)
        return Counter(note for each in notes for note in each)

    def faults(self, port: int) -> Counter[str]:
        """A count of each kind of fault. An unconfirmed entry may be missing, but never partial."""
        stored, faults = self.stored(), Counter[str]()
        for entry in self.entries:
            faults["lost"] += entry.confirmed and not stored[entry.mark]
            faults["half in"] += 0 < stored[entry.mark] < entry.rows
            faults["doubled"] += stored[entry.mark] > entry.rows
        sessions = Session.objects.filter(owner=self.player, notes__startswith=MARK)
        parts = sessions.values("pk").annotate(parts=Count("periods") + Count("taggings"))
        faults["half in"] += parts.exclude(parts=2).count()
        files = sum(entry.rows > 1 and stored[entry.mark] > 0 for entry in self.entries)
        faults["half in"] += ImportBatch.objects.filter(owner=self.player).count() != files
        changes = sum(entry.change for entry in self.entries if stored[entry.mark])
        faults["wrong bankroll"] += self.bankroll(port) != self.opening + changes
        return faults
