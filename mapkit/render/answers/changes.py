"""Changes in play, drawn on the board before and after."""

from collections.abc import Iterator, Mapping

from mapkit.game.difference import Change, Kind, find_renames
from mapkit.geometry.shapes import repair_shape, roomiest
from mapkit.model import Map
from mapkit.render.answers.lines import line_between
from mapkit.render.overlays import Flag, Overlay, Trace, View
from mapkit.render.panels.layout import side_by_side

_GAINED, _LOST, _OTHER = "#009e73", "#d55e00", "#7b3fb5"
_MOST_LINES = 400
_CONSEQUENCES = (Kind.REACH, Kind.MODIFIER)
"""These follow from other changes, and drawing them too would bury their causes."""


def change_views(old: Map, new: Map, found: list[Change]) -> list[View]:
    old_ids = {after: before for before, after in find_renames(old, new).items()}
    old, new = side_by_side(old), side_by_side(new)
    lost = [c for c in found if c.kind != Kind.SIGHT or c.old != "hidden"]
    gained = [c for c in found if c.kind != Kind.SIGHT or c.new != "hidden"]
    before, after = [*_draw(old, old_ids, lost, _LOST)], [*_draw(new, {}, gained, _GAINED)]
    other = (_OTHER, "changed region or crossing")
    return [
        View(old, "Before", before, [(_LOST, "sight that is lost"), other]),
        View(new, "After", after, [(_GAINED, "sight that is gained"), other]),
    ]


def _draw(
    board: Map, ids: Mapping[str, str], found: list[Change], sight_colour: str
) -> Iterator[Overlay]:
    """Changed regions are outlined, since a wash would hide the tints that show elevation."""
    lines = 0
    changed: dict[str, None] = {}
    for change in found:
        own = [ids.get(id_, id_) for id_ in change.regions]
        if change.kind in (Kind.MOVE, Kind.RANGE, Kind.SIGHT):
            if not all(id_ in board.regions for id_ in own):
                continue
            if change.kind != Kind.SIGHT:
                yield Trace(line_between(board, own), _OTHER, weight=2)
            elif (lines := lines + 1) <= _MOST_LINES:
                yield Trace(line_between(board, own), sight_colour, dashed=True)
        elif change.kind not in _CONSEQUENCES:
            changed |= dict.fromkeys(id_ for id_ in own if id_ in board.regions)
        if change.kind == Kind.ELEVATION:
            region = board.regions[own[0]]
            (x, y), radius = roomiest(region.shape)
            yield Flag((x, y + 0.75 * radius), f"elevation {region.elevation}", _OTHER)
    for id_ in changed:
        yield Trace(repair_shape(board.regions[id_].shape), _OTHER, weight=2.4)
