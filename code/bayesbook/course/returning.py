"""Pack the feedback as the zips that Canvas and Moodle take back.

Each finds the student from the names that it gave their files, so only those whose
work came from a platform can be answered there.
"""

import json
import re
from collections import defaultdict
from pathlib import Path

from bayesbook.course import folder
from bayesbook.course.attribution import Register
from bayesbook.course.intake import Receipt
from bayesbook.course.ledger import Ledger
from bayesbook.course.results import GRADED, REVIEW, Class

ZIPS = {"canvas": "feedback-canvas.zip", "moodle": "feedback-moodle.zip"}


def write(place: Path, ledger: Ledger, graded: Class) -> None:
    """Pack the pages in ``feedback`` of all who are graded or need review."""
    packed: dict[str, dict[str, str | bytes]] = {platform: {} for platform in ZIPS}
    addresses = _addresses(ledger, graded)
    for result in (r for r in graded.results if r.status in (GRADED, REVIEW)):
        student = result.student
        receipt = addresses.get(student.id)
        if not (receipt or student.moodle):
            continue
        page = (place / "feedback" / f"{student.file_name}.html").read_text("utf-8")
        if receipt and receipt.sender.platform != "moodle":
            packed["canvas"] |= _for_canvas(receipt, page)
        else:
            by = receipt.sender if receipt else None
            name, number = (by.name, by.id) if by else ("", student.moodle)
            own = f"{name or 'Participant'}_{number}_assignsubmission_file"
            packed["moodle"][f"{own}/feedback.html"] = page
    for platform, name in ZIPS.items():
        if packed[platform]:
            folder.write(place / name, folder.zipped(packed[platform]))
        else:
            (place / name).unlink(missing_ok=True)


def _addresses(ledger: Ledger, graded: Class) -> dict[str, Receipt]:
    """Find each student's last upload, unless it might be someone else who sent it."""
    sent: dict[tuple[str, str], list[Receipt]] = defaultdict(list)
    for receipt in ledger.receipts.values():
        if receipt.sender.id:
            sent[receipt.sender.platform, receipt.sender.id].append(receipt)
    if not sent:
        return {}
    doubted = {
        result.student.id
        for result in graded.results
        if any(cause.kind == "whose" for cause in result.causes)
    }
    owners = defaultdict(set)
    for who, holding in ledger.holdings.items():
        if holding.current and who not in doubted:
            owners[holding.current.work.identity].add(who)

    register, named, presumed = Register(graded.scheme), {}, defaultdict(list)
    for receipts in sent.values():
        # Canvas takes a comment only on a file of the latest attempt.
        last = max(receipts, key=lambda each: (each.sender.upload, each.number))
        by_name = register.senders(last.sender)
        by_work = {who for each in receipts for who in owners[each.work.identity]}
        if len(by_name) == 1:
            named[by_name.pop()] = last
        elif len(by_work) == 1 and (not by_name or by_work <= by_name):
            presumed[by_work.pop()].append(last)
    return {who: each[0] for who, each in presumed.items() if len(each) == 1} | named


def _for_canvas(receipt: Receipt, page: str) -> dict[str, str | bytes]:
    """Make a file of the kind that was uploaded, since Canvas gives it that name."""
    by = receipt.sender
    parts = [p for p in receipt.work.file.split("/") if f"_{by.id}_{by.upload}_" in p]
    if not parts:  # text or a link, on which Canvas takes no file
        return {}
    if parts[0].lower().endswith(".zip"):
        return {parts[0]: folder.zipped({"feedback.html": page})}
    # Markdown leaves a block of HTML alone until a blank line.
    body = re.sub(r"(?s)^.*?<main[^>]*>|</main>.*$", "", page).replace("\n", "&#10;")
    cell = {"cell_type": "markdown", "metadata": {}, "source": f"<div>{body}</div>"}
    notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return {parts[0]: json.dumps(notebook)}
