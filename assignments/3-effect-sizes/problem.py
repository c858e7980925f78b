"""Assignment 3: how much does the flour matter to the height of a loaf?"""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from bayesbook import effects, exact
from bayesbook.course import targets
from bayesbook.course.assignment import Assignment
from bayesbook.course.scheme import Form, Key, Target

MU, SIGMA = exact.Normal(100, 25), exact.HalfNormal(15)
MARGIN = 5  # millimetres

# The ranges of each flour's shortfall against the house flour, and of its sd.
_FLOURS = {
    "house": ((0, 0), (4, 6)),
    "heritage": ((1, 4), (4, 7)),
    "spelt": ((8, 13), (5, 8)),
    "stoneground": ((6, 11), (9, 13)),
}


def simulate(rng: np.random.Generator) -> pd.DataFrame:
    house = rng.uniform(105, 118)
    bakes = []
    for flour, (shortfall, sd) in _FLOURS.items():
        mean, size = house - rng.uniform(*shortfall), rng.integers(14, 25)
        height = rng.normal(mean, rng.uniform(*sd), size).round(1)
        bakes.append(pd.DataFrame({"flour": flour, "height": height}))
    return pd.concat(bakes, ignore_index=True)


def solve(data: pd.DataFrame) -> Key:
    post = exact.normal_groups(data.height, data.flour, mu=MU, sigma=SIGMA)
    pair = ("house", "stoneground")

    def d(first: Any, second: Any) -> Any:
        return effects.cohens_d(first.mu, first.sigma, second.mu, second.sigma)

    def greater(second: str, by: float, new: bool) -> Target:
        return targets.probability(post.probability_greater("house", second, by, new))

    def times(factor: float, target: Target) -> Target:
        return Target(factor * target.value, abs(factor) * target.tolerance)

    right = {
        "1": targets.mean(post, "sigma", "stoneground"),
        "2": targets.expectation(post, lambda a, b: a.mu - b.mu, *pair),
        "3": greater("stoneground", MARGIN, new=False),
        "4": targets.expectation(post, d, *pair),
        "6": greater("spelt", 0, new=True),
        "7": greater("stoneground", MARGIN, new=True),
    }
    one_spread = targets.expectation(post, lambda a, b: (a.mu - b.mu) / a.sigma, *pair)
    no_root = post.expect(lambda a, b: ndtr(d(a, b)), "house", "spelt")
    wrong = {
        "log link": {"1": _log_sigma(post)},
        "order reversed": {n: times(-1, right[n]) for n in "24"},
        "variances summed": {"4": times(0.5**0.5, right["4"])},
        "one group's spread": {"4": one_spread},
        "root two forgotten": {"6": targets.probability(no_root)},
        "parameter for prediction": {"6": greater("spelt", 0, False), "7": right["3"]},
        "prediction for parameter": {"3": right["7"]},
    }
    return Key(right, wrong)


def _log_sigma(post: exact.Posterior) -> Target:
    """Find E log σ when the prior is put on log σ, by reweighting the posterior."""

    def weight(p: Any) -> Any:
        squares = p.sigma**2 - np.log(p.sigma) ** 2
        return np.exp(squares / (2 * SIGMA.sigma**2)) / p.sigma

    total = post.expect(weight, "stoneground")
    value = post.expect(lambda p: weight(p) * np.log(p.sigma), "stoneground") / total
    spread = targets.expectation(post, lambda p: np.log(p.sigma), "stoneground")
    return Target(value, spread.tolerance)


ASSIGNMENT = Assignment(
    columns={"flour": str, "height": float},
    forms={
        "1": Form("a standard deviation in millimetres", 0, 60),
        "2": Form("a difference in millimetres", -60, 60),
        "4": Form("a value of Cohen's d", -10, 10),
    }
    | dict.fromkeys("367", targets.PROBABILITY),
    hints={
        "log link": "This looks like log σ. Bambi's own Gaussian family gives σ a log "
        "link once it has a formula; families.normal() does not.",
        "order reversed": "Check which flour is subtracted from which.",
        "variances summed": "Cohen's d divides by the root of the average of the two "
        "variances. This seems to use their sum.",
        "one group's spread": "This seems to divide by the house flour's σ alone. "
        "Cohen's d uses the spread of both groups.",
        "root two forgotten": "This looks like Φ(d). The gap between two loaves "
        "varies more than one loaf does: see the formula for superiority.",
        "parameter for prediction": "This compares the flours' means. The question is "
        "about two single loaves, which vary about those means.",
        "prediction for parameter": "This compares two single loaves. The question is "
        "about the flours' means.",
    },
    simulate=simulate,
    solve=solve,
)
