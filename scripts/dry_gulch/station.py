"""The gas station: its roof and sign, its pumps, and its garage with the roof cut away."""

from itertools import product

import numpy as np

from mapkit.paint.canvas import Canvas
from mapkit.paint.frame import Field, Frame
from scripts.dry_gulch import level
from scripts.dry_gulch.buildings import (
    CREAM,
    GROUND,
    RED,
    TEAL,
    cooler,
    flat_roof,
    paving,
    stain,
    vent,
)
from scripts.dry_gulch.props import IRON, barrels, planks, tyres
from scripts.dry_gulch.vehicles import awning, wreck

FRAME, TOP = level.STATION, level.FLOORS[2]


def gas_station(canvas: Canvas) -> None:
    paving(canvas, FRAME, FRAME.box(2, -3, 12, 10.5, 1.2) - level.ROAD.buffer(3.1))
    _garage(canvas)
    for v in (-0.6, 3):
        _pumps(canvas, FRAME.at(10.7, v, 90))
    awning(canvas, FRAME.at(4.5, 0.5, -90), 3.2, 1.1, GROUND + 2.8, RED)
    flat_roof(canvas, FRAME, level.SHOP, TOP, CREAM)
    cooler(canvas, FRAME.at(2.8, 3.2), TOP)
    vent(canvas, FRAME.at(3.4, 1.6), TOP)
    vent(canvas, FRAME.at(-1, -3.9), TOP)
    canvas.block(FRAME.box(-1.8, 2.6, 0.4, 3.7), TOP + 0.2, CREAM)
    for u in (-1.7, -1, -0.3):
        canvas.paint(FRAME.box(u, 2.7, u + 0.6, 3.6), "93b7c2")
    _stairs(canvas)
    _sign(canvas)


def _stairs(canvas: Canvas) -> None:
    stairs, foot = level.STAIRS, level.FLOORS[1]
    long, wide, rise = stairs.length / 2, stairs.width / 2, TOP - foot

    def slope(x: Field, y: Field) -> Field:
        share: Field = np.clip(0.5 + stairs.frame.uv(x, y)[0] / stairs.length, 0, 1)
        return foot + rise * share

    canvas.block(stairs.frame.box(-long, -wide, long + 0.4, wide), slope, IRON, solid=True)
    for count, u in enumerate(np.arange(-long, long, 0.4)):
        tread = stairs.frame.box(u + 0.07, 0.12 - wide, u + 0.4, wide - 0.12)
        canvas.block(tread, foot + rise * (count + 1) * 0.4 / stairs.length, "ddd6c9")


def _sign(canvas: Canvas) -> None:
    """The billboard along the roof's west edge. Its face is tilted up so that it can be read."""
    middle = level.SIGN.centroid
    frame, half = Frame(middle.x, middle.y, FRAME.turn - 90), level.SIGN.length / 2
    for u in np.linspace(0.6 - half, half - 0.6, 5):
        canvas.block(frame.box(u - 0.07, 0, u + 0.07, 1.3), TOP + 0.5, IRON)
    canvas.block(frame.box(-half, -2.7, half, 0.1, 0.35), TOP + 2.4, CREAM, bevel=0.05)
    canvas.paint(frame.box(0.18 - half, -2.52, half - 0.18, -0.08, 0.25), RED)
    canvas.paint(frame.box(0.18 - half, -2.52, -0.6, -0.08, 0.25), TEAL)
    canvas.letter(frame.at(-2.55, -1.8), "LAST", (2.5, 0.75), CREAM)
    canvas.letter(frame.at(-2.55, -0.8), "CHANCE", (3.5, 0.75), CREAM)
    canvas.letter(frame.at(2, -1.3), "GAS", (4.4, 1.7), "fbe9a8")


def _pumps(canvas: Canvas, frame: Frame) -> None:
    canvas.block(frame.box(-1.5, -0.55, 1.5, 0.55, 0.5), GROUND + 0.3, CREAM, bevel=0.06)
    for u in (-0.65, 0.65):
        canvas.paint(frame.disc(u, 0.45, 0.3).exterior.buffer(0.035), "4f4a48")
        canvas.block(frame.box(u - 0.4, -0.3, u + 0.4, 0.3, 0.12), GROUND + 1.6, RED, bevel=0.1)
        canvas.block(frame.disc(u, 0, 0.19), GROUND + 1.9, "fffaf0", bevel=0.15)


def _garage(canvas: Canvas) -> None:
    paving(canvas, FRAME, level.GARAGE)
    for u, v in product(range(11), range(10)):
        tile = FRAME.at(-5.9 + 0.8 * u, 4.5 + 0.8 * v).box(0, 0, 0.8, 0.8) & level.GARAGE
        canvas.paint(tile, "bfcdc6" if (u + v) % 2 else "ece6da", 0.7)
    stain(canvas, level.GARAGE, "5f5854", 12, 0.2)
    wreck(canvas, FRAME.at(-2.3, 10.5), "8fb0c4")
    planks(canvas, FRAME.at(-1.8, 5.3), 1.5, 0.35, GROUND + 0.9)
    canvas.block(FRAME.box(0.1, 5, 1.2, 5.6), GROUND + 1, RED, bevel=0.05)
    tyres(canvas, FRAME.at(1, 10.4))
    barrels(canvas, FRAME.at(-4.9, 5.3), TEAL)
    canvas.block(level.GARAGE_WALLS, GROUND + 2.8, "efe6d6", solid=True)
