"""A stable's page, and how its wallets appear on the others."""

import datetime as dt
import json
import re
from html import unescape

import numpy as np

from sessions_log.figures.deal import COLUMNS, Deal
from sessions_log.figures.ledger import Table
from sessions_log.rules.time import first_position
from sessions_log.services.wallets import main_wallet
from sessions_log.views.stable_chart import position_chart
from tests.pages import figure, form_of, submit, text_of

ENDED = {"start": dt.date(2026, 1, 1), "end": dt.date(2026, 1, 31)}
FORMS = ("/sessions/new/", "/sessions/evening/")


def page_of(site, stable):
    return site.get(f"/stables/{stable.uuid}/")


def test_it_leads_with_what_there_is_to_chop_or_the_makeup(site, log):
    stable, wallet = log.stable_example()
    page = page_of(site, stable)
    shown = [figure(page, each) for each in ("standing", "part", "reloads")]
    assert shown == ["$4,000.00", "$2,000.00", "$5,000.00"]
    assert "$4,000.00 To chop" in text_of(site.get("/stables/"))

    log.chop(stable, "2026-03-31")
    log.session("2026-04-20", result=-1500, wallet=wallet)

    page = page_of(site, stable)
    assert (figure(page, "standing"), "/chop/" in page.text) == ("$1,500.00", False)
    assert "$1,500.00 Makeup" in text_of(site.get("/stables/"))
    line, chops = page.context["chart"]["series"]
    assert line["values"] == [0, 0, -3000, -1000, 4000, 4000, 0, -1500]
    assert chops["notes"] == {6: "$4,000.00"}
    level_until, chopped_at = page.context["chart"]["x"]["values"][5:7]
    assert chopped_at - level_until == 1


def test_a_long_curve_is_thinned_and_keeps_every_chop():
    count, day = 20_000, dt.date(2026, 1, 1)
    columns = {name: np.zeros(count, np.int64) for name in COLUMNS}
    columns["position"] = np.full(count, first_position(day))
    columns["net"] += 100
    columns["chopped"][[7000, 7003, 15000]] = 1, 2, 3

    line, chops = position_chart(Deal(0, Table(columns)), "USD")["series"]

    assert len(line["values"]) < 400
    assert list(chops["notes"].values()) == ["$0.01", "$0.02", "$0.03"]


def test_its_links_open_and_a_reload_is_one_tap_away(site, log):
    stable, wallet = log.stable_example()
    main = re.search("<main.*</main>", page_of(site, stable).text, re.S)[0]
    links = [unescape(each) for each in re.findall(r'<a\s[^>]*href="([^"]+)"', main)]
    assert {site.get(each, follow=True).status_code for each in links} == {200}
    assert {f"/?whose={stable.uuid}", f"/sessions/?whose={stable.uuid}"} <= set(links)

    for kind, amount in [("deposit", "700"), ("withdrawal", "200")]:
        page = submit(site, next(each for each in links if f"kind={kind}" in each), amount=amount)

    assert (figure(page, "reloads"), figure(page, "sent-back")) == ("$5,700.00", "$200.00")
    assert (log.balance(wallet).cash, figure(page, "standing")) == (9500_00, "$4,000.00")


def test_a_link_cannot_choose_another_players_wallet(site, log, strangers_log):
    theirs = strangers_log.wallet("USD")
    submit(site, f"/money/new/?wallet={theirs.uuid}", amount="5")

    assert (log.bankroll().total, strangers_log.bankroll().total) == (5_00, 0)


def test_the_wallets_page_keeps_a_stables_wallets_apart(site, log):
    log.start_with(100)
    chips = log.wallet("CHIPS", "Club", 1000, rate="0.2")
    log.stable(chips, log.wallet("USD", "GGPoker", 50))
    log.stable(log.wallet("CHIPS", "Other club", 30), name="Kings")

    own, aces, kings = re.split("Aces|Kings", text_of(site.get("/wallets/")))

    assert ("Bankroll $100.00" in own, "GGPoker" in own) == (True, False)
    assert "Total Not in your bankroll $250.00" in aces
    assert "Total Not in your bankroll CHIPS 30.00" in kings
    assert "Aces This is the stable’s money" in text_of(site.get(f"/wallets/{chips.uuid}/"))


def test_every_picker_says_whose_a_wallet_is(site, log):
    log.stable(log.wallet("USD", "GGPoker"))

    for url in (*FORMS, "/money/new/", "/tickets/", "/live/"):
        assert "GGPoker (USD) · Aces" in site.get(url).text, url


def test_naming_an_own_wallet_costs_no_query(log, django_assert_num_queries):
    wallet = log.wallet("USD")
    with django_assert_num_queries(0):
        assert str(wallet) == "Site (USD)"


def wallets_offered(site):
    return {form_of(site.get(url))["wallet"] for url in FORMS}


def test_a_new_deals_wallet_is_the_default_until_it_has_a_session(site, log):
    log.tournament(result=5, live=False)
    wallet = log.wallet("USD")
    log.stable(wallet)
    assert wallets_offered(site) == {str(wallet.uuid)}
    assert "Check the wallet" in text_of(site.get(FORMS[0]))

    log.tournament(result=5, live=False, wallet=wallet)
    log.tournament(result=5, live=False)

    assert wallets_offered(site) == {str(main_wallet(log.owner).uuid)}
    assert "Check the wallet" not in text_of(site.get(FORMS[0]))


def test_an_ended_deals_wallet_is_never_the_default(site, log):
    wallet = log.wallet("USD")
    log.stable(wallet, **ENDED)
    log.tournament(result=5, live=False, wallet=wallet)

    assert wallets_offered(site) == {str(main_wallet(log.owner).uuid)}


def test_a_known_tournament_brings_no_wallet_from_before_the_deal(site, log):
    own, wallet = log.wallet("USD", "Own"), log.wallet("USD")
    log.stable(wallet, start=dt.date(2026, 2, 1))
    for name, date, used in [
        ("Old", "01-05", own),
        ("Mine", "02-05", own),
        ("Its", "02-06", wallet),
    ]:
        log.tournament(date=f"2026-{date}", name=name, result=5, live=False, wallet=used)

    known = json.loads(site.get(FORMS[1]).context["known"])

    wallets = {each["name"]: each["wallet"] for each in known}
    assert wallets == {"Old": "", "Mine": str(own.uuid), "Its": str(wallet.uuid)}


def test_more_lists_stables_only_for_those_who_want_them(site, player):
    assert "/stables/" not in site.get("/more/").text
    submit(site, "/welcome/", plays=["stable"])

    assert "/stables/" in site.get("/more/").text


def test_the_first_run_goes_on_to_the_import_once_there_is_a_deal(site):
    page = submit(site, "/welcome/", plays=["stable"], **{"import": "1"})

    assert submit(site, page.redirect_chain[0][0], name="Aces").redirect_chain == [
        ("/import/", 302)
    ]
