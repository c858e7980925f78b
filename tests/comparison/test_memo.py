"""The verdict, the control, the direction and the threshold, in numbers and words."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from bayesbook import compare, datasets

ERROR = 4.5 * 0.5 / np.sqrt(10_000)  # Monte Carlo error in a probability, at most
BELL = stats.norm.ppf((np.arange(200) + 0.5) / 200)
OPPOSITE = {"better": "worse", "worse": "better"}


def table(**means):
    rows = [(label, y) for label, mean in means.items() for y in mean + BELL]
    return pd.DataFrame(rows, columns=["arm", "y"])


def test_every_outcome_and_design_gets_its_verdict(study):
    expected, result = study
    assert result.conclusion.startswith(f"Verdict: {expected.verdict}")
    assert f"What to do: {expected.action}" in result.conclusion
    assert (
        str(result).split()[:12] == result.conclusion.replace("do:", "do").split()[:12]
    )


def test_turning_the_direction_turns_every_verdict_and_no_number(study):
    (data, options, *_), result = study
    lower = not options.get("lower_is_better")
    turned = compare(data, **options | {"lower_is_better": lower})
    for one, other in zip(result.contrasts, turned.contrasts, strict=True):
        assert other.verdict == OPPOSITE.get(one.verdict, one.verdict)
        assert (str(other.difference), other.p_greater) == (
            str(one.difference),
            one.p_greater,
        )
    assert turned.p_highest == result.p_highest
    if len(result.groups) == 2 and result.groups[0].p_best is not None:
        assert turned.groups[0].p_best == pytest.approx(result.groups[1].p_best)


@pytest.mark.parametrize("lower", [False, True])
@pytest.mark.parametrize(
    ("gap", "verdict", "action"),
    [
        (1.0, "better", "If you are choosing, pick new."),
        (0.5, "undecided", "Choose new if the two cost the same."),
        (0.1, "equivalent", "Choose either"),
        (-0.5, "undecided", "Keep old."),
        (-1.0, "worse", "Keep old."),
    ],
)
def test_a_threshold_sorts_gaps_into_verdicts(gap, verdict, action, lower):
    signed = -gap if lower else gap
    data, options = (
        table(new=signed, old=0),
        {"control": "old", "lower_is_better": lower},
    )
    result = compare(data, "y", "arm", threshold=0.5, **options)
    [pair], posterior = result.to_dict()["contrasts"], stats.norm(signed, 0.1)
    assert (pair["first"], pair["second"], pair["verdict"]) == ("new", "old", verdict)
    assert pair["difference"]["mean"] == pytest.approx(signed, abs=1e-3)
    within = posterior.cdf(0.5) - posterior.cdf(-0.5)
    assert pair["p_within"] == pytest.approx(within, abs=0.003)
    assert f"What to do: {action}" in result.conclusion
    [mirror] = compare(data, "y", "arm", threshold=-0.5, **options).contrasts
    assert (mirror.verdict, mirror.p_within) == (
        verdict,
        pytest.approx(within, abs=0.003),
    )


@pytest.mark.parametrize("lower", [False, True])
def test_the_chance_of_being_best_follows_the_direction(lower):
    means = np.array([0, 0.05, 0.15])
    result = compare(table(a=0, b=0.05, c=0.15), "y", "arm", lower_is_better=lower)
    drawn = np.random.default_rng(0).normal(means, 200**-0.5, (200_000, 3))
    winners = drawn.argmin(axis=1) if lower else drawn.argmax(axis=1)
    found = [group["p_best"] for group in result.to_dict()["groups"]]
    assert found == pytest.approx(np.bincount(winners) / len(winners), abs=ERROR)


def test_the_loss_of_a_rate_follows_the_direction():
    counts = pd.DataFrame({"line": ["x", "y"], "faults": [100, 300], "n": 10_000})
    result = compare(counts, "faults", "line", trials="n", lower_is_better=True)
    losses = [group.expected_loss for group in result.groups]
    assert losses == pytest.approx([0, 0.02], abs=2e-4)
    assert result.conclusion.startswith("Verdict: line x does better than line y.")


def test_every_group_is_set_against_the_control():
    means = {f"g{k:02}": k / 10 for k in range(30)}
    result = compare(table(**means), "y", "arm", control="g15")
    others = [label for label in means if label != "g15"]
    assert [(c.first, c.second) for c in result.contrasts] == [
        (g, "g15") for g in others
    ]
    gaps = [pair.difference.mean for pair in result.contrasts]
    assert gaps == pytest.approx([means[g] - 1.5 for g in others], abs=1e-3)
    assert all(f"{label} minus g15" in str(result) for label in others)
    assert "The best bet is g29." in result.conclusion


def test_the_control_is_second_at_each_level_and_in_interactions():
    teeth = datasets.load("tooth_growth")
    found = compare(teeth, "length", ["supplement", "dose"], control="ascorbic_acid")
    cells = teeth.groupby(["dose", "supplement"])["length"].mean().unstack()
    gaps = (cells["orange_juice"] - cells["ascorbic_acid"]).to_numpy()
    pairs = [level.contrasts[0] for level in found.within]
    assert {each.second for each in (*pairs, *found.interactions)} == {"ascorbic_acid"}
    assert [pair.difference.mean for pair in pairs] == pytest.approx(gaps, abs=1e-6)
    assert [pair.verdict for pair in pairs] == ["better", "better", "undecided"]
    assert found.interactions[1].difference.mean == pytest.approx(gaps[0] - gaps[2])


def test_a_leader_is_best_only_if_it_beats_the_widest_group_too():
    wide = pd.DataFrame({"arm": "wide", "y": [-9.0, -3, 0, 3, 9]})
    said = compare(pd.concat([table(top=2, next=1), wide]), "y", "arm").conclusion
    assert "The leader is top, but it is not clearly better than wide." in said
    assert "Rule out next." in said


@pytest.mark.parametrize("lower", [False, True])
def test_the_tables_follow_the_direction(lower):
    result = compare(
        table(big=1.5, small=0), "y", "arm", threshold=1, lower_is_better=lower
    )
    pair = "small minus big" if lower else "big minus small"
    rows = [line for line in str(result).splitlines() if pair in line]
    found = [cell for row in rows for cell in re.split(r"\s{2,}", row.strip())[1:]]
    assert found[0] == "better" and found[1].startswith("-1.50" if lower else "1.50")
    gaps = stats.norm(1.5, BELL.std(ddof=1) * np.sqrt(2 * 1.005 * stats.t(199).var()))
    singles = [f"{p:.0%}" for p in (gaps.sf(0), gaps.sf(1), gaps.cdf(-1))]
    assert [found[2], *found[4:]] == [
        "over 99.9%",
        singles[0],
        *("over 99.9%", "under 0.1%", "under 0.1%"),
        *singles[1:],
    ]


def test_a_terminal_gets_bold_type_and_no_broken_number(monkeypatch, result_of):
    stream = io.StringIO()
    stream.isatty = lambda: True
    for name, value in {"TERM": "xterm", "COLUMNS": "60"}.items():
        monkeypatch.setenv(name, value)
    shown = result_of("logarithms").text(stream)
    assert shown.startswith("\x1b[1mVerdict")
    assert max(map(len, re.sub(r"\x1b\[\d+m", "", shown).splitlines())) <= 60
    assert "10.8 (1.5 to 19.8)" in shown


def test_no_kind_of_people_is_called_better(result_of):
    assert not re.search("better|best|worse|pick|chosen", str(result_of("batches")))


def test_a_clear_lead_that_may_be_too_small_is_not_called_unknown():
    said = compare(
        table(old=0, x=0.55, y=0.5), "y", "arm", control="old", threshold=0.5
    )
    assert "better than the control (old) by more than 0.5." in said.conclusion
    assert "differs by more than 0.5 for arm x and arm y." in said.conclusion
