"""Where a lift, a jump pad or a teleporter most likely leads from one region to another."""

import re
from collections.abc import Collection

import numpy as np

from mapkit.geometry.shapes import Floats
from mapkit.level3d.names import split_words
from mapkit.level3d.region_floors import Holdings

_PAD = re.compile(r"\b(j|jump? ?|launch ?)pad|\b(bounce|lift|elevator|ladder)s?\b|\btelep")
_PLACES = 150
"""The places of a region that stand for it."""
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
        from scipy.spatial import KDTree

        starts, ends = ([id_ for id_ in ids if id_ in self._places] for ids in (feet, tops))
        if not (starts and ends):
            return None
        owners = [id_ for id_ in ends for _ in self._places[id_]]
        # Lifts go up, so height counts for less than distance across.
        scale = np.array([1, 1, 0.5])
        tree = KDTree(np.concatenate([self._places[id_] for id_ in ends]) * scale)
        ways = []
        sources = [(id_, self._places[id_], 1.0) for id_ in starts]
        sources += [(id_, at[None], _FROM_A_PAD) for id_, at in self._pads if id_ and id_ in feet]
        for foot, places, weight in sources:
            lengths, nearest = tree.query(places * scale)
            ways.append((weight * lengths.min(), foot, owners[nearest[lengths.argmin()]]))
        return min(ways)[1:]
