"""How a group's sorted values depart from a bell, and what to say about it."""

import numpy as np

from bayesbook.comparison.observations import Observations, spread
from bayesbook.messages import Advised
from bayesbook.sheets import cells
from bayesbook.sheets.numbers import MAX_LEVELS

ENOUGH = 10  # values, to judge a shape by


def skew(values: np.ndarray) -> float:
    """Give the third moment of the standardised values."""
    z = (values - values.mean()) / (spread(values) or 1)
    return float(z * z @ z) / len(z)


def is_crowded(values: np.ndarray) -> bool:
    """Tell whether a normal would put a tenth of these amounts below zero."""
    enough = len(values) >= ENOUGH
    return bool(enough and values[0] >= 0 and values.mean() < 1.28 * spread(values))


def is_coarse(values: np.ndarray) -> bool:
    """Tell whether the values take as few levels as a rating does."""
    return bool(
        0 < np.count_nonzero(np.diff(values)) < min(MAX_LEVELS, len(values) / 3)
    )


def is_lopsided(values: np.ndarray, are_amounts: bool) -> bool:
    """Tell whether values crowd against zero, or are very skewed."""
    crowded = are_amounts and is_crowded(values)
    return crowded or (len(values) >= ENOUGH and abs(skew(values)) > 2.5)


def size_notes(data: Observations) -> list[str]:
    """Point out groups so small that the priors matter."""
    small = [label for label, n in zip(data.groups, data.sizes, strict=True) if n < 4]
    note = (
        f"With fewer than four values in {cells.some(small, 3)}, the answer leans on "
        "the priors, which are what was assumed beforehand."
    )
    return [Advised(note, "Replace them with what you know.")] if small else []


def tail_notes(labels: list[str]) -> list[str]:
    """Point out groups whose default prior on sigma comes from a larger one."""
    note = (
        f"The values are skewed, and {cells.some(labels, 3)} may be too small to show "
        "their full spread. The default prior on sigma takes it from the largest group."
    )
    return [note] if labels else []


def outlier_notes(data: Observations) -> list[str]:
    """Point out far values. Suggest the robust model only where it suits.

    On skewed values it would compare something other than the means, and with too
    much confidence.
    """
    wild, below, above, symmetric = [], 0, 0, True
    for label, values in data.groups.items():
        size = len(values)
        if size < ENOUGH:
            continue
        low, high = values[size // 4], values[-1 - size // 4]
        under = np.searchsorted(values, low - 3 * (high - low))
        over = size - np.searchsorted(values, high + 3 * (high - low), "right")
        if high > low and under + over > size / 1000:
            wild.append(label)
            below, above = below + under, above + over
        short, long = sorted(np.diff(values[[size // 10, size // 2, -1 - size // 10]]))
        symmetric &= bool(0 < long <= 2 * short)
    if not wild:
        return []
    fact = f"Some values lie far from the rest in {cells.some(wild, 3)}."
    advice = "Check that they are not mistakes."
    if symmetric and below and above:
        advice = "If it is the typical case that matters, try --model robust."
    elif not (symmetric or below) and min(v[0] for v in data.groups.values()) >= 0:
        advice += " If they are real, --model amounts allows for a long tail."
    return [Advised(f"{fact} They count in full.", advice)]
