"""A match as it was written down: a row for each time that a player was seen, or hit someone."""

from dataclasses import dataclass, fields, replace

import numpy as np
from numpy.typing import NDArray

from mapkit.files.csv_rows import fold_cell
from mapkit.geometry.raster import Mask
from mapkit.geometry.shapes import Floats, Ints


@dataclass(frozen=True, eq=False)
class Recording:
    """Each array has an entry a row. Places are the game's x, y and z, in metres, with y up.

    Players and teams are numbered from 1 as they first appear, so no handle is kept.
    """

    time: Floats
    player: Ints
    team: Ints
    """0 where it is not known."""
    hero: NDArray[np.object_]
    at: Floats
    to: Floats
    """Where the one who was hit stood. NaN in a row that is no hit."""
    round: Ints
    """0 where the file does not say."""

    def __len__(self) -> int:
        return len(self.time)

    def __getitem__(self, rows: Mask | Ints) -> "Recording":
        return Recording(*(getattr(self, field.name)[rows] for field in fields(self)))

    @property
    def hits(self) -> Mask:
        return np.asarray(~np.isnan(self.to[:, 0]))


def part_namesakes(match: Recording) -> Recording:
    """A name that is on two teams at once is two players, as where each team counts from 1.

    A player who changes sides between rounds is still one.
    """
    rows = np.lexsort((match.time, match.player))
    rows = rows[match.team[rows] > 0]
    player, team, time = match.player[rows], match.team[rows], match.time[rows]
    flips = (np.diff(player) == 0) & (np.diff(team) != 0) & (np.diff(time) < 2)
    is_shared = np.isin(match.player, np.flatnonzero(np.bincount(player[1:][flips]) > 3))
    return replace(match, player=renumber(match.player + is_shared * match.team * len(match)))


def renumber(numbers: Ints) -> Ints:
    """From 1, in the order in which they first appear. 0 stays 0."""
    _, first, index = np.unique(np.r_[0, numbers], return_index=True, return_inverse=True)
    return np.asarray(first.argsort().argsort()[index[1:]])


class Numbering(dict[str, int]):
    """Gives each name the next number when first asked for, however it is typed. No name is 0."""

    def __init__(self) -> None:
        super().__init__()
        self._numbers = {"": 0}

    def __missing__(self, name: str) -> int:
        plain = fold_cell(name)
        self[name] = self._numbers.setdefault(plain, len(self._numbers))
        return self[name]
