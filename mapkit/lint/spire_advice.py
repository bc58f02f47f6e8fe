"""What would hide two hexes from each other, under the board's own rule of sight."""

from collections.abc import Sequence
from itertools import combinations

from mapkit.errors import listed
from mapkit.game.hexes import grid_of, hex_of
from mapkit.game.sight import spire_sight
from mapkit.game.spires import Outcome, SpireSight
from mapkit.hints import advise
from mapkit.model import Map

_MOST_OTHERS = 12


def advise_on_spires(board: Map, spawn: str, others: Sequence[str]) -> str:
    """How to hide one spawn from some others."""
    layout = hex_of(board)
    if layout.sight != "edge" or len(others) > _MOST_OTHERS:
        return "move a spawn, or put a Spire in the way"
    by_line = spire_sight(board, "line")
    verdicts = [by_line.verdict(spawn, other) for other in others]
    hint = "the edge rule counts only Spires next to the defender"
    if ignored := sorted({name for _, names in verdicts for name in names}):
        hint += f", so it ignores {listed(ignored)}"
    hint += "; move a spawn"
    if needed := _spires_needed(board, spawn, others):
        hint += (
            f", or put {'Spires' if len(needed) > 1 else 'a Spire'} at {listed(needed, most=30)}"
        )
    if all(outcome is Outcome.BLOCKED for outcome, _ in verdicts):
        return hint + ", or " + advise("use-line-rule")
    return hint


def _spires_needed(board: Map, spawn: str, others: Sequence[str]) -> list[str]:
    """Free hexes that as Spires would block every line both ways. None, if one cannot be."""
    grid, added = grid_of(board), list[str]()

    def blocks(attacker: str, defender: str, more: Sequence[str]) -> bool:
        beside = {*hex_of(board).spires, *added, *more}.intersection(grid.around(defender))
        hexes, spires = ({n: grid.cells[n] for n in ns} for ns in ((attacker, defender), beside))
        return SpireSight(hexes, spires, "edge").verdict(attacker, defender)[0] is Outcome.BLOCKED

    for attacker, defender in (two for o in others for two in ((spawn, o), (o, spawn))):
        around = (board.regions.get(name) for name in grid.around(defender))
        free = [r.id for r in around if r and not (r.spawn or r.tags)]
        choices = (more for count in range(3) for more in combinations(free, count))
        enough = next((more for more in choices if blocks(attacker, defender, more)), None)
        if enough is None:
            return []
        added += enough
    return sorted(added)
