"""One character's card, as it will print."""

from dataclasses import replace

import shapely

from mapkit.errors import MapkitError
from mapkit.files.roster.reader import read_roster, read_roster_for, roster_file_for
from mapkit.model import Map, Region
from mapkit.render import fonts
from mapkit.render.kit.cards import CARD, draw_card
from mapkit.render.kit.game import Member, PrintedGame
from mapkit.render.png import png_bytes
from mapkit.render.scene import Page


def draw_card_picture(board: Map, id_: str, pixels: int) -> bytes:
    """A PNG of that width, in the colour of the first team that fields the character."""
    try:
        roster = read_roster_for(board)
    except MapkitError:  # A team that the map lacks spoils a game, but no card.
        roster = read_roster(roster_file_for(board))
    if id_ not in roster.characters:
        raise MapkitError(f'there is no character "{id_}"', "it may have been deleted")
    font = board.print.font
    if not board.spawns:
        spawn = Region("a", shapely.box(0, 0, 1, 1), spawn="team")
        board, roster = Map(hex=board.hex, regions={spawn.id: spawn}), replace(roster, teams={})
    game, character = PrintedGame(board, roster), roster.characters[id_]
    fielded = ((s, m) for s in game.sides for m in s.members if m.character.id == id_)
    side, member = next(fielded, (game.sides[0], Member(0, character.name, character)))
    with fonts.using(font):
        return png_bytes(Page(*CARD, [draw_card(game, side, member).at(0, 0)]), pixels)
