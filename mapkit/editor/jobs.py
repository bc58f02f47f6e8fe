"""How far each of the page's slow requests is, and stopping one.

A request names itself with `?job=`. The code that it runs gives `report` as its `Progress`.
"""

from contextvars import ContextVar
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send


class Stopped(Exception):
    """No `MapkitError`, which a job might catch and go on."""


@dataclass
class _Job:
    step: str = "Working"
    done: int = 0
    total: int = 0
    is_stopped: bool = False


_running: dict[str, _Job] = {}
_current: ContextVar[_Job | None] = ContextVar("job", default=None)


def report(step: str, done: int, total: int) -> None:
    """The `Progress` of the request in hand. It ends one that has been stopped."""
    if job := _current.get():
        if job.is_stopped:
            raise Stopped
        job.step, job.done, job.total = step, done, total


def run_to_the_end() -> None:
    """The request in hand has written other maps, so to stop it now would leave half its work."""
    _current.set(None)


async def progress(request: Request) -> Response:
    """Nothing, once the job is over. A POST stops it."""
    job = _running.get(request.query_params.get("of", ""))
    if job and request.method == "POST":
        job.is_stopped = True
    return JSONResponse({"job": job and vars(job)})


class JobsMiddleware:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = Request(scope).query_params.get("job") if scope["type"] == "http" else None
        if not name:
            return await self._app(scope, receive, send)
        job = _running[name] = _Job()
        token = _current.set(job)
        try:
            return await self._app(scope, receive, send)
        finally:
            _current.reset(token)
            _running.pop(name, None)
