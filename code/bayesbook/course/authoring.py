"""Help an instructor to write an assignment: copy a start, and check the result."""

import itertools
import math
import re
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from bayesbook import notebooks
from bayesbook.course import answers, assignment, marking
from bayesbook.course.assignment import START, Assignment, as_text, from_text
from bayesbook.course.scheme import Key
from bayesbook.errors import Refusal

STUDENTS = 40  # on whom an assignment is tried
CAUGHT = 0.95  # the least share of friends' answers that must lose marks
SECONDS = 1200  # for a worked solution to run


def copy(source: str, target: Path) -> None:
    """Copy an assignment's two files to a new folder, under that folder's name."""
    if target.exists():
        raise Refusal(f"{target} exists already. Name a new folder.")
    place, name = assignment.find(source), assignment.name_of(target.resolve())
    handout = (place / "handout.qmd").read_text("utf-8-sig")
    handout = re.sub(r"\A# (Assignment \d+: )?(.*?)( \{.*\})?\n", r"# \2\n", handout)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as beside:
        (draft := Path(beside, "draft")).mkdir()
        (draft / "handout.qmd").write_text(
            START.sub(f'course.start("{name}"', handout), "utf-8"
        )
        shutil.copyfile(place / "problem.py", draft / "problem.py")
        draft.rename(target)


def require_sound(problem: Assignment) -> None:
    """Refuse a handout in which some answer could not be given, or not be marked."""
    if faults := list(_faults(problem)):
        raise Refusal("\n  ".join([f"{problem.name} cannot be handed out.", *faults]))


def _faults(problem: Assignment) -> Iterator[str]:
    questions, text = problem.questions, problem.handout
    blank = answers.from_notebook("", notebooks.from_markdown(text))
    code, numbers = "\n".join(blank.code), [question.number for question in questions]
    if not text.startswith("# "):
        yield "The handout must start with its title, as in '# Tides'."
    headed = len(re.findall(r"^\W*Question \d+[.:]", text, re.MULTILINE))
    if not numbers or numbers != [str(n) for n in range(1, headed + 1)]:
        yield "Number questions from 1, each like '**Question 1. Title** (2 marks)'."
    if problem.forms and not START.search(code):
        yield 'A cell must get the data, with work = course.start("NAME").'
    if re.search(r"!\[[^\]]*\]\((?!https?:|data:)", text):
        yield "A notebook travels alone, so a picture needs a web address."
    if odd := [
        k for k, kind in problem.columns.items() if kind not in (str, int, float)
    ]:
        yield f"The type of the column {odd[0]!r} must be str, int or float."
    called = re.findall(r"\.answer\(\s*(\d+)\s*,", code)
    for number in sorted(
        {*problem.forms, *called, *blank.written} - {*numbers}, key=str
    ):
        yield f"There is a form or a place for answer {number!r}, but no such question."
    for each in questions:
        number, said = each.number, f"Question {each.number}"
        if each.form and number not in called:
            yield f"{said} has a form, so needs work.answer({number}, ...)."
        elif not each.form and number in called:
            yield f"{said} takes a number, so needs a form in problem.py."
        elif not each.form and number not in blank.written:
            yield f"{said} is written, so needs a block '::: {{.answer #a-q{number}}}'."
        elif not each.form and not each.rubric:
            yield f"{said} is written, so needs a paragraph that starts '*Rubric.*'."


def check(source: str) -> Iterator[tuple[bool | None, str]]:
    """Try an assignment on a made-up class. Each test passes, fails or is not run."""
    problem = assignment.load(source)
    require_sound(problem)
    marks = sum(question.marks for question in problem.questions)
    yield (
        True,
        f"All {len(problem.questions)} questions ({marks} marks) can be answered.",
    )
    if not problem.forms:
        return
    drawn = [problem.draw("check", str(n)) for n in range(STUDENTS)]
    keys = [key for _, key in drawn]
    named = len({name for key in keys for name in key.wrong})
    yield True, f"For {STUDENTS} students, each of {named} named mistakes loses marks."
    again = all(
        as_text(problem.draw("check", str(n))[0]) == as_text(drawn[n][0])
        for n in range(3)
    )
    yield again, "A student's data depend only on the generator that simulate is given."
    same = all(agrees(problem, as_text(data), key) for data, key in drawn[:3])
    yield same, "The key is the same when worked out again from the student's file."
    losses = [
        _lost(problem, own, {n: t.value for n, t in friend.right.items()})
        for own, friend in itertools.permutations(keys, 2)
    ]
    caught = statistics.fmean(map(bool, losses))
    yield (
        caught >= CAUGHT,
        f"A friend's answers fail in {caught:.1%} of cases ({CAUGHT:.0%} needed).",
    )
    if free := sorted(set(problem.forms).difference(*losses), key=int):
        yield False, f"Every student has the same answer to question {', '.join(free)}."
    yield _solution(problem, assignment.find(source) / "solution.qmd", *drawn[0])


def agrees(problem: Assignment, data: str, key: Key) -> bool:
    """Tell whether solving a student's file gives the key that was made for it."""
    right = problem.solve(from_text(data, problem.columns)).right
    return right.keys() == key.right.keys() and all(
        math.isclose(right[number].value, value, abs_tol=tolerance / 100)
        for number, (value, tolerance) in key.right.items()
    )


def _lost(problem: Assignment, key: Key, numbers: dict) -> list[str]:
    marks = marking.mark(problem.questions, problem.hints, key, numbers)
    return [m.question.number for m in marks if m.earned != m.question.marks]


def _solution(
    problem: Assignment, file: Path, data: pd.DataFrame, key: Key
) -> tuple[bool | None, str]:
    """Run a worked solution, which alone can show that the key fits the handout."""
    if not file.exists():
        return None, (
            "With no solution.qmd, nothing checks that the key answers the handout's "
            "questions. Copy the handout to that name, fill it in, and check again."
        )
    from bayesbook.course import bundles, rerun

    code = bundles.trial(problem, file.read_text("utf-8-sig"), data)
    found = rerun.run(code, {}, SECONDS)
    if found.problem:
        return False, f"In solution.qmd, {found.problem}"
    if lost := _lost(problem, key, found.numbers):
        pairs = [
            f"{n} ({found.numbers.get(n)} for {key.right[n].value:.5g})" for n in lost
        ]
        return (
            False,
            f"solution.qmd and the key disagree on question {', '.join(pairs)}.",
        )
    return True, "solution.qmd earns every mark for the numbers."
