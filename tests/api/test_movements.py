import datetime as dt

import pytest

from sessions_log.models import Ticket
from sessions_log.services.tickets import add_gift
from sessions_log.services.wallets import main_wallet
from tests.api.replies import holds, refusal


@pytest.mark.parametrize(
    ("kind", "amount", "change"),
    [
        ("deposit", "12.50", 12_50),
        ("withdrawal", "12.50", -12_50),
        ("bonus", "0.01", 1),
        ("expense", "3.00", -3_00),
        ("correction", "-7.00", -7_00),
    ],
)
def test_the_kind_gives_the_direction(api, log, kind, amount, change):
    _, row = api.add("movements", kind=kind, amount=amount)

    assert row["amount"] == amount
    assert log.bankroll().total == change


@pytest.mark.parametrize("amount", ["-5", "0"])
def test_a_withdrawal_is_above_zero(api, amount):
    reply = api.post("movements", date="2026-01-03", kind="withdrawal", amount=amount)

    assert refusal(reply) == (422, "amount", "invalid")


def test_changing_the_kind_turns_the_amount_round(api):
    url, _ = api.add("movements", kind="deposit", amount="50")

    row = api.patch(url, version=1, kind="withdrawal").json()

    assert holds(row, amount="50.00", bankroll_change="-50.00")


def test_all_of_a_move_arrives_unless_it_says_otherwise(api, log):
    site = str(log.wallet("USD").uuid)
    url, _ = api.add("movements", kind="move", amount="100", to_wallet=site)

    assert holds(api.patch(url, version=1, amount="150").json(), to_amount="150.00")
    assert holds(api.patch(url, version=2, to_amount="148").json(), bankroll_change="-2.00")
    assert holds(api.patch(url, version=3, notes="fee").json(), to_amount="148.00")
    balances = [each["balance"]["cash"] for each in api.get("wallets").json()["items"]]
    assert balances == ["-150.00", "148.00"]


def test_a_move_between_currencies_says_what_arrived(api, log):
    euros, dollars = str(log.wallet("EUR").uuid), str(log.wallet("USD").uuid)
    url, _ = api.add("movements", kind="move", amount="100", to_wallet=dollars)

    assert refusal(api.patch(url, version=1, to_wallet=euros)) == (422, "to_amount", "invalid")
    api.patch(url, version=1, to_wallet=euros, to_amount="90")
    assert refusal(api.patch(url, version=2, to_wallet=dollars)) == (422, "to_amount", "required")


def test_a_row_that_follows_from_a_ticket_is_read_only(api, player):
    add_gift(player, Ticket(face_value=5_00, wallet=main_wallet(player), date=dt.date(2026, 1, 3)))
    (row,) = api.get("movements").json()["items"]
    url = f"movements/{row['id']}"

    assert api.patch(url, version=row["version"], amount="9").status_code == 422
    assert api.send("DELETE", url).status_code == 422
    assert api.get(url).json() == row
