"""Who wins, by how much and how surely: in numbers found otherwise, and in words."""

import re

import arviz_stats as az
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayesbook import compare, datasets

ERROR = 4.5 * 0.5 / np.sqrt(10_000)  # Monte Carlo error in a probability, at most
FLAT = {"mu": "Normal(0, 1e4)", "sigma": "LogNormal(0, 50)"}


def table(**groups):
    rows = [(label, y) for label, values in groups.items() for y in values]
    return pd.DataFrame(rows, columns=["g", "y"])


def ideal(distribution, size):
    """Give a sample with no luck in it."""
    return distribution.ppf((np.arange(size) + 0.5) / size)


def predictive(values):
    """Give a new value's distribution under the reference prior."""
    size = len(values)
    return stats.t(size - 1, values.mean(), values.std(ddof=1) * np.sqrt(1 + 1 / size))


@pytest.mark.parametrize(("high", "low"), [("old", "new"), ("new", "old")])
class TestEitherWayRound:
    def test_means(self, high, low):
        data = table(
            **{high: ideal(stats.norm(15, 2), 40), low: ideal(stats.norm(12, 2), 40)}
        )
        said = compare(data, "y", "g", threshold=1).conclusion
        assert said.startswith(f"Verdict: {high} does better than {low}.")
        assert (
            f"about 3.00 higher for {high} than for {low} (an estimated 15.00" in said
        )
        assert f"really is higher for {high} is over 99.9%." in said
        assert f"Then {high} comes out higher 85% of the time." in said

    def test_rates(self, high, low):
        counts = pd.DataFrame({"g": [high, low], "y": [3300, 2000], "n": 10_000})
        result = compare(counts, "y", "g", trials="n", threshold=0.05)
        lead = f"about 13.0 percentage points higher for {high} than for {low}"
        assert lead in result.conclusion
        assert "is over 5 percentage points is over 99.9%" in result.conclusion
        assert f"{high} 10,000 3,300 33.0" in " ".join(str(result).split())
        assert "one case" not in str(result).lower()

    def test_pairs(self, high, low):
        gaps, level = ideal(stats.norm(2, 3), 12), np.arange(12.0) * 10
        wide = pd.DataFrame({high: level + gaps, low: level})
        result = compare(wide, "old", versus="new", threshold=1, priors=FLAT)
        lead = f"Within a pair, {high} is on average about 2.0 higher than {low}"
        assert lead in result.conclusion
        pair, new = result.contrast(high, low), predictive(gaps)
        assert [
            pair.superiority,
            pair.first_over_second.new_observation,
            pair.second_over_first.new_observation,
            pair.p_greater,
            result.contrast(low, high).superiority,
        ] == pytest.approx(
            [
                new.sf(0),
                new.sf(1),
                new.cdf(-1),
                stats.ttest_1samp(gaps, 0, alternative="less").pvalue,
                new.cdf(0),
            ],
            abs=ERROR,
        )

    def test_robust(self, high, low):
        shape = stats.t(3)
        data = table(**{high: ideal(shape, 400) + 1.5, low: ideal(shape, 400)})
        pair = compare(data, "y", "g", model="robust", threshold=1).contrast(high, low)
        expected = [
            shape.expect(lambda y, by=by: shape.sf(y + by)) for by in (-1.5, -0.5)
        ]
        found = [pair.superiority, pair.first_over_second.new_observation]
        assert found == pytest.approx(expected, abs=ERROR)
        assert not pair.counted

    def test_robust_pairs(self, high, low):
        gaps = ideal(stats.t(3, 1), 400)
        wide = pd.DataFrame({high: gaps + np.arange(400), low: np.arange(400)})
        pair = compare(wide, "old", versus="new", model="robust").contrast(high, low)
        assert pair.superiority == pytest.approx(stats.t(3, 1).sf(0), abs=0.01)
        assert not pair.counted

    def test_three_groups(self, high, low):
        shape = ideal(stats.norm(), 30)
        said = compare(
            table(**{high: shape + 4, "mid": shape + 2, low: shape}), "y", "g"
        ).conclusion
        assert said.startswith(f"Verdict: {high} does best of the 3.")
        assert f"about 2.00 higher for {high} than for mid" in said


def test_one_group_against_a_threshold():
    values = ideal(stats.norm(10, 2), 15)
    result = compare(table(A=values), "y", threshold=9, priors=FLAT)
    above = result.groups[0].above_threshold
    located = stats.ttest_1samp(values, 9, alternative="less").pvalue
    expected = [located, predictive(values).sf(9)]
    assert [above.location, above.new_observation] == pytest.approx(expected, abs=ERROR)
    assert f"that it is above 9 is {above.location:.0%}." in result.conclusion
    assert f"above 9 {above.new_observation:.0%} of the time" in result.conclusion


def test_one_rate_is_given_in_per_cent():
    said = compare(pd.DataFrame({"heads": [1, 0, 0, 0]}), "heads").conclusion
    assert said.startswith("Verdict: the rate of heads is about 33%.")


@pytest.mark.parametrize("count", [3, 8])
def test_a_threshold_is_heeded_among_many_groups(count):
    shape = ideal(stats.norm(), 200)
    data = table(**{f"g{k}": shape + 0.6 * k for k in range(count)})
    pair = compare(data, "y", "g", threshold=0.5).contrast("g1", "g0")
    error, spread = np.sqrt(2 / 200), np.sqrt(2)
    assert vars(pair.first_over_second) == pytest.approx(
        {
            "location": stats.norm.sf(0.5, 0.6, error),
            "new_observation": stats.norm.sf(0.5, 0.6, spread),
        },
        abs=ERROR,
    )
    behind = pair.second_over_first.new_observation
    assert behind == pytest.approx(stats.norm.cdf(-0.5, 0.6, spread), abs=ERROR)


def test_the_default_priors_give_nearly_welchs_answer():
    a, b = ideal(stats.norm(3, 4), 25), ideal(stats.norm(1.5, 1), 12)
    [pair] = compare(table(a=a, b=b), "y", "g").contrasts
    test = stats.ttest_ind(a, b, equal_var=False)
    assert pair.p_greater == pytest.approx(1 - test.pvalue / 2, abs=0.003)
    ends = [pair.difference.low, pair.difference.high]
    assert ends == pytest.approx(test.confidence_interval(0.94), abs=0.1)


SHAPES = {
    "ratings": lambda rng, shift: rng.binomial(4, 0.6 + shift / 5, 300) + 1.0,
    "skewed": lambda rng, shift: rng.lognormal(shift, 1.5, 300),
    "mostly zero": lambda rng, shift: (
        rng.exponential(5, 300) * (rng.random(300) < 0.2 + shift / 5)
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_chances_about_new_observations_agree_with_the_data(shape):
    rng = np.random.default_rng(1)
    a, b = SHAPES[shape](rng, 0.8), SHAPES[shape](rng, 0)
    for gaps, options in [
        (a[:, None] - b, {"data": table(a=a, b=b), "value": "y", "group": "g"}),
        (a - b, {"data": pd.DataFrame({"a": a, "b": b}), "value": "a", "versus": "b"}),
    ]:
        [pair] = compare(**options, threshold=1).contrasts
        found = [
            side.new_observation
            for side in (pair.first_over_second, pair.second_over_first)
        ]
        assert found == pytest.approx([np.mean(gaps > 1), np.mean(gaps < -1)], abs=0.01)
        halves = np.mean(gaps > 0) + np.mean(gaps == 0) / 2
        assert pair.superiority == pytest.approx(halves, abs=0.01)
    above = compare(table(a=a), "y", threshold=3).groups[0].above_threshold
    assert above.new_observation == pytest.approx(np.mean(a > 3), abs=0.01)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"log": True},
        {"model": "robust"},
        {"model": "hierarchical"},
        {"pair": "p"},
        {"pair": "p", "log": True},
    ],
    ids=str,
)
def test_neither_the_seed_nor_the_names_change_a_verdict(options):
    rng = np.random.default_rng(4)
    data = table(a=rng.lognormal(0.5, 0.6, 6), b=rng.lognormal(0, 0.6, 6))
    data["p"] = data.index % 6
    options = {"value": "y", "group": "g", "threshold": 0.3} | options
    first = compare(data, **options)
    assert compare(data, **options, seed=77).contrasts == first.contrasts
    renamed = compare(data.replace({"a": "z"}), **options, seed=5)
    assert renamed.conclusion == re.sub(r"\bgroup a\b", "group z", first.conclusion)


def test_luck_is_not_passed_off_as_a_difference():
    rng = np.random.default_rng(2)
    tables = [
        table(**{f"g{k}": rng.normal(size=10) for k in range(50)}) for _ in range(20)
    ]
    claims = ["luck alone" not in compare(each, "y", "g").conclusion for each in tables]
    assert sum(claims) <= 1
    assert "minus" not in str(compare(tables[claims.index(False)], "y", "g"))
    tables[0].loc[tables[0]["g"] == "g7", "y"] += 4
    assert "g7 does best of the 50" in compare(tables[0], "y", "g").conclusion


def test_arviz_accepts_the_draws():
    tips = datasets.load("tips")
    result = compare(tips, "tip", "day", log=True)
    summary = az.summary(result.draws, var_names="location", round_to="none")
    medians = tips.groupby("day")["tip"].agg(stats.gmean)
    assert summary.index.tolist() == [f"location[{day}]" for day in medians.index]
    assert summary["mean"].tolist() == pytest.approx(medians.tolist(), rel=0.01)
    assert summary["r_hat"].max() < 1.01
    assert not result.draws.equals(compare(tips, "tip", "day", log=True, seed=2).draws)
    wide = pd.DataFrame({"a": [1.0, 2, 4], "b": [3.0, 5, 6.5]})
    gap = compare(wide, "a", versus="b").draws["mu"]
    assert float(gap.median()) == pytest.approx(-2.5, abs=0.05)


@pytest.mark.parametrize("sign", [1, -1])
@pytest.mark.parametrize("prior", ["Normal(5, 0.001)", "Uniform(4.999, 5.001)"])
def test_a_prior_for_pairs_is_of_first_minus_second(sign, prior):
    wide = pd.DataFrame({"a": sign * np.array([1.0, 2, 4]), "b": [0.1, 0, -0.1]})
    [pair] = compare(wide, "a", versus="b", priors={"mu": prior}).contrasts
    assert pair.difference.mean == pytest.approx(5, abs=0.01)


def test_a_rare_failure_favours_nobody_either():
    counts = pd.DataFrame({"g": ["big", "small"], "y": [19_980, 10], "n": [20_000, 10]})
    assert 0.4 < compare(counts, "y", "g", trials="n").contrasts[0].p_greater < 0.6
