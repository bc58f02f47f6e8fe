"""What deriving may ask of a level, whatever the designer has of it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from mapkit.derive.sight.scene import Eyes, Scene, Surface
from mapkit.derive.walls import Screen
from mapkit.geometry.shapes import Floats
from mapkit.model import Crossing, Link, Map, Pair, Wall
from mapkit.progress import Progress

if TYPE_CHECKING:
    from mapkit.matches.shots import Shots
    from mapkit.matches.ways import Way

TwoFloors = tuple[tuple[int, float], tuple[int, float]]
"""The elevation and the share of each of two floors in one region."""


class GroundFile(NamedTuple):
    """A file that a ground rests on: what a message calls it, and its key in the map file."""

    what: str
    path: Path
    key: tuple[str, ...]


class Ground(ABC):
    """Where can one stand, and how high; can one walk from here to there; is this line clear?

    Making one costs nothing: each answer is worked out when asked for. Where a ground is silent,
    a region or border is left out of its answer. Eyes, screens and surface share one space, which
    `to_picture` leads out of.
    """

    source = "the painted elevations"
    """What a message calls it."""
    gives_elevations = False
    """Whether it measures heights. If not, elevations are the designer's."""
    gives_crossings = False
    """Whether it classes borders. If not, they are the designer's."""
    finds_lifts = False
    """Whether it can tell where a lift would lead to ground that nobody walks to."""
    settings_key: tuple[str, ...] = ()
    """The key to blame if `check_files` fails, and no one file is at fault."""

    def __init__(self, board: Map) -> None:
        self.board = board

    def files(self) -> list[GroundFile]:
        """The files that the ground of one picture rests on, the chief one first."""
        return []

    def check_files(self) -> None:  # noqa: B027 - most kinds read no file
        """Raise a `MapkitError` if a file that it rests on cannot be used."""

    def record_settings(self, board: Map) -> Map:
        """The board with the settings that were picked for it, so that they stay as they are."""
        return board

    def remarks(self) -> list[str]:
        """What it had to guess, in sentences for the designer."""
        return []

    def elevations(self) -> dict[str, int]:
        return {}

    def heightless(self) -> list[str]:
        """The regions that it should give an elevation and doesn't."""
        return []

    def mixed(self) -> dict[str, TwoFloors]:
        """The regions that hold two floors."""
        return {}

    def walls(self) -> Mapping[str, Wall]:
        """The board's walls, with any doors that it knows of in the traced ones."""
        return self.board.walls

    def crossings(self, progress: Progress) -> dict[Pair, Crossing]:
        return {}

    def apart(self) -> list[Pair]:
        """The neighbours that touch only in the picture's perspective."""
        return []

    def links(self) -> dict[Pair, Link] | None:
        """The ways between regions that do not touch, marked `derived`. None if it cannot tell."""
        return None

    def shots(self) -> "dict[Pair, Shots]":
        """The pairs that see each other whatever the lines say, since players shoot so."""
        return {}

    def trodden(self) -> "dict[Pair, Way]":
        """The pairs between which players really go."""
        return {}

    def slopes(self) -> dict[Pair, Crossing]:
        """The class of each border at which the elevation changes with no real ledge."""
        return {}

    def find_lift(self, feet: Collection[str], tops: Collection[str]) -> tuple[str, str] | None:
        """The likeliest of some regions for a lift to begin in, and of others for it to end in."""
        return None

    @abstractmethod
    def eyes(self) -> Eyes: ...

    @abstractmethod
    def screens(self) -> list[Screen]:
        """The upright segments that stop sight, each standing up to its top."""

    def surface(self) -> Surface | None:
        return None

    def scene(self) -> Scene:
        """Its eyes, screens and surface, ready to trace lines in."""
        return Scene(self.eyes(), self.screens(), self.surface(), self.to_picture)

    def to_picture(self, points: Floats) -> Floats:
        """Where to draw eyes of shape (..., xyz): the picture's x and y of the floor under each."""
        return points[..., :2]
