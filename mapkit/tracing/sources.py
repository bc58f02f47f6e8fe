"""Tracing a board from one of its three sources."""

from dataclasses import replace
from pathlib import Path

from mapkit.derive.doors import open_borders
from mapkit.derive.evidence import Evidence
from mapkit.derive.ledge_crossings import crossings_from_ledges
from mapkit.edits.regions import set_elevations
from mapkit.errors import MapkitError
from mapkit.files.heightmaps import read_heights
from mapkit.files.pictures import board_size, open_picture
from mapkit.game.graph import border_entries
from mapkit.geometry.widths import gap_width, sliver_width
from mapkit.hints import advise
from mapkit.model import Crossing, Map
from mapkit.progress import Progress
from mapkit.tracing.clues import obey_clues
from mapkit.tracing.colours import ground_of_picture
from mapkit.tracing.draft import Draft, with_draft
from mapkit.tracing.heights import ground_of_heights
from mapkit.tracing.lines import draft_from_lines
from mapkit.tracing.match_floors import follow_floors, raise_decks
from mapkit.tracing.raised import raise_ringed
from mapkit.tracing.screenshot import Screenshot, read_screenshot
from mapkit.tracing.split import Wanted, split
from mapkit.tracing.traced_walls import solid_ground, stopping_lines


def from_lines(board: Map, progress: Progress) -> Map:
    draft = draft_from_lines(open_picture(_picture_path(board)), board_size(board), progress)
    if not draft.areas:
        hint = "draw each region's outline all the way round; for a screenshot, " + advise(
            "trace-from", source="colours"
        )
        raise MapkitError("the picture has no closed outline", hint)
    board = with_draft(board, draft)
    return _lock_read_crossings(board)


def _lock_read_crossings(board: Map) -> Map:
    """Lock what the drawing says of each border, where `ledges` would say otherwise or might."""
    entries, derived = border_entries(board), crossings_from_ledges(board)
    ramps = [two for two, c in derived.items() if c is not Crossing.OPEN and two not in entries]
    board = replace(board, borders=tuple(replace(b, locked=("crossing",)) for b in board.borders))
    return open_borders(board, ramps)


def from_colours(board: Map, count: int, progress: Progress, *, raising: bool = False) -> Map:
    """With `raising`, the ground that the picture's ledges ring gets elevation 1."""
    shot = screenshot_of(board)
    ground = ground_of_picture(shot, count, stopping_lines(board, shot.lines), solid_ground(board))
    floors, decks = follow_floors(ground, board)
    board = _with_split(board, split(floors, _choose_region_size(board, count), progress))
    # The only borders classed are cracks of background, which stop sight as wider gaps do.
    board = replace(board, borders=tuple(replace(b, opaque=True) for b in board.borders))
    if raising:
        board = raise_decks(raise_ringed(board, ground, board.regions), ground, decks)
    return board


def screenshot_of(board: Map) -> Screenshot:
    """The board's picture, as its clues correct it."""
    return obey_clues(guess_of(board), board.clues)


def guess_of(board: Map) -> Screenshot:
    return read_screenshot(_picture_path(board), board_size(board))


def pin_of(board: Map) -> float:
    """A pin's diameter in pixels. It is 0 if the board will be printed large enough for any."""
    width = board.print.width
    return board.print.pin * board_size(board)[0] / width if width else 0


def from_heightmap(board: Map, count: int, progress: Progress) -> tuple[Map, float]:
    """The board, and the share of the ground that was left out as scenery.

    The heights that the regions were cut at are kept in the map, or derive might pick others.
    """
    heights = read_heights(board)
    assert board.heightmap
    ground, cuts, scenery = ground_of_heights(heights, board.heightmap, board_size(board), count)
    board = replace(board, heightmap=replace(board.heightmap, levels=cuts))
    # Whether a crack in the heights is a wall or a drop is for derive to say.
    board = _with_split(
        board, Draft(split(ground, _choose_region_size(board, count), progress).areas)
    )
    return set_elevations(board, Evidence(board, progress).elevations), scenery


def _picture_path(board: Map) -> Path:
    if board.picture is None:
        hint = (
            advise("trace-from", source="heightmap")
            if board.heightmap
            else advise("add-file", what="picture")
        )
        raise MapkitError("this map has no picture to trace", hint)
    return board.picture


def _choose_region_size(board: Map, count: int) -> Wanted:
    pin = max(pin_of(board), sliver_width(board.tolerance))
    return Wanted(count, pin / 2, gap_width(board.tolerance))


def _with_split(board: Map, draft: Draft) -> Map:
    if not draft.areas:
        hint = "use a larger picture; if it is drawn as outlines, " + advise(
            "trace-from", source="lines"
        )
        hint = advise("room-for-pins") if board.print.width else hint
        raise MapkitError("no part of the level has room for a pin", hint)
    return with_draft(board, draft)
