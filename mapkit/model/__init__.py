"""The board as frozen values. Field names are the map file's keys."""

from mapkit.model.board import Map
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
from mapkit.model.settings import Heightmap, Hex, Lint, Panel, PanelHeightmap, Print, Sight

__all__ = [
    "OBJECTIVE",
    "Border",
    "Crossing",
    "Expectation",
    "Heightmap",
    "Hex",
    "Link",
    "Lint",
    "Map",
    "Pair",
    "Panel",
    "PanelHeightmap",
    "Pit",
    "Print",
    "Region",
    "Sight",
    "Wall",
    "id_from",
    "pair",
]
