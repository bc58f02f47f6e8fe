"""The land: a sandy floor, benches and ramps, and canyon walls of layered sandstone."""

from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.paint.canvas import Canvas, rgb, rise
from mapkit.paint.frame import Field
from mapkit.paint.noise import Slabs, clouds, slabs
from scripts.dry_gulch import level

STRATA = (
    # How far into the rock it starts, how thick it is, and its colour.
    (0.05, 3.6, "cf9873"),
    (0.45, 2.8, "c28462"),
    (0.85, 2.2, "d8a783"),
    (1.30, 1.8, "ebd3b0"),
    (1.75, 2.2, "ca8d6a"),
    (2.40, 1.4, "d9a27c"),
    (3.20, 1.8, "e6c5a0"),
    (4.20, 1.6, "cf9572"),
    (5.40, 1.4, "dcae88"),
    (7.00, 1.6, "e8cca9"),
    (9.00, 1.4, "d7a47e"),
    (11.5, 1.4, "e3be99"),
)
SQUAT = 0.4
"""The walls are lit as if this much of their height, or their shadows would bury the board."""
LEDGE = ((-0.42, 0.55, "c48a62"), (0.0, 1.9, "d09a6f"), (0.34, 0.55, "ebcfa4"))
"""The same for a ledge. Its middle step, too high to walk up, is where two regions meet."""


@dataclass(frozen=True)
class Land:
    """What the painters of sand and plants need to know, at each pixel."""

    into_rock: Field
    """Metres inside the canyon's walls; negative on the ground."""
    to_ledge: Field
    ramps: Field


def lay_land(canvas: Canvas) -> Land:
    broad, fine = slabs(canvas, 2.6), slabs(canvas, 0.9)
    _sand(canvas)
    into_rock = _signed_depth(canvas, level.ROCK)
    to_ledge, ramps = _terraces(canvas, into_rock < 0, broad, fine)
    _walls(canvas, into_rock, broad, fine)
    canvas.land[:] = canvas.relief
    return Land(into_rock, to_ledge, ramps)


def _signed_depth(canvas: Canvas, shape: BaseGeometry) -> Field:
    inside = canvas.covered(shape) > 0.5
    return cv2.GaussianBlur(canvas.depth(inside) - canvas.depth(~inside), (0, 0), 1.2)


def _sand(canvas: Canvas) -> None:
    canvas.colour[:] = rgb("e8d4b3")
    canvas.tint(rise(clouds(canvas, 14, 6), -0.3, 1.8) * 0.55, "dfbe98")
    canvas.tint(rise(clouds(canvas, 9, 6), 0.2, 1.8) * 0.6, "f1e4cb")
    canvas.solid[:] = level.FLOORS[0] + 0.04 * clouds(canvas, 9, 2)
    canvas.relief[:] = 0.035 * clouds(canvas, 2.5, 4) + 0.0022 * clouds(canvas, 0.12, 2)


def _terraces(canvas: Canvas, ground: Field, broad: Slabs, fine: Slabs) -> tuple[Field, Field]:
    """Raise the benches and mesas. Gives the distance to a ledge, and where the ramps are."""
    ramps, slopes = _ramps(canvas)
    to_ledge = np.full_like(ramps, np.inf)
    for shapes in level.TERRACES:
        inward = _signed_depth(canvas, shapely.union_all(shapes))
        to_ledge = np.minimum(to_ledge, np.abs(inward))
        bare = rise(inward + 0.9 * broad.flattened(clouds(canvas, 3)), 3.2, 0.6)
        bare *= ground * (inward > 0) * (1 - ramps)
        canvas.relief += bare * 0.05 * rise(broad.to_crack, 0, 0.12)
        for start, thickness, colour in LEDGE:
            chipped = 0.65 * inward + 0.35 * fine.flattened(inward) if start else inward
            layer = rise(chipped, start - 0.03, start + 0.03)
            canvas.solid += thickness * layer
            canvas.tint(layer * rise(inward, 1.6, 0.6) * (1 - ramps), colour)
        canvas.tint(bare * rise(inward, 0.4, 0.9) * 0.5, "e9c79c")
    canvas.solid += (slopes - canvas.solid) * ramps
    return to_ledge, ramps


def _ramps(canvas: Canvas) -> tuple[Field, Field]:
    """How much of each pixel is ramp, and the ramp's height there."""
    amounts = np.zeros(canvas.size[::-1], np.float32)
    slopes = np.zeros_like(amounts)
    for ramp in level.RAMPS:
        long, wide = ramp.length / 2, ramp.width / 2
        found = canvas.patch(ramp.frame.box(-long, -wide, long, wide), margin=1.5)
        u, v = ramp.frame.uv(*found.xy)
        foot, head = level.FLOORS[ramp.foot : ramp.foot + 2]
        amounts[found.window] = rise(abs(v), wide + 0.2, wide) * rise(abs(u), long + 1, long)
        slopes[found.window] = foot + (head - foot) * rise(u, -long - 0.5, long + 0.5)
    return amounts, slopes


def _walls(canvas: Canvas, into_rock: Field, broad: Slabs, fine: Slabs) -> None:
    random = canvas.random
    rock = rise(into_rock, 0, 0.1)
    wander = 1 + 0.26 * np.clip(clouds(canvas, 9, 3), -2, 2)
    smooth = np.maximum(into_rock, 0) * wander
    blocks = (broad.flattened(smooth), fine.flattened(smooth))
    # The walls stand on a smooth base, or every ledge would show again in the rock above it.
    base = canvas.blurred(np.maximum(canvas.solid, 0.5 * canvas.solid + 1.5), 2.0)
    canvas.solid += np.maximum(base - canvas.solid, 0) * rise(into_rock, 0, 1.5)
    canvas.solid += np.minimum(base - canvas.solid, 0) * rise(into_rock, 0.3, 2.0)
    canvas.relief += canvas.solid
    for start, thickness, colour in STRATA:
        blocky = min(0.3, start * 0.1) * random.uniform(0.6, 1.2)
        reach = (0.8 - blocky) * smooth + blocky * blocks[0] + 0.2 * blocks[1]
        reach += min(0.16, start * 0.05) * clouds(canvas, 3, 3)
        layer = 0.7 * rise(reach, start - 0.05, start + 0.06) + 0.3 * rise(
            reach, start, start + 0.4
        )
        canvas.solid += thickness * rock * layer
        canvas.relief += thickness * rock * layer * SQUAT
        canvas.tint(rock * rise(reach, start - 0.07, start), colour)
    weathered = rock * rise(clouds(canvas, 5), -1.0, 1.0)
    canvas.relief += weathered * 0.09 * rise(broad.to_crack, 0, 0.13)
    canvas.relief += rock * 0.014 * clouds(canvas, 0.5, 3)
    canvas.colour *= (1 + rock * 0.022 * broad.flattened(clouds(canvas, 1, 1)))[..., None]
