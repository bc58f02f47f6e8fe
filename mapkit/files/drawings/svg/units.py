"""SVG's numbers, lengths and transforms. Matrices are 3 × 3, and act on columns."""

import re
from collections.abc import Mapping
from xml.etree.ElementTree import Element

import numpy as np
from svgelements import Matrix

from mapkit.errors import MapkitError
from mapkit.files.drawings.syntax import AGAIN
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import scaling, shift

NUMBER = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?")

_LENGTH = re.compile(rf"\s*({NUMBER.pattern})\s*([a-z%]*)\s*")
_PIXELS = {"": 1, "px": 1, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4, "q": 96 / 101.6}
_PIXELS |= {"pt": 96 / 72, "pc": 16, "em": 16, "rem": 16, "ex": 8}
_SIDES = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
_TRANSFORM = re.compile(
    r"(?i)(?:[\s,]*+(?:matrix|translate[xy]?|scale[xy]?|rotate|skew[xy]?)\s*+\([^()]++\))*+[\s,]*"
)


def damage_error(element: Element, key: str) -> MapkitError:
    name = f' id="{element.get("id")}"' if element.get("id") else ""
    return MapkitError(f'the "{key}" of <{element.tag}{name}> is damaged', AGAIN)


def numbers(text: str) -> Floats:
    return np.array(NUMBER.findall(text), float)


def length(element: Element, key: str, whole: float, default: float = 0.0) -> float:
    """An attribute in pixels, 96 to the inch. A percentage is of `whole`."""
    text = element.get(key, "").strip().lower()
    return default if text in ("", "auto") else _pixels(text, whole, element, key)


def _pixels(text: str, whole: float, element: Element, key: str) -> float:
    match = _LENGTH.fullmatch(text)
    if not match or match[2] not in (*_PIXELS, "%") or not abs(float(match[1])) < 1e12:
        raise damage_error(element, key)
    return float(match[1]) * (whole / 100 if match[2] == "%" else _PIXELS[match[2]])


def view_box(element: Element) -> tuple[float, float, float, float] | None:
    found = numbers(element.get("viewBox") or element.get("viewbox") or "").tolist()
    if not found:
        return None
    if len(found) != 4 or min(found[2:]) < 1e-9 or not max(map(abs, found)) < 1e12:
        raise damage_error(element, "viewBox")
    return found[0], found[1], found[2], found[3]


def view_box_matrix(element: Element, box: tuple[float, float, float, float], size: XY) -> Floats:
    """From a view box into a viewport of this size, by the element's `preserveAspectRatio`."""
    x, y, width, height = box
    rule = element.get("preserveAspectRatio", "").lower()
    across, down = size[0] / width, size[1] / height
    if "none" not in rule:
        across = down = max(across, down) if "slice" in rule else min(across, down)
    left, top = (0 if f"{axis}min" in rule else 1 if f"{axis}max" in rule else 0.5 for axis in "xy")
    spare = size[0] - width * across, size[1] - height * down
    return shift(spare[0] * left - x * across, spare[1] * top - y * down) @ scaling(across, down)


def transform(element: Element, text: str) -> Floats:
    if text.strip() in ("", "none"):
        return np.eye(3)
    try:
        if _TRANSFORM.fullmatch(text):  # svgelements passes over what it does not know.
            m = Matrix(text).render(ppi=96)
            return np.array([[m.a, m.c, m.e], [m.b, m.d, m.f], [0, 0, 1]], float)
    except (ValueError, TypeError, LookupError, ArithmeticError):
        pass
    raise damage_error(element, "transform")


def styled_transform(element: Element, style: Mapping[str, str], viewport: XY) -> Floats:
    """An element's transform, about its `transform-origin`."""
    matrix = transform(element, style.get("transform", ""))
    if np.array_equal(matrix[:2, :2], np.eye(2)):
        return matrix
    if style.get("transform-box", "view-box") != "view-box":
        cause = f"a <{element.tag}> is turned or scaled about its own box, by transform-box"
        raise MapkitError(cause, "apply its transform to its outline, and save it again")
    words = [*(style.get("transform-origin") or "0 0").lower().split(), "center"][:2]
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        words.reverse()
    x, y = (
        _pixels(_SIDES.get(word, word), whole, element, "transform-origin")
        for word, whole in zip(words, viewport, strict=True)
    )
    return shift(x, y) @ matrix @ shift(-x, -y)
