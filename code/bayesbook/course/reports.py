"""Web pages: feedback for each student, and a summary of the class."""

import statistics
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import jinja2

from bayesbook.course import folder, gradebooks, rubrics
from bayesbook.course.marking import Mark
from bayesbook.course.results import (
    DROPPED,
    EXCUSED,
    GRADED,
    REVIEW,
    WAITING,
    Class,
    Result,
)
from bayesbook.course.scheme import Question

PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader("bayesbook.course"),
    autoescape=True,
    trim_blocks=True,
    undefined=jinja2.StrictUndefined,
    auto_reload=False,
)


def write(place: Path, graded: Class) -> None:
    """Write ``summary.html``, and each student's page in ``feedback``."""
    title = graded.scheme.title
    summary, feedback = map(PAGES.get_template, ("summary.html", "feedback.html"))
    folder.write(place / "summary.html", summary.render(_summary(graded), title=title))
    for result in graded.results:
        page = feedback.render(_feedback(result, graded.possible), title=title)
        folder.write(place / "feedback" / f"{result.student.file_name}.html", page)


def tally(graded: Class) -> str:
    """Say how many students are in each state."""
    count = Counter(result.status for result in graded.results)
    rest = "".join(f", {count[s]} {s}" for s in (EXCUSED, DROPPED) if count[s])
    strays = f" Files that are nobody's: {len(graded.strays)}." if graded.strays else ""
    return (
        f"{count[GRADED]} graded, {count[WAITING]} awaiting marks for written answers, "
        f"{count[REVIEW]} needing review{rest}.{strays}"
    )


def _feedback(result: Result, possible: int) -> dict[str, Any]:
    outcome = {
        GRADED: f"{result.total or 0:g} of {possible} marks.",
        WAITING: "Your written answers are not all marked yet.",
        REVIEW: "Your instructor needs to review this work, so no mark is final.",
        EXCUSED: "You are excused from this assignment.",
        DROPPED: "You are no longer listed for this course.",
    }[result.status]
    # Of work that may be another student's, nothing is shown but its marks.
    doubts = [cause for cause in result.causes if cause.kind == "whose"]
    causes = doubts or result.causes
    open_ = [c for c in causes if result.settled is None or c.kind == "changed"]
    numbers, written = [], []
    for mark in result.marks:
        name = _name(mark.question)
        if not mark.question.form:
            text = "" if doubts else mark.answer or "No text in the answer cell."
            score = _score(mark) or "not marked yet"
            written.append((name, score, text, mark.remark, _rubric(mark)))
        elif not doubts:
            numbers.append((name, _score(mark), mark.answer, mark.remark))
    return {
        "who": _who(result),
        "outcome": outcome,
        "causes": list(dict.fromkeys(cause.what for cause in causes)),
        "advice": " ".join(dict.fromkeys(cause.advice for cause in open_ or doubts))
        if result.status == REVIEW
        else "",
        "settled": "" if result.settled is None else f"{result.settled:g}",
        "comment": result.comment,
        "numbers": numbers,
        "written": written,
    }


def _rubric(mark: Mark) -> list[str]:
    """Give the rubric or, if it was ticked, how the answer did on each criterion."""
    if mark.ticks is None:
        return [f"Rubric: {mark.question.rubric}"]
    met = {1: "Met", 0.5: "Half met", 0: "Not met"}
    both = zip(mark.ticks, rubrics.split(mark.question)[1], strict=False)
    return [f"{met[tick]}: {criterion.text}." for tick, criterion in both]


def _summary(graded: Class) -> dict[str, Any]:
    sound = [r for r in graded.results if r.status in (GRADED, WAITING)]
    marks = defaultdict(list)
    for mark in (m for result in sound for m in result.marks if m.earned is not None):
        marks[mark.question.number].append(mark)
    questions = []
    for question in graded.scheme.questions:
        earned = [mark.earned or 0 for mark in marks[question.number]]
        mistakes = Counter(m.mistake for m in marks[question.number] if m.mistake)
        questions.append(
            (
                _name(question),
                "; ".join(f"{name} ({n})" for name, n in mistakes.most_common()),
                len(earned),
                earned.count(question.marks),
                f"{statistics.fmean(earned):.1f}/{question.marks}" if earned else "",
            )
        )

    overview = []
    if totals := [r.total for r in graded.results if r.total is not None]:
        overview.append(
            f"Final totals, out of {graded.possible}: mean "
            f"{statistics.fmean(totals):.1f}, median {statistics.median(totals):g}, "
            f"from {min(totals):g} to {max(totals):g}."
        )
    if late := [result.student.id for result in graded.results if result.late]:
        overview.append(f"Late, says Canvas: {', '.join(late)}. Nothing is taken off.")
    reviews = [(_who(r), r.notes, r.step) for r in graded.results if r.status == REVIEW]
    return {
        "tally": tally(graded),
        "overview": overview + gradebooks.moodle_advice(graded),
        "reviews": reviews
        + [("Nobody's file", s.notes, s.step) for s in graded.strays],
        "settled": sum(result.settled is not None for result in sound),
        "questions": questions,
    }


def _who(result: Result) -> str:
    student = result.student
    return f"{student.name} ({student.id})" if student.name else student.id


def _name(question: Question) -> str:
    return f"{question.number}. {question.title}"


def _score(mark: Mark) -> str:
    return "" if mark.earned is None else f"{mark.earned:g} of {mark.question.marks}"
