import inspect
import json
import re
import shlex
import shutil

import pytest

from bayesbook import compare, datasets
from bayesbook.cli import main
from bayesbook.comparison import analysis

TIPS = ["compare", str(datasets.path("tips")), "--value", "tip", "--group", "day"]


def test_json_has_the_promised_shape(capsys):
    prior = ["--prior", "mu[Sun]=Normal(mu=3, sigma=1)"]
    assert main([*TIPS, "--json", "--threshold", "0.5", "--seed", "7", *prior]) == 0
    found = json.loads(capsys.readouterr().out)
    priors = {"mu[Sun]": "Normal(3, 1)"}
    same = compare(TIPS[1], "tip", "day", threshold=0.5, seed=7, priors=priors)
    assert found == same.to_dict()
    assert (found["rows_used"], found["rows_dropped"]) == (244, 0)
    assert found["priors"]["mu"]["Sun"] == "Normal(3, 1)"
    sunday, pair = found["groups"][2], found["contrasts"][-1]
    assert (sunday["name"], sunday["n"]) == ("Sun", 76)
    assert (pair["first"], pair["second"]) == ("Sun", "Thur")
    for each in (
        sunday["location"],
        sunday["scale"],
        pair["difference"],
        pair["cohens_d"],
    ):
        assert (
            0 < each["low"] < each["mean"] < each["high"] < each["low"] + 4 * each["sd"]
        )
    assert (round(pair["p_greater"], 2), round(pair["superiority"], 2)) == (0.99, 0.61)
    assert set(pair["second_over_first"]) == {"location", "new_observation"}


def test_the_text_is_plain_and_goes_from_verdict_to_priors(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    assert main([*TIPS, "--control", "sun", "--lower-is-better"]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Verdict: ") and "\x1b" not in out and err == ""
    parts = "What to do", "Thur minus Sun", "Groups", "Terms", "LogNormal(0.21, 5)"
    places = [out.index(part) for part in parts]
    assert places == sorted(places)
    assert max(map(len, out.splitlines())) < 80


@pytest.mark.parametrize(
    ("contents", "suggested"),
    [
        (
            "Trial\n\nid;Arm;Weight (kg)\n{0};a{1};{0},5",
            "--value 'Weight (kg)' --group Arm",
        ),
        (
            "page,visits,sales\np{1},100,{0}",
            "--value sales --trials visits --group page",
        ),
        ("arm;y\na{1};{0}.25", "--value y --group arm"),
        ("left,right\n{0}.5,{2}.25", "--value left --value right"),
        ("$(x),-y\nk{1},{0}.5", "--value=-y --group '$(x)'"),
    ],
)
def test_without_a_value_it_lists_the_columns_and_its_suggestion_runs(
    contents, suggested, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    header, _, row = contents.rpartition("\n")
    rows = [row.format(k, k % 2, 7 * k % 20) for k in range(20)]
    (tmp_path / "my data.csv").write_text("\n".join([header, *rows]))
    assert main(["compare", "my data.csv"]) == 1
    said = capsys.readouterr().err.splitlines()
    assert said[-1] == f"  bayesbook compare 'my data.csv' {suggested}"
    names = re.split("[;,]", header.splitlines()[-1])
    assert [line.split(": ")[0].strip() for line in said[1:-3]] == names
    assert main(shlex.split(said[-1])[1:]) == 0


@pytest.mark.parametrize("extra", [[], ["--json"], ["--control", "none"], ["--log"]])
def test_a_label_cannot_steer_the_terminal(extra, tmp_path, capsys):
    labels = ["[red]a:smile:\x1b[2J", "b\u202e\x9b31m\u2066"]
    rows = [f"{labels[k % 2]},{k % 7 - 1}" for k in range(20)]
    (tmp_path / "t.csv").write_text("\n".join(["g\u200f,y", *rows]), "utf-8")
    main(["compare", str(tmp_path / "t.csv"), "--value=y", "--group=g\u200f", *extra])
    said = "".join(capsys.readouterr())
    assert said.replace("\n", "").isprintable()
    assert "--log" in extra or "[red]a:smile:" in said


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        (["--trials", "tips"], "no column 'tips'"),
        (["--value", "size"], "cannot go with --group"),
        (["--threshold", "1", "--threshold", "2"], "--threshold is given twice"),
        (["--prior", "mu=Normal(0, 1)", "--prior", "mu=Normal(0, 2)"], "given twice"),
        (["--prior", "Normal(0, 1)"], "Write a prior like"),
        (["--report", "out.docx"], ".html or .pdf"),
        (["--report", "absent/out.pdf"], "folder that exists"),
        (["--control", "Mon"], "no group 'Mon' to be the control"),
        (["--encoding", "klingon"], "klingon"),
    ],
)
def test_a_refusal_is_one_message(capsys, extra, message):
    assert main([*TIPS, *extra]) == 1
    printed = capsys.readouterr()
    assert printed.out == ""
    assert message in printed.err


def test_it_works_from_the_wheel_alone(installed, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    shutil.copy(datasets.path("tips"), tmp_path / "my tips.csv")
    arguments = ["compare", "my tips.csv", *TIPS[2:], "--json", "--report", "out.pdf"]
    done = installed.bayesbook(*arguments, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["rows_used"] == 244
    assert (tmp_path / "out.pdf").read_bytes().startswith(b"%PDF")


def test_the_exact_route_loads_nothing_heavy(installed, tmp_path):
    code = (
        f"import sys; from bayesbook.cli import main; main({TIPS!r}); "
        "heavy = {'arviz', 'bambi', 'matplotlib', 'pymc', 'scipy.stats', 'xarray'}; "
        "assert not heavy & set(sys.modules), heavy & set(sys.modules)"
    )
    done = installed.python("-c", code, cwd=tmp_path)
    assert done.returncode == 0, done.stderr


def test_every_option_is_an_argument_in_python():
    arguments = set(inspect.signature(compare).parameters)
    assert arguments == {*analysis.OPTIONS, "data", "priors"}


def test_a_bug_is_not_passed_off_as_a_refusal(monkeypatch):
    monkeypatch.setattr("bayesbook.exact.normal.place", lambda *_, **__: float("a bug"))
    with pytest.raises(ValueError, match="a bug"):
        main(TIPS)
