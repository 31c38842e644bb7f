import datetime as dt
from dataclasses import replace
from decimal import Decimal

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from accounts.models import Player
from notation.currencies import LARGEST_AMOUNT
from sessions_log import reading
from sessions_log.exporting import as_json
from sessions_log.importing import drafting, saving
from sessions_log.importing.choices import Choices
from sessions_log.models import ImportBatch, Movement, Session, Ticket, Wallet
from sessions_log.services import checks, deletion
from sessions_log.services.draft import Draft
from sessions_log.services.sessions import save_session
from sessions_log.services.wallets import main_wallet
from tests.importing.files import everything, sheet, undo_last
from tests.reading.books import template

IN_CURRENCY = "Date,Buy-in,Cash-out,Currency,Exchange rate"
FULL = sheet(
    "2026-03-01,22:00,03:00,Club,100,250,deep;late,Good game",
    header="Date,Start,End,Venue,Buy-in,Cash-out,Tags,Notes",
)


def test_the_template_whole(bring, log):
    bring(template())

    summary = log.summary()
    assert (summary.sessions, summary.net, summary.seconds) == (3, 102_75, 8 * 3600)
    assert (summary.deposits, summary.withdrawals) == (400_00, 150_00)
    assert [line.bankroll for line in log.lines()] == [1710_00, 1697_75, 2097_75, 2002_75, 1852_75]
    assert not log.owner.uses_wallets


def test_an_imported_row_is_stored_as_the_form_would_store_it(bring, player):
    bring(FULL, "--time-zone", "America/Sao_Paulo")
    session = Session.objects.get()
    before = list(Session.objects.values())

    save_session(player, Draft.of(session))

    assert list(Session.objects.values()) == [before[0] | {"version": 2}]
    assert session.began == dt.datetime(2026, 3, 2, 1, tzinfo=dt.UTC).timestamp()
    assert (session.seconds, sorted(Draft.of(session).tags)) == (5 * 3600, ["deep", "late"])


def test_a_starting_bankroll_is_replaced_only_when_confirmed(bring, log):
    log.start_with(700)

    assert "--replace-starting-bankroll" in bring(template())["stderr"]
    assert main_wallet(log.owner).starting_balance == 700_00
    for _twice in range(2):
        bring(template(), "--replace-starting-bankroll")
        assert main_wallet(log.owner).starting_balance == 1500_00


def test_a_starting_bankroll_does_not_count_again_in_another_currency(bring):
    bring(template(), "--currency", "BRL")
    bring(template())

    assert dict(Wallet.objects.values_list("currency", "starting_balance")) == {
        "USD": 0,
        "BRL": 1500_00,
    }


def test_a_dry_run_with_a_user_writes_nothing(bring):
    before = everything()

    assert bring(template(), "--dry-run", "--currency", "EUR")["added"] == 5
    assert everything() == before


def test_a_rate_is_asked_for_and_never_taken_as_one(bring, log):
    content = sheet("2026-03-01,100,300,USDT,", header=IN_CURRENCY)

    with pytest.raises(CommandError, match="--rate USDT=RATE"):
        bring(content)
    assert not Session.objects.exists()
    bring(content, "--rate", "USDT=0.98")
    assert log.summary().net == 196_00


@pytest.mark.parametrize(("home", "source"), [("USD", "file"), ("GBP", "ecb")])
def test_the_files_rate_applies_only_to_its_own_home_currency(bring, player, home, source):
    Player.objects.update(currency=home)
    bring(sheet("2025-03-03,10,10,USD,1", "2025-03-03,100,300,EUR,2", header=IN_CURRENCY))

    session = Session.objects.get(wallet__currency="EUR")
    assert (session.net, session.rate_to(home).source) == (200_00, source)
    assert session.rate_to("USD").value == 2


@pytest.mark.parametrize(("rate", "source"), [("1.05", "file"), ("6.1", "ecb")])
def test_a_rate_to_no_named_currency_applies_if_it_can_be_to_ours(bring, rate, source):
    bring(sheet(f"2025-03-03,100,300,EUR,{rate}", header=IN_CURRENCY))

    assert Session.objects.get().rate_to("USD").source == source


def test_each_site_can_have_its_own_wallet_and_keeps_it(bring):
    header = "Date,Site,Buy-in,Cash-out"
    rows = "2026-03-01,Stars,10,30", "2026-03-01,Party,10,0"
    bring(sheet(*rows, header=header), "--online", "--wallet-per-site")
    bring(sheet("2026-03-02,stars,5,0", "2026-03-02,Other,7,0", header=header), "--online")

    placed = Session.objects.order_by("sequence").values_list("wallet__name", flat=True)
    assert list(placed) == ["Stars", "Party", "Stars", ""]


def test_a_chosen_wallet_gives_the_currency(bring, log):
    wallet = log.wallet("EUR", "Trip")
    bring(sheet("2026-03-01,10,30"), "--wallet", "Trip")

    assert Session.objects.get().wallet == wallet


def test_what_does_not_fit_goes_to_the_note(bring):
    venue, tag = "Casino " * 40 + "end", "t" * 60
    header = "Date,Venue,Profit,Tags,Currency"
    found = bring(sheet(f"2025-03-03,{venue},100.50,{tag};ok,JPY", header=header))

    session = Session.objects.get()
    assert (session.venue, session.notes) == (venue[:200], f"{venue}\n{tag}")
    assert (session.result, Draft.of(session).tags) == (101_00, ["ok"])
    assert [problem["skipped"] for problem in found["problems"]] == [False, False]


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_a_row_that_the_log_refuses_is_listed_and_skipped(bring, flags):
    rows = "2026-03-01,5,9,USD,1", "2026-03-02,0,9000000000,EUR,900", "2026-03-03,x,1,USD,1"
    found = bring(sheet(*rows, header=IN_CURRENCY), *flags)

    assert [problem["row"] for problem in found["problems"]] == [3, 4]
    assert (found["added"], found["skipped"]) == (1, 2)


SOME = st.sampled_from([None, -1, 0, 1, 50, 100, 10**9 + 1, LARGEST_AMOUNT + 1])
NUMBERS = "big_blind hands buy_in cash_out result duration field_size place"
NEVER_NONE = "expenses rakeback staking transfer bounties entries"
CHANGE = st.one_of(
    st.tuples(st.sampled_from(NUMBERS.split()), SOME),
    st.tuples(st.sampled_from(NEVER_NONE.split()), SOME.filter(lambda value: value is not None)),
    st.tuples(st.sampled_from(["venue", "name", "notes"]), st.sampled_from(["\0", "x" * 20001])),
    st.tuples(st.just("tags"), st.sampled_from([("x" * 51,), tuple(map(str, range(61)))])),
    st.just(("currency", "JPY")),
    st.just(("periods", (tuple(map(dt.datetime.fromisoformat, ["2026-03-02", "2026-03-01"])),))),
)


@settings(max_examples=600)
@given(st.lists(CHANGE, max_size=3))
def test_a_files_row_has_the_same_problems_as_the_session_made_from_it(changes):
    row = reading.Session(2, dt.date(2026, 3, 1), "USD", time_zone="UTC", buy_in=100, cash_out=0)
    assert not any(checks.stated_problems(row, (), ()))
    row = replace(row, **dict(changes))

    draft = drafting.draft_of(row, Wallet(currency=row.currency))
    in_the_preview = checks.stated_problems(row, row.tags, row.spans)
    assert list(in_the_preview) == list(checks.session_problems(draft))


def test_a_failure_while_writing_leaves_nothing(bring, player, monkeypatch):
    main_wallet(player)
    before = everything()
    monkeypatch.setattr(saving, "save_movements", lambda *args: 1 / 0)

    with pytest.raises(ZeroDivisionError):
        bring(template(), "--currency", "EUR")
    assert everything() == before


def test_an_import_that_overtakes_another_leaves_it_nothing_to_add(player, monkeypatch):
    monkeypatch.setattr(saving, "_REPORT_EVERY", 3)

    def save(progress=lambda percent: None):
        found = reading.read(template(), Choices().options(player))
        return saving.save(saving.new_batch(player, "log"), found, Choices(), progress)

    assert save(lambda percent: save()).duplicates == 5
    assert (Session.objects.count(), Movement.objects.count()) == (3, 2)


@pytest.mark.parametrize(
    ("content", "flags"),
    [
        (template(), ["--replace-starting-bankroll"]),
        (template(), ["--currency", "EUR"]),
        (FULL, ["--online", "--wallet-per-site"]),
    ],
    ids=["bankroll", "currency", "tags and periods"],
)
def test_undo_leaves_the_log_as_it_was_and_the_file_can_come_again(bring, log, content, flags):
    log.first_example()
    before = everything()
    added = bring(content, *flags)["added"]
    deletion.delete(log.owner, Session.objects.exclude(batch=None).filter(date="2026-03-02"))

    undo_last()

    assert everything() == before
    assert not Player.objects.get().uses_wallets
    assert bring(content, *flags)["added"] == added > 0


def test_undo_gives_back_an_adopted_currency(bring):
    bring(template(), "--currency", "BRL", "--adopt-currency")
    assert (Player.objects.get().currency, Wallet.objects.get().currency) == ("BRL", "BRL")

    undo_last()

    assert (Player.objects.get().currency, Wallet.objects.get().starting_balance) == ("USD", 0)


def test_undo_keeps_what_the_player_has_done_since(bring, log):
    bring(template(), "--currency", "EUR")
    wallet = Wallet.objects.get(currency="EUR")
    log.session(result=5, wallet=wallet)
    bring(sheet("2026-04-01,1,2"))
    log.start_with(80)

    for _both in range(2):
        undo_last()

    assert [each.starting_balance for each in Wallet.objects.all()] == [80_00, 0]
    assert Session.objects.get().result == 5_00


def test_undo_is_refused_while_a_ticket_from_it_is_spent(bring, log):
    bring(sheet("2026-03-01,Tournament,10,50", header="Date,Type,Buy-in,Cash-out"))
    draft = Draft.of(Session.objects.get())
    draft.tickets_won = [Ticket(face_value=50_00)]
    save_session(log.owner, draft)
    log.tournament(buy_in=50, cash_out=0, paid_with=Ticket.objects.get())

    with pytest.raises(ValidationError, match="ticket"):
        undo_last()
    assert Session.objects.count() == 2


def test_a_whole_accounts_file_is_imported_once_and_undone(bring, log, strangers_log, tmp_path):
    strangers_log.owner.currency = "BRL"
    strangers_log.owner.save()
    strangers_log.first_example()
    strangers_log.session(result=10, wallet=strangers_log.wallet("USDT", rate=5), rate=Decimal(5))
    with (tmp_path / "account").open("wb") as file:
        as_json.write(strangers_log.owner, file)
    content = (tmp_path / "account").read_bytes()
    log.start_with(30)

    assert [bring(content)["added"], bring(content)["added"]] == [5, 0]
    assert (log.summary().net, ImportBatch.objects.count()) == (71_50 + 50_00, 1)
    undo_last()

    wallet = Wallet.objects.get(owner=log.owner)
    assert (wallet.currency, wallet.starting_balance, log.summary().sessions) == ("USD", 30_00, 0)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "--user"),
        (["--user", "nobody"], "no user named nobody"),
        (["--user", "player", "--wallet", "Trip"], "no wallet named Trip"),
        (["--user", "player", "--rate", "USDT=0"], "USDT=5.40"),
    ],
)
def test_the_command_names_what_is_wrong(player, flags, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("import_sessions", "log.csv", *flags)


def test_names_take_one_spelling(bring, log):
    log.session(result=1, venue="São João")
    venues = "h2", "H2", "H2 ", "SAO JOAO"
    rows = (f"2026-03-0{day},{venue},-5" for day, venue in enumerate(venues, 1))
    table = sheet(*rows, header="Date,Venue,Profit")

    bring(table)

    assert set(Session.objects.values_list("venue", flat=True)) == {"H2", "São João"}
    assert bring(table)["duplicates"] == 4
