"""Know which frozen results are out of date, and replace them whole.

Quarto's own check looks only at a page's text. Ours keeps, beside each result, a
fingerprint of everything that went into it and of the result itself.
"""

import hashlib
import io
import json
import re
import shutil
import tokenize
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bookbuild import project

FINGERPRINT = "fingerprint.json"


def folder(root: Path, page: Path) -> Path:
    """Give the place of a page's frozen results."""
    return root / "_freeze" / page.with_suffix("")


def digests(base: Path, names: Iterable[str]) -> dict[str, str]:
    """Hash the named files under `base`."""
    return {
        name: hashlib.sha256(_substance(base / name)).hexdigest()[:16]
        if (base / name).is_file()
        else "missing"
        for name in sorted(names)
    }


def _substance(file: Path) -> bytes:
    contents = file.read_bytes()
    return _without_comments(contents) if file.suffix == ".py" else contents


@cache
def _without_comments(source: bytes) -> bytes:
    idle = tokenize.COMMENT, tokenize.NL
    tokens = tokenize.tokenize(io.BytesIO(source).readline)
    return "\0".join(t.string for t in tokens if t.type not in idle).encode()


def pins(root: Path) -> dict[str, str]:
    """Give the pinned version of Python, of Quarto and of each package."""
    text = project.read(root / "environment.yml")
    return dict(re.findall(r"^ +- ([\w.-]+)==?(\S+)", text, re.MULTILINE))


def why_stale(root: Path, page: Path) -> str | None:
    """Say why a page must run again, or give None if its results are current."""
    results = folder(root, page)
    if not (results / FINGERPRINT).exists():
        return "it has no frozen results"
    saved = json.loads(project.read(results / FINGERPRINT))
    for name, digest in digests(root, saved["inputs"]).items():
        if digest != saved["inputs"][name]:
            return f"{name} has changed"
    pinned = pins(root)
    for name, version in saved["pins"].items():
        if pinned.get(name) != version:
            return f"the pin of {name} has changed"
    if saved["execute"] != project.settings(root)["execute"]:
        return "the execute settings in _quarto.yml have changed"
    if digests(results, saved["results"]) != saved["results"]:
        return "its frozen results have been altered"
    return None


def stale(root: Path) -> dict[Path, str]:
    """Map each page that is out of date to the reason."""
    reasons = {page: why_stale(root, page) for page in project.executed_pages(root)}
    return {page: reason for page, reason in reasons.items() if reason}


def store(
    root: Path, page: Path, results: Path, inputs: dict[str, str], pins: dict[str, str]
) -> None:
    """Fingerprint a finished run and put it in place of the page's last one."""
    files = [file for file in results.rglob("*") if file.is_file()]
    fingerprint = {
        "execute": project.settings(root)["execute"],
        "inputs": inputs,
        "pins": pins,
        "results": digests(results, [f.relative_to(results).as_posix() for f in files]),
    }
    project.write(results / FINGERPRINT, json.dumps(fingerprint, indent=1) + "\n")

    # Copy first and rename last, so that no reader ever meets half a result.
    target = folder(root, page)
    new, old = (target.with_name(f".{target.name}.{end}") for end in ("new", "old"))
    for leftover in (new, old):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.copytree(results, new)
    try:
        if target.exists():
            target.rename(old)
        new.rename(target)
    finally:
        if old.exists() and not target.exists():
            old.rename(target)
    shutil.rmtree(old, ignore_errors=True)


def remove_orphans(root: Path) -> None:
    """Delete the results of pages that no longer exist or no longer have cells."""
    for fingerprint in list((root / "_freeze").rglob(FINGERPRINT)):
        page = root / f"{fingerprint.parent.relative_to(root / '_freeze')}.qmd"
        if not page.exists() or not project.has_cells(page):
            shutil.rmtree(fingerprint.parent)
