"""Stages in the file, and through renames, cuts, merges and deletions."""

from dataclasses import replace
from random import Random

import pytest

from mapkit.api.maps import load, save
from mapkit.api.shapes import import_regions
from mapkit.edits.merging import merge_regions
from mapkit.edits.regions import delete_regions, rename_region
from mapkit.edits.shapes import cut_regions
from mapkit.edits.stages import redirect_stages, set_stages, stage_costs
from mapkit.errors import MapkitError
from mapkit.game.graph import Graph
from mapkit.game.paths import route
from mapkit.game.stages import broken_steps, stages_in_play
from mapkit.model import Mode, Stage
from tests.boards import ROOT, classed, drawn, mosaic

POINT = Stage(("b",), "Point", 8, opens=(("c", "d"),))
ROAD = Stage(("b", "c", "d"), spawns={"attack": "b"})
PLAIN = classed(drawn("abcde", a={"spawn": "attack"}, e={"spawn": "defend"}), cd="blocked")
BOARD = set_stages(PLAIN, [POINT, ROAD])
HEAD = "format = 1\n[hex]\ncolumns = 3\nrows = 1\n[regions.A1]\nspawn = 'Red'\n[mode]\n"


def test_stages_are_saved_changed_and_taken_out_with_comments_kept(tmp_path):
    file = tmp_path / "m.toml"
    save(BOARD, file)
    assert load(file).mode == Mode("attack", (POINT, ROAD))
    file.write_text(file.read_text().replace("turns = 8", "turns = 8  # tuned"))
    for stages in ([replace(POINT, turns=9), ROAD, POINT], [ROAD], [POINT], [ROAD, POINT], []):
        board = set_stages(load(file), stages)
        save(board, file)
        assert load(file).mode == board.mode
        assert "# tuned" in file.read_text()


def test_slips_are_read_as_meant(tmp_path):
    (tmp_path / "m.toml").write_text(
        HEAD + "attacker = 'RED'\n[[mode.stages]]\nroute = 'b1'\nopens = ['c1', 'b1']\n"
        "spawns = { red = 'b1', Blue = 'c1' }\n"
    )
    board = load(tmp_path / "m.toml")
    stage = Stage(("B1",), spawns={"Red": "B1", "Blue": "C1"}, opens=(("B1", "C1"),))
    assert board.mode == Mode("Red", (stage,))
    assert board.spawns == {"Blue": ["C1"], "Red": ["B1"]}


@pytest.mark.parametrize(
    ("text", "cause", "line"),
    [
        ("stages = []", "no stages", 9),
        ("[[mode.stages]]\nroute = []", "route is empty", 10),
        ("[[mode.stages]]\nroute = 'B1'\nturns = 0", "start at 0", 11),
        ("[[mode.stages]]\nroute = 'B1'\nturn = 3", 'unknown key "turn"', 11),
    ],
)
def test_a_mode_that_cannot_be_played_is_refused_at_its_line(tmp_path, text, cause, line):
    (tmp_path / "m.toml").write_text(f"{HEAD}attacker = 'Red'\n{text}\n")
    with pytest.raises(MapkitError, match=cause) as raised:
        load(tmp_path / "m.toml")
    assert raised.value.line == line


def test_losing_the_first_stage_never_starts_the_clock_at_0():
    mode = Mode("attack", (Stage(("b",), turns=9), Stage(("c",), turns=0)))
    assert redirect_stages(mode, {"b": ()}).stages == (Stage(("c",), turns=9),)


def test_a_rename_is_followed():
    point, road = rename_region(rename_region(BOARD, "b", "x"), "c", "y").mode.stages
    assert (point.route, point.opens) == (("x",), (("d", "y"),))
    assert (road.route, road.spawns) == (("x", "y", "d"), {"attack": "x"})


def cut_c(*path):
    left, top, right, bottom = BOARD.regions["c"].shape.bounds
    line = [(left + x * (right - left), top + y * (bottom - top)) for x, y in path]
    return cut_regions(BOARD, line, only=["c"])


def test_a_cut_across_the_road_makes_it_longer_and_the_door_stays_on_its_border():
    board = cut_c((0.3, -1), (0.3, 2))
    point, road = board.mode.stages
    assert (road.route, point.opens) == (("b", "c_2", "c", "d"), (("c", "d"),))
    assert stage_costs(BOARD, board) == ['The road of "Stage 2" has 4 regions, not 3.']


def test_a_cut_along_the_road_leaves_it_as_long_and_both_halves_of_the_door_open():
    point, road = cut_c((-1, 0.3), (2, 0.3)).mode.stages
    assert (road.route, point.opens) == (("b", "c", "d"), (("c", "d"), ("c_2", "d")))


def test_a_merge_shortens_the_road_and_says_so():
    board, notes = merge_regions(BOARD, ["c", "d"])
    assert [(s.route, s.opens) for s in board.mode.stages] == [(("b",), ()), (("b", "c"), ())]
    assert notes == ['"Point" opens 0 doors, not 1.', 'The road of "Stage 2" has 2 regions, not 3.']


def test_a_stage_goes_with_its_last_region():
    assert delete_regions(BOARD, ["b"]).mode.stages == (Stage(("c", "d")),)
    assert delete_regions(BOARD, ["b", "c", "d"]).mode is None


def test_the_frozen_map_is_read_whole():
    well = Stage(("well",), "The well", 9, opens=(("gate", "well"),))
    road = Stage(("well", "gate", "keep"), None, 12, {"attack": "well", "defend": "keep"})
    mode = load(ROOT / "tests" / "frozen" / "stages_format_1.toml").mode
    assert mode == Mode("attack", (well, road))


def test_importing_fewer_regions_says_what_it_cost_the_stages(tmp_path):
    square = '<rect id="{}" x="{}" width="100" height="100"/>'
    shapes = "".join(square.format(id_, 100 * n) for n, id_ in enumerate("abc"))
    file = tmp_path / "three.svg"
    file.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 500 100">{shapes}</svg>')
    imported = import_regions(BOARD, file, replace=True)
    assert 'The road of "Stage 2" has 2 regions, not 3.' in imported.notes


@pytest.mark.parametrize("seed", range(6))
def test_no_straight_cut_or_merge_breaks_a_road_or_leaves_a_name_dangling(seed):
    chance, board = Random(seed), mosaic(16, seed)
    road = tuple(route(Graph(board).walks, "r0", "r15"))
    board = set_stages(board, [Stage(road[:3]), Stage(road[2:], spawns={"attack": road[1]})])
    for _ in range(3):
        board = cut_regions(board, [(chance.uniform(50, 350), y) for y in (-50, 450)])
        board = merge_regions(board, chance.choice(Graph(board).edges).between)[0]
        first, second = stages = stages_in_play(board)
        assert first.stage.route[-1] == second.stage.route[0]
        assert all(set(now.stage.regions) <= board.regions.keys() for now in stages)
        assert [broken_steps(now) for now in stages] == [[], []]
