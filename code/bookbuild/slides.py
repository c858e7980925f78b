"""Build the chapters' reveal.js decks from their sources and the frozen figures.

Quarto takes seconds over each deck, nearly all on features that ours do not use. So it
renders one sample, for the page and the one copy of reveal.js that all decks share,
and its Pandoc writes the slides that take the sample's place.
"""

import html
import json
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from bookbuild import freeze, project, questions

FROZEN = re.compile(r'(?m)^::: \{\.frozen figure="([\w-]+)"\}\n:::$')
QUICK = re.compile(r'(?m)^::: \{\.quick number="(\d+)"\}\n:::$')
_IMAGE = re.compile(r"(?m)\]\(([\w/.-]+)\)\{#(fig-[\w-]+) .*?fig-alt='(.*)'.*\}$")
_OPENING = re.compile(r'(?=<section id="deck-\d\d-)')
# Quarto loads KaTeX and the colours for code only if it meets a use for them.
_SAMPLE = "## Sample\n\n$x$\n\n```python\nx\n```\n"


def source(root: Path, chapter: str) -> str:
    """Read a deck as its author wrote it."""
    return project.read(root / "classroom" / "slides" / f"{chapter}.qmd")


def frozen_text(root: Path, chapter: str) -> str:
    """Give a chapter's Markdown with its results filled in."""
    results = freeze.folder(root, Path("chapters", chapter)) / "execute-results"
    return json.loads(project.read(results / "html.json"))["result"]["markdown"]


def figures(root: Path, chapter: str) -> dict[str, tuple[str, str]]:
    """Map a chapter's figure labels to their address from its page, and alt text."""
    found = _IMAGE.findall(frozen_text(root, chapter))
    return {label: (file, re.sub(r"\\+'", "'", alt)) for file, label, alt in found}


def write(root: Path, chapters: Sequence[str], site: Path) -> None:
    """Write the decks of `chapters` into ``slides/``, and what they need beside it."""
    titles = project.chapters(root)
    if unknown := [name for name in chapters if name not in titles]:
        raise ValueError(f"There is no chapter called {unknown[0]}.")
    text = "\n\n".join(_deck(root, name, titles[name], site) for name in chapters)
    options = ["--to=revealjs", "--slide-level=2", "--katex", "--wrap=none"]
    minus = f"--lua-filter={root / 'theme' / 'minus.lua'}"
    reader = "--from=markdown-auto_identifiers"
    command = [project.quarto(), "pandoc", reader, *options, minus]
    written = subprocess.check_output(command, input=text, encoding="utf-8")
    decks = _OPENING.split(written)[1:]
    if len(decks) != len(chapters):
        raise ValueError("The decks ran together. Is a div or a code block left open?")

    page = _render_sample(root, site)
    head, foot = page.partition("<section")[0], page.rpartition("</section>")[2]
    before, after = re.split("<title>.*</title>", head)
    for name, deck in zip(chapters, decks, strict=True):
        title = f"<title>Slides: {html.escape(titles[name])}</title>"
        whole = before + title + after + deck + foot
        project.write(site / "slides" / f"{name}.html", whole)


def _render_sample(root: Path, site: Path) -> str:
    """Give the page of a sample deck, and put the files that it loads in the site."""
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        shutil.copytree(root / "theme", scratch, dirs_exist_ok=True)
        project.write(scratch / "reveal.qmd", _SAMPLE)
        options = ["--to=revealjs", "--metadata-file=slides/options.yml"]
        command = [project.quarto(), "render", "reveal.qmd", *options]
        subprocess.run([*command, "--log-level=warning"], cwd=scratch, check=True)
        page = project.read(scratch / "reveal.html")
        shared = site / "slides" / "reveal_files"
        shutil.rmtree(shared, ignore_errors=True)
        unused = shutil.ignore_patterns("*.map", "*.esm.js")
        shutil.copytree(scratch / "reveal_files", shared, ignore=unused)
    shutil.copy(root / "theme" / "fonts.css", site / "slides")
    shutil.copy(root / "theme" / "icon.svg", site / "slides")
    shutil.copytree(root / "assets/site", site / "assets/site", dirs_exist_ok=True)
    # On a phone reveal.js would turn a deck into a scroll, which has its own layout.
    # Quarto passes on the option against that only for decks that are scrolls already.
    start = "Reveal.initialize({"
    return page.replace(start, start + " scrollActivationWidth: null,")


def _deck(root: Path, chapter: str, title: str, site: Path) -> str:
    known, asked = figures(root, chapter), questions.read(root, chapter)

    def figure(div: re.Match) -> str:
        if div[1] not in known:
            raise ValueError(f"The deck {chapter} shows {div[1]}, which is not frozen.")
        address, alt = known[div[1]]
        results = freeze.folder(root, Path("chapters", chapter))
        (site / "chapters" / address).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(results / address.split("/", 1)[1], site / "chapters" / address)
        image = (
            f'<img class="frozen" src="../chapters/{address}" alt="{html.escape(alt)}">'
        )
        return f"```{{=html}}\n{image}\n```"

    def question(div: re.Match) -> str:
        if not 1 <= int(div[1]) <= len(asked):
            raise ValueError(f"The chapter {chapter} has no question {div[1]}.")
        return _question_slide(int(div[1]), asked[int(div[1]) - 1])

    body = QUICK.sub(question, FROZEN.sub(figure, source(root, chapter)))
    book = project.settings(root)["book"]["title"]
    return f"""\
## {title} {{#deck-{chapter} .opening}}

Chapter {int(chapter[:2])} of *{book}*

[Read the chapter](../chapters/{chapter}.html)

::: keys
Arrow keys turn the slides. S opens the speaker's notes, and F fills the screen.
:::

::: notes
On a quick question, take a vote first. Then click any choice for its explanation, or
press the right arrow to go through the wrong choices and end on the right one.
:::

{body}"""


def _question_slide(number: int, question: questions.Question) -> str:
    lettered = list(zip(ascii_uppercase, question.choices, strict=False))
    choices, whys = [], []
    notes: list[str] = []
    for letter, choice in lettered:
        label = f"[{letter}]{{.letter}} [{choice.text}]{{.text}}"
        choices.append(
            f'`<button data-letter="{letter}">`{{=html}}{label}`</button>`{{=html}}'
        )
    for letter, choice in sorted(lettered, key=lambda pair: pair[1].right):
        verdict = "right" if choice.right else "wrong"
        why = f"**{letter} is {verdict}.** {choice.why}"
        classes = f".fragment .current-visible .{verdict}"
        whys.append(f'::: {{{classes} data-letter="{letter}"}}\n{why}\n:::')
        notes.insert(0 if choice.right else len(notes), why)
    return "\n\n".join(
        [
            f"## Quick question {number} {{.quick}}",
            f"[{question.ask}]{{.ask}}",
            *("::: choices", *choices, ":::"),
            *("::: whys", *whys, ":::"),
            *("::: notes", *notes, ":::"),
        ]
    )
