"""Files that are easy to get wrong, through the command, with their right results."""

import json
import re
import shlex
from pathlib import Path

import pandas as pd
import pytest
from scipy import stats

from bayesbook import compare
from bayesbook.cli import main

FILES = Path(__file__).parent / "cases"
REAL = "../../../data"
V, S = "--value y --group g", "--value score --group group"
SPENDING = f"{REAL}/health_spending.csv --value spending --group plan"
LEVELS = "--levels 'Disagree,Neutral,Agree,Strongly agree'"


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.chdir(FILES)

    def command(line, status=0):
        assert main(["compare", *shlex.split(line), "--json"]) == status
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out)

    return command


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (
            f"{REAL}/rat_glycogen.csv --value glycogen --group treatment",
            "'rat'.* 6 .*--unit rat.*--ignore rat",
        ),
        (
            f"{REAL}/leukaemia.csv --value weeks --group group --log",
            "'relapsed'.*cut short.*--event relapsed",
        ),
        (f"freq.csv {S}", "'count'.*--frequency count"),
        ("ragged_wide.csv --value new --versus old", "--value new --value old"),
        (f"code99.csv {S}", "Row 32: 99 .*--missing 99"),
        (f"filtered.xlsx {V}", "Row 12 is hidden.*--hidden-rows skip"),
        (f"summary_block.csv {V}", "Row 14 .*summary"),
        (f"multiselect.csv {S}", "Row 4.*list of choices"),
        (f"dot_thousands.csv {V}", "Row 2.*--decimal"),
        (f"likert_words.csv {S}", "Row 2.*--levels"),
        (f"pivot_blank.csv {S}", "Row 3 .*first row of its block"),
    ],
)
def test_it_stops_and_names_the_cause(run, line, cause):
    assert re.search(cause, run(line, status=1))


@pytest.mark.parametrize(
    ("line", "means"),
    [
        (f"freq.csv {S} --frequency count", {"A": 465 / 255, "B": 1065 / 255}),
        ("ragged_wide.csv --value new --value old", {"new": 56.4125, "old": 50.4}),
        (f"code99.csv {S} --missing 99", {"A": 3.1, "B": 4.3}),
        (f"code99.csv {S} --missing none", {"A": 16.8, "B": 4.3}),
        (f"filtered.xlsx {V} --hidden-rows skip", {"A": 5.82, "B": 7.48}),
        ("average_stdev_n.csv --value y", {"all": 123.25}),
        (f"all_sites.csv {V} --trials n", {"A": 11 / 102, "B": 21 / 102}),
        (
            f"average_category.csv {V} --trials n",
            {"Average": 21 / 102, "Good": 31 / 102, "Poor": 11 / 102},
        ),
        (f"cp1250.csv {V} --encoding cp1250", {"Plzeň": 16.3 / 3, "Łódź": 7.1 / 3}),
        ("triplicates.csv --value ph --group g", {"A": 7, "B": 7.2, "C": 20.6 / 3}),
        (f"likert_words.csv {S} {LEVELS} --model normal", {"A": 2.1, "B": 3.3}),
        (f"currency.csv {V}", {"A": 5.82, "B": 7.48}),
        (f"currency.csv {V} --encoding utf-8-sig", {"A": 5.82, "B": 7.48}),
        (f"r_write_table.tsv {V}", {"A": 2}),
        (f"merged_label.ods {V}", {"A": 5.82, "B": 7.48}),
        ("survey_export.csv --value Q1 --group cond", {"A": 3.1, "B": 4.3}),
        (
            "analytics_export.csv --value Purchases --trials Sessions --group Variant",
            {"A": 301 / 10_002, "B": 341 / 10_102},
        ),
        (f"stray_cell.xlsx {V}", {"A": 2, "B": 4.5}),
    ],
)
def test_it_is_read_as_meant(run, line, means):
    found = {group["name"]: group["location"]["mean"] for group in run(line)["groups"]}
    assert found == pytest.approx(means)


def test_the_advice_in_a_refusal_settles_it(run):
    line = f"{REAL}/leukaemia.csv --value weeks --group group"
    advice = re.search(r"give (--ignore.*)\.", run(line, status=1))[1]
    assert run(f"{line} {advice}")["rows_used"] == 42
    rats = run(
        f"{REAL}/rat_glycogen.csv --value glycogen --group treatment --ignore rat"
    )
    assert rats["rows_used"] == 36
    hidden = run(f"filtered.xlsx {V} --hidden-rows include --missing none")
    assert (hidden["rows_used"], hidden["contrasts"][0]["p_greater"] > 0.5) == (
        11,
        True,
    )


def test_a_guessed_encoding_is_owned_up_to(run):
    assert "--encoding cp1250" in run(f"cp1250.csv {V}")["notes"][0]


def test_batches_that_disagree_count_as_batches(run):
    rows = pd.read_csv(FILES / "overdispersed.csv").groupby("g")["y"]
    test = stats.ttest_ind(*(y for _, y in rows), equal_var=False, alternative="less")
    [pair] = run(f"overdispersed.csv {V} --trials n")["contrasts"]
    assert pair["p_greater"] == pytest.approx(test.pvalue, abs=0.03)
    pooled = run(f"overdispersed.csv {V} --trials n --model hierarchical", status=1)
    assert "Leave out --model hierarchical" in pooled


def test_no_event_in_ten_trials_says_nothing(run):
    found = run("rare_zero.csv --value events --trials n --group site")
    assert 0.4 < found["contrasts"][0]["p_greater"] < 0.6
    assert found["groups"][1]["location"]["high"] > 0.03
    assert found["conclusion"].startswith("Verdict: undecided")


def test_chances_for_spending_are_those_in_the_data(run):
    plans = dict(
        list(pd.read_csv(f"{REAL}/health_spending.csv").groupby("plan")["spending"])
    )
    gaps = plans["free"].to_numpy()[:, None] - plans["pay95"].to_numpy()
    found = run(f"{SPENDING} --threshold 1")
    pair = found["contrasts"][1]
    assert [
        pair["superiority"],
        pair["first_over_second"]["new_observation"],
        pair["second_over_first"]["new_observation"],
    ] == pytest.approx(
        [
            (gaps > 0).mean() + (gaps == 0).mean() / 2,
            (gaps > 1).mean(),
            (gaps < -1).mean(),
        ],
        abs=0.001,
    )
    assert "robust" not in " ".join(found["notes"])


def test_a_ratio_is_the_reciprocal_of_its_reverse(run, tmp_path):
    table = pd.read_csv(FILES / "log_ratio.csv")
    table.replace({"A": "C"}).to_csv(tmp_path / "turned.csv")
    [one] = run(f"log_ratio.csv {V} --log")["contrasts"]
    [other] = run(f"{tmp_path / 'turned.csv'} {V} --log")["contrasts"]
    assert one["ratio"]["low"] == pytest.approx(1 / other["ratio"]["high"])
    assert one["ratio"]["high"] == pytest.approx(1 / other["ratio"]["low"])
    assert one["p_greater"] > 0.99 and one["ratio"]["low"] > 2


@pytest.mark.parametrize("model", ["normal", "robust"])
def test_two_pairs_prove_nothing(run, model):
    [pair] = run(f"two_pairs.csv --value a --versus b --model {model}")["contrasts"]
    assert 0.5 < pair["superiority"] < pair["p_greater"] < 0.99


def test_long_labels_are_wrapped_and_stay_distinct():
    result = compare(FILES / "long_labels.csv", "y", "g")
    groups = " ".join(str(result).partition("Groups")[2].split())
    assert all(f"plus {group.name.split()[3]} " in groups for group in result.groups)
    assert max(map(len, str(result).splitlines())) < 80
