"""All that the page can be asked, worked out beforehand by the rules that `query` uses."""

from typing import Any

from mapkit.game.attacks import modifier_between
from mapkit.game.engine.arena import hits
from mapkit.game.graph import Graph, Steps
from mapkit.game.paths import distances
from mapkit.game.sight import Sightlines
from mapkit.game.stages import stages_in_play
from mapkit.model import Map
from mapkit.model.roster import Ability, Character, Rules

Json = dict[str, Any]
MOST_REGIONS = 1000
"""The page holds an answer for every pair."""
_MODIFIERS = range(-2, 3)


def board_answers(board: Map) -> Json:
    """Tables of [from][to], in the order of the regions. A count of −1 means that there is no way.

    `sight` is 0 for hidden, 1 for in sight, and 2 for in sight on a roll.
    """
    ids, sight = list(board.regions), Sightlines(board)

    def count(steps: Steps) -> list[list[int]]:
        rows = (distances(steps, [start]) for start in ids)
        return [[row.get(id_, -1) for id_ in ids] for row in rows]

    def seen_from(start: str) -> list[int]:
        sees, rolls = sight.sees(start) | {start}, sight.rolls(start)
        return [2 if id_ in rolls else int(id_ in sees) for id_ in ids]

    # Doors open as stages are won, so each stage that opens one has its own ways to move.
    boards = [("From the start", board)]
    for now in stages_in_play(board):
        if now.board != boards[-1][1]:
            boards.append((f"From stage {now.number}: {now.title}", now.board))
    graphs = [(title, Graph(one)) for title, one in boards]
    return {
        "sight": [seen_from(start) for start in ids],
        "modifier": [[modifier_between(board, start, id_) for id_ in ids] for start in ids],
        "stages": [
            {
                "title": title,
                "range": count(g.shots),
                "walker": count(g.walks),
                "climber": count(g.climbs),
            }
            for title, g in graphs
        ],
    }


def attacks_of(character: Character, rules: Rules) -> list[Json]:
    """Its abilities that strike enemies, weapon first, with the roll that each modifier asks.

    A weapon that it can hand itself comes last, and names the status that it needs.
    """
    named = [(ability.name, ability) for ability in character.abilities]
    own = {e.id for a in character.abilities for e in a.self_effects}
    own |= {e.id for a in character.abilities if a.target in ("self", "ally") for e in a.effects}
    named += [
        (f"{w.name} (with {e.title})", w) for e, w in character.swapped_weapons if e.id in own
    ]
    return [
        {
            "name": name,
            "range": character.range_of(ability),
            "needs": {str(change): _least_roll(ability, change, rules) for change in _MODIFIERS},
        }
        for name, ability in named
        if ability.target in ("enemy", "both")
    ]


def _least_roll(ability: Ability, modifier: int, rules: Rules) -> int | None:
    """0 if it needs no roll, and None if no roll is enough."""
    if ability.check is None:
        return 0
    rolls = range(1, rules.die + 1)
    return next((roll for roll in rolls if hits(roll, ability.check + modifier, rules)), None)
