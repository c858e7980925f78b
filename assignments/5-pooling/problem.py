"""Assignment 5: which wood raises the heaviest chicks, when some had only three?"""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from bayesbook import exact
from bayesbook.course import targets
from bayesbook.course.assignment import Assignment
from bayesbook.course.scheme import Form, Key, Target

MU0, TAU, SIGMA = exact.Normal(18, 3), exact.HalfNormal(2), exact.HalfNormal(2)
SMALL, LARGE = "Hagg Copse", "Long Wood"
GOOD = 18.5  # grams

# Nest boxes in each wood. The first two head the league table, in this order.
_BOXES = {
    **{SMALL: 3, LARGE: 30, "Alder Carr": 4, "Badger Holt": 5, "Crow Spinney": 6},
    **{"Deer Park": 8, "Elder Dell": 9, "Fox Covert": 11, "Glebe Wood": 13},
    **{"Ivy Hanger": 15, "Kiln Shaw": 18, "Mill Grove": 21, "Nun's Wood": 24},
    **{"Old Coppice": 27},
}


def simulate(rng: np.random.Generator) -> pd.DataFrame:
    wood = np.repeat(list(_BOXES), list(_BOXES.values()))
    centre, tau, sigma = rng.uniform([17.2, 0.8, 1.2], [17.9, 1.0, 1.5])
    while True:
        means = np.sort(rng.normal(centre, tau, len(_BOXES)))[::-1]
        means = np.concatenate([means[[1, 0]], rng.permutation(means[2:])])
        weight = rng.normal(np.repeat(means, list(_BOXES.values())), sigma).round(1)
        data = pd.DataFrame({"wood": wood, "weight": weight})
        league = data.groupby("wood").weight.mean()
        # Woods that plainly differ keep the sampler out of the funnel at τ = 0.
        if list(league.nlargest(2).index) == [SMALL, LARGE] and league.std() > 0.95:
            return data


def solve(data: pd.DataFrame) -> Key:
    def fit(mu0: Any, tau: Any) -> exact.Posterior:
        return exact.hierarchical_normal(
            data.weight, data.wood, mu0=mu0, tau=tau, sigma=SIGMA, shared_sigma=True
        )

    def woods(post: exact.Posterior) -> dict[str, Target]:
        return {
            "4": targets.mean(post, "mu", SMALL),
            "5": targets.probability(post.probability_greater(SMALL, LARGE)),
        }

    def good(spread: Any) -> dict[str, Target]:
        p = post.expect(lambda p: ndtr((p.mu0 - GOOD) / spread(p)), SMALL)
        return {"7": targets.probability(p)}

    post = fit(MU0, TAU)
    # With μ₀ and τ pinned, every wood has the same fixed prior, and nothing is pooled.
    pinned = exact.Uniform(MU0.sigma - 1e-3, MU0.sigma + 1e-3)
    unpooled = fit(exact.Normal(MU0.mu, 1e-3), pinned)
    # The non-centred form spreads the woods about 0, and leaves μ₀ at its prior.
    uncentred = fit(exact.Normal(0, 1e-3), TAU)
    ignored = woods(uncentred) | {
        "2": targets.average(MU0.mu, MU0.sigma),
        "3": targets.mean(uncentred, "tau"),
    }
    together = targets.mean(exact.normal_groups(data.weight, mu=MU0, sigma=SIGMA), "mu")
    right = {
        "1": targets.mean(unpooled, "mu", SMALL),
        "2": targets.mean(post, "mu0"),
        "3": targets.mean(post, "tau"),
    }
    wrong = {
        "no pooling": woods(unpooled),
        "complete pooling": {"2": together, "4": together},
        "group mean ignored": ignored,
        "sigma for tau": {"3": targets.mean(post, "sigma")},
        "parameter for prediction": {
            "7": targets.probability(1 - post.cdf("mu0", GOOD))
        },
        "chick for wood": good(lambda p: np.hypot(p.tau, p.sigma)),
    }
    return Key(right | woods(post) | good(lambda p: p.tau), wrong)


ASSIGNMENT = Assignment(
    columns={"wood": str, "weight": float},
    forms=dict.fromkeys("124", Form("a weight in grams", 10, 30))
    | {"3": Form("a standard deviation in grams", 0, 30)}
    | dict.fromkeys("57", targets.PROBABILITY),
    hints={
        "no pooling": "The unpooled model gives this. The question is about the "
        "hierarchical one, in which each wood learns from the others.",
        "complete pooling": "This is the mean of all the chicks taken together, as "
        "though the woods did not differ.",
        "group mean ignored": "The woods seem to be spread about zero. Bambi ignores "
        "the mu of a group prior unless the model has noncentered=False.",
        "sigma for tau": "This looks like σ, the spread of chicks within a wood. The "
        "spread between woods is the sigma of the group term.",
        "parameter for prediction": "This is a probability about μ₀, the average over "
        "all woods. A new wood has a mean of its own, scattered about μ₀.",
        "chick for wood": "This is a probability about one chick from a new wood. The "
        "question is about that wood's mean.",
    },
    simulate=simulate,
    solve=solve,
)
