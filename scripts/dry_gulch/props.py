"""The small things that people leave about, and the tall thin ones that they put up."""

from itertools import pairwise

import numpy as np
from shapely import LineString

from mapkit.paint.canvas import XYZ, Canvas, rgb
from mapkit.paint.frame import Field, Frame, along
from mapkit.paint.props import barrel, crate
from scripts.dry_gulch.level import Ramp

WOOD, DARK_WOOD, IRON = "c19c6e", "8f6c4b", "8a8683"


def barrels(canvas: Canvas, frame: Frame, *colours: str) -> None:
    floor = canvas.floor(frame.x, frame.y)
    for (u, v), colour in zip(
        ((0, 0), (0.74, 0.12), (0.3, 0.72), (-0.5, 0.6)), colours, strict=False
    ):
        barrel(canvas, frame.at(u, v), 0.34, floor + 0.9, colour)


def crates(canvas: Canvas, frame: Frame, colour: str = WOOD) -> None:
    floor = canvas.floor(frame.x, frame.y)
    for place, half in (
        (frame, 0.55),
        (frame.at(1.15, 0.2, 14), 0.42),
        (frame.at(0.3, 1.1, -9), 0.38),
    ):
        crate(canvas, place, (half, half), floor + 1.7 * half, rgb(colour))


def tyres(canvas: Canvas, frame: Frame) -> None:
    floor = canvas.floor(frame.x, frame.y)
    for u, v, top in ((0, 0, 0.3), (0.85, 0.2, 0.75), (0.3, 0.8, 0.5), (-0.3, 0.3, 0.55)):
        canvas.block(
            frame.disc(u, v, 0.31).exterior.buffer(0.12), floor + top, "6d6764", bevel=0.09
        )


def planks(canvas: Canvas, frame: Frame, long: float, wide: float, top: float) -> None:
    """A deck of weathered boards, laid across the frame."""
    for u in np.arange(-long, long - 0.1, 0.3):
        ends = wide + canvas.random.uniform(-0.05, 0.08, 2)
        colour = rgb(WOOD) * canvas.random.uniform(0.92, 1.13)
        canvas.block(frame.box(u, -ends[0], u + 0.3, ends[1]), top - 0.03, DARK_WOOD)
        canvas.block(frame.box(u + 0.02, -ends[0], u + 0.27, ends[1]), top, colour)


def steps(canvas: Canvas, ramp: Ramp) -> None:
    """Logs let into a slope, which show it as a way up."""
    long, wide = ramp.length / 2, min(ramp.width / 2, 2)
    for u in np.linspace(0.8 - long, long - 0.8, 7):
        log = ramp.frame.at(u, canvas.random.normal(0, 0.08), canvas.random.normal(0, 2))
        shape = log.box(-0.13, 0.1 - wide, 0.13, wide - 0.1, 0.06)
        canvas.block(shape, canvas.floor(log.x, log.y) + 0.2, "c7a67c", bevel=0.1)


def picnic_table(canvas: Canvas, frame: Frame) -> None:
    floor = canvas.floor(frame.x, frame.y)
    for v in (-0.75, 0.75):
        canvas.block(frame.box(-0.95, v - 0.13, 0.95, v + 0.13), floor + 0.4, "b58e62")
    planks(canvas, frame.at(0, 0, 90), 0.45, 0.95, floor + 0.7)


def parasol(canvas: Canvas, frame: Frame, colour: str, radius: float = 1.1) -> None:
    floor = canvas.floor(frame.x, frame.y)

    def cone(x: Field, y: Field) -> Field:
        heights: Field = floor + 1.7 - 0.35 * np.hypot(x - frame.x, y - frame.y)
        return heights

    for count in range(8):
        gore = frame.at(0, 0, 45 * count).polygon(
            [(0, 0), (radius, -0.43 * radius), (radius, 0.43 * radius)]
        )
        canvas.block(gore, cone, colour if count % 2 else "f6f0e2")


def tent(canvas: Canvas, frame: Frame, colour: str) -> None:
    floor = canvas.floor(frame.x, frame.y)
    for u in (-1.3, 1.3):
        for v in (-1, 1):
            canvas.paint(frame.line((u, v), (u * 1.3, v * 1.6)).buffer(0.02), DARK_WOOD)
    shape = frame.box(-1.4, -1.05, 1.4, 1.05)
    canvas.block(shape, lambda x, y: floor + 1.3 - abs(frame.uv(x, y)[1]), colour)
    canvas.paint(frame.line((-1.5, 0), (1.5, 0)).buffer(0.035), DARK_WOOD)


def campfire(canvas: Canvas, frame: Frame) -> None:
    floor = canvas.floor(frame.x, frame.y)
    canvas.paint(frame.disc(0, 0, 0.55), "5f534d", 0.8, soft=0.15)
    canvas.paint(frame.disc(0, 0, 0.2), "f09a48", soft=0.07)
    for turn in range(0, 360, 36):
        canvas.block(frame.at(0, 0, turn).disc(0.6, 0, 0.15), floor + 0.2, "bfb0a0", bevel=0.1)
    for turn in (20, 150):
        log = frame.at(0, 0, turn).box(1.3, -0.8, 1.7, 0.8)
        canvas.block(log, floor + 0.4, "a98259", bevel=0.18)


def grave(canvas: Canvas, frame: Frame) -> None:
    floor = canvas.floor(frame.x, frame.y)
    canvas.block(frame.box(-0.36, 0.1, 0.36, 1.5, 0.3), floor + 0.24, "c9b196", bevel=0.25)
    canvas.beam(frame, [(0, 0, 0), (0, 0, 2.0)], 0.17, WOOD)
    canvas.beam(frame, [(-0.32, 0, 1.4), (0.32, 0, 1.4)], 0.17, WOOD)


def rail_fence(canvas: Canvas, path: LineString) -> None:
    posts = along(path, path.length / round(path.length / 1.7) - 0.02)
    for post, after in pairwise(posts):
        step = Frame(post.x, post.y)
        for z in (0.5, 1.05):
            canvas.beam(step, [(0, 0, z), (after.x - post.x, after.y - post.y, z)], 0.09, WOOD)
    for post in posts:
        canvas.beam(post, [(0, 0, 0), (0, 0, 1.3)], 0.18, "a98259")


def iron_fence(canvas: Canvas, path: LineString, top: float) -> None:
    """Sheets of old iron, too high to see over."""
    canvas.block(path.buffer(0.14), top - 0.2, IRON, solid=True)
    for sheet in along(path, 1.1):
        colour = str(canvas.random.choice(["b9b6ae", "b57c55", "9fb0ad", "c99a6b"]))
        shape = sheet.at(0, 0, canvas.random.normal(0, 3)).box(0, -0.2, 1.1, 0.2)
        canvas.block(shape, top + canvas.random.uniform(-0.2, 0.3), colour)


def barrier(canvas: Canvas, frame: Frame) -> None:
    floor = canvas.floor(frame.x, frame.y)
    for u in (-1.0, 1.0):
        canvas.block(frame.box(u - 0.07, -0.45, u + 0.07, 0.45), floor + 0.4, IRON)
    for count, u in enumerate(np.arange(-1.4, 1.3, 0.4).tolist()):
        colour = "f6f0e2" if count % 2 else "e07f45"
        canvas.block(frame.box(u, -0.17, u + 0.41, 0.17), floor + 1, colour)


def power_line(canvas: Canvas, path: LineString) -> None:
    """A pole at each of the line's points, and wires that sag between them."""
    poles = [Frame(x, y) for x, y in path.coords]
    for pole in poles:
        canvas.beam(pole, [(0, 0, 0), (0, 0, 5.4)], 0.2, "a98259")
        canvas.beam(pole, [(-0.3, -0.7, 5), (0.3, 0.7, 5)], 0.14, "a98259")
    for pole, after in pairwise(poles):
        dx, dy = after.x - pole.x, after.y - pole.y
        for side in (-1, 1):
            sag = [
                (0.25 * side + t * dx, 0.6 * side + t * dy, 5 - 4 * t * (1 - t))
                for t in np.linspace(0, 1, 12).tolist()
            ]
            canvas.beam(pole, sag, 0.025, "a39488")


def trestle(
    canvas: Canvas, frame: Frame, foot: float, head: float, top: float, colour: str
) -> None:
    """A braced tower on four legs, whose half width narrows from `foot` to `head`."""

    def corners(share: float) -> list[XYZ]:
        half = foot + (head - foot) * share
        return [
            (u * half, v * half, top * share)
            for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
        ]

    for low, high in pairwise(corners(share) for share in (0, 0.36, 0.7, 1)):
        for side in range(4):
            canvas.beam(frame, [low[side], high[side + 1]], 0.05 * foot, colour)
            canvas.beam(frame, [low[side], high[side]], 0.14 * foot, colour)
        canvas.beam(frame, high, 0.09 * foot, colour)


def windmill(canvas: Canvas, frame: Frame) -> None:
    trestle(canvas, frame, 0.9, 0.15, 6, "b3aea6")
    canvas.beam(frame, [(0, 0, 6), (1.7, -0.9, 6)], 0.08, IRON)
    canvas.beam(frame, [(1.5, -0.8, 6), (2.1, -1.1, 6)], 0.5, "d8705a")
    for turn in np.linspace(0, 2 * np.pi, 14, endpoint=False).tolist():
        blade = [
            (r * np.cos(turn), 0.6 * r * np.sin(turn), 6 - 0.6 * r * np.sin(turn))
            for r in (0.45, 1.3)
        ]
        canvas.beam(frame, blade, 0.24, "f4f1ea")


def pool(canvas: Canvas, frame: Frame, long: float, wide: float, rim: str) -> None:
    floor = canvas.floor(frame.x, frame.y)
    edge = frame.box(-long, -wide, long, wide, 0.9 * wide)
    canvas.block(edge.buffer(0.16 * wide), floor + 0.3, rim, bevel=0.06)
    canvas.block(edge, floor + 0.05, "93cfcb")
    canvas.paint(edge.buffer(-0.45 * wide), "72b9c2", 0.8, soft=0.2)
