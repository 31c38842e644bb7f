"""Real Chromium against a live server. Any script error or blocked resource fails the test."""

import os
import shutil
import threading
import time

import pytest
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect, sync_playwright

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

# Each window would draw the address bar's pop-ups, which takes a third of a short test.
# Chromium reads only the last such list, so Playwright's own is repeated after those two.
FEATURES_OFF = """
    WebUIOmniboxPopup WebUIOmniboxAimPopup
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
    HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding
    SuppressFullscreenFromUnfocusedView ThirdPartyStoragePartitioning
    AvoidCorsURLLoaderRestartOnRedirect TcpPortRandomizationWin OptimizationHints
    NetworkTimeServiceQuerying AimEnabled PreconnectToSearch
"""
QUIET += ["--disable-gpu", "--disable-features=" + ",".join(FEATURES_OFF.split())]

# Long enough for a busy machine, and too short for the page's 30-second poll to hide a fault.
expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def chromium():
    found = os.environ.get("POKERROLL_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), "")
    if not found:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Chromium: put it on PATH, or name it in POKERROLL_CHROMIUM")
    return found


@pytest.fixture(scope="module")
def browser(chromium):
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def last_requests(transactional_db):
    """Lets the server finish before the tables are emptied, or the two can deadlock."""
    busy = set()

    def started(**_):
        busy.add(threading.current_thread())

    def finished(**_):
        busy.discard(threading.current_thread())

    request_started.connect(started)
    request_finished.connect(finished)
    yield
    deadline = time.monotonic() + 60
    while any(thread.is_alive() for thread in busy.copy()):
        assert time.monotonic() < deadline, "a request never ended"
        time.sleep(0.02)
    request_started.disconnect(started)
    request_finished.disconnect(finished)


@pytest.fixture
def open_page(browser, live_server, last_requests, client, settings):
    """open_page(phone=True, locale="pt-BR", player=player) is a tab on a device of its own."""
    contexts, errors = [], []

    def open_page(phone=False, locale="en-US", player=None, **options):
        device = PHONE if phone else DESKTOP
        context = browser.new_context(base_url=live_server.url, locale=locale, **device, **options)
        contexts.append(context)
        if player:
            client.cookies.clear()
            client.force_login(player)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies(
                [{"name": name, "value": client.cookies[name].value, "url": live_server.url}]
            )
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and errors.append(line.text),
        )
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
