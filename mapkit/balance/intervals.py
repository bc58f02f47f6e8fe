"""How far to trust a count of wins: 95% confidence intervals."""

from math import hypot, sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval, which holds near 0% and 100%, and for few games."""
    if not games:
        return 0.0, 1.0
    middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
    half = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return max(0.0, middle - half), min(1.0, middle + half)


def change(old: tuple[int, int], new: tuple[int, int]) -> tuple[float, float, float]:
    """The new win rate less the old, with Newcombe's interval. Each is wins and games."""
    before, after = old[0] / old[1], new[0] / new[1]
    (old_low, old_high), (new_low, new_high) = wilson(*old), wilson(*new)
    shift = after - before
    below, above = (
        hypot(after - new_low, old_high - before),
        hypot(new_high - after, before - old_low),
    )
    return shift, shift - below, shift + above
