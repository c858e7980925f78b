"""What a student calls: load the data, save an answer, check the work."""

from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from bayesbook import spreadsheets
from bayesbook.course import answers, lapses, marking, parcel
from bayesbook.course.answers import Answer
from bayesbook.course.assignment import Assignment, fingerprint, from_text, load
from bayesbook.course.scheme import Form, Key
from bayesbook.errors import Refusal

EARLIER = (
    "This notebook has an earlier edition of the questions, so its practice answers "
    "are not marked. For marks and hints, download the assignment again."
)


class Work:
    """One student's work on one assignment. `start` makes it.

    Attributes
    ----------
    data : pandas.DataFrame
        The data to analyse.

    Examples
    --------
    >>> list(start("1-rate").data.columns)
    ['test', 'sprouted']
    """

    def __init__(
        self,
        assignment: Assignment,
        data: pd.DataFrame,
        key: Key | None,
        edition: int = 1,
        issued: str | None = None,
    ):
        self.data = data
        self._assignment = assignment
        self._edition = edition
        self._forms = (*assignment.earlier, assignment.forms)[edition - 1]
        self._fingerprint = fingerprint(data if issued is None else issued, edition)
        self._key = key
        self._numbers: dict[str, Answer] = {}
        self._fits: dict[str, lapses.Fits] = {}  # as each question was answered

    def answer(self, question: int, value: Any) -> None:
        """Save an answer in the notebook, and say if its form is wrong.

        The answer lives in the cell's output, so save the notebook with its
        outputs. If you answer a question twice, the later answer counts.

        Parameters
        ----------
        question
            The question's number.
        value
            One number, unrounded. A NumPy, pandas or xarray object will do if it
            holds just one.

        Examples
        --------
        >>> work = start("1-rate")
        >>> work.answer(3, 0.4)
        Question 3: saved 0.4.
        >>> work.answer(3, 40)
        Question 3: The answer should be a probability, from 0 to 1, but it is 40.
        """
        number, forms = str(question), self._forms
        if number not in forms:
            raise Refusal(
                f"Question {question!r} takes no number. The numeric questions are "
                f"{', '.join(sorted(forms, key=int))}; type the others in their "
                "text cells."
            )
        answer = self._numbers[number] = _as_answer(value, forms[number])
        self._fits[number] = lapses.fits() if isinstance(answer, float) else {}
        said = answer if isinstance(answer, str) else f"saved {answer:.5g}."
        saved = answers.record(self._assignment.name, self._fingerprint, number, answer)
        _show(f"Question {number}: {said}", saved)

    def check(self) -> None:
        """Mark the practice data, with hints. On issued data, list what is missing.

        Either way, it names any fit with too small an effective sample size, and
        any written question that has no answer in the notebook as last saved.

        Examples
        --------
        >>> start("1-rate").check()  # doctest: +ELLIPSIS
        Question 2 (0 of 2): No saved answer.
        ...
        """
        if self._key is None:
            self._list_missing()
        elif self._edition != self._assignment.edition:
            print(EARLIER)
        else:
            self._mark(self._key)
        for remark in (
            *lapses.too_few_draws(self._fits),
            lapses.unwritten(self._assignment, self._fingerprint),
        ):
            print(f"\n{remark}")

    def _list_missing(self) -> None:
        missing = [
            number
            for number in sorted(self._forms, key=int)
            if not isinstance(self._numbers.get(number), float)
        ]
        print(
            f"Still without a usable number: question {', '.join(missing)}."
            if missing
            else "Every number has the right form. Your instructor will mark them."
        )
        print("Save the notebook with its outputs before you hand it in.")

    def _mark(self, key: Key) -> None:
        assignment = self._assignment
        marks = marking.mark(assignment.questions, assignment.hints, key, self._numbers)
        for mark in marks:
            score = f"{mark.earned} of {mark.question.marks}"
            print(f"Question {mark.question.number} ({score}): {mark.remark}")
        earned = sum(mark.earned or 0 for mark in marks)
        possible = sum(mark.question.marks for mark in marks)
        print(f"\n{earned} of {possible} for the numbers, on practice data.")
        print("Mark your written answers against their rubrics.")


def start(
    assignment: str | int,
    data: str | PathLike[str] | None = None,
    *,
    practice: int = 1,
    edition: int = 1,
    student: str = "",
    issued: str | None = None,
) -> Work:
    """Begin an assignment, on the data issued to you or on practice data.

    Parameters
    ----------
    assignment
        Its name or number, or the folder of one of your own.
    data
        The CSV file that came with your notebook. Leave it out to practise.
    practice
        Which practice data set to use. Every whole number gives another.
    edition
        Which edition of the questions you are answering. Leave it as your notebook
        has it. Only the latest is marked in practice.
    student, issued
        In a class's notebook, your id, and the text that holds the class's data.

    Examples
    --------
    >>> work = start("1-rate", practice=2)
    >>> sorted(set(work.data["test"]))
    ['first', 'second']
    """
    if issued is not None:
        return _joined(issued, student)
    found = load(assignment)
    if not found.forms:
        raise Refusal(f"{found.name} has no data set and no numbers: bring your own.")
    if edition not in range(1, found.edition + 1):
        raise Refusal(
            f"This bayesbook knows {found.name} up to edition {found.edition}, not "
            f"{edition!r}. Install the package that came with your notebook."
        )
    if data is None:
        if edition != found.edition:
            print(EARLIER)
        return Work(found, *found.draw("practice", str(practice)), edition)
    if not Path(data).is_file():
        raise Refusal(
            f"There is no file {data} in {Path.cwd()}. Unzip your bundle, and keep "
            "the data file in the same folder as the notebook."
        )
    numeric = [name for name, kind in found.columns.items() if kind is not str]
    table = spreadsheets.read_table(data, list(found.columns), numeric=numeric)
    table = table.astype(found.columns).reset_index(drop=True)
    return Work(found, table, None, edition)


def _joined(issued: str, student: str) -> Work:
    """Begin from the notebook's own account, as the package may lack the assignment."""
    about, questions, text = parcel.unpack(issued, student)
    forms = {question.number: question.form for question in questions if question.form}
    earlier = (forms,) * (about["edition"] - 1)
    found = Assignment(about["name"], forms=forms, earlier=earlier, questions=questions)
    print(f"This is {found.name} for {str(student).strip()}.")
    return Work(found, from_text(text, about["columns"]), None, found.edition, text)


def _as_answer(value: Any, form: Form) -> Answer:
    if value is ... or value is None:
        return answers.BLANK
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):  # an xarray Dataset, or a ragged list
        array = np.asarray(None)
    if array.dtype.kind == "b":
        return "The answer is True or False. For a probability, average over the draws."
    if array.dtype.kind not in "fiu":
        return f"The answer should be a number, but it is a {type(value).__name__}."
    if array.size != 1:
        return f"The answer should be one number, but it holds {array.size:,}."
    number = float(array.item())
    if np.isnan(number):
        return "The answer is NaN. Look for a missing value or an empty selection."
    if not form.low <= number <= form.high:
        return (
            f"The answer should be {form.what}, from {form.low:g} to {form.high:g}, "
            f"but it is {number:.5g}."
        )
    return number


def _show(text: str, saved: dict) -> None:
    from IPython import get_ipython
    from IPython.display import display

    if get_ipython() is None:
        print(text)
    else:
        display({"text/plain": text, answers.MEDIA_TYPE: saved}, raw=True)
