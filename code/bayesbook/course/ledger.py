"""What an assignment's record adds up to. Every sheet, total and page comes from this.

The events, each of which has a method below:

file
    A file arrived. It says what was decided, so a later release reads it the same.
rerun
    A notebook was run again.
cell
    A person typed, changed, confirmed or erased a mark, a comment or a note.
standing
    A student was dropped or excused, or that was undone.
dismissed
    A file that was nobody's was taken off the list.
settings
    Choices that are remembered, such as the gradebook's heading.
told
    The instructor was told of all events so far, and of these totals.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import Any

from bayesbook.course.answers import Submission
from bayesbook.course.intake import IGNORED, SAME, UNCLAIMED, Holding, Receipt
from bayesbook.course.record import Event, Record
from bayesbook.course.review import Rerun

type Value = float | str | None

PAGE = "page"  # stands for a sheet's path when a cell was typed in the marking page


@dataclass(frozen=True)
class Cell:
    """One change to a row of the marking sheet."""

    column: str
    value: Value  # None if it was erased
    seen: str  # names the work that a mark was given to
    sheet: str  # where it was typed, with "" for marks.csv
    version: int  # how many changes the row had had when that sheet was written
    typed: Value  # what stood there, of which `value` may be a merger
    ticks: list[float] | None = None  # the share earned of each criterion of a rubric


class Ledger:
    """The present state, kept in step with the record."""

    def __init__(self, record: Record):
        self.record = record
        self.count = 0
        self.works: dict[str, Submission] = {}  # by identity
        self.receipts: dict[int, Receipt] = {}
        self.holdings: dict[str, Holding] = defaultdict(Holding)
        # For each student: every identity, with the last of Canvas's numbers for it.
        self.known: dict[str, dict[str, int]] = defaultdict(dict)
        self.arrivals: dict[str, int] = {}  # the event that last brought new work
        self.late: dict[str, set[str]] = defaultdict(set)  # those sent late
        self.unclaimed: dict[str, Receipt] = {}  # by identity
        self.dismissed: set[str] = set()  # those of them that are dealt with
        self.reruns: dict[str, list[tuple[Submission, Rerun]]] = defaultdict(list)
        self.cells: dict[str, list[Cell]] = {}  # by the row's label
        self.standings: dict[tuple[str, str], int] = {}  # the event that set each
        self.settings: dict[str, Any] = {}
        self.outcomes: dict[str, str] = {}  # each student's, as last told
        self.history: list[tuple[float, str]] = []  # all that was told, and when
        self.untold: list[Event] = []

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Catch up with other commands, then add events as one step."""
        with self.record.transaction():
            for event in self.record.after(self.count):
                self._apply(event)
            yield

    def add(self, kind: str, **body: Any) -> None:
        """Record an event, inside `writing`."""
        self._apply(self.record.append(self.count + 1, kind, body))

    def receipt(self, time: float, work: Submission, others: list[str]) -> Receipt:
        """Number a file, for the `file` that must be the next event."""
        return Receipt(self.count + 1, time, work, others)

    def file(
        self, new: Receipt, who: str, holding: Holding, outcome: str, why: str = ""
    ) -> None:
        """Record a file, what became of it, and its owner's holding afterwards."""
        identity = new.work.identity
        self.add(
            "file",
            name=new.work.file,
            checksum=new.work.checksum,
            identity=identity,
            work=None if identity in self.works else _fields(new.work),
            time=new.time,
            student=who,
            others=new.others,
            outcome=outcome,
            why=why,
            holding=[receipt.number for receipt in holding.receipts],
        )

    def remember(self, **settings: Any) -> None:
        """Record those settings that are given and are new."""
        new = {
            name: value
            for name, value in settings.items()
            if value is not None and value != self.settings.get(name)
        }
        if new:
            self.add("settings", **new)

    def row(self, label: str, version: int | None = None) -> dict[str, Cell]:
        """Give what is typed in a row, by column: now, or after so many changes."""
        latest = {cell.column: cell for cell in self.cells.get(label, [])[:version]}
        return {name: cell for name, cell in latest.items() if cell.value is not None}

    @property
    def strays(self) -> list[Receipt]:
        """The files that are still nobody's."""
        return [r for name, r in self.unclaimed.items() if name not in self.dismissed]

    def _apply(self, event: Event) -> None:
        self.count = event.number
        self.untold.append(event)
        getattr(self, f"_{event.kind}")(event, **event.body)

    def _file(
        self, event: Event, *, identity: str, student: str, outcome: str, **body: Any
    ) -> None:
        if body["work"]:
            self.works[identity] = Submission(**body["work"])
        work = replace(
            self.works[identity], file=body["name"], checksum=body["checksum"]
        )
        new = Receipt(event.number, body["time"], work, body["others"])
        self.receipts[new.number] = new
        if student:
            current, *rivals = (self.receipts[number] for number in body["holding"])
            self.holdings[student] = Holding(current, rivals)
            uploads = self.known[student]
            uploads[identity] = max(new.sender.upload, uploads.get(identity, 0))
            if outcome not in (SAME, IGNORED):
                self.arrivals[student] = new.number
            if new.sender.late:
                self.late[student].add(identity)
        elif outcome == UNCLAIMED:
            self.unclaimed[identity] = new

    def _rerun(self, _: Event, student: str, receipt: int, found: dict) -> None:
        self.reruns[student].append((self.receipts[receipt].work, Rerun(**found)))

    def _cell(self, _: Event, label: str, **cell: Any) -> None:
        self.cells.setdefault(label, []).append(Cell(**cell))

    def _standing(self, event: Event, student: str, standing: str, holds: bool) -> None:
        self.standings.pop((student, standing), None)
        if holds:
            self.standings[student, standing] = event.number

    def _dismissed(self, _: Event, identity: str) -> None:
        self.dismissed.add(identity)

    def _settings(self, _: Event, **settings: Any) -> None:
        self.settings |= settings

    def _told(self, event: Event, outcomes: dict[str, str], text: str) -> None:
        self.outcomes |= outcomes
        self.history.append((event.time, text))
        self.untold = []


def _fields(work: Submission) -> dict[str, Any]:
    return {field.name: getattr(work, field.name) for field in fields(work)}
