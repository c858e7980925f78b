"""Groups compared at the same baseline, covariate or block."""

import math
from dataclasses import replace
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit

from bayesbook.comparison import estimates, misfit, pictures, scripts
from bayesbook.comparison.data import Rows
from bayesbook.comparison.designs.independent import Independent
from bayesbook.comparison.designs.linear import Linear, adjusted
from bayesbook.comparison.linear import code
from bayesbook.comparison.linear.layout import Layout
from bayesbook.comparison.model import Model
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import Option, Request
from bayesbook.comparison.outcomes import Outcome
from bayesbook.comparison.priors import Priors
from bayesbook.comparison.records import Check, Estimate, Picture, Ranges, Words
from bayesbook.exact import LogNormal, Normal, inputs

WIDTH = 2.5  # the sd of the priors on log odds and log rates
BINS = 3  # of each group's rows, by what the model expects, in the check
_OFF = "are lower", "are higher"
_SCALES = {"theta": "log odds", "rate": "log rates"}


class Adjusted(Linear):
    """What ``--adjust`` asks for, of measurements."""

    name = "adjusted"
    options = (
        Option(
            "adjust",
            "a baseline, covariate or block to allow for; may be repeated",
            "COLUMN",
            column="either",
            repeats=True,
        ),
    )

    @classmethod
    def claims(cls, request: Request, outcome: Outcome, rows: Rows) -> bool:
        return _alone(request) and cls.suits(outcome)


class Regression(Independent):
    """What ``--adjust`` asks for, of successes or events. It takes the sampler."""

    name = "adjusted"
    countable = False

    @classmethod
    def claims(cls, request: Request, outcome: Outcome, rows: Rows) -> bool:
        pooled = request.get("model") == "hierarchical"
        return _alone(request) and bool(outcome.out_of) and not pooled

    @classmethod
    def collect(cls, rows: Rows, outcome: Outcome) -> Observations:
        return replace(Layout.of(rows), plain=outcome.collect(rows))

    @classmethod
    def model(cls, outcome: Outcome, observed: Any) -> Model:
        rows, plain = observed.rows, outcome.separate(observed.plain, observed.plain)
        sizes = rows.get(outcome.out_of, pd.Series(1.0, rows.index))
        rate = (rows["value"].sum() + 0.5) / (
            sizes.sum() + (outcome.out_of == "trials")
        )
        # A table with one row for each combination holds totals of independent events.
        spare = len(rows) - len(observed.groups) - len(observed.terms)
        twice = rows.duplicated(["group", *observed.terms]).any()
        lines = any(step != 1 for _, step in observed.terms.values())
        if outcome.out_of == "trials":
            title, name, centre = "Logistic", "theta", math.log(rate / (1 - rate))
            scatter = {"kappa": LogNormal(math.log(2 * sizes.max()), 2)}
            scatter = scatter if sizes.max() > 1 else {}
        else:
            title, name, centre = "Log-linear", "rate", math.log(rate)
            scatter = {"alpha": LogNormal(math.log(1 + rate * sizes.mean()) / 2, 2)}
        priors: Priors = {
            "mu": Normal(round(centre, 3), WIDTH),
            "slope": Normal(0, WIDTH),
        }
        priors |= scatter if spare > 0 and (twice or lines) else {}
        return Model(
            f"{title} regression",
            f"On the scale of {_SCALES[name]}, each group has a level mu, and each "
            "covariate a slope that is the same in every group. A slope is for a "
            "category, or for two sds of a number. A group's rate is the average of "
            "what the model expects of all the rows, were they in that group.",
            observed.plain,
            priors,
            None,
            partial(_code, observed, name),
            check=lambda prior, name: inputs.checked(
                prior, "mu" if name == "slope" else name
            ),
            locate=itemgetter(name),
            predict=plain.predict,
            notes=("This model has no exact solver, so it was sampled with Bambi.",),
        )

    def unadjusted(self, rows: Rows) -> Rows:
        rows, sizes = super().unadjusted(rows), self.outcome.out_of
        if {"kappa", "alpha"} & set(self.fit.draws) or sizes not in rows.names:
            return rows
        # Rows that only a covariate told apart would have been one.
        rows = rows.repeated()
        each = rows.frame.groupby([r for r in ("group", "group 2") if r in rows.names])
        frame = each[["value", sizes]].sum().reset_index()
        names = {role: name for role, name in rows.names.items() if role in frame}
        return replace(rows, frame=frame, names=names)

    def words(self) -> Words:
        return adjusted(replace(super().words(), singles=False), self.layout)

    def terms(self) -> dict[str, Estimate]:
        kind = "odds" if self.outcome.out_of == "trials" else "rate"
        found = self.layout.slopes(self.fit.draws)
        names = [f"{name}: log {kind} ratio" for name in found]
        return dict(
            zip(names, estimates.of_rows(np.array([*found.values()])), strict=True)
        )

    def pictures(self, names: list[str]) -> tuple[Picture, Check]:
        layout, draws, rng = self.layout, self.fit.draws, np.random.default_rng(0)
        sizes = layout.rows.get(self.outcome.out_of, pd.Series(1.0, layout.rows.index))
        slopes, ranges = np.array([draws[x][::20] for x in layout.terms]), {}
        factor, features = self.words().factor, []
        for name in names:
            i = self.labels.index(name)
            rows = np.flatnonzero(layout.codes == i)
            rows = rows[misfit.some_rows(len(rows), rng)]
            eta = (
                draws["mu"][i, ::20]
                + layout.rows[[*layout.terms]].to_numpy()[rows] @ slopes
            )
            tried, seen = (
                sizes.to_numpy()[rows, None],
                layout.rows["value"].to_numpy()[rows],
            )
            again = _again(eta, tried, {k: v[..., ::20] for k, v in draws.items()}, rng)
            parts = np.array_split(eta.mean(axis=1).argsort(), min(BINS, len(rows)))
            for place, part in enumerate(parts, 1):
                rate, rates = (
                    factor * each[part].sum(axis=0) / tried[part].sum()
                    for each in (seen, again)
                )
                label = f"{name}, part {place} of {len(parts)}"
                ranges[label] = [rate], pictures.middle(rates)
                features.append(misfit.Feature(label, rate, rates, *_OFF))
        caption = (
            "Each group's rows are split by the rate that the model expects of them, "
            "lowest first. Dots are the observed rates, and bars what the model gives."
        )
        alt = "Observed rates against the range of simulated rates."
        xlabel = f"Rate of {layout.value}" + (", %" if factor == 100 else "")
        check = misfit.judge(Ranges(ranges, xlabel, caption, alt), features)
        return self.outcome.picture(layout.plain, names), check

    @property
    def layout(self) -> Any:
        return self.observed


def _alone(request: Request) -> bool:
    return "adjust" in request and not {"unit", "pair"} & set(request)


def _again(
    eta: np.ndarray, sizes: np.ndarray, draws: Any, rng: np.random.Generator
) -> np.ndarray:
    """Simulate each row's count, for each draw."""
    if "theta" not in draws:
        alpha = draws.get("alpha", 1e12)
        return rng.poisson(rng.gamma(alpha, sizes * np.exp(eta) / alpha))
    kappa = draws.get("kappa", 1e12)
    rates = rng.beta(expit(eta) * kappa, expit(-eta) * kappa)
    return rng.binomial(sizes.astype(int), rates)


def _code(layout: Layout, name: str, chosen: Priors, seed: int) -> str:
    own, xs = scripts.terms(len(layout.groups))[1], list(layout.terms)
    priors = [f'"{own}": {scripts.prior(chosen["mu"])},']
    priors += [f'"{x}": {scripts.prior(chosen["slope"])},' for x in xs]
    more = [other for other in ("kappa", "alpha") if other in chosen]
    priors += [f'"{other}": {scripts.prior(chosen[other])},' for other in more]
    size = "trials" if name == "theta" else "exposure"
    setup = "" if size in layout.rows else f'data["{size}"] = 1\n'
    if name == "theta":
        formula, back = (
            f"p(value, trials) ~ {code.terms(layout)}",
            "1 / (1 + np.exp(-eta))",
        )
        family = "beta_binomial" if more else "binomial"
        if not more:  # Like rows can be added up, which is quicker.
            alike = ["group", *xs]
            setup += f"data = data.groupby({alike}).sum().reset_index()\n"
        setup += 'data = data.astype({"value": int, "trials": int})\n'
    else:
        formula, back = (
            f"value ~ {code.terms(layout)} + offset(log_exposure)",
            "np.exp(eta)",
        )
        family = "negativebinomial" if more else "poisson"
        setup += 'data["log_exposure"] = np.log(data["exposure"])\n'
    return f"""\
data = observed.table()
{setup}
{scripts.model([f'"{formula}"'], priors, f'"{family}"')}
{scripts.fit(seed, 0.95)}
{scripts.labelled(len(layout.groups), mu="mu")}
draws = draws.assign(posterior[{[*xs, *more]}])

# Put every row in each group in turn, and average the rates that it would have.
total = 0
for row, weight in data.groupby({xs})[["{size}"]].sum().iterrows():
    eta = draws["mu"] + sum(x * draws[name] for name, x in zip({xs}, np.ravel(row)))
    total = total + weight.item() * {back}
draws["{name}"] = total / data["{size}"].sum()
"""
