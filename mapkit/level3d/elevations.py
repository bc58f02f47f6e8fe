"""The two heights that part a storey's three elevations."""

from collections.abc import Iterable, Mapping

import numpy as np

from mapkit.model import Level, Pair

_MOST_CUTS = 40


def pick_storey_cuts(
    heights: Mapping[str, float], ledges: Iterable[Pair], level: Level
) -> tuple[float, float]:
    """Group the regions' heights in up to three, each near its own middle.

    Nobody can drop between two regions of one elevation, so a ledge within a group counts against
    it too. A storey with nothing higher than a step is all of elevation 0.
    """
    rising = np.sort(list(heights.values()))
    ends = np.array([sorted((heights[a], heights[b])) for a, b in ledges]).reshape(-1, 2)
    ends = ends[np.ptp(ends, axis=1) > level.step]
    gaps = np.argsort(-np.diff(rising), kind="stable")[:_MOST_CUTS]
    gaps = np.sort(gaps[np.diff(rising)[gaps] > level.step / 4])
    cuts = ((rising[gaps] + rising[gaps + 1]) / 2).tolist()

    def cost(chosen: tuple[float, ...]) -> float:
        groups = np.split(rising, np.searchsorted(rising, chosen))
        middles = [group[len(group) // 2] for group in groups]
        if (np.diff(middles) <= 1.2 * level.step).any():
            return np.inf
        spread = sum(np.abs(group - at).sum() for group, at in zip(groups, middles, strict=True))
        lost = np.ptp(np.searchsorted(chosen, ends), axis=1) == 0
        return float(spread + level.headroom * lost.sum())

    pairs = [(low, high) for n, low in enumerate(cuts) for high in cuts[n + 1 :]]
    best = min([(), *((cut,) for cut in cuts), *pairs], key=cost)
    lower, upper, *_ = (*best, rising[-1] + level.headroom / 2, rising[-1] + 2 * level.headroom)
    return round(float(lower), 2), round(float(upper), 2)
