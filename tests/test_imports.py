"""Imports run one way, and what is imported is declared."""

import ast
import graphlib
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

# From the ground up. A module imports only from its own layer and those before it.
LAYERS = [
    "errors conventions messages parallel",
    "datasets transforms effects decisions exact sheets",
    "calibration checks draws families information notebooks plots style tables",
    "spreadsheets",
    "comparison.records comparison.options comparison.observations comparison.progress",
    "comparison.output",
    "comparison.data comparison.estimates comparison.priors comparison.scripts",
    "comparison.tallies comparison.misfit comparison.verdicts",
    "comparison.model comparison.scales comparison.chances comparison.questions",
    "comparison.linear",
    "comparison.normal comparison.engines comparison.bounds comparison.pictures",
    "comparison.outcomes",
    "comparison.designs",
    "comparison course explorables",
    "cli",
]


def name_of(file):
    parts = file.relative_to(ROOT / "code").with_suffix("").parts
    return ".".join(parts).removesuffix(".__init__")


FILES = {name_of(file): file for file in (ROOT / "code/bayesbook").rglob("*.py")}


def imported(file):
    """Name every module that a file imports, even inside a function."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                inside = f"{node.module}.{alias.name}"
                yield inside if inside in FILES else node.module


GRAPH = {name: set(imported(file)) & set(FILES) for name, file in FILES.items()}
del GRAPH["bayesbook"]  # It only offers `compare`, when that is asked for.


def layer(module):
    places = {name: n for n, names in enumerate(LAYERS) for name in names.split()}
    parts = module.split(".")[1:]
    return places.get(".".join(parts[:2]), places[parts[0]])


@pytest.mark.parametrize("module", sorted(GRAPH))
def test_a_module_imports_nothing_above_it(module):
    assert [other for other in GRAPH[module] if layer(other) > layer(module)] == []


def test_there_is_no_circle():
    assert len(list(graphlib.TopologicalSorter(GRAPH).static_order())) == len(GRAPH)


def test_output_sees_only_records():
    seen = {other for name in GRAPH if ".output" in name for other in GRAPH[name]}
    inside = {name for name in seen if "comparison" in name and ".output" not in name}
    assert inside == {"bayesbook.comparison.records"}


def test_what_is_imported_is_declared():
    def plain(name):
        return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    tops = {
        name.partition(".")[0] for file in FILES.values() for name in imported(file)
    }
    owners = packages_distributions()
    needed = {
        plain(owners[top][0]) for top in tops - sys.stdlib_module_names - {"bayesbook"}
    }
    assert needed <= set(map(plain, project["dependencies"]))
