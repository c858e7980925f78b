"""A marking scheme: what was asked, of whom, and what counts as right.

It is stored whole when an assignment is handed out. Grading reads nothing else,
so a later release of the package gives the same marks.
"""

import hashlib
import json
import re
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from bayesbook.errors import Refusal


class Form(NamedTuple):
    """What a numeric answer must look like, whatever the data."""

    what: str
    low: float
    high: float


class Target(NamedTuple):
    """An exact value, and how far from it a sampler may honestly land."""

    value: float
    tolerance: float

    def accepts(self, answer: float) -> bool:
        return abs(answer - self.value) <= self.tolerance


@dataclass(frozen=True)
class Question:
    """A numeric question has a form; a written one has a rubric."""

    number: str
    title: str
    marks: int
    form: Form | None = None
    rubric: str = ""


@dataclass(frozen=True)
class Key:
    """The right answers for one data set, and where each named mistake leads."""

    right: dict[str, Target] = field(default_factory=dict)
    wrong: dict[str, dict[str, Target]] = field(default_factory=dict)


@dataclass(frozen=True)
class Student:
    """One line of a roster. Only `id` is always known."""

    id: str
    name: str = ""
    email: str = ""
    number: str = ""  # Canvas's "SIS User ID", Moodle's "ID number"
    login: str = ""
    section: str = ""
    canvas: str = ""  # Canvas's own "ID"
    moodle: str = ""  # the participant number of a grading worksheet

    @property
    def aliases(self) -> set[str]:
        """What a file name or another roster might call this student."""
        return {
            a.casefold() for a in (self.id, self.email, self.number, self.login) if a
        }

    @property
    def file_name(self) -> str:
        """The id, or where that cannot name a file, something like it."""
        safe = re.sub(r"^\W|[^\w.@+-]|\.$", "_", self.id)[:80]
        if safe == self.id:
            return safe
        return f"{safe}-{hashlib.sha256(self.id.encode()).hexdigest()[:6]}"


@dataclass(frozen=True)
class Issue:
    """What one student was given: the text of a CSV file, and its key."""

    student: Student
    data: str
    fingerprint: str
    key: Key

    def files(self, assignment: str) -> dict[str, str]:
        """Name the files that the student's notebook needs beside it."""
        return {f"{assignment}.csv": self.data} if self.data else {}


@dataclass(frozen=True)
class Scheme:
    """One assignment as it was handed out, with its issues by student id.

    `notebook` is the handout, as a notebook's JSON. A folder of format 1 had it only
    in the bundles, so it is None for as long as they are all missing. The fields
    after `edition` make the class's notebook: whether the assignment is an instructor's
    own, its columns' types, a web address for the package, and hashes of ids.
    """

    name: str
    title: str
    questions: list[Question]
    hints: dict[str, str]
    issues: dict[str, Issue]
    notebook: dict[str, Any] | None = None
    edition: int = 1
    own: bool = False
    columns: dict[str, str] = field(default_factory=dict)
    package: str = ""
    salt: str = ""
    tags: dict[str, str] = field(default_factory=dict)

    @property
    def number(self) -> str:
        return short_name(self.name)

    @property
    def numeric(self) -> list[Question]:
        return [q for q in self.questions if q.form]

    @property
    def written(self) -> list[Question]:
        return [q for q in self.questions if not q.form]


def slug(name: str) -> str:
    """Turn a folder's name into an assignment's, which suits files and code."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))


def short_name(name: str) -> str:
    """Give an assignment's number or, if it has none, its name."""
    first = name.partition("-")[0]
    return first if first.isdigit() else name


def question(stored: dict[str, Any]) -> Question:
    """Rebuild a question from the JSON of its fields."""
    return replace(Question(**stored), form=stored["form"] and Form(*stored["form"]))


def check_format(stored: dict[str, Any], newest: int, what: str) -> None:
    """Refuse what a later release wrote, rather than misread it."""
    if stored["format"] > newest:
        raise Refusal(
            f"{what} was written by a newer bayesbook (format {stored['format']}). "
            "Install that release."
        )


def restore(stored: dict[str, Any]) -> Scheme:
    """Rebuild a scheme from the JSON of its fields."""

    def targets(pairs: dict[str, list[float]]) -> dict[str, Target]:
        return {number: Target(*pair) for number, pair in pairs.items()}

    def issue(student: dict, data: str, fingerprint: str, key: dict) -> Issue:
        wrong = {name: targets(pairs) for name, pairs in key["wrong"].items()}
        return Issue(
            Student(**student), data, fingerprint, Key(targets(key["right"]), wrong)
        )

    later = "notebook", "edition", "own", "columns", "package", "salt", "tags"
    return Scheme(
        stored["name"],
        stored["title"],
        [question(each) for each in stored["questions"]],
        stored["hints"],
        {who: issue(**fields) for who, fields in stored["issues"].items()},
        **{name: stored[name] for name in later if name in stored},
    )


def digest(*parts: Any) -> str:
    """Name some plain values by their content."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]
