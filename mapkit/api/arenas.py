"""A picture of several arenas: choosing one, or making each a map."""

from collections.abc import Sequence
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
from mapkit.progress import Progress, silent
from mapkit.tracing.arenas import arenas_of, spots_in_arenas
from mapkit.tracing.sources import screenshot_of


def find_arenas(board: Map) -> list[XY]:
    """A spot in each arena that the picture shows, in the order of their numbers."""
    return spots_in_arenas(screenshot_of(_unchosen(board)))


def chosen_arena(board: Map) -> int | None:
    """The one that a clue names, or else the one that the map's matches were played on."""
    spots = [clue.spot.coords[0] for clue in board.clues if clue.shows == "arena"]
    return _arena_at(board, spots[-1]) if spots else _played_arena(board)


def follow_match_arena(board: Map) -> Map:
    """The board with its matches' arena chosen, if it has several and none is."""
    is_open = all(clue.shows != "arena" for clue in board.clues)
    number = _played_arena(board) if is_open else None
    return choose_arena(board, number) if number and len(find_arenas(board)) > 1 else board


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
        first, others = save_other_arenas(document.board, document.path)
        document.save(first)
    return [document.path, *others]


def require_one_file(document: Document) -> None:
    if document.draft or has_panels(document.board):
        cause = "only a map file with one picture can be made into several"
        raise MapkitError(cause, "choose one arena by its number")


def save_other_arenas(
    board: Map, file: Path, progress: Progress = silent
) -> tuple[Map, list[Path]]:
    """The board of the first arena, and a new map beside `file` for each other."""
    maps = {path: choose_arena(copy, n) for n, path, copy in copies_for_arenas(board, file)}
    first = maps.pop(file)
    progress("Saving", 0, 1)
    for path, other in maps.items():
        Document.open_or_new(path).save(other)
    return first, list(maps)


def copies_for_arenas(board: Map, file: Path) -> list[tuple[int, Path, Map]]:
    """Each arena's number, the file that it will have, and the board under that one's name.

    Matches go with the arena that they were played on.
    """
    played, bare = _played_arena(board) or 1, replace(board, matches=None)
    copies = [(1, file, board if played == 1 else bare)]
    for number in range(2, len(find_arenas(board)) + 1):
        if (path := file.with_stem(f"{file.stem}_{number}")).exists():
            cause = f"there is a map called {path.name} already"
            raise MapkitError(cause, "rename or delete it, or choose one arena by its number")
        copy = board if number == played else bare
        copies.append((number, path, replace(copy, name=board.name and f"{board.name} {number}")))
    return copies


def _played_arena(board: Map) -> int | None:
    anchors = board.matches.anchors if board.matches and board.picture else ()
    arenas = {_arena_at(board, anchor[:2]) for anchor in anchors}
    return arenas.pop() if len(arenas) == 1 else None


def _arena_at(board: Map, spot: Sequence[float]) -> int:
    shot = screenshot_of(_unchosen(board))
    column, row = shot.pixel_at(*spot)
    return int(arenas_of(shot)[row, column])


def _unchosen(board: Map) -> Map:
    return replace(board, clues=tuple(clue for clue in board.clues if clue.shows != "arena"))
