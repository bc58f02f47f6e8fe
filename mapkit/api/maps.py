"""Opening, saving and undoing maps."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files import history
from mapkit.files.disk import read_bytes
from mapkit.files.document import Document
from mapkit.files.workspace import MAPS, Where, current_workspace, find_map, find_maps, map_path
from mapkit.model import Map, id_from
from mapkit.model.slips import mend_slips

MapSource = Where | Map | Document
"""What a job works on. Only a path has its file rewritten: the editor gives a draft `Document`."""

Words = Iterable[str] | str


def load(map_file: Where) -> Map:
    """Read a map, given its path or its name under `maps/`."""
    return open_map(map_file).board


def save(board: Map, map_file: Where) -> None:
    """Write a map atomically. In an existing file only the lines that differ change."""
    board = mend_slips(board)
    if not isinstance(map_file, str | PathLike):
        hint = "give its path, or its name under maps/"
        raise MapkitError(f"a {type(map_file).__name__} is not a file to save in", hint)
    Document.open_or_new(map_path(map_file)).save(board)


def undo_map(map_file: Where) -> Path:
    """Take back mapkit's last rewrite of a map, and return the path that it then has."""
    if isinstance(map_file, Map):
        raise MapkitError("only a map file has a history", "keep the earlier Map, or give a path")
    _, path = history.undo(find_map(map_file))
    if b".turned" in read_bytes(path):
        from mapkit.files.turned_pictures import remake_turned

        remake_turned(Document.open(path).board)
    return path


def open_map(source: MapSource, *, create: bool = False) -> Document:
    """A `Map` becomes a draft in the current workspace, where its pictures and products go."""
    if isinstance(source, Document):
        return source
    if isinstance(source, Map):
        try:
            return Document.draft_of(mend_slips(source), nominal_path(source))
        except MapkitError as error:
            raise MapkitError(error.cause, error.hint) from None
    if not isinstance(source, str | PathLike):
        hint = "give a Map, such as a result's `.board`, or the path of a map file"
        raise MapkitError(f"a {type(source).__name__} is not a map", hint)
    return Document.open_or_new(map_path(source)) if create else Document.open(find_map(source))


@contextmanager
def working_on(source: MapSource, *, create: bool = False) -> Iterator[Document]:
    """Open a map for a job. Errors in the block that name no file are given the map's, if any."""
    document = open_map(source, create=create)
    try:
        yield document
    except MapkitError as error:
        if not isinstance(source, Map):
            error.file = error.file or document.path
        elif error.file in (None, document.path):
            error.file = error.line = None
        raise


def saved_path(document: Document) -> Path | None:
    """The file that a job has written, for its result."""
    return None if document.draft else document.path


def nominal_path(source: Path | Map | Document) -> Path:
    """Where a map is, or where a `Map` would be if it were saved under its name."""
    if isinstance(source, Map):
        return current_workspace() / MAPS / f"{id_from(str(source.name or 'board')[:60])}.toml"
    return source.path if isinstance(source, Document) else source


def list_places(places: MapSource | Iterable[MapSource]) -> list[MapSource]:
    """One place where several are wanted is a list of one."""
    return (
        list(places) if isinstance(places, Iterable) and not isinstance(places, str) else [places]
    )


def find_sources(places: MapSource | Iterable[MapSource]) -> list[Path | Map | Document]:
    """The maps that values, files, names and folders mean; by default, the workspace's."""
    given = list_places(places)
    sources: list[Path | Map | Document] = [] if given else [*find_maps(())]
    seen: set[Path] = set()
    for place in given:
        if isinstance(place, str | PathLike):
            paths = [path for path in find_maps([place]) if path not in seen]
            seen.update(paths)
            sources += paths
        else:
            sources.append(place if isinstance(place, Map) else open_map(place))
    return sources


def word_list(words: Words) -> list[str]:
    """One string where a list is wanted is a list of one."""
    return [words] if isinstance(words, str) else list(words)
