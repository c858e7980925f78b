"""The exact solvers and Bambi, given one specification, must agree."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from bayesbook import checks, compare, datasets

FILES = Path(__file__).parent / "cases"
RELEASED = json.loads((FILES / "scripts-0.1.0.json").read_text("utf-8"))
rng = np.random.default_rng(5)
AWKWARD = pd.DataFrame(
    {
        "C": np.repeat(["None", "01", "a-b c"], 12),
        "poids net": np.r_[rng.normal(5, 1e-3, 12), rng.normal(1e6, 1e4, 24)],
    }
)
WEAK = pd.DataFrame({"g": np.repeat(list("abcdefgh"), 6), "y": rng.normal(5, 1, 48)})
AMINO = datasets.load("chemical_shifts_theo_exp").iloc[::6]
LEVELS = "Disagree,Neutral,Agree,Strongly agree"

CASES = {
    "normal": (AWKWARD, {"value": "poids net", "group": "C"}),
    "own priors": (
        datasets.load("lifetimes"),
        {
            "value": "lifetime",
            "group": "manufacturer",
            "log": True,
            "priors": {"mu": "Uniform(3.7, 4)", "sigma": "Exponential(mean=0.05)"},
        },
    ),
    "robust": (
        datasets.load("kruschke_iq"),
        {"value": "iq", "group": "group", "model": "robust"},
    ),
    "paired": (
        datasets.load("darwin_maize"),
        {"value": "height_in", "group": "fertilisation", "pair": "pair", "log": True},
    ),
    "centred": (AMINO, {"value": "exp", "group": "aa", "model": "hierarchical"}),
    "non-centred": (
        WEAK.iloc[5:],
        {"value": "y", "group": "g", "model": "hierarchical", "shared_scale": True},
    ),
    "tiny values": (
        WEAK.assign(y=WEAK["y"] * 1e-9),
        {"value": "y", "group": "g", "model": "hierarchical"},
    ),
    "few groups": (
        datasets.load("tips"),
        {"value": "tip", "group": "day", "model": "hierarchical"},
    ),
    "one robust group": (
        datasets.load("chemical_shifts"),
        {"value": "shift", "model": "robust"},
    ),
    "three a group": (
        pd.read_csv(FILES / "bambi_n3.csv"),
        {"value": "y", "group": "g"},
    ),
    "triplicates": (
        pd.read_csv(FILES / "triplicates.csv"),
        {"value": "ph", "group": "g"},
    ),
    "one scale": (WEAK.iloc[5:], {"value": "y", "group": "g", "shared_scale": True}),
    "one prior replaced": (
        datasets.load("kruschke_iq"),
        {"value": "iq", "group": "group", "priors": {"sigma[drug]": "HalfNormal(1)"}},
    ),
    "scores": (
        pd.read_csv(FILES / "likert_words.csv"),
        {"value": "score", "group": "group", "levels": LEVELS, "shared_scale": True},
    ),
    "counts": (
        datasets.load("roaches"),
        {"value": "roaches", "group": "group", "exposure": "exposure"},
    ),
    "one count": (pd.DataFrame({"y": [1]}), {"value": "y", "model": "counts"}),
    "amounts": (
        datasets.load("health_spending").iloc[::8],
        {"value": "spending", "group": "plan"},
    ),
    "lifetimes": (
        datasets.load("leukaemia"),
        {"value": "weeks", "group": "group", "event": "relapsed"},
    ),
    "unequal watches": (
        datasets.load("leukaemia").query("group == 'placebo' or weeks < 10"),
        {"value": "weeks", "group": "group", "event": "relapsed"},
    ),
    "summaries": (
        WEAK.groupby("g", as_index=False)["y"].agg(y="mean", sd="std", n="size"),
        {"value": "y", "group": "g", "sd": "sd", "n": "n"},
    ),
    "batches": (
        pd.read_csv(FILES / "overdispersed.csv"),
        {"value": "y", "group": "g", "trials": "n"},
    ),
    "one group of batches": (
        datasets.load("rat_tumours"),
        {"value": "tumours", "trials": "rats"},
    ),
    "rare": (
        pd.read_csv(FILES / "rare_zero.csv"),
        {"value": "events", "group": "site", "trials": "n"},
    ),
    "one rate": (datasets.load("tips"), {"value": "smoker"}),
    "rates": (datasets.load("tips"), {"value": "smoker", "group": "day"}),
    "pooled rates": (
        datasets.load("efron_morris"),
        {
            "value": "hits",
            "trials": "at_bats",
            "group": "player",
            "model": "hierarchical",
        },
    ),
}


@pytest.mark.filterwarnings("ignore:DataTree.ds is deprecated:FutureWarning")
@pytest.mark.parametrize("case", CASES)
def test_the_printed_code_agrees_with_the_exact_solver(case):
    table, options = CASES[case]
    result = compare(table, **options)
    variables = {"table": table}
    exec(result.bambi_code, variables)
    checks.convergence(variables["fit"])
    posterior, draws = result.summaries.fit.posterior, variables["draws"]
    # Under its half-Cauchy prior kappa has no mean, so its median is checked.
    quantities = {
        name: (draws[name] < posterior.quantile(name, 0.5), 0.5)
        if name == "kappa" and case == "pooled rates"
        else (draws[name], posterior.mean(name))
        for name in posterior.parameters
    }
    assert len(checks.against_exact(quantities)) >= len(posterior.groups)


def test_the_code_for_ratings_gives_the_dirichlet_s_means():
    table = pd.read_csv(FILES / "likert_words.csv")
    priors = {"shares": "Dirichlet(0.5, 1, 2, 0.3)"}
    result = compare(
        table, "score", "group", levels=LEVELS, priors=priors, engine="bambi"
    )
    weights = pd.crosstab(table["group"], table["score"])
    weights = weights.reindex(columns=LEVELS.split(","), fill_value=0) + np.array(
        [0.5, 1, 2, 0.3]
    )
    means = weights.div(weights.sum(axis=1), axis=0)
    shares = result.draws["shares"]
    wanted = {
        name: (shares.sel(level=k), means[name]) for k, name in enumerate(means, 1)
    }
    assert len(checks.against_exact(wanted)) == 8


@pytest.mark.parametrize(
    "case", ["robust", "paired", "non-centred", "pooled rates", "amounts", "lifetimes"]
)
def test_the_bambi_engine_gives_the_same_summaries(case):
    table, options = CASES[case]
    options = options | {"threshold": 0.1}
    exact, sampled = (compare(table, engine=e, **options) for e in ("exact", "bambi"))
    assert sampled.summaries.fit.posterior is None
    error = 4.5 / np.sqrt(checks.MIN_ESS)  # in posterior standard deviations
    for one, other in zip(exact.groups, sampled.groups, strict=True):
        assert one.name == other.name
        assert abs(one.location.mean - other.location.mean) < error * one.location.sd
    one, other = exact.contrasts[0], sampled.contrasts[0]
    assert abs(one.difference.mean - other.difference.mean) < error * one.difference.sd
    for name in ("p_greater", "superiority"):
        p = getattr(one, name)
        assert abs(p - getattr(other, name)) < error * np.sqrt(p * (1 - p))
    assert "sampled with Bambi" in str(sampled)


def test_bambi_is_spared_what_it_cannot_hold():
    table = pd.DataFrame({"g": np.arange(10_000) % 250, "y": np.arange(10_000.0)})
    with pytest.raises(ValueError, match="--engine exact"):
        compare(table, "y", "g", engine="bambi")


@pytest.mark.filterwarnings("ignore:DataTree.ds is deprecated:FutureWarning")
@pytest.mark.parametrize("case", RELEASED)
def test_scripts_and_json_from_earlier_reports_still_work(case):
    old = RELEASED[case]
    variables = {"table": datasets.load(old["data"])}
    exec("\n".join(old["script"]), variables)
    draws, means = variables["draws"][old["parameter"]], pd.Series(old["means"])
    assert len(checks.against_exact({"location": (draws, means)})) == len(means)
    found = compare(CASES[case][0], **CASES[case][1]).to_dict()
    assert set(old["fields"]) <= set(found)
    assert set(old["contrast"]) <= set(found["contrasts"][0])


def test_bambi_heeds_the_threshold_and_labels_its_draws():
    table, options = CASES["one scale"]
    options = options | {"threshold": 0.5}
    exact, sampled = (compare(table, engine=e, **options) for e in ("exact", "bambi"))
    for one, other in zip(exact.contrasts, sampled.contrasts, strict=True):
        for side in ("first_over_second", "second_over_first"):
            expected, found = vars(getattr(one, side)), vars(getattr(other, side))
            assert found == pytest.approx(expected, abs=4.5 * 0.5 / np.sqrt(4000))
    means = pd.Series({group.name: group.location.mean for group in exact.groups})
    assert len(checks.against_exact({"mu": (sampled.draws["location"], means)})) == 8
