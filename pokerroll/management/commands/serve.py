import errno
import os
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command
from django.core.wsgi import get_wsgi_application
from django.db import DatabaseError
from waitress.server import create_server

LARGEST_REQUEST = 100 * 2**20
EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Bring the database up to date and serve PokerRoll."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default: this computer only")
        parser.add_argument("--port", type=int, default=8000, help="default: 8000")
        parser.add_argument("--no-browser", action="store_true", help="do not open the browser")

    def handle(self, *, host: str, port: int, no_browser: bool, **options: Any) -> None:
        listener = listen(host, port)
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except DatabaseError as error:
            raise CommandError(f"The database cannot be opened: {error}") from None
        name = "127.0.0.1" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append(name)
        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            max_request_body_size=LARGEST_REQUEST,
            ident="PokerRoll",
        )
        address = f"http://{name}:{listener.getsockname()[1]}/"
        self.stdout.write(f"PokerRoll is at {address}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Press Ctrl+C to stop.")
        self.stdout.flush()
        if not no_browser and has_a_screen():
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.run()


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"A port is a number up to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. If PokerRoll is already running, open "
                f"http://127.0.0.1:{port}/. Otherwise add --port {port % 65535 + 1}."
            ) from None
        raise CommandError(f"Cannot listen on {host}, port {port}: {error}") from None


def has_a_screen() -> bool:
    """Started by a person at a terminal, and not over SSH, where a text browser would take over."""
    desktop = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return sys.stdout.isatty() and (desktop or sys.platform != "linux")
