"""Fill a real disk under a running SQLite site, then free it.

    sudo .venv/bin/python -m benchmarks.hosting.full_disk

It mounts a small tmpfs of its own, so it needs Linux and root.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.db import connection

from benchmarks.hosting.diaries import Diary
from benchmarks.hosting.sites import MANAGE, POSTGRESQL, Site, conditions, new_site
from benchmarks.scorecard import Scorecard
from pokerroll.backups.files import damage_in

ATTEMPTS = 20
PAGES = ("/", "/sessions/", "/reports/", "/sessions/new/")


@contextmanager
def small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        if subprocess.call(["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", folder]):
            sys.exit("This needs the right to mount a tmpfs. tests/ops/test_full_disk.py does not.")
        try:
            yield Path(folder)
        finally:
            subprocess.check_call(["umount", folder])


def fill(file: Path) -> None:
    with suppress(OSError), file.open("ab", buffering=0) as out:
        while True:
            out.write(bytes(4096))


def says_full(site: Site, *words: object) -> bool:
    command = [*MANAGE, *map(str, words)]
    run = subprocess.run(command, env=site.env, capture_output=True, text=True)
    return run.returncode == 1 and "disk is full" in run.stderr and "Traceback" not in run.stderr


def main() -> None:
    card = Scorecard()

    def check(what: str, good: int, tried: int = 1) -> None:
        card.row(what, f"{good:d} of {tried}", met=good == tried)

    card.table(f"A full disk: {conditions()}", "Met")
    with small_disk() as disk, new_site(disk) as site:
        diary = Diary(0, history=300)
        connection.close()
        server, filler, backup = site.serve(), disk / "filler", disk / "site.backup"
        diary.opening = diary.bankroll(server.port)
        subprocess.check_output([*MANAGE, "backup", backup], env=site.env)
        last_backup = backup.read_bytes()
        for _ in range(ATTEMPTS):
            diary.send(server.port, diary.new_entry())
        file = diary.new_file(server.port, 1000)

        fill(filler)
        reply = diary.send(server.port, file)
        check("An import is refused, and says why", "disk is full" in reply.text)
        while diary.send(server.port, diary.new_entry()).status == 302:
            pass  # SQLite has some room of its own
        entries = [diary.new_entry() for _ in range(ATTEMPTS)]
        replies = [diary.send(server.port, entry) for entry in entries]
        told = (reply.status == 507 and "disk is full" in reply.text for reply in replies)
        check("An entry is refused, and says why", sum(told), ATTEMPTS)
        kept = (
            all(f'name="{name}" value="{value}"' in reply.text for name, value in each.form.items())
            for each, reply in zip(entries, replies, strict=True)
        )
        check("Its page keeps every typed field", sum(kept), ATTEMPTS)
        read = (diary.browser.get(server.port, page).status == 200 for page in PAGES)
        check("Pages can still be read", sum(read), len(PAGES))
        safe = says_full(site, "backup", backup) and backup.read_bytes() == last_backup
        check("`backup` says why, and the last backup is intact", safe)
        server.kill()
        check("`restore` says why", says_full(site, "restore", backup, "--no-input"))
        server = site.serve()
        faults = diary.faults(server.port)
        check("Killed and restarted on the full disk, nothing is lost", not faults.total())

        filler.unlink()
        refused = [entry for entry in diary.entries if not entry.confirmed]
        for entry in refused:
            diary.send(server.port, entry)
        saved = sum(entry.confirmed for entry in refused)
        check("With room again, what was refused is saved", saved, len(refused))
        faults = diary.faults(server.port)
        check("Nothing is lost or doubled, and the bankroll is right", not faults.total())
        server.kill()
        check("The database is sound", not damage_in(site.folder / "pokerroll.sqlite3"))
    card.finish()


if __name__ == "__main__":
    if POSTGRESQL:
        sys.exit("This fills SQLite's disk. Unset DATABASE_URL.")
    main()
