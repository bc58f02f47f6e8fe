"""Stages on the printed board and in its legend."""

from dataclasses import replace
from itertools import pairwise

import pytest
import shapely
from shapely import box

from mapkit.edits.stages import set_stages
from mapkit.model import Link, Map, Mode, Region, Stage
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.board.stage_marks import numeral
from mapkit.render.pages import legend
from mapkit.render.scene import Shape, texts
from tests.balance.table import field, hexes
from tests.boards import classed

STAGES = [
    Stage(("b",), "Well", 9, opens=(("c", "g"),)),
    Stage(("b", "c", "g", "f"), "Lane", 7, spawns={"attack": "e"}),
]
BOARD = set_stages(classed(field("abcd efgh", d={"tags": ("objective",)}), cg="blocked"), STAGES)


def scene_of(board):
    return BoardScene(Plan(board, 400))


def words_by_region(scene):
    found = {}
    for label in scene.labelling.labels:
        found.setdefault(label.region, []).extend(t.text for t in texts([label.item]) if t.text)
    return {id_: " ".join(words) for id_, words in found.items()}


def test_regions_name_their_stages_and_spawns_and_no_objective():
    said = words_by_region(scene_of(BOARD))
    assert "I: Well II: Lane" in said["b"]
    assert "end of II" in said["f"]
    assert [said[id_].split()[-2:] for id_ in "aeh"] == [
        ["ATTACK", "I"],
        ["ATTACK", "II"],
        ["DEFEND", "SPAWN"],
    ]
    assert "OBJECTIVE" not in said["d"]


@pytest.mark.parametrize(
    "board",
    [BOARD, set_stages(hexes("A1", "D4", columns=4, rows=4), [Stage(("C3", "B2", "B1", "C1"))])],
)
def test_an_arrow_crosses_each_border_of_the_road_and_points_onward(board):
    scene = scene_of(board)
    arrows = [item.geometry for item in scene.road.signs if isinstance(item, Shape)]
    for (a, b), arrow in zip(pairwise(board.mode.stages[-1].route), arrows, strict=True):
        corners = shapely.points(arrow.exterior.coords[:-1])
        tail, tip = shapely.MultiPoint([corners[0], corners[-1]]), corners[3]
        assert scene.plan.shapes[a].contains(tail) and scene.plan.shapes[b].contains(tip)


def test_no_label_covers_an_arrow_or_a_door():
    scene = scene_of(BOARD)
    signs = shapely.union_all(scene.road.obstacles)
    assert len(scene.road.obstacles) == 4
    assert not any(shapely.box(*label.box).intersects(signs) for label in scene.labelling.labels)


def test_a_step_through_a_link_says_where_the_road_goes_on():
    board = set_stages(replace(field("ab.cd"), links=(Link(("b", "c")),)), [Stage(("b", "c"))])
    assert "I on to c" in words_by_region(scene_of(board))["b"]


def test_the_legend_gives_each_stage_its_task_clock_and_spawns():
    entries = {entry.title: entry.meaning for entry in legend.entries(scene_of(BOARD))}
    assert entries["Stage I: Well"].startswith("Team attack must capture b. Start the clock at 9")
    assert entries["Stage II: Lane"] == (
        "Team attack must move the payload from b to f. Add 7 turns to the clock. "
        "Spawns: attack at e; defend at h."
    )
    assert {"Checkpoint", "Door", "Spawn"} <= entries.keys() and "Objective" not in entries


def test_a_stage_that_names_no_region_does_not_stop_the_print():
    stages = (Stage(("x", "b", "b", "y"), opens=(("x", "y"),)), Stage(("z",)))
    scene = scene_of(replace(BOARD, mode=Mode("nobody", stages)))
    assert scene.items and len(list(legend.entries(scene))) > 5


def test_numerals():
    assert [numeral(n) for n in (1, 4, 9, 14, 38)] == ["I", "IV", "IX", "XIV", "XXXVIII"]


@pytest.mark.parametrize("name", ["a very long name " * 30, "屋上" * 60, "W" * 200])
def test_a_long_name_stays_in_its_cell_of_the_legend(name):
    cells = legend.cells(scene_of(set_stages(BOARD, [Stage(("b",), name)])))
    assert {round(cell.width, 3) for cell in cells} == {legend.ENTRY}
    assert max(cell.height for cell in cells) < 40


def road_through(**shapes):
    regions = {id_: Region(id_, shape) for id_, shape in shapes.items()}
    return scene_of(set_stages(Map(regions=regions), [Stage(tuple(shapes))]))


def test_an_arrow_keeps_off_a_thin_arm_though_most_of_the_border_runs_along_it():
    arm = box(100, 0, 390, 3)
    scene = road_through(a=box(0, 0, 100, 100) | arm, b=box(100, 3, 400, 100))
    (arrow,) = scene.road.obstacles
    x, y = arrow.centroid.coords[0]
    assert x == pytest.approx(100, abs=2) and 10 < y < 95


def test_the_band_goes_round_a_corner_of_its_region_in_one_piece():
    horseshoe = box(100, 0, 300, 200) - box(130, 0, 270, 170)
    scene = road_through(a=box(0, 0, 100, 30), b=horseshoe, c=box(300, 0, 400, 30))
    band = scene.road.ground[0].geometry
    assert band.geom_type == "Polygon"
    assert band.intersects(box(190, 170, 210, 200))
