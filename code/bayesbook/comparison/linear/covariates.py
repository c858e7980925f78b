"""The columns given to ``--adjust``, as numbers that a model can use."""

import numpy as np
import pandas as pd

from bayesbook.comparison.data import Rows, covariate_names
from bayesbook.comparison.questions.headings import says
from bayesbook.errors import Refusal
from bayesbook.sheets import cells

FEW = 8  # different numbers, up to which each gets an effect of its own
_BLOCKS = (
    "id|no|code|block|pair|site|cent(re|er)|batch|lot|plate|school|class|clinic|"
    "hospital|store|region|machine|operator|judge|rater|subject|patient|person|"
    "participant|worker|litter|cage|pot|plot|run|stratum|zip|postcode"
)
LITTLE_OVERLAP = 0.5  # the share of a covariate's variance that lies between groups


def of(
    rows: Rows, most: int
) -> tuple[pd.DataFrame, dict[str, tuple[str, float]], tuple[str, ...]]:
    """Give centred columns, the name and step of each, and notes on how they came."""
    weights = next((rows[r] for r in ("trials", "exposure") if r in rows.names), None)
    columns: dict[str, np.ndarray] = {}
    terms, notes = {}, []
    for role, name in covariate_names(rows.names).items():
        before = len(columns)
        own = _columns(rows.frame[role], name, most)
        for label, (values, step) in own.items():
            values = values - np.average(values, weights=weights)
            if _remainder(values, [*columns.values()]) > 1e-10:
                terms[f"x{len(columns) + 1}"] = label, step
                columns[f"x{len(columns) + 1}"] = values
        if len(columns) == before:
            notes.append(f"{name} says nothing that the other adjustments do not.")
            continue
        how = "a straight line" if name in own else f"{len(own) + 1} categories"
        notes.append(f"Adjusted for {name} as {how}, the same in every group.")
        notes += _overlap(rows, name, [*columns.values()])
    return pd.DataFrame(columns, range(len(rows.frame))), terms, tuple(notes)


def _columns(
    column: pd.Series, name: str, most: int
) -> dict[str, tuple[np.ndarray, float]]:
    """Give a number in steps of two sds, or 0 or 1 for all categories but one."""
    codes, levels = pd.factorize(column, sort=True)
    if len(levels) == 1:
        raise Refusal(f"{name!r} is the same in every row. Leave out --adjust {name}.")
    if column.dtype.kind == "f":
        few = len(levels) <= min(FEW, len(column) / 4)
        if not (few or (says(name, _BLOCKS) and not (column % 1).any())):
            return {name: (column.to_numpy() / (2 * column.std()), 2 * column.std())}
    if len(levels) > most:
        raise Refusal(
            f"{name!r} has {len(levels):,} categories, and the limit is {most}. For so "
            "many blocks, use --pair in place of --adjust."
        )
    texts = [cells.as_text(level) for level in levels.tolist()]
    return {
        f"{name} {text}, against {texts[0]}": (1.0 * (codes == k), 1.0)
        for k, text in enumerate(texts[1:], 1)
    }


def _remainder(values: np.ndarray, others: list[np.ndarray]) -> float:
    """Give the share of a centred column's variance that others leave unexplained."""
    if not others:
        return 1.0
    x = np.array(others)
    rest = values - np.linalg.solve(x @ x.T, x @ values) @ x
    return float(rest @ rest / (values @ values))


def _overlap(rows: Rows, name: str, columns: list[np.ndarray]) -> list[str]:
    """Refuse covariates that the groups determine, and point out those nearly so."""
    x = np.array(columns)
    x -= x.mean(axis=1, keepdims=True)
    sizes = np.bincount(rows.codes).clip(1)
    within = (
        x
        - np.array([np.bincount(rows.codes, each) / sizes for each in x])[:, rows.codes]
    )
    least = np.linalg.eigvals(np.linalg.solve(x @ x.T, within @ within.T)).real.min()
    if least < 1e-9:
        raise Refusal(
            f"The groups determine {name!r}, or some of its values, so no two groups "
            "can be compared where it is the same. Its effect cannot be told from "
            "theirs. Leave it out of --adjust or, if rows within a group share it, "
            "give it to --unit."
        )
    note = (
        f"The groups differ so much in {name} that they hardly overlap. The adjusted "
        "difference leans on the model as much as on the data."
    )
    return [note] if least < 1 - LITTLE_OVERLAP and len(columns) < 5 else []
