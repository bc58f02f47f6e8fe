"""Teams, marks and the other rules of a map, as the page draws them."""

from functools import cache
from typing import Any

import shapely

from mapkit.geometry.symbols import SYMBOLS, symbol_shape
from mapkit.model import Map, Mark, Team
from mapkit.render import palette
from mapkit.render.team_colours import colours_of


def theme_scene(board: Map) -> dict[str, Any]:
    colours = colours_of(board)
    return {
        "teams": list(colours.items()),
        "teamLooks": [_team(board, team, colour) for team, colour in colours.items()],
        "marks": [_mark(mark) for mark in board.marks.values()],
        "roster": board.roster.stem if board.roster else None,
        "lethalPits": [id_ for id_, pit in board.pits.items() if pit.lethal],
        "symbols": _symbol_paths(),
        "houseRules": [[rule.name or "", rule.text] for rule in board.house_rules],
    }


def _team(board: Map, id_: str, colour: str) -> dict[str, str]:
    name = board.teams.get(id_, Team(id_)).name or ""
    return {"id": id_, "name": name, "title": board.team_title(id_), "ink": palette.ink_on(colour)}


def _mark(mark: Mark) -> dict[str, Any]:
    """A picture goes by its file's name."""
    return {
        "id": mark.id,
        "name": mark.name or "",
        "title": mark.title,
        "symbol": mark.symbol if isinstance(mark.symbol, str) else mark.symbol.name,
        "text": mark.text or "",
        "healing": mark.healing,
        "colour": palette.dark_enough(palette.mark_colour(mark)),
    }


@cache
def _symbol_paths() -> list[tuple[str, str]]:
    """Each built-in symbol's name, and its SVG path within 6 of the origin."""

    def path(name: str) -> str:
        rings = shapely.get_rings(shapely.get_parts(symbol_shape(name).simplify(0.01)))
        lines = ("L".join(f"{6 * x:.1f} {6 * y:.1f}" for x, y in ring.coords) for ring in rings)
        return "".join(f"M{line}z" for line in lines)

    return [(name, path(name)) for name in SYMBOLS]
