"""Ratings: levels that have an order, but no distance between them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
import pandas as pd

from bayesbook.comparison import estimates, pictures, scripts
from bayesbook.comparison.data import Rows
from bayesbook.comparison.model import Draws, Fit, Model
from bayesbook.comparison.observations import Observations
from bayesbook.comparison.options import Option, Request, refuse
from bayesbook.comparison.outcomes.measurements import Measurements
from bayesbook.comparison.outcomes.outcome import ONLY_SEPARATE, Outcome
from bayesbook.comparison.priors import Dirichlet, Priors
from bayesbook.comparison.records import Check, Estimate, Picture, Stacks, Words
from bayesbook.errors import Refusal
from bayesbook.sheets import cells

if TYPE_CHECKING:
    import xarray as xr

MAX_LEVELS = 25


@dataclass(frozen=True, eq=False)
class Tallies(Observations):
    """How many of each group, in `groups`, gave each of the `levels`."""

    levels: tuple[str, ...]

    @cached_property
    def counts(self) -> np.ndarray:
        return np.array([*self.groups.values()])

    @cached_property
    def sizes(self) -> np.ndarray:
        return self.counts.sum(axis=1)

    def table(self) -> pd.DataFrame:
        """Give the ``count`` for each ``group`` and ``level``, numbered from 1."""
        table = super().table().rename(columns={"value": "count"})
        return table.assign(level=table.index % len(self.levels) + 1)


class Ratings(Outcome):
    """What ``--model ordinal`` asks for, and ``--levels`` implies."""

    name, model = "ratings", "ordinal"
    options = (
        Option(
            "levels", "the values are these ratings, from lowest to highest", "A,B,C"
        ),
    )
    cannot = (*ONLY_SEPARATE, "threshold")
    because = (
        "Only the mean scores of ratings, which --model normal compares, can do that"
    )
    countable = False

    def __init__(self, request: Request):
        super().__init__(request)
        self.levels = _Levels(request) if "levels" in request else None
        self.decode = self.levels

    def checked(self, rows: Rows) -> Rows:
        values = rows["value"]
        count = len(self.levels.names if self.levels else pd.unique(values))
        if count > MAX_LEVELS:
            raise Refusal(
                f"There are {count:,} levels, and the limit is {MAX_LEVELS}. Compare "
                "so fine a rating as a measurement, with --model normal."
            )
        if count < 2:
            raise Refusal("Every rating is the same. List them all with --levels.")
        return rows

    def collect(self, rows: Rows) -> Observations:
        if self.levels:
            names, places = self.levels.names, rows["value"].astype(int) - 1
        else:
            places, distinct = pd.factorize(rows["value"], sort=True)
            names = [cells.as_text(level) for level in distinct.tolist()]
        times = rows["frequency"] if "frequency" in rows.names else None
        shape = len(rows.labels), len(names)
        cell = np.ravel_multi_index((rows.codes, places), shape)
        counts = np.bincount(cell, times, np.prod(shape)).astype(int).reshape(shape)
        groups = {g: n for g, n in zip(rows.labels, counts, strict=True) if n.any()}
        return Tallies(rows.names["value"], groups, tuple(names))

    def separate(self, data: Any, recorded: Observations) -> Model:
        # Worth two ratings: one like everybody's, and one that could be anything.
        weights = data.counts.sum(axis=0) / data.sizes.sum() + 1 / len(data.levels)
        order = ", ".join(data.levels)
        return Model(
            "Ordinal (Dirichlet)",
            "Each group has its own share of ratings at each level. Nothing is assumed "
            "of the distances between levels, or of how the groups differ.",
            data,
            {"shares": Dirichlet(*weights.round(4).tolist())},
            _Shares,
            _code,
            check=lambda prior, name: _check(prior, len(data.levels)),
            locate=_standing,
            notes=(f"The levels, from lowest to highest, are {order}.",),
        )

    def details(self, fit: Fit) -> dict[str, list[Any]]:
        data: Any = fit.model.data
        shares = map(estimates.of_rows, fit.draws["shares"])
        return {"shares": [dict(zip(data.levels, s, strict=True)) for s in shares]}

    def effects(
        self, fit: Fit, i: int, js: np.ndarray
    ) -> tuple[list[Estimate | None], np.ndarray]:
        # The groups are independent, so the mean of a product is that of the means.
        data: Any = fit.model.data
        weights = data.counts + fit.model.priors["shares"].weights
        shares = weights / weights.sum(axis=1, keepdims=True)
        return [None] * len(js), (shares[js].cumsum(axis=1) - shares[js] / 2) @ shares[
            i
        ]

    def in_bambi(self) -> tuple[str, str, str]:
        setup = 'data["value"] = pd.Categorical(data["value"], ordered=True)\n'
        return "value", "cumulative", setup

    def words(self, model: Model) -> Words:
        value = model.data.value
        if len(model.data.groups) == 1:
            numbered = "The mean level numbers the levels from 1, as if evenly spaced."
            return Words(
                "mean level", f"mean level of {value}", definitions=(numbered,)
            )
        rank = (
            "The mean percentile puts all the ratings in order, from 0 for the lowest "
            "to 100 for the highest, and gives a group's average place. Every group "
            "counts equally, so 50 is middling."
        )
        return Words(
            "mean percentile",
            f"rating of {value}",
            sample="{n:,} ratings",
            lead="With all ratings ranked from 0 to 100, the average is about {gap} "
            "for {first} than for {second}",
            gap_title="Difference in the mean percentile",
            new="Single ratings vary. Take a new one from each.",
            own_units=False,
            factor=100,
            gap_unit=" points",
            ties=True,
            definitions=(rank,),
        )

    def picture(self, observed: Any, names: list[str]) -> Picture:
        return Stacks(
            {
                n: dict(zip(observed.levels, observed.groups[n], strict=True))
                for n in names
            },
            f"Share of each level of {observed.value}, %",
            "The observed ratings, from the lowest level (pale) to the highest (dark).",
            "A bar for each group, divided by level.",
        )

    def check(self, fit: Fit, names: list[str], rng: np.random.Generator) -> Check:
        data: Any = fit.model.data
        levels = np.arange(1, len(data.levels) + 1)

        def replicate(name: str) -> tuple[np.ndarray, np.ndarray]:
            counts = data.groups[name]
            drawn = fit.draws["shares"][list(data.groups).index(name)].T
            again = rng.multinomial(counts.sum(), drawn[: pictures.CURVES])
            ranks = np.linspace(0, counts.sum() - 1, min(counts.sum(), 200))
            seen, *simulated = (
                levels[np.searchsorted(each.cumsum(), ranks, "right")]
                for each in (counts, *again)
            )
            return seen, np.array(simulated)

        # With a share for each level, the model can match any ratings.
        xlabel = f"Level of {data.value}, from the lowest"
        return Check(pictures.curves(names, replicate, xlabel).picture, tested=False)


class Scores(Measurements):
    """Ratings numbered 1, 2, 3, for what only measurements can do, such as pairs."""

    name, model = "scores", ""
    options = ()
    reads = ("levels", "shared_scale", "model normal")
    observing: ClassVar = {"model": "normal"}

    def __init__(self, request: Request):
        super().__init__(request)
        refuse(request, ("log",), "These data are ratings")
        self.decode = _Levels(request)

    @classmethod
    def claims(cls, request: Request, rows: Rows | None) -> bool:
        if "levels" not in request or request.get("model") in ("ordinal", "robust"):
            return False
        return any(
            name in request
            for name in ("model", "pair", "unit", "adjust", *Ratings.cannot)
        )

    def checked(self, rows: Rows) -> Rows:
        note = "The levels are scored 1, 2, 3 and so on, as if evenly spaced."
        return super().checked(rows).noting(note)

    def unmodelled(self, data: Observations) -> np.ndarray:
        return np.ones(len(data.groups), bool)

    def words(self, model: Model) -> Words:
        return replace(
            super().words(model), subject=f"mean level of {model.data.value}"
        )


class _Levels:
    """Numbers the ratings from 1, in the order of ``--levels``."""

    def __init__(self, request: Request):
        given = request["levels"]
        listed = given.split(",") if isinstance(given, str) else given
        self.names = [cells.tidy(name) for name in listed]
        self.scores = {name.casefold(): n for n, name in enumerate(self.names, 1)}
        if len(self.scores) < max(2, len(self.names)) or "" in self.scores:
            raise Refusal("--levels needs two or more ratings, each named once.")

    def __call__(self, ratings: pd.Series) -> tuple[np.ndarray, str]:
        words, codes = (
            ratings.cat.categories.str.casefold(),
            ratings.cat.codes.to_numpy(),
        )
        unknown = ~words.isin([*self.scores, *cells.MISSING])
        complaint = "is not among the --levels. Add it, or name it with --missing"
        cells.refuse_first(ratings, unknown[codes], complaint)
        return np.array([self.scores.get(w, np.nan) for w in words], float)[codes], ""


class _Shares:
    """The exact posterior: a Dirichlet, with the counts added to the prior."""

    def __init__(self, data: Tallies, priors: Priors):
        self.data, self.weights = data, data.counts + priors["shares"].weights

    def sample(self, n: int, seed: Any, order: Any = None) -> Draws:
        rng, places = np.random.default_rng(seed), range(len(self.weights))
        drawn = {j: rng.dirichlet(self.weights[j], n).T for j in order or places}
        return {"shares": np.array([drawn[j] for j in places]).T}

    def draws(self, n: int, seed: Any) -> "xr.Dataset":
        import xarray as xr

        shares = self.sample(n, seed)["shares"].transpose(0, 2, 1)[None]
        levels = np.arange(len(self.data.levels)) + 1
        labels = {"chain": [0], "draw": np.arange(n), "group": list(self.data.groups)}
        return xr.DataArray(shares, labels | {"level": levels}).to_dataset(
            name="shares"
        )


def _standing(drawn: Draws) -> np.ndarray:
    """Give each group's mean percentile, as a share, or a lone group's mean level."""
    shares = drawn["shares"]
    if len(shares) == 1:
        return np.arange(1, shares.shape[1] + 1) @ shares
    overall = shares.mean(axis=0)
    return np.einsum("gld,ld->gd", shares, overall.cumsum(axis=0) - overall / 2)


def _check(prior: Any, levels: int) -> None:
    if not (isinstance(prior, Dirichlet) and len(prior.weights) == levels):
        example = Dirichlet(*[1] * levels)
        raise Refusal(f"Give the shares a weight for each level, as in {example}.")


def _code(chosen: Priors, seed: int) -> str:
    priors = ['"cell": bmb.Prior("Gamma", alpha=weights[data["level"] - 1], beta=1),']
    link = scripts.links(["mu"])
    return f"""\
data["cell"] = pd.Categorical(data.index, ordered=True)
weights = {scripts.array(chosen["shares"].weights)}

# Poisson means with gamma priors, as shares of their group's total, are Dirichlet.
{scripts.model(['"count ~ 0 + cell"'], priors, '"poisson"', link)}
{scripts.fit(seed, 0.99)}
cells = pd.MultiIndex.from_frame(data[["group", "level"]].astype({{"group": object}}))
means = fit["posterior"]["cell"].drop_vars("cell_dim")
means = means.assign_coords(xr.Coordinates.from_pandas_multiindex(cells, "cell_dim"))
means = means.unstack("cell_dim")
draws = (means / means.sum("level")).to_dataset(name="shares")
"""
