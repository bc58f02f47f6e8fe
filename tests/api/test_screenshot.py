"""A board from a screenshot alone: walls, doors, places, cover and ledges."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw
from shapely import LineString, Point, box

import mapkit
from mapkit.api import places, screenshot, terrain
from mapkit.api.maps import load
from mapkit.edits import painting, shapes, walls
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.geometry.shapes import roomiest
from mapkit.model import Link, Map, Region
from tests.boards import ROOT, real_data
from tests.overheads import draw_overhead
from tests.storeys import stacked

LEVEL, VAULT, ROOF = box(100, 100, 900, 900), box(100, 100, 350, 350), box(600, 600, 780, 780)
PARTITION = [LineString([(350, 350), (600, 350)]), LineString([(660, 350), (900, 350)])]
SPOTS = {"Vault": (220, 220), "Hall": (600, 200), "West": (250, 600), "East": (820, 470)}
SPOTS["Roof"] = (690, 690)
PLACES = [(*spot, name) for name, spot in SPOTS.items()]


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """A shut vault, a hall with one doorway, and a yard with a roof that dashes ring."""
    vault = LineString([(350, 100), (350, 350), (100, 350)])
    drawn = draw_overhead(
        LEVEL, [LEVEL.exterior, vault, *PARTITION], [ROOF.exterior], 1000, width=2.5
    )
    file = tmp_path_factory.mktemp("overhead") / "level.png"
    drawn.picture.save(file)
    return Map(picture=file)


@pytest.fixture(scope="module")
def traced(bare):
    return mapkit.trace_map(replace(bare, ledges=True), source="colours", places=PLACES, walls=True)


def overlap(a, b):
    return (a & b).area / (a | b).area


def colours(board):
    return {edge.between: edge.crossing.colour for edge in Graph(board).edges}


def test_regions_grow_from_places_and_stop_at_walls_and_ledges(traced):
    regions = traced.board.regions
    assert [region.name for region in regions.values()] == list(SPOTS)
    for id_, room in (("vault", VAULT), ("roof", ROOF), ("hall", box(350, 100, 900, 350))):
        assert overlap(regions[id_].shape, room) > 0.96
    assert [id_ for id_, region in regions.items() if region.elevation] == ["roof"]
    assert overlap(shapely.union_all([r.shape for r in regions.values()]), LEVEL) > 0.98


def test_a_shut_room_gets_one_door_which_is_named_and_a_roof_gets_none(traced):
    (door,) = traced.doors
    assert "vault" in door and any("Vault" in note for note in traced.notes)
    found = colours(mapkit.derive_map(traced.board).board)
    assert sorted(c for two, c in found.items() if "vault" in two) == ["black", "red"]
    assert {c for two, c in found.items() if "roof" in two} == {"blue"}


def test_walled_in_ground_with_no_place_is_left_out_and_named(bare):
    result = mapkit.trace_map(bare, source="colours", places=PLACES[1:])
    assert not any(r.shape.intersects(VAULT.buffer(-5)) for r in result.board.regions.values())
    assert any("has no place, at (2" in note for note in result.notes)


def test_a_counted_draft_keeps_to_the_same_lines(bare):
    board = mapkit.trace_map(bare, source="colours", count=12).board
    assert not board.walls and not any(region.elevation for region in board.regions.values())
    for region in board.regions.values():
        for room in (VAULT, ROOF):
            assert not 0.03 < (region.shape & room).area / region.shape.area < 0.97


def test_a_border_follows_a_strong_edge_far_from_halfway(tmp_path):
    picture = Image.new("RGB", (1100, 700), "#202020")
    ImageDraw.Draw(picture).rectangle((100, 100, 349, 599), "#a06030")
    ImageDraw.Draw(picture).rectangle((350, 100, 999, 599), "#3070a0")
    picture.save(tmp_path / "two.png")
    board = Map(picture=tmp_path / "two.png")
    board = mapkit.trace_map(board, source="colours", places=["200,350", "900,350"]).board
    assert overlap(board.regions["r1"].shape, box(100, 100, 350, 600)) > 0.95


@pytest.mark.parametrize("width", [2, 7])
def test_a_plans_level_is_what_its_walls_enclose(tmp_path, width):
    picture = Image.new("RGB", (1200, 800), "white")
    outline = [(500, 150), (150, 150), (150, 650), (1050, 650), (1050, 150), (550, 150)]
    ImageDraw.Draw(picture).line(outline, "black", width)
    ImageDraw.Draw(picture).line([(700, 150), (700, 650)], "black", width)
    picture.save(tmp_path / "plan.png")
    board = Map(picture=tmp_path / "plan.png")
    board = mapkit.trace_map(board, source="colours", places=["300,400", "900,400"]).board
    assert overlap(board.regions["r1"].shape, box(150, 150, 700, 650)) > 0.97
    assert overlap(board.regions["r2"].shape, box(700, 150, 1050, 650)) > 0.97


def test_tracing_walls_again_keeps_regions_and_the_designers_walls(traced):
    board = walls.draw_wall(traced.board, [(150, 800), (300, 800)])
    board = walls.cut_door(board, (750, 350), (800, 350))
    own = {id_: wall for id_, wall in board.walls.items() if not wall.traced}
    again = mapkit.trace_map(board, walls=True)
    assert len(own) == 2 and own.items() <= again.board.walls.items()
    assert again.board.regions == board.regions and again.regions == ()
    assert len(again.board.walls) == len(board.walls)
    assert not any(w.shape.dwithin(Point(775, 350), 10) for w in again.board.walls.values())
    assert Sightlines(mapkit.derive_map(again.board).board).sees("vault") == {"hall"}


def test_a_place_redraws_only_its_neighbours_and_leaves_no_gap(traced):
    board = traced.board
    added, _ = places.add_place(board, [(250, 820), (450, 820)], "Road")
    moved = places.move_place(added, "road", [(200, 450)])
    removed = places.move_place(moved, "road", None)
    assert added.regions["road"].shape.contains(LineString([(250, 820), (450, 820)]))
    assert moved.regions["road"].shape.contains(Point(200, 450))
    assert not moved.regions["road"].shape.contains(Point(450, 820))
    assert list(removed.regions) == list(board.regions)
    whole = sum(region.shape.area for region in board.regions.values())
    for later in (added, moved, removed):
        shapes = [region.shape for region in later.regions.values()]
        assert shapely.union_all(shapes).area == pytest.approx(whole, rel=0.002)
        assert shapely.area(shapes).sum() == pytest.approx(whole, rel=0.002)
        for id_ in ("vault", "hall", "roof"):
            assert later.regions[id_].shape.hausdorff_distance(board.regions[id_].shape) < 0.2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--from colours --place 5,5000", "does not reach (5, 5000)"),
        ("--from colours --place 300,600 --place 300,600", "too close"),
        ("--from colours --place 300", "is not a place"),
        ("--from colours --place nan,4", "is not a place"),
        ("--from colours --place 300,600 --count 4", "the places decide"),
        ("--place 300,600", "only from a screenshot"),
        ("--from lines --walls", "not from a drawn board"),
        ("", "to trace"),
    ],
)
def test_a_request_that_cannot_be_met_is_refused(run, bare, words, cause):
    run("import", "picture", "m", bare.picture)
    assert cause in run("trace", "m", *words.split(), status=2).stderr
    assert not load("m").regions


def test_a_roof_stays_over_the_ground_that_a_new_place_takes(traced):
    roof = [(130, 780), (230, 780), (230, 870), (130, 870)]
    board, _ = places.add_place(shapes.draw_region(traced.board, roof, "over"), [(180, 820)], "Den")
    assert board.regions["region_1"].over == ("den",)


def test_ground_that_no_place_takes_over_is_named(bare):
    doorless = mapkit.trace_map(bare, source="colours", places=PLACES).board

    def notes(id_):
        return places.describe_lost_ground(doorless, places.move_place(doorless, id_, None), id_)

    assert "Vault" in notes("vault")[0] and notes("east") == []


def test_odd_places_are_met_or_refused_plainly(bare):
    far = mapkit.trace_map(bare, source="colours", places=["250,500,900000000,500"]).board
    assert far.regions["r1"].shape.contains(Point(700, 500))
    with pytest.raises(mapkit.MapkitError, match="is not a place"):
        mapkit.trace_map(bare, source="colours", places=(250, 600))
    with pytest.raises(mapkit.MapkitError, match="no ground"):
        places.add_place(walls.draw_cover(bare, box(0, 0, 1000, 1000), None), [(250, 600)])


def test_islands_are_linked_where_they_come_closest_and_each_link_is_named():
    spans = {"a": (0, 100), "b": (100, 200), "far": (500, 600), "near": (250, 350)}
    board = Map(regions={k: Region(k, box(x, 0, to, 100)) for k, (x, to) in spans.items()})
    linked, _, (note,) = screenshot.add_doors(board, ramps=True, links=True)
    assert {link.between for link in linked.links} == {("b", "near"), ("far", "near")}
    assert "b – near, far – near" in note
    assert screenshot.add_doors(linked, ramps=True, links=True) == (linked, [], [])


def test_a_room_that_stairs_reach_needs_no_door():
    rooms = {"a": (0, 0, 200, 300), "b": (200, 0, 400, 300)}
    board = replace(stacked(rooms, up={"loft": (0, 0, 400, 300)}), ledges=True, links=())
    board = terrain.follow_ledges(board, walls.draw_wall(board, [(200, 0), (200, 300)]))
    assert colours(screenshot.add_missing_doors(board, None)[0])["a", "b"] == "black"
    stairs = replace(board, links=(Link(("a", "loft")), Link(("b", "loft"))))
    assert screenshot.add_missing_doors(stairs, None) == (stairs, [])


def test_undrawn_ground_is_blamed_only_where_no_wall_would_stop_sight():
    spans = {"a": (0, 100), "b": (150, 250)}
    board = Map(regions={k: Region(k, box(x, 0, to, 100)) for k, (x, to) in spans.items()})
    walled = walls.draw_wall(board, [(125, -50), (125, 150)])
    said = [" ".join(mapkit.derive_map(one).remarks) for one in (board, walled)]
    assert ["counts as a wall" in words for words in said] == [True, False]


def test_marking_a_blind_region_drops_only_the_number_that_is_its_alone():
    zones = {"c00": (1,), "c01": (2, 3), "c02": (2,)}
    board = open_field()
    board = replace(
        board, regions={k: replace(board.regions[k], zones=z) for k, z in zones.items()}
    )
    marked = painting.mark_vision_loss(board, ["c00", "c01"]).regions.values()
    assert [(r.vision_loss, r.zones) for r in marked] == [(True, ()), (True, (2,)), (False, (2,))]


def test_a_wall_is_measured_along_borders_and_not_along_the_boards_edge():
    board = walls.draw_wall(open_field(), [(0, 0), (100, 0), (100, 50)])
    assert terrain.measure_wall(board, "wall_1") == {("c00", "c10"): pytest.approx(0.5, abs=0.05)}


def open_field():
    cells = [(x, y) for x in range(3) for y in range(3)]
    boxes = {f"c{x}{y}": box(100 * x, 100 * y, 100 * x + 100, 100 * y + 100) for x, y in cells}
    return Map(regions={id_: Region(id_, shape) for id_, shape in boxes.items()}, ledges=True)


def test_too_little_evidence_is_said_until_there_is_cover():
    def verdicts(board):
        derived = mapkit.derive_map(board)
        rules = [finding.rule for finding in mapkit.lint_maps([derived.board]).findings]
        return "too little" in " ".join(derived.remarks), "little-evidence" in rules

    assert verdicts(open_field()) == (True, True)
    rock = [(90, 90), (210, 90), (210, 140), (90, 140), (90, 95)]
    assert verdicts(terrain.add_cover(open_field(), rock, 10, 2)) == (False, False)


def test_cover_is_looped_or_brushed_and_stands_on_the_ground_under_it():
    board = painting.paint_elevation(open_field(), ["c11"], 1)
    looped = terrain.add_cover(
        board, [(120, 120), (180, 120), (180, 180), (120, 180), (120, 130)], 10, 2
    )
    assert looped.walls["cover_1"].top == 3
    assert overlap(looped.walls["cover_1"].shape, box(120, 120, 180, 180)) > 0.99
    three_sides = terrain.add_cover(board, [(0, 0), (90, 0), (90, 90), (0, 90)], 10, 1)
    assert three_sides.walls["cover_1"].shape.equals(box(0, 0, 90, 90))
    brushed = terrain.add_cover(board, [(20, 50), (280, 50)], 20, None).walls["cover_1"]
    assert brushed.top is None and overlap(brushed.shape, box(10, 40, 290, 60)) > 0.95


def test_painting_a_roof_turns_its_borders_blue_and_strands_it_until_it_has_a_ramp():
    flat = open_field()
    roofed = terrain.follow_ledges(flat, painting.paint_elevation(flat, ["c11"], 2))
    blue = {two for two, colour in colours(roofed).items() if colour == "blue"}
    assert blue == {("c01", "c11"), ("c10", "c11"), ("c11", "c12"), ("c11", "c21")}
    assert terrain.find_stranded(roofed) == (["c11"], [])
    ramped = painting.paint_border(roofed, "c01", "c11", mapkit.Crossing.OPEN)
    assert terrain.find_stranded(terrain.follow_ledges(roofed, ramped)) == ([], [])
    lowered = terrain.follow_ledges(roofed, painting.paint_elevation(roofed, ["c11"], 0))
    assert lowered.borders == ()


def test_the_frozen_map_opens_whole():
    board = load(ROOT / "tests" / "frozen" / "screenshot_format_1.toml")
    assert board.ledges and board.walls["wall_1"].traced
    assert [r.place.wkt for r in board.regions.values()] == [
        "POINT (50 50)",
        "LINESTRING (120 50, 180 50)",
    ]


@pytest.mark.parametrize("name", ["route66", "kingsrow", "hanamura"])
def test_a_real_screenshot_alone_gives_believable_sight(run, name):
    run("import", "picture", "m", real_data("overwatch-overhead", f"{name}.jpg"))
    run("trace", "m", "--from", "colours", "--count", 40, "--walls")
    run("derive", "m", "--ledges")
    run("lint", "m")
    board = load("m")
    sight, count = Sightlines(board), len(board.regions)
    seen = sum(len(sight.sees(id_) - {id_}) for id_ in board.regions) / (count * (count - 1))
    assert 0.08 < seen < 0.35


def test_places_and_ledges_come_close_to_a_worked_board():
    worked = load(real_data("boards", "route66.toml"))
    spots = [(*roomiest(region.shape)[0], id_) for id_, region in worked.regions.items()]
    grown = mapkit.trace_map(Map(picture=worked.picture), source="colours", places=spots).board
    mean = np.mean([overlap(grown.regions[k].shape, r.shape) for k, r in worked.regions.items()])
    assert mean > 0.64
    derived = colours(
        mapkit.derive_map(replace(worked, borders=()), only="borders", ledges=True).board
    )
    for (a, b), colour in colours(worked).items():
        if colour == "blue" and worked.regions[a].elevation != worked.regions[b].elevation:
            assert derived[a, b] == "blue"


@pytest.mark.parametrize("still", ["route66_2.png", "kingsrow_2.png", "ilios_well_1.jpg"])
def test_a_picture_with_no_drawn_lines_gets_no_walls(workspace, still):
    board = mapkit.import_picture(mapkit.Map(), real_data("overwatch-oblique", still)).board
    assert mapkit.trace_map(board, walls=True).walls == ()
