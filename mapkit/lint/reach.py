"""The parts that a board falls into, for those who move on it."""

from collections.abc import Iterable, Iterator

from mapkit.game.graph import Steps
from mapkit.game.paths import distances, reversed_steps
from mapkit.game.stages import spawn_teams, stages_in_play
from mapkit.model import Map, Pair


def starts_of(board: Map, steps: Steps) -> list[str]:
    """Where moves are counted from: the spawns, or the main body of a board that has none."""
    return _every_spawn(board) or main_body(board, steps)


def _every_spawn(board: Map) -> list[str]:
    """Those of the stages too."""
    later = (id_ for now in stages_in_play(board) for ids in now.spawns.values() for id_ in ids)
    return list(dict.fromkeys([*spawn_teams(board), *later]))


def main_body(board: Map, steps: Steps) -> list[str]:
    """The circuit with the most regions; then the lowest, the largest, and the first."""
    order = {id_: place for place, id_ in enumerate(board.regions)}

    def rank(group: list[str]) -> tuple[float, ...]:
        regions = [board.regions[id_] for id_ in group]
        height, area = sum(r.elevation for r in regions), sum(r.shape.area for r in regions)
        return len(group), -height, round(area), -min(order[id_] for id_ in group)

    return max(strong_components(steps), key=rank, default=[])


def islands(steps: Steps, places: Iterable[str]) -> Iterator[list[str]]:
    """Some places, in the groups that steps among them join in either direction."""
    inner: Steps = {place: [] for place in places}
    for here in inner:
        for there in steps[here]:
            if there in inner:
                inner[here].append(there)
                inner[there].append(here)
    grouped: set[str] = set()
    for place in inner:
        if place not in grouped:
            group = list(distances(inner, [place]))
            grouped.update(group)
            yield group


def strong_components(steps: Steps) -> list[list[str]]:
    """The groups within which one can go anywhere and come back, by Kosaraju's method."""
    before, groups = reversed_steps(steps), []
    grouped: set[str] = set()
    for place in reversed(_finishing_order(steps)):
        if place not in grouped:
            grouped.add(place)
            group = [place]
            for here in group:
                found = [there for there in before[here] if there not in grouped]
                grouped.update(found)
                group += found
            groups.append(group)
    return groups


def with_ways(steps: Steps, pairs: Iterable[Pair]) -> Steps:
    """The steps that there would be if some pairs were open both ways."""
    more = {place: list(others) for place, others in steps.items()}
    for a, b in pairs:
        more[a] += [] if b in more[a] else [b]
        more[b] += [] if a in more[b] else [a]
    return more


def _finishing_order(steps: Steps) -> list[str]:
    finished: list[str] = []
    met: set[str] = set()
    trail = [("", iter(steps))]
    while trail:
        onward = next((there for there in trail[-1][1] if there not in met), None)
        if onward is None:
            finished.append(trail.pop()[0])
        else:
            met.add(onward)
            trail.append((onward, iter(steps[onward])))
    return finished[:-1]
