"""Bringing a heightmap into a map."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from mapkit.api.imported import Imported
from mapkit.api.maps import MapSource, saved_path, working_on
from mapkit.api.panels import choose_panel, lend_heightmap, run_on_panel
from mapkit.errors import MapkitError
from mapkit.files.disk import absolute
from mapkit.files.document import Document
from mapkit.files.height_formats.bands import Samples
from mapkit.files.height_formats.raw_layout import ByteOrder, RawLayout, SampleType
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size
from mapkit.files.samples import Flip, file_to_keep, read_samples
from mapkit.files.workspace import HEIGHTMAPS, keep_copy, workspace_of
from mapkit.geometry.transforms import fit_transform
from mapkit.hints import advise
from mapkit.model import Heightmap, Map
from mapkit.model.settings import Anchor

_HIGHEST = 1e15


def import_heightmap(
    map_file: MapSource,
    file: Path | str,
    *,
    levels: Sequence[float] | None = None,
    nodata: float | None = None,
    scale: float | None = None,
    offset: float | None = None,
    step: float | None = None,
    anchors: Sequence[Sequence[float]] = (),
    size: tuple[int, int] | None = None,
    sample_type: SampleType | None = None,
    byte_order: ByteOrder | None = None,
    flip: Flip | None = None,
    panel: str | None = None,
    storey: int | None = None,
) -> Imported:
    """Copy a heightmap into the workspace and name it in the map, which is made if need be.

    Settings that are not given stay as the map has them. `size`, `sample_type` and `byte_order`
    are for RAW. It is stored as PNG or TIFF, as is any heightmap that is flipped.
    """
    source = absolute(file)
    given = {
        "scale": scale,
        "offset": offset,
        "nodata": None if nodata is None or np.isnan(nodata) else nodata,
        "levels": None if levels is None else (levels[0], levels[1]),
        "step": step,
        "anchors": tuple((x, y, u, v) for x, y, u, v in anchors) or None,
    }
    given = {key: value for key, value in given.items() if value is not None}
    with working_on(map_file, create=True) as document:
        board, id_, notes = choose_panel(document.board, panel, storey, create=True)
        samples = read_samples(source, RawLayout(size, sample_type, byte_order), flip)
        job = partial(_import, source, samples, given, bool(flip))
        return run_on_panel(job, document, lend_heightmap(board, id_), id_, notes)


def _import(
    source: Path, samples: Samples, given: dict[str, Any], flipped: bool, document: Document
) -> Imported:
    height, width = samples.values.shape
    old, told = document.board.heightmap or Heightmap(source), []
    if samples.scale is not None and not given.keys() & {"scale", "offset"}:
        given = given | {"scale": samples.scale, "offset": samples.offset or 0}
        told.append("took the file's own scale, {scale:g}, and offset, {offset:g}".format(**given))
    if "anchors" not in given:
        old = replace(old, anchors=_same_ground(old, width, height))
    settings = replace(old, file=source, **given)
    # The settings are checked before anything is copied.
    board = document.changed(replace(document.board, heightmap=settings)).board
    _check(settings, samples.values)
    if not (board.size or board.picture or settings.anchors):
        # Or the heightmap would stretch anew whenever a region moved the board's edge.
        size = _frame(board, width, height) if board.regions else (width, height)
        board = replace(board, size=size)
    name, content = file_to_keep(source, samples.values, flipped=flipped)
    copy = keep_copy(workspace_of(document.path) / HEIGHTMAPS, name, content)
    board = document.save(replace(board, heightmap=replace(settings, file=copy))).board
    notes = (*samples.notes, *told, *_advice(board, settings, samples.values))
    return Imported(saved_path(document), copy, (width, height), notes, board)


def _same_ground(old: Heightmap, width: int, height: int) -> tuple[Anchor, ...]:
    """The map's anchors, which count the old heightmap's pixels, on one of this size."""
    try:
        rows, columns = read_samples(old.file).values.shape if old.anchors else (height, width)
    except MapkitError:  # The old file is gone, and this one takes its place.
        return old.anchors
    across, down = width / columns, height / rows
    if not 0.98 < across / down < 1.02:
        cause = f"the map's anchors are for a heightmap of {columns} × {rows}"
        raise MapkitError(cause, advise("renew-anchors"))
    return tuple((x, y, round(u * across, 3), round(v * down, 3)) for x, y, u, v in old.anchors)


def _frame(board: Map, width: int, height: int) -> tuple[float, float]:
    """Regions that fit on the heightmap were drawn on it; others have it stretched under them."""
    right, bottom = board_size(board)
    return (width, height) if right <= width and bottom <= height else (right, bottom)


def _check(settings: Heightmap, values: np.ndarray) -> None:
    anchors = np.array(settings.anchors)
    if settings.anchors and fit_transform(anchors[:, :2], anchors[:, 2:]) is None:
        cause = "the anchors coincide, lie in one line or cross over"
        raise MapkitError(cause, "give matching points that are far apart")
    known = values[np.isfinite(values) & (values != settings.nodata)]
    ends = (float(known.min()), float(known.max())) if known.size else ()
    if any(not abs(settings.offset + settings.scale * end) <= _HIGHEST for end in ends):
        cause = f"the scale and offset give heights past the limit of {_HIGHEST:g}"
        raise MapkitError(cause, advise("check-option", option="scale"))
    if (np.isnan(values) | (values == settings.nodata)).all():
        raise MapkitError("no pixel has a height", advise("check-nodata"), file=settings.file)


def _advice(board: Map, settings: Heightmap, samples: np.ndarray) -> Iterator[str]:
    heights = read_heights(board).values
    low, high, blank = np.nanmin(heights), np.nanmax(heights), np.isnan(heights).mean()
    yield f"heights run from {low:g} to {high:g}" + (f"; {blank:.0%} is no data" if blank else "")
    if settings.levels and not (low < settings.levels[1] and settings.levels[0] <= high):
        yield "all of the ground is on one level; " + advise("levels-are-heights")
    zero = (samples == 0).mean()
    if settings.nodata is None and 0.1 < zero < 1:
        yield f"{zero:.0%} of the samples are 0; if that means no ground, " + advise(
            "zero-is-nodata"
        )
    width, height = board_size(board)
    squash = width / height * samples.shape[0] / samples.shape[1]
    if not settings.anchors and not 0.98 < squash < 1.02:
        yield "it is stretched to fit a picture of another shape; if wrongly, " + advise(
            "give-anchors"
        )
