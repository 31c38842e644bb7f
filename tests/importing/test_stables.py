"""An imported row counts for whoever owns its wallet, and a doubtful owner is asked about."""

import datetime as dt

import pytest
from django.core.management import CommandError

from sessions_log.importing.choices import Choices
from sessions_log.importing.watching import QUIET, Watcher
from sessions_log.models import ImportBatch, Movement, Session, Stable, Upload, Wallet
from sessions_log.services import deletion
from sessions_log.services.stables import save_stable
from tests.exporting.careers import professional
from tests.exporting.office import exported
from tests.importing.files import send, sharkscope, sheet, undo_last, upload
from tests.online.files import SITTING, TOURNAMENT, audit, won
from tests.pages import figure, text_of

START = dt.date(2026, 1, 1)
JANUARY, FEBRUARY = "2026-01-20,3000,0", "2026-02-20,1000,3000"
ASKED = "your own money or a stable"


def at_sites(*rows):
    return sheet(*rows, header="Date,Buy-in,Cash-out,Site,Live or online")


def at(site, day="2026-03-01", lost=100):
    return f"{day},{lost},0,{site},online"


def deal(log, name, currency="USD", **terms):
    """A running deal that has a session already, of no amount."""
    wallet = log.wallet(currency, name)
    log.stable(wallet, **{"start": START} | terms)
    log.session("2026-01-01", result=0, wallet=wallet)
    return wallet


def makeup(log):
    return log.standing(Stable.objects.get()).makeup


def last_wallet():
    return Session.objects.latest("pk").wallet


def test_a_sheet_sent_to_a_stable_moves_the_makeup_and_none_of_the_players_money(site, log):
    wallet = deal(log, "Club")

    page = send(site, upload(site, sheet(JANUARY)), wallet=wallet.uuid)
    assert "Aces Club 1 −$3,000.00" in figure(page, "destinations")
    send(site, page, "import")
    assert makeup(log) == 3000_00

    send(site, upload(site, sheet(JANUARY, FEBRUARY)), "import")
    assert (makeup(log), log.bankroll().total) == (1000_00, 0)
    undo_last()
    assert makeup(log) == 3000_00


def test_a_file_that_nothing_ties_to_a_stable_is_the_players_own(site, log):
    deal(log, "Club")

    assert "My money Main wallet 1" in figure(upload(site, sheet(JANUARY)), "destinations")


def test_a_player_with_no_stable_hears_of_no_owner(site, log):
    log.wallet("USD")

    assert "My money" not in text_of(upload(site, at_sites(at("Site"))))


def test_another_sheet_with_the_same_headings_is_asked_about_once(bring, log):
    deal(log, "Club")
    bring(sheet(JANUARY), "--wallet", "Club")

    with pytest.raises(CommandError, match=r"--site-wallet '\(USD\)=Club'  the money of Aces"):
        bring(sheet(FEBRUARY))
    said = bring(sheet(FEBRUARY), "--site-wallet", "(USD)=Club")["stderr"]
    bring(sheet(FEBRUARY, "2026-02-21,10,0"))

    assert "To Club, as the money of Aces: 1." in said
    assert makeup(log) == 1010_00


def test_a_sites_files_go_to_the_stables_wallet_of_that_name_with_their_opening_balance(bring, log):
    log.stable(wallet := log.wallet("USD", "PokerStars"), start=START)

    bring(audit(*TOURNAMENT, opening=100), name="audit.html")

    assert (log.balance(wallet).total, log.bankroll().total) == (127_50, 0)


def test_the_wallet_chosen_for_a_sites_files_is_remembered_until_it_is_undone(bring, log):
    wallet = deal(log, "Club")
    bring(audit(*TOURNAMENT), "--wallet", "Club", name="a.html")

    bring(won(), name="hands.txt")
    assert last_wallet() == wallet
    undo_last()
    undo_last()
    with pytest.raises(CommandError, match=ASKED):
        bring(won(), name="hands.txt")


def test_a_trackers_site_is_remembered_for_an_export_with_other_rows(bring, log):
    wallet = deal(log, "Club")
    bring(sharkscope(1), "--wallet", "Club")

    bring(sharkscope(2))

    assert (last_wallet(), makeup(log)) == (wallet, 20_00)


@pytest.mark.parametrize("answer", ["theirs", "mine"])
def test_a_site_that_matches_two_owners_is_asked_about_once(site, log, answer):
    own, theirs = log.wallet("USD", "GGPoker"), deal(log, "GGPoker Aces")
    page = send(site, upload(site, at_sites(at("GGPoker"))), "import")
    assert "choose whose money it is" in text_of(page)
    assert not ImportBatch.objects.exists()

    value, wanted = {"theirs": (theirs.uuid, theirs), "mine": ("mine", own)}[answer]
    send(site, send(site, page, **{"site:GGPoker (USD)": value}), "import")
    send(site, upload(site, at_sites(at("GGPoker", "2026-04-01", 7))), "import")

    assert [each.wallet for each in Session.objects.filter(venue="GGPoker")] == [wanted] * 2


def test_a_site_that_was_played_for_the_stable_is_asked_about(bring, log):
    log.session(result=1, live=False, venue="GGPoker", wallet=deal(log, "Club"))

    with pytest.raises(CommandError, match=ASKED):
        bring(at_sites(at("GGPoker")))


def test_each_site_is_asked_about_once_while_a_deal_runs(bring, log):
    deal(log, "Club")
    bring(at_sites(at("GGPoker")), "--site-wallet", "GGPoker=Club")
    bring(at_sites(at("Winamax", "2025-12-31", 5)), "--forget")  # from before the deal

    with pytest.raises(CommandError, match="Winamax, in USD"):
        bring(at_sites(at("Winamax", lost=7)))
    bring(at_sites(at("Winamax", lost=7)), "--site-wallet", "Winamax=mine")
    bring(at_sites(at("Winamax", "2026-03-08", 20), at("GGPoker", "2026-03-08", 30)))

    assert (makeup(log), log.bankroll().total) == (130_00, -32_00)


def test_an_answer_from_before_a_deal_is_not_taken_for_one(bring, log):
    log.wallet("USD", "Mine")
    bring(at_sites(at("GGPoker")), "--wallet", "Mine")
    log.stable(log.wallet("USD", "Club"), start=dt.date(2026, 4, 1))
    grown = at_sites(at("GGPoker"), at("GGPoker", "2026-04-02", 7))

    with pytest.raises(CommandError, match=ASKED):
        bring(grown)
    bring(grown, "--site-wallet", "GGPoker=Club")
    assert makeup(log) == 7_00


def test_a_misspelled_site_imports_nothing(bring, log):
    deal(log, "Club")

    with pytest.raises(CommandError, match=r"There are: GGPoker \(USD\)"):
        bring(at_sites(at("GGPoker")), "--site-wallet", "GG=Club")


def test_rows_in_a_currency_that_the_chosen_wallet_lacks_are_asked_about(bring, log):
    deal(log, "Club")
    rows = sheet(f"{JANUARY},USD", f"{FEBRUARY},EUR", header="Date,Buy-in,Cash-out,Currency")

    with pytest.raises(CommandError, match="No site, in EUR"):
        bring(rows, "--wallet", "Club")


def test_the_only_wallet_in_a_currency_is_not_used_for_being_first(bring, log):
    theirs = deal(log, "Euro", "EUR")
    with pytest.raises(CommandError, match=ASKED):
        bring(sheet(JANUARY), "--currency", "EUR")

    bring(sheet(JANUARY), "--currency", "EUR", "--site-wallet", "(EUR)=mine")

    assert (last_wallet().name, last_wallet().stable, theirs.name) == ("Euro 2", None, "Euro")


@pytest.mark.parametrize("flags", [[], ["--wallet-per-site"]])
def test_an_ended_deals_wallet_is_used_only_when_chosen(bring, log, flags):
    wallet = deal(log, "GGPoker")
    bring(at_sites(first := at("GGPoker", "2026-01-05")), "--wallet", "GGPoker")
    wallet.stable.end = dt.date(2026, 1, 31)
    save_stable(log.owner, wallet.stable, [wallet])

    with pytest.raises(CommandError, match=ASKED):
        bring(at_sites(first, at("GGPoker", "2026-01-30", 7)), *flags)
    bring(at_sites(first, at("GGPoker", "2026-02-01", 7)), *flags)
    assert (makeup(log), log.bankroll().total) == (100_00, -7_00)

    said = bring(at_sites(at("GGPoker", "2026-02-09", 9)), "--wallet", "GGPoker")["stderr"]
    assert "Dated outside the deal, but counted in it: 1." in said


def with_bankroll(*rows):
    return "Starting bankroll,5000\n\n" + at_sites(*rows)


def starting_balances():
    return [each.starting_balance for each in Wallet.objects.all()]


def test_a_starting_bankroll_follows_the_rows_to_their_stable(site, log):
    deal(log, "GGPoker")

    page = upload(site, with_bankroll(at("GGPoker")))
    send(site, page, "import")

    assert "starts with the file’s $5,000.00, as the money of Aces" in text_of(page)
    assert starting_balances() == [0, 5000_00]


def test_a_starting_bankroll_beside_two_owners_rows_waits_for_a_tick(site, log):
    deal(log, "GGPoker")

    page = upload(site, with_bankroll(at("GGPoker"), at("Winamax", lost=7)))
    page = send(site, page, **{"site:Winamax (USD)": "mine"})
    send(site, page, "import")

    assert "Replace my starting bankroll of $0.00" in text_of(page)
    assert (starting_balances(), makeup(log), log.bankroll().total) == ([0, 0], 100_00, -7_00)


def test_a_sheets_deposits_are_not_parted_from_its_sessions_unasked(bring, log):
    deal(log, "GGPoker")
    header = "Date,Buy-in,Cash-out,Site,Live or online,Deposit"

    with pytest.raises(CommandError, match="No site, in USD"):
        bring(sheet(at("GGPoker") + ",", "2026-03-02,,,,,500", header=header))


def test_a_move_between_owners_is_skipped_with_its_reason(site, log):
    wallet = log.wallet("USD", "Club")
    move = log.movement("move", -50, to_wallet=wallet, to_amount=50)
    data = b"".join(site.get("/export/pokerroll.csv"))
    deletion.delete(log.owner, movements=Movement.objects.filter(pk=move.pk))
    deletion.forget_deleted(log.owner)
    log.stable(wallet)

    assert "These wallets have different owners." in text_of(upload(site, data))


def test_undoing_keeps_a_wallet_that_a_deal_has_taken_since(site, bring, log):
    bring(audit(*TOURNAMENT), "--wallet-per-site", name="a.html")
    log.stable(wallet := last_wallet())

    page = site.post(f"/import/{ImportBatch.objects.get().uuid}/undo/", follow=True)

    assert "The import was undone." in text_of(page)
    assert list(Stable.objects.get().wallets.all()) == [wallet]


def test_a_watched_file_of_doubtful_owner_waits_and_the_answer_serves_the_next(site, log, tmp_path):
    log.wallet("USD", "PokerStars")
    theirs, lines = deal(log, "PokerStars Aces"), []
    watcher = Watcher(log.owner, "client", Choices(), lines.append, lines.append)

    def write(name, text):
        (tmp_path / name).write_text(text)
        watcher.tick([tmp_path / name], 0)
        watcher.tick([], QUIET)

    write("a.html", audit(*TOURNAMENT))
    assert ASKED in lines[0]
    page = site.get(f"/import/{Upload.objects.get().uuid}/")
    send(site, page, "import", **{"site:PokerStars (USD)": theirs.uuid})
    write("b.html", audit(*SITTING, opening="127.50"))

    assert lines[-1] == "To PokerStars Aces, as the money of Aces: 1."
    assert (log.standing(theirs.stable).to_chop, log.bankroll().total) == (28_90, 0)


def test_the_answers_survive_the_account_file(site, bring, log):
    deal(log, "Club")
    bring(at_sites(at("GGPoker")), "--wallet", "Club")

    data = b"".join(site.get("/export/pokerroll.json"))

    assert b"GGPoker (USD)" in data
    assert bring(data, name="account.json")["added"] == 0


def test_the_preview_warns_of_rows_from_before_the_deal(site, log):
    deal(log, "GGPoker")

    page = upload(site, at_sites(at("GGPoker", "2025-12-31"), at("GGPoker", "2026-01-01", 7)))

    assert "1 row is dated outside your deal with Aces" in text_of(page)


def test_a_site_in_a_sheet_that_does_not_say_online_is_asked_about(bring, log):
    deal(log, "GGPoker")

    with pytest.raises(CommandError, match=ASKED):
        bring(sheet(f"{JANUARY},GGPoker", header="Date,Buy-in,Cash-out,Venue"))


def test_the_totals_are_without_a_stables_rows_that_are_left_out(site, bring, strangers_log):
    professional(strangers_log)
    data = exported(strangers_log.owner, "csv")

    page, said = upload(site, data), bring(data)

    assert (figure(page, "sessions"), figure(page, "net")) == ("1", "+$770.00")
    assert "−$3,000.00" not in figure(page, "rows")
    assert (said["sessions"], said["net"], said["skipped"]) == (1, {"USD": "770.00"}, 6)


def test_a_watched_file_from_before_the_deal_waits(log, tmp_path):
    deal(log, "GGPoker")
    lines = []
    watcher = Watcher(log.owner, "client", Choices(), lines.append, lines.append)
    (path := tmp_path / "old.csv").write_text(at_sites(at("GGPoker", "2025-12-31")))

    watcher.tick([path], 0)
    watcher.tick([], QUIET)

    assert "waits on the import page. Some rows are dated outside the deal" in lines[0]
    assert makeup(log) == 0


def test_a_sheet_with_a_chop_says_that_the_deal_will_lack_it(site, log, strangers_log):
    professional(strangers_log)
    data, said = exported(strangers_log.owner, "csv"), "A sheet cannot bring a chop"
    assert said not in text_of(upload(site, data))

    log.stable(log.wallet("USD", "Stable’s site"), start=START)

    assert said in text_of(upload(site, data))
