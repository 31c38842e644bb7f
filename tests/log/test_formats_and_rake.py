import pytest

from sessions_log.models import Session
from sessions_log.rake_link import rake_link
from tests.pages import figure, form_of, submit, text_of
from tests.reports.careers import links_of, opened, rows_of

CONTROL = '<select name="format"'


def test_the_form_keeps_a_chosen_format_until_it_is_cleared(site, log):
    url = log.tournament(buy_in=10, cash_out=0).get_absolute_url()

    for typed, expected in [
        ({"name": "Nightly KO"}, "pko"),
        ({"format": "mystery"}, "mystery"),
        ({"name": "Spin & Go"}, "mystery"),
        ({"format": ""}, "spin"),
        ({"kind": "cash"}, ""),
    ]:
        submit(site, url, **typed)
        assert Session.objects.get().format == expected, typed


def test_a_copy_keeps_a_format_that_its_name_would_not_give(site, log):
    for chosen, copied in ("mystery", "mystery"), ("pko", ""):
        original = log.tournament(result=1, name="Nightly KO", format=chosen)
        [copy] = links_of(site.get(original.get_absolute_url()), f"/sessions/{original.uuid}/")
        assert form_of(site.get(copy))["format"] == copied


def test_the_filter_has_a_control_only_where_formats_differ(site, log, strangers_log):
    strangers_log.tournament(result=1, name="KO")
    log.tournament(result=1, name="Deepstack")
    assert CONTROL not in site.get("/sessions/?open=filters").text

    knockout = log.tournament(result=1, name="KO")
    assert CONTROL in site.get("/sessions/?open=filters").text
    assert opened(site, "/sessions/?format=pko") == [knockout]
    assert opened(site, "/sessions/?format=spin") == []
    assert "Format: Knockout" in text_of(site.get("/sessions/?format=pko"))
    assert "was left out" in text_of(site.get("/sessions/?format=turbo"))


def test_bounties_are_beside_prizes_once_there_are_any(site, log):
    log.tournament(name="Deepstack", buy_in=100, cash_out=150)
    for url in ("/", "/reports/?by=format"):
        assert "Prizes" not in text_of(site.get(url))

    log.tournament(name="KO", buy_in=20, cash_out=45, bounties=15)
    dashboard, report = site.get("/"), site.get("/reports/?by=format")

    assert (figure(dashboard, "prizes"), figure(dashboard, "bounties")) == ("$180.00", "$15.00")
    assert [row[:1] + row[3:] for row in rows_of(report, "report")] == [
        ["Regular", "$150.00", "", "+50.0%"],
        ["Knockout", "$30.00", "$15.00", "+125.0%"],
        ["Total", "$180.00", "$15.00", "+62.5%"],
    ]


def test_a_cash_player_meets_none_of_it(site, log):
    session = log.session(buy_in=200, cash_out=300)

    for url in ("/", "/sessions/", "/reports/"):
        assert not {"Format", "format", "Bounties"} & set(text_of(site.get(url)).split())
    assert "Rake paid" not in text_of(site.get(session.get_absolute_url()))


def test_a_sessions_rake_opens_the_calculator_and_survives_an_edit(site, log):
    played = {"buy_in": 50, "cash_out": 60, "expenses": 3, "stakes": "NL50", "big_blind": 0.5}
    url = log.session(**played, hands=400, rake=16).get_absolute_url()
    [link] = links_of(site.get(url), "/calculators/rake/")

    # $10 is 20 big blinds in 400 hands, and the rake is 32: 8 of the 13 bb/100 before it.
    assert link.endswith("?mode=paid&win_rate=5&paid=16&big_blind=0.5&hands=400")
    assert all(each in text_of(site.get(link)) for each in ("costs you 8 bb/100", "61.5%"))
    submit(site, url, hands="", rake="0")
    assert figure(site.get(url), "rake") == "Rake paid: $16.00."
    submit(site, url, kind="tournament")
    assert Session.objects.get().rake is None


@pytest.mark.parametrize("language", ["en", "pt-br"])
@pytest.mark.parametrize(
    "figures",
    [(2000_00, 3_00, 2, 1), (-(10**7), 0, 1, 1), (0, 1, 125, 3), (-1, 10**12, 10**12, 10**9)],
)
def test_a_rake_link_gives_an_answer(client, db, figures, language):
    page = client.get(rake_link(*figures), headers={"accept-language": language})

    assert {"en": "Rake costs you", "pt-br": "O rake custa"}[language] in text_of(page)


@pytest.mark.parametrize(
    "figures", [(10**7 + 1, 1, 1, 1), (1, 1, 0, 1), (1, 1, 1, 0), (1, -1, 1, 1)]
)
def test_there_is_no_link_without_an_answer(figures):
    assert rake_link(*figures) == ""
