"""How an option is declared, and those that belong to no outcome or design."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from bayesbook.errors import Refusal

type Request = Mapping[str, Any]
"""The options that were given, by name. One that was left out is not there."""

DATA, MODEL, DOUBT = "data", "model", "when a file leaves room for doubt"


@dataclass(frozen=True)
class Option:
    """An argument of `compare`, and so an option of the command.

    One with a `column` names a column of numbers, of labels or of either, which gets
    the option's name as its role; a second has the role "group 2", say. One without
    a `metavar` or `choices` is a switch.
    """

    name: str
    help: str
    metavar: str = ""
    section: str = DATA
    column: Literal["numbers", "labels", "either", ""] = ""
    repeats: bool = False
    choices: tuple[str, ...] = ()
    type: type = str

    @property
    def is_switch(self) -> bool:
        return not (self.metavar or self.choices)


def column(name: str, kind: Literal["numbers", "labels"], help: str) -> Option:
    """Declare a role for a column."""
    return Option(name, help, "COLUMN", column=kind)


def flag(name: str) -> str:
    """Spell an option as it is typed."""
    return "--" + name.replace("_", "-")


def given_twice(name: str) -> str:
    """Word the refusal of an option that has been given two values."""
    return f"{flag(name)} is given twice. Give it once."


def refuse(request: Request, names: Iterable[str], why: str) -> None:
    """Refuse any of some options, each a name or else a name and a value."""
    for text in names:
        name, _, value = text.partition(" ")
        if name in request and value in ("", request[name]):
            raise Refusal(f"{why}. Leave out {flag(text)}.")


GENERAL = (
    Option(
        "value",
        "what was measured or counted; repeat it if each group has its own column",
        "COLUMN",
        column="numbers",
        repeats=True,
    ),
    Option(
        "group",
        "the labels (default: all rows are one group); repeat it for a second factor",
        "COLUMN",
        column="labels",
        repeats=True,
    ),
    column("frequency", "numbers", "how many observations each row stands for"),
    Option("exclude", "leave out a group; may be repeated", "LABEL", repeats=True),
    Option("log", "model logarithms and report medians", section=MODEL),
    Option("threshold", "the least difference that matters", "X", MODEL, type=float),
    Option("control", "compare every group with this one", "LABEL", MODEL),
    Option("lower_is_better", "as for faults, costs or waiting times", section=MODEL),
    Option("engine", "default: exact", section=MODEL, choices=("exact", "bambi")),
    Option("seed", "sets the sampler's draws (default: 1)", "N", MODEL, type=int),
    Option(
        "missing",
        "a code that means no value, or 'none' if there is none; may be repeated",
        "CODE",
        DOUBT,
        repeats=True,
    ),
    Option(
        "ignore",
        "a column that has no bearing on the rows; may be repeated",
        "COLUMN",
        DOUBT,
        repeats=True,
    ),
    Option("sheet", "the sheet of a workbook", "NAME", DOUBT),
    Option(
        "hidden_rows",
        "for rows that a workbook hides",
        section=DOUBT,
        choices=("skip", "include"),
    ),
    Option("decimal", "a point or a comma", "MARK", DOUBT, choices=(".", ",")),
    Option("encoding", "such as cp1250 or shift_jis", "NAME", DOUBT),
    Option(
        "similar_labels",
        "for labels like a and A",
        section=DOUBT,
        choices=("merge", "keep"),
    ),
)
