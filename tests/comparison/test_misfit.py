"""The predictive check passes data that its model made, and fails others."""

import numpy as np
import pandas as pd
import pytest

from bayesbook import compare

SIZE = 120
GROUPS = np.arange(SIZE) % 2


def lives(times):
    return {"y": times.clip(max=3), "ended": times < 3}


KINDS = {
    "normal": (
        {},
        lambda rng: {"y": rng.normal(size=SIZE)},
        lambda rng: {"y": rng.standard_cauchy(SIZE)},
    ),
    "one scale": (
        {"shared_scale": True},
        lambda rng: {"y": rng.normal(size=SIZE)},
        lambda rng: {"y": rng.normal(0, 1 + 3 * GROUPS)},
    ),
    "logs": (
        {"log": True},
        lambda rng: {"y": rng.lognormal(size=SIZE)},
        lambda rng: {"y": np.exp(rng.exponential(size=SIZE))},
    ),
    "counts": (
        {"model": "counts"},
        lambda rng: {"y": rng.negative_binomial(2, 0.2, SIZE)},
        lambda rng: {"y": rng.poisson(40, SIZE) * (rng.random(SIZE) < 0.8)},
    ),
    "batches": (
        {"trials": "n"},
        lambda rng: {"y": rng.binomial(80, rng.beta(6, 9, SIZE)), "n": 80},
        lambda rng: {
            "y": rng.binomial(80, np.where(rng.random(SIZE) < 0.1, 0.95, 0.3)),
            "n": 80,
        },
    ),
    "lifetimes": (
        {"event": "ended"},
        lambda rng: lives(2 * rng.weibull(1.5, SIZE)),
        lambda rng: lives(
            np.where(rng.random(SIZE) < 0.6, rng.uniform(0.2, 0.3, SIZE), 9)
        ),
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_the_check_tells_a_true_model_from_a_false_one(kind):
    options, *makers = KINDS[kind]
    rng = np.random.default_rng(3)

    def passes(make):
        data = pd.DataFrame(make(rng) | {"g": GROUPS})
        found = compare(data, "y", "g", missing="none", **options).to_dict()
        assert found["check_passed"] == ("Caution" not in found["conclusion"])
        return found["check_passed"]

    true, false = (sum(passes(make) for _ in range(20)) for make in makers)
    assert true >= 18 and false <= 4


def test_many_groups_raise_no_more_alarms():
    rng = np.random.default_rng(4)
    tables = [{"y": rng.normal(size=480), "g": np.arange(480) % 24} for _ in range(20)]
    found = [compare(pd.DataFrame(each), "y", "g").conclusion for each in tables]
    assert sum("Caution" in said for said in found) <= 2
