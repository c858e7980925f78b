"""The marking page's piles: their order, and marks that come from two directions."""

import json
import sqlite3
import zipfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import pytest

from bayesbook import course
from bayesbook.course import migration
from bayesbook.course.desk.changes import Change
from bayesbook.course.desk.piles import Piles
from bayesbook.course.desk.views import Views
from bayesbook.course.record import Record
from bayesbook.errors import Refusal


@pytest.fixture
def piles_of():
    with ExitStack() as stack:

        def opened(place):
            piles = Piles(place, *stack.enter_context(migration.opened(place)))
            piles.refresh()
            return piles

        yield opened


@pytest.fixture
def piles(marked, piles_of):
    return piles_of(marked.place)


def key(piles, label):
    piles.refresh()
    return next(key for key, row in piles.rows.items() if row.label == label)


def give(piles, label, **change):
    which = key(piles, label)
    assert piles.save(which, piles.stamp(which), Change(**change))


def to_do(piles):
    piles.refresh()
    return {piles.rows[key].label for key in piles.to_do}


def test_each_question_has_a_lasting_order_that_is_not_the_rosters(room_for, piles_of):
    ids = [f"s{n:02}" for n in range(14)]
    room = room_for("\n".join(ids))
    for who in ids:
        room.hand_in(f"{who}.ipynb", room.notebook(who))
    room.grade()
    piles = piles_of(room.place)
    orders = [[piles.rows[k].student.id for k in pile] for pile in piles.keys.values()]
    assert [sorted(order) for order in orders] == [ids] * 3
    assert len({tuple(order) for order in [ids, *orders]}) == 4
    assert piles_of(room.place).keys == piles.keys


def test_marks_and_reviews_reach_the_totals(marked, piles):
    assert to_do(piles) == {"Q1 bo", "Q6 bo", "Q9 bo", "review cy"}
    assert piles.unmarked() == key(piles, "Q1 bo")
    give(piles, "Q1 bo", ticks=[0, 0.5], comment="=1+1\r\nSecond.")
    give(piles, "Q6 bo", mark="2,25")
    give(piles, "Q9 bo", ticks=[0, 0, 0])
    give(piles, "review cy", mark="4")
    assert piles.unmarked() is None
    totals = {who: row["total"] for who, row in marked.take().items()}
    assert totals == {"ada": "19.5", "bo": "14.75", "cy": "4"}
    assert marked.sheet()["Q1 bo"]["comment"] == "'=1+1\nSecond."
    give(piles, "Q6 bo", mark="")
    assert marked.take()["bo"]["status"] == "awaiting marks"


@pytest.mark.parametrize(
    "change",
    [{"mark": m} for m in ("2.5", "-1", "nan", "two")]
    + [{"ticks": t} for t in ([1], [1, 2], ["1", 0])]
    + [{"mark": "1", "comment": "x" * 10_001}],
)
def test_a_bad_mark_is_refused(piles, change):
    with pytest.raises(Refusal):
        give(piles, "Q1 bo", **change)
    assert "Q1 bo" in to_do(piles)


@pytest.mark.parametrize("by", ["another server", "the sheet", "new work"])
def test_what_changed_unseen_is_not_overwritten(marked, piles, piles_of, by):
    which = key(piles, "Q1 bo")
    stamp = piles.stamp(which)
    if by == "another server":
        give(piles_of(marked.place), "Q1 bo", mark="1")
    elif by == "the sheet":
        marked.type_in({"Q1 bo": {"mark": "1"}})
    else:
        marked.take(marked.hand_in("bo.ipynb", marked.notebook("bo", text="Or not.")))
    piles.refresh()
    assert not piles.save(which, stamp, Change(mark="2"))
    assert marked.take()["bo"]["Q1"] == ("" if by == "new work" else "1")


def test_a_stale_sheet_undoes_nothing_and_loses_nothing(marked, piles):
    give(piles, "Q1 ada", ticks=[0, 1])
    give(piles, "Q1 bo", mark="2", comment="From the page.")
    marked.type_in({"Q6 bo": {"mark": "3"}, "Q1 bo": {"comment": "From the sheet."}})
    grades = marked.take()
    assert [grades["ada"]["Q1"], grades["bo"]["Q1"], grades["bo"]["Q6"]] == [*"123"]
    assert marked.sheet()["Q1 bo"]["comment"] == "From the page.\nFrom the sheet."
    assert Views(piles).state(key(piles, "Q1 ada"))["saved"]["ticks"] == [0, 1]


@pytest.mark.parametrize("chosen", ["1", "2"])
def test_a_sheet_that_disagrees_is_settled_in_the_page(marked, piles, chosen):
    give(piles, "Q1 bo", mark="2")
    which = key(piles, "Q1 bo")
    stamp = piles.stamp(which)
    marked.type_in({"Q1 bo": {"mark": "1"}, "Q6 bo": {"mark": "3"}})
    assert marked.run("grade", 1) == 1
    assert to_do(piles) == {"Q1 bo", "Q9 bo", "review cy"}
    assert "the mark 1, but it already had 2" in Views(piles).answer(which)["html"]
    assert not piles.save(which, stamp, Change(mark="0"))
    with pytest.raises(Refusal):
        give(piles, "Q1 bo", comment="This settles nothing.")
    give(piles, "Q1 bo", mark=chosen)
    assert "Q1 bo" not in to_do(piles)
    assert [marked.take()["bo"][q] for q in ("Q1", "Q6")] == [chosen, "3"]


def test_an_assistants_mark_is_not_taken_for_the_pages_old_one(marked, piles):
    copy = marked.type_in({"Q1 bo": {"mark": "1"}}, "assistant.csv")
    give(piles, "Q1 bo", mark="1")
    give(piles, "Q1 bo", mark="2")
    assert marked.run("grade", 1, "--marks", copy) == 1


def test_a_faulty_sheet_is_reported_and_kept(marked, piles):
    file = marked.type_in({"Q1 bo": {"mark": "1"}, "Q6 bo": {"mark": "30"}})
    typed = file.read_bytes()
    give(piles, "Q9 bo", mark="3")
    assert "Give 0 to 3" in Views(piles).answer(key(piles, "Q1 bo"))["html"]
    assert file.read_bytes() == typed
    marked.type_in({"Q6 bo": {"mark": "3"}})
    assert to_do(piles) == {"review cy"}
    assert not piles.fault
    assert marked.take()["bo"]["total"] == "19"


def test_a_changed_answer_comes_up_again(marked, piles):
    marked.take(marked.hand_in("ada.ipynb", marked.notebook("ada", text="Or not.")))
    assert {"Q1 ada", "Q6 ada", "Q9 ada"} <= to_do(piles)
    give(piles, "Q1 ada", comment="A comment confirms nothing.")
    assert "Q1 ada" in to_do(piles)
    for label, mark in {"Q1 ada": "2", "Q6 ada": "3", "Q9 ada": "1"}.items():
        give(piles, label, mark=mark)
    assert marked.take()["ada"]["total"] == "18"


def test_the_piles_follow_the_class(marked, piles):
    marked.assign("di\n")
    marked.run("excuse", 1, "cy")
    marked.run("drop", "bo")
    assert to_do(piles) == {"review di"}
    marked.take("--numbers-only")
    piles.refresh()
    assert list(piles.keys) == ["0"]


def test_a_save_that_fails_leaves_no_half(marked, piles, monkeypatch):
    append = Record.append

    def full(self, number, kind, body):
        if body["column"] == "comment":
            raise sqlite3.OperationalError("database or disk is full")
        return append(self, number, kind, body)

    with monkeypatch.context() as patch, pytest.raises(sqlite3.OperationalError):
        patch.setattr(Record, "append", full)
        give(piles, "Q1 bo", mark="1", comment="Hm.")
    assert "Q1 bo" in to_do(piles)
    give(piles, "Q1 bo", mark="1")
    assert marked.take()["bo"]["Q1"] == "1"


def unzipped(room, name):
    with zipfile.ZipFile(Path(__file__).with_name(name)) as archive:
        archive.extractall(room.root / "old")
    return replace(room, root=room.root / "old")


def mark_all(piles):
    """Give full marks to whatever is left, and return the pages."""
    views, pages = Views(piles), {}
    while which := piles.unmarked():
        row = piles.rows[which]
        pages[row.label] = views.answer(which)["html"] + views.whole(which)["html"]
        give(piles, row.label, mark=str(row.question.marks))
    return pages


def test_a_folder_of_format_1_can_be_marked(room, piles_of):
    old = unzipped(room, "format-1.zip")
    pages = mark_all(piles_of(old.place))
    assert "kept no figures" in pages["Q1 ed"]
    assert not [w for w in ("Gill", "gus", ".ipynb") if w in pages["review gus"]]
    totals = {who: row["total"] for who, row in old.take().items() if who}
    assert [totals[who] for who in ("ada", "bo", "flo", "gus")] == [
        "19.5",
        "15",
        "14",
        "20",
    ]
    assert all(totals.values())


def test_a_first_edition_can_be_marked(room, piles_of):
    old = unzipped(room, "first-editions.zip")
    assert old.run("grade", 4, old.root / "submissions") == 0
    pages = mark_all(piles_of(old.root / "course" / "4-supplier"))
    assert all('type="checkbox"' in page for page in pages.values())
    assert old.run("grade", 4) == 0
    assert old.table("../4-supplier/grades.csv")[0]["total"] == "20"


def test_a_review_names_nobody_until_asked(room_for, piles_of):
    room = room_for("id,name\nlovelace7,Augusta King\nbabbage9,Charles Quill\n")
    room.hand_in("lovelace7.ipynb", room.notebook("babbage9"))
    room.grade()
    piles = piles_of(room.place)
    views, which = Views(piles), key(piles, "review lovelace7")
    pages = str([(views.answer(k), views.whole(k)) for k in piles.rows]).lower()
    assert "points to more than one student" in pages
    names = ("lovelace", "babbage", "augusta", "quill")
    assert not [name for name in names if name in pages]
    assert "babbage9" in views.who(which)["html"]


def test_the_class_notebook_shows_neither_its_id_nor_its_data(
    room_for, piles_of, capsys
):
    room = room_for("id\n417\n")
    with zipfile.ZipFile(room.place / "class.zip") as archive:
        notebook = json.loads(archive.read("1-rate.ipynb"))
    set_up, asking = notebook["cells"][1:3]
    parcel = "".join(set_up["source"]).split('"')[-2]
    asking["source"] = "student_id = 417"
    capsys.readouterr()
    course.start("1-rate", student=417, issued=parcel)
    asking["outputs"] = [{"name": "stdout", "text": capsys.readouterr().out + "Kept."}]
    room.take(room.hand_in("work.ipynb", notebook))
    piles = piles_of(room.place)
    html = Views(piles).whole(key(piles, "Q1 417"))["html"]
    assert "Kept." in html
    assert "417" not in html and parcel[:40] not in html
