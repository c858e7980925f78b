"""Write a comparison as one HTML or PDF file, to send to someone.

Both are made from the same plain data. Jinja2 escapes it and Typst reads it as JSON,
so neither ever takes a user's text for markup.
"""

import json
import tempfile
from dataclasses import asdict, is_dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from bayesbook.comparison.output import figures, glossary, memo, phrases, tables
from bayesbook.comparison.records import Findings
from bayesbook.errors import Refusal
from bayesbook.messages import Advised, visible

TEMPLATE = Path(__file__).parent / "template"
_SCRIPT = (
    "For an analyst: this script fits the same model with the priors above. It uses a "
    "sampler, so its results differ a little from those here."
)


def check(path: str | PathLike[str]) -> None:
    """Refuse a report that could not be written."""
    path = Path(path)
    if path.suffix.lower() not in (".html", ".pdf"):
        raise Refusal(
            f"A report's name must end in .html or .pdf, unlike {path.name!r}."
        )
    if path.is_dir() or not path.parent.is_dir():
        raise Refusal(
            f"Cannot write {str(path)!r}: name a file in a folder that exists."
        )


def write(
    path: str | PathLike[str],
    findings: Findings,
    code: str,
    file: str | None,
) -> None:
    """Make the whole report first, so that a failure leaves `path` as it was."""
    path, contents = Path(path), _contents(findings, code, file)
    made = _html(contents) if path.suffix.lower() == ".html" else _pdf(contents)
    # Only a rename within one file system is all or nothing.
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".report") as beside:
        (draft := Path(beside, path.name)).write_bytes(made)
        draft.replace(path)


def _contents(findings: Findings, code: str, file: str | None) -> dict[str, Any]:
    verdict, lines = memo.write(findings)
    kind = "A comparison" if findings.rivals else "An estimate"
    return _plain(
        {
            "title": f"{kind} of {findings.title}",
            "source": f"From {file}" if file else "",
            "verdict": verdict,
            "memo": list(lines.items()),
            "notes": findings.notes,
            "leading": figures.leading(findings),
            "estimates": figures.estimates(findings),
            "tables": [table._asdict() for table in tables.results(findings)],
            "terms": glossary.terms(findings),
            "fit": _fit(findings),
            "check": figures.of(findings, findings.check.picture),
            "model": [findings.description, findings.about, tables.PRIORS],
            "priors": tables.priors(findings, tables.MAX_GROUP_ROWS)._asdict(),
            "script": _SCRIPT,
            "code": code,
        }
    )


def _fit(findings: Findings) -> tuple[str, str]:
    """Say whether the predictive check passed, and what that means."""
    checked = findings.check
    method = (
        "We simulated data from the fitted model, and set the real data beside them."
    )
    if not checked.tested:
        return (
            "The check passed, but it could not have failed.",
            f"{method} This model can match any data of this size and form.",
        )
    if not checked.misfits:
        return "The check passed.", f"{method} The real data do not stand out."
    ways: dict[str, list[str]] = {}
    for label, way in checked.misfits.items():
        ways.setdefault(way, []).append(phrases.name(findings, label))
    found = " ".join(
        f"The data for {phrases.listed(names, 3)} {way} than the model expects."
        for way, names in ways.items()
    )
    return (
        "The check failed.",
        f"{method} {found}",
    )


def _plain(part: Any) -> Any:
    """Reduce to JSON's types, without advice about the command or unseen characters."""
    if isinstance(part, str):
        return visible(part.fact if isinstance(part, Advised) else part)
    if is_dataclass(part) and not isinstance(part, type):
        part = asdict(part)
    if isinstance(part, dict):
        return {key: _plain(each) for key, each in part.items()}
    return [_plain(each) for each in part] if isinstance(part, list | tuple) else part


def _html(contents: dict[str, Any]) -> bytes:
    import jinja2

    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("report.html").render(contents).encode()


def _pdf(contents: dict[str, Any]) -> bytes:
    import typst

    try:
        # Under this standard a character that no font has is an error, and not a box.
        return typst.compile(
            (TEMPLATE / "report.typ").read_bytes(),
            sys_inputs={"report": json.dumps(contents)},
            pdf_standards=["ua-1"],
        )
    except typst.TypstError as error:
        if "could not be displayed" not in error.message:
            raise
        raise Refusal(
            f"Cannot make the PDF: {error.message}. Install a font that has it, such "
            "as one of the Noto family, or write the report as .html."
        ) from None
