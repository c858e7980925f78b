"""An instructor's own assignment: copied, checked, handed out and graded."""

import csv
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from bayesbook.cli import main
from bayesbook.course import assignment

# The first assignment's answers in closed form, under a prior that the tests change.
SOLUTION = """# Worked

```{.python .cell}
from scipy import stats
from bayesbook import course

work = course.start("anything")
def posterior(seeds):
    return PRIOR[0] + seeds.sprouted.sum(), PRIOR[1] + (1 - seeds.sprouted).sum()
first = stats.beta(*posterior(work.data.query("test == 'first'")))
both = stats.beta(*posterior(work.data))
work.answer(2, first.mean())
work.answer(3, first.sf(0.7))
work.answer(4, both.mean())
work.answer(5, both.cdf(0.8) - both.cdf(0.7))
work.answer(7, both.ppf(0.2))
work.answer(8, stats.betabinom(100, *both.args).cdf(64))
```
"""


def edit(file, old, new):
    text = file.read_text("utf-8")
    assert old in text
    file.write_text(text.replace(old, new), "utf-8")


@pytest.fixture
def beans(tmp_path):
    assert main(["copy", "1", str(tmp_path / "beans")]) == 0
    return tmp_path / "beans"


@pytest.mark.parametrize("name", assignment.NAMES)
def test_a_copy_of_any_assignment_loads_under_its_new_name(name, tmp_path):
    assert main(["copy", name, str(tmp_path / "My Lab_2")]) == 0
    own, book = assignment.load(tmp_path / "My Lab_2"), assignment.load(name)
    assert (own.name, own.own, book.own) == ("my-lab-2", True, False)
    assert own.questions == book.questions and name not in own.handout
    assert main(["copy", name, str(tmp_path / "My Lab_2")]) == 1


def test_from_copy_to_grades_with_the_wheel_alone(installed, tmp_path):
    def run(*arguments):
        done = installed.bayesbook(*arguments, cwd=tmp_path)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    run("copy", "1", "beans")
    edit(tmp_path / "beans/problem.py", "Beta(12, 4)", "Beta(15, 5)")
    solution = SOLUTION.replace("PRIOR", "(15, 5)")
    (tmp_path / "beans/solution.qmd").write_text(solution, "utf-8")
    assert "solution.qmd earns every mark" in run("check", "beans")
    (tmp_path / "roster.txt").write_text("ada\nbo\n")
    run("assign", "beans", "roster.txt")
    shutil.rmtree(tmp_path / "beans")  # Neither students nor the grader have it.

    place, desk = tmp_path / "course/beans", tmp_path / "handed in"
    desk.mkdir()
    for who, zipped, prior in (
        ("ada", "class", "(15, 5)"),
        ("bo", "bundles/bo", "(1, 1)"),
    ):
        with zipfile.ZipFile(place / f"{zipped}.zip") as archive:
            notebook = nbformat.reads(archive.read(archive.namelist()[0]).decode(), 4)
        start = next(c.source for c in notebook.cells if "course.start(" in c.source)
        call = next(line for line in start.splitlines() if "course.start(" in line)
        code = SOLUTION.split("}\n")[1].removesuffix("```\n").replace("PRIOR", prior)
        code = code.replace('work = course.start("anything")', call)
        notebook.cells[2].source = notebook.cells[2].source.replace('""', f'"{who}"')
        notebook.cells[3:] = [nbformat.v4.new_code_cell(code)]
        NotebookClient(notebook, kernel_name="python3").execute(
            cwd=desk, env=installed.env
        )
        nbformat.write(notebook, desk / f"work {len(prior)}.ipynb")
    run("grade", "./beans", desk, "--numbers-only")
    with (place / "grades.csv").open(encoding="utf-8-sig") as file:
        totals = {row["id"]: float(row["total"]) for row in csv.DictReader(file)}
    assert totals["ada"] == 12 > totals["bo"]
    assert "A flat prior would give this" in (place / "feedback/bo.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("handout.qmd", "work.answer(3, ...)", "", "needs work.answer(3, ...)"),
        ("handout.qmd", "#a1-q6", "#a1-q16", "Question 6 is written"),
        (
            "handout.qmd",
            "**Question 9. Thursday** (3 marks)",
            "**Question 9.** Go",
            "Number",
        ),
        ("handout.qmd", "*Rubric.* One mark for the rate", "The rate", "'*Rubric.*'"),
        ("handout.qmd", "## The seeds", "![](peas.png)", "picture"),
        ("problem.py", '"358"', '"35"', "Question 8 takes a number"),
        ("problem.py", '"costs swapped": {', '"swapped": {', "must have a hint"),
        ("problem.py", '"test": test,', '"batch": test, "test": test,', "the columns"),
        ("problem.py", "targets.probability(short)", "Target(short, 0)", "tolerance"),
        ("problem.py", "ASSIGNMENT =", "MINE =", "must define ASSIGNMENT"),
    ],
)
def test_an_unsound_assignment_is_not_handed_out(
    beans, room, capsys, file, old, new, said
):
    edit(beans / file, old, new)
    assert room.run("assign", beans, room.root / "roster.csv") == 1
    assert said in capsys.readouterr().err
    assert not (room.root / "course" / "beans").exists()


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("rng.uniform(0.62, 0.82)", "np.random.uniform(0.62, 0.82)", "the generator"),
        (
            "    sizes = [",
            "    rng = np.random.default_rng(rng.integers(40))\n    sizes = [",
            "A friend's",
        ),
        (
            "targets.probability(high - low)",
            "targets.probability(0.5)",
            "to question 5",
        ),
    ],
)
def test_the_check_finds_unfairness(beans, capsys, monkeypatch, old, new, said):
    monkeypatch.setattr("bayesbook.course.authoring.STUDENTS", 8)
    edit(beans / "problem.py", old, new)
    assert main(["check", str(beans)]) == 1
    failed = [line for line in capsys.readouterr().out.splitlines() if "FAILED" in line]
    assert any(said in line for line in failed)


def test_the_check_finds_a_key_that_is_not_the_handouts(beans, capsys, monkeypatch):
    monkeypatch.setattr("bayesbook.course.authoring.STUDENTS", 8)
    (beans / "solution.qmd").write_text(SOLUTION.replace("PRIOR", "(4, 12)"), "utf-8")
    assert main(["check", str(beans)]) == 1
    assert "FAILED: solution.qmd and the key disagree" in capsys.readouterr().out


def test_edits_after_issue_change_nothing_and_are_pointed_out(beans, room, capsys):
    assert room.run("assign", beans, room.root / "roster.csv") == 0
    assert "has changed" not in capsys.readouterr().out
    edit(beans / "handout.qmd", "Thursday", "Friday")
    assert room.assign("di\n", number=beans) == 0
    assert "keeps it as first issued" in capsys.readouterr().out
    edit(beans / "problem.py", "UNDER, OVER = 1, 4", "UNDER, OVER = 1, 2")
    assert room.assign("eve\n", number=beans) == 1


def test_two_assignments_cannot_share_a_number(room, tmp_path, capsys):
    assert main(["copy", "1", str(tmp_path / "1-beans")]) == 0
    assert room.run("assign", tmp_path / "1-beans", room.root / "roster.csv") == 1
    assert "1-rate already has the number 1" in capsys.readouterr().err


def test_the_manuals_example_passes_the_check(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "teaching.md").read_text("utf-8")
    handout = manual.split("````markdown\n")[1].split("````")[0]
    (tmp_path / "handout.qmd").write_text(f"# Beans\n\n{handout}", "utf-8")
    problem = manual.split("```python\n")[1].split("```")[0]
    (tmp_path / "problem.py").write_text(problem, "utf-8")
    assert main(["check", str(tmp_path)]) == 0
