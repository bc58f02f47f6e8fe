"""Whether a whole team's pins can stand where a team gathers: its spawn, and each objective."""

from dataclasses import dataclass

from mapkit.errors import counted, listed
from mapkit.geometry.packing import count_discs
from mapkit.model import Map

RULE = "no-room-for-team"


@dataclass(frozen=True)
class Crowding:
    """Regions that between them hold fewer pins than a team has. `role` is what they are for."""

    regions: tuple[str, ...]
    role: str
    holds: int

    def describe(self, board: Map) -> str:
        names = listed((f'"{board.regions[id_].title}"' for id_ in self.regions), 4)
        team = counted(board.print.pins_per_team or 0, "pin")
        return f"{self.role}, {names}, has room for {self.holds} of a team's {team}"


def crowded_places(board: Map, pin: float, *, heed_ignores: bool = True) -> list[Crowding]:
    """The places that are too small, with pins of that many picture pixels across."""
    wanted = board.print.pins_per_team
    if not wanted:
        return []
    found = []
    for ids, role in _gathering_places(board).items():
        regions = [board.regions[id_] for id_ in ids]
        if heed_ignores and any(RULE in region.ignore for region in regions):
            continue
        holds = sum(count_discs(region.shape, pin, wanted) for region in regions)
        if holds < wanted:
            found.append(Crowding(ids, role, holds))
    return found


def _gathering_places(board: Map) -> dict[tuple[str, ...], str]:
    """A team with several spawn regions spreads over them."""
    places: dict[tuple[str, ...], str] = {(id_,): "the objective" for id_ in board.objectives}
    for stage in board.stages:
        places |= {(id_,): "the objective" for id_ in stage.route[-1:]}
        places |= {
            (id_,): f"the {board.team_title(team)} spawn" for team, id_ in stage.spawns.items()
        }
    places |= {
        tuple(ids): f"the {board.team_title(team)} spawn" for team, ids in board.spawns.items()
    }
    return {ids: role for ids, role in places.items() if ids[0] in board.regions}
