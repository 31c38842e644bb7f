"""A calculator drops no player and guesses at no amount, and says by its answer what it read."""

import pytest

from tests.pages import figure

PORTUGUESE = {"Accept-Language": "pt-br"}
TWO = "Ana 5000\nBob 3000"


def ask(client, calculator, headers=None, **typed):
    return client.post(f"/calculators/{calculator}/", typed, headers=headers, follow=True)


def said(page):
    return figure(page, "answer")


@pytest.mark.parametrize("calculator", ["deal", "icm", "bubble-factor", "all-in"])
@pytest.mark.parametrize("rest", ["Bob 3000\nCy 2000", "Bob\n3000\nCy\n2000", "3000\n2000"])
@pytest.mark.parametrize("first", ["Ana", "Chip Reese", "Player A"])
def test_a_first_player_with_no_stack_is_refused(client, calculator, first, rest):
    page = ask(client, calculator, stacks=f"{first}\n{rest}", payouts="70 30")

    assert said(page).startswith(f"Stacks: There is no stack in “{first}”. Add it")


@pytest.mark.parametrize(
    ("stacks", "first"),
    [
        ("Ana / Bob 3000 / Cy 2000", "Ana"),
        ("Bob 3000, Ana, Cy 2000", "Ana"),
        ("1. Ana\n2. Bob 3000\n3. Cy 2000", "1. Ana"),
        ("Seat 1: Ana\nSeat 4: Bob 3000\nSeat 6: Cy 2000", "Seat 1: Ana"),
        ("Player 1\nPlayer 2 3000\nPlayer 3 2000", "Player 1"),
        ("Nick\nBob 3000\nCy 2000", "Nick"),
    ],
)
def test_so_is_one_on_a_shared_line_or_with_a_rank(client, stacks, first):
    page = ask(client, "deal", stacks=stacks, payouts="70 30")

    assert said(page).startswith(f"Stacks: There is no stack in “{first}”.")


def test_so_is_one_in_a_link(client):
    page = client.get("/calculators/deal/?stacks=Ana%3BBob:3000%3BCy:2000&payouts=70+30")

    assert "There is no stack in “Ana”" in said(page)


def test_a_first_prize_with_no_amount_is_refused(client):
    page = ask(client, "deal", stacks=TWO, payouts="Trophy\n300\n200")

    assert said(page).startswith("Payouts: There is no prize in “Trophy”.")


@pytest.mark.parametrize("heading", ["Chip counts", "Jogador Fichas", "Final table", "Stacks:"])
def test_a_heading_is_skipped_and_the_answer_says_so(client, heading):
    page = ask(client, "deal", stacks=f"{heading}\n5000\n5000", payouts="70 30")

    assert said(page).endswith(
        f"Player 1 50.00 Player 2 50.00 “{heading}” was skipped as a heading."
    )


@pytest.mark.parametrize(
    ("stacks", "payouts", "left"),
    [
        ("Ana 5,000\nBob 5,000", "$5,000 $3,000", "1,000"),
        ("Ana 5.000\nBob 5.000", "$5,000 $3,000", "1,000"),
        ("Ana 5,000\nBob 5,000", "5,000 3,000", "1,000"),
        ("Ana 12,345\nBob 12345", "5,000 3,000", "$1,000"),
    ],
)
@pytest.mark.parametrize("language", ["en", "pt-br"])
def test_one_reading_of_thousands_for_the_whole_page(client, language, stacks, payouts, left):
    """Equal stacks share 8,000 less the 1,000 left. English gets the other language's marks."""
    marks = str.maketrans(".,", ",.") if language == "en" else {}
    typed = {"stacks": stacks, "payouts": payouts, "left": left}
    typed = {name: text.translate(marks) for name, text in typed.items()}
    page = ask(client, "deal", {"Accept-Language": language}, **typed)

    assert "Ana 3.500,00 Bob 3.500,00".translate(marks) in said(page)
    assert "5.000,00.".translate(marks)[:-1] in said(page)


@pytest.mark.parametrize(
    ("calculator", "typed"),
    [
        ("deal", {"stacks": TWO, "payouts": "5,000 3,000"}),
        ("deal", {"stacks": TWO, "payouts": "$5,000 $2,50"}),
        ("deal", {"stacks": "8,000 3,000", "payouts": "5,000 2,50"}),
        ("deal", {"stacks": TWO, "payouts": "9000 1000", "left": "5,000"}),
        ("risk-of-ruin", {"win_rate": "5", "std_dev": "90", "bankroll": "5,000"}),
        ("tournament-risk", {"field": "90", "roi": "9", "buy_in": "9", "bankroll": "5,000"}),
        ("ev", {"pot": "5,000", "call": "2", "equity": "30"}),
    ],
)
def test_money_with_two_readings_is_refused(client, calculator, typed):
    page = ask(client, calculator, PORTUGUESE, **typed)

    assert "“5,000” pode ser lido de dois jeitos. Escreva 5000 ou 5." in said(page)


@pytest.mark.parametrize("payouts", ["62.125% 37.875%", "62.1250 37.8750"])
def test_decimals_that_are_plainly_so_stay_decimals(client, payouts):
    page = ask(client, "all-in", stacks="5.000 3.000", payouts=payouts, equity="45.125")
    read = page.context["form"].cleaned_data

    assert [float(prize.amount) for prize in read["payouts"]] == [62.125, 37.875]
    assert (read["stacks"][0].chips, read["equity"]) == (5000, 0.45125)
