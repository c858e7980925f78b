"""Every command in docs/teaching.md, run in order from the installed wheel."""

import re
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pandas as pd

MANUAL = Path(__file__).parents[2] / "docs" / "teaching.md"


def test_the_manuals_commands_take_a_class_from_roster_to_gradebook(
    room, installed, tmp_path
):
    root = tmp_path / "instructor"
    root.mkdir()
    shutil.copy(room.root / "roster.csv", root)
    room = replace(room, root=root)
    (root / "latecomers.txt").write_text("di\neve\n")

    def quick(who):
        """Leave out the cells that import Bambi, which only cost time here."""
        notebook = room.notebook(who)
        start = 'from bayesbook import course; work = course.start(1, "1-rate.csv")'
        kept = [c for c in notebook["cells"] if c.get("outputs", True)]
        return notebook | {"cells": [{"cell_type": "code", "source": start}, *kept]}

    def hand_in():
        for name, who in {"achebeada_101_9001_a": "ada", "bo_102_9002_b": "bo"}.items():
            room.hand_in(f"{name}.ipynb", quick(who))
        shutil.make_archive(root / "submissions", "zip", root / "submissions")
        room.hand_in("../late/di.ipynb", quick("di"))

    def mark():
        room.type_in({f"Q{n} ada": {"mark": 2} for n in (1, 6, 9)})
        sheet = pd.DataFrame(room.table("marks.csv")).query("row.str.endswith('bo')")
        sheet.assign(mark=1).to_excel(root / "assistant.xlsx", index=False)

    by_hand = {"bayesbook grade 1 submissions.zip": hand_in, "bayesbook grade 1": mark}
    for command in re.findall(r"^```sh\n(.*?)\n```", MANUAL.read_text("utf-8"), re.M):
        by_hand.pop(command, lambda: None)()
        if command.startswith("bayesbook mark "):
            continue  # It serves until it is stopped, and has tests of its own.
        done = installed.bayesbook(*shlex.split(command)[1:], cwd=root)
        assert done.returncode == 0, done.stderr
    assert not by_hand

    assert {who: row["status"] for who, row in room.grades().items()} == {
        "ada": "graded",
        "bo": "graded",
        "cy": "excused",
        "di": "awaiting marks",
        "eve": "dropped",
    }
    assert [row["Peas (4242)"] for row in room.table("canvas.csv")] == [
        "20",
        "18",
        "15",
        "EX",
    ]
    for made in ("gradescope.zip", "feedback-canvas.zip", "../beans/class.zip"):
        assert (room.place / made).exists()
    assert pd.read_csv(root / "course/totals.csv")["total"].tolist()[:2] == [18, 15]
