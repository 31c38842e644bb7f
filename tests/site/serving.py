"""The site as a process of its own."""

import subprocess
import sys
from contextlib import contextmanager

from django.conf import settings

MANAGE = [sys.executable, str(settings.BASE_DIR / "manage.py")]


@contextmanager
def serving(env, stdout=subprocess.PIPE):
    with subprocess.Popen([*MANAGE, "--port", "0"], env=env, stdout=stdout, text=True) as server:
        try:
            yield server
        finally:
            server.terminate()
