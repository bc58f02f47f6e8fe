"""Boulders, scrub and cacti, strewn over whatever ground is free."""

from collections.abc import Iterator

import numpy as np
import shapely

from mapkit.paint.canvas import Canvas, rise
from mapkit.paint.frame import Field, Frame
from mapkit.paint.noise import clouds
from mapkit.paint.props import boulder, bush
from scripts.dry_gulch.terrain import Land


def strew(canvas: Canvas, land: Land, free: Field) -> None:
    """Scatter small things where `free` is 1. None of them is in the heightmap."""
    random = canvas.random
    foot = rise(land.into_rock, -2.2, 0) * (land.into_rock < 0)
    foot = np.maximum(foot, 0.5 * rise(land.to_ledge, 1.8, 0.6) * (land.into_rock < 0)) ** 2
    free = free * (1 - land.ramps)
    level = rise(abs(canvas.land - canvas.blurred(canvas.land, 0.3)), 0.09, 0.03)
    heaps = rise(clouds(canvas, 4), -0.6, 1.2)
    for spot in _spots(canvas, free * level * (foot * heaps + 0.012), 2600):
        boulder(canvas, spot, min(0.06 + random.exponential(0.085), 0.6))
    thickets = free * level * (rise(clouds(canvas, 7), 0.2, 1.6) * 0.3 + foot * 0.9 + 0.02)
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
        yield Frame(
            column * 3 / canvas.scale, row * 3 / canvas.scale, canvas.random.uniform(0, 360)
        )


def _tuft(canvas: Canvas, frame: Frame) -> None:
    random = canvas.random
    tips = random.normal(0, 0.17, (11, 2)).tolist()
    blades = shapely.multilinestrings([frame.line((0, 0), tip) for tip in tips]).buffer(0.016, 1)
    canvas.paint(blades, str(random.choice(["b39c62", "a39c66", "c0a670"])), 0.85)
    found = canvas.patch(blades)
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
