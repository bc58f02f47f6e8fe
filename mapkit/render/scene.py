"""What the writers draw: plain shapes and text, in millimetres, with x right and y down."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from mapkit.geometry.shapes import XY, Floats
from mapkit.render.palette import INK

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

Font = Literal["regular", "bold", "title"]
Anchor = Literal["start", "middle", "end"]

POINT = 25.4 / 72
"""Millimetres in a typographer's point."""


@dataclass(frozen=True)
class Shape:
    """Areas or lines. Colours are like `#d62728`; lines have round ends and corners."""

    geometry: BaseGeometry
    fill: str | None = None
    stroke: str | None = None
    weight: float = 0.2
    opacity: float = 1.0
    dash: tuple[float, ...] = ()


@dataclass(frozen=True)
class Disc:
    at: XY
    radius: float
    fill: str | None = None
    stroke: str | None = None
    weight: float = 0.2
    opacity: float = 1.0


@dataclass(frozen=True)
class Text:
    """One line, with `at` on its baseline. `size` is the em, and `halo` a white rim's width."""

    at: XY
    text: str
    size: float = 3.2
    colour: str = INK
    font: Font = "regular"
    anchor: Anchor = "start"
    halo: float = 0.0
    tracking: float = 0.0


@dataclass(frozen=True)
class Picture:
    """A JPEG stretched over a box. A file stores it once, however often it is drawn."""

    jpeg: bytes = field(repr=False)
    box: Box


@dataclass(frozen=True)
class Group:
    """Items scaled, turned clockwise by degrees, then shifted, and cut off at `clip` where it lies.

    Groups with one `shared` name have the same opaque shapes, which a file stores once.
    """

    items: Sequence["Item"]
    shift: XY = (0.0, 0.0)
    scale: float = 1.0
    turn: float = 0.0
    clip: Box | None = None
    shared: str | None = None


Item = Shape | Disc | Text | Picture | Group


@dataclass(frozen=True)
class Page:
    """A page of that trimmed size, with `bleed` more all round.

    Its `bookmark` lies under those of its `chapter`. When pages are bound, its number takes the
    place of the words of its `folio`, and a `recto` is made the front of a leaf.
    """

    width: float
    height: float
    items: Sequence[Item]
    bookmark: str | None = None
    bleed: float = 0.0
    chapter: tuple[str, ...] = ()
    folio: Text | None = None
    recto: bool = False


def line(*points: XY, colour: str = INK, weight: float = 0.2) -> Shape:
    return Shape(LineString(points), stroke=colour, weight=weight)


def rounded_box(box: Box, radius: float) -> BaseGeometry:
    """A box with round corners."""
    radius = min(radius, (box[2] - box[0]) / 2.001, (box[3] - box[1]) / 2.001)
    return shapely.box(*grown(box, -radius)).buffer(radius, quad_segs=5)


def grown(box: Box, by: float) -> Box:
    return box[0] - by, box[1] - by, box[2] + by, box[3] + by


def around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds them all."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def shared_by(a: Box, b: Box) -> Box:
    """Where two boxes overlap. If they don't, its sides are the wrong way round."""
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def fit_in_box(items: Sequence[Item], extent: Box, box: Box, shared: str | None = None) -> Group:
    """Items that span `extent`, scaled to fit a box and centred in it."""
    scale = min(
        (box[2] - box[0]) / (extent[2] - extent[0]), (box[3] - box[1]) / (extent[3] - extent[1])
    )
    x = (box[0] + box[2] - (extent[0] + extent[2]) * scale) / 2
    y = (box[1] + box[3] - (extent[1] + extent[3]) * scale) / 2
    return Group(items, (x, y), scale, shared=shared)


def paths(geometry: BaseGeometry) -> Iterator[tuple[Floats, bool]]:
    """The points of each ring and line in a geometry, and whether they close."""
    if geometry.is_empty:
        return
    if isinstance(geometry, Polygon):
        holed = shapely.get_num_interior_rings(geometry)
        for ring in shapely.get_rings(geometry) if holed else [geometry]:
            yield shapely.get_coordinates(ring)[:-1], True
    elif isinstance(geometry, LineString):
        yield shapely.get_coordinates(geometry), False
    elif hasattr(geometry, "geoms"):
        for part in shapely.get_parts(geometry):
            yield from paths(part)


def texts(items: Iterable[Item]) -> Iterator[Text]:
    """Every text among some items, however deep in groups."""
    for item in items:
        if isinstance(item, Text):
            yield item
        elif isinstance(item, Group) and not item.shared:
            yield from texts(item.items)
