"""Assignment 4: whose cutting discs should a tunnelling machine carry?"""

import math

import numpy as np
import pandas as pd
from scipy.special import ndtr

from bayesbook import exact
from bayesbook.course import targets
from bayesbook.course.assignment import Assignment
from bayesbook.course.scheme import Form, Key, Target
from bayesbook.transforms import LOG

SPREAD = 0.15  # the prior median of σ
MU, SIGMA = exact.Normal(math.log(200), 0.15), exact.LogNormal(math.log(SPREAD), 0.4)
MARGIN, RIVER = 20, 210  # metres


def simulate(rng: np.random.Generator) -> pd.DataFrame:
    sizes = [rng.integers(9, 13), rng.integers(5, 8)]
    medians = rng.uniform(185, 215) * np.array([1, rng.uniform(1.12, 1.28)])
    spreads = [rng.uniform(0.12, 0.2), rng.uniform(0.08, 0.14)]
    metres = rng.lognormal(np.repeat(np.log(medians), sizes), np.repeat(spreads, sizes))
    maker = np.repeat(["Aldous", "Brandt"], sizes)
    return pd.DataFrame({"maker": maker, "metres": metres.round(1)})


def solve(data: pd.DataFrame) -> Key:
    river = math.log(RIVER)

    def fit(sigma: exact.LogNormal) -> exact.Posterior:
        return exact.normal_groups(np.log(data.metres), data.maker, mu=MU, sigma=sigma)

    def gap(post: exact.Posterior, by: float, new: bool) -> Target:
        p = post.probability_greater("Brandt", "Aldous", by, new, LOG)
        return targets.probability(p)

    def answers(post: exact.Posterior) -> dict[str, Target]:
        def median(q: float) -> float:
            return math.exp(post.quantile("mu", q)["Brandt"])

        worn = post.expect(lambda p: ndtr((river - p.mu) / p.sigma), "Brandt")
        return {
            "2": targets.mean(post, "sigma", "Brandt"),
            "3": targets.quantile(median, 0.5),
            "4": gap(post, MARGIN, new=False),
            "5": gap(post, 0, new=True),
            "6": gap(post, MARGIN, new=True),
            "7": targets.probability(worn),
        }

    post = fit(SIGMA)
    right = answers(post)
    wrong = {
        "prior for sigma on its log": answers(
            fit(exact.LogNormal(SPREAD, SIGMA.sigma))
        ),
        # Bambi gives each coefficient of log σ a standard normal prior.
        "default prior on sigma": answers(fit(exact.LogNormal(0, 1))),
        "parameter for prediction": {
            "5": gap(post, 0, new=False),
            "6": right["4"],
            "7": targets.probability(post.cdf("mu", river)["Brandt"]),
        },
        "prediction for parameter": {"4": right["6"]},
        # Neither a gap between logarithms nor its exponential comes anywhere near 20.
        "gap in logarithms": dict.fromkeys("46", targets.probability(0)),
    }
    return Key(right, wrong)


_FORMS = {"3": Form("a distance in metres", 20, 2000)} | dict.fromkeys(
    "4567", targets.PROBABILITY
)

ASSIGNMENT = Assignment(
    columns={"maker": str, "metres": float},
    forms={"2": Form("σ itself, not its logarithm", 0, 10)} | _FORMS,
    earlier=({"2": Form("a scale in z-scores", 0, 10)} | _FORMS,),
    hints={
        "prior for sigma on its log": "A value meant for σ seems to have been given to "
        "log σ. Bambi's prior is on the logarithm, so centre it on np.log(0.15).",
        "default prior on sigma": "Bambi's default prior on log σ would give this. "
        "Print the model: the prior belongs under 'sigma', and then under 'maker'.",
        "parameter for prediction": "This is a probability about median lives. The "
        "question is about single discs, which vary about those medians.",
        "prediction for parameter": "This compares two single discs. The question is "
        "about the makers' median lives.",
        "gap in logarithms": "A gap between logarithms, or its exponential, which is a "
        "ratio, seems to have been compared with a margin in metres. Take each "
        "maker's draws back to metres, then subtract.",
    },
    simulate=simulate,
    solve=solve,
)
