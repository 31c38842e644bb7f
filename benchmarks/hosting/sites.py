"""A temporary site, and the processes that serve it."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection

POSTGRESQL = os.environ.get("DATABASE_URL") if connection.vendor == "postgresql" else None
MANAGE = [sys.executable, str(settings.BASE_DIR / "manage.py")]


@dataclass
class Server:
    process: subprocess.Popen[str]
    port: int

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


@dataclass
class Site:
    folder: Path
    env: dict[str, str]
    stack: ExitStack
    name: str  # of its database

    def connect(self) -> None:
        """Point this process's models at this site."""
        connection.close()
        connection.settings_dict["NAME"] = self.name

    def serve(self, command: list[str] | None = None) -> Server:
        """Start a server. The command must print its URL on its first line."""
        command = command or [*MANAGE, "serve", "--port", "0"]
        process = subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True)
        self.stack.enter_context(process)
        self.stack.callback(process.kill)
        assert process.stdout
        if not (found := re.search(r":(\d+)/", process.stdout.readline())):
            raise ChildProcessError("the server did not start")
        return Server(process, int(found[1]))


@contextmanager
def new_site(inside: Path | None = None) -> Iterator[Site]:
    """Yields a migrated site with no players."""
    with unmigrated_site(inside) as site:
        call_command("migrate", verbosity=0)
        yield site


@contextmanager
def unmigrated_site(inside: Path | None = None, like: Site | None = None) -> Iterator[Site]:
    """Its database is empty, or a copy of `like`'s. This process's models use the newest site's."""
    connection.close()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=inside)))
        name, url = str(folder / "pokerroll.sqlite3"), ""
        if POSTGRESQL:
            name = f"benchmark_{uuid4().hex}"
            url = urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl()
            server = stack.enter_context(psycopg.connect(POSTGRESQL, autocommit=True))
            server.execute(f"CREATE DATABASE {name} TEMPLATE {like.name if like else 'template1'}")
            stack.callback(server.execute, f"DROP DATABASE {name} WITH (FORCE)")
        elif like:
            shutil.copyfile(like.name, name)
        stack.callback(connection.close)
        env = os.environ | {"POKERROLL_DATA_DIR": str(folder), "DATABASE_URL": url}
        site = Site(folder, env, stack, name)
        site.connect()
        yield site


def conditions() -> str:
    database = "PostgreSQL" if POSTGRESQL else "SQLite"
    return f"{database}, {os.cpu_count()} cores, load average {os.getloadavg()[0]:.1f}"
