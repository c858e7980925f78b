"""What the browser may ask for, and the checks that every request passes.

The handlers never wait, so they run one at a time, on the thread that opened the
record.
"""

import json
import secrets
import sqlite3
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from bayesbook.course import reports, sheet
from bayesbook.course.desk.changes import Change
from bayesbook.course.desk.piles import Piles
from bayesbook.course.desk.views import Views
from bayesbook.course.results import Class
from bayesbook.errors import Refusal

HOST = "127.0.0.1"

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
# An SVG that is opened by itself is a document, and could run its scripts.
_PICTURE_HEADERS = {
    "Content-Security-Policy": (
        "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    ),
    "Content-Disposition": "attachment",
}
_GONE = "This answer no longer needs a mark. Press d to discard any, then u to go on."
_NO_TOKEN = "Open the address that 'bayesbook mark' printed. It is new each time."


def application(piles: Piles, token: str, finish: Callable[[], Class]) -> ASGIApp:
    """Serve the piles under ``/token/``. `finish` writes the grade files."""
    views = Views(piles)

    def key_of(request: Request) -> str:
        piles.refresh()
        if (key := request.path_params["key"]) not in piles.rows:
            raise HTTPException(404, _GONE)
        return key

    def of_answer(view: Callable[[str], Any]) -> Callable[..., Awaitable[Response]]:
        async def handle(request: Request) -> Response:
            return _json(view(key_of(request)))

        return handle

    async def page(_: Request) -> Response:
        shell = reports.PAGES.get_template("desk/page.html")
        return HTMLResponse(shell.render(title=piles.scheme.title, name=piles.name))

    async def unmarked(_: Request) -> Response:
        piles.refresh()
        return _json({"unmarked": piles.unmarked()})

    async def save(request: Request) -> Response:
        try:
            fields = await request.json()
            stamp, change = fields.pop("stamp"), Change(**fields)
            if not isinstance(change.ticks, list | None):
                raise TypeError
        except (ValueError, LookupError, TypeError, AttributeError):
            raise Refusal("That is not a mark. Reload the page.") from None
        if not piles.save(key := key_of(request), stamp, change):
            raise HTTPException(409, "This answer was changed elsewhere.")
        return _json(views.state(key))

    def who(key: str) -> dict[str, Any]:
        if piles.rows[key].question.number != sheet.REVIEW:
            raise HTTPException(404, "Names are shown only for reviews.")
        return views.who(key)

    async def picture(request: Request) -> Response:
        notebook = views.notebook(key_of(request))
        for cell in notebook.cells if notebook else []:
            for name, media_type, content in cell.pictures:
                if name == request.path_params["name"]:
                    return Response(content, 200, _PICTURE_HEADERS, media_type)
        raise HTTPException(404)

    async def write_files(_: Request) -> Response:
        piles.refresh()
        if piles.disputes:  # the grader's refusal would name the students
            problem = (
                f"{sheet.NAME} disagrees with marks given here. Settle those first."
            )
            return _json(views.finished(None, problem))
        try:
            graded = finish()
        except (Refusal, OSError) as error:
            return _json(views.finished(None, str(error)))
        piles.refresh()
        return _json(views.finished(graded))

    routes = [
        Route("/", page),
        Route("/unmarked", unmarked),
        Route("/answers/{key}", of_answer(views.answer)),
        Route("/answers/{key}", save, methods=["POST"]),
        Route("/answers/{key}/notebook", of_answer(views.whole)),
        Route("/answers/{key}/who", of_answer(who)),
        Route("/answers/{key}/pictures/{name}", picture),
        Route("/finish", write_files, methods=["POST"]),
        Mount("/static", StaticFiles(directory=Path(__file__).with_name("static"))),
    ]
    failures = dict.fromkeys([Refusal, OSError, sqlite3.Error], _failed)
    app = Starlette(
        routes=[Mount(f"/{token}", routes=routes)], exception_handlers=failures
    )
    return TrustedHostMiddleware(_guarded(app, token), [HOST, "localhost"])


def _guarded(app: ASGIApp, token: str) -> ASGIApp:
    """Require the token. It is in the path, since a cookie goes to every port."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        given = scope["raw_path"][1:].partition(b"/")[0]
        allowed = secrets.compare_digest(given, token.encode())
        answer = app if allowed else PlainTextResponse(_NO_TOKEN, 403)
        await answer(scope, receive, with_headers)

    return guard


async def _failed(_: Request, error: Exception) -> Response:
    if isinstance(error, Refusal):
        return PlainTextResponse(str(error), 422)
    advice = "Check that the disk has room and that no other command is running."
    return PlainTextResponse(f"The record cannot be used ({error}). {advice}", 503)


def _json(content: Any) -> Response:
    # In ASCII, so that half a character in a comment or a file's name does no harm.
    return Response(json.dumps(content), media_type="application/json")
