"""The maps of the workspace that the editor serves. Nothing outside it is read or written."""

import os
from pathlib import Path
from threading import Lock

from mapkit.editor.desk import Desk
from mapkit.editor.scene import Json
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.workspace import MAPS, maps_in, workspace_of
from mapkit.model import id_from


class Shelf:
    """A map is known by its path from the workspace, which is looked up and never joined on."""

    def __init__(self, workspace: Path, chosen: Path | None = None) -> None:
        self.workspace, self._chosen = workspace, chosen
        self._desks: dict[str, Desk] = {}
        self._lock = Lock()

    def key(self, path: Path) -> str:
        return path.relative_to(self.workspace).as_posix()

    def desk(self, key: str) -> Desk:
        with self._lock:
            if key not in self._desks:
                path = self._maps().get(key)
                if path is None:
                    raise MapkitError("there is no such map in this workspace", "choose another")
                self._desks[key] = Desk(path)
            return self._desks[key]

    def listing(self) -> list[Json]:
        return [{"file": key} | _summary(path) for key, path in self._maps().items()]

    def new_path(self, name: str) -> Path:
        """Where a new map of this name goes, beside any other of the same name."""
        folder = self.workspace / MAPS
        taken = {path.stem.lower() for path in folder.glob("*")}
        return inside(self.workspace, folder / f"{id_from(name[:60], taken)}.toml")

    def _maps(self) -> dict[str, Path]:
        # A folder with no `maps/` may be a home folder, which is too large to search.
        loose = (path for path in self.workspace.glob("*.toml") if path.name != "pyproject.toml")
        listed = maps_in(self.workspace) if (self.workspace / MAPS).is_dir() else sorted(loose)
        found = [path for path in listed if _is_inside(self.workspace, path)]
        return {self.key(path): path for path in [*found, *filter(None, [self._chosen])]}


def inside(workspace: Path, path: Path) -> Path:
    if not _is_inside(workspace, path):
        cause = f"{path.name} is outside the workspace, where the editor does not go"
        raise MapkitError(cause, "drop the file on the page, or copy it in with `mapkit import`")
    return path


def confined(document: Document) -> Document:
    """The document, if the picture and the heightmap that it names are in its workspace."""
    board = document.board
    for file in filter(None, (board.picture, board.heightmap.file if board.heightmap else None)):
        inside(workspace_of(document.path), file)
    return document


def _is_inside(workspace: Path, path: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(workspace))


def _summary(path: Path) -> Json:
    try:
        document = Document.open(path)
    except MapkitError as error:
        return {"title": path.stem, "problem": str(error)}
    board = document.board
    return {
        "title": document.title,
        "regions": len(board.regions),
        "hex": bool(board.hex),
        "picture": bool(board.picture and board.picture.is_file())
        and _is_inside(workspace_of(path), Path(board.picture or "")),
    }
