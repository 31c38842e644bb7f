"""Make `manage.py test` run the pytest suite."""

import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from django.conf import settings
from django.core.management import CommandError


class PytestRunner:
    def __init__(self, **options: object) -> None:
        if not find_spec("pytest"):
            raise CommandError("The tests need: pip install -r requirements-dev.txt")

    def run_tests(self, labels: Sequence[str]) -> int:
        # A process of its own, since the tests have their own settings and data folder.
        env = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        command = [sys.executable, "-m", "pytest", *labels]
        return subprocess.call(command, cwd=settings.BASE_DIR, env=env)
