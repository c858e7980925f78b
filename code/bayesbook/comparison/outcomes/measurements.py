"""Measurements: normal in each group, with a mean and a standard deviation."""

from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import numpy as np

from bayesbook import effects, exact
from bayesbook.comparison import estimates, misfit, pictures, scales, scripts
from bayesbook.comparison.data import Rows
from bayesbook.comparison.model import Fit, Model
from bayesbook.comparison.normal import code, defaults, shapes, ties
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import MODEL, Option, Request
from bayesbook.comparison.outcomes.outcome import Outcome
from bayesbook.comparison.priors import Priors
from bayesbook.comparison.records import Check, Estimate, Words
from bayesbook.exact import HalfCauchy, predictive
from bayesbook.sheets import cells

EFFECT_DRAWS = 500  # for Cohen's d and superiority, when many pairs are wanted at once

_ABOUT = (
    "{values} follow a normal distribution with mean mu and standard deviation sigma."
)


class Measurements(Outcome):
    """The default: any column of numbers."""

    name = "measurements"
    model = "normal"
    linear = True
    options: ClassVar[tuple[Option, ...]] = (
        Option("shared_scale", "one sigma for all groups", section=MODEL),
    )

    def __init__(self, request: Request):
        super().__init__(request)
        if "log" in request:
            self.scale = scales.Log()

    @classmethod
    def claims(cls, request: Request, rows: Rows | None) -> bool:
        return True

    @property
    def shared(self) -> bool:
        return "shared_scale" in self.request

    def checked(self, rows: Rows) -> Rows:
        for role in {"value", "versus"} & set(rows.names):
            values = rows[role]
            if self.scale.log:
                rows.refuse(role, values <= 0, "has no logarithm. Leave out --log")
            else:
                rows.refuse_extremes(role)
        return rows

    def separate(self, data: Observations, recorded: Observations) -> Model:
        data, preamble, notes = self.untied(data, recorded)
        breadth = partial(defaults.breadth, recorded, self.scale)
        if self.shared:
            priors = defaults.shared(data, breadth)
        else:
            floors = self.floors(data)
            priors = defaults.separate(data, breadth, floors)
            notes += shapes.tail_notes(list(floors)) + shapes.size_notes(data)
        return Model(
            "Normal",
            _ABOUT,
            data,
            priors,
            partial(solve, exact.normal_groups, shared_sigma=self.shared),
            partial(code.separate, data),
            preamble,
            quadrature=(True, True),
            notes=(*notes, *shapes.outlier_notes(data)),
        )

    def pooled(self, data: Observations, recorded: Observations) -> Model:
        data, preamble, notes = self.untied(data, recorded)
        return Model(
            "Hierarchical normal",
            f"{_ABOUT} The means come from a normal distribution with mean mu0 and "
            "standard deviation tau, so each group borrows from the others.",
            data,
            defaults.pooled(data, self.shared),
            partial(solve, exact.hierarchical_normal, shared_sigma=self.shared),
            partial(code.pooled, data),
            preamble,
            notes=(*notes, *([] if self.shared else shapes.size_notes(data))),
        )

    def loading(self, model: Model) -> str:
        return super().loading(model) + self.scale.setup

    def population(self, fit: Fit) -> dict[str, Estimate]:
        [mu0] = self.scale.locations(fit.draws["mu0"][None], None)
        groups = np.array([len(fit.model.data.groups)])
        return {
            "mu0": mu0,
            "tau": _scales(fit, "tau", fit.draws["tau"][None], groups)[0],
        }

    def details(self, fit: Fit) -> dict[str, list[Any]]:
        sizes = fit.model.data.sizes
        informing = np.full(len(sizes), sizes.sum()) if self.shared else sizes
        return {"scale": _scales(fit, "sigma", fit.of("sigma"), informing)}

    def effects(
        self, fit: Fit, i: int, js: np.ndarray
    ) -> tuple[list[Estimate | None], np.ndarray]:
        sizes = fit.model.data.sizes
        some = slice(EFFECT_DRAWS if len(sizes) > 100 else None)
        mu, sigma = fit.of("mu")[:, some], fit.of("sigma")[:, some]
        d = effects.cohens_d(mu[i], sigma[i], mu[js], sigma[js])
        # With one value in each group both scales may be near 0, and d boundless.
        finite = self.shared | (np.maximum(sizes[i], sizes[js]) > 1)
        return [*estimates.of_rows(d, finite=finite)], self.superiority(fit, i, js, d)

    def superiority(
        self, fit: Fit, i: int, js: np.ndarray, d: np.ndarray
    ) -> np.ndarray:
        return effects.probability_of_superiority(d).mean(axis=1)

    def unmodelled(self, data: Observations) -> np.ndarray:
        return np.array(
            [shapes.is_lopsided(v, not self.scale.log) for v in data.groups.values()]
        )

    def in_bambi(self) -> tuple[str, str, str]:
        return "value", "gaussian" if self.linear else "t", self.scale.setup

    def words(self, model: Model) -> Words:
        value = model.data.value
        return self.scale.reword(Words("mean", f"mean {value}", poolable=True), value)

    def check(self, fit: Fit, names: list[str], rng: np.random.Generator) -> Check:
        data, drawn = fit.model.data, self.scale.drawn

        def replicate(name: str) -> tuple[np.ndarray, np.ndarray]:
            values = data.groups[name][misfit.some_rows(len(data.groups[name]), rng)]
            some = pictures.some_draws(fit, name, rng)
            size = misfit.SIMULATIONS, len(values)
            return drawn(values), drawn(predictive.simulate(some, rng, size))

        return pictures.curves(names, replicate, data.value, self.scale.log)

    def floors(self, data: Observations) -> dict[str, float]:
        """Find the least sd to allow in groups too small to show theirs."""
        return {} if self.scale.log else defaults.floors(data)

    def untied(
        self, data: Observations, recorded: Observations
    ) -> tuple[Observations, str, list[str]]:
        """Spread the ties that would break the model, with the code and a note."""
        groups = data.groups
        tied = [
            g
            for g, values in groups.items()
            if len(values) > 1 and self.too_tied(values)
        ]
        if not tied or (self.shared and any(v[0] < v[-1] for v in groups.values())):
            return data, "", []
        everything = recorded.stacked()[1]
        step = ties.step(everything)
        steps = dict.fromkeys(groups, 0.0)
        for label in tied:
            at = np.median(recorded.groups.get(label, everything))
            steps[label] = self.scale.step(step, at)
            self.refuse_heap(label, groups[label], steps[label])
        spread_out = {
            g: ties.spread(v, steps[g]) if steps[g] else v for g, v in groups.items()
        }
        note = (
            f"Equal values in {cells.some(tied, 3)} were taken to be rounded to the "
            f"nearest {step:.6g}, and spread over that step."
        )
        return replace(data, groups=spread_out), ties.code([*steps.values()]), [note]

    def too_tied(self, values: np.ndarray) -> bool:
        """Tell whether a group's ties must be spread before it can be fitted."""
        return values[0] == values[-1]

    def refuse_heap(self, label: str, values: np.ndarray, step: float) -> None:
        """Refuse ties that rounding cannot account for, if the model would trip."""


def solve(
    solver: Any, data: Observations, priors: Priors, **options: Any
) -> exact.Posterior:
    """Hand observations to one of the solvers for measurements."""
    return solver(*data.for_solver(), **priors, **options)


def _scales(
    fit: Fit, name: str, draws: np.ndarray, sizes: np.ndarray
) -> list[Estimate]:
    """Summarise scales, which a half-Cauchy prior and few data leave no sd."""
    heavy = isinstance(scripts.each(fit.model.priors[name])[0], HalfCauchy)
    return estimates.of_rows(draws, finite=(sizes > 2) | (not heavy))
