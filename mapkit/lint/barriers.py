"""The borders and links that shut a way, so that a finding can name them and point at one."""

from collections.abc import Iterable

from mapkit.errors import listed
from mapkit.game.paths import distances, reversed_steps
from mapkit.lint.context import Context
from mapkit.lint.reach import with_ways
from mapkit.model import Pair, pair


def in_the_way(seen: Context, start: str, goal: str, *, climbable: bool) -> list[Pair]:
    """The blue ways that stop a walker, or the red ones that stop a climber too.

    They are those that would each open the way; failing any, those that are the first of several.
    """
    graph = seen.ways
    if climbable:
        steps, opened = graph.walks, graph.climbs
    else:
        steps, opened = graph.climbs, with_ways(graph.climbs, (e.between for e in graph.edges))
    inside = distances(steps, [start])
    exits = [(a, b) for a in inside for b in opened[a] if b not in inside]
    for onward in (steps, opened | {id_: [] for id_ in inside}):
        beyond = distances(reversed_steps(onward), [goal])
        if found := [(a, b) for a, b in exits if b in beyond]:
            return by_suspicion(seen, found)
    return []


def by_suspicion(seen: Context, ways: Iterable[Pair]) -> list[Pair]:
    """The later in the file first, as the likelier to be new. Walls are meant, so they go last."""

    def rank(two: Pair) -> tuple[bool, str | int, str | int]:
        table, index, _ = way_key(seen, two)
        border = seen.written.borders[int(index)] if table == "borders" else None
        return not (border and (border.opaque or border.apart)), table, index

    return sorted({pair(*two) for two in ways}, key=rank, reverse=True)


def way_key(seen: Context, two: Pair) -> tuple[str | int, ...]:
    """Where the file classes a way that is not open."""
    if two in seen.neighbours and (key := seen.border_key(*two)):
        return key
    return "links", [pair(*link.between) for link in seen.written.links].index(two), "crossing"


def ways_named(seen: Context, ways: Iterable[Pair]) -> str:
    return listed((f"{seen.named(a)} | {seen.named(b)}" for a, b in ways), most=5)
