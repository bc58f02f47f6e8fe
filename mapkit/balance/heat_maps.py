"""Washing a board's regions in colour, for the PDF reports."""

from collections.abc import Mapping, Sequence

import numpy as np
from shapely import Polygon, box, total_bounds

from mapkit.game.stages import stages_in_play
from mapkit.geometry.shapes import polygons, repair_shape, roomiest
from mapkit.model import Map
from mapkit.render.overlays import Flag, Overlay, Trace, View, Wash
from mapkit.render.palette import PAPER
from mapkit.render.report_parts import Part
from mapkit.render.team_colours import colours_of

# Light to dark, so that they read in grey too.
HEAT = ("#fff3c4", "#fdcf6e", "#f7943e", "#dd4f2a", "#96162b")
_OBJECTIVE = "#8a2be2"
UNUSED = "#8d8a85"
_OPACITY = 0.8
_CROWDED, FEW_FLAGS = 70, 16
_FLAG_HEIGHT = 0.024  # Of a view's width, which is 1.7 times its greatest height.

Band = Sequence[Sequence[Part]]


def wash_region(board: Map, region: str, colour: str) -> Wash:
    return Wash(repair_shape(board.regions[region].shape), colour, _OPACITY)


def place_flags(board: Map, texts: Mapping[str, str]) -> list[Overlay]:
    """A flag that would cover an earlier one moves up or down a line, or else is left out."""
    if len(board.regions) > _CROWDED and len(texts) > FEW_FLAGS:
        return []
    left, top, right, bottom = total_bounds([region.shape for region in board.regions.values()])
    line = max(right - left, 1.7 * (bottom - top)) * _FLAG_HEIGHT
    flags: list[Overlay] = []
    taken: list[Polygon] = []
    for id_, text in texts.items():
        (x, middle), _ = roomiest(board.regions[id_].shape)
        half = line * (0.3 + 0.16 * len(text))
        for y in middle + line * np.array([0, 0.5, -0.5, 1.05, -1.05]):
            room = box(x - half, y - line / 2, x + half, y + line / 2)
            if not any(room.intersects(other) for other in taken):
                taken.append(room)
                flags.append(Flag((x, float(y)), text, PAPER))
                break
    return flags


def _landmarks(board: Map) -> tuple[list[Overlay], list[tuple[str, str]]]:
    """Outlines round the spawns and the objective, since a heat map has no labels; and a key."""
    places = [
        (colour, f"{board.team_title(team)} spawn", board.spawns[team])
        for team, colour in colours_of(board).items()
    ]
    places += [(_OBJECTIVE, "objective", board.objectives)] if board.objectives else []
    stages = stages_in_play(board)
    if fought_over := [id_ for now in stages for id_ in now.fought_over]:
        places.append((_OBJECTIVE, "the stages' route", fought_over))
    outlines: list[Overlay] = [
        Trace(part.exterior, colour, 2.0)
        for colour, _, ids in places
        for id_ in ids
        for part in polygons(repair_shape(board.regions[id_].shape))
    ]
    return outlines, [(colour, text) for colour, text, _ in places]


def board_view(board: Map, title: str, overlays: list[Overlay], key: list[tuple[str, str]]) -> View:
    outlines, more = _landmarks(board)
    return View(board, title, overlays + outlines, key + more, labels=False)
