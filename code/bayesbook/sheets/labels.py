"""Notice labels that are not what they seem: respelled, or left to be understood."""

import re
import unicodedata
from collections import defaultdict

import numpy as np
import pandas as pd

from bayesbook.errors import Refusal
from bayesbook.messages import Advised


def unify(labels: pd.Series, similar: str | None) -> tuple[pd.Series, list[str]]:
    """Give one spelling to labels such as Sun, sun and SUN, and say what was done.

    Letter case can matter (the genotypes AA, Aa and aa), so only plain words are
    merged unasked. For other lookalikes `similar` must be "merge" or "keep".
    """
    if similar not in (None, "merge", "keep"):
        raise Refusal(f"Similar labels: choose merge or keep, not {similar!r}.")
    spellings = defaultdict(list)
    for label in labels.array.categories:
        spellings[_skeleton(label) or label].append(label)
    clashes = [forms for forms in spellings.values() if len(forms) > 1]
    if similar == "keep" or not clashes:
        return labels, []
    counts = labels.value_counts()
    renamed: dict[str, str] = {}
    notes: list[str] = []
    for forms in clashes:
        usual, *rare = sorted(forms, key=lambda form: (-counts[form], form))
        if similar is None and not _one_plain_word(forms):
            row = (labels == rare[0]).idxmax()
            raise Refusal(
                f"The label {rare[0]!r} (row {row}) looks like "
                f"{usual!r}. Say whether they are one group or two: "
                "--similar-labels merge or --similar-labels keep."
            )
        renamed |= dict.fromkeys(rare, usual)
        fact = f"Read {', '.join(map(repr, rare))} as {usual!r}."
        notes.append(Advised(fact, "--similar-labels keep would keep them apart."))
    merged = pd.Categorical([renamed.get(old, old) for old in labels.cat.categories])
    return pd.Series(merged[labels.cat.codes.to_numpy()], labels.index), notes


def refuse_blocks(labels: pd.Series, filled: np.ndarray) -> None:
    """Refuse labels that stand only on the first row of each block of `filled` rows."""
    blank = (labels.array == "")[filled]
    if not blank.any() or blank[0]:
        return
    heads = np.flatnonzero(~blank[:-1] & blank[1:])
    if len(heads) > 1 and len(heads) >= 0.8 * np.count_nonzero(~blank):
        label, row = labels[filled].iloc[heads[0]], labels.index[filled][heads[0] + 1]
        raise Refusal(
            f"Row {row} has no {labels.name}. Each label, such as {label!r}, stands "
            "only on the first row of its block, as in a pivot table. Fill the labels "
            "down."
        )


def _skeleton(label: str) -> str:
    folded = unicodedata.normalize("NFKC", label).casefold()
    return re.sub(r"\.0*$", "", folded).replace(" ", "")


def _one_plain_word(forms: list[str]) -> bool:
    word = forms[0].lower()
    plain = {word, word.upper(), word.title(), word.capitalize()}
    long_enough = len(word) >= 3 or word == "no"
    genotype = re.fullmatch(r"(?:(\w)\1)+", word)
    return set(forms) <= plain and long_enough and not genotype
