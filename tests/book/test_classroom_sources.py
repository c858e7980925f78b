"""The quick questions and the decks, as they are written."""

import re
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from bookbuild import project, questions, slides
from bookbuild.project import ROOT

CHAPTERS = list(project.chapters(ROOT))
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS)
NOTES = re.compile(r"(?ms)^::: notes\n(.+?)^:::\s*\Z")


def own_slides(chapter):
    text = slides.QUICK.sub("", slides.source(ROOT, chapter))
    before, *found = re.split(r"(?m)^(?=## )", text)
    assert not before.strip(), "A deck starts with its first slide."
    return found


def figures_in(text):
    """The decimals and percentages in some Markdown, without their signs."""
    plain = text.replace("\\", "").replace("{,}", ",")
    return set(re.findall(r"\d[\d,]*\.\d+%?|\d[\d,]*(?<!,)%", plain))


def test_there_is_no_file_without_a_chapter():
    assert {file.stem for file in (ROOT / "classroom").glob("*/*")} == set(CHAPTERS)


@each_chapter
def test_there_are_four_or_five_questions_of_three_or_four_choices(chapter):
    asked = questions.read(ROOT, chapter)
    assert len({question.topic for question in asked}) == len(asked) in (4, 5)
    for question in asked:
        texts, whys = zip(*((c.text, c.why) for c in question.choices), strict=True)
        assert len(set(texts)) == len(set(whys)) == len(texts) in (3, 4), question.topic


@each_chapter
def test_each_question_stands_alone(chapter):
    for question in questions.read(ROOT, chapter):
        texts = [text for c in question.choices for text in (c.text, c.why)]
        for text in (question.ask, *texts):
            assert not re.search(r"@[a-z]|\n|\$\$|\]\(|of the above", text), text
            assert len(re.findall(r"(?<!\\)\$", text)) % 2 == 0, text
        for choice in question.choices:
            assert not re.match(r"(Right|Wrong|Correct)\W", choice.why), choice.why


@each_chapter
def test_the_sums_in_the_questions_are_right(chapter):
    for question in questions.read(ROOT, chapter):
        if question.check:
            holds = eval(question.check, {"np": np, "stats": stats})
            assert holds is True or holds is np.True_, question.topic


def test_the_right_choice_cannot_be_told_by_its_length_or_place():
    asked = [q for chapter in CHAPTERS for q in questions.read(ROOT, chapter)]
    tells = Counter()
    for question in asked:
        place = [choice.right for choice in question.choices].index(True)
        others = [len(choice.text) for choice in question.choices]
        length = others.pop(place)
        tells[f"place {place + 1}"] += 1
        tells["last"] += place == len(others)
        tells["longest"] += length > max(others)
        tells["shortest"] += length < min(others)
    # Blind guessing scores a third or a quarter.
    assert max(tells.values()) <= 0.4 * len(asked), tells


@each_chapter
def test_a_deck_is_short_and_has_notes_and_an_activity(chapter):
    found = own_slides(chapter)
    assert 8 <= len(found) <= 11
    for slide in found:
        assert NOTES.search(slide), f"This slide does not end with notes:\n{slide}"
        assert "```{" not in slide
    headings = [slide.partition("\n")[0] for slide in found]
    (activity,) = [heading for heading in headings if "{.activity}" in heading]
    assert re.search(r"\d+ minutes", activity)


@each_chapter
def test_a_deck_asks_each_question_once_and_shows_frozen_figures(chapter):
    text = slides.source(ROOT, chapter)
    numbers = sorted(map(int, slides.QUICK.findall(text)))
    assert numbers == list(range(1, len(questions.read(ROOT, chapter)) + 1))
    shown = slides.FROZEN.findall(text)
    assert len(shown) == text.count(".frozen") >= 2
    assert set(shown) <= set(slides.figures(ROOT, chapter))


@each_chapter
def test_a_deck_quotes_only_figures_that_its_chapter_shows(chapter):
    shown = figures_in(slides.frozen_text(ROOT, chapter))
    for slide in own_slides(chapter):
        if "{.activity}" not in slide:
            assert figures_in(slide) - shown == set(), slide.partition("\n")[0]


@pytest.mark.parametrize(
    ("choices", "complaint"),
    [
        ("[{text: a, why: b}, {text: c, why: d}]", "exactly one"),
        ("[{text: a, why: b, right: true}, {text: c, why: d, right: true}]", "one"),
        ("[{text: a, why: b, right: 'false'}]", "exactly one"),
        ("[{text: 0.50, why: b, right: true}]", "put quotes"),
        ("[{text: a, right: true}]", "why"),
    ],
)
def test_a_malformed_question_is_refused(tmp_path, choices, complaint):
    file = tmp_path / "classroom" / "questions" / "01-coin.yml"
    project.write(file, f"- {{topic: t, ask: q, choices: {choices}}}")
    with pytest.raises(ValueError, match=f"01-coin.yml.*{complaint}"):
        questions.read(tmp_path, "01-coin")
