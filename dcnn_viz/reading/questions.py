"""Where two readings of a file are plausible, the import asks."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dcnn_viz.core.errors import GraphError


class Answer(NamedTuple):
    label: str
    choices: Mapping[str, Any]


class Question(NamedTuple):
    """Unless it stops the import, its first answer is the reading in use."""

    text: str
    answers: tuple[Answer, ...]
    origin: int  # the source that it is about, and on which its answer belongs
    number: str | None = None  # a keyword that also takes a number of the user's own, in a tuple

    def with_keywords(self, first: int = 0) -> str:
        """For Python, where a keyword takes the place of each button."""
        offers = []
        for label, choices in self.answers[first:]:
            keywords = ", ".join(f"{keyword}={value!r}" for keyword, value in choices.items())
            offers.append(keywords if label in choices.values() else f"{keywords} ({label})")
        return f"{self.text} Pass {' or '.join(offers)}."


class OpenQuestion(GraphError):
    """A question that stops the import."""

    def __init__(self, text: str, origin: int, *answers: Answer, number: str | None = None) -> None:
        self.question = Question(text, answers, origin, number)
        super().__init__(self.question.with_keywords())

    def __reduce__(self) -> tuple[Any, ...]:
        return GraphError, self.args


def yes_or_no(keyword: str, yes: str, no: str) -> tuple[Answer, Answer]:
    return Answer(yes, {keyword: True}), Answer(no, {keyword: False})


AS_ONE_GRAPH = Answer("Read it as one graph", {"graph_id": False})
