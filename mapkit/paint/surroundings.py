"""What stands where no region is: a canyon's walls, a town's roofs, or a station's hull.

Each is given the metres from every pixel to open ground, and gives a colour and a height for it.
"""

from collections.abc import Callable, Sequence
from itertools import pairwise

import cv2
import numpy as np

from mapkit.paint.canvas import Canvas, rgb, rise
from mapkit.paint.floors import TILE, courses, grain, repeat, whole_and_part
from mapkit.paint.frame import Field
from mapkit.paint.noise import clouds, slabs

Surroundings = Callable[[Canvas, Field], tuple[Field, Field]]
Layer = tuple[float, float, str]
"""How far in a layer starts, how much it rises, and its colour."""

DEEPEST = 10.0
"""Nothing changes further in than this, so an edit repaints only what is near it."""
_STEPS = 1024
_ONE_HOUSE = 13.0
"""A block that is no longer than this has one roof."""

STRATA: Sequence[Layer] = (
    (0.05, 1.45, "cf9873"),
    (0.45, 1.1, "c28462"),
    (0.85, 0.9, "d8a783"),
    (1.30, 0.7, "ebd3b0"),
    (1.75, 0.9, "ca8d6a"),
    (2.40, 0.55, "d9a27c"),
    (3.20, 0.7, "e6c5a0"),
    (4.20, 0.65, "cf9572"),
    (5.40, 0.55, "dcae88"),
    (7.00, 0.65, "e8cca9"),
)
_HULL: Sequence[Layer] = (
    (0.0, 1.9, "59636f"),
    (0.3, 0.3, "9aa5b1"),
    (0.62, -0.08, "8ff0ff"),
    (0.8, 0.08, "9aa5b1"),
    (1.1, -0.25, "39414c"),
    (1.4, 0.45, "66727f"),
)
_ROOFS = ("b9785c", "c48b69", "a96a58", "848e97", "bd8163", "b39570", "a87a62", "b5705a", "93979a")


def layered(inward: Field, layers: Sequence[Layer]) -> tuple[Field, Field]:
    """The colour and height of steps that follow an edge."""
    at = np.linspace(0, DEEPEST, _STEPS, dtype=np.float32)
    colours, heights = np.tile(rgb(layers[0][2]), (_STEPS, 1)), np.zeros_like(at)
    for start, height, colour in layers:
        heights += height * 0.7 * rise(at, start - 0.05, start + 0.06)
        heights += height * 0.3 * rise(at, start, start + 0.4)
        colours += (rgb(colour) - colours) * rise(at, start - 0.07, start)[:, None]
    step = (np.clip(inward, 0, DEEPEST) * ((_STEPS - 1) / DEEPEST)).astype(np.intp)
    return colours.take(step, axis=0), heights.take(step)


def canyon(canvas: Canvas, inward: Field) -> tuple[Field, Field]:
    """Layers of sandstone, broken into blocks. Their outlines are found at half the resolution."""
    rough = Canvas(canvas.metres, canvas.scale / 2, seed=1)
    blocks = slabs(rough, 2.0)
    smooth = cv2.resize(inward, rough.size) * (1 + 0.22 * np.clip(clouds(rough, 9, 3), -2, 2))
    reach = 0.68 * smooth + 0.32 * blocks.flattened(smooth)
    reach += np.minimum(0.16, 0.07 * smooth) * clouds(rough, 2, 3)
    colours, heights = layered(cv2.resize(reach, canvas.size), STRATA)
    cracks = 0.09 * rise(clouds(rough, 5), -1, 1) * rise(blocks.to_crack, 0, 0.16)
    heights += cv2.resize(cracks + 0.014 * clouds(rough, 0.5, 2), canvas.size)
    return colours, heights


def rooftops(canvas: Canvas, inward: Field) -> tuple[Field, Field]:
    """Houses whose eaves follow the streets. Their plots lie in rows that never move."""
    up, kinds = _plots(canvas)
    _, blocks, sizes, _ = cv2.connectedComponentsWithStats((inward > 0).view(np.uint8))
    for number, (left, top, across, down, _) in enumerate(sizes.tolist()):
        if number and max(across, down) < _ONE_HOUSE * canvas.scale:
            window = np.s_[top : top + down, left : left + across]
            block = blocks[window] == number
            up[window][block], kinds[window][block] = DEEPEST, (left + top) % len(_ROOFS)
    chimneys = (up < 0) & (inward > 1)
    up = np.minimum(inward, abs(up))
    tile = Canvas((TILE, TILE), canvas.scale, seed=2)
    shades = 1 + 0.05 * courses(tile, 50, 50).tone + 0.035 * grain(tile, 1.5)
    shade = repeat(shades, canvas.size) * (1.1 - 0.24 * whole_and_part(up * 2.2)[1])
    shade *= 0.55 + 0.45 * rise(up, 0.05, 0.2)
    roofs = np.resize([rgb(colour) for colour in _ROOFS], (256, 1, 3))
    colours = _darken(cv2.LUT(cv2.merge([kinds] * 3), roofs), shade)
    heights = 1.9 + 0.42 * up + 0.3 * (kinds % 4).astype(np.float32)
    colours[chimneys], heights[chimneys] = rgb("d8cbb8"), heights[chimneys] + 0.9
    return colours, heights


def _plots(canvas: Canvas) -> tuple[Field, Field]:
    """The metres from each pixel to its eaves, negative on a chimney, and its roof's colour."""
    chance, (across, down) = np.random.default_rng(2), canvas.size
    up, kinds = np.zeros((down, across), np.float32), np.zeros((down, across), np.uint8)

    def cuts(pixels: int, least: float, most: float) -> list[tuple[int, int]]:
        steps = chance.uniform(least, most, int(pixels / canvas.scale / least) + 2)
        return list(pairwise(((np.cumsum(steps) - steps[0]) * canvas.scale).astype(int).tolist()))

    for top, bottom in cuts(down, 4.5, 7.5):
        for left, right in cuts(across, 4.5, 11):
            x, y = (np.arange(n, dtype=np.float32) for n in (right - left, bottom - top))
            ends, sides = (np.minimum(v + 0.5, v[::-1] + 0.5) / canvas.scale for v in (x, y))
            # A gable is a hip so steep that it is upright. Its ridge runs the longer way.
            steep = chance.choice([1, 12, 12])
            ends, sides = (ends * steep, sides) if len(x) > len(y) else (ends, sides * steep)
            roof = np.minimum(ends, sides[:, None])
            row, column = (chance.uniform(0.2, 0.7, 2) * roof.shape).astype(int)
            side = round(0.6 * canvas.scale)
            roof[row : row + side, column : column + side] *= chance.choice([-1, 1])
            plot = np.s_[top:bottom, left:right]
            up[plot] = roof[: up[plot].shape[0], : up[plot].shape[1]]
            kinds[plot] = chance.integers(len(_ROOFS))
    return up, kinds


def hull(canvas: Canvas, inward: Field) -> tuple[Field, Field]:
    """A bulkhead with a strip of light along it, and machinery behind."""
    tile = Canvas((TILE, TILE), canvas.scale, seed=3)
    panels, boxes = courses(tile, 4, 6, stagger=1), courses(tile, 11, 18, stagger=1)
    slats = courses(tile, 1, 90).sides
    inner = rise(panels.to_joint, 0.45, 0.55)
    vents, units = inner * (panels.tone > 0.45), inner * (panels.tone < -0.1) * (boxes.tone > -0.2)
    bumps = 0.2 * rise(panels.to_joint, 0.03, 0.18) + 0.1 * panels.tone - 0.6 * vents * slats
    bumps += units * (0.25 + 0.15 * boxes.tone) * rise(boxes.to_joint, 0.08, 0.2)
    shades = 0.12 * panels.tone + 0.2 * units * boxes.tone - 0.25 * vents + 0.03 * grain(tile, 1)
    colours, heights = layered(inward, _HULL)
    behind = rise(inward, 1.45, 1.6)
    shade = 1 + behind * repeat(shades, canvas.size)
    heights += behind * repeat(bumps, canvas.size)
    return _darken(colours, shade), heights


def _darken(colours: Field, shade: Field) -> Field:
    """In place, since a board's colours may take 140 MB."""
    for channel in np.moveaxis(colours, 2, 0):
        channel *= shade
    return colours
