"""All that some matches recorded, in the game's own space: where players went, and their hits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mapkit.files.matches.recording import Recording
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints

JUMP = 1.3
"""Metres. Anyone can jump up this far, so a smaller rise is no ledge."""
_EVERY = 0.5
"""Seconds. Sightings closer together than this say no more."""
_LOST = 2.6
"""Seconds. A player who is not seen for longer may have gone anywhere."""
_SPRINT = 1.6
"""How much faster than the usual pace one can run. Anything faster is a dash or a teleport."""
_LEAST_PACE = 4.0


@dataclass(frozen=True, eq=False)
class Hits:
    """`ends` is (hit, shooter and target, xyz). Each player's are together, in order of time."""

    time: Floats
    player: Ints
    ends: Floats


@dataclass(frozen=True, eq=False)
class Play:
    """Sightings of players: each player's together, in order of time. No two matches share one.

    A step leads from a sighting to the next, so the arrays of steps are one shorter.
    """

    time: Floats
    player: Ints
    at: Floats
    hits: Hits

    @classmethod
    def of(cls, matches: Sequence[Recording]) -> "Play":
        firsts = np.cumsum([0, *(match.player.max() + 1 for match in matches)])
        player = np.concatenate([m.player + n for m, n in zip(matches, firsts, strict=False)])
        time, at, to = (
            np.concatenate([getattr(match, key) for match in matches])
            for key in ("time", "at", "to")
        )
        order = np.lexsort((time, player))
        hit = order[~np.isnan(to[order, 0])]
        fresh = (np.diff(player[order]) != 0) | (np.diff(time[order] // _EVERY) != 0)
        seen = order[np.r_[True, fresh]]
        hits = Hits(time[hit], player[hit], np.stack([at[hit], to[hit]], axis=1))
        return cls(time[seen], player[seen], at[seen], hits)

    @cached_property
    def lasted(self) -> Floats:
        """The seconds that each step took. Infinite where the next sighting is another's."""
        return np.where(np.diff(self.player) == 0, np.diff(self.time), np.inf)

    @cached_property
    def run(self) -> Floats:
        return np.asarray(np.hypot(*np.diff(self.at[:, ::2], axis=0).T))

    @cached_property
    def rise(self) -> Floats:
        return np.diff(self.at[:, 1])

    @cached_property
    def pace(self) -> float:
        """Metres a second, of a player who is going somewhere."""
        speeds = (self.run / self.lasted)[self.lasted <= _LOST]
        return max(float(np.percentile(speeds, 75)) if len(speeds) else 0, _LEAST_PACE)

    @cached_property
    def unbroken(self) -> Mask:
        """The steps that a player's own legs can have made."""
        return (self.lasted <= _LOST) & (self.run <= _SPRINT * self.pace * self.lasted + 0.5)
