"""How well a board, as it plays, agrees with what players really did."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from mapkit.game.graph import Graph
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Ints
from mapkit.matches.placing import NOWHERE, Placed
from mapkit.matches.play import JUMP
from mapkit.model import Map

_HIGH_GROUND, _LEVEL = 2.5, 1.0
"""Metres of height between two players."""
_CUT_CORNER = 2
"""Borders that a player may cross between two sightings."""


@dataclass(frozen=True)
class ForbiddenShots:
    """Hits between two regions that do not see each other. Most came `from_` the one."""

    from_: str
    to: str
    shots: int


@dataclass(frozen=True)
class Agreement:
    """Shares from 0 to 1, or None where the matches have nothing of the kind.

    `fights` is each region's share of the hits, counting both the shooter and the target.
    `bot_fights` is the same for bots, if they can play the board.
    """

    shots_allowed: float | None
    steps_allowed: float | None
    high_ground_kept: float | None
    level_ground_kept: float | None
    off_board: float
    shots: int
    forbidden_shots: list[ForbiddenShots]
    fights: dict[str, float]
    bot_fights: dict[str, float] | None = None


def measure_agreement(board: Map, matches: Sequence[Placed]) -> Agreement:
    sight, graph = Sightlines(board), Graph(board)
    shots, fights = Counter[tuple[str, str]](), Counter[str]()
    high, level, steps = Counter[bool](), Counter[bool](), Counter[bool]()
    for placed in matches:
        regions, rise = placed.hit_regions, np.diff(placed.play.hits.ends[..., 1])[:, 0]
        fights.update(placed.ids[region] for region in regions[regions != NOWHERE].tolist())
        shots.update({(a, b): n for a, b, n in _count_pairs(placed, regions) if a != b})
        for sign in (-1, 1):
            for a, b, n in _count_pairs(placed, regions[sign * rise > _HIGH_GROUND]):
                high[sign * board.rise(a, b) > 0] += n
        for a, b, n in _count_pairs(placed, regions[np.abs(rise) <= _LEVEL]):
            level[board.rise(a, b) == 0] += n
        steps += _judge_steps(graph, placed)
    seen = {a: sight.sees(a) | sight.rolls(a) for a in {a for a, _ in shots}}
    hidden = Counter({(a, b): n for (a, b), n in shots.items() if b not in seen[a]})
    forbidden = [
        ForbiddenShots(a, b, n + hidden[b, a])
        for (a, b), n in hidden.items()
        if (n, b) > (hidden[b, a], a)
    ]
    return Agreement(
        _share(Counter({True: shots.total() - hidden.total(), False: hidden.total()})),
        _share(steps),
        _share(high),
        _share(level),
        round(max(placed.off_board for placed in matches), 4),
        shots.total(),
        sorted(forbidden, key=lambda f: (-f.shots, f.from_, f.to)),
        {id_: round(n / fights.total(), 4) for id_, n in sorted(fights.items())},
    )


def _judge_steps(graph: Graph, placed: Placed) -> Counter[bool]:
    """A step up a ledge needs only a climber's way. Teleports and flight are no steps."""
    play, verdicts = placed.play, Counter[bool]()
    ends = np.c_[placed.regions[:-1], placed.regions[1:]]
    on_foot: Mask = play.unbroken & (placed.survey.footing[:-1] | placed.survey.footing[1:])
    for climber in (False, True):
        for a, b, n in _count_pairs(placed, ends[on_foot & ((play.rise > JUMP) == climber)]):
            if a != b:
                verdicts[b in distances(graph.steps(climber=climber), [a], _CUT_CORNER)] += n
    return verdicts


def _count_pairs(placed: Placed, ends: Ints) -> Iterator[tuple[str, str, int]]:
    ends, size = ends[(ends != NOWHERE).all(axis=1)], len(placed.ids)
    keys, counts = np.unique(ends[:, 0] * size + ends[:, 1], return_counts=True)
    for key, count in zip(keys.tolist(), counts.tolist(), strict=True):
        yield placed.ids[key // size], placed.ids[key % size], count


def _share(verdicts: Counter[bool]) -> float | None:
    return round(verdicts[True] / verdicts.total(), 4) if verdicts.total() else None
