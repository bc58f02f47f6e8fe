"""Overhead maps whose lines are known: walls and ledges over busy ground, saved as JPEG."""

import io
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
import shapely.ops
from PIL import Image
from shapely import LineString, affinity

SIDE = 1000
"""Shapes are planned on a square of this side, and scaled to the picture."""


@dataclass
class Overhead:
    picture: Image.Image
    walls: list
    ledges: list
    width: float


def random_overhead(seed, size, *, plan=False, lines=True, width=None):
    """A level of sixteen plots, each with a room, a platform, a bent wall or a round tower."""
    rng = np.random.default_rng(seed)
    level = shapely.Polygon([(90, 130), (500, 90), (910, 120), (890, 900), (480, 915), (100, 880)])
    walls, ledges = [level.exterior], []
    for plot in range(16):
        x, y = 225 + plot % 4 * 180, 235 + plot // 4 * 180
        w, h = rng.uniform(30, 58, 2)
        kind = (plot + seed) % 4
        shape = [
            LineString([(12, h), (w, h), (w, -h), (-w, -h), (-w, h), (-12, h)]),
            shapely.box(-w, -h, w, h).exterior,
            LineString([(-w, -h), (0, -h), (0, h), (w, h)]),
            shapely.Point(0, 0).buffer(w).exterior,
        ][kind]
        placed = affinity.translate(affinity.rotate(shape, rng.uniform(0, 90), (0, 0)), x, y)
        (ledges if kind == 1 else walls).append(placed)
    if not lines:
        walls = ledges = []
    return draw_overhead(level, walls, ledges, size, seed=seed, plan=plan, width=width)


def draw_overhead(level, walls, ledges, size, *, seed=0, plan=False, width=None):
    """With `plan`, the lines are dark and the ground is light."""
    rng, scale = np.random.default_rng(seed), size / SIDE
    width = width or max(size / 1000, 1.6) * rng.uniform(0.9, 1.4)
    walls, ledges = (
        [affinity.scale(s, scale, scale, origin=(0, 0)) for s in k] for k in (walls, ledges)
    )
    ground = _busy_ground(rng, size)
    ground = 255 - (255 - ground) // 4 if plan else ground
    paper = np.full_like(ground, 250 if plan else 36)
    cv2.rectangle(paper, (0, 0), (size, size), (90, 85, 80), size // 40)
    _write(paper, "TEST LEVEL 7", (50, 60), scale, 1.0, (30,) * 3 if plan else (255,) * 3)
    inside = _cover([affinity.scale(level, scale, scale, origin=(0, 0))], size)
    pixels = np.where(inside[..., None] > 127, ground, paper)
    ink = (25, 25, 25) if plan else (255, 255, 255)
    _write(pixels, "Point B", (640, 690), scale, 0.45, ink)
    _write(pixels, "OLD MARKET HALL", (230, 515), scale, 0.9, ink, thin=True)
    dash, gap = width * rng.uniform(3, 6), width * rng.uniform(1.6, 3)
    dashes = [
        shapely.ops.substring(ledge, at, at + dash)
        for ledge in ledges
        for at in np.arange(0, ledge.length - 1, dash + gap)
    ]
    cover = _cover(shapely.buffer([*walls, *dashes], width / 2, cap_style="flat"), size)
    picture = Image.composite(
        Image.new("RGB", (size, size), ink), Image.fromarray(pixels), Image.fromarray(cover)
    )
    saved = io.BytesIO()
    picture.save(saved, "JPEG", quality=80)
    return Overhead(Image.open(saved), walls, ledges, width)


def share_near(lines, others, reach):
    """The share of the length of some lines that lies within `reach` of the others."""
    whole = shapely.union_all(lines)
    return (
        whole.intersection(shapely.union_all(shapely.buffer(others, reach))).length / whole.length
    )


def _cover(shapes, size):
    """How much of each pixel the shapes cover, from a drawing three times as fine."""
    fine = np.zeros((3 * size, 3 * size), np.uint8)
    for shape in shapely.get_parts(shapes):
        rings = [np.array(ring.coords) * 3 - 0.5 for ring in shapely.get_rings(shape.buffer(-0.15))]
        cv2.fillPoly(fine, [np.rint(ring * 16).astype(np.int32) for ring in rings], 255, shift=4)
    return cv2.resize(fine, (size, size), interpolation=cv2.INTER_AREA)


def _write(pixels, text, at, scale, height, colour, *, thin=False):
    spot = round(at[0] * scale), round(at[1] * scale)
    font, thickness = cv2.FONT_HERSHEY_SIMPLEX, 1 if thin else max(round(scale), 1)
    cv2.putText(pixels, text, spot, font, height * scale, colour, thickness, cv2.LINE_AA)


def _busy_ground(rng, size):
    """Patches of colour, sunlit ground, planks, kerbs, road markings, glints and grain."""
    scale = size / SIDE
    pixels = cv2.resize(rng.integers(45, 185, (14, 14, 3), np.uint8), (size, size))

    def stroke(start, way, colour, width):
        ends = (np.array([start, start + way]) * scale).astype(int).tolist()
        cv2.line(pixels, *ends, colour, max(round(width * scale), 1), cv2.LINE_AA)

    for kind in range(90):
        at, angle = rng.uniform(100, 900, 2), rng.uniform(0, np.pi)
        way = np.array([np.cos(angle), np.sin(angle)])
        if kind < 10:
            stroke(at, way * 70, (236, 224, 208), 60)
        elif kind < 24:
            for plank in range(12):
                stroke(at + way[::-1] * (3.5 * plank, -3.5 * plank), way * 45, (228, 196, 150), 2)
        elif kind < 40:
            stroke(at, way * 200, (int(rng.integers(165, 200)),) * 3, 1.2)
        elif kind < 46:
            stroke(at, way * 250, (245, 215, 70), 1.2)
        else:
            stroke(at, way * rng.uniform(0, 4), (255, 255, 250), rng.uniform(1, 4))
    grain = cv2.resize(rng.integers(0, 14, (size // 3, size // 3), np.uint8), (size, size))
    return cv2.subtract(pixels, cv2.merge([grain] * 3))
