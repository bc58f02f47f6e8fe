"""Files that are dropped on the page."""

import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from starlette.requests import Request

from mapkit.api.heightmaps import import_heightmap
from mapkit.api.pictures import import_picture
from mapkit.editor.actions.level import take_level
from mapkit.editor.actions.panels import Storey, with_new_panel
from mapkit.editor.arguments import BadRequest, Text
from mapkit.editor.jobs import report
from mapkit.editor.one_panel import panel_board
from mapkit.editor.previews import height_range
from mapkit.editor.workspace_bounds import inside
from mapkit.edits.on_panel import put_panel_map
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.files.history import history_folder
from mapkit.files.workspace import HEIGHTMAPS, PICTURES, workspace_of
from mapkit.model import Map, Sight, id_from

UPLOAD_BYTES = 500_000_000


async def chunks(request: Request, limit: int) -> AsyncIterator[bytes]:
    """A request's body. One past the limit is refused, whatever length it claims."""
    claimed = request.headers.get("content-length", "")
    refusal = BadRequest(413, f"this is past the limit of {limit / 1e6:g} MB", "send a smaller one")
    if claimed.isdecimal() and int(claimed) > limit:
        raise refusal
    async for chunk in request.stream():
        limit -= len(chunk)
        if limit < 0:
            raise refusal
        yield chunk


@asynccontextmanager
async def received(request: Request) -> AsyncIterator[Path]:
    """The body as a scratch file. Of the name that the browser gave, no folder is kept."""
    given = re.split(r"[/\\]", request.query_params.get("file", ""))[-1]
    stem, ending, *_ = *re.split(r"(\.[A-Za-z0-9]{1,5})\Z", given), ""
    with TemporaryDirectory(prefix="mapkit-") as folder:
        file = Path(folder, id_from(stem[:60] or "picture") + ending.lower())
        with file.open("wb") as stream:
            async for chunk in chunks(request, UPLOAD_BYTES):
                stream.write(chunk)
        try:
            yield file
        except MapkitError as error:
            error.file = given if error.file == file else error.file
            raise


def start_map(path: Path, file: Path, name: str, sight: Literal["geometry", "zones"]) -> None:
    inside(workspace_of(path), history_folder(path))  # Saving takes a lock there.
    document = Document.open_or_new(path)
    board, _ = take_picture(document.as_draft(), file)
    report("Saving", 0, 1)
    document.save(replace(board, name=name.strip() or None, sight=Sight(from_=sight), ledges=True))


def level_answers(request: Request) -> dict[str, Any]:
    """What the page asked about a 3D level, as arguments of `take_level`."""
    given = {key: request.query_params.get(key) for key in ("up", "unit", "without")}
    return {key: answer for key, answer in given.items() if answer}


def start_level_map(path: Path, file: Path, name: str, answers: dict[str, Any]) -> Sequence[str]:
    """Make a map from a 3D level, and give the notes of its import."""
    inside(workspace_of(path), history_folder(path))
    document = Document.open_or_new(path)
    board, notes = take_level(document.as_draft(), file, **answers)
    report("Saving", 0, 1)
    document.save(replace(board, name=name.strip() or None))
    return notes


def take_picture(
    document: Document, file: Path, *, panel: str | None = None
) -> tuple[Map, Sequence[str]]:
    _check_folder(document.path, PICTURES)
    imported = import_picture(document, file, panel=panel)
    return imported.board, imported.notes


def take_panel(
    document: Document, file: Path, *, name: Text | None, storey: Storey | None
) -> tuple[Map, Sequence[str]]:
    board, id_ = with_new_panel(document.board, name or file.stem, storey)
    return take_picture(document.changed(board), file, panel=id_)


def take_heightmap(
    document: Document, file: Path, *, panel: str | None = None
) -> tuple[Map, Sequence[str]]:
    _check_folder(document.path, HEIGHTMAPS)
    imported = import_heightmap(document, file, panel=panel)
    old, new = (panel_board(board, panel) for board in (document.board, imported.board))
    if not (new.heightmap and new.heightmap.levels) or _is_same_range(old, new):
        return imported.board, imported.notes
    # Once more, so that the notes are of the heightmap as it will be.
    unlevelled = replace(new, heightmap=replace(new.heightmap, levels=None, step=None))
    imported = import_heightmap(
        document.changed(put_panel_map(imported.board, panel, unlevelled)), file, panel=panel
    )
    note = "The old levels were for another range of heights, so they are chosen afresh."
    return imported.board, [*imported.notes, note]


def _is_same_range(old: Map, new: Map) -> bool:
    """Whether two heightmaps share at least half of the heights that they span."""
    try:
        lows, highs = zip(*(height_range(board) for board in (old, new)), strict=True)
    except MapkitError:  # The old one is gone, and nothing says what its levels meant.
        return False
    return bool(min(highs) - max(lows) >= (max(highs) - min(lows)) / 2)


def _check_folder(map_file: Path, name: str) -> None:
    workspace = workspace_of(map_file)
    inside(workspace, workspace / name)
