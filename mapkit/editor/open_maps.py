"""The maps of the workspace that the editor serves."""

from pathlib import Path
from threading import Lock

from mapkit.api.painting import is_painted
from mapkit.editor import map_files
from mapkit.editor.arguments import BadRequest, Text
from mapkit.editor.scene import Json
from mapkit.editor.session import Session
from mapkit.editor.workspace_bounds import inside, is_inside
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.workspace import MAPS, WINDOWS_DEVICES, workspace_of
from mapkit.model import id_from
from mapkit.model.panels import panel_map


class OpenMaps:
    """A map is known by its path from the workspace, which is looked up and never joined on."""

    def __init__(self, workspace: Path, chosen: Path | None = None) -> None:
        self.workspace, self._chosen = workspace, chosen
        self._sessions: dict[str, Session] = {}
        self._lock = Lock()

    def key(self, path: Path) -> str:
        return _as_text(path.relative_to(self.workspace).as_posix())

    def session(self, key: str) -> Session:
        """A page may still know a map by the file that it had before it was renamed."""
        with self._lock:
            sessions = self._sessions
            moved_here = (s for s in sessions.values() if self.key(s.document.path) == key)
            known = next(moved_here, None) or sessions.get(key)
            if known is None or (self.key(known.document.path) != key and key in self._maps()):
                known = Session(self._path_of(key), self.workspace)
            sessions[key] = known
            return known

    def listing(self) -> list[Json]:
        return [{"file": key} | _summary(path) for key, path in self._maps().items()]

    def deleted(self) -> list[Json]:
        found = map_files.deleted_maps(self.workspace).items()
        return [{"deletion": number, "file": _as_text(path.as_posix())} for number, path in found]

    def new_path(self, name: str, beside: Path | None = None) -> Path:
        """Where a new map of this name goes, beside any other of the same name."""
        folder = beside.parent if beside else self.workspace / MAPS
        if id_from(name) in WINDOWS_DEVICES:
            raise MapkitError(f'Windows cannot have a file called "{name}"', "choose another name")
        taken = {path.stem.lower() for path in folder.glob("*")}
        return self._vacate(folder / f"{id_from(name[:60], taken)}.toml")

    def rename(self, *, file: str, name: Text) -> Path:
        path, name = self._path_of(file), _require_name(name)
        others = {file.stem.lower() for file in path.parent.glob("*") if file != path}
        stays = path.stem.lower() in (id_from(name[:60]), id_from(name[:60], others))
        target = path if stays else self.new_path(name, path)
        self.session(file).rename(target, name)
        return target

    def copy(self, *, file: str, name: Text) -> Path:
        path, name = self._path_of(file), _require_name(name)
        target = self.new_path(name, path)
        map_files.copy_map(self.workspace, path, target, name)
        return target

    def delete(self, *, file: str) -> Path:
        path = self._path_of(file)
        is_chosen = self._chosen_now() == path
        map_files.delete_map(self.workspace, path)
        self._chosen = None if is_chosen else self._chosen
        return path

    def restore(self, *, deletion: str) -> Path:
        """A deleted map goes back where it was, or beside a map that has taken its place."""
        place = map_files.deleted_maps(self.workspace).get(deletion)
        if place is None:
            raise MapkitError("this map is not among the deleted ones", "reload the page")
        path = self.workspace / place
        target = self.new_path(path.stem, path) if path.exists() else self._vacate(path)
        map_files.restore_map(self.workspace, deletion, target)
        return target

    def _vacate(self, path: Path) -> Path:
        """Forget a map that was here, or its text would be a step in the next one's history."""
        with self._lock:
            sessions = self._sessions.items()
            self._sessions = {k: s for k, s in sessions if s.document.path != path}
        return inside(self.workspace, path)

    def _path_of(self, key: str) -> Path:
        if path := self._maps().get(key):
            return path
        raise BadRequest(404, "there is no such map in this workspace", "choose another")

    def _chosen_now(self) -> Path | None:
        """The map that the editor was started on may lie anywhere, and may have been renamed."""
        session = self._chosen and self._sessions.get(self.key(self._chosen))
        return session.document.path if session else self._chosen

    def _maps(self) -> dict[str, Path]:
        found = [*map_files.workspace_maps(self.workspace), *filter(None, [self._chosen_now()])]
        return {self.key(path): path for path in found}


def _require_name(name: str) -> str:
    if not name.strip():
        raise MapkitError("a map needs a name", "type one")
    return name.strip()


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
        "picture": is_inside(workspace_of(path), board.picture) and board.picture.is_file()
        if board.picture
        else is_painted(panel_map(board, None)),
    }
