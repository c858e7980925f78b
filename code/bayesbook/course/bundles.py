"""What students are given: one zip for the class, and one for each student."""

import json
import re
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
import pandas as pd

from bayesbook import notebooks
from bayesbook.course import answers, folder, parcel, wheel
from bayesbook.course.assignment import START, Assignment, as_text
from bayesbook.course.scheme import Issue, Key, Scheme, Student

_SET_UP = Path(__file__).with_name("templates") / "set_up.txt"
_ID = """\
# Type your id between the quotes: your username, student number or email address.
student_id = {}"""
_READ_ME = """\
{title}

1. Open {name}.ipynb in Jupyter, or upload it to Colab or your JupyterHub.
   It holds the data, and needs Python 3.12 or later.
2. Run its first cell. If the book's package is missing, that installs it from
   {wheel}, which should then be beside the notebook.
3. Type your id in the second cell.
4. When you have finished, run every cell, save the notebook and hand it in.
   On Colab, use File > Download > Download .ipynb.
"""


def handout(assignment: Assignment) -> dict[str, Any]:
    """Make the handout's notebook, pointed at a data file beside it."""
    notebook = notebooks.from_markdown(assignment.handout)
    start = f'course.start("{assignment.name}"'
    for cell in notebook.cells:
        if cell.cell_type == "code":
            own = f'{start}, "{assignment.name}.csv"'
            cell.source = cell.source.replace(start, own)
    return json.loads(nbformat.writes(notebook))


def scheme_for(assignment: Assignment, salt: str) -> Scheme:
    """Set down an assignment as it is to be handed out, with no students yet."""
    return Scheme(
        assignment.name,
        assignment.title,
        assignment.questions,
        assignment.hints,
        issues={},
        notebook=handout(assignment),
        edition=assignment.edition,
        own=assignment.own,
        columns={name: kind.__name__ for name, kind in assignment.columns.items()},
        salt=salt,
    )


def trial(assignment: Assignment, solution: str, data: pd.DataFrame) -> list[str]:
    """Give a worked solution's code, as a student with these data would have it."""
    text = START.sub(f'course.start("{assignment.name}"', solution)
    scheme = scheme_for(replace(assignment, handout=text), "trial")
    issue = Issue(Student("trial"), as_text(data), "", Key())
    scheme = replace(scheme, tags=parcel.tags([issue], scheme.salt, {}))
    cells = _joined(scheme, [issue], "trial")["cells"]
    return [cell["source"] for cell in cells if cell["cell_type"] == "code"]


def for_class(scheme: Scheme) -> bytes:
    """Pack the notebook in which anyone types their id, with the package."""
    notebook = _joined(scheme, list(scheme.issues.values()), "")
    name = notebooks.wheel_name()
    read_me = _READ_ME.format(title=scheme.title, name=scheme.name, wheel=name)
    files = {f"{scheme.name}.ipynb": _written(scheme, notebook), "README.txt": read_me}
    return folder.zipped(files | {name: wheel.of_this_package()})


def for_student(scheme: Scheme, issue: Issue) -> bytes:
    """Pack one student's notebook and data."""
    assert scheme.notebook
    student = issue.student
    notebook = _joined(scheme, [issue], student.id) if scheme.own else scheme.notebook
    text = _written(scheme, notebook, student=student.id)
    name = f"{scheme.name}_{student.file_name}.ipynb"
    return folder.zipped({name: text} | issue.files(scheme.name))


def _joined(scheme: Scheme, issues: list[Issue], typed: str) -> dict[str, Any]:
    """Put the data into the handout, with cells that set up and ask for an id."""
    assert scheme.notebook
    title, *cells = scheme.notebook["cells"]
    set_up = _SET_UP.read_text("utf-8").format(
        release=version("bayesbook"),
        package=json.dumps(scheme.package or notebooks.wheel_name()),
        issued=answers.ISSUED.format(parcel.pack(scheme, issues)),
    )
    name = re.escape(scheme.name)
    old = re.compile(rf'course\.start\("{name}", "{name}\.csv"(, edition=\d+)?')
    new = f'course.start("{scheme.name}", student=student_id, issued=issued'
    cells = [cell | {"source": old.sub(new, "".join(cell["source"]))} for cell in cells]
    asking = _ID.format(json.dumps(typed, ensure_ascii=False))
    if not any(new in cell["source"] for cell in cells):  # There are no data to get.
        asking += f"\n\nfrom bayesbook import course\n\n{new});"
    # The set-up cell takes the place of the note on installing, under the title.
    title = title | {"source": "".join(title["source"]).partition("\n")[0]}
    hidden = {"jupyter": {"source_hidden": True}, "cellView": "form"}
    added = [
        nbformat.v4.new_code_cell(set_up.strip(), id="set-up", metadata=hidden),
        nbformat.v4.new_code_cell(asking, id="student-id"),
    ]
    return scheme.notebook | {"cells": [title, *added, *cells]}


def _written(scheme: Scheme, notebook: dict[str, Any], **whose: str) -> str:
    mark = {"format": answers.FORMAT, "assignment": scheme.name, **whose}
    notebook = notebook | {"metadata": notebook["metadata"] | {"bayesbook": mark}}
    return nbformat.writes(nbformat.from_dict(notebook))
