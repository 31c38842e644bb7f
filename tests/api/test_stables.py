"""Wallets, stables and chops through the API."""

from uuid import uuid4

import pytest

from sessions_log.models import Chop, Stable, Wallet
from tests.api.replies import refusal
from tests.site.test_every_route import snapshot


def made(reply):
    assert reply.status_code == 201, reply.text
    return reply.json()


@pytest.fixture
def deal(api):
    """The worked example at the end of March, and the body of its chop."""
    site = made(api.post("wallets", name="Site", currency="USD"))["id"]
    stable = made(api.post("stables", name="Aces", player_share="50", wallets=[site]))["id"]
    api.add("movements", kind="deposit", amount="5000", wallet=site)
    for month, result in [(1, "-3000"), (2, "2000"), (3, "5000")]:
        api.add("sessions", date=f"2026-0{month}-20", result=result, wallet=site)
    own = api.get("wallets").json()["items"][0]["id"]
    return f"stables/{stable}", {"date": "2026-03-31", "from_wallet": site, "to_wallet": own}


def test_the_worked_example(api, deal):
    path, chop = deal

    def figures():
        stable, own = api.get(path).json(), api.get("summary").json()
        return stable["makeup"], stable["to_chop"], own["bankroll"]["total"]

    assert figures() == ("0.00", "4000.00", "0.00")
    reply = made(api.post(f"{path}/chops", **chop))
    assert (reply["players_part"], reply["stables_part"]) == ("2000.00", "2000.00")
    assert figures() == ("0.00", "0.00", "2000.00")
    api.add("sessions", date="2026-04-20", result="-1500", wallet=chop["from_wallet"])
    assert figures() == ("1500.00", "0.00", "2000.00")
    assert api.get(f"{path}/chops").json()["items"] == [reply]

    for _again in range(2):
        assert api.send("DELETE", f"chops/{reply['id']}").status_code == 204
    assert figures() == ("0.00", "2500.00", "0.00")


def test_the_summary_is_of_own_money_and_the_lists_of_all_play(api, deal):
    path, chop = deal
    api.post(f"{path}/chops", **chop)
    stable = path.removeprefix("stables/").upper()

    def summary(**query):
        found = api.get("summary", **query).json()
        return found["net"], found["income"], found["bankroll"]["total"]

    assert summary() == ("0.00", "2000.00", "2000.00")
    assert summary(whose=stable) == ("4000.00", "0.00", "5000.00")
    assert summary(whose="all") == ("4000.00", "2000.00", "2000.00")
    counts = [api.get("sessions", whose=each).json()["count"] for each in ("", "own", stable)]
    assert counts == [3, 0, 3]
    assert refusal(api.get("summary", whose=uuid4())) == (422, "whose", "invalid")


def test_a_stable_has_defaults(api):
    site = made(api.post("wallets", name=" Euro  site ", currency="EUR", date="2026-01-02"))
    api.add("sessions", result="30", wallet=site["id"])
    terms = {"player_share": "62.5", "opening_makeup": "100"}
    stable = made(api.post("stables", name="Aces", wallets=[site["id"]], **terms))

    assert site["name"] == "Euro site"
    assert stable == {
        **{"id": stable["id"], "name": "Aces", "currency": "EUR", "player_share": "62.5"},
        **{"opening_makeup": "100.00", "wallets": [site["id"]], "shares_rakeback": True},
        **{"start": "2026-01-03", "end": None},
        **{"makeup": "70.00", "to_chop": "0.00", "rakeback_owed": "0.00"},
    }
    assert api.get("stables").json()["items"] == [stable]
    assert api.get("wallets").json()["items"][1]["stable"] == stable["id"]


def test_a_wallet_in_club_chips_needs_a_rate(api):
    chips = {"name": "Club", "currency": "CHIPS", "starting_balance": "500"}

    assert refusal(api.post("wallets", **chips)) == (422, "rate", "rate_needed")
    assert made(api.post("wallets", rate="0.2", **chips))["value"] == "100.00"


def test_sending_a_request_again_changes_nothing(api, deal):
    path, chop = deal
    other = str(uuid4())
    requests = [
        ("wallets", {"id": other, "name": "Other", "currency": "EUR"}, {"name": "Third"}),
        ("stables", {"name": "K", "player_share": "50.0", "wallets": [other]}, {"name": "Q"}),
        (f"{path}/chops", chop, {"amount": "1"}),
    ]
    for address, body, change in requests:
        body = {"id": str(uuid4())} | body
        first, before = made(api.post(address, **body)), snapshot()
        again = api.post(address, **body)

        assert (again.status_code, again.json()) == (200, first)
        assert refusal(api.post(address, **body | change)) == (409, "id", "id_taken")
        assert snapshot() == before


def test_a_retry_does_not_bring_back_an_undone_chop(api, deal):
    path, chop = deal
    uuid = made(api.post(f"{path}/chops", **chop))["id"]
    api.send("DELETE", f"chops/{uuid}")

    assert refusal(api.post(f"{path}/chops", id=uuid, **chop)) == (409, "id", "id_taken")
    assert not Chop.objects.exists()


def test_bad_input_names_its_field_and_changes_nothing(api, deal, strangers_log):
    path, chop = deal
    free = made(api.post("wallets", name="Free", currency="USD"))["id"]
    theirs = str(strangers_log.wallet("USD").uuid)
    terms = {"name": "Kings", "player_share": "50", "wallets": [free]}
    requests = [
        *(("stables", terms, "player_share", each) for each in ("100.01", "-1", 50)),
        *(("stables", terms, "name", each) for each in (" ", "aces", "x" * 101, "\0", "\ud800")),
        *(("stables", terms, "wallets", each) for each in ([], [theirs], [chop["from_wallet"]])),
        ("stables", terms, "currency", "EUR"),
        ("stables", terms, "opening_makeup", "-1"),
        (f"{path}/chops", chop, "amount", "4000.01"),
        (f"{path}/chops", chop, "from_wallet", free),
        (f"{path}/chops", chop, "to_wallet", theirs),
        (f"{path}/chops", chop, "date", "2099-01-01"),
        ("wallets", {"currency": "USD"}, "name", "Free"),
        ("wallets", {"name": "New"}, "currency", "usd"),
    ]
    before = snapshot()
    for address, body, field, value in requests:
        assert refusal(api.post(address, **body | {field: value})) == (422, field, "invalid")

    assert snapshot() == before
    assert (Stable.objects.count(), Wallet.objects.filter(stable__isnull=False).count()) == (1, 1)


def test_a_second_chop_finds_nothing_and_a_chops_rows_are_read_only(api, deal):
    path, chop = deal
    uuid = made(api.post(f"{path}/chops", **chop))["id"]
    second = api.post(f"{path}/chops", **chop)
    assert second.json()["errors"][0]["message"] == "There is nothing to chop on Mar 31, 2026."

    income, left, _deposit = api.get("movements").json()["items"]
    assert (income["kind"], income["amount"], income["chop"]) == ("income", "2000.00", uuid)
    assert (left["kind"], left["amount"]) == ("chop", "4000.00")
    for reply in (
        api.patch(f"movements/{income['id']}", version=1, amount="1"),
        api.send("DELETE", f"movements/{left['id']}"),
    ):
        assert refusal(reply) == (422, None, "invalid")


def test_the_years_fields_are_stored(api):
    trip = {"tags": ["Vegas"], "category": "lodging"}
    hotel = api.add("movements", kind="expense", amount="900", **trip)[1]
    won = {"kind": "tournament", "buy_in": "100", "cash_out": "9100", "tags": ["vegas"]}
    session = api.add("sessions", withheld="2700", **won)[1]
    api.add("movements", kind="jackpot", amount="40")

    assert (hotel["tags"], hotel["category"]) == (["Vegas"], "lodging")
    assert (session["withheld"], session["net"]) == ("2700.00", "9000.00")
    assert api.get("summary", tag="Vegas").json()["other_expenses"] == "900.00"
    assert api.get("summary").json()["jackpots"] == "40.00"
