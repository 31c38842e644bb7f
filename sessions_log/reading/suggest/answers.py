"""Doubts and their answers. An open doubt takes a stand-in, so that all are found in one pass."""

from sessions_log.reading.grid import Grid
from sessions_log.reading.options import Choice, Options, Question

Choices = dict[str, str]  # labels, by their value


class Answers:
    """Each is kept by its topic, which is the same wherever the same doubt comes up again."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.open: dict[str, Question] = {}
        self.answered: dict[str, tuple[Question, str]] = {}
        self.kept: dict[str, str] = {}  # to remember

    def ask(
        self, option: str, message: str, choices: Choices, topic: str = "", given: str = ""
    ) -> str:
        """The player's answer, or their earlier one, or else for now the first choice."""
        topic, answer = topic or option, given or getattr(self.options, option, "")
        if not answer and (answer := self.options.remembered.get(topic, "")) not in choices:
            self.doubt(topic, option, message, choices)
            return next(iter(choices))
        self.answered.setdefault(topic, (_question(option, message, choices), answer))
        self.kept[topic] = answer
        return answer

    def given(self, option: str) -> str:
        """An answer that also holds where the file raises no doubt."""
        if answer := getattr(self.options, option) or self.options.remembered.get(option, ""):
            self.kept[option] = answer
        return answer

    def given_for(self, table: Grid) -> str | None:
        """What the player says that a table holds. Its row alone names it in any sheet."""
        given = self.options.tables
        return given.get(table.place) or given.get(str(table.header_row))

    def doubt(self, topic: str, option: str, message: str, choices: Choices) -> None:
        """For a question whose answer the caller has looked for already."""
        self.open.setdefault(topic, _question(option, message, choices))


def _question(option: str, message: str, choices: Choices) -> Question:
    return Question(option, message, tuple(map(Choice._make, choices.items())))
