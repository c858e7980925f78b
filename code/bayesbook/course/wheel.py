"""Pack the running package as a wheel, for students. It is not on PyPI."""

import base64
import hashlib
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from bayesbook import datasets
from bayesbook.course import folder
from bayesbook.course.assignment import FILES, HANDOUTS, NAMES

_WHEEL = """\
Wheel-Version: 1.0
Generator: bayesbook
Root-Is-Purelib: true
Tag: py3-none-any
"""


@cache
def of_this_package() -> bytes:
    """Gather the code, the data and the book's assignments, wherever they are kept."""
    package, installed = Path(__file__).parents[1], distribution("bayesbook")
    info = f"bayesbook-{installed.version}.dist-info"
    roots = {"bayesbook": package, "bayesbook/data": datasets.path("tips").parent}
    paths = {
        f"{prefix}/{path.relative_to(root).as_posix()}": path
        for prefix, root in roots.items()
        for path in sorted(root.rglob("*"))
        if path.is_file() and path.suffix != ".pyc"
    }
    # By name, since a checkout has the worked solutions beside them.
    for name in (f"{name}/{file}" for name in NAMES for file in FILES):
        paths[f"bayesbook/course/handouts/{name}"] = HANDOUTS / name
    for file in installed.files or ():
        if file.name in ("METADATA", "entry_points.txt") or "licenses" in file.parts:
            paths[file.as_posix()] = Path(str(file.locate()))
    files = {name: path.read_bytes() for name, path in paths.items()}
    files[f"{info}/WHEEL"] = _WHEEL.encode()
    record = [
        (name, _digest(content), str(len(content))) for name, content in files.items()
    ]
    record.append((f"{info}/RECORD", "", ""))
    return folder.zipped(files | {f"{info}/RECORD": folder.as_csv(record, False)})


def _digest(content: bytes) -> str:
    encoded = base64.urlsafe_b64encode(hashlib.sha256(content).digest())
    return f"sha256={encoded.decode().rstrip('=')}"
