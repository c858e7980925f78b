"""Measurements in a normal linear model: what several designs have in common."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, ClassVar

import numpy as np

from bayesbook import exact
from bayesbook.comparison import estimates, misfit, pictures
from bayesbook.comparison.data import Rows, covariate_names
from bayesbook.comparison.designs.independent import Independent
from bayesbook.comparison.linear import code
from bayesbook.comparison.linear.layout import Layout
from bayesbook.comparison.linear.scatter import Scatter
from bayesbook.comparison.model import Draws, Fit, Model
from bayesbook.comparison.normal import defaults
from bayesbook.comparison.observations import Observations, spread
from bayesbook.comparison.options import Request
from bayesbook.comparison.outcomes import Outcome
from bayesbook.comparison.priors import Priors
from bayesbook.comparison.records import Check, Estimate, Picture, Words
from bayesbook.errors import Refusal
from bayesbook.exact.linear import LinearModel
from bayesbook.exact.posterior import labelled
from bayesbook.messages import Advised
from bayesbook.sheets import cells


class Linear(Independent):
    """A mean for each group, with whatever covariates, units and people there are.

    Attributes
    ----------
    shared
        Whether new observations are compared within one person.
    """

    shared: ClassVar[bool] = False

    @classmethod
    def suits(cls, outcome: Outcome) -> bool:
        """Tell whether an outcome is one that this model can fit."""
        return outcome.linear and outcome.request.get("model") != "hierarchical"

    @classmethod
    def claims(cls, request: Request, outcome: Outcome, rows: Rows) -> bool:
        return "factor" in rows.frame and cls.suits(outcome)

    @classmethod
    def collect(cls, rows: Rows, outcome: Outcome) -> Observations:
        return Layout.of(rows)

    @classmethod
    def assumed_independent(
        cls, rows: Rows, outcome: Outcome, observed: Any
    ) -> Rows | None:
        if "frequency" in rows.names:
            return None
        x, y = observed.predictors(), outcome.scale.forward(rows["value"])
        rest = y - x @ np.linalg.solve(x.T @ x, x.T @ y)
        return replace(rows, frame=rows.frame.assign(value=rest))

    @classmethod
    def model(cls, outcome: Outcome, observed: Any) -> Model:
        scale = outcome.scale
        y = scale.forward(observed.rows["value"].to_numpy())
        scatter = Scatter.of(observed, y)
        cls.refuse_too_few(observed, scatter)
        if "unit" in observed.rows and not scatter.rows[0]:
            raise Refusal(
                "The rows of each unit are all the same, so they are copies and not "
                "readings. Keep one of each."
            )
        spreads, notes = np.ones(len(observed.groups)), []
        if "shared_scale" not in outcome.request:
            spreads = scatter.spreads(len(spreads))
        if np.ptp(spreads):
            pairs = [
                f"{g} {k:g}" for g, k in zip(observed.groups, spreads, strict=True)
            ]
            fact = (
                "The groups may not scatter alike, so each has its own multiple of the "
                f"standard deviations: {cells.some(pairs, 6)}."
            )
            notes.append(Advised(fact, "--shared-scale would make them equal."))
        priors = _priors(observed, scatter, spread(y))
        groups = {g: scale.forward(values) for g, values in observed.groups.items()}
        return Model(
            "Normal linear model" + (" of the logarithms" if scale.log else ""),
            _about(observed, scale.values),
            replace(observed, groups=groups),
            priors,
            partial(_Solved, y, spreads),
            partial(code.normal, observed, scale.setup, spreads),
            predict=partial(_simulate, cls.shared),
            known={"spread": spreads},
            notes=(*notes, *cls.notes(observed, scatter)),
        )

    @classmethod
    def refuse_too_few(cls, layout: Layout, scatter: Scatter) -> None:
        """Refuse a layout that leaves nothing by which to judge chance."""
        if scatter.units[1] < 1:
            raise Refusal(
                "The model has as many means and slopes as there are rows, so chance "
                "cannot be told from real differences. With one row for each "
                "combination of two factors, give the second to --adjust."
            )
        if not (scatter.units[0] or scatter.rows[0]):
            raise Refusal(
                "The groups and the other columns give every value exactly, which "
                "leaves nothing to be unsure of. Check the columns."
            )

    @classmethod
    def notes(cls, layout: Layout, scatter: Scatter) -> list[str]:
        few = "So few values are left to judge the scatter by that the priors matter."
        return [few] if scatter.units[1] < 3 else []

    def words(self) -> Words:
        words, layout = super().words(), self.layout
        if not layout.terms:
            return replace(words, poolable=False)
        return adjusted(words, layout)

    def terms(self) -> dict[str, Estimate]:
        draws = self.fit.draws
        found = self.layout.slopes(draws)
        found |= {
            name: draws[sd] for sd, name in self.sd_names().items() if sd in draws
        }
        summaries = estimates.of_rows(np.array([*found.values()]), clip=True)
        return dict(zip(found, summaries, strict=True))

    def sd_names(self) -> dict[str, str]:
        """Say what each of the model's standard deviations is of."""
        return {"sigma": "spread of what is left"}

    def pictures(self, names: list[str]) -> tuple[Picture, Check]:
        layout, scale, draws = self.layout, self.outcome.scale, self.fit.draws
        rng, y = (
            np.random.default_rng(0),
            scale.forward(layout.rows["value"].to_numpy()),
        )
        y = y - sum(layout.rows[x].to_numpy() * draws[x].mean() for x in layout.terms)

        def replicate(name: str) -> tuple[np.ndarray, np.ndarray]:
            i = self.labels.index(name)
            rows = np.flatnonzero(layout.codes == i)
            rows = rows[y[rows].argsort()][misfit.some_rows(len(rows), rng)]
            some, k = (
                pictures.some_draws(self.fit, name, rng),
                self.fit.model.known["spread"][i],
            )
            again = some["mu"] + k * some["sigma"] * rng.normal(
                size=(len(some["mu"]), len(rows))
            )
            for level, sd, times in (("unit", "tau", k), ("person", "omega", 1)):
                if (codes := layout.level(level)) is not None:
                    codes = np.unique(codes[rows], return_inverse=True)[1]
                    again += times * some[sd] * rng.normal(size=again.shape)[:, codes]
            return scale.drawn(y[rows]), scale.drawn(again)

        xlabel = layout.value + (", adjusted" if layout.terms else "")
        check = pictures.curves(names, replicate, xlabel, scale.log)
        return self.outcome.picture(layout, names), check

    @property
    def layout(self) -> Any:
        return self.observed

    @property
    def countable(self) -> bool:
        """Rows that share anything cannot be counted as if they were new."""
        return set(self.layout.rows) == {"group", "value"}

    @cached_property
    def seen(self) -> Fit:
        return self.with_sigma(1, 1)

    def with_sigma(self, within: float, between: float) -> Fit:
        """Give the fit with one sd for each group, from shares of its variances."""
        draws, spreads = self.fit.draws, self.fit.model.known["spread"][:, None]
        own = spreads**2 * (draws["sigma"] ** 2 + draws.get("tau", 0) ** 2)
        total = np.sqrt(within * own + between * draws.get("omega", 0) ** 2)
        return replace(self.fit, draws=draws | {"sigma": total})


def adjusted(words: Words, layout: Layout) -> Words:
    """Say what adjusting changes in the meaning of the results."""
    listed = " and ".join(covariate_names(layout.names).values())
    mix = (
        f"Each {words.location} is what the group would have with the whole "
        f"sample's mix of {listed}."
    )
    same = f"Single cases are compared at the same {listed}."
    return replace(
        words,
        poolable=False,
        adjusted=listed,
        definitions=(mix, *words.definitions),
        pair_definitions=(*words.pair_definitions, *[same] * words.singles),
    )


def _priors(layout: Layout, scatter: Scatter, breadth: float) -> Priors:
    sd, freedom = scatter.units
    if "unit" not in layout.rows:
        priors: Priors = {"sigma": defaults.sigma(sd, freedom, lambda: breadth)}
    else:
        # A prior like 1 / tau would pile up at zero. This is flat until past the sd
        # that the units' means show, and falls off beyond it.
        noise = scatter.rows[0] * np.mean(scatter.sizes**-0.5)
        width = 1.5 * max(sd, noise) if freedom > 1 else 3 * max(sd, breadth)
        priors = {
            "sigma": defaults.sigma(*scatter.rows, lambda: scatter.rows[0]),
            "tau": exact.HalfCauchy(float(width)),
        }
    if "person" in layout.rows:
        priors["omega"] = exact.HalfCauchy(max(scatter.people, sd, scatter.rows[0]))
    return priors


def _about(layout: Layout, values: str) -> str:
    parts = [f"The {values} are normal, with a mean mu for each group and an sd sigma."]
    if layout.terms:
        parts.append("Each covariate adds an effect that is the same in every group.")
    if "person" in layout.rows:
        who = layout.names.get("pair") or layout.names["unit"]
        parts.append(f"Each {who} adds an effect to all its rows, with sd omega.")
    if "unit" in layout.rows:
        who = layout.names.get("pair") or layout.names["unit"]
        parts.append(f"The rows of one {who} in one group share an effect with sd tau.")
    return " ".join([*parts, "Means and slopes have flat priors."])


def _simulate(shared: bool, drawn: Draws, rng: np.random.Generator) -> np.ndarray:
    mu = drawn["mu"]
    own = drawn["spread"] * np.hypot(drawn["sigma"], drawn.get("tau", 0))
    person = drawn.get("omega", 0) * rng.normal(
        size=mu.shape[1:] if shared else mu.shape
    )
    return mu + person + own * rng.normal(size=mu.shape)


@dataclass(frozen=True, eq=False)
class _Solved:
    """The linear model's posterior, in the form of the other solvers'."""

    y: np.ndarray
    spreads: np.ndarray
    layout: Layout
    priors: Priors
    parameters = ("mu",)

    @cached_property
    def order(self) -> np.ndarray:
        """The groups by their data, so that their names cannot change the draws."""
        groups = self.layout.groups.values()
        return np.lexsort(np.array([(v[-1], v[0], len(v), v.mean()) for v in groups]).T)

    @cached_property
    def model(self) -> LinearModel:
        layout, x = self.layout, self.layout.predictors()
        x[:, : len(self.order)] = x[:, self.order]
        levels = layout.level("unit"), layout.level("person")
        return LinearModel(x, self.y, self.priors, *levels, self.spreads[layout.codes])

    def mean(self, name: str) -> np.ndarray:
        return self.model.means[self.order.argsort()]

    def sample(self, n: int, seed: Any, order: Any = None) -> Draws:
        drawn = self.model.sample(n, np.random.default_rng(seed))
        beta = drawn.pop("beta")
        slopes = zip(self.layout.terms, beta.T[len(self.order) :], strict=True)
        return {"mu": beta[:, self.order.argsort()], **dict(slopes), **drawn}

    def draws(self, n: int, seed: Any) -> Any:
        return labelled(self.sample(n, seed), list(self.layout.groups))
