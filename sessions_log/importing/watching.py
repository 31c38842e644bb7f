"""Keep folders imported. What needs the player's eye waits on the import page."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import asdict
from pathlib import Path

from django.core.exceptions import ValidationError
from django.db import DatabaseError, close_old_connections

from accounts.models import Player
from sessions_log.importing import command_output
from sessions_log.importing.choices import KEEP, Choices
from sessions_log.importing.paths import files_in, is_wanted, source_of
from sessions_log.importing.planning import Plan
from sessions_log.importing.saving import new_batch, save
from sessions_log.models import ImportBatch, Upload
from sessions_log.reading import Refusal
from sessions_log.reading.files.sources import together
from sessions_log.services import imports, storage, uploads

QUIET = 2.0  # seconds with no change, after which a file is taken to be written
_TICK = 500  # milliseconds
Say = Callable[[str], object]


def changes_in(folders: Sequence[Path]) -> Iterator[list[Path]]:
    """Every file, and then twice a second those that have changed."""
    from watchfiles import watch

    ticks = watch(*folders, watch_filter=None, rust_timeout=_TICK, yield_on_timeout=True)
    next(ticks)  # it is watching now, so no change falls between the two
    yield files_in(folders)
    for changes in ticks:
        paths = {Path(name) for _change, name in changes}
        # A folder that is moved in is one change.
        inside = files_in([path for path in paths if path.exists()])
        yield [
            path
            for path in inside
            if any(path.is_relative_to(each) and is_wanted(path, each) for each in folders)
        ]


class Watcher:
    def __init__(self, owner: Player, name: str, choices: Choices, say: Say, warn: Say) -> None:
        self.owner, self.name, self.choices, self.say, self.warn = owner, name, choices, say, warn
        self.changed: dict[Path, float] = {}  # when each was last seen to change
        self.doubtful: set[Path] = set()
        self.upload: Upload | None = None
        self.batch: ImportBatch | None = None

    def run(self, folders: Sequence[Path]) -> None:
        for paths in changes_in(folders):
            self.tick(paths, time.monotonic())
            close_old_connections()

    def tick(self, paths: list[Path], now: float) -> None:
        self.changed |= dict.fromkeys(paths, now)
        if not (ready := sorted(path for path, at in self.changed.items() if now - at >= QUIET)):
            return
        try:
            self.owner.refresh_from_db()
            if self.upload and not Upload.objects.filter(pk=self.upload.pk).exists():
                self.upload, self.doubtful = None, set()  # the player has dealt with them
            had = set(self.doubtful)
            self.doubtful.difference_update(ready)
            self._import([path for path in ready if path.is_file()])
            if had != self.doubtful or not self.doubtful.isdisjoint(ready):
                self._leave_for_the_page()
        except (DatabaseError, storage.Stale) as error:
            self.warn(f"The log is busy, so these files are tried again. {error}")
            self.changed |= dict.fromkeys(ready, now)
        else:
            self.changed = {path: at for path, at in self.changed.items() if now - at < QUIET}

    def _import(self, paths: list[Path]) -> None:
        """Together if they can be, and else in halves, so that one doubt holds up one file."""
        try:
            doubt = self._try(paths) if paths else ""
        except (Refusal, ValidationError) as refusal:
            if not paths[1:]:
                self.warn(f"{paths[0].name}: {refusal}")
                return
            doubt = str(refusal)
        if doubt and paths[1:]:
            self._import(paths[: len(paths) // 2])
            self._import(paths[len(paths) // 2 :])
        elif doubt:
            self.doubtful.add(paths[0])
            self.warn(f"{paths[0].name} waits on the import page. {doubt}")

    def _try(self, paths: list[Path]) -> str:
        """Gives the doubt that kept them out, if any."""
        choices = deepcopy(self.choices)
        found = choices.read(list(map(source_of, paths)), self.owner)
        if found.question:
            return found.question.message
        if doubt := _doubt_in(Plan(self.owner, found, choices)):
            return doubt
        plan = save(batch := new_batch(self.owner, self.name), found, choices)
        for problem in plan.problems:
            named = problem._replace(source=problem.source or paths[0].name)
            self.warn(command_output.problem_line(named))
        if batch.pk:
            self.batch = imports.join(self.batch, batch)
            files = paths[0].name if len(paths) == 1 else f"{len(paths)} files"
            self.say(f"{files}: {plan.added} added, {plan.grown + len(plan.completions)} updated.")
            for line in command_output.destinations(plan):
                self.say(line)
        return ""

    def _leave_for_the_page(self) -> None:
        if self.upload and not uploads.is_saving(self.upload):
            uploads.discard(self.upload)
        self.upload = None
        with suppress(Refusal):  # a file has gone since
            sources = [source_of(path) for path in sorted(self.doubtful) if path.is_file()]
            if sum(each.size for each in sources) > uploads.LARGEST:
                self.warn("They are too large for the page. Import them without --watch.")
            elif sources:
                self.upload = uploads.store(self.owner, self.name, together(sources))
                uploads.save_choices(self.upload, asdict(self.choices))


def _doubt_in(plan: Plan) -> str:
    found, choices = plan.found, plan.choices
    doubts = {
        "An exchange rate is missing.": plan.missing_rates,
        "It could be your own money or a stable's.": plan.owners.in_doubt,
        "Some rows are dated outside the deal that they would count in.": any(
            each.outside_the_deal for each in plan.owners.destinations
        ),
        "Some rows may be in the log already.": plan.doubles and not choices.skip_doubles,
        "A closing by balances may count its rows already.": plan.on_closed_days,
        "Some rows differ from the log.": plan.changes and choices.changed == KEEP,
        "It would replace amounts that were typed in.": plan.overwrites_an_edit,
        "It does not agree with its own figures.": plan.changes_anything
        and (found.differences or not all(each.agrees for each in found.checks)),
    }
    return next((message for message, holds in doubts.items() if holds), "")
