"""Each student's marks, status and total, and their rows of the marking sheet."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from bayesbook.course import review, sheet
from bayesbook.course.intake import Receipt
from bayesbook.course.ledger import Ledger
from bayesbook.course.marking import Mark
from bayesbook.course.review import Assessment, Cause
from bayesbook.course.scheme import Question, Scheme, Student
from bayesbook.course.sheet import ERASE, Row

GRADED, WAITING, REVIEW = "graded", "awaiting marks", "needs review"
EXCUSED, DROPPED = "excused", "dropped"

NO_TEXT = "[No text in the answer cell. Look in the notebook before giving 0.]"
_WAIT = "There is nothing for you to do until your instructor has looked at it."
_PICTURE = re.compile(r"data:image/[\w+.-]+;base64,[A-Za-z0-9+/=]*")


@dataclass(frozen=True)
class Result:
    """One student's outcome.

    `settled` is a person's mark for all the numbers together, which leaves the
    marks of the single numeric questions unknown. `copies` names the files that
    are put in the folder ``review`` to be looked at.
    """

    student: Student
    status: str
    marks: list[Mark]
    causes: list[Cause]
    settled: float | None
    comment: str
    late: bool
    step: str
    copies: dict[str, Receipt]

    @property
    def total(self) -> float | None:
        """The final mark, which exists only once nothing is left to look at."""
        earned = sum(mark.earned or 0 for mark in self.marks) + (self.settled or 0)
        return round(earned, sheet.DECIMALS) if self.status == GRADED else None

    @property
    def notes(self) -> str:
        return " ".join(map(str, self.causes))


@dataclass(frozen=True)
class Stray:
    """A file that is nobody's, what to do about it, and the name of its copy."""

    notes: str
    step: str
    copies: dict[str, Receipt]


@dataclass(frozen=True)
class Class:
    """Every student's result, the files that are nobody's, and the marking sheet."""

    scheme: Scheme
    results: list[Result]
    strays: list[Stray]
    rows: list[Row]
    column: str

    @cached_property
    def possible(self) -> int:
        return sum(question.marks for question in self.scheme.questions)


def derive(ledger: Ledger, scheme: Scheme) -> Class:
    """Work out the whole class from the record."""
    counted = scheme
    if ledger.settings.get("numbers_only"):
        counted = replace(scheme, questions=scheme.numeric)
    results, rows = [], []
    for student, found, own in _assessed(ledger, scheme):
        result = _result(ledger, counted, student, found, own)
        results.append(result)
        rows += [row for row in own if _wanted(ledger, row, found, result.status)]
    # Reviews first, then one question at a time, which is the fairest way to mark.
    rows.sort(key=lambda row: int(row.question.number))
    strays = [_stray(scheme, receipt) for receipt in ledger.strays]
    column = ledger.settings.get("column") or f"Assignment {scheme.number}"
    return Class(counted, results, strays, rows, column)


def subjects(ledger: Ledger, scheme: Scheme) -> dict[str, str]:
    """Name the work that each row would show today, whether or not it is wanted."""
    assessed = _assessed(ledger, scheme)
    return {row.label: row.subject for *_, rows in assessed for row in rows}


def _assessed(
    ledger: Ledger, scheme: Scheme
) -> Iterator[tuple[Student, Assessment, list[Row]]]:
    owners = defaultdict(set)  # of what each of a platform's senders handed in
    for who, holding in ledger.holdings.items():
        for by in (receipt.sender for receipt in holding.receipts):
            if by.id:
                owners[by.platform, by.id].add(who)
    for who, issue in scheme.issues.items():
        holding = ledger.holdings[who]
        senders = [receipt.sender for receipt in holding.receipts]
        also = {other for by in senders for other in owners[by.platform, by.id]} - {who}
        found = review.assess(scheme, who, holding, ledger.reruns[who], sorted(also))
        yield issue.student, found, _rows(ledger, scheme, issue.student, found)


def _rows(
    ledger: Ledger, scheme: Scheme, student: Student, found: Assessment
) -> list[Row]:
    """Make a student's row for a review, then one for each written question."""

    def row(question: Question, shown: str, subject: str, warning: str) -> Row:
        label = sheet.label(question, student.id)
        typed, version = ledger.row(label), len(ledger.cells.get(label, ()))
        seen = sheet.seen(subject)
        return Row(question, student, shown, seen, warning, typed, version)

    earned = f"{sum(mark.earned or 0 for mark in found.marks):g}"
    said = [*map(str, found.causes)]
    if found.marks:
        said.append(f"As they stand, the numbers earn {earned}.")
    said += dict.fromkeys(cause.step for cause in found.causes)
    if found.causes:
        remedy = "Type the mark that should count"
    else:
        remedy = f"Type '{ERASE}' over the mark to let the numbers earn {earned}"
    reopened = f"This mark was for other work. {remedy}, or empty 'seen' to keep it."
    rows = [row(sheet.review_question(scheme), " ".join(said), found.subject, reopened)]
    changed = "This mark was for other words. Change it, or empty 'seen' to keep it."
    for question in scheme.written:
        text = found.texts.get(question.number, "")
        rows.append(row(question, _readable(text) or NO_TEXT, text, changed))
    return rows


def _wanted(ledger: Ledger, row: Row, found: Assessment, status: str) -> bool:
    if row.version or status in (DROPPED, EXCUSED):
        return bool(row.version)
    if row.question.number == sheet.REVIEW:
        return bool(found.causes)
    return bool(ledger.holdings[row.student.id].current)


def _result(
    ledger: Ledger, scheme: Scheme, student: Student, found: Assessment, rows: list[Row]
) -> Result:
    who, holding = student.id, ledger.holdings[student.id]
    settling, *written = rows
    written = [row for row in written if row.question in scheme.questions]
    settled = settling.mark
    marks = [m if settled is None else replace(m, earned=None) for m in found.marks]
    for row in written if holding.current else [r for r in written if r.version]:
        text = _readable(found.texts.get(row.question.number, ""))
        ticks = row.typed["mark"].ticks if "mark" in row.typed else None
        marks.append(Mark(row.question, row.mark, text, row.comment, ticks=ticks))
    marks.sort(key=lambda mark: int(mark.question.number))

    # These causes are not settled by a mark for the numbers.
    pending = _changed([settling], "The work changed after its review was settled.")
    pending += _changed(written, "A written answer changed after it was marked.")
    excused = ledger.standings.get((who, EXCUSED))
    if excused and ledger.arrivals.get(who, 0) > excused:
        command = f"'bayesbook excuse {scheme.number} {who}'"
        step = f"Run {command} again to keep the excuse, or with --undo to mark it."
        pending = [Cause(EXCUSED, "Work came in after being excused.", step, _WAIT)]
        excused = None

    causes, unsettled = found.causes + pending, bool(found.causes) and settled is None
    if (who, DROPPED) in ledger.standings or excused:
        status = DROPPED if (who, DROPPED) in ledger.standings else EXCUSED
        marks, causes, settled = [], [], None
    elif pending or unsettled:
        status = REVIEW
    else:
        unmarked = any(m.earned is None and not m.question.form for m in marks)
        status = WAITING if unmarked else GRADED

    steps, copies = [], {}
    if status == REVIEW:
        steps = list(dict.fromkeys(c.step for c in (causes if unsettled else pending)))
        if unsettled:
            copies = _copies(f"{scheme.name}_{student.file_name}", holding.receipts)
            steps.append(f"Or type a mark in the row '{settling.label}' of marks.csv.")
    late = any(r.work.identity in ledger.late[who] for r in holding.receipts[:1])
    step = " ".join(steps + _listed(copies))
    return Result(
        student, status, marks, causes, settled, settling.comment, late, step, copies
    )


def _changed(rows: list[Row], what: str) -> list[Cause]:
    if not (stale := [row for row in rows if row.stale]):
        return []
    labels = ", ".join(f"'{row.label}'" for row in stale)
    step = f"In marks.csv, see {labels}. {stale[0].warning}"
    return [Cause("changed", what, step, _WAIT)]


def _stray(scheme: Scheme, receipt: Receipt) -> Stray:
    notes = [f"{receipt.work.file}: It matches no one student on the roster."]
    if receipt.others:
        notes.append(f"It could be from {' or '.join(receipt.others)}.")
    copies = _copies("nobody", [receipt])
    steps = [
        "Add its sender with 'bayesbook assign', or name the file ID.ipynb and grade "
        f"it, or pass its name to 'bayesbook grade {scheme.number} --dismiss'.",
        *_listed(copies),
    ]
    said = " ".join([*notes, receipt.work.problem]).strip()
    return Stray(said, " ".join(steps), copies)


def _copies(stem: str, receipts: list[Receipt]) -> dict[str, Receipt]:
    # No id's file name has a "~", so the copy is taken for that student's alone.
    return {
        f"{stem}~{receipt.number}.ipynb": receipt
        for receipt in receipts
        if receipt.work.checksum and not receipt.work.problem
    }


def _listed(copies: dict[str, Receipt]) -> list[str]:
    return [f"review/{name} is a copy of {r.work.file}." for name, r in copies.items()]


def _readable(text: str) -> str:
    """Leave out the bytes of a pasted picture, which would bury the words."""
    return _PICTURE.sub("picture", text)
