"""How the game's ground lies on the picture, given some anchors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from mapkit.geometry.shapes import XY, Floats
from mapkit.model.settings import Anchor

_REACH = 14.0
"""Metres. An anchor's pull halves at 1.7 times this, about the size of one stitched screenshot."""
_SQUASH = 1 / 100
"""Squashing the whole match is as likely as a bend of the same size, 100 m from its middle."""
_ROUGH = 3.0
"""Metres by which a careful hand may miss."""
_MOST_BEND, _ODD = 8.0, 12.0
"""Metres by which a picture may bend, and by which that and a rough hand may put an anchor out."""
_NEWTON_STEPS = 12


class Fit:
    """The turn and scale that suit the anchors best, bent smoothly through each of them.

    The bend is a Matérn spline. Unlike a thin-plate spline's, it fades away from the anchors, so a
    rough one moves the ground round it, and does not squash the whole match. Anchors within a few
    metres of each other share their disagreement.
    """

    def __init__(self, anchors: Sequence[Anchor]) -> None:
        picture, game = (np.array(anchors, float).reshape(-1, 2, 2) @ (1, 1j)).T
        self._middle, self._size = game.mean(), game.std()
        knots, aims = game - self._middle, picture - picture.mean()
        kept = np.abs([(knots.conj() * aims).mean(), (knots * aims).mean()]) / self._size
        upright, flipped = self._size**2 * (1 - (kept / (aims.std() or 1)) ** 2)
        # Anchors along one street fit as well either way, and few pictures are mirrored.
        self.mirrored = bool(upright > 3 * flipped + min(_ROUGH, self._size / 4) ** 2)
        self.metre = float(kept[int(self.mirrored)] / self._size) or 1.0
        """About how many pixels a metre is."""
        self._knots = knots.conj() if self.mirrored else knots
        terms = self._terms(self._knots)
        # Going exactly through anchors that nearly touch would turn a slip into a huge bend.
        crowding = np.exp(-((np.abs(game[:, None] - game) / _ROUGH) ** 2)).sum(axis=1) - 1
        terms[:, :-2] += np.diag(crowding * (_ROUGH / _MOST_BEND) ** 2)
        system = np.vstack([terms, np.c_[terms[:, -2:].conj().T, np.zeros((2, 2))]])
        self._inverse = np.linalg.inv(system)
        self._weights = self._inverse @ np.r_[picture, 0, 0]

    def to_picture(self, places: ArrayLike) -> Floats:
        """Where places of shape (..., xz) or (..., xyz) are, as (..., xy)."""
        places = np.asarray(places, float)
        flat = (places[..., 0] + 1j * places[..., -1]).ravel() - self._middle
        batches = np.array_split(flat.conj() if self.mirrored else flat, len(flat) // 20_000 + 1)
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

    def find_odd_anchors(self) -> tuple[list[int], float] | None:
        """The numbers of the anchors of which one is misplaced, and by how many metres.

        Of two that are near each other and far from the rest, either might be the one.
        Of only three, any might be.
        """
        if len(self._knots) < 3:
            return None
        pull, firmness = np.abs(self._weights[:-2]) / self.metre, self._inverse.diagonal()[:-2].real
        surprise = pull / np.sqrt(firmness)
        odd = np.flatnonzero(surprise >= surprise.max() * 0.85)
        metres = float((pull / firmness)[odd].min())
        is_odd = surprise.max() > _MOST_BEND and metres > _ODD
        return ((odd + 1).tolist(), metres) if is_odd else None

    def _terms(self, places: Floats) -> Floats:
        apart = np.abs(places[:, None] - self._knots) / _REACH
        squash = np.outer(places.conj(), self._knots * _SQUASH**2)
        bend = (1 + apart) * np.exp(-apart)
        return np.column_stack([bend + squash, np.ones(len(places)), places])
