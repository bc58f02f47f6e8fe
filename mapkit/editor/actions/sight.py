"""Saying who sees whom, seeing what holds a pair against the level, and letting it go."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import Field

from mapkit.api.derive import derive_map, set_sight
from mapkit.api.held_sight import find_held_pairs, release_sight
from mapkit.api.query import query_map
from mapkit.api.terrain import find_hidden_by_undrawn
from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.scene import Json, lines_of
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.edits.regions import set_zones
from mapkit.files.document import Document
from mapkit.model import Map, pair

Budget = Annotated[int, Field(ge=0, le=999_999)]


class _Flip(NamedTuple):
    between: tuple[str, str]
    before: Map
    after: Map


_flips: dict[Path, list[_Flip]] = {}
"""Each map's flips since its sight last changed otherwise: renumbering cannot be reversed."""


@action("the flip")
def flip(document: Document, *, between: tuple[str, str]) -> EditResult:
    """Flipping a pair again gives the numbers and expectations that it had."""
    board = document.board
    board.kind.require("flip sight")
    a, b = (board.region(id_).id for id_ in between)
    run = _flips.get(document.path, [])
    run = run if run and _sight_of(run[-1].after) == _sight_of(board) else []
    place = next((i for i, old in enumerate(run) if pair(*old.between) == pair(a, b)), None)
    wanted = [(a, b)] if place is None else [later.between for later in run[place + 1 :]]
    if place is not None:
        board, run = _with_sight_of(run[place].before, board), run[:place]
    notes: list[str] = []
    for one, other in wanted:
        draft = document.changed(board)
        flipped, notes = set_sight(draft, one, other, other not in query_map(draft, one)["sees"])
        board, run = flipped, [*run, _Flip((one, other), board, flipped)]
    _flips[document.path] = run
    return board, notes


@action("releasing the pair")
def release(document: Document, *, between: tuple[str, str]) -> EditResult:
    return release_sight(require_in_workspace(document), *between)


def held(document: Document) -> Json:
    return {"pairs": [asdict(found) for found in find_held_pairs(require_in_workspace(document))]}


def undrawn(document: Document, *, region: str) -> Json:
    """The regions that only undrawn ground hides from this one."""
    return {"region": region, "hidden": find_hidden_by_undrawn(document.board, region)}


def hidden(document: Document, *, between: tuple[str, str]) -> Json:
    """Why the first region does not see the second."""
    from mapkit.api.sight_lines import explain_hidden

    found = explain_hidden(require_in_workspace(document).board, *between)
    return {
        "words": found.words,
        "clear": found.clear.round(1).tolist(),
        "stopped": found.stopped.round(1).tolist(),
        "stoppers": [line for shape in found.stoppers for line in lines_of(shape)],
    }


def fewer_zones(
    document: Document,
    *,
    repack: bool = False,
    max_zones: Budget | None = None,
    max_per_region: Budget | None = None,
) -> Json:
    """What renumbering would do to sight, before it is done."""
    changes = derive_map(
        require_in_workspace(document),
        only="zones",
        repack=repack,
        max_zones=max_zones,
        max_per_region=max_per_region,
    ).changes
    return {"gained": changes.sight_gained, "lost": changes.sight_lost}


def _sight_of(board: Map) -> object:
    zones = {r.id: (r.zones, "zones" in r.locked, r.vision_loss) for r in board.regions.values()}
    return zones, board.zone_names, board.expect, board.sight.from_


def _with_sight_of(old: Map, board: Map) -> Map:
    board = set_zones(board, {region.id: region.zones for region in old.regions.values()})
    sight = replace(board.sight, from_=old.sight.from_)
    return replace(board, expect=old.expect, zone_names=old.zone_names, sight=sight)
