"""Pairs, such as before and after. What is modelled is the difference within each."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from shlex import quote
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr, stdtr

from bayesbook.comparison import chances, estimates, options, priors
from bayesbook.comparison.data import Rows
from bayesbook.comparison.designs.independent import Independent
from bayesbook.comparison.engines import exact
from bayesbook.comparison.model import Fit, Model
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import Request
from bayesbook.comparison.outcomes import Outcome
from bayesbook.comparison.outcomes.measurements import Measurements
from bayesbook.comparison.pictures import MAX_DOTS
from bayesbook.comparison.records import (
    Chances,
    Check,
    Contrast,
    Group,
    Links,
    Picture,
    Words,
)
from bayesbook.errors import Refusal

DIFFERENCE = "difference"  # the one group of the model


@dataclass(frozen=True, eq=False)
class Pairs(Observations):
    """Two groups whose values line up by pair."""

    def table(self) -> pd.DataFrame:
        """Give a row for each pair, with the columns ``first`` and ``second``."""
        return pd.DataFrame(
            dict(zip(("first", "second"), self.groups.values(), strict=True))
        )


class Paired(Independent):
    """What ``--pair`` and ``--versus`` ask for."""

    name = "paired"
    options = (
        options.column(
            "pair", "labels", "the person or pair that links rows across groups"
        ),
        options.column("versus", "numbers", "the other half, when each row is a pair"),
    )

    @classmethod
    def claims(cls, request: Request, outcome: Outcome, rows: Rows) -> bool:
        if "versus" in request or "pair" not in request:
            return "versus" in request
        others = {"adjust", "shared_scale"} & set(request) or "factor" in rows.frame
        if (
            others
            or request.get("model") == "hierarchical"
            or not isinstance(outcome, Measurements)
        ):
            return False
        frame = rows.frame
        if frame["group"].nunique() != 2 or frame.duplicated(["pair", "group"]).any():
            return False
        # Only the linear model keeps half a pair, but it has no prior for a gap.
        whole = request.get("whole_pairs", "mu" in priors.named(request["priors"]))
        return whole or not outcome.linear or len(frame) == 2 * frame["pair"].nunique()

    @classmethod
    def complete(cls, rows: Rows) -> Rows:
        if "versus" in rows.names:
            return rows
        pairs = rows.frame["pair"].array.codes
        alone = np.bincount(pairs)[pairs] < 2
        return rows.without(alone, "the other half of the pair is missing")

    @classmethod
    def collect(cls, rows: Rows, outcome: Outcome) -> Observations:
        halves, _ = _halves(rows)
        if "frequency" in rows.names:
            halves = {
                g: v.repeat(rows["frequency"].astype(int)) for g, v in halves.items()
            }
        order = np.lexsort([halves[label] for label in sorted(halves)])
        groups = {label: halves[label][order] for label in sorted(halves)}
        return Pairs("value" if "versus" in rows.names else rows.names["value"], groups)

    @classmethod
    def assumed_independent(cls, rows: Rows, outcome: Outcome, observed: Any) -> Rows:
        halves, places = _halves(rows)
        if "versus" in rows.names:
            _refuse_two_lists(rows)
        gaps = np.subtract(*map(outcome.scale.forward, halves.values()))
        one = pd.Categorical.from_codes(np.zeros(len(gaps), int), [DIFFERENCE])
        frame = rows.frame.iloc[places].assign(value=gaps, group=one)
        return replace(rows, frame=frame, others=rows.others.iloc[places])

    @classmethod
    def model(cls, outcome: Outcome, observed: Observations) -> Model:
        scale = outcome.scale
        if observed.sizes[0] < 2 and not {"mu", "sigma"} <= set(
            outcome.request.get("priors", ())
        ):
            raise Refusal("One pair says nothing about spread. Add more pairs.")
        first, second = map(scale.forward, observed.groups.values())
        # Rounding lets 1.1 − 1.0 and 2.1 − 2.0 be the tie that they are.
        digits = 13 - math.floor(math.log10(np.abs([first, second]).max() or 1))
        gaps = np.sort((first - second).round(digits))
        model = outcome.separate(
            Observations(observed.value, {DIFFERENCE: gaps}), observed
        )
        columns = (scale.code.format(f'data["{half}"]') for half in ("first", "second"))
        within = f"{scale.differences} within pairs"
        return replace(
            model,
            title=f"{model.title} model of the {within}",
            about=model.about.format(values=f"The {within}"),
            preamble="data = observed.table()\n"
            f'data["group"] = pd.Categorical(["{DIFFERENCE}"] * len(data))\n'
            f'data["value"] = ({" - ".join(columns)}).round({digits})\n'
            + model.preamble,
            signless=True,
        )

    def words(self) -> Words:
        words = self.outcome.words(self.fit.model)
        usually = "on average" if words.location == "mean" else "typically"
        return replace(
            words,
            sample=f"{self.observed.sizes[0]:,} pairs",
            lead=f"Within a pair, {{first}} is {usually} about {{gap}} than {{second}}",
            gap_title="Difference within pairs",
            new="Pairs vary. Take a new one.",
            pair_definitions=(
                "Here Cohen's d uses the spread of the differences within pairs.",
                *words.pair_definitions,
            ),
        )

    def groups(self) -> list[Group]:
        """Describe each half by a fit of its own, if it has one."""
        found = []
        for name, values in self.observed.groups.items():
            if values.min() == values.max():  # such as a baseline of zero
                found.append(Group(name, len(values), None))
                continue
            try:
                found += _alone(
                    self.outcome, self.observed.value, name, values
                ).groups()
            except Refusal:  # What is wrong with one half need not spoil the pairs.
                found.append(Group(name, len(values), None))
        return found

    def contrasts(self, i: int, others: Sequence[int]) -> list[Contrast]:
        """Compare the halves. Cohen's d is in units of the differences' scale."""
        fit, scale, by, sign = self.fit, self.outcome.scale, self.threshold, 1 - 2 * i
        mu, sigma = sign * fit.draws["mu"], fit.draws["sigma"]
        gaps = sign * self._gaps(new=False)
        tame = scale.tame(mu) & scale.tame(self._level.locations if scale.log else mu)
        [difference] = scale.gaps(gaps, sign * fit.means, tame)
        [ratio] = scale.ratios(np.vstack([mu, 0 * mu]), 0, np.array([1]))
        robust = "nu" in fit.draws
        # A Student-t scale can be near 0 with two pairs, and any scale with one.
        [d] = estimates.of_rows(mu / sigma, finite=self.observed.sizes[0] > 1 + robust)
        positive = stdtr(fit.draws["nu"], mu / sigma) if robust else ndtr(mu / sigma)

        modelled, margins = [float(positive.mean())], [(1, 0.0)]
        if by is not None:
            new = sign * self._gaps(new=True)
            modelled += [float(np.mean(new > by)), float(np.mean(-new > by))]
            margins += [(1, by), (-1, by)]
        seen = sign * np.subtract(*self.observed.groups.values())
        unmodelled = any(
            self.outcome.unmodelled(Observations("", {"": np.sort(each * values)}))[0]
            for values in fit.model.data.groups.values()
            for each in (1, -1)
        )
        (superiority, *leads), counted = chances.of_one(
            seen, modelled, margins, unmodelled, half=True
        )
        ahead = behind = None
        if by is not None:
            located = (float(np.mean(each * gaps > by)) for each in (1, -1))
            ahead, behind = map(Chances, located, leads)
        names = self.labels[i], self.labels[1 - i]
        p_greater = float(np.mean(mu > 0))
        return [
            Contrast(
                *names,
                difference,
                d,
                p_greater,
                superiority,
                ratio,
                ahead,
                behind,
                counted,
            )
        ]

    def ranking(self) -> list[int]:
        return [0, 1] if self.p_highest(self.sign)[0] >= 0.5 else [1, 0]

    def gaps(self, i: int, j: int) -> np.ndarray:
        return (j - i) * self._gaps(new=False)[0]

    def p_highest(self, sign: int = 1) -> list[float]:
        ahead = float(np.mean(sign * self.fit.draws["mu"] > 0))
        return [ahead, 1 - ahead]

    def luck(self) -> bool:
        return False

    def pictures(self, names: list[str]) -> tuple[Picture, Check]:
        scale, observed = self.outcome.scale, self.observed
        step = math.ceil(observed.sizes[0] / MAX_DOTS)
        halves = {
            n: scale.drawn(scale.forward(observed.groups[n][::step])) for n in names
        }
        caption = "The observations, with a line joining each pair."
        if step > 1:
            caption += f" At most {MAX_DOTS} pairs are drawn."
        alt = "Two rows of dots, with a line for each pair."
        check = self.outcome.check(self.fit, [DIFFERENCE], np.random.default_rng(0))
        title = (" over " if scale.log else " minus ").join(self.labels)
        xlabel = f"{'Ratio' if scale.log else 'Difference'} within pairs"
        values = {title: check.picture.values[DIFFERENCE]}
        check = replace(
            check,
            picture=replace(check.picture, values=values, xlabel=xlabel),
            misfits=dict(zip([title], check.misfits.values(), strict=False)),
        )
        return Links(halves, observed.value, caption, alt, scale.log), check

    @cached_property
    def _level(self) -> Fit:
        """A fit of each pair's geometric mean, which turns a ratio into a gap."""
        first, second = self.observed.groups.values()
        means = np.sqrt(first) * np.sqrt(second)
        return _alone(Measurements({"log": True}), "", "means of the pairs", means).fit

    def _gaps(self, new: bool) -> np.ndarray:
        """Give draws of the difference within pairs, in the data's units."""
        scale, gaps = self.outcome.scale, self.fit.new if new else self.fit.draws["mu"]
        if not scale.log:
            return gaps
        level = (self._level.new if new else self._level.locations)[:, : gaps.shape[1]]
        return scale.back(level + gaps / 2) - scale.back(level - gaps / 2)


def _alone(outcome: Outcome, value: str, name: str, values: np.ndarray) -> Independent:
    if len(values) < 2:
        raise Refusal("One pair says nothing about spread. Add more pairs.")
    one = Observations(value, {name: np.sort(values)})
    return Independent(
        outcome, one, exact.fit(Independent.model(outcome, one), 0, stream=1)
    )


def _halves(rows: Rows) -> tuple[dict[str, np.ndarray], np.ndarray]:
    """Give the two halves by label, and the place of a row from each pair."""
    if "versus" in rows.names:
        halves = {rows.names[role]: rows[role] for role in ("value", "versus")}
        return halves, np.arange(len(rows.frame))
    places = np.split(np.lexsort((rows.frame["pair"].array.codes, rows.codes)), 2)
    return {rows.labels[rows.codes[p[0]]]: rows["value"][p] for p in places}, places[0]


def _refuse_two_lists(rows: Rows) -> None:
    """Refuse columns that are lists of different lengths, with no sign of pairing."""
    if len(rows.dropped) != 1 or not pd.api.types.is_integer_dtype(rows.frame.index):
        return
    [rest], size = rows.dropped, len(rows.frame)
    one_ends = (rest[["value", "versus"]].notna().sum(axis=1) == 1).all()
    if not (one_ends and rest.index.min() > rows.frame.index.max()):
        return
    with np.errstate(all="ignore"):
        r = rows.frame["value"].corr(rows.frame["versus"]) if size > 2 else np.nan
        if stdtr(size - 2, -r * np.sqrt((size - 2) / (1 - r * r))) < 0.01:
            return
    first, second = rows.names["value"], rows.names["versus"]
    raise Refusal(
        f"From row {rest.index.min()} on, only one of {first!r} and {second!r} has "
        "values, and above it they do not rise and fall together. If they are two "
        f"separate groups, use --value {quote(first)} --value {quote(second)}. "
        "If the rows are pairs, delete the incomplete ones."
    )
