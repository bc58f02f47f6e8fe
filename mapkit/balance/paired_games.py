"""Comparing two series that were played on the same seeds, game by game.

Games that end alike in both say nothing of a difference, so only the others are weighed. Each test
is McNemar's, widened to allow for draws.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from math import sqrt
from statistics import NormalDist

from mapkit.balance.intervals import Z_95

Winners = str
"""A character for each game, in order: the winning team's number, or `DRAW`."""
DRAW = "-"

_FALSE_ALARMS = 0.025
"""Two tests, such as one for each style of play, then mislead one time in twenty between them."""
_FALSE_ALARMS_OF_DRAWS = 0.001
_LEAD = {"0": 1, DRAW: 0, "1": -1}


def write_winners(by_number: Mapping[int, int | None]) -> Winners:
    return "".join(DRAW if team is None else str(team) for _, team in sorted(by_number.items()))


def count_wins(winners: Winners, teams: Iterable[str]) -> dict[str, int]:
    return {team: winners.count(str(number)) for number, team in enumerate(teams)}


def swap_teams(winners: Winners) -> Winners:
    return winners.translate(str.maketrans("01", "10"))


def measure_rate_change(old: Winners, new: Winners, team: int) -> tuple[float, float, float]:
    """A team's new win rate less its old one, with Bonett and Price's 95% interval."""
    steps = _weigh_pairs(old, new, lambda a, b: (b == str(team)) - (a == str(team)))
    games = steps.total()
    gained, lost = (steps[1] + 1) / (games + 2), (steps[-1] + 1) / (games + 2)
    half = Z_95 * sqrt((gained + lost - (gained - lost) ** 2) / (games + 2))
    low, high = max(-1, gained - lost - half), min(1, gained - lost + half)
    return (steps[1] - steps[-1]) / games, low, high


def measure_swing(old: Winners, new: Winners) -> float:
    """The share of the games that team 0 has gained, a draw being half; 0 if that may be luck."""
    steps = _weigh_pairs(old, new, lambda a, b: (_LEAD[b] - _LEAD[a]) / 2)
    return _add_up(steps) / steps.total() if _is_beyond_luck(steps) else 0.0


def measure_likeness(one: Winners, other: Winners) -> float:
    """How much luck two series share: 1 if all games end alike, 0 if no more than by chance."""
    alike = _weigh_pairs(one, other, str.__eq__)[True] / len(one)
    by_chance = sum(one.count(end) * other.count(end) for end in _LEAD) / len(one) ** 2
    return 1.0 if alike == 1 else max(0.0, (alike - by_chance) / (1 - by_chance))


def shares_differ(one: Winners, other: Winners, *, one_way: bool = False) -> bool:
    """Whether team 0's share of the decided games differs by more than luck.

    Where only `one_way` of differing would be acted on, luck has half as many ways to mislead.
    """
    decided = [len(games) - games.count(DRAW) for games in (one, other)]
    if not all(decided):
        return False
    share = (one + other).count("0") / sum(decided)
    surplus = {"0": 1 - share, DRAW: 0, "1": -share}
    steps = _weigh_pairs(one, other, lambda a, b: surplus[b] / decided[1] - surplus[a] / decided[0])
    return _is_beyond_luck(steps, 2 * _FALSE_ALARMS if one_way else _FALSE_ALARMS)


def draws_differ(old: Winners, new: Winners) -> bool:
    steps = _weigh_pairs(old, new, lambda a, b: (b == DRAW) - (a == DRAW))
    return _is_beyond_luck(steps, _FALSE_ALARMS_OF_DRAWS)


def is_joint_lead_beyond_luck(series: Iterable[Winners]) -> bool:
    """Games on one seed are not independent, so each seed counts once, however many played it."""
    seeds = zip(*series, strict=True)
    return _is_beyond_luck(Counter(sum(_LEAD[winner] for winner in games) for games in seeds))


def _weigh_pairs(old: Winners, new: Winners, step: Callable[[str, str], float]) -> Counter[float]:
    """How many pairs make each step. Games that only the longer series played are left out."""
    steps: Counter[float] = Counter()
    for (before, after), count in Counter(zip(old, new, strict=False)).items():
        steps[step(before, after)] += count
    return steps


def _add_up(steps: Mapping[float, int]) -> float:
    return sum(step * count for step, count in steps.items())


def _is_beyond_luck(steps: Mapping[float, int], false_alarms: float = _FALSE_ALARMS) -> bool:
    """Whether the steps add up to more than they would if a coin had chosen each one's sign."""
    spread = sqrt(sum(step**2 * count for step, count in steps.items()))
    # Taking off one step is the continuity correction, without which a few pairs mislead.
    total = abs(_add_up(steps)) - max(map(abs, steps), default=0)
    return total > spread * NormalDist().inv_cdf(1 - false_alarms / 2)
