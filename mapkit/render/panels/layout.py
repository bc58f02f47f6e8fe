"""All the panels of a board moved apart, as one map that is drawn like any other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

import numpy as np
import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from mapkit.edits.framing import reframe
from mapkit.files.pictures import board_size
from mapkit.geometry.shapes import XY, repair_shape
from mapkit.geometry.transforms import shift
from mapkit.model import Map
from mapkit.model.panels import has_panels, panel_maps
from mapkit.render.backdrop import kept_part
from mapkit.render.panels.packing import pack
from mapkit.render.panels.titles import find_title_places, title_block
from mapkit.render.scale import print_width
from mapkit.render.scene import Box

MARGIN = 13.0
"""Millimetres of a panel's picture that are kept round its regions."""

_pack = lru_cache(maxsize=8)(pack)


@dataclass(frozen=True)
class Piece:
    """A panel in its place. `crop` and `title` are in the laid-out pixels, moved by `shift`."""

    shift: XY
    picture: Path | None
    size: tuple[float, float]
    crop: Polygon
    title: Box
    is_still: bool


@dataclass(frozen=True)
class LaidOut(Map):
    """Its shapes have moved with their panels, and keep their `panel`. A link's `at` has not.

    `displaced` are the panels whose own `at` would have put them on another.
    """

    source: Map = field(default_factory=Map)
    pieces: Mapping[str | None, Piece] = field(default_factory=dict)
    displaced: tuple[str, ...] = ()


def side_by_side(board: Map, width: float | None = None) -> Map:
    """The board with its panels apart, as they print at a width. One picture stays as it is."""
    if isinstance(board, LaidOut) or not has_panels(board):
        return board
    size = board_size(board)
    scale = (width or print_width(board)) / size[0]
    panels = {id_: alone for id_, alone in panel_maps(board).items() if alone.regions}
    crops = {id_: _crop(alone, scale, whole=id_ is not None) for id_, alone in panels.items()}
    blocks = {id_: title_block(board, id_) for id_ in panels}
    titles = {
        id_: find_title_places((b.width, b.height), crops[id_])[0] for id_, b in blocks.items()
    }
    prints = {id_: crops[id_] | shapely.box(*titles[id_]) for id_ in panels}
    fixed = dict(_fixed_shifts(board, panels, scale))
    shifts = _pack(
        tuple(prints.values()),
        tuple(fixed.get(id_) for id_ in panels),
        tuple(_ties(board, list(panels), scale)),
        board.print.paper,
    )
    pieces, parts = {}, {key: dict(getattr(board, key)) for key in ("regions", "walls", "pits")}
    passages: dict[tuple[str, str], Any] = {}
    for (id_, alone), (x, y) in zip(panels.items(), shifts, strict=True):
        by = x / scale, y / scale
        crop, title = (
            affinity.affine_transform(shape, (1 / scale, 0, 0, 1 / scale, *by))
            for shape in (crops[id_], shapely.box(*titles[id_]))
        )
        picture, is_still = _picture(board, id_, alone), alone.camera is not None
        pieces[id_] = Piece(by, picture, board_size(alone), crop, title.bounds, is_still)
        moved = reframe(replace(alone, camera=None), shift(*by), (1, 1))
        passages |= {link.between: link.under for link in moved.links}
        for key, table in parts.items():
            table |= {k: replace(part, panel=id_) for k, part in getattr(moved, key).items()}
    keys: dict[str, Any] = {one.name: getattr(board, one.name) for one in fields(Map)}
    links = tuple(replace(link, under=passages.get(link.between)) for link in board.links)
    keys |= {**parts, "links": links, "size": size}
    wanted = (id_ for id_, panel in board.panels.items() if panel.at and id_ in panels)
    displaced = tuple(id_ for id_ in wanted if id_ not in fixed)
    return LaidOut(**keys, source=board, pieces=pieces, displaced=displaced)


def pieces_of(board: Map) -> Mapping[str | None, Piece]:
    return board.pieces if isinstance(board, LaidOut) else {}


def shift_of(board: Map, panel: str | None) -> XY:
    """How far what is on a panel has moved, in a board that `side_by_side` gave."""
    piece = pieces_of(board).get(panel)
    return piece.shift if piece else (0.0, 0.0)


def _ground_of(alone: Map) -> BaseGeometry:
    """All that one panel prints but its labels, in its own pixels."""
    shapes = [
        repair_shape(r.shape) or r.shape.convex_hull.buffer(1) for r in alone.regions.values()
    ]
    for region in alone.regions.values():
        if region.inset:
            middle = region.shape.envelope.centroid
            x, y = np.subtract(region.inset, (middle.x, middle.y))
            shapes.append(affinity.translate(repair_shape(region.shape), x, y))
    return shapely.union_all(shapes)


def _crop(alone: Map, scale: float, *, whole: bool) -> Polygon:
    """In millimetres. Other panels may tuck into its bays, unless it is to be `whole`."""
    ground = affinity.scale(_ground_of(alone), scale, scale, origin=(0, 0))
    if alone.camera and alone.picture and alone.print.background != "none":
        across, down = board_size(alone)
        frame = shapely.box(0, 0, across * scale, down * scale)
        return shapely.box(*(frame | ground.envelope).bounds)
    kept = kept_part(alone.picture, repair_shape(ground.buffer(1)))
    crop = ground if whole else kept.buffer(MARGIN - 1, 4)
    if isinstance(crop, Polygon) and not whole:
        return crop
    return cast(Polygon, ground.convex_hull.buffer(MARGIN, 6))


def _picture(board: Map, id_: str | None, alone: Map) -> Path | None:
    """The main picture shows what lies over it, but not what lies under it."""
    is_under = id_ is not None and (board.storey(id_) or 0) < 0
    return board.panels[id_ or ""].picture if is_under else alone.picture


def _fixed_shifts(
    board: Map, panels: Mapping[str | None, Map], scale: float
) -> Iterator[tuple[str | None, XY]]:
    """The main picture, and each panel that the designer has put clear of those before it."""
    taken: list[BaseGeometry] = []
    for id_, alone in panels.items():
        at = (0.0, 0.0) if id_ is None else board.panels[id_].at if id_ in board.panels else None
        ground = at and affinity.translate(_ground_of(alone), *at)
        if at and ground and not any(ground.dwithin(other, board.tolerance) for other in taken):
            taken.append(ground)
            yield id_, (at[0] * scale, at[1] * scale)


def _ties(board: Map, ids: list[str | None], scale: float) -> Iterator[tuple[int, XY, int, XY]]:
    """The two ends of each link between panels, which had best print near each other."""
    for link in board.links:
        ends = [board.regions[id_] for id_ in link.between if id_ in board.regions]
        if len({end.panel for end in ends}) == 2:
            a, b = (np.reshape(end.shape.bounds, (2, 2)).mean(axis=0) * scale for end in ends)
            yield ids.index(ends[0].panel), (a[0], a[1]), ids.index(ends[1].panel), (b[0], b[1])
