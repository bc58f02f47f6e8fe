"""Text that is written on a shape, and names it. Tools such as draw.io have no other name."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

import numpy as np
import shapely

from mapkit.errors import counted, listed
from mapkit.files.drawings.drawing import PAGE_SHARE, Drawing
from mapkit.files.drawings.svg.units import numbers
from mapkit.geometry.shapes import XY, repair_shape

_LETTER = 0.5
"""Of the font's size: about how wide a letter is, and how tall."""
_LONGEST = 60
_NEW_LINES = ("div", "br", "p", "flowPara")


@dataclass(frozen=True)
class Label:
    words: str
    middle: XY


def words_of(element: Element) -> str:
    """An element's text on one line. A span with a place of its own begins a new word."""
    pieces: list[str] = []
    waiting: list[Element | str] = [element]
    while waiting:
        part = waiting.pop()
        if isinstance(part, str):
            pieces.append(part)
        elif part.tag not in ("title", "desc", "style"):
            apart = part.tag in _NEW_LINES or "y" in part.attrib or part.get("role") == "line"
            pieces += [" " if apart else "", part.text or ""]
            for child in reversed(part):
                waiting += [child.tail or "", child]
    return " ".join("".join(pieces).split())


def is_scattered(text: Element, style: Mapping[str, str]) -> bool:
    """A PDF converter may put several places' words in one line, with an x for each letter."""
    size = float([*numbers(style.get("font-size", "")), 16][0])
    lines: dict[str, list[float]] = {}
    for part in text.iter():
        lines.setdefault(part.get("y", ""), []).extend(numbers(part.get("x", "")))
    return any(len(xs) > 2 and np.diff(np.sort(xs)).max() > 3 * size for xs in lines.values())


def is_outlined_text(element: Element) -> bool:
    """Letters that were turned into paths: by Inkscape, which keeps their words, or by cairo."""
    if element.tag == "use":
        return element.get("href", "").startswith("#glyph")
    has_font = "font-size" in element.attrib or "font-size" in element.get("style", "")
    return has_font and "aria-label" in element.attrib and element.find(".//text") is None


def middle_of(element: Element, style: Mapping[str, str]) -> XY:
    """About where the middle of a `<text>`'s first line is, or that of a picture of text."""

    def first(key: str) -> float:
        said = next((part.attrib[key] for part in element.iter() if key in part.attrib), "")
        return float([*numbers(said), 0][0])

    if element.tag != "text":
        return first("x") + first("width") / 2, first("y") + first("height") / 2
    line = next((text.strip() for text in element.itertext() if text.strip()), "")
    letter = _LETTER * float([*numbers(style.get("font-size", "")), 16][0])
    side = {"middle": 0, "end": -1}.get(style.get("text-anchor", ""), 1)
    return first("x") + side * len(line) * letter / 2, first("y") - letter / 2


def name_by_labels(labels: list[Label], drawing: Drawing) -> None:
    """A label belongs to the smallest shape under it, and names it if it is the only one there."""
    shapes, page = drawing.shapes, PAGE_SHARE * math.prod(drawing.size or (math.inf,))
    on: dict[int, list[str]] = {}
    if labels and not all(shape.name for shape in shapes):
        areas = np.array([repair_shape(shape.geometry) for shape in shapes], object)
        sizes = shapely.area(areas)
        tree = shapely.STRtree(areas)
        for label in labels:
            found = tree.query(shapely.Point(label.middle), "within")
            under = [i for i in found[np.argsort(sizes[found])] if not shapes[i].hidden]
            if under and sizes[under[0]] < page:
                on.setdefault(under[0], []).append(label.words)
    names = {
        index: words[0]
        for index, words in sorted(on.items())
        if len(set(words)) == 1 and len(words[0]) <= _LONGEST and not shapes[index].name
    }
    for index, name in names.items():
        shapes[index] = replace(shapes[index], name=name)
        drawing.skipped["text"] -= len(on[index])
    if names:
        count = counted(len(names), "shape")
        drawing.notes.append(f"named {count} by the text on them: {listed(names.values())}")
