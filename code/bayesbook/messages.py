"""Text for people to read: what is fit for a report, and safe for a terminal."""

import re
from typing import Self

# Control characters other than a new line, and those that set the direction of text.
_UNSEEN = re.compile(
    "[\x00-\t\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]"
)


def visible(text: str) -> str:
    r"""Spell out the characters by which a label could rewrite what is around it.

    Examples
    --------
    >>> print(visible("A\u202eB\x9b"))
    A\u202eB\x9b
    """
    return _UNSEEN.sub(lambda found: ascii(found[0])[1:-1], text)


class Advised(str):
    """A `fact`, followed by advice that only whoever ran the command can take.

    Examples
    --------
    >>> note = Advised("Two labels were merged.", "Use --similar-labels keep.")
    >>> note, note.fact
    ('Two labels were merged. Use --similar-labels keep.', 'Two labels were merged.')
    """

    fact: str

    def __new__(cls, fact: str, advice: str = "") -> Self:
        note = super().__new__(cls, f"{fact} {advice}".rstrip())
        note.fact = fact
        return note


def plural(heading: str) -> str:
    """Name several of what a column identifies, whatever its heading.

    Examples
    --------
    >>> plural("rat"), plural("batch"), plural("mouse_id")
    ('rats', 'batches', 'values of mouse_id')
    """
    irregular = {"person": "people", "mouse": "mice", "child": "children"}
    if not re.fullmatch("[A-Za-z][a-z]+[a-rt-xz]", heading):
        return f"values of {heading}"
    ending = "es" if heading.endswith(("ch", "sh", "x")) else "s"
    return irregular.get(heading.lower(), heading + ending)
