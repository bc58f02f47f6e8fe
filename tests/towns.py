"""Towns of blocks, and stills of them through a pinhole camera of their own."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from mapkit.derive.evidence import Evidence
from mapkit.model import Camera, Map, Region, Sight

LOT, LEVEL = 100, 40
WIDTH, HEIGHT = 1600, 900
PLAIN = 0.5
"""The exposure from which a pair is plainly in sight."""


def town(seed, across=6):
    """An overhead board of square lots, about a third of them raised. `r2_2` is one level high."""
    heights = np.random.default_rng(seed).choice(3, (across, across), p=[0.68, 0.2, 0.12])
    heights[1:4, 1:4] = np.where(heights[1:4, 1:4] == 2, 0, heights[1:4, 1:4])
    heights[2, 2] = 1
    regions = {
        f"r{x}_{y}": Region(
            f"r{x}_{y}",
            shapely.box(x * LOT, y * LOT, (x + 1) * LOT, (y + 1) * LOT),
            elevation=int(heights[x, y]),
        )
        for x, y in np.ndindex(across, across)
    }
    return Map(regions=regions, sight=Sight(from_="geometry"))


@dataclass(frozen=True)
class Pinhole:
    """Looks at `target`, from far enough to see `span` across. `aim` is where that is pictured."""

    pitch: float = 45
    yaw: float = 25
    field: float = 60
    aim: tuple = (WIDTH / 2, HEIGHT / 2)
    target: tuple = (300, 300)
    span: float = 1300

    def __call__(self, points, level):
        pitch, yaw, half = np.radians([self.pitch, self.yaw, self.field / 2])
        right = np.array([np.cos(yaw), np.sin(yaw), 0])
        north, up = np.array([np.sin(yaw), -np.cos(yaw), 0]), np.array([0, 0, 1])
        ahead = north * np.cos(pitch) - up * np.sin(pitch)
        down = -north * np.sin(pitch) - up * np.cos(pitch)
        eye = (*self.target, 0) - ahead * self.span / 2 / np.tan(half)
        rays = np.c_[points, np.full(len(points), level * LEVEL)] - eye
        flat = np.c_[rays @ right, rays @ down] / (rays @ ahead)[:, None]
        return flat * WIDTH / 2 / np.tan(half) + self.aim

    def shape(self, plan, level):
        return shapely.transform(plan, lambda xy: self(xy, level))

    def camera(self, block, slip=0, seed=0):
        """The eight corners of a block one level high, each clicked about `slip` pixels off."""
        corners = shapely.get_coordinates(block)[:4]
        slips = np.random.default_rng(seed).normal(0, slip / np.sqrt(2), (2, 4, 2))
        feet, tops = (np.array([self(corners, 0), self(corners, 1)]) + slips).round(2).tolist()
        uprights = tuple((*foot, *top) for foot, top in zip(feet, tops, strict=True))
        return Camera(tuple(map(tuple, feet)), uprights)


def still(board, lens, *, facades=False, block=None, slip=0, seed=0):
    """What a designer would trace of convex blocks: the floors that show, if a fifth of one does.

    With `facades`, each wall that shows is traced as part of the floor at its foot.
    """
    regions = board.regions.values()
    tops = {r.id: lens.shape(r.shape, r.elevation) for r in regions}

    def outline(region, level):
        return shapely.convex_hull(tops[region.id] | lens.shape(region.shape, level))

    shown = {}
    for region in regions:
        higher = [outline(r, region.elevation) for r in regions if r.elevation > region.elevation]
        floor = tops[region.id] - shapely.union_all(higher)
        if floor.area > tops[region.id].area / 5:
            shown[region.id] = floor
    taken = shapely.union_all(list(shown.values()))
    for high in regions if facades else ():
        for low in (r for r in regions if r.elevation < high.elevation and r.id in shown):
            foot = high.shape & low.shape
            if foot.length and tops[low.id].intersection(outline(high, low.elevation)).area < 1:
                ends = [lens.shape(foot, r.elevation) for r in (low, high)]
                wall = shapely.convex_hull(shapely.union_all(ends)) - taken - tops[high.id]
                if wall.area > 1 and wall.distance(shown[low.id]) < 0.01:
                    shown[low.id], taken = shown[low.id] | wall, taken | wall
    traced = {
        id_: replace(board.regions[id_], shape=shape.buffer(0.01, join_style="mitre"))
        for id_, shape in shown.items()
    }
    camera = lens.camera(block or board.regions["r2_2"].shape, slip, seed)
    return replace(board, size=(WIDTH, HEIGHT), regions=traced, camera=camera)


def agreement(board, traced):
    """Of the pairs in plain sight in plan, how many the still keeps, and how many there are; then
    the same for those wholly hidden. A pair of which the still says nothing counts as lost.
    """
    shown = [list(board.regions).index(id_) for id_ in traced.regions]
    true, found = Evidence(board).exposures[np.ix_(shown, shown)], Evidence(traced).exposures
    once = np.triu(np.ones(true.shape, bool), 1)
    plain, hidden = once & (true >= PLAIN), once & (true == 0)
    kept = (found[plain] >= traced.sight.sees).sum(), (found[hidden] <= traced.sight.hidden).sum()
    return np.array([kept[0], plain.sum(), kept[1], hidden.sum()])
