"""Mark what a student handed in, and find every cause for a person to look at it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bayesbook.course import intake, marking
from bayesbook.course.answers import Answer, Submission
from bayesbook.course.intake import Holding, Receipt
from bayesbook.course.marking import Mark
from bayesbook.course.scheme import Key, Scheme, digest

_AGAIN = "Run your notebook from top to bottom, save it, and hand it in again."
_CHOOSE = "Look at the files, and grade the one that should count, by itself."

# For each kind of cause, what the instructor can do, and what the student can.
NEXT_STEPS = {
    "missing": (
        "Grade the work when it comes, or use 'bayesbook excuse' or 'bayesbook drop'.",
        "Hand in your notebook, or tell your instructor if you already have.",
    ),
    "unreadable": (
        "Ask for the notebook again, and grade it.",
        "Hand in this assignment's notebook again, as the saved .ipynb file.",
    ),
    "rival": (_CHOOSE, "Tell your instructor which notebook should count."),
    "whose": (
        "Ask whose work it is, then grade the student's own notebook by itself.",
        "Speak to your instructor, and hand in a notebook made with your own id.",
    ),
    "data": (
        "Ask for the issued notebook to be run on the student's data, and grade it.",
        f"Download the notebook again, for your own data and questions. {_AGAIN}",
    ),
    "unsaved": ("Ask for the notebook again, or grade it with --rerun.", _AGAIN),
    "rerun": (
        "Look at the notebook. Grade it, or a correction, with --rerun again.",
        f"Restart the kernel. {_AGAIN}",
    ),
}


class Cause(NamedTuple):
    """A reason for review. A student sees `what` and `advice`, and never the rest."""

    kind: str
    what: str
    step: str
    advice: str
    detail: str = ""  # file names, and other students' ids

    @classmethod
    def of(cls, kind: str, what: str, detail: str = "") -> "Cause":
        return cls(kind, what, *NEXT_STEPS[kind], detail)

    def __str__(self) -> str:
        return f"{self.what} {self.detail}".strip()


@dataclass(frozen=True)
class Rerun:
    """What a notebook gave when run again, what went wrong, and the data it used."""

    numbers: dict[str, Answer]
    problem: str
    fingerprints: list[str]


@dataclass(frozen=True)
class Assessment:
    """Marks for the numbers, the written answers, and any causes for review.

    `subject` names what a person who settles the review has judged.
    """

    marks: list[Mark]
    texts: dict[str, str]
    causes: list[Cause]
    subject: str


def assess(
    scheme: Scheme,
    who: str,
    holding: Holding,
    reruns: Sequence[tuple[Submission, Rerun]] = (),
    also_sent: Sequence[str] = (),
) -> Assessment:
    """Mark one student's work, given what was found on running any of it again.

    `also_sent` lists other students whose files came from the same sender. Without
    a rerun, the causes never depend on the key, so that a student may be shown
    them before the deadline.
    """
    marks: list[Mark] = []
    texts: dict[str, str] = {}
    if not holding.current:
        causes = [Cause.of("missing", "Nothing was handed in.")]
    elif fault := intake.fault(holding.current.work, scheme):
        detail = f"The file is {holding.current.work.file}."
        causes = [Cause.of("unreadable", f"The file cannot be marked. {fault}", detail)]
    else:
        work, issue = holding.current.work, scheme.issues[who]
        rerun = next((r for w, r in reversed(reruns) if w.code == work.code), None)
        numbers = (rerun.numbers if rerun else {}) | work.numbers
        causes = _rivals(holding.current, holding.rivals) + _doubts(holding, also_sent)
        used = {*work.fingerprints, *(rerun.fingerprints if rerun else ())}
        if used - {issue.fingerprint}:
            what = (
                "The answers come from data other than those issued (another "
                "student's, the practice data or an edited file), or from another "
                "edition of the notebook."
            )
            causes.append(Cause.of("data", what))
        found = (
            _finding(issue.key, work, rerun)
            if rerun
            else _earlier(issue.key, work, reruns)
        )
        for kind, what in (("rerun", found), ("unsaved", _gaps(scheme, work, numbers))):
            if what:
                causes.append(Cause.of(kind, what))
        marks = marking.mark(scheme.questions, scheme.hints, issue.key, numbers)
        texts = work.texts
    works = [receipt.work for receipt in holding.receipts]
    judged = sorted(digest(w.problem, w.numbers or w.code) for w in works)
    return Assessment(marks, texts, causes, digest(judged, [c.kind for c in causes]))


def _rivals(current: Receipt, rivals: list[Receipt]) -> list[Cause]:
    if not rivals:
        return []
    others = [
        f"{r.work.file} cannot be read. {r.work.problem}"
        if r.work.problem
        else f"{r.work.file} differs."
        for r in rivals
    ]
    detail = " ".join([f"{current.work.file} was marked, and", *others])
    return [Cause.of("rival", "More than one notebook was handed in.", detail)]


def _doubts(holding: Holding, also_sent: Sequence[str]) -> list[Cause]:
    receipts = holding.receipts
    details = [
        f"{r.work.file}, or its notebook or data, names {' and '.join(r.others)}."
        for r in receipts
        if r.others
    ]
    if any(intake.two_senders(a, b) for a in receipts for b in holding.rivals):
        details.append("The files were sent by different people.")
    if also_sent:
        details.append(f"Its sender also sent the work of {' and '.join(also_sent)}.")
    what = "What was handed in points to more than one student."
    return [Cause.of("whose", what, " ".join(details))] if details else []


def _gaps(scheme: Scheme, work: Submission, numbers: Mapping[str, Answer]) -> str:
    unsaved = [q.number for q in scheme.numeric if q.number not in numbers]
    if unsaved and not numbers:
        return "No number is saved: the outputs were cleared, or nothing ran."
    if unsaved:
        return (
            f"No answer is saved for question {', '.join(unsaved)}: the cell was "
            "deleted, was not run, or stopped with an error."
        )
    if numbers and all(isinstance(answer, str) for answer in numbers.values()):
        return "No numeric question has a usable answer."
    return "" if numbers or work.answers else "No question is answered."


def _finding(key: Key, work: Submission, rerun: Rerun) -> str:
    def differs(number: str, tolerance: float) -> bool:
        old, new = work.numbers[number], rerun.numbers.get(number)
        if isinstance(old, float) and isinstance(new, float):
            # Both runs carry Monte Carlo error, so their difference has √2 of it.
            return abs(old - new) > math.sqrt(2) * tolerance
        return isinstance(old, float) or isinstance(new, float)

    if rerun.problem:
        return f"When run again, {rerun.problem}"
    changed = ", ".join(
        n for n, t in key.right.items() if n in work.numbers and differs(n, t.tolerance)
    )
    return changed and (
        f"When run again, the answer to question {changed} differs from the one saved."
    )


def _earlier(
    key: Key, work: Submission, reruns: Sequence[tuple[Submission, Rerun]]
) -> str:
    """Carry a finding over to edited code that still shows the numbers in question."""
    unproved = {pair for pair in work.numbers.items() if isinstance(pair[1], float)}
    findings = [(old, _finding(key, old, rerun)) for old, rerun in reversed(reruns)]
    for old, found in findings:
        if not found:
            unproved -= old.numbers.items()
    return next(
        (
            f"An earlier notebook had some of the same numbers. {found}"
            for old, found in findings
            if found and unproved & old.numbers.items()
        ),
        "",
    )
