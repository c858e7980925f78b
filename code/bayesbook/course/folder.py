"""The course folder: its secret, the schemes as issued, and safe ways to write."""

import csv
import io
import json
import secrets
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from bayesbook.course import scheme
from bayesbook.course.scheme import Scheme
from bayesbook.errors import Refusal

FORMAT = 2
"""The version of the course folder. `migration` opens the one before."""

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def secret(course: Path) -> str:
    """Read the course's secret, starting the course if the folder is new."""
    file = course / "course.json"
    if not file.exists():
        if course.is_dir() and any(
            not p.name.startswith(".") for p in course.iterdir()
        ):
            raise Refusal(
                f"{course} has other files in it but no course.json. Restore that "
                "file from a backup, or name a new folder with --course."
            )
        course.mkdir(mode=0o700, parents=True, exist_ok=True)
        write(course / ".gitignore", "# Keys and students' marks: never publish.\n*\n")
        save(file, {"secret": secrets.token_hex(32)})
    return load(file)["secret"]


def load_scheme(folder: Path) -> Scheme:
    """Read an assignment as it was handed out."""
    return load_issued(folder)[1]


def load_issued(folder: Path) -> tuple[dict[str, Any], Scheme]:
    """Read an assignment's ``issued.json``: all its fields, and the scheme in them."""
    stored = load(folder / "issued.json")
    return stored, scheme.restore(stored)


def handed_out(course: Path) -> list[Path]:
    """List the folders of the assignments that have been handed out."""
    return sorted(file.parent for file in course.glob("*/issued.json"))


def find(course: Path, name: str) -> Path:
    """Give the folder of an assignment that is out, by its name, number or path."""
    wanted = scheme.slug(Path(name).resolve().name)
    for place in handed_out(course):
        if wanted in (place.name, scheme.short_name(place.name)):
            return place
    raise Refusal(
        f"Assignment {name} has not been handed out in {course}. Run "
        "'bayesbook assign' first, or name the course folder with --course."
    )


def load(file: Path) -> dict[str, Any]:
    """Read one of the folder's JSON files."""
    try:
        stored = json.loads(file.read_bytes())
    except ValueError:
        raise Refusal(f"{file} is damaged. Restore it from a backup.") from None
    scheme.check_format(stored, FORMAT, str(file))
    return stored


def save(file: Path, fields: dict[str, Any]) -> None:
    """Write a JSON file with the format's version. Dataclasses become objects."""
    write(file, json.dumps(fields | {"format": FORMAT}, default=vars))


def read(file: Path) -> bytes | None:
    """Give a file's bytes, or None if it is not there."""
    return file.read_bytes() if file.exists() else None


def write(file: Path, content: str | bytes) -> None:
    """Replace a file in one step, so that an interruption leaves the old one."""
    # A damaged notebook can hold half a character, which must not stop the batch.
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if read(file) == data:
        return
    file.parent.mkdir(exist_ok=True)
    partial = file.with_name(f".{file.name}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(file)
    finally:
        partial.unlink(missing_ok=True)


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    """Pack files into a zip. The same contents give the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if text[:2] == "#!" else 0o100644) << 16
            packed = name.endswith((".zip", ".whl"))
            how = zipfile.ZIP_STORED if packed else zipfile.ZIP_DEFLATED
            archive.writestr(entry, text, how)
    return content.getvalue()


def as_csv(rows: Iterable[Sequence[Any]], for_excel: bool = True) -> bytes:
    """Write a table in which no text can be taken for a formula.

    Excel needs a byte-order mark to read UTF-8. A gradebook does not.
    """
    text = io.StringIO()
    csv.writer(text).writerows([_inert(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8", "replace")


def _inert(cell: Any) -> Any:
    if isinstance(cell, float):
        return f"{cell:g}"
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS)
    return f"'{cell}" if is_formula else cell
