"""Grade a class: add to the record, then write everything that follows from it."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

from bayesbook.course import (
    answers,
    folder,
    gradebooks,
    merging,
    migration,
    news,
    receiving,
    reports,
    results,
    returning,
    sheet,
)
from bayesbook.course.ledger import Ledger
from bayesbook.course.results import DROPPED, Class
from bayesbook.course.review import Rerun
from bayesbook.course.scheme import Scheme
from bayesbook.errors import Refusal


def grade(
    place: Path,
    sources: Sequence[Path] = (),
    *,
    sheets: Sequence[Path] = (),
    overrule: Path | None = None,
    dismiss: Sequence[str] = (),
    rerun_seconds: float | None = None,
    numbers_only: bool | None = None,
    column: str | None = None,
    say: Callable[[str], None] = print,
) -> Class:
    """Grade the assignment stored at `place`, and `say` what has changed.

    `numbers_only` and `column`, the heading in the gradebook, are remembered.
    Whatever is refused is refused before anything is stored.
    """
    with migration.opened(place) as (ledger, scheme):
        if not scheme.numeric and (numbers_only or rerun_seconds is not None):
            raise Refusal(
                f"{scheme.name} has no numbers. Leave out --rerun and --numbers-only."
            )
        own = _OwnSheet(place / sheet.NAME, ledger, scheme)
        with ledger.writing():
            remarks = own.merge(sheets, overrule)
            senders = receiving.take_in(ledger, scheme, sources, place.parent)
            receiving.dismiss(ledger, dismiss)
            ledger.remember(numbers_only=numbers_only, column=column or None)
        if rerun_seconds is not None:
            ids = senders if sources else list(scheme.issues)
            _rerun(ledger, scheme, ids, rerun_seconds)
            with ledger.writing():  # someone may have marked in the meantime
                remarks += own.merge()
        with ledger.writing():
            graded = results.derive(ledger, scheme)
            told = news.tell(ledger, graded, remarks)
            # Said first and recorded as said last, so an interruption repeats it.
            say(told.brief)
            gradebooks.write(place, graded)
            reports.write(place, graded)
            returning.write(place, ledger, graded)
            _write_copies(place / "review", ledger, graded)
            own.write(graded)
            if told.whole:
                ledger.add("told", outcomes=told.outcomes, text=told.whole)
            folder.write(place / "history.txt", news.history(ledger))
        return graded


class _OwnSheet:
    """The folder's marks.csv, which is never replaced before it has been read."""

    def __init__(self, file: Path, ledger: Ledger, scheme: Scheme):
        self.file, self.ledger, self.scheme = file, ledger, scheme
        self.read: str | None = None  # the checksum of what was last merged

    def merge(
        self, copies: Sequence[Path] = (), overrule: Path | None = None
    ) -> list[str]:
        written = self.ledger.settings.get("sheet")
        known, self.read = (written, self.read), self._checksum()
        fresh = self.read and (self.read not in known or overrule)
        own = self.file if fresh else None
        remarks = merging.merge(self.ledger, self.scheme, own, copies, overrule)
        if written and not self.read and self.ledger.cells:
            remarks.append(f"{sheet.NAME} was missing. It is back, with every mark.")
        return remarks

    def write(self, graded: Class) -> None:
        headings = self.ledger.settings.get("headings", [])
        content = sheet.render(self.scheme, graded.rows, headings)
        if self._checksum() != self.read:
            raise Refusal(
                f"{sheet.NAME} was saved while this was running, so it has been left "
                "as it is. Run the command again."
            )
        try:
            folder.write(self.file, content)
        except PermissionError:
            raise Refusal(
                f"The marks are recorded, but {self.file} cannot be rewritten. Close "
                "it in your spreadsheet, and run the command again."
            ) from None
        self.ledger.remember(sheet=hashlib.sha256(content).hexdigest())

    def _checksum(self) -> str | None:
        content = folder.read(self.file)
        return hashlib.sha256(content).hexdigest() if content else None


def _rerun(ledger: Ledger, scheme: Scheme, ids: list[str], seconds: float) -> None:
    from bayesbook.course import parcel, rerun

    chosen = [
        (who, current)
        for who in ids
        if (current := ledger.holdings[who].current)
        and current.work.code
        and set(current.work.assignments) <= {scheme.name}
        and (who, DROPPED) not in ledger.standings
    ]

    def keep(position: int, found: Rerun) -> None:
        who, receipt = chosen[position]
        with ledger.writing():
            ledger.add("rerun", student=who, receipt=receipt.number, found=vars(found))

    jobs = []
    for who, receipt in chosen:
        issue = scheme.issues[who]
        own = parcel.pack(scheme, [issue]) if scheme.tags else ""
        code = [answers.with_parcel(source, own) for source in receipt.work.code]
        jobs.append((code, issue.files(scheme.name)))
    rerun.run_all(jobs, seconds, keep)


def _write_copies(place: Path, ledger: Ledger, graded: Class) -> None:
    """Put out the notebooks that need looking at, and clear away those that do not."""
    lists = [r.copies for r in graded.results] + [s.copies for s in graded.strays]
    wanted = {name: r.work.checksum for each in lists for name, r in each.items()}
    for name, checksum in wanted.items():
        if not (place / name).exists() and (content := ledger.record.content(checksum)):
            folder.write(place / name, content)
    for file in place.glob("*~*.ipynb"):
        # One that the instructor has edited is theirs.
        if file.name not in wanted and ledger.record.content(
            hashlib.sha256(file.read_bytes()).hexdigest()
        ):
            file.unlink()
