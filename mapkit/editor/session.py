"""One open map: its file, the steps that can be undone, and what the page was last shown."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from mapkit.editor.borders import BorderLines
from mapkit.editor.scene import Json, difference, scene_of, stamp
from mapkit.editor.wording import for_the_page
from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes
from mapkit.files.document import Document
from mapkit.model import Map, limits

_OUTSIDE = "the change made outside the editor"

Change = Callable[[Document], tuple[Map | Document, Sequence[str]]]
"""Gives the map to save, or the document that it has saved itself, and notes for the designer."""
Tell = Callable[[Json], None]


@dataclass(frozen=True)
class _Step:
    """A whole text, so that undo gives back the same bytes."""

    title: str
    content: bytes


class Session:
    """All tabs on one map share its session. Each says which version it is looking at."""

    def __init__(self, path: Path) -> None:
        self.document = Document.open(path)
        self._lock = Lock()
        self._done: list[_Step] = []
        self._undone: list[_Step] = []
        self._unreadable: tuple[bytes | None, MapkitError] | None = None
        self._borders = BorderLines()
        self._scene = self._drawn()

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
            self._insist_on(version)
            old = self.document
            result, notes = change(old)
            shown = self._scene
            if tell and isinstance(result, Map) and _evidence(result) == _evidence(old.board):
                shown = shown | scene_of(result, old.path, self._borders)
                tell({"patch": difference(self._scene, shown)})
            self.document = old.save(result) if isinstance(result, Map) else result
            if self.document.content != old.content:
                self._done.append(_Step(title, old.content))
                self._undone.clear()
            return self._redrawn(shown, notes)

    def undo(self, version: str) -> Json:
        return self._step(version, self._done, self._undone, "undo")

    def redo(self, version: str) -> Json:
        return self._step(version, self._undone, self._done, "redo")

    def _step(self, version: str, source: list[_Step], target: list[_Step], verb: str) -> Json:
        with self._lock:
            self._insist_on(version)
            if not source:
                raise MapkitError(f"there is nothing to {verb}")
            old, step = self.document, source[-1]
            self.document = Document.parse(old.path, step.content, stored=old.stored).save()
            target.append(replace(source.pop(), content=old.content))
            return self._redrawn(self._scene, [f"{verb.capitalize()}: {step.title}"])

    def _insist_on(self, version: str) -> None:
        self._catch_up()
        if self._unreadable:
            raise MapkitError("the map file cannot be read just now", str(self._unreadable[1]))
        if version != self._scene["version"]:
            cause = "the map was changed elsewhere a moment ago, so this edit was not made"
            raise MapkitError(cause, "the page now shows that change; make yours again")

    def _catch_up(self) -> None:
        """Take in what has happened to the file. That is a step too, so no text is ever lost."""
        old, content = self.document, None
        with suppress(MapkitError):
            content = read_bytes(old.path, limits.MAP_BYTES)
        if content == old.content:
            self._unreadable = None
        elif not self._unreadable or self._unreadable[0] != content:
            try:
                self.document, self._unreadable = Document.open(old.path), None
            except MapkitError as error:
                self._unreadable = content, error
            else:
                self._done.append(_Step(_OUTSIDE, old.content))
                self._undone.clear()
        if self._version() != self._scene["version"]:
            self._scene = self._drawn()

    def _redrawn(self, shown: Json, notes: Sequence[str]) -> Json:
        self._scene = self._drawn()
        return {"patch": difference(shown, self._scene), "notes": [*map(for_the_page, notes)]}

    def _drawn(self) -> Json:
        return scene_of(self.document.board, self.document.path, self._borders) | {
            "version": self._version(),
            "undo": self._done[-1].title if self._done else None,
            "redo": self._undone[-1].title if self._undone else None,
            "problem": str(self._unreadable[1]) if self._unreadable else None,
        }

    def _version(self) -> str:
        board = self.document.board
        evidence = stamp(board.picture), stamp(board.heightmap.file if board.heightmap else None)
        state = repr((evidence, len(self._done), self._unreadable)).encode()
        return hashlib.sha256(self.document.content + state).hexdigest()[:16]


def _evidence(board: Map) -> object:
    """What the page fetches images of, and so must not hear of before it is saved."""
    return board.picture, board.heightmap, board.size
