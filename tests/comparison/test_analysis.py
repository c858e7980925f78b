"""The numbers, against answers found in other ways."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayesbook import Refusal, compare, datasets, exact
from bayesbook.transforms import LogStandardise

REFERENCE = json.loads((Path(__file__).parents[1] / "reference/exact.json").read_text())
TIPS = datasets.load("tips")
MAIZE = datasets.load("darwin_maize")
FLAT = {"mu": "Normal(0, 1e4)", "sigma": "HalfNormal(1e4)"}
ERROR = 4.5 / np.sqrt(10_000)  # Monte Carlo error, in posterior standard deviations


def table(**groups):
    rows = [(label, y) for label, values in groups.items() for y in values]
    return pd.DataFrame(rows, columns=["g", "y"])


def test_tips_match_the_reference():
    priors = {"mu": exact.Normal(0, 10), "sigma": "HalfNormal(10)"}
    result, known = compare(TIPS, "tip", "day", priors=priors), REFERENCE["tips"]
    assert [group.name for group in result.groups] == ["Fri", "Sat", "Sun", "Thur"]
    for group in result.groups:
        mu, sigma = (known[f"{name}_{group.name}_mean"] for name in ("mu", "sigma"))
        assert group.location.mean == pytest.approx(mu, abs=2e-4)
        assert group.scale.mean == pytest.approx(sigma, abs=ERROR * group.scale.sd)
    pair, d = result.contrast("Thur", "Sun"), known["Thur_minus_Sun_cohens_d_mean"]
    assert pair.p_greater == pytest.approx(known["Thur_minus_Sun_p_gt_0"], abs=2e-4)
    assert pair.cohens_d.mean == pytest.approx(d, abs=ERROR * pair.cohens_d.sd)
    superiority = known["Thur_minus_Sun_superiority"]
    assert pair.superiority == pytest.approx(superiority, abs=ERROR * 0.06)


def test_a_threshold_gives_both_of_the_supplier_probabilities():
    parts = datasets.load("lifetimes")
    scale = LogStandardise.fit(parts["lifetime"])
    priors = {
        "mu": exact.Normal(scale.mean, 0.5 * scale.sd),
        "sigma": exact.Exponential(mean=0.2 * scale.sd),
    }
    result = compare(
        parts, "lifetime", "manufacturer", log=True, threshold=3, priors=priors
    )
    (pair,), known = result.contrasts, REFERENCE["lifetimes"]
    found = pair.second_over_first
    assert found.location == pytest.approx(known["p_median_diff_gt_3"], abs=2e-4)
    assert found.new_observation == pytest.approx(known["p_part_diff_gt_3"], abs=2e-4)
    assert pair.first_over_second.location < 0.01
    assert 45 < result.groups[1].location.mean < 55  # days, not logarithms


def test_pairs_give_the_t_distribution_of_their_differences():
    wide = MAIZE.pivot(index="pair", columns="fertilisation", values="height_in")
    gaps = wide["cross"] - wide["self"]
    # Flat priors on mu and sigma leave n − 2 degrees of freedom.
    known = stats.t(13, gaps.mean(), gaps.sem() * np.sqrt(14 / 13))
    options = {"priors": FLAT, "threshold": 1}
    long = compare(MAIZE, "height_in", "fertilisation", pair="pair", **options)
    (pair,) = long.contrasts
    assert pair.difference.mean == pytest.approx(known.mean(), abs=1e-4)
    assert pair.p_greater == pytest.approx(known.sf(0), abs=ERROR * 0.2)
    assert pair.first_over_second.location == pytest.approx(
        known.sf(1), abs=ERROR * 0.4
    )
    ends = pair.difference.low, pair.difference.high
    assert np.diff(known.cdf(ends))[0] == pytest.approx(0.94, abs=ERROR * 0.24)
    assert long.contrast("self", "cross").difference.mean == -pair.difference.mean
    assert compare(wide, "self", versus="cross", **options).contrasts == (pair,)


def test_paired_logs_give_a_ratio_and_a_gap_in_the_datas_units():
    rng = np.random.default_rng(1)
    before = np.exp(rng.normal(np.log(100), 1, 4000))
    wide = pd.DataFrame(
        {"a": before * np.exp(rng.normal(0.2, 0.05, 4000)), "b": before}
    )
    (pair,) = compare(wide, "a", versus="b", log=True).contrasts
    medians = stats.gmean(wide)
    assert pair.ratio.mean == pytest.approx(medians[0] / medians[1], rel=1e-3)
    assert pair.difference.mean == pytest.approx(medians[0] - medians[1], rel=2e-3)


def test_a_constant_baseline_does_not_spoil_pairs():
    wide = pd.DataFrame({"after": [1.0, 2, 4, 3, 2], "before": 0.0})
    result = compare(wide, "after", versus="before")
    assert result.groups[1].location is None
    assert "2.4" in str(result)


def test_counts_and_undeclared_outcomes_give_the_beta_posterior():
    counts = pd.DataFrame({"g": ["A", "B"], "y": [3, 7], "n": 10})
    rows = table(A=[1] * 3 + [0] * 7, B=[1] * 7 + [0] * 3)
    words = rows.assign(y=rows["y"].map({1: "Pass", 0: "fail"}))
    result = compare(counts, "y", "g", trials="n", threshold=0.1)
    for other in (
        compare(rows, "y", "g", threshold=0.1),
        compare(words, "y", "g", success="pass", threshold=0.1),
    ):
        assert (other.groups, other.contrasts) == (result.groups, result.contrasts)
    (pair,), first, second = result.contrasts, stats.beta(4, 8), stats.beta(8, 4)
    assert result.groups[0].location.mean == pytest.approx(1 / 3)
    assert result.groups[0].scale is pair.cohens_d is None
    assert pair.p_greater == pytest.approx(first.expect(second.cdf), abs=1e-5)
    assert pair.superiority == pytest.approx(1 / 3)
    assert result.p_highest["A"] == pytest.approx(pair.p_greater, abs=ERROR * 0.2)
    assert pair.second_over_first.new_observation == pytest.approx(4 / 9)


def test_pooled_rates_predict_the_batters_season():
    batters = datasets.load("efron_morris").sort_values("player")
    result = compare(batters, "hits", "player", trials="at_bats", model="hierarchical")
    pooled = np.array([group.location.mean for group in result.groups])
    raw, later = batters["hits"] / 45, batters["remaining_average"]
    assert np.mean((pooled - later) ** 2) < 0.4 * np.mean((raw - later) ** 2)
    assert result.population["kappa"].mean is None  # It is infinite.


@pytest.mark.parametrize(
    ("trials", "successes"), [(10**6, [1000, 1030, 2000]), (9, [0, 0, 9])]
)
def test_pooling_leaves_clear_rates_apart(trials, successes):
    counts = pd.DataFrame({"g": list("ABC"), "y": successes, "n": trials})
    result = compare(counts, "y", "g", trials="n", model="hierarchical")
    assert result.contrast("C", "A").p_greater > 0.99


@pytest.mark.parametrize("model", ["normal", "robust"])
def test_a_tight_group_is_not_blurred_by_a_wide_one(model):
    rng = np.random.default_rng(2)
    tight, wide = rng.normal(1, 1e-3, 5), rng.normal(1e6, 1e5, 5)
    alone = compare(table(A=tight), "y", "g", model=model).groups[0]
    beside = compare(table(A=tight, B=wide), "y", "g", model=model).groups[0]
    assert vars(beside.location) == pytest.approx(vars(alone.location), rel=1e-9)
    assert alone.location.sd < 2e-3


@pytest.mark.parametrize(
    "options", [{}, {"model": "robust"}, {"model": "hierarchical"}, {"log": True}]
)
def test_order_and_units_change_nothing(options):
    result = compare(TIPS, "tip", "day", threshold=0.2, **options)
    shuffled = TIPS.sample(frac=1, random_state=1)
    shuffled["day"] = pd.Categorical(
        shuffled["day"], ["x", "Thur", "Sun", "Sat", "Fri"]
    )
    untouched = shuffled.copy(deep=True)
    again = compare(shuffled, "tip", "day", threshold=0.2, **options)
    assert again.to_dict() == result.to_dict()
    pd.testing.assert_frame_equal(shuffled, untouched)

    for factor, shift in [(1e-9, 0), (1e6, 0 if "log" in options else 1e10)]:
        moved = TIPS.assign(tip=TIPS["tip"] * factor + shift)
        other = compare(moved, "tip", "day", threshold=0.2 * factor, **options)
        for one, two in zip(result.contrasts, other.contrasts, strict=True):
            assert two.difference.high / factor == pytest.approx(
                one.difference.high, abs=1e-4
            )
            assert two.cohens_d.mean == pytest.approx(one.cohens_d.mean, abs=1e-4)
            assert two.p_greater == pytest.approx(one.p_greater, abs=1e-4)
            assert two.first_over_second.new_observation == pytest.approx(
                one.first_over_second.new_observation, abs=1e-4
            )


@pytest.mark.parametrize("zeros", [231, 170])
def test_rounded_ties_lead_to_no_circle_of_advice(zeros):
    # The counts with 231 zeros are from a public bug report.
    tied = np.repeat(range(-7, 5), [1, 2, 10, 12, 7, 31, 89, zeros, 19, 4, 1, 1])
    plain = compare(table(A=tied), "y", "g")
    assert plain.groups[0].location.mean == pytest.approx(tied.mean())
    assert "robust" not in str(plain)
    found = compare(table(A=tied), "y", "g", model="robust").groups[0]
    unrounded = tied + np.random.default_rng(1).uniform(-0.5, 0.5, len(tied))
    _, centre, scale = stats.t.fit(unrounded)
    assert found.location.low < centre < found.location.high
    assert found.scale.low < scale < found.scale.high


def test_a_heap_of_zeros_is_refused_by_the_robust_model():
    amounts = np.r_[np.zeros(30), np.random.default_rng(1).lognormal(3, 1, 30).round(2)]
    with pytest.raises(ValueError, match=r"'A', 30 of 60 values are tied.*normal"):
        compare(table(A=amounts), "y", "g", model="robust")
    assert "robust" not in str(compare(table(A=amounts), "y", "g"))


@pytest.mark.parametrize("values", [[4, 4, 6], [3, 5, 5, 8]])
def test_two_equal_values_are_not_heavy_ties(values):
    tied, apart = (
        compare(table(A=each), "y", "g", model="robust").groups[0].location
        for each in (values, values + 0.01 * np.arange(len(values)))
    )
    assert tied.mean == pytest.approx(apart.mean, abs=0.05)
    assert tied.high - tied.low > 2 * np.std(values)


def test_a_negative_threshold_is_put_as_a_margin():
    data = table(A=[5, 7, 8, 9, 11], B=[4, 6, 7, 7, 9])
    below, above = (compare(data, "y", "g", threshold=by) for by in (-2, 2))
    assert "it is ahead, or less than 2 behind, is" in below.conclusion
    assert "the gap is over 2 is" in above.conclusion
    assert below.contrasts[0].first_over_second.location == pytest.approx(
        1 - above.contrasts[0].second_over_first.location
    )


def test_small_groups_of_logarithms_keep_their_means():
    result = compare(table(A=[10, 14, 25], B=[12, 20, 31, 55]), "y", "g", log=True)
    for each in (*(g.location for g in result.groups), result.contrasts[0].difference):
        assert each.low < each.mean < each.high
        assert each.sd > 0


def test_groups_without_spread():
    one, flat = table(A=[1, 2, 4], B=[3, 5, 6], C=[9]), table(A=[1, 2, 4], C=[0.1] * 3)
    with pytest.raises(ValueError, match=r"'C' has one value.*hierarchical"):
        compare(one, "y", "g")
    pooled = compare(one, "y", "g", model="hierarchical")
    assert "The population row" in " ".join(str(pooled).split())
    assert pooled.population["mu0"].mean < pooled.groups[2].location.mean < 9
    priors = {"mu[C]": "Normal(9, 1)", "sigma": {"C": "HalfNormal(1)"}}
    assert compare(one, "y", "g", priors=priors).groups[
        2
    ].location.mean == pytest.approx(9)
    for model in ("normal", "robust", "hierarchical"):
        found = compare(flat, "y", "g", model=model).groups[1].location
        assert found.low < 0.08 and found.high > 0.12  # They were rounded to 0.1.
    shared = compare(flat, "y", "g", model="hierarchical", shared_scale=True)
    assert shared.groups[0].scale == shared.groups[1].scale
    steady = pd.DataFrame({"a": [1.1, 2.1, 7.1], "b": [1, 2, 7]})
    gap = compare(steady, "a", versus="b").contrasts[0].difference
    assert gap.mean == pytest.approx(0.1) and 0 < gap.low < 0.07
    same = compare(table(A=[7.1] * 3, B=[7.1] * 3), "y", "g").contrasts[0]
    assert same.p_greater == pytest.approx(0.5) and 0.05 < same.difference.high < 0.2


def test_no_mean_is_given_where_the_tail_would_decide_it():
    result = compare(table(A=[1, 30], B=np.arange(10, 40)), "y", "g", log=True)
    wild, tame = (group.location for group in result.groups)
    assert wild.mean is wild.sd is result.contrasts[0].difference.mean is None
    assert wild.median == pytest.approx(np.sqrt(30), rel=0.2)
    assert tame.mean == pytest.approx(tame.median, rel=0.01)
    json.dumps(result.to_dict(), allow_nan=False)


def test_a_switch_that_is_off_is_off():
    found = compare(TIPS, "tip", "day", log=np.False_, shared_scale=0).to_dict()
    assert (found["log"], len(found["priors"]["sigma"])) == (False, 4)


def test_many_groups_stay_readable():
    rng = np.random.default_rng(3)
    many = pd.DataFrame({"g": np.arange(600) % 60, "y": rng.normal(size=600)})
    result = compare(many, "y", "g", threshold=1)
    assert len(str(result).splitlines()) < 120
    assert (
        len({frozenset([c.first, c.second]) for c in result.contrasts}) == 60 * 59 / 2
    )
    with pytest.raises(ValueError, match="600 groups, and the limit is 500"):
        compare(many.assign(g=range(600)), "y", "g")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "best"}, "no model 'best'"),
        ({"engine": "stan"}, "no engine"),
        ({"seed": -1}, "seed"),
        ({"threshold": float("nan")}, "finite"),
        ({"shared_scale": True, "model": "robust"}, "Leave out --shared-scale"),
        ({"group": ["day", "sex", "time"]}, "two factors"),
        ({"ignore": "colour"}, "no column 'colour'"),
        ({"ignore": "day"}, "in use"),
        ({"sheet": "one"}, "not a workbook"),
        ({"group": None, "model": "hierarchical"}, "only one group to pool, 'all'"),
        ({"value": "smoker", "model": "robust"}, "Leave out --model robust"),
        ({"value": "smoker", "threshold": 5}, "0.05"),
        ({"priors": {"tau": "HalfNormal(1)"}}, "no prior 'tau'. It has mu, sigma"),
        ({"priors": {"sigma": "Normal(0, 1)"}}, "must be HalfNormal"),
        ({"priors": {"sigma": "Exponential(5)"}}, r"Exponential\(mean="),
        ({"priors": {"mu": "print(1)"}}, "Cannot read"),
        ({"priors": {"mu[Mon]": "Normal(0, 1)"}}, "no group 'Mon'"),
        ({"priors": {"mu[Sun]": "Uniform(0, 9)"}}, "one family"),
        ({"model": "robust", "priors": {"nu": "Exponential(mean=30)"}}, "nu = 1"),
    ],
)
def test_refusals_name_the_cause(options, message):
    with pytest.raises(Refusal, match=message):
        compare(TIPS, **{"value": "tip", "group": "day"} | options)


def test_a_solver_takes_the_priors_as_the_released_chapter_13_passes_them():
    priors = compare(TIPS, "tip", "day").spec.priors
    means = exact.normal_groups(TIPS["tip"], TIPS["day"], **priors).mean("mu")
    averages = TIPS.groupby("day")["tip"].mean()
    assert dict(means) == pytest.approx(dict(averages), abs=0.001)
