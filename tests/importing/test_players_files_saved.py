"""Real players' files, saved and then read off the dashboard."""

from decimal import Decimal

import pytest

from accounts.models import Player
from notation import formatting
from sessions_log.models import Movement, Session, Wallet
from tests.importing.files import send, upload
from tests.pages import figure
from tests.reading.test_players_files import EXPECTED, LOGS

pytestmark = [
    pytest.mark.shared,
    pytest.mark.skipif(not EXPECTED, reason="no folder of players' files"),
]


def cents(amount):
    return int(Decimal(amount) * 100)


@pytest.mark.parametrize("way", ["page", "command"])
@pytest.mark.parametrize("name", EXPECTED)
def test_file_gives_its_totals_on_the_dashboard(site, bring, name, way):
    expected, content = EXPECTED[name], (LOGS / name).read_bytes()
    flags = dict(zip(expected["args"][::2], expected["args"][1::2], strict=True))
    home = flags.get("--currency") or min(expected["net"])
    Player.objects.update(currency=home)

    for _twice in range(2):
        if way == "command":
            bring(content, *expected["args"])
            continue
        page = upload(site, content, name)
        for flag in flags.keys() - {"--currency"}:
            page = send(site, page, answer=f"{flag[2:].replace('-', '_')}={flags[flag]}")
        send(site, page, "import")

    dashboard, sessions = site.get("/"), Session.objects.order_by("date")
    nets = {code: cents(net) for code, net in expected["net"].items()}
    assert nets == {
        code: sum(each.net or 0 for each in sessions.filter(wallet__currency=code)) for code in nets
    }
    if len(nets) == 1:
        assert figure(dashboard, "net") == formatting.money(nets[home], home, signed=True)
    assert figure(dashboard, "sessions").split()[0] == str(expected["sessions"])
    if Decimal(expected.get("hours", 0)):
        assert formatting.hours(dashboard.context["summary"].seconds) == formatting.number(
            Decimal(expected["hours"]), 2, trim=True
        )
    stored = {
        "tournaments": sessions.filter(kind="tournament").count(),
        "transfers": Movement.objects.filter(kind__in=["deposit", "withdrawal"]).count(),
        "first_date": str(sessions.first().date),
        "last_date": str(sessions.last().date),
        "starting_bankroll": f"{Wallet.objects.first().starting_balance / 100:.2f}",
    }
    assert stored == {key: expected.get(key, value) for key, value in stored.items()}
