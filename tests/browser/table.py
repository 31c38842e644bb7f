"""A phone at the table, on a connection that a test can cut, hang or make lose replies."""

import socket
import threading
import time
from contextlib import suppress

from playwright.sync_api import expect

from sessions_log.rules import clock

HOUR = 3600


class Signal:
    """A relay on loopback in front of the test server. Unlike Playwright's own offline switch
    and routes, it treats the service worker's requests as it treats the page's."""

    def __init__(self, server_port):
        self.state, self.replies_to_lose, self.replies_lost = "up", 0, 0
        self.loses_replies_to = b"POST /live/sync/"
        self._server, self._sockets = ("localhost", server_port), []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://localhost:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def set(self, state):
        """up, down (refused at once) or hanging (accepted, and never answered)."""
        self.state = state
        while self._sockets:
            _cut(self._sockets.pop())

    def close(self):
        _cut(self._listener)
        self.set("down")

    def _accept(self):
        with suppress(OSError):
            while True:
                phone, _ = self._listener.accept()
                server = socket.create_connection(self._server)
                self._sockets += [phone, server]
                asked = []
                for relay in (self._requests, self._replies):
                    threading.Thread(target=relay, args=[phone, server, asked], daemon=True).start()

    def _requests(self, phone, server, asked):
        with suppress(OSError):
            while (data := phone.recv(65536)) and self.state != "down":
                if data.startswith((b"GET ", b"POST ")):
                    asked[:] = [data]
                if self.state == "up":
                    server.sendall(data)
        _cut(phone, server)

    def _replies(self, phone, server, asked):
        with suppress(OSError):
            while data := server.recv(65536):
                if self.replies_lost < self.replies_to_lose and self.loses_replies_to in asked[0]:
                    self.replies_lost += 1
                    # Half a status line: after none at all, Chromium would resend by itself.
                    phone.sendall(data[:10])
                    break
                phone.sendall(data)
        _cut(phone, server)


def _cut(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)
        each.close()


class Table:
    """The phone's page, with its clock and the server's under the test's control."""

    def __init__(self, page, monkeypatch, url="", phone_is_ahead=0):
        self.page, self.url, self.ahead = page, url, phone_is_ahead
        self.began = self.now = int(time.time()) - 72 * HOUR
        monkeypatch.setattr(clock, "now", lambda: self.now)
        self.later(0)

    def later(self, hours):
        self.now += round(hours * HOUR)
        self.page.clock.set_fixed_time(self.now + self.ahead)

    def go(self, path):
        self.page.goto(self.url + path)

    def install(self):
        self.go("/live/")
        expect(self.page.locator("[data-ready]")).to_be_visible(timeout=15_000)
        self.page.wait_for_function(
            "() => navigator.serviceWorker.controller && localStorage['pokerroll.choices']"
        )

    def tap(self, name):
        self.page.get_by_role("button", name=name).first.click()

    def start(self):
        self.page.locator(".usual-game button").first.click()

    def cash_out(self, amount):
        self.tap("Cash out")
        self.page.keyboard.type(amount)
        self.tap("Finish the session")

    def expect_waiting(self, count):
        expect(self.page.locator("[data-waiting] summary")).to_be_visible()
        expect(self.page.locator("[data-waiting] b")).to_have_text(str(count))

    def sent(self):
        """Wait until no tap is left on the phone."""
        expect(self.page.locator("[data-waiting] b")).to_have_text("0", timeout=20_000)
        assert "pokerroll.tap." not in self.storage()

    def storage(self):
        return self.page.evaluate("JSON.stringify(localStorage)")

    def log_in(self, name):
        self.page.fill("[name=login]", name)
        self.page.fill("[name=password]", "river-card-42")
        self.page.click("main button.primary")
        expect(self.page.locator("#timers")).to_be_attached()
        self.page.wait_for_load_state()  # its scripts start after the HTML is in
