"""Serving the editor on loopback."""

import os
import secrets
import socket
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import uvicorn

from mapkit.editor.auth import AuthMiddleware
from mapkit.editor.background_worker import BackgroundWorker
from mapkit.editor.open_maps import OpenMaps
from mapkit.editor.routes import application
from mapkit.errors import MapkitError
from mapkit.files.workspace import current_workspace, workspace_of


class Editor:
    """It listens once it is made, so `address` may be opened before `serve` is called."""

    def __init__(self, map_file: Path | None, port: int = 0) -> None:
        map_file = map_file.resolve() if map_file and map_file.is_symlink() else map_file
        open_maps = OpenMaps(workspace_of(map_file) if map_file else current_workspace(), map_file)
        query = {"token": secrets.token_urlsafe(24)}
        if map_file:
            query["map"] = open_maps.key(map_file)
            open_maps.session(query["map"])
        self._socket = _open_listener(port)
        port = self._socket.getsockname()[1]
        self.address = f"http://127.0.0.1:{port}/?{urlencode(query, safe='/')}"
        app = application(open_maps)
        guarded = AuthMiddleware(app, query["token"], port)
        config = uvicorn.Config(guarded, log_level="warning", ws="none", proxy_headers=False)
        self._server = _Server(config, app.state.workers)

    def serve(self) -> None:
        """Until Ctrl+C."""
        with self._socket, suppress(KeyboardInterrupt):
            self._server.run([self._socket])


class _Server(uvicorn.Server):
    """On closing, it lets an edit finish but does not wait for a check or a playtest."""

    def __init__(self, config: uvicorn.Config, workers: Iterable[BackgroundWorker]) -> None:
        super().__init__(config)
        self._workers = workers

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        for worker in self._workers:
            worker.stop()
        await super().shutdown(sockets)


def _open_listener(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = f"port {port} cannot be used: {os.strerror(error.errno or 0)}"
        raise MapkitError(cause, "choose another with --port, or leave that out") from None
    # Or each answer would wait 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
