"""Pins and Spire counters to cut out, at their true size."""

from collections.abc import Iterator
from dataclasses import replace

import shapely

from mapkit.edits.hexes import set_spires
from mapkit.errors import MapkitError
from mapkit.game.hexes import grid_of
from mapkit.render import fonts
from mapkit.render.blocks import Block, paragraph, row, rows_within, words
from mapkit.render.board import marks
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.pages.booklet import BODY, WIDTH, Booklet
from mapkit.render.palette import INK, PAPER, dark_enough, ink_on
from mapkit.render.scene import Disc, Group, Page, Shape, Text, grown
from mapkit.render.team_colours import colours_by_title, team_colours

_TEAM = 6
_GAP = 3.0
_LARGEST_COUNTER = 25.0


def pin_pages(booklet: Booklet, plan: Plan) -> list[Page]:
    """Numbered pins for each team, which are square counters on a hex board.

    Every other team's are hollow, to tell them in grey.
    """
    board, rows = plan.board, list[Block]()
    colours = colours_by_title(board) or team_colours(("Team 1", "Team 2"))
    are_counters = board.kind.piece == "counter"
    size = counter_size(plan) if are_counters else board.print.pin
    for place, (team, colour) in enumerate(colours.items()):
        count = board.print.pins_per_team or _TEAM
        pins = [_pin(n + 1, size, colour, place % 2 == 1, are_counters) for n in range(count)]
        rows += [
            words(fonts.shorten_text(team, WIDTH, 4.4, "bold"), 4.4, "bold", dark_enough(colour)),
            *true_size_rows(booklet, pins),
        ]
    return booklet.pages("Pins", "Glue this page to card, then cut round each pin.", rows, 4)


def counter_size(plan: Plan) -> float:
    """The side of a square that lies well within one of the board's hexes."""
    hexagon = next(iter(grid_of(plan.board).shapes.values()))
    return min(hexagon.length / 6 * plan.scale * 1.15, _LARGEST_COUNTER)


def spire_setup_pages(booklet: Booklet, plan: Plan, spires: tuple[str, ...]) -> list[Page]:
    """The board in small with its Spires, since it prints without them."""
    board = set_spires(plan.board, spires)
    left, top, right, bottom = plan.ground.bounds
    names = paragraph(f"Spires: {', '.join(spires)}", WIDTH, BODY, "bold")
    scale = min(WIDTH / (right - left + 4), 0.8 * booklet.depth / (bottom - top + 4), 1.0)
    plain = replace(board, print=replace(board.print, background="none"))
    drawing = BoardScene(Plan(plain, plan.frame[2]))
    items = [Group(drawing.items, (2 - left, 2 - top))]
    picture = Block(right - left + 4, bottom - top + 4, items).scaled(scale).widened(WIDTH, 0.5)
    lead = "Before play, lay a Spire counter on each dark hex."
    return booklet.pages("Where the Spires go", lead, [picture, names], 6)


def counter_pages(booklet: Booklet, plan: Plan, count: int) -> list[Page]:
    """Spires a little smaller than the board's hexes, so that they lie within the lines."""
    hexagon = next(iter(grid_of(plan.board).shapes.values()))
    corner = hexagon.bounds[:2]
    shape = shapely.transform(hexagon, lambda points: (points - corner) * plan.scale * 0.94)
    counter = Block(*shape.bounds[2:], [*marks.spire(shape), Shape(shape, None, INK, 0.2)])
    lead = "Glue this page to card, cut out the Spires, and lay them on the board before play."
    return booklet.pages("Spire counters", lead, true_size_rows(booklet, [counter] * count), _GAP)


def true_size_rows(booklet: Booklet, pieces: list[Block], gap: float = _GAP) -> Iterator[Block]:
    """Rows that come out at true size once the booklet has scaled its page."""
    sized = [piece.scaled(1 / booklet.scale) for piece in pieces]
    if sized[0].width > WIDTH or sized[0].height > booklet.depth:
        cause = f"a piece {pieces[0].width:.0f} mm wide does not fit on the paper"
        raise MapkitError(cause, "use larger paper, or print a smaller board")
    return (row(part, gap, 0) for part in rows_within(sized, WIDTH, gap))


def _pin(number: int, size: float, colour: str, hollow: bool, square: bool) -> Block:
    middle, rim = (size / 2, size / 2), size * 0.1
    face = Disc(middle, size / 2 - rim, PAPER if hollow else colour, PAPER, size * 0.025)
    at = (size / 2, size / 2 + size * 0.55 * fonts.CAP_HEIGHT / 2)
    digit = Text(
        at,
        str(number),
        size * 0.55,
        dark_enough(colour) if hollow else ink_on(colour),
        "bold",
        "middle",
    )
    if square:
        whole = (0, 0, size, size)
        inner = Shape(shapely.box(*grown(whole, -rim)), face.fill, PAPER, face.weight)
        return Block(size, size, [Shape(shapely.box(*whole), colour), inner, digit])
    return Block(size, size, [Disc(middle, size / 2, colour), face, digit])
