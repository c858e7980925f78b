"""Times to an end that was not always seen: a Weibull median for each group."""

import math
from dataclasses import dataclass, replace
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from bayesbook import exact
from bayesbook.comparison import (
    bounds,
    estimates,
    misfit,
    options,
    pictures,
    scales,
    scripts,
)
from bayesbook.comparison.data import Rows
from bayesbook.comparison.model import Draws, Fit, Model
from bayesbook.comparison.observations import Observations, thinned
from bayesbook.comparison.outcomes.outcome import ONLY_SEPARATE, Outcome
from bayesbook.comparison.priors import Priors
from bayesbook.comparison.questions import censoring
from bayesbook.comparison.records import Check, Contrast, Picture, Survival, Words
from bayesbook.conventions import STANDARD_ERRORS
from bayesbook.exact import LogNormal
from bayesbook.exact.lifetimes import Watched
from bayesbook.sheets import cells

MEDIAN_WIDTH = 3  # the sd of the prior on log median
# Before any data, a shape is near 1.5: from 0.25, for early failures, to 10, for wear.
USUAL_SHAPE, SHAPE_WIDTH = 1.5, 1.0
GROUP_WIDTH = 0.5  # how far a group's log shape may be from what all groups show
_UNTIL = """horizon = {}[data["group"].cat.codes]
data["event"] = data["event"] * (data["value"] <= horizon)
data["value"] = np.minimum(data["value"], horizon)
"""
_STATUS = 'data["status"] = np.where(data["event"] == 1, "none", "right")\n'


@dataclass(frozen=True, eq=False)
class Times(Observations):
    """Each row's time, in `groups`, and whether it `ended` then, as 1 or 0."""

    ended: dict[str, np.ndarray]

    def until(self, horizons: np.ndarray) -> "Times":
        """Give the times as they would be, had each group's watch stopped earlier."""
        pairs = dict(zip(self.groups, horizons, strict=True)).items()
        groups = {g: self.groups[g].clip(max=last) for g, last in pairs}
        ended = {g: self.ended[g] * (self.groups[g] <= last) for g, last in pairs}
        return replace(self, groups=groups, ended=ended)

    def table(self) -> pd.DataFrame:
        """Give the columns ``group``, ``value`` and ``event``."""
        return super().table().assign(event=np.concatenate([*self.ended.values()]))


class Lifetimes(Outcome):
    """What ``--event`` asks for."""

    name = "lifetimes"
    options = (
        options.column("event", "labels", "1 or yes where the end of a time was seen"),
    )
    # A median is what --log asks for, and what is given anyway.
    cannot = tuple(name for name in ONLY_SEPARATE if name != "log")
    because = "These data are lifetimes"
    own_scale = scales.Positive
    countable = False

    def checked(self, rows: Rows) -> Rows:
        rows.refuse("value", rows["value"] < 0, "is not a time. Correct it")
        rows = replace(rows, frame=rows.frame.assign(event=censoring.ends(rows)))
        at_once = rows["value"] == 0
        rows.refuse(
            "value",
            at_once & (rows["event"] == 1),
            "is no time at all, yet the end was seen. Give half the smallest time "
            "that could be recorded",
        )
        rows = rows.without(at_once, "watched for no time")
        rows.refuse_extremes("value")
        return rows

    def collect(self, rows: Rows) -> Observations:
        rows = rows.repeated()
        return Times(rows.names["value"], *rows.split(rows["value"], rows["event"]))

    def separate(self, data: Any, recorded: Observations) -> Model:
        horizons = _horizons(data)
        used = data.until(horizons)
        seen = {g: Watched.of(t, used.ended[g]) for g, t in used.groups.items()}
        cut = [g for g in seen if seen[g].ends < data.ended[g].sum()]
        note = (
            "The groups were not watched equally long. So that they are judged on the "
            f"same stretch of life, the late ends in {cells.some(cut, 3)} count only "
            "as survivals."
        )
        shape = _shape_prior(list(seen.values()))
        centres = {g: each.median(shape._typical()) for g, each in seen.items()}
        medians = {g: LogNormal(math.log(m), MEDIAN_WIDTH) for g, m in centres.items()}
        return Model(
            "Weibull",
            "Each group's lifetimes follow a Weibull distribution with its own median "
            "and shape. A shape above 1 means that the risk rises with age. A time "
            "that was cut short counts as a life of at least that long.",
            data,
            {"median": medians, "shape": dict.fromkeys(seen, shape)},
            lambda data, priors: _solve(used, priors),
            partial(_code, len(seen)),
            _UNTIL.format(scripts.array(horizons)) if cut else "",
            locate=itemgetter("median"),
            predict=_simulate,
            unbounded=tuple(g for g, each in seen.items() if not each.ends),
            notes=(note,) if cut else (),
        )

    def notes(self, fit: Fit) -> list[str]:
        data: Any = fit.model.data
        beyond, unfit = [], []
        for name, median in zip(
            data.groups, np.median(fit.locations, axis=1), strict=True
        ):
            times, ended = data.groups[name], data.ended[name]
            if ended.any() and median > times[-1]:
                beyond.append(name)
            elif ended.any():
                share = _surviving(ended)[np.searchsorted(times, median, "right")]
                before = _surviving(ended)[np.searchsorted(times, median, "left")]
                error = STANDARD_ERRORS * 0.5 / math.sqrt(ended.sum())
                if max(share - 0.5, 0.5 - before) > max(error, 0.05):
                    unfit.append(name)
        found = {
            "The median of {} lies beyond the longest time watched, so it rests on "
            "the Weibull's shape and not on what was seen.": beyond,
            "In {}, the share that outlasts the fitted median is clearly not a half, "
            "so a Weibull describes these times badly.": unfit,
        }
        return [note.format(cells.some(g, 3)) for note, g in found.items() if g]

    def details(self, fit: Fit) -> dict[str, list[Any]]:
        data: Any = fit.model.data
        locations = self.scale.locations(fit.locations, None)
        shapes: list[Any] = estimates.of_rows(fit.draws["shape"])
        for i, name in enumerate(data.groups):
            if name in fit.model.unbounded:
                locations[i], shapes[i] = bounds.median(data.groups[name]), None
        observed = [int(each.sum()) for each in data.ended.values()]
        return {"observed": observed, "location": locations, "shape": shapes}

    def amended(self, fit: Fit, pair: Contrast) -> Contrast:
        return bounds.contrast(fit, pair, self.request.get("threshold"))

    def in_bambi(self) -> tuple[str, str, str]:
        return "censored(value, status)", "weibull", _STATUS

    def words(self, model: Model) -> Words:
        data: Any = model.data
        ends = sum(int(each.sum()) for each in data.ended.values())
        meanings = (
            "The median is the time by which half have ended. A shape above 1 means "
            "that the risk of ending rises with age."
        )
        words = Words(
            "median",
            f"median {data.value}",
            sample=f"{{n:,}} cases, of which {ends:,} had ended",
            observed="ends seen",
            shape="shape",
            definitions=(meanings,),
        )
        return self.scale.reword(words, data.value)

    def picture(self, observed: Any, names: list[str]) -> Picture:
        return Survival(
            {name: (_steps(observed, name), []) for name in names},
            observed.value,
            "The share still going at each time, allowing for those cut short "
            "(Kaplan–Meier curves). Each stops at the longest time watched.",
            "A falling staircase for each group.",
        )

    def check(self, fit: Fit, names: list[str], rng: np.random.Generator) -> Check:
        data: Any = fit.model.data
        found, features = {}, []
        for name in names:
            drawn = pictures.some_draws(fit, name, rng)
            times = np.linspace(0, data.groups[name][-1], 100)
            shares = 0.5 ** ((times / drawn["median"]) ** drawn["shape"])
            fitted = [(times, each) for each in shares[: pictures.CURVES]]
            bounded = name not in fit.model.unbounded
            found[name] = _steps(data, name), fitted if bounded else []
            features += _ends_by_age(data, name, drawn, rng)
        caption = (
            f"The share seen to be still going (thick), among {pictures.CURVES} curves "
            "that the model finds plausible (thin). It should not stray far from them."
        )
        picture = Survival(found, data.value, caption, "Observed and fitted survival.")
        return misfit.judge(picture, features)


def _ends_by_age(
    data: Times, name: str, drawn: Draws, rng: np.random.Generator
) -> list[misfit.Feature]:
    """Count the ends in three stretches of life, as seen and as the model expects."""
    rows = misfit.some_rows(len(data.groups[name]), rng)
    times, ended = data.groups[name][rows], data.ended[name][rows]
    if ended.sum() < misfit.LEAST:
        return []
    edges = [0, *np.quantile(times[ended == 1], [1 / 3, 2 / 3]), times[-1]]
    # The cumulative hazard of all the rows is the number of ends to expect by then.
    logs = [
        np.log(times.clip(1e-300, max(edge, 1e-300)) / drawn["median"])
        for edge in edges
    ]
    hazards = [
        np.exp((each * drawn["shape"]).clip(max=30)).sum(axis=1) for each in logs
    ]
    again = rng.poisson(math.log(2) * np.diff(hazards, axis=0).clip(0))
    seen = np.diff([ended[times <= edge].sum() for edge in edges])
    return [
        misfit.Feature(name, n, each, f"have fewer ends {age}", f"have more ends {age}")
        for n, each, age in zip(seen, again, ("early", "midway", "late"), strict=True)
    ]


def _horizons(data: Times) -> np.ndarray:
    """Find how much of each group's watch to use.

    If lives are not quite Weibull, a fit to a longer watch gives another median, and
    groups that are alike would seem to differ. So none is followed beyond the
    shortest watch that left survivors, unless it needs that to reach its median.
    """
    both = [(times, data.ended[g]) for g, times in data.groups.items()]
    stops = [times[-1] for times, ended in both if ended.any() and not ended[-1]]
    horizons = []
    for times, ended in both:
        halfway = int(np.count_nonzero(_surviving(ended)[1:] >= 0.5))
        horizon = max(min(stops, default=math.inf), times[min(halfway, len(times) - 1)])
        # To cut off a few ends would gain nothing.
        late = ended[times > horizon].sum()
        horizons.append(horizon if late > max(ended.sum() / 10, 2) else times[-1])
    return np.array(horizons)


def _shape_prior(groups: list[Watched]) -> LogNormal:
    """Centre each group's shape on the one that suits them all, and allow for doubt."""
    logs = np.linspace(-3, 5, 161)
    log_mass = sum(each.profile(np.exp(logs)) for each in groups)
    log_mass = log_mass - 0.5 * ((logs - math.log(USUAL_SHAPE)) / SHAPE_WIDTH) ** 2
    # Each group's median uses up one end, which the best fit alone would forget.
    log_mass -= sum(each.ends > 0 for each in groups) * logs * 0.5
    weights = np.exp(log_mass - log_mass.max())
    centre = np.average(logs, weights=weights)
    doubt = np.average((logs - centre) ** 2, weights=weights)
    return LogNormal(float(centre), math.sqrt(doubt + GROUP_WIDTH**2))


def _surviving(ended: np.ndarray) -> np.ndarray:
    """Give Kaplan and Meier's share before each row, and after the last."""
    return np.r_[1, np.cumprod(1 - ended / np.arange(len(ended), 0, -1))]


def _steps(data: Times, name: str) -> tuple[np.ndarray, np.ndarray]:
    times, shares = np.r_[0, data.groups[name]], _surviving(data.ended[name])
    return thinned(times, 500), thinned(shares, 500)


def _simulate(drawn: Draws, rng: np.random.Generator) -> np.ndarray:
    logs = np.log(rng.exponential(1 / math.log(2), drawn["shape"].shape))
    return drawn["median"] * np.exp((logs / drawn["shape"]).clip(-300, 300))


def _solve(data: Times, priors: Priors) -> exact.Posterior:
    labels, times = data.stacked()
    ended = np.concatenate([*data.ended.values()])
    return exact.weibull_groups(times, pd.Series(labels), ended=ended, **priors)


def _code(groups: int, chosen: Priors, seed: int) -> str:
    terms, name = scripts.terms(groups)
    formulas = [f'"censored(value, status) ~ {terms}"', f'"alpha ~ {terms}"']
    priors = [
        f'"{name}": {scripts.log_prior(chosen["median"])},',
        f'"alpha": {{"{name}": {scripts.log_prior(chosen["shape"])}}},',
    ]
    return f"""\
{_STATUS}

# Bambi's own Weibull is given by its mean. Here mu is the median, and alpha the shape.
def weibull(name, mu, alpha, **options):
    return pm.Weibull(name, alpha, mu / np.log(2) ** (1 / alpha), **options)


weibull.dist = lambda mu, alpha: pm.Weibull.dist(alpha, mu / np.log(2) ** (1 / alpha))
likelihood = bmb.Likelihood("Weibull by median", ["mu", "alpha"], "mu", dist=weibull)
family = bmb.Family("by_median", likelihood, link={{"mu": "log", "alpha": "log"}})

{scripts.LOGS}{scripts.model(formulas, priors, "family")}
{scripts.fit(seed, 0.99)}
{scripts.labelled(groups, median="mu", shape="alpha")}
draws = np.exp(draws)
"""
