"""Making traced regions follow the floors that real matches show."""

from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.ground.kinds import ground_of
from mapkit.derive.pipeline import derivation
from mapkit.edits.regions import change_region, set_elevations
from mapkit.errors import counted, listed
from mapkit.game.graph import border_lengths
from mapkit.geometry import patches
from mapkit.geometry.masks import Mask
from mapkit.geometry.raster import runs_of
from mapkit.geometry.shapes import Area, area_of, polygons, snap_to_grid
from mapkit.matches.heights import floor_heights
from mapkit.matches.levels import LEDGE
from mapkit.matches.overlaps import find_covered, find_passages
from mapkit.matches.placing import Placed, place_matches
from mapkit.matches.play import JUMP
from mapkit.matches.region_floors import ASTRAY, WELL_TRODDEN
from mapkit.matches.remarks import find_misfits
from mapkit.model import Map
from mapkit.tracing.floor_map import KINDS, NARROWEST, map_floors
from mapkit.tracing.split import Ground

_SAMPLES = 1000
_WIDE = 50
"""Square metres in the middle of a region that is no walkway."""


def follow_floors(ground: Ground, board: Map) -> tuple[Ground, Mask | None]:
    """The ground, parted wherever the board's matches change floors, and the decks they show."""
    for placed in place_matches(board):
        floors, decks = map_floors(ground, placed)
        floors = floors * (ground.floors > 0)
        if ground.barriers is None:
            return replace(ground, floors=floors), None
        cells = patches.label_pieces((ground.barriers.cells * KINDS + floors) * (floors > 0))
        return replace(ground, barriers=replace(ground.barriers, cells=cells)), decks
    return ground, None


def raise_decks(board: Map, ground: Ground, decks: Mask | None) -> Map:
    """Propose the regions that are mostly deck as raised. `ground` is the picture's own.

    Within one of its cells it was the match that drew the borders, so no line there means no ramp.
    """
    if decks is None or ground.barriers is None:
        return board
    window, ids, cell, raised = ground.window, list(board.regions), {}, dict[str, int]()
    shapes = np.array([region.shape for region in board.regions.values()], object)
    shapes = shapely.transform(shapes, lambda xy: (xy - window.origin) / window.scale)
    for region, *pixels in zip(*runs_of(shapes, decks.shape).sample(_SAMPLES), strict=True):
        cell[ids[region]] = np.bincount(ground.barriers.cells[*pixels]).argmax()
        if decks[*pixels].mean() > 0.5:
            raised[ids[region]] = 1
    borders = (b for b in board.borders if b.opaque or len({*map(cell.get, b.between)}) > 1)
    return set_elevations(replace(board, borders=tuple(borders)), raised)


def raise_to_floors(board: Map) -> Map:
    """Give new regions the matches' elevations, and lay streets under the walkways.

    A guess from the picture stands, counted from the main floor, where nobody went or where they
    may have gone beneath.
    """
    if board.ground.has_heights or not (matches := place_matches(board)):
        return board
    (placed,), guess = matches, board
    floors = dict(zip(placed.ids, floor_heights(placed), strict=True))
    covered = find_covered(placed)
    found = {id_: _find_top(placed, r, covered, floors) for r, id_ in enumerate(placed.ids)}
    free = {id_: e for id_, e in found.items() if "elevation" not in board.regions[id_].locked}
    board = set_elevations(board, free)
    # A ramp that was guessed for a ledge goes, if the ledge is not there or faces the other way.
    borders = (
        b for b in board.borders if b.opaque or board.rise(*b.between) * guess.rise(*b.between) > 0
    )
    board = replace(board, borders=tuple(borders))
    placed = Placed(board, placed.panel, placed.matches)
    raised = (region for region in board.regions.values() if region.elevation)
    for deck in sorted(raised, key=lambda region: region.elevation):
        for height, passage in find_passages(placed, deck, covered):
            streets = [id_ for id_, floor in floors.items() if not abs(floor - height) > JUMP]
            board = _lay_street(board, deck.id, streets, passage, placed.fit.metre)
    neighbours = border_lengths(board)
    return replace(board, borders=tuple(b for b in board.borders if b.between in neighbours))


def take_ways(board: Map, *, is_draft: bool, walls: bool) -> tuple[Map, list[str]]:
    """Cut the matches' doors in newly traced `walls`, before any is guessed, and give notes.

    A draft has no borders of the designer's, so it takes all that the matches say of them.
    """
    if not (board.matches and board.matches.is_lined_up and (is_draft or walls)):
        return board, []
    if is_draft and board.regions:
        derived = derivation(board, only=("elevation", "borders"), ledges=True)
        new, notes = (
            derived.board,
            ["heights, doors and ramps are the match's, wherever players went"],
        )
    else:
        new, notes = replace(board, walls=ground_of(board).walls()), []
    if cut := sum(new.walls.get(id_) != wall for id_, wall in board.walls.items()):
        notes.append(f"cut doors in {counted(cut, 'wall')} that players walk through")
    if decks := [region.title for region in new.regions.values() if region.over and is_draft]:
        notes.append(f"players go beneath {listed(decks)}")
    (placed,) = place_matches(new)
    unseen = (new.regions[placed.ids[r]] for r in np.flatnonzero(np.isnan(floor_heights(placed))))
    if guessed := [region.title for region in unseen if region.elevation and is_draft]:
        notes.append(f"too few players stood on {listed(guessed)}, so the height is only a guess")
    misfits = find_misfits(new, [placed])
    return new, [*notes, *(f"{fault}; " + hint for _, fault, hint in misfits)]


def _find_top(placed: Placed, region: int, covered: Mask, floors: dict[str, float]) -> int:
    """A region's elevation, leaving out the players who were beneath it."""
    id_, spots = placed.ids[region], placed.spots[region]
    raised = placed.board.regions[id_].elevation
    guess = min(placed.usual_level + raised, 2)
    if len(spots := spots[~covered[spots]]) < 3 or (np.isnan(floors[id_]) and not raised):
        return guess
    areas = np.bincount(np.digitize(placed.play.at[spots, 1], placed.levels))
    top = int(np.flatnonzero(areas > 1).max(initial=0))
    if raised and (top >= guess or not _is_street(placed, region, floors)):
        return max(top, guess)
    return int(areas.argmax())


def _is_street(placed: Placed, region: int, floors: dict[str, float]) -> bool:
    """Whether a match refutes the guess that a region is a deck, with its players beneath it.

    It does if they walk in the middle of a wide one, or if most of the ground beside it is higher.
    """
    id_, metre = placed.ids[region], placed.fit.metre
    middle = placed.shapes[region].buffer(-ASTRAY * metre)
    walked = placed.find_within(middle)[placed.spots[region]].sum()
    rises = [
        (floors.get(a if b == id_ else b, np.nan) - floors[id_], length)
        for (a, b), length in border_lengths(placed.board).items()
        if id_ in (a, b)
    ]
    higher = sum(length * np.sign(rise - LEDGE) for rise, length in rises if np.isfinite(rise))
    return bool((walked >= WELL_TRODDEN and middle.area > _WIDE * metre**2) or higher > 0)


def _lay_street(board: Map, id_: str, level_ids: list[str], passage: Area, metre: float) -> Map:
    """Put a raised region `over` the street that leads into a passage, and run the street on.

    It is one of the regions that are level with the passage, by `level_ids`.
    """
    deck = board.regions[id_]
    lower = (r for r in board.regions.values() if r.elevation < deck.elevation and not r.over)
    streets = [street for street in lower if street.id in level_ids]
    taken = shapely.union_all([board.regions[below].shape for below in deck.over])
    under = _largest((deck.shape & passage) - taken)
    # Of the streets beside it, the one on the way in.
    reach = under.buffer(metre / 4) & passage
    contacts = [(street.shape & reach).area * 4 / metre for street in streets]
    if max(contacts, default=0) < NARROWEST * metre:
        return board
    street = streets[int(np.argmax(contacts))]
    board = change_region(board, street.id, shape=_largest(snap_to_grid(street.shape | under)))
    return change_region(board, id_, over=tuple(dict.fromkeys((*deck.over, street.id))))


def _largest(shape: BaseGeometry) -> Area:
    return area_of(sorted(polygons(shape), key=shapely.area)[-1:])
