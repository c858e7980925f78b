"""``bayesbook compare``: the book's analysis on your own spreadsheet."""

import argparse
import io
import os
import sys
from typing import Any

from bayesbook.errors import Refusal


def register(commands: argparse._SubParsersAction, in_full: bool) -> None:
    """Add the subcommand, and if `in_full` the options, which are slow to load."""
    parser = commands.add_parser(
        "compare",
        help="compare groups in a CSV, TSV or Excel file",
        description="Find which group is better, by how much, and how sure you can be.",
        epilog="Example: bayesbook compare tips.csv --value tip --group day",
        argument_default=argparse.SUPPRESS,
    )
    parser.set_defaults(run=run)
    if not in_full:
        return
    from bayesbook.comparison import options
    from bayesbook.comparison.analysis import OPTIONS

    titles = (options.DATA, options.MODEL, "output", options.DOUBT)
    add = {title: parser.add_argument_group(title).add_argument for title in titles}
    add[options.DATA]("data", metavar="FILE", help="a table, or - for standard input")
    for name, option in OPTIONS.items():
        # Every value is kept, so that a second cannot silently replace the first.
        how: dict[str, Any] = {"action": "store_true"}
        if not option.is_switch:
            how = {"action": "append", "type": option.type}
            how |= {
                "metavar": option.metavar or None,
                "choices": option.choices or None,
            }
        add[option.section](options.flag(name), help=option.help, **how)
    add[options.MODEL](
        "--prior",
        metavar="NAME=PRIOR",
        action="append",
        help="replace a prior, as in 'mu=Normal(100, 15)' or 'sigma[A]=HalfNormal(5)'",
    )
    add["output"](
        "--json", action="store_true", help="print JSON in place of the tables"
    )
    add["output"](
        "--report",
        metavar="OUT",
        action="append",
        help="also write OUT.html or OUT.pdf, to send to someone",
    )


def run(options: argparse.Namespace) -> None:
    """Compare, write any reports, and only then print."""
    from bayesbook.comparison import analysis
    from bayesbook.comparison.options import given_twice
    from bayesbook.comparison.output import report

    arguments = dict(vars(options))
    del arguments["run"]
    as_json, reports = arguments.pop("json", False), arguments.pop("report", [])
    priors = _priors(arguments.pop("prior", []))
    for name, given in arguments.items():
        if isinstance(given, list) and not analysis.OPTIONS[name].repeats:
            if len(set(given)) > 1:
                raise Refusal(given_twice(name))
            arguments[name] = given[0]
    for out in reports:
        report.check(out)
    result = analysis.compare(priors=priors, **arguments)
    pieces = result.json_lines() if as_json else [result.text(sys.stdout)]
    for out in reports:
        result.report(out)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for labels it cannot show
    try:
        sys.stdout.writelines(pieces)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader, such as `head`, has seen enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    for out in reports:
        print(f"Wrote {out}", file=sys.stderr)


def _priors(texts: list[str]) -> dict[str, str]:
    priors: dict[str, str] = {}
    for text in texts:
        end = text.find("=", text.rfind("]") + 1)  # A label may hold an equals sign.
        if end < 0:
            raise Refusal(f"Write a prior like 'mu=Normal(0, 10)', not {text!r}.")
        name, prior = text[:end].strip(), text[end + 1 :]
        if priors.setdefault(name, prior) != prior:
            raise Refusal(f"The prior for {name} is given twice. Give it once.")
    return priors
