"""Sample with Bambi, by running the very code that the report prints."""

import logging
import warnings
from typing import Any

import numpy as np

from bayesbook.comparison import scripts
from bayesbook.comparison.model import Fit, Model, unlabelled
from bayesbook.comparison.observations import Observations
from bayesbook.errors import Refusal

MAX_CELLS = 2_000_000  # rows × groups: Bambi's design matrices are dense


def fit(model: Model, observed: Observations, seed: int) -> Fit:
    """Fit a model to the data as they were observed."""
    groups = model.data.groups
    remedy = "Use --engine exact, which needs no sampler."
    if not model.solve:
        remedy = "Adjust for fewer columns, or make one of them a second --group."
    if (model.data if model.solve else observed).model_rows * len(groups) > MAX_CELLS:
        raise Refusal(
            f"With Bambi, rows times groups must be at most {MAX_CELLS:,}. {remedy}"
        )
    from bayesbook import checks

    # The code holds numbers and fixed names only, never a label or other user text.
    variables: dict[str, Any] = {"observed": observed}
    code = model.script(seed)
    loggers = {
        (each := logging.getLogger(name)): each.level for name in ("pymc", "bambi")
    }
    try:
        for logger in loggers:
            logger.setLevel(logging.WARNING)
        with warnings.catch_warnings():
            warnings.filterwarnings(
                "ignore", "DataTree.ds is deprecated", FutureWarning
            )
            exec(scripts.imports(code) + code, variables)
            checks.convergence(variables["fit"])
    except checks.CheckFailed as error:
        raise Refusal(f"{error} {remedy}") from error
    finally:
        for logger, level in loggers.items():
            logger.setLevel(level)
    labelled = variables["draws"].sel(group=list(groups))
    draws, order = unlabelled(labelled), np.arange(len(groups))
    means = model.locate(draws).mean(axis=1)
    return Fit(
        model,
        draws,
        means,
        lambda: model.simulate(draws, seed, order),
        lambda: labelled,
    )
