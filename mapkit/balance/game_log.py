"""One game told turn by turn. The fields are the keys of `playtest --log --format json`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from mapkit.balance.plain_data import IF_GIVEN
from mapkit.errors import counted, listed
from mapkit.game.engine.contests import Ending
from mapkit.game.engine.events import (
    Began,
    Bonuses,
    Displaced,
    Dropped,
    Entered,
    Event,
    Fell,
    Held,
    Lingered,
    Moved,
    Overtime,
    PayloadMoved,
    Restored,
    Score,
    StageWon,
    Unseen,
    Used,
)
from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.game import Game
from mapkit.game.engine.state import GameState
from mapkit.model.stages import MOST_OVERTIME
from mapkit.model.theme import team_subject

_DISPLACED = {"dash": "dashes", "push": "is pushed", "pull": "is pulled"}


@dataclass(frozen=True)
class LoggedTurn:
    turn: int
    owner: str
    events: list[str]


@dataclass(frozen=True)
class GameLog:
    """`stages` has the names of those that were won. It is None on a map that has none."""

    name: str
    seed: int
    turns: list[LoggedTurn]
    winner: str | None
    ending: Ending
    held: dict[str, int]
    eliminations: dict[str, int]
    stages: list[str] | None = field(default=None, metadata=IF_GIVEN)
    team_names: dict[str, str] | None = field(default=None, metadata=IF_GIVEN)

    def team_subject(self, team: str) -> str:
        return team_subject((self.team_names or {}).get(team, team), team)


def tell_turns(game: GameState) -> list[LoggedTurn]:
    """A `logged` game so far, with a sentence for each of its events but a turn's beginning."""
    turns: list[LoggedTurn] = []
    for event, words in tell_events(game, game.events or ()):
        if isinstance(event, Began):
            turns.append(LoggedTurn(event.turn, game.arena.teams[event.owner], []))
        else:
            turns[-1].events.append(words)
    return turns


def tell_events(game: GameState, events: Iterable[Event]) -> Iterator[tuple[Event, str]]:
    """Each with its sentence. They must not begin between two targets of one ability."""
    use: list[Used] = []  # One use of an ability, on each of its targets so far.
    for event in events:
        if isinstance(event, Began):
            use = []
            yield event, ""
        elif isinstance(event, Score):
            yield event, _tell_score(game, event)
        elif isinstance(event, Used):
            use = [e for e in use if e.who is event.who and e.ability is event.ability]
            yield event, _tell_use(game, event, use)
            use.append(event)
        else:
            yield event, _tell_action(game, event)


def play_and_tell(game: Game, name: str = "", seed: int = 0) -> GameLog:
    """The game must be `logged`."""
    outcome, teams, mode = game.play(), game.arena.teams, game.arena.board.mode
    return GameLog(
        name,
        seed,
        tell_turns(game),
        winner=None if outcome.winner is None else teams[outcome.winner],
        ending=outcome.ending,
        held=dict(zip(teams, game.contest.held, strict=True)),
        eliminations=dict(zip(teams, game.eliminations, strict=True)),
        stages=mode.titles[: game.contest.stages_won] if mode else None,
        team_names=game.arena.board.team_names,
    )


def tell_damage(damage: int, bonuses: Bonuses) -> str:
    """Such as "4 (2, +1 Steadied, +1 Marked)"."""
    total = max(0, damage + sum(change for _, change in bonuses))
    parts = "".join(f", {change:+} {effect.title}" for effect, change in bonuses)
    return f"{total} ({damage}{parts})" if bonuses else str(damage)


def _tell_score(game: GameState, event: Score) -> str:
    regions, mode = game.arena.board.regions, game.arena.board.mode
    match event:
        case Held():
            team, goal = (
                _subject(game, game.arena.teams[event.team]),
                "point" if mode else "objective",
            )
            return f"{team} holds the {goal} ({counted(event.turns, 'turn')} so far)."
        case PayloadMoved():
            start, end = regions[event.start].title, regions[event.end].title
            return f"The payload moves from {start} to {end}."
        case Overtime():
            return f"The clock is out, but play goes on: overtime {event.turn} of {MOST_OVERTIME}."
        case StageWon():
            assert mode
            attacker = _subject(game, mode.attacker)
            won = f'{attacker} wins the stage "{mode.titles[event.stage]}".'
            is_last = event.stage + 1 == len(mode.stages)
            return won if is_last else f"{won} The clock has {counted(event.clock, 'turn')}."


def _tell_action(
    game: GameState,
    event: Entered | Moved | Displaced | Dropped | Fell | Unseen | Lingered | Restored,
) -> str:
    regions = game.arena.board.regions
    who = _name(game, event.who)
    match event:
        case Entered():
            return f"{who} enters at {regions[event.region].title}."
        case Moved():
            return f"{who} moves from {regions[event.start].title} to {regions[event.end].title}."
        case Displaced():
            start, end = regions[event.start].title, regions[event.end].title
            return f"{who} {_DISPLACED[event.how]} from {start} to {end}."
        case Dropped():
            return f'{who} {_DISPLACED[event.how]} into the pit "{event.pit}".'
        case Lingered():
            left = _health(event.who, event.health)
            if event.health > event.before:
                return f"{event.effect.title} heals {who} to {left}."
            if event.health == event.before:
                return f"{event.effect.title} wears at the barrier of {who}."
            return f"{event.effect.title} harms {who}, leaving {left}."
        case Restored():
            return f"{who} heals to {_health(event.who, event.health)} at the health pack."
        case Fell():
            return f"{who} falls in {regions[event.region].title}."
        case Unseen():
            use = _name_use(game, event)
            return f"{use}: rolls {event.roll} for sight, and cannot see past the Spire."


def _name_use(game: GameState, event: Used | Unseen) -> str:
    ability = event.ability
    is_alone = event.target is event.who and not ability.strikes_all
    on = "" if is_alone else f" on {_name(game, event.target)}"
    return f"{_name(game, event.who)} uses {ability.name}{on}"


def _tell_use(game: GameState, event: Used, earlier: list[Used]) -> str:
    """`earlier` has the other targets of the same use. What the user gains, it gains once."""
    use = _name_use(game, event)
    if earlier:
        use = f"The same {event.ability.name} reaches {_name(game, event.target)}"
    if any(other.hit for other in earlier):
        event = event._replace(ability=replace(event.ability, self_effects=()))
    roll = "" if event.roll is None else f"needs {event.needed}, rolls {event.roll}, "
    result = _result(event) if event.hit else "misses"
    return f"{use}: {roll}{result or 'hits'}." if roll or result else f"{use}."


def _result(event: Used) -> str:
    ability, parts = event.ability, []
    health = _health(event.target, event.health)
    if event.target.team == event.who.team:
        if ability.healing:
            parts.append(f"heals to {health}")
        if ability.cleanse:
            parts.append("cleanses")
        if ability.target == "both":
            ability = replace(ability, effects=())
    elif ability.damage:
        barrier = f" a barrier takes {event.absorbed}," if event.absorbed else ""
        dealt = f" for {tell_damage(ability.damage, event.bonuses)}" if event.bonuses else ""
        parts.append(f"hits{dealt},{barrier} leaving {health}")
    if ability.healing and ability.target == "enemy":
        parts.append(f"heals itself by up to {ability.healing}")
    for verb, effects in (("applies", ability.effects), ("gains", ability.self_effects)):
        if effects:
            parts.append(f"{verb} {listed(effect.title for effect in effects)}")
    return ", and ".join(parts)


def _health(fighter: Fighter, health: int) -> str:
    return f"{health} of {fighter.full_health} health"


def _name(game: GameState, fighter: Fighter) -> str:
    namesakes = [f for f in game.teams[fighter.team] if f.character.name == fighter.character.name]
    number = f" {namesakes.index(fighter) + 1}" if len(namesakes) > 1 else ""
    team = game.arena.board.team_title(game.arena.teams[fighter.team])
    return f"{fighter.character.name}{number} ({team})"


def _subject(game: GameState, team: str) -> str:
    return team_subject(game.arena.board.team_title(team), team)
