"""Write the quick questions as banks that Canvas and Moodle import."""

import zipfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import ascii_lowercase
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from bs4 import BeautifulSoup
from text2qti.config import Config
from text2qti.markdown import Markdown
from text2qti.qti import QTI
from text2qti.quiz import Quiz

from bookbuild import project, questions
from bookbuild.questions import Question

type Banks = Mapping[str, Sequence[Question]]


def write(root: Path, chapters: Sequence[str], folder: Path) -> None:
    """Write ``canvas.zip`` and ``moodle.xml``, each with a bank for every chapter."""
    titles = project.chapters(root)
    # Both platforms sort banks by name, hence the leading zero.
    banks = {f"{c[:2]} {titles[c]}": questions.read(root, c) for c in chapters}
    book = project.settings(root)["book"]["title"]
    project.write(folder / "moodle.xml", _moodle(book, banks))
    with zipfile.ZipFile(folder / "canvas.zip", "w") as package:
        for name, text in _canvas(banks).items():
            # A bare ZipInfo has a fixed date, so each build gives the same bytes.
            package.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)


def _canvas(banks: Banks) -> dict[str, str]:
    """Give the files of one QTI package. text2qti makes a package for each quiz."""
    files, manifests = {}, []
    for title, asked in banks.items():
        qti = QTI(Quiz(_as_text2qti(title, asked), config=Config()))
        name = qti.assessment_identifier
        files[f"{name}/{name}.xml"] = qti.assessment
        files[f"{name}/assessment_meta.xml"] = qti.assessment_meta
        manifests.append(ElementTree.fromstring(qti.imsmanifest_xml))

    namespace = manifests[0].tag[1:].partition("}")[0]
    whole = Element("manifest", identifier="quick_questions", xmlns=namespace)
    SubElement(whole, "organizations")
    resources = SubElement(whole, "resources")
    for manifest in manifests:
        resources.extend(manifest.findall("{*}resources/*"))
    for element in resources.iter():
        element.tag = element.tag.rpartition("}")[2]
    return files | {"imsmanifest.xml": _xml(whole)}


def _as_text2qti(title: str, asked: Sequence[Question]) -> str:
    lines = [f"Quiz title: {title}"]
    for number, question in enumerate(asked, start=1):
        lines += [f"Title: {question.topic}", f"{number}. {question.ask}"]
        for letter, choice in zip(ascii_lowercase, question.choices, strict=False):
            mark = "*" if choice.right else ""
            lines += [f"{mark}{letter}) {choice.text}", f"... {choice.why}"]
    return "\n".join(lines)


def _moodle(book: str, banks: Banks) -> str:
    markdown = Markdown(Config())

    def add(parent: Element, tag: str, text: str, **attributes: str) -> Element:
        element = SubElement(parent, tag, attributes)
        SubElement(element, "text").text = text
        return element

    def html(text: str) -> str:
        """Swap Canvas's equations for the form that Moodle's MathJax filter reads."""
        parsed = BeautifulSoup(markdown.md_to_html(text), "html.parser")
        for image in parsed.select("img.equation_image"):
            image.replace_with(rf"\({image['data-equation-content']}\)")
        return str(parsed)

    quiz = Element("quiz")
    for title, asked in banks.items():
        path = "/".join(name.replace("/", "//") for name in (book, title))
        add(SubElement(quiz, "question", type="category"), "category", f"top/{path}")
        for question in asked:
            item = SubElement(quiz, "question", type="multichoice")
            add(item, "name", question.topic)
            add(item, "questiontext", html(question.ask), format="html")
            SubElement(item, "single").text = "true"
            SubElement(item, "answernumbering").text = "ABCD"
            for choice in question.choices:
                share = "100" if choice.right else "0"
                text = html(choice.text)
                answer = add(item, "answer", text, fraction=share, format="html")
                add(answer, "feedback", html(choice.why), format="html")
    return _xml(quiz)


def _xml(root: Element) -> str:
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode() + "\n"
