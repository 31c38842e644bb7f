import datetime as dt
import io
import re

import openpyxl
import pytest
from django.utils import timezone

from sessions_log.exporting import as_json
from sessions_log.importing import views
from sessions_log.models import ImportBatch, Session, Upload, UploadContent, Wallet
from sessions_log.reading.files import xlsx
from sessions_log.services import uploads
from tests.importing.files import send, sheet, upload
from tests.pages import figure, text_of
from tests.reading.books import day, template, workbook
from tests.site.test_every_route import MARKUP, NASTY

ONE = sheet("2026-03-01,100,250")


def test_a_preview_writes_nothing_and_confirming_does(site):
    page = upload(site, template(), "banca.xlsx")

    assert (figure(page, "sessions"), figure(page, "net")) == ("3", "+$102.75")
    assert "Your starting bankroll becomes the file’s $1,500.00." in text_of(page)
    assert not Session.objects.exists()
    dashboard = send(site, page, "import")
    assert figure(dashboard, "bankroll") == "$1,852.75"
    assert "5 rows imported." in text_of(dashboard)
    assert not UploadContent.objects.exists()


def test_a_second_tap_imports_once(site):
    page = upload(site, ONE)

    replies = [send(site, page, "import") for _tap in range(2)]

    assert [reply.request["PATH_INFO"] for reply in replies] == ["/", "/"]
    assert (Session.objects.count(), ImportBatch.objects.count()) == (1, 1)


def test_a_tap_during_the_import_shows_its_progress(site):
    page = upload(site, ONE)

    with uploads.claimed(stored := Upload.objects.get()) as progress:
        progress(40)
        assert '<progress id="progress" max="100" value="40">' in send(site, page, "import").text
        assert site.get(f"/import/{stored.uuid}/progress/").json() == {"percent": 40}
    assert not Session.objects.exists()


def test_an_import_whose_process_ended_can_be_confirmed_again(site):
    page = upload(site, ONE)
    Upload.objects.update(saving=True, touched=timezone.now() - dt.timedelta(minutes=6))

    assert figure(send(site, page, "import"), "net") == "+$150.00"


@pytest.mark.parametrize(("size", "still_saving"), [(2_000, False), (2_000_000, True)])
def test_a_silent_import_is_given_up_on_sooner_if_it_is_small(
    player, monkeypatch, size, still_saving
):
    stored = uploads.store(player, "log.csv", b"x" * size)
    later = timezone.now() + dt.timedelta(seconds=45)

    with uploads.claimed(stored) as progress:
        progress(25)
        assert uploads.is_saving(stored)
        monkeypatch.setattr(timezone, "now", lambda: later)
        assert uploads.is_saving(stored) is still_saving


def test_a_first_import_in_one_currency_speaks_of_no_wallet(site):
    page = upload(site, b"Date,Site,Online,Profit\n2026-03-01,Stars,yes,5")

    assert "Import 1 row" in text_of(page)
    assert "wallet" not in text_of(page).lower()


def test_pasted_rows_with_a_question_and_what_they_never_say(site):
    rows = "Date\tStart\tBuy-in\tCash-out\r\n03/04/2026\t20:00\t100\t250"
    page = site.post("/import/", {"rows": rows}, follow=True)
    assert "the day or the month?" in text_of(page)

    page = send(site, page, answer="date_order=dmy")
    page = send(site, page, currency="BRL", where="online", time_zone="America/Sao_Paulo")
    dashboard = send(site, page, "import")

    session = Session.objects.get()
    assert (str(session.date), session.live) == ("2026-04-03", False)
    assert session.time_zone == "America/Sao_Paulo"
    assert (figure(dashboard, "net"), Wallet.objects.count()) == ("+R$150.00", 1)


def formatted(*number_formats):
    book = openpyxl.Workbook()
    book.active.append(["Date", "Profit", "Prize pool"])
    for row, number_format in enumerate(number_formats, 2):
        book.active.append([dt.date(2025, 3, 3), 50, 8])
        book.active[f"B{row}"].number_format = number_format
        book.active[f"C{row}"].number_format = '0.00 "€"'
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    ("number_format", "net"),
    [
        ('"R$" #,##0.00', "+R$50.00"),
        (r"_-[$R$-416]\ * #,##0.00_-;[Red]\-[$R$-416]\ * #,##0.00_-", "+R$50.00"),
        ("[$£-809]#,##0", "+£50.00"),
        ("[$-416]#,##0.00", "+$50.00"),
    ],
)
def test_a_currency_in_the_number_format_is_the_default_and_can_be_changed(
    site, number_format, net
):
    page = upload(site, formatted(number_format))

    assert figure(page, "net") == figure(send(site, page), "net") == net
    assert figure(send(site, page, currency="USD"), "net") == "+$50.00"


def test_number_formats_in_several_currencies_are_pointed_out(site):
    page = upload(site, formatted('"R$" 0', '"£"0'))

    assert "formatted in several currencies (BRL, GBP)" in text_of(page)


def test_a_changed_column_is_previewed_before_it_is_imported(site):
    page = upload(site, sheet("2026-03-01,100,250,20", header="Date,Buy-in,Cash-out,Rating"))
    assert "Rating: 20" in figure(page, "rows")

    page = send(site, page, "import", column="Rating=expenses")

    assert (figure(page, "net"), Session.objects.count()) == ("+$130.00", 0)
    assert figure(send(site, page, "reset"), "net") == "+$150.00"


def test_a_change_that_leaves_nothing_to_read_is_taken_back(site):
    page = send(site, upload(site, ONE), column="Date=ignore")

    assert "That change was taken back" in text_of(page)
    assert figure(page, "net") == "+$150.00"


def test_problems_and_differences_are_listed_by_row(site):
    rows = "2026-03-01,100,250,150", "2026-03-02,lots,0,-5", "2026-03-03,50,0,-40"
    page = upload(site, sheet(*rows, "2026-03-04,5,6,1", header="Date,Buy-in,Cash-out,Net"))

    assert "Row 3 · Buy-in skipped “lots” is not an amount." in figure(page, "problems")
    assert "4 −40.00 −50.00" in figure(page, "agreement")
    assert "3 rows imported. 1 row skipped." in text_of(send(site, page, "import"))


@pytest.mark.parametrize(("tick", "bankroll"), [("no", "$1,052.75"), ("yes", "$1,852.75")])
def test_a_starting_bankroll_is_replaced_when_ticked(site, log, tick, bankroll):
    log.start_with(700)
    page = upload(site, template())

    assert "Replace my starting bankroll of $700.00 with the file’s $1,500.00" in text_of(page)
    assert figure(send(site, page, "import", replace_bankroll=tick), "bankroll") == bankroll


def test_a_missing_rate_holds_the_import_until_it_is_typed(site):
    page = upload(site, sheet("2026-03-01,100,USDT", header="Date,Profit,Currency"))

    page = send(site, page, "import")
    assert "an exchange rate is missing" in text_of(page)
    page = send(site, page, "import", **{"rate:USDT": "one"})
    assert "Enter a number" in text_of(page)
    assert 'value="one"' in page.text
    assert figure(send(site, page, "import", **{"rate:USDT": "0.97"}), "net") == "+$97.00"


def test_a_site_goes_to_the_wallet_chosen_for_it(site, log):
    wallet = log.wallet("USD", "Online money")
    rows = "2026-03-01,Online,Stars,5", "2026-03-01,Online,Party,6", "2026-03-01,Live,Club,7"
    page = upload(site, sheet(*rows, header="Date,Live/Online,Venue,Profit"))

    send(site, page, "import", **{"site:Stars": wallet.uuid, "site:Party": "own"})

    placed = dict(Session.objects.values_list("venue", "wallet__name"))
    assert placed == {"Stars": "Online money", "Party": "Party", "Club": ""}


def test_a_simple_player_meets_no_wallet(site, log):
    log.first_example()
    preview = upload(site, template())
    send(site, preview, "import")

    assert not re.search("wallet", text_of(preview) + text_of(site.get("/import/")), re.I)


def test_a_past_import_is_undone_from_the_list(site):
    send(site, upload(site, ONE, "march.csv"), "import")
    page = site.get("/import/")
    assert "march.csv" in text_of(page)

    page = site.post(re.search('action="([^"]+/undo/)"', page.text)[1], follow=True)

    assert "march.csv" not in text_of(page)
    assert not Session.objects.exists()


def test_an_accounts_json_goes_through_the_same_page(site, strangers_log):
    strangers_log.first_example()
    as_json.write(strangers_log.owner, file := io.BytesIO())

    page = upload(site, file.getvalue(), "account.json")

    assert figure(page, "net") == "+$71.50"
    assert figure(send(site, page, "import"), "bankroll") == "$2,371.50"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"PK\x03\x04cut", "damaged"), (b"x" * 2000, "larger than")],
    ids=["empty", "damaged", "large"],
)
def test_a_refused_file_is_not_kept(site, monkeypatch, content, cause):
    monkeypatch.setattr(uploads, "LARGEST", 1000)

    assert cause in text_of(upload(site, content)).replace("up to", "")
    assert not Upload.objects.exists()


def test_refused_pasted_rows_stay_in_their_field(site):
    page = site.post("/import/", {"rows": "just some words"}, follow=True)

    assert "No table of sessions" in text_of(page)
    assert "just some words</textarea>" in page.text


def test_uploads_are_few_and_go_when_stale(site, stranger):
    uploads.store(stranger, "old", b"")
    Upload.objects.update(touched=timezone.now() - dt.timedelta(hours=25))
    for number in range(5):
        upload(site, ONE, str(number))

    assert sorted(Upload.objects.values_list("file_name", flat=True)) == ["2", "3", "4"]
    assert UploadContent.objects.count() == 3


def test_another_players_upload_and_import_are_a_404(client, player, stranger):
    client.force_login(stranger)
    send(client, upload(client, ONE), "import")
    upload(client, ONE)
    client.force_login(player)

    for theirs in (Upload.objects.get(), ImportBatch.objects.get()):
        url = f"/import/{theirs.uuid}/"
        replies = client.get(url), client.post(url), client.get(url + "progress/")
        assert {reply.status_code for reply in (*replies, client.post(url + "undo/"))} == {404}


def test_markup_stays_text_and_no_field_gives_a_500(site, log):
    log.wallet("EUR")
    content = sheet(f"2026-03-01,{MARKUP},5,{MARKUP}", header=f"Date,Venue,Profit,{MARKUP}")
    page = send(site, upload(site, content, "<b>.csv"), where="online")
    assert "&lt;script&gt;secret" in page.text
    assert "<script>secret" not in page.text

    for value in NASTY:
        names = [
            "currency",
            "wallet",
            "column",
            "answer",
            "changed",
            "header_row",
            "rate:EUR",
            f"rate:{value}",
        ]
        fields = dict.fromkeys([*names, "time_zone", "where", f"site:{value}"], value)
        assert send(site, page, "import", **fields).status_code == 200


def test_the_preview_shows_a_deposits_note(site):
    page = upload(site, b"Date,Type,Amount,Notes\n2026-03-01,Deposit,50,birthday money")

    assert ">birthday money</small>" in page.text.partition('id="rows"')[2]
    assert ">None</small>" not in page.text


def test_every_doubt_is_on_one_page_with_its_nets(site):
    page = upload(site, sheet("03/04/2026,100,250,20", header="Date,Buy-in,Cash-out,Kitty"))

    assert "2 questions about your file" in text_of(page)
    assert "Expenses Net +$130.00" in text_of(page)
    page = send(site, send(site, page, answer="date_order=dmy"), answer="column=Kitty=expenses")
    assert figure(page, "net") == "+$130.00"
    assert "4 Mar" in text_of(send(site, page, answer="date_order=mdy")).replace("Mar 4", "4 Mar")


def test_the_sheet_and_its_rows_are_changed_in_the_preview(site):
    log = [["Date", "Profit"], [day(1), 5], [day(2), -7], [day(3), 20]]
    page = send(site, upload(site, workbook(One=log[:2], Two=log)), answer="sheet=One")

    page = send(site, page, answer="sheet=Two")
    assert figure(page, "net") == "+$18.00"
    page = send(site, page, first_row="3")
    assert figure(page, "net") == figure(send(site, page), "net") == "+$13.00"
    assert 'value="x"' in send(site, page, last_row="x").text


def test_text_with_no_table_offers_another_separator(site):
    page = upload(site, "sep=,\nDate;Profit\n2026-03-01;1,5")
    assert "No table of sessions" in text_of(page)

    assert figure(send(site, page, answer="separator=semicolon"), "net") == "+$1.50"


def test_a_large_workbook_is_parsed_once(site, monkeypatch):
    monkeypatch.setattr(views, "SLOW_TO_OPEN", 100)
    page = upload(site, template())

    monkeypatch.setattr(xlsx, "read_xlsx", None)

    assert figure(send(site, send(site, page), "import"), "bankroll") == "$1,852.75"


def test_previews_wait_at_a_gate(site, monkeypatch):
    page = upload(site, ONE)
    monkeypatch.setattr(views.readings, "queue_size", 0)

    assert "Other files are being read" in text_of(upload(site, ONE))
    assert "Nothing was imported yet" in text_of(send(site, page, "import"))
    assert (Upload.objects.count(), Session.objects.count()) == (2, 0)
