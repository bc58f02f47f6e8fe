"""The board as frozen values. Field names are the map file's keys."""

from mapkit.model.board import Map
from mapkit.model.clues import Clue
from mapkit.model.level import Level
from mapkit.model.look import Look
from mapkit.model.parts import (
    OBJECTIVE,
    Border,
    Crossing,
    Expectation,
    Link,
    Pair,
    Pit,
    Region,
    Wall,
    id_from,
    pair,
)
from mapkit.model.settings import (
    Camera,
    CameraBox,
    Heightmap,
    Hex,
    Lint,
    Matches,
    Panel,
    PanelHeightmap,
    Print,
    Sight,
)
from mapkit.model.stages import Mode, Stage
from mapkit.model.symmetry import Symmetry
from mapkit.model.theme import HouseRule, Mark, Team

__all__ = [
    "OBJECTIVE",
    "Border",
    "Camera",
    "CameraBox",
    "Clue",
    "Crossing",
    "Expectation",
    "Heightmap",
    "Hex",
    "HouseRule",
    "Level",
    "Link",
    "Lint",
    "Look",
    "Map",
    "Mark",
    "Matches",
    "Mode",
    "Pair",
    "Panel",
    "PanelHeightmap",
    "Pit",
    "Print",
    "Region",
    "Sight",
    "Stage",
    "Symmetry",
    "Team",
    "Wall",
    "id_from",
    "pair",
]
