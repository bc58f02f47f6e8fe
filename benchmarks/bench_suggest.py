"""What a search for suggestions costs on a board of 50 regions, against a long playtest."""

from collections.abc import Iterator

from benchmarks.harness import Row, measure
from benchmarks.mirror_maps import mirror_map
from mapkit.api.playtest import playtest_map
from mapkit.api.suggest import suggest_edits
from mapkit.edits.regions import delete_regions, set_elevations
from mapkit.model import Map


def uneven_board() -> Map:
    """Two faults, so that the search also has to combine edits."""
    board = delete_regions(mirror_map(1, 11, 5), ["b1", "j1", "b5", "j5", "a5"])
    return set_elevations(board, dict.fromkeys(("e1", "e2", "e3", "e4", "e5"), 2))


def rows() -> Iterator[Row]:
    board = uneven_board()
    ours = measure(lambda: suggest_edits(board), repeat=1)
    theirs = measure(lambda: playtest_map(board, games=10_000).result.games, repeat=1)
    found = ours.answer
    yield Row(
        f"Suggest edits for a board of {len(board.regions)} regions",
        "a playtest of 10,000 games",
        ours,
        theirs,
        "1.5 times as long",
        bool(found.tried) and ours.seconds <= 1.5 * theirs.seconds,
        f"{len(found.suggestions)} suggestions from {found.tried} edits",
    )
