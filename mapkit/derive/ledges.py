"""Keeping the borders of a board with `ledges` true to its walls and elevations, edit by edit."""

from contextlib import suppress

import shapely

from mapkit.derive.ground.kinds import ground_of
from mapkit.derive.ledge_crossings import crossings_from_ledges, misclassed
from mapkit.edits.borders import set_crossings
from mapkit.errors import MapkitError
from mapkit.game.graph import border_lengths
from mapkit.model import Crossing, Map, Pair, pair
from mapkit.model.panels import panel_map, panel_maps


def follow_ledges(before: Map, after: Map) -> Map:
    """Finish an edit of a board with `ledges`: class the borders that it may have changed."""
    if not after.ledges:
        return after
    for id_, panel in panel_maps(after).items():
        if panel.ground.has_heights:
            continue
        twos = _find_changed_borders(panel_map(before, id_), panel)
        drifted = misclassed(after, crossings_from_ledges(panel, twos)) if twos else {}
        if drifted and panel.matches and panel.matches.is_lined_up:
            drifted = _keep_ways_open(panel, drifted)
        after = set_crossings(after, drifted) if drifted else after
    return after


def _keep_ways_open(board: Map, crossings: dict[Pair, Crossing]) -> dict[Pair, Crossing]:
    """An edit shuts no border that real players can cross. Lint reports an unreadable match."""
    with suppress(MapkitError):
        ground = ground_of(board)
        ways, slopes = ground.trodden(), ground.slopes()
        crossings = {two: slopes.get(two, crossing) for two, crossing in crossings.items()}
        return {two: ways[two].widen(c) if two in ways else c for two, c in crossings.items()}
    return crossings


def _find_changed_borders(before: Map, after: Map) -> list[Pair]:
    """The borders of the regions that differ, or that a wall which differs is near."""
    if not before.ledges:
        return list(border_lengths(after))
    walls = [wall.shape for wall in set(before.walls.values()) ^ set(after.walls.values())]
    changed = {
        id_
        for id_, now in after.regions.items()
        if (old := before.regions.get(id_)) is None
        or (old is not now and (old.elevation, old.shape) != (now.elevation, now.shape))
        or (walls and shapely.dwithin(now.shape, walls, after.tolerance).any())
    }
    freed = {
        pair(*border.between)
        for border in set(before.borders) - set(after.borders)
        if border.locked
    }
    if not changed and not freed:
        return []
    return [two for two in border_lengths(after) if two in freed or not changed.isdisjoint(two)]
