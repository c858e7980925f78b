"""Values that are equal only because they were rounded.

Three readings of 7.0 have no spread, and a model that took them literally would
claim to know their mean exactly. They stand for three values between 6.95 and 7.05,
so where ties would break a model they are spread evenly over that interval.
"""

from decimal import Decimal

import numpy as np

from bayesbook.comparison import scripts

FINEST = 100  # steps into which the smallest gap between values may be divided


def step(values: np.ndarray) -> float:
    """Find the step to which values were rounded.

    Examples
    --------
    >>> round(step(np.array([7.0, 7.0, 7.2, 7.5])), 6)
    0.1
    >>> step(np.array([5.0, 5.0, 100.0]))
    1.0
    """
    gaps = np.diff(np.unique(values))
    gaps = np.sort(gaps[gaps > 1e-12 * np.abs(values).max()])[:1000]
    if gaps.size < 2:  # That shows no pattern, so go by the last digit that is written.
        ends = (Decimal(f"{end:.12g}") for end in (values.min(), values.max()))
        return 10.0 ** min(0, *(int(end.as_tuple().exponent) for end in ends))
    multiples = np.outer(np.arange(1, FINEST + 1), gaps / gaps[0])
    whole = (np.abs(multiples - multiples.round()) < 1e-3).all(axis=1)
    return float(gaps[0] / (whole.argmax() + 1 if whole.any() else FINEST))


def commonest(values: np.ndarray) -> tuple[float, int]:
    """Give the value that occurs most, and how often."""
    distinct, counts = np.unique(values, return_counts=True)
    return float(distinct[counts.argmax()]), int(counts.max())


def spread(values: np.ndarray, step: float) -> np.ndarray:
    """Spread each run of sorted values evenly over a step, keeping its mean.

    Examples
    --------
    >>> spread(np.array([7.0, 7.0, 7.0, 10.0]), 3)
    array([ 6.,  7.,  8., 10.])
    """
    first, last = (np.searchsorted(values, values, side) for side in ("left", "right"))
    places = (np.arange(len(values)) - first + 0.5) / (last - first) - 0.5
    return np.sort(values + step * places)


def code(steps: list[float]) -> str:
    """Write `spread` for a script, given each group's step."""
    return f"""
# Tied values are spread evenly over the step to which they were rounded.
step = {scripts.array(steps)}[data["group"].cat.codes]
tied = data["value"].groupby([data["group"], data["value"]])
data["value"] += step * ((tied.cumcount() + 0.5) / tied.transform("size") - 0.5)
"""
