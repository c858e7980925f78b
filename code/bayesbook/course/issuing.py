"""Hand an assignment out: a data set, a key and a bundle for each student."""

import hmac
from collections.abc import Collection
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from bayesbook import parallel
from bayesbook.course import (
    authoring,
    bundles,
    enrolment,
    folder,
    migration,
    parcel,
    record,
)
from bayesbook.course.assignment import Assignment, as_text, fingerprint
from bayesbook.course.results import DROPPED
from bayesbook.course.scheme import Issue, Scheme, Student, short_name
from bayesbook.errors import Refusal

_NO_HANDOUT = (
    "No bundle can be written, because the only copies of the handout were in the "
    "bundles. Put any one of them back in the folder 'bundles', and run this again."
)


class Enrolled(NamedTuple):
    """The ids that were issued data, had details changed, or stay dropped.

    `edited` says that the instructor's handout is no longer the one that was issued.
    """

    new: list[str]
    updated: list[str]
    dropped: list[str]
    edited: bool = False


def assign(
    assignment: Assignment,
    students: list[Student],
    course: Path,
    vouched: Collection[str] = (),
    package: str = "",
) -> Enrolled:
    """Issue data to the students who have none yet.

    A student who was issued data keeps it, and only their details are updated. A
    roster that gives an id to another person is refused, unless the id is `vouched`.
    A latecomer gets the handout that was stored for the class, whatever the
    package's now says. `package` is a web address for the wheel, and is remembered.
    """
    authoring.require_sound(assignment)
    if assignment.own:  # so that a fault in its code is met before anything is stored
        assignment.draw("trial", "trial")
    secret = folder.secret(course)
    salt = hmac.digest(secret.encode(), assignment.name.encode(), "sha256")[:8].hex()
    place = course / assignment.name
    others = {p: folder.load_scheme(p) for p in folder.handed_out(course) if p != place}
    elsewhere = {w: i.student for s in others.values() for w, i in s.issues.items()}
    if not (place / "issued.json").exists():
        enrolment.reconcile(students, {}, elsewhere, vouched)  # before writing at all
        for other in others.values():
            if other.number == short_name(assignment.name):
                raise Refusal(
                    f"{other.name} already has the number {other.number} in this "
                    "course. Give your assignment's folder another."
                )
        _save(place, bundles.scheme_for(assignment, salt))
    gone = {who for other in others for who in _dropped(other)}

    with migration.opened(place) as (ledger, _), ledger.writing():
        scheme = folder.load_scheme(place)  # now that nobody else can write
        issues, done = dict(scheme.issues), Enrolled([], [], [])
        issued = {who: issue.student for who, issue in issues.items()}
        students = enrolment.reconcile(students, issued, elsewhere, vouched)
        if late := [student.id for student in students if student.id not in issues]:
            _require_the_same(assignment, scheme, late)
        jobs = [(assignment, scheme, secret, s) for s in students if s.id not in issues]
        # An instructor's own code may not be safe to run on several threads.
        made = parallel.each(_issue, jobs, len(jobs) > 10 and not assignment.own)
        shown = tqdm(made, "Drawing data", len(jobs), leave=False, disable=None)
        drawn = {issue.student.id: issue for issue in shown}
        for student in students:
            who = student.id
            if who not in issues:
                issues[who] = drawn[who]
                done.new.append(who)
                if student.aliases & gone:
                    ledger.add("standing", student=who, standing=DROPPED, holds=True)
            elif student != issued[who]:
                issues[who] = replace(issues[who], student=student)
                done.updated.append(who)
            if (who, DROPPED) in ledger.standings:
                done.dropped.append(who)
        tags = parcel.tags(issues.values(), salt, scheme.tags)
        package = package or scheme.package
        scheme = replace(scheme, issues=issues, package=package, salt=salt, tags=tags)
        _save(place, scheme)
        if scheme.notebook:
            folder.write(place / "class.zip", bundles.for_class(scheme))

    for issue in issues.values():
        bundle = place / "bundles" / f"{issue.student.file_name}.zip"
        if not bundle.exists():
            if not scheme.notebook:
                raise Refusal(f"The students' details are saved. {_NO_HANDOUT}")
            folder.write(bundle, bundles.for_student(scheme, issue))
    edited = scheme.own and scheme.notebook != bundles.handout(assignment)
    return done._replace(edited=edited)


def _require_the_same(assignment: Assignment, scheme: Scheme, late: list[str]) -> None:
    """Refuse latecomers unless they can have the class's handout, and a key to it."""
    if scheme.edition != assignment.edition or not _keys_agree(assignment, scheme):
        raise Refusal(
            f"The questions have changed since {scheme.name} was handed out, so "
            f"{', '.join(late)} cannot be added. The class is still graded as issued. "
            "To give them today's questions, assign and grade them in a folder of "
            "their own, with a roster of them alone and '--course latecomers'."
        )
    if not scheme.notebook:
        raise Refusal(f"{', '.join(late)} cannot be added yet. {_NO_HANDOUT}")


def _keys_agree(assignment: Assignment, scheme: Scheme) -> bool:
    """Solve a classmate's data again, in case a prior was edited within an edition."""
    first = next(iter(scheme.issues.values()), None)
    return not (first and first.data) or authoring.agrees(
        assignment, first.data, first.key
    )


def _issue(
    assignment: Assignment, scheme: Scheme, secret: str, student: Student
) -> Issue:
    data, key = assignment.draw(secret, student.id)
    # A mistake that was named since the class was issued has no stored hint.
    wrong = {name: key.wrong[name] for name in key.wrong if name in scheme.hints}
    named = fingerprint(data, scheme.edition)
    return Issue(student, as_text(data), named, replace(key, wrong=wrong))


def _save(place: Path, scheme: Scheme) -> None:
    folder.save(
        place / "issued.json", {"release": version("bayesbook"), **vars(scheme)}
    )


def _dropped(place: Path) -> set[str]:
    if not (place / record.NAME).exists():
        return set()
    with migration.opened(place) as (ledger, _):
        return {w.casefold() for w, standing in ledger.standings if standing == DROPPED}
