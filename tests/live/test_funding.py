"""A timer that starts with a backer, with a ticket, or in a stable's wallet."""

import datetime as dt
import re
from decimal import Decimal
from uuid import uuid4

import pytest

from sessions_log.live.state import choices_of, state_of
from sessions_log.models import Session, Stake, Ticket
from sessions_log.queries.balances import held_tickets
from sessions_log.services import tickets
from sessions_log.services.wallets import main_wallet
from tests.live.devices import periods_of, set_clock, tap
from tests.live.test_pages import post
from tests.logbook import Logbook

HALF = {"backer": "Rui", "percent": "50", "markup": "1.2"}


def gift(player, wallet=None, day=1):
    ticket = Ticket(name="Million", face_value=109_00, date=dt.date(2026, 1, day))
    ticket.wallet = wallet or main_wallet(player)
    return tickets.add_gift(player, ticket)


def with_ticket(ticket, **fields):
    return tap("start", amount="109", kind="tournament", ticket=str(ticket.uuid), **fields)


def answered(sent, question, index):
    answer = question["answers"][index]
    return sent | {answer["name"]: answer["value"]}


def hidden_fields(reply):
    form = reply.text.split("</main>")[0]
    return dict(re.findall(r'type="hidden"\s+name="tap-(\w+)"\s+value="([^"]*)"', form))


@pytest.mark.parametrize(("cash_out", "said"), [("0", "−$400.00"), ("5000", "+$2,100.00")])
def test_a_backed_timer_ends_with_the_players_own_result(phone, cash_out, said):
    session = phone.start(amount="600", **HALF)
    finish = tap("finish", session, "22:00", amount=cash_out)

    answers = phone.post(tap("rebuy", session, amount="400"), finish).json()["answers"]

    assert answers[finish["id"]] == {"said": f"Saved: {said}."}


def test_a_backer_keeps_their_spelling_and_no_markup_is_one(phone):
    phone.start(backer="João", percent="10")
    session = phone.start(backer="joao", percent="33,3333 %", language="pt-br")

    terms = session.backers.values_list("backer", "percent", "markup").get()
    assert terms == ("João", Decimal("33.3333"), 1)


@pytest.mark.parametrize(("index", "markup"), [(0, "1.2"), (1, "0.2")])
def test_a_markup_below_one_is_asked_about(phone, index, markup):
    sent = tap("start", amount="100", **HALF | {"markup": "0.2"})
    question = phone.send(sent)
    assert question["text"] == "What is the markup for Rui?"

    assert phone.send(answered(sent, question, index)) is None
    assert Stake.objects.get().markup == Decimal(markup)


@pytest.mark.parametrize(
    ("typed", "problem"),
    [
        ({"backer": ""}, "Enter the backer’s name."),
        ({"percent": ""}, "Enter the backer’s share"),
        ({"percent": "101"}, "the most is 100."),
        ({"percent": "0"}, "at least 0.0001"),
        ({"markup": "20"}, "the most is 3."),
    ],
)
def test_a_bad_share_can_be_retyped_without_javascript(site, typed, problem):
    reply = post(site, action="start", amount="200", venue="Aria", **HALF | typed)
    assert problem in reply.text
    assert not Session.objects.exists()
    kept = hidden_fields(reply)
    assert not kept.keys() & HALF.keys()

    post(site, **kept, **HALF)

    assert Session.objects.values_list("venue", "staking").get() == ("Aria", 120_00)


def test_a_ticket_pays_once_and_comes_back_with_undo(phone, player):
    ticket = gift(player)
    sent = with_ticket(ticket)
    assert [phone.send(sent), phone.send(sent)] == [None, None]
    assert Session.objects.get().paid_with == ticket
    assert choices_of(player)["tickets"] == []

    phone.does("discard", sent["timer"])

    assert held_tickets(player) == [ticket]


@pytest.mark.parametrize("fate", ["used", "sold", "deleted", "later", "a stranger's"])
def test_a_ticket_that_cannot_pay_is_asked_about_and_the_session_is_kept(
    phone, log, player, stranger, fate
):
    ticket = gift(stranger if fate == "a stranger's" else player, day=9 if fate == "later" else 1)
    start = with_ticket(ticket)
    later = [
        tap("rebuy", start["timer"], "21:00", amount="109"),
        tap("finish", start["timer"], "23:00", amount="300"),
    ]
    if fate == "used":
        log.tournament(name="Sunday", buy_in=109, cash_out=0, paid_with=ticket)
    elif fate == "sold":
        tickets.end_ticket(player, ticket, "sold", ticket.date, 100_00)
    elif fate == "deleted":
        start["ticket"] = str(uuid4())

    answers = phone.post(start, *later).json()["answers"]
    assert list(answers) == [start["id"]]  # the phone keeps the others
    question = answers[start["id"]]["question"]
    assert ("“Sunday”" in question["text"]) == (fate == "used")
    assert [each["label"] for each in question["answers"]] == ["Pay with money instead"]

    phone.post(answered(start, question, 0), *later)

    session = Session.objects.get(uuid=start["timer"])
    assert (session.net, session.paid_with) == (82_00, None)
    assert periods_of(session) == [("20:00", "23:00")]


def test_without_javascript_the_answer_keeps_the_time_of_the_start(site, log, player, monkeypatch):
    ticket = gift(player)
    log.tournament(buy_in=109, cash_out=0, paid_with=ticket)
    set_clock(monkeypatch, "20:00")
    reply = post(site, action="start", amount="109", kind="tournament", ticket=ticket.uuid)
    assert re.search(r'name="tap-ticket"\s+value=""\s*>\s*Pay with money instead', reply.text)

    set_clock(monkeypatch, "20:30")
    post(site, **hidden_fields(reply) | {"ticket": [ticket.uuid, ""]})

    assert periods_of(Session.objects.get(state="running")) == [("20:00", None)]


def test_a_stables_ticket_offers_its_wallet(phone, log, player):
    log.stable(wallet := log.wallet("USD"))
    sent = with_ticket(ticket := gift(player, wallet))

    assert phone.send(answered(sent, phone.send(sent), 0)) is None

    assert Session.objects.values_list("wallet", "paid_with").get() == (wallet.pk, ticket.pk)


def test_a_cash_game_does_not_use_the_hidden_ticket(phone, player):
    assert phone.start(kind="cash", ticket=str(gift(player).uuid)).paid_with is None


def test_the_usual_game_has_neither_the_backer_nor_the_ticket(phone, player):
    phone.send(with_ticket(gift(player), **HALF))
    assert state_of(player)["timers"][0]["terms"] == "Rui 50% · Ticket"
    gift(player)

    [game] = choices_of(player)["games"]
    again = phone.start(amount=game["amount"], **game["fields"])

    assert (again.buy_in, again.paid_with, again.backers.count()) == (109_00, None, 0)


def test_the_fields_are_only_for_those_who_use_them(site, log, player):
    def counts():
        page = site.get("/live/").text
        return page.count('name="tap-backer"'), page.count("Million · $109.00")

    log.session(venue="Aria", buy_in=200, cash_out=0)
    log.tournament(venue="Aria", buy_in=100, cash_out=0)
    assert counts() == (0, 0)
    assert "tap-ticket" not in site.get("/live/").text

    stamps = {state_of(player)["stamp"]}
    for change in (lambda: player.switch_on("uses_staking"), *[lambda: gift(player)] * 2):
        change()
        stamps.add(state_of(player)["stamp"])

    assert counts() == (3, 4)  # two tickets, in the tournament and in a new game
    assert len(stamps) == 4


def test_a_timed_session_moves_the_makeup_and_its_game_keeps_the_wallet(site, phone, log, player):
    stable = log.stable(wallet := log.wallet("USD"), name="<i>Aces", makeup=100)
    session = phone.start(amount="200", venue="Aria", wallet=str(wallet.uuid))
    assert re.search(r'"terms"\s*>\s*For &lt;i&gt;Aces', site.get("/more/").text)
    phone.does("rebuy", session, "21:00", amount="200")
    phone.does("finish", session, "22:00", amount="150")
    assert (log.standing(stable).makeup, log.bankroll().total) == (350_00, 0)

    for path in ("/live/", "/sessions/new/"):
        assert re.search(r'"terms"\s*>\s*For &lt;i&gt;Aces', site.get(path).text)
    [game] = choices_of(player)["games"]
    phone.does("finish", phone.start("22:30", **game["fields"]), "23:00", amount="600")

    assert log.standing(stable).to_chop == 50_00


@pytest.mark.parametrize("end", [None, dt.date(2026, 1, 5)])
def test_an_ended_deals_wallet_is_not_the_default(site, player, end):
    log = Logbook(player)
    log.session("2026-01-02", venue="Club", buy_in=50, cash_out=0)
    wallet = log.wallet("USD")
    log.session(venue="Aria", buy_in=200, cash_out=0, wallet=wallet)
    log.stable(wallet, start=dt.date(2026, 1, 1), end=end)
    default = str((main_wallet(player) if end else wallet).uuid)

    for path in ("/live/", "/sessions/new/"):
        assert re.search(r'"tap-wallet"\s+value="([^"]+)', site.get(path).text)[1] == default
    choices = choices_of(player)
    assert choices["wallets"][0]["uuid"] == default
    assert [game["title"] for game in choices["games"]] == (["Club"] if end else ["Aria", "Club"])


def test_tickets_and_backers_cost_a_page_no_query(log, player, django_assert_num_queries):
    player.switch_on("uses_staking")
    ticket = gift(player)
    assert player.uses_tickets

    with django_assert_num_queries(3):  # any timer, the latest sessions, the wallets
        stamp = state_of(player)["stamp"]

    Ticket.objects.filter(pk=ticket.pk).update(end="expired", ended_on=ticket.date)
    assert state_of(player)["stamp"] != stamp
