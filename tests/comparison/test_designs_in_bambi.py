"""The scripts for designs: those that reproduce a fit, and those to start from."""

import numpy as np
import pandas as pd
import pytest

from bayesbook import Refusal, checks, compare, datasets

rng = np.random.default_rng(8)
UNIT = np.arange(24).repeat(rng.integers(2, 6, 24))
NESTED = pd.DataFrame({"g": 1 * (UNIT > 5), "u": UNIT, "x": rng.normal(size=len(UNIT))})
NESTED["y"] = (3 - 2 * NESTED["g"]) * (
    rng.normal(size=24)[UNIT] + rng.normal(size=len(UNIT))
)
SOLVED = {
    "unit and covariate": (
        NESTED,
        {"value": "y", "group": "g", "unit": "u", "adjust": "x"},
    ),
    "repeats": (
        datasets.load("machines")[2:],
        {"value": "score", "group": "machine", "pair": "worker"},
    ),
    "half a pair": (
        datasets.load("stools").query("stool < 'T3'")[1:],
        {
            "value": "effort",
            "group": "stool",
            "pair": "person",
            "priors": {"omega": "HalfNormal(2)"},
        },
    ),
    "two factors": (
        datasets.load("poisons"),
        {"value": "hours", "group": ["treatment", "poison"], "log": True},
    ),
}


@pytest.mark.parametrize("case", SOLVED)
def test_the_printed_code_agrees_with_the_exact_solver(case):
    table, options = SOLVED[case]
    result, variables = compare(table, **options), {"table": table}
    exec(result.bambi_code, variables)
    checks.convergence(variables["fit"])
    solved = result.summaries.fit.posterior.draws(400_000, 1)
    draws = variables["draws"]
    assert set(draws) == set(solved)
    wanted = {}
    for name in solved:  # Quantiles, since a half-Cauchy leaves the means unsteady.
        for q in (0.1, 0.5, 0.9):
            below = draws[name] < solved[name].quantile(q, ["chain", "draw"])
            groups = below.coords.get("group")
            wanted[f"{name} {q}"] = (
                below,
                q if groups is None else pd.Series(q, groups.values),
            )
    assert len(checks.against_exact(wanted)) >= 3 * len(solved)


@pytest.mark.parametrize(
    ("name", "columns", "pair", "log_odds", "error", "crude"),
    [
        (
            "kidney_stones",
            ("successes", "treatment", "patients", "stone"),
            ("percutaneous", "open"),
            -0.357,
            0.229,
            289 / 350 - 273 / 350,
        ),
        (
            "berkeley_admissions",
            ("admitted", "gender", "applicants", "department"),
            ("male", "female"),
            -0.100,
            0.081,
            1198 / 2691 - 557 / 1835,
        ),
    ],
)
def test_adjusted_rates_are_those_of_logistic_regression(
    name, columns, pair, log_odds, error, crude
):
    value, group, trials, adjust = columns
    result = compare(datasets.path(name), value, group, trials=trials, adjust=adjust)
    gap = np.subtract(*(result.draws["mu"].sel(group=label) for label in pair))
    assert abs(gap.mean() - log_odds) < 0.15 * error
    assert gap.std() == pytest.approx(error, rel=0.06)
    found = result.contrast(*pair)
    assert found.difference.mean < 0 and found.unadjusted.mean == pytest.approx(
        crude, abs=0.001
    )
    assert result.engine == "bambi" and "sampled with Bambi" in str(result)
    points, (low, high) = next(
        iter(result.summaries.pictures(list(pair))[1].picture.values.values())
    )
    assert low <= points[0] <= high


def test_adjusted_counts_are_those_of_negative_binomial_regression():
    data = datasets.load("seizures").assign(before=lambda d: np.log(d["before"]))
    result = compare(data, "seizures", "group", model="counts", adjust="before")
    ratio = result.contrast("progabide", "placebo").ratio
    assert [ratio.median, ratio.low, ratio.high] == pytest.approx(
        [0.76, 0.56, 1.02], abs=0.03
    )


@pytest.mark.parametrize(
    ("name", "options"),
    [
        (
            "wine",
            {
                "value": "bitterness",
                "group": "contact",
                "pair": "judge",
                "model": "ordinal",
            },
        ),
        (
            "leukaemia",
            {"value": "weeks", "group": "group", "pair": "pair", "event": "relapsed"},
        ),
        (
            "rat_glycogen",
            {
                "value": "glycogen",
                "group": "treatment",
                "unit": "rat",
                "model": "robust",
            },
        ),
        (
            "rat_glycogen",
            {
                "value": "glycogen",
                "group": "treatment",
                "unit": "rat",
                "model": "hierarchical",
            },
        ),
        (
            "health_spending",
            {
                "value": "spending",
                "group": "plan",
                "adjust": "site",
                "model": "amounts",
            },
        ),
        (
            "kidney_stones",
            {
                "value": "successes",
                "group": "treatment",
                "pair": "stone",
                "trials": "patients",
            },
        ),
        (
            "roaches",
            {
                "value": "roaches",
                "group": "group",
                "pair": "senior",
                "exposure": "exposure",
            },
        ),
    ],
)
@pytest.mark.filterwarnings("ignore:The intercept is omitted in ordinal")
def test_what_has_no_model_is_refused_with_a_script_that_builds(name, options):
    with pytest.raises(Refusal, match="start from this script") as refusal:
        compare(datasets.path(name), **options)
    script, variables = str(refusal.value).partition("\n\n")[2], {}
    exec(script.replace("fit = model.fit(", "model.build()  # "), variables)
    model = variables["model"].backend.model
    assert np.isfinite(sum(model.point_logps().values()))
    assert len(variables["data"]) == len(datasets.load(name))
