"""The one reader of players' files: bytes or pasted text in, a `Reading` out, with no database.

    reading = read(data, Options(currency="BRL"))      # may raise Refusal
    while reading.question:
        options = options.answered(reading.question.option, chosen_value)
        reading = read(data, options)

docs/import-command.md describes this API, and docs/architecture.md how to add a tracker.
"""

from sessions_log.reading.as_json import as_json
from sessions_log.reading.limits import Refusal
from sessions_log.reading.options import Choice, Options, Question
from sessions_log.reading.reader import read
from sessions_log.reading.result import Check, Column, Difference, Problem, Reading
from sessions_log.reading.roles import Role, role_labels
from sessions_log.reading.rows import Kind, Movement, MovementKind, Session

__all__ = [
    "Check",
    "Choice",
    "Column",
    "Difference",
    "Kind",
    "Movement",
    "MovementKind",
    "Options",
    "Problem",
    "Question",
    "Reading",
    "Refusal",
    "Role",
    "Session",
    "as_json",
    "read",
    "role_labels",
]
