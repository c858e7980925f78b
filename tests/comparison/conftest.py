"""A study of every outcome and design, with the verdict that it ought to get.

The made-up ones have no luck in them, so their truth is plain from how they are made.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayesbook import compare, datasets

load = datasets.load


class Study(NamedTuple):
    table: pd.DataFrame
    options: dict
    verdict: str  # how it starts
    action: str  # likewise


def ideal(distribution, size):
    return distribution.ppf((np.arange(size) + 0.5) / size)


def made(column, value, groups):
    rows = [(label, y) for label, values in groups.items() for y in values]
    return pd.DataFrame(rows, columns=[column, value])


def of(value, group=None, **options):
    return {"value": value, "group": group} | options


BELL = ideal(stats.norm(), 40)
VOLTS = made("voltage", "yield", {200: 50 + BELL, 220: 54 + BELL, 240: 50.1 + BELL})
CROSSOVER = pd.concat(
    made("seed", "crop", {"early": 10 + k + BELL, "late": 10 - k + BELL}).assign(
        soil=soil
    )
    for soil, k in [("clay", 1), ("sand", -0.9)]
)
LONG = "Supplier with the improved coating, second batch, from the northern plant"
LEVELS = "no improvement,some,marked"

STUDIES = {
    "measurements": Study(
        made("design", "score", {"old": 12 + 2 * BELL, "new": 15 + 2 * BELL}),
        of("score", "design", threshold=1),
        "new does better than old. Its mean score is about 3.00 higher. A gap of 1 is",
        "If you are choosing, pick new.",
    ),
    "equivalent": Study(
        made("maker", "grams", {"A": 1e6 + BELL, "B": 1e6 + 0.1 + BELL}),
        of("grams", "maker", threshold=1),
        "maker B and maker A are equivalent.",
        "Choose either",
    ),
    "undecided": Study(
        made("route", "minutes", {"coast": 30 + 5 * BELL, "hill": 30.4 + 5 * BELL}),
        of("minutes", "route", lower_is_better=True),
        "undecided. These data do not settle whether coast or hill does better.",
        "Do not choose on these data alone.",
    ),
    "logarithms": Study(
        load("lifetimes"),
        of("lifetime", "manufacturer", log=True, threshold=3),
        "undecided whether the gap matters: manufacturer B is ahead of manufacturer A",
        "Choose manufacturer B if the two cost the same.",
    ),
    "robust": Study(
        load("kruschke_iq"),
        of("iq", "group", model="robust", threshold=2, control="placebo"),
        "drug and placebo are equivalent. They differ by less than 2",
        "Choose either",
    ),
    "control": Study(
        VOLTS,
        of("yield", "voltage", control=200, threshold=1),
        "voltage 220 does better than the control (voltage 200).",
        "Choose voltage 220 over voltage 200.",
    ),
    "several": Study(
        load("tips"),
        of("tip", "day"),
        "undecided. The 4 groups differ no more than luck alone could make them.",
        "Do not single any out",
    ),
    "pooled": Study(
        load("chemical_shifts_theo_exp").assign(error=lambda t: t["theo"] - t["exp"]),
        of("error", "aa", model="hierarchical", ignore=["ID"], lower_is_better=True),
        "PRO does best of the 19. Its mean error is about 0.8",
        "If you are choosing, pick PRO.",
    ),
    "luck": Study(
        made("shop", "sales", {k: 20 + BELL + k / 100 for k in range(1, 31)}),
        of("sales", "shop"),
        "undecided. The 30 groups differ no more than luck alone could make them.",
        "Do not single any out",
    ),
    "long labels": Study(
        made("g", "strength", {LONG: BELL + 9, f"{LONG}, reworked": BELL + 7}),
        of("strength", "g"),
        f"{LONG} does better than {LONG}, reworked.",
        f"If you are choosing, pick {LONG}.",
    ),
    "one group": Study(
        load("chemical_shifts"),
        of("shift", model="robust", threshold=52),
        "the typical shift is above 52.",
        "Take it to be above 52.",
    ),
    "summaries": Study(
        pd.DataFrame({"arm": ["diet", "usual"], "kg": [81, 86], "sd": 9, "n": 120}),
        of("kg", "arm", sd="sd", n="n", lower_is_better=True),
        "diet does better than usual. Its mean kg is about 5.0 lower.",
        "If you are choosing, pick diet.",
    ),
    "rates": Study(
        pd.DataFrame({"page": ["A", "B"], "sales": [500, 400], "visits": 10_000}),
        of("sales", "page", trials="visits", control="A", threshold=0.002),
        "page B does worse than page A. Its rate of sales is about 1.00 "
        "percentage points lower.",
        "Keep page A.",
    ),
    "batches": Study(
        load("resumes"),
        of("callbacks", "sounds", trials="sent"),
        "the rate of callbacks is higher for white than for black.",
        "Take the gap to be real",
    ),
    "pooled rates": Study(
        load("efron_morris"),
        of("hits", "player", trials="at_bats", model="hierarchical"),
        "undecided. The leader is Roberto Clemente, but it is not clearly better",
        "Collect more data",
    ),
    "counts": Study(
        load("roaches"),
        of("roaches", "group", exposure="exposure", lower_is_better=True),
        "treated does better than control. Its rate of roaches per unit of exposure "
        "is about 16 lower.",
        "If you are choosing, pick treated.",
    ),
    "amounts": Study(
        made(
            "offer",
            "spend",
            {
                name: [*np.zeros(150), *ideal(stats.lognorm(1, scale=usual), 300)]
                for name, usual in [("coupon", 30), ("plain", 15)]
            },
        ),
        of("spend", "offer"),
        "coupon does better than plain. Its mean spend is about 16.4 higher.",
        "If you are choosing, pick coupon.",
    ),
    "ratings": Study(
        load("arthritis"),
        of("improvement", "group", levels=LEVELS, control="placebo"),
        "treated does better than placebo. Its rating of improvement is higher.",
        "If you are choosing, pick treated.",
    ),
    "lifetimes": Study(
        load("leukaemia"),
        of("weeks", "group", event="relapsed", control="placebo"),
        "drug does better than placebo. Its median weeks is about 20 higher.",
        "If you are choosing, pick drug.",
    ),
    "no end seen": Study(
        made("pump", "days", {"steel": [900] * 12, "brass": 300 + 60 * BELL}).assign(
            failed=lambda t: t["days"] < 900
        ),
        of("days", "pump", event="failed"),
        "steel does better than brass.",
        "If you are choosing, pick steel.",
    ),
    "paired": Study(
        load("darwin_maize"),
        of("height_in", "fertilisation", pair="pair"),
        "cross does better than self.",
        "If you are choosing, pick cross.",
    ),
    "repeated": Study(
        load("machines"),
        of("score", "machine", pair="worker"),
        "machine C does best of the 3.",
        "If you are choosing, pick machine C.",
    ),
    "nested": Study(
        load("rat_glycogen"),
        of("glycogen", "treatment", unit="rat", control="control"),
        "undecided. None clearly does better than the control.",
        "Keep control for now.",
    ),
    "nested rates": Study(
        made(
            "feed", "hatched", {"rich": [1] * 180 + [0] * 20, "lean": [1, 0] * 100}
        ).assign(nest=lambda t: np.random.default_rng(1).integers(9, size=400)),
        of("hatched", "feed", unit="nest"),
        "rich does better than lean.",
        "If you are choosing, pick rich.",
    ),
    "adjusted": Study(
        load("electric_company").query("grade == 2"),
        of("post_test", "group", adjust="pre_test"),
        "treated does better than control.",
        "If you are choosing, pick treated.",
    ),
    "adjusted rates": Study(
        load("berkeley_admissions"),
        of("admitted", "gender", trials="applicants", adjust="department"),
        "undecided. These data do not settle whether the rate of admitted differs.",
        "Claim neither a gap nor that there is none.",
    ),
    "two factors": Study(
        load("tooth_growth"),
        of("length", ["supplement", "dose"]),
        "averaged over dose, orange_juice does better than ascorbic_acid.",
        "If you are choosing, pick orange_juice.",
    ),
    "crossover": Study(
        CROSSOVER,
        of("crop", ["seed", "soil"]),
        "it depends on soil. At soil clay, early does better than late. At soil sand, "
        "it does worse.",
        "Choose separately for each soil",
    ),
}


@cache
def _result(name):
    return compare(STUDIES[name].table, **STUDIES[name].options)


@pytest.fixture(params=STUDIES)
def study(request):
    """Each study in turn, and what `compare` makes of it."""
    return STUDIES[request.param], _result(request.param)


@pytest.fixture(scope="session")
def result_of():
    return _result
