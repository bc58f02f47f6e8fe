"""Making on the other side whatever an edit made on one."""

from mapkit.edits.regions import rename_region
from mapkit.edits.symmetry.keys import mirror_keys
from mapkit.edits.symmetry.obstacles import mirror_obstacles
from mapkit.edits.symmetry.regions import mirror_outlines
from mapkit.game.twins import Twins
from mapkit.geometry.shapes import XY
from mapkit.model import Map


def mirror_edit(before: Map, after: Map, toward: XY | None = None) -> Map:
    """All but the zones. What had no twin before the edit is left as one-sided as it was."""
    symmetry = after.symmetry
    if symmetry is None or symmetry != before.symmetry:
        return after
    before = with_renames(before, after)
    old = Twins(before, symmetry)
    board = mirror_obstacles(old, Twins(after, symmetry))
    if board.kind.has_own_shapes:
        board = mirror_outlines(old, Twins(board, symmetry), toward)
    return mirror_keys(before, after, Twins(board, symmetry))


def with_renames(before: Map, after: Map) -> Map:
    """The earlier board, with the ids that the edit changed."""
    new = {r.shape: r.id for r in after.regions.values() if r.id not in before.regions}
    for region in before.regions.values() if new else ():
        if region.id not in after.regions and region.shape in new:
            before = rename_region(before, region.id, new.pop(region.shape))
    return before
