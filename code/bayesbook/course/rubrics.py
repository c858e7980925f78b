"""Find the tick-boxes in a rubric's prose."""

import math
import re
from typing import NamedTuple

from bayesbook.course.scheme import Question

_WORDS = {"half": 0.5, "half a": 0.5, "a": 1, "one": 1, "two": 2, "three": 3}
_WORDS |= {"four": 4, "five": 5, "six": 6}
_WORTH = rf"({'|'.join(_WORDS)}|\d+(?:\.\d+)?)(?: marks?| points?)?"
# Sentences are tried first, since a criterion may itself say ", and one for".
_OPENINGS = [
    re.compile(rf"(?:^|{after} )(?:[-*] |and )?{_WORTH} for ", re.IGNORECASE)
    for after in (r"(?:(?<=[.:?!])|(?<=[.?!][\"”)]))", r"(?:[.,;]|(?<=:)| and| [-*])")
]


class Criterion(NamedTuple):
    """Something that earns marks."""

    text: str
    marks: float


def split(question: Question) -> tuple[str, list[Criterion]]:
    """Give a rubric's preamble and its criteria.

    Unless their marks add up to the question's, the rubric was not understood. It
    is then all preamble, and the mark has to be typed.

    Examples
    --------
    >>> rubric = "Be kind. Two marks for the size. One for its interval."
    >>> preamble, criteria = split(Question("1", "Advice", 3, rubric=rubric))
    >>> preamble, [tuple(criterion) for criterion in criteria]
    ('Be kind.', [('The size', 2), ('Its interval', 1)])
    """
    for opening in _OPENINGS:
        preamble, *parts = opening.split(question.rubric)
        criteria = [
            Criterion(_sentence(text), _WORDS.get(worth.lower()) or float(worth))
            for worth, text in zip(parts[::2], parts[1::2], strict=True)
        ]
        if criteria and math.isclose(sum(c.marks for c in criteria), question.marks):
            return preamble, criteria
    return question.rubric, []


def _sentence(text: str) -> str:
    text = text.strip().removesuffix(".")
    # A capital would turn σ into Σ, and pH into PH.
    return text[0].upper() + text[1:] if re.match(r"[a-z]+\b", text) else text
