"""Write a comparison for a terminal, or as plain text: the answer, then the tables."""

import io
from collections.abc import Iterator
from typing import IO

from rich import table as grid
from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.text import Text

from bayesbook.comparison.output import glossary, memo, tables
from bayesbook.comparison.records import Findings
from bayesbook.messages import visible

WIDTH = 79  # of prose, and of tables too unless a terminal has more room
MAX_LABEL = 32  # beyond which a label is wrapped


def text(findings: Findings, stream: IO[str] | None) -> str:
    """Write everything, with bold type and to fit if `stream` is a terminal."""
    console = Console(
        file=io.StringIO(), width=WIDTH, color_system=None, force_jupyter=False
    )
    if stream and stream.isatty():
        console = Console(file=stream)
    verdict, lines = memo.write(findings)
    notes = [("Note", note) for note in findings.notes]
    terms = [("Terms", "\n".join(glossary.terms(findings)))]
    model = [("Model", f"{findings.description} {tables.PRIORS}")]

    def prose(part: RenderableType) -> None:
        console.print(part, width=WIDTH)
        console.line()

    with console.capture() as captured:
        prose(_text(f"Verdict: {verdict}", "bold"))
        prose(_headed([*lines.items(), *notes]))
        for table in tables.results(findings):
            _print(table, console)
        prose(_headed(terms))
        prose(_headed(model))
        _print(tables.priors(findings), console)
    printed = captured.get().rstrip().splitlines()
    return "".join(f"{line.rstrip(' ')}\n" for line in printed)


def _text(words: str, style: str = "") -> Text:
    """Keep a user's words from being read as rich's markup, or the terminal's."""
    return Text(visible(words), style, overflow="fold")


def _headed(paragraphs: list[tuple[str, str]]) -> grid.Table:
    made = grid.Table.grid(padding=(0, 2))
    made.add_column(max_width=20, style="bold")
    for paragraph in paragraphs:
        made.add_row(*map(_text, paragraph))
    return made


def _print(table: tables.Table, console: Console) -> None:
    console.print(_text(table.caption, "bold"))
    for columns in _fitting(table, console.width):
        made = grid.Table(box=None, padding=(0, 0, 0, 2), header_style="underline")
        for k in columns:
            made.add_column(_text(table.header[k]), max_width=MAX_LABEL)
        for row in table.rows:
            made.add_row(*(_text(row[k]) for k in columns))
        console.print(made)
        console.line()


def _fitting(table: tables.Table, room: int) -> Iterator[list[int]]:
    """Deal the columns into parts that fit, each with the keys, so no number wraps."""
    widths = [
        2 + min(max(map(cell_len, column)), MAX_LABEL)
        for column in zip(table.header, *table.rows, strict=True)
    ]
    keys = list(range(table.keys))
    part = keys
    for k in range(table.keys, len(widths)):
        if part != keys and sum(widths[j] for j in [*part, k]) > room:
            yield part
            part = keys
        part = [*part, k]
    yield part
