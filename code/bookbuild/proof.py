"""Render a few pages alone, as a small site and PDF, to look at them quickly."""

import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

import yaml

from bookbuild import assets, freeze, project, sliders


def render(root: Path, pages: Sequence[Path]) -> Path:
    """Render `pages` from their frozen results. References to other pages stay open."""
    assets.fetch(root)
    proof = root / "_proof"
    shutil.rmtree(proof, ignore_errors=True)
    project.write(proof / "index.qmd", "# Proof {.unnumbered}\n")
    for name in ("theme", "assets", "classroom"):
        shutil.copytree(root / name, proof / name)
    shutil.copy(root / "references.bib", proof)
    for page in pages:
        project.write(proof / page, project.read(root / page))
        if freeze.folder(root, page).exists():
            shutil.copytree(freeze.folder(root, page), freeze.folder(proof, page))

    settings = project.settings(root)
    del settings["project"]["pre-render"], settings["project"]["post-render"]
    listed = dict.fromkeys(["index.qmd", *(page.as_posix() for page in pages)])
    settings["book"].update(chapters=list(listed), appendices=[])
    project.write(proof / "_quarto.yml", yaml.safe_dump(settings))
    subprocess.run([project.quarto(), "render"], cwd=proof, check=True)
    for page in pages:
        for name in sliders.names(project.read(root / page)):
            sliders.write(name, proof / "_book")
    return proof / "_book"
