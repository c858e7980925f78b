"""Take a student's name and ids out of what they wrote."""

import re
from collections.abc import Callable, Collection

from bayesbook.course.attribution import words
from bayesbook.course.scheme import Student

HIDDEN = "[hidden]"

type Mask = Callable[[str], str]

# A home folder, a notebook's file name and an email address, whoever's they are.
_ANYONES = (
    r"(?:(?<=[/\\]Users[/\\])|(?<=\\Users\\\\)|(?<=/home/))[^/\\\n]{1,40}(?=[/\\])"
    r"|(?<![\w.@+-])[\w.@+-]{1,200}(?=\.ipynb)"
    r"|(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)*\.(?:com|org|net|edu|[a-z]{2})\b"
)
# Where the class's notebook asks for an id, whatever was typed.
_TYPED = re.compile(r"^(student_id *= *).+", re.MULTILINE)


def mask(student: Student, ordinary: Collection[str]) -> Mask:
    """Make the function that hides one student in a text.

    A small number or an `ordinary` word is left alone, since a gap in place of "May"
    would spoil the answer and give the name away.
    """
    parts = re.findall(r"[^\W_]+", student.name or student.id.partition("@")[0])
    whole = [student.id, student.email, student.number, student.login, student.canvas]
    for names in (parts, words(student.name)):
        whole += [gap.join(n) for gap in (" ", "") for n in (names, names[::-1])]

    def telling(text: str) -> bool:
        shortest = 5 if text.isdigit() else 2
        return len(text) >= shortest and text.casefold() not in ordinary

    def any_of(texts: list[str]) -> str:
        found = sorted(filter(telling, set(texts)), key=len, reverse=True)
        return f"(?:{'|'.join(map(re.escape, found)) or '(?!)'})"

    # Half a name counts with its capital, or in a file's name: "Long" and
    # "long_data.csv" are hidden, and "long" is not.
    half = any_of([*parts, *words(student.name)])
    own = rf"{any_of(whole)}|(?-i:(?=[^a-z])){half}|(?<=_){half}|{half}(?=_|\.[a-z])"
    quoted = rf"""(?<=["']){re.escape(student.id)}(?=["'])"""  # even a small number
    found = re.compile(
        rf"{_ANYONES}|{quoted}|(?<![^\W_])(?<!\\)(?<!\d\.)(?:{own})(?![^\W_])",
        re.IGNORECASE,
    )

    def hide(text: str) -> str:
        # A damaged notebook can hold half a character, which nothing else accepts.
        text = text.encode(errors="replace").decode()
        return found.sub(HIDDEN, _TYPED.sub(rf"\1{HIDDEN}", text))

    return hide
