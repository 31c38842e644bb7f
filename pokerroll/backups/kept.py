"""The copies that PokerRoll makes unasked, in the data folder, and how long they stay."""

import datetime as dt
import shutil
import time
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from accounts.models import Player
from pokerroll.backups import files, taking

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
NEWEST = {DAILY: 7, BEFORE_UPGRADE: 5, BEFORE_RESTORE: 5}
MONTHS = 6
SPARE_ROOM = 20 * 2**20  # a daily copy must not take the space that the next entries need


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(0o700, exist_ok=True)
    return path


def name(kind: str, label: str = "") -> Path:
    """In UTC. No two are alike, so that no copy replaces another."""
    now = dt.datetime.now(dt.UTC)
    while (path := folder() / f"{kind}-{now:%Y-%m-%d-%H%M%S}{label}.sqlite3").exists():
        now += dt.timedelta(seconds=1)
    return path


def copy_before_upgrade(migrations: int) -> Path:
    """One for each schema, so that an upgrade that fails over and over pushes out no other."""
    label = f"-schema{migrations}"
    superseded = list(folder().glob(f"{BEFORE_UPGRADE}-*{label}.sqlite3"))
    taking.write(copy := name(BEFORE_UPGRADE, label))
    for file in superseded:
        file.unlink()
    prune(BEFORE_UPGRADE, copy)
    return copy


def copy_for_today() -> None:
    live, today = taking.sqlite_file(), dt.datetime.now(dt.UTC).date()
    if not live or any(folder().glob(f"{DAILY}-{today}-*.sqlite3")) or not Player.objects.exists():
        return
    if shutil.disk_usage(folder()).free < live.stat().st_size + SPARE_ROOM:
        raise CommandError("No daily copy was made: the disk is nearly full.")
    taking.write(copy := name(DAILY))
    prune(DAILY, copy)


def prune(kind: str, just_made: Path | None) -> None:
    """By count and never by age: a site that was off for a year still has its copies."""
    copies = sorted(folder().glob(f"{kind}-????-??-??-*.sqlite3"))
    keep = {just_made, *copies[-NEWEST[kind] :]}
    if kind == DAILY:
        first_of_month = {copy.name[: len("daily-2026-01")]: copy for copy in reversed(copies)}
        keep.update(list(first_of_month.values())[:MONTHS])
    for copy in set(copies) - keep:
        copy.unlink(missing_ok=True)
    for abandoned in folder().glob(f"{files.DRAFT}*"):  # by a process that was killed
        if time.time() - abandoned.stat().st_mtime > 24 * 3600:
            shutil.rmtree(abandoned, ignore_errors=True)
