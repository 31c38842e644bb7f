from decimal import Decimal

import pytest

from sessions_log.live.state import choices_of, state_of
from sessions_log.models import Goals, Session, Stake, Wallet
from tests.live.devices import set_clock
from tests.live.money_cases import NETS, STOP_LOSSES
from tests.live.test_pages import post
from tests.logbook import cents, period

SESSION = "This session has cost ${:,.2f} so far, past your stop-loss of ${:,.2f}."
DAY = "With what is in play, the day is down ${:,.2f}, past your stop-loss of ${:,.2f}."


def set_limits(player, session=None, day=None):
    player.switch_on("uses_goals")
    Goals.objects.create(owner=player, session_stop_loss=cents(session), day_stop_loss=cents(day))


def store(log, played, **fields):
    backers = [
        Stake(backer="Rui", percent=Decimal(percent), markup=Decimal(markup))
        for percent, markup in played.sold
    ] + [
        Stake(backer="Bia", kind="swap", percent=Decimal(percent), their_cash_out=cents(theirs))
        for percent, theirs in played.swapped
    ]
    if played.currency != "USD":
        known = Wallet.objects.filter(currency=played.currency).first()
        fields |= {"wallet": known or log.wallet(played.currency), "rate": played.rate}
    amounts = {name: getattr(played, name) for name in ("buy_in", "cash_out", "expenses")}
    return log.session(played.day, backers=backers, **amounts | fields)


def mentions(reply):
    return " ".join(str(each) for each in reply.context["messages"] if "stop-loss" in str(each))


@pytest.mark.parametrize(("played", "net"), NETS.values(), ids=NETS)
def test_own_nets(log, played, net):
    assert store(log, played).net == cents(net)


@pytest.mark.parametrize("case", STOP_LOSSES.values(), ids=STOP_LOSSES)
def test_what_a_rebuy_passes(site, log, player, case):
    for_session, for_day, played, others, passed = case
    set_limits(player, for_session, for_day)
    for other in others:
        store(log, other)
    before = round(played.buy_in - 100, 2)
    session = store(log, played, buy_in=before, periods=[period("2026-01-03 20:00", None)])

    reply = post(site, action="rebuy", timer=session.uuid, amount="100")

    sentences = {"session": (SESSION, for_session), "day": (DAY, for_day)}
    expected = [
        sentences[name][0].format(loss, sentences[name][1]) for name, loss in passed.items()
    ]
    assert mentions(reply) == " ".join(expected)
    assert Session.objects.get(pk=session.pk).buy_in == cents(played.buy_in)


@pytest.mark.parametrize(("action", "is_said"), [("rebuy", 1), ("add_on", 1), ("pause", 0)])
def test_only_buying_mentions_it(site, phone, player, monkeypatch, action, is_said):
    set_limits(player, 100)
    set_clock(monkeypatch, "21:00")
    session = phone.start(amount="109", kind="tournament")

    page = post(site, action=action, timer=session.uuid, amount="109").text

    assert page.count(f"<span>{SESSION.format(218, 100)}</span>") == is_said


def test_the_day_is_that_of_the_start_and_has_a_stables_play_but_no_strangers(
    site, phone, log, player, stranger, monkeypatch
):
    set_limits(player, day=500)
    log.stable(wallet := log.wallet("USD"))
    log.session("2026-01-03", result=-150, wallet=wallet)
    log.session("2026-01-04", result=-1000)
    type(log)(stranger).session("2026-01-03", result=-1000)
    session = phone.start("23:00", "200")
    set_clock(monkeypatch, "04 02:00")

    reply = post(site, action="rebuy", timer=session.uuid, amount="200")

    assert mentions(reply) == DAY.format(550, 500)


def test_with_goals_off_nothing_is_said_or_sent(site, phone, player):
    Goals.objects.create(owner=player, session_stop_loss=100)

    assert not mentions(post(site, action="rebuy", timer=phone.start().uuid, amount="200"))
    assert "stop_loss" not in state_of(player)


def test_a_device_gets_each_session_once(phone, log, player, monkeypatch):
    set_limits(player, day=500)
    set_clock(monkeypatch, "10 12:00")
    log.session("2026-01-03", result=-30)
    log.session("2026-01-06", result=-999)  # no timer can be on this day
    log.session("2026-01-10", buy_in=40)
    bagged = phone.does("bag", phone.start("03 20:00", kind="tournament"), "03 22:00")
    over = phone.does("finish", phone.start("10 09:00", "200"), "10 10:00", amount="50")

    sent = state_of(player)["stop_loss"]

    assert sent["days"] == {"2026-01-03": 30_00, "2026-01-10": 190_00}
    assert sent["counted"] == [str(over.uuid)]
    assert sent["timers"] == {str(bagged.uuid): {"day": "2026-01-03", "rate": None}}


def test_a_device_gets_the_rates_once_there_is_a_stop_loss(log, player):
    log.wallet("USDT", rate="0.98")
    stamp = state_of(player)["stamp"]
    assert [each.get("rate") for each in choices_of(player)["wallets"]] == [None, None]

    set_limits(player, 500)

    assert [each.get("rate") for each in choices_of(player)["wallets"]] == [None, "0.98"]
    assert state_of(player)["stamp"] != stamp
