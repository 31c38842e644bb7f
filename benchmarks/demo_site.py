"""A site of its own for a benchmark, on SQLite in a folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

import django
from django.core.management import call_command
from django.test import Client


def start() -> None:
    """Call it before importing a model."""
    os.environ["POKERROLL_DATA_DIR"] = folder = tempfile.mkdtemp(prefix="pokerroll-benchmark-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ.pop("DATABASE_URL", None)
    os.environ["DJANGO_SETTINGS_MODULE"] = "pokerroll.settings"
    django.setup()
    call_command("migrate", verbosity=0)


def demo_player(sessions: int) -> Client:
    """A browser that accepts gzip, logged in as the demo player named for its sessions."""
    from accounts.models import Player
    from sessions_log import demo

    player = Player.objects.create_user(str(sessions))
    demo.fill(player, sessions)
    client = Client(headers={"host": "localhost", "accept-encoding": "gzip"})
    client.force_login(player)
    return client
