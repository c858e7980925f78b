"""Find a question's cells in a student's notebook, and what those cells display."""

import base64
import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from bayesbook.course import answers
from bayesbook.course.desk import prose
from bayesbook.course.scheme import Scheme

_SVG = "image/svg+xml"
_IMAGES = ("image/png", "image/jpeg", "image/gif", "image/webp", _SVG)
_PASTED = re.compile(
    rf"data:({'|'.join(map(re.escape, _IMAGES))});base64,([A-Za-z0-9+/=]+)"
)
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_GREETING = re.compile(r"\AThis is \S+ for .+\.\n")  # `start` repeats the id typed
_MALFORMED = (LookupError, TypeError, AttributeError, ValueError)


class Picture(NamedTuple):
    """An image, named by its content."""

    name: str
    media_type: str
    content: bytes


class Printed(NamedTuple):
    """An output that is text, or else the HTML of a table, as yet uncleaned."""

    text: str
    is_table: bool = False


@dataclass(frozen=True)
class Cell:
    """A cell, less any paragraphs of the handout's."""

    is_code: bool
    source: str
    pictures: list[Picture]
    printed: list[Printed]


@dataclass(frozen=True)
class Notebook:
    """All of a student's cells, and by question those `under` it and `before` it.

    The cells before a question are those between it and the prose that leads up to
    it, which belong to no other.
    """

    cells: list[Cell]
    under: dict[str, list[Cell]]
    before: dict[str, list[Cell]]


def read(content: bytes, scheme: Scheme) -> Notebook:
    """Sort out a notebook in which `answers.read` found no problem."""
    stored = json.loads(content)
    handout = answers.handout_paragraphs(scheme, stored)
    written = {question.number for question in scheme.written}
    found = Notebook([], defaultdict(list), defaultdict(list))
    loose: list[Cell] = []  # since the last sign of which question this is
    question, answered = "", False

    def give(owner: list[Cell]) -> None:
        owner += loose
        loose.clear()

    for raw in stored["cells"]:
        source, is_code = "".join(raw["source"]), raw["cell_type"] == "code"
        if is_code and answers.with_parcel(source, "") != source:
            continue  # it only sets up, and holds the whole class's data
        number = answers.answered_in(raw)
        parts = [] if is_code or number else answers.paragraphs(source)
        for _, plain, asks in parts:
            if asks or (answered and plain in handout):
                give(found.under[question] if question else found.before[asks])
                question, answered = asks, False
        if parts:
            own = (text for text, plain, asks in parts if asks or plain not in handout)
            source = "\n\n".join(own)
        cell = _cell(raw, is_code, source)
        found.cells.append(cell)
        if not (is_code and source.strip() == "work.check()"):
            loose.append(cell)
        if number:
            question, answered = number, True
            give(found.under[number])
        elif is_code and "work.answer(" in source:
            if question in written and not answered:
                continue  # it is still the written question's cell
            question, answered = "" if question in written else question, True
            give(found.under[question])
    give(found.under[question])
    return found


def wording(scheme: Scheme, number: str) -> str:
    """Give what a question asks, from the handout as it was issued."""
    for cell in scheme.notebook["cells"] if scheme.notebook else []:
        asked = rf"^\*\*Question {number}\. .+?\*\*(?: \(.+?\)\.?)?(.*?)"
        end = r"(?=^\*Rubric\.\*|^\*\*Question \d|\Z)"
        if match := re.search(asked + end, "".join(cell["source"]), re.M | re.S):
            return match[1].strip()
    return ""


def _cell(raw: dict[str, Any], is_code: bool, source: str) -> Cell:
    shown: list[Picture | Printed] = []
    # One part that an editor has mangled must not hide the others.
    for output in raw.get("outputs", []):
        with suppress(*_MALFORMED):
            shown += _output(output)
    with suppress(*_MALFORMED):
        for bundle in raw.get("attachments", {}).values():
            shown += _output({"data": bundle})
    for media_type, encoded in _PASTED.findall(source):
        with suppress(ValueError):
            shown.append(_picture(media_type, base64.b64decode(encoded)))
    return Cell(
        is_code,
        _PASTED.sub("picture", source),
        [each for each in shown if isinstance(each, Picture)],
        [each for each in shown if isinstance(each, Printed)],
    )


def _output(output: dict[str, Any]) -> Iterator[Picture | Printed]:
    """Leave out warnings and tracebacks, which are full of the student's folders."""
    data = output.get("data", {})
    markup = "".join(data.get("text/html", ""))
    if media_type := next((kind for kind in _IMAGES if kind in data), None):
        text = "".join(data[media_type])
        is_text = media_type == _SVG and "<" in text  # an attached SVG is in base64
        yield _picture(media_type, text.encode() if is_text else base64.b64decode(text))
    elif "ename" in output:
        yield Printed(f"The cell stopped with {output['ename']}.")
    elif "<table" in markup and "xr-wrap" not in markup:  # xarray's needs its styles
        yield Printed(markup, is_table=True)
    elif "text/markdown" in data:  # as the book's style shows a data frame
        yield Printed(prose.render("".join(data["text/markdown"])), is_table=True)
    elif "<script" in markup or re.search("plotly|vega", " ".join(data)):
        yield Printed("[An output that needs a script, so is not shown.]")
    elif output.get("name") != "stderr":
        text = "".join(output.get("text") or data.get("text/plain", ""))
        text = _GREETING.sub("", text)
        if text.strip():
            yield Printed(_COLOURS.sub("", text).strip("\n"))


def _picture(media_type: str, content: bytes) -> Picture:
    return Picture(hashlib.sha256(content).hexdigest()[:16], media_type, content)
