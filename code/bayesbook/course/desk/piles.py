"""The answers to mark, in a pile for each question, kept in step with the record.

Other tabs, other commands and marks.csv may all change a mark. So each answer is
shown with a stamp, and a mark is recorded only if the stamp is still the same.
"""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from bayesbook.course import folder, merging, results, sheet
from bayesbook.course.desk.changes import Change
from bayesbook.course.ledger import PAGE, Ledger
from bayesbook.course.results import DROPPED, EXCUSED, Result
from bayesbook.course.review import Cause
from bayesbook.course.scheme import Scheme, digest
from bayesbook.course.sheet import REVIEW, Row
from bayesbook.errors import Refusal


class Piles:
    """Every answer, under a key that says nothing of whose it is.

    Attributes
    ----------
    keys
        The keys of each question's answers, in the order of marking. Reviews are last.
    to_do
        The keys of the answers that still need a person.
    disputes
        By a row's label, what marks.csv says of it that the record contradicts.
    fault
        Why marks.csv cannot be merged, if it cannot.
    """

    def __init__(self, place: Path, ledger: Ledger, scheme: Scheme):
        self.place, self.ledger, self.scheme = place, ledger, scheme
        self.rows: dict[str, Row] = {}
        self.keys: dict[str, list[str]] = {}
        self.to_do: set[str] = set()
        self.results: dict[str, Result] = {}
        self.disputes: dict[str, list[merging.Entry]] = {}
        self.fault = ""
        self._count = 0  # of the events that the piles reflect
        self._issued, self._sheet = _state(place / "issued.json"), ""
        with ledger.writing():
            if "shuffle" not in ledger.settings:
                ledger.remember(shuffle=secrets.token_hex(16))
        self._shuffle = ledger.settings["shuffle"]

    @property
    def name(self) -> str:
        """Tell this class's assignment from any other that a browser has seen."""
        return digest(self._shuffle)

    def refresh(self) -> None:
        """Take in whatever has happened elsewhere, marks.csv included."""
        if (issued := _state(self.place / "issued.json")) != self._issued:
            self.scheme = folder.load_scheme(self.place)
            self._issued, self._count = issued, 0
        if (state := _state(self.place / sheet.NAME)) != self._sheet:
            self._merge()
            self._sheet = state
        with self._writing():
            self._catch_up()

    def shown(self, key: str) -> str:
        """Name the work that an answer shows, by nothing that marks.csv has."""
        return digest(self._shuffle, self.rows[key].subject)

    def stamp(self, key: str) -> str:
        """Name all that a marker must have seen of an answer before changing it."""
        row = self.rows[key]
        disputed = [entry.typed for entry in self.disputes.get(row.label, [])]
        return digest(self.shown(key), row.version, disputed)

    def save(self, key: str, stamp: str, change: Change) -> bool:
        """Record a change. Give False, and record nothing, if the stamp is old."""
        with self._writing():
            self._catch_up()
            if key not in self.rows or stamp != self.stamp(key):
                return False
            row = self.rows[key]
            cells = change.cells(row)
            disputed = [entry.column for entry in self.disputes.get(row.label, [])]
            if "mark" in disputed and not change.marks:
                raise Refusal("Press Enter, to give the mark that should count.")
            for entry in self.disputes.pop(row.label, []):
                entry.lose()
            for cell in cells:
                where = {"label": row.label, "sheet": PAGE, "version": row.version}
                self.ledger.add("cell", seen=row.subject, **where, **cell)
            self._catch_up()
        return True

    def causes(self, row: Row) -> list[Cause]:
        """List those of a student's causes for review that a mark can settle."""
        causes = self.results[row.student.id].causes
        return [cause for cause in causes if cause.kind not in ("changed", EXCUSED)]

    def unmarked(self, after: str = "") -> str | None:
        """Find the next answer to mark, finishing one question before another."""
        piles = list(self.keys.values())
        if after in self.rows:
            own = self.keys[self.rows[after].question.number]
            at, here = piles.index(own), own.index(after)
            piles = [own[here + 1 :], own, *piles[at + 1 :], *piles[:at]]
        return next((key for pile in piles for key in pile if key in self.to_do), None)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        count = None
        try:
            with self.ledger.writing():
                count = self.ledger.count
                yield
        except BaseException:
            if count not in (None, self.ledger.count):
                # The record has undone the new events, and the ledger cannot.
                self.ledger = Ledger(self.ledger.record)
                self._count, self._sheet = 0, ""
            raise

    def _merge(self) -> None:
        """Record what is new in marks.csv, and leave the file as it is."""
        file = self.place / sheet.NAME
        entries: list[merging.Entry] = []
        self.fault, content = "", folder.read(file)
        try:
            with self._writing():
                written = self.ledger.settings.get("sheet")
                if content and hashlib.sha256(content).hexdigest() != written:
                    merging.merge(self.ledger, self.scheme, file, defer=entries.append)
        except Refusal as error:
            self.fault, entries = str(error), []
        if entries or self.disputes:
            self._count = 0
        self.disputes = {}
        for entry in entries:
            self.disputes.setdefault(entry.line.label, []).append(entry)

    def _catch_up(self) -> None:
        news = list(self.ledger.record.after(self._count)) if self._count else []
        if not self._count or any(e.kind not in ("cell", "told") for e in news):
            self._deal()
        else:
            for label in {e.body["label"] for e in news if e.kind == "cell"}:
                if (key := self._key(label)) not in self.rows:  # added by hand
                    self._deal()
                    break
                typed, version = self.ledger.row(label), len(self.ledger.cells[label])
                self._put(key, replace(self.rows[key], typed=typed, version=version))
        self._count = self.ledger.count

    def _deal(self) -> None:
        graded = results.derive(self.ledger, self.scheme)
        self.results = {result.student.id: result for result in graded.results}
        self.rows, self.to_do = {}, set()
        counted = [*(question.number for question in graded.scheme.written), REVIEW]
        piles = defaultdict(list)
        for row in graded.rows:
            away = self.results[row.student.id].status in (DROPPED, EXCUSED)
            if row.label in self.disputes or (
                row.question.number in counted and not away
            ):
                self._put(key := self._key(row.label), row)
                piles[row.question.number].append(key)
        numbers = sorted(piles, key=lambda number: (number == REVIEW, int(number)))
        self.keys = {number: sorted(piles[number]) for number in numbers}

    def _put(self, key: str, row: Row) -> None:
        self.rows[key] = row
        wanted = row.question.number != REVIEW or self.causes(row)
        if row.stale or row.label in self.disputes or (wanted and row.mark is None):
            self.to_do.add(key)
        else:
            self.to_do.discard(key)

    def _key(self, label: str) -> str:
        # Sorted by these, each question has an order of its own, which lasts.
        return digest(self._shuffle, label)


def _state(file: Path) -> str:
    try:
        found = file.stat()
    except FileNotFoundError:
        return "missing"
    return f"{found.st_ino} {found.st_mtime_ns} {found.st_size}"
