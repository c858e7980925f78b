"""Read a chapter's quick questions."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from bookbuild import project


@dataclass(frozen=True)
class Choice:
    """One answer on offer, with its own explanation. Both are inline Markdown."""

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """A question with one right choice. `check` is Python that confirms its sums."""

    topic: str
    ask: str
    choices: tuple[Choice, ...]
    check: str | None = None


def read(root: Path, chapter: str) -> list[Question]:
    """Read the questions of a chapter, named as in ``01-coin``."""
    file = Path("classroom", "questions", f"{chapter}.yml")
    try:
        return [_question(entry) for entry in yaml.safe_load(project.read(root / file))]
    except (yaml.YAMLError, TypeError, KeyError, AttributeError, ValueError) as error:
        raise ValueError(f"{file} is not a list of questions: {error}") from error


def _question(entry: dict[str, Any]) -> Question:
    choices = tuple(Choice(**choice) for choice in entry.pop("choices"))
    question = Question(choices=choices, **entry)
    texts = [text for choice in choices for text in (choice.text, choice.why)]
    for text in (question.topic, question.ask, *texts):
        if not isinstance(text, str):
            raise ValueError(f"put quotes round the text that was read as {text!r}")
    if [choice.right for choice in choices if choice.right] != [True]:
        raise ValueError(f"{question.topic!r} needs exactly one `right: true`")
    return question
