"""The quick questions and the decks as built. Chromium opens them from disk."""

import json
import re
from string import ascii_uppercase

import pypdfium2
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from bookbuild import project, questions, slides
from bookbuild.project import ROOT

CHAPTERS = project.taught(ROOT, "questions")
each_chapter = pytest.mark.parametrize("chapter", CHAPTERS)

SLIDE_FAULTS = """async () => {
  const faults = [];
  for (const [number, slide] of Reveal.getSlides().entries()) {
    Reveal.slide(number);
    slide.offsetHeight; // Laying a slide out starts its typefaces loading.
    await document.fonts.ready;
    const fault = (what) => faults.push(`slide ${number + 1}: ${what}`);
    const all = (selector) => [...slide.querySelectorAll(selector)];
    const foot = slide.getBoundingClientRect().bottom + 1;
    if (all(":scope > *").some((e) => e.getBoundingClientRect().bottom > foot))
      fault("too tall");
    const boxes = [slide, ...all("div.sourceCode, pre, pre code, .katex-display")];
    if (boxes.some((e) => e.scrollWidth > e.clientWidth + 2)) fault("too wide");
    if (all("img").some((e) => !e.naturalWidth)) fault("a missing figure");
    if (all("img").some((e) => e.clientHeight < 300)) fault("a squeezed figure");
    // KaTeX prints an unknown command in this colour.
    const unknown = all(".katex-error, [mathcolor='#cc0000']").length;
    if (unknown || all(".math").length != all(".katex").length) fault("bad maths");
    if (/:::|\\{\\.|@(sec|fig|eq|exr)-/.test(slide.textContent)) fault("raw markup");
    if (!slide.querySelector("aside.notes")) fault("no notes");
  }
  return faults;
}"""


def letters(text):
    return re.sub(r"[^A-Za-z]", "", text)


def shows(shown, markdown):
    """Say whether all the words round the maths are there, in order."""
    prose = re.split(r"(?<!\\)\$.+?(?<!\\)\$", markdown)
    return re.search(".*?".join(map(letters, prose)), letters(shown))


def verdict(choice):
    return "Right" if choice.right else "Wrong"


@pytest.fixture
def visit(browser, site):
    """Open a file. A test fails if a script errs or the page calls any host."""
    faults, contexts = [], []

    def guard(route):
        faults.append(f"request to {route.request.url}")
        route.abort()

    def open_file(name, **settings):
        contexts.append(browser.new_context(**settings))
        contexts[-1].route(re.compile("^https?:"), guard)
        tab = contexts[-1].new_page()
        tab.on("pageerror", lambda error: faults.append(str(error)))
        if name.startswith("slides/"):
            tab.on("requestfailed", lambda request: faults.append(request.url))
        tab.goto((site / name).as_uri())
        if name.startswith("slides/"):
            tab.wait_for_function("Reveal.isReady()")
        return tab

    yield open_file
    for context in contexts:
        context.close()
    assert faults == []


@each_chapter
def test_a_page_has_its_questions_before_its_exercises(site, chapter):
    page = project.read(site / "chapters" / f"{chapter}.html")
    assert f'href="../slides/{chapter}.html"' in page
    start, end = (
        page.index(f'<section id="{x}"') for x in ("quick-questions", "exercises")
    )
    section = BeautifulSoup(page[start:end].replace("template>", "div>"), "html.parser")
    assert not section.select(".header-section-number")
    asked = questions.read(ROOT, chapter)
    for group, question in zip(section.select(".quick-question"), asked, strict=True):
        assert shows(group.p.get_text(), question.ask)
        boxes = group.select(".quick-choice")
        for box, choice in zip(boxes, question.choices, strict=True):
            assert shows(box.button.get_text(), choice.text)
            assert shows(box.p.get_text(), verdict(choice) + choice.why)


def test_search_holds_the_questions_but_no_explanation(site):
    entries = json.loads(project.read(site / "search.json"))
    (text,) = [
        e["text"] for e in entries if "01-coin.html#quick-questions" in e["href"]
    ]
    for question in questions.read(ROOT, "01-coin"):
        assert shows(text, question.ask)
        assert not any(shows(text, choice.why) for choice in question.choices)


def test_the_pdf_has_the_questions_and_later_their_answers(site):
    (file,) = site.glob("*.pdf")
    with pypdfium2.PdfDocument(file) as pdf:
        text = "\n".join(page.get_textpage().get_text_range() for page in pdf)
    sections = re.split(
        r"(?m)^(?:Quick questions|Answers to the quick questions)\s*$", text
    )
    posed, answered = sections[1 : len(CHAPTERS) + 1], sections[len(CHAPTERS) + 1 :]
    for chapter, pose, answer in zip(CHAPTERS, posed, answered, strict=True):
        for question in questions.read(ROOT, chapter):
            lettered = list(zip(ascii_uppercase, question.choices, strict=False))
            choices = " ".join(f"{a} {c.text}" for a, c in lettered)
            whys = " ".join(f"{a} {verdict(c)} {c.why}" for a, c in lettered)
            (key,) = [a for a, c in lettered if c.right]
            assert shows(pose, f"{question.ask} {choices}"), question.topic
            assert shows(answer, f"{question.topic} {key} {whys}"), question.topic


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_on_a_phone_each_choice_explains_itself_by_keyboard(visit, theme):
    phone = {"width": 375, "height": 700}
    tab = visit("chapters/01-coin.html", color_scheme=theme, viewport=phone)
    question = questions.read(ROOT, "01-coin")[0]
    group = tab.get_by_role("group", name=question.ask[:20])
    said = group.locator("[aria-live] p")
    group.get_by_role("button").first.focus()
    for seen, choice in enumerate(question.choices):
        expect(said).to_have_count(seen)
        tab.keyboard.press("Space" if seen % 2 else "Enter")
        assert shows(said.nth(seen).inner_text(), verdict(choice) + choice.why)
        tab.keyboard.press("Tab")
    assert said.locator(".katex").count() == said.locator(".math").count() > 0
    assert tab.evaluate("document.documentElement.scrollWidth") <= 375
    tab.evaluate(project.read(ROOT / "assets" / "tests" / "axe.min.js"))
    assert tab.evaluate("axe.run('#quick-questions')")["violations"] == []
    group.get_by_role("button", expanded=True).first.click()
    expect(said).to_have_count(len(question.choices) - 1)


@each_chapter
def test_every_slide_fits_and_is_whole(visit, site, chapter):
    tab = visit(f"slides/{chapter}.html")
    assert tab.evaluate(SLIDE_FAULTS) == []
    source = slides.source(ROOT, chapter)
    written = len(re.findall(r"(?m)^## |\{\.quick ", source))
    assert tab.evaluate("Reveal.getTotalSlides()") == 1 + written
    assert project.chapters(ROOT)[chapter] in tab.title()
    link = tab.locator(".opening a").evaluate("a => a.href")
    page = site / "chapters" / f"{chapter}.html"
    assert link == page.as_uri()
    html = BeautifulSoup(
        "".join(re.findall("<img [^>]*>", project.read(page))), "html.parser"
    )
    in_chapter = {f"../chapters/{i['src']}": i["alt"] for i in html.select("img[alt]")}
    images = tab.locator(".slides img").all()
    assert len(images) == source.count(".frozen")
    for image in images:
        assert image.get_attribute("alt") == in_chapter[image.get_attribute("src")]


@pytest.mark.parametrize("width", [1280, 375])
def test_a_slide_keeps_its_explanations_until_they_are_asked_for(visit, width):
    tab = visit("slides/01-coin.html", viewport={"width": width, "height": 720})
    tab.evaluate("Reveal.slide(Reveal.getSlides().findIndex(s => s.matches('.quick')))")
    choices = questions.read(ROOT, "01-coin")[0].choices
    buttons, why = tab.locator(".present button"), tab.locator(".whys > :visible")
    expect(buttons).to_have_count(len(choices))
    for place, choice in reversed(list(enumerate(choices))):
        expect(why).to_have_count(0)
        buttons.nth(place).click()
        opening = f"{ascii_uppercase[place]} is {verdict(choice).lower()}"
        assert shows(why.inner_text(), opening + choice.why)
        buttons.nth(place).press("Space")
    for step in range(len(choices), 0, -1):
        tab.keyboard.press("ArrowRight")
        expect(why).to_contain_text("is right" if step == 1 else "is wrong")


def test_the_speaker_s_window_follows_the_deck_with_its_notes(visit):
    tab = visit("slides/01-coin.html")
    with tab.expect_popup() as opened:
        tab.keyboard.press("s")
    notes = opened.value.locator(".speaker-controls-notes .value")
    expect(notes).to_contain_text("take a vote", timeout=30_000)
    tab.keyboard.press("ArrowRight")
    expect(notes).to_contain_text(tab.locator(".present .notes").text_content()[:40])
