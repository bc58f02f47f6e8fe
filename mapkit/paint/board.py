"""A map's shapes as a picture: floors, ledges, stairs, pits, walls, and the land round them.

Noise is tied to the canvas and each thing is seeded by its own shape, so an edit changes only the
paint that is near it.
"""

import math

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.game.openings import find_openings
from mapkit.geometry.shapes import XY, Area, repair_shape
from mapkit.model import Map
from mapkit.paint.canvas import Canvas, rgb
from mapkit.paint.floors import lay_floor
from mapkit.paint.frame import Field, Frame
from mapkit.paint.light import lit
from mapkit.paint.obstacles import paint_obstacle, paint_window
from mapkit.paint.pits import paint_pit
from mapkit.paint.props import boulder, bush
from mapkit.paint.surroundings import DEEPEST
from mapkit.paint.themes import THEMES

Box = tuple[float, float, float, float]

_METRE = 6.4
"""The printed millimetres in a metre of the scene. A crate is then about as wide as a pin."""
_STEP = 1.15
"""How high one elevation is lit as being. Any higher, and its shadow would darken labels."""
DOTS = 4.0
"""Pixels in a printed millimetre."""
_MOST_PIXELS = 12e6
_LEAST_FOR_LITTER = 15.0
"""Pixels in a metre. With fewer, a pebble is only a speck."""


def paint_board(board: Map, box: Box, scale: float, dots: float = DOTS) -> Field:
    """The picture of a box of printed millimetres, of which a board's pixel is `scale`."""
    metres = (box[2] - box[0]) / _METRE, (box[3] - box[1]) / _METRE
    most = math.sqrt(_MOST_PIXELS / (metres[0] * metres[1]))
    # A floor's tile must be a whole number of pixels.
    fineness = max(math.floor(min(min(dots, DOTS) * _METRE, most) * 10) / 10, 0.4)
    corner = box[0] / _METRE, box[1] / _METRE
    painter = _Painter(board, Canvas(metres, fineness), scale / _METRE, corner)
    painter.lay_floors()
    painter.raise_surroundings()
    painter.sink_pits()
    painter.build_stairs()
    painter.strew_litter()
    painter.build_walls()
    return lit(painter.canvas, painter.theme.bounce, shrink=max(round(fineness / 9), 1))


class _Painter:
    def __init__(self, board: Map, canvas: Canvas, to_metres: float, corner: XY) -> None:
        self.board, self.canvas, self._to_metres = board, canvas, to_metres
        self._corner = corner
        self.theme = THEMES[board.look.theme]
        self.areas = {id_: self._area(region.shape) for id_, region in board.regions.items()}
        self.pits = {id_: self._area(pit.shape) for id_, pit in board.pits.items()}
        self.floor = np.zeros(canvas.size[::-1], np.uint8)
        """1 where a region is."""

    def _placed(self, shape: BaseGeometry) -> BaseGeometry:
        return shapely.transform(shape, lambda xy: xy * self._to_metres - self._corner)

    def _area(self, shape: BaseGeometry) -> Area:
        return repair_shape(self._placed(shape))

    def lay_floors(self) -> None:
        """Gaps within the tolerance are floor too, as they are borders in play."""
        canvas, theme, regions = self.canvas, self.theme, self.board.regions
        gap = self.board.tolerance * self._to_metres / 2 + 1 / canvas.scale
        materials = sorted({*theme.floors, *(r.floor for r in regions.values() if r.floor)})
        material, elevation = np.zeros_like(self.floor), np.zeros_like(self.floor)
        for region in sorted(regions.values(), key=lambda r: (bool(r.over), r.elevation, r.id)):
            if area := self.areas[region.id].buffer(gap, 2):
                window, inside = canvas.pixels_of(area)
                own = region.floor or theme.floors[region.elevation]
                material[window][inside] = materials.index(own) + 1
                elevation[window][inside] = region.elevation
        self.floor = (material > 0).view(np.uint8)
        canvas.relief[:] = canvas.land[:] = elevation * np.float32(_STEP)
        material[self.floor == 0] = materials.index(theme.floors[0]) + 1
        for number, name in enumerate(materials, 1):
            lay_floor(canvas, (material == number).view(np.uint8), name)
        self._face_ledges(elevation)

    def _face_ledges(self, elevation: Field) -> None:
        """A band of stone at the foot of each rise, so that it shows on the sunny side too."""
        canvas, reach = self.canvas, 2 * round(0.4 * self.canvas.scale) + 1
        higher = cv2.dilate(elevation, np.ones((reach, reach), np.uint8))
        face = np.nonzero((higher > elevation) & (self.floor > 0))
        share = cv2.blur(canvas.land, (reach, reach))[face] - canvas.land[face]
        canvas.relief[face] += 1.5 * share
        canvas.colour[face] = rgb(self.theme.stone) * (0.92 + 0.3 * share[:, None])

    def raise_surroundings(self) -> None:
        """Where sight crosses the ground in no region, it is a gulf and no wall."""
        canvas, pits = self.canvas, shapely.union_all(list(self.pits.values()))
        if self.board.sight.outside == "open":
            whole = shapely.box(0, 0, *canvas.metres).buffer(DEEPEST, join_style="mitre")
            self.pits = {"": repair_shape(whole - shapely.union_all(list(self.areas.values())))}
            self.pits |= {id_: self._area(pit.shape) for id_, pit in self.board.pits.items()}
            return
        solid = ((self.floor == 0) & (canvas.mask(pits.buffer(0.1, 2)) == 0)).view(np.uint8)
        inward = np.minimum(canvas.depth(solid), DEEPEST)
        colours, heights = self.theme.surroundings(canvas, inward)
        # It stands on a smooth base that is no lower than the ground beside it.
        small = cv2.resize(canvas.land, None, fx=1 / 8, fy=1 / 8, interpolation=cv2.INTER_AREA)
        reach = max(round(canvas.scale / 2), 1)
        base = cv2.blur(cv2.dilate(small, np.ones((reach, reach), np.uint8)), (reach, reach))
        heights += 0.7 * cv2.resize(base, canvas.size)
        cv2.copyTo(colours, solid, canvas.colour)
        cv2.copyTo(heights, solid, canvas.relief)

    def sink_pits(self) -> None:
        for id_, area in self.pits.items():
            own = self.board.pits[id_].look if id_ else None
            if area:
                paint_pit(self.canvas, self.theme, area, own or self.theme.pit)

    def build_stairs(self) -> None:
        """They stand on the lower side of each ramp."""
        canvas = self.canvas
        for opening in find_openings(self.board):
            line, low = self._placed(opening.line), opening.between[0]
            if not opening.rise:
                continue
            frame, half = Frame.amid(line), min(0.42 * line.length, 2.6)
            ground, count = self.board.regions[low].elevation * _STEP, 3 + 2 * opening.rise
            room = self.areas[low].buffer(0.05)
            for step in reversed(range(count)):
                nose = 0.3 + 0.5 * (step + 1)
                tread = frame.box(-half, -0.6, half, nose) & room
                top = ground + opening.rise * _STEP * (count - step) / (count + 0.3)
                if tread.area:
                    canvas.block(tread, top, rgb(self.theme.stairs) * (1 - 0.03 * step), bevel=0.04)
                if riser := frame.box(-half, nose - 0.09, half, nose + 0.03) & room:
                    canvas.paint(riser, "4a3f38", 0.55)

    def strew_litter(self) -> None:
        """Pebbles and scrub at the foot of the surroundings, too small to be taken for cover."""
        canvas = self.canvas
        is_too_fine = canvas.scale < _LEAST_FOR_LITTER
        if is_too_fine or not self.theme.litter or self.board.sight.outside == "open":
            return
        count = round(0.35 * self.theme.litter * canvas.metres[0] * canvas.metres[1])
        chance = np.random.default_rng(4)
        spots = chance.uniform((0, 0), canvas.metres, (min(count, 6000), 2))
        ground = shapely.union_all(list(self.areas.values()))
        open_ = shapely.union_all([ground, *self.pits.values()]).buffer(0.3, 1)
        spots = spots[shapely.contains_xy(ground, *spots.T)]
        to_wall = np.asarray(shapely.distance(shapely.points(spots), open_.boundary))
        for x, y in spots[(to_wall > 0.65) & (to_wall < 1.6)].tolist():
            canvas.seed_from(shapely.Point(x, y))
            frame = Frame(x, y, canvas.random.uniform(0, 360))
            if canvas.random.random() < 0.16 / self.theme.litter:
                bush(canvas, frame, canvas.random.uniform(0.25, 0.42))
            else:
                colour = str(canvas.random.choice(self.theme.stones))
                boulder(canvas, frame, canvas.random.uniform(0.1, 0.28), colour)

    def build_walls(self) -> None:
        """Low ones first, so that a high one covers them where they meet."""
        canvas, theme = self.canvas, self.theme
        for wall in sorted(self.board.walls.values(), key=lambda w: (w.top or math.inf, w.id)):
            is_line = shapely.get_dimensions(wall.shape) == 1
            shape = self._placed(wall.shape) if is_line else self._area(wall.shape)
            if shape.is_empty:
                continue
            ground = float(canvas.land[canvas.patch(shape.envelope.buffer(0.1)).window].max())
            own = 2.2 if wall.top is None else np.clip(wall.top * _STEP - ground, 0.8, 2)
            if wall.see_through:
                paint_window(canvas, shape, ground + 0.5)
            else:
                look = wall.look or (theme.wall if is_line else theme.cover)
                paint_obstacle(canvas, theme, shape, look, ground + own)
