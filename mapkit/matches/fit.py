"""How the game's ground lies on the picture, given some anchors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mapkit.geometry.shapes import XY, Floats
from mapkit.model.settings import Anchor

_IN_A_LINE = 0.12
"""Anchors that spread less than this across, for each unit along, say nothing of the width."""
_NEWTON_STEPS = 12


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

    def to_game(self, pixel: XY) -> XY:
        """The game's x and z at a point of the picture, by Newton's method."""
        place = np.array([self._middle.real, self._middle.imag])
        for _ in range(_NEWTON_STEPS):
            here, *aside = self.to_picture(place + np.array([(0, 0), (0.1, 0), (0, 0.1)]))
            step = np.linalg.lstsq((np.array(aside) - here).T / 0.1, pixel - here)[0]
            place += step / max(np.hypot(*step) / (2 * self._size + 50), 1)
        return float(place[0]), float(place[1])

    def _terms(self, places: Floats) -> Floats:
        apart = np.abs(places[:, None] - self._knots).clip(1e-12)
        plane = np.ones(len(places)), places.real, places.imag
        return np.column_stack([apart**2 * np.log(apart), *plane])
