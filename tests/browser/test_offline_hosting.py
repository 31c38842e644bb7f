"""The routes of docs/hosting.md, under a name that only this test's browser maps to loopback."""

import os
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import closing
from http.client import HTTPSConnection

import pytest
from playwright.sync_api import expect

from sessions_log.models import Session
from tests.browser.conftest import PHONE, QUIET
from tests.live.servers import ROOT, SERVE, environment, free_port, running

NAME = "poker.test"


@pytest.fixture
def page(browser, chromium):
    flags = [f"--host-resolver-rules=MAP {NAME} 127.0.0.1", "--ignore-certificate-errors"]
    flags += ["--no-proxy-server", *QUIET]
    with closing(browser.browser_type.launch(executable_path=chromium, args=flags)) as phone:
        yield phone.new_context(locale="en-US", **PHONE).new_page()


@pytest.fixture
def proxy(tmp_path):
    """The manual's Caddyfile. Gives its port, and a way to run PokerRoll behind it."""
    if not (shutil.which("caddy") and shutil.which("openssl")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs caddy and openssl on PATH")
    outer, inner = free_port(), free_port()
    certificate, key, caddyfile = (tmp_path / name for name in ("crt", "key", "Caddyfile"))
    request = f"openssl req -x509 -newkey rsa:2048 -nodes -subj /CN={NAME} -addext"
    names = [f"subjectAltName=DNS:{NAME}", "-keyout", key, "-out", certificate]
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    site = re.search(r"```caddyfile(.*?)```", (ROOT / "docs/hosting.md").read_text("utf-8"), re.S)[
        1
    ]
    here = f"https://{NAME}:{outer} {{\nbind 127.0.0.1\ntls {certificate} {key}"
    site = site.replace("poker.example.org {", here).replace(":8000", f":{inner}")
    alone = f"admin off\nauto_https off\nocsp_stapling off\ndefault_sni {NAME}"
    caddyfile.write_text(site.replace("{", f"{{\n{alone}", 1))

    home = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))
    env = environment(tmp_path, POKERROLL_PUBLIC_URL=f"https://{NAME}:{outer}")
    with running([shutil.which("caddy"), "run", "--config", caddyfile], outer, home):
        yield outer, lambda: running([*SERVE, "--port", str(inner)], inner, env)


def start_a_new_game(page):
    page.get_by_label("Buy-in").fill("200")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Rebuy $200").click()
    expect(page.locator(".what")).to_contain_text("In for $400")


def test_through_the_proxy_the_app_installs_and_outlasts_the_server(page, proxy):
    port, pokerroll = proxy
    with pokerroll():
        page.goto(f"https://{NAME}:{port}/accounts/signup/")
        page.fill("[name=username]", "player")
        for name in ("password1", "password2"):
            page.fill(f"[name={name}]", "river-card-42")
        page.click("main button.primary")
        expect(page.locator("body.player")).to_be_visible()
        page.goto(f"https://{NAME}:{port}/live/")
        expect(page.locator("[data-ready]")).to_be_visible(timeout=15_000)
        expect(page.locator("[data-insecure]")).to_be_hidden()
    secure = {cookie["name"] for cookie in page.context.cookies() if cookie["secure"]}
    assert secure >= {"sessionid", "csrftoken"}

    page.reload()
    expect(page.locator("[data-lost]")).to_be_visible()
    start_a_new_game(page)

    with pokerroll():
        expect(page.locator("[data-waiting] b")).to_have_text("0", timeout=30_000)
        page.evaluate("localStorage.clear()")
        page.reload()
        expect(page.locator(".what")).to_contain_text("In for $400")


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_through_the_proxy_each_visitor_has_a_rate_limit_of_their_own(proxy, tmp_path):
    port, pokerroll = proxy
    trust = ssl.create_default_context(cafile=tmp_path / "crt")
    trust.check_hostname = False
    token, host = "a" * 32, f"{NAME}:{port}"
    headers = {"Host": host, "Origin": f"https://{host}", "Cookie": f"csrftoken={token}"}

    def sign_up_from(address):
        visitor = HTTPSConnection("127.0.0.1", port, context=trust, source_address=(address, 0))
        with closing(visitor):
            visitor.request("POST", "/accounts/signup/", "", headers | {"X-CSRFToken": token})
            return visitor.getresponse().status

    with pokerroll():
        assert any(sign_up_from("127.0.0.2") == 429 for _ in range(40))
        assert sign_up_from("127.0.0.3") == 200


@pytest.mark.slow
def test_through_the_proxy_a_links_secret_is_in_neither_log(capfd, request, tmp_path):
    port, pokerroll = request.getfixturevalue("proxy")  # only now is Caddy's log captured
    trust = ssl.create_default_context(cafile=tmp_path / "crt")
    trust.check_hostname = False
    secret = "5ec2e7" * 10

    def status(method):
        with closing(HTTPSConnection("127.0.0.1", port, context=trust)) as backer:
            backer.request(method, f"/shared/?key={secret}", headers={"Host": f"{NAME}:{port}"})
            return backer.getresponse().status

    assert status("GET") == 502
    with pokerroll():
        assert (status("GET"), status("POST")) == (404, 405)
    logged = capfd.readouterr().err

    assert '"uri":"/shared/' in logged
    assert secret not in logged


@pytest.mark.usefixtures("last_requests")
def test_over_plain_http_the_page_says_so_and_works_online(page, live_server, site, settings):
    settings.ALLOWED_HOSTS = [NAME]
    url = f"http://{NAME}:{live_server.thread.port}"
    login = {"name": "sessionid", "value": site.cookies["sessionid"].value, "url": url}
    page.context.add_cookies([login])

    page.goto(f"{url}/live/")
    expect(page.get_by_text("offline use needs HTTPS")).to_be_visible()
    start_a_new_game(page)

    expect(page.locator("[data-waiting] b")).to_have_text("0")
    assert Session.objects.get().buy_in == 40000
