"""Correcting the tracer: what the picture shows, which arena is meant, and underpasses."""

from typing import Annotated, Literal

import shapely
from pydantic import Field

from mapkit.editor import jobs
from mapkit.editor.actions.registry import EditResult, action
from mapkit.editor.arguments import Spot
from mapkit.editor.one_panel import on_panel
from mapkit.editor.scene import Json, lines_of
from mapkit.editor.workspace_bounds import require_in_workspace
from mapkit.edits import underpasses, walls
from mapkit.errors import listed
from mapkit.files.document import Document
from mapkit.game.underpasses import find_underpass
from mapkit.model import Clue, Link, Map
from mapkit.model.clues import Shown

Spots = Annotated[list[Spot], Field(min_length=1, max_length=2)]
"""A click, or the two ends of a drag."""


def _read_clue(shows: Shown, spots: Spots, alike: bool) -> Clue:
    from mapkit.api.clues import parse_clue

    return parse_clue([shows, *(n for spot in spots for n in spot), *([] if alike else ["one"])])


@action("the correction", mirrored=False)
@on_panel
def clue(document: Document, *, shows: Shown, spots: Spots, alike: bool) -> EditResult:
    from mapkit.api import clues

    old, said = require_in_workspace(document).board, _read_clue(shows, spots, alike)
    new, notes = (
        clues.mean_line(old, said) if said.is_about_a_line else clues.add_clues(old, [said])
    )
    return new, [*clues.describe_corrections(old, new), *notes]


@action("forgetting the correction", mirrored=False)
@on_panel
def forget_clue(document: Document, *, index: int) -> EditResult:
    from mapkit.api.clues import describe_corrections, remove_clue

    board = remove_clue(require_in_workspace(document).board, index)
    return board, describe_corrections(document.board, board)


@action("taking the regions out of play")
@on_panel
def sink(document: Document, *, ids: list[str], into: Literal["pit", "outside"]) -> Map:
    from mapkit.api.clues import sink_regions

    return sink_regions(require_in_workspace(document).board, ids, into)


@action("the window")
def see_through(document: Document, *, wall: str, present: bool) -> Map:
    return walls.set_see_through(document.board, wall, present)


@action("choosing the arena", mirrored=False)
@on_panel
def arena(document: Document, *, number: int) -> Map:
    from mapkit.api.arenas import choose_arena

    return choose_arena(require_in_workspace(document).board, number)


@action("making each arena a map")
def split_arenas(document: Document) -> EditResult:
    from mapkit.api.arenas import save_other_arenas

    board = require_in_workspace(document).board
    first, paths = save_other_arenas(board, document.path, jobs.report)
    jobs.run_to_the_end()
    made = f"This map has arena 1. The others are {listed(path.stem for path in paths)}."
    return first, [made]


@action("the underpass")
@on_panel
def underpass(document: Document, *, start: Spot, end: Spot) -> EditResult:
    from mapkit.api.clues import describe_corrections

    board = underpasses.add_underpass(document.board, start, end)
    return board, describe_corrections(document.board, board)


@on_panel
def clue_reach(document: Document, *, shows: Shown, spots: Spots, alike: bool) -> Json:
    """What a click would take."""
    from mapkit.api.clues import preview_clue

    reach = preview_clue(require_in_workspace(document).board, _read_clue(shows, spots, alike))
    return {"area": lines_of(reach.area), "lines": [lines_of(line)[0] for line in reach.lines]}


@on_panel
def reading(document: Document) -> Json:
    """The clues, and the lines of the picture that are no walls, which the board does not show."""
    from mapkit.api.clues import lines_read

    board = require_in_workspace(document).board
    lines = lines_read(board)
    return {
        "clues": [
            {"shows": c.shows, "alike": c.alike, "at": c.spot.coords[0], "high": c.high}
            for c in board.clues
        ],
        "ledges": lines_of(shapely.MultiLineString(lines.ledges)),
        "ignored": lines_of(shapely.MultiLineString(lines.ignored)),
    }


@on_panel
def arenas(document: Document) -> Json:
    """A spot in each arena, if there are several, and the number of the chosen one."""
    from mapkit.api.arenas import chosen_arena, find_arenas

    spots = find_arenas(require_in_workspace(document).board)
    return {"spots": spots if len(spots) > 1 else [], "chosen": chosen_arena(document.board)}


@on_panel
def underpass_offers(document: Document) -> Json:
    """The ground of each underpass, and of each that seems to be missing, with its two ends."""
    board, offers = document.board, []
    for two, line in underpasses.suggest_underpasses(board).items():
        if found := find_underpass(board, Link(two, under=line)):
            offers.append(
                {"ends": lines_of(line)[0], "lines": lines_of(found.area), "between": two}
            )
    made = (find_underpass(board, link) for link in board.links)
    return {"offers": offers, "made": [lines_of(found.area)[0] for found in made if found]}
