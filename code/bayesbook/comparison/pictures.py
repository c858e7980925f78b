"""The pictures that several outcomes share."""

from collections.abc import Callable, Mapping

import numpy as np

from bayesbook.comparison import misfit
from bayesbook.comparison.model import Fit
from bayesbook.comparison.observations import thinned
from bayesbook.comparison.records import Check, Curves, Dots
from bayesbook.conventions import INTERVAL

MAX_DOTS, CURVES = 300, 20


def dots(groups: Mapping[str, np.ndarray], xlabel: str, log: bool = False) -> Dots:
    """Picture sorted values."""
    caption = "Each dot is one observation."
    if max(map(len, groups.values())) > MAX_DOTS:
        caption += f" Of a larger group, {MAX_DOTS} are drawn, evenly spaced in rank."
    values = {name: thinned(each, MAX_DOTS) for name, each in groups.items()}
    alt = "The observed data, one row for each group."
    return Dots(values, xlabel, caption, alt, log)


def some_draws(fit: Fit, name: str, rng: np.random.Generator) -> dict[str, np.ndarray]:
    """Pick draws of one group's parameters to simulate from, each as a column."""
    i = list(fit.model.data.groups).index(name)
    picks = rng.choice(fit.locations.shape[1], misfit.SIMULATIONS, replace=False)
    return {p: fit.of(p)[i, ..., picks][..., None] for p in fit.draws}


def curves(
    names: list[str],
    replicate: Callable[[str], tuple[np.ndarray, np.ndarray]],
    xlabel: str,
    log: bool = False,
) -> Check:
    """Set each group's values among sets like them, as `replicate` gives both."""
    found, features = {}, []
    for name in names:
        values, simulated = replicate(name)
        lines = [thinned(np.sort(each), 100) for each in (values, *simulated[:CURVES])]
        found[name] = lines[0], lines[1:]
        features += misfit.shape(name, values, simulated)
    caption = (
        "Each line climbs through a set of values, from the lowest to the highest. "
        f"The thick one is the data, and the {CURVES} thin ones were simulated from "
        "the model. They should have much the same shape."
    )
    alt = "Observed and simulated cumulative distributions."
    return misfit.judge(Curves(found, xlabel, caption, alt, log), features)


def middle(values: np.ndarray) -> np.ndarray:
    """Give the two ends of the middle 94% of simulated values."""
    return np.quantile(values, 0.5 + INTERVAL * np.array([-0.5, 0.5]))
