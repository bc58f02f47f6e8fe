"""The editor's addresses. Data is under `/api/`, and names its map with `?map=`."""

import json
import mimetypes
from collections.abc import Callable
from functools import partial
from inspect import signature
from pathlib import Path
from typing import Any, Literal

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from mapkit.editor import previews, uploads
from mapkit.editor.actions import perform
from mapkit.editor.actions.level import take_level
from mapkit.editor.actions.matches import ask_for_round, take_match
from mapkit.editor.arguments import BadRequest, check_arguments
from mapkit.editor.background_lint import BackgroundLint
from mapkit.editor.background_paint import PAINTER
from mapkit.editor.balance.background import BackgroundBalance
from mapkit.editor.characters import card_picture
from mapkit.editor.jobs import JobsMiddleware, progress
from mapkit.editor.new_boards import blank_page, hex_grid
from mapkit.editor.one_panel import panel_board, view_for
from mapkit.editor.open_maps import OpenMaps
from mapkit.editor.palette_css import palette_css
from mapkit.editor.publishing import download, is_printed, publish
from mapkit.editor.questions import QUESTIONS
from mapkit.editor.responses import REFUSALS, StreamedResponse, refusal
from mapkit.editor.rosters import roster_stamps
from mapkit.editor.session import Session
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.files.document import Document
from mapkit.hints import for_the_page
from mapkit.model import Map

_PAGE = Path(__file__).with_name("page")
_JSON_BYTES = 2_000_000
_IMAGES = {
    "picture": previews.picture_of,
    "heightmap": previews.heightmap_of,
    "ground": previews.ground_of,
}
_UPLOADS = {
    "picture": uploads.take_picture,
    "heightmap": uploads.take_heightmap,
    "panel": uploads.take_panel,
    "match": take_match,
}


def application(open_maps: OpenMaps) -> Starlette:
    # Windows' registry may call these plain text, which a browser will not run as a module.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    api = _Api(open_maps)
    routes = [
        Route("/maps", api.maps),
        Route("/maps/picture", api.new_from_picture, methods=["POST"]),
        Route("/maps/level", api.new_from_level, methods=["POST"]),
        Route("/maps/blank", api.new_blank, methods=["POST"]),
        Route("/maps/hex", api.new_hex, methods=["POST"]),
        Route("/maps/{name}", api.manage, methods=["POST"]),
        Route("/scene", api.scene),
        Route("/do/suggestion", api.apply_suggestion, methods=["POST"]),
        Route("/do/{name}", api.do, methods=["POST"]),
        Route("/ask/{name}", api.ask, methods=["POST"]),
        Route("/upload/level", api.upload_level, methods=["POST"]),
        Route("/match_rounds", api.match_rounds, methods=["POST"]),
        Route("/upload/{name}", api.upload, methods=["POST"]),
        Route("/image/thumbnail", api.thumbnail),
        Route("/image/{name}", api.image),
        Route("/card", api.card),
        Route("/findings", api.findings, methods=["POST"]),
        Route("/balance/{name}", api.ask_balance, methods=["POST"]),
        Route("/print", api.print, methods=["POST"]),
        Route("/printed", api.printed),
        Route("/progress", progress, methods=["GET", "POST"]),
    ]
    app = Starlette(
        routes=[
            Mount("/api", routes=routes),
            Route("/style/palette.css", palette_css),
            Mount("/", StaticFiles(directory=_PAGE, html=True)),
        ],
        middleware=[Middleware(JobsMiddleware)],
        exception_handlers={
            **dict.fromkeys(REFUSALS, refusal),
            ClientDisconnect: lambda *_: Response(None, 400),
        },
    )
    app.state.workers = [
        *(linter.worker for linter in api.linters.values()),
        *api.balance.workers,
        PAINTER,
    ]
    return app


class _Api:
    """Slow work is done in threads: Starlette gives one to each handler that is not async."""

    def __init__(self, open_maps: OpenMaps) -> None:
        self._open_maps = open_maps
        self.linters = {slow: BackgroundLint(slow=slow) for slow in (False, True)}
        self.balance = BackgroundBalance()

    def maps(self, request: Request) -> Response:
        return JSONResponse(
            {
                "workspace": self._open_maps.workspace.name.encode(errors="replace").decode(),
                "maps": self._open_maps.listing(),
                "deleted": self._open_maps.deleted(),
            }
        )

    async def new_from_picture(self, request: Request) -> Response:
        name, given = (request.query_params.get(key, "") for key in ("name", "sight"))
        sight: Literal["geometry", "zones"] = "zones" if given == "zones" else "geometry"
        async with uploads.received(request) as file:
            path = self._open_maps.new_path(name.strip() or file.stem)
            await run_in_threadpool(uploads.start_map, path, file, name, sight)
        return JSONResponse({"file": self._open_maps.key(path)})

    async def new_from_level(self, request: Request) -> Response:
        name, answers = request.query_params.get("name", ""), uploads.level_answers(request)
        async with uploads.received(request) as file:
            path = self._open_maps.new_path(name.strip() or file.stem)
            notes = await run_in_threadpool(uploads.start_level_map, path, file, name, answers)
        said = [for_the_page(note) for note in notes]
        return JSONResponse({"file": self._open_maps.key(path), "notes": said})

    async def new_blank(self, request: Request) -> Response:
        return await self._start_map(blank_page, request)

    async def new_hex(self, request: Request) -> Response:
        return await self._start_map(hex_grid, request)

    async def _start_map(self, make: Callable[..., Map], request: Request) -> Response:
        board = await run_in_threadpool(make, **check_arguments(make, await _sent(request)))
        path = self._open_maps.new_path(board.name or board.kind.plural)
        await run_in_threadpool(Document.open_or_new(path).save, board)
        return JSONResponse({"file": self._open_maps.key(path)})

    async def manage(self, request: Request) -> Response:
        maps = self._open_maps
        jobs = {job.__name__: job for job in (maps.rename, maps.copy, maps.delete, maps.restore)}
        job = _look_up_name(jobs, request)
        path = await run_in_threadpool(job, **check_arguments(job, await _sent(request)))
        return JSONResponse({"file": maps.key(path)})

    def scene(self, request: Request) -> Response:
        """The page is also told of what may change while the map's text does not."""
        session = self._session(request)
        news = session.look(_version(request))
        if "around" in request.query_params:
            document = session.document
            news |= {"file": self._open_maps.key(document.path), "rosters": roster_stamps(document)}
            version = news["scene"]["version"] if "scene" in news else _version(request)
            news["printed"] = version if is_printed(document) else ""
        return JSONResponse(news)

    async def do(self, request: Request) -> Response:
        job = partial(
            perform, self._session(request), _version(request), request.path_params["name"]
        )
        where = {"panel": _panel(request), "one_side": "one_side" in request.query_params}
        return StreamedResponse(partial(job, await _sent(request), **where))

    async def ask(self, request: Request) -> Response:
        question = _look_up_name(QUESTIONS, request)
        arguments = check_arguments(question, await _sent(request))
        document = self._session(request).document.as_draft()
        document = await run_in_threadpool(view_for, question, document, _panel(request))
        return JSONResponse(await run_in_threadpool(question, document, **arguments))

    async def ask_balance(self, request: Request) -> Response:
        job = _look_up_name(self.balance.jobs, request)
        arguments = check_arguments(job, await _sent(request))
        document = self._session(request).document
        return JSONResponse(await run_in_threadpool(job, document, **arguments))

    async def apply_suggestion(self, request: Request) -> Response:
        take = self.balance.take_suggestion
        change = partial(take, **check_arguments(take, await _sent(request)))
        edit = self._session(request).edit
        return StreamedResponse(partial(edit, _version(request), "the suggested edit", change))

    async def upload(self, request: Request) -> Response:
        take, title = _look_up_name(_UPLOADS, request), f"the new {request.path_params['name']}"
        edit = partial(self._session(request).edit, _version(request), title)
        async with uploads.received(request) as file:
            keys = [p.name for p in signature(take).parameters.values() if p.kind is p.KEYWORD_ONLY]
            given = {key: request.query_params.get(key) or None for key in keys}
            change = partial(take, file=file, **check_arguments(take, given))
            return JSONResponse(await run_in_threadpool(edit, change))

    async def match_rounds(self, request: Request) -> Response:
        board = self._session(request).document.board
        async with uploads.received(request) as file:
            rounds = await run_in_threadpool(ask_for_round, board, file, _panel(request))
        return JSONResponse({"rounds": rounds})

    async def upload_level(self, request: Request) -> Response:
        take = partial(take_level, **uploads.level_answers(request))
        edit = partial(self._session(request).edit, _version(request), "the new level")
        async with uploads.received(request) as file:
            return JSONResponse(await run_in_threadpool(edit, partial(take, file=file)))

    def image(self, request: Request) -> Response:
        picture = _look_up_name(_IMAGES, request)(
            panel_board(
                require_in_workspace(self._session(request).document).board, _panel(request)
            )
        )
        content, media_type = previews.encode_preview(picture)
        return Response(content, media_type=media_type)

    def thumbnail(self, request: Request) -> Response:
        try:
            document = self._session(request).document
        except BadRequest:  # The map was deleted while its request waited behind others.
            return Response(None, 204)
        content, media_type = previews.thumbnail_of(require_in_workspace(document))
        return Response(content, media_type=media_type)

    def card(self, request: Request) -> Response:
        document, id_ = self._session(request).document, request.query_params.get("character", "")
        return Response(card_picture(document, id_), media_type="image/png")

    def findings(self, request: Request) -> Response:
        linter = self.linters["slow" in request.query_params]
        return JSONResponse(
            {"findings": linter.findings(require_in_workspace(self._session(request).document))}
        )

    async def print(self, request: Request) -> Response:
        arguments = check_arguments(publish, await _sent(request))
        document = self._session(request).current_draft()
        return JSONResponse(await run_in_threadpool(publish, document, **arguments))

    def printed(self, request: Request) -> Response:
        """Always as a file to save, so that a published page never runs at the editor's address."""
        arguments = check_arguments(download, {"what": request.query_params.get("what", "sheets")})
        content = download(self._session(request).document, **arguments)
        headers = {"Content-Disposition": "attachment"}
        return Response(content, headers=headers, media_type="application/octet-stream")

    def _session(self, request: Request) -> Session:
        return self._open_maps.session(request.query_params.get("map", ""))


def _look_up_name(table: dict[str, Any], request: Request) -> Any:
    if request.path_params["name"] not in table:
        raise BadRequest(404, "the editor has no such address")
    return table[request.path_params["name"]]


def _panel(request: Request) -> str | None:
    """The panel that the page is on, or None for the main picture."""
    return request.query_params.get("panel") or None


def _version(request: Request) -> str:
    return request.query_params.get("version", "")


async def _sent(request: Request) -> object:
    body = b"".join([chunk async for chunk in uploads.chunks(request, _JSON_BYTES)])
    try:
        sent = json.loads(body or b"{}")
        json.dumps(sent, ensure_ascii=False).encode()  # Half of a surrogate pair is not text.
    except (ValueError, RecursionError):
        raise BadRequest(400, "the request is not JSON") from None
    return sent
