"""The board in small, with only what is put on it or fought over."""

from itertools import pairwise

import numpy as np
import shapely
from shapely import LineString

from mapkit.game.hexes import grid_of
from mapkit.game.stages import stages_in_play
from mapkit.geometry.shapes import XY, Area
from mapkit.geometry.ways_through import best_crossing, way_within
from mapkit.render import fonts, palette
from mapkit.render.blocks import Block, column, row, words
from mapkit.render.board import marks, stage_marks
from mapkit.render.board.arranging import best_spot
from mapkit.render.board.own_marks import mark_badge
from mapkit.render.board.plan import Plan
from mapkit.render.kit.game import PrintedGame
from mapkit.render.palette import INK, MUTED, PANEL, PAPER, ROUTE, paler
from mapkit.render.scene import Item, Shape

_MOST_NAMED_HEXES = 400
_ROOM_FOR_LABELS = 3.0


def setup_diagram(plan: Plan, game: PrintedGame, width: float, height: float) -> Block:
    """The game's board has its Spires, even where the plan is bare for counters."""
    board, on_paper = game.board, {**plan.shapes, **plan.spires}
    whole = shapely.GeometryCollection(list(on_paper.values()))
    if not whole.area:
        return Block()
    left, top, right, bottom = whole.bounds
    scale = min(width / (right - left), (height - 2 * _ROOM_FOR_LABELS) / (bottom - top))
    corner = (width - (right - left) * scale) / 2, _ROOM_FOR_LABELS
    shapes: dict[str, Area] = {
        id_: shapely.simplify(
            shapely.transform(shape, lambda xy: (xy - (left, top)) * scale + corner), 0.06
        )
        for id_, shape in on_paper.items()
        if not shape.is_empty
    }
    fills = _fills(game)
    items: list[Item] = [Shape(s, fills.get(id_, PANEL), MUTED, 0.15) for id_, s in shapes.items()]
    for name in board.kind.spires:
        items += marks.spire(shapes[name])
    if board.hex and len(grid_of(board).shapes) <= _MOST_NAMED_HEXES:
        items += _hex_names(shapes, board.hex.spires)
    for now in stages_in_play(board):
        if len(road := _road([shapes[id_] for id_ in now.stage.route if id_ in shapes])) > 1:
            items.append(Shape(LineString(road), stroke=ROUTE, weight=0.9))
    size = width, (bottom - top) * scale + 2 * _ROOM_FOR_LABELS
    for id_, parts in _labels(game).items():
        if id_ in shapes:
            label = column(parts, 0, 0.5).scaled(0.8)
            if board.hex:
                side = shapes[id_].length / 6
                label = label.within(1.7 * side, 0.9 * side)
            items.append(_centre_label(label, best_spot(shapes[id_]), size))
    return Block(*size, items)


def _road(areas: list[Area]) -> list[XY]:
    """From the first region's middle to the last's, from border to border."""
    if len(areas) < 2:
        return []
    points = [np.array(best_spot(areas[0]))]

    def go(area: Area, to: XY) -> None:
        points.extend([*way_within(area.buffer(0.35), points[-1], np.array(to), 1.5), np.array(to)])

    for here, there in pairwise(areas):
        border = shapely.line_merge(here.boundary & there.buffer(0.3))
        if border.length:
            line, along = best_crossing(border, here, there, 3)
            go(here, (line.interpolate(along).x, line.interpolate(along).y))
        else:  # A link.
            go(here, best_spot(here))
            points.append(np.array(best_spot(there)))
    go(areas[-1], best_spot(areas[-1]))
    return [(float(x), float(y)) for x, y in points]


def _fills(game: PrintedGame) -> dict[str, str]:
    board, fills = game.board, {}
    for id_, region in board.regions.items():
        if region.elevation:
            fills[id_] = paler(palette.ELEVATIONS[region.elevation], 0.2)
    fills |= dict.fromkeys(board.objectives, paler(INK, 0.25))
    for now in stages_in_play(board):
        fills |= dict.fromkeys(now.stage.route, paler(ROUTE, 0.18))
    for side in game.sides:
        fills |= dict.fromkeys(board.spawns[side.id], paler(side.colour, 0.5))
    return fills


def _labels(game: PrintedGame) -> dict[str, list[Block]]:
    board, signs = game.board, dict[str, list[Block]]()
    for id_ in board.objectives:
        signs.setdefault(id_, []).append(marks.objective_mark(brief=True))
    stages = stages_in_play(board)
    for now in stages:
        mark = stage_marks.point_mark if now.stage.is_point else stage_marks.start_mark
        signs.setdefault(now.stage.route[0], []).append(mark(now.number))
    if stages and not (last := stages[-1]).stage.is_point:
        signs.setdefault(last.stage.route[-1], []).append(stage_marks.checkpoint_mark(last.number))
    for side in game.sides:
        for id_ in board.spawns[side.id]:
            signs.setdefault(id_, []).append(marks.spawn_mark(side.title, side.colour, brief=True))
    for id_ in () if board.hex else signs:
        name = fonts.shorten_text(game.region_title(id_), 34, 3.4, "bold")
        signs[id_].append(words(name, 3.4, "bold", halo=0.45))
    for id_, region in board.regions.items():
        if own := board.marks_in(region):
            signs.setdefault(id_, []).append(row(map(mark_badge, own)))
    return signs


def _hex_names(shapes: dict[str, Area], spires: tuple[str, ...]) -> list[Item]:
    items: list[Item] = []
    for name, hexagon in shapes.items():
        side, centre = hexagon.length / 6, hexagon.centroid
        tag = words(name, min(side * 0.3, 2.8), colour=PAPER if name in spires else MUTED)
        items.append(tag.at(centre.x - tag.width / 2, centre.y - side * 0.62 - tag.height / 2))
    return items


def _centre_label(label: Block, at: XY, size: XY) -> Item:
    """On a point, but never off the diagram."""
    x = min(max(at[0] - label.width / 2, 0), size[0] - label.width)
    return label.at(x, min(max(at[1] - label.height / 2, 0), size[1] - label.height))
