"""The board as a scene, in layers: picture, tints, lines, insets and labels."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import shapely
from shapely import LineString

from mapkit.game.hexes import grid_of
from mapkit.geometry.shapes import Area, repair_shape
from mapkit.model import Region
from mapkit.progress import Progress, silent
from mapkit.render import palette
from mapkit.render.backdrop import FRINGE, Backdrop, Fade, backdrop, kept_part, whole_picture
from mapkit.render.board import marks, panel_frames
from mapkit.render.board.borders import Linework
from mapkit.render.board.captions import hex_tag
from mapkit.render.board.labels import Labelling, place_labels
from mapkit.render.board.lines import Kind, Line, drawn_lines
from mapkit.render.board.obstacles import Obstacles
from mapkit.render.board.own_marks import terrain_pattern
from mapkit.render.board.painting import painted_area, painted_backdrop, with_rim
from mapkit.render.board.panel_pictures import panels_backdrop
from mapkit.render.board.plan import Plan
from mapkit.render.board.room import Seams
from mapkit.render.board.stage_road import StageRoad
from mapkit.render.board.tints import edge_tint, flat_tint, plateau_bands
from mapkit.render.palette import INK, PAPER
from mapkit.render.panels.layout import pieces_of
from mapkit.render.scene import Box, Disc, Item, Shape, around, grown

_linework = lru_cache(maxsize=1)(Linework)
"""A plan is drawn twice running: bare, to find its seams, and then with its labels."""

_EDGE_REACH = 2.0
"""Half the board's edge line, and the millimetre by which `surround` may cut a corner."""
_SNAP = 10.0
"""The extent grows in steps, so that a small edit moves neither the legend nor the sheets."""


@dataclass(frozen=True)
class BoardScene:
    """`labels` off leaves only the picture, tints and lines. A `small` one is looked at, not played
    on, so it keeps no room for pins and has no leader lines. `dots` caps the picture's pixels a mm.
    Labels keep off the `seams` between sheets if they can, and always if those are `folds`. They
    stay `within` a box: by default, the page. No call-out stands where the paper is `taken`.
    """

    plan: Plan
    labels: bool = True
    small: bool = False
    dots: float | None = None
    seams: tuple[LineString, ...] = ()
    progress: Progress = silent
    folds: bool = False
    within: Box | None = None
    taken: tuple[Box, ...] = ()
    lifted: bool = False
    """Whether a dark picture is brightened although it prints whole, as a faded one always is."""

    @property
    def items(self) -> list[Item]:
        return [*self.beneath, *self.tints, *self.lines, *self.lettering]

    @cached_property
    def has_picture(self) -> bool:
        is_found = any(file.is_file() for file in self._picture_files)
        return self.is_painted or (is_found and self.plan.board.print.background != "none")

    @cached_property
    def is_painted(self) -> bool:
        """A board with no picture is. Without labels it stays a diagram, which tracing can read."""
        is_wanted = self.labels and self.plan.board.print.background != "none"
        return is_wanted and not self._picture_files and not self.plan.ground.is_empty

    @cached_property
    def _picture_files(self) -> list[Path]:
        board = self.plan.board
        files = [one.picture for one in pieces_of(board).values()] or [board.picture]
        return [file for file in files if file]

    @cached_property
    def is_faded(self) -> bool:
        wanted = self.plan.board.print.background == "fade"
        return self.has_picture and wanted and not self.plan.ground.is_empty

    @cached_property
    def backdrop(self) -> Backdrop | None:
        plan = self.plan
        self.progress("Painting the board" if self.is_painted else "Preparing the picture", 0, 1)
        if self.is_painted:
            kept = None if self.fills_frame else self._kept if self.pieces else with_rim(self._kept)
            return painted_backdrop(plan, self.page, kept, self.dots)
        if self.has_picture and self.pieces:
            return panels_backdrop(plan, self.page, faded=self.is_faded, dots=self.dots)
        if not self.has_picture or plan.board.picture is None:
            return None
        strong = plan.ground if self.is_faded else self._kept if self.lifted else None
        fade = None if strong is None else Fade(strong, self._kept)
        return backdrop(plan.board.picture, plan.frame, fade, self.dots)

    @cached_property
    def fills_frame(self) -> bool:
        """Whether the picture prints right up to its edges."""
        is_whole = not self.is_faded or self.plan.board.camera is not None
        return self.has_picture and is_whole and not self.pieces

    @cached_property
    def _kept(self) -> Area:
        plan = self.plan
        if self.fills_frame:
            return whole_picture(plan.frame)
        if self.is_painted:
            return painted_area(plan)
        if self.pieces:
            return plan.ground
        kept = kept_part(plan.board.picture, plan.ground)
        return repair_shape(shapely.union_all([kept, *plan.pits])) if plan.pits else kept

    @cached_property
    def pieces(self) -> list[shapely.Polygon]:
        """What each panel covers, and its title. A board with one picture has none."""
        crops = [self.plan.on_paper(one.crop) for one in pieces_of(self.plan.board).values()]
        return [*crops, *(shapely.box(*box) for box in panel_frames.title_boxes(self.plan))]

    @cached_property
    def title_boxes(self) -> list[Box]:
        """A shop's board is fitted round its titles, so they do not move for its folds."""
        return panel_frames.move_titles(self.plan, () if self.folds else self.seams, self.page)

    @cached_property
    def page(self) -> Box:
        """The board's frame, and more where a region or an inset lies outside it."""
        if self.pieces:
            return grown(around([piece.bounds for piece in self.pieces]), 1.0)
        shapes = [self.plan.ground, *self.plan.insets.values()]
        strays = [shape.bounds for shape in shapes if not shape.is_empty]
        strays += [grown(inset.bounds, 4.0) for inset in self.plan.insets.values()]
        limit = grown(self.plan.frame, 0.5)
        outside = [grown(box, 4.0) for box in strays if around([box, limit]) != limit]
        return around([self.plan.frame, *outside])

    @cached_property
    def inked(self) -> shapely.Geometry:
        """What needs a sheet. A faded picture's fringe does not: alone, it is blank or nearly."""
        return self._ink(_EDGE_REACH)

    def _ink(self, fringe: float) -> shapely.Geometry:
        plan = self.plan
        if plan.ground.is_empty or self.fills_frame:
            return shapely.box(*self.page)
        reach = fringe if self.is_faded else 1.0
        ground = self._kept if self.is_faded else plan.ground.simplify(0.3)
        parts = [ground.buffer(reach, 2), *(s.buffer(2, 2) for s in plan.insets.values())]
        parts += [piece.buffer(0.5, 1) for piece in self.pieces]
        parts += [shapely.box(*box) for box in self.title_boxes]
        parts += [leader.buffer(0.5, 1) for leader in plan.inset_leaders]
        for label in self.labelling.labels:
            if label.leader:
                parts += [shapely.box(*label.box), label.leader.buffer(0.5, 1)]
        return shapely.union_all(parts) & shapely.box(*self.page)

    @cached_property
    def extent(self) -> Box:
        """The part of the page that has ink on it: its whole width, unless much is blank."""
        ink = self._ink(FRINGE * 0.9) if self.is_faded else self.inked
        left, top, right, bottom = (side / _SNAP for side in shapely.bounds(ink).tolist())
        low, high = (math.floor(left), math.floor(top)), (math.ceil(right), math.ceil(bottom))
        page = self.page
        left, right = max(low[0] * _SNAP, page[0]), min(high[0] * _SNAP, page[2])
        if right - left > 0.85 * (page[2] - page[0]):
            left, right = page[0], page[2]
        return left, max(low[1] * _SNAP, page[1]), right, min(high[1] * _SNAP, page[3])

    @cached_property
    def linework(self) -> Linework:
        return _linework(self.plan)

    @cached_property
    def obstacles(self) -> Obstacles:
        return Obstacles(self.plan, has_picture=self.has_picture, is_painted=self.is_painted)

    def _between_walls(self, line: Line) -> Line:
        walls = self.obstacles.wall_ground
        if not self.labels or line.kind is not Kind.OPEN or not walls.intersects(line.geometry):
            return line
        return Line(line.geometry - walls or line.geometry, line.kind)

    @cached_property
    def road(self) -> StageRoad:
        return StageRoad(self.plan, self.linework)

    @cached_property
    def labelling(self) -> Labelling:
        if not self.labels:
            return Labelling([], {}, [])
        pin = 0.0 if self.small else self.plan.board.print.pin
        return place_labels(
            self.plan,
            self.linework,
            self.road,
            self.within or grown(self.page, -2.0),
            taken=(*self.title_boxes, *self.taken),
            pin=pin,
            leaders=not self.small,
            seams=Seams(self.seams, self.folds),
            progress=self.progress,
        )

    @cached_property
    def beneath(self) -> list[Item]:
        """The picture. Without one, the ground that the board encloses is shaded as rock."""
        if self.backdrop:
            return [self.backdrop.picture]
        if self.plan.board.hex:
            return self._checker
        holes = [ring for part in shapely.get_parts(self.plan.ground) for ring in part.interiors]
        rock = shapely.union_all([shapely.Polygon(ring) for ring in holes]) - self.plan.ground
        return [Shape(part, palette.RULE) for part in shapely.get_parts(rock) if self.labels]

    @cached_property
    def tints(self) -> list[Item]:
        regions = self.plan.board.regions
        return self._tint_regions([(regions[id_], area) for id_, area in self.plan.seen.items()])

    @cached_property
    def lines(self) -> list[Item]:
        plan = self.plan
        items = panel_frames.frame_items(plan)
        for leader in plan.inset_leaders if self.labels else ():
            items += _leader(leader, dash=(1.6, 1.2))
        items += self.road.ground if self.labels else ()
        items += self.obstacles.beneath if self.labels else ()
        items += drawn_lines(map(self._between_walls, self.linework.lines), solid=not self.labels)
        items += self.obstacles.badges if self.labels else ()
        items += self.road.signs if self.labels else ()
        items += [item for hexagon in plan.spires.values() for item in marks.spire(hexagon)]
        for id_, inset in plan.insets.items() if self.labels else ():
            items += [Shape(inset, palette.PANEL, PAPER, 3.0)]
            items += self._tint_regions([(plan.board.regions[id_], inset)])
            items += drawn_lines(self.linework.of_inset(id_))
        return items

    @cached_property
    def lettering(self) -> list[Item]:
        plan, found = self.plan, self.labelling
        items: list[Item] = [*panel_frames.titles(plan, self.title_boxes)]
        if self.labels and not self.small and not plan.board.hex:
            radius = plan.board.print.pin * 0.36
            items += [item for at in found.spots.values() for item in marks.pin_spot(at, radius)]
        if self.labels and not self.small and plan.board.hex:
            # Sight runs from centre to centre.
            items += [
                Disc((c.x, c.y), 0.55, INK, PAPER, 0.25)
                for c in (s.centroid for s in plan.shapes.values())
            ]
        for name, hexagon in plan.spires.items() if self.labels else ():
            tag, corner = hex_tag(name, hexagon, on_spire=True)
            items.append(tag.at(*corner))
        items += [item for label in found.labels if label.leader for item in _leader(label.leader)]
        return items + [label.item for label in found.labels]

    @cached_property
    def _checker(self) -> list[Item]:
        """Three faint tones, no two neighbours alike, which make hexes easier to count."""
        plan = self.plan
        if plan.board.print.background == "none":
            return []
        cells = grid_of(plan.board).cells
        tones = {id_: (cells[id_][0] - cells[id_][1]) % 3 for id_ in plan.shapes}
        return [Shape(plan.shapes[id_], palette.HEX_TONES[tone]) for id_, tone in tones.items()]

    def _tint_regions(self, areas: list[tuple[Region, Area]]) -> list[Item]:
        areas = [(region, area) for region, area in areas if not area.is_empty]
        if not self.labels:
            return [item for region, area in areas for item in flat_tint(area, region.elevation)]
        items: list[Item] = []
        for region, area in areas:
            over_picture = self.has_picture and area is not self.plan.insets.get(region.id)
            items += edge_tint(area, region.elevation, over_picture=over_picture)
        items += plateau_bands([(area, region.elevation) for region, area in areas])
        for region, area in areas if self.plan.board.hex else ():
            own = self.plan.board.marks_in(region)
            items += terrain_pattern(area, own, washed=not region.elevation)
        return items + [marks.hatching(area) for region, area in areas if region.vision_loss]


def _leader(leader: LineString, dash: tuple[float, ...] = (0.01, 1.15)) -> list[Item]:
    """Dotted, since a solid line would read as a border."""
    x, y = leader.coords[-1]
    return [
        Shape(leader, stroke=PAPER, weight=1.15, dash=dash),
        Shape(leader, stroke=INK, weight=0.6, dash=dash),
        Disc((x, y), 1.0, INK, PAPER, 0.4),
    ]
