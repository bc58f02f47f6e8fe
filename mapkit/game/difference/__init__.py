"""What differs in play between two boards. Zone numbers, ids and outlines alone are no change."""

from mapkit.game.difference.change import Change, Kind
from mapkit.game.difference.keys import find_key_changes
from mapkit.game.difference.marks import find_mark_changes
from mapkit.game.difference.pits import find_pit_changes
from mapkit.game.difference.play import find_play_changes, find_renames
from mapkit.game.difference.rosters import find_roster_changes
from mapkit.game.difference.stages import find_stage_changes
from mapkit.model import Map

__all__ = ["Change", "Kind", "find_changes", "find_renames", "find_roster_changes"]

_FINDERS = (
    find_play_changes,
    find_stage_changes,
    find_mark_changes,
    find_pit_changes,
    find_key_changes,
)


def find_changes(old: Map, new: Map) -> list[Change]:
    renames = find_renames(old, new)
    return [change for find in _FINDERS for change in find(old, new, renames)]
