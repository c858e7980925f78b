"""How answers are saved in a notebook, and reading them back without running it.

A number is saved as a cell's output, under a media type of its own. A written
answer is a Markdown cell whose metadata names the question, together with
whatever the student wrote in cells of their own.
"""

import json
import math
import re
import time
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from bayesbook.course.scheme import Scheme, check_format, digest
from bayesbook.errors import Refusal

FORMAT = 1
"""The version of what is saved in notebooks."""

MEDIA_TYPE = "application/vnd.bayesbook.answer+json"
PLACEHOLDER = "*Write your answer here.*"
BLANK = "Not answered."
ELSEWHERE = "[Elsewhere in the notebook:]"
IN_CODE = "[In a code cell:]"
ISSUED = 'issued = "{}"'  # the line of a class's notebook that holds everybody's data
_PARCEL = re.compile(r'^issued = "[A-Za-z0-9+/=]*"$', re.MULTILINE)
_TYPED = re.compile(r"""^student_id *= *(?:"(.*?)"|'(.*?)'|(\d+))""", re.MULTILINE)

Answer = float | str
"""A number, or else the reason that there is none."""


@dataclass(frozen=True)
class Submission:
    """What grading needs from one file. `problem` says why it could not be read."""

    file: str
    problem: str = ""
    student: str = ""  # whom the notebook was issued to
    assignments: list[str] = field(default_factory=list)
    fingerprints: list[str] = field(default_factory=list)
    numbers: dict[str, Answer] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # in the answer cells
    code: list[str] = field(default_factory=list)
    added: dict[str, str] = field(default_factory=dict)  # in any other cell
    saved: float | None = None  # when the last number was, by the student's clock
    checksum: str = ""  # of the file's bytes

    @property
    def texts(self) -> dict[str, str]:
        """All that was written for each question that has anything."""
        parts = {
            n: (self.written.get(n, ""), self.added.get(n, ""))
            for n in self.written | self.added
        }
        return {n: "\n\n".join(pair).strip() for n, pair in parts.items() if any(pair)}

    @property
    def answers(self) -> dict[str, Answer]:
        """Every number and text that was given, by question."""
        return {n: a for n, a in self.numbers.items() if a != BLANK} | self.texts

    @cached_property
    def identity(self) -> str:
        """Name the work by its content, whatever its file is called."""
        if self.problem:
            return digest(self.problem, self.checksum or self.file)
        whose = (self.student, self.assignments, self.fingerprints)
        return digest(whose, self.numbers, self.texts, self.code, self.saved)


def record(assignment: str, fingerprint: str, question: str, answer: Answer) -> dict:
    """Make the output that saves one answer."""
    return {
        "format": FORMAT,
        "assignment": assignment,
        "data": fingerprint,
        "question": question,
        "answer": answer,
        "time": time.time(),
    }


def read(file: str, content: bytes, scheme: Scheme) -> Submission:
    """Read a notebook file. Damage is reported in the result, never raised."""
    try:
        return from_notebook(file, json.loads(content), scheme)
    except (json.JSONDecodeError, UnicodeError, RecursionError):
        return Submission(file, "It is damaged, or is not a notebook.")
    except Refusal as error:
        return Submission(file, str(error))
    except (LookupError, TypeError, AttributeError, OverflowError, ValueError):
        return Submission(file, "It does not have the structure of a notebook.")


def from_notebook(
    file: str, notebook: dict[str, Any], scheme: Scheme | None = None
) -> Submission:
    """Collect the answers. Of two numbers for a question, the later saved counts.

    The notebook is not validated: editors break the schema in harmless ways,
    such as two cells with one id, and that should cost nobody marks.
    """
    records, code, cells = [], [], []
    texts: dict[str, list[str]] = defaultdict(list)
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if number := answered_in(cell):
            texts[number].append(source.replace(PLACEHOLDER, "").strip())
        elif cell["cell_type"] == "code":
            code.append(with_parcel(source, ""))
        cells.append((number, cell["cell_type"] == "code", source))
        for output in cell.get("outputs", []):
            if saved := output.get("data", {}).get(MEDIA_TYPE):
                check_format(saved, FORMAT, "An answer")
                records.append(saved)
    latest = {str(r["question"]): r for r in sorted(records, key=lambda r: r["time"])}
    issued = notebook.get("metadata", {}).get("bayesbook", {})
    names = {r["assignment"] for r in latest.values()} | {issued.get("assignment")}
    return Submission(
        file,
        student=str(issued.get("student") or _typed(code, scheme)),
        assignments=sorted(str(name) for name in names if name),
        fingerprints=sorted({str(r["data"]) for r in latest.values()}),
        numbers={number: _answer(r["answer"]) for number, r in latest.items()},
        written={n: "\n\n".join(dict.fromkeys(t)).strip() for n, t in texts.items()},
        code=code,
        added=_added(cells, scheme, notebook) if scheme and scheme.written else {},
        saved=max((float(r["time"]) for r in records), default=None),
    )


def answered_in(cell: dict[str, Any]) -> str:
    """Give the number of the question whose answer cell this is, if it is one."""
    label = cell.get("metadata", {}).get("bayesbook", {}).get("answer", "")
    return label.rpartition("-q")[2]


def with_parcel(source: str, parcel: str) -> str:
    """Replace the class's data in a cell's code, since they are no part of the work."""
    return (
        _PARCEL.sub(ISSUED.format(parcel), source) if "issued = " in source else source
    )


def spellings(typed: Any) -> list[str]:
    """List the ids that a student may mean: many type a username as an address."""
    plain = str(typed).strip().casefold()
    return list(dict.fromkeys([plain, plain.partition("@")[0]]))


def _typed(code: list[str], scheme: Scheme | None) -> str:
    """Find the id that a student typed into the class's notebook, if it is anyone's."""
    found = [match for source in code for match in _TYPED.findall(source)]
    meant = spellings("".join(found[-1])) if found and scheme else []
    return next((each for each in meant if scheme and each in scheme.tags), "")


def handout_paragraphs(scheme: Scheme, notebook: dict[str, Any]) -> set[str]:
    """Collect the handout's paragraphs, so that a student's can be told from them.

    With no copy of the handout, its cells are known by the ids that they were given.
    """
    if scheme.notebook:
        cells = scheme.notebook["cells"]
    else:
        cells = [c for c in notebook["cells"] if str(c.get("id")).startswith("cell-")]
    texts = ["".join(c["source"]) for c in cells if c["cell_type"] == "markdown"]
    return {plain for text in texts for _, plain, _ in paragraphs(text)}


@cache  # a class's notebooks repeat the handout's cells
def paragraphs(source: str) -> list[tuple[str, str, str]]:
    """Give each paragraph as typed, with plain spacing, and the question it asks."""
    found = []
    for text in re.split(r"\n\s*\n", source.strip()):
        asks = re.match(r"\*\*Question (\d+)\. ", text)
        if text:
            found.append((text, " ".join(text.split()), asks[1] if asks else ""))
    return found


def _added(
    cells: list[tuple[str, bool, str]], scheme: Scheme, notebook: dict[str, Any]
) -> dict[str, str]:
    """Gather the student's text from outside the answer cells, leaving none out.

    What stands under a written question joins its answer. The rest goes to the
    written question before it, or to the first, under a note that says so.
    """
    handout, written = (
        handout_paragraphs(scheme, notebook),
        [q.number for q in scheme.written],
    )
    near: dict[str, list[str]] = defaultdict(list)
    far: dict[str, list[str]] = defaultdict(list)
    question, under, answered = written[0], False, False
    for number, is_code, source in cells:
        if number:
            if number in written:
                question, under, answered = number, True, True
        elif is_code:
            # A new cell is a code cell, and not everyone changes it before typing.
            if answered and source.strip() and not re.search(r"\bwork\.\w+\(", source):
                near[question].append(f"{IN_CODE}\n{source.strip()}")
        else:
            for text, plain, asks in paragraphs(source):
                if plain not in handout:
                    (near if under else far)[question].append(text)
                if asks:
                    under, answered = asks in written, False
                    question = asks if under else question
                elif answered and plain in handout:
                    under = answered = False
    for number, texts in far.items():
        near[number] += [ELSEWHERE, *texts]
    return {number: "\n\n".join(texts) for number, texts in near.items()}


def _answer(saved: Any) -> Answer:
    if isinstance(saved, str):
        return saved
    finite = isinstance(saved, int | float) and math.isfinite(saved)
    return float(saved) if finite else "The saved answer is not a finite number."
