"""Random mirror-image maps, and faults to plant in them. None of this knows how `suggest` works."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from shapely import box

from mapkit.edits.borders import set_crossings
from mapkit.edits.regions import change_region
from mapkit.game.graph import border_lengths
from mapkit.model import Crossing, Map, Region

_CELL = 100


def mirror_map(seed: int, columns: int = 7, rows: int = 3) -> Map:
    """A grid with an odd number of columns: a spawn at each end, and an objective in the middle."""
    chance, last, middle = Random(seed), columns - 1, columns // 2
    spawn_row, goal_row = chance.randrange(rows), chance.randrange(rows)
    regions = {}
    for x in range(middle + 1):
        for y in range(rows):
            is_plain = x == 0 or (x, y) == (middle, goal_row)
            elevation = 0 if is_plain else chance.choice((0, 0, 0, 1, 1))
            sees_middle = x >= middle - 1 or (x == middle - 2 and chance.random() < 0.4)
            for column, team in {last - x: "defend", x: "attack"}.items():
                lane = () if x == middle else (100 + y + rows * (column > middle),)
                regions[_id(column, y)] = Region(
                    _id(column, y),
                    box(column * _CELL, y * _CELL, (column + 1) * _CELL, (y + 1) * _CELL),
                    elevation=elevation,
                    zones=(*[1] * sees_middle, 10 + column, *lane),
                    spawn=team if (x, y) == (0, spawn_row) else None,
                    tags=("objective",) * ((x, y) == (middle, goal_row)),
                )
    crossings = {}
    for x in range(middle):
        # One way is always left between each two columns.
        for y in chance.sample(range(rows), chance.randrange(rows)):
            crossing = chance.choice((Crossing.CLIMB, Crossing.BLOCKED))
            crossings[_id(x, y), _id(x + 1, y)] = crossing
            crossings[_id(last - x, y), _id(last - x - 1, y)] = crossing
    return set_crossings(Map(name=f"Mirror {seed}", regions=regions), crossings)


def _id(column: int, row: int) -> str:
    return f"{chr(ord('a') + column)}{row + 1}"


def _elevation(board: Map, chance: Random) -> Map:
    region = chance.choice(list(board.regions.values()))
    return change_region(board, region.id, elevation=(region.elevation + chance.choice((1, 2))) % 3)


def _border(board: Map, chance: Random) -> Map:
    two = chance.choice(list(border_lengths(board)))
    now = next((b.crossing for b in board.borders if b.between == two), Crossing.OPEN)
    return set_crossings(board, {two: chance.choice([c for c in Crossing if c != now])})


def _sight(board: Map, chance: Random) -> Map:
    """One region gains or loses sight of the middle."""
    region = chance.choice([region for region in board.regions.values() if not region.spawn])
    return change_region(board, region.id, zones=tuple(sorted({*region.zones} ^ {1})))


def _move(board: Map, chance: Random, old: str) -> Map:
    new = chance.choice([a if b == old else b for a, b in border_lengths(board) if old in (a, b)])
    one, other = board.regions[old], board.regions[new]
    swapped = {
        old: replace(one, spawn=other.spawn, tags=other.tags),
        new: replace(other, spawn=one.spawn, tags=one.tags),
    }
    return replace(board, regions={**board.regions, **swapped})


FAULTS: dict[str, Callable[[Map, Random], Map]] = {
    "elevation": _elevation,
    "border": _border,
    "sight": _sight,
    "spawn": lambda board, chance: _move(board, chance, chance.choice([*board.spawns.values()])[0]),
    "objective": lambda board, chance: _move(board, chance, board.objectives[0]),
}
