"""The answer to a query, drawn on the board."""

from typing import TYPE_CHECKING, Any

import numpy as np
import shapely

from mapkit.model import Map
from mapkit.render.answers.hex_sight import sight_view
from mapkit.render.answers.lines import line_between, spot
from mapkit.render.overlays import Flag, Overlay, Trace, View, Wash
from mapkit.render.panels.layout import shift_of, side_by_side

if TYPE_CHECKING:
    from mapkit.derive.evidence import Evidence

_CLEAR, _BLOCKED, _WAY, _START = "#00a86b", "#d81b3c", "#7b3fb5", "#111111"


def answer_view(board: Map, answer: dict[str, Any], evidence: "Evidence | None") -> View:
    start, to = answer["region"], answer.get("to")
    if board.hex:
        rule = board.hex.sight
        return sight_view(board, start, to and to["region"], rule, f"{rule.title()} rule")
    board = side_by_side(board)
    return _pair_view(board, start, to, evidence) if to else _options_view(board, answer)


def _options_view(board: Map, answer: dict[str, Any]) -> View:
    regions, start = board.regions, answer["region"]
    overlays: list[Overlay] = [Wash(regions[id_].shape, _CLEAR, 0.35) for id_ in answer["sees"]]
    overlays += [Trace(regions[id_].shape, _WAY, 2) for id_ in answer["moves"]]
    overlays.append(Wash(regions[start].shape, _START, 0.35))
    overlays += [
        Flag(spot(board, id_), f"{target['modifier']:+}" if target["modifier"] else "0", _BLOCKED)
        for id_, target in answer["targets"].items()
    ]
    key = [(_WAY, "can move here"), (_CLEAR, "in sight"), (_BLOCKED, "in range: the modifier")]
    return View(board, f"From {regions[start].title}", overlays, key)


def _pair_view(board: Map, start: str, to: dict[str, Any], evidence: "Evidence | None") -> View:
    a, b = board.regions[start], board.regions[to["region"]]
    overlays: list[Overlay] = [Trace(region.shape, _START, 1.8) for region in (a, b)]
    title, key = f"{a.title} to {b.title}", []
    if evidence and to["exposure"] is not None:
        lines = evidence.lines_between(a.id, b.id)
        laid = lines.ends + np.array([shift_of(board, region.panel) for region in (a, b)])
        title += f": exposure {to['exposure']:.2f}"
        for colour, word, ends, opacity in (
            (_BLOCKED, "blocked", laid[~lines.clear], 0.25),
            (_CLEAR, "clear", laid[lines.clear], 0.45),
        ):
            overlays += [Trace(shapely.LineString(end), colour, 0.2, opacity) for end in ends]
            key.append((colour, f"{len(ends)} {word} lines"))
        # Exposure counts spots, not lines, so a few clear lines can make it high.
        for region, share in zip((a, b), lines.seeing, strict=True):
            key.append((_START, f"{share:.0%} of {region.title} sees the other"))
    if to["path"] and a is not b:
        overlays.append(Trace(line_between(board, to["path"]), _WAY, 1.2, dashed=True))
        key.append((_WAY, "the shortest way"))
    return View(board, title, overlays, key, survey=True)
