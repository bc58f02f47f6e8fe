"""One open map: its file, the steps that can be redone, and what the page was last shown."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from mapkit.editor import jobs
from mapkit.editor.borders import BorderLines
from mapkit.editor.map_files import move_map, workspace_maps
from mapkit.editor.scene import Json, difference, scene_of, stamp
from mapkit.editor.workspace_bounds import inside, is_inside, require_in_workspace
from mapkit.errors import MapkitError
from mapkit.files import history
from mapkit.files.disk import read_bytes
from mapkit.files.document import Document
from mapkit.files.turned_pictures import remake_turned, remove_turned
from mapkit.hints import for_the_page
from mapkit.model import Map, limits
from mapkit.model.files import named_files

_OUTSIDE = "the change made outside the editor"
_GONE = "the map's file has been deleted, or moved out of the workspace"

Change = Callable[[Document], tuple[Map, Sequence[str]]]
"""Given a draft, it gives the map to save and notes for the designer."""
Tell = Callable[[Json], None]


@dataclass(frozen=True)
class _UndoneStep:
    """A whole text, so that redo gives back the same bytes."""

    title: str
    content: bytes
    path: Path


class Session:
    """All tabs on one map share its session. Each says which version it is looking at, or "any".

    Undo walks the history that `mapkit undo` does. Only what can be redone is kept here.
    """

    def __init__(self, path: Path, workspace: Path) -> None:
        self._workspace = workspace
        self.document = Document.open(path)
        self._lock = Lock()
        self._last_step: history.Step | None = None
        self._before_last_step: bytes | None = None
        self._path_before = path
        self._undone: list[_UndoneStep] = []
        self._unreadable: tuple[bytes | None, MapkitError] | None = None
        self._borders = BorderLines()
        self._inode = 0
        self._scene = self._draw_scene()

    def look(self, version: str = "") -> Json:
        """The whole scene, or nothing if the page has it already."""
        # A page that only checks for news must not wait for a slow edit.
        if not self._lock.acquire(blocking=not version):
            return {}
        try:
            self._catch_up()
            return {} if version == self._scene["version"] else {"scene": self._scene}
        finally:
            self._lock.release()

    def edit(self, version: str, title: str, change: Change, tell: Tell | None = None) -> Json:
        """Make and save a change, and say how the scene differs. A refusal changes nothing.

        Rewriting a long file takes longer than all the rest, so `tell` is told how the board will
        look before that. What is returned is then the difference from what it was told.
        """
        with self._lock:
            self._require_version(version)
            old = self.document
            result, notes = change(old.as_draft())
            jobs.report("Saving", 0, 1)  # A job that was stopped in its last step ends here.
            shown = self._scene
            if tell and _evidence(result) == _evidence(old.board):
                shown = shown | scene_of(result, old.path, self._borders, (old.board, shown))
                tell({"patch": difference(self._scene, shown)})
            self.document = old.save(result, title)
            if self.document.content != old.content:
                self._undone.clear()
            return self._redraw(old, shown, notes)

    def undo(self, version: str) -> Json:
        with self._lock:
            self._require_version(version)
            old = self.document
            if self._last_step is None:
                raise MapkitError("there is nothing to undo")
            inside(self._workspace, history.history_folder(self._path_before))
            step, path = history.undo(old.path, old.content)
            self.document = Document.open(path)
            self._undone.append(_UndoneStep(step.title, old.content, old.path))
            return self._redraw(old, self._scene, [f"Undo: {step.title}"])

    def redo(self, version: str) -> Json:
        with self._lock:
            self._require_version(version)
            if not self._undone:
                raise MapkitError("there is nothing to redo")
            old, step = self.document, self._undone[-1]
            again = Document.parse(old.path, step.content, stored=old.stored)
            self.document = again.save(title=step.title)
            self._undone.pop()
            if step.title == history.RENAMING:
                self._move_to(step.path)
            return self._redraw(old, self._scene, [f"Redo: {step.title}"])

    def rename(self, target: Path, name: str) -> None:
        """Give the map a new title and file, as one step."""
        with self._lock:
            self._require_readable()
            old = self.document
            inside(self._workspace, history.history_folder(target))
            self.document = old.save(replace(old.board, name=name), history.RENAMING)
            self._undone.clear()
            if self.document.content != old.content and (step := self._find_last_step()):
                history.note_rename(old.path, step)
            self._move_to(target)
            self._scene = self._draw_scene()

    def current_draft(self) -> Document:
        """The map as its file has it now, for a job that must not write it."""
        with self._lock:
            self._catch_up()
            if self._unreadable:
                raise self._unreadable[1]
            return self.document.as_draft()

    def _move_to(self, target: Path) -> None:
        """Read the map again, from another file if no other map has taken that."""
        path = self.document.path
        if not target.exists():
            move_map(self._workspace, path, target)
            path = target
        self.document = Document.open(path)

    def _follow_moved_file(self) -> None:
        """Another program may have renamed the file. A map that only reads the same is not it."""
        old, step = self.document, self._last_step
        with suppress(MapkitError):  # `mapkit undo` may have taken a renaming back.
            path = inside(self._workspace, self._path_before)
            if step and history.is_renamed_back(path, step):
                self.document = Document.open(path)
                again = [*self._undone, _UndoneStep(step.title, old.content, old.path)]
                self._undone = again if self.document.content == self._before_last_step else []
                return
        for path in workspace_maps(self._workspace):
            with suppress(OSError, MapkitError):
                if path.stat().st_ino == self._inode and read_bytes(path) == old.content:
                    move_map(self._workspace, old.path, path)
                    self.document = Document.open(path)

    def _require_readable(self) -> None:
        self._catch_up()
        if self._unreadable:
            raise MapkitError("the map file cannot be read just now", str(self._unreadable[1]))
        inside(self._workspace, history.history_folder(self.document.path))

    def _require_version(self, version: str) -> None:
        self._require_readable()
        if version not in (self._scene["version"], "any"):
            cause = "the map was changed elsewhere a moment ago, so this edit was not made"
            raise MapkitError(cause, "the page now shows that change; make yours again")

    def _catch_up(self) -> None:
        """Take in what has happened to the file. That is a step too, so no text is ever lost."""
        if not (self._unreadable or self.document.path.exists()):
            self._follow_moved_file()
        old, content = self.document, None
        with suppress(MapkitError):
            content = read_bytes(inside(self._workspace, old.path), limits.MAP_BYTES)
        if content == old.content:
            self._unreadable = None
        elif not self._unreadable or self._unreadable[0] != content:
            try:
                path = inside(self._workspace, old.path)
                if not path.exists():
                    raise MapkitError(_GONE, "if it was deleted here, All maps can bring it back")
                self.document, self._unreadable = Document.open(path), None
            except MapkitError as error:
                self._unreadable = content, error
            else:
                with suppress(MapkitError):  # The next edit says what is wrong with the history.
                    self._record_outside_change(old)
                with suppress(MapkitError):  # An older text may name a turn that was cleared away.
                    remake_turned(require_in_workspace(self.document).board)
        if self._version() != self._scene["version"]:
            self._scene = self._draw_scene()

    def _record_outside_change(self, old: Document) -> None:
        undone, self._undone = self._undone, []
        inside(self._workspace, history.history_folder(old.path))
        if self._last_step and history.is_taken_back(old.path, self._last_step):
            # If anything has followed `mapkit undo`, a redo would write over it.
            if self.document.content == self._before_last_step:
                self._undone = [*undone, _UndoneStep(self._last_step.title, old.content, old.path)]
        elif self._find_last_step() in (None, self._last_step):  # Else a command has recorded it.
            history.record_step(old.path, old.content, self.document.content, _OUTSIDE)

    def _find_last_step(self) -> history.Step | None:
        path = self.document.path
        if not is_inside(self._workspace, history.history_folder(path)):
            return None
        return history.last_step(path, self.document.content)

    def _redraw(self, old: Document, shown: Json, notes: Sequence[str]) -> Json:
        self._follow_turns(old.board, self.document.board)
        self._scene = self._draw_scene()
        return {"patch": difference(shown, self._scene), "notes": [*map(for_the_page, notes)]}

    def _follow_turns(self, old: Map, new: Map) -> None:
        """Keep on disk the turned pictures that are in use, and no others."""
        if (old.picture, old.panels) != (new.picture, new.panels):
            with suppress(MapkitError):  # Lint reports a picture that is missing.
                remake_turned(require_in_workspace(self.document).board)
                remove_turned(
                    require_in_workspace(replace(self.document, board=old)).board,
                    new,
                    workspace_maps(self._workspace),
                )

    def _draw_scene(self) -> Json:
        with suppress(OSError):
            self._inode = self.document.path.stat().st_ino
        self._last_step, self._before_last_step = self._find_last_step(), None
        self._path_before = self.document.path
        if self._last_step:
            self._path_before = history.path_before(self.document.path, self._last_step)
            with suppress(MapkitError):  # A command has just taken it back.
                self._before_last_step = read_bytes(self._last_step.entry)
        return scene_of(self.document.board, self.document.path, self._borders) | {
            "version": self._version(),
            "steps": self._last_step.number + 1 if self._last_step else 0,
            "undo": self._last_step.title if self._last_step else None,
            "redo": self._undone[-1].title if self._undone else None,
            "problem": str(self._unreadable[1]) if self._unreadable else None,
            "gone": bool(self._unreadable and self._unreadable[1].cause == _GONE),
        }

    def _version(self) -> str:
        board = self.document.board
        evidence = [stamp(file) for file in named_files(board)]
        state = repr((evidence, self._last_step, self._unreadable, self.document.path)).encode()
        return hashlib.sha256(self.document.content + state).hexdigest()[:16]


def _evidence(board: Map) -> object:
    """What the page fetches images of, and so must not hear of before it is saved."""
    return board.picture, board.heightmap, board.size, board.panels
