"""Where a lopsided game is decided, and what to try there when no small edit helps."""

from collections import Counter
from collections.abc import Iterable

from mapkit.balance.series import Tally
from mapkit.errors import listed
from mapkit.game.engine.arena import Arena
from mapkit.model import Mode
from mapkit.model.theme import team_subject

_FEWEST_GAMES = 20
"""Of a stage that fewer games reach, little can be said."""
_MOST_NAMED = 3


def advise_larger_change(arena: Arena, tallies: Iterable[Tally], loser: int) -> str:
    """The games of every style count together."""
    tally = Tally()
    for style in tallies:
        tally.add(style)
    if mode := arena.board.mode:
        return _advise_on_stages(arena, mode, tally, loser)
    return _advise_on_ground(arena, tally, loser)


def _advise_on_stages(arena: Arena, mode: Mode, tally: Tally, loser: int) -> str:
    attacker = arena.teams.index(mode.attacker)
    attack, defence = _name_team(arena, attacker), _name_team(arena, 1 - attacker)
    stops = _measure_stops(tally, len(mode.stages))
    hardest, *others = sorted(stops, key=lambda stage: -stops[stage])
    if loser != attacker:
        return (
            f"No stage stops {attack} in more than {stops[hardest]:.0%} of the games that reach it."
            f' Try several changes at once: fewer turns, above all in "{mode.titles[0]}", as spare'
            f" ones carry on; a nearer spawn for {defence}; a farther one for {attack}."
        )
    first, *later = sorted([hardest, *(n for n in others[: _MOST_NAMED - 1] if stops[n] > 0.5)])
    where = (
        f'"{mode.titles[first]}" stops {attack} in {stops[first]:.0%} of the games that reach it'
    )
    if later:
        where += ", and " + ", ".join(f'"{mode.titles[n]}" in {stops[n]:.0%}' for n in later)
    has_road = any(not mode.stages[n].is_point for n in (first, *later))
    return (
        f"{where}. Try several changes there at once: a nearer spawn for {attack}, a farther one"
        f" for {defence}, more turns{', a shorter road' if has_road else ''}."
    )


def _measure_stops(tally: Tally, stages: int) -> dict[int, float]:
    """For each stage, from 0, the share of the games that reach it which also end in it."""
    stops, reached = {}, tally.games
    for stage in range(stages):
        if stage and reached < _FEWEST_GAMES:
            break
        stops[stage] = tally.stages_won[stage] / reached
        reached -= tally.stages_won[stage]
    return stops


def _advise_on_ground(arena: Arena, tally: Tally, loser: int) -> str:
    behind, ahead = _name_team(arena, loser), _name_team(arena, 1 - loser)
    kills = Counter({id_: n for (team, id_), n in sorted(tally.kills.items()) if team != loser})
    goal = "the objective" if arena.board.objectives else "the fight"
    way = f"a shorter way to {goal} for {behind}"
    if not kills:
        return f"No kill by {ahead} decides it. Try {way}."
    best = dict(kills.most_common(2))
    places = listed([f'"{arena.board.regions[id_].title}"' for id_ in best])
    return (
        f"Of the kills by {ahead}, {sum(best.values()) / kills.total():.0%} are made from {places}."
        f" Try several changes at once: less height or sight there, another way in, {way}."
    )


def _name_team(arena: Arena, team: int) -> str:
    return team_subject(arena.board.team_title(arena.teams[team]), arena.teams[team])
