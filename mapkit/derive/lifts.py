"""The ground that no walker gets to, and a link for each lift or jump pad that it must need."""

from collections.abc import Iterator
from typing import NamedTuple

from mapkit.derive.ground.interface import Ground
from mapkit.errors import counted, listed
from mapkit.game.graph import Graph, Steps
from mapkit.game.paths import distances
from mapkit.hints import advise
from mapkit.model import Map


class Lift(NamedTuple):
    """A link from `foot` to `top`, which would let walkers into all of `opens`."""

    foot: str
    top: str
    opens: list[str]


def suggest_lifts(board: Map, ground: Ground) -> Iterator[Lift]:
    """As few as will do: from a high place, walkers drop to those below it."""
    if not (ground.finds_lifts and board.regions):
        return
    walks = Graph(board).walks
    starts = [id_ for ids in board.spawns.values() for id_ in ids] or [_find_commonest_goal(walks)]
    reached = set(distances(walks, starts))
    onward = {id_: set(distances(walks, [id_])) for id_ in walks if id_ not in reached}
    while onward := {id_: ids - reached for id_, ids in onward.items() if id_ not in reached}:
        most = max(onward.values(), key=len)
        tops = [id_ for id_, ids in onward.items() if ids == most]
        if way := ground.find_lift(sorted(reached), tops):
            yield Lift(*way, [way[1], *sorted(most - {way[1]})])
            reached |= most
        onward = {id_: ids for id_, ids in onward.items() if id_ not in tops}


def describe_lifts(board: Map, ground: Ground) -> list[str]:
    """A remark on them all, unless the designer has said that they are for climbers."""
    lifts = [
        lift
        for lift in suggest_lifts(board, ground)
        if "needs-lift" not in (*board.lint.ignore, *board.regions[lift.top].ignore)
    ]
    if not lifts:
        return []
    ids = sorted(id_ for lift in lifts for id_ in lift.opens)
    names = listed((f'"{board.regions[id_].title}"' for id_ in ids), 5)
    return [
        f"No walker gets to {counted(len(ids), 'region')}: {names}. "
        "If lifts or jump pads lead there, " + advise("accept-lifts") + "."
    ]


def _find_commonest_goal(walks: Steps) -> str:
    """The region that walkers get to from the most others. It is in the body of the level."""
    counts = dict.fromkeys(walks, 0)
    for start in walks:
        for goal in distances(walks, [start]):
            counts[goal] += 1
    return max(counts, key=counts.__getitem__)
