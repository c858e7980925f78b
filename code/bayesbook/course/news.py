"""Tell the instructor what has happened since they were last told."""

import time
from collections import defaultdict
from typing import NamedTuple

from bayesbook.course import gradebooks, intake, reports
from bayesbook.course.ledger import Ledger, Value
from bayesbook.course.merging import show
from bayesbook.course.results import REVIEW, Class
from bayesbook.course.submissions import NOT_A_NOTEBOOK

SHOWN = 10  # lines of a routine list on the terminal; history.txt has them all

# The headings of the lists. One that is not routine is never cut short.
_TOOK, _SAME, _ATTACHED = "Took", "Had already", "Passed over, as no notebooks"
_REPLACED, _IGNORED = "Replaced earlier work with", "Ignored"
_HELD, _NOBODYS = "Held for review", "Found no owner for"
_TYPED, _RETYPED = "Recorded as typed", "Changed as typed"
_NEW_TOTALS, _CHANGED_TOTALS = "New totals", "Changed totals"
_ROUTINE = (_TOOK, _SAME, _ATTACHED, _HELD, _NOBODYS, _TYPED, _NEW_TOTALS)
_ORDER = (
    *(_TOOK, _SAME, _ATTACHED, _REPLACED, _IGNORED, _HELD, _NOBODYS),
    *(_TYPED, _RETYPED, _NEW_TOTALS, _CHANGED_TOTALS),
)
_OF_FILES = {
    intake.TOOK: _TOOK,
    intake.SAME: _SAME,
    intake.REPLACED: _REPLACED,
    intake.IGNORED: _IGNORED,
    intake.HELD: _HELD,
    intake.UNCLAIMED: _NOBODYS,
}


class News(NamedTuple):
    """The changes for the terminal, the same in full, and the outcomes that moved."""

    brief: str
    whole: str
    outcomes: dict[str, str]


def tell(ledger: Ledger, graded: Class, remarks: list[str]) -> News:
    """Say which files were taken, replaced or ignored, and which totals changed."""
    lists: dict[str, list[str]] = defaultdict(list)
    _of_files(ledger, lists)
    _of_cells(ledger, lists)
    outcomes = {}
    for result in graded.results:
        who, total = result.student.id, result.total
        now = result.status if total is None else f"{total:g} of {graded.possible}"
        if now != (was := ledger.outcomes.get(who, "")):
            outcomes[who] = now
            if was[:1].isdigit():
                lists[_CHANGED_TOTALS].append(f"{who}: {was} -> {now}")
            elif total is not None:
                lists[_NEW_TOTALS].append(f"{who}: {now}")

    def listed(cut: bool) -> list[str]:
        return [
            line
            for heading in _ORDER
            for line in _list(heading, lists[heading], cut and heading in _ROUTINE)
        ]

    tally = reports.tally(graded)
    whole = [*listed(False), *remarks]
    brief = [*listed(True), *remarks, tally, *_to_do(graded)]
    text = _printable([*whole, tally]) if whole or outcomes else ""
    return News(_printable(brief), text, outcomes)


def history(ledger: Ledger) -> str:
    """Write out all that the instructor has been told, with the dates."""
    return "\n".join(
        f"{time.strftime('%Y-%m-%d %H:%M:%S', time.localtime(when))}\n{text}\n"
        for when, text in ledger.history
    )


def _of_files(ledger: Ledger, lists: dict[str, list[str]]) -> None:
    for event in ledger.untold:
        if event.kind == "file":
            body = event.body
            heading = _OF_FILES[body["outcome"]]
            if heading == _IGNORED and body["why"] == NOT_A_NOTEBOOK:
                heading = _ATTACHED
            owner = f"{body['student']}: " if body["student"] else ""
            why = f". {body['why']}" if body["why"] and heading != _ATTACHED else ""
            lists[heading].append(f"{owner}{body['name']}{why}")


def _of_cells(ledger: Ledger, lists: dict[str, list[str]]) -> None:
    events = [event.body for event in ledger.untold if event.kind == "cell"]
    untold: dict[str, int] = defaultdict(int)
    for body in events:
        untold[body["label"]] += 1
    for label, count in untold.items():
        told = ledger.row(label, len(ledger.cells[label]) - count)
        values: dict[str, Value] = {name: cell.value for name, cell in told.items()}
        for cell in ledger.cells[label][-count:]:
            was, name = values.get(cell.column), f"{label}, {cell.column}"
            values[cell.column] = cell.value
            if was == cell.value != cell.typed:
                continue  # it was overruled
            if was in (None, cell.value):
                lists[_TYPED].append(f"{name}: {show(cell.value)}")
            else:
                lists[_RETYPED].append(f"{name}: {show(was)} -> {show(cell.value)}")


def _to_do(graded: Class) -> list[str]:
    reviews = [f"{stray.notes} {stray.step}" for stray in graded.strays] + [
        f"{result.student.id}: {result.notes} {result.step}"
        for result in graded.results
        if result.status == REVIEW
    ]
    lines = _list("To review", reviews, True, "summary.html")
    return lines + gradebooks.moodle_advice(graded)


def _list(
    heading: str, lines: list[str], cut: bool, rest: str = "history.txt"
) -> list[str]:
    if not lines:
        return []
    shown = lines[:SHOWN] if cut else lines
    more = [f"and {len(lines) - SHOWN:,} more, in {rest}."] if shown != lines else []
    return [f"{heading} ({len(lines):,}):", *(f"  {line}" for line in shown + more)]


def _printable(lines: list[str]) -> str:
    """Keep a file's name from sending commands to the terminal."""
    return "\n".join(
        line if line.isprintable() else "".join(filter(str.isprintable, line))
        for line in lines
    )
