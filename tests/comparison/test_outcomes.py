"""Rates, counts, amounts, ratings, lifetimes and summaries, against other answers.

The published-data figures are maximum-likelihood estimates with 95% intervals.
"""

import io
import json

import numpy as np
import pandas as pd
import pytest
from scipy import integrate, optimize, stats

from bayesbook import Refusal, compare, datasets

OUTCOMES = (
    "death,considerable deterioration,moderate deterioration,no change,"
    "moderate improvement,considerable improvement"
)


def real(name, value, group="group", **options):
    return compare(datasets.path(name), value, group, **options)


def table(text):
    return pd.read_csv(io.StringIO(text.replace("|", "\n")), dtype=str, na_filter=False)


def summary(estimate):
    return [estimate.median, estimate.low, estimate.high]


def said(result):
    return " ".join(str(result).split())


def test_rates_give_the_ratio_the_lift_and_the_counts():
    result = real("resumes", "callbacks", "sounds", trials="sent")
    pair = result.contrast("white", "black")
    assert summary(pair.ratio) == pytest.approx([1.50, 1.23, 1.82], rel=0.04)
    assert summary(pair.lift) == pytest.approx([0.50, 0.23, 0.82], abs=0.07)
    assert [(g.observed, g.n) for g in result.groups] == [(157, 2435), (235, 2435)]
    assert "white 2,435 235 9.7" in said(result)
    assert " 1.50 (" in said(result) and "about 50% higher" in result.conclusion


def test_the_ratios_of_two_trials():
    trial = real("pancreatitis", "pancreatitis", trials="patients")
    ratio = trial.contrast("indomethacin", "placebo").ratio
    assert summary(ratio) == pytest.approx([0.54, 0.35, 0.84], abs=0.015)
    polio = datasets.load("polio").query("design == 'randomised'")
    trial = compare(polio, "paralytic", "group", trials="children")
    ratio = trial.contrast("vaccine", "placebo").ratio
    assert summary(ratio) == pytest.approx([0.288, 0.195, 0.424], abs=0.01)


def test_the_expected_loss_is_that_of_two_betas():
    result = compare(table("g,y,n|A,30,200|B,38,200"), "y", "g", trials="n")
    a, b = stats.beta(31, 171), stats.beta(39, 163)
    # E max(B − A, 0) is the integral of P(A < x < B).
    wanted = [
        integrate.quad(lambda x, p=p, q=q: p.cdf(x) * q.sf(x), 0, 1)[0]
        for p, q in ((a, b), (b, a))
    ]
    losses = [group.expected_loss for group in result.groups]
    assert losses == pytest.approx(wanted, abs=4.5 * 0.03 / 100)
    assert f") {100 * losses[1]:.2f} " in said(result).partition("Groups")[2]


def test_counts_allow_for_exposure_and_overdispersion():
    result = real("roaches", "roaches", exposure="exposure")
    ratio = result.contrast("treated", "control").ratio
    assert summary(ratio) == pytest.approx([0.56, 0.33, 0.95], abs=0.03)
    assert [g.observed for g in result.groups] == [3607, 3113]
    assert "is about 16 higher for control than for treated" in result.conclusion


def test_one_row_of_counts_for_each_group_gives_the_ratio_of_two_gammas():
    result = compare(table("g,y,t|A,40,1000|B,90,1500"), "y", "g", exposure="t")
    locations = [group.location.mean for group in result.groups]
    assert locations == pytest.approx([0.04, 0.06], rel=0.01)
    wanted = stats.betaprime(90, 40, scale=1000 / 1500).ppf([0.5, 0.03, 0.97])
    assert summary(result.contrast("B", "A").ratio) == pytest.approx(wanted, rel=0.02)
    assert "taken to be independent" in said(result)


def test_zeros_and_ones_can_be_declared_counts():
    data = pd.DataFrame({"g": list("AB") * 40, "y": [1, 1, 0, 1] * 20})
    assert compare(data, "y", "g").to_dict()["outcome"] == "rates"
    result = compare(data, "y", "g", model="counts")
    assert result.to_dict()["outcome"] == "counts"
    assert result.groups[1].location.high > 1.2
    assert "model='counts'" in result.bambi_code


def test_amounts_keep_the_means_and_are_no_surer_than_a_standard_error():
    result = real("health_spending", "spending", "plan")
    each = datasets.load("health_spending").groupby("plan")["spending"]
    assert [g.location.median for g in result.groups] == pytest.approx(
        [179, 126, 103], rel=0.02
    )
    assert [g.nonzero.mean for g in result.groups] == pytest.approx(
        [0.86, 0.78, 0.67], abs=0.005
    )
    for group, error in zip(result.groups, each.sem(), strict=True):
        assert group.location.sd > error
    assert real("health_spending", "spending", "plan", model="normal").priors["sigma"]


@pytest.mark.parametrize("size", [25, 300])
def test_the_interval_for_a_long_tailed_mean_covers_it(size):
    rng = np.random.default_rng(size)
    values = rng.lognormal(0, 1.5, (300, size)) * (rng.random((300, size)) < 0.6)
    data = pd.DataFrame({"g": np.arange(300).repeat(size), "y": values.ravel()})
    truth = 0.6 * np.exp(1.5**2 / 2)
    groups = compare(data, "y", "g", model="amounts").groups
    covered = np.mean([g.location.low < truth < g.location.high for g in groups])
    plain = np.abs(values.mean(axis=1) - truth) < 1.88 * stats.sem(values, axis=1)
    assert max(0.88, plain.mean() + 0.02) <= covered <= 0.98


def test_ratings_with_a_zero_are_not_taken_for_amounts():
    data = pd.DataFrame(
        {"y": np.repeat(range(11), [40, 20, 10, 5, 3, 2, 1, 1, 1, 1, 1])}
    )
    assert compare(data, "y").to_dict()["outcome"] == "measurements"


@pytest.mark.parametrize(
    ("name", "value", "column", "pair", "shift", "error"),
    [
        ("streptomycin", "score", "group", ("streptomycin", "control"), 1.015, 0.215),
        ("arthritis", "score", "group", ("treated", "placebo"), 0.965, 0.266),
    ],
)
def test_ratings_agree_with_ranks_and_with_a_probit(
    name, value, column, pair, shift, error
):
    found = real(name, value, column, model="ordinal").contrast(*pair)
    data = datasets.load(name)
    x, y = (data.loc[data[column] == label, value] for label in pair)
    ranks = stats.mannwhitneyu(x, y).statistic / (len(x) * len(y))
    assert found.superiority == pytest.approx(ranks, abs=0.015)
    assert found.difference.mean == pytest.approx(found.superiority - 0.5, abs=0.003)

    def implied(gap):
        """Give the superiority of two normals, cut where the ratings are."""
        one, other = stats.norm(gap), stats.norm(0)
        below = data[value].value_counts(normalize=True).sort_index().cumsum()[:-1]
        cuts = [
            optimize.brentq(lambda c, p=p: (one.cdf(c) + other.cdf(c)) / 2 - p, -9, 9)
            for p in below
        ]
        p, q = (np.diff(np.r_[0, each.cdf(cuts), 1]) for each in (one, other))
        return p @ (q.cumsum() - q / 2) - 0.5

    wanted = [implied(shift + z * error) for z in (0, -1.88, 1.88)]
    assert summary(found.difference) == pytest.approx(wanted, abs=0.04)


def test_only_the_order_of_ratings_matters():
    words = real("streptomycin", "outcome", levels=OUTCOMES)
    stretched = datasets.load("streptomycin").assign(score=lambda d: d["score"] ** 3)
    numbers = compare(stretched, "score", "group", model="ordinal")
    assert words.contrasts == numbers.contrasts
    assert words.groups[1].shares["death"].mean == pytest.approx(4 / 55, abs=0.01)
    backwards = real("streptomycin", "outcome", levels=OUTCOMES.split(",")[::-1])
    assert "higher for streptomycin than for control" in words.conclusion
    assert "higher for control than for streptomycin" in backwards.conclusion


def test_paired_ratings_are_scored_and_say_so():
    data = table("a,b|good,bad|good,fair|fair,bad|good,good|fair,fair|good,bad")
    result = compare(data, "a", versus="b", levels="bad,fair,good")
    assert result.contrast("a", "b").difference.mean == pytest.approx(1, abs=0.01)
    assert "as if evenly spaced" in said(result)


@pytest.mark.parametrize(
    ("name", "columns", "medians"),
    [
        ("leukaemia", ("weeks", "group", "relapsed"), [25.8, 7.3]),
        ("film", ("hours", "kilovolts", "failed"), [22.8, 4.6, 8917, 107]),
    ],
)
def test_lifetimes_give_the_weibull_medians(name, columns, medians):
    result = real(name, *columns[:2], event=columns[2])
    assert [g.location.median for g in result.groups] == pytest.approx(
        medians, rel=0.06
    )
    assert result.notes == ()


def test_a_median_beyond_the_times_watched_is_pointed_out():
    result = real("rearrest", "weeks", event="arrested")
    assert result.contrast("aid", "control").ratio.median == pytest.approx(
        1.31, abs=0.06
    )
    assert "beyond the longest time watched" in said(result)


def test_times_that_are_no_weibull_are_pointed_out():
    times = np.r_[np.linspace(1, 2, 700), np.linspace(500, 600, 300)]
    result = compare(pd.DataFrame({"t": times, "e": 1}), "t", event="e")
    assert "describes these times badly" in said(result)


def test_a_longer_watch_does_not_pass_for_a_longer_life():
    lives = stats.lognorm(1.5, scale=20).ppf((np.arange(2000) + 0.5) / 2000)
    parts = [
        pd.DataFrame({"g": stop, "t": np.minimum(lives, stop), "e": lives < stop})
        for stop in (25, 500)
    ]
    result = compare(pd.concat(parts, ignore_index=True), "t", "g", event="e")
    assert result.contrasts[0].ratio.median == pytest.approx(1, abs=0.01)
    assert result.groups[1].observed == sum(lives < 500)


def unfailing(days, size):
    failed = pd.DataFrame({"g": "A", "t": [12, 20, 25, 31, 33, 40, 44], "e": 1})
    return pd.concat(
        [failed, pd.DataFrame({"g": "B", "t": [days] * size, "e": 0})],
        ignore_index=True,
    )


def test_a_group_with_no_failure_gets_only_a_lower_bound():
    result = compare(unfailing(60, 10), "t", "g", event="e", threshold=5)
    found = json.loads("".join(result.json_lines()))
    nothing = dict.fromkeys(["mean", "sd", "low", "high", "median"])
    assert found["groups"][1]["location"] == nothing | {"low": 60}
    [pair] = found["contrasts"]
    assert pair["difference"]["low"] is None and -30 < pair["difference"]["high"] < -15
    assert 2.0**-10 <= pair["p_greater"] < 0.01
    assert result.draws["location"].sel(group="B").isnull().all()
    assert "The chance is 94% that it is at least 60." in said(result)
    # Nothing that is said of it may come from its prior.
    priors = {"median[B]": "LogNormal(9, 1)"}
    other = compare(unfailing(60, 10), "t", "g", event="e", threshold=5, priors=priors)
    assert other.conclusion == result.conclusion


def test_a_brief_watch_with_no_failure_shows_nothing_either_way():
    result = compare(unfailing(2, 3), "t", "g", event="e")
    [pair] = result.contrasts
    assert (pair.p_greater, pair.superiority) == (0.5, 0.5)
    assert pair.difference.low < 0 < pair.difference.high
    assert "undecided" in result.conclusion and "at least" not in result.conclusion


@pytest.mark.parametrize(
    "options", [{}, {"shared_scale": True}, {"model": "hierarchical"}], ids=str
)
def test_summaries_give_the_answer_of_the_rows(options):
    rng = np.random.default_rng(4)
    sizes = [2, 5, 12, 30]
    codes = np.repeat(range(4), sizes)
    rows = pd.DataFrame({"g": codes, "y": rng.normal(50 + codes, 1 + codes), "half": 0})
    rows.loc[40:, "half"] = 1  # The last group is given in two parts.
    each = rows.groupby(["g", "half"])["y"].agg(y="mean", sd="std", n="size")
    options |= {"threshold": 1}
    raw = compare(rows[["g", "y"]], "y", "g", **options)
    given = compare(each.reset_index(), "y", "g", sd="sd", n="n", **options)
    assert [group.n for group in given.groups] == sizes
    for one, other in zip(raw.contrasts, given.contrasts, strict=True):
        assert summary(other.difference) == pytest.approx(summary(one.difference))
        assert other.p_greater == pytest.approx(one.p_greater)


def test_summaries_of_millions_give_welch_s_interval():
    data = table("g,mean,sd,n|A,4.02,19,40000000|B,4.00,21,38000000")
    gap = compare(data, "mean", "g", sd="sd", n="n").contrasts[0].difference
    error = np.hypot(19 / 4e7**0.5, 21 / 3.8e7**0.5)
    assert [gap.mean, gap.sd] == pytest.approx([0.02, error], rel=0.03)


@pytest.mark.parametrize(
    ("name", "value", "column", "options", "power"),
    [
        ("roaches", "roaches", "exposure", {"exposure": "exposure"}, -1),
        ("leukaemia", "weeks", "weeks", {"event": "relapsed"}, 1),
        ("health_spending", "spending", "spending", {"group": "plan"}, 1),
    ],
)
def test_units_and_the_order_of_rows_change_nothing(
    name, value, column, options, power
):
    data, options = datasets.load(name), {"group": "group"} | options
    one = compare(data, value, **options).contrasts[0]
    data = data.assign(**{column: 1000 * data[column]}).sample(frac=1, random_state=1)
    other = compare(data, value, **options).contrasts[0]
    wanted = 1000.0**power * np.array(summary(one.difference))
    assert summary(other.difference) == pytest.approx(wanted, rel=1e-6)
    assert other.p_greater == one.p_greater


@pytest.mark.parametrize(
    "options",
    [{"model": "counts"}, {"model": "ordinal"}, {"model": "amounts"}, {"event": "e"}],
    ids=str,
)
def test_frequencies_stand_for_rows(options):
    data = pd.DataFrame({"g": list("AAABBB"), "y": [1, 2, 6] * 2, "e": [1, 1, 0] * 2})
    times = [9, 4, 1, 2, 5, 8]
    data = data if "event" in options else data.drop(columns="e")
    short = compare(data.assign(f=times), "y", "g", frequency="f", **options)
    long = compare(
        data.loc[data.index.repeat(times)].reset_index(drop=True), "y", "g", **options
    )
    assert short.contrasts == long.contrasts
    assert short.contrasts[0].p_greater < 0.05


COUNTS, TIMES, MEANS = {"exposure": "x"}, {"event": "x"}, {"sd": "x", "n": "n"}


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("y,x|3,1|-2,1", COUNTS, "Row 3: -2 is not a count"),
        ("y,x|3,1|2.5,1", COUNTS, "Row 3: 2.5 is not a count"),
        ("y,x|3,1|0,0", COUNTS, "Row 3: 0 is no exposure"),
        ("y,exposure|3,1|5,2|9,4", {}, "--exposure exposure"),
        ("y,days|3,1|5,2", {"model": "counts"}, "--exposure days"),
        ("y,x|3,1|5,2", COUNTS | {"model": "robust"}, "Leave out --model robust"),
        ("y,x|3,1|5,2", COUNTS | {"trials": "x"}, "Leave out --trials"),
        ("y,x|3,1|5,2", COUNTS | {"model": "hierarchical"}, "Leave out --model"),
        ("y|3|-1", {"model": "amounts"}, "Row 3: -1 is negative"),
        ("y|0|0", {"model": "amounts"}, "Every amount is zero"),
        ("y|1|4", {"levels": "1,2,3"}, "Row 3.*'4' is not among"),
        ("y|" + "|".join(map(str, range(40))), {"model": "ordinal"}, "40 levels"),
        ("y|1|2", {"model": "ordinal", "threshold": 1}, "--model normal.*--threshold"),
        ("y,x|3,1|5,0|6,2", TIMES, "Row 4: 2 in 'x' is no event"),
        ("y,x|3,1|5,|6,1", TIMES, "Row 3: 'x' is empty"),
        ("y,x|3,1|-5,0", TIMES, "Row 3: -5 is not a time"),
        ("y,x|3,1|0,1", TIMES, "Row 3: 0 is no time"),
        ("y,censored|3,1|5,0", {"event": "censored"}, "By its heading"),
        ("y,x,n|3,-1,4", MEANS, "Row 2: -1 is negative"),
        ("y,x,n|3,0,4", MEANS, "Row 2: 0 leaves no doubt"),
        ("y,x,n|3,1,4.5", MEANS, "Row 2: 4.5 is not a count"),
        ("y,x,n|3,1,4", MEANS | {"log": True}, "Leave out --log"),
        ("y,x,n|3,1,4", {"sd": "x"}, "both --sd and --n"),
        ("y,SEM,n|3,1,4", {"sd": "SEM", "n": "n"}, "standard error"),
        ("y,sd,n|3,1,4|5,1,6", {}, "--sd sd --n n"),
    ],
)
def test_bad_input_is_refused_with_its_row_or_its_remedy(
    text, options, cause, tmp_path
):
    (file := tmp_path / "data.csv").write_text(text.replace("|", "\n"))
    with pytest.raises(Refusal, match=cause):
        compare(file, "y", **options)


@pytest.mark.parametrize("marks", [("Yes", "no"), ("TRUE", "FALSE"), ("dead", "Alive")])
def test_events_may_be_words(marks):
    data = datasets.load("leukaemia")
    words = data.assign(relapsed=np.where(data["relapsed"], *marks))
    result = compare(words, "weeks", "group", event="relapsed")
    assert [group.observed for group in result.groups] == [9, 21]
