"""Find a table by its column names, wherever in a file it starts.

Rows are numbered as a spreadsheet numbers them, from 1.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched, chain, islice, zip_longest
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from bayesbook.errors import Refusal
from bayesbook.sheets import cells, files, summaries
from bayesbook.sheets.files import BATCH, Reading, Rows
from bayesbook.sheets.workbooks import HEADER_WITHIN

MAX_ROWS = 5_000_000


@dataclass(frozen=True, eq=False)
class Table:
    """A table's cells as they stand, by row number, without its empty rows.

    The columns that were asked for have the names given, and the rest their own.
    `hidden` numbers the rows that a workbook does not show. `margin` is a column
    without a heading, just left of the table.
    """

    cells: pd.DataFrame
    sheet: str = ""
    separator: str = ","
    encoding: str = ""
    hidden: frozenset[int] = frozenset()
    margin: pd.Series | None = None


def find(
    source: Any,
    columns: Sequence[str],
    *,
    numeric: Sequence[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Find the one table with the given columns, in a file or a data frame.

    Titles above the header are skipped. Column names match whatever their letter
    case, spacing and underscores. A cell merged down several rows applies to them
    all, unless its column is `numeric`. With no `columns`, the header is guessed.

    Examples
    --------
    >>> from bayesbook import datasets
    >>> find(datasets.path("lifetimes"), ["Lifetime"]).cells.head(1)
      manufacturer Lifetime
    2            A     59.6
    """
    if isinstance(source, str | PathLike):
        path = Path(source).expanduser()
        if (frame := files.frame(path)) is None:
            first, *more = found = find_all(path, columns, numeric, sheet, encoding)
            if more:
                sheets = cells.some([table.sheet for table in found], 20)
                raise Refusal(
                    f"The sheets {sheets} all have these columns. Use --sheet."
                )
            return first
    elif isinstance(source, pd.DataFrame):
        frame = source
    elif hasattr(source, "__arrow_c_stream__"):  # such as a Polars frame
        frame = pd.DataFrame.from_arrow(source)
    else:
        raise Refusal(
            f"The data must be a data frame or a path, not {type(source).__name__}."
        )
    if sheet is not None:
        raise Refusal("These data are not a workbook. Leave out --sheet.")
    _limit(len(frame))
    names = _names(list(frame.columns), columns)
    return Table(frame.iloc[:, list(names)].set_axis(list(names.values()), axis=1))


def find_all(
    path: Path,
    columns: Sequence[str],
    numeric: Sequence[str] = (),
    sheet: str | None = None,
    encoding: str | None = None,
) -> list[Table]:
    """Do as `find` does, but for every sheet that has the columns."""
    wanted = set(map(cells.loosely, columns))
    found, nearest, best = [], [], (0, 0, 0)
    for reading in files.readings(path, sheet, encoding, numeric):
        top, rows = _peek(reading.rows)
        regularity = _regularity(top)
        for index, row in enumerate(top):
            names = set(map(cells.loosely, row)) - {""}
            if wanted and wanted <= names:
                body = reading._replace(rows=chain(top[index + 1 :], rows))
                found.append(_collect(body, row, index + 2, columns))
                break
            score = (len(wanted & names), regularity, len(names))
            if names and score > best and reading.separator != " ":
                nearest, best = row, score
        if found and reading.separator:
            break
    if not found:
        if not nearest:
            raise Refusal(f"{path.name} is empty.")
        if not columns:
            headings = {cells.loosely(cell): cells.tidy(cell) for cell in nearest}
            known = [name for name in headings.values() if name]
            return find_all(path, known[:2], (), sheet, encoding)[:1]
        _names(nearest, columns)  # refuses, listing the likeliest header
    return found


def read_cells(path: str | PathLike[str]) -> pd.DataFrame:
    """Give every cell of a file as text, untidied, with ``""`` for an empty one.

    No row is taken for a header and none is left out. Columns are numbered from 0.
    Of a workbook, the first visible sheet is read.

    Examples
    --------
    >>> from bayesbook import datasets
    >>> read_cells(datasets.path("lifetimes")).head(2)
                  0         1
    1  manufacturer  lifetime
    2             A      59.6
    """
    readings = files.readings(Path(path).expanduser(), None, None)
    first = next(readings)
    # With no header to go by, a space is part of a name and separates nothing.
    others = [r for r in readings if r.separator != " "] if first.separator else []
    tops = [_peek(reading.rows) for reading in (first, *others)]
    top, rest = max(tops, key=lambda reading: _regularity(reading[0]))
    text = [[cells.as_text(cell) for cell in row] for row in chain(top, rest)]
    columns = dict(enumerate(zip_longest(*text, fillvalue="")))
    return pd.DataFrame(columns, index=range(1, len(text) + 1), dtype="str")


def find_column(header: Sequence[Any], name: str) -> int:
    """Give the position of a column, preferring an exact match to a loose one.

    Examples
    --------
    >>> find_column(["Day", "Total bill "], "total_bill")
    1
    """
    names = [cells.tidy(cell) for cell in header]
    for spell in (cells.tidy, cells.loosely):
        found = [i for i, text in enumerate(names) if spell(text) == spell(name)]
        if len(found) > 1:
            raise Refusal(
                f"Columns {found[0] + 1} and {found[1] + 1} are both called "
                f"{name!r}. Rename one of them."
            )
        if found:
            return found[0]
    shown = ", ".join(repr(text[:40]) for text in names[:30] if text)
    raise Refusal(f"There is no column {name!r}. The columns are {shown}.")


def _names(header: Sequence[Any], columns: Sequence[str]) -> dict[int, str]:
    """Name each headed column by its position, so that no two names are alike."""
    asked = {find_column(header, name): name for name in columns}
    if len(asked) < len(columns):
        raise Refusal("One column is named twice. Give each option its own column.")
    names: dict[int, str] = {}
    for place, name in enumerate(map(cells.tidy, header)):
        taken = name in columns or name in names.values()
        if name or place in asked:
            names[place] = asked.get(place, f"{name} ({place + 1})" if taken else name)
    return names


def _limit(rows: int) -> None:
    if rows > MAX_ROWS:
        raise Refusal(f"The limit is {MAX_ROWS:,} rows. Use fewer.")


def _regularity(top: list[list[Any]]) -> int:
    """Count the rows that share the commonest number of fields, if above one."""
    return max(Counter(len(row) for row in top if len(row) > 1).values(), default=0)


def _peek(rows: Rows) -> tuple[list[list[Any]], Rows]:
    """Split off the top rows. A fault in them matters only if this reading is used."""

    def failing(error: Refusal) -> Rows:
        yield from ()
        raise error

    top: list[list[Any]] = []
    try:
        top.extend(islice(rows, HEADER_WITHIN))
    except Refusal as error:
        return top, failing(error)
    return top, rows


def _collect(
    reading: Reading, header: list[Any], first: int, columns: Sequence[str]
) -> Table:
    """Keep the headed cells of each row that is not empty, from row `first` on."""
    top, rows = _peek(reading.rows)
    if _has_row_names(header, top, reading):
        header = ["", *header]
    names, width = _names(header, columns), len(header)
    places = [min(names) - 1, *names] if min(names) else list(names)
    if (table := files.rectangle(reading, first - 1, width)) is None:
        # Some programs end every row but the header with a separator.
        spare = all(len(row) > width for row in top if row)
        fitted = (
            row
            if len(row) == width
            else _fitted(row[:width] if reading.sheet else row, number, width, spare)
            for number, row in enumerate(chain(top, rows), first)
        )
        table = _packed(fitted, places, "object" if reading.sheet else "str")
    else:
        table = table.iloc[:, places]
    table.index += first
    margin = table.iloc[:, 0] if min(names) else None
    table = table.iloc[:, -len(names) :].set_axis(list(names.values()), axis=1)
    empty = table[table.iloc[:, 0].astype("str").str.strip() == ""]
    for name in table:
        empty = empty[cells.texts(empty[name]).array == ""] if len(empty) else empty
    table = table.drop(index=empty.index) if len(empty) else table
    _limit(len(table))
    hidden = frozenset(table.index.intersection(list(reading.hidden)))
    separator = reading.separator.strip(" ") or ","
    return Table(table, reading.sheet, separator, reading.encoding, hidden, margin)


def _packed(rows: Rows, places: list[int], kind: str) -> pd.DataFrame:
    """Gather some columns a block at a time, for pandas packs text tightly."""
    blocks, count = [], 0
    kept: dict[int, list[Any]] = {place: [] for place in places}
    for batch in batched(rows, BATCH):
        across = list(zip(*batch, strict=True))
        for place in places:
            kept[place] += across[place]
        count += len(batch)
        _limit(count // 2)  # Some of them may be empty, but not most.
        if count % (20 * BATCH) == 0:
            blocks.append(pd.DataFrame(kept, dtype=kind))
            kept = {place: [] for place in places}
    return pd.concat([*blocks, pd.DataFrame(kept, dtype=kind)], ignore_index=True)


def _has_row_names(header: list[Any], top: list[list[Any]], reading: Reading) -> bool:
    """Recognise R's ``write.table``, whose header skips the column of row names."""
    rows = [row for row in top if row]
    # Between commas, one field too many is more likely a decimal comma.
    if reading.separator in ("", ",") or {len(r) for r in rows} != {len(header) + 1}:
        return False
    names = [row[0] for row in rows]
    counting = names == [str(number + 1) for number in range(len(rows))]
    # R quotes its row names, and nothing else quotes a number.
    quoted = names[0].isdigit() and f'\n"{names[0]}"'.encode() in reading.text[:100_000]
    is_id = cells.loosely(header[0]).endswith(("id", "no", "number"))
    return all(row[-1] for row in rows) and (quoted or (counting and not is_id))


def _fitted(row: list[Any], number: int, width: int, spare: bool) -> list[Any]:
    """Make a row as wide as the header, unless a stray separator has widened it."""
    if len(row) == width + 1 and not row[0] and summaries.kind(row[-1]):
        return [row[-1], *row[1:-1]]  # as Google Analytics names its total
    if len(row) > width and any(map(cells.tidy, row[width:] if spare else row)):
        raise Refusal(
            f"Row {number} has {len(row)} fields, but the header has {width}. "
            "Put quotes round any cell that contains the separator."
        )
    return row[:width] + [""] * (width - len(row))
