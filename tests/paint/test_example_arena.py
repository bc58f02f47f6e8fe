"""Old Cistern, the example that was drawn from nothing."""

import mapkit
from tests.boards import ROOT

ARENA = ROOT / "maps" / "old_cistern.toml"


def test_it_is_clean_derived_and_its_own_mirror_image():
    board = mapkit.load(ARENA)
    assert (board.picture, len(board.pits), len(board.regions)) == (None, 1, 17)
    assert mapkit.lint_maps(ARENA).findings == []
    assert not mapkit.derive_map(board).changes
    assert not mapkit.diff_maps(board, mapkit.edits.mirror(board))["changed"]


def test_it_is_even_in_both_styles():
    assert mapkit.playtest_map(ARENA, games=600, cores=1)["verdict"]["kind"] == "even"
