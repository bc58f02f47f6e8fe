"""Saying what a picture shows. Each job gives the board unsaved."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import cast, get_args

import shapely
from shapely import LineString, Point
from shapely.geometry.base import BaseGeometry

from mapkit.edits.pits import Surroundings, add_pits
from mapkit.edits.regions import delete_regions
from mapkit.edits.shapes import drawn_area
from mapkit.edits.walls import delete_wall, set_see_through
from mapkit.errors import MapkitError, counted, did_you_mean, listed
from mapkit.files.pictures import board_size
from mapkit.geometry.cutting import join_shapes
from mapkit.geometry.shapes import XY, Area, polygons, repair_shape
from mapkit.hints import advise
from mapkit.model import Clue, Map, limits
from mapkit.model.clues import Shown
from mapkit.tracing import sources
from mapkit.tracing.clues import area_in, lines_reached
from mapkit.tracing.corrections import follow_clues
from mapkit.tracing.linework.finding import Linework
from mapkit.tracing.placing import is_off_the_ground
from mapkit.tracing.traced_walls import surroundings_in

Said = Clue | Sequence[float | str]
"""What is shown, X and Y, and "one" if it is not for all that looks alike.

A second X and Y are the far corner of a box, or for a ledge a point on its high side.
"""


def parse_clue(said: Said) -> Clue:
    if isinstance(said, Clue):
        return said
    parts = said if isinstance(said, Iterable) and not isinstance(said, str) else [said]
    shows, *words = (word.strip().lower() for word in ",".join(map(str, parts)).split(","))
    if shows not in (known := get_args(Shown)):
        hint = did_you_mean(shows, known) or f"begin with {listed(known, joiner='or', most=9)}"
        raise MapkitError(f'a picture cannot be said to show "{shows}"', hint)
    alike = words[-1:] != ["one"]
    numbers = parse_numbers(words if alike else words[:-1])
    kind = cast(Shown, shows)
    if len(numbers) == 2:
        return Clue(Point(numbers), kind, alike)
    if len(numbers) == 4 and shows == "ledge":
        return Clue(Point(numbers[:2]), kind, alike, (numbers[2], numbers[3]))
    if len(numbers) == 4 and (box := LineString([numbers[:2], numbers[2:]]).envelope).area:
        return Clue(box, kind)
    hint = "give X,Y in picture pixels, like 410,620, or two opposite corners of a box"
    raise MapkitError(f'"{",".join(words)}" is not a spot in the picture', hint)


def parse_numbers(words: Iterable[str]) -> list[float]:
    """Coordinates to a tenth of a pixel. If any word is not one, there are none."""
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        return []
    return (
        [round(n, 1) for n in numbers] if all(abs(n) <= limits.COORDINATE for n in numbers) else []
    )


def add_clues(board: Map, clues: Iterable[Clue], *, fill: bool = True) -> tuple[Map, list[str]]:
    """The board as it is with these clues, and notes on those that say nothing new.

    A clue takes the place of an earlier one on the same spot, and outranks all that came between.
    """
    board.kind.require("trace")
    new, notes = board, []
    for clue in clues:
        if new.clues[-1:] == (clue,):
            continue
        kept = (c for c in new.clues if c.at != clue.at and not c.shows == clue.shows == "arena")
        rest = replace(new, clues=tuple(kept))
        limits.within(len(rest.clues) + 1, limits.CLUES, "clues", "delete those not needed")
        if clue in new.clues or _changes_the_reading(rest, clue) or rest.clues != new.clues:
            new = replace(rest, clues=(*rest.clues, clue))
        else:
            notes.append(f"{_where(clue)} is read as {clue.shows} already")
    return board if new is board else follow_clues(board, new, fill=fill), notes


def remove_clue(board: Map, index: int) -> Map:
    if not 0 <= index < len(board.clues):
        raise MapkitError("there is no such clue", "it may have been deleted")
    return follow_clues(board, replace(board, clues=board.clues[:index] + board.clues[index + 1 :]))


def with_floor_under(board: Map, places: Iterable[BaseGeometry]) -> Map:
    """A place is floor, whatever it looks like."""
    for place in places:
        spot = Point(shapely.get_coordinates(place)[0])
        if _is_on_picture(board, spot) and is_off_the_ground(sources.screenshot_of(board), place):
            board, _ = add_clues(board, [Clue(spot, "floor", alike=False)], fill=False)
    return board


@dataclass(frozen=True)
class Reach:
    """The ground or the lines that a clue would take."""

    area: BaseGeometry
    lines: tuple[BaseGeometry, ...] = ()


def preview_clue(board: Map, clue: Clue) -> Reach:
    nothing = shapely.Polygon()
    if not _is_on_picture(board, clue.spot):
        return Reach(nothing)
    if clue.is_about_a_line:
        return Reach(nothing, lines_reached(sources.guess_of(board), board.clues, clue))
    old = sources.screenshot_of(board)
    new = sources.screenshot_of(replace(board, clues=(*board.clues, clue)))
    if clue.shows == "arena":
        return Reach(area_in(old, new.level))
    changed = area_in(old, old.level ^ new.level)
    pits = shapely.union_all(old.pits) ^ shapely.union_all(new.pits)
    return Reach(repair_shape(changed | pits.buffer(-2).buffer(2)))


def lines_read(board: Map) -> Linework:
    """The picture's lines by what they mean, as the clues have it."""
    return sources.screenshot_of(board).lines


def mean_line(board: Map, clue: Clue) -> tuple[Map, list[str]]:
    """Say what the line at a clue means. A wall that was drawn by hand is simply changed."""
    reach = max(board_size(board)) / 200
    drawn = [w for w in board.walls.values() if not w.traced and w.shape.dwithin(clue.at, reach)]
    if not drawn or (board.picture and preview_clue(board, clue).lines):
        return add_clues(board, [clue])
    wall = min(drawn, key=lambda wall: wall.shape.distance(clue.at))
    if clue.shows in ("wall", "window"):
        return set_see_through(board, wall.id, clue.shows == "window"), []
    return delete_wall(board, wall.id), []


def draw_pit(board: Map, path: Sequence[XY]) -> Map:
    return _with_pits(board, [drawn_area(board, path)])


def sink_regions(board: Map, ids: Iterable[str], into: str) -> Map:
    """Make regions a `pit`, or `outside` the level. Tracing again leaves them so."""
    board.kind.require("trace")
    if into not in ("pit", "outside"):
        raise MapkitError(f'regions cannot become "{into}"', "choose pit or outside")
    chosen = {board.region(id_).id for id_ in ids}
    if not chosen:
        raise MapkitError("no region is chosen", "select some first")
    shapes = {id_: repair_shape(region.shape) for id_, region in board.regions.items()}
    others = [shape for id_, shape in shapes.items() if id_ not in chosen]
    area = join_shapes([shapes[id_] for id_ in sorted(chosen)], others, board.tolerance)
    board = delete_regions(board, chosen)
    if into == "outside":
        inner = area.buffer(-2 * board.tolerance)
        walls = {k: w for k, w in board.walls.items() if not (w.traced and inner.covers(w.shape))}
        said = (Clue(area, "outside", alike=False),) if board.picture else ()
        return replace(board, walls=walls, clues=board.clues + said)
    return _with_pits(board, polygons(area))


def _with_pits(board: Map, areas: Sequence[Area]) -> Map:
    is_traced = board.picture and any(wall.traced for wall in board.walls.values())
    seen = surroundings_in(sources.screenshot_of(board)) if is_traced else Surroundings()
    return add_pits(board, areas, sources.pin_of(board), seen)


def _changes_the_reading(board: Map, clue: Clue) -> bool:
    if not _is_on_picture(board, clue.spot):
        size = "{:g} × {:g}".format(*board_size(board))
        raise MapkitError(f"{_where(clue)} is off the picture", f"give pixels within its {size}")
    old = sources.screenshot_of(board)
    new = sources.screenshot_of(replace(board, clues=(*board.clues, clue)))
    if clue.is_about_a_line:
        if not lines_reached(sources.guess_of(board), board.clues, clue):
            raise MapkitError(f"no line was found at {_where(clue)}", advise("point-at-line"))
        return new.lines != old.lines
    if not new.level.any():
        cause = f"all of the level looks like {_where(clue)}, so no floor would be left"
        raise MapkitError(cause, "choose a spot that is unlike the floor")
    if clue.shows == "pit" and not shapely.dwithin(new.pits, clue.spot, 10).any():
        cause = f"{_where(clue)} is in the background round the level, and no pit was found there"
        raise MapkitError(cause, "point at water or a drop within the level, or draw the pit")
    return clue.shows == "arena" or new.pits != old.pits or bool((new.level != old.level).any())


def _is_on_picture(board: Map, spot: Point) -> bool:
    return math.isfinite(spot.x + spot.y) and shapely.box(0, 0, *board_size(board)).intersects(spot)


def _where(clue: Clue) -> str:
    return f"({clue.spot.x:.0f}, {clue.spot.y:.0f})"


def describe_corrections(old: Map, new: Map) -> list[str]:
    """A note on what came and went, if anything did."""
    was, now = _parts_of(old), _parts_of(new)

    def count(these: dict[str, set[object]], those: dict[str, set[object]]) -> str:
        more = ((len(ids - those[noun]), noun) for noun, ids in these.items())
        return listed(
            counted(n, noun, noun + ("es" if noun[-1] == "s" else "s")) for n, noun in more if n
        )

    heights = {id_: region.elevation for id_, region in old.regions.items()}
    raised = (r.title for r in new.regions.values() if r.elevation > heights.get(r.id, r.elevation))
    deeds = {"made": count(now, was), "took away": count(was, now), "raised": listed(raised)}
    said = "; ".join(f"{did} {what}" for did, what in deeds.items() if what)
    return [said] if said else []


def _parts_of(board: Map) -> dict[str, set[object]]:
    return {
        "pit": set(board.pits),
        "window": {id_ for id_, wall in board.walls.items() if wall.see_through},
        "wall": {id_ for id_, wall in board.walls.items() if not wall.see_through},
        "region": set(board.regions),
        "underpass": {link.between for link in board.links if link.under},
    }
