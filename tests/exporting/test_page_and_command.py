import io
import json

import pytest
from django.core.management import CommandError, call_command
from django.db import connection, transaction

from accounts.models import Player
from sessions_log.exporting.snapshot import snapshot
from sessions_log.exporting.views import exports
from sessions_log.reading import read
from tests.exporting.office import column, values
from tests.pages import text_of


def downloaded(client, url, **headers):
    response = client.get(url, headers=headers)
    assert response["Content-Disposition"].startswith("attachment")
    return b"".join(response.streaming_content)


def test_the_page_hands_the_filter_to_the_spreadsheets_alone(site, log):
    log.first_example()

    page = site.get("/export/?where=online&sort=net&from=soon").text

    assert "1 record · Online" in " ".join(page.split())
    assert "The filter “From” was left out" in page
    for link in ("pokerroll.xlsx?where=online", "pokerroll.csv?where=online", "pokerroll.json"):
        assert f'href="/export/{link}"' in page


@pytest.mark.parametrize("ending", ["xlsx", "csv"])
def test_a_download_has_the_players_own_filtered_rows(site, log, strangers_log, ending):
    log.first_example()
    strangers_log.session(result=999, live=False)

    found = read(downloaded(site, f"/export/pokerroll.{ending}?where=online"))

    assert ([each.net for each in found.sessions], found.movements) == ([-18_50], [])


def test_json_is_the_whole_account_whatever_the_filter(site, log):
    log.first_example()

    file = json.loads(downloaded(site, "/export/pokerroll.json?where=online"))

    assert [each["cash_out"] for each in file["sessions"]] == ["545.00", "31.50", "0.00"]


def test_a_visitor_gets_the_empty_workbook_in_their_language(client, db):
    data = downloaded(client, "/export/template.xlsx", accept_language="pt-BR")

    assert column(data, "Banca")[:3] == [2225, 2206.5, 1871.5]
    assert ["Moeda", "BRL"] in [row[:2] for row in values(data)["Resumo"]]
    assert [each.uuid for each in read(data).sessions] == [None] * 3


def test_the_command_writes_in_the_players_language(log, tmp_path):
    log.first_example()
    Player.objects.update(language="pt-br")

    call_command("export_sessions", tmp_path / "a.XLSX", user="Player", stdout=io.StringIO())

    assert column((tmp_path / "a.XLSX").read_bytes(), "Banca")[3] == 2371.5


@pytest.mark.parametrize(
    ("name", "user", "message"),
    [
        ("a.pdf", "player", "must end in .xlsx, .csv or .json"),
        ("a.csv", "nobody", "There is no player called nobody"),
        ("missing/a.csv", "player", "Cannot write"),
    ],
)
def test_the_command_says_what_is_wrong(player, tmp_path, name, user, message):
    with pytest.raises(CommandError, match=message):
        call_command("export_sessions", tmp_path / name, user=user)

    assert list(tmp_path.iterdir()) == []


@pytest.mark.django_db(transaction=True)
def test_an_export_reads_one_moment_and_takes_no_write_lock():
    statements = []

    def note(execute, sql, *rest):
        statements.append(sql)
        return execute(sql, *rest)

    with connection.execute_wrapper(note):
        with snapshot():
            pass
        with transaction.atomic():
            pass

    assert statements in (
        ["BEGIN DEFERRED", "BEGIN IMMEDIATE"],
        ["SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"],
    )


def test_a_player_cannot_fill_the_server_with_exports(site, player, stranger):
    with exports.turn(str(player.pk)):
        assert downloaded(site, "/export/pokerroll.csv")  # a double tap
        with exports.turn(str(player.pk)):
            refused = site.get("/export/pokerroll.csv?where=live", follow=True)
            site.force_login(stranger)
            assert downloaded(site, "/export/pokerroll.csv")

    assert refused.redirect_chain == [("/export/?where=live", 302)]
    assert "Try again in a minute." in text_of(refused)
