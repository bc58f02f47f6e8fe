"""Making hex boards, and comparing their two rules of sight."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal

from mapkit.api.maps import working_on
from mapkit.edits.hexes import set_spires
from mapkit.errors import MapkitError
from mapkit.files.workspace import Where
from mapkit.game.comparison import RULES, Comparison
from mapkit.game.spires import Outcome, Rule
from mapkit.model import Hex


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
            from mapkit.api.hex_views import comparison_views
            from mapkit.api.views import save_views

            save_views(Path(picture), list(comparison_views(board, both)), columns=2)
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
