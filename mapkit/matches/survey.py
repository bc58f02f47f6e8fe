"""A map's matches, read and surveyed once for as long as their files stay the same."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from mapkit.files.matches.reading import Version, read_match, version_of
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints
from mapkit.matches.floors import cells_of, find_footing
from mapkit.matches.levels import Levels, pick_cuts
from mapkit.matches.play import Play
from mapkit.model import limits

_A_FIGHT = 6.0
"""Metres: the side of a square that is in the fighting if any hit was."""


@dataclass(frozen=True, eq=False)
class Survey:
    """All that can be told without the board."""

    play: Play

    @cached_property
    def footing(self) -> Mask:
        """Which sightings are on a floor."""
        return find_footing(self.play)

    @cached_property
    def spots(self) -> Ints:
        """One sighting for each floor of each cell, so that ground counts by its area."""
        standing = np.flatnonzero(self.footing)
        at = self.play.at[standing]
        cells = cells_of(at)
        order = np.lexsort((at[:, 1], cells))
        fresh = (np.diff(cells[order]) != 0) | (np.diff(at[order, 1]) > 1)
        starts = np.flatnonzero(np.r_[True, fresh][: len(order)])
        return np.asarray(standing[order[(starts + np.r_[starts[1:], len(order)]) // 2]])

    @cached_property
    def cuts(self) -> tuple[Levels, Floats]:
        """The heights at which elevations 1 and 2 begin, and those between all the floors."""
        return pick_cuts(self.play.at[self.spots])

    def is_near_fights(self, places: Floats) -> Mask:
        """Which places are surely on the picture, which may leave out the spawn rooms."""
        is_near = np.isin(cells_of(places, _A_FIGHT), cells_of(self.fights, _A_FIGHT))
        return is_near if len(places) and is_near.mean() > 0.3 else np.ones(len(places), bool)

    @property
    def fights(self) -> Floats:
        """The ends of the hits, or every sighting if there are none."""
        return self.play.hits.ends.reshape(-1, 3) if len(self.play.hits.time) else self.play.at

    def has_floor(self, places: Floats) -> Mask:
        """Whether anybody stood at each of some places of shape (..., xyz)."""

        def cubes(at: Floats) -> Ints:
            return np.asarray(cells_of(at) * 1024 + (at[:, 1] // 1).astype(np.int64) % 1024)

        stood = cubes(self.play.at[self.footing])
        return np.isin(cubes(places.reshape(-1, 3)), stood).reshape(places.shape[:-1])


def survey_matches(files: tuple[Path, ...]) -> Survey:
    versions = tuple(map(version_of, files))
    check_size(len(files), sum(version[0] for version in versions if version))
    return _survey(files, versions)


def check_size(files: int, size: int) -> None:
    hint = "keep the matches that cover most of the level"
    limits.within(files, limits.MATCHES, "matches", hint)
    limits.within(size, limits.ALL_MATCH_BYTES, "bytes of matches", hint)


@lru_cache(maxsize=4)  # A board may have matches for each panel.
def _survey(files: tuple[Path, ...], _versions: tuple[Version, ...]) -> Survey:
    return Survey(Play.of([read_match(file) for file in files]))
