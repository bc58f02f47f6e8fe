"""Tracing a screenshot: its walls, its regions, and what the designer should check."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.doors import guess_doors, link_islands, slits_to_widen, walled_doors
from mapkit.derive.ledges import follow_ledges
from mapkit.edits.doors import open_door, open_guessed_way
from mapkit.edits.regions import delete_regions
from mapkit.errors import MapkitError, counted, listed
from mapkit.game.graph import Graph
from mapkit.geometry.shapes import roomiest
from mapkit.hints import advise
from mapkit.lint.reach import strong_components
from mapkit.model import Link, Map, Pair, limits
from mapkit.model.panels import has_panels, panel_map
from mapkit.progress import Progress
from mapkit.tracing import placing, sources
from mapkit.tracing.arenas import arenas_of
from mapkit.tracing.raised import obey_high_sides
from mapkit.tracing.traced_walls import fit_to_pits, put_traced_pits, put_traced_walls

Place = str | Sequence[float | str]
"""X and Y, then more of them for a stroke, then a name if it has one. Text has commas between."""


def parse_place(place: Place) -> placing.Named:
    parts = place.split(",") if isinstance(place, str) else place
    words = list(parts) if isinstance(parts, Iterable) else [parts]
    numbers: list[float] = []
    for word in words:
        try:
            numbers.append(float(word))
        except (TypeError, ValueError):
            break
    used = len(numbers) // 2 * 2
    name = ",".join(str(word) for word in words[used:]).strip()
    is_stray = used < len(numbers) < len(words)
    if not used or is_stray or not all(abs(n) <= limits.COORDINATE for n in numbers[:used]):
        cause = f'"{",".join(map(str, words))}" is not a place'
        raise MapkitError(
            cause, "give X,Y in picture pixels, then a name if you like: 410,620,Diner"
        )
    return shape_of_place(list(zip(numbers[:used:2], numbers[1:used:2], strict=True))), name or None


def shape_of_place(path: Sequence[tuple[float, float]]) -> BaseGeometry:
    points = [(round(x, 1), round(y, 1)) for x, y in path]
    return shapely.LineString(points) if len(set(points)) > 1 else shapely.Point(points[0])


def trace_walls(board: Map) -> tuple[Map, list[str]]:
    """The board with the walls that its picture draws, in place of those traced before."""
    shot = sources.screenshot_of(board)
    new, lines, notes = put_traced_walls(board, shot), shot.lines, []
    if not lines.walls and not lines.windows:
        notes.append(
            "the picture draws no walls as solid lines, so none were added; "
            + advise("point-at-wall")
        )
    return follow_ledges(board, _cut_doors(new, walled_doors(new))), notes


def trace_colours(
    board: Map, count: int, places: Sequence[placing.Named], *, walls: bool, progress: Progress
) -> tuple[Map, list[str]]:
    """The board with new regions: one for each place, or with none, about `count`."""
    shot, notes, pin = sources.screenshot_of(board), [], sources.pin_of(board)
    board = put_traced_pits(delete_regions(board, board.regions), shot, pin)
    if places:
        new, empty = placing.grow_regions(board, shot, places)
        if spots := [f"({x:.0f}, {y:.0f})" for x, y in empty]:
            notes.append(f"left out the walled-in ground that has no place, at {listed(spots)}")
    else:
        new = sources.from_colours(board, count, progress, raising=walls or board.ledges)
    new = obey_high_sides(fit_to_pits(new, pin), shot.lines.uphill)
    if any(region.elevation for region in new.regions.values()) and not new.matches:
        notes.append(
            "ground that dashed lines ring is at elevation 1: check it, and paint the rest"
        )
    if shot.lines.walls and not any(wall.traced for wall in new.walls.values()) and not walls:
        notes.append("the picture draws walls, which stop no sight yet; " + advise("trace-walls"))
    return follow_ledges(Map(), new), notes


def add_doors(board: Map, *, ramps: bool, links: bool) -> tuple[Map, list[Pair], list[str]]:
    """The board with no ground cut off, the borders that were opened for it, and notes on them."""
    linked: list[Pair] = []
    for arena in _regions_by_arena(board) if links else ():
        board, more = link_islands(board, arena)
        linked += more
    doors = guess_doors(board, ramps=ramps)
    board = _cut_doors(board, doors, open_guessed_way)
    slits = slits_to_widen(board)
    board, doors = _cut_doors(board, slits), sorted([*doors, *slits])
    notes = []
    if doors:
        ways = counted(len(doors), "door or ramp", "doors or ramps")
        notes.append(
            f"guessed {ways}, so that nothing is cut off; check {_name_pairs(board, doors)}"
        )
    if linked:
        notes.append(
            f"linked parts of the level that do not touch; check {_name_pairs(board, linked)}"
        )
    return board, doors, notes


def _regions_by_arena(board: Map) -> list[list[str]]:
    if board.picture is None:
        return [list(board.regions)]
    shot, found = sources.screenshot_of(board), dict[int, list[str]]()
    for region in board.regions.values():
        column, row = shot.pixel_at(*roomiest(region.shape)[0])
        found.setdefault(arenas_of(shot)[row, column], []).append(region.id)
    return list(found.values())


def add_missing_doors(board: Map, panel: str | None) -> tuple[Map, list[str]]:
    """Guess the doors of one panel. Ground that walkers reach by way of another needs none."""
    alone, ways = panel_map(board, panel), list[Link]()
    for ids in strong_components(Graph(board).walks) if has_panels(board) else ():
        here = sorted(id_ for id_ in ids if id_ in alone.regions)
        ways += [Link(two) for two in pairwise(here)]
    _, doors, notes = add_doors(
        replace(alone, links=(*alone.links, *ways)), ramps=True, links=False
    )
    return _cut_doors(board, doors, open_guessed_way), notes


def _cut_doors(
    board: Map, doors: Iterable[Pair], open_way: Callable[[Map, str, str], Map] = open_door
) -> Map:
    for two in doors:
        board = open_way(board, *two)
    return board


def _name_pairs(board: Map, twos: Iterable[Pair]) -> str:
    """Every one, since each is a guess."""
    return ", ".join(" – ".join(board.regions[id_].title for id_ in two) for two in twos)


def has_unread_walls(board: Map) -> bool:
    """Whether the board's picture draws walls, and none has been traced."""
    if board.picture is None or any(wall.traced for wall in board.walls.values()):
        return False
    return bool(sources.screenshot_of(board).lines.walls)
