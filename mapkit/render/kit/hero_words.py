"""The rules of barriers, lines, cleansing, pits and packs. Each is left out if nothing has it."""

from collections.abc import Iterator

from mapkit.errors import listed
from mapkit.game.hazards import find_health_packs, find_pit_edges
from mapkit.render.kit.game import PrintedGame

Rule = tuple[str, str]
"""A paragraph's first words, and the rest of it."""

_ALL = 1000


def explain_lines(game: PrintedGame) -> Iterator[Rule]:
    if any(ability.pierce for ability in game.abilities):
        place = game.place
        on_a_roll = " without a sight roll" if game.board.kind.spires else ""
        yield (
            "A line.",
            f"Choose one shortest way from your {place} to the target’s, as range is counted. The "
            f"ability also strikes your own {place}, and each on that way that you see{on_a_roll}. "
            "Roll for the nearest first, each with its own change for height.",
        )


def explain_special_statuses(game: PrintedGame) -> Iterator[Rule]:
    effects = game.effects
    if barriers := [effect for effect in effects if effect.absorbs]:
        several = " With two, the one lower on the timer goes first; if level, by the alphabet."
        yield (
            "Absorbs.",
            "A barrier takes damage in its bearer’s place, after any change by statuses. Count "
            "what it has left with a die on its token. At 0 the status ends, and the bearer takes "
            "the rest. Given again, it is whole." + (several if barriers[1:] else ""),
        )
    if any(effect.damage_per_turn or effect.healing_per_turn for effect in effects):
        absorbed = " No status changes the loss, but a barrier absorbs it."
        yield (
            "A turn’s loss or healing.",
            "It comes at the end of every turn, even the one in which the status was given. Losses "
            "come first, and one that they fell is not healed." + (absorbed if barriers else ""),
        )
    if any(effect.weapon for effect in effects):
        yield (
            "A swapped weapon.",
            "The bearer uses it in place of its own, even if that is not ready, and uses only one "
            "weapon a turn. It is on the card of the character that gives it. Another swapped "
            "weapon ends it.",
        )
    if any(ability.cleanse for ability in game.abilities):
        harmful = listed((effect.title for effect in effects if effect.is_harmful), _ALL)
        yield (
            "Cleanse.",
            f"It ends the target’s harmful statuses: {harmful or 'there are none'}. Any status "
            "that the same ability gives comes after.",
        )


def explain_ledges(game: PrintedGame) -> Iterator[Rule]:
    if any((a.push or a.pull) and a.crosses != "open" for a in game.abilities):
        yield "A ledge.", f"One pushed or pulled over it drops to the {game.place} below, unhurt."


def explain_pits(game: PrintedGame) -> Iterator[Rule]:
    edges = {id_ for regions in find_pit_edges(game.board).values() for id_ in regions}
    if edges and any(ability.push or ability.pull for ability in game.abilities):
        places = listed(sorted(map(game.region_title, edges)), _ALL)
        yield (
            "",
            f"From a {game.place} that touches a pit with a skull, the next step of a push or a "
            "pull may put an enemy in it, whatever the direction. It falls, even with a barrier. "
            f"These touch one: {places}.",
        )


def explain_packs(game: PrintedGame) -> Iterator[Rule]:
    if packs := find_health_packs(game.board):
        places = listed(sorted(f"{game.region_title(id_)} ({n})" for id_, n in packs.items()), _ALL)
        yield (
            "",
            "After step 2 of a turn, each of the owner’s characters at a pack heals by its number, "
            "up to full health, even if it stayed put. A pack is never used up. "
            f"They are at {places}.",
        )
