"""From the rooms of a storey to outlines that meet, and that each have room for a pin."""

from dataclasses import dataclass

import numpy as np

from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Labels, Mask
from mapkit.geometry.shapes import Area, Floats, Ints
from mapkit.geometry.transforms import scaling, shift
from mapkit.level3d.survey import Survey
from mapkit.tracing.level3d.squaring import square_areas
from mapkit.tracing.outlines import areas_of
from mapkit.tracing.straighten import straighten_arcs

_PIXELS_ACROSS = 70
"""A room is at least this wide while it is drawn."""
_WORTH_WIDENING, _WORTH_KEEPING = 0.3, 0.08
"""Of a room's usual area: a narrow room that is kept apart, and one that is kept if it is alone."""


@dataclass(frozen=True)
class Widths:
    """In metres: a room's usual width, the radius that must fit in each, and the least gap."""

    across: float
    pin: float
    gap: float


class StoreyPlan:
    """`labels` has each pixel's room, and `to_plan` leads from its pixels to plan space."""

    def __init__(self, survey: Survey, storey: int, rooms: Ints, widths: Widths) -> None:
        floors, grid = survey.floors, survey.floors.spans.grid
        on_storey = survey.storeys.shown & (survey.storeys.of == storey)
        own = np.flatnonzero(on_storey)
        rooms = floors.spread_labels(np.where(on_storey & (rooms > 0), rooms, -1)).clip(min=0)
        row, across = np.divmod(floors.spans.column[own], grid.width)
        pad = int((widths.pin + widths.gap) / grid.cell) + 4
        top, left = row.min() - pad, across.min() - pad
        zoom = int(np.clip(_PIXELS_ACROSS * grid.cell // widths.across, 1, 4))

        def draw(values: Ints | Mask) -> Labels:
            cells = np.zeros((row.max() + pad - top, across.max() + pad - left), np.int32)
            cells[row - top, across - left] = values
            return cells.repeat(zoom, axis=0).repeat(zoom, axis=1)

        pixel = grid.cell / zoom
        self.to_plan: Floats = shift(*grid.corner[:2] + np.multiply((left, top), grid.cell))
        self.to_plan = self.to_plan @ scaling(pixel, pixel)
        self._across, self._pin = widths.across / pixel, widths.pin / pixel + 1.5
        self._gap, self._zoom = widths.gap / pixel + 2, zoom
        self._walked = draw(floors.roomy[own]) > 0
        self._floor = draw(np.ones(len(own), bool)) > 0
        self.labels = self._fit_pins(self._close_gaps(draw(rooms[own])))

    def draw_areas(self) -> dict[int, Area]:
        ground = (self.labels > 0).astype(np.int32)
        # A border along a wall or a ledge stays on it. One across a floor is drawn straight.
        edges = (1.5 - masks.distance_to(masks.depth(~self._walked) > 1.5 * self._zoom)).clip(0, 1)
        cost = np.asarray(0.06 + (1 - edges) ** 2, np.float32)
        areas = areas_of(
            self.labels,
            (1, 1),
            slack=0.9 * self._zoom,
            redraw=lambda arcs: straighten_arcs(arcs, cost, ground, edges, self._across),
        )
        return square_areas(areas, 2.2 * self._zoom)

    def _close_gaps(self, labels: Labels) -> Labels:
        """Give thin walls, pillars and the tops of crates to the rooms beside them."""
        pieces = masks.pieces(self._floor)
        ground = (masks.sizes(pieces, labels > 0) > 0)[pieces] & self._floor | (labels > 0)
        ground = masks.grow_mask(ground, self._zoom // 2)
        ground = ~_open_keeping_corners(~ground, self._gap / 2)
        holes = masks.pieces(~ground)
        small = patches.radii(holes) < max(self._across / 12, self._gap / 2)
        small &= masks.sizes(holes) < self._across**2 / 12
        ground = _open_keeping_corners(ground | small[holes], self._pin / 4)
        return _in_one_piece(np.where(ground, patches.nearest(labels), 0))

    def _fit_pins(self, labels: Labels) -> Labels:
        """Widen a cramped room where there is space, or else join it to its neighbour."""
        widened: set[int] = set()
        while True:
            radii, sizes = patches.radii(labels), masks.sizes(labels)
            cramped = [
                r for r in np.argsort(sizes).tolist() if r and sizes[r] and radii[r] < self._pin
            ]
            if not cramped:
                return self._close_gaps(labels) if widened else labels
            touching = patches.contacts(labels)
            ties = touching.lengths + 100 * touching.totals(self._walked)
            changed: set[int] = set()
            for room in cramped:
                beside = (touching.pairs == room).any(axis=1)
                heir = (
                    int(touching.pairs[np.argmax(ties * beside)].sum() - room)
                    if beside.any()
                    else 0
                )
                if {room, heir} & changed:
                    continue
                least = (_WORTH_WIDENING if heir else _WORTH_KEEPING) * self._across**2
                if room not in widened and sizes[room] >= least:
                    widened.add(room)
                    near = masks.distance_to(labels == room) <= self._pin - radii[room] + 1.5
                    labels = np.where(near & (labels == 0), room, labels).astype(np.int32)
                else:
                    labels = np.where(labels == room, heir, labels).astype(np.int32)
                changed |= {room, heir} - {0}


def _open_keeping_corners(mask: Mask, radius: float) -> Mask:
    """The mask without its ribbons. A disc alone would round the corners of square rooms."""
    by = round(radius)
    return masks.open_mask(mask, radius) | masks.grow_mask(~masks.grow_mask(~mask, by), by)


def _in_one_piece(labels: Labels) -> Labels:
    """Each room keeps its largest piece. The others go to the rooms that they touch."""
    pieces = patches.label_pieces(labels)
    sizes, room = masks.sizes(pieces), np.zeros(int(pieces.max()) + 1, np.int32)
    room[pieces] = labels
    largest = np.zeros(int(labels.max()) + 1, np.intp)
    np.maximum.at(largest, room, sizes)
    stray = (sizes < largest[room]) & (room > 0)
    if not stray.any():
        return labels
    toll = np.where(labels > 0, np.float32(1), np.float32(np.inf))
    return patches.flood_from_seeds(np.where(stray[pieces], 0, labels), toll, 1)
