"""What the first release issued still runs, and is graded as issued.

``first-editions.zip`` was written by that release, for a simulated class, and must
never change. Ada and Bo were issued all six assignments, and ran their notebooks for
the fourth. Ada's is right, and Bo took a mean for a rate. ``graded then`` holds what
that release made of them, and the loose notebook is its download for practice.
"""

import csv
import io
import json
import shutil
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pandas as pd
import pytest

from bayesbook import course
from bayesbook.cli import main
from bayesbook.course import answers, assignment, folder

FOURTH = "4-supplier"
STORED = assignment.NAMES[:6]  # the first release had no others
UNCHANGED = [name for name in STORED if assignment.load(name).edition == 1]


@dataclass
class OldClass:
    root: Path

    def run(self, *arguments, where="course"):
        return main([*map(str, arguments), "--course", str(self.root / where)])

    def add(self, name, roster="cy\n", where="course"):
        (self.root / "late.csv").write_text(roster)
        return self.run("assign", name, self.root / "late.csv", where=where)

    def place(self, name=FOURTH):
        return self.root / "course" / name

    def bundle(self, who, name=FOURTH):
        return self.place(name) / "bundles" / f"{who}.zip"

    def work(self, who):
        return self.root / "submissions" / f"{FOURTH}_{who}.ipynb"

    def table(self, name, columns, under=f"course/{FOURTH}"):
        with (self.root / under / name).open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        return [[row[column] for column in columns] for row in rows]


@pytest.fixture
def old(tmp_path):
    with zipfile.ZipFile(Path(__file__).with_name("first-editions.zip")) as archive:
        archive.extractall(tmp_path)
    return OldClass(tmp_path)


def notebook_in(bundle):
    with zipfile.ZipFile(bundle) as archive:
        return json.loads(archive.read(archive.namelist()[0]))


@pytest.mark.parametrize("bundles", ["kept", "deleted", "one damaged"])
def test_marks_rubrics_and_hints_are_those_issued(old, bundles):
    if bundles == "deleted":
        shutil.rmtree(old.place() / "bundles")
    elif bundles == "one damaged":
        old.bundle("ada").write_bytes(b"PK")
    assert old.run("grade", 4, old.root / "submissions") == 0
    for name, columns in {
        "grades.csv": ["id", "status", *(f"Q{n}" for n in range(1, 10))],
        "marks.csv": ["row", "answer", "out of", "rubric"],
    }.items():
        assert old.table(name, columns) == old.table(name, columns, "graded then")
    feedback = (old.place() / "feedback" / "bo.html").read_text("utf-8")
    assert "seems to have rate 0.4, not mean 0.4" in feedback


def test_an_old_notebook_runs_again_and_gives_its_saved_answers(old):
    notebook = nbformat.read(old.work("ada"), 4)
    assert "work.check()" in [cell.source for cell in notebook.cells]
    assert old.run("grade", 4, old.work("ada"), "--rerun", "--numbers-only") == 0
    assert old.table("grades.csv", ["id", "status", "total"])[0] == [
        "ada",
        "graded",
        "12",
    ]


def test_the_autograder_marks_against_the_old_key(old):
    assert old.run("gradescope", 4) == 0
    root = old.root / "autograder"
    shutil.unpack_archive(old.place() / "gradescope.zip", root / "source")
    for name in ("submission", "results"):
        (root / name).mkdir()
    shutil.copy(old.work("ada"), root / "submission")
    user = {"name": "Ada", "email": "ada@example.org"}
    (root / "submission_metadata.json").write_text(json.dumps({"users": [user]}))
    command = [sys.executable, "-S", "-m", "bayesbook.course.autograder"]
    subprocess.run(command, cwd=root, env={"PYTHONPATH": "source"}, check=True)
    results = json.loads((root / "results" / "results.json").read_text())
    assert (results["score"], results["tests"][0]["status"]) == (12, "passed")


def test_an_old_bundle_is_checked_in_its_own_words(old, monkeypatch, capsys):
    shutil.unpack_archive(old.bundle("ada"), old.root / "desk")
    shutil.copy(old.work("ada"), old.root / "desk")
    monkeypatch.chdir(old.root / "desk")
    work = course.start(FOURTH, f"{FOURTH}.csv")
    work.answer(2, -1)
    work.check()
    said = capsys.readouterr().out
    assert "should be a scale in z-scores" in said
    assert "every written question has an answer" in said
    assert "edition" not in said


def test_old_practice_answers_are_saved_but_not_marked(old, capsys):
    notebook = nbformat.read(old.root / f"assignment-{FOURTH}.ipynb", 4)
    [start] = [
        line
        for cell in notebook.cells
        for line in cell.source.splitlines()
        if line.startswith("work = ")
    ]
    work = eval(start.removeprefix("work = "))
    assert "earlier edition" in capsys.readouterr().out
    work.answer(4, 0.5)
    work.check()
    said = capsys.readouterr().out
    assert "saved 0.5" in said
    assert "download the assignment again" in said
    assert " of 2" not in said


def test_the_new_notebook_on_old_data_is_not_marked_unseen(old):
    issue = folder.load_scheme(old.place()).issues["ada"]
    named = assignment.fingerprint(pd.read_csv(io.StringIO(issue.data)), edition=2)
    text = old.work("ada").read_text("utf-8").replace(issue.fingerprint, named)
    old.work("ada").write_text(text, "utf-8")
    assert old.run("grade", 4, old.work("ada"), "--numbers-only") == 0
    status, notes = old.table("grades.csv", ["status", "notes"])[0]
    assert status == "needs review"
    assert "another edition" in notes


def test_a_latecomer_to_a_changed_assignment_is_shown_another_way(old, capsys):
    assert old.add(4) == 1
    assert "--course latecomers" in capsys.readouterr().err
    assert list(folder.load_scheme(old.place()).issues) == ["ada", "bo"]
    assert not old.bundle("cy").exists()

    assert old.add(4, where="latecomers") == 0
    place = old.root / "latecomers" / FOURTH
    code = answers.from_notebook("", notebook_in(place / "bundles" / "cy.zip")).code
    assert f'start("{FOURTH}", "{FOURTH}.csv", edition=2)' in code[0]
    issue = folder.load_scheme(place).issues["cy"]
    data = pd.read_csv(io.StringIO(issue.data))
    assert issue.fingerprint == assignment.fingerprint(data, edition=2)


def test_a_changed_assignment_still_takes_details_and_mends_lost_bundles(old):
    before = notebook_in(old.bundle("bo"))
    old.bundle("bo").unlink()
    assert old.add(4, "id,email\nbo,bo@example.org\n") == 0
    assert folder.load_scheme(old.place()).issues["bo"].student.email
    assert notebook_in(old.bundle("bo")) == before


@pytest.mark.parametrize("name", UNCHANGED)
def test_a_latecomer_gets_the_handout_that_the_class_got(old, name):
    """This fails, too, if a right answer changes and the edition does not."""
    before = folder.load_scheme(old.place(name))
    assert old.add(name) == 0
    ada, cy = (notebook_in(old.bundle(who, name)) for who in ("ada", "cy"))
    assert cy["cells"] == ada["cells"]
    assert cy["metadata"]["bayesbook"]["student"] == "cy"
    after = folder.load_scheme(old.place(name))
    assert (after.questions, after.hints) == (before.questions, before.hints)


def test_with_no_copy_of_the_handout_a_latecomer_waits_for_one(old, capsys):
    bundles = old.place("2-robust") / "bundles"
    moved = bundles.rename(old.root / "sent")
    assert old.add(2) == 1
    assert "Put any one of them back" in capsys.readouterr().err
    assert "cy" not in folder.load_scheme(old.place("2-robust")).issues
    bundles.mkdir()
    shutil.copy(moved / "bo.zip", bundles)
    assert old.add(2) == 0
    assert old.bundle("cy", "2-robust").exists()
