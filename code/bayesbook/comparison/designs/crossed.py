"""Two factors: the groups of the first, overall and at each level of the second.

Each combination is a *cell*, and is a group to whichever other design fits them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import Any, ClassVar

import numpy as np
import pandas as pd

from bayesbook.comparison.data import Rows
from bayesbook.comparison.designs.independent import Independent, Pairings
from bayesbook.comparison.linear.layout import MAX_COEFFICIENTS
from bayesbook.comparison.records import (
    Chances,
    Check,
    Contrast,
    Estimate,
    Group,
    Interaction,
    Level,
    Picture,
    Words,
)
from bayesbook.errors import Refusal
from bayesbook.sheets import cells

_SIDES = "first_over_second", "second_over_first"

type Cells = dict[str, dict[str, str]]
"""For each level of the second factor, the label of each group's cell."""


def split(rows: Rows) -> tuple[Rows, Cells]:
    """Make the cells the groups, and keep the first factor as ``factor``."""
    first, second = (rows.frame[role].array for role in ("group", "group 2"))
    name, width = rows.names["group 2"], len(second.categories)
    keys, codes = np.unique(
        first.codes.astype(int) * width + second.codes, return_inverse=True
    )
    if len(keys) > MAX_COEFFICIENTS:
        raise Refusal(
            f"The two factors make {len(keys):,} combinations, and the limit is "
            f"{MAX_COEFFICIENTS}. If {name!r} is a measurement, give it to --adjust."
        )
    pairs = [(first.categories[k // width], second.categories[k % width]) for k in keys]
    labels = [f"{group}, {name} {level}" for group, level in pairs]
    found: Cells = {level: {} for level in _in_order({level for _, level in pairs})}
    for (group, level), label in zip(pairs, labels, strict=True):
        found[level][group] = label
    frame = rows.frame.assign(factor=first, group=pd.Categorical(labels)[codes])
    return replace(rows, frame=frame).noting(
        *_gaps(found, rows.names["group"], name)
    ), found


def _in_order(levels: set[str]) -> list[str]:
    numbers = pd.to_numeric(pd.Series(sorted(levels), sorted(levels)), "coerce")
    return (numbers if numbers.hasnans else numbers.sort_values()).index.tolist()


def _gaps(found: Cells, first: str, second: str) -> list[str]:
    """Explain any empty cells, and refuse factors that cannot be told apart."""
    groups = sorted({group for each in found.values() for group in each})
    for name, count in ((first, len(groups)), (second, len(found))):
        if count == 1:
            raise Refusal(f"{name!r} has only one level. Leave out --group {name}.")
    empty = [f"{g}, {second} {b}" for b in found for g in groups if g not in found[b]]
    whole = [level for level, each in found.items() if len(each) == len(groups)]
    if not whole:
        raise Refusal(
            f"There are no rows for {cells.some(empty, 3)}, and no level of {second!r} "
            f"has every {first}. So the groups cannot all be compared on equal terms. "
            f"--exclude some, or give {second!r} to --adjust, which assumes that it "
            "has the same effect in every group."
        )
    note = (
        f"There are no rows for {cells.some(empty, 3)}, and nothing is said of what is "
        f"empty. The overall figures use only {second} {cells.some(whole, 6)}, where "
        "every group has rows."
    )
    return [note] if empty else []


@dataclass(frozen=True, eq=False, kw_only=True)
class Crossed(Independent):
    """What a second ``--group`` asks for. Each level counts equally in an average."""

    inner: Independent
    cells: Cells
    factor: str

    name: ClassVar[str] = "crossed"

    @classmethod
    def around(cls, inner: Independent, cells: Cells, factor: str) -> "Crossed":
        given = inner.outcome, inner.observed, inner.fit, inner.threshold
        return cls(*given, inner=inner, cells=cells, factor=factor)

    def groups(self) -> list[Group]:
        locations = self.outcome.scale.locations(self.draws, self.means)
        own = dict(zip(self.inner.labels, self.cell_groups, strict=True))

        def total(name: str, field: str) -> Any:
            found = [
                getattr(own[c[name]], field) for c in self.cells.values() if name in c
            ]
            return None if None in found else sum(found)

        return [
            Group(name, total(name, "n"), location, observed=total(name, "observed"))
            for name, location in zip(self.labels, locations, strict=True)
        ]

    def contrasts(self, i: int, others: Sequence[int]) -> list[Contrast]:
        scale, js, by = self.outcome.scale, np.array(others), self.threshold
        gaps = self.in_units[i] - self.in_units[js]
        tame = self.tame[i] & self.tame[js]
        differences = scale.gaps(gaps, self.means[i] - self.means[js], tame)
        levels = [self.inner.contrasts(own[i], own[js]) for own in self._whole.T]
        found = []
        for k, ratio in enumerate(scale.ratios(self.draws, i, js)):
            first, second = self.labels[i], self.labels[js[k]]
            # New observations are compared at one level, picked at random.
            each = [level[k] for level in levels]
            wins = float(np.mean([c.superiority for c in each]))
            ahead = float(np.mean(gaps[k] > 0))
            pair = Contrast(first, second, differences[k], None, ahead, wins, ratio)
            leads: dict[str, Any] = {"counted": any(c.counted for c in each)}
            for way, side in zip((1, -1), _SIDES, strict=True):
                if by is not None:
                    new = np.mean([getattr(c, side).new_observation for c in each])
                    leads[side] = Chances(
                        float(np.mean(way * gaps[k] > by)), float(new)
                    )
            found.append(self.outcome.amended(self.fit, replace(pair, **leads)))
        return found

    def within(self, pairs: Pairings) -> list[Level]:
        found = []
        for level, own in self.cells.items():
            places = {name: self.inner.labels.index(own[name]) for name in sorted(own)}
            groups = [replace(self.cell_groups[j], name=g) for g, j in places.items()]
            contrasts = []
            for i, js in pairs:
                first = self.labels[i]
                others = [self.labels[j] for j in js if self.labels[j] in own]
                if first in own and others:
                    each = self.inner.contrasts(
                        places[first], [places[g] for g in others]
                    )
                    contrasts += [
                        replace(pair, first=first, second=second)
                        for pair, second in zip(each, others, strict=True)
                    ]
            found.append(Level(level, tuple(groups), tuple(contrasts)))
        return found

    def interactions(self, pairs: Pairings) -> list[Interaction]:
        scale, draws, found = self.outcome.scale, self.inner.draws, []
        signs = np.array([1, -1, -1, 1])
        for pair in ((self.labels[i], self.labels[j]) for i, js in pairs for j in js):
            both = [level for level, own in self.cells.items() if set(pair) <= set(own)]
            for levels in combinations(both, 2):
                four = [
                    self.inner.labels.index(self.cells[b][a])
                    for b in levels
                    for a in pair
                ]
                gap, ratio = signs @ self.inner.in_units[four], None
                exact = signs @ self.inner.means[four]
                tame = self.inner.tame[four].all(keepdims=True)
                [difference] = scale.gaps(gap[None], np.array([exact]), tame)
                if scale.log:  # On this scale, no interaction means equal ratios.
                    gap = signs @ draws[four]
                    [ratio] = scale.ratios(np.array([gap, 0 * gap]), 0, np.array([1]))
                found.append(
                    Interaction(
                        *pair, levels, difference, ratio, float(np.mean(gap > 0))
                    )
                )
        return found

    def unadjusted(self, rows: Rows) -> Rows:
        return self.inner.unadjusted(rows)

    def terms(self) -> dict[str, Estimate]:
        return self.inner.terms()

    def words(self) -> Words:
        words = self.inner.words()
        equal = f"In the overall figures, each level of {self.factor} counts equally."
        return replace(
            words,
            by=self.factor,
            poolable=False,
            definitions=(*words.definitions, equal),
        )

    def pictures(self, names: list[str]) -> tuple[Picture, Check]:
        shown = [
            own[name] for own in self.cells.values() for name in names if name in own
        ]
        return self.inner.pictures(shown)

    @cached_property
    def labels(self) -> list[str]:
        return sorted({group for own in self.cells.values() for group in own})

    @cached_property
    def cell_groups(self) -> list[Group]:
        return self.inner.groups()

    @cached_property
    def draws(self) -> np.ndarray:
        return self.inner.draws[self._whole].mean(axis=1)

    @cached_property
    def means(self) -> np.ndarray:
        return self.inner.means[self._whole].mean(axis=1)

    @property
    def quadrature(self) -> tuple[bool, bool]:
        return False, False

    @cached_property
    def _whole(self) -> np.ndarray:
        """The places of each group's cells, at the levels that every group has."""
        whole = [own for own in self.cells.values() if len(own) == len(self.labels)]
        return np.array(
            [[self.inner.labels.index(own[g]) for own in whole] for g in self.labels]
        )
