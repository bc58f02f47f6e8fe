"""The board as it stands during each stage: its spawns, and the doors that have been opened."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.game.graph import Graph
from mapkit.model import Crossing, Map, Pair, Stage, pair
from mapkit.model.roster import Rules


@dataclass(frozen=True)
class StageInPlay:
    """A stage, numbered from 1, with what it takes over from those before it.

    `board` has their doors open, and `spawns` has every team's regions.
    """

    number: int
    title: str
    stage: Stage
    board: Map
    spawns: dict[str, list[str]]

    @property
    def fought_over(self) -> list[str]:
        """The regions in which the attacker must score: a point, or all of a road but its end."""
        route = self.stage.route
        return [id_ for id_ in route[:-1] or route if id_ in self.board.regions]


def stages_in_play(board: Map) -> list[StageInPlay]:
    """There are none without a mode. Spawns of unknown teams or in unknown regions are left out."""
    if board.mode is None:
        return []
    found: list[StageInPlay] = []
    spawns, now = board.spawns, board
    for stage, title in zip(board.mode.stages, board.mode.titles, strict=True):
        moved = {t: [id_] for t, id_ in stage.spawns.items() if t in spawns and id_ in now.regions}
        spawns = spawns | moved
        found.append(StageInPlay(len(found) + 1, title, stage, now, spawns))
        now = open_doors(now, stage.opens)
    return found


def spawn_teams(board: Map) -> dict[str, str]:
    """The team that starts in each spawn, in the file's order. A first stage may have moved it."""
    teams = {id_: team for team, ids in board.spawns.items() for id_ in ids}
    return {id_: teams[id_] for id_ in board.regions if id_ in teams}


def broken_steps(now: StageInPlay) -> list[Pair]:
    """The steps of a stage's road, from and to, that a walker cannot take."""
    walks = Graph(now.board).walks
    known = ((a, b) for a, b in pairwise(now.stage.route) if a in walks and b in walks)
    return [(a, b) for a, b in known if b not in walks[a]]


def open_doors(board: Map, doors: Iterable[Pair]) -> Map:
    """Make the borders and links between these pairs open."""
    twos = {pair(*two) for two in doors}
    if not twos:
        return board
    opened = Crossing.OPEN
    return replace(
        board,
        borders=tuple(
            replace(b, crossing=opened) if pair(*b.between) in twos else b for b in board.borders
        ),
        links=tuple(
            replace(k, crossing=opened) if pair(*k.between) in twos else k for k in board.links
        ),
    )


def doors_of(board: Map) -> dict[Pair, int]:
    """Each door that opens during play, with the number of the stage that opens it."""
    numbered = reversed(list(enumerate(board.stages[:-1], 1)))
    return {pair(*two): number for number, stage in numbered for two in stage.opens}


def check_stages(board: Map, rules: Rules) -> None:
    """A slip here would not stop the game, but would make it another than the designer meant."""
    if (mode := board.mode) is None:
        return
    if not mode.stages or not all(stage.route for stage in mode.stages):
        raise MapkitError("a stage with no route cannot be played", "give it a point or a road")
    for title, stage in zip(mode.titles, mode.stages, strict=True):
        for id_ in stage.regions:
            if id_ not in board.regions:
                hint = did_you_mean(id_, board.regions) or "take it out of the stage"
                raise MapkitError(f'"{title}" names "{id_}", which is no region', hint)
        if stage.is_point and not rules.hold_to_win:
            cause = f'"{title}" is a point to capture, which this roster never allows'
            raise MapkitError(cause, "give the roster a number of turns to hold it for")
    teams = list(board.spawns)
    for team in (mode.attacker, *(team for stage in mode.stages for team in stage.spawns)):
        if team not in teams:
            hint = did_you_mean(team, teams) or f"its teams are {listed(teams)}"
            raise MapkitError(f'the stages name "{team}", which is no team on this map', hint)
