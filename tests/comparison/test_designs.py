"""Units, repeats, covariates and two factors, against least squares.

The figures for real data are estimates with their standard errors.
"""

import io

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayesbook import Refusal, compare, datasets

RATS, MACHINES = datasets.load("rat_glycogen"), datasets.load("machines")
TEETH, CLASSES = datasets.load("tooth_growth"), datasets.load("electric_company")
STONES = datasets.load("kidney_stones")
BY_RAT = {"value": "glycogen", "group": "treatment", "unit": "rat"}
BY_WORKER = {"value": "score", "group": "machine", "pair": "worker"}
BY_DOSE = {"value": "length", "group": ["supplement", "dose"]}
BY_PRE_TEST = {"value": "post_test", "group": "group", "adjust": "pre_test"}


def agrees(estimate, centre, error, freedom, within=0.06):
    """Tell whether an estimate is that of Student's t."""
    half = stats.t.ppf(0.97, freedom) * error
    width = (estimate.high - estimate.low) / 2
    return abs(estimate.mean - centre) < 0.01 and abs(width / half - 1) < within


def said(result):
    return " ".join(str(result).split())


def table(text):
    return pd.read_csv(io.StringIO(text.replace("|", "\n")))


def test_six_rats_are_six_observations():
    result = compare(RATS, **BY_RAT)
    pair = result.contrast("compound", "control")
    # With three degrees of freedom, the prior on tau is worth about one more.
    assert agrees(pair.difference, 10.5, 6.66, 3.5, within=0.15)
    assert pair.p_greater == pytest.approx(stats.t.cdf(10.5 / 6.66, 3), abs=0.02)
    assert [(g.n, g.units) for g in result.groups] == [(12, 2)] * 3
    assert "higher for compound than for control" in result.conclusion


def test_ids_that_are_used_again_in_each_group_are_other_rats():
    again = compare(RATS.assign(rat=RATS["rat"] % 2), **BY_RAT)
    for one, other in zip(
        again.contrasts, compare(RATS, **BY_RAT).contrasts, strict=True
    ):
        assert vars(one.difference) == pytest.approx(vars(other.difference))


def test_a_unit_with_many_rows_is_still_one_unit():
    rng = np.random.default_rng(1)
    means = np.array([0, 10, 11, 9, 20, 21, 19, 22])
    unit = np.arange(8).repeat([400, 3, 3, 3, 3, 3, 3, 3])
    data = pd.DataFrame({"u": unit, "g": unit // 4, "y": rng.normal(means[unit], 0.1)})
    gap = compare(data, "y", "g", unit="u", shared_scale=True).contrast(1, 0).difference
    assert gap.mean == pytest.approx(means[4:].mean() - means[:4].mean(), abs=0.1)
    assert gap.sd > 2


@pytest.mark.parametrize("options", [{}, {"model": "counts"}], ids=["rates", "counts"])
def test_units_of_successes_or_events_are_added_up(options):
    rng = np.random.default_rng(2)
    unit = np.arange(10).repeat(rng.integers(40, 90, 10))
    y = rng.binomial(1, rng.beta(3, 3, 10)[unit])
    rows = pd.DataFrame({"g": unit // 5, "u": unit % 5, "y": y})
    totals = rows.groupby(["g", "u"])["y"].agg(y="sum", t="size").reset_index()
    role = {"exposure" if options else "trials": "t"}
    wanted = compare(totals[["g", "y", "t"]], "y", "g", **role).contrasts[0].difference
    result = compare(rows, "y", "g", unit="u", **options)
    assert vars(result.contrasts[0].difference) == pytest.approx(vars(wanted))
    assert [g.units for g in result.groups] == [5, 5] and result.rows_used == len(rows)
    naive = compare(rows, "y", "g", ignore="u", **options).contrasts[0].difference
    assert wanted.sd > 1.5 * naive.sd


def test_machines_are_judged_by_how_their_effects_vary_between_workers():
    result = compare(MACHINES, **BY_WORKER)
    assert agrees(result.contrast("B", "A").difference, 7.97, 2.18, 10, within=0.1)
    assert agrees(result.contrast("C", "A").difference, 13.92, 2.18, 10, within=0.1)
    assert "taken for repeats" in said(result)
    assert "higher for machine C than for machine B" in result.conclusion


def test_four_conditions_without_repeats():
    result = compare(datasets.load("stools"), "effort", "stool", pair="person")
    for stool, gap in {"T2": 3.89, "T3": 2.22, "T4": 0.67}.items():
        assert agrees(result.contrast(stool, "T1").difference, gap, 0.52, 24)


def test_people_with_a_missing_condition_are_kept():
    rng = np.random.default_rng(3)
    level = np.sort(rng.normal(50, 10, 40))
    y = level[:, None] + [0, 2] + rng.normal(size=(40, 2))
    data = pd.DataFrame(
        {"p": np.arange(80) // 2, "g": np.arange(80) % 2, "y": y.ravel()}
    )
    # The highest ten were not asked back, so the second condition's rows average low.
    result = compare(data[(data["p"] < 30) | (data["g"] == 0)], "y", "g", pair="p")
    assert (result.rows_used, result.rows_dropped) == (70, 0)
    assert result.contrast(1, 0).difference.mean == pytest.approx(
        np.diff(y[:30]).mean(), abs=0.1
    )
    assert result.groups[1].location.mean == pytest.approx(
        y[:, 0].mean() + np.diff(y[:30]).mean(), abs=0.1
    )
    assert "lacks a condition (10 of 40)" in said(result)


@pytest.mark.parametrize(("grade", "gap"), [(1, 8.79), (2, 4.27), (3, 1.91), (4, 1.70)])
def test_a_baseline_is_allowed_for(grade, gap):
    data = CLASSES[CLASSES["grade"] == grade]
    result = compare(data, **BY_PRE_TEST, shared_scale=True)
    pair = result.contrast("treated", "control")
    assert pair.difference.mean == pytest.approx(gap, abs=0.01)
    # The groups are of one size, so at the sample's mix they straddle its mean.
    means = [group.location.mean for group in result.groups]
    assert np.mean(means) == pytest.approx(data["post_test"].mean())
    if grade == 1:
        assert agrees(pair.difference, 8.79, 2.61, 39)
        assert agrees(pair.unadjusted, 8.30, 4.62, 40)
        assert "ignored, treated looks 8.3 higher" in result.conclusion


def test_adjusting_can_reverse_a_difference_and_works_on_logarithms():
    rng = np.random.default_rng(4)
    g = np.arange(200) % 2
    site = np.where(rng.random(200) < 0.2 + 0.6 * g, "north", "South")
    y = np.exp(1 - 0.3 * g + 2 * (site == "north") + rng.normal(0, 0.2, 200))
    data = pd.DataFrame({"g": g, "site": site, "y": y})
    pair = compare(data, "y", "g", adjust="site", log=True, shared_scale=True).contrast(
        1, 0
    )
    x = np.column_stack([np.ones(200), g, site == "north"])
    assert pair.ratio.median == pytest.approx(
        np.exp(np.linalg.lstsq(x, np.log(y))[0][1]), rel=0.002
    )
    assert pair.difference.high < 0 < pair.unadjusted.low


def test_numbers_that_name_blocks_are_not_taken_for_a_line():
    data = datasets.load("stools").rename(columns={"person": "block"})
    result = compare(data, "effort", "stool", adjust="block")
    assert agrees(result.contrast("T2", "T1").difference, 3.89, 0.52, 24)
    assert "as 9 categories" in said(result)


def test_two_factors_give_averages_simple_effects_and_interactions():
    result = compare(TEETH, **BY_DOSE)
    found = result.to_dict()
    assert agrees(
        result.contrast("orange_juice", "ascorbic_acid").difference, 3.70, 0.938, 54
    )
    assert [level["level"] for level in found["within"]] == ["0.5", "1", "2"]
    for level, lead in zip(result.within, [5.25, 5.93, -0.08], strict=True):
        [pair] = level.contrasts
        assert pair.first == "ascorbic_acid" and agrees(
            pair.difference, -lead, 1.62, 54
        )
    for each, change in zip(result.interactions, [0.68, -5.33, -6.01], strict=True):
        assert agrees(each.difference, change, 1.62 * 2**0.5, 54)
        assert each.p_greater == pytest.approx(stats.t.cdf(change / 2.3, 54), abs=0.02)
    assert "ascorbic_acid 1 against 2 6.0 (" in said(result)
    assert ("gap clearly depends on dose") in result.conclusion


def test_new_observations_are_compared_at_the_same_level():
    result = compare(TEETH, **BY_DOSE, threshold=2)
    gaps, sd = np.array([5.25, 5.93, -0.08]), 3.63 * np.sqrt(2 + 2 / 10)
    wanted = [stats.t.cdf(x / sd, 54).mean() for x in (gaps, gaps - 2, -gaps - 2)]
    pair = result.contrast("orange_juice", "ascorbic_acid")
    other = result.contrast("ascorbic_acid", "orange_juice")
    leads = pair.first_over_second, pair.second_over_first
    found = [pair.superiority, *(each.new_observation for each in leads)]
    assert found == pytest.approx(wanted, abs=0.01)
    assert (other.second_over_first, other.first_over_second) == leads
    assert other.superiority == pytest.approx(1 - pair.superiority)


def test_an_interaction_depends_on_the_scale():
    a, b = np.arange(80) % 2, np.arange(80) // 40
    y = 2.0**a * 5.0**b * np.random.default_rng(5).lognormal(0, 0.1, 80)
    data = pd.DataFrame({"a": a, "b": b, "y": y})
    assert "gap clearly depends on b" in compare(data, "y", ["a", "b"]).conclusion
    logs = compare(data, "y", ["a", "b"], log=True)
    [each] = logs.interactions
    assert each.ratio.low < 1 < each.ratio.high and "do not settle" in logs.conclusion


def test_two_factors_for_rates_undo_simpson_s_paradox():
    result = compare(STONES, "successes", ["treatment", "stone"], trials="patients")
    rates = ((STONES["successes"] + 1) / (STONES["patients"] + 2)).groupby(
        STONES["treatment"]
    )
    assert [g.location.mean for g in result.groups] == pytest.approx(
        rates.mean().tolist()
    )
    assert "higher for open than for percutaneous" in result.conclusion


def test_an_empty_cell_is_explained_and_left_out_of_the_average():
    result = compare(
        TEETH.query("not (supplement == 'orange_juice' and dose == 2)"), **BY_DOSE
    )
    assert result.contrasts[0].difference.mean == pytest.approx(
        -(5.25 + 5.93) / 2, abs=0.01
    )
    assert [len(level.contrasts) for level in result.within] == [1, 1, 0]
    assert len(result.interactions) == 1
    assert "no rows for 'orange_juice, dose 2'" in said(result)


def test_a_second_factor_within_units_is_compared_within_them():
    rng = np.random.default_rng(6)
    y = rng.normal(0, 5, (12, 1)) + rng.normal(size=(12, 2))
    unit, time = (x.ravel() for x in np.indices(y.shape))
    data = pd.DataFrame({"g": unit // 6, "t": time, "u": unit % 6, "y": y.ravel()})
    result = compare(data, "y", ["g", "t"], unit="u", shared_scale=True)
    for found, values in (
        (result.interactions[0], y[:, 0] - y[:, 1]),
        (result.contrasts[0], y.mean(axis=1)),
    ):
        gap = values[:6].mean() - values[6:].mean()
        error = gap / stats.ttest_ind(values[:6], values[6:]).statistic
        assert agrees(found.difference, gap, error, 10, within=0.1)


def test_one_unit_in_a_group_is_explained():
    result = compare(RATS[RATS["rat"] != 1], **BY_RAT)
    assert "only one rat in 'control'" in said(result)


@pytest.mark.parametrize(
    ("data", "options"),
    [
        (RATS, BY_RAT),
        (MACHINES, BY_WORKER),
        (TEETH, BY_DOSE),
        (CLASSES.query("grade == 1"), BY_PRE_TEST),
    ],
    ids=["unit", "pair", "factors", "adjust"],
)
def test_units_names_and_the_order_of_rows_change_nothing(data, options):
    value, group = options["value"], np.ravel(options["group"])[0]
    one = compare(data, **options).contrasts[0]
    names = {name: f"{-k}" for k, name in enumerate(sorted(set(data[group])), -9)}
    changed = data.assign(**{value: 1e3 * data[value], group: data[group].map(names)})
    result = compare(changed.sample(frac=1, random_state=1), **options)
    other = result.contrast(names[one.first], names[one.second])
    assert other.difference.low == pytest.approx(1e3 * one.difference.low, rel=1e-5)
    assert other.p_greater == pytest.approx(one.p_greater)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (
            "g,u,y|A,1,3|A,1,4|B,1,6|B,1,8",
            {"unit": "u"},
            "No group has more than one u",
        ),
        (
            "g,u,y|A,1,0|A,1,1|B,1,1|B,1,1",
            {"unit": "u"},
            "No group has more than one u",
        ),
        ("g,u,y|A,1,3|A,1,3|A,2,5|B,1,6|B,2,8", {"unit": "u"}, "copies"),
        ("g,u,y|A,1,3|A,,4|A,2,3|A,,5|B,3,6|B,,8", {"unit": "u"}, "Fill the labels"),
        ("g,u,y|A,1,3|A,2,4|B,3,6|C,4,8", {"pair": "u"}, "nothing is paired.*--unit"),
        ("g,u,y|A,1,3|B,1,4|C,1,6|C,2,8", {"pair": "u"}, "Only one u links"),
        ("g,x,y|A,1,3|A,1,4|B,2.5,6|B,2.5,8", {"adjust": "x"}, "groups determine 'x'"),
        (
            "g,x,y|A,p,3|A,q,4|A,p,1|B,r,6|B,s,8|B,r,2",
            {"adjust": "x"},
            "groups determine",
        ),
        ("g,x,y|A,1,3|A,1,4|B,1,6|B,1,8", {"adjust": "x"}, "same in every row"),
        (
            "g,x,y|A,31,3|A,42,4|A,999,5|B,35,6|B,47,8|B,29,2",
            {"adjust": "x"},
            "Row.*999.*--missing 999",
        ),
        ("g,x,y|A,1,3|A,<2,4|B,3,6|B,4,8", {"adjust": "x"}, "Row.*<2"),
        ("g,x,y|A,1,3|A,2,4|B,3,6|B,4,8", {"adjust": "y"}, "named twice"),
        (
            "g,x,y|A,1,3|A,2,5|A,3,7|B,3,8|B,4,10",
            {"adjust": "x"},
            "every value exactly",
        ),
        (
            "g,x,y|A,p,3|A,q,4|B,p,6|B,q,8",
            {"group": ["g", "x"]},
            "give the second to --adjust",
        ),
        (
            "g,x,y|A,p,3|A,p,4|B,q,6|B,q,8",
            {"group": ["g", "x"]},
            "no level of 'x' has every g",
        ),
        ("g,x,y|A,p,3|A,p,4|B,p,6|B,p,8", {"group": ["g", "x"]}, "only one level"),
        ("g,x,u,y|A,p,1,3", {"group": ["g", "x", "u"]}, "two factors at most"),
        ("g,x,u,y|A,p,1,3", {"unit": "u", "pair": "x"}, "--pair or --unit"),
    ],
)
def test_what_cannot_be_told_is_explained(text, options, cause):
    with pytest.raises(Refusal, match=cause):
        compare(table(text), "y", **{"group": "g"} | options)
