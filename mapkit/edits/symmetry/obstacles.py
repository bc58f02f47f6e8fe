"""Giving the other side the walls, pits and Spires that an edit gave one side."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.edits.hexes import set_spires
from mapkit.edits.reshaping import unused_id
from mapkit.game.twins import Twins
from mapkit.geometry.axis import Axis
from mapkit.geometry.cutting import unite_shapes, without
from mapkit.geometry.lines import lines_without
from mapkit.geometry.shapes import repair_shape
from mapkit.geometry.vertices import HAIR
from mapkit.model import Map, Pit, Wall

_Part = TypeVar("_Part", Wall, Pit)


def mirror_obstacles(before: Twins, after: Twins) -> Map:
    old, board = before.board, after.board
    walls = _mirror_parts(after, old.walls, board.walls, before.walls, after.walls)
    pits = _mirror_parts(after, old.pits, board.pits, before.pits, after.pits)
    board = replace(board, walls=walls, pits=pits)
    was, now = set(old.kind.spires), set(board.kind.spires)
    if was == now:
        return board
    placed, lifted = ({after.hexes.get(h, h) for h in some} for some in (now - was, was - now))
    return set_spires(board, [*(h for h in board.kind.spires if h not in lifted), *sorted(placed)])


def _mirror_parts(
    twins: Twins,
    old: Mapping[str, _Part],
    new: Mapping[str, _Part],
    old_twins: Mapping[str, str],
    new_twins: Mapping[str, str],
) -> dict[str, _Part]:
    axis, parts = twins.axis, dict(new)
    for id_, other in old_twins.items():
        if id_ not in new and new.get(other) == old[other] and other not in new_twins:
            del parts[other]
    for id_, part in new.items():
        if part == old.get(id_) or not twins.is_concerned(part):
            continue
        twin = new_twins.get(id_) or old_twins.get(id_, "")
        is_across = id_ not in old and not twin and _overlaps_image(axis, part.shape)
        if (twin == id_ and id_ not in new_twins) or is_across:
            was = old[id_].shape if id_ in old else shapely.Polygon()
            parts[id_] = replace(part, shape=_change_both_ends(axis, was, part.shape))
        elif not twin and id_ not in old:
            twin = unused_id(re.sub(r"_\d+$", "", id_), parts)
            parts[twin] = replace(part, id=twin, shape=axis.image(part.shape))
        elif twin in old and twin in new and new[twin] == old[twin]:
            parts[twin] = replace(part, id=twin, shape=axis.image(part.shape))
    return parts


def _overlaps_image(axis: Axis, shape: BaseGeometry) -> bool:
    return bool(shape.area and (repair_shape(shape) & repair_shape(axis.image(shape))).area)


def _change_both_ends(axis: Axis, was: BaseGeometry, now: BaseGeometry) -> Any:
    """For a shape that is its own twin: what it lost or gained, it does on the other side too."""
    if now.area:
        was, now = repair_shape(was), repair_shape(now)
        lost, gained = axis.image(without(was, now)), axis.image(without(now, was))
        return unite_shapes([without(now, repair_shape(lost)), repair_shape(gained)])
    gone, new = (axis.image(lines_without(a, b.buffer(HAIR))) for a, b in ((was, now), (now, was)))
    kept = lines_without(now, gone.buffer(3 * HAIR, cap_style="flat"))
    return shapely.line_merge(shapely.union(kept, new))
