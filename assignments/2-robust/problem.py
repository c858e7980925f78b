"""Assignment 2: what did the pennies of a hoard weigh before some were clipped?"""

import numpy as np
import pandas as pd
from scipy.special import ndtr, stdtr

from bayesbook import exact
from bayesbook.course import targets
from bayesbook.course.assignment import Assignment
from bayesbook.course.scheme import Form, Key, Target
from bayesbook.exact.student import NU

MU, SIGMA = exact.Normal(1.45, 0.1), exact.HalfNormal(0.1)
HONEST, LIGHT = 1.42, 1.30  # grams


def simulate(rng: np.random.Generator) -> pd.DataFrame:
    size, clipped = rng.integers(50, 76), rng.integers(4, 7)
    while True:
        weight = rng.normal(rng.uniform(1.418, 1.436), rng.uniform(0.025, 0.04), size)
        weight[:clipped] -= rng.uniform(0.15, 0.4, clipped)
        weight = rng.permutation(weight).round(3)
        if weight.mean() < HONEST - 0.005:  # the plain average accuses the moneyer
            return pd.DataFrame({"coin": np.arange(1, size + 1), "weight": weight})


def solve(data: pd.DataFrame) -> Key:
    def fit(nu: exact.Exponential) -> exact.Posterior:
        return exact.student_groups(data.weight, mu=MU, sigma=SIGMA, nu=nu)

    def centre(post: exact.Posterior) -> dict[str, Target]:
        return {
            "4": targets.mean(post, "mu"),
            "5": targets.mean(post, "sigma"),
            "7": targets.probability(1 - post.cdf("mu", HONEST)),
        }

    def answers(post: exact.Posterior) -> dict[str, Target]:
        light = post.expect(lambda p: stdtr(p.nu, (LIGHT - p.mu) / p.sigma))
        return centre(post) | {
            "6": targets.mean(post, "nu"),
            "8": targets.probability(light),
        }

    def normal_tail(post: exact.Posterior) -> dict[str, Target]:
        light = post.expect(lambda p: ndtr((LIGHT - p.mu) / p.sigma))
        return {"8": targets.probability(light)}

    normal, robust = exact.normal_groups(data.weight, mu=MU, sigma=SIGMA), fit(NU)
    honest_coin = robust.expect(lambda p: stdtr(p.nu, (p.mu - HONEST) / p.sigma))
    right = {"1": targets.mean(normal, "mu"), "2": targets.mean(normal, "sigma")}
    wrong = {
        "rate for scale": answers(fit(exact.Exponential(mean=1 / 29, shift=1))),
        "normal for robust": centre(normal) | normal_tail(normal),
        "prediction for parameter": {"7": targets.probability(honest_coin)},
        "tails forgotten": normal_tail(robust),
    }
    return Key(right | answers(robust), wrong)


ASSIGNMENT = Assignment(
    columns={"coin": int, "weight": float},
    forms=dict.fromkeys("14", Form("a weight in grams", 0.5, 3))
    | dict.fromkeys("25", Form("a scale in grams", 0, 1))
    | {"6": Form("a value of ν", 1, 500)}
    | dict.fromkeys("78", targets.PROBABILITY),
    hints={
        "rate for scale": "The prior seems to hold ν close to 1, as an exponential "
        "with rate 29 would. It should have mean 29, which PyMC calls its scale.",
        "normal for robust": "The normal model gives this. The question is about the "
        "Student-t model.",
        "prediction for parameter": "This is a probability about one coin. The "
        "question is about μ, the mint's typical weight.",
        "tails forgotten": "This leaves out the heavy tails. Predict a coin from the "
        "Student-t with all of μ, σ and ν, not from μ alone or from a normal.",
    },
    simulate=simulate,
    solve=solve,
)
