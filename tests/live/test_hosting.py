import io
import re
import runpy
from contextlib import closing
from http.client import HTTPConnection

import ifaddr
import pytest
import segno
from django.core.management import CommandError, call_command

from pokerroll import network
from pokerroll.environment import BadSetting
from tests.live.servers import ROOT, SERVE, environment, free_port, running


@pytest.fixture
def settings_with(monkeypatch):
    def settings_with(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(f"POKERROLL_{name}", value)
        return runpy.run_path(ROOT / "pokerroll" / "settings.py")

    return settings_with


@pytest.mark.parametrize(
    ("typed", "host", "origin", "secure"),
    [
        ("https://Poker.example.org:443/", "poker.example.org", "https://poker.example.org", True),
        ("https://[fd00::1]:8443", "[fd00::1]", "https://[fd00::1]:8443", True),
        ("http://nas.local:81", "nas.local", "http://nas.local:81", False),
    ],
)
def test_the_public_url_sets_all_that_a_proxy_needs(settings_with, typed, host, origin, secure):
    found = settings_with(PUBLIC_URL=typed)

    assert (found["ALLOWED_HOSTS"][-1], found["CSRF_TRUSTED_ORIGINS"]) == (host, [origin])
    assert found["SESSION_COOKIE_SECURE"] is found["CSRF_COOKIE_SECURE"] is secure
    assert found["TRUSTED_PROXY"] == "127.0.0.1"


def test_no_proxy_is_trusted_unasked(settings_with):
    assert settings_with()["TRUSTED_PROXY"] is None


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PUBLIC_URL", "poker.example.org"),
        ("PUBLIC_URL", "https://example.org/poker"),
        ("PUBLIC_URL", "https://me:pw@example.org"),
        ("PUBLIC_URL", "https://example.org:99999"),
        ("PUBLIC_URL", "https://[:]"),
        ("TRUSTED_PROXY", "caddy"),
        ("ECB_URL", "rates.zip"),
    ],
)
def test_a_bad_value_is_refused_by_name(settings_with, name, value):
    with pytest.raises(BadSetting, match=f"^POKERROLL_{name} "):
        settings_with(**{name: value})


def test_every_setting_is_in_the_manual():
    source = "".join(file.read_text("utf-8") for file in (ROOT / "pokerroll").glob("*.py"))
    rows = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/hosting.md").read_text("utf-8"), re.M)

    assert set(re.findall(r'"(POKERROLL_\w+)"', source)) <= set(rows)


def with_interfaces(monkeypatch, **addresses):
    adapters = [
        ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


def test_the_wifi_comes_before_containers_and_tunnels(monkeypatch):
    with_interfaces(
        monkeypatch,
        lo="127.0.0.1",
        virbr0="192.168.122.1",
        tailscale0="100.64.0.9",
        eth0="169.254.3.3",
        eth1=("fe80::1", 0, 2),
        wlan0="10.0.0.7",
    )

    assert network.local_addresses() == ["10.0.0.7", "100.64.0.9", "192.168.122.1"]


def test_lan_with_no_network_says_so(monkeypatch):
    with_interfaces(monkeypatch, lo="127.0.0.1")

    with pytest.raises(CommandError, match="on no network"):
        call_command("serve", "--lan")


def test_lan_with_https_only_cookies_says_so(settings):
    settings.SESSION_COOKIE_SECURE = True

    with pytest.raises(CommandError, match="POKERROLL_PUBLIC_URL"):
        call_command("serve", "--lan")


def test_lan_prints_the_address_with_its_qr_code_and_answers_to_it(tmp_path):
    if not (addresses := network.local_addresses()):
        pytest.skip("this computer is on no network")
    port, code = free_port(), io.StringIO()
    with running([*SERVE, "--lan", "--port", str(port)], port, environment(tmp_path)) as server:
        statuses = []
        for host in (addresses[0], "elsewhere.example.org"):
            with closing(HTTPConnection("127.0.0.1", port)) as connection:
                connection.request("GET", "/healthz", headers={"Host": host})
                statuses.append(connection.getresponse().status)
        server.kill()
        printed = server.stdout.read()

    address = f"http://{addresses[0]}:{port}/"
    segno.make_qr(address).terminal(code, compact=True)
    assert f"open {address}\n{code.getvalue()}" in printed
    assert statuses == [200, 400]
