"""A made-up site with every kind of row. test_releases.py works its figures out by hand."""

import datetime as dt
import hashlib
from decimal import Decimal

from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.contrib.auth.models import Group, Permission
from django.test import Client

from accounts.models import Player, SiteKey
from api import tokens
from api.models import Token
from sessions_log.importing.choices import Choices
from sessions_log.importing.saving import new_batch, save
from sessions_log.models import BackerLink, EcbDay, Goals, Rebuy, Receipt, Session, Stake, Ticket
from sessions_log.reading import read
from sessions_log.services import deletion, tickets, uploads
from sessions_log.services.wallets import main_wallet
from tests.logbook import Logbook, period
from tests.online.files import won

PASSWORD = "river-card-42"
TOTP_SECRET = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ"  # RFC 6238's example
API_TOKEN = "pokerroll_" + "0" * 64
FILE = b"Date,Venue,Buy-in,Cash-out\n2026-01-20,Club,100,125\n"


def fill():
    ana = Player.objects.create_user("ana", password=PASSWORD, time_zone="America/Sao_Paulo")
    log = Logbook(ana)
    log.first_example()
    euros = log.wallet("EUR", balance=100, rate=1.25)
    _sessions(log, euros)
    _money(log, euros)
    save(new_batch(ana, "club.csv"), read(FILE, Choices().options(ana)), Choices())
    save(new_batch(ana, "hands.txt"), read(won(), Choices().options(ana)), Choices())
    deletion.delete(ana, Session.objects.filter(owner=ana, site="PokerStars"))
    uploads.store(ana, "waiting.csv", FILE)
    Receipt.objects.create(owner=ana)
    EcbDay.objects.create(date="2026-01-02", prices={"USD": "1.25"})
    tokens.issue(ana, Token(name="A script"))
    Token.objects.update(digest=hashlib.sha256(API_TOKEN.encode()).hexdigest())
    _logins()
    _professional()
    return ana


def _sessions(log, euros):
    online = {"wallet": euros, "rate": 1.25, "live": False, "hands": 300, "rakeback": 4}
    log.session("2026-01-12", 1, buy_in=50, cash_out=90, stakes="NL50", big_blind=0.5, **online)
    log.session(
        "2026-01-14",
        buy_in=400,
        cash_out=460,
        venue="São Jorge",
        notes="Two lines,\nand a ♠",
        tags=["tired"],
        rebuys=[Rebuy(amount=200_00)],
        periods=[
            period("2026-01-14 19:00", "2026-01-14 21:00"),
            period("2026-01-14 22:00", "2026-01-14 23:00"),
        ],
    )
    seat = Ticket(name="Main Event", face_value=100_00)
    log.tournament(date="2026-01-15", buy_in=20, cash_out=100, tickets_won=[seat])
    backers = [
        Stake(backer="Backer A", percent=Decimal(25), markup=Decimal("1.2")),
        Stake(backer="Backer B", percent=Decimal(10), kind="swap", their_cash_out=50_00),
    ]
    finish = {"cash_out": 400, "bounties": 50, "field_size": 90, "place": 4}
    log.tournament(date="2026-01-17", buy_in=100, paid_with=seat, backers=backers, **finish)
    log.session("2026-01-18", result=-30)
    log.session("2026-01-19", buy_in=150)
    day_one = [period("2026-01-21 12:00", "2026-01-21 20:00")]
    add_on = [Rebuy(kind="add_on", amount=10_00)]
    log.tournament(date="2026-01-21", buy_in=60, state="bagged", periods=day_one, rebuys=add_on)
    log.session("2026-01-22", buy_in=100, periods=[period("2026-01-22 19:00", None)])
    mistake = log.session("2026-01-23", result=999)
    deletion.delete(log.owner, Session.objects.filter(pk=mistake.pk))


def _money(log, euros):
    for kind, amount in [("withdrawal", -100), ("bonus", 10), ("expense", -40), ("correction", 5)]:
        log.movement(kind, amount)
    log.movement("move", -125, to_wallet=euros, to_amount=100)
    day = dt.date(2026, 1, 20)
    for face_value, end in [(22_00, "sold"), (11_00, "expired"), (33_00, "")]:
        gift = Ticket(face_value=face_value, wallet=main_wallet(log.owner), date=day)
        tickets.add_gift(log.owner, gift)
        if end:
            tickets.end_ticket(log.owner, gift, end, day, sold_for=20_00)


def _professional():
    """Another player, so that the figures of the first stay those of earlier releases."""
    flags = {"uses_balances": True, "uses_goals": True, "uses_taxes": True}
    log = Logbook(caio := Player.objects.create_user("caio", password=PASSWORD, **flags))
    stable, _wallet = log.stable_example()
    undone = log.chop(stable, "2026-03-30", 100)
    deletion.delete(caio, chops=stable.chops.filter(pk=undone.pk))
    log.chop(stable, "2026-03-31")
    trip = {"tags": ["Vegas"], "category": "food"}
    log.tournament(date="2026-06-02", buy_in=100, cash_out=900, expenses=30, **trip)
    Session.objects.filter(owner=caio, expenses=30_00).update(withheld=240_00)
    log.movement("expense", -900, "2026-06-03", **trip | {"category": "lodging"})
    log.movement("jackpot", 250, "2026-06-03")
    Goals.objects.create(owner=caio, hours=80, day_stop_loss=500_00)
    BackerLink.objects.create(owner=caio, stable=stable, digest="a" * 64)
    BackerLink.objects.create(owner=caio, backer="Backer A", digest="b" * 64, revoked=True)


def _logins():
    bia = Player.objects.create_user("bia", "bia@example.org", PASSWORD, language="pt-br")
    TOTP.activate(bia, TOTP_SECRET)
    RecoveryCodes.activate(bia)
    EmailConfirmation.create(EmailAddress.objects.create(user=bia, email=bia.email, primary=True))
    permission = Permission.objects.get(codename="view_group")
    bia.user_permissions.add(permission)
    bia.groups.add(group := Group.objects.create(name="Club"))
    group.permissions.add(permission)
    SiteKey.objects.create(pk=1, secret="made up for the tests, and no site's secret key")
    Client().force_login(bia)
