"""Placing and lifting Spires."""

from collections.abc import Iterable
from dataclasses import replace

from shapely import Polygon

from mapkit.errors import MapkitError
from mapkit.game.hexes import grid_of, hex_of, with_hex_regions
from mapkit.model import Map, Region


def set_spires(board: Map, names: Iterable[str]) -> Map:
    """Put Spires on exactly these hexes. What the map says of a hex waits under its Spire."""
    layout, cells = hex_of(board), grid_of(board).cells
    spires = tuple(dict.fromkeys(name.strip().upper() for name in names))
    for name in spires:
        if name not in cells or name in layout.omit:
            raise MapkitError(f'there is no hex "{name}" on this board', "name one such as F6")
    waiting = {region.id: region for region in layout.covered}
    lifted = {name: region for name, region in waiting.items() if name not in spires}
    named = {id_ for border in board.borders for id_ in border.between}
    named |= {id_ for link in board.links for id_ in link.between}
    named |= {id_ for e in board.expect for id_ in (e.from_, *e.sees, *e.hidden)}
    for name in (name for name in spires if name in board.regions):
        region = replace(board.regions[name], shape=Polygon())
        if name in named or region != Region(name, Polygon()):
            waiting[name] = region
    covered = tuple(waiting[name] for name in spires if name in waiting)
    layout = replace(layout, spires=spires, covered=covered)
    return with_hex_regions(replace(board, hex=layout, regions={**board.regions, **lifted}))


def set_spire(board: Map, name: str, present: bool) -> Map:
    others = [spire for spire in hex_of(board).spires if spire != name]
    return set_spires(board, [*others, name] if present else others)
