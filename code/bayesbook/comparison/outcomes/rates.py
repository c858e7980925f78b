"""Successes out of trials: a rate for each group."""

import math
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from bayesbook import exact
from bayesbook.comparison import (
    estimates,
    misfit,
    options,
    pictures,
    scales,
    scripts,
    tallies,
)
from bayesbook.comparison.data import Rows
from bayesbook.comparison.model import Fit, Model
from bayesbook.comparison.observations import Observations, thinned
from bayesbook.comparison.options import Option, Request
from bayesbook.comparison.outcomes.outcome import Outcome
from bayesbook.comparison.priors import Priors
from bayesbook.comparison.records import (
    Bars,
    Check,
    Contrast,
    Estimate,
    Picture,
    Ranges,
    Words,
)
from bayesbook.conventions import INTERVAL
from bayesbook.errors import Refusal
from bayesbook.exact import Beta, HalfCauchy, LogNormal, inputs
from bayesbook.sheets import cells


@dataclass(frozen=True, eq=False)
class Successes(Observations):
    """Each row's successes, in `groups`, and its `trials`.

    A group of single trials is added up into one row.
    """

    trials: dict[str, np.ndarray]

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of trials in each group."""
        return np.array([each.sum() for each in self.trials.values()], np.int64)

    @cached_property
    def successes(self) -> np.ndarray:
        return np.array([each.sum() for each in self.groups.values()], np.int64)

    def table(self) -> pd.DataFrame:
        """Give a row for each group, with its ``value`` and ``trials`` added up."""
        labels = pd.Categorical(list(self.groups), list(self.groups), ordered=True)
        return pd.DataFrame(
            {"group": labels, "value": self.successes, "trials": self.sizes}
        )

    def rows(self) -> pd.DataFrame:
        """Give the same columns as `table`, without adding the rows up."""
        table = super().table().assign(trials=np.concatenate([*self.trials.values()]))
        return table.astype({"value": int, "trials": int})


class Rates(Outcome):
    """Counts with their trials, or a column of just two outcomes."""

    name = "rates"
    options = (
        options.column(
            "trials", "numbers", "the trials, when the values are successes"
        ),
        Option("success", "the value that means success, such as pass", "WORD"),
    )
    reads = ("model normal",)
    cannot = ("log", "shared_scale")
    because = "These data are successes and failures"
    out_of = "trials"
    own_scale = scales.Shares
    countable = False

    def __init__(self, request: Request):
        super().__init__(request)
        if "trials" in request:
            why = "Each row counts its own --trials"
            options.refuse(request, ("success", "frequency", "versus"), why)
        if "versus" in request:
            raise Refusal(
                "Paired 0/1 outcomes are not covered. Keep the pairs whose outcomes "
                "differ, and analyse one half's column as a single group."
            )
        if abs(request.get("threshold", 0)) >= 1:
            raise Refusal(
                "A threshold for rates is a proportion: write 5 points as 0.05."
            )
        if "success" in request:
            self.decode = self._successes

    @classmethod
    def claims(cls, request: Request, rows: Rows | None) -> bool:
        named = super().claims(request, rows)
        if named or rows is None:
            return named
        columns = [rows[role] for role in ("value", "versus") if role in rows.names]
        return all(((each == 0) | (each == 1)).all() for each in columns)

    def checked(self, rows: Rows) -> Rows:
        if "trials" not in rows.names:
            note = (
                f"{rows.names['value']} has two outcomes; a success is 1, yes or true."
            )
            return rows if self.decode else rows.noting(note)
        rows = rows.without((rows["trials"] == 0) & (rows["value"] == 0), "no trials")
        for role in ("value", "trials"):
            rows.refuse_fractions(role)
        too_many = rows["value"] > rows["trials"]
        rows.refuse("value", too_many, "successes exceed the trials. Correct it")
        return rows

    def collect(self, rows: Rows) -> Observations:
        name, values = rows.names["value"], rows["value"]
        if "trials" in rows.names and rows["trials"].max() > 1:
            return Successes(name, *rows.split(values, rows["trials"]))
        times = rows["frequency"] if "frequency" in rows.names else np.ones(len(values))
        good, tried = (
            np.bincount(rows.codes, each) for each in (values * times, times)
        )
        used = {rows.labels[j]: [j] for j in np.flatnonzero(tried)}
        return Successes(
            name, *({g: each[j] for g, j in used.items()} for each in (good, tried))
        )

    def separate(self, data: Any, recorded: Observations) -> Model:
        priors: Priors = {
            "theta": tallies.flat_priors(list(data.groups), data.successes, data.sizes)
        }
        scatter, freedom = tallies.scatter(data.groups, data.trials, bounded=True)
        if not freedom:
            code = partial(_code, len(data.groups))
            about = "Each trial succeeds with its group's rate, theta."
            solve = partial(_solve, exact.beta_binomial)
            return Model(
                "Binomial", about, data, priors, solve, code, quadrature=(True, True)
            )
        table = data.rows()
        failures = table["trials"] - table["value"]
        distinct = (
            table.assign(failures=failures).groupby("group").nunique().sum().sum()
        )
        if distinct > tallies.MAX_DISTINCT_COUNTS:
            raise Refusal(
                f"The rows hold over {tallies.MAX_DISTINCT_COUNTS:,} different counts, "
                "the limit. Add them up into fewer rows, such as one a day."
            )
        # A row of n trials varies 1 + (n − 1) / (kappa + 1) times as much as a
        # binomial.
        excess = tallies.excess(scatter, freedom)
        typical = (table["trials"] ** 2.0).sum() / table["trials"].sum()
        kappa = LogNormal(math.log(max((typical - 1) / excess - 1, 1)), tallies.WIDTH)
        return Model(
            "Beta-binomial",
            "Each row has a rate of its own, from a beta distribution around its "
            "group's rate, theta. The larger kappa is, the more alike the rows are.",
            data,
            priors | {"kappa": dict.fromkeys(data.groups, kappa)},
            partial(_solve, exact.overdispersed_rates),
            partial(_code, len(data.groups)),
            quadrature=(True, True),
        )

    def pooled(self, data: Any, recorded: Observations) -> Model:
        scatter, freedom = tallies.scatter(data.groups, data.trials, bounded=True)
        if scatter > 1.2 and chdtrc(freedom, scatter * freedom) < 0.02:
            raise Refusal(
                f"Rows of the same group differ {scatter:.1f} times as much as chance "
                "would make them, and the pooled model would add them up. Leave out "
                "--model hierarchical."
            )
        # Near 0 or 1, the same spread of log odds takes a far larger kappa.
        rate = (data.successes.sum() + 1) / (data.sizes.sum() + 2)
        return Model(
            "Hierarchical binomial",
            "Each trial succeeds with its group's rate, theta. The rates come from a "
            "beta distribution with mean mu and concentration kappa, so each group "
            "borrows from the others.",
            data,
            {"mu": Beta(1, 1), "kappa": HalfCauchy(float(10 / (rate * (1 - rate))))},
            partial(_solve, exact.hierarchical_beta_binomial),
            _pooled_code,
            check=lambda prior, name: inputs.checked(
                prior, inputs.MEAN_RATE if name == "mu" else name
            ),
        )

    def loading(self, model: Model) -> str:
        return f"data = observed.{'rows' if _by_row(model) else 'table'}()\n"

    def population(self, fit: Fit) -> dict[str, Estimate]:
        # Under its default prior kappa has no finite mean.
        both = np.array([fit.draws["mu"], fit.draws["kappa"]])
        return dict(
            zip(
                ("mu", "kappa"),
                estimates.of_rows(both, finite=[True, False]),
                strict=True,
            )
        )

    def details(self, fit: Fit) -> dict[str, list[Any]]:
        data: Any = fit.model.data
        found = {"observed": data.successes.tolist()}
        if len(data.groups) > 1:
            merits = self.sign * fit.locations
            shortfalls = merits.max(axis=0) - merits
            found["expected_loss"] = shortfalls.mean(axis=1).tolist()
        return found

    def amended(self, fit: Fit, pair: Contrast) -> Contrast:
        assert pair.ratio
        less_one = {k: v - 1 for k, v in vars(pair.ratio).items() if v and k != "sd"}
        return replace(pair, lift=replace(pair.ratio, **less_one))

    def effects(
        self, fit: Fit, i: int, js: np.ndarray
    ) -> tuple[list[Estimate | None], np.ndarray]:
        return [None] * len(js), 0.5 + (fit.means[i] - fit.means[js]) / 2

    def in_bambi(self) -> tuple[str, str, str]:
        if "trials" not in self.request:
            return "value", "bernoulli", ""
        setup = 'data = data.astype({"value": int, "trials": int})\n'
        return "p(value, trials)", "binomial", setup

    def words(self, model: Model) -> Words:
        shapes = [min(p.alpha, p.beta) for p in model.priors.get("theta", {}).values()]
        return Words(
            "rate",
            f"rate of {model.data.value}",
            size="trials",
            sample="{n:,} trials",
            observed="count",
            factor=100,
            unit="%",
            gap_unit=" percentage points",
            # Such a prior has a long tail, which would decide the posterior mean.
            by_median=min(shapes, default=1) < 1,
            singles=False,
            poolable=True,
        )

    def picture(self, observed: Any, names: list[str]) -> Picture:
        counts = zip(observed.successes, observed.sizes, strict=True)
        bars = {
            name: (100 * good / tried, f"{good:,} of {tried:,}")
            for name, (good, tried) in zip(observed.groups, counts, strict=True)
        }
        return Bars(
            {name: bars[name] for name in names},
            f"Observed rate of {observed.value}, %",
            "Each bar is a group's observed rate.",
            "A bar for each group's observed rate.",
        )

    def check(self, fit: Fit, names: list[str], rng: np.random.Generator) -> Check:
        data: Any = fit.model.data
        ranges, features = {}, []
        for name in names:
            i, some = list(data.groups).index(name), pictures.some_draws(fit, name, rng)
            good, tried, rates = data.successes[[i]], data.sizes[[i]], some["theta"]
            if _by_row(fit.model):
                rows = misfit.some_rows(len(data.groups[name]), rng)
                good, tried = data.groups[name][rows], data.trials[name][rows]
                rates = _varied(rates, some["kappa"], len(rows), rng)
            again = rng.binomial(tried.astype(np.int64), rates) / tried
            seen = thinned(np.sort(good / tried), pictures.MAX_DOTS)
            ranges[name] = 100 * seen, 100 * pictures.middle(again)
            features += misfit.shape(name, good / tried, again)
        if "mu" in fit.draws:  # What pooling assumes is the shape of the whole set.
            some = pictures.some_draws(fit, names[0], rng)
            rates = _varied(some["mu"], some["kappa"], len(data.sizes), rng)
            again = rng.binomial(data.sizes, rates) / data.sizes
            features = misfit.shape(
                "the set of groups", data.successes / data.sizes, again
            )
        caption = (
            f"Observed rates (dots), and the middle {INTERVAL:.0%} of those that the "
            "model gives for as many trials (bars)."
        )
        alt = "Each group's observed rates against the range of simulated rates."
        picture = Ranges(ranges, f"Rate of {data.value}, %", caption, alt)
        return misfit.judge(picture, features)

    def _successes(self, outcomes: pd.Series) -> tuple[np.ndarray, str]:
        success, words = self.request["success"], outcomes.cat.categories.str.casefold()
        if success.casefold() not in words:
            shown = cells.some(outcomes.cat.categories, 10)
            raise Refusal(f"No outcome is {success!r}. They are {shown}.")
        scores = np.select(
            [words == success.casefold(), words.isin(cells.MISSING)], [1, np.nan]
        )
        failures = sorted(set(words[scores == 0]))
        shown = cells.some(failures, 10) or "nothing"
        if len(failures) > 1:
            raise Refusal(
                f"Besides {success!r} the outcomes are {shown}. Use one word for "
                "failure, so that a misspelt success cannot pass for one."
            )
        note = f"Counted {success!r} as a success and {shown} as a failure."
        return scores[outcomes.cat.codes], note


def _varied(
    mean: np.ndarray, kappa: np.ndarray, count: int, rng: np.random.Generator
) -> np.ndarray:
    """Draw some rates from each of a column of beta distributions."""
    alpha, beta = (np.maximum(p * kappa, 1e-300) for p in (mean, 1 - mean))
    return rng.beta(alpha, beta, size=(len(mean), count))


def _by_row(model: Model) -> bool:
    return {"theta", "kappa"} <= set(model.priors)


def _solve(solver: Any, data: Successes, priors: Priors) -> exact.Posterior:
    labels, successes = data.stacked()
    trials = np.concatenate([*data.trials.values()])
    return solver(successes, trials, pd.Series(labels), **priors)


def _code(groups: int, chosen: Priors, seed: int) -> str:
    terms, name = scripts.terms(groups)
    formulas = [f'"p(value, trials) ~ {terms}"']
    priors = [f'"{name}": {scripts.prior(chosen["theta"])},']
    family, link, padding = '"binomial"', 'link="identity"', ""
    own = {"theta": "mu"}
    if "kappa" in chosen:
        formulas.append(f'"kappa ~ {terms}"')
        priors.append(f'"kappa": {{"{name}": {scripts.prior(chosen["kappa"])}}},')
        family = '"beta_binomial"'
        link, own["kappa"] = scripts.links(["mu", "kappa"]), "kappa"
    elif groups == 1:
        padding = (
            "# Bambi needs two rows, and one without trials changes nothing.\n"
            "empty = data.assign(value=0, trials=0)\n"
            "data = pd.concat([data, empty], ignore_index=True)\n"
        )
    return f"""{padding}
{scripts.model(formulas, priors, family, link)}
{scripts.fit(seed, 0.99)}
{scripts.labelled(groups, **own)}
"""


def _pooled_code(chosen: Priors, seed: int) -> str:
    priors = [
        f'"Intercept": {scripts.prior(chosen["mu"])},',
        f'"kappa": {scripts.prior(chosen["kappa"])},',
    ]
    link = scripts.links(["mu"], log=("kappa",))
    return f"""
{scripts.model(['"p(value, trials) ~ 1"'], priors, '"beta_binomial"', link)}
{scripts.fit(seed, 0.95)}
# Bambi has integrated the groups' rates out. Given mu and kappa, each is a beta.
draws = fit["posterior"].dataset[["Intercept", "kappa"]].rename(Intercept="mu")
seen = data.astype({{"group": object}}).set_index("group").to_xarray()
alpha = draws["mu"] * draws["kappa"] + seen["value"]
beta = draws["kappa"] + seen["trials"] - alpha
draws["theta"] = xr.apply_ufunc(np.random.default_rng({seed}).beta, alpha, beta)
"""
