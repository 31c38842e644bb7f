"""Real server processes on loopback, for the tests of hosting."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
SERVE = [sys.executable, str(ROOT / "manage.py"), "serve", "--no-browser"]


def free_port():
    """Left in TIME_WAIT, where a server may ask for it but no other test is given it by chance."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        with socket.create_connection(spare.getsockname()):
            spare.accept()[0].close()
        return spare.getsockname()[1]


def environment(folder, **settings):
    ours = ("POKERROLL_", "DATABASE_URL", "DJANGO_")
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return inherited | {"POKERROLL_DATA_DIR": str(folder), "PYTHONUTF8": "1"} | settings


@contextmanager
def running(command, port, env):
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            while not _answers(port):
                assert process.poll() is None, f"{command} stopped"
                time.sleep(0.1)
            yield process
        finally:
            process.kill()


def _answers(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False
