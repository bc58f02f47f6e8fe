"""Boulders, scrub and cacti, strewn over whatever ground is free."""

from collections.abc import Iterator

import numpy as np
import shapely

from scripts.dry_gulch.canvas import SCALE, Canvas, blurred, patch, rgb, rise
from scripts.dry_gulch.noise import clouds
from scripts.dry_gulch.shapes import Field, Frame
from scripts.dry_gulch.terrain import Land

STONES = ("cf9670", "d9aa83", "c28660", "e0bf9a", "c9a283")
LEAVES = ("9ba374", "a9ad80", "8e9c6e", "b9ad7c", "a3ac88")


def strew(canvas: Canvas, land: Land, free: Field) -> None:
    """Scatter small things where `free` is 1. None of them is in the heightmap."""
    random = canvas.random
    foot = rise(land.into_rock, -2.2, 0) * (land.into_rock < 0)
    foot = np.maximum(foot, 0.5 * rise(land.to_ledge, 1.8, 0.6) * (land.into_rock < 0)) ** 2
    free = free * (1 - land.ramps)
    level = rise(abs(canvas.land - blurred(canvas.land, 0.3)), 0.09, 0.03)
    heaps = rise(clouds(random, 4), -0.6, 1.2)
    for spot in _spots(canvas, free * level * (foot * heaps + 0.012), 2600):
        boulder(canvas, spot, min(0.06 + random.exponential(0.085), 0.6))
    thickets = free * level * (rise(clouds(random, 7), 0.2, 1.6) * 0.3 + foot * 0.9 + 0.02)
    for spot in _spots(canvas, thickets, 520):
        _tuft(canvas, spot)
    for spot in _spots(canvas, thickets, 170):
        bush(canvas, spot, random.uniform(0.3, 0.75))
    for spot in _spots(canvas, thickets * (land.into_rock < -0.8), 26):
        prickly_pear(canvas, spot)


def _spots(canvas: Canvas, likelihood: Field, count: int) -> Iterator[Frame]:
    coarse = np.clip(likelihood[::3, ::3], 0, None).astype(float)
    chosen = canvas.random.choice(coarse.size, count, p=coarse.ravel() / coarse.sum())
    for row, column in zip(*np.unravel_index(chosen, coarse.shape), strict=True):
        yield Frame(column * 3 / SCALE, row * 3 / SCALE, canvas.random.uniform(0, 360))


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


def _tuft(canvas: Canvas, frame: Frame) -> None:
    random = canvas.random
    tips = random.normal(0, 0.17, (11, 2)).tolist()
    blades = shapely.multilinestrings([frame.line((0, 0), tip) for tip in tips]).buffer(0.016, 1)
    canvas.paint(blades, str(random.choice(["b39c62", "a39c66", "c0a670"])), 0.85)
    found = patch(blades)
    canvas.relief[found.window] += 0.04 * found.cover


def prickly_pear(canvas: Canvas, frame: Frame) -> None:
    random, floor = canvas.random, canvas.floor(frame.x, frame.y)
    for count in range(9):
        pad = frame.at(random.normal(0, 0.27), random.normal(0, 0.27), random.uniform(0, 360))
        shape = pad.line((-0.09, 0), (0.09, 0)).buffer(0.12)
        canvas.block(shape, floor + 0.2 + 0.04 * count, "8fae7e", bevel=0.07)
        if count % 3 == 2:
            canvas.paint(pad.disc(0.2, 0, 0.05), "d9707a")


def saguaro(canvas: Canvas, frame: Frame, height: float) -> None:
    random = canvas.random
    canvas.paint(frame.disc(0, 0, 0.5), "b8986f", 0.45, soft=0.2)
    for side in (-1, 1):
        fork, out = height * random.uniform(0.3, 0.5), side * random.uniform(0.55, 0.7)
        tip = height * random.uniform(0.7, 0.9)
        arm = [(0, 0, fork), (0.75 * out, 0, fork + 0.05), (out, 0, fork + 0.5), (out, 0, tip)]
        canvas.beam(frame.at(0, 0, -20), arm, 0.3, "8bab74")
    canvas.beam(frame, [(0, 0, 0), (0, 0, height)], 0.44, "8fb078")
