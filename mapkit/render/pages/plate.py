"""The plate: the board with its legend beneath. The poster and the sheets both print this."""

from dataclasses import dataclass
from functools import cached_property

import shapely
from shapely import LineString, affinity

from mapkit.render.board.board_scene import BoardScene
from mapkit.render.pages.legend_band import Band, band_between_seams, panel, whole_band
from mapkit.render.paper.sheet_layout import Layout
from mapkit.render.scene import Box, Item, around

_NARROWEST_BAND = 210.0
_GAP = 5.0


@dataclass(frozen=True)
class Plate:
    """`counters` is how many Spires the players lay on this bare board themselves, and `spires`
    is where the map has them. The legend keeps off the `seams`. `cut_for` has the layout, and its
    paper, whose seams the labels keep off.
    """

    drawing: BoardScene
    title: str
    counters: int = 0
    with_legend: bool = True
    spires: tuple[str, ...] = ()
    seams: tuple[LineString, ...] = ()
    cut_for: tuple[str, Layout] | None = None

    @cached_property
    def items(self) -> list[Item]:
        if not self.with_legend:
            return self.drawing.items
        return [*self.drawing.items, *panel(*self.band), self._band.block.at(*self.band[:2])]

    @cached_property
    def band(self) -> Box:
        """Where the legend is: right under the ink, so that it costs the fewest sheets."""
        left, right = self._band_sides
        return left, self._band_top, right, self._band_top + self._band.block.height

    @cached_property
    def legend_boxes(self) -> list[shapely.Polygon]:
        """The parts of the legend that a seam would spoil."""
        return [affinity.translate(shapely.box(*box), *self.band[:2]) for box in self._band.words]

    @cached_property
    def extent(self) -> Box:
        """What the sheets must cover."""
        return around([self.drawing.extent, *([self.band] if self.with_legend else [])])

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
    def _band_top(self) -> float:
        drawing = self.drawing
        flush = not self.with_legend or drawing.fills_frame
        return drawing.extent[3] + (0 if flush else _GAP)

    @cached_property
    def _band(self) -> Band:
        if not self.with_legend:
            return Band()
        (left, right), spires = self._band_sides, bool(self.counters)
        seams = [affinity.translate(seam, -left, -self._band_top) for seam in self.seams]
        about = self.drawing, self.title, right - left
        between = band_between_seams(*about, seams, spires=spires) if seams else None
        return between or whole_band(*about, spires=spires)
