"""The designer's word on what a picture shows outranks the tracer's guess."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from shapely import LineString, Point, box

import mapkit
from mapkit.api import clues
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.geometry.shapes import roomiest
from tests.boards import real_data

CANAL, POND, HOUSE = box(60, 250, 640, 330), box(480, 400, 560, 480), box(60, 130, 160, 250)
WHITE = (255, 255, 255)


def saved(picture, folder, name="picture.png"):
    picture.save(folder / name)
    return mapkit.Map(picture=folder / name, ledges=True)


def trace(board, **options):
    options.setdefault("count", None if "places" in options else 8)
    return mapkit.trace_map(board, source="colours", walls=True, replace=True, **options).board


def floor_of(board):
    return shapely.union_all([region.shape for region in board.regions.values()])


def region_at(board, x, y):
    return next(r.id for r in board.regions.values() if r.shape.intersects(Point(x, y)))


def sees(board, one, other):
    seen = Sightlines(mapkit.derive_map(board).board).sees(region_at(board, *one))
    return region_at(board, *other) in seen


def wall_at(board, x, y):
    return next((w for w in board.walls.values() if w.shape.dwithin(Point(x, y), 4)), None)


def overlap(a, b):
    return (a & b).area / (a | b).area


@pytest.fixture(scope="module")
def town(tmp_path_factory):
    """Striped water, outlined as walls are: a canal with a house on its bank, and a pond."""
    picture = Image.new("RGB", (800, 600), (35, 35, 35))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((60, 60, 740, 540), (150, 115, 85), WHITE, 3)
    pen.rectangle(HOUSE.bounds, (80, 70, 60), WHITE, 3)
    y, x = np.mgrid[:600, :800]
    water = np.where(((x + y) % 12 < 3)[..., None], (160, 210, 232), (105, 185, 220))
    for left, top, right, bottom in (map(int, shape.bounds) for shape in (CANAL, POND)):
        picture.paste(Image.fromarray(water[top:bottom, left:right].astype(np.uint8)), (left, top))
        pen.rectangle((left, top - 2, right, bottom), None, WHITE, 3)
    return saved(picture, tmp_path_factory.mktemp("town"))


@pytest.fixture(scope="module")
def flooded(town):
    return trace(town, count=12)


@pytest.mark.parametrize("when", ["before tracing", "afterwards"])
def test_one_click_makes_all_the_water_a_pit_that_sight_crosses(town, flooded, when):
    said = [("pit", 300, 290)]
    if when == "afterwards":
        board = mapkit.trace_map(flooded, clues=said).board
    else:
        board = trace(town, count=12, clues=said)
    assert not sees(flooded, (350, 220), (350, 360)) and sees(board, (350, 220), (350, 360))
    assert overlap(shapely.union_all([p.shape for p in board.pits.values()]), CANAL | POND) > 0.9
    assert (floor_of(board) & (CANAL | POND).buffer(-3)).area < 10  # A corner is rounded.
    assert wall_at(board, 110, 250) and not wall_at(board, 350, 250)
    rooms = [roomiest(region.shape)[1] for region in board.regions.values()]
    assert min(rooms) > 0.3 * np.median(rooms)


def test_a_clue_survives_tracing_again_and_can_be_undone(run, town):
    run("import", "picture", "m", town.picture)
    run("trace", "m", "--from", "colours", "--count", 8, "--walls")
    before = mapkit.load("m")
    assert "made 1 pit" in run("trace", "m", "--pit", "300,290,one").stderr
    run("undo", "m")
    assert mapkit.load("m") == before
    run("trace", "m", "--pit", "300,290,one")
    run("trace", "m", "--from", "colours", "--count", 10, "--walls", "--replace")
    board = mapkit.load("m")
    assert len(board.pits) == 1 and not wall_at(board, 350, 250)
    assert floor_of(board).contains(POND.centroid) and not floor_of(board).contains(CANAL.centroid)


def test_forgetting_a_clue_brings_back_the_ground_and_its_walls(flooded):
    board = clues.remove_clue(mapkit.trace_map(flooded, clues=[("pit", 300, 290)]).board, 0)
    assert not board.pits and wall_at(board, 350, 250)
    assert overlap(floor_of(board), floor_of(flooded)) > 0.97


def test_the_preview_is_what_the_click_takes(flooded):
    clue = clues.parse_clue(("outside", 300, 290))
    taken = floor_of(flooded) - floor_of(clues.add_clues(flooded, [clue])[0])
    assert overlap(clues.preview_clue(flooded, clue).area, taken) > 0.9


def test_a_place_is_floor_whatever_it_looks_like_and_places_are_kept(town):
    places = ["400,150,North", "300,450,South", "520,440,Ice"]
    board = trace(town, places=places, clues=[("pit", 300, 290)])
    assert overlap(board.regions["ice"].shape, POND) > 0.85 and len(board.pits) == 1
    assert list(trace(board, count=None).regions) == ["north", "south", "ice"]


@pytest.mark.parametrize("into", ["pit", "outside"])
def test_a_selection_stays_a_pit_or_outside_when_traced_again(flooded, into):
    wet = [r.id for r in flooded.regions.values() if (r.shape & CANAL).area > r.shape.area / 2]
    board = trace(clues.sink_regions(flooded, wet, into))
    assert (floor_of(board) & CANAL).area < 0.05 * CANAL.area
    assert (wall_at(board, 350, 250) is None) == (into == "pit")


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    """Three partitions: two thin white ones, a thick white one, and one in orange."""
    picture = Image.new("RGB", (800, 500), (35, 35, 35))
    pen = ImageDraw.Draw(picture)
    pen.rectangle((50, 50, 750, 450), (70, 90, 140), WHITE, 3)
    for x, colour, width in ((190, WHITE, 2), (330, WHITE, 2), (470, WHITE, 5), (610, "orange", 4)):
        pen.line((x, 50, x, 450), colour, width)
    spots = [(x, 250, name) for x, name in zip(range(120, 700, 140), "abcde", strict=True)]
    return trace(saved(picture, tmp_path_factory.mktemp("office")), places=spots)


def test_a_lines_meaning_changes_for_it_alone_or_for_all_drawn_alike(office):
    def windows(said):
        board = mapkit.trace_map(office, clues=[said]).board
        return [wall_at(board, x, 70).see_through for x in (190, 330, 470)]

    assert windows(("window", 190, 70)) == [True, True, False]
    assert windows(("window", 190, 70, "one")) == [True, False, False]
    boxed = trace(office, count=None, clues=[("nothing", 300, 60, 500, 440)])
    assert [bool(wall_at(boxed, x, 70)) for x in (190, 330, 470)] == [True, False, False]


def test_a_line_in_another_colour_is_read_once_it_is_pointed_at(office):
    board = mapkit.trace_map(office, clues=[("wall", 611, 200)]).board
    assert wall_at(office, 610, 200) is None
    assert (
        wall_at(board, 610, 200).shape.hausdorff_distance(LineString([(610, 50), (610, 450)])) < 6
    )


@pytest.mark.parametrize(("high", "raised"), [(170, "a"), (210, "b")])
def test_a_ledge_has_the_high_side_that_it_is_given(office, high, raised):
    board = mapkit.trace_map(office, clues=[("ledge", 190, 70, high, 70, "one")]).board
    for one in (board, trace(board, count=None)):
        assert wall_at(one, 190, 70) is None
        assert [id_ for id_ in "ab" if one.regions[id_].elevation] == [raised]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--pit 300", "is not a spot"),
        ("--outside nan,4", "is not a spot"),
        ("--pit 9000,5", "off the picture"),
        ("--pit 10,10", "no pit was found"),
        ("--nothing-at 400,150", "no line was found"),
        ("--wall-at 400,150", "no line was found"),
        ("--outside 0,0,800,600", "no floor would be left"),
        ("--from lines --pit 300,290", "only in tracing a screenshot"),
        ("--arena 2", "there is no arena 2"),
        ("--underpass 1,2,3", "is not an underpass"),
    ],
)
def test_a_clue_that_cannot_be_obeyed_is_refused(run, town, words, cause):
    run("import", "picture", "m", town.picture)
    assert cause in run("trace", "m", *words.split(), status=2).stderr
    assert not mapkit.load("m").clues


def test_a_dungeons_rooms_are_on_the_plain_side_of_its_hatched_walls(tmp_path):
    corners = [(80, 80), (480, 80), (80, 380), (480, 380)]
    rooms = [box(x, y, x + 160, y + 140) for x, y in corners]
    floor = shapely.union_all([*rooms, box(140, 130, 580, 470) - box(170, 160, 550, 440)])
    y, x = np.mgrid[:600, :720]
    is_rock = shapely.intersects_xy(floor.buffer(24) - floor, x, y)
    strokes = np.where((x // 16 + y // 16) % 2, x + y, x - y) % 5 == 0
    picture = Image.fromarray(np.where(is_rock & strokes, 60, 255).astype(np.uint8)).convert("RGB")
    for ring in shapely.get_rings(floor):
        ImageDraw.Draw(picture).line(list(ring.coords), "black", 3)
    places = [room.centroid.coords[0] for room in rooms]
    assert overlap(floor_of(trace(saved(picture, tmp_path), places=places)), floor) > 0.95


def test_a_labels_plate_over_a_solid_block_is_closed_by_one_click(tmp_path):
    picture, block = Image.new("RGBA", (700, 500)), (300, 140, 400, 360)
    pen = ImageDraw.Draw(picture)
    pen.rectangle((60, 60, 640, 440), (70, 60, 70, 255), WHITE, 2)
    pen.rectangle(block, (0, 0, 0, 0), WHITE, 2)
    label = Image.new("RGBA", picture.size)
    ImageDraw.Draw(label).rectangle((270, 236, 430, 264), (131, 131, 146, 169))
    ImageDraw.Draw(label).text((280, 241), "Narrow Passage West", "white", font_size=14)
    board = saved(Image.alpha_composite(picture, label), tmp_path)
    assert floor_of(trace(board)).contains(Point(350, 250))
    closed = floor_of(trace(board, clues=[("outside", 350, 250)]))
    assert not closed.intersects(box(*block).buffer(-8)) and closed.contains(Point(280, 250))


@pytest.mark.parametrize(
    ("ground", "ink", "said"),
    [
        ((0, 0, 0, 0), "black", []),
        ((0, 0, 0, 0), "white", []),
        ((0, 0, 0, 0), "magenta", [("wall", 99, 200)]),
    ],
)
def test_a_layer_of_walls_on_a_clear_ground_reads_as_on_paper(tmp_path, ground, ink, said):
    lines = [[(100, 100), (700, 100), (700, 500), (100, 500), (100, 100)], [(400, 100), (400, 280)]]
    picture = Image.new("RGBA", (800, 600), ground)
    for line in lines:
        ImageDraw.Draw(picture).line(line, ink, 4)
    board = trace(saved(picture, tmp_path), clues=said)
    walls = shapely.union_all([wall.shape for wall in board.walls.values()])
    assert walls.hausdorff_distance(shapely.MultiLineString(lines)) < 5
    assert overlap(floor_of(board), box(100, 100, 700, 500)) > 0.97


@pytest.fixture(scope="module")
def rounds(tmp_path_factory):
    picture = Image.new("RGB", (900, 400), (35, 35, 35))
    for left in (60, 340, 620):
        ImageDraw.Draw(picture).rectangle((left, 60, left + 220, 340), (150, 115, 85), WHITE, 3)
    return saved(picture, tmp_path_factory.mktemp("rounds"))


def test_separate_arenas_are_named_and_never_linked(rounds):
    traced = mapkit.trace_map(rounds, source="colours", count=9, walls=True)
    assert traced.board.links == () and any("separate arenas" in note for note in traced.notes)
    second = trace(trace(rounds, arena=3), arena=2)
    assert overlap(floor_of(second), box(340, 60, 560, 340)) > 0.95 and len(second.clues) == 1


def test_each_arena_becomes_a_map(run, rounds):
    run("import", "picture", "m", rounds.picture)
    run("trace", "m", "--from", "colours", "--count", 4, "--arena", "each")
    lefts = [floor_of(mapkit.load(name)).bounds[0] for name in ("m", "m_2", "m_3")]
    assert lefts == pytest.approx([60, 340, 620], abs=4)
    assert "already" in run("trace", "m", "--arena", "each", status=2).stderr


def test_one_click_on_rialtos_water_lets_the_quay_see_the_garden():
    board = mapkit.Map(picture=real_data("overwatch-overhead", "rialto.jpg"), ledges=True)
    traced = mapkit.trace_map(board, source="colours", count=40, walls=True, clues=["pit,700,1300"])
    board = traced.board
    water = [
        (1100, 250),
        (700, 1300),
        (1750, 1400),
        (400, 2100),
        (610, 2120),
        (930, 2130),
        (1220, 2170),
    ]
    assert not shapely.intersects_xy(floor_of(board), water).any()
    assert sees(board, (1100, 1120), (880, 1450))
    assert sum("beneath" in note for note in traced.notes) == 2
    again = trace(mapkit.trace_map(board, underpasses=["1000,958,993,1045"]).board, count=36)
    assert region_at(again, 993, 1060) in Graph(again).walks[region_at(again, 1000, 940)]


def test_cropping_moves_clues_with_the_picture(workspace, town):
    board = mapkit.import_picture(mapkit.Map(), town.picture).board
    board = replace(board, clues=(clues.parse_clue(("pit", 300, 290)),))
    (moved,) = mapkit.import_picture(board, crop=(50, 40, 800, 600)).board.clues
    assert moved.at == Point(250, 250)


def test_arenas_that_cannot_all_be_traced_leave_the_workspace_as_it_was(run, workspace, rounds):
    run("import", "picture", "m", rounds.picture)
    run("trace", "m", "--from", "colours", "--count", 6)
    before = mapkit.load("m")
    refused = run("trace", "m", "--from", "colours", "--arena", "each", status=2)
    assert "already has" in refused.stderr and mapkit.load("m") == before
    assert [path.name for path in workspace.glob("maps/*.toml")] == ["m.toml"]


def test_a_clue_in_one_arena_holds_in_each(run, rounds, tmp_path):
    picture = Image.open(rounds.picture)
    for left in (130, 410, 690):
        ImageDraw.Draw(picture).rectangle((left, 160, left + 80, 240), (40, 110, 190))
    run("import", "picture", "m", saved(picture, tmp_path).picture)
    run("trace", "m", "--from", "colours", "--count", 4, "--arena", "each", "--pit", "170,200")
    pits = [pit.shape for name in ("m", "m_2", "m_3") for pit in mapkit.load(name).pits.values()]
    assert [pit.centroid.x for pit in pits] == pytest.approx([170, 450, 730], abs=4)


@pytest.mark.parametrize(("typed", "span"), [("x\n2\n", (340, 560)), ("\n", (60, 840))])
def test_a_person_at_a_terminal_is_asked_which_arena(run, rounds, typed, span):
    run("import", "picture", "m", rounds.picture)
    keyboard, terminal = pytest.importorskip("pty").openpty()
    with os.fdopen(keyboard, "w") as keys, os.fdopen(terminal) as stdin:
        print(typed, end="", file=keys, flush=True)
        words = [sys.executable, "-m", "mapkit", "trace", "m", "--from", "colours", "--count", "6"]
        subprocess.run(words, stdin=stdin, capture_output=True, check=True, timeout=120)
    assert floor_of(mapkit.load("m")).bounds[::2] == pytest.approx(span, abs=4)


def test_a_clue_that_is_given_again_outranks_those_since(rounds):
    window, wall = ("window", 60, 150, "one"), ("wall", 60, 250, "one")
    board = trace(rounds)
    for clue, is_glass in ((window, True), (wall, False), (window, True)):
        board = mapkit.trace_map(board, clues=[clue]).board
        assert any(wall.see_through for wall in board.walls.values()) == is_glass
