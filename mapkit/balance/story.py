"""One game told turn by turn."""

from typing import Any

from mapkit.balance.engine import Game
from mapkit.balance.events import Began, Entered, Fell, Held, Moved, Unseen, Used
from mapkit.balance.fighter import Fighter
from mapkit.errors import counted, listed


def told(game: Game) -> dict[str, Any]:
    """Play a game, and give it as the plain data of `playtest --log --format json`."""
    outcome, teams = game.play(), game.arena.teams
    turns: list[dict[str, Any]] = []
    for event in game.events:
        if isinstance(event, Began):
            turns.append({"turn": event.turn, "owner": teams[event.owner], "events": []})
        else:
            turns[-1]["events"].append(_sentence(game, event))
    return {
        "turns": turns,
        "winner": None if outcome.winner is None else teams[outcome.winner],
        "ending": outcome.ending,
        "held": dict(zip(teams, game.held, strict=True)),
        "eliminations": dict(zip(teams, game.eliminations, strict=True)),
    }


def _sentence(game: Game, event: Entered | Moved | Unseen | Used | Fell | Held) -> str:
    regions = game.arena.board.regions
    if isinstance(event, Held):
        team = game.arena.teams[event.team]
        return f"{team} holds the objective ({counted(event.turns, 'turn')} so far)."
    who = _name(game, event.who)
    match event:
        case Entered():
            return f"{who} enters at {regions[event.region].title}."
        case Moved():
            return f"{who} moves from {regions[event.start].title} to {regions[event.end].title}."
        case Fell():
            return f"{who} falls in {regions[event.region].title}."
    use = f"{who} uses {event.ability.name}"
    if event.target is not event.who:
        use += f" on {_name(game, event.target)}"
    if isinstance(event, Unseen):
        return f"{use}: rolls {event.roll} for sight, and cannot see past the Spire."
    roll = "" if event.roll is None else f"needs {event.needed}, rolls {event.roll}, "
    return f"{use}: {roll}{_result(event) if event.hit else 'misses'}."


def _result(event: Used) -> str:
    ability, parts = event.ability, []
    if ability.damage or (ability.healing and ability.target != "enemy"):
        verb = "hits, leaving" if ability.damage else "heals to"
        parts.append(f"{verb} {event.health} of {event.target.character.health} health")
    if ability.healing and ability.target == "enemy":
        parts.append(f"heals itself by up to {ability.healing}")
    for verb, effects in (("applies", ability.effects), ("gains", ability.self_effects)):
        if effects:
            parts.append(f"{verb} {listed(effect.id for effect in effects)}")
    return ", and ".join(parts)


def _name(game: Game, fighter: Fighter) -> str:
    namesakes = [f for f in game.teams[fighter.team] if f.character.name == fighter.character.name]
    number = f" {namesakes.index(fighter) + 1}" if len(namesakes) > 1 else ""
    return f"{fighter.character.name}{number} ({game.arena.teams[fighter.team]})"
