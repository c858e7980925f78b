"""Rows that share a unit, such as several readings from each animal."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from bayesbook.comparison import options
from bayesbook.comparison.data import Rows
from bayesbook.comparison.designs.independent import Independent
from bayesbook.comparison.designs.linear import Linear
from bayesbook.comparison.linear.layout import Layout, combined
from bayesbook.comparison.linear.scatter import Scatter
from bayesbook.comparison.model import Model
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import Request
from bayesbook.comparison.outcomes import Outcome
from bayesbook.comparison.records import Group, Words
from bayesbook.errors import Refusal
from bayesbook.messages import plural
from bayesbook.sheets import cells


class Nested(Linear):
    """What ``--unit`` asks for, of measurements."""

    name = "nested"
    options = (
        options.column("unit", "labels", "the animal, batch or person behind each row"),
    )

    @classmethod
    def claims(cls, request: Request, outcome: Outcome, rows: Rows) -> bool:
        return "unit" in request and "pair" not in request and cls.suits(outcome)

    @classmethod
    def assumed_independent(
        cls, rows: Rows, outcome: Outcome, observed: Any
    ) -> Rows | None:
        rest = super().assumed_independent(rows, outcome, observed)
        return rest and _totals(rest, ["value"], mean=True)

    @classmethod
    def refuse_too_few(cls, layout: Layout, scatter: Scatter) -> None:
        _refuse_single(_units(layout), layout.names["unit"])
        super().refuse_too_few(layout, scatter)

    @classmethod
    def notes(cls, layout: Layout, scatter: Scatter) -> list[str]:
        own = _notes(list(layout.groups), _units(layout), layout.names["unit"])
        return [*own, *super().notes(layout, scatter)]

    def groups(self) -> list[Group]:
        pairs = zip(super().groups(), _units(self.layout).tolist(), strict=True)
        return [replace(group, units=units) for group, units in pairs]

    def words(self) -> Words:
        words, unit = super().words(), self.layout.names["unit"]
        people = self.layout.level("person")
        count = _units(self.layout).sum() if people is None else people.max() + 1
        return replace(
            words,
            sample=f"{words.sample} from {count:,} {plural(unit)}",
            units=plural(unit),
            new=f"Take one reading from a new {unit} in each.",
        )

    def sd_names(self) -> dict[str, str]:
        unit = self.layout.names["unit"]
        if "person" not in self.layout.rows:
            return {
                "tau": f"spread between {plural(unit)}",
                "sigma": f"spread of rows within one {unit}",
            }
        return {
            "omega": f"spread between {plural(unit)}",
            "tau": f"spread of one {unit} from level to level",
            "sigma": "spread of what is left",
        }


@dataclass(frozen=True, eq=False)
class Totals(Independent):
    """What ``--unit`` asks for, of successes or events.

    Their models already let rows differ beyond chance, so each unit becomes one row.
    """

    name = "nested"
    countable = False

    @classmethod
    def claims(cls, request: Request, outcome: Outcome, rows: Rows) -> bool:
        if "unit" not in request or not outcome.out_of:
            return False
        # A unit under several levels of a second factor would tie their cells together.
        frame = rows.frame
        apart = "factor" not in frame or (
            combined(frame, "factor", "unit").max()
            == combined(frame, "group", "unit").max()
        )
        alone = not {"pair", "adjust"} & set(request)
        return apart and alone and request.get("model") != "hierarchical"

    @classmethod
    def collect(cls, rows: Rows, outcome: Outcome) -> Observations:
        totals = _out_of(rows, outcome.out_of)
        units = np.bincount(totals.codes)
        observed = outcome.collect(totals)
        return replace(observed, units=tuple(units[units > 0].tolist()))

    @classmethod
    def assumed_independent(
        cls, rows: Rows, outcome: Outcome, observed: Any
    ) -> Rows | None:
        return _out_of(rows, outcome.out_of)

    @classmethod
    def model(cls, outcome: Outcome, observed: Observations) -> Model:
        units, name = np.array(observed.units), outcome.request["unit"]
        _refuse_single(units, name)
        model = super().model(outcome, observed)
        added = f"The rows of each {name} were added up, and count as one."
        return replace(
            model,
            notes=(added, *_notes(list(observed.groups), units, name), *model.notes),
        )

    def groups(self) -> list[Group]:
        pairs = zip(super().groups(), self.observed.units, strict=True)
        return [replace(group, units=units) for group, units in pairs]

    def words(self) -> Words:
        words, units = super().words(), plural(self.outcome.request["unit"])
        trials = f"{words.sample} from " if self.outcome.out_of == "trials" else ""
        sample = f"{trials}{sum(self.observed.units):,} {units}"
        return replace(words, poolable=False, sample=sample, units=units)


def _out_of(rows: Rows, role: str) -> Rows:
    """Add up each unit's values, and the trials or exposure that they are out of."""
    times = rows["frequency"] if "frequency" in rows.names else 1
    columns = {"value": rows["value"] * times, role: rows.frame.get(role, 1.0) * times}
    names = {role: role} | {k: v for k, v in rows.names.items() if k != "frequency"}
    return _totals(
        replace(rows, frame=rows.frame.assign(**columns), names=names), [*columns]
    )


def _totals(rows: Rows, roles: list[str], mean: bool = False) -> Rows:
    units = combined(rows.frame, "group", "unit")
    first = np.unique(units, return_index=True)[1]
    sizes = np.bincount(units) if mean else 1
    totals = {role: np.bincount(units, rows[role]) / sizes for role in roles}
    # Only a column that is the same throughout a unit can say that units are related.
    same = [c for c in rows.others if _same_within(rows.others[c], units, len(first))]
    frame = rows.frame.iloc[first].assign(**totals)
    return replace(rows, frame=frame, others=rows.others[same].iloc[first])


def _same_within(column: pd.Series, units: np.ndarray, count: int) -> bool:
    return len(pd.unique(pd.factorize(column)[0] * count + units)) == count


def _units(layout: Layout) -> np.ndarray:
    """Count each group's units."""
    units = layout.level("unit")
    first = slice(None) if units is None else np.unique(units, return_index=True)[1]
    return np.bincount(layout.codes[first])


def _refuse_single(units: np.ndarray, name: str) -> None:
    if units.max() == 1:
        raise Refusal(
            f"No group has more than one {name}, so a difference between groups cannot "
            f"be told from a difference between one {name} and another. More rows will "
            f"not help; it takes a second {name} in some group."
        )


def _notes(labels: list[str], units: np.ndarray, name: str) -> list[str]:
    single = [label for label, count in zip(labels, units, strict=True) if count == 1]
    note = (
        f"There is only one {name} in {cells.some(single, 3)}. How far it may be from "
        "its group's mean is judged from the other groups."
    )
    return [note] if single else []
