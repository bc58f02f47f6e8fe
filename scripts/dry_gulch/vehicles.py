"""Cars, trucks and trailers, each facing along its frame."""

from itertools import pairwise

import numpy as np

from mapkit.paint.canvas import Canvas, rgb
from mapkit.paint.frame import Field, Frame

GLASS, CHROME, RUBBER, RUST = "55707d", "e4e4e0", "4f4a48", "a8683f"


def car(canvas: Canvas, frame: Frame, colour: str, roof: str | None = None) -> None:
    floor = _body(canvas, frame, 2.3, 0.92, colour)
    canvas.block(frame.box(-1.45, -0.78, 0.95, 0.78, 0.35), floor + 1.25, GLASS, bevel=0.25)
    for v in (-1, 1):
        for near, far in ((0.35, 0.85), (-0.95, -1.35), (-0.3, -0.3)):
            canvas.paint(frame.line((near, v * 0.55), (far, v * 0.76)).buffer(0.04), colour)
    canvas.block(frame.box(-1, -0.62, 0.4, 0.62, 0.18), floor + 1.4, roof or colour, bevel=0.1)
    canvas.paint(frame.box(0.55, -0.45, 0.72, 0.05), "b9d3da", 0.6, soft=0.04)


def wreck(canvas: Canvas, frame: Frame, colour: str) -> None:
    car(canvas, frame, colour)
    canvas.paint(frame.box(1.15, -0.55, 2, 0.55, 0.1), "6b5a50")
    canvas.paint(frame.box(1.3, -0.25, 1.85, 0.25), "94867b")
    for u, v in canvas.random.uniform((-2, -0.6), (1.2, 0.6), (9, 2)):
        canvas.paint(frame.disc(u, v, canvas.random.uniform(0.1, 0.3)), RUST, 0.65, soft=0.06)


def patrol_car(canvas: Canvas, frame: Frame) -> None:
    car(canvas, frame, "5b5f69", "f3f1ea")
    top = canvas.floor(frame.x, frame.y) + 1.6
    canvas.block(frame.box(-0.3, -0.5, -0.02, 0), top, "dd5a4c")
    canvas.block(frame.box(-0.3, 0, -0.02, 0.5), top, "5a8fd0")


def pickup(canvas: Canvas, frame: Frame, colour: str) -> None:
    floor = _body(canvas, frame, 2.5, 0.95, colour)
    canvas.block(frame.box(-2.3, -0.72, -0.45, 0.72), floor + 0.55, "a98a68")
    for v in np.arange(-0.48, 0.5, 0.24):
        canvas.paint(frame.line((-2.3, v), (-0.45, v)).buffer(0.015), "6f5640", 0.7)
    canvas.block(frame.box(-0.35, -0.8, 1.25, 0.8, 0.28), floor + 1.4, GLASS, bevel=0.2)
    canvas.block(frame.box(-0.25, -0.7, 0.8, 0.7, 0.2), floor + 1.55, colour, bevel=0.12)


def truck(canvas: Canvas, frame: Frame, colour: str, cab: str, words: str) -> None:
    floor = _body(canvas, frame, 3.1, 1.08, cab)
    canvas.block(frame.box(0.8, -0.95, 2.15, 0.95, 0.25), floor + 1.6, GLASS, bevel=0.2)
    canvas.block(frame.box(0.7, -0.88, 1.75, 0.88, 0.2), floor + 1.8, cab, bevel=0.12)
    hold = frame.box(-3.1, -1.2, 0.7, 1.2, 0.15)
    canvas.block(hold, floor + 2.4, colour, bevel=0.12, solid=True)
    canvas.paint(frame.box(-2.85, -0.95, 0.45, 0.95, 0.1).exterior.buffer(0.05), cab)
    upright = 180 if abs(frame.turn) > 90 else 0
    canvas.letter(frame.at(-1.2, 0, upright), words, (2.7, 0.85), cab)


def trailer(canvas: Canvas, frame: Frame, stripe: str) -> None:
    """An aluminium caravan, with its awning out."""
    floor = canvas.floor(frame.x, frame.y)
    canvas.paint(frame.line((2.5, -0.5), (3.8, 0), (2.5, 0.5)).buffer(0.06), RUBBER)
    awning(canvas, frame.at(-0.2, 1.1), 1.7, 1.5, floor + 1.9, stripe)
    shell = frame.box(-2.9, -1.2, 2.9, 1.2, 0.85)
    canvas.block(shell, floor + 2.3, "dfe2e2", bevel=0.9)
    for u in np.arange(-2, 2.1, 0.8):
        canvas.paint(frame.line((u, -1.2), (u, 1.2)).buffer(0.015), "8d9498", 0.6)
    canvas.block(frame.box(-1.5, -0.3, -0.7, 0.3, 0.08), floor + 2.5, "f4f2ec", bevel=0.06)
    canvas.block(frame.box(0.8, -0.25, 1.3, 0.25), floor + 2.36, "7f9ca8")


def awning(canvas: Canvas, frame: Frame, half: float, out: float, top: float, colour: str) -> None:
    """Striped cloth that slopes away to the right of a frame."""

    def slope(x: Field, y: Field) -> Field:
        heights: Field = top - 0.2 * frame.uv(x, y)[1]
        return heights

    edges = np.linspace(-half, half, 2 * int(half / 0.38) + 2)
    for count, (u0, u1) in enumerate(pairwise(edges)):
        stripe = frame.box(u0, 0, u1 + 0.02, out) | frame.disc((u0 + u1) / 2, out, (u1 - u0) / 2)
        canvas.block(stripe, slope, "f6f0e2" if count % 2 else colour)


def _body(canvas: Canvas, frame: Frame, long: float, wide: float, colour: str) -> float:
    """Wheels, bumpers, lamps and bonnet. Gives the height of the ground below them."""
    floor = canvas.floor(frame.x, frame.y)
    for u in (-0.6 * long, 0.62 * long):
        canvas.block(
            frame.box(u - 0.36, -wide - 0.07, u + 0.36, wide + 0.07, 0.08), floor + 0.5, RUBBER
        )
    canvas.block(
        frame.box(-long - 0.1, -wide + 0.1, long + 0.1, wide - 0.1, 0.2), floor + 0.5, CHROME
    )
    body = frame.box(-long, -wide, long, wide, 0.36)
    canvas.block(body, floor + 0.9, colour, bevel=0.26, solid=True)
    bonnet = frame.box(0.47 * long, -0.6 * wide, long - 0.2, 0.6 * wide, 0.12)
    canvas.paint(bonnet.exterior.buffer(0.016), rgb(colour) * 0.7)
    for v in (-0.68 * wide, 0.68 * wide):
        canvas.paint(frame.disc(long - 0.14, v, 0.11), "fff6d6")
        canvas.paint(frame.disc(0.1 - long, v, 0.09), "c9493c")
    return floor
