import re

import numpy as np
import pandas as pd
import pdfplumber
import pytest
import typst
from bs4 import BeautifulSoup

from bayesbook import Refusal, checks, compare, datasets

LABELS = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    '#read("x") $a^$ @fig-x',
    "```{python} | *b* \\",
    "{{ 7 * 7 }} -- 'q'",
    "= a // ::: ~",
]
VALUE = "</title><b> ``` y"

# What is wrong with a page's text: too small, outside the screen, cut, or overprinted.
FAULTS = """() => {
  const faults = [], drawn = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const range = document.createRange(), parent = node.parentElement;
    range.selectNode(node);
    const boxes = node.data.trim() ? [...range.getClientRects()] : [];
    const own = parent.closest("td, .labels, .chart, body").getBoundingClientRect();
    for (const box of boxes.filter((each) => each.width > 0)) {
      if (parseFloat(getComputedStyle(parent).fontSize) < 12) faults.push("small");
      if (parent.closest("pre")) continue;
      if (box.left < own.left - 1 || box.right > own.right + 1) faults.push(node.data);
      if (parent.closest(".chart")) drawn.push([node, box]);
    }
  }
  for (const [node, a] of drawn) for (const [other, b] of drawn) {
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    if (node !== other && across > 0 && down > 4) faults.push(node.data + other.data);
  }
  for (const each of document.querySelectorAll("html, table, pre")) {
    if (each.scrollWidth > each.clientWidth + 1) faults.push("scrolls " + each.tagName);
  }
  return faults;
}"""


def soup(result, folder):
    result.report(folder / "out.html")
    return BeautifulSoup((folder / "out.html").read_text("utf-8"), "html.parser")


def printed(result, folder):
    result.report(folder / "out.PDF")
    with pdfplumber.open(folder / "out.PDF") as pdf:
        chars = [char for page in pdf.pages for char in page.chars]
        assert max(char["x1"] for char in chars) < pdf.pages[0].width - 40
    return squeezed("".join(char["text"] for char in chars))


def squeezed(text):
    return re.sub(r"[\s\u200b]", "", text)


def opened(browser, result, folder, width):
    result.report(folder / "out.html")
    page = browser.new_page(viewport={"width": width, "height": 667})
    page.goto((folder / "out.html").as_uri())
    return page


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    path = tmp_path_factory.mktemp("private") / "a_b & c.csv"
    values = np.random.default_rng(1).normal(size=72)
    pd.DataFrame({"g": np.repeat(LABELS, 12), VALUE: values}).to_csv(path, index=False)
    return compare(path, VALUE, "g", threshold=0.5)


def test_every_study_has_both_reports_fit_to_send(study, tmp_path):
    expected, result = study
    page = soup(result, tmp_path)
    assert page.title.text == page.h1.text and expected.options["value"] in page.h1.text
    for text in (squeezed(page.main.text), printed(result, tmp_path)):
        assert squeezed(f"Verdict: {expected.verdict}") in text
        assert re.search("Thecheck(passed|failed)", text)
        assert ("Thecheckfailed" in text) == ("Caution" in result.conclusion)
        assert not re.search(r"--[a-z]", text)
    assert sorted(file.name for file in tmp_path.iterdir()) == ["out.PDF", "out.html"]


def test_the_script_is_plain_and_has_the_priors_of_the_table(study, tmp_path):
    page = soup(study[1], tmp_path)
    code = page.pre.text
    assert re.findall("from bayesbook.*", code) == [
        "from bayesbook.comparison import observe"
    ]
    number = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"
    stated = [row("td")[1].text for row in page("tbody")[-1]("tr")]
    numbers = {float(x) for prior in stated for x in re.findall(number, prior)}
    assert numbers and numbers <= set(map(float, re.findall(number, code)))


@pytest.mark.parametrize("width", [375, 1100])
def test_every_study_is_legible(study, browser, tmp_path, width):
    with opened(browser, study[1], tmp_path, width) as page:
        assert page.evaluate(FAULTS) == []
        assert page.locator("dd").first.bounding_box()["y"] < 400


@pytest.mark.parametrize(
    ("centre", "unit"), [(1e6, 0.3), (-1e12, 1), (3e-9, 1e-10), (0, 1e15)]
)
def test_long_labels_and_ticks_stay_distinct_on_a_phone(
    browser, tmp_path, centre, unit
):
    labels = [
        "東京第一工場の新しい生産ライン（改良型）",
        "x" * 70 + "1",
        "x" * 70 + "2",
    ]
    heading = "Mean tensile strength after ageing for six weeks, in megapascals"
    values = np.random.default_rng(2).normal(centre, unit, 60)
    data = pd.DataFrame({"g": np.repeat(labels, 20), heading: values})
    with opened(browser, compare(data, heading, "g"), tmp_path, 375) as page:
        assert page.evaluate(FAULTS) == []
        first = page.locator(".chart").first
        assert sorted(first.locator(".labels").all_inner_texts()) == sorted(labels)
        for ticks in page.locator(".ticks").all():
            texts = ticks.locator("span").all_inner_texts()
            assert len(set(texts)) == len(texts) > 1


def test_the_leading_figure_puts_things_where_its_axis_says(result_of, tmp_path):
    seen, posterior = soup(result_of("control"), tmp_path).figure.select(".chart")
    for chart, expected in ((seen, [54, 50.1, 50]), (posterior, [4, 0.1])):
        ticks = chart.select(".ticks span")
        places = [float(re.search(r"[\d.]+", tick["style"])[0]) for tick in ticks]
        axis = np.polyfit(places, [float(t.text.replace("−", "-")) for t in ticks], 1)
        means = [
            np.mean([float(dot["cx"][:-1]) for dot in strip("circle")])
            for strip in chart.select(".marks")
        ]
        assert np.polyval(axis, means) == pytest.approx(expected, abs=0.02)


def test_every_estimate_is_plotted_and_what_is_left_out_is_said(result_of, tmp_path):
    for name, count in (("pooled", 19), ("luck", 30)):
        data, estimates, _ = soup(result_of(name), tmp_path)("figure")
        assert len(estimates("circle")) == count
        assert ("24 of 30 groups" in data.figcaption.text) == (count == 30)
        assert len(data.select(".chart")[0].select(".marks")) == min(count, 24)


def test_users_text_stays_text_in_a_browser(awkward, browser, tmp_path):
    with opened(browser, awkward, tmp_path, 375) as page:
        assert set(LABELS) <= set(page.locator("td").all_text_contents())
        assert set(LABELS) <= set(page.locator(".labels span").all_text_contents())
        assert VALUE in page.title()
        assert page.locator("script, img, link, iframe, [src], [href]").count() == 0
        assert page.evaluate(FAULTS) == []


def test_users_text_stays_text_in_the_pdf(awkward, tmp_path):
    text = printed(awkward, tmp_path)
    assert all(squeezed(f"mu[{label}]") in text for label in LABELS)


@pytest.mark.filterwarnings("ignore:DataTree.ds is deprecated:FutureWarning")
def test_the_script_runs_beside_the_file_and_names_no_folder(
    awkward, tmp_path, monkeypatch
):
    page, variables = soup(awkward, tmp_path), {}
    assert "private" not in str(page) + printed(awkward, tmp_path)
    monkeypatch.chdir(next(tmp_path.parent.glob("private*/*.csv")).parent)
    exec(page.pre.text, variables)
    means = pd.Series({group.name: group.location.mean for group in awkward.groups})
    assert len(checks.against_exact({"mu": (variables["draws"]["mu"], means)})) == 6


def test_notes_lose_their_advice_but_not_their_facts(tmp_path):
    tips = datasets.load("tips")
    tips.loc[0, "day"] = "SUN"
    result = compare(tips, "tip", "day")
    assert "--similar-labels" in " ".join(result.notes)
    notes = [item.text for item in soup(result, tmp_path).ul("li")]
    assert "Read 'SUN' as 'Sun'." in notes


def test_a_character_with_no_font_is_refused_and_the_old_report_kept(
    tmp_path, monkeypatch
):
    compile_ = typst.compile
    monkeypatch.setattr(
        typst, "compile", lambda *a, **k: compile_(*a, **k, ignore_system_fonts=True)
    )
    (tmp_path / "out.pdf").write_text("old")
    data = pd.DataFrame({"g": ["東京", "大阪"] * 5, "y": np.arange(10) ** 1.5})
    with pytest.raises(Refusal, match="Install a font"):
        compare(data, "y", "g").report(tmp_path / "out.pdf")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_home_folder_is_not_named(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    datasets.load("tips").to_csv(tmp_path / "tips.csv")
    assert "'~/tips.csv'" in compare(tmp_path / "tips.csv", "tip").bambi_code
    assert compare("~/tips.csv", "tip").rows_used == 244
