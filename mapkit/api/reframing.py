"""Moving what is on a board when its picture is cropped, flattened or turned."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from mapkit.edits.camera import record_middle_row
from mapkit.edits.framing import reframe
from mapkit.errors import counted, listed
from mapkit.files.framing import Frame
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size
from mapkit.game.graph import border_lengths
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import corners, scaling, transform_points
from mapkit.model import Map

PAST_THE_EDGE = "now reach past its edge"


class Reframing(NamedTuple):
    """What was done to a picture of some size."""

    size: tuple[int, int]
    cut: Frame
    turn: Frame
    degrees: float = 0.0
    """How much further it was turned, if that was all."""


def follow_frame(board: Map, size: tuple[int, int], frame: Frame) -> tuple[Map, list[str]]:
    """Move what is on the board into the frame, if the board was laid out on this picture."""
    if not board.kind.has_own_shapes:
        return reframe(board, frame.matrix, frame.size), []
    if not (board.regions or board.walls or board.pits or board.picture):
        return replace(board, size=None), []
    old = board_size(board) if board.size or (board.picture and board.picture.is_file()) else size
    zoom = size[0] / old[0]
    if abs(old[1] * zoom - size[1]) > max(zoom, 1):
        note = f"the old picture was {old[0]:g} × {old[1]:g}, so the regions were left as they were"
        return reframe(board, np.eye(3), frame.size), [note] if board.regions else []
    matrix = frame.matrix @ scaling(zoom, zoom)
    if np.array_equal(matrix, np.eye(3)) and frame.size == old:
        return board, []
    if board.level:
        from mapkit.level3d.placing import anchor_level

        board = anchor_level(board)
    moved = _with_anchors(
        board, reframe(record_middle_row(board, old), matrix, frame.size), matrix, frame.size
    )
    moved = _scale_lengths(moved, zoom, frame.size[0] / size[0])
    return moved, list(_consequences(board, moved, frame.size)) if board.regions else []


def _consequences(old: Map, new: Map, size: tuple[int, int]) -> Iterator[str]:
    inside = shapely.box(0, 0, *size).buffer(new.tolerance)
    cut = sum(not inside.covers(region.shape.envelope) for region in new.regions.values())
    yield f"moved {counted(len(new.regions), 'region')} with the picture"
    if cut:
        yield f"{cut} {PAST_THE_EDGE}"
    # Stretching, or even rounding, can carry a gap across the tolerance.
    before, after = border_lengths(old).keys(), border_lengths(new).keys()
    for pairs, state in ((before - after, "no longer"), (after - before, "now")):
        if pairs:
            names = listed(f"{a}/{b}" for a, b in sorted(pairs))
            yield f"this changes play: {names} {state} share a border"


def _with_anchors(old: Map, new: Map, matrix: Floats, size: tuple[int, int]) -> Map:
    """Pin the heightmap to the same ground as before."""
    if not old.heightmap:
        return new
    points = corners(*size)
    to_heightmap = read_heights(old).matrix @ np.linalg.inv(matrix)
    anchors = np.hstack([points, transform_points(to_heightmap, points).round(3) + 0.0]).tolist()
    return replace(new, heightmap=replace(old.heightmap, anchors=tuple(map(tuple, anchors))))


def _scale_lengths(board: Map, zoom: float, share_of_width: float) -> Map:
    """Keep lengths in pixels as long on the ground, and the printed regions as large."""
    crack, width = board.sight.crack, board.print.width
    return replace(
        board,
        tolerance=round(board.tolerance * zoom, 3),
        sight=replace(board.sight, crack=crack and round(crack * zoom, 3)),
        print=replace(board.print, width=width and round(width * share_of_width, 2)),
    )
