"""Choosing among the regions that a fighter could end in, for any style of play."""

from collections.abc import Callable, Hashable
from math import inf
from operator import itemgetter
from typing import Any

from mapkit.balance.bots.chance import Chance
from mapkit.balance.bots.situation import Situation
from mapkit.game.engine.fighter import Fighter
from mapkit.game.engine.routes import NEARBY_ANSWERS
from mapkit.game.engine.state import GameState

_EXPOSED = 0.6
"""What it costs, in weapon hits, to stand in fire that would take all of a fighter's health."""

Option = tuple[float, str, dict[str, float]]
"""A region's worth on an empty board, its id, and the odds of shots from it.

It is a plain tuple, which Python unpacks faster than a named one.
"""
Rater = Callable[[GameState, Fighter, list[str], Any], list[Option]]
"""A style's way to rate regions for a purpose, such as a goal to go to."""
_Moves = tuple[list[Option], dict[str, float]]
"""A fighter's moves, best first, and the best odds that any of them gives on each region."""


def rate_under_fire(seen: Situation, fighter: Fighter, options: list[Option]) -> list[float]:
    """What each is worth, with its best shot and less the fire that it draws."""
    marks, caution = seen.marks(fighter).items(), _EXPOSED / fighter.full_health
    return [
        worth
        + max((odds.get(there, 0.0) * value for there, value in marks), default=0.0)
        - caution * seen.threat.get(region, 0.0)
        for worth, region, odds in options
    ]


def choose_move(
    seen: Situation,
    fighter: Fighter,
    rate: Rater,
    purpose: Hashable,
    chance: Chance,
    whim: float,
    shyness: float = 0.0,
) -> str:
    """The best move by `rate_under_fire` and a whim. `shyness` is a further cost of any fire.

    Options come best first, so most go untried.
    """
    game, weapon = seen.game, fighter.weapon
    key = fighter.region, fighter.movement, fighter.climber, weapon.reach, weapon.check, purpose
    known: dict[Hashable, _Moves] = game.contest.routes.notes[rate]
    options, best_odds = known.get(key) or _list_moves(game, fighter, rate, purpose, known, key)
    marks, best_shot = [], 0.0
    for there, value in seen.marks(fighter).items():
        if there in best_odds:
            marks.append((there, value))
            if best_odds[there] * value > best_shot:
                best_shot = best_odds[there] * value
    threat, caution = seen.threat, _EXPOSED / fighter.full_health
    best, most, hopeless = fighter.region, -inf, -inf
    for worth, region, odds in options:
        if worth < hopeless:
            break
        if region in threat:
            worth -= shyness + caution * threat[region]
            if worth < hopeless:
                continue
        worth += whim * chance()
        if worth + best_shot > most:
            shot = 0.0
            for there, value in marks:
                if there in odds and odds[there] * value > shot:
                    shot = odds[there] * value
            if worth + shot > most:
                best, most = region, worth + shot
                hopeless = most - best_shot - whim
    return best


def _list_moves(
    game: GameState,
    fighter: Fighter,
    rate: Rater,
    purpose: Hashable,
    known: dict[Hashable, _Moves],
    key: tuple[Hashable, ...],
) -> _Moves:
    if len(known) >= NEARBY_ANSWERS:
        known.clear()
    options = sorted(rate(game, fighter, game.moves(fighter), purpose), key=itemgetter(0))[::-1]
    mover = key[:-1]  # Its best odds are the same for every purpose.
    found = options, known[mover][1] if mover in known else _best_odds(options)
    if not game.rules.enemies_block:  # Then its moves hang on where the enemies are.
        known[key] = known[mover] = found
    return found


def _best_odds(options: list[Option]) -> dict[str, float]:
    best: dict[str, float] = {}
    for _, _, table in options:
        for region, odds in table.items():
            if region not in best or odds > best[region]:
                best[region] = odds
    return best
