"""Panels in print."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from PIL import Image

import mapkit
from mapkit.edits.panels import change_panel
from mapkit.model import Crossing, Link, Print
from mapkit.render import printing
from mapkit.render.board import panel_frames as framing
from mapkit.render.board.board_scene import BoardScene
from mapkit.render.board.plan import Plan
from mapkit.render.scene import texts
from tests.storeys import stacked


@pytest.fixture
def board():
    """At a millimetre to a pixel. The main floor is an L, with room for the others in its bay."""
    floors = stacked(
        {"hall": (0, 0, 480, 150), "wing": (0, 150, 150, 470)},
        up={"loft": (0, 0, 150, 150)},
        down={"cellar": (350, 20, 450, 120)},
    )
    links = (Link(("hall", "loft"), Crossing.CLIMB, at=(150, 30)), Link(("cellar", "hall")))
    return replace(floors, size=(480, 470), links=links, print=Print(width=480))


def said(items):
    return [text.text.upper() for text in texts(items)]


@pytest.mark.parametrize("seed", range(4))
def test_panels_keep_their_scale_and_never_overlap(seed):
    rng = np.random.default_rng(seed)
    shapes = [
        (*corner, *corner + rng.uniform(40, 400, 2)) for corner in rng.uniform(0, 300, (4, 2))
    ]
    a, b, c, d = shapes
    board = stacked({"a": a}, up={"b": b}, down={"c": c}, top={"d": d})
    plan = Plan(replace(board, size=(700, 700)), 1400)
    for id_, shape in plan.shapes.items():
        assert shape.area == pytest.approx(4 * board.regions[id_].shape.area, 1e-3)
    titles = [shapely.box(*box) for box in framing.title_boxes(plan)]
    parts = [plan.shapes["a"], *framing.frames(plan), *titles]
    assert not any(one.intersects(other) for one, other in combinations(parts, 2))


def test_panels_are_packed_onto_fewer_sheets_than_a_row_takes(board):
    def sheets(board):
        return len(printing.tiling_of(printing.plate_of(board, "x"), "A4").layout.sheets)

    row = change_panel(change_panel(board, "up", at=(520, 0)), "down", at=(370, 0))
    assert sheets(board) < sheets(row)


def test_a_panel_prints_where_it_is_put_unless_that_is_on_another(board):
    assert Plan(change_panel(board, "up", at=(600, 40)), 480).shapes["loft"].bounds[:2] == (600, 40)
    wrong = change_panel(board, "up", at=(100, 0))
    shapes = Plan(wrong, 480).shapes
    assert shapes["loft"].disjoint(shapes["hall"])


def test_a_stair_has_one_letter_at_both_ends_where_it_is(board):
    drawing = BoardScene(Plan(board, 480))
    marks = {
        (label.region, *said([label.item])[:2]): label
        for label in drawing.labelling.labels
        if any(text.startswith("TO ") for text in said([label.item]))
    }
    ends = [
        ("loft", "A", "DROP"),
        ("hall", "A", "CLIMB"),
        ("hall", "B", "DOWN"),
        ("cellar", "B", "UP"),
    ]
    assert sorted(marks) == sorted(ends)
    assert said([marks["loft", "A", "DROP"].item])[2:] == ["TO HALL", "MAIN FLOOR"]
    x, y = drawing.plan.shapes["loft"].bounds[:2]
    for end, at in zip(ends, [(x + 150, y + 30), (150, 30), (400, 70)], strict=False):
        assert shapely.box(*marks[end].box).distance(shapely.Point(at)) < 5
    assert not any(label.leader for label in drawing.labelling.labels)
    assert {"MAIN FLOOR", "UP", "STOREY −1 · 1 FLOOR BELOW"} <= set(said(drawing.items))


def test_the_main_floor_is_outlined_where_it_lies_under_a_storey(board):
    plan = Plan(board, 480)
    ghost = list(framing.ghosts(Plan(change_panel(board, "up", storey=None), 480)))
    assert len(ghost) == 1, "a separate view has none"
    x, y = plan.shapes["loft"].bounds[:2]
    inner_corner = shapely.Point(x + 150, y + 150)
    assert next(framing.ghosts(plan)).distance(inner_corner) < 0.5


def test_each_panel_prints_on_its_own_picture(board, workspace):
    for name in ("red", "blue"):
        Image.new("RGB", (480, 470), name).save(workspace / f"{name}.png")
    board = replace(board, picture=workspace / "red.png", print=Print(480, background="full"))
    drawing = BoardScene(Plan(change_panel(board, "down", picture=workspace / "blue.png"), 480))
    proof, (left, top, right, _) = drawing.backdrop.proof, drawing.backdrop.picture.box
    scale = proof.width / (right - left)
    centres = {id_: shape.centroid for id_, shape in drawing.plan.shapes.items()}
    colours = {
        k: proof.getpixel(((c.x - left) * scale, (c.y - top) * scale)) for k, c in centres.items()
    }
    assert colours == dict.fromkeys(("hall", "wing", "loft"), (255, 0, 0)) | {"cellar": (0, 0, 255)}
    wrong = change_panel(board, "up", at=(100, 0))
    assert any("prints elsewhere" in line for line in mapkit.render_map(wrong, "x.svg").warnings)


def test_a_title_moves_off_a_seam_and_stays_by_its_own_panel(board):
    plan = Plan(board, 500)
    usual = framing.title_boxes(plan)
    x = (usual[0][0] + usual[0][2]) / 2
    seam = shapely.LineString([(x, usual[0][1] - 5), (x, usual[0][3] + 5)])
    drawing = BoardScene(plan, seams=(seam,))
    moved, (own, *others) = shapely.box(*drawing.title_boxes[0]), drawing.pieces[:3]
    assert not moved.intersects(seam) and drawing.inked.covers(moved)
    assert 0 < moved.distance(own) < min(shapely.distance(others, moved))
    assert drawing.title_boxes[1:] == usual[1:]
