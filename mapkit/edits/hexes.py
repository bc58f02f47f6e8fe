"""Placing and lifting Spires."""

from collections.abc import Iterable
from dataclasses import replace

from mapkit.edits.regions import delete_regions
from mapkit.errors import MapkitError
from mapkit.game.hexes import grid_of, hex_of, with_hex_regions
from mapkit.model import Map


def set_spires(board: Map, names: Iterable[str]) -> Map:
    """Put Spires on exactly these hexes. What the map said of a hex under a Spire goes."""
    layout, cells = hex_of(board), grid_of(board).cells
    spires = tuple(dict.fromkeys(name.strip().upper() for name in names))
    for name in spires:
        if name not in cells or name in layout.omit:
            raise MapkitError(f'there is no hex "{name}" on this board', "name one such as F6")
    board = delete_regions(board, spires)
    return with_hex_regions(replace(board, hex=replace(layout, spires=spires)))


def set_spire(board: Map, name: str, present: bool) -> Map:
    others = [spire for spire in hex_of(board).spires if spire != name]
    return set_spires(board, [*others, name] if present else others)
