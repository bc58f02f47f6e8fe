"""A map file in hand: its path, its text and its `Map`."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files import history
from mapkit.files.disk import locate, read_bytes
from mapkit.files.mapfile.reader import FORMAT, read_map
from mapkit.files.symlinks import follow_links
from mapkit.files.text import decode, encode_like
from mapkit.files.toml.positions import Positions
from mapkit.model import Map, limits


@dataclass(frozen=True)
class Document:
    """One state of a map file. `stored` is what the disk held when it was read, if anything.

    A `draft` is never written: saving it only gives the changed document.
    """

    path: Path
    content: bytes = field(repr=False)
    text: str = field(repr=False)
    board: Map = field(repr=False)
    positions: Positions = field(repr=False, compare=False)
    stored: bytes | None = field(repr=False)
    draft: bool = False

    @classmethod
    def open(cls, path: Path) -> "Document":
        content = read_bytes(path, limits.MAP_BYTES)
        return cls.parse(path, content, stored=content)

    @classmethod
    def open_or_new(cls, path: Path) -> "Document":
        """The map at a path, or an empty one that is not on disk until it is saved."""
        return cls.open(path) if path.exists() else cls.parse(path, b"format = %d\n" % FORMAT)

    @classmethod
    def draft_of(cls, board: Map, path: Path) -> "Document":
        """A map as if it had been saved at a path and read back, so it is checked as files are."""
        return cls.parse(path, b"format = %d\n" % FORMAT).as_draft().changed(board)

    @classmethod
    def parse(
        cls, path: Path, content: bytes, *, stored: bytes | None = None, label: str | None = None
    ) -> "Document":
        """Read bytes as if they were at a path. Messages call them `label`, if given."""
        path = follow_links(path)
        limits.within(len(content), limits.MAP_BYTES, "bytes", "simplify it", label or path)
        text = decode(content, label or path)
        positions = Positions(text)
        board = read_map(text, partial(locate, path.parent), label or path, positions)
        return cls(path, content, text, board, positions, stored)

    @property
    def title(self) -> str:
        return self.board.name or self.path.stem

    def as_draft(self) -> "Document":
        return replace(self, draft=True)

    def line(self, *key: str | int) -> int:
        """The line of a key such as `"regions", "roof", "zones"`, or of the table round it."""
        return self.positions.line(*key)

    def changed(self, board: Map) -> "Document":
        """This document as it would be with another map in it. Nothing is written."""
        if board == self.board and list(board.regions) == list(self.board.regions):
            return self
        from mapkit.files.mapfile.writer import write_map  # Most commands only read.

        try:
            text = write_map(self.text, self.board, board, self.path.parent)
            new = self.parse(self.path, encode_like(text, self.content), stored=self.stored)
        except MapkitError as error:
            # The line would be one of a text that nobody has seen.
            raise MapkitError(error.cause, error.hint, file=self.path) from None
        return replace(new, draft=self.draft)

    def save(self, board: Map | None = None, title: str = "") -> "Document":
        """Write this document, or another map into it, keeping the old text for `undo`.

        `title` is what undo will call the step. It refuses if something else has changed the
        file since it was read.
        """
        new = self if board is None else self.changed(board)
        if self.draft or new.content == self.stored:
            return new
        history.rewrite(self.path, self.stored, new.content, title)
        return Document(self.path, new.content, new.text, new.board, new.positions, new.content)
