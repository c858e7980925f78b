"""From a user's file or table to one tidy frame, with a column for each role."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from bayesbook.comparison.options import Option, Request
from bayesbook.errors import Refusal
from bayesbook.messages import Advised
from bayesbook.sheets import cells, labels, numbers, summaries, tables

MAX_GROUPS = 500
EVERYTHING = "all"  # the label of the one group when no column gives groups
NO_CODES = "none"  # what --missing is given to say that every value is real

type Decoder = Callable[[pd.Series], tuple[np.ndarray, str]]
"""Turns a categorical column of words into numbers, and says how it did."""


@dataclass(frozen=True, eq=False)
class Rows:
    """The rows to analyse, under the numbers that they have in the file.

    Attributes
    ----------
    frame
        A column for each role: always ``value``, and ``group`` as a categorical.
    names
        What the file calls each role.
    others
        The columns that no option names, as they stand.
    dropped
        The parts of `frame` that have been left out.
    """

    frame: pd.DataFrame
    names: dict[str, str]
    others: pd.DataFrame
    notes: tuple[str, ...] = ()
    dropped: tuple[pd.DataFrame, ...] = ()

    def __getitem__(self, role: str) -> np.ndarray:
        return self.frame[role].to_numpy()

    @property
    def codes(self) -> np.ndarray:
        """Each row's group, by its place among `labels`."""
        return self.frame["group"].array.codes

    @property
    def labels(self) -> list[str]:
        return self.frame["group"].array.categories.tolist()

    def noting(self, *notes: str) -> Self:
        return replace(self, notes=(*self.notes, *notes))

    def without(self, unwanted: Any, why: str) -> Self:
        """Leave rows out, count them and say why."""
        unwanted = np.asarray(unwanted)
        if not (count := int(unwanted.sum())):
            return self
        listed = ", ".join(map(str, self.frame.index[unwanted][:5]))
        which = f"{count:,} rows ({listed}{', ...' if count > 5 else ''})"
        note = f"Dropped {f'row {listed}' if count == 1 else which}: {why}."
        if count == len(unwanted):
            raise Refusal(" ".join(["No row is left to analyse.", *self.notes, note]))
        rest = replace(self, frame=self.frame[~unwanted], others=self.others[~unwanted])
        return replace(rest.noting(note), dropped=(*self.dropped, self.frame[unwanted]))

    def refuse(self, role: str, bad: Any, complaint: str) -> None:
        """Refuse the first row that is `bad`, if there is one."""
        if np.any(bad):
            place = int(np.argmax(bad))
            cell = cells.as_text(self.frame[role].iloc[place])
            raise Refusal(f"Row {self.frame.index[place]}: {cell} {complaint}.")

    def refuse_fractions(self, role: str) -> None:
        """Refuse a column of counts that holds anything else."""
        counts = self[role]
        broken = (counts < 0) | (counts % 1 != 0) | (counts > 1e12)
        self.refuse(role, broken, "is not a count. Give whole numbers")

    def refuse_extremes(self, role: str) -> None:
        """Refuse a column whose squares would overflow or vanish."""
        if (largest := np.abs(self[role]).max()) and not 1e-100 < largest < 1e100:
            raise Refusal("The values must be between 1e-100 and 1e100. Change units.")

    def repeated(self) -> Self:
        """Write each row out as often as its frequency says, if it has one."""
        if "frequency" not in self.names:
            return self
        if self["frequency"].sum() > tables.MAX_ROWS:
            raise Refusal(
                f"The frequencies add up to over {tables.MAX_ROWS:,}, the limit."
            )
        places = np.arange(len(self.frame)).repeat(self["frequency"].astype(int))
        return replace(self, frame=self.frame.iloc[places])

    def split(self, *columns: np.ndarray) -> list[dict[str, np.ndarray]]:
        """Sort columns into the groups that have rows, and by value within each.

        Rows that tie on the first column go by the next, from its highest value.
        """
        sizes = np.bincount(self.codes, minlength=len(self.labels))
        order, ends = np.argsort(self.codes, kind="stable"), sizes.cumsum()[:-1]
        parts = [np.split(column[order], ends) for column in columns]
        found: list[dict[str, np.ndarray]] = [{} for _ in columns]
        for place in np.flatnonzero(sizes):
            own = [part[place] for part in parts]
            within = _order(own) if len(own) > 1 else None
            for groups, values in zip(found, own, strict=True):
                ordered = np.sort(values) if within is None else values[within]
                groups[self.labels[place]] = ordered
        return found


def covariate_names(names: dict[str, str]) -> dict[str, str]:
    """Pick out the roles that ``--adjust`` gave, with their columns."""
    return {role: name for role, name in names.items() if role.startswith("adjust")}


def _order(columns: list[np.ndarray]) -> np.ndarray:
    # This is np.lexsort, which takes five times as long for a million rows.
    keys = np.zeros(len(columns[0]), np.int64)
    for column, sign in zip(columns, (1, -1, -1), strict=False):
        distinct, ranks = np.unique(sign * column, return_inverse=True)
        keys = keys * len(distinct) + ranks
    return keys.argsort()


def read(
    source: Any, request: Request, roles: Iterable[Option], decode: Decoder | None
) -> Rows:
    """Read the columns that `request` gives to `roles`, and keep the sound rows."""
    values = request["value"]
    names, given = _roles({**request, "value": values[:1]}, roles)
    if len(values) > 1 and (extra := [role for role in given if role != "value"]):
        raise Refusal(
            f"Each --value is a group of its own, which cannot go with --{extra[0]}. "
            "Give one --value, or leave the other option out."
        )
    numeric = [names[role] for role, kind in given.items() if kind == "numbers"]
    asked = [*names.values(), *values[1:]]
    table = tables.find(
        source,
        asked,
        numeric=[*numeric, *values[1:]],
        sheet=request.get("sheet"),
        encoding=request.get("encoding"),
    )
    raw, notes = _visible(table, request.get("hidden_rows"))
    if raw.empty:
        raise Refusal("The table has a header but no rows.")
    others = _unnamed(raw, asked, request.get("ignore", ()))
    first_cells = _first_cells(raw, table.margin)
    if len(values) > 1:
        raw, places = _stacked(raw, values)
        others, first_cells = others.iloc[places], first_cells.iloc[places]
        names, given = {"value": "value", "group": "group"}, given | {"group": "labels"}

    frame, codes = {}, [c for c in request.get("missing", ()) if c != NO_CODES]
    for role, kind in given.items():
        column = raw[names[role]]
        if kind == "either":
            frame[role] = _either(column, request, table.separator)
            continue
        if kind == "labels":
            frame[role] = cells.texts(column).array
            continue
        # A code for a missing rating, such as 99, may well be a real count.
        counts = role not in ("value", "versus")
        column = _blank_codes(
            column, [c for c in codes if not (counts and c.isdigit())]
        )
        if decode and not counts:
            frame[role], note = decode(cells.texts(column))
            notes += [note] if note and note not in notes else []
        else:
            mark = request.get("decimal")
            frame[role] = numbers.read(
                column, decimal=mark, separator=table.separator
            ).array
    if "group" not in frame:
        frame["group"] = pd.Categorical.from_codes(
            np.zeros(len(raw), int), [EVERYTHING]
        )
    rows = Rows(pd.DataFrame(frame, raw.index), names, others, tuple(notes))
    if table.encoding == "cp1252" and not all(map(str.isascii, rows.labels)):
        fact = "The file is not UTF-8, and was read as Windows-1252."
        advice = "If the labels look wrong, name its encoding, as in --encoding cp1250."
        rows = rows.noting(Advised(fact, advice))
    rows.frame["first cell"] = first_cells.array
    return _sound(_labelled(rows, request, raw[names["value"]]), request)


def _roles(
    request: Request, options: Iterable[Option]
) -> tuple[dict[str, str], dict[str, str]]:
    """Give each role's column, and its kind."""
    names: dict[str, str] = {}
    kinds: dict[str, str] = {}
    for option in (o for o in options if o.column and o.name in request):
        given = request[option.name]
        for place, name in enumerate(given if option.repeats else [given], 1):
            role = option.name if place == 1 else f"{option.name} {place}"
            if name in names.values():
                raise Refusal(f"The column {name!r} is named twice. Give it one role.")
            names[role], kinds[role] = name, str(option.column)
    return names, kinds


def _either(column: pd.Series, request: Request, separator: str) -> Any:
    """Read a column as numbers if most of it is, and otherwise as labels."""
    codes = [code for code in request.get("missing", ()) if code != NO_CODES]
    column = _blank_codes(column, codes)
    if column.dtype.kind not in "biuf":
        text = cells.texts(column).array
        words = text.categories.str.casefold()
        known = ~words.isin(cells.MISSING)
        numeric = words.str.fullmatch(r"\W*\d[\d.,\s]*(e[-+]?\d+)?\W*")
        if 2 * numeric[text.codes].sum() <= known[text.codes].sum():
            return pd.Categorical(text.categories.where(known, ""))[text.codes]
    mark = request.get("decimal")
    return numbers.read(column, decimal=mark, separator=separator).array


def _visible(table: tables.Table, hidden: str | None) -> tuple[pd.DataFrame, list[str]]:
    """Deal with rows that are not what the user sees as data."""
    raw, notes = table.cells, []
    if table.hidden and hidden is None:
        raise Refusal(
            f"Row {min(table.hidden)} is hidden, by a filter or by hand "
            f"({len(table.hidden):,} in all). Say whether such rows count: "
            "--hidden-rows skip or --hidden-rows include."
        )
    if table.hidden and hidden == "skip":
        raw = raw.drop(index=list(table.hidden))
        notes.append(f"Skipped the hidden rows, {len(table.hidden):,} in all.")
    # Qualtrics puts the question, and then its own id for it, under each heading.
    if len(raw) > 1 and str(raw.iat[1, 0]).startswith('{"ImportId"'):
        notes.append(f"Skipped rows {raw.index[0]} and {raw.index[1]}: more headings.")
        raw = raw.iloc[2:]
    return raw, notes


def _unnamed(
    raw: pd.DataFrame, asked: list[str], ignored: Sequence[str]
) -> pd.DataFrame:
    header = list(raw.columns)
    dropped = {header[tables.find_column(header, name)] for name in ignored}
    if both := dropped & set(asked):
        raise Refusal(f"The column {both.pop()!r} is in use, so cannot be ignored.")
    unused = [name for name in header if name not in (*dropped, *asked)]
    return raw[[name for name in unused if _is_plain(raw[name])]]


def _first_cells(raw: pd.DataFrame, margin: pd.Series | None) -> pd.Series:
    """Give the cells in which a word like Total would be written."""
    if margin is not None and margin.astype("str").str.contains("[A-Za-z]").any():
        return margin[raw.index]
    first = raw.iloc[:, 0]
    return first if _is_plain(first) else pd.Series(0, raw.index)


def _is_plain(column: pd.Series) -> bool:
    """Tell whether a column holds text and numbers, and not lists or bytes."""
    kinds = set(map(type, column.to_numpy())) if column.dtype == object else set()
    return all(issubclass(k, Hashable) and k not in (bytes, tuple) for k in kinds)


def _stacked(
    raw: pd.DataFrame, values: Sequence[str]
) -> tuple[pd.DataFrame, np.ndarray]:
    """Put a column for each group end to end. Each stops at its own last value.

    The second result is the place in `raw` from which each row came.
    """
    parts, places = [], []
    for name in values:
        filled = np.flatnonzero(cells.texts(raw[name]).array != "")
        if not filled.size:
            raise Refusal(f"The column {name!r} has no values.")
        places.append(np.arange(filled[-1] + 1))
        parts.append(pd.DataFrame({"value": raw[name].iloc[places[-1]], "group": name}))
    return pd.concat(parts), np.concatenate(places)


def _blank_codes(column: pd.Series, codes: Sequence[str]) -> pd.Series:
    """Empty the cells that hold a code for a missing value. 99.0 is the code 99."""
    if not codes:
        return column

    def plain(text: str) -> str:
        whole, _, decimals = text.casefold().replace(",", ".").partition(".")
        return whole if not decimals.strip("0") else text.casefold()

    text = cells.texts(column).array
    coded = text.categories.map(plain).isin([plain(code) for code in codes])
    return column.astype(object).mask(coded[text.codes], "")


def _labelled(rows: Rows, request: Request, values: pd.Series) -> Rows:
    """Give each group one spelling, and leave out those that are not wanted."""
    groups = rows.frame["group"].rename(rows.names.get("group"))
    groups, merged = labels.unify(groups, request.get("similar_labels"))
    rows.frame["group"] = groups.array
    rows, unknown = rows.noting(*merged), _unknown_labels(rows, request, values)
    labels.refuse_blocks(groups, ~np.isnan(rows["value"]))
    for role in sorted(set(rows.names) - {"group", "event"}):
        if (column := rows.frame[role].rename(rows.names[role])).dtype == "category":
            labels.refuse_blocks(column, ~np.isnan(rows["value"]))
            column, merged = labels.unify(column, request.get("similar_labels"))
            rows.frame[role], rows = column.array, rows.noting(*merged[:3])
    for label in request.get("exclude", ()):
        if label not in rows.labels:
            shown = cells.some(rows.labels, 10)
            raise Refusal(f"There is no group {label!r} to exclude. Use {shown}.")
        rows = rows.without(
            rows.frame["group"].array == label, f"{label!r} is excluded"
        )
    for label in unknown:
        why = f"no {rows.names['group']} ({label})"
        rows = rows.without(rows.frame["group"].array == label, why)
    return rows


def _unknown_labels(rows: Rows, request: Request, values: pd.Series) -> list[str]:
    """List labels that mean "not known": NA does, if the values use it so too."""
    codes = [code for code in request.get("missing", ()) if code in rows.labels]
    unknown = [code for code in codes if code.casefold() in cells.MISSING]
    if "NA" in unknown or "NA" not in rows.labels or "NA" in request.get("exclude", ()):
        return unknown
    if NO_CODES in request.get("missing", ()) or not (values == "NA").any():
        return unknown
    sizes = np.bincount(rows.codes)
    size = sizes[rows.labels.index("NA")]
    if size >= max(10, np.median(sizes) / 2):
        raise Refusal(
            f"{size:,} rows have the label 'NA', which among the values means that one "
            f"is missing. Give --missing NA if it does here, or --missing {NO_CODES} "
            "if it is a group."
        )
    return [*unknown, "NA"]


def _sound(rows: Rows, request: Request) -> Rows:
    """Leave out rows with an empty cell and rows of totals, and check the rest."""
    before = np.bincount(rows.codes, minlength=len(rows.labels))
    for role, name in rows.names.items():
        column = rows.frame[role].array
        empty = column == "" if column.dtype == "category" else column.isna()
        rows = rows.without(empty, f"no {name}")
    after = np.bincount(rows.codes, minlength=len(rows.labels))
    emptied = [rows.labels[j] for j in np.flatnonzero((before > 0) & (after == 0))]
    frame = rows.frame
    trials = rows["trials"] if "trials" in frame else None
    totals = summaries.named(frame["group"], frame["first cell"], rows["value"], trials)
    rows = rows.without(totals, "a total or mean of other rows")
    if emptied := [label for label in emptied if label]:
        rows = rows.noting(f"No values are left for {cells.some(emptied, 5)}.")
    if "frequency" not in frame:
        trials = None if trials is None else trials[~totals]
        summaries.refuse_unnamed(rows.frame.index, rows.codes, rows["value"], trials)
    if (groups := np.count_nonzero(np.bincount(rows.codes))) > MAX_GROUPS:
        raise Refusal(
            f"The column {rows.names['group']!r} has {groups:,} groups, and the limit "
            f"is {MAX_GROUPS}. Check that it is the right column, or combine groups."
        )
    if "frequency" in frame:
        rows.refuse_fractions("frequency")
        rows = rows.without(rows["frequency"] == 0, f"{request['frequency']} is 0")
    return rows
