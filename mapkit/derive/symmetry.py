"""Finishing an edit of a symmetric board, sight included."""

from mapkit.derive.flips import rezone_pairs
from mapkit.edits.symmetry.following import mirror_edit, with_renames
from mapkit.game.sight import Sightlines
from mapkit.game.twins import twins_of
from mapkit.model import Map, Pair, pair


def follow_symmetry(before: Map, after: Map) -> Map:
    """Make the edit on the other side too. Twins of the pairs whose sight it changed follow."""
    board = mirror_edit(before, after)
    if after.symmetry != before.symmetry or not (twins := twins_of(board)):
        return board
    before = with_renames(before, after)
    if not board.kind.has_zones or before.zones == after.zones:
        return board
    seen, wanted = _pairs_in_sight(after), {}
    changed = seen ^ _pairs_in_sight(before)
    for two in sorted(changed):
        twin = twins.of_pair(two)
        if twin and twin not in changed and not any(board.regions[r].vision_loss for r in twin):
            wanted[twin] = two in seen
    return rezone_pairs(board, wanted)[0]


def _pairs_in_sight(board: Map) -> set[Pair]:
    sight = Sightlines(board)
    return {pair(a, b) for a in board.regions for b in sight.sees(a)}
