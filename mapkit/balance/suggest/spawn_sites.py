"""Where a spawn could stand, so as to be a given number of steps from the fight."""

from collections.abc import Collection, Sequence

from mapkit.game.engine.routes import Routes
from mapkit.game.paths import distances, reversed_steps
from mapkit.game.sight import Sightlines


def count_steps_to(routes: Routes, goals: Sequence[str]) -> dict[str, int]:
    """A walker's steps to the nearest of the goals, from each region that has a way there."""
    return distances(reversed_steps(routes.graph.walks), goals)


def rank_spawn_sites(
    routes: Routes, goals: Sequence[str], steps: int, enemy: Sequence[str], taken: Collection[str]
) -> list[str]:
    """The free regions that are `steps` from the goals, or as near to that as any, best first.

    A good one is out of sight of the `enemy`'s spawns and of the goals, and far from those spawns.
    """
    left = {id_: n for id_, n in count_steps_to(routes, goals).items() if id_ not in taken}
    if not left:
        return []
    steps = min(left.values(), key=lambda n: (abs(n - steps), n))
    sight, apart = Sightlines(routes.graph.board), distances(routes.graph.shots, enemy)

    def rank(id_: str) -> tuple[bool, int, bool]:
        sees = sight.sees(id_)
        return not sees.isdisjoint(enemy), -apart.get(id_, 0), not sees.isdisjoint(goals)

    return sorted(routes.in_order(id_ for id_, n in left.items() if n == steps), key=rank)
