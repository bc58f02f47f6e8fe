"""What a view adds so that walls can be checked: what sight is judged by, and pixel coordinates."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.game.graph import border_entries, neighbourhood_of
from mapkit.geometry.shapes import repair_shape
from mapkit.model import Map
from mapkit.render.board.plan import Plan
from mapkit.render.palette import INK, PAPER
from mapkit.render.scene import Box, Group, Item, Shape, Text, line

_BAND = 5.0
"""Wider than any border, which is drawn over it and so keeps its colour."""
_TICKS_APART = 11.0


class _Layer(NamedTuple):
    colour: str
    name: str
    shapes: list[BaseGeometry]
    weight: float = _BAND


def survey_key(board: Map) -> list[tuple[str, str]]:
    return [(layer.colour, layer.name) for layer in _layers(board)]


def survey_shapes(plan: Plan) -> Iterator[Shape]:
    for colour, _, shapes, weight in _layers(plan.board):
        for shape in map(plan.on_paper, shapes):
            if shapely.get_dimensions(shape) == 2:
                yield Shape(repair_shape(shape), colour, opacity=0.6)
            yield Shape(shape, stroke=colour, weight=weight)


def rulers(window: Box, board: Group, scale: float) -> Iterator[Item]:
    """Ticks along the top and left of a placed board, which has `scale` of its units to a pixel."""
    scale, (x0, y0) = scale * board.scale, board.shift
    least = _TICKS_APART / scale
    power = 10 ** max(math.floor(math.log10(least)), 0)
    step = next(power * times for times in (1, 2, 5, 10) if power * times >= least)

    def marks(low: float, high: float) -> range:
        return range(math.ceil((low + least / 2) / step) * step, math.ceil(high - least / 3), step)

    left, top = x0 + window[0] * scale, y0 + window[1] * scale
    for pixel in marks(window[0], window[2]):
        x = x0 + pixel * scale
        yield from _tick((x, top), (x, top + 1.4))
        yield Text((x, top + 3.8), str(pixel), 2.5, anchor="middle", halo=0.4)
    for pixel in marks(window[1], window[3]):
        y = y0 + pixel * scale
        # Before its number, a tick would read as a minus sign.
        yield from _tick((left + 6.2, y), (left + 7.6, y))
        yield Text((left + 5.7, y + 0.85), str(pixel), 2.5, anchor="end", halo=0.4)


def _tick(*ends: tuple[float, float]) -> list[Shape]:
    return [line(*ends, colour=PAPER, weight=0.8), line(*ends, colour=INK, weight=0.25)]


def _layers(board: Map) -> list[_Layer]:
    """Only those that the board has."""
    walls = board.walls.values()
    opaque = [two for two, border in border_entries(board).items() if border.opaque]
    seams = neighbourhood_of(board).lines if opaque else {}
    layers = [
        _Layer("#3d4a63", "pit", [pit.shape for pit in board.pits.values()], 0.6),
        _Layer("#ffe600", "opaque border", [seams[two] for two in opaque if two in seams]),
        _Layer("#a8f0ff", "wall with a top", [w.shape for w in walls if w.top is not None]),
        _Layer("#00b0e0", "wall", [w.shape for w in walls if w.top is None]),
    ]
    return [layer for layer in layers if layer.shapes]
