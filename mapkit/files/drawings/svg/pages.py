"""Inkscape's pages, and the frames that other editors draw round theirs."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.files.drawings.drawing import Drawing, Page, move_shape
from mapkit.files.drawings.svg.backdrop import Image, ground_of, take_backdrop
from mapkit.files.drawings.svg.names import words_for
from mapkit.files.drawings.svg.units import length
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import shift, transform_points
from mapkit.model import limits

_MOST_PAGES = 100
_FRAME = re.compile(r"(?i)(?:artboard|frame)[-_ ]*\d[-_\d ]*|artboard")


def split_pages(
    root: Element, matrix: Floats, images: list[Image], file: Path, drawing: Drawing
) -> None:
    """Give each shape and picture to the nearest page, if there are several.

    `matrix` leads from the file's units to pixels.
    """
    found = [(page, _box(page, matrix)) for page in root.findall("namedview/page")]
    found = [(page, box) for page, box in found if box.area > 1e-4]
    if len(found) < 2:
        return
    limits.within(len(found), _MOST_PAGES, "pages", "keep only the pages that you need")
    boxes = [box for _, box in found]

    def page_of(geometry: BaseGeometry) -> int:
        return int(np.nan_to_num(shapely.distance(boxes, geometry.envelope.centroid)).argmin())

    shapes = [replace(shape, page=page_of(shape.geometry)) for shape in drawing.shapes]
    pictures = [(page_of(ground_of(image)), image) for image in images]
    drawing.shapes = []
    for index, (page, box) in enumerate(found):
        left, top, right, bottom = box.bounds
        home = shift(-left, -top)
        own = replace(drawing, shapes=[move_shape(s, home) for s in shapes if s.page == index])
        under = [replace(i, matrix=home @ i.matrix) for on, i in pictures if on == index]
        take_backdrop(under, file, own)
        drawing.shapes += own.shapes
        name = page.get("label", "").strip() or None
        drawing.pages.append(Page(name, (right - left, bottom - top), own.picture, own.backdrop))


def _box(page: Element, matrix: Floats) -> shapely.Polygon:
    x, y, width, height = (length(page, key, 0) for key in ("x", "y", "width", "height"))
    return shapely.box(*transform_points(matrix, [(x, y), (x + width, y + height)]).ravel())


def is_frame(element: Element, following: Element | None, style: Mapping[str, str]) -> bool:
    """Affinity draws an artboard as a box with no stroke, and then a group of the same name."""
    if element.tag != "rect":
        return False
    words = words_for(element)
    if words and all(_FRAME.fullmatch(word) for word in words):
        return True
    if following is None or following.tag != "g" or style.get("stroke", "none") != "none":
        return False
    return following.get("serif:id") in words
