"""What other users wait while one visitor floods the calculators with their heaviest input.

    python -m benchmarks.calculator_load

It starts its own server on loopback, once with the gate and once without. The flood comes from
127.0.0.2, which Linux has ready and macOS needs an alias for.
"""

import http.client
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from benchmarks.scorecard import Scorecard, milliseconds

CONNECTIONS = 16
SECONDS = 4
PATIENCE = 10
NO_GATE = """
import contextlib
from calculators import gate
gate.heavy_work.turn = lambda visitor: contextlib.nullcontext()
"""
SERVE = """
import runpy, sys
sys.argv = ["manage.py", "serve", "--no-browser", "--port", sys.argv[1]]
runpy.run_path("manage.py", run_name="__main__")
"""
LOBBY = "\n".join(f"{n}\tplayer_{n}\t{(20_001 - n) * 137:,}" for n in range(1, 20_001))
LADDER = "\n".join(f"{n}º ${10**6 / n:,.2f}" for n in range(1, 20_001))
NAMED = {"stacks": LOBBY, "payouts": LADDER}
HEAVIEST = {
    "ICM, 20,000 named players, all paid": ("icm/", NAMED),
    "Deal, the same": ("deal/", NAMED),
    "Bubble factors, 10 seats of 1,000": (
        "bubble-factor/",
        {"stacks": " ".join(str(1000 + 37 * n) for n in range(1000)), "payouts": "MTT"},
    ),
    "Variance, 10,000 entries in fields of 200,000": (
        "variance/?mode=payouts",
        {"field": "200000", "roi": "20", "buy_in": "10", "volume": "10000"},
    ),
}


def timed_request(
    port: int, path: str, body: str | None = None, source: str = "127.0.0.1"
) -> float | None:
    """The seconds that an answer took, or None for a refusal."""
    connection = http.client.HTTPConnection("127.0.0.1", port, PATIENCE, (source, 0))
    headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}
    start = time.perf_counter()
    try:
        connection.request("POST" if body else "GET", f"/calculators/{path}", body, headers)
        response = connection.getresponse()
        answered = b'class="refused"' not in response.read() and response.status == 200
    except TimeoutError:
        return PATIENCE
    finally:
        connection.close()
    return time.perf_counter() - start if answered else None


@contextmanager
def server(gated: bool) -> Iterator[int]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder:
        settings = os.environ | {"POKERROLL_DATA_DIR": folder, "DATABASE_URL": ""}
        command = [sys.executable, "-c", NO_GATE * (not gated) + SERVE, str(port)]
        with subprocess.Popen(command, env=settings, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout
                process.stdout.readline()
                timed_request(port, "icm/")
                yield port
            finally:
                process.kill()


def waits_during_flood(port: int, path: str, body: str) -> list[float]:
    """The seconds that each three-player ICM took during a flood. It leaves the server busy."""
    over = threading.Event()

    def flood() -> None:
        while not over.is_set():
            try:
                timed_request(port, path, body, "127.0.0.2")
            except (OSError, http.client.HTTPException):
                return

    for _ in range(CONNECTIONS):
        threading.Thread(target=flood, daemon=True).start()
    time.sleep(0.5)
    waits, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        waits.append(timed_request(port, "icm/") or float("inf"))
    over.set()
    return waits


def main() -> None:
    card = Scorecard()
    card.table(
        "Flood",
        "One such request",
        "Others, idle",
        "Others, gated: median / worst",
        "Others, no gate: worst",
    )
    for name, (path, data) in HEAVIEST.items():
        body = urlencode(data)
        with server(gated=True) as port:
            alone = timed_request(port, path, body)
            assert alone, f"{name} was refused"
            idle = statistics.median(timed_request(port, "icm/") or 0 for _ in range(9))
            gated = waits_during_flood(port, path, body)
        with server(gated=False) as port:
            ungated = waits_during_flood(port, path, body)
        card.row(
            name,
            milliseconds(alone),
            milliseconds(idle),
            f"{milliseconds(statistics.median(gated))} / {milliseconds(max(gated))}",
            "over " * (max(ungated) >= PATIENCE) + milliseconds(max(ungated)),
            met=max(gated) < 1,
        )
    card.finish()


if __name__ == "__main__":
    main()
