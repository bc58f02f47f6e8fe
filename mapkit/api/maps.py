"""Opening, saving and undoing maps."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files import history
from mapkit.files.document import Document
from mapkit.files.workspace import Where, find_map, map_path
from mapkit.model import Map


def load(map_file: Where) -> Map:
    """Read a map, given its path or its name under `maps/`."""
    return open_map(map_file).board


def save(board: Map, map_file: Where) -> None:
    """Write a map atomically. In an existing file only the lines that differ change."""
    Document.open_or_new(map_path(map_file)).save(board)


def undo_map(map_file: Where) -> Path:
    """Take back mapkit's last rewrite of a map, and return the map's path."""
    path = find_map(map_file)
    history.undo(path)
    return path


def open_map(map_file: Where) -> Document:
    return Document.open(find_map(map_file))


@contextmanager
def working_on(map_file: Where, *, create: bool = False) -> Iterator[Document]:
    """Open a map for a job. Errors in the block that name no file are given the map's."""
    document = Document.open_or_new(map_path(map_file)) if create else open_map(map_file)
    try:
        yield document
    except MapkitError as error:
        error.file = error.file or document.path
        raise
