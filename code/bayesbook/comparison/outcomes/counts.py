"""Counts of events, with no upper limit: a rate for each unit of exposure."""

import math
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import gammaln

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
from bayesbook.comparison.model import Draws, Fit, Model
from bayesbook.comparison.normal import shapes
from bayesbook.comparison.observations import Observations, thinned
from bayesbook.comparison.options import Request
from bayesbook.comparison.outcomes.outcome import ONLY_SEPARATE, Outcome
from bayesbook.comparison.priors import Priors
from bayesbook.comparison.records import Check, Picture, Words
from bayesbook.errors import Refusal
from bayesbook.exact import LogNormal
from bayesbook.sheets import cells

RATE_WIDTH = 3  # the sd of the prior on log rate: a factor of 20


@dataclass(frozen=True, eq=False)
class Events(Observations):
    """Each row's count, in `groups`, and its `exposure`."""

    exposure: dict[str, np.ndarray]

    def table(self) -> pd.DataFrame:
        """Give the columns ``group``, ``value`` and ``exposure``."""
        exposure = np.concatenate([*self.exposure.values()])
        return super().table().assign(exposure=exposure).astype({"value": int})


class Counts(Outcome):
    """What ``--model counts`` asks for, and ``--exposure`` implies."""

    name = model = "counts"
    options = (
        options.column(
            "exposure", "numbers", "the time or amount in which events were counted"
        ),
    )
    cannot = ONLY_SEPARATE
    because = "These data are counts of events"
    out_of = "exposure"
    own_scale = scales.Positive

    def __init__(self, request: Request):
        super().__init__(request)
        self.countable = "exposure" not in request

    def checked(self, rows: Rows) -> Rows:
        rows.refuse_fractions("value")
        if "exposure" in rows.names:
            exposure = rows["exposure"]
            complaint = "is no exposure. Give one above 0, or delete the row"
            rows.refuse("exposure", exposure <= 0, complaint)
            rows.refuse_extremes("exposure")
        return rows

    def collect(self, rows: Rows) -> Observations:
        rows = rows.repeated()
        if "exposure" in rows.names:
            return Events(
                rows.names["value"], *rows.split(rows["value"], rows["exposure"])
            )
        [groups] = rows.split(rows["value"])
        ones = {label: np.ones(len(each)) for label, each in groups.items()}
        return Events(rows.names["value"], groups, ones)

    def separate(self, data: Any, recorded: Observations) -> Model:
        counts, exposure = (
            np.concatenate([*x.values()]) for x in (data.groups, data.exposure)
        )
        overall = LogNormal(math.log((counts.sum() + 0.5) / exposure.sum()), RATE_WIDTH)
        priors: Priors = {"rate": dict.fromkeys(data.groups, overall)}
        title, notes = "Poisson", []
        about = (
            "A row's count has the mean rate × exposure, with a rate for each group."
        )
        scatter, freedom = tallies.scatter(data.groups, data.exposure, bounded=False)
        if freedom:
            # A count with mean m varies 1 + m / alpha times as much as a Poisson.
            typical = counts @ exposure / exposure.sum() + 0.5 / len(counts)
            centre = math.log(typical / tallies.excess(scatter, freedom))
            alpha, title = LogNormal(centre, tallies.WIDTH), "Negative binomial"
            own = {g: _long_tail(y, data.exposure[g]) for g, y in data.groups.items()}
            priors["alpha"] = {label: own[label] or alpha for label in own}
            if held := [label for label in own if own[label]]:
                notes.append(
                    f"The counts in {cells.some(held, 3)} vary more than a fitted "
                    "negative binomial would, so alpha is held to their variance."
                )
            about += " The smaller its alpha, the more its rows differ beyond chance."
        elif counts.any():
            notes.append(
                "No group has events and several rows, so the events are taken to be "
                "independent. If they come in clusters, give a row for each person, "
                "place or period."
            )
        return Model(
            title,
            about,
            data,
            priors,
            _solve,
            partial(_code, len(data.groups)),
            locate=itemgetter("rate"),
            predict=partial(_simulate, exposure=np.median(exposure)),
            notes=tuple(notes),
        )

    def details(self, fit: Fit) -> dict[str, list[Any]]:
        data: Any = fit.model.data
        found: dict[str, list[Any]] = {
            "observed": [int(each.sum()) for each in data.groups.values()]
        }
        if "exposure" in self.request:
            found["exposure"] = [float(each.sum()) for each in data.exposure.values()]
        if "alpha" in fit.draws:
            found["shape"] = estimates.of_rows(fit.of("alpha"), clip=True)
        return found

    def in_bambi(self) -> tuple[str, str, str]:
        exposure = 'np.log(data["exposure"])' if "exposure" in self.request else "0.0"
        setup = f'data["log_exposure"] = {exposure}\n'
        return "value ~ offset(log_exposure)", "negativebinomial", setup

    def words(self, model: Model) -> Words:
        value, exposure = model.data.value, self.request.get("exposure")
        words = Words(
            "mean",
            f"mean count of {value}",
            observed="events",
            shape="alpha",
            ties=True,
        )
        if "alpha" in model.priors:
            alpha = "The smaller alpha is, the more a group's rows differ."
            words = replace(words, definitions=(alpha,))
        if exposure:
            typical = f"A single case is the rate in a row with the typical {exposure}."
            words = replace(
                words,
                location="rate",
                subject=f"rate of {value} per unit of {exposure}",
                pair_definitions=(typical,),
            )
        return self.scale.reword(words, value)

    def picture(self, observed: Any, names: list[str]) -> Picture:
        seen = {n: np.sort(observed.groups[n] / observed.exposure[n]) for n in names}
        return pictures.dots(seen, self._axis(observed))

    def check(self, fit: Fit, names: list[str], rng: np.random.Generator) -> Check:
        data: Any = fit.model.data

        def replicate(name: str) -> tuple[np.ndarray, np.ndarray]:
            rows = misfit.some_rows(len(data.groups[name]), rng)
            exposure, drawn = (
                data.exposure[name][rows],
                pictures.some_draws(fit, name, rng),
            )
            return data.groups[name][rows] / exposure, _simulate(drawn, rng, exposure)

        return pictures.curves(names, replicate, self._axis(data))

    def _axis(self, data: Observations) -> str:
        exposure = self.request.get("exposure")
        return data.value + (f" per unit of {exposure}" if exposure else "")


def _long_tail(y: np.ndarray, exposure: np.ndarray) -> LogNormal | None:
    """Give a prior that holds alpha down, if fitting it would make the rate too sure.

    The likelihood follows the many small counts, but the few large ones decide how
    far a rate can be out.
    """
    if len(y) < shapes.ENOUGH or not y.any():
        return None
    means, rows = (
        exposure * (y.sum() / exposure.sum()),
        thinned(np.arange(len(y)), 1000),
    )
    a, k, m = np.geomspace(1e-3, 1e4, 100)[:, None], y[rows], means[rows]
    fits = gammaln(k + a) - gammaln(a) - a * np.log1p(m / a) - k * np.log1p(a / m)
    fitted = a[fits.sum(axis=1).argmax(), 0]
    # Each row's variance beyond a Poisson's, weighted as it is in the rate's estimate.
    beyond = (y - means) ** 2 * (1 + 8 / len(y)) - means
    needed = np.average(beyond / means**2, weights=(means / (means + fitted)) ** 2)
    if needed * fitted < 1.1 or needed * means.mean() < 0.5:
        return None
    return LogNormal(-math.log(needed), 0.2 / math.sqrt(len(y)))


def _simulate(drawn: Draws, rng: np.random.Generator, exposure: Any) -> np.ndarray:
    """Give the rates that would be seen in rows with some exposure."""
    means = drawn["rate"] * exposure
    if "alpha" in drawn:
        means = rng.gamma(drawn["alpha"], means / drawn["alpha"])
    return rng.poisson(means.clip(max=1e18)) / exposure


def _solve(data: Events, priors: Priors) -> exact.Posterior:
    labels, counts = data.stacked()
    if (
        sum(len(np.unique(y)) for y in data.groups.values())
        > tallies.MAX_DISTINCT_COUNTS
    ):
        raise Refusal(
            f"The rows hold over {tallies.MAX_DISTINCT_COUNTS:,} different counts, the "
            "limit. Counts so large can be taken for measurements: use --model normal."
        )
    exposure = np.concatenate([*data.exposure.values()])
    return exact.count_groups(counts, pd.Series(labels), exposure=exposure, **priors)


def _code(groups: int, chosen: Priors, seed: int) -> str:
    terms, name = scripts.terms(groups)
    formulas = [f'"value ~ {terms} + offset(log_exposure)"']
    priors, family = [f'"{name}": {scripts.log_prior(chosen["rate"])},'], '"poisson"'
    own = {"rate": "mu"}
    if "alpha" in chosen:
        formulas.append(f'"alpha ~ {terms}"')
        priors.append(f'"alpha": {{"{name}": {scripts.log_prior(chosen["alpha"])}}},')
        family, own["alpha"] = '"negativebinomial"', "alpha"
    padding = (
        "# Bambi needs two rows, and one with next to no exposure changes nothing.\n"
        'empty = data[:1].assign(value=0, exposure=1e-12 * data["exposure"].min())\n'
        "data = pd.concat([data, empty], ignore_index=True)\n"
    )
    return f"""{padding if groups == 1 else ""}\
data["log_exposure"] = np.log(data["exposure"])

{scripts.LOGS}{scripts.model(formulas, priors, family)}
{scripts.fit(seed, 0.95)}
{scripts.labelled(groups, **own)}
draws = np.exp(draws)
"""
