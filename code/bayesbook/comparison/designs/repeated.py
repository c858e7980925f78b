"""People measured under several conditions, perhaps not all, or more than once."""

from dataclasses import replace
from typing import Any, ClassVar

import numpy as np

from bayesbook.comparison.data import Rows
from bayesbook.comparison.designs.linear import Linear
from bayesbook.comparison.linear.layout import Layout, combined
from bayesbook.comparison.linear.scatter import Scatter
from bayesbook.comparison.options import Request
from bayesbook.comparison.outcomes import Outcome
from bayesbook.comparison.records import Estimate, Group, Words
from bayesbook.errors import Refusal
from bayesbook.messages import plural


class Repeated(Linear):
    """What ``--pair`` asks for, when the rows are more than whole pairs."""

    name = "repeated"
    shared = True
    observing: ClassVar = {"whole_pairs": False}

    @classmethod
    def claims(cls, request: Request, outcome: Outcome, rows: Rows) -> bool:
        if "pair" not in request or "unit" in request or not cls.suits(outcome):
            return False
        # With both factors within people, each could have an effect of its own on each.
        frame = rows.frame
        return "factor" not in frame or (
            combined(frame, "pair").max() == combined(frame, "pair", "group 2").max()
        )

    @classmethod
    def assumed_independent(cls, rows: Rows, outcome: Outcome, observed: Any) -> None:
        return None

    @classmethod
    def refuse_too_few(cls, layout: Layout, scatter: Scatter) -> None:
        name = layout.names["pair"]
        if "person" not in layout.rows:
            raise Refusal(
                f"No {name} is in more than one group, so nothing is paired. If rows "
                f"within a group share a {name}, use --unit in place of --pair."
            )
        if scatter.units[1] < 1:
            raise Refusal(
                f"Only one {name} links the groups, which says nothing of how much a "
                "difference varies. Add more."
            )
        super().refuse_too_few(layout, scatter)

    @classmethod
    def notes(cls, layout: Layout, scatter: Scatter) -> list[str]:
        name, notes = layout.names["pair"], super().notes(layout, scatter)
        people = layout.rows["person"].to_numpy()
        times = np.bincount(
            np.unique(people * len(layout.groups) + layout.codes) // len(layout.groups)
        )
        if short := int((times < times.max()).sum()):
            notes.append(
                f"Kept each {name} that lacks a condition ({short:,} of "
                f"{len(times):,}). That is sound unless values went missing for being "
                "high or low."
            )
        if "unit" in layout.rows:
            notes.append(
                f"Several rows for one {name} in one group are taken for repeats."
            )
        return notes

    def groups(self) -> list[Group]:
        rows = self.layout.rows
        people = rows.groupby("group", observed=True)["person"].nunique().tolist()
        return [
            replace(g, units=n) for g, n in zip(super().groups(), people, strict=True)
        ]

    def effects(
        self, i: int, js: np.ndarray
    ) -> tuple[list[Estimate | None], np.ndarray]:
        """Give d in units of the sd of one person's differences, as for whole pairs."""
        ds = self.outcome.effects(self.with_sigma(2, 0), i, js)[0]
        return ds, self.outcome.effects(self.with_sigma(1, 0), i, js)[1]

    def words(self) -> Words:
        words, name = super().words(), self.layout.names["pair"]
        within = f"Here Cohen's d uses the spread of differences within one {name}."
        people = self.layout.rows["person"].nunique()
        return replace(
            words,
            sample=f"{words.sample} from {people:,} {plural(name)}",
            units=plural(name),
            new=f"Take one new {name}, measured under both.",
            pair_definitions=(*words.pair_definitions, within),
        )

    def sd_names(self) -> dict[str, str]:
        name = self.layout.names["pair"]
        return {
            "omega": f"spread between {plural(name)}",
            "tau": f"spread of one {name} from group to group",
            "sigma": "spread of what is left",
        }
