import math
from decimal import Decimal
from statistics import NormalDist

import pytest

from calculators import gate
from calculators.catalogue import FAMILIES
from tests.api.replies import holds, refusal

TABLE = {"stacks": [5000, 3000, 2000], "payouts": [50, 30, 20]}
PLAYER = {"win_rate": 5, "std_dev": 90}
normal = NormalDist().cdf


@pytest.fixture
def ask(visitor):
    def ask(path, **question):
        reply = visitor.post(f"calculators/{path}", **question)
        assert reply.status_code == 200, reply.text
        return reply.json()

    return ask


def near(text, expected):
    return float(text) == pytest.approx(expected, abs=2e-6, rel=1e-6)


def test_icm_by_hand(ask):
    # The leader: 0.5 × 50 + (0.3 × 5/7 + 0.2 × 5/8) × 30 + the rest × 20.
    assert holds(ask("icm", **TABLE), equities=["38.392857", "32.75", "28.857143"], pool="100")


def test_numbers_have_one_reading(ask):
    answer = ask("icm", stacks=["1.500", 4.5], payouts=["1.250"])

    assert holds(answer, chip_shares=["25", "75"], pool="1.25")
    assert ask("icm", stacks=[12, 500, 8, "000"], payouts=[1])["chip_shares"][3] == "0"  # no 8 000


def test_a_deal_adds_up_to_the_cent(ask):
    deal = ask("deal", stacks=[1, 1, 1], payouts=["60", "30.01", "20"], left="10")

    assert sorted(deal["icm"]) == ["33.33", "33.34", "33.34"]
    assert sum(map(Decimal, deal["chip_chop"])) == Decimal("100.01")
    whole = ask("deal", stacks=[1, 1], payouts=["60.75", "40"], rounding="whole")
    assert holds(whole, icm=["50.00", "50.00"], left_over="0.75")


def test_winner_takes_all_has_no_bubble(ask):
    table = TABLE | {"payouts": [100]}

    row = ask("bubble-factor", **table)["pairs"][1]
    assert row[:2] == [{"loss": "30", "gain": "30", "factor": "1", "equity_needed": "50"}, None]
    call = ask("all-in", **table, caller=3, shover=1, equity=60)
    assert holds(call, to_call="2000", risk_premium="0", call_gain="4")


def test_risk_of_ruin_in_each_unit(ask):
    in_money = ask("risk-of-ruin/cash", **PLAYER, bankroll=1000, unit="money", big_blind="0.5")

    assert near(in_money["risk_of_ruin"], 100 * math.exp(-2 * 5 * 2000 / 90**2))
    assert near(in_money["bankroll_needed"], 0.5 * 90**2 * math.log(20) / 10)
    measured = ask("risk-of-ruin/cash", **PLAYER, sample=10_000)
    assert measured["risk_of_ruin"] is None
    assert near(measured["given_sample"]["floor"], 100 * normal(-5 / 9))
    losing = ask("risk-of-ruin/tournament", roi=-5, std_dev=7, bankroll=100)
    assert holds(losing, risk_of_ruin="100", bankroll_needed=None)


def test_one_stake_is_the_plain_risk_of_ruin(ask):
    answer = ask("moving-down", bankroll=1000, std_dev=90, big_blind_1=0.5, win_rate_1=5)

    assert near(answer["risk_moving_down"], 100 * math.exp(-2 * 5 * 2000 / 90**2))


def test_heads_up_is_the_gamblers_ruin(ask):
    answer = ask("tournament-risk", field=2, roi=20, buy_in=10, payouts=[1], bankroll=30)

    assert near(answer["risk_of_ruin"], 100 * (0.4 / 0.6) ** 3)
    assert answer["in_the_money"] == "60"


def test_variance_and_win_rate(ask):
    run = ask("variance/cash", **PLAYER, volume=10_000)
    assert run["expected"] == "500"
    assert near(run["chance_behind"], 100 * normal(-500 / 900))

    rate = ask("win-rate/cash", **PLAYER, sample=10_000)
    assert near(rate["low"], 5 - 1.959964 * 9)
    assert near(rate["volume_needed"], 100 * (1.959964 * 18) ** 2)
    assert ask("win-rate/tournament", roi=20, field=100, sample=500)["rate"] == "20"
    sessions = [{"result": "-100", "hours": 1.125}, {"result": 400, "hours": "4.875"}]
    assert ask("win-rate/sessions", sessions=sessions)["rate"] == "50"


def test_rake_and_ev(ask):
    paid = ask("rake/paid", win_rate=4, rakeback=25, paid=400, big_blind=0.5, hands=10_000)
    assert holds(paid, rake="8", before_rake="12", with_rakeback="6")
    assert ask("rake/cash", win_rate=4, pots_won=8, pot=20, rate=5)["rake"] == "8"
    assert ask("rake/tournament", buy_in=10, fee=1, roi=20)["break_even_roi"] == "10"
    assert holds(ask("ev/call", pot=150, call=50, equity=30), ev="10", break_even_equity="25")
    assert ask("ev/shove", pot=100, bet=200, folds=50, equity=30)["ev"] == "25"


def test_variance_from_real_payouts(ask):
    run = ask("variance/payouts", field=2, roi=20, buy_in=10, payouts=[1], volume=3)

    assert near(run["chance_behind"], 100 * (0.4**3 + 3 * 0.6 * 0.4**2))


def test_every_mode_of_every_calculator_is_served(visitor):
    pages = {
        f"/api/v1/calculators/{each.slug}/{question.mode}".rstrip("/")
        for family in FAMILIES
        for each in family.calculators
        for question in each.modes
    }

    assert pages <= visitor.get("openapi.json").json()["paths"].keys()


@pytest.mark.parametrize(
    ("path", "question", "field", "words"),
    [
        ("icm", TABLE | {"payouts": [20, 30]}, "payouts", "Place 2 pays more"),
        ("icm", TABLE | {"stacks": [1, -1]}, "stacks", "negative"),
        ("icm", TABLE | {"stacks": [1, float("nan")]}, "stacks.1", "a number"),
        ("icm", TABLE | {"stacks": [1, "5x2"]}, "stacks.1", "a number"),
        ("icm", TABLE | {"stacks": [1] * 20_001}, "stacks", "at most 20000"),
        ("all-in", TABLE | {"caller": 9}, "caller", "from 1 to 3"),
        ("ev/call", {"pot": 1, "call": 1, "equity": 101}, "equity", "the most is 100"),
        ("ev/call", {"pot": 1, "call": 2, "equity": 1}, "pot", "includes their bet"),
        ("icm", TABLE | {"payouts": []}, "payouts", "required"),
        ("ev/call", {"pot": 1, "call": True, "equity": 1}, "call", "a number"),
    ],
)
def test_a_bad_question_names_the_field_and_the_cause(visitor, path, question, field, words):
    reply = visitor.post(f"calculators/{path}", **question)

    assert refusal(reply) == (422, field, "invalid")
    assert words in reply.json()["errors"][0]["message"]


def test_heavy_and_long_questions_wait_at_the_pages_gate(visitor, monkeypatch):
    monkeypatch.setattr(gate, "heavy_work", gate.Gate(queue_size=0))

    heavy = visitor.post("calculators/icm", stacks=[1] * 100, payouts=[1])
    assert (refusal(heavy), heavy["Retry-After"]) == ((429, None, "busy"), "1")
    assert visitor.send("POST", "calculators/icm", "x" * 3000).status_code == 429  # unread
    assert visitor.send("POST", "calculators/icm", "x" * 2_600_000).status_code == 413
    assert visitor.post("calculators/icm", **TABLE).status_code == 200
