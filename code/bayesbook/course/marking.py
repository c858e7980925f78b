"""The one scoring path, shared by practice, batch grading and Gradescope."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bayesbook.course.answers import Answer
from bayesbook.course.scheme import Key, Question, Target

HINT_ROOM = 3  # tolerances, since a mistaken model often samples badly too
UNEXPLAINED = (
    "This is further from the exact answer than Monte Carlo error allows. Check the "
    "priors, the quantity asked for and the effective sample size."
)


@dataclass(frozen=True)
class Mark:
    """The outcome of one question. `earned` is None until a person has marked it."""

    question: Question
    earned: float | None
    answer: str = ""
    remark: str = ""
    mistake: str = ""
    ticks: list[float] | None = None  # the share earned of each criterion


def mark(
    questions: Iterable[Question],
    hints: Mapping[str, str],
    key: Key,
    numbers: Mapping[str, Answer],
) -> list[Mark]:
    """Mark numeric answers. No remark says where the right answer lies."""
    explained = {
        name: _explained(targets, key, numbers) for name, targets in key.wrong.items()
    }

    reach = {
        name: sum(not key.right[n].accepts(t.value) for n, t in targets.items())
        for name, targets in key.wrong.items()
    }

    def one(question: Question) -> Mark:
        number = question.number
        answer = numbers.get(number, "No saved answer.")
        if isinstance(answer, str):
            return Mark(question, 0, remark=answer)
        shown = f"{answer:.5g}"
        if key.right[number].accepts(answer):
            return Mark(question, question.marks, shown, "Right.")
        near = [name for name, misses in explained.items() if number in misses]
        if not near:
            return Mark(question, 0, shown, UNEXPLAINED)
        # Blame the mistake that accounts for the most answers, then the one that would
        # have spoilt the fewest others, then the nearest.
        mistake = min(
            near, key=lambda m: (-len(explained[m]), reach[m], explained[m][number])
        )
        return Mark(question, 0, shown, hints[mistake], mistake)

    return [one(question) for question in questions if question.form]


def _explained(
    mistake: Mapping[str, Target], key: Key, numbers: Mapping[str, Answer]
) -> dict[str, float]:
    """Find the wrong answers that a mistake accounts for, and how far off each is."""
    misses, would_show = {}, 0
    for number, target in mistake.items():
        answer, right = numbers.get(number), key.right[number]
        if isinstance(answer, float):
            would_show += not right.accepts(target.value)
            miss = abs(answer - target.value)
            room = min(HINT_ROOM * target.tolerance, abs(answer - right.value) / 2)
            if miss <= room and not right.accepts(answer):
                misses[number] = miss
    # A wrong prior moves every answer, so one match among many is a coincidence.
    return misses if 3 * len(misses) >= would_show else {}
