"""What a marker did to one answer, checked before it is recorded."""

from dataclasses import dataclass
from typing import Any

from bayesbook.course import rubrics, sheet
from bayesbook.course.ledger import Value
from bayesbook.course.scheme import Question
from bayesbook.course.sheet import ERASE, Row
from bayesbook.errors import Refusal

MAX_COMMENT = 10_000  # characters, which a spreadsheet's cell holds with ease


@dataclass(frozen=True)
class Change:
    """None leaves a thing as it is, and an empty text removes it.

    `ticks` has the share earned of each criterion, and takes the place of `mark`.
    """

    mark: str | None = None
    ticks: list[float] | None = None
    comment: str | None = None

    @property
    def marks(self) -> bool:
        return self.mark is not None or self.ticks is not None

    def cells(self, row: Row) -> list[dict[str, Any]]:
        """List what this changes in a row, as fields of the ledger's cells."""
        cells: list[dict[str, Any]] = []
        if self.marks:
            mark, old = self._mark(row.question), row.typed.get("mark")
            if row.stale or (mark, self.ticks) != (row.mark, old and old.ticks):
                cells.append(_cell("mark", mark) | {"ticks": self.ticks})
        if self.comment is not None and (new := self._comment()) != (
            row.comment or None
        ):
            cells.append(_cell("comment", new))
        return cells

    def _mark(self, question: Question) -> float | None:
        if self.ticks is not None:
            _, criteria = rubrics.split(question)
            fits = criteria and len(self.ticks) == len(criteria)
            if not fits or any(tick not in (0, 0.5, 1) for tick in self.ticks):
                raise Refusal("The ticks do not fit the rubric. Reload the page.")
            earned = (t * c.marks for t, c in zip(self.ticks, criteria, strict=True))
            return round(float(sum(earned)), sheet.DECIMALS)
        if not (typed := str(self.mark).strip()):
            return None
        if not 0 <= (mark := sheet.as_mark(typed)) <= question.marks:
            raise Refusal(f"Give a mark from 0 to {question.marks}, not {typed!r}.")
        return mark

    def _comment(self) -> Value:
        """Give the comment as marks.csv would give it back."""
        if len(text := str(self.comment)) > MAX_COMMENT:
            raise Refusal(f"Keep the comment to {MAX_COMMENT:,} characters.")
        new = sheet.as_text(text.replace("\0", "").encode(errors="replace").decode())
        return None if new == ERASE else new


def _cell(column: str, value: Value) -> dict[str, Any]:
    return {"column": column, "value": value, "typed": value}
