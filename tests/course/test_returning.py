"""Feedback goes back to the student who sent the work, and the term adds up.

The two readers of names follow the rules in Canvas's ``abstract_assignment.rb`` and
Moodle's ``importziplib.php``.
"""

import csv
import io
import json
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup

from bayesbook.course import folder


def returned(room, platform):
    file = room.place / f"feedback-{platform}.zip"
    if not file.exists():
        return {}
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def by_canvas(room):
    """Give each file by the user and the attachment that Canvas would find for it."""
    found = {}
    for name, content in returned(room, "canvas").items():
        parts = [part for part in name.split("_") if part != "LATE"]
        ids = (
            parts[1:3] if parts[0] == "anon" else [p for p in parts if p.isdigit()][:2]
        )
        found[tuple(ids)] = content
    return found


def by_moodle(room):
    found = {}
    for name, content in returned(room, "moodle").items():
        _, participant, kind, plugin = name.split("/")[0].split("_")[:4]
        assert (kind, plugin) == ("assignsubmission", "file")
        found[participant] = content.decode()
    return found


def shown(content):
    [cell] = nbformat.reads(content.decode(), as_version=4).cells
    assert "\n" not in cell.source  # A blank line would let Markdown back in.
    return BeautifulSoup(cell.source, "html.parser")


def test_canvas_gets_a_notebook_under_the_name_of_the_last_upload(room):
    room.hand_in("achebeada_101_9001_1-rate.ipynb", room.notebook("ada", {"2": 0.1}))
    room.hand_in("bronteb_LATE_102_9002_7_8.ipynb", room.notebook("bo", {"2": 0.1}))
    room.grade("--numbers-only")
    room.take(room.hand_in("../new/achebeada_101_9005_b.ipynb", room.notebook("ada")))
    found = {ids: shown(content).text for ids, content in by_canvas(room).items()}
    assert set(found) == {("101", "9005"), ("102", "9002")}
    assert "(ada): 12 of 12" in found["101", "9005"]
    assert "(bo): 10 of 12" in found["102", "9002"]
    assert returned(room, "moodle") == {}


def test_anonymous_work_and_zips_go_back_as_they_came(room):
    words = "<script>x</script>\n\n![a](https://example.org/a.png)"
    room.hand_in("anon_Xy12z_9001_a.ipynb", room.notebook("ada", text=words))
    inner = folder.zipped({"1-rate.ipynb": json.dumps(room.notebook("bo"))})
    room.hand_in("LATE_anon_Qq34r_9002_work.zip", inner)
    room.grade()
    assert by_canvas(room) == {}  # Nothing is final yet.
    room.type_in({f"Q{n} {w}": {"mark": 1} for n in (1, 6, 9) for w in ("ada", "bo")})
    room.grade()
    found = by_canvas(room)
    page = shown(found["Xy12z", "9001"])
    assert page.blockquote.text == words and "(ada): 15 of 20" in page.text
    with zipfile.ZipFile(io.BytesIO(found["Qq34r", "9002"])) as archive:
        assert archive.read("feedback.html").decode() == room.feedback("bo")


@pytest.mark.parametrize("between", ["/", "_/", "_"])
def test_moodle_gets_a_page_in_each_participants_folder(room, between):
    for name, who in (("Ada Achebe_31", "ada"), ("Participant_32", "bo")):
        room.hand_in(
            f"{name}_assignsubmission_file{between}x.ipynb", room.notebook(who)
        )
    room.grade("--numbers-only")
    assert by_moodle(room) == {"31": room.feedback("ada"), "32": room.feedback("bo")}


def test_nobody_gets_a_classmates_feedback(room):
    room.hand_in("anon_Aa11a_9001_a.ipynb", room.notebook("ada"))
    room.hand_in("anon_Bb22b_9002_a.ipynb", room.notebook("ada", text="Mine."))
    room.hand_in("chency_103_9003_a.ipynb", room.notebook("bo"))
    room.grade("--numbers-only")
    found = by_canvas(room)
    assert set(found) == {("103", "9003")}
    assert "(cy)" in shown(found["103", "9003"]).text


def totals(room, *names):
    assert room.run("total", *names) == 0
    with (room.root / "course" / "totals.csv").open(encoding="utf-8-sig") as file:
        return {row.pop("id"): list(row.values())[2:] for row in csv.DictReader(file)}


def test_the_term_counts_what_is_final_and_makes_no_zero(marked):
    room, project = marked, marked.root / "course" / "6-project"
    assert room.run("assign", 6, room.root / "roster.csv") == 0
    assert totals(room)["ada"] == ["19.5", "19.5", "20", "97.5"]
    assert room.assign("di\n", number=6) == 0
    assert room.run("excuse", 1, "cy") == room.run("grade", 6) == 0
    sheet = (project / "marks.csv").read_text("utf-8-sig").splitlines()
    rows = [row | {"mark": "0"} for row in csv.DictReader(sheet)]
    room.save(rows, "../6-project/marks.csv")  # and not yet merged
    assert totals(room) == {
        "ada": ["19.5", "0", "19.5", "40", "48.8"],
        "bo": ["awaiting marks", "0", "", "", ""],
        "cy": ["excused", "0", "0", "20", "0"],
        "di": ["not issued", "0", "", "", ""],
    }
    assert room.run("drop", "bo") == 0
    assert set(totals(room, 1)) == {"ada", "cy"}


def test_the_term_follows_a_student_to_another_id(room_for):
    room = room_for("id,email\nada,ada@x.org\nbo,bo@x.org\n")
    assert room.assign("bo@x.org\nada@x.org\n", number=6) == 0
    assert room.run("excuse", 1, "ada") == room.run("excuse", 6, "bo@x.org") == 0
    assert {who: row[:2] for who, row in totals(room, 1, 6).items()} == {
        "ada": ["excused", "needs review"],
        "bo": ["needs review", "excused"],
    }
    assert room.run("drop", "ada") == 0
    with (room.root / "course/6-project/grades.csv").open(encoding="utf-8-sig") as file:
        statuses = {row["id"]: row["status"] for row in csv.DictReader(file)}
    assert statuses == {"bo@x.org": "excused", "ada@x.org": "dropped"}
