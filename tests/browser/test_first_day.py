"""A new player's whole first visit."""

import re

import pytest
from playwright.sync_api import expect

LIVE_CASH = {"stakes": "1/2", "hours": "6", "buy_in": "300", "cash_out": "545", "expenses": "20"}
ONLINE_CASH = {"stakes": "NL25", "hours": "2", "buy_in": "50", "cash_out": "31.50"}
TOURNAMENT = {
    "hours": "4.5",
    "buy_in": "120",
    "cash_out": "0",
    "expenses": "15",
    "withdrawal": "200",
}
DASHBOARD = {
    "bankroll": "$2,371.50",
    "sessions": "3",
    "net": "+$71.50",
    "hourly": "+$5.72",
    "average": "+$23.83",
    "winning": "33.3%",
    "biggest-win": "+$225.00",
    "biggest-loss": "−$135.00",
    "expenses": "$35.00",
    "deposits": "$500.00",
    "withdrawals": "$200.00",
}


def in_portuguese(text):
    return text.translate(str.maketrans(".,", ",.")).replace("$", "R$ ")


@pytest.mark.parametrize(
    ("locale", "phone"),
    [
        pytest.param("en-US", True, id="en-US-phone", marks=pytest.mark.main_job),
        pytest.param("en-US", False, id="en-US-desktop"),
        pytest.param("pt-BR", True, id="pt-BR-phone"),
        pytest.param("pt-BR", False, id="pt-BR-desktop"),
    ],
)
def test_sign_up_log_the_first_example_and_use_the_calculators(open_page, phone, locale):
    spelled = in_portuguese if locale == "pt-BR" else str
    zone = "America/Sao_Paulo" if locale == "pt-BR" else "America/New_York"
    page = open_page(phone, locale, timezone_id=zone)

    def type_in(**typed):
        for name, text in typed.items():
            field = page.locator(f"main [name={name}]")
            if name in ("stacks", "payouts") and phone:
                page.locator(f".field:has([name={name}]) .label button").click()  # rows to text
            elif not field.is_visible():
                page.locator("details", has=page.locator(f"[name={name}]")).locator(
                    "summary"
                ).click()
            field.fill(text)

    def save():
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
        with page.expect_navigation():
            page.locator("main form button.primary").click()

    def add_session(date, kind, where, typed, net):
        page.locator(".nav .lead").click()
        page.check(f"[name=kind][value={kind}]")
        page.check(f"[name=where][value={where}]")
        type_in(date=date, **{name: spelled(text) for name, text in typed.items()})
        expect(page.locator("[data-net] b")).to_have_text(spelled(net))
        save()

    page.goto("/")
    page.locator("main a.primary").click()
    type_in(username="newcomer", password1="turn-and-river-9", password2="turn-and-river-9")
    save()
    type_in(starting_balance=spelled("2,000"))
    expect(page.locator(".as-read")).to_contain_text(spelled("2,000.00"))
    save()
    expect(page).to_have_url(re.compile("/sessions/new/$"))

    add_session("2026-01-03", "cash", "live", LIVE_CASH, "+$225.00")
    add_session("2026-01-05", "cash", "online", ONLINE_CASH, "−$18.50")
    page.locator(".nav .lead").click()
    page.locator("main a[href='/money/new/']").click()
    type_in(amount="500", date="2026-01-08")
    save()
    add_session("2026-01-10", "tournament", "live", TOURNAMENT, "−$135.00")

    bankrolls = ["$2,371.50", "$2,706.50", "$2,206.50", "$2,225.00"]
    expect(page.locator("td.bankroll")).to_have_text(list(map(spelled, bankrolls)))
    big_blinds = ["", "", "−74.0", "+112.5"]
    expect(page.locator("td.big_blinds")).to_have_text(list(map(spelled, big_blinds)))

    page.locator(".nav a[href='/']").click()
    for element, text in DASHBOARD.items():
        expect(page.locator(f"#{element}")).to_have_text(spelled(text))
    expect(page.locator("#hours")).to_contain_text("12h 30m")
    expect(page.locator("#live .amount")).to_have_text(spelled("+$90.00 +$8.57/h"))
    expect(page.locator("#online .amount")).to_have_text(spelled("−$18.50 −$9.25/h"))
    expect(page.locator(".chart canvas").first).to_be_visible()

    # Each starts on other figures, so that the answer has to come from what is typed.
    page.goto("/calculators/icm/?stacks=1+1&payouts=9")
    type_in(stacks="5000\n3000\n2000", payouts="50\n30\n20")
    for equity in ("38.39", "32.75", "28.86"):
        expect(page.locator("main table").first).to_contain_text(spelled(equity))
    page.goto("/calculators/risk-of-ruin/?win_rate=1&std_dev=50&bankroll=100")
    type_in(win_rate="5", std_dev="90", bankroll="2000")
    expect(page.locator("#answer")).to_contain_text(spelled("8.47%"))
