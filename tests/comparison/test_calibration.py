"""The quick part of the calibration benchmark, whose table is in docs/models.md."""

import pytest
from scipy import stats

from bookbuild.bench import situations
from bookbuild.bench.situations import MAX_ALARMS, MAX_REFUSED, MIN_POWER

HARDEST = (
    "2 against 20, the 2 five times as wide",
    "Rounded triplicates",
    "Ratings of 1 to 5, 8 against 80",
    "Very skewed amounts, 15 against 150",
    "Rare events, 300 against 20,000",
    "Overdispersed batches, 6 against 6",
)
BY_NAME = {situation.name: situation for situation in situations.NO_DIFFERENCE}


@pytest.mark.parametrize("name", HARDEST)
def test_the_hardest_situations_keep_to_the_limits(name):
    alarms, refused = BY_NAME[name].shares(300, seed=1)
    assert alarms <= MAX_ALARMS
    assert refused < MAX_REFUSED


@pytest.mark.parametrize("name", [name for name in BY_NAME if name not in HARDEST])
def test_the_others_are_not_far_out(name):
    alarms, refused = BY_NAME[name].shares(30, seed=1)
    assert 30 * alarms <= stats.binom.isf(0.001, 30, MAX_ALARMS)
    assert refused == 0


def test_three_against_three_can_find_a_large_gap():
    assert situations.A_DIFFERENCE.shares(400, seed=1)[0] >= MIN_POWER
