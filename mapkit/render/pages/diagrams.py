"""The player aid's pictures. Each is a tiny board, drawn and judged by the real code."""

from dataclasses import replace

import shapely

from mapkit.game.hexes import grid_of, with_hex_regions
from mapkit.game.sight import spire_sight
from mapkit.game.spires import Outcome, Rule
from mapkit.model import Border, Crossing, Hex, Map, Region
from mapkit.render import palette
from mapkit.render.blocks import Block, column, paragraph, words
from mapkit.render.board import marks
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.palette import INK, PANEL, PAPER
from mapkit.render.scene import Disc, Item, Shape, Text, line

_VERDICTS = {
    Outcome.CLEAR: ("Clear", "#1d6b45", ()),
    Outcome.ROLL: ("Roll a d6: even sees", "#a85a00", (1.8, 1.6)),
    Outcome.BLOCKED: ("Blocked", palette.CROSSINGS[Crossing.BLOCKED], (0.01, 1.5)),
}

_CASES: dict[Rule, tuple[tuple[str, str, str, str], ...]] = {
    "edge": (
        ("A4", "E2", "B3", "The line enters D from an empty hex. No other Spire counts."),
        ("A3", "E3", "D2", "It enters D by a corner, with one Spire beside it. Two Spires block."),
        ("A4", "E2", "D2", "It enters D from a Spire’s hex."),
    ),
    "line": (
        ("A4", "E2", "D3", "The line misses every Spire, or only touches a corner."),
        ("A3", "E3", "B2", "It runs along one Spire’s edge. A Spire on each side of it blocks."),
        ("A4", "E2", "B3", "It passes through the inside of any Spire’s hex."),
    ),
}
"""For each rule: the attacker, the defender, the Spire, and why."""


def three_regions(width: float, *, zones: bool) -> Block:
    """A yard, a ledge and a tower in a row, each a level above the last."""
    names, numbers = ("Yard", "Ledge", "Tower"), ((1,), (1, 2), (2,))
    regions = {
        name: Region(name, shapely.box(n * 100, 0, n * 100 + 100, 72), None, n, numbers[n] * zones)
        for n, name in enumerate(names)
    }
    borders = (
        Border(("Ledge", "Yard"), Crossing.CLIMB),
        Border(("Ledge", "Tower"), Crossing.BLOCKED),
    )
    plan = Plan(Map(regions=regions, borders=borders), 81.0)
    return Block(81.0, plan.frame[3], BoardScene(plan, small=True).items).scaled(width / 81.0)


def spire_cases(layout: Hex, width: float) -> list[Block]:
    """The board's rule of sight, with a picture of each of its three outcomes."""
    return [_case(layout, *case, width) for case in _CASES[layout.sight]]


def _case(layout: Hex, attacker: str, defender: str, spire: str, why: str, width: float) -> Block:
    small = Hex(radius=2, sight=layout.sight, spires=(spire,))
    outcome, _ = spire_sight(with_hex_regions(Map(hex=small))).verdict(attacker, defender)
    verdict, colour, dash = _VERDICTS[outcome]
    grid = grid_of(Map(hex=replace(small, spires=())))
    corners = shapely.get_coordinates(list(grid.shapes.values()))
    # A pointy grid is the flat one with x and y swapped.
    axes = slice(None, None, -1 if layout.orientation == "pointy" else 1)
    low, span = corners.min(axis=0), corners.max(axis=0) - corners.min(axis=0)
    scale = width * 0.92 / span.max()
    hexes = {
        name: shapely.transform(shape, lambda points: ((points - low) * scale)[:, axes])
        for name, shape in grid.shapes.items()
    }
    ends = [(hexes[name].centroid.x, hexes[name].centroid.y) for name in (attacker, defender)]
    items: list[Item] = [Shape(shape, PANEL, palette.MUTED, 0.2) for shape in hexes.values()]
    items += [*marks.spire(hexes[spire]), line(*ends, colour=PAPER, weight=1.5)]
    items.append(Shape(shapely.LineString(ends), stroke=colour, weight=0.8, dash=dash))
    for (x, y), letter in zip(ends, "AD", strict=True):
        items += [
            Disc((x, y), 2.9, INK, PAPER, 0.3),
            Text((x, y + 1.25), letter, 3.8, PAPER, "bold", "middle"),
        ]
    across, down = (span * scale)[axes]
    caption = column([words(verdict, 3.8, "bold", colour), paragraph(why, width, 3.1)], 0.4)
    return column([Block(across, down, items), caption], 2.0).widened(width)
