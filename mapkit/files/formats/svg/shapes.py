"""An SVG's shapes on its page, through all its groups, clones and transforms."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError
from mapkit.files.formats.drawing import Drawing, Shape
from mapkit.files.formats.svg.backdrop import Image, image_at, image_in_fill, take_backdrop
from mapkit.files.formats.svg.clones import check_clones, original_of
from mapkit.files.formats.svg.groups import named_by_groups, without_strokes
from mapkit.files.formats.svg.names import id_of, name_of, words_for
from mapkit.files.formats.svg.outlines import SHAPES, Outline, outlines_of
from mapkit.files.formats.svg.styles import Styles
from mapkit.files.formats.svg.units import (
    NUMBER,
    damage_error,
    length,
    shift_matrix,
    styled_transform,
    view_box,
    view_box_matrix,
)
from mapkit.files.formats.syntax import check_depth, check_vertices
from mapkit.geometry.rings import FLATNESS, fill_rings, line_shape
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import transform_points
from mapkit.model import limits

_GROUPS = ("g", "a", "switch", "svg")
_INHERITED = ("fill", "fill-rule", "visibility")
_USUAL_PAGE = 1000.0


@dataclass(frozen=True, eq=False)
class _Within:
    """What an element takes from those round it."""

    matrix: Floats
    viewport: XY
    style: Mapping[str, str]
    keys: Mapping[str, str] = field(default_factory=dict)
    layers: tuple[tuple[str, ...], ...] = ()
    undisplayed: bool = False
    depth: int = 0

    @property
    def hidden(self) -> bool:
        return self.undisplayed or self.style.get("visibility") in ("hidden", "collapse")


def read_svg(root: Element, file: Path) -> Drawing:
    """The page is in pixels at 96 to the inch, as a browser shows it."""
    data = " ".join(e.get("d") or e.get("points") or "" for e in root.iter())
    if len(data) > 4 * limits.VERTICES:
        check_vertices(NUMBER.subn("", data)[1] // 2)
    size, box = _page(root), view_box(root)
    page = size or (_USUAL_PAGE, _USUAL_PAGE)
    matrix = view_box_matrix(root, box, page) if box else np.eye(3)
    reader = _Reader(root, Drawing("SVG", size=size), FLATNESS * max(page) / _USUAL_PAGE)
    within = _Within(matrix, box[2:] if box else page, reader.styles.of(root))
    reader.drawing.shapes = reader.children(root, within)
    take_backdrop(reader.images, file, reader.drawing)
    return reader.drawing


def _page(root: Element) -> XY | None:
    box = view_box(root)
    width, height = length(root, "width", 0), length(root, "height", 0)
    if box and not (width and height):
        scale = width / box[2] or height / box[3] or 1
        width, height = box[2] * scale, box[3] * scale
    return (width, height) if min(width, height) >= 0.01 else None


class _Reader:
    def __init__(self, root: Element, drawing: Drawing, flatness: float) -> None:
        self.drawing, self.styles = drawing, Styles(root)
        self.images: list[Image] = []
        self._flatness = flatness
        self._by_id = {e.attrib["id"]: e for e in reversed([*root.iter()]) if "id" in e.attrib}
        self._vertices = 0
        check_clones(root, self._by_id)

    def children(self, group: Element, within: _Within) -> list[Shape]:
        found = [(child, self._element(child, within)) for child in group]
        drawn = without_strokes([child for child in found if child[1]], self.drawing)
        return named_by_groups(drawn, nested=within.depth > 0)

    def _element(self, element: Element, outer: _Within) -> list[Shape]:
        if element.tag in ("text", "flowRoot"):
            self.drawing.skipped["text"] += 1
        if element.tag not in (*SHAPES, *_GROUPS, "use", "image"):
            return []
        within = self._inside(element, outer)
        if element.tag == "image":
            self.images.append(
                image_at(element, within.matrix, within.viewport, hidden=within.hidden)
            )
            return []
        if element.tag == "use":
            return self._clone(element, within)
        if element.tag in SHAPES:
            return self._shape(element, within)
        if names := words_for(element):
            within = replace(within, layers=(*within.layers, names))
        nested = element.tag == "svg"
        return self.children(element, _viewport(element, element, within) if nested else within)

    def _inside(self, element: Element, outer: _Within) -> _Within:
        check_depth(outer.depth)
        own = self.styles.of(element)
        return replace(
            outer,
            matrix=outer.matrix @ styled_transform(element, own, outer.viewport),
            keys={**outer.keys, **_data_of(element)},
            style={key: outer.style[key] for key in _INHERITED if key in outer.style} | own,
            undisplayed=outer.undisplayed or own.get("display") == "none",
            depth=outer.depth + 1,
        )

    def _clone(self, use: Element, within: _Within) -> list[Shape]:
        original = original_of(use, self._by_id)
        if original is None:
            self.drawing.skipped["broken clone"] += 1
            return []
        if original.tag == "symbol":
            shapes = self.children(original, _viewport(use, original, within))
        else:
            moved = replace(within, matrix=within.matrix @ _corner(use, within.viewport))
            shapes = self._element(original, moved)
        name = name_of(use)
        return [replace(shapes[0], name=name)] if name and len(shapes) == 1 else shapes

    def _shape(self, element: Element, within: _Within) -> list[Shape]:
        zoom = float(np.hypot(*within.matrix[:2, :2]).max())
        if zoom == 0:
            self.drawing.skipped["shapeless element"] += 1
            return []
        if not zoom < math.inf:
            raise damage_error(element, "transform")
        own = outlines_of(element, within.viewport, self._flatness / zoom)
        self._vertices += sum(len(outline.points) for outline in own)
        check_vertices(self._vertices)
        outlines = [Outline(transform_points(within.matrix, o.points), o.closed) for o in own]
        if not all(np.abs(outline.points).max() <= limits.COORDINATE for outline in outlines):
            cause = f"a <{element.tag}> lies past the limit of {limits.COORDINATE:,.0f} px"
            raise MapkitError(cause, "delete it, or check its transform")
        if not outlines or self._is_picture(element, own[0], within):
            return []
        geometry, strokes = _painted(outlines, within.style, self._flatness)
        name = name_of(element)
        shape = Shape(
            geometry,
            name,
            id=id_of(element),
            aliases=(*words_for(element), *element.get("class", "").split()),
            layers=within.layers,
            hidden=within.hidden,
            keys=within.keys,
            strokes=strokes,
        )
        return [shape]

    def _is_picture(self, element: Element, outline: Outline, within: _Within) -> bool:
        found = image_in_fill(within.style.get("fill", ""), self._by_id)
        if not found or element.tag != "rect":
            return False
        low, high = outline.points.min(axis=0), outline.points.max(axis=0)
        matrix = within.matrix @ shift_matrix(*low, *(high - low)) @ found[1]
        self.images.append(image_at(found[0], matrix, (1, 1), hidden=within.hidden))
        return True


def _data_of(element: Element) -> dict[str, str]:
    return {k[5:].replace("-", "_"): v for k, v in element.items() if k.startswith("data-")}


def _corner(element: Element, viewport: XY) -> Floats:
    return shift_matrix(length(element, "x", viewport[0]), length(element, "y", viewport[1]))


def _viewport(placer: Element, content: Element, within: _Within) -> _Within:
    """Inside a nested `<svg>`, or a `<symbol>` that a `<use>` places."""
    across, down = within.viewport
    size = (
        length(placer, "width", across, length(content, "width", across, across)),
        length(placer, "height", down, length(content, "height", down, down)),
    )
    matrix, box = within.matrix @ _corner(placer, within.viewport), view_box(content)
    if box:
        return replace(
            within, matrix=matrix @ view_box_matrix(content, box, size), viewport=box[2:]
        )
    return replace(within, matrix=matrix, viewport=size)


def _painted(
    outlines: list[Outline], style: Mapping[str, str], near: float
) -> tuple[BaseGeometry, BaseGeometry | None]:
    """What outlines are as a region, and as a wall if that differs.

    A region is whatever is closed or filled. A wall is solid only if it is both.
    """
    is_filled = style.get("fill", "").lower() not in ("none", "transparent")
    shut = [o.closed or math.dist(o.points[0], o.points[-1]) <= near for o in outlines]
    rings = [
        outline.points
        for outline, closed in zip(outlines, shut, strict=True)
        if len(outline.points) > 2 and (closed or is_filled)
    ]
    runs = (np.vstack([o.points, o.points[:1]]) if o.closed else o.points for o in outlines)
    lines = shapely.GeometryCollection([line_shape(run) for run in runs])
    if not rings:
        return lines, None
    area = fill_rings(rings, even_odd=style.get("fill-rule") == "evenodd" or not is_filled)
    return area, None if is_filled and all(shut) and area.area else lines
