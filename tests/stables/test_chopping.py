"""Chopping in two taps, and undoing it. The figures are those of the worked example."""

import re

import pytest
from django.test import Client

from sessions_log.models import Chop, Deletion, Movement, Session, Stable
from sessions_log.services.wallets import main_wallet
from tests.live.test_exactly_once import at_once, with_threads
from tests.pages import answer, figure, form_of, submit, text_of


@pytest.fixture
def stable(log):
    """With 4,000 to chop, and 9,000 in its wallet."""
    return log.stable_example()[0]


@pytest.fixture
def url(stable):
    return f"/stables/{stable.uuid}/chop/"


def confirm(client, page, **typed):
    return client.post(page.wsgi_request.get_full_path(), form_of(page) | typed, follow=True)


def test_two_taps_chop_everything(site, log, stable, url):
    assert f'href="{url}"' in site.get(f"/stables/{stable.uuid}/").text
    page = site.get(url)
    shown = [figure(page, name) for name in ("yours", "theirs", "chop", "income")]
    assert shown == ["$2,000.00", "$2,000.00", "−$4,000.00", "+$2,000.00"]
    assert not {"from_amount", "to_amount"} & set(form_of(page))

    page = confirm(site, page)

    assert "Chopped: $2,000.00 is yours." in text_of(page)
    assert (figure(page, "standing"), figure(page, "received")) == ("$0.00", "$2,000.00")
    assert (log.bankroll().total, log.bankroll(stable).total) == (2000_00, 5000_00)
    assert "There is nothing to pay now" in text_of(site.get(url, follow=True))


@pytest.mark.parametrize("button", [{}, {"update": "1"}])
def test_a_changed_chop_is_shown_before_it_is_saved(site, log, stable, url, button):
    page = submit(site, url, amount="1000.01", date="2026-03-31", **button)
    assert not Chop.objects.exists()
    assert [figure(page, each) for each in ("yours", "theirs", "left")] == [
        "$500.00",
        "$500.01",
        "$2,999.99",
    ]

    confirm(site, page)

    assert (str(Chop.objects.get().date), log.bankroll().total) == ("2026-03-31", 500_00)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"amount": "4000.01"}, "There is only $4,000.00 to chop"),
        ({"amount": "0"}, "other than zero"),
        ({"amount": "lots"}, "Enter a number"),
        ({"date": "2026-02-25"}, "There is nothing to chop on"),
        ({"date": "2099-01-01"}, "cannot be dated in the future"),
        ({"to_wallet": "gone"}, "no longer available"),
    ],
)
def test_a_bad_chop_names_its_cause_and_changes_nothing(site, url, typed, message):
    page = submit(site, url, **typed)

    assert message in text_of(page)
    assert "Confirm" not in text_of(page)
    assert not Chop.objects.exists()


def test_a_new_result_stops_a_chop_that_was_on_show(site, log, stable, url):
    page = site.get(url)
    log.session(result=600, wallet=stable.wallets.get())

    page = confirm(site, page)
    assert "Not saved: another chop or a new result came first" in text_of(page)
    assert (figure(page, "yours"), Chop.objects.count()) == ("$2,300.00", 0)
    confirm(site, page)
    assert log.bankroll().total == 2300_00


def test_a_new_share_stops_a_chop_that_was_on_show(site, stable, url):
    page = site.get(url)
    submit(site, f"/stables/{stable.uuid}/edit/", player_share="30")

    assert (figure(confirm(site, page), "yours"), Chop.objects.count()) == ("$1,200.00", 0)


def test_a_double_tap_makes_one_chop(site, url):
    page = submit(site, url, amount="1000")
    confirm(site, page)

    assert "already saved" in text_of(confirm(site, page))
    assert Chop.objects.get().amount == 1000_00


def clients_of(player):
    clients = Client(), Client()
    for each in clients:
        each.force_login(player)
    return clients


@with_threads
@pytest.mark.parametrize("amount", ["", "1000"])
def test_two_chops_at_once_make_one_and_say_so(player, url, amount):
    pages = {each: submit(each, url, amount=amount, update="1") for each in clients_of(player)}

    replies = at_once(*(lambda pair=pair: text_of(confirm(*pair)) for pair in pages.items()))

    assert sorted("Chopped:" in each for each in replies) == [False, True]
    assert sum("another chop or a new result came first" in each for each in replies) == 1
    assert (Chop.objects.count(), Movement.objects.exclude(chop=None).count()) == (1, 2)


@with_threads
def test_both_halves_of_a_double_tap_at_once_make_one_chop(player, url):
    clients = clients_of(player)
    page = clients[0].get(url)

    replies = at_once(*(lambda each=each: text_of(confirm(each, page)) for each in clients))

    assert sorted("already saved" in each for each in replies) == [False, True]
    assert Chop.objects.count() == 1


def test_another_currency_shows_what_a_blank_means_and_doubts_a_slip(site, log, url):
    chips = log.wallet("CHIPS", "Club", rate="0.2")
    page = submit(site, url, to_wallet=chips.uuid)
    assert "Blank is CHIPS 10,000.00, at the day’s rate: 1 USD = 5 CHIPS." in text_of(page)
    assert "from_amount" not in form_of(page)
    assert "Was it really CHIPS 990.00?" in text_of(confirm(site, page, to_amount="990"))

    confirm(site, confirm(site, page, to_amount="9900"))

    assert log.balance(chips).cash == 9900_00


def test_the_usual_wallets_can_pay_and_are_where_the_last_chop_went(site, log):
    bank, small, large = (log.wallet("USD", name) for name in ("Bank", "Small", "Large"))
    stable = log.stable(small, large)
    log.session(result=900, wallet=large)
    url = f"/stables/{stable.uuid}/chop/"

    def usual():
        return [form_of(site.get(url))[name] for name in ("from_wallet", "to_wallet")]

    assert usual() == [str(large.uuid), str(main_wallet(log.owner).uuid)]
    log.chop(stable, "2026-01-04", 100, large, bank)
    assert usual() == [str(large.uuid), str(bank.uuid)]


def test_overdrawing_the_wallet_is_asked_about(site, log, stable, url):
    log.movement("withdrawal", -6000, wallet=stable.wallets.get())
    page = submit(site, url)
    assert "holds $3,000.00, so this would leave it at −$1,000.00" in text_of(page)
    assert not Chop.objects.exists()

    answer(site, page, "anyway")

    assert log.bankroll(stable).total == -1000_00


@pytest.mark.parametrize(
    ("result", "query", "paid", "position"),
    [(-500, "?only=rakeback", 80, -500), (500, "?only=rakeback", 80, 500), (500, "", 330, 0)],
)
def test_own_rakeback_is_paid_alone_or_with_a_chop(site, log, result, query, paid, position):
    wallet = log.wallet("USD", balance=1000)
    stable = log.stable(wallet, shares_rakeback=False)
    log.session(result=result, rakeback=80, wallet=wallet)
    assert figure(site.get(f"/stables/{stable.uuid}/"), "rakeback-owed") == "$80.00"

    submit(site, f"/stables/{stable.uuid}/chop/{query}")

    assert (log.bankroll().total, log.standing(stable)) == (paid * 100, (position * 100, 0))


def test_a_chop_is_undone_and_comes_back_from_the_trash(site, log, stable):
    undo = f"/chops/{log.chop(stable, '2026-03-31').uuid}/undo/"
    assert undo in site.get(f"/stables/{stable.uuid}/").text
    site.post(undo)
    page = site.post(undo, follow=True)
    assert (figure(page, "standing"), log.bankroll().total) == ("$4,000.00", 0)

    trash = site.get("/deleted/")
    assert "1 item Mar 31, 2026 · Chop · Aces · $4,000.00" in text_of(trash)
    site.post(re.search(r'action="(/deleted/[^"]+)"', trash.text)[1])
    assert (log.standing(stable).to_chop, log.bankroll().total) == (0, 2000_00)


def test_resending_an_undone_chop_neither_claims_it_nor_blocks_it(site, url):
    page = site.get(url)
    confirm(site, page)
    site.post(f"/chops/{Chop.objects.get().uuid}/undo/", follow=True)

    page = confirm(site, page)
    assert ("and undid it" in text_of(page), Chop.objects.count()) == (True, 0)
    confirm(site, page)
    assert Chop.objects.count() == 1


def test_a_chops_movements_lead_to_the_stable_and_cannot_change(site, log, stable):
    for movement in log.chop(stable, "2026-03-31").movements.all():
        url = movement.get_absolute_url()
        assert site.get(url).url == f"/stables/{stable.uuid}/"
        for action in (url, f"{url}delete/"):
            assert "Nothing was changed" in text_of(site.post(action, {"amount": 1}, follow=True))
    assert log.bankroll().total == 2000_00


@pytest.mark.parametrize(("action", "done"), [("delete", "deleted"), ("save", "changed")])
def test_a_bulk_change_says_that_it_left_a_chop_alone(site, log, stable, action, done):
    rows = [each.uuid for each in log.chop(stable, "2026-03-31").movements.all()]

    def send(*more):
        data = {"rows": [*rows, *more], "action": action, "venue": "Aria"}
        return text_of(site.post("/sessions/bulk/", data, follow=True))

    said = send()
    assert "2 items are part of a chop, so they stay" in said
    assert not re.search(f"items? {done}|Tick something", said)
    assert not Deletion.objects.exists()
    assert f"1 item {done}" in send(Session.objects.first().uuid)
    assert Movement.objects.filter(uuid__in=rows, venue="").count() == 2


@pytest.mark.parametrize(("kind", "sign"), [("income", 1), ("chop", -1)])
def test_such_a_movement_with_no_chop_opens_in_the_ordinary_form(site, log, kind, sign):
    movement = log.movement(kind, 50 * sign)
    submit(site, movement.get_absolute_url(), amount="70")

    assert (Movement.objects.get().kind, log.bankroll().total) == (kind, 70_00 * sign)
    assert not Stable.objects.exists()


def test_a_chop_that_was_not_logged_before_a_downswing_still_can_be(site, log, stable, url):
    log.session("2026-04-20", result=-4500, wallet=stable.wallets.get())
    log.movement("deposit", 3000, "2026-04-21", wallet=stable.wallets.get())
    link = f"{url}?date=2026-03-20"
    assert f'href="{link}"' in site.get(f"/stables/{stable.uuid}/").text
    assert "There is nothing to pay now" in text_of(site.get(url, follow=True))

    page = submit(site, link, date="2026-03-31")
    assert (figure(page, "yours"), figure(page, "left")) == ("$2,000.00", "$4,500.00")
    page = confirm(site, page)

    assert (figure(page, "standing"), log.bankroll().total) == ("$4,500.00", 2000_00)
    assert url not in page.text
    for again in (link, f"{url}?date=soon"):
        assert "Confirm" not in text_of(site.get(again))
