"""How the game's ground lies on the picture, given some anchors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mapkit.geometry.shapes import Floats
from mapkit.model.settings import Anchor

_IN_A_LINE = 0.12
"""Anchors that spread less than this across, for each unit along, say nothing of the width."""


class Fit:
    """Two anchors turn and scale. More bend the fit through each, as a thin-plate spline.

    The spline is solved here, since importing SciPy's would take as long as deriving does.
    """

    def __init__(self, anchors: Sequence[Anchor]) -> None:
        picture, game = (np.array(anchors, float).reshape(-1, 2, 2) @ (1, 1j)).T
        self._middle, self._size = game.mean(), game.std()
        knots, aims = (game - self._middle) / self._size, picture - picture.mean()
        upright, flipped = (knots.conj() * aims).mean(), (knots * aims).mean()
        is_line = abs((knots**2).mean()) > (1 - _IN_A_LINE**2) / (1 + _IN_A_LINE**2)
        self.mirrored = bool(abs(flipped) > abs(upright) * (1.002 if is_line else 1))
        turn = flipped if self.mirrored else upright
        self.metre = float(abs(turn) / self._size) or 1.0
        """About how many pixels a metre is."""
        if is_line:  # Two more, far out to each side, keep the shape across the line.
            aside = 4j * np.sqrt((knots**2).mean()) * np.array([1, -1])
            knots = np.r_[knots, aside]
            aims = np.r_[aims, turn * (aside.conj() if self.mirrored else aside)]
        self._knots = knots
        terms = self._terms(knots)
        system = np.vstack([terms, np.c_[terms[:, -3:].T, np.zeros((3, 3))]])
        self._weights = np.linalg.solve(system, np.r_[aims + picture.mean(), 0, 0, 0])

    def to_picture(self, places: ArrayLike) -> Floats:
        """Where places of shape (..., xz) or (..., xyz) are, as (..., xy)."""
        places = np.asarray(places, float)
        flat = ((places[..., 0] + 1j * places[..., -1]).ravel() - self._middle) / self._size
        batches = np.array_split(flat, len(flat) // 20_000 + 1)
        found = np.concatenate([self._terms(batch) @ self._weights for batch in batches])
        return np.column_stack([found.real, found.imag]).reshape(*places.shape[:-1], 2)

    def _terms(self, places: Floats) -> Floats:
        apart = np.abs(places[:, None] - self._knots).clip(1e-12)
        plane = np.ones(len(places)), places.real, places.imag
        return np.column_stack([apart**2 * np.log(apart), *plane])
