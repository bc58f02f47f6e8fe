"""Roofs and what stands on them; the diner, the motel, the water tower and the road tunnel."""

import numpy as np
from shapely.geometry.base import BaseGeometry

from mapkit.paint.canvas import Canvas, rgb
from mapkit.paint.frame import Field, Frame
from scripts.dry_gulch import level
from scripts.dry_gulch.props import DARK_WOOD, IRON
from scripts.dry_gulch.vehicles import RUST, awning

GROUND = level.FLOORS[0]
CREAM, RED, TEAL = "f6f0e2", "d2604e", "6fb3ab"


def stain(canvas: Canvas, shape: BaseGeometry, colour: str, count: int, opacity: float) -> None:
    """Blotches of dust, oil or rust within a shape."""
    x0, y0, x1, y1 = shape.bounds
    for x, y, radius in canvas.random.uniform((x0, y0, 0.1), (x1, y1, 0.7), (count, 3)):
        blotch = Frame(x, y).disc(0, 0, radius) & shape.buffer(-0.15)
        if not blotch.is_empty:
            canvas.paint(blotch, colour, opacity, soft=0.3 * radius)


def paving(canvas: Canvas, frame: Frame, shape: BaseGeometry) -> None:
    """Concrete slabs, half lost in dust."""
    canvas.block(shape, GROUND + 0.12, "dcd5c8", bevel=0.04)
    for u in np.arange(-12, 14, 2.2):
        for v in np.arange(-12, 14, 2.2):
            slab = frame.box(u, v, u + 2.2, v + 2.2) & shape
            if slab.area:
                canvas.paint(slab, "b9b1a5", canvas.random.uniform(0, 0.25))
                canvas.paint(slab.boundary.buffer(0.02), "9c9387", 0.4)
    stain(canvas, shape, "e9d3ae", int(shape.area), 0.4)
    stain(canvas, shape, "7d746d", int(shape.area / 5), 0.16)


def flat_roof(canvas: Canvas, frame: Frame, shape: BaseGeometry, top: float, trim: str) -> None:
    canvas.block(shape, top, trim, solid=True)
    canvas.block(shape, top + 0.3, trim, bevel=0.06)
    felt = shape.buffer(-0.32, join_style="mitre")
    canvas.block(felt, top, "e3ddd2")
    for v in np.arange(-10, 10, 1.1):
        strip = frame.box(-12, v, 12, v + 1.1) & felt
        if strip.area:
            canvas.paint(strip, "bdb5aa", canvas.random.uniform(0, 0.3))
            canvas.paint(strip.boundary.buffer(0.018), "9c9387", 0.35)
    stain(canvas, felt, "d9bd98", int(felt.area / 2), 0.28)


def pitched_roof(
    canvas: Canvas, frame: Frame, long: float, wide: float, eaves: float, colour: str
) -> None:
    """Corrugated sheets, rusting, with their ridge along the frame."""

    def top(x: Field, y: Field) -> Field:
        u, v = frame.uv(x, y)
        heights: Field = eaves + 0.4 * (wide - abs(v)) + 0.016 * np.sin(u * 21)
        return heights

    shape = frame.box(-long, -wide, long, wide)
    canvas.block(shape, top, colour, solid=True)
    for u in np.arange(-long, long, 0.9):
        for v in (-wide, wide):
            sheet = frame.box(u, 0, min(u + 0.9, long), v)
            canvas.paint(sheet, rgb(colour) * canvas.random.uniform(0.92, 1.08))
            if canvas.random.random() < 0.2:
                canvas.paint(sheet, RUST, 0.3)
    stain(canvas, shape, RUST, int(shape.area / 2), 0.2)
    canvas.block(frame.box(-long, -0.12, long, 0.12), eaves + 0.4 * wide + 0.06, rgb(colour) * 0.9)


def cooler(canvas: Canvas, frame: Frame, roof: float) -> None:
    canvas.block(frame.box(-0.75, -0.5, 0.75, 0.5), roof + 0.65, "cfd3d2", bevel=0.05)
    canvas.paint(frame.disc(-0.22, 0, 0.38), "6e7375")
    for turn in (20, 80, 140):
        canvas.paint(frame.at(-0.22, 0, turn).box(-0.33, -0.05, 0.33, 0.05), "c3c7c6")
    for u in (0.33, 0.46, 0.59):
        canvas.paint(frame.box(u, -0.35, u + 0.05, 0.35), "868b8c")


def vent(canvas: Canvas, frame: Frame, roof: float) -> None:
    canvas.block(frame.disc(0, 0, 0.26), roof + 0.55, "d5d7d5", bevel=0.2)


def diner(canvas: Canvas) -> None:
    frame, top = level.DINER, GROUND + 3.2
    paving(canvas, frame, frame.box(-6.5, -3.6, 4.4, -1))
    awning(canvas, frame.at(-1.25, -1.3, 180), 4.9, 0.9, top - 0.4, RED)
    flat_roof(canvas, frame, frame.box(-6.5, -1.3, 4, 3.2, 0.7), top, TEAL)
    canvas.block(frame.box(-4.5, -0.3, 1.9, 2, 0.5), top + 0.6, CREAM, bevel=0.05)
    canvas.paint(frame.box(-4.3, -0.1, 1.7, 1.8, 0.4), RED)
    canvas.letter(frame.at(-1.3, 0.85), "ROSIE'S", (5.1, 1.15), CREAM)
    cooler(canvas, frame.at(2.85, 1.5, 90), top)
    vent(canvas, frame.at(-5.5, 0.2), top)
    vent(canvas, frame.at(-5.3, 1.8), top)


def motel(canvas: Canvas) -> None:
    frame, eaves = level.MOTEL, GROUND + 2.8
    paving(canvas, frame, frame.box(-3.2, 1, 5, 9, 0.6))
    for u in (-3, -0.4, 2.2):
        canvas.paint(frame.box(u, 3, u + 0.12, 6.6), CREAM, 0.8)
    pitched_roof(canvas, frame.at(7, 4.6, 90), 4.4, 2.2, eaves - 0.2, "8fbdb4")
    pitched_roof(canvas, frame.at(3, -0.6), 6.2, 2.4, eaves, "8fbdb4")
    for count, letter in enumerate("MOTEL"):
        board = frame.at(-1 + 1.9 * count, 0.2)
        diamond = board.at(0, 0, 45).box(-0.72, -0.72, 0.72, 0.72, 0.15)
        canvas.block(diamond, eaves + 1.5, "f0c868" if count % 2 else CREAM)
        canvas.letter(board, letter, (0.72, 0.85), "b8483c")
    for u in (-1.5, 3, 7.5):
        vent(canvas, frame.at(u, -1.9), eaves + 0.4)


def water_tower(canvas: Canvas, frame: Frame) -> None:
    floor = canvas.floor(frame.x, frame.y)

    def cone(x: Field, y: Field) -> Field:
        heights: Field = floor + 6.2 - 0.45 * np.hypot(x - frame.x, y - frame.y)
        return heights

    for turn in range(45, 360, 90):
        leg = frame.at(0, 0, turn)
        canvas.block(leg.box(2.6, -0.3, 3.2, 0.3), floor + 0.3, "d5cdbf")
        canvas.beam(leg, [(2.9, 0, 0), (2.4, 0, 1)], 0.2, DARK_WOOD)
    canvas.block(frame.disc(0, 0, 2.4), floor + 5, "b8946a", solid=True)
    canvas.paint(frame.disc(0, 0, 2.35).exterior.buffer(0.04), DARK_WOOD)
    for turn in range(0, 360, 20):
        gore = frame.at(0, 0, turn).polygon([(0, 0), (1.95, -0.36), (1.95, 0.36)])
        canvas.block(gore, cone, rgb("c5ccca") * canvas.random.uniform(0.94, 1.05))
        canvas.paint(gore.exterior.buffer(0.014), IRON, 0.6)
    stain(canvas, frame.disc(0, 0, 2), RUST, 14, 0.28)
    canvas.block(frame.disc(0, 0, 0.25), floor + 6.4, RED, bevel=0.15)


def road_tunnel(canvas: Canvas, frame: Frame) -> None:
    """A concrete portal, which the road enters against the direction of its frame."""
    for u in np.arange(0.15, 1.8, 0.15):
        canvas.paint(frame.box(-0.5, -3.1, u, 3.1), "3f3634", 0.16)
    canvas.block(frame.box(-1.5, -4, 0, 4), GROUND + 4.2, "d9d0c0", bevel=0.08)
    for v in np.arange(-4, 4, 0.8):
        colour = rgb("e2dacb") * canvas.random.uniform(0.93, 1.03)
        canvas.block(frame.box(-0.8, v + 0.03, 0.1, v + 0.77), GROUND + 4.5, colour, bevel=0.06)
    stain(canvas, frame.box(-1.5, -4, 0, 4), "c98f66", 16, 0.3)
