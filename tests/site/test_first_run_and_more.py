import re

import pytest

from accounts.models import Player
from tests.pages import form_of, submit, text_of


def extras():
    return Player.objects.values_list("uses_wallets", "uses_tickets", "uses_stables").get()


@pytest.mark.parametrize(
    ("plays", "switched_on", "then"),
    [
        ([], (False, False, False), "/sessions/new/"),
        (["live"], (False, False, False), "/sessions/new/"),
        (["online"], (True, False, False), "/sessions/new/?where=online"),
        (["live", "online", "tournaments"], (True, True, False), "/sessions/new/"),
        (["online", "tournaments"], (True, True, False), "/sessions/evening/"),
        (["online", "tournaments", "stable"], (True, True, True), "/stables/new/"),
    ],
)
def test_what_they_play_switches_extras_on(site, plays, switched_on, then):
    page = submit(site, "/welcome/", plays=plays)

    assert (extras(), page.redirect_chain) == (switched_on, [(then, 302)])
    assert ("Switched on" in text_of(page)) == any(switched_on)
    assert "Your starting bankroll is" not in text_of(page)


@pytest.mark.parametrize(
    ("plays", "game"),
    [
        (["online"], ("online", "cash")),
        (["tournaments"], ("live", "tournament")),
        (["live", "online"], ("live", "cash")),
    ],
)
def test_the_first_form_is_set_to_what_they_play(site, plays, game):
    form = form_of(submit(site, "/welcome/", plays=plays))

    assert (form["where"], form["kind"]) == game


def test_going_back_switches_nothing_off_and_names_only_what_is_new(site, player):
    player.switch_on("uses_wallets")
    player.switch_on("uses_tickets")
    page = submit(site, "/welcome/", plays=["online", "stable"], **{"import": "1"})

    assert (extras(), page.redirect_chain) == (
        (True, True, True),
        [("/stables/new/?next=%2Fimport%2F", 302)],
    )
    assert "Switched on: Stables with makeup. You can change this under More" in text_of(page)


def test_a_refused_first_run_keeps_the_ticks_and_switches_nothing_on(site):
    page = submit(site, "/welcome/", plays=["online"], starting_balance="lots")

    assert (form_of(page)["plays"], extras()) == ("online", (False, False, False))


def test_more_lists_only_what_the_player_has(site, log, player, strangers_log):
    def listed():
        links = re.findall(r'href="([^"]+)"', site.get("/more/").text)
        return {"/sessions/evening/", "/venues/", "/deleted/", "/wallets/"}.intersection(links)

    strangers_log.tournament(buy_in=5, venue="Theirs")
    assert listed() == {"/sessions/evening/"}

    session = log.session(buy_in=5, cash_out=5)
    assert listed() == set()

    log.tournament(buy_in=5, live=False, venue="Stars", wallet=log.wallet("USD"))
    site.post(f"/sessions/{session.uuid}/delete/")
    assert listed() == {"/sessions/evening/", "/venues/", "/deleted/", "/wallets/"}
