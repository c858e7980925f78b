"""Judge a predictive check: do the data stand out among those that the model gives?"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from bayesbook.comparison.records import Check, Picture

SIMULATIONS = 250
MAX_ROWS = 300  # of a group. In more, a misfit too slight to see would fail the check.
LEAST = 5  # values, to have a shape
FALSE_ALARMS = 0.02  # how often data that the model did make may fail, over all tests


class Feature(NamedTuple):
    """One number that describes a group, as seen and in each simulation.

    `less` and `more` say what it means to be too low or too high. An empty one does
    no harm.
    """

    group: str
    seen: float
    simulated: np.ndarray
    less: str
    more: str


def some_rows(count: int, rng: np.random.Generator) -> np.ndarray:
    """Choose the rows to check."""
    return np.sort(rng.choice(count, min(count, MAX_ROWS), replace=False))


def shape(group: str, values: np.ndarray, simulated: np.ndarray) -> list[Feature]:
    """Describe some values, and each simulated row like them, in three ways."""
    if len(values) < LEAST:
        return []
    sets = np.vstack([values, simulated])
    gaps = sets - sets.mean(axis=1, keepdims=True)
    gaps /= np.abs(gaps[0]).max() or 1
    typical, sd = (
        np.maximum(each, 1e-3) for each in (np.abs(gaps).mean(axis=1), gaps.std(axis=1))
    )
    z = gaps / sd[:, None]
    features = {
        ("vary less", "vary more"): np.log(typical),
        ("lean further to the low side", "lean further to the high side"): np.arcsinh(
            (z * z * z).mean(axis=1)
        ),
        ("have fewer middling values", "have more outliers"): np.log(sd / typical),
    }
    return [Feature(group, x[0], x[1:], *words) for words, x in features.items()]


def judge(picture: Picture, features: Iterable[Feature]) -> Check:
    """Find the features that are further out than any is likely to be by chance.

    The bar comes from the most extreme feature of each simulation, so that many
    groups raise no more false alarms than two.
    """
    tested = list(features)
    if not tested:
        return Check(picture, tested=False)
    scores = np.array([_scores(feature) for feature in tested])
    bar = np.quantile(np.abs(scores[:, 1:]).max(axis=0), 1 - FALSE_ALARMS)
    misfits: dict[str, str] = {}
    for k in np.argsort(-np.abs(scores[:, 0])):
        if abs(scores[k, 0]) > bar:
            feature = tested[k]
            words = feature.more if scores[k, 0] > 0 else feature.less
            misfits.setdefault(feature.group, words)
    return Check(picture, True, misfits)


def _scores(feature: Feature) -> np.ndarray:
    """Measure from the simulations' median, in steps to their tenth on that side."""
    low, middle, high = np.quantile(feature.simulated, [0.1, 0.5, 0.9])
    gaps = np.r_[feature.seen, feature.simulated] - middle
    least = feature.simulated.std() / 2 or 1
    scores = gaps / np.maximum(np.where(gaps > 0, high - middle, middle - low), least)
    return scores if feature.less else scores.clip(min=0)
