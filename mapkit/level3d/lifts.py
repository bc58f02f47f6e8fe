"""Where a lift, a jump pad or a teleporter most likely leads from one region to another."""

import math
import re
from collections.abc import Collection

import numpy as np

from mapkit.geometry.shapes import Floats
from mapkit.level3d.names import split_words
from mapkit.level3d.region_floors import Holdings

_PAD = re.compile(r"\b(j|jump? ?|launch ?)pad|\b(bounce|lift|elevator|ladder)s?\b|\btelep")
_PLACES = 150
"""The places of a region that stand for it."""
_SCALE = np.array([1, 1, 0.5])
"""Lifts go up, so height counts for less than distance across."""
_FROM_A_PAD = 0.15
"""What a metre counts for in a way that begins on a part named as a pad or a lift."""


class Lifts:
    def __init__(self, holdings: Holdings) -> None:
        floors, solid = holdings.survey.floors, holdings.survey.solid
        held = np.flatnonzero(holdings.fair >= 0)
        self._places: dict[str, Floats] = {}
        for index, id_ in enumerate(holdings.ids):
            if len(own := held[holdings.fair[held] == index]):
                self._places[id_] = floors.places_of(own[:: 1 + len(own) // _PLACES])
        pads = [
            _PAD.search(" ".join(map(split_words, (*part.names[-1:], part.material.name))))
            for part in solid.parts
        ]
        points = solid.corners[np.array(pads, bool)[solid.owner]].mean(axis=1)
        self._pads = list(zip(holdings.find_regions(points), points, strict=True))

    def find_way(self, feet: Collection[str], tops: Collection[str]) -> tuple[str, str] | None:
        """The likeliest of some regions to begin in, and of others to end in: the shortest way."""
        ends = [(id_, self._places[id_] * _SCALE) for id_ in tops if id_ in self._places]
        sources = [(id_, self._places[id_] * _SCALE, 1.0) for id_ in feet if id_ in self._places]
        if not (sources and ends):
            return None
        pads = ((id_, at[None] * _SCALE) for id_, at in self._pads if id_ and id_ in feet)
        sources += [(id_, at, _FROM_A_PAD) for id_, at in pads]
        # No way is shorter than that between two boxes, so most pairs need not be measured.
        (low, high), (far_low, far_high) = (
            np.array([[pick(one[1], axis=0) for one in some] for pick in (np.min, np.max)])
            for some in (sources, ends)
        )
        gaps = np.maximum(low[:, None] - far_high, far_low - high[:, None]).clip(min=0)
        least = np.linalg.norm(gaps, axis=2) * [[weight] for *_, weight in sources]
        best = math.inf, "", ""
        for a, b in zip(*np.unravel_index(least.argsort(axis=None), least.shape), strict=True):
            if least[a, b] > best[0]:
                break
            (foot, here, weight), (top, there) = sources[a], ends[b]
            length = np.linalg.norm(here[:, None] - there, axis=2).min()
            best = min(best, (weight * length, foot, top))
        return best[1:]
