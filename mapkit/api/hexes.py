"""Making hex boards, and comparing their two rules of sight."""

from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypedDict, Unpack, overload

import numpy as np

from mapkit.api.maps import MapSource, Words, word_list, working_on
from mapkit.edits.hexes import set_spires
from mapkit.errors import MapkitError
from mapkit.files.workspace import Where
from mapkit.game.comparison import RULES, Comparison, Pairs
from mapkit.game.spires import Outcome, Rule
from mapkit.model import Hex, Map, limits


class _HexOptions(TypedDict, total=False):
    columns: int | None
    rows: int | None
    radius: int | None
    orientation: Literal["flat", "pointy"]
    sight: Rule
    spires: Words
    picture: Path | str | None


@overload
def new_hex_map(map_file: Where, **options: Unpack[_HexOptions]) -> Path: ...
@overload
def new_hex_map(map_file: Map, **options: Unpack[_HexOptions]) -> Map: ...
def new_hex_map(
    map_file: MapSource,
    *,
    columns: int | None = None,
    rows: int | None = None,
    radius: int | None = None,
    orientation: Literal["flat", "pointy"] = "flat",
    sight: Rule = "edge",
    spires: Words = (),
    picture: Path | str | None = None,
) -> Path | Map:
    """Make a hex board, over a picture if one is given or the map has one.

    It returns the map's path, or given a `Map`, the new `Map`.
    """
    with working_on(map_file, create=True) as document:
        if document.board.regions:
            raise MapkitError("this map already has regions", "choose another name")
        layout = Hex(columns, rows, radius, orientation, sight)
        board = set_spires(
            document.changed(replace(document.board, hex=layout)).board, word_list(spires)
        )
        if picture:
            from mapkit.api.pictures import with_picture

            board, *_ = with_picture(document.path, board, [Path(picture)])
        saved = document.save(board)
    return saved.board if saved.draft else saved.path


def compare_hex_rules(
    map_file: MapSource,
    *,
    spires: Words | None = None,
    picture: Path | str | None = None,
    lists: bool = True,
) -> dict[str, Any]:
    """Both rules on every ordered pair, as `mapkit hex compare --format json` gives them.

    `spires` tries another layout. `picture` draws an example of each way in which they differ.
    Without `lists` it gives only counts and examples, which a board of any size allows.
    """
    with working_on(map_file) as document:
        board = document.board if spires is None else set_spires(document.board, word_list(spires))
        both = Comparison.of(board)
        answer = {"name": document.title} | _counts(both) | (_lists(both) if lists else {})
        if picture:
            from mapkit.api.views import save_views
            from mapkit.render.answers.hex_sight import comparison_views

            save_views(Path(picture), list(comparison_views(board, both)), columns=2)
    return answer


def _counts(both: Comparison) -> dict[str, Any]:
    def summed(pairs: Pairs, rule: Rule | None = None) -> dict[str, Any]:
        two = both.nearest(pairs)
        return {"pairs": int(np.count_nonzero(pairs)), "example": two and _pair(both, *two, rule)}

    return {
        "hexes": len(both.names),
        "pairs": len(both.names) * (len(both.names) - 1),
        "counts": [
            {"edge": edge.word, "line": line.word} | summed(both.where(edge, line))
            for edge in Outcome
            for line in Outcome
        ],
        "one_way_counts": {rule: summed(both.one_way(rule), rule) for rule in RULES},
    }


def _lists(both: Comparison) -> dict[str, Any]:
    def listing(pairs: Pairs, rule: Rule | None = None) -> list[dict[str, str]]:
        hint = "ask for text, which counts them and gives examples"
        limits.within(int(np.count_nonzero(pairs)), limits.LISTED_PAIRS, "pairs to list", hint)
        return [_pair(both, a, b, rule) for a, b in np.argwhere(pairs).tolist()]

    return {
        "differ": listing(both.differing()),
        "one_way": {rule: listing(both.one_way(rule), rule) for rule in RULES},
    }


def _pair(both: Comparison, a: int, b: int, rule: Rule | None) -> dict[str, str]:
    """Two hexes, with the outcome by each rule, or there and back by one."""
    tables = both.outcomes
    if rule:
        outcomes = {"there": tables[rule][a, b], "back": tables[rule][b, a]}
    else:
        outcomes = {name: tables[name][a, b] for name in RULES}
    words = {key: Outcome(int(outcome)).word for key, outcome in outcomes.items()}
    return {"from": both.names[a], "to": both.names[b]} | words
