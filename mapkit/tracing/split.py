"""Splitting ground into about so many compact regions that follow its edges and doorways."""

import math
from dataclasses import dataclass

import numpy as np

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Labels, Mask, Pixels
from mapkit.geometry.shapes import Area, roomiest
from mapkit.geometry.snapping import snap_to_lines
from mapkit.model import Crossing
from mapkit.progress import Progress
from mapkit.tracing.barriers import Barriers, choose_rooms
from mapkit.tracing.draft import Draft
from mapkit.tracing.grouping import Mosaic, group_patches
from mapkit.tracing.outlines import areas_of
from mapkit.tracing.straighten import straighten_arcs
from mapkit.tracing.tidy import tidy_floors
from mapkit.tracing.window import Window

_PATCHES_ACROSS = 9
_MOST_PATCHES = 24_000
_COMPACTNESS = 3.0
_TRIES = 3
SLACK = 1.8


@dataclass(frozen=True, eq=False)
class Ground:
    """What is to be split. No region spans two `floors`, and floor 0 is off the board.

    `edges` runs from 0 to 1, where a border is most welcome.
    """

    window: Window
    floors: Labels
    edges: Field
    barriers: Barriers | None = None
    colours: Pixels | None = None


@dataclass(frozen=True)
class Wanted:
    """How many regions, and in board pixels the pin's radius and the narrowest gap to leave."""

    count: int
    pin: float
    gap: float


def split(ground: Ground, wanted: Wanted, progress: Progress) -> Draft:
    scale, area = ground.window.scale, int(np.count_nonzero(ground.floors))
    pin = wanted.pin / scale + SLACK + 1
    if masks.depth(ground.floors > 0).max() < pin / 2:
        return Draft({})
    count = max(min(wanted.count, int(area / (2.8 * pin) ** 2)), 1)
    across = math.sqrt(area / count)
    room = max(pin, min(across, math.sqrt(area / 30)) / 7.5)
    floors = tidy_floors(ground.floors, room, wanted.gap / scale + 2 * SLACK)
    if not floors.any():
        return Draft({})
    cost = border_cost(ground, floors, across)
    rooms, walled = floors, None
    if ground.barriers:
        rooms = choose_rooms(patches.nearest(ground.barriers.cells) * floors, count, room)
        walled = ground.barriers.solid
    progress("Tracing", 1, 4)
    # Where lines are drawn, they give borders their places, and coarser tiles will do.
    side = max(
        across / _PATCHES_ACROSS * (1.4 if ground.barriers else 1),
        math.sqrt(area / _MOST_PATCHES),
        3,
    )
    tiles = cut_tiles(rooms, cost, side, walled)
    progress("Tracing", 2, 4)
    regions = _regions(tiles, rooms, cost, count, room)
    progress("Tracing", 3, 4)
    while True:
        areas = _draw_outlines(regions, floors, ground, cost, across)
        # Straightening can take a region's last room, so the pin is tried on the final outlines.
        radii = np.zeros(int(regions.max()) + 1, np.float32)
        radii[list(areas)] = [roomiest(area)[1] for area in areas.values()]
        cramped = _find_cramped_regions(regions, radii, wanted.pin * 1.01, 0.31)
        if not cramped.any():
            return Draft(areas, crossings=_walls(regions, ground.floors == 0))
        regions = _absorb_cramped_regions(regions, cramped, rooms, cost)


def _draw_outlines(
    regions: Labels, floors: Labels, ground: Ground, cost: Field, across: float
) -> dict[int, Area]:
    kept, window = floors * (regions > 0), ground.window
    drawn = ground.barriers.solid if ground.barriers else None
    areas = areas_of(
        regions,
        (window.scale, window.scale),
        origin=window.origin,
        slack=SLACK,
        redraw=lambda arcs: straighten_arcs(arcs, cost, kept, ground.edges, across, drawn),
    )
    if ground.barriers is None:
        return areas
    return snap_to_lines(areas, ground.barriers.lines, across * window.scale / 10, whole=True)


def _walls(regions: Labels, cracks: Mask) -> dict[tuple[int, int], Crossing]:
    """Regions that touch only because a crack between them was filled have a wall there."""
    floors = patches.label_pieces(np.where(cracks, 0, regions))
    owner = np.zeros(int(floors.max()) + 1, np.int32)
    owner[floors] = regions
    # A border may run just beside its wall, and leave a shaving of the far floor on this side.
    real = masks.sizes(floors) > masks.sizes(regions)[owner] / 20
    ways = patches.contacts(floors).pairs
    joined = {frozenset(two) for two in owner[ways[real[ways].all(axis=1)]].tolist()}
    pairs = patches.contacts(regions).pairs.tolist()
    return {(a, b): Crossing.BLOCKED for a, b in pairs if frozenset((a, b)) not in joined}


def border_cost(ground: Ground, floors: Labels, across: float) -> Field:
    """What a pixel of border costs. The level's own outline must not draw borders along itself."""
    inland = np.clip(masks.depth(floors > 0) / (across / 14) - 0.4, 0, 1)
    edges = ground.edges * inland
    changes = patches.seams(patches.nearest(floors)) | ((ground.floors == 0) & (floors > 0))
    edges = np.maximum(edges, np.clip(1.5 - masks.distance_to(changes) / 2, 0, 1))
    cost = np.asarray(0.06 + (1 - edges) ** 2, np.float32)
    if ground.barriers:
        cost[ground.barriers.openings] = np.minimum(cost[ground.barriers.openings], 0.1)
        cost[ground.barriers.solid] = 0.01
    return cost


def cut_tiles(floors: Labels, cost: Field, side: float, walled: Mask | None = None) -> Labels:
    """Small patches that meet along edges, grown from the calmest pixel of each grid square.

    None reaches across the `walled` pixels, which go to the nearest.
    """
    free = floors > 0 if walled is None else (floors > 0) & ~walled
    y, x = np.nonzero(free)
    squares = ((y // side) * floors.shape[1] + x // side).astype(np.intp)
    off_centre = np.hypot(x / side % 1 - 0.5, y / side % 1 - 0.5)
    order = np.argsort(squares + (off_centre / 2 - cost[y, x] + 1.1) / 2)
    calmest = order[np.r_[True, np.diff(squares[order]) != 0]]
    seeds = np.zeros_like(floors)
    seeds[y[calmest], x[calmest]] = np.arange(1, len(calmest) + 1)
    grown = patches.flood_from_seeds(seeds, np.where(free, 1 / cost, np.float32(np.inf)), rounds=1)
    if walled is not None:
        grown = patches.nearest(patches.label_pieces((grown + 1) * free))
    return patches.label_pieces((grown * (int(floors.max()) + 1) + floors) * (floors > 0))


def _regions(tiles: Labels, floors: Labels, cost: Field, count: int, room: float) -> Labels:
    """Group the tiles. Where cramped groups had to join others, ask for that many more."""
    mosaic = _mosaic(tiles, floors, cost)
    compactness = _COMPACTNESS * (count / sum(mosaic.areas)) ** 1.5
    tries, asked = [], count
    for _ in range(_TRIES):
        groups = np.r_[0, group_patches(mosaic, asked, compactness) + 1].astype(np.int32)
        regions = groups[tiles]
        while (
            cramped := _find_cramped_regions(regions, patches.radii(regions), room - 1, 0.35)
        ).any():
            regions = _absorb_cramped_regions(regions, cramped, floors, cost)
        short = count - int(np.count_nonzero(masks.sizes(regions)[1:]))
        tries.append((abs(short), regions))
        if short <= count // 20:
            break
        asked += short
    return np.asarray(min(tries, key=lambda one: one[0])[1])


def _mosaic(tiles: Labels, floors: Labels, cost: Field) -> Mosaic:
    y, x = np.nonzero(tiles)
    tile = tiles[y, x] - 1
    areas = np.bincount(tile).astype(np.float64)
    floor = np.zeros(len(areas), np.int32)
    floor[tile] = floors[y, x]
    touching = patches.contacts(tiles)
    pairs = touching.pairs - 1
    same_floor = floor[pairs[:, 0]] == floor[pairs[:, 1]]
    centre_x, centre_y = np.bincount(tile, x) / areas, np.bincount(tile, y) / areas
    return Mosaic.of(
        areas, centre_x, centre_y, pairs[same_floor], touching.totals(cost)[same_floor]
    )


def _find_cramped_regions(regions: Labels, radii: Field, least: float, share: float) -> Mask:
    """Regions with too little room, or with so small a share of the usual that the whole board
    would have to be printed larger for them.
    """
    real = masks.sizes(regions) > 0
    real[0] = False
    usual = float(np.median(radii[real])) if real.any() else 0
    return real & (radii < max(least, share * usual))


def _absorb_cramped_regions(regions: Labels, cramped: Mask, floors: Labels, cost: Field) -> Labels:
    """Join cramped regions to the neighbours that they are tied to most. Drop lone ones."""
    touching = patches.contacts(regions)
    same_floor = floors.ravel()[touching.first] == floors.ravel()[touching.second]
    ties = touching.totals(cost) + 10 * np.bincount(touching.group, same_floor, len(touching.pairs))
    heirs = np.where(cramped, 0, np.arange(len(cramped))).astype(np.int32)
    heirs[touching.pairs] = touching.pairs
    waiting = cramped.copy()
    for two in touching.pairs[np.argsort(-ties, kind="stable")].tolist():
        for a, b in (two, two[::-1]):
            if waiting[a] and heirs[b] == b:
                heirs[a], waiting[a], waiting[b] = b, False, False
    return np.asarray(heirs[regions])
