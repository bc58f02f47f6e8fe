"""The mine: its headframe, its two tunnel mouths, and the tramway between them."""

import numpy as np
from shapely import LineString

from mapkit.paint.canvas import Canvas, rise
from mapkit.paint.frame import Field, Frame, along
from mapkit.paint.props import boulder
from scripts.dry_gulch.props import DARK_WOOD, IRON, planks, trestle


def tramway(canvas: Canvas, path: LineString) -> None:
    canvas.paint(path.buffer(0.8), "bfae98", 0.5, soft=0.2)
    for tie in along(path, 0.6):
        sleeper = tie.at(0, 0, canvas.random.normal(0, 3)).box(-0.11, -0.68, 0.11, 0.68)
        canvas.block(sleeper, canvas.floor(tie.x, tie.y) + 0.1, "b08e68")
    for side in (-0.4, 0.4):
        rail = path.offset_curve(side).buffer(0.045)
        canvas.paint(rail, "7d6d64")
        found = canvas.patch(rail)
        canvas.relief[found.window] += 0.07 * found.cover


def ore_cart(canvas: Canvas, frame: Frame) -> None:
    floor = canvas.floor(frame.x, frame.y)
    canvas.block(frame.box(-0.8, -0.55, 0.8, 0.55, 0.12), floor + 0.9, "a9705a")
    canvas.block(frame.box(-0.68, -0.43, 0.68, 0.43), floor + 0.7, "6f645e")
    for u, v in canvas.random.uniform((-0.55, -0.3), (0.55, 0.3), (22, 2)):
        colour = str(canvas.random.choice(["a39b94", "8d857f", "e6c15c"]))
        canvas.block(frame.disc(u, v, 0.13), floor + 1.05 - 0.3 * abs(u), colour, bevel=0.1)


def tunnel_mouth(canvas: Canvas, frame: Frame) -> None:
    """Timbers round a dark opening, which faces along its frame."""
    floor = canvas.floor(*frame.xy(1.5, 0))
    for u in np.arange(0.3, 1.5, 0.12):
        canvas.paint(frame.box(-0.6, -1.05, u, 1.05), "352c29", 0.22)
    planks(canvas, frame.at(-0.9, 0, 90), 1.35, 0.8, floor + 3.2)
    for v in (-1.25, 1.25):
        canvas.block(frame.box(-0.2, v - 0.17, 1, v + 0.17), floor + 2.4, DARK_WOOD, bevel=0.05)
    canvas.block(frame.box(-0.25, -1.7, 0.2, 1.7), floor + 3.5, "a98259", bevel=0.06)


def headframe(canvas: Canvas, frame: Frame) -> None:
    floor = canvas.floor(frame.x, frame.y)
    planks(canvas, frame, 1.95, 1.9, floor + 0.15)
    canvas.block(frame.box(-0.85, -0.85, 0.85, 0.85), floor - 1, "4a3f3a")
    trestle(canvas, frame, 1.6, 0.6, 6, "b5654d")
    for u in (-0.6, 0.6):
        canvas.beam(frame, [(u, 0.6, 6), (1.6 * u, 3, 0)], 0.2, "b5654d")
    turns = np.linspace(0, 2 * np.pi, 25).tolist()
    rim = [(np.cos(turn), 0.7 * np.sin(turn), 6.6 - 0.7 * np.sin(turn)) for turn in turns]
    for spoke in rim[:-1:3]:
        canvas.beam(frame, [(0, 0, 6.6), spoke], 0.09, IRON)
    canvas.beam(frame, rim, 0.2, "6f7478")


def spoil_heap(canvas: Canvas, frame: Frame, radius: float) -> None:
    found = canvas.patch(frame.disc(0, 0, 1.3 * radius))
    u, v = frame.uv(*found.xy)
    bearing = np.arctan2(v, u)
    gullies = (
        1 + 0.08 * np.sin(3 * bearing) + 0.025 * np.sin(17 * bearing + 2 * np.sin(5 * bearing))
    )
    heap: Field = np.maximum(radius - np.hypot(np.hypot(u, v) * gullies, 0.3), 0)
    canvas.relief[found.window] += 0.55 * heap + 0.006 * (heap > 0) * canvas.random.normal(
        size=heap.shape
    )
    canvas.tint(rise(heap, 0, 0.5) * 0.85, "c6bba8", found.window)
    for turn in canvas.random.uniform(0, 360, 26):
        stone = frame.at(0, 0, turn).at(radius * canvas.random.uniform(0.9, 1.2), 0)
        boulder(canvas, stone, canvas.random.uniform(0.08, 0.2), "b3a999")
