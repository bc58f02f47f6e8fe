"""Serving the editor on loopback."""

import os
import secrets
import socket
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

import uvicorn

from mapkit.editor.gate import Gate
from mapkit.editor.routes import application
from mapkit.editor.shelf import Shelf
from mapkit.errors import MapkitError
from mapkit.files.workspace import current_workspace, workspace_of


class Editor:
    """It listens once it is made, so `address` may be opened before `serve` is called."""

    def __init__(self, map_file: Path | None, port: int = 0) -> None:
        shelf = Shelf(workspace_of(map_file) if map_file else current_workspace(), map_file)
        query = {"token": secrets.token_urlsafe(24)}
        if map_file:
            query["map"] = shelf.key(map_file)
            shelf.desk(query["map"])
        self._socket = _listening(port)
        port = self._socket.getsockname()[1]
        self.address = f"http://127.0.0.1:{port}/?{urlencode(query, safe='/')}"
        app = Gate(application(shelf), query["token"], port)
        self._config = uvicorn.Config(
            app, log_level="warning", ws="none", proxy_headers=False, timeout_graceful_shutdown=3
        )

    def serve(self) -> None:
        """Until Ctrl+C."""
        with self._socket, suppress(KeyboardInterrupt):
            uvicorn.Server(self._config).run([self._socket])


def _listening(port: int) -> socket.socket:
    try:
        listener = socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = f"port {port} cannot be used: {os.strerror(error.errno or 0)}"
        raise MapkitError(cause, "choose another with --port, or leave that out") from None
    # Or each answer would wait 40 ms between its headers and its body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
