"""Levenberg-Marquardt for a dozen unknowns, which is all that mapkit would use SciPy for."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from mapkit.geometry.shapes import Floats

_NUDGE = 1e-6
_BOUND = 8
"""Unknowns are scaled to be near 1, and are kept within this, whatever they are fitted to."""
_DAMPINGS = 10.0 ** np.arange(-9, 2)


@dataclass(frozen=True, eq=False)
class Solution:
    """`curvature` is the inverse of the unknowns' covariance, if each residual has variance 1."""

    values: Floats
    cost: float
    curvature: Floats


def least_squares(residuals: Callable[[Floats], Floats], start: Floats, rounds: int) -> Solution:
    """The nearest minimum of the sum of squares. `residuals` takes and gives a row a guess."""
    values, unit = start, np.eye(len(start))
    for _ in range(rounds):
        found = residuals(np.vstack([values, values + _NUDGE * unit]))
        slopes = (found[1:] - found[0]) / _NUDGE
        cost, curvature = float(found[0] @ found[0]), slopes @ slopes.T
        # Every damping is tried at once, as a row costs next to nothing.
        damped = curvature + _DAMPINGS[:, None, None] * (np.diag(np.diag(curvature)) + unit)
        guesses = values - np.linalg.solve(damped, (slopes @ found[0])[None, :, None])[..., 0]
        guesses = np.clip(guesses, -_BOUND, _BOUND)
        with np.errstate(all="ignore"):
            costs = np.nan_to_num(np.square(residuals(guesses)).sum(axis=1), nan=np.inf)
        if costs.min() > cost - 1e-5:
            break
        values, cost = guesses[costs.argmin()], float(costs.min())
    return Solution(values, cost, curvature)
