"""Bring what people typed in sheets into the record.

Only a cell that differs from what its sheet was written with is news. So an old
copy undoes nothing, and an empty cell or a missing row removes nothing.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

from bayesbook.course import format_1, results, sheet
from bayesbook.course.ledger import PAGE, Cell, Ledger, Value
from bayesbook.course.scheme import Scheme
from bayesbook.course.sheet import ERASE, Line
from bayesbook.errors import Refusal

_HOW_TO_RESOLVE = (
    "Empty the cells that are wrong, or repeat the command with '--overrule SHEET' "
    "added, naming the sheet that is right."
)


def merge(
    ledger: Ledger,
    scheme: Scheme,
    own: Path | None,
    copies: Sequence[Path] = (),
    overrule: Path | None = None,
    defer: Callable[["Entry"], None] | None = None,
) -> list[str]:
    """Record the changes in the folder's `own` sheet and in `copies`, or refuse all.

    Where sheets disagree, `overrule` is right. With `defer`, a conflict is handed to
    it undecided, and the rest is recorded. Gives remarks for the instructor.
    """
    files = list(dict.fromkeys(f.resolve() for f in (own, *copies, overrule) if f))
    if not files:
        return []
    subjects = results.subjects(ledger, scheme)
    remarks: list[str] = []
    faults: list[str] = []
    conflicts: list[Entry] = []
    decided = set()  # the cells that the overruling sheet fills
    for file in files:
        is_own, wins = (bool(f and f.resolve() == file) for f in (own, overrule))
        lines, headings = sheet.read(file, scheme, faults.append)
        if is_own:
            ledger.remember(headings=headings)
            remarks += _put_back(ledger, lines)
        for line in lines:
            for column in line.filled:
                entry = Entry(ledger, line, column, "" if is_own else str(file))
                if wins:
                    decided.add((line.label, column))
                if not entry.record(subjects[line.label], wins):
                    (defer or conflicts.append)(entry)
    if open_ := [
        e.conflict for e in conflicts if (e.line.label, e.column) not in decided
    ]:
        faults += [*open_, _HOW_TO_RESOLVE]
    if faults:
        raise Refusal("\n  ".join(["Nothing was changed.", *faults]))
    for entry in conflicts:
        entry.lose()
    return remarks


def _put_back(ledger: Ledger, lines: list[Line]) -> list[str]:
    """Say if the folder's own sheet has lost things that were typed in it."""
    filled = {(line.label, column) for line in lines for column in line.filled}
    versions = {line.label: line.version or 0 for line in lines}
    lost = [
        label
        for label in ledger.cells
        if any((label, c) not in filled for c in ledger.row(label, versions.get(label)))
    ]
    if not lost:
        return []
    return [
        f"{sheet.NAME} lacked what had been typed in {len(lost):,} of its rows, such "
        f"as '{lost[0]}'. It is all kept, and is back in the sheet. To remove "
        f"something, type '{ERASE}' over it."
    ]


class Entry:
    """One filled cell of a sheet, beside what the record knows of that cell.

    `source` is the sheet's path, or "" for the folder's own.
    """

    def __init__(self, ledger: Ledger, line: Line, column: str, source: str):
        self.ledger, self.line, self.column, self.source = ledger, line, column, source
        self.version = line.version or 0
        was = ledger.row(line.label, self.version).get(column)
        self.written = was.value if was else None  # what the sheet was given
        history = [c for c in ledger.cells.get(line.label, []) if c.column == column]
        # A row that has lost its code could be of any age.
        alike = [c for c in history if line.version in (None, c.version)]
        read = [cell.typed for cell in alike if cell.sheet == source]
        self.last_read = read[-1] if read else self.written
        self.typed = _restored(line.cells[column], [self.written, self.last_read])
        # Under a new name, a copy still says what it said under the old.
        self.repeated = self.typed == self.last_read or bool(
            source
            and not read
            and any(c.sheet not in ("", PAGE) and c.typed == self.typed for c in alike)
        )

    @property
    def cell(self) -> Cell | None:
        return self.ledger.row(self.line.label).get(self.column)

    @property
    def now(self) -> Value:
        return self.cell.value if self.cell else None

    def record(self, present: str, wins: bool) -> bool:
        """Record the cell if it is news. Give False if it conflicts and cannot win.

        `present` names the work that the row would show today.
        """
        line, cell, is_mark = self.line, self.cell, self.column == "mark"
        shown = line.shown or format_1.seen(self.ledger, line) or present
        new = None if self.typed == ERASE else self.typed
        if new == self.now:
            # Emptying 'seen' says that the mark suits the work that was shown.
            if is_mark and cell and line.seen == "" and cell.seen != shown == present:
                self.add(new, shown)
            return True
        # Put back as it was, a sheet may just be an older copy of itself.
        put_back = self.typed == self.written
        if self.repeated or (put_back and self.source and not is_mark):
            return True
        if put_back or not self._may_change():
            if wins:
                self.add(new, shown)
            return wins
        if (new := self._joined(new)) != self.now:
            self.add(new, shown)
        return True

    def add(self, value: Value, seen: str) -> None:
        ticks = self.cell and value == self.now and self.cell.ticks
        self.ledger.add(
            "cell",
            label=self.line.label,
            column=self.column,
            value=value,
            seen=seen,
            sheet=self.source,
            version=self.version,
            typed=self.typed,
            **({"ticks": ticks} if ticks else {}),
        )

    def lose(self) -> None:
        """Note that the cell was overruled, so that it is not raised again."""
        self.add(self.now, self.cell.seen if self.cell else "")

    @property
    def conflict(self) -> str:
        return (
            f"{self.line.where} gives '{self.line.label}' the {self.column} "
            f"{show(self.typed)}, but it already has {show(self.now)}."
        )

    def _may_change(self) -> bool:
        """Only the instructor changes a mark, and only one that they have seen."""
        if self.now is None:
            return True
        if self.column == "mark":
            return self.now == self.last_read and not self.source
        return self.now == self.last_read or self.typed != ERASE

    def _joined(self, new: Value) -> Value:
        """Put new words in place of those they rewrite, and keep anyone else's."""
        if not (isinstance(new, str) and isinstance(self.now, str)):
            return new
        now, rewritten = f"\n{self.now}\n", f"\n{self.last_read}\n"
        if self.last_read and rewritten in now:
            return now.replace(rewritten, f"\n{new}\n", 1).strip()
        if f"\n{new}\n" in now:
            return self.now
        return new if self.now in new else f"{self.now}\n{new}"


def _restored(typed: Value, earlier: list[Value]) -> Value:
    """Undo the damage of a save in an encoding that lacks some of the letters."""
    for text in earlier:
        if isinstance(typed, str) and isinstance(text, str) and len(text) == len(typed):
            pairs = zip(text, typed, strict=True)
            if all(a == b or (b.isascii() and not a.isascii()) for a, b in pairs):
                return text
    return typed


def show(value: Value) -> str:
    """Write a mark or a comment for a message."""
    if value is None:
        return "none"
    return repr(value) if isinstance(value, str) else f"{value:g}"
