"""Sight past Spires, drawn on the board."""

from collections.abc import Iterator
from itertools import permutations

import shapely

from mapkit.game.comparison import RULES, Comparison
from mapkit.game.hexes import grid_of
from mapkit.game.sight import spire_sight
from mapkit.game.spires import Outcome, Rule
from mapkit.model import Map
from mapkit.render.answers.lines import line_between, spot
from mapkit.render.overlays import Flag, Overlay, Trace, View, Wash

_COLOURS = {Outcome.CLEAR: "#009e73", Outcome.ROLL: "#e69f00", Outcome.BLOCKED: "#3b3f4a"}
_LINE = "#c2185b"


def sight_view(board: Map, attacker: str, defender: str | None, rule: Rule, title: str) -> View:
    """What one hex cannot surely see, with the line to another and the Spires that decide it."""
    sight, shapes = spire_sight(board, rule), grid_of(board).shapes
    overlays: list[Overlay] = [
        Wash(shapes[name], _COLOURS[Outcome(outcome)], 0.45)
        for name, outcome in zip(sight.names, sight.outcomes(attacker).tolist(), strict=True)
        if outcome != Outcome.CLEAR
    ]
    if defender and defender != attacker:
        outcome, deciding = sight.verdict(attacker, defender)
        word = "a roll" if outcome == Outcome.ROLL else outcome.word
        title += f": {attacker} to {defender} is {word}"
        overlays += [Trace(shapely.boundary(shapes[name]), _LINE, 1.6) for name in deciding]
        overlays.append(Trace(line_between(board, (attacker, defender)), _LINE, 1.2))
        overlays.append(Flag(spot(board, defender), defender, _COLOURS[outcome]))
    overlays.append(Flag(spot(board, attacker), attacker, _LINE))
    key = [(_COLOURS[o], f"{o.word} from {attacker}") for o in (Outcome.BLOCKED, Outcome.ROLL)]
    return View(board, title, overlays, key)


def comparison_views(board: Map, both: Comparison) -> Iterator[View]:
    """Two views side by side for each kind of difference, and for one-way sight."""
    for edge, line in permutations(reversed(Outcome), 2):
        if two := both.nearest(both.where(edge, line)):
            a, b = (both.names[index] for index in two)
            yield from (sight_view(board, a, b, rule, f"{rule.title()} rule") for rule in RULES)
    table = both.outcomes["edge"]
    starkest = table - table.T == Outcome.BLOCKED - Outcome.CLEAR
    if two := both.nearest(starkest) or both.nearest(both.one_way("edge")):
        a, b = (both.names[index] for index in two)
        yield sight_view(board, a, b, "edge", "Edge rule, there")
        yield sight_view(board, b, a, "edge", "Edge rule, back")
    elif not both.differing().any():
        yield View(board, "The two rules agree on every pair")
