"""With no column named, say what a table holds and how it might be compared."""

import os
import shlex
import subprocess
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from bayesbook.comparison.options import Request, flag
from bayesbook.comparison.questions.headings import says
from bayesbook.sheets import cells, tables

SAMPLE = 5000  # rows by which a column is judged
MAX_LISTED, MAX_LABELS = 40, 30
_IDS = "id|no|number|index|row|pair|person|subject|year|date"
_TWO = {"yes", "no"}, {"true", "false"}
_TRIALS = "n|trials|total|visitors|visits|sent|patients|applicants|attempts"


class Column(NamedTuple):
    """A heading, the distinct cells below it, and its numbers if it holds those."""

    name: str
    distinct: list[str]
    values: np.ndarray | None


def guide(source: Any, request: Request) -> str:
    """List the columns, and suggest a command or a call."""
    table = tables.find(
        source, [], sheet=request.get("sheet"), encoding=request.get("encoding")
    )
    rows = table.cells
    rows = rows.sample(SAMPLE, random_state=0) if len(rows) > SAMPLE else rows
    found = [_column(rows[name]) for name in rows]
    lines = [f"  {each.name}: {_contents(each)}" for each in found[:MAX_LISTED]]
    lines += [f"  and {len(found) - MAX_LISTED:,} more"] * (len(found) > MAX_LISTED)
    said = ["Name the column of values, with --value. The columns are:", *lines]
    if "value" in dict(guess := _guess(found, len(rows), request)):
        guess += [(k, request[k]) for k in ("sheet", "encoding") if k in request]
        said += ["", "You might try:", f"  {_command(source, guess)}"]
    return "\n".join(said)


def _column(column: pd.Series) -> Column:
    """Judge a column roughly. A stray word among numbers is for `compare` to refuse."""
    texts = cells.texts(column).astype("str")
    known = ~texts.str.casefold().isin(cells.MISSING)
    digits = texts.str.replace(",", ".").str.replace(
        r"[\s$€£¥%]|\.(?=.*\.)", "", regex=True
    )
    values = pd.to_numeric(digits, errors="coerce").to_numpy(float)
    numeric = np.isfinite(values).sum() > 0.8 * known.sum()
    return Column(
        str(column.name), texts[known].unique().tolist(), values if numeric else None
    )


def _contents(column: Column) -> str:
    some = [text[:30] for text in column.distinct]
    if column.values is None or len(some) == 2:
        return cells.some(sorted(some), 4) or "empty"
    return f"numbers, such as {'; '.join(some[:3])}"


def _guess(found: list[Column], size: int, request: Request) -> list[tuple[str, str]]:
    """Take a column of a few labels for the groups, and varied numbers for values."""
    ids = [each for each in found if says(each.name, _IDS)]
    usable = [each for each in found if each.name not in {c.name for c in ids}]
    few = [each for each in usable if 1 < len(each.distinct) <= MAX_LABELS]
    labels = [each.name for each in few if each.values is None]
    labels += [each.name for each in few if len(each.distinct) <= size / 3]
    groups = request.get("group") or labels[:1]
    numeric = {
        each.name: each.values
        for each in usable
        if each.values is not None and each.name not in groups
    }
    chosen = [("group", name) for name in groups]
    if not numeric:
        answers = [c.name for c in few if {w.casefold() for w in c.distinct} in _TWO]
        return [("value", name) for name in answers if name not in groups][-1:] + chosen
    for trials in (name for name in numeric if says(name, _TRIALS)):
        for name, values in numeric.items():
            whole = not np.any(
                np.nan_to_num(np.c_[values, numeric[trials]], posinf=0, neginf=0) % 1
            )
            if name != trials and whole and not np.any(values > numeric[trials]):
                return [("value", name), ("trials", trials), *chosen]
    # Results tend to be written last, and to take many values.
    varied = [name for name, values in numeric.items() if len(np.unique(values)) > 8]
    if not groups and len(varied) == len(usable) > 1:
        return [("value", name) for name in varied[:MAX_LABELS]]
    return [("value", (varied or list(numeric))[-1]), *chosen]


def _command(source: Any, options: list[tuple[str, str]]) -> str:
    if not isinstance(source, str | PathLike):
        given = {name: [v for k, v in options if k == name] for name, _ in options}
        listed = (f"{k}={v[0] if len(v) == 1 else v!r}" for k, v in given.items())
        return f"compare(table, {', '.join(listed)})"
    words = ["bayesbook", "compare", os.fspath(source)]
    for name, text in options:
        words += (
            [f"{flag(name)}={text}"] if text.startswith("-") else [flag(name), text]
        )
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
