"""No secret, issued key or worked solution reaches anything that is published."""

import html
import io
import re
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pypdfium2
import pytest

from bayesbook.course import assignment, folder, issuing
from bayesbook.course.scheme import Student

ROOT = Path(__file__).parents[2]
SOLUTIONS = sorted(ROOT.glob("assignments/*/solution.qmd"))
# A course folder's files, whatever their secret, and whatever a solution is called.
PRIVATE_NAMES = re.compile(r"(course|issued)\.json|marks\.csv|\.sqlite|solution\.\w+$")


def squeeze(text):
    """Keep letters and digits, so that no wrapping, escape or markup hides a match."""
    return re.sub(r"[^a-z0-9]", "", text.replace("\\n", "").lower())


def texts(name, content):
    """Give the text of a file, or of each file in it."""
    if name.endswith((".zip", ".whl")):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in archive.namelist():
                yield from texts(f"{name}/{member}", archive.read(member))
    elif name.endswith(".tar.gz"):
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            for member in filter(tarfile.TarInfo.isfile, archive):
                yield from texts(member.name, archive.extractfile(member).read())
    elif name.endswith(".pdf"):
        with pypdfium2.PdfDocument(content) as pdf:
            yield name, "".join(page.get_textpage().get_text_range() for page in pdf)
    elif name.endswith(".html"):
        yield name, html.unescape(re.sub(r"<[^>]*>", "", content.decode()))
    else:
        yield name, content.decode(errors="ignore")


def leaks(place, private):
    files = sorted(place.rglob("*")) if place.is_dir() else [place]
    found = []
    for file in filter(Path.is_file, files):
        for name, text in texts(file.name, file.read_bytes()):
            plain = squeeze(text)
            if PRIVATE_NAMES.search(name) or any(each in plain for each in private):
                found.append(name)
    assert files
    return found


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    place = tmp_path_factory.mktemp("private") / "course"
    for name in assignment.NAMES:
        issuing.assign(assignment.load(name), [Student("ada")], place)
    return place


@pytest.fixture(scope="module")
def private(course):
    """The secret, the keys, and the solutions' recorded answers and written ones."""
    found = [folder.secret(course)]
    for name in assignment.NAMES:
        key = folder.load_scheme(course / name).issues["ada"].key
        found += [repr(t.value) for t in key.right.values() if len(repr(t.value)) > 12]
    assert len(SOLUTIONS) == len(assignment.NAMES) - 1  # the project has none
    for solution in SOLUTIONS:
        text = solution.read_text(encoding="utf-8")
        found += re.findall(r"^work\.answer\(\s*.*", text, re.MULTILINE)
        found += re.findall(r"^::: \{\.answer.*\n(.*)", text, re.MULTILINE)
    return [squeeze(each) for each in found]


def test_the_search_finds_a_planted_leak(course, private, tmp_path):
    key = folder.load_scheme(course / "1-rate").issues["ada"].key
    (tmp_path / "a.txt").write_text(folder.secret(course))
    (tmp_path / "b.json").write_text(f"[{key.right['7'].value}]")
    (tmp_path / "c.html").write_text("work.<b>answer</b>(4, sack_rate.mean())")
    (tmp_path / "d.whl").write_bytes(
        folder.zipped({"x": SOLUTIONS[1].read_text("utf-8")})
    )
    (tmp_path / "e.txt").write_text("work.answer(4, ...)")
    assert leaks(tmp_path, private) == ["a.txt", "b.json", "c.html", "d.whl/x"]


@pytest.mark.parametrize("name", assignment.NAMES)
def test_handouts_and_bundles(course, private, name):
    assert leaks(ROOT / "assignments" / name / "handout.qmd", private) == []
    assert leaks(course / name / "bundles", private) == []


def test_packages_built_with_a_course_folder_in_the_checkout(course, private, tmp_path):
    checkout = tmp_path / "checkout"
    shutil.copytree(course, checkout / "course")
    for name in ("code", "data", "assignments"):
        shutil.copytree(ROOT / name, checkout / name)
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, checkout)
    build = [sys.executable, "-m", "hatchling", "build"]
    subprocess.run(build, cwd=checkout, check=True, capture_output=True)
    packages = list((checkout / "dist").iterdir())
    assert len(packages) == 2  # the wheel and the source archive
    for package in packages:
        assert leaks(package, private) == []
        names = [name for name, _ in texts(package.name, package.read_bytes())]
        assert sum(name.endswith("handout.qmd") for name in names) == len(
            assignment.NAMES
        )


def test_the_freeze(private):
    assert leaks(ROOT / "_freeze", private) == []


def test_the_site_with_its_pdf_notebooks_and_wheel(site, private):
    assert leaks(site, private) == []
    # The same search does find the handouts, in every form that the site offers.
    opening = squeeze("A seed co-operative has been left a sack of peas")
    kinds = {Path(name).suffix for name in leaks(site, [opening])}
    assert kinds >= {".html", ".pdf", ".ipynb", ".qmd"}
