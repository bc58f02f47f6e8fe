"""Changes in play, drawn on the board before and after."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from mapkit.game.difference import Change, find_renames
from mapkit.game.stage_changes import StageChange
from mapkit.model import Map
from mapkit.render.answers.lines import line_between
from mapkit.render.overlays import Overlay, Trace, View, Wash
from mapkit.render.panels.layout import side_by_side

_GAINED, _LOST, _OTHER = "#009e73", "#d55e00", "#7b3fb5"
_MOST_LINES = 400


def change_views(
    old: Map, new: Map, found: list[Change], staged: Sequence[StageChange] = ()
) -> list[View]:
    old_ids = {after: before for before, after in find_renames(old, new).items()}
    old, new = side_by_side(old), side_by_side(new)
    lost = [c for c in found if c.kind != "sight" or c.old != "hidden"]
    gained = [c for c in found if c.kind != "sight" or c.new != "hidden"]
    touched = dict.fromkeys(id_ for change in staged for id_ in change.regions)
    before = [
        *_washes(old, (old_ids.get(id_, id_) for id_ in touched)),
        *_marks(old, old_ids, lost, _LOST),
    ]
    after = [*_washes(new, touched), *_marks(new, {}, gained, _GAINED)]
    other = (_OTHER, "changed region or crossing")
    return [
        View(old, "Before", before, [(_LOST, "sight that is lost"), other]),
        View(new, "After", after, [(_GAINED, "sight that is gained"), other]),
    ]


def _washes(board: Map, ids: Iterable[str]) -> list[Overlay]:
    return [Wash(board.regions[id_].shape, _OTHER, 0.4) for id_ in ids if id_ in board.regions]


def _marks(
    board: Map, ids: Mapping[str, str], found: list[Change], sight_colour: str
) -> Iterator[Overlay]:
    drawn = 0
    for change in found:
        own = [ids.get(id_, id_) for id_ in change.regions]
        if not all(id_ in board.regions for id_ in own):
            continue
        if len(own) == 1:
            yield Wash(board.regions[own[0]].shape, _OTHER, 0.4)
        elif change.kind in ("move", "range"):
            yield Trace(line_between(board, own), _OTHER, weight=2)
        elif change.kind == "sight" and drawn < _MOST_LINES:
            drawn += 1
            yield Trace(line_between(board, own), sight_colour, dashed=True)
