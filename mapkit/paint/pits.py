"""Ground where nobody stands, and over which sight passes: chasms, water and lava."""

import cv2
import numpy as np
from shapely.geometry.base import BaseGeometry

from mapkit.model.look import PitLook
from mapkit.paint.canvas import Canvas, rgb, rise
from mapkit.paint.frame import Field
from mapkit.paint.noise import clouds, slabs
from mapkit.paint.themes import Theme

_RIM = 0.45


def paint_pit(canvas: Canvas, theme: Theme, area: BaseGeometry, look: PitLook) -> None:
    found = canvas.patch(area, margin=0.3)
    down, across = found.cover.shape
    canvas.seed_from(area.envelope)
    pit = Canvas((across / canvas.scale, down / canvas.scale), canvas.scale)
    pit.random = canvas.random
    inward = cv2.resize(canvas.depth(found.cover > 0.5), pit.size).clip(0, 12)
    pit.colour[:] = rgb(theme.stone)
    {"chasm": _chasm, "water": _water, "lava": _lava}[look](pit, inward)
    colour, relief = (cv2.resize(layer, (across, down)) for layer in (pit.colour, pit.relief))
    canvas.tint(found.cover, colour, found.window)
    np.copyto(canvas.relief[found.window], relief, where=found.cover > 0.5)


def _chasm(pit: Canvas, inward: Field) -> None:
    """Ledges that step down into the dark."""
    reach = inward * (1 + 0.16 * clouds(pit, 2.5, 3))
    for start in (0.3, 0.75, 1.2, 1.7, 2.3):
        step = rise(reach, start - 0.05, start + 0.05)
        pit.relief -= 0.3 * step
        pit.tint(step * 0.36, "191420")
    pit.tint(rise(reach, 1.5, 3.5) * 0.8, "0f0c16")


def _water(pit: Canvas, inward: Field) -> None:
    wet = rise(inward, _RIM - 0.04, _RIM + 0.04)
    pit.tint(wet, "8ed3d2")
    pit.tint(rise(inward + 0.3 * clouds(pit, 3), _RIM, 3.5) * wet, "3f8fb8")
    glints = rise(slabs(pit, 1.0).to_crack, 0.07, 0) * rise(clouds(pit, 3), -1, 1.5)
    foam = rise(inward + 0.07 * clouds(pit, 0.6), _RIM + 0.28, _RIM + 0.1)
    pit.tint(wet * np.maximum(0.35 * glints, 0.6 * foam), "ecfbfa")
    pit.relief += wet * (0.012 * clouds(pit, 0.7, 2) - 0.7)


def _lava(pit: Canvas, inward: Field) -> None:
    hot = rise(inward + 0.08 * clouds(pit, 1), _RIM - 0.05, _RIM + 0.05)
    pit.tint(rise(inward, 0, _RIM), "4a2f2a")
    pit.tint(hot, "ffb83d")
    crust = slabs(pit, 1.1).to_crack - 0.07 * clouds(pit, 2.5)
    pit.tint(hot * rise(crust, 0, 0.12), "e8541c")
    pit.tint(hot * rise(crust, 0.1, 0.3), "6b2a1e")
    pit.relief += hot * (0.06 * rise(crust, 0.05, 0.3) - 0.35)
