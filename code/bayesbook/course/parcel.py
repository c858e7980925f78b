"""A whole class's data as one line of text, from which an id picks out its own.

The notebook carries this line, so it needs no other file. The line holds no id, name
or key: only each data set, and salted hashes of what each student might type.
"""

import base64
import hashlib
import json
import lzma
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from bayesbook import parallel
from bayesbook.course.answers import spellings
from bayesbook.course.scheme import Issue, Question, Scheme, check_format, question
from bayesbook.errors import Refusal

FORMAT = 1
ROUNDS = 10_000  # of hashing, which makes it slow to try out a list of ids


def tag(alias: str, salt: str) -> str:
    """Hash an id."""
    return hashlib.pbkdf2_hmac("sha256", alias.encode(), salt.encode(), ROUNDS)[
        :6
    ].hex()


def tags(
    issues: Iterable[Issue], salt: str, known: Mapping[str, str]
) -> dict[str, str]:
    """Hash every student's ids and addresses, except those that are `known`."""
    new = sorted({a for issue in issues for a in issue.student.aliases} - set(known))
    found = parallel.each(tag, [(alias, salt) for alias in new], len(new) > 100)
    return {**known, **dict(zip(new, found, strict=True))}


def pack(scheme: Scheme, issues: list[Issue]) -> str:
    """Pack the questions, and the data of some students."""
    uses = Counter(alias for issue in issues for alias in issue.student.aliases)
    entries = [
        # An address that two students share picks out neither.
        (sorted(scheme.tags[a] for a in s.aliases if uses[a] == 1 or a == own), data)
        for s, data in ((issue.student, issue.data) for issue in issues)
        for own in [s.id.casefold()]
    ]
    contents = {
        "format": FORMAT,
        "name": scheme.name,
        "edition": scheme.edition,
        "questions": [vars(each) for each in scheme.questions],
        "columns": scheme.columns,
        "salt": scheme.salt,
        "students": sorted(entries),  # and so not in the order of the roster
    }
    return base64.b64encode(lzma.compress(json.dumps(contents).encode())).decode()


def unpack(line: str, typed: Any) -> tuple[dict[str, Any], list[Question], str]:
    """Give what a parcel says of the assignment, its questions, and one's own data."""
    try:
        contents = json.loads(lzma.decompress(base64.b64decode(line)))
    except (ValueError, lzma.LZMAError):
        raise Refusal(
            "The notebook's first cell has been changed. Download the notebook again, "
            "and copy that cell from it."
        ) from None
    check_format(contents, FORMAT, "This notebook")
    if not str(typed).strip():
        raise Refusal(
            'Type your id between the quotes of student_id = "", and run that cell and '
            "this one again."
        )
    for wanted in (tag(each, contents["salt"]) for each in spellings(typed)):
        for own, data in contents["students"]:
            if wanted in own:
                return contents, [question(q) for q in contents["questions"]], data
    raise Refusal(
        f"The id {str(typed)!r} is not on this class's list. Check it, with any zeros "
        "at its start. The list may have just one of your username, student number and "
        "email address, so try the others. If you joined late, download the notebook "
        "again. If all that fails, ask your instructor."
    )
