"""What lies flat on the land: ripples, gravel, a dry stream, tyre tracks and the highway."""

import cv2
import numpy as np
import shapely
from shapely.ops import substring

from mapkit.paint.canvas import Canvas, rise
from mapkit.paint.frame import Field, along
from mapkit.paint.noise import clouds, slabs, warped
from scripts.dry_gulch import level
from scripts.dry_gulch.shapes import curve, ragged
from scripts.dry_gulch.terrain import Land

STREAM = curve("24 60, 28 57, 33 55, 38 55.5, 41.5 58")
PLAYA = ragged("57 43, 60.5 39.8, 65 39.8, 67.5 42.5, 64 45.3, 59 45")
TRAILS = (
    "25 34, 21 38.6, 15.5 40, 15.4 46, 13.5 51",
    "21 27, 20 21, 20.5 14, 26 10.4, 33 10, 42 8.6, 47 12, 51 12.6, 55.5 7.6, 61 12, 68 11.4,"
    "74 8, 82 7, 88 7, 93 9, 95 13, 94 17",
    "26 31, 31 27, 36 26, 36.4 20, 36.6 13",
    "34 46, 33 52, 37 55.4, 46 57, 53 55, 59 53, 64 51",
    "78 51.5, 84 55, 90 54.6, 98 56, 105 53.5, 108 46, 107 38",
    "102 35, 97 43, 93 44, 92 51",
    "103 30, 107 25.5, 112.5 24, 112.6 18, 115 13",
)
SKIDS = (
    "77 21.5, 72 24, 68.5 26.5, 66.5 29",
    "24.5 29.5, 28 35, 29 41, 30 45",
    "102.5 32, 99 27, 97.5 23, 98 20",
)


def dress_ground(canvas: Canvas, land: Land) -> None:
    sand = rise(land.into_rock, 0.1, -0.1) * np.maximum(rise(land.to_ledge, 0.5, 0.9), land.ramps)
    grit = clouds(canvas, 0.11, 1)
    _weather(canvas, land, sand, grit)
    _stream(canvas, sand)
    _trails(canvas, sand, grit)
    _highway(canvas, rise(land.into_rock, 0.05, -0.05), grit)


def _weather(canvas: Canvas, land: Land, sand: Field, grit: Field) -> None:
    rough = clouds(canvas, 2.5, 4)
    foot = rise(np.minimum(-land.into_rock, land.to_ledge + 1.2) + 0.6 * rough, 3.6, -0.4)
    canvas.tint(sand * foot * 0.55, "d9a77d")
    gravel = sand * np.maximum(rise(clouds(canvas, 7, 5), 0.5, 1.5), foot)
    canvas.tint(gravel * 0.2, "cdb091")
    canvas.tint(gravel * rise(grit, 0.9, 1.8) * 0.4, "a9866a")
    canvas.relief += gravel * 0.004 * grit
    dunes = sand * (1 - gravel) * rise(clouds(canvas, 8, 2), 0.0, 1.0)
    x, y = (np.arange(side, dtype=np.float32) / canvas.scale for side in canvas.size)
    phase = 11 * x + 7 * y[:, None] + 4 * clouds(canvas, 3.5, 3)
    canvas.relief += dunes * 0.011 * np.sin(phase + 0.5 * np.sin(phase))


def _stream(canvas: Canvas, sand: Field) -> None:
    dx, dy = (0.3 * clouds(canvas, 2.2, 3) for _ in "xy")
    bed = sand * rise(
        warped(canvas, canvas.blurred(canvas.covered(STREAM.buffer(1.2) | PLAYA), 0.5), dx, dy),
        0.3,
        0.6,
    )
    canvas.tint(bed * 0.7, "f1e8d8")
    canvas.tint(4 * bed * (1 - bed) * 0.25, "c9a581")
    cracks = rise(slabs(canvas, 0.7).to_crack, 0.06, 0) * rise(canvas.blurred(bed, 0.4), 0.55, 0.95)
    canvas.tint(cracks * 0.3, "b4967a")
    canvas.relief -= 0.09 * bed + 0.012 * cracks


def _ruts(canvas: Canvas, paths: tuple[str, ...], gauge: float, width: float) -> Field:
    wheels = [curve(path).offset_curve(side * gauge / 2) for path in paths for side in (-1, 1)]
    return canvas.covered(shapely.union_all(shapely.buffer(wheels, width / 2)))


def _trails(canvas: Canvas, sand: Field, grit: Field) -> None:
    worn = sand * rise(clouds(canvas, 4, 3), -2.0, 0.8)
    canvas.tint(canvas.blurred(_ruts(canvas, TRAILS, 1.5, 1.4), 0.35) * sand * 0.45, "f3e6cd")
    ruts = canvas.blurred(_ruts(canvas, TRAILS, 1.5, 0.36), 0.07) * worn
    canvas.tint(ruts * (0.4 + 0.08 * grit), "c8a883")
    canvas.relief -= 0.022 * ruts


def _highway(canvas: Canvas, ground: Field, grit: Field) -> None:
    road, half = level.ROAD, level.ROAD_WIDTH / 2
    inward = canvas.depth(canvas.covered(road.buffer(half + 1.5)) > 0.5) - 1.5
    rough = clouds(canvas, 1.2, 4)
    canvas.tint(ground * rise(inward + 0.2 * rough, -1.3, -0.3) * (0.5 + 0.1 * grit), "cdbba2")
    drift = rise(0.8 * clouds(canvas, 5, 6) - 0.85 * inward + 0.12 * grit, -0.2, 1.0)
    paved = ground * rise(inward + 0.07 * rough, -0.03, 0.03) * (1 - 0.92 * drift)
    canvas.relief += canvas.blurred(paved, 0.05) * (
        canvas.solid + 0.03 + 0.0012 * grit - canvas.relief
    )
    sand = canvas.colour.copy()
    canvas.colour[:] = np.array([0.675, 0.655, 0.635], np.float32)
    canvas.colour *= (1 + 0.018 * clouds(canvas, 5, 5) + 0.016 * grit)[..., None]
    canvas.tint(canvas.blurred(np.cos(inward * 4.4 - 0.4) * (inward > 0.4), 0.1) * -0.1, "7c7875")
    _repairs(canvas)
    cracked = rise(clouds(canvas, 5, 2) - 0.25 * inward, -0.3, 0.5)
    canvas.tint(rise(slabs(canvas, 1.5).to_crack, 0.05, 0) * cracked * 0.5, "6f6966")
    paint = rise(rough + 0.8 * grit, -2.0, 0.2) * 0.9
    edges = [road.offset_curve(side * (half - 0.45)).buffer(0.075) for side in (-1, 1)]
    dashes = [
        substring(road, at, at + 2.2).buffer(0.1, cap_style="flat")
        for at in np.arange(0, road.length - 3, 4.4)
    ]
    canvas.tint(canvas.covered(shapely.union_all(edges)) * paint, "f4f0e6")
    canvas.tint(canvas.covered(shapely.union_all(dashes)) * paint, "f2d178")
    canvas.letter(along(road, 1, start=24.5)[0].at(0, 1.35), "SLOW", (4.6, 1.3), "dedad3")
    skids = cv2.GaussianBlur(_ruts(canvas, SKIDS, 1.6, 0.24), (0, 0), 1)
    canvas.tint(skids * rise(rough, -2.5, 1.5) * 0.45, "5f5a58")
    canvas.tint(1 - paved, sand)


def _repairs(canvas: Canvas) -> None:
    random = canvas.random
    for spot in along(level.ROAD, 8.3):
        spot = spot.at(random.uniform(-3, 3), random.choice([-1.4, 1.4]))
        long, wide = random.uniform(0.6, 1.9), random.uniform(0.45, 0.9)
        mend = spot.box(-long, -wide, long, wide, 0.15)
        canvas.paint(mend, str(random.choice(["8f8b89", "bcb7b1"])), 0.4)
        canvas.paint(mend.exterior.buffer(0.03), "77726f", 0.3)
