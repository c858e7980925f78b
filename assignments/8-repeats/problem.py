"""Assignment 8: is a new concrete strong enough, on many cubes from a few loads?"""

import math

import numpy as np
import pandas as pd
from scipy.special import ndtr

from bayesbook import exact
from bayesbook.course import targets
from bayesbook.course.assignment import Assignment
from bayesbook.course.scheme import Form, Key, Target
from bayesbook.exact.grid import Axis, place

MU, TAU, SIGMA = exact.Normal(45, 10), exact.HalfNormal(3), exact.HalfNormal(3)
MARGIN, PASS = 4, 40  # megapascals
TESTED = 3  # cubes that the inspector takes from a load
MIXES, LOADS = ["clay", "usual"], 6


def simulate(rng: np.random.Generator) -> pd.DataFrame:
    cubes = rng.integers(5, 10, 2 * LOADS)
    mix = np.repeat(MIXES, LOADS).repeat(cubes)
    load = np.tile(np.arange(1, LOADS + 1), 2).repeat(cubes)
    centre, tau, sigma = rng.uniform([42.5, 2.4, 1.8], [44, 3.0, 2.2])
    while True:
        loads = rng.normal([[centre], [centre + 2.5]], tau, (2, LOADS))
        strength = rng.normal(loads.ravel().repeat(cubes), sigma).round(1)
        means = np.add.reduceat(strength, cubes.cumsum() - cubes) / cubes
        clay, usual = means.reshape(2, LOADS)
        # Loads that plainly differ keep the sampler out of the funnel at τ = 0.
        differ = 2.4 < math.sqrt((clay.var(ddof=1) + usual.var(ddof=1)) / 2) < 3.6
        # The laboratory must be sure of the margin, and the loads leave it in doubt.
        reported = strength[mix == "usual"].mean() - strength[mix == "clay"].mean()
        close = reported < 2.4 and 1.5 < (usual - clay).mean() < 3
        if differ and close and 42 < clay.mean() < 44.5:
            return pd.DataFrame({"mix": mix, "load": load, "strength": strength})


class Mixes:
    """The posterior of `strength ~ 0 + mix + (1|unit)`, on a grid of τ and σ.

    At each node the two means are normal. `exact.linear` would need their priors
    to be flat. With no units there is no group-specific term, and τ keeps its prior.
    """

    def __init__(
        self, data: pd.DataFrame, units: pd.Series | None, tau: exact.HalfNormal = TAU
    ) -> None:
        codes = None if units is None else pd.factorize(units)[0]
        same = np.zeros((len(data),) * 2) if codes is None else codes[:, None] == codes
        # Turned to these axes the rows are independent, with variance size τ² + σ².
        sizes, turn = np.linalg.eigh(same.astype(float))
        columns = [*(data.mix == mix for mix in MIXES), data.strength - MU.mu]
        rows = turn.T @ np.column_stack(columns)
        self._sizes, self._counts = np.unique(sizes.round(), return_counts=True)
        blocks = np.split(rows, self._counts.cumsum()[:-1])
        self._products = np.array([block.T @ block for block in blocks])
        self.weights, nodes = place(
            lambda tau, sigma: self._given(tau, sigma)[0],
            Axis.start("tau", tau, 2.5, 1),
            Axis.start("sigma", SIGMA, 2.5, 0.5),
            subject="the standard deviations",
        ).nodes()
        self.tau, self.sigma = nodes["tau"], nodes["sigma"]
        _, means, covariance = self._given(self.tau, self.sigma)
        self.clay, self.clay_variance = MU.mu + means[:, 0], covariance[:, 0, 0]
        self.shortfall, self.variance = means @ [-1, 1], covariance @ [-1, 1] @ [-1, 1]

    def _given(self, tau: np.ndarray, sigma: np.ndarray) -> tuple[np.ndarray, ...]:
        """Give the log likelihood, and the mean and covariance of μ − MU.mu."""
        variances = self._sizes * tau[..., None] ** 2 + sigma[..., None] ** 2
        squares = np.tensordot(1 / variances, self._products, 1)
        precision = squares[..., :2, :2] + np.eye(2) / MU.sigma**2
        covariance, pull = np.linalg.inv(precision), squares[..., :2, 2]
        means = (covariance @ pull[..., None])[..., 0]
        misfit = squares[..., 2, 2] - (means * pull).sum(axis=-1)
        log_det = np.log(variances) @ self._counts + np.linalg.slogdet(precision)[1]
        return -(misfit + log_det) / 2, means, covariance

    def mean(self, values: np.ndarray) -> Target:
        mean = self.weights @ values
        return targets.average(mean, math.sqrt(self.weights @ (values - mean) ** 2))

    def doubt(self) -> Target:
        """Target the shortfall's sd, whose error is its variance's over 2 sd."""
        off, v = self.shortfall - self.weights @ self.shortfall, self.variance
        second = self.weights @ (off**2 + v)
        fourth = self.weights @ (off**4 + 6 * off**2 * v + 3 * v**2)
        return targets.average(second**0.5, math.sqrt((fourth / second - second) / 4))

    def within(self, margin: float, sign: int = 1) -> Target:
        z = (margin - sign * self.shortfall) / np.sqrt(self.variance)
        return targets.probability(self.weights @ ndtr(z))

    def fails(self, scatter: np.ndarray | float) -> Target:
        """Target the chance that clay's μ, plus noise of this variance, fails."""
        z = (PASS - self.clay) / np.sqrt(self.clay_variance + scatter)
        return targets.probability(self.weights @ ndtr(z))


def solve(data: pd.DataFrame) -> Key:
    def answers(post: Mixes) -> dict[str, Target]:
        between, within = post.tau**2, post.sigma**2
        return {
            "3": post.mean(post.tau),
            "4": post.mean(between / (between + within)),
            "5": post.doubt(),
            "6": post.within(MARGIN),
            "7": post.fails(between + within / TESTED),
        }

    loads = data.mix + data.load.astype(str)
    naive, post = Mixes(data, None), Mixes(data, loads)
    right, tau, sigma = answers(post), post.tau, post.sigma
    plugged_in = 1 / (1 + (post.mean(sigma).value / right["3"].value) ** 2)
    # Bambi scales its own prior on τ to the spread of the response.
    default = exact.HalfNormal(2.5 * data.strength.std(ddof=0))
    wrong = {
        "cubes independent": {
            "5": naive.doubt(),
            "6": naive.within(MARGIN),
            "7": naive.fails(naive.sigma**2 / TESTED),
        },
        "load numbers reused": answers(Mixes(data, data.load)),
        "default prior on tau": answers(Mixes(data, loads, default)),
        "sigma for tau": {"3": post.mean(sigma)},
        "not squared": {"4": post.mean(tau / (tau + sigma))},
        "point for posterior": {"4": right["4"]._replace(value=plugged_in)},
        "mixes swapped": {"6": post.within(MARGIN, sign=-1)},
        "a load for each cube": {"7": post.fails((tau**2 + sigma**2) / TESTED)},
        "no load effect": {"7": post.fails(sigma**2 / TESTED)},
        "parameter for prediction": {"7": post.fails(0)},
    }
    return Key({"1": naive.doubt()} | right, wrong)


ASSIGNMENT = Assignment(
    columns={"mix": str, "load": int, "strength": float},
    forms=dict.fromkeys("135", Form("a standard deviation in MPa", 0, 30))
    | {"4": Form("a share of the variance", 0, 1)}
    | dict.fromkeys("67", targets.PROBABILITY),
    hints={
        "cubes independent": "The model that takes every cube for an independent "
        "case gives this. Cubes from one load share its luck: use the fit that has a "
        "term for the loads.",
        "load numbers reused": "Bambi seems to have seen six loads, each made of both "
        "mixes. Give each load a name of its own, and count the effects in the fit.",
        "default prior on tau": "Bambi's default prior on τ would give this. Print the "
        "model: the prior's key must match the group-specific term in your formula.",
        "sigma for tau": "This looks like σ, the spread of cubes within a load. The "
        "spread between loads is the sigma of the group-specific term.",
        "not squared": "This is a share of the standard deviations. It is variances "
        "that add up, so square τ and σ first.",
        "point for posterior": "This puts the posterior means of τ and σ into the "
        "formula. Work out ρ in every draw, and average afterwards.",
        "mixes swapped": "The subtraction seems to be the wrong way round. The "
        "shortfall is the usual mix's mean minus the clay's.",
        "a load for each cube": "This treats the inspector's three cubes as "
        "independent. They come from one load, so draw one effect for all three.",
        "no load effect": "This takes the new load to be exactly average. It has an "
        "effect of its own, which you must draw with standard deviation τ.",
        "parameter for prediction": "This is a probability about the clay mix's mean "
        "over all loads. The inspector sees three cubes from just one.",
    },
    simulate=simulate,
    solve=solve,
)
