"""Turn a screenshot of a shooter level into a checked, printed tabletop board.

The names here are the public API, and each is imported when first used. All else is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mapkit import edits as edits
    from mapkit.api.analyze import analyze_map as analyze_map
    from mapkit.api.build import build_maps as build_maps
    from mapkit.api.cooldowns import fit_cooldowns as fit_cooldowns
    from mapkit.api.derive import derive_map as derive_map
    from mapkit.api.diff import diff_maps as diff_maps
    from mapkit.api.export import export_map as export_map
    from mapkit.api.graph import graph_map as graph_map
    from mapkit.api.heightmaps import import_heightmap as import_heightmap
    from mapkit.api.hexes import compare_hex_rules as compare_hex_rules
    from mapkit.api.hexes import new_hex_map as new_hex_map
    from mapkit.api.init import init_workspace as init_workspace
    from mapkit.api.level3d import import_level as import_level
    from mapkit.api.level_points import regions_at as regions_at
    from mapkit.api.lint import lint_maps as lint_maps
    from mapkit.api.maps import load as load
    from mapkit.api.maps import save as save
    from mapkit.api.maps import undo_map as undo_map
    from mapkit.api.matches import import_match as import_match
    from mapkit.api.pictures import import_picture as import_picture
    from mapkit.api.playtest import playtest_map as playtest_map
    from mapkit.api.query import query_map as query_map
    from mapkit.api.render import render_map as render_map
    from mapkit.api.shapes import import_regions as import_regions
    from mapkit.api.shapes import import_walls as import_walls
    from mapkit.api.suggest import suggest_edits as suggest_edits
    from mapkit.api.trace import trace_map as trace_map
    from mapkit.errors import MapkitError as MapkitError
    from mapkit.model import Border as Border
    from mapkit.model import Camera as Camera
    from mapkit.model import Crossing as Crossing
    from mapkit.model import Expectation as Expectation
    from mapkit.model import Heightmap as Heightmap
    from mapkit.model import Hex as Hex
    from mapkit.model import HouseRule as HouseRule
    from mapkit.model import Level as Level
    from mapkit.model import Link as Link
    from mapkit.model import Lint as Lint
    from mapkit.model import Look as Look
    from mapkit.model import Map as Map
    from mapkit.model import Mark as Mark
    from mapkit.model import Matches as Matches
    from mapkit.model import Mode as Mode
    from mapkit.model import Panel as Panel
    from mapkit.model import PanelHeightmap as PanelHeightmap
    from mapkit.model import Pit as Pit
    from mapkit.model import Print as Print
    from mapkit.model import Region as Region
    from mapkit.model import Sight as Sight
    from mapkit.model import Stage as Stage
    from mapkit.model import Symmetry as Symmetry
    from mapkit.model import Team as Team
    from mapkit.model import Wall as Wall

__version__ = "0.1.0"

_HOMES = {
    "Border": "model",
    "Crossing": "model",
    "Link": "model",
    "Look": "model",
    "Map": "model",
    "Symmetry": "model",
    "Region": "model",
    "Camera": "model",
    "Expectation": "model",
    "Heightmap": "model",
    "Hex": "model",
    "Level": "model",
    "Lint": "model",
    "Matches": "model",
    "Mode": "model",
    "Panel": "model",
    "PanelHeightmap": "model",
    "Pit": "model",
    "Print": "model",
    "Sight": "model",
    "Stage": "model",
    "HouseRule": "model",
    "Mark": "model",
    "Team": "model",
    "Wall": "model",
    "MapkitError": "errors",
    "edits": "edits",
    "load": "api.maps",
    "save": "api.maps",
    "undo_map": "api.maps",
    "init_workspace": "api.init",
    "import_picture": "api.pictures",
    "import_heightmap": "api.heightmaps",
    "import_level": "api.level3d",
    "import_match": "api.matches",
    "regions_at": "api.level_points",
    "import_regions": "api.shapes",
    "import_walls": "api.shapes",
    "trace_map": "api.trace",
    "derive_map": "api.derive",
    "lint_maps": "api.lint",
    "graph_map": "api.graph",
    "query_map": "api.query",
    "diff_maps": "api.diff",
    "render_map": "api.render",
    "build_maps": "api.build",
    "export_map": "api.export",
    "analyze_map": "api.analyze",
    "playtest_map": "api.playtest",
    "suggest_edits": "api.suggest",
    "fit_cooldowns": "api.cooldowns",
    "new_hex_map": "api.hexes",
    "compare_hex_rules": "api.hexes",
}

__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    home = import_module(f"{__name__}.{_HOMES[name]}")
    return home if name == _HOMES[name] else getattr(home, name)


def __dir__() -> list[str]:
    return sorted([*__all__, "__version__"])
