"""Making a proposed edit as it would stand, or refusing it, and naming what else it costs."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property

from mapkit.balance.suggest.changes import Edit, make_edits
from mapkit.derive.ground.kinds import ground_of
from mapkit.derive.pipeline import derivation
from mapkit.derive.report import changes_between
from mapkit.derive.zones.budget import over_budget
from mapkit.errors import MapkitError, counted, listed
from mapkit.model import Map, pair


class EditBuilder:
    """`adds_error` says whether lint finds an error in an edited map that this one lacks."""

    def __init__(self, board: Map, adds_error: Callable[[Map], bool]) -> None:
        self._board, self._adds_error = board, adds_error

    def build(self, edits: Sequence[Edit]) -> Map | None:
        """None if the edits would break a lock, go over the zones' budget or add a lint error."""
        with suppress(MapkitError):
            new = make_edits(self._board, edits)
            if any(edit.change.kind == "elevation" for edit in edits) and self._sight_follows:
                new = derivation(new, only=["zones"]).board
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
        if found.zones:
            costs.append(f"The zone numbers of {counted(len(found.zones), 'region')} change.")
        return costs

    @cached_property
    def _sight_follows(self) -> bool:
        """Whether sight is derived from painted elevations, and is up to date with them."""
        board = self._board
        if board.hex or board.sight_from != "geometry" or ground_of(board).gives_elevations:
            return False
        with suppress(MapkitError):
            return not derivation(board, only=["zones"]).changes.zones
        return False

    def _breaks_lock(self, new: Map) -> bool:
        locked = (region for region in self._board.regions.values() if "zones" in region.locked)
        return any(new.regions[region.id].zones != region.zones for region in locked)
