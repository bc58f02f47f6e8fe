"""Single things that stand on the ground: stones, bushes, crates and barrels."""

import numpy as np

from mapkit.geometry.shapes import XY
from mapkit.paint.canvas import Canvas, rgb
from mapkit.paint.frame import Field, Frame

STONES = ("cf9670", "d9aa83", "c28660", "e0bf9a", "c9a283")
LEAVES = ("9ba374", "a9ad80", "8e9c6e", "b9ad7c", "a3ac88")


def boulder(canvas: Canvas, frame: Frame, radius: float, colour: str | None = None) -> None:
    """A faceted stone: the lowest of a few tilted planes."""
    random, floor = canvas.random, canvas.floor(frame.x, frame.y)
    turns = (np.arange(7) + random.uniform(-0.35, 0.35, 7)) * 2 * np.pi / 7
    ring = np.c_[np.cos(turns), 0.78 * np.sin(turns)] * radius * random.uniform(0.8, 1.15, (7, 1))
    tilts = ring / radius * random.uniform(0.8, 1.6, (7, 1))
    cap = random.uniform(-0.25, 0.25, 2)

    def top(x: Field, y: Field) -> Field:
        u, v = frame.uv(x, y)
        sides = np.min([1.5 * radius - a * u - b * v for a, b in tilts], axis=0)
        heights: Field = np.clip(sides, 0.02, 1.05 * radius + cap[0] * u + cap[1] * v)
        return floor + heights

    outline = frame.polygon(ring.tolist()).buffer(radius * 0.08, quad_segs=2)
    canvas.block(outline, top, colour or str(random.choice(STONES)))


def bush(canvas: Canvas, frame: Frame, radius: float) -> None:
    """Sagebrush: a dome of small clumps of leaves."""
    random, floor = canvas.random, canvas.floor(frame.x, frame.y)
    leaf = rgb(str(random.choice(LEAVES)))
    canvas.paint(frame.disc(0, 0, radius), "b49a73", 0.35, soft=radius / 3)
    for out in np.sort(np.sqrt(random.random(int(14 + 70 * radius**2))))[::-1]:
        clump = frame.at(0, 0, random.uniform(0, 360)).disc(
            out * radius, 0, random.uniform(0.06, 0.13)
        )
        height = floor + 0.08 + radius * 0.8 * (1 - out**2) * random.uniform(0.75, 1)
        canvas.block(clump, height, leaf * (1.2 - 0.2 * out) * random.uniform(0.94, 1.08))


def crate(canvas: Canvas, frame: Frame, half: XY, top: float, colour: Field) -> None:
    """A box with battens round its lid, and one across it."""
    canvas.block(frame.box(-half[0], -half[1], *half), top, colour)
    batten = 0.11 * max(min(half), 0.55)
    u, v = (max(side - 1.35 * batten, 0.01) for side in half)
    battens = frame.box(-u, -v, u, v).exterior | frame.line((-u, -v), (u, v))
    canvas.block(battens.buffer(batten), top + 0.7 * batten, colour * 1.1)


def barrel(canvas: Canvas, frame: Frame, radius: float, top: float, colour: str) -> None:
    canvas.block(frame.disc(0, 0, radius), top, colour)
    canvas.block(frame.disc(0, 0, 0.8 * radius), top - 0.05, rgb(colour) * 1.08)
    canvas.paint(frame.disc(0.35 * radius, 0, 0.15 * radius), "5d5551")
