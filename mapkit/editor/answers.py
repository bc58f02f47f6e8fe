"""Answers that are not one plain JSON value: refusals, and edits that are told in two parts."""

import json
from collections.abc import Callable
from contextlib import suppress

from anyio import from_thread
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Message, Receive, Scope, Send

from mapkit.editor.desk import Tell
from mapkit.editor.scene import Json
from mapkit.editor.uploads import TooLarge
from mapkit.errors import MapkitError


def refusal(request: Request, error: Exception) -> Response:
    """A refused edit is an ordinary answer: a browser logs any other status as an error."""
    assert isinstance(error, MapkitError)
    usual = 200 if request.method == "POST" else 422
    return JSONResponse(_refused(error), 413 if isinstance(error, TooLarge) else usual)


class Telling(Response):
    """A line of JSON for each thing that a job tells, and a last one for its result or refusal.

    The job runs to its end even if the page has gone, so an edit that was shown is also saved.
    """

    def __init__(self, job: Callable[[Tell], Json]) -> None:
        super().__init__()
        self._job = job

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def say(message: Message) -> None:
            with suppress(OSError):
                await send(message)

        def tell(news: Json) -> None:
            from_thread.run(say, _line(news, more=True))

        headers = [(b"content-type", b"application/x-ndjson")]
        await say({"type": "http.response.start", "status": 200, "headers": headers})
        try:
            result = await run_in_threadpool(self._job, tell)
        except MapkitError as error:
            result = _refused(error)
        await say(_line(result, more=False))


def _line(news: Json, *, more: bool) -> Message:
    body = json.dumps(news, allow_nan=False).encode() + b"\n"
    return {"type": "http.response.body", "body": body, "more_body": more}


def _refused(error: MapkitError) -> Json:
    cause = f"{error.cause} (line {error.line})" if error.line else error.cause
    return {"refused": {"cause": cause, "hint": error.hint}}
