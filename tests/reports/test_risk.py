import math
from statistics import NormalDist

import pytest
from lxml import html
from scipy import integrate, optimize, stats

from tests.pages import figure, text_of
from tests.reports.careers import cash, save

RESULTS = [300, -100] * 20  # in 5 h each: 20 an hour
VARIANCE = 40 / 39 * 200**2 / 5  # of an hour


def ruin(bankroll):
    """Averaged over the true rates that 40 sessions leave open, by their chance of losing."""
    losing = stats.t.sf(20 / math.sqrt(VARIANCE / 200), 39)
    rates = NormalDist(20, 20 / stats.norm.isf(losing))

    def if_winning(rate):
        return rates.pdf(rate) * math.exp(-2 * rate * bankroll / VARIANCE)

    return rates.cdf(0) + integrate.quad(if_winning, 0, 100)[0]


def answers(site, query=""):
    return {card.title: card.answer for card in site.get(f"/reports/risk/{query}").context["cards"]}


def amount(text):
    return float(text.strip("$").replace(",", ""))


def test_risk_and_the_bankrolls_needed(site, log):
    log.start_with(-3500)  # so that 500 is left
    cash(log, RESULTS, stakes="1/2", big_blind=2_00)
    answer = answers(site)["1/2"]

    assert answer.risk_if_true == f"{math.exp(-2 * 20 * 500 / VARIANCE):.1%}"
    assert answer.risk == f"{ruin(500):.0%}"
    assert [need.bankroll_if_true for need in answer.needs] == ["$615", "$945"]  # −σ² ln r ÷ 2μ
    for need in answer.needs:
        assert ruin(amount(need.bankroll)) <= need.risk < ruin(amount(need.bankroll) - 1)
    assert answer.headline == "Not with this bankroll"


@pytest.mark.parametrize("percent", [1, 10])
def test_the_bankroll_at_which_to_move_down_follows_the_risk_picked(site, log, percent):
    cash(log, RESULTS, stakes="1/2", big_blind=2_00)
    cash(log, [each / 2 for each in RESULTS], stakes="0.5/1", big_blind=1_00)
    bankroll = math.ceil(optimize.brentq(lambda each: ruin(each) - percent / 100, 400, 2000))
    found = answers(site, f"?risk={percent}")

    assert list(found) == ["1/2", "0.5/1"]
    assert f"a bankroll of <b>${bankroll:,}</b>" in found["1/2"].advice
    assert "With less, move down to <b>0.5/1</b>" in found["1/2"].advice
    assert "move down" not in found["0.5/1"].advice


def test_a_lower_stake_that_is_lost_is_not_advised(site, log):
    cash(log, RESULTS, stakes="1/2", big_blind=2_00)
    cash(log, [-each for each in RESULTS], stakes="0.5/1", big_blind=1_00)
    log.start_with(5000)
    upper, lower = answers(site).values()

    assert "is no safer" in upper.advice
    assert (lower.headline, lower.risk) == ("Not winning here so far", ">\xa099%")
    assert (lower.risk_if_true, lower.needs[0].bankroll) == ("100%", "Out of reach")


def test_the_same_blinds_in_two_currencies_are_two_stakes(site, log):
    reais = log.wallet("BRL", date="2024-01-01")
    cash(log, RESULTS, stakes="1/2", big_blind=2_00, wallet=reais)
    cash(log, RESULTS, stakes="1/2", big_blind=2_00)

    assert list(answers(site)) == ["1/2", "1/2 · BRL"]


def test_a_stake_with_a_short_record_is_listed_as_too_early(site, log):
    cash(log, RESULTS[:19], stakes="5/10")
    save(log, [{"kind": "tournament", "buy_in": 22_00, "cash_out": 0}])
    young = figure(site.get("/reports/risk/"), "young")

    assert "5/10 1 session to go" in young
    assert "Tournaments · $20 to under $50 19 tournaments to go" in young


def test_a_record_with_no_losses_is_not_to_be_relied_on(site, log):
    cash(log, [100, 200] * 10, stakes="1/2")
    cash(log, RESULTS, stakes="2/5")
    found = answers(site)

    assert "one bad session could cost more" in found["1/2"].caution
    assert found["2/5"].caution == ""


def test_less_than_a_buy_in_is_never_enough(site, log):
    log.start_with(-2700)  # so that 150 is left
    cash(log, [-5, 100, 150, 200, 250, 160] * 3 + [135, 150], big_blind=2_00, stakes="1/2")
    answer = answers(site)["1/2"]

    assert (answer.headline, bool(answer.caution)) == ("Not with this bankroll", True)


def test_a_bankroll_below_zero_is_already_lost(site, log):
    log.start_with(100)
    cash(log, RESULTS)
    log.movement("withdrawal", -5100)

    assert answers(site)["Cash games"].risk == "100%"
    assert "Your bankroll is −$1,000.00, so every risk here is 100%" in text_of(
        site.get("/reports/risk/")
    )


def test_with_no_bankroll_a_game_has_a_need_and_no_risk(site, log):
    cash(log, RESULTS, stakes="1/2")
    cash(log, [-2 * each for each in RESULTS], stakes="2/5")
    page = site.get("/reports/risk/")
    needed = math.ceil(optimize.brentq(lambda each: ruin(each) - 0.05, 400, 2000))

    assert "Set your bankroll" in figure(page, "no-bankroll")
    assert f"1/2 ${needed} The bankroll for a 5% risk" in text_of(page)
    assert "2/5 Not winning here so far" in text_of(page)
    assert not any(words in text_of(page) for words in ("100%", "Risk of ruin", "$4,000"))
    assert not any("bankroll=" in each.calculator for each in answers(site).values())

    log.movement("deposit", 9000)
    assert "losing your $5,000.00" in text_of(site.get("/reports/risk/"))


def test_winnings_with_no_bankroll_have_their_risk_in_the_opened_stake(site, log):
    cash(log, RESULTS, stakes="1/2")
    log.movement("withdrawal", -3500)  # so that 500 is left
    stake = html.fromstring(site.get("/reports/risk/").text).find_class("stake")[0]
    exact = math.exp(-2 * 20 * 500 / VARIANCE)

    assert [cell.text_content().strip() for cell in stake.xpath(".//tbody/tr[1]/*")] == [
        "Risk of losing your $500.00",
        f"{ruin(500):.0%}",
        f"{exact:.1%}",
    ]
    assert f"{ruin(500):.0%}" not in stake.find("summary").text_content()


def test_a_loser_who_is_ahead_on_rakeback_alone_is_given_no_risk(site, log):
    cash(log, [-each for each in RESULTS], stakes="1/2")
    log.movement("bonus", 4100)

    assert "100%" not in text_of(site.get("/reports/risk/"))


def test_live_and_online_are_named_only_for_a_player_of_both(site, log):
    cash(log, RESULTS, stakes="1/2")
    assert list(answers(site)) == ["1/2"]

    cash(log, RESULTS, stakes="1/2", live=False)
    assert set(answers(site)) == {"1/2 · Live", "1/2 · Online"}


def tournaments(log, prizes, **fields):
    save(
        log,
        (
            {"kind": "tournament", "buy_in": 50_00, "cash_out": 100 * each} | fields
            for each in prizes
        ),
    )


def test_untimed_losses_that_outweigh_the_wins_get_no_yes(site, log):
    log.start_with(50_000)
    cash(log, [300, -130] * 12, hours=4, big_blind=2_00)
    cash(log, [-600] * 10, hours=None, big_blind=2_00)

    [answer] = answers(site).values()

    assert (answer.headline, answer.record) == (
        "Not winning here so far",
        "−$116.47 a session over 34 sessions",
    )


def test_a_tournament_stake_pays_its_expenses(site, log):
    log.start_with(20_000)
    tournaments(log, [225, 0, 135, 0, 0] * 30, expenses=30_00, field_size=9)

    [answer] = answers(site).values()

    assert answer.headline == "Not winning here so far"
    assert answer.record.startswith("ROI −16.0% after expenses")  # (72 − 50 − 30) ÷ 50


def test_an_roi_that_the_calculator_would_refuse_has_no_link(site, log):
    tournaments(log, [150, 0, 0, 0, 0, 0] * 4, expenses=40_00)

    assert [each.calculator for each in answers(site).values()] == [""]


def test_a_stake_is_its_big_blind_however_it_is_written(site, log):
    for stakes in ("1/2", "$1-$2", "Home game"):
        cash(log, RESULTS[:10], stakes=stakes, big_blind=2_00)
    cash(log, RESULTS, stakes="Home game", big_blind=20_00)

    assert list(answers(site)) == ["Home game · Big blind $20.00", "1/2"]


def test_a_big_blind_that_the_stakes_do_not_name_is_in_the_title(site, log):
    cash(log, [300, -100] * 12, stakes="1/2", big_blind=2_00)
    cash(log, [300, -100] * 12, stakes="1/2", big_blind=5_00)

    assert set(answers(site)) == {"1/2", "1/2 · Big blind $5.00"}
