"""The question banks, read as an importer would and set against Pandoc's reading."""

import re
import subprocess
import zipfile
from xml.etree import ElementTree

import pytest
import yaml
from bs4 import BeautifulSoup

from bookbuild import banks, project
from bookbuild.project import ROOT

AWKWARD = r"""
- topic: Signs & <symbols>
  ask: Is $a_1 < b_2$ when $\{x\} > 50\%$, at \$5 or \$6 for `x[0] < y_*`?
  choices:
    - {text: '$1{,}000\,\theta^*$', why: 'R&D, *not* $\mu_A * \mu_B$.', right: true}
    - {text: "0.50", why: '$P(\theta \mid y)$ & $\operatorname{Beta}(1,\ 1)$.'}
    - {text: "% of it", why: "It's \"odd\" that 2 < 3."}
"""


@pytest.fixture(scope="module", params=["the book", "awkward text"])
def root(request, tmp_path_factory):
    if request.param == "the book":
        return ROOT
    root = tmp_path_factory.mktemp("book")
    settings = "book: {title: Either/or, chapters: [chapters/01-odd.qmd]}"
    project.write(root / "_quarto.yml", settings)
    project.write(root / "chapters/01-odd.qmd", "# A/B & more {#sec-odd}\n")
    project.write(root / "classroom/questions/01-odd.yml", AWKWARD)
    return root


@pytest.fixture(scope="module")
def folder(root, tmp_path_factory):
    folder = tmp_path_factory.mktemp("banks")
    banks.write(root, project.taught(root, "questions"), folder)
    return folder


def words(html):
    return " ".join(BeautifulSoup(html, "html.parser").get_text().split())


@pytest.fixture(scope="module")
def expected(root):
    """Each bank's questions as plain words, with maths between \\( and \\)."""
    written = {}
    for file in sorted((root / "classroom/questions").glob("*.yml")):
        page = project.read(root / "chapters" / f"{file.stem}.qmd")
        title = re.match(r"# (.*) \{", page)[1]
        written[f"{file.stem[:2]} {title}"] = yaml.safe_load(project.read(file))
    asked = [question for bank in written.values() for question in bank]
    texts = [q["ask"] for q in asked]
    texts += [c[key] for q in asked for c in q["choices"] for key in ("text", "why")]
    command = [project.quarto(), "pandoc", "--mathjax", "--wrap=none"]
    source = "\n\n".join(texts)
    html = subprocess.check_output(command, input=source, encoding="utf-8")
    plain = dict(zip(texts, map(words, html.splitlines()), strict=True))
    return {
        title: [
            (
                q["topic"],
                plain[q["ask"]],
                [
                    (plain[c["text"]], plain[c["why"]], c.get("right", False))
                    for c in q["choices"]
                ],
            )
            for q in bank
        ]
        for title, bank in written.items()
    }


def canvas_question(item):
    def shown(element):
        assert element.get("texttype") == "text/html"
        html = BeautifulSoup(element.text, "html.parser")
        assert "\\(" not in html.get_text()
        for image in html.select("img"):
            assert image["src"].startswith("/equation_images/")
            image.replace_with(f"\\({image['data-equation-content']}\\)")
        return words(str(html))

    feedback = {
        each.get("ident"): shown(each.find(".//{*}mattext"))
        for each in item.findall("{*}itemfeedback")
    }
    whys, scores = {}, {}
    for rule in item.findall(".//{*}respcondition"):
        chosen = rule.findtext("{*}conditionvar/{*}varequal")
        for link in rule.findall("{*}displayfeedback"):
            whys[chosen] = feedback[link.get("linkrefid")]
        scores[chosen] = rule.findtext("{*}setvar") or scores.get(chosen)
    choices = [
        (shown(label.find(".//{*}mattext")), whys[key], scores[key] == "100")
        for label in item.findall(".//{*}response_label")
        for key in [label.get("ident")]
    ]
    ask = item.find("{*}presentation/{*}material/{*}mattext")
    return item.get("title"), shown(ask), choices


def test_canvas_gets_every_question_with_its_key_and_feedback(folder, expected):
    found, identifiers = {}, []
    with zipfile.ZipFile(folder / "canvas.zip") as package:
        manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
        listed = {file.get("href") for file in manifest.findall(".//{*}file")}
        assert listed | {"imsmanifest.xml"} == set(package.namelist())
        for resource in manifest.findall(".//{*}resource[@type='imsqti_xmlv1p2']"):
            file = resource.find("{*}file").get("href")
            quiz = ElementTree.fromstring(package.read(file)).find("{*}assessment")
            # Canvas looks for a quiz's settings in the folder named by its identifier.
            assert f"{quiz.get('ident')}/assessment_meta.xml" in listed
            items = quiz.findall(".//{*}item")
            identifiers += [item.get("ident") for item in items]
            found[quiz.get("title")] = list(map(canvas_question, items))
    assert found == expected
    # It would take two questions with one identifier for the same question.
    assert len(set(identifiers)) == len(identifiers)


def test_moodle_gets_every_question_with_its_key_and_feedback(folder, expected):
    def shown(element):
        assert element.get("format") == "html"
        return words(element.findtext("text"))

    found = {}
    for item in ElementTree.parse(folder / "moodle.xml").getroot():
        if item.get("type") == "category":
            top, _, name = re.split("(?<!/)/(?!/)", item.findtext("category/text"))
            assert top == "top"
            bank = found[name.replace("//", "/")] = []
            continue
        assert (item.get("type"), item.findtext("single")) == ("multichoice", "true")
        right = {"100": True, "0": False}
        choices = [
            (
                shown(answer),
                shown(answer.find("feedback")),
                right[answer.get("fraction")],
            )
            for answer in item.findall("answer")
        ]
        ask = shown(item.find("questiontext"))
        bank.append((item.findtext("name/text"), ask, choices))
    assert found == expected
