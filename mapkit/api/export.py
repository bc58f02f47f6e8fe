"""Exporting a map as GeoJSON, a web page or a virtual table, and restoring one from GeoJSON."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from mapkit.api.maps import MapSource, working_on
from mapkit.errors import MapkitError, shown
from mapkit.files.disk import absolute, read_bytes, write_bytes
from mapkit.files.document import Document
from mapkit.files.drawings.exported import Exported, export_geojson, restore_map
from mapkit.files.drawings.pictures import local_file
from mapkit.files.level3d.copies import LEVELS, keep_level
from mapkit.files.level3d.reading import read_level
from mapkit.files.level3d.storeys import read_storeys
from mapkit.files.matches.reading import read_match
from mapkit.files.pictures import picture_size
from mapkit.files.roster.reader import read_roster
from mapkit.files.samples import read_samples
from mapkit.files.workspace import (
    HEIGHTMAPS,
    MATCHES,
    PICTURES,
    ROSTERS,
    Where,
    keep_copy,
    output_path,
    workspace_of,
)
from mapkit.hints import advise
from mapkit.model import Map
from mapkit.model.files import FileKey, files_by_key
from mapkit.progress import Progress, silent

_ENDINGS = (".geojson", ".json")


class _FileKind(NamedTuple):
    """Only a file that `read` accepts is ever copied into `folder`."""

    noun: str
    folder: str
    read: Callable[[Path], object]


def _read_font(path: Path) -> object:
    from mapkit.render.shaping import open_font

    return open_font(path)


_KINDS: dict[str | int, _FileKind] = {
    "picture": _FileKind("picture", PICTURES, picture_size),
    "symbol": _FileKind("picture", PICTURES, picture_size),
    "heightmap": _FileKind("heightmap", HEIGHTMAPS, read_samples),
    "level": _FileKind("level", LEVELS, read_level),
    "storeys": _FileKind("list of storeys", LEVELS, lambda path: read_storeys(path, np.eye(3))),
    "font": _FileKind("font", "fonts", _read_font),
    "roster": _FileKind("roster", ROSTERS, read_roster),
    "matches": _FileKind("match", MATCHES, read_match),
}
"""By the key or the table that names the file. Any other file is taken to be a picture."""


def export_map(
    map_file: MapSource,
    output: Path | str | None = None,
    *,
    for_: Literal["tabletop"] | None = None,
    url: str | None = None,
    roster: Where | None = None,
    progress: Progress = silent,
    warn: Callable[[str], None] = lambda _: None,
) -> Path:
    """Write a whole map, by default as GeoJSON to `output/NAME.geojson`, and return its path.

    A name that ends in `.html` gives a web page to play on. `for_="tabletop"` fills a folder with
    pictures and a Tabletop Simulator save, which looks for them under `url`. Both have the cards of
    the `roster`, and tell `warn` of anything that they lack.
    """
    if for_ not in (None, "tabletop"):
        raise MapkitError(f'mapkit cannot export for "{for_}"', 'it can for "tabletop"')
    with working_on(map_file) as document:
        usual = "-tabletop" if for_ else _ENDINGS[0]
        path = absolute(output) if output else output_path(document.path, usual)
        is_page = not for_ and path.suffix.lower() in (".html", ".htm")
        if url is not None and not for_:
            raise MapkitError("only a virtual table's pictures have a web address", "leave it out")
        if for_ or is_page:
            from mapkit.api.publish import write_tabletop, write_web_page

            if is_page:
                warnings = write_web_page(document, path, roster, progress)
            else:
                warnings = write_tabletop(document, path, url, roster, progress)
            for warning in warnings:
                warn(warning)
        elif path.suffix.lower() not in _ENDINGS:
            hint = "end its name in .geojson or .html; " + advise("print-instead")
            raise MapkitError("a map is exported as GeoJSON or a web page", hint, file=path)
        elif roster is not None:
            raise MapkitError("GeoJSON does not depend on the roster", "leave it out")
        else:
            write_bytes(path, export_geojson(document.board, path.parent).encode())
    return path


def restore(export: Exported, source: Path, document: Document) -> tuple[Map, list[str]]:
    """Save an exported map into a document, with the files that it names in the workspace."""
    workspace, old = workspace_of(document.path), document.board
    had, notes = files_by_key(old), list[str]()

    def bring_in(key: FileKey, reference: str) -> Path:
        kind = next((_KINDS[part] for part in reversed(key) if part in _KINDS), _KINDS["picture"])
        try:
            path = local_file(reference, source.parent)
            kind.read(path)
        except MapkitError as error:
            name = reference.replace("\\", "/").rstrip("/.").rpartition("/")[2] or kind.noun
            path = had.get(key, workspace / kind.folder / name)
            then = "the map has" if key in had else "put it at"
            notes.append(
                f'the {kind.noun} "{reference}" was not taken: {error.cause}; {then} {shown(path)}'
            )
            return path
        if path.is_relative_to(workspace):
            return path
        if kind is _KINDS["level"]:  # It may need the files beside it.
            return keep_level(workspace, read_level(path).links)
        return keep_copy(workspace / kind.folder, path.name, read_bytes(path))

    board = restore_map(export, bring_in)
    picture, heightmap = board.picture or old.picture, board.heightmap or old.heightmap
    return document.save(replace(board, picture=picture, heightmap=heightmap)).board, notes
