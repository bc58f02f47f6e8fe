"""Which of a group's children are one place, as against a layer of places."""

import math
from dataclasses import replace
from itertools import pairwise
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from mapkit.files.drawings.drawing import PAGE_SHARE, Drawing, Shape
from mapkit.files.drawings.svg.names import name_of
from mapkit.files.drawings.svg.outlines import SHAPES
from mapkit.geometry.shapes import repair_shape

Child = tuple[Element, list[Shape]]
"""An element, and the shapes that it draws."""

_PEERS = 3
"""A named group among this many named things is one of the places, not a layer of places."""
_LIKE_SIZE = 1.5
_LARGEST = 8
"""How many of a group's shapes are looked at to see whether they lie side by side."""


def without_strokes(children: list[Child], drawing: Drawing) -> list[Child]:
    """Figma and PDF converters draw a shape twice: its fill, and then its stroke."""
    background = PAGE_SHARE * math.prod(drawing.size or (math.inf,))
    kept = children[:1]
    for before, child in pairwise(children):
        if _is_stroke_of(before, child) and before[1][0].geometry.area < background:
            drawing.skipped["separate stroke"] += 1
        else:
            kept.append(child)
    return kept


def _is_stroke_of(before: Child, child: Child) -> bool:
    if before[0].tag not in SHAPES or child[0].tag not in SHAPES:
        return False
    fill, stroke = before[1][0], child[1][0]
    if stroke.name or stroke.hidden != fill.hidden:
        return False
    if fill.strokes or not (stroke.strokes or child[0].get("mask")):
        return False
    a, b = fill.geometry.convex_hull, stroke.geometry.convex_hull
    return (a & b).area > 0.9 * max(a.area, b.area)


def named_by_groups(children: list[Child], *, nested: bool) -> list[Shape]:
    """A group lends its name to its only shape, or to unnamed shapes that are one place."""
    among_places = nested and sum(bool(name_of(element)) for element, _ in children) >= _PEERS
    # Where most named things are single shapes, a group of about their size is one more of them.
    sizes = [s[0].geometry.area for element, s in children if len(s) == 1 and name_of(element)]
    mostly_single = len(sizes) > 1 and 2 * len(sizes) > len(children)
    usual = _LIKE_SIZE * float(np.median(sizes)) if mostly_single else 0
    found = []
    for element, shapes in children:
        name = None if any(shape.name for shape in shapes) else name_of(element)
        if name and len(shapes) == 1:
            found.append(replace(shapes[0], name=name))
        elif name and among_places and not _is_layer(element, shapes, usual):
            part_of = object()
            found += [replace(shape, name=name, part_of=part_of) for shape in shapes]
        else:
            found += shapes
    return found


def _is_layer(group: Element, shapes: list[Shape], usual: float) -> bool:
    """The pieces of one place are isles, lettering, or together of `usual` size at most."""
    if group.get("groupmode") == "layer":
        return True
    if sum(shape.geometry.area for shape in shapes) <= usual:
        return False
    largest = sorted((shape.geometry for shape in shapes), key=lambda g: -g.area)[:_LARGEST]
    areas = np.array([repair_shape(g) for g in largest if g.area > largest[0].area / 10], object)
    a, b = (areas[index] for index in np.triu_indices(len(areas), 1))
    width = np.sqrt(shapely.area(b))
    apart = shapely.area(shapely.intersection(a, b)) < shapely.area(b) / 10
    wall = shapely.intersection(shapely.buffer(a, width / 20), shapely.boundary(b))
    return bool((apart & (shapely.length(wall) > width / 2)).any())
