"""Growing regions from places. Each tile of ground goes to the place that reaches it soonest."""

import heapq
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Labels, Mask
from mapkit.geometry.shapes import Area, Floats, Ints
from mapkit.geometry.snapping import snap_to_lines
from mapkit.tracing.outlines import areas_of
from mapkit.tracing.split import SLACK, Ground, border_cost, cut_tiles
from mapkit.tracing.straighten import straighten_arcs
from mapkit.tracing.tidy import tidy_floors

COUNT = 50
"""The number of regions that tiles and tolls are scaled for, so that no place changes them."""
_TILES_ACROSS = 11
_COLOUR_TOLL = 0.25
_OPENING_TOLL = 1.5
"""What it costs, in widths of a usual region, to cross a step of colour as large as the picture's
clutter has, and a doorway or stairs.
"""
_NARROW = 0.05
"""Ground this near a wall, in the same widths, costs double: regions end where the way narrows."""
_ROOMY_START, _POINT_START = 0.5, 0.2
"""A place in the open stands for more ground than one in a corner, and a point for more round it
than each bit of a stroke. So they start ahead: by this share of their room, and by so many widths.
"""
_COVER_TOLL = 8


@dataclass(frozen=True, eq=False)
class GroundTiles:
    """The ground as small tiles, numbered from 1. Lengths are in the window's pixels.

    `ways` has the toll from each tile to each that it is not walled off from, and `contacts` the
    length that any two share. `room` is how far each lies from a wall.
    """

    ground: Ground
    tiles: Labels
    cost: Field
    across: float
    areas: Ints
    centres: Floats
    room: Floats
    ways: list[dict[int, float]]
    contacts: list[dict[int, float]]

    def tiles_under(self, place: BaseGeometry) -> list[int]:
        """A place just off the ground, as a click on its outline is, takes the nearest tile."""
        window = self.ground.window
        # Only the part on the picture is sampled, however far a mistyped stroke runs.
        corner = np.add(window.origin, np.multiply(window.size, window.scale))
        within = place.intersection(shapely.box(*window.origin, *corner))
        points = shapely.get_coordinates(shapely.segmentize(within, window.scale))
        x, y = np.floor((points - window.origin) / window.scale).astype(np.intp).T
        on = (x >= 0) & (y >= 0) & (x < window.size[0]) & (y < window.size[1])
        found = np.zeros(len(self.areas), bool)
        found[self.tiles[y[on], x[on]]] = True
        if pieces := pieces_of(self, found):
            # The tip of a stroke that slipped over a wall claims nothing there.
            least = max(len(piece) for piece in pieces) / 4
            return [tile for piece in pieces if len(piece) > least for tile in piece]
        away = shapely.distance(shapely.points(self.centres[1:]), place) / window.scale
        return [int(away.argmin()) + 1] if away.min() < self.across / 6 else []

    def owners_of_tiles(self, shapes: Sequence[Area]) -> Labels:
        """For each tile, the number from 1 of the shape that holds its centre, or 0."""
        owners = np.zeros(len(self.areas), np.int32)
        for number, shape in enumerate(shapes, 1):
            owners[1:][shapely.intersects_xy(shape, *self.centres[1:].T)] = number
        return owners


def tile_ground(ground: Ground, gap: float, cover: Sequence[Area]) -> GroundTiles:
    """`gap` is the narrowest strip to leave between regions, in the board's pixels.

    A region grows round `cover` sooner than over it.
    """
    window, barriers = ground.window, ground.barriers
    across = math.sqrt(max(int(np.count_nonzero(ground.floors)), 1) / COUNT)
    floors = tidy_floors(ground.floors, across / 9, gap / window.scale + 2 * SLACK)
    cost = border_cost(ground, floors, across)
    walled = (ground.floors == 0) | (barriers.solid if barriers else False)
    tiles = cut_tiles(floors, cost, max(across / _TILES_ACROSS, 3), walled)
    y, x = np.nonzero(tiles)
    areas = np.bincount(tiles[y, x], minlength=1)
    sums = np.stack([np.bincount(tiles[y, x], v + 0.5, 1) for v in (x, y)], axis=1)
    centres = sums / np.maximum(areas, 1)[:, None]
    touching = patches.contacts(tiles)
    free = touching.totals(~walled)
    a, b = touching.pairs.T

    def mean(values: Field) -> Floats:
        return np.asarray(np.bincount(tiles[y, x], values[y, x], 1) / np.maximum(areas, 1))

    room = mean(np.minimum(masks.depth(~walled), 0.6 * across))
    tolls = np.hypot(*(centres[a] - centres[b]).T)
    tolls *= 1 + _NARROW * across / (np.minimum(room[a], room[b]) + 1)
    if ground.colours is not None:
        lab = cv2.cvtColor(ground.colours, cv2.COLOR_RGB2Lab).astype(np.float32)
        # Lightness counts for less, since a shadow is no new place.
        shades = np.stack([mean(lab[..., 0]) * 0.4, mean(lab[..., 1]), mean(lab[..., 2])], axis=1)
        steps = np.linalg.norm(shades[a] - shades[b], axis=1)
        clutter = max(float(np.percentile(steps[free > 0], 90)), 3) if free.any() else 1
        tolls += _COLOUR_TOLL * across * steps / clutter
    if barriers:
        tolls += (
            _OPENING_TOLL * across * touching.totals(barriers.openings & ~walled) / free.clip(1)
        )
    placed = centres * window.scale + window.origin
    covered = np.asarray(shapely.intersects_xy(shapely.union_all(cover), *placed.T))
    tolls[covered[a] | covered[b]] *= _COVER_TOLL

    def table(values: Floats, where: Mask) -> list[dict[int, float]]:
        rows: list[dict[int, float]] = [{} for _ in areas]
        for (one, other), value in zip(touching.pairs[where].tolist(), values[where], strict=True):
            rows[one][other] = rows[other][one] = float(value)
        return rows

    ways = table(tolls, free > 0)
    contacts = table(touching.lengths.astype(float), free >= 0)
    return GroundTiles(ground, tiles, cost, across, areas, placed, room, ways, contacts)


def grow_places(tiling: GroundTiles, seeds: Mapping[int, int]) -> Labels:
    """Each tile's owner, given the owners of some. Walled-in ground with no seed has none."""
    owners, counts = [0] * len(tiling.areas), Counter(seeds.values())
    ahead = {owner: _POINT_START * tiling.across * (n == 1) for owner, n in counts.items()}
    queue = sorted((-ahead[n] - _ROOMY_START * tiling.room[t], t, n) for t, n in seeds.items())
    while queue:
        spent, tile, owner = heapq.heappop(queue)
        if not owners[tile] and seeds.get(tile, owner) == owner:
            owners[tile] = owner
            for other, toll in tiling.ways[tile].items():
                if not owners[other]:
                    heapq.heappush(queue, (spent + toll, other, owner))
    return np.array(owners, np.int32)


def fill_closets(tiling: GroundTiles, owners: Labels) -> tuple[Labels, list[int]]:
    """Give walled-in ground that is too small for a region to the neighbour it shares most with.

    Also gives a tile amid each larger piece, which is left with no owner.
    """
    owners, pieces = owners.copy(), pieces_of(tiling, owners == 0)
    rooms = [piece for piece in pieces if _is_room(tiling, piece)]
    waiting = [piece for piece in pieces if piece not in rooms]
    for piece in waiting * 2:  # One closet may lie behind another.
        shared = np.zeros(int(owners.max()) + 1)
        for other, length in (item for tile in piece for item in tiling.contacts[tile].items()):
            shared[owners[other]] += length
        if not owners[piece[0]] and shared[1:].any():
            owners[piece] = shared[1:].argmax() + 1
    middles = [np.hypot(*(tiling.centres[r] - tiling.centres[r].mean(axis=0)).T) for r in rooms]
    return owners, [room[away.argmin()] for room, away in zip(rooms, middles, strict=True)]


def pieces_of(tiling: GroundTiles, chosen: Mask) -> list[list[int]]:
    """The sets of chosen tiles within which one can walk."""
    left, found = set(np.flatnonzero(chosen & (tiling.areas > 0)).tolist()), []
    for first in sorted(left):
        if first in left:
            left.remove(first)
            piece = [first]
            for tile in piece:
                fresh = [other for other in tiling.ways[tile] if other in left]
                left.difference_update(fresh)
                piece += fresh
            found.append(piece)
    return found


def _is_room(tiling: GroundTiles, piece: list[int]) -> bool:
    # A step or a platform that a ledge shuts off is part of the ground beside it, and no wall.
    ledges = tiling.ground.barriers.ledges if tiling.ground.barriers else np.empty(0, object)
    reach = 1.5 * tiling.across / _TILES_ACROSS * tiling.ground.window.scale
    is_ledged = shapely.dwithin(shapely.multipoints(tiling.centres[piece]), ledges, reach).any()
    if tiling.areas[piece].sum() < tiling.across**2 * (0.8 if is_ledged else 0.125):
        return False
    return bool(masks.depth(np.isin(tiling.tiles, piece)).max() > tiling.across / 8)


def draw_tiles(
    tiling: GroundTiles, owners: Labels, wanted: Mask, beside: Sequence[BaseGeometry] = ()
) -> dict[int, Area]:
    """The area of each owner's wanted tiles, with borders on the barriers and on lines `beside`."""
    ground, most = tiling.ground, int(owners.max())
    x, y, width, height = cv2.boundingRect((wanted & (owners > 0))[tiling.tiles].view(np.uint8))
    margin, scale = round(tiling.across / 4), ground.window.scale
    left, top = max(x - margin, 0), max(y - margin, 0)
    part = np.s_[top : y + height + margin, left : x + width + margin]
    # The other tiles have labels too, so that arcs end where they meet their borders.
    labels = np.where(wanted & (owners > 0), owners, owners + most + 1).astype(np.int32)
    labels[0] = 0
    tiles, cost, edges = tiling.tiles[part], tiling.cost[part], ground.edges[part]
    floors = (tiles > 0).astype(np.int32)
    drawn = ground.barriers.solid[part] if ground.barriers else None
    areas = areas_of(
        labels[tiles],
        (scale, scale),
        origin=(ground.window.origin[0] + left * scale, ground.window.origin[1] + top * scale),
        slack=SLACK,
        redraw=lambda arcs: straighten_arcs(arcs, cost, floors, edges, tiling.across, drawn),
    )
    lines = [*(ground.barriers.lines if ground.barriers else ()), *beside]
    mine = {owner: area for owner, area in areas.items() if owner <= most}
    return snap_to_lines(mine, lines, tiling.across * scale / 9, whole=not beside)
