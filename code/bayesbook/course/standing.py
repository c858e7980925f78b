"""Drop a student from the course, or excuse one from an assignment."""

from collections.abc import Sequence
from pathlib import Path

from bayesbook.course import folder, migration
from bayesbook.course.attribution import Register
from bayesbook.errors import Refusal


def change(
    places: Sequence[Path], names: Sequence[str], standing: str, holds: bool
) -> list[str]:
    """Give students a standing in some assignments, or take it away. List their ids.

    Their files and marks stay in the record, so that it can be undone.
    """
    ids: dict[Path, list[str]] = {place: [] for place in places}
    every = folder.handed_out(places[0].parent)
    schemes = {place: folder.load_scheme(place) for place in every}
    registers = {place: Register(scheme) for place, scheme in schemes.items()}
    for name in names:
        found = {place: _one(registers[place], name) for place in every}
        # Another assignment's roster may have known the same person by another id.
        people = [schemes[p].issues[who].student for p, who in found.items() if who]
        others = {alias for student in people for alias in student.aliases}
        known = {student.id.casefold() for student in people}
        elsewhere = {
            who.casefold() for p in every if found[p] for who in schemes[p].issues
        }
        for place in (place for place in places if not found[place]):
            alike = registers[place].find("alias", *others)
            alike = {who for who in alike if who.casefold() not in elsewhere - known}
            found[place] = alike.pop() if len(alike) == 1 else ""
        if not any(found[place] for place in places):
            raise Refusal(
                f"No student has the id {name!r}. Copy it from the roster or from "
                "grades.csv. Nothing was changed."
            )
        for place in places:
            ids[place] += filter(None, [found[place]])
    for place in places:
        with migration.opened(place) as (ledger, _), ledger.writing():
            for who in ids[place]:
                ledger.add("standing", student=who, standing=standing, holds=holds)
    return list(dict.fromkeys(who for place in places for who in ids[place]))


def _one(register: Register, name: str) -> str:
    """Give the id that a name means in one assignment, or "" if it means none."""
    matches = register.find("alias", name)
    matches = {who for who in matches if who.casefold() == name.casefold()} or matches
    if len(matches) > 1:
        raise Refusal(f"{name!r} could be {' or '.join(sorted(matches))}. Give the id.")
    return matches.pop() if matches else ""
