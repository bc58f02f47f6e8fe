"""One game as a row of pictures: where everybody stood after each turn, and what they did."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from mapkit.api.maps import MapSource, working_on
from mapkit.api.playtest import make_arena
from mapkit.balance.bots.styles import DIRECT, STYLES
from mapkit.balance.game_log import LoggedTurn, play_and_tell
from mapkit.balance.series import new_game
from mapkit.errors import MapkitError, listed
from mapkit.files.workspace import Where
from mapkit.game.engine.contests import Ending
from mapkit.game.engine.events import Displaced, Event, Fell, Moved, Unseen, Used
from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.game import Game


@dataclass(frozen=True)
class Piece:
    """A fighter at the end of a turn. One that has fallen has no health, and lies where it fell."""

    name: str
    team: str
    region: str
    health: int
    full_health: int


@dataclass(frozen=True)
class Deed:
    """Something that a turn's story tells. `who` and `target` are places among the pieces."""

    words: str
    kind: Literal["move", "hit", "miss", "help", "fall", "other"] = "other"
    who: int | None = None
    target: int | None = None
    start: str | None = None


@dataclass(frozen=True)
class Frame:
    """`goals` are the regions to be fought over next: the objective, the point or the payload."""

    turn: int
    owner: str
    deeds: list[Deed]
    pieces: list[Piece]
    goals: list[str]


@dataclass(frozen=True)
class Replay:
    seed: int
    frames: list[Frame]
    winner: str | None
    ending: Ending


def replay_game(
    map_file: MapSource, *, roster: Where | None = None, seed: int = 0, style: str = DIRECT
) -> Replay:
    """The first game of a seed. In the direct `style`, it is the one that `log_game` tells."""
    if style not in STYLES:
        raise MapkitError(f'there is no style "{style}"', f"use {listed(STYLES, joiner='or')}")
    with working_on(map_file) as document:
        arena = make_arena(document.board, roster)
    # The same game twice: once to its end for the words, and once a turn at a time.
    told, stepped = (new_game(arena, seed, 0, [STYLES[style]] * 2, logged=True) for _ in range(2))
    log = play_and_tell(told)
    return Replay(seed, list(_play_frames(stepped, log.turns)), log.winner, log.ending)


def _play_frames(game: Game, turns: Sequence[LoggedTurn]) -> Iterator[Frame]:
    fighters, teams = game.fighters, game.arena.teams
    assert game.events is not None
    for turn in turns:
        game.events.clear()
        game.play_turn()
        _began, *events = game.events
        deeds = [_deed(*two, fighters) for two in zip(events, turn.events, strict=True)]
        pieces = [
            Piece(f.character.name, teams[f.team], f.region, f.health, f.full_health)
            for f in fighters
        ]
        yield Frame(turn.turn, turn.owner, deeds, pieces, list(game.contest.goals))


def _deed(event: Event, words: str, fighters: list[Fighter]) -> Deed:
    place = fighters.index
    match event:
        case Moved() | Displaced():
            return Deed(words, "move", place(event.who), start=event.start)
        case Fell():
            return Deed(words, "fall", place(event.who))
        case Used() if event.hit and event.who.team == event.target.team:
            return Deed(words, "help", place(event.who), place(event.target))
        case Used() if event.hit:
            return Deed(words, "hit", place(event.who), place(event.target))
        case Used() | Unseen():
            return Deed(words, "miss", place(event.who), place(event.target))
    return Deed(words)
