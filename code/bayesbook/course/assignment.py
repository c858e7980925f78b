"""An assignment: its handout, and the drawing of data that can be marked fairly.

It is a folder with a ``handout.qmd`` and a ``problem.py``, whether it is one of the
book's or an instructor's own.
"""

import hashlib
import hmac
import io
import math
import re
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from os import PathLike
from pathlib import Path
from types import ModuleType

import numpy as np
import pandas as pd

from bayesbook.course.scheme import Form, Key, Question, slug
from bayesbook.errors import Refusal

FILES = ("handout.qmd", "problem.py")
SEPARATION = 2  # tolerances between the key and each named mistake
MAX_DRAWS = 500

# A wheel carries the assignments inside the package; a checkout keeps them at its root.
HANDOUTS = Path(__file__).parent / "handouts"
if not HANDOUTS.is_dir():
    HANDOUTS = Path(__file__).parents[3] / "assignments"
NAMES = tuple(sorted(file.parent.name for file in HANDOUTS.glob("*/problem.py")))

START = re.compile(r"""course\.start\(\s*(["'])(.*?)\1""")
"""The call with which a handout gets its data, as far as the assignment's name."""

_QUESTION = re.compile(
    r"^\*\*Question (\d+)\. (.+?)\*\* \((\d+) marks?\)", re.MULTILINE
)
_RUBRIC = re.compile(
    r"^\*Rubric\.\* (.+?)\n(?:\n|(?=:::|```))", re.MULTILINE | re.DOTALL
)


@dataclass(frozen=True)
class Assignment:
    """The code behind a handout. The wording, marks and rubrics are in its text.

    Parameters
    ----------
    name, handout, own, questions
        Left out of a problem file, since `load` takes them from the folder. `own`
        says that it is not one of the book's, so a student's package lacks it.
    columns
        The data's columns and their types.
    forms
        What each numeric answer must look like, by question number.
    hints
        What to tell a student who makes each named mistake.
    simulate, solve
        Make a data set; find its key with the exact solvers.
    earlier
        The forms of each earlier edition, oldest first, for its notebooks to save
        answers by. A change to any right answer starts a new edition.
    """

    name: str = ""
    columns: dict[str, type] = field(default_factory=dict)
    forms: dict[str, Form] = field(default_factory=dict)
    hints: dict[str, str] = field(default_factory=dict)
    simulate: Callable[[np.random.Generator], pd.DataFrame] = lambda _: pd.DataFrame()
    solve: Callable[[pd.DataFrame], Key] = lambda _: Key()
    earlier: tuple[dict[str, Form], ...] = ()
    handout: str = ""
    own: bool = False
    questions: list[Question] = field(default_factory=list)

    @property
    def edition(self) -> int:
        return len(self.earlier) + 1

    @property
    def title(self) -> str:
        heading = self.handout.partition("\n")[0]
        return heading.removeprefix("# ").partition(" {")[0]

    def draw(self, secret: str, student: str) -> tuple[pd.DataFrame, Key]:
        """Draw a student's data, again and again until `separates` holds.

        The result depends on the secret, the student and the assignment alone.
        """
        message = f"{self.name}/{student.casefold()}".encode()
        seed = hmac.digest(secret.encode(), message, "sha256")
        rng = np.random.default_rng(int.from_bytes(seed))
        for _ in range(MAX_DRAWS):
            data = self.simulate(rng)
            self._require_markable(data, key := self.solve(data))
            if separates(key) and self._in_form(key):
                return data, key
        raise Refusal(
            f"None of {MAX_DRAWS} data sets for {self.name} had right answers within "
            "their forms, and told every mistake from them. Change its generator or "
            "its questions."
        )

    def _require_markable(self, data: pd.DataFrame, key: Key) -> None:
        targets = [
            t for each in (key.right, *key.wrong.values()) for t in each.values()
        ]
        asked = {number for each in key.wrong.values() for number in each}
        faults = {
            f"simulate must give the columns {list(self.columns)}": (
                list(data.columns) != list(self.columns)
            ),
            f"solve must answer the questions that have forms, {sorted(self.forms)}": (
                {*key.right, *asked} != set(self.forms) or asked - set(key.right)
            ),
            "every mistake that solve names must have a hint": set(key.wrong)
            - set(self.hints),
            "every target must have a finite value and a tolerance above 0": not all(
                math.isfinite(value) and 0 < room < math.inf for value, room in targets
            ),
        }
        for fault in (fault for fault, found in faults.items() if found):
            raise Refusal(f"In the problem file of {self.name}, {fault}.")

    def _in_form(self, key: Key) -> bool:
        """Tell whether the right answers are ones that a notebook would save."""
        return all(f.low <= key.right[n].value <= f.high for n, f in self.forms.items())


def load(name: str | int | PathLike[str]) -> Assignment:
    """Read an assignment, given its folder, or the name or number of the book's."""
    place = find(name)
    return _read(place, own=True) if place.parent != HANDOUTS else _built_in(place)


def find(name: str | int | PathLike[str]) -> Path:
    """Give the folder that is meant by a path, or by ``1`` or ``"1-rate"``."""
    path = Path(str(name)).expanduser()
    if any((path / file).is_file() for file in FILES):
        return path.resolve()
    for full in NAMES:
        if str(name).casefold() in (full, full.partition("-")[0]):
            return HANDOUTS / full
    raise Refusal(
        f"There is no assignment {str(name)!r}. Choose from {', '.join(NAMES)}, or "
        f"name a folder that holds {' and '.join(FILES)}."
    )


def name_of(place: Path) -> str:
    """Name an assignment after its folder."""
    if name := slug(place.name):
        return name
    raise Refusal(f"The name of the folder {place} needs a letter or a digit.")


@cache
def _built_in(place: Path) -> Assignment:
    return _read(place, own=False)


def _read(place: Path, own: bool) -> Assignment:
    if missing := [file for file in FILES if not (place / file).is_file()]:
        raise Refusal(f"{place} has no {missing[0]}. 'bayesbook copy' makes a start.")
    name, source = name_of(place), place / "problem.py"
    try:
        handout = (place / "handout.qmd").read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise Refusal(f"Save {place / 'handout.qmd'} as UTF-8.") from None
    module = sys.modules[f"problem {name}"] = ModuleType(f"problem {name}")
    module.__file__ = str(source)
    exec(compile(source.read_bytes(), source, "exec"), vars(module))
    if not isinstance(found := vars(module).get("ASSIGNMENT"), Assignment):
        raise Refusal(f"{source} must define ASSIGNMENT = Assignment(...).")
    handout = START.sub(f'course.start("{name}"', handout).strip() + "\n"
    questions = _questions(handout, found.forms)
    return replace(found, name=name, handout=handout, own=own, questions=questions)


def _questions(handout: str, forms: dict[str, Form]) -> list[Question]:
    parts = _QUESTION.split(handout)[1:]
    return [
        Question(
            number,
            title.rstrip("."),
            int(marks),
            forms.get(number),
            " ".join("".join(_RUBRIC.findall(text)).split()),
        )
        for number, title, marks, text in zip(*[iter(parts)] * 4, strict=True)
    ]


def separates(key: Key) -> bool:
    """Tell whether every named mistake is sure to lose marks on some question."""
    return all(
        any(
            abs(wrong.value - key.right[number].value)
            >= SEPARATION * key.right[number].tolerance
            for number, wrong in targets.items()
        )
        for targets in key.wrong.values()
    )


def as_text(data: pd.DataFrame) -> str:
    """Write a data set as the CSV file that a student gets."""
    return "" if data.empty else data.to_csv(index=False, lineterminator="\n")


def from_text(text: str, columns: Mapping[str, type | str]) -> pd.DataFrame:
    """Read back what `as_text` wrote, keeping labels such as "NA" and "01"."""
    if not text:
        return pd.DataFrame()
    file = io.StringIO(text)
    return pd.read_csv(file, dtype=dict(columns), keep_default_na=False, na_values=[""])


def fingerprint(data: pd.DataFrame | str, edition: int = 1) -> str:
    """Name what a key is for: some rows, in any order, and an edition's questions."""
    rows = sorted((data if isinstance(data, str) else as_text(data)).splitlines())
    if edition > 1:
        rows.append(f"edition {edition}")
    return hashlib.sha256("\n".join(rows).encode()).hexdigest()[:16]
