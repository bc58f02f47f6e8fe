"""Making hex boards, and comparing their two rules of sight."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

import shapely

from mapkit.api.maps import working_on
from mapkit.api.views import line_between, save_views, spot
from mapkit.edits.hexes import set_spires
from mapkit.errors import MapkitError
from mapkit.files.workspace import Where
from mapkit.game.comparison import RULES, Comparison
from mapkit.game.hexes import grid_of
from mapkit.game.sight import spire_sight
from mapkit.game.spires import Outcome, Rule
from mapkit.model import Hex, Map
from mapkit.render.overlays import Flag, Overlay, Trace, View, Wash

_COLOURS = {Outcome.CLEAR: "#009e73", Outcome.ROLL: "#e69f00", Outcome.BLOCKED: "#3b3f4a"}
_LINE = "#c2185b"


def new_hex_map(
    map_file: Where,
    *,
    columns: int | None = None,
    rows: int | None = None,
    radius: int | None = None,
    orientation: Literal["flat", "pointy"] = "flat",
    sight: Rule = "edge",
    spires: Sequence[str] = (),
    picture: Path | str | None = None,
) -> Path:
    """Make a hex board, over a picture if one is given or the map has one, and return its path."""
    with working_on(map_file, create=True) as document:
        if document.board.regions:
            raise MapkitError("this map already has regions", "choose another name")
        layout = Hex(columns, rows, radius, orientation, sight)
        board = set_spires(document.changed(replace(document.board, hex=layout)).board, spires)
        if picture:
            from mapkit.api.pictures import with_picture

            board, _ = with_picture(document.path, board, [Path(picture)])
        return document.save(board).path


def compare_hex_rules(
    map_file: Where, *, spires: Sequence[str] | None = None, picture: Path | str | None = None
) -> dict[str, Any]:
    """Both rules on every ordered pair, as `mapkit hex compare --format json` gives them.

    `spires` tries another layout. `picture` draws an example of each way in which they differ.
    """
    with working_on(map_file) as document:
        board = document.board if spires is None else set_spires(document.board, spires)
        both = Comparison.of(board)
        if picture:
            save_views(Path(picture), list(_examples(board, both)), columns=2)
    return {
        "name": document.title,
        "hexes": len(both.names),
        "pairs": len(both.names) * (len(both.names) - 1),
        "counts": [
            {"edge": edge.word, "line": line.word, "pairs": both.count(edge, line)}
            for edge in Outcome
            for line in Outcome
        ],
        "differ": [
            {"from": a, "to": b, "edge": edge.word, "line": line.word}
            for a, b, edge, line in both.differing()
        ],
        "one_way": {
            rule: [
                {"from": a, "to": b, "there": there.word, "back": back.word}
                for a, b, there, back in both.one_way(rule)
            ]
            for rule in RULES
        },
    }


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
        title = (
            f"{title}: {attacker} to {defender} is {'a ' * (outcome == Outcome.ROLL)}{outcome.word}"
        )
        overlays += [Trace(shapely.boundary(shapes[name]), _LINE, 1.6) for name in deciding]
        overlays.append(Trace(line_between(board, (attacker, defender)), _LINE, 1.2))
        overlays.append(Flag(spot(board, defender), defender, _COLOURS[outcome]))
    overlays.append(Flag(spot(board, attacker), attacker, _LINE))
    key = [(_COLOURS[o], f"{o.word} from {attacker}") for o in (Outcome.BLOCKED, Outcome.ROLL)]
    return View(board, title, overlays, key)


def _examples(board: Map, both: Comparison) -> Iterator[View]:
    """Two views side by side for each kind of difference, and for one-way sight."""
    centres = grid_of(board).centres

    def length(found: tuple[str, str, Outcome, Outcome]) -> float:
        return round(math.dist(centres[found[0]], centres[found[1]]), 3)

    kinds: dict[tuple[Outcome, Outcome], tuple[str, str, Outcome, Outcome]] = {}
    for found in both.differing():
        kinds[found[2:]] = min(kinds.get(found[2:], found), found, key=length)
    for _, (a, b, _, _) in sorted(kinds.items(), reverse=True):
        yield from (sight_view(board, a, b, rule, f"{rule.title()} rule") for rule in RULES)
    if one_way := min(
        both.one_way("edge"), key=lambda f: (-abs(f[2] - f[3]), length(f)), default=None
    ):
        a, b = one_way[:2]
        yield sight_view(board, a, b, "edge", "Edge rule, there")
        yield sight_view(board, b, a, "edge", "Edge rule, back")
    elif not kinds:
        yield View(board, "The two rules agree on every pair")
