"""Add up the term: each student's total over the assignments."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from bayesbook.course import folder
from bayesbook.course.results import DROPPED, EXCUSED, Class, Result

NAME = "totals.csv"
NOT_ISSUED = "not issued"


def write(course: Path, classes: Sequence[Class]) -> str:
    """Write the table, and say what it holds.

    An excused assignment counts neither for a student nor against them. Anything
    else that is not final leaves them without a total, so that it is never a zero.
    """
    names = [graded.scheme.name for graded in classes]
    rows: list[list] = []
    for own in _by_student(classes):
        student = next(iter(own.values())).student
        if any(result.status == DROPPED for result in own.values()):
            continue
        marks = [_mark(own.get(name)) for name in names]
        counted = [k for k, mark in enumerate(marks) if mark != EXCUSED]
        numbers = [mark for mark in marks if not isinstance(mark, str)]
        sums: list[float | None] = [None, None, None]
        if counted and len(numbers) == len(counted):
            total, possible = sum(numbers), sum(classes[k].possible for k in counted)
            sums = [round(total, 2), possible, round(100 * total / possible, 1)]
        name, email = (
            next(filter(None, (getattr(r.student, field) for r in own.values())), "")
            for field in ("name", "email")
        )
        rows.append([student.id, name, email, *marks, *sums])
    header = ["id", "name", "email", *names, "total", "out of", "per cent"]
    folder.write(course / NAME, folder.as_csv([header, *rows]))
    said = f"Added up {', '.join(names)} in {course / NAME}."
    if waiting := sum(row[-1] is None for row in rows):
        said += (
            f" {waiting} of {len(rows)} students have no total yet: their rows say why."
        )
    return said


def _mark(result: Result | None) -> float | str:
    if result is None:
        return NOT_ISSUED
    return result.status if result.total is None else result.total


def _by_student(classes: Sequence[Class]) -> list[dict[str, Result]]:
    """Gather each person's results, though a later roster may use another id."""
    people: list[dict[str, Result]] = []
    by_id: dict[str, int] = {}
    by_alias: dict[str, set[int]] = defaultdict(set)
    for graded in classes:
        listed = {by_id.get(result.student.id.casefold()) for result in graded.results}
        for result in graded.results:
            student, name = result.student, graded.scheme.name
            place = by_id.get(student.id.casefold())
            alike = {k for alias in student.aliases for k in by_alias[alias]} - listed
            alike = {k for k in alike if name not in people[k]}
            if place is None and len(alike) == 1:
                place = alike.pop()
            elif place is None or name in people[place]:
                place = len(people)
                people.append({})
            people[place][name] = result
            by_id[student.id.casefold()] = place
            for alias in student.aliases:
                by_alias[alias].add(place)
    return people
