"""Make `manage.py test` run the pytest suite."""

import os
import subprocess
import sys
from collections.abc import Sequence
from importlib.util import find_spec

from django.conf import settings
from django.core.management import CommandError, CommandParser


class PytestRunner:
    @classmethod
    def add_arguments(cls, parser: CommandParser) -> None:
        parser.add_argument("--full", action="store_true", help="run the slow tests too")

    def __init__(self, full: bool = False, **options: object) -> None:
        self.flags = ["--full"] if full else []
        if not find_spec("pytest"):
            raise CommandError("The tests need: pip install -r requirements-dev.txt")

    def run_tests(self, labels: Sequence[str]) -> int:
        # A process of its own, since the tests have their own settings and data folder.
        env = {k: v for k, v in os.environ.items() if k != "DJANGO_SETTINGS_MODULE"}
        command = [sys.executable, "-m", "pytest", *self.flags, *labels]
        return subprocess.call(command, cwd=settings.BASE_DIR, env=env)
