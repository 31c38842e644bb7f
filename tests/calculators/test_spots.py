"""Figures that must agree with one another before there is an answer."""

import html
import re

import pytest

from calculators import gate

TABLE = {"stacks": "Ana 5000\nBia 3000\nCid 2000", "payouts": "50 30 20"}
CALL = TABLE | {"caller": "Bia", "shover": "Ana", "equity": "55"}
ENTRY = {"field": "1000", "roi": "20", "buy_in": "10", "fee": "1", "bankroll": "3300"}


def shown(client, slug, query):
    page = client.get(f"/calculators/{slug}/", query).text.split('class="lesson')[0]
    text = html.unescape(re.sub(r"<textarea.*?</textarea>|<[^>]*>", " ", page, flags=re.S))
    return " ".join(text.split())


@pytest.mark.parametrize(
    "posted",
    ["Bia 400\nCid 200", "cid 200 BIA 400", "0 400 200", "2: 400;3: 200", "Bia 1;Cid 200;Bia 399"],
)
def test_chips_in_the_pot_belong_to_whoever_is_named(client, posted):
    # Bia's ICM equity: 31.680 on folding, 41.511 on winning, 20 on losing.
    assert "needed to call 54.3% Call:" in shown(client, "all-in", CALL | {"posted": posted})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"posted": "Bea 400"}, "Nobody is called “Bea”"),
        ({"posted": "Bia 400\nBlinds 200"}, "which player put in"),
        ({"posted": "Bia 400\n200"}, "a name before every amount"),
        ({"stacks": "Ana 5000\nBia 3000\nBia 2000"}, "More than one player is called “Bia”"),
    ],
)
def test_a_name_must_mean_one_player(client, change, cause):
    assert cause in shown(client, "all-in", CALL | change)


def test_a_call_cannot_be_more_than_the_pot_that_holds_the_bet(client):
    assert "cannot be less than the call" in shown(
        client, "ev", {"pot": 40, "call": 50, "equity": 30}
    )


@pytest.mark.parametrize("slug", ["tournament-risk", "variance"])
def test_rescaled_payouts_are_owned_up_to(client, slug):
    entry = ENTRY | ({"mode": "payouts", "volume": "10"} if slug == "variance" else {})
    part, whole, shares = (
        shown(client, slug, entry | {"payouts": payouts})
        for payouts in ("1500 1000 700", "5000 3000 2000", "50 30 20")
    )

    assert "rescaled: first prize is 4,687.50" in part  # 1,500 ÷ 3,200 of 10,000
    assert "add up to 3,200" in part
    assert "rescaled" not in whole + shares
    assert "first prize is 5,000" in shares


@pytest.mark.parametrize("cents", ["01", "60"])
def test_a_deal_in_whole_amounts_keeps_the_pool_to_the_cent(client, cents):
    query = {"stacks": "1 1", "payouts": f"100.{cents} 75", "rounding": "whole"}
    page = shown(client, "deal", query)

    assert "Player 1 88 Player 2 87" in page
    assert f"Left over from rounding 0.{cents} 0.{cents} Prize pool 175.{cents}" in page


def test_a_deal_opens_with_what_each_player_takes(client):
    assert "each takes: Ana 38.39 Bia 32.75 Cid 28.86" in shown(client, "deal", TABLE)


def test_a_link_says_that_it_skipped_a_total(client):
    page = shown(client, "icm", TABLE | {"stacks": "5000;3000;2000;Total 10000"})

    assert "Player 1 38.39 Player 2 32.75 Player 3 28.86" in page
    assert "“Total 10000” was skipped" in page


@pytest.mark.parametrize("players", [20, 500])
def test_a_link_that_must_wait_keeps_what_was_asked(client, monkeypatch, players):
    monkeypatch.setattr(gate, "heavy_work", gate.Gate(queue_size=0))
    query = {"stacks": "1.125 " * players, "payouts": "7 3"}
    page = client.get("/calculators/icm/", query, headers={"Accept-Language": "pt-BR"})

    assert page.status_code == 429
    assert page.text.count("1,125") == players
    assert "7 3</textarea>" in page.text
