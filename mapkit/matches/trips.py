"""Trips: how a player got from one place on a floor to the next, on foot."""

from dataclasses import dataclass

import numpy as np

from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.play import JUMP, Play

_LONGEST = 6.0
"""Seconds: enough for a long stair. Whoever is off the floor for longer is flying."""
_STEEPEST = 0.75
"""The rise of the steepest stairs, for each metre along."""


@dataclass(frozen=True, eq=False)
class Trips:
    """Each leads from the sighting `start` to the sighting `end`, by the steps between."""

    play: Play
    start: Ints
    end: Ints

    def __getitem__(self, which: Mask) -> "Trips":
        return Trips(self.play, self.start[which], self.end[which])

    @property
    def player(self) -> Ints:
        return self.play.player[self.start]

    @property
    def rise(self) -> Floats:
        return np.asarray(self.play.at[self.end, 1] - self.play.at[self.start, 1])

    def have_any(self, steps: Mask) -> Mask:
        """Whether each trip has one of some steps."""
        before = np.r_[0, np.cumsum(steps)]
        return np.asarray(before[self.end] > before[self.start])

    def are_walks(self) -> Mask:
        """Whether anyone could make each trip, and make it back: on the level, or up a slope.

        A climber is on the floor below and then on the one above. A walker is seen on the way up.
        """
        play, rise = self.play, self.rise
        steep = self.have_any(np.abs(play.rise) > _STEEPEST * play.run + 0.2)
        leaps = self.have_any(np.abs(play.rise) > JUMP + 0.2)
        heights = play.at[:, 1]
        edges = np.c_[self.start, self.end + 1].ravel()
        peak = np.maximum.reduceat(np.r_[heights, 0], edges)[::2] if len(edges) else rise
        stays_low = peak <= np.maximum(heights[self.start], heights[self.end]) + JUMP + 0.2
        in_one_bound = self.end - self.start == 1
        ascends = ~steep & ~(in_one_bound & (rise > 2 * JUMP))
        return np.asarray(stays_low & np.where(rise > JUMP, ascends, (rise >= -JUMP) & ~leaps))


def find_trips(play: Play, stops: Mask) -> Trips:
    """From each of some sightings to the same player's next, with no teleport between."""
    at = np.flatnonzero(stops)
    trips = Trips(play, at[:-1], at[1:])
    is_brief = play.time[trips.end] - play.time[trips.start] <= _LONGEST
    return trips[is_brief & ~trips.have_any(~play.unbroken)]
