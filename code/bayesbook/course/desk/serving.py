"""Start the marking page, and leave the grade files current when it stops."""

import secrets
import shlex
import signal
import socket
import threading
import webbrowser
import zlib
from contextlib import suppress
from functools import partial
from pathlib import Path

import uvicorn

from bayesbook.course import grading, migration, reports
from bayesbook.course.desk import routes
from bayesbook.course.desk.piles import Piles
from bayesbook.errors import Refusal

PORTS = range(20_000, 30_000)  # below those that systems hand out by themselves
_STOPS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def serve(place: Path, port: int | None = None, browser: bool = True) -> None:
    """Serve the assignment stored at `place` until interrupted."""
    grade = shlex.join(
        ["bayesbook", "grade", place.name, "--course", str(place.parent)]
    )
    # What the grader says names students beside their marks. history.txt keeps it.
    finish = partial(grading.grade, place, say=lambda _: None)
    with _listen(place, port) as listener, migration.opened(place) as (ledger, scheme):
        if not ledger.receipts and not ledger.history:
            raise Refusal(
                f"No work has been taken in for {scheme.name}. Give the submissions "
                "to 'bayesbook grade' first."
            )
        token = secrets.token_urlsafe(24)
        address = f"http://{routes.HOST}:{listener.getsockname()[1]}/{token}/"
        app = routes.application(Piles(place, ledger, scheme), token, finish)
        server = uvicorn.Server(
            uvicorn.Config(
                app,
                log_level="warning",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                timeout_graceful_shutdown=2,
            )
        )
        # Uvicorn raises a signal again once it has stopped, which would end us too.
        handlers = {stop: signal.signal(stop, server.handle_exit) for stop in _STOPS}
        try:
            print(
                f"Mark at {address}\n"
                "Press Ctrl+C here to stop, which brings the grade files up to date.\n"
                f"A crash loses no marks. To write the files after one, run: {grade}",
                flush=True,
            )
            if browser:  # some browsers do not return until they are closed
                threading.Thread(
                    target=webbrowser.open, args=[address], daemon=True
                ).start()
            server.run([listener])
        finally:
            for stop, handler in handlers.items():
                signal.signal(stop, handler)
    try:
        graded = finish()
    except (Refusal, OSError) as error:
        raise Refusal(
            f"{error}\nThe page's marks are in the record, but the grade files may be "
            f"out of date. Put that right, then run: {grade}"
        ) from None
    print(f"\n{reports.tally(graded)}")
    print(f"The grade files, marks.csv and feedback in {place} are up to date.")


def _listen(place: Path, port: int | None) -> socket.socket:
    """Prefer the same port each time: a browser keeps unsaved marks by port."""
    if port is None:
        with suppress(Refusal):
            return _listen(
                place, PORTS[zlib.crc32(bytes(place.resolve())) % len(PORTS)]
            )
    if not 0 <= (port or 0) < 2**16:
        raise Refusal(f"There is no port {port}. Give one from 1024 to 65535.")
    try:
        listener = socket.create_server((routes.HOST, port or 0))
    except OSError:
        raise Refusal(
            f"Port {port} is in use or is not allowed. Give another --port, or none."
        ) from None
    # Or else a reply's body waits some 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
