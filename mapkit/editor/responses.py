"""Answers that are not one plain JSON value: refusals, and edits that are told in two parts."""

import json
from collections.abc import Callable
from contextlib import suppress

from anyio import from_thread
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import Receive, Scope, Send

from mapkit.editor.arguments import BadRequest
from mapkit.editor.jobs import Stopped
from mapkit.editor.scene import Json
from mapkit.editor.session import Tell
from mapkit.errors import MapkitError
from mapkit.hints import for_the_page

REFUSALS = MapkitError, OSError, MemoryError, Stopped


def refusal(request: Request, error: Exception) -> Response:
    """Being refused is an ordinary end to an edit, and a browser logs all but 200 as a fault."""
    usual = 200 if request.method == "POST" else 422
    return JSONResponse(
        _describe_refusal(error), error.status if isinstance(error, BadRequest) else usual
    )


class StreamedResponse(Response):
    """A line of JSON for each thing that a job tells, and a last one for its result or refusal.

    The job runs to its end even if the page has gone, so an edit that was shown is also saved.
    """

    def __init__(self, job: Callable[[Tell], Json]) -> None:
        super().__init__()
        self._job, self._begun = job, False

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        def tell(news: Json) -> None:
            from_thread.run(self._say, send, news, True)

        try:
            result = await run_in_threadpool(self._job, tell)
        except REFUSALS as error:
            if not self._begun:
                raise
            result = _describe_refusal(error)
        await self._say(send, result, False)

    async def _say(self, send: Send, news: Json, more: bool) -> None:
        begun, self._begun = self._begun, True
        line = json.dumps(news, allow_nan=False).encode() + b"\n"
        with suppress(OSError):
            if not begun:
                headers = [(b"content-type", b"application/x-ndjson")]
                await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": line, "more_body": more})


def _describe_refusal(error: Exception) -> Json:
    if isinstance(error, MapkitError):
        cause = for_the_page(error.cause) + (f" (line {error.line})" if error.line else "")
        hint = error.hint and for_the_page(error.hint)
    elif isinstance(error, Stopped):
        cause, hint = "stopped, and nothing was changed", None
    elif isinstance(error, OSError):
        cause, hint = error.strerror or str(error), "check the free space and the permissions"
    else:
        cause, hint = "there is not enough memory", "use a smaller picture or map"
    return {"refused": {"cause": cause, "hint": hint}}
