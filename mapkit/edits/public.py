"""The edits that scripts may rely on, as `mapkit.edits`. Each leaves the `Map` it was given alone.

A region is named by its id or its name. A path is a list of (x, y), or a shapely line or polygon.
What is drawn goes on the main picture, unless a `panel` is named.

`mapkit.edits` hands each one out `checked`, so none needs to test the types of its arguments.
"""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from math import isfinite
from typing import Any, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits import (
    borders,
    looks,
    merging,
    moving,
    naming,
    painting,
    panels,
    pits,
    regions,
    shapes,
    stages,
    theme,
    underpasses,
    walls,
    zone_names,
)
from mapkit.edits.on_panel import edit_panel, put_panel_map
from mapkit.edits.symmetry.whole_board import mirror_board
from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.geometry.shapes import XY
from mapkit.model import Crossing, Expectation, Map, Region, Stage, Symmetry, limits
from mapkit.model.look import PitLook, WallLook
from mapkit.model.panels import panel_map
from mapkit.model.slips import field_types, mend_value

Points = Iterable[Sequence[float]] | BaseGeometry


class Merged(NamedTuple):
    """The board, and a sentence for each thing that the merge had to choose."""

    board: Map
    notes: tuple[str, ...]


delete_mark = theme.delete_mark
set_house_rules = theme.set_house_rules
set_mark = theme.set_mark
set_team = theme.set_team
delete_pit = pits.delete_pit
delete_wall = walls.delete_wall
name_zone = zone_names.name_zone


def draw_region(
    board: Map,
    outline: Points,
    name: str | None = None,
    *,
    over: bool = False,
    panel: str | None = None,
) -> Map:
    """Add a region, whose id comes from its name. It gives way to others, or lies `over` them."""
    path = _read_points(outline)
    if len(path) > 2:
        path.append(path[0])
    after = edit_panel(
        board, panel, lambda alone: shapes.draw_region(alone, path, "over" if over else "clip")
    )
    new = [id_ for id_ in after.regions if id_ not in board.regions]
    if name is None or not new:
        return after
    # Carving may also cut an older region in two, which gives it a new id as well.
    drawn = shapely.make_valid(shapely.Polygon(_read_points(outline)))
    id_ = max(new, key=lambda id_: (after.regions[id_].shape & drawn).area)
    return naming.name_region(after, id_, name)


def cut_regions(
    board: Map, path: Points, only: Iterable[str] | str = (), *, panel: str | None = None
) -> Map:
    """Cut in two each region that a path crosses from side to side, or `only` those named."""
    points, ids = _read_points(path), _find_ids(board, only)
    panel = panels.panel_of(board, ids) if ids else panel
    return edit_panel(board, panel, lambda alone: shapes.cut_regions(alone, points, only=ids))


def merge_regions(board: Map, names: Iterable[str] | str) -> Merged:
    """Make one region of several that touch."""
    ids = _find_ids(board, names)
    panel = panels.panel_of(board, ids)
    merged, notes = merging.merge_regions(panel_map(board, panel), ids)
    return Merged(put_panel_map(board, panel, merged), tuple(notes))


def delete_regions(board: Map, names: Iterable[str] | str) -> Map:
    """Take regions off the board, with their borders, links and expectations."""
    board.kind.require("delete")
    return regions.delete_regions(board, _find_ids(board, names))


def move_regions(
    board: Map,
    names: Iterable[str] | str,
    by: Sequence[float] = (0, 0),
    *,
    turn: float = 0,
    copy: bool = False,
) -> Map:
    """Turn regions clockwise by degrees and shift them, with the walls and cover on them.

    They take the ground that they land on. With `copy`, copies go and they stay.
    """
    ids, (shift,) = _find_ids(board, names), _read_points([by])
    return edit_panel(
        board,
        panels.panel_of(board, ids),
        lambda alone: moving.move_regions(alone, ids, shift, turn, copy=copy),
    )


def mirror(
    board: Map,
    line: Sequence[float] | None = None,
    *,
    turn: Sequence[float] | None = None,
    keep: Sequence[float] | None = None,
) -> Map:
    """Make one half from the other: in a `line` (x, y, x, y), or by a half `turn` about (x, y).

    It keeps the half that holds the point `keep`, or else the fuller one. With neither a line nor
    a turn, it uses the board's own `symmetry`.
    """
    if line is not None and turn is not None:
        raise MapkitError("a symmetry is one mirror or one half turn", "give only one of them")
    symmetry = board.symmetry
    if line is not None:
        start, end = _read_points([line[:2], line[2:]])
        if start == end:
            raise MapkitError("the mirror's two points are the same", "move one along its line")
        symmetry = Symmetry(mirror=(*start, *end))
    elif turn is not None:
        symmetry = Symmetry(turn=_read_points([turn])[0])
    if symmetry is None:
        raise MapkitError("the map has no symmetry yet", "give a line, or the point of a half turn")
    return mirror_board(board, symmetry, None if keep is None else _read_points([keep])[0])


def move_to_panel(board: Map, region: Iterable[str] | str, panel: str | None) -> Map:
    """Put regions on one of the board's `panels`, or with None on the main picture.

    A border that this parts becomes a link.
    """
    return panels.move_to_panel(board, _find_ids(board, region), panel)[0]


def rename_region(board: Map, region: str, new_id: str) -> Map:
    """Change a region's id. Everything that names it follows."""
    if not new_id.strip():
        raise MapkitError("a region needs an id", "give one that is not empty")
    return regions.rename_region(board, region, new_id)


def change_region(board: Map, region: str, **keys: Any) -> Map:
    """Set any of a region's keys but its id, such as `name`, `spawn` or `tags`."""
    known = [field.name for field in fields(Region) if field.name != "id"]
    old = board.region(region)
    for key, value in keys.items():
        if key not in known:
            hint = did_you_mean(key, known) or f"its keys are {listed(known, most=20)}"
            raise MapkitError(f'a region has no key "{key}" to change', hint)
        keys[key] = mend_value(value, field_types(Region)[key], f"`{key}`")
    return regions.change_region(board, old.id, **keys)


def set_elevation(board: Map, region: Iterable[str] | str, elevation: int) -> Map:
    """Paint one region or several, and lock them so that `derive_map` keeps it."""
    if elevation not in (0, 1, 2):
        raise MapkitError(f"there is no elevation {elevation!r}", "give 0, 1 or 2")
    return painting.paint_elevation(board, _find_ids(board, region), int(elevation))


def set_crossing(board: Map, a: str, b: str, crossing: Crossing | str) -> Map:
    """Class the border between two neighbours, and lock it so that `derive_map` keeps it."""
    return painting.paint_border(board, a, b, _read_crossing(crossing))


def set_link(board: Map, a: str, b: str, crossing: Crossing | str | None = Crossing.OPEN) -> Map:
    """Join two regions that need not touch. A crossing of None takes the link away."""
    return borders.set_link(board, a, b, None if crossing is None else _read_crossing(crossing))


def add_underpass(board: Map, path: Points, *, panel: str | None = None) -> Map:
    """Link the regions at a path's two ends by a way beneath the walkway between them."""
    (x, y), *_, (to_x, to_y) = shapes.drawn_line(_read_points(path)).coords
    return edit_panel(
        board, panel, lambda one: underpasses.add_underpass(one, (x, y), (to_x, to_y))
    )


def draw_wall(
    board: Map, path: Points, top: float | None = None, *, panel: str | None = None
) -> Map:
    """Add a wall that stops sight up to the height `top`, or at any height."""
    return edit_panel(board, panel, lambda alone: walls.draw_wall(alone, _read_points(path), top))


def draw_cover(
    board: Map,
    outline: Points,
    top: float | None = None,
    *,
    look: WallLook | None = None,
    panel: str | None = None,
) -> Map:
    """Add a rock or a heap of crates, which stops sight up to the height `top`, or at any."""

    def draw(alone: Map) -> Map:
        return walls.draw_cover(alone, shapes.drawn_area(alone, _read_points(outline)), top)

    after = edit_panel(board, panel, draw)
    return looks.set_looks(after, after.walls.keys() - board.walls.keys(), (), look)


def draw_pit(
    board: Map,
    outline: Points,
    *,
    look: PitLook | None = None,
    lethal: bool = False,
    panel: str | None = None,
) -> Map:
    """Add ground where nobody stands and over which sight passes. Regions give way to it."""
    after = edit_panel(board, panel, lambda alone: pits.draw_pit(alone, _read_points(outline)))
    new = (pit for id_, pit in after.pits.items() if id_ not in board.pits)
    return replace(
        after, pits={**after.pits, **{p.id: replace(p, look=look, lethal=lethal) for p in new}}
    )


def expect(
    board: Map, region: str, *, sees: Iterable[str] | str = (), hidden: Iterable[str] | str = ()
) -> Map:
    """Say what a region must and must not see, in place of any earlier word on those pairs.

    `lint_maps` checks it, and `derive_map` numbers the zones to meet it.
    """
    own, seen, unseen = board.region(region).id, _find_ids(board, sees), _find_ids(board, hidden)
    if both := sorted(set(seen) & set(unseen)):
        raise MapkitError(f"{listed(both)} cannot be both seen and hidden", "choose one")
    if own in seen + unseen:
        raise MapkitError("every region sees itself", "name other regions")
    named, entries = {*seen, *unseen}, []
    in_reverse = named if board.kind.is_sight_mutual else set()
    for entry in board.expect:
        stale = named if entry.from_ == own else {own} if entry.from_ in in_reverse else set()
        kept = (tuple(r for r in ids if r not in stale) for ids in (entry.sees, entry.hidden))
        entries.append(Expectation(entry.from_, *kept))
    entries.append(Expectation(own, tuple(seen), tuple(unseen)))
    return replace(board, expect=tuple(e for e in entries if e.sees or e.hidden))


def _find_ids(board: Map, names: Iterable[str] | str) -> list[str]:
    return [board.region(name).id for name in ([names] if isinstance(names, str) else names)]


def _read_crossing(word: Crossing | str) -> Crossing:
    known = {name: crossing for crossing in Crossing for name in (crossing.value, crossing.colour)}
    if str(word).lower() not in known:
        raise MapkitError(f'there is no crossing "{word}"', f"use {listed(known, joiner='or')}")
    return known[word.lower()]


def set_stages(board: Map, in_order: Iterable[Stage] | Stage, attacker: str | None = None) -> Map:
    """Make the game an attack in these stages, or with none a fight over objectives again.

    The `attacker` stays as it is if not given. At first it is the first team by name.
    """
    return stages.set_stages(
        board, [in_order] if isinstance(in_order, Stage) else in_order, attacker
    )


def _read_points(path: Points) -> list[XY]:
    if isinstance(path, BaseGeometry):
        path = shapely.get_coordinates(getattr(path, "exterior", path)).tolist()
    try:
        points = [(float(x), float(y)) for x, y in path]
    except (TypeError, ValueError):
        points = None
    if points is None or not all(isfinite(x + y) for x, y in points):
        raise MapkitError(
            "this is not a list of points", "give it like [(0, 0), (90, 0), (90, 60)]"
        )
    if any(max(abs(x), abs(y)) > limits.COORDINATE for x, y in points):
        cause = f"a point is more than {limits.COORDINATE:,} px from the picture's corner"
        raise MapkitError(cause, "give it in the picture's pixels")
    return points
