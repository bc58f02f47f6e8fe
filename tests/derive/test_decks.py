"""Floors with open air beneath them."""

import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import shapely

from mapkit.derive.ground.decks import Decks
from mapkit.model import Map


def test_threads_take_turns_at_a_prepared_floor(monkeypatch):
    """Two at once corrupt the heap, but too seldom to wait for."""
    real, inside, crowds = shapely.intersects_xy, [], []

    def watched(floor, x, y):
        inside.append(floor)
        time.sleep(0.02)
        crowds.append(len(inside))
        return real(inside.pop(), x, y)

    decks = Decks(Map(), [(1, shapely.box(0, 0, 2, 2))], [])
    below = np.array([[1.0, 3], [1, 1], [0, 0]])
    monkeypatch.setattr(shapely, "intersects_xy", watched)
    with ThreadPoolExecutor(3) as pool:
        found = list(pool.map(decks.clear, [below] * 3, [below + np.c_[[0, 0, 2]]] * 3))
    assert ([one.tolist() for one in found], crowds) == ([[False, True]] * 3, [1, 1, 1])
