"""An SVG's shapes on its page, through all its groups, clones and transforms."""

import math
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.errors import MapkitError, counted
from mapkit.files.drawings.drawing import Drawing, Shape
from mapkit.files.drawings.svg.backdrop import Image, image_at, image_in_fill, take_backdrop
from mapkit.files.drawings.svg.clipping import clip_shape
from mapkit.files.drawings.svg.clones import check_clones, original_of
from mapkit.files.drawings.svg.groups import named_by_groups, without_strokes
from mapkit.files.drawings.svg.labels import (
    Label,
    is_outlined_text,
    is_scattered,
    middle_of,
    name_by_labels,
    words_of,
)
from mapkit.files.drawings.svg.names import id_of, name_of, words_for
from mapkit.files.drawings.svg.outlines import SHAPES, Outline, outlines_of, paint_outlines
from mapkit.files.drawings.svg.pages import is_frame, split_pages
from mapkit.files.drawings.svg.styles import INHERITED, Styles
from mapkit.files.drawings.svg.units import (
    NUMBER,
    damage_error,
    length,
    styled_transform,
    view_box,
    view_box_matrix,
)
from mapkit.files.drawings.syntax import check_depth, check_vertices
from mapkit.geometry.rings import FLATNESS
from mapkit.geometry.shapes import XY, Floats, repair_shape
from mapkit.geometry.transforms import corners, scaling, shift, transform_points
from mapkit.model import limits

_GROUPS = ("g", "a", "switch", "svg")
_USUAL_PAGE = 1000.0
_CLIPPED = "cut {} to what a clip path shows"
_MASKED = "took {} whole, though a mask or a clip of a rare kind may hide a part"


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
    clip: BaseGeometry | None = None
    in_clip_path: bool = False

    @property
    def hidden(self) -> bool:
        return self.undisplayed or self.style.get("visibility") in ("hidden", "collapse")

    def clipped_to(self, area: BaseGeometry) -> "_Within":
        return replace(self, clip=area if self.clip is None else repair_shape(self.clip & area))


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
    name_by_labels(reader.labels, reader.drawing)
    split_pages(root, matrix, reader.images, file, reader.drawing)
    if not reader.drawing.pages:
        take_backdrop(reader.images, file, reader.drawing)
    reader.drawing.notes += [
        words.format(counted(count, "shape")) for words, count in reader.remarks.items() if count
    ]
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
        self._by_id = {e.attrib["id"]: e for e in reversed([*root.iter()]) if "id" in e.attrib}
        check_clones(root, self._by_id)
        self.drawing, self.styles = drawing, Styles(root, drawing.notes)
        self.images: list[Image] = []
        self.labels: list[Label] = []
        self.remarks: Counter[str] = Counter()
        self._flatness = flatness
        self._clips: dict[tuple[Element, bytes], BaseGeometry] = {}
        self._vertices = self._clip_parts = 0

    def children(self, group: Element, within: _Within) -> list[Shape]:
        found = []
        for child, following in zip_longest(group, group[1:]):
            if not within.in_clip_path and is_frame(child, following, self.styles.of(child)):
                self.drawing.skipped["frame"] += 1
            elif child.tag != "text" and is_outlined_text(child):
                self._outlined_label(child, within)
            elif _conditions_hold(child):
                found.append((child, self._element(child, within)))
        drawn = without_strokes([child for child in found if child[1]], self.drawing)
        for child, shapes in drawn:
            style = self.styles.of(child)
            unread = style.get("clip-path", "none") != "none" and self._clip_path(style) is None
            if unread or style.get("mask", "none") != "none":
                self.remarks[_MASKED] += len(shapes)
        return named_by_groups(drawn, nested=within.depth > 0)

    def _element(self, element: Element, outer: _Within, use: Element | None = None) -> list[Shape]:
        if element.tag in ("text", "flowRoot"):
            self._label(element, words_of(element), outer)
        if element.tag not in (*SHAPES, *_GROUPS, "use", "image"):
            return []
        within = self._inside(element, outer)
        if element.tag == "image":
            self.images.append(
                image_at(element, within.matrix, within.viewport, hidden=within.hidden)
            )
            return []
        within = self._with_clip(within)
        if element.tag == "use":
            return self._clone(element, within)
        if element.tag in SHAPES:
            return self._shape(element, within)
        if element.tag == "switch":
            return self._switch(element, within)
        check_depth(within.depth)
        if names := words_for(element):
            within = replace(within, layers=(*within.layers, names))
        if element.tag == "svg":
            within = _viewport(element, use, within)
        return self.children(element, within)

    def _switch(self, switch: Element, within: _Within) -> list[Shape]:
        """Only the first child that a browser could show is drawn."""
        check_depth(within.depth)
        choices = (child for child in switch if child.tag not in ("title", "desc", "metadata"))
        chosen = next(filter(_conditions_hold, choices), None)
        if chosen is None:
            return []
        # draw.io writes a label as HTML, and then a shortened one whose place is plain.
        if chosen.tag == "foreignObject" and chosen is not switch[-1]:
            self._label(switch[-1], words_of(chosen), within)
        return named_by_groups([(chosen, self._element(chosen, within))], nested=False)

    def _label(self, element: Element, words: str, outer: _Within) -> None:
        self.drawing.skipped["text"] += 1
        with suppress(MapkitError):  # Text that cannot be placed is only skipped.
            within = self._inside(element, outer)
            if words and not (within.hidden or is_scattered(element, within.style)):
                x, y = transform_points(within.matrix, middle_of(element, within.style))
                self.labels.append(Label(words, (x, y)))

    def _outlined_label(self, element: Element, outer: _Within) -> None:
        words = " ".join(element.get("aria-label", "").split())
        self.drawing.skipped["text" if words else "letter"] += 1
        letters = (
            [s.geometry for s in self._element(element, outer) if not s.hidden] if words else []
        )
        if letters:
            left, top, right, bottom = shapely.total_bounds(letters)
            self.labels.append(Label(words, ((left + right) / 2, (top + bottom) / 2)))

    def _clip_path(self, style: Mapping[str, str]) -> Element | None:
        """The `<clipPath>` that a style names, if it is of the usual kind."""
        found = self._by_id.get(style.get("clip-path", "").partition("#")[2].rstrip("'\") "))
        if found is None or found.get("clipPathUnits") == "objectBoundingBox":
            return None
        return found if found.tag == "clipPath" else None

    def _with_clip(self, within: _Within) -> _Within:
        path = self._clip_path(within.style)
        if path is None:
            return within
        key = path, within.matrix.tobytes()
        if key not in self._clips:
            self._clip_parts += 1 + len(path)
            limits.within(self._clip_parts, 2 * limits.REGIONS, "clip paths", "release some")
            check_depth(within.depth)
            bare = _Within(within.matrix, within.viewport, {}, depth=within.depth)
            inside = self._with_clip(self._inside(path, replace(bare, in_clip_path=True)))
            parts = [shape for child in path for shape in self._element(child, inside)]
            areas = [repair_shape(shape.geometry) for shape in parts if not shape.hidden]
            self._clips[key] = shapely.union_all(areas)
        return within.clipped_to(self._clips[key])

    def _inside(self, element: Element, outer: _Within) -> _Within:
        own = self.styles.of(element)
        return replace(
            outer,
            matrix=outer.matrix @ styled_transform(element, own, outer.viewport),
            keys={**outer.keys, **_data_of(element)},
            style={key: outer.style[key] for key in INHERITED if key in outer.style} | own,
            undisplayed=outer.undisplayed or own.get("display") == "none",
            depth=outer.depth + 1,
        )

    def _clone(self, use: Element, within: _Within) -> list[Shape]:
        original = original_of(use, self._by_id)
        if original is None:
            self.drawing.skipped["broken clone"] += 1
            return []
        check_depth(within.depth - 1)
        moved = replace(within, matrix=within.matrix @ _corner(use, within.viewport))
        if original.tag == "symbol":
            inside = _viewport(original, use, self._inside(original, moved))
            shapes = self.children(original, inside)
        else:
            shapes = self._element(original, moved, use)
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
        clip_style = {"fill-rule": within.style.get("clip-rule", "nonzero")}
        style = clip_style if within.in_clip_path else within.style
        geometry, strokes = paint_outlines(outlines, style, self._flatness)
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
        shown = shape if within.clip is None else clip_shape(shape, within.clip)
        if shown is None:
            self.drawing.skipped["clipped-away shape"] += 1
            return []
        self.remarks[_CLIPPED] += shown is not shape and not within.in_clip_path
        return [shown]

    def _is_picture(self, element: Element, outline: Outline, within: _Within) -> bool:
        found = image_in_fill(within.style.get("fill", ""), self._by_id)
        if not found or element.tag != "rect":
            return False
        low, high = outline.points.min(axis=0), outline.points.max(axis=0)
        matrix = within.matrix @ shift(*low) @ scaling(*(high - low)) @ found[1]
        self.images.append(image_at(found[0], matrix, (1, 1), hidden=within.hidden))
        return True


def _data_of(element: Element) -> dict[str, str]:
    return {k[5:].replace("-", "_"): v for k, v in element.items() if k.startswith("data-")}


def _corner(element: Element, viewport: XY) -> Floats:
    return shift(length(element, "x", viewport[0]), length(element, "y", viewport[1]))


def _conditions_hold(element: Element) -> bool:
    """As in a browser whose language is English, which has no editor's own extension."""
    needs, languages = element.get("requiredExtensions"), element.get("systemLanguage", "en")
    english = any(word.strip().lower().split("-")[0] == "en" for word in languages.split(","))
    return english and needs in (None, "http://www.w3.org/1999/xhtml")


def _viewport(content: Element, use: Element | None, within: _Within) -> _Within:
    """Inside a nested `<svg>` or a `<symbol>`, whose size a `<use>` may override."""
    across, down = (
        length(content if use is None else use, key, whole, length(content, key, whole, whole))
        for key, whole in zip(("width", "height"), within.viewport, strict=True)
    )
    matrix, box = within.matrix @ _corner(content, within.viewport), view_box(content)
    if within.style.get("overflow") not in ("visible", "auto"):
        frame = transform_points(matrix, corners(across, down))
        if not np.isfinite(frame).all():
            raise damage_error(content, "transform")
        within = within.clipped_to(repair_shape(shapely.Polygon(frame)))
    if box:
        matrix = matrix @ view_box_matrix(content, box, (across, down))
    return replace(within, matrix=matrix, viewport=box[2:] if box else (across, down))
