"""A minimal logged-in HTTP client, so that fifty of them do not starve the server of CPU."""

import http.client
import re
import time
from dataclasses import dataclass
from decimal import Decimal
from http.cookies import SimpleCookie
from urllib.parse import urlencode
from uuid import uuid4

from django.conf import settings
from django.test import Client

from accounts.models import Player

Form = dict[str, str]
NO_ANSWER = (OSError, http.client.HTTPException)


def cents_in(page: str, element: str) -> int:
    """The first amount, in English, from the start of the element with this id."""
    _, rest = page.split(f'id="{element}"')
    text = re.sub(r"<[^>]*>", "", f"<{rest[:2000]}")
    found = re.search(r"(−?)[^\d\s−]*([\d,]+\.\d\d)", text)
    assert found, f"#{element} shows no amount"
    return int(Decimal(found[2].replace(",", "")) * (-100 if found[1] else 100))


@dataclass(frozen=True)
class Reply:
    status: int
    text: str
    location: str
    seconds: float

    def cents(self, element: str) -> int:
        return cents_in(self.text, element)


class Browser:
    def __init__(self, player: Player, timeout: float = 120) -> None:
        self.timeout, client = timeout, Client()
        client.force_login(player)
        self.token = uuid4().hex
        self.cookies: SimpleCookie = client.cookies
        self.cookies[settings.CSRF_COOKIE_NAME] = self.token

    def get(self, port: int, path: str) -> Reply:
        return self._ask(port, "GET", path)

    def post(self, port: int, path: str, form: Form) -> Reply:
        return self._ask(port, "POST", path, urlencode(form), "application/x-www-form-urlencoded")

    def upload(self, port: int, path: str, csv: str) -> Reply:
        head = 'Content-Disposition: form-data; name="file"; filename="log.csv"'
        body = f"--part\r\n{head}\r\n\r\n{csv}\r\n--part--\r\n"
        return self._ask(port, "POST", path, body, "multipart/form-data; boundary=part")

    def _ask(self, port: int, method: str, path: str, body: str = "", kind: str = "") -> Reply:
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        headers = {"Cookie": cookies, "X-CSRFToken": self.token, "Content-Type": kind}
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=self.timeout)
        start = time.perf_counter()
        try:
            connection.request(method, path, body.encode(), headers)
            response = connection.getresponse()
            text = response.read().decode()
        finally:
            connection.close()
        location = response.headers.get("Location", "")
        return Reply(response.status, text, location, time.perf_counter() - start)
