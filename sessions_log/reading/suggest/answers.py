"""Doubts and their answers. An open doubt takes a stand-in, so that all are found in one pass."""

from collections.abc import Mapping

from sessions_log.reading.options import Choice, Options, Question


class Answers:
    """Each is kept by its topic, which is the same wherever the same doubt comes up again."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.open: dict[str, Question] = {}
        self.answered: dict[str, tuple[Question, str]] = {}
        self.kept: dict[str, str] = {}  # to remember

    def ask(
        self,
        option: str,
        message: str,
        choices: Mapping[str, str],
        topic: str = "",
        given: str = "",
    ) -> str:
        """The player's answer, or their earlier one, or else for now the first choice."""
        topic = topic or option
        earlier = self.options.remembered.get(topic, "")
        answer = (
            given or getattr(self.options, option, "") or (earlier if earlier in choices else "")
        )
        question = Question(option, message, tuple(map(Choice._make, choices.items())))
        if not answer:
            self.open.setdefault(topic, question)
            return next(iter(choices))
        self.answered.setdefault(topic, (question, answer))
        self.kept[topic] = answer
        return answer

    def given(self, option: str) -> str:
        """An answer that also holds where the file raises no doubt."""
        if answer := getattr(self.options, option) or self.options.remembered.get(option, ""):
            self.kept[option] = answer
        return answer

    def doubt(self, topic: str, option: str, message: str, choices: Mapping[str, str]) -> None:
        """For a question whose answer the caller has looked for already."""
        self.open.setdefault(
            topic, Question(option, message, tuple(map(Choice._make, choices.items())))
        )
