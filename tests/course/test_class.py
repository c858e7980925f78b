"""One download for everyone: a student types their id, and gets their own data."""

import base64
import lzma
import subprocess
import sys
import zipfile

import nbformat
import pytest

from bayesbook import Refusal, course, notebooks
from bayesbook.course import answers, folder, rerun


def downloaded(room, name="1-rate"):
    with zipfile.ZipFile(room.root / "course" / name / "class.zip") as archive:
        return {member: archive.read(member) for member in archive.namelist()}


def notebook_of(room, typed, name="1-rate"):
    text = downloaded(room, name)[f"{name}.ipynb"].decode()
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    notebook.cells[2].source = notebook.cells[2].source.replace('""', repr(typed))
    return notebook


def issued(room):
    variables = {}
    exec(notebook_of(room, "").cells[1].source, variables)
    return variables["issued"]


def answered(room, typed, who):
    """Fill the class's notebook in rightly, with a student's own data."""
    notebook, own = notebook_of(room, typed), room.notebook(who)
    notebook.cells[4:] = own["cells"][2:]
    [start] = [c for c in notebook.cells if "course.start(" in "".join(c["source"])]
    start["source"] = (
        "from bayesbook import course\n"
        'work = course.start("1-rate", student=student_id, issued=issued)'
    )
    return notebook


@pytest.mark.parametrize(
    ("typed", "who"),
    [("ada", "ada"), (" BO ", "bo"), ("00125", "cy"), ("bo@x.org", "bo")],
)
def test_any_id_of_a_student_gives_their_data(room, typed, who, monkeypatch):
    saved = []
    monkeypatch.setattr("bayesbook.course.student._show", lambda _, s: saved.append(s))
    work = course.start("1-rate", student=typed, issued=issued(room))
    issue = room.scheme.issues[who]
    assert work.data.to_csv(index=False, lineterminator="\n") == issue.data
    work.answer(2, 0.5)
    assert saved[0]["data"] == issue.fingerprint


@pytest.mark.parametrize(
    ("typed", "message"),
    [("", "Type your id"), ("adda", "not on this"), (123, "zeros")],
)
def test_a_wrong_id_is_explained(room, typed, message):
    with pytest.raises(Refusal, match=message):
        course.start("1-rate", student=typed, issued=issued(room))


def test_a_shared_address_picks_out_nobody(room_for):
    room = room_for("id,email\nada,office@x.org\nbo,office@x.org\ncy,cy@x.org\n")
    assert len(course.start(1, student="CY@x.org", issued=issued(room)).data)
    with pytest.raises(Refusal, match="not on this"):
        course.start(1, student="office@x.org", issued=issued(room))


def test_it_names_no_student_secret_or_key(room_for):
    room = room_for(
        "id,name,email\nzq81,Xavier Quill,xq@x.org\nzq82,Yara Plum,yp@x.org"
    )
    files = downloaded(room)
    assert set(files) == {"1-rate.ipynb", "README.txt", notebooks.wheel_name()}
    inside = lzma.decompress(base64.b64decode(issued(room))).decode()
    text = (inside + files["README.txt"].decode()).casefold()
    text += files["1-rate.ipynb"].decode().replace(issued(room), "").casefold()
    keys = [
        f"{target.value:.6f}"[:7]
        for issue in room.scheme.issues.values()
        for target in issue.key.right.values()
    ]
    private = ["zq8", "quill", "plum", "x.org", folder.secret(room.root / "course")]
    assert [each for each in [*private, *keys] if each in text] == []


def test_a_latecomer_is_added_and_the_first_download_still_serves(room):
    first = issued(room)
    assert room.assign("di\n") == 0
    with pytest.raises(Refusal, match="joined late"):
        course.start(1, student="di", issued=first)
    old, new = (course.start(1, student="bo", issued=x) for x in (first, issued(room)))
    assert old.data.equals(new.data)
    assert len(course.start(1, student="di", issued=issued(room)).data)


def test_the_notebook_runs_alone_in_an_empty_folder(room):
    code = [c.source for c in notebook_of(room, "bo").cells if c.cell_type == "code"]
    found = rerun.run(code, {}, 600)
    assert (found.problem, found.fingerprints) == (
        "",
        [room.scheme.issues["bo"].fingerprint],
    )


def test_work_is_marked_and_rerun_though_an_editor_dropped_all_labels(room):
    notebook = answered(room, "00123", "ada")
    for cell in notebook.cells:
        cell["metadata"] = {}
        cell.pop("id", None)
    notebook.metadata = {}
    room.hand_in("Copy of 1-rate.ipynb", notebook)
    row = room.grade("--rerun")["ada"]
    assert (row["status"], row["Q2"], row["Q8"]) == ("awaiting marks", "2", "2")
    assert room.sheet()["Q6 ada"]["answer"] == "Because."
    work = answers.from_notebook("", notebook)
    assert issued(room) not in "".join(work.code)


def test_a_classmates_id_is_held_against_the_sender(room):
    room.hand_in("achebeada_101_9001_1-rate.ipynb", answered(room, "bo", "bo"))
    grades = room.grade()
    assert "more than one student" in grades["ada"]["notes"]
    assert grades["bo"]["notes"] == "Nothing was handed in."


def test_a_project_is_known_by_the_id_alone(room):
    assert room.run("assign", 6, room.root / "roster.csv") == 0
    notebook = notebook_of(room, "cy", "6-project")
    set_up, asking = (cell.source for cell in notebook.cells[1:3])
    exec(f"{set_up}\n{asking}", {})
    with pytest.raises(Refusal, match="not on this"):
        exec(f"{set_up}\n{asking.replace('cy', 'sy')}", {})
    next(c for c in notebook.cells if "bayesbook" in c.metadata).source = "Roads."
    assert room.run("grade", 6, room.hand_in("6-project.ipynb", notebook)) == 0
    assert "Roads." in (room.root / "course/6-project/feedback/cy.html").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("options", "beside", "said"),
    [
        ([], False, "beside this notebook"),
        ([], True, ""),
        (["--package", f"https://example.org/{notebooks.wheel_name()}"], False, ""),
    ],
)
def test_the_first_cell_installs_a_missing_package(
    room, monkeypatch, options, beside, said
):
    assert room.run("assign", 1, room.root / "roster.csv", *options) == 0
    source, commands = notebook_of(room, "").cells[1].source, []

    def pip(command, **_):
        commands.append(command)
        return subprocess.CompletedProcess(command, 0)

    monkeypatch.chdir(room.root)
    monkeypatch.setattr("importlib.metadata.distributions", lambda **_: [])
    monkeypatch.setattr("subprocess.run", pip)
    package = options[-1] if options else notebooks.wheel_name()
    if beside:
        (room.root / package).touch()
    if said:
        with pytest.raises(RuntimeError, match=said):
            exec(source, {})
    else:
        exec(source, {})
    assert [command[-1] for command in commands] == ([] if said else [package])


@pytest.mark.parametrize("address", ["https://example.org/", notebooks.wheel_name()])
def test_a_package_address_must_be_a_wheel_on_the_web(room, address):
    assert room.run("assign", 1, room.root / "roster.csv", "--package", address) == 1
    assert room.scheme.package == ""


def test_its_wheel_is_the_package_and_pip_takes_it(room, wheel, tmp_path):
    file = tmp_path / notebooks.wheel_name()
    file.write_bytes(downloaded(room)[file.name])
    with zipfile.ZipFile(file) as ours, zipfile.ZipFile(wheel) as built:
        assert set(ours.namelist()) == set(built.namelist())
        for name in (name for name in built.namelist() if "dist-info" not in name):
            assert ours.read(name) == built.read(name)
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index"]
    subprocess.run(
        [*pip, "--target", tmp_path / "to", file], check=True, capture_output=True
    )
    assert (tmp_path / "to/bayesbook/data/tips.csv").exists()


def test_a_refused_id_is_not_taken_for_a_classmates(room):
    room.hand_in("achebeada_101_9001_1-rate.ipynb", notebook_of(room, "adda"))
    assert room.grade()["ada"]["notes"].startswith("No number is saved")
