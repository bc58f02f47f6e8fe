"""Getting a map's components ready, for any kind of output."""

from dataclasses import replace

from mapkit.errors import MapkitError, listed
from mapkit.files.roster.reader import read_roster_for
from mapkit.files.workspace import Where
from mapkit.game.stages import check_stages
from mapkit.hints import for_python
from mapkit.model import Map
from mapkit.model.panels import has_panels
from mapkit.render.components import Components
from mapkit.render.kit.cautions import game_cautions
from mapkit.render.kit.game import PrintedGame
from mapkit.render.print_warnings import cautions


def game_if_any(
    board: Map, roster: Where | None, *, needed: bool, with_kit: bool, lays_spires: bool = False
) -> tuple[PrintedGame | None, list[str]]:
    """The game, and any warning that it is left out. A board that is no game need not have one."""
    try:
        game = _checked_game(board, roster)
    except MapkitError as fault:
        if needed or roster is not None or (board.roster and len(board.spawns) == 2):
            raise
        is_meant = board.stages or len(board.spawns) == 2
        return None, [for_python("the rules are left out: " + str(fault))] if is_meant else []
    return replace(game, with_kit=with_kit, lays_spires=lays_spires), []


def _checked_game(board: Map, roster: Where | None) -> PrintedGame:
    """The pages are refused for what a playtest is, or they would teach another game."""
    teams = list(board.spawns)
    if len(teams) != 2:
        cause = f"a game needs spawns for two teams, and this map has {listed(teams) or 'none'}"
        raise MapkitError(cause, "give each of two teams a spawn")
    game = PrintedGame(board, read_roster_for(board, roster))
    check_stages(board, game.rules)
    return game


def with_whole_picture(board: Map) -> Map:
    """For a shop or a screen, where fading saves nobody's ink. Panels still need their paper."""
    if board.print.background != "fade" or has_panels(board):
        return board
    return replace(board, print=replace(board.print, background="full"))


def warnings_for(parts: Components) -> list[str]:
    game = parts.game
    return [
        *cautions(parts.plate.drawing, parts.title),
        *(game_cautions(game, kit=game.with_kit) if game else ()),
    ]
