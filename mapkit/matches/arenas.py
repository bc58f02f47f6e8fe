"""Telling the arenas of one recording apart, and whether its numbers are metres with y up."""

from dataclasses import dataclass

import numpy as np

from mapkit.errors import MapkitError
from mapkit.files.matches.recording import Recording
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.play import Play

_APART = 25.0
"""Metres of ground that nobody is ever seen on, which part two arenas."""
_FASTEST = 30.0


@dataclass(frozen=True, eq=False)
class Round:
    """`match` is the part of a recording that its `rows` pick."""

    number: int
    rows: Mask
    match: Recording

    @property
    def summary(self) -> str:
        start, end = (int(t) for t in np.percentile(self.match.time, (5, 95)))
        height = round(float(np.median(self.match.at[:, 1])))
        return f"{start // 60}:{start % 60:02} to {end // 60}:{end % 60:02} at height {height} m"

    @property
    def sketch(self) -> Ints:
        """Where players went, as dots from 0 to 100 across, so that the arena can be recognised."""
        at = self.match.at[:, ::2]
        low, high = np.percentile(at, (0.5, 99.5), axis=0)
        dots = ((at - (low + high) / 2) / max(*(high - low), 1) * 100 + 50).astype(np.intp)
        return np.unique(dots[((dots >= 0) & (dots <= 100)).all(axis=1)], axis=0)


def rounds_of(match: Recording) -> list[Round]:
    """The rounds that a log names. A table's are its arenas, in the order that they were played."""
    if match.round.any():
        parts = {int(number): match.round == number for number in np.unique(match.round)}
    else:
        parts = dict(enumerate(_find_arenas(match), 1))
    return [Round(number, rows, match[rows]) for number, rows in parts.items()]


def _find_arenas(match: Recording) -> list[Mask]:
    parts = _part_places(match.at, len(match) / 20)
    parts.sort(key=lambda rows: float(np.median(match.time[rows])))
    spans = np.array([np.percentile(match.time[rows], (10, 90)) for rows in parts])
    # Places that are played at the same time are one arena, joined by lifts or teleporters.
    if len(parts) < 2 or (spans[1:, 0] < spans[:-1, 1]).any():
        return [np.ones(len(match), bool)]
    return parts


def share_an_arena(one: Floats, other: Floats) -> bool:
    """Whether the bulk of two sets of places lie near each other."""
    (low, high), (start, end) = (np.percentile(at, (2, 98), axis=0) for at in (one, other))
    return bool((np.maximum(start - high, low - end) < _APART).all())


def find_nearest_arena(places: Floats, arenas: list[Floats]) -> Ints:
    """For each place, which of some sets of places it is in or nearest to."""
    boxes = [np.percentile(at, (2, 98), axis=0) for at in arenas]
    gaps = [np.linalg.norm(places - places.clip(*box), axis=1) for box in boxes]
    return np.asarray(np.argmin(gaps, axis=0))


def check_units(match: Recording) -> None:
    play = Play.of([match])
    if play.pace > _FASTEST:
        cause = f"players move at {play.pace:,.0f} units a second, so these are not metres"
        raise MapkitError(cause, "give x, y and z in metres, and time in seconds")
    lasted = play.lasted[np.isfinite(play.lasted)]
    if len(lasted) > 20 and np.median(lasted) >= 50 and np.median(play.run) < 10:
        cause = f"players are seen every {np.median(lasted):,.0f}, so time is not in seconds"
        raise MapkitError(cause, "give time in seconds")
    x, y, z = np.abs(np.diff(play.at, axis=0))[np.isfinite(play.lasted)].sum(axis=0)
    if y > 2 * z and x > 2 * z and y > x / 4:
        cause = "players move along y and hardly along z, so z seems to be up"
        raise MapkitError(cause, "swap the headings y and z, and to_y and to_z")


def _part_places(at: Floats, least: float) -> list[Mask]:
    """Split places at every wide gap along an axis, and leave out the parts with too few."""
    waiting, parts = [np.ones(len(at), bool)], []
    while waiting:
        rows = waiting.pop()
        along = np.sort(at[rows], axis=0)
        # A few stray places, such as those of a fall, must not bridge a gap.
        stray = max(len(along) // 500, 1)
        gaps = along[stray:] - along[:-stray]
        if not len(gaps) or gaps.max() < _APART:
            parts.append(rows)
            continue
        row, axis = np.unravel_index(gaps.argmax(), gaps.shape)
        before = at[:, axis] < (along[row, axis] + along[row + stray, axis]) / 2
        waiting += [side for side in (rows & before, rows & ~before) if side.sum() >= least]
    return parts
