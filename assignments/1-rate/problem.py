"""Assignment 1: how many of a sack of peas will sprout?"""

import numpy as np
import pandas as pd
from scipy.special import bdtr

from bayesbook import exact
from bayesbook.course import targets
from bayesbook.course.assignment import Assignment
from bayesbook.course.scheme import Form, Key, Target

PRIOR = exact.Beta(12, 4)
FLOOR, ROPE = 0.70, (0.70, 0.80)
UNDER, OVER = 1, 4  # the costs of a claim that is too low, and too high
SOWN, PROMISED = 100, 65


def simulate(rng: np.random.Generator) -> pd.DataFrame:
    sizes = [rng.integers(20, 37), rng.integers(40, 81)]
    sprouted = rng.binomial(1, rng.uniform(0.62, 0.82), sum(sizes))
    test = np.repeat(["first", "second"], sizes)
    return pd.DataFrame({"test": test, "sprouted": sprouted})


def solve(data: pd.DataFrame) -> Key:
    first, second = (data.sprouted[data.test == t] for t in ("first", "second"))

    def fit(seeds: pd.Series, prior: exact.Beta = PRIOR) -> exact.Posterior:
        return exact.beta_binomial(seeds.sum(), len(seeds), theta=prior)

    def label(post: exact.Posterior, q: float) -> Target:
        return targets.quantile(lambda p: post.quantile("theta", p), q)

    def answers(seeds: pd.Series, prior: exact.Beta = PRIOR) -> dict[str, Target]:
        early, post = fit(first, prior), fit(seeds, prior)
        low, high = (post.cdf("theta", end) for end in ROPE)
        short = post.expect(lambda lot: bdtr(PROMISED - 1, SOWN, lot.theta))
        return {
            "2": targets.mean(early, "theta"),
            "3": targets.probability(1 - early.cdf("theta", FLOOR)),
            "4": targets.mean(post, "theta"),
            "5": targets.probability(high - low),
            "7": label(post, UNDER / (UNDER + OVER)),
            "8": targets.probability(short),
        }

    post, right = fit(data.sprouted), answers(data.sprouted)
    plugged_in = bdtr(PROMISED - 1, SOWN, right["4"].value)
    rate_short = post.cdf("theta", PROMISED / SOWN)
    wrong = {
        "flat prior": answers(data.sprouted, exact.Beta(1, 1)),
        "prior reversed": answers(data.sprouted, exact.Beta(PRIOR.beta, PRIOR.alpha)),
        "first test dropped": answers(second),
        "mean for decision": {"7": right["4"]},
        "costs swapped": {"7": label(post, OVER / (UNDER + OVER))},
        "point for posterior": {"8": targets.probability(plugged_in)},
        "parameter for prediction": {"8": targets.probability(rate_short)},
    }
    return Key(right, wrong)


_RATE = Form("a rate", 0, 1)

ASSIGNMENT = Assignment(
    columns={"test": str, "sprouted": int},
    forms=dict.fromkeys("247", _RATE) | dict.fromkeys("358", targets.PROBABILITY),
    hints={
        "flat prior": "A flat prior would give this. Check that the co-operative's "
        "prior reached the model: print the model and read its priors.",
        "prior reversed": "The prior's two parameters seem to be swapped. In a Beta "
        "distribution, alpha goes with the successes.",
        "first test dropped": "The second test alone would give this. The seeds of "
        "the first test are still evidence.",
        "mean for decision": "This is the posterior mean, which is the best claim "
        "under quadratic loss. Here the two kinds of error have different costs.",
        "costs swapped": "The two costs seem to be swapped. Ask which error is "
        "dearer, and which way that should push the claim.",
        "point for posterior": "This treats the rate as known and equal to its mean. "
        "Simulate one packet for every posterior draw.",
        "parameter for prediction": "This is a probability about the sack's rate. The "
        "question is about one packet, which also has luck of its own.",
    },
    simulate=simulate,
    solve=solve,
)
