"""The plate: the board with its legend beneath. The poster and the sheets both print this."""

from dataclasses import dataclass
from functools import cached_property

import shapely

from mapkit.render.blocks import Block
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.pages import legend
from mapkit.render.scene import Box, Item, around

_NARROWEST_BAND = 210.0
_GAP = 5.0


@dataclass(frozen=True)
class Plate:
    """`counters` is how many Spires the players lay on this bare board themselves."""

    drawing: BoardScene
    title: str
    counters: int = 0
    with_legend: bool = True

    @cached_property
    def items(self) -> list[Item]:
        if not self._band.height:
            return self.drawing.items
        return [*self.drawing.items, *legend.panel(*self.band), self._band.at(*self.band[:2])]

    @cached_property
    def band(self) -> Box:
        """Where the legend is: right under the ink, so that it costs the fewest sheets."""
        (left, right), drawing = self._band_sides, self.drawing
        flush = not self._band.height or (drawing.has_picture and not drawing.is_faded)
        top = drawing.extent[3] + (0 if flush else _GAP)
        return left, top, right, top + self._band.height

    @cached_property
    def extent(self) -> Box:
        """What the sheets must cover."""
        return around([self.drawing.extent, *([self.band] if self._band.height else [])])

    @property
    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.extent
        return right - left, bottom - top

    @cached_property
    def inked(self) -> shapely.Geometry:
        return shapely.union_all([self.drawing.inked, shapely.box(*self.band).buffer(0)])

    @cached_property
    def _band_sides(self) -> tuple[float, float]:
        (left, _, right, _), page = self.drawing.extent, self.drawing.page
        width = min(max(right - left, _NARROWEST_BAND), page[2] - page[0])
        left = min(max((left + right - width) / 2, page[0]), page[2] - width)
        return left, left + width

    @cached_property
    def _band(self) -> Block:
        if not self.with_legend:
            return Block()
        left, right = self._band_sides
        return legend.band(self.drawing, self.title, right - left, spires=bool(self.counters))
