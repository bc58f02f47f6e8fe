"""Finding, renaming, copying and deleting map files. A deleted one is kept under `.mapkit/`."""

import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from shutil import rmtree

from mapkit.editor.workspace_bounds import inside, is_inside
from mapkit.errors import MapkitError
from mapkit.files import history
from mapkit.files.disk import write_bytes
from mapkit.files.document import Document
from mapkit.files.history import history_folder, move_history
from mapkit.files.turned_pictures import remake_turned
from mapkit.files.workspace import MAPS, maps_in

_HISTORY = ".undo"


def workspace_maps(workspace: Path) -> list[Path]:
    # A folder with no `maps/` may be a home folder, which is too large to search.
    loose = (path for path in workspace.glob("*.toml") if path.name != "pyproject.toml")
    listed = maps_in(workspace) if (workspace / MAPS).is_dir() else sorted(loose)
    return [path for path in listed if is_inside(workspace, path)]


def move_map(workspace: Path, path: Path, target: Path) -> None:
    for file in (path, target):
        inside(workspace, history_folder(file))
    history.move_map(path, target)


def copy_map(workspace: Path, path: Path, target: Path, name: str) -> None:
    """The copy keeps the comments, and shares the pictures."""
    inside(workspace, history_folder(target))
    copy = Document.parse(target, Document.open(path).content)
    copy.save(replace(copy.board, name=name))


def delete_map(workspace: Path, path: Path) -> None:
    steps = inside(workspace, history_folder(path))
    folder = _bin(workspace) / str(time.time_ns())
    kept = folder / path.relative_to(workspace)
    write_bytes(workspace / ".mapkit" / ".gitignore", b"*\n")
    kept.parent.mkdir(parents=True)
    path.rename(kept)
    move_history(steps, folder / _HISTORY)


def deleted_maps(workspace: Path) -> dict[str, Path]:
    """Each deletion's number, the latest first, with the map's path from the workspace."""
    found = {}
    with suppress(MapkitError):
        for folder in sorted(_bin(workspace).glob("[0-9]*"), reverse=True):
            for file in folder.rglob("*.[tT][oO][mM][lL]"):
                found[folder.name] = file.relative_to(folder)
    return found


def restore_map(workspace: Path, deletion: str, target: Path) -> None:
    folder = _bin(workspace) / deletion
    steps = inside(workspace, history_folder(target))
    target.parent.mkdir(parents=True, exist_ok=True)
    inside(workspace, folder / deleted_maps(workspace)[deletion]).rename(target)
    move_history(folder / _HISTORY, steps)
    rmtree(folder)
    with suppress(MapkitError):  # The start page says what is wrong with it.
        remake_turned(Document.open(target).board)


def _bin(workspace: Path) -> Path:
    return inside(workspace, workspace / ".mapkit" / "deleted")
