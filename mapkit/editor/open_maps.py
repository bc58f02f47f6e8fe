"""The maps of the workspace that the editor serves."""

from pathlib import Path
from threading import Lock

from mapkit.editor.arguments import BadRequest
from mapkit.editor.scene import Json
from mapkit.editor.session import Session
from mapkit.editor.workspace_bounds import inside, is_inside
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.workspace import MAPS, WINDOWS_DEVICES, maps_in, workspace_of
from mapkit.model import id_from


class OpenMaps:
    """A map is known by its path from the workspace, which is looked up and never joined on."""

    def __init__(self, workspace: Path, chosen: Path | None = None) -> None:
        self.workspace, self._chosen = workspace, chosen
        self._sessions: dict[str, Session] = {}
        self._lock = Lock()

    def key(self, path: Path) -> str:
        return _as_text(path.relative_to(self.workspace).as_posix())

    def session(self, key: str) -> Session:
        with self._lock:
            if key not in self._sessions:
                path = self._maps().get(key)
                if path is None:
                    raise BadRequest(
                        404, "there is no such map in this workspace", "choose another"
                    )
                self._sessions[key] = Session(path, self.workspace)
            return self._sessions[key]

    def listing(self) -> list[Json]:
        return [{"file": key} | _summary(path) for key, path in self._maps().items()]

    def new_path(self, name: str) -> Path:
        """Where a new map of this name goes, beside any other of the same name."""
        folder = self.workspace / MAPS
        if id_from(name) in WINDOWS_DEVICES:
            raise MapkitError(f'Windows cannot have a file called "{name}"', "choose another name")
        taken = {path.stem.lower() for path in folder.glob("*")}
        return inside(self.workspace, folder / f"{id_from(name[:60], taken)}.toml")

    def _maps(self) -> dict[str, Path]:
        # A folder with no `maps/` may be a home folder, which is too large to search.
        loose = (path for path in self.workspace.glob("*.toml") if path.name != "pyproject.toml")
        listed = maps_in(self.workspace) if (self.workspace / MAPS).is_dir() else sorted(loose)
        found = [path for path in listed if is_inside(self.workspace, path)]
        return {self.key(path): path for path in [*found, *filter(None, [self._chosen])]}


def _as_text(name: str) -> str:
    """A file's name with any bytes that are not UTF-8 spelt out, so that JSON can carry it."""
    return name.encode(errors="backslashreplace").decode()


def _summary(path: Path) -> Json:
    try:
        document = Document.open(path)
    except MapkitError as error:
        return {"title": _as_text(path.stem), "problem": _as_text(str(error))}
    board = document.board
    return {
        "title": _as_text(document.title),
        "regions": len(board.regions),
        "hex": bool(board.hex),
        "picture": board.picture is not None
        and is_inside(workspace_of(path), board.picture)
        and board.picture.is_file(),
    }
