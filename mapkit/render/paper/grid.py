"""Where to cut the plate, so that the fewest sheets hold its ink.

The cuts make strips, which are columns or rows. Each strip is then cut into tiles.
"""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import shapely

from mapkit.geometry.shapes import polygons
from mapkit.render.scene import Box

OVERLAP = 8.0
"""The strip on the right and at the bottom that the next sheet is glued onto."""
_NUDGE = 4.0
"""Cuts move in steps of so many millimetres, so that a small edit seldom moves them."""
_HAIR = 1e-3

Span = tuple[float, float]
Tiles = dict[tuple[int, int], Box]
"""The part of the plate on each sheet, by its column and its row."""


@dataclass(frozen=True)
class Grid:
    """Tiles of at most `size`, in strips that lie side by side along `axis`: 0 makes columns."""

    extent: Box
    inked: shapely.Geometry
    size: tuple[float, float]
    axis: int

    def tiles(self, *, slide: bool, shift: float = 0.0) -> Tiles:
        """With `slide`, a strip begins further along if that saves it a tile.

        `shift` moves the cuts between the strips.
        """
        along = 1 - self.axis
        strips = self._spans(self.axis, shift, self.extent[self.axis + 2])
        inks = [self._ink_in(strip) for strip in strips]
        starts = [self._best_start(ink) if slide else 0.0 for ink in inks]
        runs = [self._run(ink, start, slide) for ink, start in zip(inks, starts, strict=True)]
        # Seams that line up are easier to glue, so all slide together where that is as good.
        common = max(starts)
        if common and all(not ink or ink[0][0] >= self.extent[along] + common for ink in inks):
            aligned = [self._run(ink, common, slide) for ink in inks]
            runs = min(aligned, runs, key=lambda found: sum(map(len, found)))
        return {
            ((place, number) if self.axis else (number, place)): self._box(strip, span)
            for number, (strip, run) in enumerate(zip(strips, runs, strict=True))
            for place, span in run.items()
        }

    def shifts(self, uncut: Sequence[shapely.Geometry]) -> Iterator[float]:
        """The ways to move the cuts between strips that lose no ink and cut fewer of some shapes,
        the smallest first.
        """
        axis, boxes = self.axis, [shapely.bounds(shape).tolist() for shape in uncut]
        blank = shapely.bounds(self.inked)[axis] - self.extent[axis]

        def count_cut(shift: float) -> int:
            cuts = [low for low, _ in self._spans(axis, shift, self.extent[axis + 2])[1:]]
            return sum(any(box[axis] <= cut <= box[axis + 2] for cut in cuts) for box in boxes)

        unmoved = count_cut(0.0)
        for number in range(1, int(self.size[axis] / _NUDGE)):
            for shift in (-number * _NUDGE, number * _NUDGE):
                if shift <= blank and count_cut(shift) < unmoved:
                    yield shift

    def shifts_back(self) -> list[float]:
        """The ways to narrow the first strip that need no more strips, the smallest first."""
        end, step = self.extent[self.axis + 2], 2 * _NUDGE
        shifts = (-number * step for number in range(1, int(self.size[self.axis] / step)))
        count = len(self._spans(self.axis, 0.0, end))
        return [shift for shift in shifts if len(self._spans(self.axis, shift, end)) == count]

    def _best_start(self, ink: list[Span]) -> float:
        along = 1 - self.axis
        blank = min(ink[0][0] - self.extent[along], self.size[along]) if ink else 0
        starts = (number * _NUDGE for number in range(max(int(blank / _NUDGE), 0) + 1))
        # No start can do with fewer tiles than the longest stretch of ink needs.
        longest = max((high - low for low, high in ink), default=0)
        least = math.ceil((longest - OVERLAP) / math.floor(self.size[along]) - _HAIR)
        counts: dict[float, int] = {}
        for start in starts:
            counts[start] = len(self._run(ink, start, True))
            if counts[start] <= least:
                break
        return min(counts, key=counts.__getitem__)

    def _run(self, ink: list[Span], start: float, stop_early: bool) -> dict[int, Span]:
        """A strip's tiles that have ink, by their place along it."""
        along = 1 - self.axis
        spans = self._spans(along, start, self.extent[along + 2])
        used = {
            place: (low, high)
            for place, (low, high) in enumerate(spans)
            if any(a < high - _HAIR and b > low + _HAIR for a, b in ink)
        }
        last = max(used, default=0)
        if stop_early and last - 1 in used and max(b for _, b in ink) <= used[last][0] + OVERLAP:
            low, high = used[last - 1]
            used[last - 1] = low, min(high + OVERLAP, used.pop(last)[1])
        return used

    def _spans(self, axis: int, shift: float, end: float) -> list[Span]:
        """Whole millimetres long. The last needs no glue strip, so it may use that too."""
        step, start = math.floor(self.size[axis]), self.extent[axis] + shift
        count = max(math.ceil((end - start - OVERLAP) / step - 1e-9), 1)
        cuts = [*(max(start + number * step, self.extent[axis]) for number in range(count)), end]
        return list(itertools.pairwise(cuts))

    def _ink_in(self, strip: Span) -> list[Span]:
        """Where along a strip there is ink, from its start."""
        along = 1 - self.axis
        inside = strip[0] + _HAIR, strip[1] - _HAIR
        window = shapely.box(*self._box(inside, (self.extent[along], self.extent[along + 2])))
        boxes = (part.bounds for part in polygons(window.intersection(self.inked)))
        return sorted((box[along], box[along + 2]) for box in boxes)

    def _box(self, strip: Span, span: Span) -> Box:
        across, down = (span, strip) if self.axis else (strip, span)
        return across[0], down[0], across[1], down[1]
