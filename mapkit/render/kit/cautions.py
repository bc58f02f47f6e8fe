"""What may be wrong with the cards and pieces of a roster."""

from collections.abc import Iterator

from mapkit.errors import listed, shown
from mapkit.render import fonts
from mapkit.render.kit.cards import crowded_cards
from mapkit.render.kit.faces import portrait
from mapkit.render.kit.game import PrintedGame


def game_cautions(game: PrintedGame, *, kit: bool) -> Iterator[str]:
    """Even without the `kit`, the rules name the roster, its characters and its statuses."""
    characters = {character.id: character for character in game.characters}.values()
    for character in characters if kit else ():
        if character.portrait and not portrait(character, 1).width:
            yield (
                f"the portrait {shown(character.portrait)} is missing or cannot be read, so "
                f"{character.name} prints without one"
            )
    typed = [game.roster.name or "", *(c.name for c in characters), *(e.id for e in game.effects)]
    if kit:
        typed += [text or "" for one in game.abilities for text in (one.name, one.text)]
        typed += [text or "" for one in characters for text in (one.role, one.text)]
    if lacking := [f'"{text[:40]}"' for text in dict.fromkeys(typed) if fonts.missing_glyphs(text)]:
        yield f"no font has all the letters of {listed(lacking)}, so boxes will print instead"
    if kit and (crowded := crowded_cards(game)):
        yield f"the abilities of {listed(crowded)} fit a card only in very small print"
