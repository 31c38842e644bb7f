"""A file's rows that a closing by balances has counted already."""

import datetime as dt
from uuid import uuid4

import pytest

from sessions_log.importing.choices import Choices
from sessions_log.importing.watching import QUIET, Watcher
from sessions_log.models import Session
from sessions_log.services.closings import Closing, close_wallet
from tests.importing.files import send, sheet, undo_last, upload
from tests.pages import text_of

TWICE = "may count twice"


def played(*days, site="PPPoker"):
    rows = (f"2026-03-{day:02},10,{day},{site},online" for day in days)
    return sheet(*rows, header="Date,Buy-in,Cash-out,Site,Live or online")


@pytest.fixture
def closed(log):
    log.owner.switch_on("uses_balances")
    club = log.wallet("USD", "PPPoker", 800)
    close_wallet(log.owner, uuid4(), Closing(club, dt.date(2026, 3, 10), 800_00, 1250_00))


def test_the_preview_and_the_command_count_the_rows_up_to_the_closing(site, bring, closed):
    warning = "2 rows may count twice: you closed PPPoker by its balance on Mar 10, 2026"

    page = upload(site, played(9, 10, 11))
    assert warning in text_of(page)
    assert "+$450.00" in text_of(site.get(page.context["closings"]))
    assert warning in text_of(send(site, page, "import"))
    undo_last()
    assert warning in bring(played(9, 10, 11))["stderr"]


def test_later_days_and_other_wallets_get_no_warning(site, closed):
    assert TWICE not in text_of(upload(site, played(11)))
    assert TWICE not in text_of(upload(site, played(10, site="Suprema")))


def test_an_arrow_in_a_note_means_nothing_to_a_player_who_closes_no_days(site, log):
    log.session("2026-03-10", result=50, notes="1/2 → 2/5")

    assert TWICE not in text_of(upload(site, played(9)))


def test_a_watched_file_waits(log, closed, tmp_path):
    lines = []
    watcher = Watcher(log.owner, "client", Choices(), lines.append, lines.append)
    (path := tmp_path / "week.csv").write_text(played(10))

    watcher.tick([path], 0)
    watcher.tick([], QUIET)

    assert "waits on the import page. A closing by balances" in lines[0]
    assert Session.objects.count() == 1
