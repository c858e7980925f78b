import json
import zipfile

import nbformat

from bayesbook.cli import main
from bayesbook.course import assignment, folder


def bundles(room):
    return {file.name: file.read_bytes() for file in (room.place / "bundles").iterdir()}


def test_a_bundle_is_a_valid_notebook_and_the_students_own_data(room):
    with zipfile.ZipFile(room.place / "bundles" / "ada.zip") as bundle:
        assert bundle.namelist() == ["1-rate_ada.ipynb", "1-rate.csv"]
        assert bundle.read("1-rate.csv").decode() == room.scheme.issues["ada"].data
        notebook = nbformat.reads(bundle.read("1-rate_ada.ipynb").decode(), 4)
    nbformat.validate(notebook)
    assert any('start("1-rate", "1-rate.csv")' in c.source for c in notebook.cells)
    assert len({issue.data for issue in room.scheme.issues.values()}) == 3


def test_data_depend_on_the_secret_and_the_student_alone():
    draw = assignment.load(1).draw
    data, _ = draw("secret", "ada")
    assert data.equals(draw("secret", "ADA")[0])
    assert not data.equals(draw("secret", "bo")[0])
    assert not data.equals(draw("another", "ada")[0])


def test_each_course_gets_its_own_secret_and_keeps_it(tmp_path):
    first = folder.secret(tmp_path / "a")
    assert first == folder.secret(tmp_path / "a") != folder.secret(tmp_path / "b")
    assert (tmp_path / "a" / ".gitignore").read_text().endswith("*\n")


def test_a_late_student_changes_no_other_bundle(room):
    before, issues = bundles(room), room.scheme.issues
    (room.root / "late.txt").write_text("abe\nADA\n")
    assert room.run("assign", 1, room.root / "late.txt") == 0
    after = bundles(room)
    assert after.pop("abe.zip")
    assert after == before
    assert {who: room.scheme.issues[who] for who in issues} == issues


def test_a_lost_bundle_is_written_again_the_same(room):
    before = bundles(room)
    (room.place / "bundles" / "bo.zip").unlink()
    assert room.run("assign", 1, room.root / "roster.csv") == 0
    assert bundles(room) == before


def test_a_fuller_roster_adds_details_and_keeps_the_data(room_for):
    room = room_for("00123\n")
    before = room.scheme.issues["00123"]
    export = "Student,ID,SIS User ID,SIS Login ID,Section\nAda,101,00123,ada,Tue\n"
    (room.root / "canvas.csv").write_text(export)
    assert room.run("assign", 1, room.root / "canvas.csv") == 0
    [after] = room.scheme.issues.values()
    assert (after.data, after.student.canvas) == (before.data, "101")


def test_students_who_share_a_detail_are_not_merged(room_for):
    room = room_for("id,email\nada,office@example.org\nbo,office@example.org\n")
    assert room.run("assign", 1, room.root / "roster.csv") == 0
    assert [i.student.id for i in room.scheme.issues.values()] == ["ada", "bo"]


def test_ids_that_cannot_name_a_file_get_separate_bundles(room_for):
    room = room_for("2027/01\n2027_01\n../up\n")
    assert len(bundles(room)) == 3


def test_grading_uses_the_stored_key_and_not_the_installed_code(room, monkeypatch):
    monkeypatch.setattr(assignment, "load", None)
    monkeypatch.setattr(assignment, "HANDOUTS", None)
    room.hand_in("a.ipynb", room.notebook("ada"))
    assert room.grade("--numbers-only")["ada"]["total"] == "12"


def test_a_folder_from_a_later_release_is_not_added_to(room, capsys):
    file = room.place / "issued.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 99}))
    assert room.run("assign", 1, room.root / "roster.csv") == 1
    assert "newer bayesbook" in capsys.readouterr().err


def test_a_latecomer_is_refused_once_a_cost_has_been_edited(room, monkeypatch, capsys):
    monkeypatch.setitem(assignment.load(1).solve.__globals__, "UNDER", 2)
    assert room.assign("di\n") == 1
    assert "questions have changed" in capsys.readouterr().err
    assert "di" not in room.scheme.issues


def test_a_latecomers_key_names_no_mistake_that_has_no_stored_hint(room):
    file = room.place / "issued.json"
    stored = json.loads(file.read_text())
    del stored["hints"]["flat prior"]
    file.write_text(json.dumps(stored))
    assert room.assign("di\n") == 0
    assert room.scheme.issues["di"].key.wrong.keys() == stored["hints"].keys()


def test_a_folder_of_other_files_is_not_taken_over(room, capsys):
    roster = str(room.root / "roster.csv")
    assert main(["assign", "1", roster, "--course", str(room.root)]) == 1
    assert "no course.json" in capsys.readouterr().err
    assert not (room.root / ".gitignore").exists()
