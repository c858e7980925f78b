"""Lay out one answer, or the state of the whole class, for the browser."""

import re
from functools import lru_cache
from typing import Any

from bayesbook.course import answers, intake, marking, reports, results, review, rubrics
from bayesbook.course.desk import cells, masking, prose
from bayesbook.course.desk.cells import Notebook
from bayesbook.course.desk.masking import Mask
from bayesbook.course.desk.piles import Piles
from bayesbook.course.merging import show
from bayesbook.course.results import Class
from bayesbook.course.sheet import REVIEW, Row

MAX_TEXT = 50_000  # characters of one answer, cell or output
_CUT = "\n\n[Cut short: the rest is in the notebook.]"


class Views:
    """Makes the parts of the page from the piles as they stand."""

    def __init__(self, piles: Piles):
        self.piles = piles
        handout = piles.scheme.notebook or {"cells": []}
        text = " ".join("".join(cell["source"]) for cell in handout["cells"])
        self._ordinary = set(re.findall(r"[^\W_]+", text.casefold()))
        # Each of an answer's pictures is asked for by itself.
        self._read = lru_cache(maxsize=4)(self._read_notebook)

    def answer(self, key: str) -> dict[str, Any]:
        """Give an answer's page, and what the script needs to mark it."""
        piles, row = self.piles, self.piles.rows[key]
        question, mask = row.question, self._mask(row)
        pile, notebook = piles.keys[question.number], self.notebook(key)
        at = pile.index(key)
        preamble, criteria = rubrics.split(question)
        numbers, earned = self._numbers(row)
        current = piles.ledger.holdings[row.student.id].current
        is_review = question.number == REVIEW
        html = self._render(
            "answer.html",
            question.number,
            key=key,
            mask=mask,
            row=row,
            question=question,
            is_review=is_review,
            position=f"{at + 1:,} of {len(pile):,}",
            wording=cells.wording(piles.scheme, question.number),
            text="" if is_review else mask(self._text(row)),
            unreadable=current and intake.fault(current.work, piles.scheme),
            kept=notebook or not current,
            under=notebook.under[question.number] if notebook else [],
            before=notebook.before[question.number] if notebook else [],
            causes=piles.causes(row),
            rivals=self._rivals(row) if is_review else [],
            numbers=numbers,
            earned=earned,
            preamble=preamble,
            criteria=criteria,
            disputes=[
                (entry.column, show(entry.typed), show(entry.now))
                for entry in piles.disputes.get(row.label, [])
            ],
            comments=self._comments(pile),
        )
        return self.state(key) | {
            "html": html,
            "weights": [criterion.marks for criterion in criteria],
            "full": earned if is_review else f"{question.marks}",
            "previous": pile[at - 1] if at else None,
            "next": pile[at + 1] if at + 1 < len(pile) else None,
        }

    def state(self, key: str) -> dict[str, Any]:
        """Give what the record has for an answer, and which to mark after it."""
        piles, row = self.piles, self.piles.rows[key]
        return {
            "key": key,
            "stamp": piles.stamp(key),
            "subject": piles.shown(key),
            "open": key in piles.to_do,
            "saved": {
                "mark": "" if row.mark is None else f"{row.mark:g}",
                "ticks": row.typed["mark"].ticks if "mark" in row.typed else None,
                "comment": row.comment,
            },
            "unmarked": piles.unmarked(key),
        }

    def whole(self, key: str) -> dict[str, Any]:
        """Give all of the student's cells."""
        notebook, mask = self.notebook(key), self._mask(self.piles.rows[key])
        found = notebook.cells if notebook else []
        return {"html": self._render("notebook.html", key=key, mask=mask, cells=found)}

    def who(self, key: str) -> dict[str, Any]:
        """Name the student under review, for a marker who has asked."""
        result = self.piles.results[self.piles.rows[key].student.id]
        return {"html": self._render("who.html", result=result)}

    def finished(self, graded: Class | None, problem: str = "") -> dict[str, Any]:
        """Say that the grade files are written, or why they are not."""
        html = self._render(
            "finished.html",
            graded=graded,
            problem=problem,
            tally=graded and reports.tally(graded),
            left=len(self.piles.to_do),
            reviews=graded and any(r.status == results.REVIEW for r in graded.results),
            place=self.piles.place,
        )
        return {"html": html, "key": None, "unmarked": self.piles.unmarked()}

    def notebook(self, key: str) -> Notebook | None:
        """Read the notebook that counts, if the record has it and it can be marked."""
        current = self.piles.ledger.holdings[self.piles.rows[key].student.id].current
        if not current or intake.fault(current.work, self.piles.scheme):
            return None
        return self._read(current.work.checksum)

    def _read_notebook(self, checksum: str) -> Notebook | None:
        content = self.piles.ledger.record.content(checksum)
        return cells.read(content, self.piles.scheme) if content else None

    def _render(self, name: str, number: str = "", **context: Any) -> str:
        piles = self.piles
        tabs = [
            {
                "label": "Reviews" if each == REVIEW else f"Q{each}",
                "key": next((key for key in pile if key in piles.to_do), pile[0]),
                "done": len(pile) - len(piles.to_do.intersection(pile)),
                "all": len(pile),
                "current": each == number,
            }
            for each, pile in piles.keys.items()
        ]
        return reports.PAGES.get_template(f"desk/{name}").render(
            context, title=piles.scheme.title, tabs=tabs, fault=piles.fault, prose=prose
        )

    def _mask(self, row: Row) -> Mask:
        hide = masking.mask(row.student, self._ordinary)
        return lambda text: hide(text[:MAX_TEXT]) + (_CUT if text[MAX_TEXT:] else "")

    def _text(self, row: Row) -> str:
        """Give the answer, with any code in it fenced off from the Markdown."""
        current = self.piles.ledger.holdings[row.student.id].current
        if not current or row.answer == results.NO_TEXT:
            return ""
        text = row.answer
        for code in sorted(map(str.strip, current.work.code), key=len, reverse=True):
            fenced = f"{answers.IN_CODE}\n\n~~~~~~~~\n{code}\n~~~~~~~~"
            text = text.replace(f"{answers.IN_CODE}\n{code}", fenced) if code else text
        return text

    def _numbers(self, row: Row) -> tuple[list[tuple[marking.Mark, str]], str]:
        """Set the student's numbers beside the right ones, and add up their marks."""
        scheme, who = self.piles.scheme, row.student.id
        key = scheme.issues[who].key
        ledger = self.piles.ledger
        found = review.assess(scheme, who, ledger.holdings[who], ledger.reruns[who])
        marks = found.marks or marking.mark(scheme.questions, scheme.hints, key, {})
        rows = [
            (mark, f"{key.right[mark.question.number].value:.5g}") for mark in marks
        ]
        return rows, f"{sum(mark.earned or 0 for mark in marks):g}"

    def _rivals(self, row: Row) -> list[float]:
        """Give what the numbers earn in each other notebook that might count."""
        scheme, who = self.piles.scheme, row.student.id
        rivals = self.piles.ledger.holdings[who].rivals
        return [intake.earns(scheme, who, r) for r in rivals if not r.work.problem]

    def _comments(self, pile: list[str]) -> list[str]:
        """List each line used so far, in an order that lets it keep its number."""
        comments = (self.piles.rows[key].comment for key in pile)
        lines = (line.strip() for comment in comments for line in comment.splitlines())
        return list(dict.fromkeys(filter(None, lines)))
