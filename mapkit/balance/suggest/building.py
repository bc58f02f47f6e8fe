"""Making a proposed edit as it would stand, or refusing it, and naming what else it costs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations

from mapkit.balance.suggest.changes import Edit, make_edits
from mapkit.derive.pipeline import derivation
from mapkit.derive.report import changes_between
from mapkit.derive.symmetry import follow_symmetry
from mapkit.errors import MapkitError, counted, listed
from mapkit.model import Map, pair
from mapkit.model.panels import panel_map
from mapkit.zones.budget import over_budget


class EditBuilder:
    """`adds_error` says whether lint finds an error in an edited map that this one lacks."""

    def __init__(self, board: Map, adds_error: Callable[[Map], bool]) -> None:
        self._board, self._adds_error = board, adds_error

    def build(self, edits: Sequence[Edit]) -> Map | None:
        """None if the edits would break a lock, go over the zones' budget or add a lint error."""
        if any(_clash(*two) for two in combinations(edits, 2)):
            return None
        with suppress(MapkitError):
            new = follow_symmetry(self._board, make_edits(self._board, edits))
            if any(map(self._reshapes_ground, edits)) and self._derived_pillars:
                new = derivation(new, only=self._derived_pillars).board
            is_over = over_budget(new) and not over_budget(self._board)
            if not (is_over or self._breaks_lock(new) or self._adds_error(new)):
                return new
        return None

    def list_costs(self, edits: Sequence[Edit], new: Map) -> list[str]:
        """What changes in play beside the edits themselves, in sentences."""
        if any(edit.change.kind == "spire" for edit in edits):
            return []
        found, costs = changes_between(self._board, new), []
        meant = {
            (edit.change.kind, pair(edit.change.regions[0], other))
            for edit in edits
            for other in edit.change.regions[1:]
        }
        for two, (_, crossing) in found.crossings.items():
            if ("border", two) not in meant:
                names = listed(f'"{new.regions[id_].title}"' for id_ in two)
                costs.append(f"The border between {names} becomes {crossing.colour}.")
        for verb, twos in (("opens", found.sight_gained), ("shuts", found.sight_lost)):
            if count := sum(("sight", two) not in meant for two in twos):
                costs.append(f"It {verb} {counted(count, 'other sightline')}.")
        lost = (n for n in self._board.zone_names.values() if n not in new.zone_names.values())
        costs += [f'No zone is called "{name}" any more.' for name in lost]
        if found.zones:
            costs.append(f"The zone numbers of {counted(len(found.zones), 'region')} change.")
        return costs

    def _reshapes_ground(self, edit: Edit) -> bool:
        """Whether it changes a painted elevation. Another panel's heightmap has no say in that."""
        board = self._board
        if edit.change.kind != "elevation" or not board.kind.has_zones:
            return False
        panel = panel_map(board, board.regions[edit.change.regions[0]].panel)
        return not panel.ground.has_heights

    @cached_property
    def _derived_pillars(self) -> list[str]:
        """Those that follow painted elevations, and are up to date with them."""
        board, pillars = self._board, []
        with suppress(MapkitError):
            # A camera's borders and the links between storeys. Ledges follow any edit already.
            if board.camera or board.panels:
                new = derivation(board, only=["borders"]).board
                if (new.borders, new.links) == (board.borders, board.links):
                    pillars.append("borders")
            is_derived = board.sight_from == "geometry"
            if is_derived and not derivation(board, only=["zones"]).changes.zones:
                pillars.append("zones")
        return pillars

    def _breaks_lock(self, new: Map) -> bool:
        locked = (region for region in self._board.regions.values() if "zones" in region.locked)
        return any(new.regions[region.id].zones != region.zones for region in locked)


def _clash(one: Edit, other: Edit) -> bool:
    """Whether one would undo or bury the other, as when two spawns move to one region."""
    kinds, first, second = (
        {one.change.kind, other.change.kind},
        set(one.change.regions),
        set(other.change.regions),
    )
    if kinds == {"sight"}:
        return one.change.regions[0] in second and other.change.regions[0] in first
    if kinds <= {"spawn", "objective"} and len({one.subject[-1], other.subject[-1]} - {None}) == 2:
        return False  # They are for two stages.
    return ("spire" in kinds or kinds <= {"spawn", "objective"}) and not first.isdisjoint(second)
