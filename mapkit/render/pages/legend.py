"""The legend: what each line and mark means, in full under the board and in brief on a sheet."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import shapely

from mapkit.errors import listed
from mapkit.model import Crossing, Map, Mark
from mapkit.render import fonts
from mapkit.render.blocks import Block, column, flow_blocks, paragraph, row, rows_within, words
from mapkit.render.board import marks
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.lines import Kind, sample
from mapkit.render.board.obstacles import Obstacle, sample_of
from mapkit.render.board.own_marks import mark_badge
from mapkit.render.board.panel_frames import GHOST, GHOST_DASH
from mapkit.render.board.stairs import is_stair, stair_mark
from mapkit.render.board.tints import plateau_bands
from mapkit.render.names import printed_name
from mapkit.render.pages.stage_legend import stage_entries
from mapkit.render.panels.layout import pieces_of
from mapkit.render.scene import Shape, line

ENTRY = 70.0
_SAMPLE = 13.0

_LINES = {
    Kind.OPEN: ("Open", "Anyone may cross, up or down, whatever the elevations.", "anyone crosses"),
    Kind.DROP: (
        "Climb",
        "Ticks point downhill. Anyone may drop down; only climbers go up.",
        "down the ticks: anyone; up: climbers",
    ),
    Kind.CLIMB: ("Level climb", "Only climbers may cross, either way.", "climbers only"),
    Kind.BLOCKED: ("Blocked", "Nobody may cross. Range still counts across it.", "nobody crosses"),
    Kind.APART: ("Apart", "These do not really touch: no move, and no step of range.", "apart"),
    Kind.EDGE: (
        "Edge",
        "A wall, or the board’s end. No move or step of range crosses it.",
        "edge: no way",
    ),
    Kind.COVERED: (
        "Beneath",
        "The outline of a region that runs under another. Not a border.",
        "beneath",
    ),
}

_OBSTACLES: dict[Obstacle, tuple[str, str, str]] = {
    "ramp": ("Ramp", "A slope or stairs. Anyone may go up or down.", "ramp: anyone"),
    "door": ("Door", "A way through a wall. Anyone may cross.", "door: anyone"),
    "underpass": (
        "Underpass",
        "The regions at its two arches are one step apart.",
        "underpass: one step",
    ),
    "wall": ("Wall", "A thick band, under any border. The zones allow for it.", "wall"),
    "window": ("Window", "Sight passes. Its border says who may cross.", "window"),
    "cover": ("Cover", "Outlined rocks, crates or hedges. The zones allow for them.", "cover"),
    "pit": ("Pit", "Nobody stands here or walks across. Sight passes over it.", "pit"),
    "lethal pit": ("Lethal pit", "One who is pushed or pulled into it falls.", "lethal pit"),
}


@dataclass(frozen=True)
class Entry:
    symbol: Block
    title: str
    meaning: str
    brief: str


def line_entries(drawing: BoardScene) -> Iterator[Entry]:
    """The three crossings and the edge, and the rarer lines where the board has them.

    A hex board often has no borders of its own, so it explains only the lines that it has.
    """
    usual = () if drawing.plan.board.hex else (Kind.OPEN, Kind.DROP, Kind.BLOCKED, Kind.EDGE)
    used = drawing.linework.kinds
    for kind, wording in _LINES.items():
        if kind in used or kind in usual:
            is_flat = kind is Kind.OPEN and not uses_elevation(drawing.plan.board)
            title, meaning, short = wording
            yield Entry(
                sample(kind, _SAMPLE), title, "Anyone may cross." if is_flat else meaning, short
            )
    for obstacle, wording in _OBSTACLES.items():
        if obstacle in drawing.obstacles.kinds:
            yield Entry(Block(_SAMPLE, 7, sample_of(obstacle)), *wording)
    board, lettered = drawing.plan.board, drawing.linework.lettered
    stairs = {edge for edge in lettered if is_stair(board, edge)}
    crossings = {edge.crossing for edge in lettered if edge not in stairs}
    if stairs:
        yield from _stair_entries({edge.crossing for edge in stairs})
    if crossings:
        letter = next(letter for edge, letter in lettered.items() if edge not in stairs)
        meaning = "Regions with the same letter are one step apart, even through an Edge."
        if Crossing.CLIMB in crossings:
            meaning += " “Climb”: climbers only. “Drop”: anyone."
        if Crossing.BLOCKED in crossings:
            meaning += " “Blocked”: for range only."
        yield Entry(
            marks.link_mark(letter, Crossing.OPEN), "Link", meaning, "same letter: one step"
        )


def _stair_entries(crossings: set[Crossing]) -> Iterator[Entry]:
    kinds = {
        Crossing.OPEN: ("up", "Stairs", "Anyone goes up or down.", "stairs: anyone"),
        Crossing.CLIMB: (
            "drop",
            "Drop or climb",
            "Anyone may drop down; only climbers go up.",
            "drop: anyone; climb: climbers",
        ),
        Crossing.BLOCKED: ("blocked", "No way", "Nobody goes up or down.", "range only"),
    }
    for crossing, (word, title, who, short) in kinds.items():
        if crossing in crossings:
            mark = stair_mark("A", crossing, word, up=word == "up").within(_SAMPLE, 7)
            meaning = f"One step of movement or range, to the same letter on another floor. {who}"
            yield Entry(mark, title, meaning, short)


def _storey_entries(drawing: BoardScene) -> Iterator[Entry]:
    if any(map(drawing.plan.board.storey, pieces_of(drawing.plan.board))):
        meaning = (
            "Between floors, ignore the chevrons. Hit-check: −1 for each storey that the target is "
            "below you, +1 for each above, at most 2."
        )
        floors = [line((x, y), (x + 7, y), weight=0.7) for x, y in ((2, 1), (1, 3), (0, 5))]
        yield Entry(Block(9, 6, floors), "Storeys", meaning, "±1 a storey")
        outline = shapely.LineString([(0, 1), (_SAMPLE, 1)])
        ghost = Block(_SAMPLE, 2, [Shape(outline, stroke=GHOST, weight=0.35, dash=GHOST_DASH)])
        meaning = "Where the main floor lies, over or under this one. Not a border."
        yield Entry(ghost, "Main floor’s outline", meaning, "")


def entries(drawing: BoardScene, *, spires: bool = False) -> Iterator[Entry]:
    """All that a player must know to read the board."""
    board = drawing.plan.board
    yield from line_entries(drawing)
    elevations = row([marks.elevation_mark(1), marks.elevation_mark(2)], 0.3)
    meaning = (
        "Count the chevrons: 0, 1 or 2. Hit-check: −1 (easier) for each level that the target is "
        "below you, +1 for each above."
    )
    if uses_elevation(board):
        yield Entry(elevations, "Elevation", meaning, "elevation 1, 2")
    if any(region.elevation for region in board.regions.values()):
        meaning = "Elevation 1: green, with a white line. 2: yellow, with dots. Not a border."
        yield Entry(_band_sample(), "Elevation band", meaning, "elevation, not a border")
    yield from _storey_entries(drawing)
    if board.kind.spires or (board.hex and spires):
        hexagon = shapely.get_coordinates(shapely.Point(4.4, 3.9).buffer(4.4, 48))[:-1:32]
        symbol = Block(8.8, 7.8, marks.spire(shapely.Polygon(hexagon)))
        meaning = "Nobody stands here. It can block sight; range counts through it."
        yield Entry(symbol, "Spire", meaning, "Spire")
    if board.kind.has_zones:
        meaning = "Regions that share a number see each other, across any line."
        badges = row([marks.zone_badge(1), marks.zone_badge(2)], 0.2)
        yield Entry(badges, "Sightline zones", meaning, "same number: in sight")
        spot = Block(6.0, 6.0, marks.pin_spot((3.0, 3.0), 2.9))
        meaning = "A clear place for pins or standees. Any number may stand anywhere in a region."
        yield Entry(spot, "Standing spot", meaning, "")
    if any(region.vision_loss for region in board.regions.values()):
        meaning = "Hatched. Sees no other region, and no other sees it."
        yield Entry(marks.vision_loss_mark(), "Vision Loss", meaning, "no sight in or out")
    if board.objectives:
        meaning = "What the teams fight over. A flag marks a team’s spawn."
        yield Entry(marks.objective_mark(brief=True), "Objective", meaning, "objective")
    for symbol, *wording in stage_entries(board):
        yield Entry(symbol.within(_SAMPLE, 7.0), *wording)
    yield from _team_entries(board)
    yield from map(_mark_entry, board.marks_in_use)


def _band_sample() -> Block:
    """Two small plateaus, drawn as the board draws them."""
    plateaus = [(shapely.box(x, 0, x + 10, 10), elevation) for elevation, x in ((1, 0), (2, 11))]
    return Block(21, 10, list(plateau_bands(plateaus))).within(_SAMPLE, 7)


def mark_cell(mark: Mark) -> Block:
    return _cell(_mark_entry(mark))


def _mark_entry(mark: Mark) -> Entry:
    """The rules page has the whole of a long text."""
    pack = f"End a move here to heal {mark.healing}." if mark.healing else ""
    meaning = fonts.shorten_text(" ".join(f"{pack} {mark.text or ''}".split()), 3.6 * ENTRY, 3.0)
    title = fonts.shorten_text(mark.title, ENTRY, 3.0)
    return Entry(mark_badge(mark), title, meaning, fonts.shorten_text(title, 30, 2.6))


def uses_elevation(board: Map) -> bool:
    """Only a flat hex board does without it."""
    return not board.hex or any(region.elevation for region in board.regions.values())


def _team_entries(board: Map) -> Iterator[Entry]:
    """Teams that the designer has named or coloured. The stages' entries give their own spawns."""
    for team, ids in board.spawns.items() if board.teams and not board.stages else ():
        flag = marks.spawn_mark("", marks.team_colour(board, team), brief=True)
        places = (fonts.shorten_text(printed_name(board.regions[id_]), 40, 3.0) for id_ in ids)
        title = fonts.shorten_text(board.team_title(team), ENTRY, 3.0)
        yield Entry(flag, title, f"This team enters at {listed(places, 4, 'or')}.", "")


def cells(drawing: BoardScene, *, spires: bool = False) -> list[Block]:
    """Each entry in full, `ENTRY` wide."""
    return [_cell(entry) for entry in entries(drawing, spires=spires)]


def table(drawing: BoardScene, width: float, *, spires: bool = False) -> Block:
    """The legend in the fewest rows that a width allows."""
    parts = cells(drawing, spires=spires)
    across = math.ceil(len(parts) / len(rows_within(parts, width, 2)))
    gap = min((width - across * ENTRY) / max(across - 1, 1), 16)
    return column([row(parts[n : n + across], gap, 0) for n in range(0, len(parts), across)], 2.2)


def brief(
    drawing: BoardScene, width: float, zones: Iterable[int], *, spires: bool = False
) -> Block:
    """The legend in small, for a sheet's foot, with the names of the `zones` on that sheet."""
    names = drawing.plan.board.zone_names
    parts = [
        row([entry.symbol.within(9.5, 3.6), words(entry.brief, 2.6)], 0.7)
        for entry in entries(drawing, spires=spires)
        if entry.brief
    ]
    parts += [
        row([marks.zone_badge(zone).scaled(0.62), words(_zone_name(names[zone]), 2.6, "bold")], 0.5)
        for zone in sorted(names.keys() & zones)
    ]
    # The width at which two or three lines, shrunk to fit, leave the words largest.
    forms = (flow_blocks(parts, width * (1.12 + 0.1 * n), 2.6, 0.2) for n in range(12))
    return max(
        forms, key=lambda form: min(width / (form.width or 1), 7.0 / (form.height or 1), 1)
    ).within(width, 7.0)


def _zone_name(name: str) -> str:
    return fonts.shorten_text(name, 34, 2.6, "bold")


def _cell(entry: Entry) -> Block:
    room = ENTRY - _SAMPLE - 2
    text = column([paragraph(entry.title, room, 3.5, "bold"), paragraph(entry.meaning, room, 3.0)])
    symbol = Block(
        _SAMPLE,
        7.0,
        [entry.symbol.at((_SAMPLE - entry.symbol.width) / 2, (7 - entry.symbol.height) / 2)],
    )
    return row([symbol, text], 2, 0).widened(ENTRY)
