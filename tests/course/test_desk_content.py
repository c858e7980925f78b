"""What the marking page makes of a rubric, a notebook and a student's words."""

import base64
import json

import pytest
from bs4 import BeautifulSoup

from bayesbook.course import assignment, rubrics
from bayesbook.course.desk import cells, masking, prose
from bayesbook.course.scheme import Question, Student


@pytest.mark.parametrize("name", assignment.NAMES)
def test_the_books_rubrics_have_a_box_for_each_mark(name):
    for question in (q for q in assignment.load(name).questions if not q.form):
        preamble, criteria = rubrics.split(question)
        assert (preamble, [c.marks for c in criteria]) == ("", [1] * question.marks)


@pytest.mark.parametrize(
    ("rubric", "expected"),
    [
        ("2 points for σ. 1 point for pH.", [("σ", 2), ("pH", 1)]),
        ("One mark for size, and two for spread.", [("Size", 1), ("Spread", 2)]),
        ("- Half a mark for x - 2.5 for y", [("X", 0.5), ("Y", 2.5)]),
        (
            "One mark for a plot, and one for each wood. Two for why.",
            [("A plot, and one for each wood", 1), ("Why", 2)],
        ),
        ("One mark for this. One for that.", []),
        ("One mark each for size, spread and shape.", []),
        ("Use your judgement.", []),
        ("", []),
    ],
)
def test_other_rubrics_are_split_only_if_they_add_up(rubric, expected):
    preamble, criteria = rubrics.split(Question("1", "", 3, rubric=rubric))
    assert criteria == expected
    assert expected or preamble == rubric


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)> and <svg onload=alert(1)>",
        "[here](javascript:alert(1))",
        "[1]: a-reference",
        "if a<b and c>d",
        "It costs $3 or $4, or $ 5.",
    ],
)
def test_markup_is_shown_as_typed(text):
    page = BeautifulSoup(prose.render(text), "html.parser")
    assert [tag.name for tag in page.find_all()] == ["p"]
    assert page.text.strip() == text


def test_maths_is_typeset_and_carries_no_markup():
    text = r"""$\theta<1$ $\text{<img src=x>}$ $\href{javascript:x}{y}$ $\def\a{\a}\a$

$$
\begin{aligned} a &\sim b \\ c &= d \end{aligned}
$$"""
    page = BeautifulSoup(prose.render(text), "html.parser")
    assert page.math.text == "θ<1"
    assert [row.text for row in page.find_all("mtr")] == ["a∼b", "c=d"]
    assert page.code.text == r"\def\a{\a}\a"
    assert not page.select("img, [href]")


def test_a_table_keeps_only_its_cells():
    table = '<style>*{}</style><table id="mark" onclick="x"><tr><td>1<script>x</script>'
    assert prose.table(table) == "<table><tbody><tr><td>1</td></tr></tbody></table>"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("By May Brontë-Long (mbl7, 00123).", "By May _-_ (_, _)."),
        ("may bronte long, BRONTE, maybrontelong", "_, _, _"),
        ("Next May, a long wait for 101 or 0.00123", None),
        ("/Users/mbl/x C:\\Users\\M B\\x me@uni.edu", "/Users/_/x C:\\Users\\_\\x _"),
        ("mine-v2.ipynb reads long.csv", "_.ipynb reads _.csv"),
        ("half \ud83d", "half ?"),
    ],
)
def test_a_name_is_hidden_and_ordinary_words_are_not(text, expected):
    student = Student("mbl7", "May Brontë-Long", number="00123", canvas="101")
    hidden = masking.mask(student, {"may"})(text)
    assert hidden.replace(masking.HIDDEN, "_") == (expected or text)


def test_figures_belong_to_the_question_whose_cells_drew_them(room):
    def figure(name):
        return {"image/png": base64.b64encode(name.encode()).decode()}

    def drawing(name):
        broken = {"data": {"image/png": 7}}
        return room.cell("plot()", "code") | {
            "outputs": [broken, {"data": figure(name)}]
        }

    notebook = room.notebook("ada")
    own = notebook["cells"]

    def at(start):
        return next(n for n, c in enumerate(own) if start in "".join(c["source"]))

    own.insert(at("style.use()") + 1, drawing("data"))
    own.insert(at("# Draw the prior"), drawing("prior"))
    own.insert(at("## After one handful"), drawing("afterthought"))
    own.insert(at("work.answer(5") + 1, drawing("fifth"))
    own.insert(at("# Plot the posterior and"), drawing("rope"))
    own.insert(at("work.answer(7"), drawing("loss"))
    own[at("## Before you stop") - 1] |= {
        "attachments": {"ada.png": figure("attached")},
        "source": f"![](data:image/png;base64,{figure('pasted')['image/png']})",
    }

    def drawn(where):
        found = getattr(cells.read(json.dumps(notebook).encode(), room.scheme), where)
        return [
            [picture.content.decode() for c in found[n] for picture in c.pictures]
            for n in "169"
        ]

    assert drawn("under") == [
        ["prior", "afterthought"],
        ["rope"],
        ["attached", "pasted"],
    ]
    assert drawn("before") == [["data"], [], []]
    del own[at("**Question 6.")]
    assert "rope" in drawn("under")[1]


def test_the_question_is_quoted_without_its_rubric(room):
    asked = cells.wording(room.scheme, "9")
    assert asked.startswith("Write a note") and asked.endswith("whether to sell.")
