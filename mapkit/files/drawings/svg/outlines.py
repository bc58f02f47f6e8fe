"""The outlines of SVG's paths and basic shapes, with their curves cut into straight pieces."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any
from xml.etree.ElementTree import Element

import numpy as np
import shapely
import svgelements
from shapely.geometry.base import BaseGeometry

from mapkit.files.drawings.svg.units import damage_error, length, numbers
from mapkit.geometry.rings import fill_rings, line_shape
from mapkit.geometry.shapes import XY, Floats

SHAPES = ("path", "polygon", "polyline", "line", "rect", "circle", "ellipse")

_MOST_PIECES = 128
_NOT_PATH = re.compile(r"[^\s\d,.+\-eEMmZzLlHhVvCcSsQqTtAa]")


@dataclass(frozen=True, eq=False)
class Outline:
    points: Floats
    closed: bool


class _Path(svgelements.Path):  # type: ignore[misc]
    """svgelements mirrors any curve's control point. SVG mirrors only one of the same kind."""

    def smooth_cubic(self, *points: Any, **options: Any) -> Any:
        self._break_after(svgelements.QuadraticBezier)
        return super().smooth_cubic(*points, **options)

    def smooth_quad(self, *points: Any, **options: Any) -> Any:
        self._break_after(svgelements.CubicBezier)
        return super().smooth_quad(*points, **options)

    def _break_after(self, kind: type) -> None:
        if isinstance(self[-1], kind):
            self.line(self.current_point)


def outlines_of(element: Element, viewport: XY, flatness: float) -> list[Outline]:
    """An element's outlines in its own units, none further than `flatness` from its curves."""
    if element.tag in ("polygon", "polyline"):
        found = numbers(element.get("points", ""))
        if len(found) % 2:
            raise damage_error(element, "points")
        return [Outline(found.reshape(-1, 2), element.tag == "polygon")] if len(found) else []
    text = element.get("d", "") if element.tag == "path" else _as_path(element, viewport)
    if text.strip() in ("", "none"):
        return []
    try:
        if _NOT_PATH.search(text) or text.lstrip()[0] not in "Mm":
            raise damage_error(element, "d")
        return _flatten_path(_Path(text), flatness)
    except (ValueError, TypeError, AttributeError, LookupError, ArithmeticError):
        raise damage_error(element, "d") from None


def paint_outlines(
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
    hollow = not is_filled and len(rings) > 1
    area = fill_rings(rings, even_odd=style.get("fill-rule") == "evenodd" or hollow)
    return area, None if is_filled and all(shut) and area.area else lines


def _as_path(element: Element, viewport: XY) -> str:
    def across(key: str, default: float = 0.0) -> float:
        return length(element, key, viewport[0], default)

    def down(key: str, default: float = 0.0) -> float:
        return length(element, key, viewport[1], default)

    if element.tag == "line":
        return f"M {across('x1')} {down('y1')} L {across('x2')} {down('y2')}"
    rx = across("rx", down("ry"))
    ry = down("ry", rx)
    if element.tag == "rect":
        return _rounded_box_path(across("x"), down("y"), across("width"), down("height"), rx, ry)
    if element.tag == "circle":
        rx = ry = length(element, "r", math.hypot(*viewport) / math.sqrt(2))
    return _rounded_box_path(across("cx") - rx, down("cy") - ry, 2 * rx, 2 * ry, rx, ry)


def _rounded_box_path(x: float, y: float, width: float, height: float, rx: float, ry: float) -> str:
    right, bottom, rx, ry = x + width, y + height, min(rx, width / 2), min(ry, height / 2)
    if width <= 0 or height <= 0:
        return ""
    if rx <= 0 or ry <= 0:
        return f"M {x} {y} H {right} V {bottom} H {x} Z"
    arc = f"A {rx} {ry} 0 0 1"
    return (
        f"M {x + rx} {y} H {right - rx} {arc} {right} {y + ry} V {bottom - ry} "
        f"{arc} {right - rx} {bottom} H {x + rx} {arc} {x} {bottom - ry} V {y + ry} "
        f"{arc} {x + rx} {y} Z"
    )


def _flatten_path(path: Any, flatness: float) -> list[Outline]:
    runs: list[list[complex]] = []
    closed: set[int] = set()
    for segment in path:
        if isinstance(segment, svgelements.Move):
            runs.append([_as_complex(segment.end)])
        elif isinstance(segment, svgelements.Close):
            closed.add(len(runs) - 1)
            runs.append([runs[-1][0]])
        else:
            runs[-1] += _points_within(segment, flatness)
            runs[-1].append(_as_complex(segment.end))
    return [
        Outline(np.array(run, complex).view(float).reshape(-1, 2), index in closed)
        for index, run in enumerate(runs)
        if len(run) > 1
    ]


def _points_within(segment: Any, flatness: float) -> list[complex]:
    """The points within a curve. They are alike from either end, so a shared curve stays so."""
    if isinstance(segment, svgelements.Arc):
        bend = max(segment.rx, segment.ry) * segment.sweep**2
        return [complex(x, y) for x, y in map(segment.point, _steps(bend, flatness))]
    if isinstance(segment, svgelements.Line):
        return []
    a, d = _as_complex(segment.start), _as_complex(segment.end)
    if isinstance(segment, svgelements.QuadraticBezier):
        b, c = ((end + 2 * _as_complex(segment.control)) / 3 for end in (a, d))
    else:
        b, c = _as_complex(segment.control1), _as_complex(segment.control2)
    chord = (d - a).conjugate()
    if chord and all(
        abs((along := (control - a) * chord).imag) <= flatness * abs(chord)
        and 0 <= along.real <= abs(chord) ** 2
        for control in (b, c)
    ):
        return []
    bend = 6 * max(abs(a - 2 * b + c), abs(b - 2 * c + d))
    return [
        (1 - t) ** 3 * a + 3 * (1 - t) * t * ((1 - t) * b + t * c) + t**3 * d
        for t in _steps(bend, flatness)
    ]


def _steps(bend: float, flatness: float) -> list[float]:
    """A chord over 1/n of a curve strays at most its second derivative, `bend`, over 8n²."""
    pieces = math.ceil(min(math.sqrt(bend / (8 * flatness)), _MOST_PIECES))
    return [step / pieces for step in range(1, pieces)]


def _as_complex(point: Any) -> complex:
    return complex(point.x, point.y)
