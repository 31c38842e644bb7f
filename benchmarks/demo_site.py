"""A temporary site for a benchmark, on SQLite."""

import atexit
import os
import shutil
import tempfile

import django
from django.core.management import call_command
from django.test import Client


def start() -> None:
    """Set up Django on a new database. Call it before importing a model."""
    os.environ["POKERROLL_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="pokerroll-benchmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "pokerroll.settings"
    django.setup()
    call_command("migrate", verbosity=0)


def demo_player(sessions: int) -> Client:
    """A test client that accepts gzip, logged in as a new demo player with this many sessions."""
    from accounts.models import Player
    from sessions_log import demo

    player = Player.objects.create_user(str(sessions))
    demo.fill(player, sessions)
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    client.force_login(player)
    return client
