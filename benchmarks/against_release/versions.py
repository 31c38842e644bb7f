"""Two sites with the same rows: one that the release filled, and a copy that is upgraded."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.hosting.sites import Server, Site, unmigrated_site
from benchmarks.importing import PROJECT

_WORKER = Path(__file__).with_name("worker.py")


@dataclass(frozen=True)
class Version:
    project: Path
    site: Site

    @contextmanager
    def worker(self) -> Iterator[Callable[..., Any]]:
        """Yields a function that calls a method of `worker.Worker` by its name."""
        with subprocess.Popen(
            [sys.executable, "-P", _WORKER],
            env=self.site.env | {"PYTHONPATH": str(self.project)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as process:

            def call(*name_and_arguments: object) -> Any:
                assert process.stdout
                print(json.dumps(name_and_arguments), file=process.stdin, flush=True)
                if not (answer := process.stdout.readline()):
                    raise ChildProcessError(f"{name_and_arguments} failed in {self.project}")
                return json.loads(answer)

            yield call

    def serve(self) -> Server:
        manage = str(self.project / "manage.py")
        return self.site.serve([sys.executable, manage, "serve", "--port", "0"])


@contextmanager
def both(release: Path, players: int, sessions: int) -> Iterator[tuple[Version, Version]]:
    """Yields the release and this checkout. The checkout upgrades its copy when it starts."""
    with unmigrated_site() as old_site:
        old = Version(release, old_site)
        with old.worker() as call:
            call("add_players", players, sessions)
        with unmigrated_site(like=old_site) as new_site:
            yield old, Version(PROJECT, new_site)
