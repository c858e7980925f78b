"""The sheet on which a person marks written answers and settles reviews.

A sheet is a view of the record, and may come back days later, cut down or from
another assignment. So each row carries a code that says where it is from, how
many changes it had had, and which work it showed.
"""

import hashlib
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from bayesbook.course import folder
from bayesbook.course.ledger import Cell, Value
from bayesbook.course.scheme import Question, Scheme, Student, digest
from bayesbook.errors import Refusal

NAME = "marks.csv"
COLUMNS = (
    "row",
    "name",
    "answer",
    "mark",
    "out of",
    "comment",
    "rubric",
    "warning",
    "seen",
    "row code",
)
ERASE = "erase"  # typed over a mark, a comment or a note, to remove it
REVIEW = "0"  # the number of the question that settles a review
DECIMALS = 4
MAX_CELL = 30_000  # characters; Excel's limit is 32,767

_HOW_TO_SETTLE = "Type the marks earned for all the numeric questions together."
_CODE = re.compile(r"(?P<assignment>.+)/(?P<row>\w+)/(?P<version>\d+)/(?P<shown>v\w+)")


@dataclass(frozen=True)
class Row:
    """One thing to mark, and what has been typed for it, by column.

    `subject` names the work that it shows. `warning` is for when that has changed.
    """

    question: Question
    student: Student
    answer: str
    subject: str
    warning: str
    typed: dict[str, Cell]
    version: int

    @property
    def label(self) -> str:
        return label(self.question, self.student.id)

    @property
    def mark(self) -> float | None:
        value = self.typed["mark"].value if "mark" in self.typed else None
        return None if value is None else float(value)

    @property
    def comment(self) -> str:
        return str(self.typed["comment"].value) if "comment" in self.typed else ""

    @property
    def stale(self) -> bool:
        """Whether the mark was given to work other than the present."""
        return "mark" in self.typed and self.typed["mark"].seen != self.subject


class Line(NamedTuple):
    """A row as it came back, with None for an empty cell.

    A row that was added by hand has no code, and so no `version` or `shown`.
    """

    where: str
    label: str
    cells: dict[str, Value]
    seen: str | None  # None if the sheet lacks that column
    warned: bool
    version: int | None
    shown: str

    @property
    def filled(self) -> list[str]:
        return [column for column, value in self.cells.items() if value is not None]


def review_question(scheme: Scheme) -> Question:
    """Make the question under which all the numbers are given one mark."""
    marks = sum(question.marks for question in scheme.numeric)
    return Question(REVIEW, "Review", marks, rubric=_HOW_TO_SETTLE)


def label(question: Question, who: str) -> str:
    """Name a row, in text that no spreadsheet takes for a number."""
    return f"review {who}" if question.number == REVIEW else f"Q{question.number} {who}"


def seen(subject: str) -> str:
    """Name the work that a row shows, again in text that is no number."""
    return "v" + hashlib.sha256(subject.encode(errors="replace")).hexdigest()[:8]


def render(scheme: Scheme, rows: Sequence[Row], headings: Sequence[str]) -> bytes:
    """Write the sheet, with all that was typed and the columns a marker added."""
    typed = (name for row in rows for name in row.typed if name not in COLUMNS)
    own = list(dict.fromkeys([*headings, *typed]))

    def line(row: Row) -> list:
        answer, who = row.answer, row.student
        if len(answer) > MAX_CELL:
            answer = f"{answer[:MAX_CELL]} [Cut short: the rest is in the notebook.]"
        tag = _tag(scheme, row.label, who.id)
        return [
            *(row.label, who.name, answer, row.mark, row.question.marks),
            *(row.comment, row.question.rubric),
            *(
                (row.warning, row.typed["mark"].seen)
                if row.stale
                else ("", row.subject)
            ),
            f"{scheme.name}/{tag}/{row.version}/{row.subject}",
            *(row.typed[name].value if name in row.typed else "" for name in own),
        ]

    return folder.as_csv([[*COLUMNS, *own], *map(line, rows)])


def read(
    file: Path, scheme: Scheme, complain: Callable[[str], None]
) -> tuple[list[Line], list[str]]:
    """Give a sheet's sound rows and the headings added to it. Report the others."""
    from bayesbook.sheets import cells  # and so pandas, which an untouched sheet spares

    rows = {
        label(question, who).casefold(): (question, who)
        for question in (review_question(scheme), *scheme.written)
        for who in scheme.issues
    }
    lines = []
    added: dict[str, None] = {}
    for where, row in _rows(file):
        own = [heading for heading in row if heading not in COLUMNS]
        added |= dict.fromkeys(own)
        name = cells.tidy(row["row"])
        code = _CODE.fullmatch(cells.tidy(row.get("row code", "")))
        if code and code["assignment"] != scheme.name:
            raise Refusal(
                f"{where} is from the sheet of {code['assignment']}, not of "
                f"{scheme.name}. Nothing was changed."
            )
        mark = cells.tidy(row["mark"]).casefold()
        typed = {column: as_text(row.get(column, "")) for column in ("comment", *own)}
        typed["mark"] = None if mark in cells.MISSING else mark
        if name.casefold() not in rows:
            if any(typed.values()):
                complain(f"{where} is for {name!r}, which this assignment lacks.")
            continue
        question, who = rows[name.casefold()]
        name = label(question, who)
        seen = cells.tidy(row["seen"]) if "seen" in row else None
        if code and code["row"] != _tag(scheme, name, who):
            if question.number != REVIEW:
                complain(
                    f"{where} has the 'row code' of another row or course. Undo the "
                    "sort or paste that parted them, or start from a new marks.csv."
                )
                continue
            code, seen = None, ""  # a copy of some row, made to overrule
        elif not code and not _fits(question, cells.tidy(row.get("rubric", ""))):
            raise Refusal(
                f"{where} has a rubric that is not {scheme.name}'s, so the sheet is "
                "another assignment's. Nothing was changed."
            )
        if typed["mark"] not in (None, ERASE):
            typed["mark"] = as_mark(mark)
            if not 0 <= as_mark(mark) <= question.marks:
                complain(f"{where} has the mark {mark!r}. Give 0 to {question.marks}.")
                continue
        version, shown = (int(code["version"]), code["shown"]) if code else (None, "")
        warned = bool(row.get("warning", "").strip())
        lines.append(Line(where, name, typed, seen, warned, version, shown))
    return lines, list(added)


def _rows(file: Path) -> Iterator[tuple[str, dict[str, str]]]:
    """Give each row of each tab, untidied, under our spelling of our headings."""
    from bayesbook.sheets import cells, tables

    ours = {cells.loosely(name): name for name in COLUMNS}
    try:
        found = tables.find_all(file, ["row", "mark"])
    except Refusal as error:
        raise Refusal(f"In {file.name}: {error}") from None
    for table in found:
        headings = [ours.get(cells.loosely(name), name) for name in table.cells]
        tab = f", tab {table.sheet}" if len(found) > 1 else ""
        for number, *row in table.cells.itertuples(name=None):
            texts = zip(headings, map(cells.as_text, row), strict=True)
            yield f"Row {number} of {file.name}{tab}", dict(texts)


def _tag(scheme: Scheme, label: str, who: str) -> str:
    return digest(label, scheme.issues[who].fingerprint)[:6]


def _fits(question: Question, rubric: str) -> bool:
    return question.number == REVIEW or _letters(rubric) in (
        "",
        _letters(question.rubric),
    )


def _letters(text: str) -> str:
    """Keep what no change of encoding alters."""
    return re.sub("[^a-zA-Z]", "", text)


def as_mark(text: str) -> float:
    """Read a typed mark, giving NaN for what is none."""
    # No mark runs to thousands, so a comma can only be a decimal mark.
    if re.fullmatch(r"[0-9]+[.,]?[0-9]*|[.,][0-9]+", text):
        return round(float(text.replace(",", ".")), DECIMALS)
    return float("nan")


def as_text(cell: str) -> Value:
    """Take off the apostrophe that `folder.as_csv` puts before a formula."""
    text = "\n".join(cell.strip().splitlines())
    if text[:1] == "'" and text[1:2] in folder.FORMULA_STARTS:
        return text[1:]
    return ERASE if text.casefold() == ERASE else text or None
