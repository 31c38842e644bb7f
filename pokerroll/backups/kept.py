"""Automatic backups in the data folder, and how many are kept."""

import datetime as dt
import shutil
import time
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError

from accounts.models import Player
from pokerroll.backups import files, taking

DAILY, BEFORE_UPGRADE, BEFORE_RESTORE = "daily", "before-upgrade", "before-restore"
COPIES_TO_KEEP = {DAILY: 7, BEFORE_UPGRADE: 5, BEFORE_RESTORE: 5}
MONTHS_TO_KEEP = 6
SPARE_BYTES = 20 * 2**20  # a daily copy must not take the space that the next entries need


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(0o700, exist_ok=True)
    return path


def name(kind: str, label: str = "") -> Path:
    """Returns an unused path for a backup, named by the time in UTC."""
    now = dt.datetime.now(dt.UTC)
    while (path := folder() / f"{kind}-{now:%Y-%m-%d-%H%M%S}{label}.sqlite3").exists():
        now += dt.timedelta(seconds=1)
    return path


def copy_before_upgrade(migrations: int) -> Path:
    """Returns the new copy. One is kept per schema, so retried upgrades evict no older copy."""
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
    if shutil.disk_usage(folder()).free < live.stat().st_size + SPARE_BYTES:
        raise CommandError("No daily copy was made: the disk is nearly full.")
    taking.write(copy := name(DAILY))
    prune(DAILY, copy)


def prune(kind: str, just_made: Path | None) -> None:
    """Delete by count, not by age, so that a site that was off for a year keeps its copies."""
    copies = sorted(folder().glob(f"{kind}-????-??-??-*.sqlite3"))
    keep = {just_made, *copies[-COPIES_TO_KEEP[kind] :]}
    if kind == DAILY:
        first_of_month = {copy.name[: len("daily-2026-01")]: copy for copy in reversed(copies)}
        keep.update(list(first_of_month.values())[:MONTHS_TO_KEEP])
    for copy in set(copies) - keep:
        copy.unlink(missing_ok=True)
    for abandoned in folder().glob(f"{files.DRAFT}*"):  # by a process that was killed
        if time.time() - abandoned.stat().st_mtime > 24 * 3600:
            shutil.rmtree(abandoned, ignore_errors=True)
