"""Which of an SVG's pictures the shapes were drawn on, and where it lies."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from mapkit.files.drawings.drawing import Backdrop, Drawing
from mapkit.files.drawings.pictures import picture_at
from mapkit.files.drawings.svg.units import length, transform, view_box_matrix
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import corners, shift, transform_points


@dataclass(frozen=True, eq=False)
class Image:
    """An `<image>`: `matrix` leads from its box, from (0, 0) to `size`, onto the page."""

    element: Element
    matrix: Floats
    size: XY
    hidden: bool


def image_at(element: Element, matrix: Floats, viewport: XY, *, hidden: bool) -> Image:
    x, width = (length(element, key, viewport[0]) for key in ("x", "width"))
    y, height = (length(element, key, viewport[1]) for key in ("y", "height"))
    return Image(element, matrix @ shift(x, y), (width, height), hidden)


def image_in_fill(fill: str, by_id: Mapping[str, Element]) -> tuple[Element, Floats] | None:
    """Figma draws a picture as a box filled with a pattern. The matrix leads into a unit box."""
    pattern = by_id.get(fill.partition("#")[2].rstrip("'\")"))
    if pattern is None or pattern.get("patternContentUnits") != "objectBoundingBox":
        return None
    for child in pattern:
        image = by_id.get(child.get("href", "")[1:]) if child.tag == "use" else child
        if image is not None and image.tag == "image":
            return image, transform(child, child.get("transform", ""))
    return None


def take_backdrop(images: list[Image], file: Path, drawing: Drawing) -> None:
    """The backdrop is the largest picture that lies under half of the shapes or more."""
    spots = shapely.centroid(shapely.envelope([shape.geometry for shape in drawing.shapes]))
    images = sorted(images, key=lambda image: (image.hidden, -ground_of(image).area))
    under = (i for i in images if ground_of(i).area > 1e-6 or not any(i.size))
    image = next((i for i in under if _lies_under(i, spots)), None)
    if others := len(images) - (image is not None):
        drawing.skipped["small picture"] += others
    if image is None:
        return
    if image.hidden:
        drawing.notes.append("the picture is hidden, so it was not taken; show it and save again")
    else:
        drawing.picture = picture_at(image.element.get("href", ""), file, drawing.notes)
    size, matrix = image.size, image.matrix
    if drawing.picture:
        size = drawing.picture.size
        if all(image.size):
            matrix = matrix @ view_box_matrix(image.element, (0, 0, *size), image.size)
    if all(size) and abs(np.linalg.det(matrix)) > 1e-12:
        drawing.backdrop = Backdrop(np.asarray(np.linalg.inv(matrix), float), size, image.hidden)


def ground_of(image: Image) -> shapely.Polygon:
    points = transform_points(image.matrix, corners(*image.size))
    return shapely.Polygon(points if np.isfinite(points).all() else None)


def _lies_under(image: Image, spots: np.ndarray) -> bool:
    if not any(image.size):  # It is drawn at its own size, which only the picture tells.
        return True
    return 2 * int(shapely.intersects(ground_of(image), spots).sum()) >= len(spots)
