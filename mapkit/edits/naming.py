"""Naming a region, and when its id follows."""

import re

from mapkit.edits.regions import change_region, rename_region
from mapkit.errors import MapkitError
from mapkit.model import Map, id_from


def name_region(board: Map, region: str, name: str) -> Map:
    """The id follows the name, unless somebody chose it: other files may refer to that."""
    old, name = board.region(region), name.strip()
    board = change_region(board, old.id, name=name or None)
    stem, from_name = (re.sub(r"_\d+$", "", id_) for id_ in (old.id, id_from(old.name or "")))
    chosen = stem != from_name and not re.fullmatch(r"region|r\d+", stem)
    if chosen or not (name and board.kind.has_own_ids):
        return board
    return rename_region(board, old.id, id_from(name, board.regions.keys() - {old.id}))


def change_region_id(board: Map, region: str, new: str) -> Map:
    if not (board.kind.has_own_ids and new.strip()):
        raise MapkitError("this region needs its id", "change its name instead")
    return rename_region(board, region, id_from(new))
