"""Counting steps. This is not networkx, which takes longer to import than `lint` takes to run."""

from collections.abc import Callable, Iterable

from mapkit.game.graph import Steps


def distances(
    steps: Steps,
    starts: Iterable[str],
    most: int | None = None,
    may_step: Callable[[str, str], bool] | None = None,
) -> dict[str, int]:
    """The fewest steps from any of the starts to each place within `most`, nearest first.

    `may_step` can rule out a step from one place to another.
    """
    found = dict.fromkeys(starts, 0)
    queue = list(found)
    for here in queue:
        if found[here] == most:
            break
        for there in steps[here]:
            if there not in found and (may_step is None or may_step(here, there)):
                found[there] = found[here] + 1
                queue.append(there)
    return found


def reversed_steps(steps: Steps) -> Steps:
    """For each place, the places one step before it."""
    before: Steps = {place: [] for place in steps}
    for here, others in steps.items():
        for there in others:
            before[there].append(here)
    return before


def route(steps: Steps, start: str, goal: str) -> list[str] | None:
    """A shortest path with both its ends, or None if there is no way."""
    left = distances(reversed_steps(steps), [goal])
    if start not in left:
        return None
    path = [start]
    while path[-1] != goal:
        path.append(
            next(there for there in steps[path[-1]] if left.get(there) == left[path[-1]] - 1)
        )
    return path
