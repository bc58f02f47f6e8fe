"""Choosing the exposure at which two regions see each other, so that a level's cover counts.

In an open arena nearly every region has some view of every other, and in a warren few have much.
No one threshold suits both, so it is judged by the lines between the regions' own spots.
"""

import numpy as np

from mapkit.derive.sight.exposure import exposure_from
from mapkit.derive.sight.scene import Scene
from mapkit.model import Sight

_CHOICES = np.arange(15, 90, 5) / 100
_ENOUGH_HIDDEN = 0.8
"""The share of blocked lines that should lie between regions that do not see each other."""
_LEAST_KEPT = 0.95
"""The share of clear lines that must lie between regions that do."""
_FEWEST_REGIONS, _MOST_PAIRS = 8, 1000


def choose_thresholds(scene: Scene) -> tuple[float, float] | None:
    """`sees` and `hidden`: as near the usual ones as hides enough, and keeps enough in sight.

    Keeping comes first. None if the usual ones serve, or there are too few regions to tell.
    """
    if len(scene.ids) < _FEWEST_REGIONS:
        return None
    near, far = np.triu_indices(len(scene.ids), 1)
    some = np.random.default_rng(0).permutation(len(near))[:_MOST_PAIRS]
    lines = scene.over_ground(near[some], far[some], scene.past_walls(near[some], far[some]))
    if lines.all() or not lines.any():
        return None
    clear, sees = lines.mean(axis=(1, 2)), exposure_from(lines) >= _CHOICES[:, None] - 1e-9
    kept, hidden = sees @ clear / clear.sum(), ~sees @ (1 - clear) / (1 - clear).sum()
    allowed = max(int((kept >= _LEAST_KEPT).sum()) - 1, 0)
    wanted = int(((hidden < _ENOUGH_HIDDEN) | (Sight.sees > _CHOICES)).sum())
    chosen = float(_CHOICES[min(allowed, wanted)])
    # Pairs between the two go whichever way needs fewer zones, so the usual gap is kept.
    below = round(max(chosen - (Sight.sees - Sight.hidden), chosen / 2), 2)
    return None if chosen == Sight.sees else (chosen, below)
