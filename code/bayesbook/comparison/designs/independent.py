"""Independent rows, in groups that have nothing to do with one another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from scipy.special import chdtrc, ndtr, ndtri

from bayesbook.comparison import chances
from bayesbook.comparison.data import Rows, covariate_names
from bayesbook.comparison.model import Fit, Model
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import Option, Request
from bayesbook.comparison.outcomes import Outcome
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
from bayesbook.conventions import INTERVAL

MAX_EXACT_GROUPS = 6  # beyond this, probabilities are counted in the draws
UNLIKELY = 0.01  # how seldom luck alone may pass for a spread among many groups

type Pairings = Sequence[tuple[int, Sequence[int]]]
"""Groups by position, each with those that it is to be compared with."""


@dataclass(frozen=True, eq=False)
class Independent:
    """The plain design, on which the others build.

    Its class methods take rows to a model. An instance summarises the fit.

    Attributes
    ----------
    model_option
        The value of ``--model`` that asks for it, if one does.
    observing
        What `observe` must be told besides, to find this design again.
    """

    outcome: Outcome
    observed: Observations
    fit: Fit
    threshold: float | None = None

    name: ClassVar[str] = "independent"
    model_option: ClassVar[str] = ""
    options: ClassVar[tuple[Option, ...]] = ()
    observing: ClassVar[Mapping[str, Any]] = {}

    @classmethod
    def claims(cls, request: Request, outcome: Outcome, rows: Rows) -> bool:
        """Tell whether the options ask for this design, and it can take the rows."""
        return True

    @classmethod
    def complete(cls, rows: Rows) -> Rows:
        """Leave out rows that are no use without others."""
        return rows

    @classmethod
    def collect(cls, rows: Rows, outcome: Outcome) -> Observations:
        return outcome.collect(rows)

    @classmethod
    def assumed_independent(
        cls, rows: Rows, outcome: Outcome, observed: Any
    ) -> Rows | None:
        """Give any rows that the model takes to be independent, on its scale."""
        return replace(
            rows, frame=rows.frame.assign(value=outcome.scale.forward(rows["value"]))
        )

    @classmethod
    def model(cls, outcome: Outcome, observed: Observations) -> Model:
        """State the model, with its default priors."""
        scale = outcome.scale
        groups = {
            label: scale.forward(values) for label, values in observed.groups.items()
        }
        model = cls.likelihood(outcome, replace(observed, groups=groups), observed)
        return replace(
            model,
            title=f"{model.title} model" + (" of the logarithms" if scale.log else ""),
            about=model.about.format(values=f"Each group's {scale.values}"),
            preamble=outcome.loading(model) + model.preamble,
        )

    def unadjusted(self, rows: Rows) -> Rows:
        """Give the rows as they would be had their covariates not been recorded."""
        covariates = covariate_names(rows.names)
        names = {k: v for k, v in rows.names.items() if k not in covariates}
        return replace(rows, names=names)

    @classmethod
    def likelihood(
        cls, outcome: Outcome, data: Observations, recorded: Observations
    ) -> Model:
        return outcome.separate(data, recorded)

    def words(self) -> Words:
        words = self.outcome.words(self.fit.model)
        return replace(words, sample=words.sample.format(n=self.observed.sizes.sum()))

    def groups(self) -> list[Group]:
        """Summarise every group."""
        locations = self.outcome.scale.locations(self.draws, self.means)
        fields: dict[str, Any] = {"location": locations}
        fields |= self.outcome.details(self.seen)
        lone = len(locations) == 1 and not self.fit.model.unbounded
        above = self._above() if lone else None
        return [
            Group(
                name,
                int(size),
                above_threshold=above,
                **{k: v[i] for k, v in fields.items()},
            )
            for i, (name, size) in enumerate(
                zip(self.labels, self.observed.sizes, strict=True)
            )
        ]

    def contrasts(self, i: int, others: Sequence[int]) -> list[Contrast]:
        """Compare the group in one position with those in some others."""
        fit, scale, by, js = (
            self.fit,
            self.outcome.scale,
            self.threshold,
            np.array(others),
        )
        gaps = self.in_units[i] - self.in_units[js]
        tame = self.tame[i] & self.tame[js]
        differences = scale.gaps(gaps, fit.means[i] - fit.means[js], tame)
        ratios = scale.ratios(fit.locations, i, js)
        ds, superiority = self.effects(i, js)
        p_greater = self._leads(i, js, gaps, 0, new=False)[0].tolist()
        new, counted = superiority[None], np.zeros(len(js), bool)
        if by is not None:
            located = self._leads(i, js, gaps, by, new=False).T.tolist()
            new = np.vstack([new, self._leads(i, js, None, by, new=True)])
        if self.countable and self.outcome.countable:
            new, counted = self._counter.reconcile(i, js, new, by)
        found = []
        for k, (superior, *leads) in enumerate(new.T.tolist()):
            ahead, behind = map(Chances, located[k], leads) if leads else (None, None)
            first, second = self.labels[i], self.labels[js[k]]
            found.append(
                Contrast(
                    first,
                    second,
                    differences[k],
                    ds[k],
                    p_greater[k],
                    superior,
                    ratios[k],
                    ahead,
                    behind,
                    bool(counted[k]),
                )
            )
        return [self.outcome.amended(fit, pair) for pair in found]

    def effects(
        self, i: int, js: np.ndarray
    ) -> tuple[list[Estimate | None], np.ndarray]:
        """Give Cohen's d, if there is one, and the probability of superiority."""
        return self.outcome.effects(self.seen, i, js)

    def terms(self) -> dict[str, Estimate]:
        """Summarise the parameters that belong to no group, by what they mean."""
        return {}

    def gaps(self, i: int, j: int) -> np.ndarray:
        """Give draws of one group's location less another's, in the data's units."""
        return self.in_units[i] - self.in_units[j]

    def within(self, pairs: Pairings) -> list[Level]:
        """Compare some pairs of groups at each level of a second factor."""
        return []

    def interactions(self, pairs: Pairings) -> list[Interaction]:
        """Compare those comparisons."""
        return []

    def ranking(self) -> list[int]:
        """Give the groups' positions, from the best to the worst."""
        if len(self.labels) == 2:
            gaps = np.diff(self.in_units[::-1], axis=0)
            ahead = self._leads(0, np.array([1]), gaps, 0, new=False)[0, 0] >= 0.5
            return [0, 1] if ahead == (self.sign > 0) else [1, 0]
        by_median = self.words().by_median
        points = np.median(self.draws, axis=1) if by_median else self.means
        return np.argsort(-self.sign * points, kind="stable").tolist()

    def p_highest(self, sign: int = 1) -> Sequence[float | None]:
        """Give each group's probability of the highest `sign` × location, if known."""
        if self.fit.model.unbounded:
            return [None] * len(self.labels)
        winners = (sign * self.draws).argmax(axis=0)
        return (
            np.bincount(winners, minlength=len(self.labels)) / len(winners)
        ).tolist()

    def population(self) -> dict[str, Estimate]:
        """Summarise what the groups are drawn from, if they are."""
        return {}

    def luck(self) -> bool:
        """Tell whether groups that were all alike might well look this far apart.

        Each group gets the normal score at which its posterior meets the common
        value. Luck is ruled out if they are too large together, or one is by itself.
        """
        bounded = ~np.isin(self.labels, self.fit.model.unbounded)
        draws = np.sort(self.draws[bounded], axis=1)
        count, size = draws.shape
        if count < 3:
            return False
        low, middle, high = draws[:, [size // 6, size // 2, -size // 6]].T
        widths = (high - low) / (high - low).max()
        common = np.average(middle, weights=widths.clip(1e-100) ** -2)
        scores = ndtri(((draws < common).sum(axis=1) + 0.5) / (size + 1))
        # Beyond the last draw, carry on in proportion.
        furthest = np.where(middle > common, draws[:, 0], draws[:, -1])
        with np.errstate(divide="ignore", invalid="ignore"):
            scores = scores * np.fmax((common - middle) / (furthest - middle), 1)
        together = chdtrc(count - 1, scores @ scores)
        alone = 2 * count * ndtr(-np.abs(scores).max())
        bar = UNLIKELY if count > MAX_EXACT_GROUPS else 1 - INTERVAL
        return bool(2 * min(together, alone) > bar)

    def pictures(self, names: list[str]) -> tuple[Picture, Check]:
        """Picture the data of some groups, and the predictive check."""
        check = self.outcome.check(self.fit, names, np.random.default_rng(0))
        return self.outcome.picture(self.observed, names), check

    @property
    def sign(self) -> int:
        return self.outcome.sign

    @cached_property
    def labels(self) -> list[str]:
        return list(self.observed.groups)

    @property
    def draws(self) -> np.ndarray:
        """Of each group's location, on the model's scale."""
        return self.fit.locations

    @property
    def means(self) -> np.ndarray:
        return self.fit.means

    @property
    def seen(self) -> Fit:
        """The fit as its outcome knows fits, with parameters for each group."""
        return self.fit

    @property
    def countable(self) -> bool:
        """Whether chances about new observations can be counted in the values."""
        return True

    @property
    def quadrature(self) -> tuple[bool, bool]:
        return self.fit.model.quadrature

    @cached_property
    def in_units(self) -> np.ndarray:
        return self.outcome.scale.back(self.draws)

    @cached_property
    def _new(self) -> np.ndarray:
        return self.outcome.scale.back(self.fit.new)

    @cached_property
    def tame(self) -> np.ndarray:
        return self.outcome.scale.tame(self.draws)

    @cached_property
    def _counter(self) -> chances.Counter:
        unmodelled = self.outcome.unmodelled(self.fit.model.data)
        return chances.Counter([*self.observed.groups.values()], unmodelled)

    def _leads(
        self, i: int, js: np.ndarray, gaps: np.ndarray | None, by: float, new: bool
    ) -> np.ndarray:
        """Give the chances that `i` leads by more than `by`, and that others do."""
        posterior, labels = self.fit.posterior, self.labels
        if not (posterior and self.quadrature[new] and len(labels) <= MAX_EXACT_GROUPS):
            gaps = self._new[i] - self._new[js] if gaps is None else gaps
            return np.array([(gaps > by).mean(axis=1), (gaps < -by).mean(axis=1)])
        transform = self.outcome.scale.transform if by else None

        def lead(first: int, second: int) -> float:
            return posterior.probability_greater(
                labels[first], labels[second], by, new, transform
            )

        if by or new:
            return np.array([[lead(i, j) for j in js], [lead(j, i) for j in js]])
        # Two locations are never exactly equal.
        ahead = np.array([lead(i, j) if i < j else 1 - lead(j, i) for j in js])
        return np.array([ahead, 1 - ahead])

    def _above(self) -> Chances | None:
        """Give a lone group's chances of lying above the threshold."""
        if (by := self.threshold) is None:
            return None
        new = float(np.mean(self._new[0] > by))
        if self.countable and self.outcome.countable:
            [values], [unmodelled] = (
                self.observed.groups.values(),
                self._counter.unmodelled,
            )
            [new], _ = chances.of_one(values, [new], [(1, by)], unmodelled, half=False)
        return Chances(float(np.mean(self.in_units[0] > by)), new)
