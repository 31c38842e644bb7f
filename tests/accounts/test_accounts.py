import pytest

from accounts.models import Player
from tests.pages import figure, submit, text_of

pytestmark = pytest.mark.django_db
PASSWORD = "turn-and-river-9"


def sign_up(client, language="en-US", **typed):
    form = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD} | typed
    return client.post(
        "/accounts/signup/", form, headers={"Accept-Language": language}, follow=True
    )


@pytest.mark.parametrize(
    ("accepts", "zone", "guessed"),
    [
        ("pt-BR,pt;q=0.9", "America/Sao_Paulo", ("pt-br", "BRL", "America/Sao_Paulo")),
        ("en-US", "Europe/Berlin", ("en", "EUR", "Europe/Berlin")),
        ("en-US", "Asia/Calcutta", ("en", "INR", "Asia/Calcutta")),
        ("en-GB", "UTC", ("en", "GBP", "UTC")),
        ("pt", "", ("pt-br", "BRL", "UTC")),
        ("xx-;;", "../../etc/passwd", ("en", "USD", "UTC")),
    ],
)
def test_language_currency_and_zone_are_guessed_from_the_browser(client, accepts, zone, guessed):
    sign_up(client, accepts, time_zone=zone)

    assert Player.objects.values_list("language", "currency", "time_zone").get() == guessed


def test_sign_up_asks_for_the_bankroll_and_leads_to_the_first_session(client):
    assert sign_up(client, email="someone@example.org").redirect_chain == [("/welcome/", 302)]
    page = submit(client, "/welcome/", starting_balance="2,000", currency="EUR")

    assert page.redirect_chain == [("/sessions/new/", 302)]
    assert figure(client.get("/"), "bankroll") == "€2,000.00"


def test_a_taken_name_is_refused_whatever_its_capitals(client, player):
    assert "already exists" in text_of(sign_up(client, username="PLAYER"))


def test_change_the_password_log_out_and_log_in(site):
    new = {"password1": PASSWORD, "password2": PASSWORD}
    site.post("/accounts/password/change/", {"oldpassword": "river-card-42", **new})
    site.post("/accounts/logout/")
    assert site.get("/sessions/").status_code == 302

    site.post("/accounts/login/", {"login": "player", "password": "river-card-42"})
    assert site.get("/sessions/").status_code == 302
    site.post("/accounts/login/", {"login": "Player", "password": PASSWORD})
    assert site.get("/sessions/").status_code == 200


def test_the_chosen_language_wins_over_the_browsers(site, log):
    log.first_example()
    submit(site, "/accounts/settings/", language="pt-br", time_zone="America/Manaus")
    page = site.get("/sessions/", headers={"Accept-Language": "en"})

    assert "10 de jan." in text_of(page)
    assert "US$ 2.371,50" in text_of(page)
    assert Player.objects.get().time_zone == "America/Manaus"


def test_a_visitor_can_switch_language(client):
    client.post("/accounts/language/", {"language": "pt-br"})

    assert "Criar conta" in text_of(client.get("/"))


def test_an_expired_login_sends_htmx_to_the_login_page(client):
    reply = client.get("/sessions/", headers={"HX-Request": "true"})

    assert reply["HX-Redirect"] == "/accounts/login/?next=/sessions/"


def test_an_extra_appears_once_it_is_switched_on(site):
    assert "Backers" not in text_of(site.get("/sessions/new/"))
    site.post("/accounts/extras/", {"uses_staking": "on"})

    assert "Backers" in text_of(site.get("/sessions/new/"))
