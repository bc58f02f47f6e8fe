"""Making traced regions follow the floors that real matches show."""

from dataclasses import replace

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mapkit.derive.ground.kinds import ground_of
from mapkit.derive.pipeline import derivation
from mapkit.edits.regions import change_region, set_elevations
from mapkit.errors import counted, listed
from mapkit.game.graph import border_lengths
from mapkit.geometry import masks, patches
from mapkit.geometry.masks import Field, Labels, Mask
from mapkit.geometry.shapes import Area, area_of, polygons, snap_to_grid
from mapkit.matches.heights import floor_heights
from mapkit.matches.levels import MOST_FLOORS
from mapkit.matches.overlaps import find_covered, find_passages
from mapkit.matches.placing import Placed, place_matches
from mapkit.matches.remarks import find_misfits
from mapkit.model import Map
from mapkit.tracing.split import Ground
from mapkit.tracing.tidy import tidy_floors

_PIXEL = 0.6
"""Metres: the coarse pixels in which floors are found. Drawn lines then give their exact edges."""
_SPREAD, _FAINTEST = 17, 3.5e-3
"""Rounds in which each floor spreads, by about 2 m in all, and the least of it that counts."""
_KINDS = MOST_FLOORS + 1
_NARROWEST = 1.2
"""Metres: half the width of a floor that is worth a region."""


def follow_floors(ground: Ground, board: Map) -> Ground:
    """The ground, parted wherever the board's matches go from one elevation to another."""
    for placed in place_matches(board):
        floors = _map_floors(ground, placed) * (ground.floors > 0)
        if ground.barriers is None:
            return replace(ground, floors=floors)
        cells = patches.label_pieces((ground.barriers.cells * _KINDS + floors) * (floors > 0))
        return replace(ground, barriers=replace(ground.barriers, cells=cells))
    return ground


def raise_to_floors(board: Map) -> Map:
    """Give new regions the matches' elevations, and lay streets under the walkways.

    Where nobody went, a guess from the picture stands, counted from the main floor.
    """
    if board.ground.has_heights or not (matches := place_matches(board)):
        return board
    (placed,), guess = matches, board
    usual, covered = placed.usual_level, find_covered(placed)
    found = {id_: min(usual + board.regions[id_].elevation, 2) for id_ in placed.ids}
    found |= _find_top_floors(placed, covered)
    free = {id_: e for id_, e in found.items() if "elevation" not in board.regions[id_].locked}
    board = set_elevations(board, free)
    # A ramp that was guessed for a ledge goes, if the ledge is not there or faces the other way.
    borders = (
        b for b in board.borders if b.opaque or board.rise(*b.between) * guess.rise(*b.between) > 0
    )
    board = replace(board, borders=tuple(borders))
    for deck in [region for region in board.regions.values() if region.elevation]:
        for lower, passage in find_passages(placed, deck, covered):
            board = _lay_street(board, deck.id, lower, passage, placed.fit.metre)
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
        notes.append(f"players go both over and under {listed(decks)}")
    (placed,) = place_matches(new)
    unseen = (new.regions[placed.ids[r]] for r in np.flatnonzero(np.isnan(floor_heights(placed))))
    if guessed := [region.title for region in unseen if region.elevation and is_draft]:
        notes.append(f"nobody went to {listed(guessed)}: that they are raised is only a guess")
    misfits = find_misfits(new, [placed])
    return new, [*notes, *(f"{fault}; " + hint for _, fault, hint in misfits)]


def _find_top_floors(placed: Placed, covered: Mask) -> dict[str, int]:
    """Each region's elevation, leaving out the players who were beneath it."""
    level, found = np.digitize(placed.play.at[:, 1], placed.levels), {}
    for id_, spots in zip(placed.ids, placed.spots, strict=True):
        if (~covered[spots]).sum() > 2:
            found[id_] = int(np.bincount(level[spots[(~covered[spots])]]).argmax())
    return found


def _map_floors(ground: Ground, placed: Placed) -> Labels:
    """For each pixel, the number of its floor, from 1."""
    window = ground.window
    stride = max(round(_PIXEL * placed.fit.metre / window.scale), 1)
    size = -(-window.size[0] // stride), -(-window.size[1] // stride)

    def coarse(values: Field) -> Field:
        padded = np.pad(values, [(0, -side % stride) for side in values.shape])
        return np.asarray(cv2.resize(padded, size, interpolation=cv2.INTER_AREA), np.float32)

    inside = coarse((ground.floors > 0).astype(np.float32)) > 0.5
    passes = np.where(inside, 1 - 0.5 * coarse(ground.edges), 0).astype(np.float32)
    if ground.barriers:
        passes[coarse(ground.barriers.solid.astype(np.float32)) > 0] = 0
    standing = np.flatnonzero(placed.survey.footing & ~find_covered(placed))
    x, y = ((placed.pixels[standing] - window.origin) // (window.scale * stride)).T
    on = (x >= 0) & (x < size[0]) & (y >= 0) & (y < size[1])
    level = placed.floor_of(placed.play.at[standing[on], 1])
    votes = np.zeros((*inside.shape, max(level.max(initial=0) + 1, 2)), np.float32)
    votes[y[on].astype(np.intp), x[on].astype(np.intp), level] = 1
    votes = _spread_votes(votes, passes)
    floors = np.where(votes.max(axis=2) > _FAINTEST, votes.argmax(axis=2) + 1, 0).astype(np.int32)
    usual = np.bincount(placed.floor_of(placed.play.at[placed.survey.spots, 1]), minlength=1)
    floors = _fill_unvisited(floors, masks.pieces(passes > 0), int(usual.argmax()) + 1)
    radius = _NARROWEST * placed.fit.metre / (window.scale * stride)
    floors = patches.nearest(tidy_floors(floors * inside, radius, 0)).clip(1)
    return floors.repeat(stride, axis=0).repeat(stride, axis=1)[: window.size[1], : window.size[0]]


def _spread_votes(votes: Field, passes: Field) -> Field:
    """Let each floor spread as heat does, held back by the picture's lines and edges.

    So it fills its own room, and the few sightings that a poor fit puts past a wall are outvoted.
    """
    share = np.repeat(passes[..., None], votes.shape[2], axis=2)
    kept = 1 - share * cv2.blur(share, (3, 3))
    for _ in range(_SPREAD):
        votes = votes * kept + share * cv2.blur(votes * share, (3, 3))
    return np.asarray(votes * (share > 0), np.float32)


def _fill_unvisited(floors: Labels, rooms: Labels, usual: int) -> Labels:
    """Ground where nobody went is on its room's commonest floor. A line is on the nearest."""
    areas = np.bincount((rooms * _KINDS + floors).ravel(), minlength=_KINDS * (rooms.max() + 1))
    areas = areas.reshape(-1, _KINDS)[:, 1:]
    commonest = np.where(areas.any(axis=1), areas.argmax(axis=1) + 1, usual).astype(np.int32)
    return patches.nearest(np.where(floors > 0, floors, commonest[rooms]) * (rooms > 0))


def _lay_street(board: Map, id_: str, lower: int, passage: Area, metre: float) -> Map:
    """Put a raised region `over` the street that leads into a passage, and run the street on."""
    deck = board.regions[id_]
    streets = [r for r in board.regions.values() if r.elevation == lower and not r.over]
    taken = shapely.union_all([board.regions[below].shape for below in deck.over])
    under = _largest((deck.shape & passage) - taken)
    # Of the streets beside it, the one on the way in.
    reach = under.buffer(metre / 4) & passage
    contacts = [(street.shape & reach).area * 4 / metre for street in streets]
    if max(contacts, default=0) < _NARROWEST * metre:
        return board
    street = streets[int(np.argmax(contacts))]
    board = change_region(board, street.id, shape=_largest(snap_to_grid(street.shape | under)))
    return change_region(board, id_, over=tuple(dict.fromkeys((*deck.over, street.id))))


def _largest(shape: BaseGeometry) -> Area:
    return area_of(sorted(polygons(shape), key=shapely.area)[-1:])
