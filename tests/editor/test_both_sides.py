"""On a symmetric board the editor mirrors what is drawn, but not what it reads from evidence."""

import mapkit
from mapkit import edits
from mapkit.editor.actions import perform
from mapkit.editor.session import Session
from mapkit.game.sight import Sightlines
from tests.boards import drawn


def test_a_wall_on_one_side_hides_nothing_on_the_other(workspace):
    board = edits.mirror(drawn("ab"), (200, 0, 200, 100))
    board = mapkit.derive_map(board, sight_from="geometry").board
    path = workspace / "maps" / "m.toml"
    mapkit.save(edits.draw_wall(board, [(100, 0), (100, 100)]), path)
    session = Session(path, workspace)
    perform(session, session.look()["scene"]["version"], "derive", {})
    board = mapkit.load(path)
    a, b, c, d = sorted(board.regions, key=lambda id_: board.regions[id_].shape.bounds)
    assert b not in Sightlines(board).sees(a)
    assert c in Sightlines(board).sees(d)
