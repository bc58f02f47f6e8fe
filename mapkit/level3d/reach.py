"""Which floors are in play: those that one gets to by walking, dropping or climbing.

Geometry does not say which side of a wall is the inside. Play is taken to start on the floor with
the most walls to it, as roofs and sky boxes have few, and wherever the level has markers.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.level3d.floors import Floors, find_leaps, label_joined, label_patches
from mapkit.level3d.insides import look_at_backs
from mapkit.model import Level

_CRUMB = 0.4
"""In square headrooms: a smaller patch, less its rim, is no place to stand."""
_BROAD = 0.4
"""In headrooms: a patch that is nowhere about this wide, less its rim, is the top of a wall."""
_ISLAND = 5
"""In square headrooms: the least platform that is kept for floating beside the play."""
_HIGHEST_CLIMB = 8
"""In headrooms."""
_OUTER = 0.25
"""A patch with this share of its open edge over the outside is a roof, or an outer wall's top."""
_REVERSED = 0.25
"""What the score of a patch is multiplied by if its faces point away from the walker."""
_TWIN = 0.65
"""A group of patches with this share of the best group's score is as much a place to play."""
_MOST_TWINS = 8
_WORTH_NAMING = 3
"""In square headrooms: the least floor whose place is told if it is left out."""
_MOST_NAMED = 20
_EYES = 8
"""The places in a patch from which to look whether it is inside a solid."""


class Place(NamedTuple):
    """A point near the middle of a floor, and its area."""

    middle: Floats
    area: float


@dataclass(frozen=True, eq=False)
class Reach:
    """`kept` spans are in play, rims and all, and `leaps` join them. Areas are square metres.

    `sealed` has the rooms that were left out only for having no way in, and `unreached` the other
    floors that were, such as roofs. Both begin with the largest.
    `afloat` counts the platforms that were kept though no leap leads to them, and `twins` has the
    middle of each part that was kept for being as built up as the main one.
    """

    kept: Mask
    leaps: tuple[Ints, Ints]
    area: float
    outside: float
    crumbs: float
    sealed: list[Place]
    unreached: list[Place]
    reversed: bool
    afloat: int
    twins: list[Floats]


class _Patches:
    """The floors that can each be walked all over, with what tells play from scenery.

    A `reversed` one is on the backs of faces or inside a solid. It is `shut` too, unless its faces
    are two-sided: a room may be modelled as a two-sided box.
    """

    def __init__(self, floors: Floors, corners: Floats, level: Level) -> None:
        spans, grid = floors.spans, floors.spans.grid
        own = label_patches(floors, floors.roomy)
        self.count = int(own.max(initial=-1)) + 1
        self.of = floors.spread_labels(own)
        self.cells = self.sum(self.of >= 0)
        inner = self.sum(floors.roomy)
        rim = self.sum(floors.roomy & ~np.r_[floors.roomy, False][floors.beside].all(axis=0))
        scale = level.headroom / grid.cell
        self.crumb = inner < _CRUMB * scale**2
        self.reversed = self._find_reversed(floors, own, corners, level.headroom)
        self.shut = self.reversed & (self.sum(spans.two_sided) < 0.5 * self.cells)
        self.narrow = 2 * inner / np.maximum(rim, 1) < _BROAD * scale
        at_rim = floors.beside.min(axis=0) < 0
        row, across = np.divmod(spans.column, grid.width)
        sides = [across < 6, row < 6, across > grid.width - 7, row > grid.depth - 7]
        # The sky box's floor, and the land that a level stands on, run to the scene's edges.
        self.open_land = (
            np.sum([self.sum(side & ~floors.walled & at_rim) > scale for side in sides], axis=0)
            >= 3
        )
        self.boundless = self.open_land | np.all([self.sum(side) > 0 for side in sides], axis=0)
        self.walls, self.rim = self.sum(floors.walled), np.maximum(self.sum(at_rim), 1)
        self.is_room = self.walls > 0.8 * self.rim
        self._far_walls, self._inner = self.sum(floors.walled & np.any(sides, axis=0)), inner

    def _find_reversed(self, floors: Floors, own: Ints, corners: Floats, headroom: float) -> Mask:
        spans, most = floors.spans, 0.9 * self.cells
        found = self.sum(~spans.front | spans.inside) > most
        unsure = (found | (self.sum(spans.two_sided) > most)) & (self.sum(~spans.front) <= most)
        unsure &= ~self.crumb
        if unsure.any():
            cells = np.flatnonzero(np.r_[unsure, False][own])
            cells, sizes = cells[np.argsort(own[cells], kind="stable")], np.bincount(own[cells])
            sizes = sizes[sizes > 0, None]
            picks = np.cumsum(sizes)[:, None] - sizes * (np.arange(_EYES) + 0.618) / _EYES
            eyes = floors.places_of(cells[picks.astype(np.intp).ravel()])
            eyes[:, 2] += 0.8 * headroom
            found[unsure] = look_at_backs(corners, eyes).reshape(-1, _EYES).mean(axis=1) > 0.4
        return np.asarray(found)

    @property
    def score(self) -> Floats:
        """How much each is like a place to play in."""
        worth = self.walls - 0.9 * self._far_walls
        worth += np.sqrt(self._inner) * np.where(self.boundless, 0.2, 1)
        return np.asarray(
            worth * np.where(self.reversed, _REVERSED, 1) * np.where(self.boundless, 0.5, 1)
        )

    def find_abysses(self, a: Ints, b: Ints, drop: Floats) -> Mask:
        """The floors of sky boxes: bare, lowest, and far under smaller, built floors that float."""
        falls = (b >= 0) & (drop > _HIGHEST_CLIMB) & ~self.reversed[a]
        above, below = np.divmod(np.unique(a[falls] * self.count + b[falls]), self.count)
        cells, walls = (
            np.bincount(below, own[above], self.count) for own in (self.cells, self.walls)
        )
        # A square's rim is 4 times its side, and that of a floor with rooms on it far more.
        bare = self.rim < 7 * np.sqrt(self.cells)
        landings = np.bincount(b[(b >= 0) & (a != b)], minlength=self.count)
        deep = np.bincount(b[falls], minlength=self.count) > landings / 2
        deep &= np.bincount(a[(b >= 0) & (drop > 1)], minlength=self.count) < 0.1 * self.rim
        return np.asarray(bare & deep & (self.cells > 1.5 * cells) & (walls > 0.2 * self.walls))

    def sum(self, chosen: Mask) -> Ints:
        return np.bincount(self.of[chosen] + 1, minlength=self.count + 1)[1:]


def find_reach(
    floors: Floors, corners: Floats, level: Level, seeds: Ints, known: Ints
) -> Reach | None:
    """What is in play, if there is any floor. So are the spans in `seeds`, under the markers.

    `corners` are the triangles that the floors were found on.
    `known` spans were in play when the level was last imported, and stay unless built over.
    """
    patches = _Patches(floors, corners, level)
    if patches.crumb.all():
        return None
    usable = np.r_[~patches.crumb, False]
    start, end = find_leaps(floors, usable[patches.of], level)
    a, b = patches.of[start], np.where(end < 0, -1, patches.of[end])
    drop = (floors.spans.top[start] - floors.spans.top[end]) * floors.spans.grid.rung
    drop /= level.headroom
    abyss, rise = patches.find_abysses(a, b, drop), np.abs(drop)
    marked, before = np.zeros((2, patches.count + 1), bool)
    marked[patches.of[seeds]], before[patches.of[known]] = True, True
    marked &= usable
    before &= usable & np.r_[~patches.reversed, False]
    best, *rivals = _choose_starts(patches, abyss, a, b, rise)
    # A marker adds to the play: one in a locked spawn room must not lose the rest.
    starts, doubtful = marked.copy(), patches.boundless | patches.reversed | abyss
    starts[best] |= not (marked.any() and doubtful[best])
    ways = abyss, a, b, rise
    kept, afloat, twins = _find_play(floors, level, patches, starts, rivals, ways)
    # Setting out from all of the old play can reach further, so an unchanged level must not.
    if (before & ~kept).any():
        starts = before | marked
        kept, afloat, twins = _find_play(floors, level, patches, starts, rivals, ways)
    spans, square = kept[patches.of], floors.spans.grid.cell**2
    left = ~kept[:-1] & ~patches.reversed
    broad = left & ~patches.crumb & ~patches.narrow
    broad &= patches.cells * square > _WORTH_NAMING * level.headroom**2
    sealed = broad & patches.is_room & (patches.cells < 3 * spans.sum())

    def list_places(chosen: Mask) -> list[Place]:
        largest = np.argsort(-patches.cells * chosen, kind="stable")[: chosen.sum()][:_MOST_NAMED]
        return [
            Place(_middle(floors, patches.of == patch), float(patches.cells[patch] * square))
            for patch in largest
        ]

    joined = kept[a] & kept[b]
    return Reach(
        spans,
        (start[joined], end[joined]),
        float(spans.sum() * square),
        float(patches.cells[left & ~patches.crumb & ~sealed].sum() * square),
        float(patches.cells[left & patches.crumb].sum() * square),
        list_places(sealed),
        list_places(broad & ~sealed & ~abyss),
        bool(patches.reversed[starts[:-1]].all()),
        afloat,
        twins,
    )


def _find_play(
    floors: Floors,
    level: Level,
    patches: _Patches,
    starts: Mask,
    rivals: list[int],
    ways: tuple[Mask, Ints, Ints, Floats],
) -> tuple[Mask, int, list[Floats]]:
    """The patches in play from the `starts`, and what `Reach` calls `afloat` and `twins`."""
    abyss, a, b, _ = ways
    kept = _spread(patches, starts, *ways)
    # A level that floats in a sky box is played by jump pads, so all that floats with it counts.
    afloat = np.zeros_like(kept)
    if not _is_walled_in(patches, kept, np.r_[abyss, False], a, b):
        under = np.zeros_like(kept)
        under[b[kept[a]]] = True
        afloat[a[(under & np.r_[abyss, False])[b]]] = True
        broad = patches.cells * floors.spans.grid.cell**2 > _ISLAND * level.headroom**2
        afloat &= np.r_[broad & ~patches.reversed & ~patches.narrow, False] & ~kept
        kept = _spread(patches, kept | afloat, *ways)
    # A twin is such as the other team's base, beyond a teleporter. One over the play is its roof.
    twins, column = [], floors.spans.column
    for rival in rivals:
        own = patches.of == rival
        if not kept[rival] and np.isin(column[own], column[kept[patches.of]]).mean() < 0.1:
            twins.append(_middle(floors, own))
            kept[rival] = True
            kept = _spread(patches, kept, *ways)
    return kept, int(afloat.sum()), twins


def _choose_starts(patches: _Patches, abyss: Mask, a: Ints, b: Ints, rise: Floats) -> list[int]:
    """The best patch of the best group that leaps join, then of each group nearly as good."""
    joins = ~(patches.narrow | patches.reversed | patches.boundless | abyss)
    near = (b >= 0) & (rise <= _HIGHEST_CLIMB) & joins[a] & joins[b]
    group = label_joined(patches.count, a[near], b[near])
    score = patches.score * ~patches.crumb * np.where(abyss, 0.01, 1)
    totals = np.bincount(group, score)
    good = np.argsort(-totals, kind="stable")[: max(1, (totals > _TWIN * totals.max()).sum())]
    best, *others = (int(np.argmax(score * (group == one))) for one in good[:_MOST_TWINS])
    return [best, *(patch for patch in others if joins[patch])]


def _is_walled_in(patches: _Patches, kept: Mask, beyond: Mask, a: Ints, b: Ints) -> bool:
    """Whether little of the rim of the kept patches is an edge over those `beyond`."""
    return bool((kept[a] & beyond[b]).sum() < 0.2 * patches.rim[kept[:-1]].sum())


def _spread(patches: _Patches, kept: Mask, abyss: Mask, a: Ints, b: Ints, rise: Floats) -> Mask:
    """Add the patches that leaps lead to or from, until there are no more. -1 is the void."""
    own = kept[:-1]
    outside = (abyss | (patches.boundless & (patches.cells > 3 * patches.cells[own].sum()))) & ~own
    # Where play itself runs to the edge of nothing, so may the floors that one climbs to.
    walled_in = _is_walled_in(patches, kept, np.r_[outside, True], a, b)
    outside |= (patches.shut | (patches.open_land & walled_in)) & ~own
    outside = np.r_[outside, True]
    edges = np.maximum(np.bincount(a[a != b], minlength=len(kept)), 1)
    outer = np.bincount(a[outside[b] & (a != b)], minlength=len(kept)) / edges > _OUTER
    outer &= walled_in & ~np.r_[patches.is_room, False]
    narrow = np.r_[patches.narrow, True]
    real = (b >= 0) & (a != b)
    here, there, rise = np.r_[a[real], b[real]], np.r_[b[real], a[real]], np.tile(rise[real], 2)
    easy = (rise <= 1) & ~(narrow[there] & outer[there])
    hard = (rise <= _HIGHEST_CLIMB) & ~(outside | outer | narrow)[there]
    kept = _flood(kept, here[easy], there[easy])
    # Of the floors that only a climb leads to, those a few hops from the outside are roofs.
    beyond = np.r_[patches.open_land, False] & outside & outer & ~kept
    roofs = _flood(beyond, here[easy], there[easy]) | (outside & outer)
    ways = (easy | hard) & ~roofs[there]
    return _flood(kept, here[ways], there[ways])


def _flood(chosen: Mask, here: Ints, there: Ints) -> Mask:
    """The chosen patches, and all that some one-way steps lead to from them."""
    chosen = chosen.copy()
    while len(fresh := there[chosen[here] & ~chosen[there]]):
        chosen[fresh] = True
        here, there = here[~chosen[there]], there[~chosen[there]]
    return chosen


def _middle(floors: Floors, chosen: Mask) -> Floats:
    places = floors.places_of(np.flatnonzero(chosen))
    return np.asarray(places[np.square(places - places.mean(axis=0)).sum(axis=1).argmin()])
