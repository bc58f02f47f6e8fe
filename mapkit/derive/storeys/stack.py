"""A board's storeys, each with its floor, in one space and one unit of height."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from mapkit.derive.cracks import crack_of, without_cracks
from mapkit.derive.height_cuts import pick_cuts, step_of
from mapkit.derive.sight.scene import EYE
from mapkit.derive.storeys import sharing
from mapkit.derive.storeys.cells import Cells, Owners, nearest_values
from mapkit.derive.walls import pits_of
from mapkit.errors import listed
from mapkit.files.heightmaps import Heights, read_heights
from mapkit.geometry.patches import walkable_patches
from mapkit.geometry.raster import Grid, Mask
from mapkit.geometry.shapes import repair_shape
from mapkit.model import Map, Region

ELEVATIONS_A_STOREY = 3
_NOTHING = np.float32("nan")


@dataclass(eq=False)
class Storey:
    """One panel. A height `h` of its own `board` is `lift + stretch * h` in the stack.

    `floor` is in the stack's heights, NaN where it has none, and `holes` are known to be air.
    `heights` stands in for its heightmap, if that showed another storey too. Then `hidden`
    counts through the regions that were all but covered, and `lids` close a roof over such.
    """

    panel: str | None
    number: int
    board: Map
    regions: list[Region]
    owners: Owners
    floor: Grid
    holes: Mask
    lids: Mask
    lift: float = 0.0
    stretch: float = 1.0
    heights: Heights | None = None
    hidden: Sequence[int] = ()

    @property
    def cuts(self) -> tuple[float, float] | None:
        return self.board.heightmap.levels if self.board.heightmap else None


class Stack:
    """Storeys from the bottom up. Heights are the main heightmap's, or else elevations."""

    def __init__(self, whole: Map, panels: Mapping[str | None, Map]) -> None:
        """`panels` are the main picture and the storeys, each as a map of its own."""
        self._whole, self.remarks = whole, list[str]()
        shapes = [r.shape for board in panels.values() for r in board.regions.values()]
        heights = {id_: read_heights(board) for id_, board in panels.items() if board.heightmap}
        self.cells = Cells.covering(shapes, heights.values())
        self.crack = self.cells.count(max(crack_of(whole), whole.tolerance))
        storeys = (self._storey(id_, board, heights.get(id_)) for id_, board in panels.items())
        self.storeys = sorted(storeys, key=lambda storey: storey.number)
        self._main = next(storey for storey in self.storeys if storey.panel is None)
        self._share_main_heightmap()
        self._pick_cuts()
        cuts, settings = self._main.cuts, self._main.board.heightmap
        self.elevation_height = cuts[1] - cuts[0] if cuts else 1.0
        self.eye = EYE * self.elevation_height if whole.sight.eye is None else whole.sight.eye
        self.step = (step_of(settings, cuts) if settings and cuts else 0.2) * (1 + 1e-4)
        self._part_floors()
        for storey in self.storeys:
            self._place(storey)
        for storey in self.storeys:
            self._finish(storey)

    def _storey(self, id_: str | None, board: Map, heights: Heights | None) -> Storey:
        # Small regions come last, so that they own their cells. A deck has no floor of its own.
        regions = sorted(board.regions.values(), key=lambda r: (not r.over, -r.shape.area, r.id))
        regions = sorted(regions, key=lambda r: bool(r.over)) if heights else regions
        owners = self.cells.owners([repair_shape(region.shape) for region in regions])
        painted = np.array([*(region.elevation for region in regions), np.nan], np.float32)
        floor = self.cells.sample(heights) if heights else painted[owners]
        pits = self.cells.owners([pits_of(board)] if board.pits else []) >= 0
        number = self._whole.storey(id_) or 0
        return Storey(id_, number, board, regions, owners, floor, pits, np.zeros_like(pits))

    def _measured(self) -> list[Storey]:
        return [storey for storey in self.storeys if storey.board.heightmap]

    def _share_main_heightmap(self) -> None:
        """An upper storey with no heightmap takes the main one, if that plainly shows it."""
        main, uppers = self._main, [storey for storey in self.storeys if storey.number > 0]
        bare = [storey for storey in uppers if not storey.board.heightmap]
        if main.board.heightmap is None or not bare:
            return
        raised = np.any([storey.owners >= 0 for storey in uppers], axis=0)
        cuts = main.cuts or pick_cuts(_samples(main, ~raised)) or (0, 1)
        for storey in bare:
            if sharing.stands_over(main.floor, storey.owners >= 0, raised, cuts[1] - cuts[0]):
                shared = replace(main.board.heightmap, levels=None)
                storey.board, storey.floor = replace(storey.board, heightmap=shared), main.floor

    def _shown(self, storey: Storey) -> Mask:
        """The cells of its regions at which its heightmap shows its own floor."""
        shown: Mask = (storey.owners >= 0) & np.isfinite(storey.floor)
        for upper in (other for other in self._measured() if other.number > storey.number):
            shown &= ~(sharing.same_floor(upper.floor, storey.floor) & (upper.owners >= 0))
        return shown

    def _pick_cuts(self) -> None:
        """Each storey has its own. An elevation is at least a third of the lowest storey, or
        every kerb of a flat floor would count, and the eye and the step would be tiny.
        """
        shown = {storey: self._shown(storey) for storey in self._measured()}
        self._usual = {
            s: float(np.median(s.floor[mask])) for s, mask in shown.items() if mask.any()
        }
        rises = [
            (self._usual[upper] - self._usual[lower]) / (upper.number - lower.number)
            for lower, upper in pairwise(self._usual)
            if upper.number > lower.number and self._usual[upper] > self._usual[lower]
        ]
        least = min(rises, default=0.0) / ELEVATIONS_A_STOREY
        for storey, usual in self._usual.items():
            settings = storey.board.heightmap
            if settings and not settings.levels:
                cuts = pick_cuts(_samples(storey, shown[storey]))
                if least and (cuts is None or cuts[1] - cuts[0] < least):
                    digits = 2 - math.floor(math.log10(least))
                    cuts = round(usual + least / 2, digits), round(usual + 1.5 * least, digits)
                storey.board = replace(storey.board, heightmap=replace(settings, levels=cuts))

    def _part_floors(self) -> None:
        storeys, changed, hidden = list(self._usual), set[Storey](), list[str]()
        for upper in reversed(storeys) if self._main.cuts else ():
            whole = upper.floor
            for lower in (other for other in reversed(storeys) if other.number < upper.number):
                same, usual = sharing.same_floor(whole, lower.floor), self._usual[lower]
                if not same.any() or self._usual[upper] - usual < self.eye:
                    continue
                own = sharing.upper_part(
                    lower.floor, same, upper.owners >= 0, lower.owners, usual, self.eye, self.step
                )
                lower.floor = sharing.floor_beneath(lower.floor, own, lower.owners, usual, self.eye)
                upper.floor = np.where(same & ~own, _NOTHING, upper.floor)
                if upper.board.sight.outside == "wall" and upper.number <= 0:
                    upper.holes = upper.holes | (same & ~own)
                if rooms := _mostly_in(own, lower):
                    # The gaps in such a roof are only what stands on it, so it is made whole.
                    gaps = np.isin(lower.owners, rooms) & np.isnan(upper.floor)
                    upper.floor = np.where(gaps, nearest_values(whole, own), upper.floor)
                    upper.lids, lower.hidden = upper.lids | gaps, [*lower.hidden, *rooms]
                    hidden += [lower.regions[index].title for index in rooms]
                changed |= {upper, lower}
        for storey in changed:
            storey.heights = Heights(storey.floor, self.cells.matrix)
        if names := listed(f'"{title}"' for title in hidden):
            self.remarks.append(
                f"The heightmap shows only the floor over {names}, so the ground there is taken "
                "to go on as it does nearby."
            )

    def _place(self, storey: Storey) -> None:
        """Heights that are not in the main heightmap's terms go three elevations to a storey."""
        main, cuts = self._main, storey.cuts
        if storey is main:
            return
        if cuts and main.cuts and storey in self._usual:
            rise = self._usual[storey] - self._usual.get(main, main.cuts[0])
            if rise * np.sign(storey.number) >= self.eye or main not in self._usual:
                return
            side = "above" if storey.number > 0 else "below"
            title = self._whole.panels[storey.panel or ""].title
            self.remarks.append(
                f'The heights of "{title}" are not {side} the main picture\'s, so it is taken to '
                f"lie {ELEVATIONS_A_STOREY * abs(storey.number)} levels {side} it."
            )
        ground = main.cuts[0] - self.elevation_height / 2 if main.cuts else 0.0
        storey.lift = ground + ELEVATIONS_A_STOREY * self.elevation_height * storey.number
        storey.stretch = 1.0 if cuts and main.cuts else self.elevation_height
        if cuts:
            storey.stretch /= 1.0 if main.cuts else cuts[1] - cuts[0]
            storey.lift -= storey.stretch * (1.5 * cuts[0] - 0.5 * cuts[1])

    def _finish(self, storey: Storey) -> None:
        """Bring its floor into the stack's heights, close its cracks, and give it the same eye."""
        floor = (storey.floor * storey.stretch + storey.lift).astype(np.float32)
        void = np.isnan(floor)
        cracks = void & ~without_cracks(void, self.crack)
        if cracks.any() and not void.all():
            floor[cracks] = nearest_values(floor, ~void)[cracks]
        floor[storey.holes] = np.nan
        settings, sight = storey.board.heightmap, storey.board.sight
        if settings and settings.step is None and self._main.cuts:
            settings = replace(settings, step=self.elevation_height / 5)
        sight = replace(sight, eye=self.eye / storey.stretch)
        storey.floor, storey.board = floor, replace(storey.board, heightmap=settings, sight=sight)


def _samples(storey: Storey, shown: Mask) -> Iterator[Grid]:
    """The sorted heights of each region that shows."""
    cells = shown & (storey.owners >= 0) & np.isfinite(storey.floor)
    owners, heights = storey.owners[cells], storey.floor[cells]
    order = np.lexsort((heights, owners))
    parts = np.split(heights[order], np.flatnonzero(np.diff(owners[order])) + 1)
    return (part for part in parts if len(part))


def _mostly_in(cells: Mask, storey: Storey) -> list[int]:
    """The regions that some cells cover, but for scraps."""
    owned = storey.owners >= 0
    scraps = walkable_patches(np.where(owned & ~cells, np.float32(0), _NOTHING), 0, storey.owners)
    sizes, largest = np.bincount(scraps.ravel()), np.zeros(len(storey.regions), np.intp)
    np.maximum.at(largest, storey.owners[scraps > 0], sizes[scraps[scraps > 0]])
    whole, hidden = (
        np.bincount(storey.owners[m], minlength=len(largest)) for m in (owned, owned & cells)
    )
    return list(np.flatnonzero((4 * largest < whole) & (2 * hidden > whole)).tolist())
