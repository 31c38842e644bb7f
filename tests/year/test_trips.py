import pytest

from sessions_log.models import Movement, Session
from tests.pages import figure, form_of, submit, text_of
from tests.reports.careers import opened
from tests.year.years import STATEMENT, vegas

TRIPS = "/reports/trips/"


def test_a_trip_makes_less_than_its_tables_and_the_hourly_is_the_tables(site, log):
    vegas(log)
    log.session("2026-06-02", 1, result=999, tags=["vegas"])
    log.movement("deposit", 500, "2026-05-01", tags=["Vegas"])
    page = site.get(f"{TRIPS}?tag=Vegas")

    assert figure(page, "total") == "+$1,150.00"
    assert figure(page, "lines") == "At the tables +$2,400.00 Travel −$350.00 Lodging −$900.00"
    assert figure(page, "hourly") == "+$120.00"
    assert figure(page, "dates") == "Jun 1 – 5, 2026"
    assert [row.notes for row in opened(site, page.context["lines"][2].link)] == ["Hotel"]
    for url in (TRIPS, STATEMENT):
        assert "Vegas Jun 1 – 5, 2026 +$1,150.00 +$2,400.00 at the tables" in text_of(site.get(url))


def test_a_sessions_own_expense_is_taken_off_once(site, log):
    log.session(hours=2, result=100, expenses=20, category="food", rakeback=5, tags=["A"])
    log.movement("jackpot", 50, tags=["A"])
    page = site.get(f"{TRIPS}?tag=A")

    assert [figure(page, id) for id in ("tables", "spent-on-food", "hourly", "total")] == [
        *("+$100.00", "−$20.00", "+$40.00", "+$135.00")
    ]


def test_a_tag_of_sessions_alone_is_offered_and_not_listed(site, log, strangers_log):
    log.session(result=5, tags=["Tilt"])
    vegas(strangers_log)
    page = site.get(TRIPS)

    assert (page.context["trips"], page.context["others"]) == ([], [("Tilt", "tag=Tilt")])
    assert "Name it, then add its hotel" in text_of(page)
    assert figure(site.get(TRIPS, {"name": "tilt"}, follow=True), "total") == "+$5.00"


def test_a_trip_is_started_by_its_name_and_filled_in_by_taps(site):
    page = site.get(TRIPS, {"name": "A&B #1"}, follow=True)
    assert "Nothing on this trip yet" in text_of(page)

    page = submit(site, page.context["add_expense"], amount="900", category="lodging")
    another = submit(site, page.context["add_session"], result="1000", again="1")
    page = site.post(another.wsgi_request.get_full_path(), form_of(another) | {"result": "50"})

    assert figure(site.get(page.url), "total") == "+$150.00"
    assert (Movement.objects.get().category, Session.objects.count()) == ("lodging", 2)


@pytest.mark.parametrize(
    ("name", "message"), [("", "required"), ("a, b", "no commas"), ("x" * 51, "at most 50")]
)
def test_a_bad_name_is_refused(site, name, message):
    assert message in text_of(site.get(TRIPS, {"name": name}))


def test_the_statement_has_its_years_part_of_a_trip(site, log):
    vegas(log)
    log.movement("expense", -100, "2025-12-01", tags=["Vegas"])
    [trip] = site.get(STATEMENT).context["trips"]

    assert figure(site.get(trip.link), "total") == "+$1,150.00"
    assert figure(site.get(f"{TRIPS}?tag=Vegas"), "total") == "+$1,050.00"


def test_a_stables_play_is_not_in_the_players_trip(site, log):
    vegas(log)
    log.session(result=5000, wallet=log.stable_example()[1], tags=["Vegas"])

    assert figure(site.get(f"{TRIPS}?tag=Vegas"), "total") == "+$1,150.00"
    assert figure(site.get(f"{TRIPS}?tag=Vegas&whose=all"), "total") == "+$6,150.00"


def test_a_trip_says_when_part_of_it_was_on_a_stables_money(site, log):
    _stable, theirs = log.stable_example()
    vegas(log)
    url, said = "/reports/trips/?tag=Vegas", "was on other money"
    assert said not in text_of(site.get(url))

    log.session("2026-06-04", result=500, wallet=theirs, tags=["Vegas"])
    own, every = site.get(url), site.get(f"{url}&whose=all")
    assert (said in text_of(own), figure(own, "total")) == (True, "+$1,150.00")
    assert (said in text_of(every), figure(every, "total")) == (False, "+$1,650.00")
