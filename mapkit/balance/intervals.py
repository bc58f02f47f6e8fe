"""How far to trust a count of wins: 95% confidence intervals."""

from math import sqrt
from statistics import NormalDist

Z_95 = NormalDist().inv_cdf(0.975)


def wilson(wins: int, games: int) -> tuple[float, float]:
    """Wilson's score interval, which holds near 0% and 100%, and for few games."""
    if not games:
        return 0.0, 1.0
    middle = (wins + Z_95**2 / 2) / (games + Z_95**2)
    half = Z_95 * sqrt(wins * (games - wins) / games + Z_95**2 / 4) / (games + Z_95**2)
    return max(0.0, middle - half), min(1.0, middle + half)
