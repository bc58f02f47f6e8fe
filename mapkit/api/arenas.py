"""A picture of several arenas: choosing one, or making each a map."""

from dataclasses import replace
from pathlib import Path

from shapely import Point

from mapkit.api.clues import add_clues
from mapkit.api.maps import MapSource, working_on
from mapkit.errors import MapkitError, counted
from mapkit.files.document import Document
from mapkit.geometry.shapes import XY
from mapkit.model import Clue, Map
from mapkit.model.panels import has_panels
from mapkit.tracing.arenas import arenas_of, spots_in_arenas
from mapkit.tracing.sources import screenshot_of


def find_arenas(board: Map) -> list[XY]:
    """A spot in each arena that the picture shows, in the order of their numbers."""
    return spots_in_arenas(screenshot_of(_unchosen(board)))


def chosen_arena(board: Map) -> int | None:
    spots = [clue.spot for clue in board.clues if clue.shows == "arena"]
    if not spots:
        return None
    shot = screenshot_of(_unchosen(board))
    column, row = shot.pixel_at(spots[-1].x, spots[-1].y)
    return int(arenas_of(shot)[row, column])


def open_question(board: Map) -> list[XY]:
    """The arenas, if there are several and none has been chosen."""
    spots = [] if not board.picture or chosen_arena(board) else find_arenas(board)
    return spots if len(spots) > 1 else []


def choose_arena(board: Map, number: int) -> Map:
    """The board with one arena, counted from 1, in place of any that was chosen before."""
    spots = find_arenas(board)
    if not 1 <= number <= len(spots):
        hint = f"the picture shows {counted(len(spots), 'arena')}, counted from 1"
        raise MapkitError(f"there is no arena {number}", hint)
    return add_clues(board, [Clue(Point(spots[number - 1]), "arena")], fill=False)[0]


def split_arenas(map_file: MapSource) -> list[Path]:
    """Keep the first arena in a map, and make NAME_2, NAME_3 … for the others. Gives every path."""
    with working_on(map_file) as document:
        require_one_file(document)
        first, others = document.path, save_other_arenas(document.board, document.path)
        document.save(choose_arena(document.board, 1))
    return [first, *others]


def require_one_file(document: Document) -> None:
    if document.draft or has_panels(document.board):
        cause = "only a map file with one picture can be made into several"
        raise MapkitError(cause, "choose one arena by its number")


def save_other_arenas(board: Map, file: Path) -> list[Path]:
    """A new map beside `file` for each arena but the first."""
    others = {path: choose_arena(copy, n) for n, path, copy in copies_for_arenas(board, file)[1:]}
    for path, other in others.items():
        Document.open_or_new(path).save(other)
    return list(others)


def copies_for_arenas(board: Map, file: Path) -> list[tuple[int, Path, Map]]:
    """Each arena's number, the file that it will have, and the board under that one's name."""
    copies = [(1, file, board)]
    for number in range(2, len(find_arenas(board)) + 1):
        if (path := file.with_stem(f"{file.stem}_{number}")).exists():
            cause = f"there is a map called {path.name} already"
            raise MapkitError(cause, "rename or delete it, or choose one arena by its number")
        copies.append((number, path, replace(board, name=board.name and f"{board.name} {number}")))
    return copies


def _unchosen(board: Map) -> Map:
    return replace(board, clues=tuple(clue for clue in board.clues if clue.shows != "arena"))
