"""The marks of a game of stages. A stage has a Roman numeral, since zones have the digits."""

from collections.abc import Container, Iterator
from functools import cache
from itertools import pairwise

import shapely
from shapely import Polygon

from mapkit.game.stages import StageInPlay, doors_of, stages_in_play
from mapkit.model import Map, Pair, pair
from mapkit.render import fonts, names
from mapkit.render.blocks import Block, capitals, row, words
from mapkit.render.board.marks import banner, flag, team_colour
from mapkit.render.palette import PAPER, ROUTE, ink_on
from mapkit.render.scene import Disc, Item, Shape, rounded_box

_TEXT = 2.9
_LONGEST_NAME = 26.0
_NUMERALS = (("L", 50), ("XL", 40), ("X", 10), ("IX", 9), ("V", 5), ("IV", 4), ("I", 1))


def numeral(number: int) -> str:
    text = ""
    for letters, worth in _NUMERALS:
        times, number = divmod(number, worth)
        text += letters * times
    return text


def printed_name(now: StageInPlay) -> str:
    return now.stage.name or f"Stage {numeral(now.number)}"


def stage_banners(board: Map, lined: Container[Pair], brief: bool) -> dict[str, list[Block]]:
    """Each region's marks. `lined` has the pairs with a printed border, for an arrow or a door."""
    found: dict[str, list[Block]] = {}
    for id_, block in _banners(board, lined, brief):
        found.setdefault(id_, []).append(block)
    return found


def _banners(board: Map, lined: Container[Pair], brief: bool) -> Iterator[tuple[str, Block]]:
    stages = stages_in_play(board)
    for now in stages:
        route, name = now.stage.route, "" if brief else now.stage.name or ""
        yield route[0], (point_mark if now.stage.is_point else start_mark)(now.number, name)
        for a, b in pairwise(route):
            if pair(a, b) not in lined and b in board.regions:
                yield a, _onward_mark(now.number, names.printed_name(board.regions[b]))
        if not now.stage.is_point:
            yield route[-1], checkpoint_mark(now.number, "" if brief else "end of")
    for team in board.spawns:
        yield from _spawn_banners(board, stages, team)
    for two, number in doors_of(board).items():
        if two not in lined:
            yield from ((id_, door_mark(number)) for id_ in two)


def _spawn_banners(board: Map, stages: list[StageInPlay], team: str) -> Iterator[tuple[str, Block]]:
    """A spawn that serves every stage needs no numeral."""
    numbers: dict[str, list[int]] = {}
    for now in stages:
        for id_ in now.spawns[team]:
            numbers.setdefault(id_, []).append(now.number)
    for id_, served in numbers.items():
        when = ", ".join(map(numeral, served)) if len(served) < len(stages) else "SPAWN"
        yield id_, stage_spawn_mark(board.team_title(team), team_colour(board, team), when)


@cache
def point_mark(number: int, name: str = "") -> Block:
    """A target."""
    rings: list[Item] = [Disc((1.7, 1.7), 1.45, None, PAPER, 0.4), Disc((1.7, 1.7), 0.65, PAPER)]
    return _stage_banner(
        Block(3.4, 3.4, rings), _bold(numeral(number) + (":" if name else "")), _name(name)
    )


@cache
def start_mark(number: int, name: str = "") -> Block:
    return _stage_banner(cart(), _bold(numeral(number) + (":" if name else "")), _name(name))


def cart() -> Block:
    """The payload, in white."""
    body = Shape(Polygon([(0, 0.3), (3.9, 0.3), (3.45, 2.1), (0.45, 2.1)]), PAPER)
    wheels = [Disc((x, 2.55), 0.68, PAPER, ROUTE, 0.25) for x in (1.1, 2.8)]
    return Block(3.9, 3.3, [body, *wheels])


@cache
def checkpoint_mark(number: int, before: str = "") -> Block:
    """A chequered flag."""
    cells = [(x, y) for x in range(4) for y in range(3) if (x + y) % 2 == 0]
    squares = shapely.MultiPolygon([shapely.box(x, y, x + 0.999, y + 0.999) for x, y in cells])
    cloth = Block(4, 3, [Shape(squares, PAPER), Shape(shapely.box(0, 0, 4, 3), None, PAPER, 0.2)])
    return _stage_banner(cloth.scaled(0.9), _name(before), _bold(numeral(number)))


@cache
def door_mark(number: int) -> Block:
    """A padlock, with the stage that undoes it."""
    shackle = Shape(rounded_box((0.65, 0.2, 2.15, 2.6), 0.75), None, PAPER, 0.4)
    lock = Block(2.8, 3.3, [shackle, Shape(rounded_box((0, 1.45, 2.8, 3.3), 0.3), PAPER)])
    return _stage_banner(lock, _bold(numeral(number)))


@cache
def stage_spawn_mark(team: str, colour: str, when: str) -> Block:
    ink = ink_on(colour)
    name = capitals(fonts.shorten_text(team, 22, 2.7, "bold"), 2.7, ink)
    return banner(row([flag(ink), name, capitals(when, 2.7, ink)], 1.0), colour)


def _onward_mark(number: int, to: str) -> Block:
    """For a step of the road that crosses no printed border, such as one through a link."""
    return _stage_banner(_bold(numeral(number)), _name("on to"), _name(to))


def _stage_banner(*parts: Block) -> Block:
    return banner(row(parts, 1.0), ROUTE)


def _bold(text: str) -> Block:
    return words(text, _TEXT + 0.3, "bold", PAPER, tracking=0.15)


def _name(text: str) -> Block:
    return words(fonts.shorten_text(text, _LONGEST_NAME, _TEXT, "bold"), _TEXT, "bold", PAPER)
