"""The instructor's commands, from handing an assignment out to its grades."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from bayesbook.errors import Refusal


def register(commands: argparse._SubParsersAction) -> None:
    """Add the subcommands."""

    def command(name: str, run: Callable, summary: str) -> argparse.ArgumentParser:
        parser = commands.add_parser(name, help=summary, description=summary)
        parser.set_defaults(run=run)
        return parser

    def add(
        name: str, run: Callable, summary: str, of_one: bool = True
    ) -> argparse.ArgumentParser:
        parser = command(name, run, summary)
        if of_one:
            parser.add_argument("assignment", help="its number, its name or its folder")
        parser.add_argument(
            "--course",
            type=Path,
            default=Path("course"),
            metavar="FOLDER",
            help="the private folder for keys and marks (default: course)",
        )
        return parser

    assign = add("assign", _assign, "make class.zip, which has data for each student")
    assign.add_argument(
        "roster", type=Path, help="one id to a line, or a Canvas or Moodle export"
    )
    assign.add_argument(
        "--confirm",
        action="append",
        default=[],
        metavar="ID",
        help="this row is right, though it looks like someone else; may be repeated",
    )

    assign.add_argument(
        "--package",
        default="",
        metavar="URL",
        help="a web address of the wheel, from which notebooks can install it",
    )

    grade = add("grade", _grade, "mark notebooks, and write feedback and grade files")
    grade.add_argument(
        "submissions",
        type=Path,
        nargs="*",
        help="folders, zips or notebooks; none, to merge in the marks you have typed",
    )
    grade.add_argument(
        "--rerun",
        action="store_true",
        help="run the students' code again and compare answers; this is no sandbox",
    )
    grade.add_argument(
        "--time-limit",
        type=int,
        default=600,
        metavar="SECONDS",
        help="for each notebook that is run again (default: 600)",
    )
    grade.add_argument(
        "--marks",
        type=Path,
        action="append",
        default=[],
        metavar="SHEET",
        help="merge in a copy of marks.csv, saved as CSV or xlsx; may be repeated",
    )
    grade.add_argument(
        "--overrule",
        type=Path,
        metavar="SHEET",
        help="merge in this sheet, and let it win wherever marks disagree",
    )
    grade.add_argument(
        "--dismiss",
        action="append",
        default=[],
        metavar="FILE",
        help="stop listing this file, which is nobody's; may be repeated",
    )
    counted = grade.add_mutually_exclusive_group()
    counted.add_argument(
        "--numbers-only",
        action="store_const",
        const=True,
        help="leave out the written questions, from now on",
    )
    counted.add_argument(
        "--with-written",
        action="store_const",
        const=False,
        dest="numbers_only",
        help="count the written questions again",
    )
    grade.add_argument(
        "--column", metavar="NAME", help="the assignment's heading in your gradebook"
    )

    for parser in (
        add("excuse", _excuse, "excuse students from one assignment"),
        add("drop", _drop, "take students out of the whole course", of_one=False),
    ):
        parser.add_argument("ids", nargs="+", metavar="ID", help="as on the roster")
        parser.add_argument(
            "--undo", action="store_true", help="put them back, with their marks"
        )

    add("gradescope", _gradescope, "build an autograder zip for Gradescope")
    add("total", _total, "add up the term's marks", of_one=False).add_argument(
        "assignments", nargs="*", help="default: all that you have begun to grade"
    )

    copy = command("copy", _copy, "copy an assignment, as a start for one of your own")
    copy.add_argument("assignment", help="its number or its name")
    copy.add_argument("folder", type=Path, help="a new folder, which names yours")
    command(
        "check", _check, "check that an assignment of your own can be marked fairly"
    ).add_argument("assignment", help="its folder")

    mark = add("mark", _mark, "mark written answers and settle reviews in your browser")
    mark.add_argument(
        "--port",
        type=int,
        help="listen on this port, or with 0 on any (default: the same each time)",
    )
    mark.add_argument(
        "--no-browser", action="store_true", help="only print the page's address"
    )


def _place(options: argparse.Namespace) -> Path:
    from bayesbook.course import folder

    return folder.find(options.course, options.assignment)


def _assign(options: argparse.Namespace) -> None:
    from bayesbook.course import assignment, issuing, roster

    if options.package and not _is_wheel_address(options.package):
        raise Refusal("--package takes an https address that ends in the wheel's name.")
    students, problem = roster.read(options.roster), assignment.load(options.assignment)
    new, updated, dropped, edited = issuing.assign(
        problem, students, options.course, options.confirm, options.package
    )
    place = options.course / problem.name
    print(f"Bundles: {len(new)} new, {len(students) - len(new)} already issued.")
    if updated:
        print(f"New details, for the next 'bayesbook grade': {', '.join(updated)}.")
    if dropped:
        print(f"Dropped, until 'bayesbook drop --undo': {', '.join(dropped)}.")
    if edited:
        print(
            "Your handout has changed, but the class keeps it as first issued. If "
            f"nobody has it yet, delete {place} and run this again."
        )
    print(f"Give the class {place / 'class.zip'}, or each their own from bundles.")
    print(
        f"The rest of {options.course} holds the keys. Keep it private and backed up."
    )


def _is_wheel_address(address: str) -> bool:
    scheme, _, rest = address.partition("://")
    return scheme == "https" and bool(re.fullmatch(r"\S+\.whl([?#]\S*)?", rest))


def _grade(options: argparse.Namespace) -> None:
    from bayesbook.course import grading, results, returning

    if options.time_limit < 1:
        raise Refusal("The time limit must be at least 1 second.")
    place = _place(options)
    graded = grading.grade(
        place,
        options.submissions,
        sheets=options.marks,
        overrule=options.overrule,
        dismiss=options.dismiss,
        rerun_seconds=options.time_limit if options.rerun else None,
        numbers_only=options.numbers_only,
        column=options.column,
    )
    print(f"See summary.html, grades.csv and feedback in {place}.")
    if any(r.status in (results.WAITING, results.REVIEW) for r in graded.results):
        print(
            f"Run 'bayesbook mark {graded.scheme.number}', or fill in marks.csv and "
            "run this again. Until then, canvas.csv and moodle.csv hold only the "
            "students who are graded."
        )
    else:
        print("Import canvas.csv or moodle.csv into your gradebook.")
    for name in (name for name in returning.ZIPS.values() if (place / name).exists()):
        print(f"To return the feedback, upload {name}.")


def _mark(options: argparse.Namespace) -> None:
    from bayesbook.course.desk import serving

    serving.serve(_place(options), options.port, browser=not options.no_browser)


def _total(options: argparse.Namespace) -> None:
    from bayesbook.course import folder, grading, term

    every = folder.handed_out(options.course)
    named = [folder.find(options.course, name) for name in options.assignments]
    begun = [place for place in every if (place / "grades.csv").exists()]
    if not (places := list(dict.fromkeys(named)) or begun):
        raise Refusal(f"Nothing has been graded in {options.course}.")
    classes = []
    for place in places:  # Grading merges any marks that were typed since.
        print(place.name)
        classes.append(grading.grade(place))
    if rest := [place.name for place in every if place not in places]:
        print(f"Left out: {', '.join(rest)}.")
    print(term.write(options.course, classes))


def _copy(options: argparse.Namespace) -> None:
    from bayesbook.course import authoring

    authoring.copy(options.assignment, options.folder)
    print(f"Edit the two files in {options.folder}, then run 'bayesbook check' on it.")


def _check(options: argparse.Namespace) -> None:
    from bayesbook.course import authoring

    failed = 0
    for passed, said in authoring.check(options.assignment):
        failed += passed is False
        outcome = {True: "Passed", False: "FAILED", None: "Not checked"}[passed]
        print(f"{outcome}: {said}", flush=True)
    if failed:
        raise Refusal(f"Mend what failed before you hand {options.assignment} out.")


def _excuse(options: argparse.Namespace) -> None:
    from bayesbook.course.results import EXCUSED

    _change_standing(options, [_place(options)], EXCUSED)


def _drop(options: argparse.Namespace) -> None:
    from bayesbook.course import folder
    from bayesbook.course.results import DROPPED

    if not (places := folder.handed_out(options.course)):
        raise Refusal(
            f"Nothing has been handed out in {options.course}. Name the course folder "
            "with --course."
        )
    _change_standing(options, places, DROPPED)


def _change_standing(options: argparse.Namespace, places: list[Path], to: str) -> None:
    from bayesbook.course import grading, standing

    ids = standing.change(places, options.ids, to, holds=not options.undo)
    print(f"{'No longer' if options.undo else 'Now'} {to}: {', '.join(ids)}.")
    for place in places:
        if (place / "grades.csv").exists():
            print(f"\n{place.name}")
            grading.grade(place)


def _gradescope(options: argparse.Namespace) -> None:
    from bayesbook.course import gradescope

    print(f"Upload {gradescope.build(_place(options))}. It holds the keys.")
