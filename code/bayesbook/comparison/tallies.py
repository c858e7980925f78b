"""What the default priors for successes and for events have in common."""

import math

import numpy as np

from bayesbook.exact import Beta

MAX_DISTINCT_COUNTS = 50_000  # among rows that may disagree; time grows with them
WIDTH = 1.5  # the sd of the prior on the log of how alike rows are


def scatter(
    counts: dict[str, np.ndarray], sizes: dict[str, np.ndarray], bounded: bool
) -> tuple[float, int]:
    """Give Pearson's χ² within groups over its degrees of freedom, and those.

    Counts are binomial if they are `bounded` by their sizes, and otherwise Poisson.
    """
    total, freedom = 0.0, 0
    for y, size in zip(counts.values(), sizes.values(), strict=True):
        rate = y.sum() / size.sum()
        if (variance := rate * (1 - rate) if bounded else rate) > 0:
            total += ((y - size * rate) ** 2 / size).sum() / variance
            freedom += len(y) - 1
    return total / max(freedom, 1), freedom


def excess(scatter: float, freedom: int) -> float:
    """Guess by how much rows vary beyond chance, from Pearson's χ² over `freedom`.

    Few rows can agree by chance, so some excess is always expected.
    """
    return max(scatter - 1, 0) + scatter * 2 / freedom + 1 / math.sqrt(freedom)


def flat_priors(
    labels: list[str], successes: np.ndarray, trials: np.ndarray
) -> dict[str, Beta]:
    """Choose flat priors, unless a group is too small to expect a rare outcome.

    A flat prior acts as one success, which would make 0 of 10 look far higher than
    20 of 20,000. A smaller shape leaves the small group as likely to be below the
    overall rate as above it, and still lets it be anything.
    """
    rate = (successes.sum() + 0.5) / (trials.sum() + 1)

    def shape(expected: float) -> float:
        if expected >= 2 or len(labels) == 1:
            return 1
        # Given no success, this puts the median near the overall rate.
        return round(max(1 / (1 + math.log(2 / expected)), 0.05), 3)

    return {
        label: Beta(shape(size * rate), 1)
        if rate < 0.5
        else Beta(1, shape(size * (1 - rate)))
        for label, size in zip(labels, trials, strict=True)
    }
