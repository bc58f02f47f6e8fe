"""What locks and expectations hold of a map's sight, and letting go of it."""

from mapkit.api.maps import MapSource, working_on
from mapkit.derive.evidence import Evidence
from mapkit.derive.sight_overrides import Exposure, HeldPair, exposure_in, held_pairs, release_pair
from mapkit.model import Map


def find_held_pairs(map_file: MapSource) -> list[HeldPair]:
    """Every expected pair, and every pair that a lock holds against the level."""
    with working_on(map_file) as document:
        return held_pairs(document.board, _exposure(document.board))


def release_sight(map_file: MapSource, a: str, b: str) -> tuple[Map, list[str]]:
    """The board on which nothing holds this pair, unsaved, and what that changed."""
    with working_on(map_file) as document:
        board = document.board
        return release_pair(board, board.region(a).id, board.region(b).id, _exposure(board))


def _exposure(board: Map) -> Exposure:
    has_locks = any("zones" in region.locked for region in board.regions.values())
    return exposure_in(Evidence(board), all_at_once=has_locks)
