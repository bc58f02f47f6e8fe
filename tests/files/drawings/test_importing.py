"""What holds of an import, whatever the format."""

import gzip

import pytest
from pytest import approx
from shapely import box

from mapkit.api.lint import lint_maps
from mapkit.api.maps import load, save
from mapkit.edits.regions import change_region
from mapkit.errors import MapkitError
from mapkit.game.graph import border_lengths
from mapkit.geometry.shapes import polygons
from mapkit.model import Map
from tests.boards import classed, drawn, mosaic
from tests.files.drawings.samples import SAMPLES, feature, geojson, png, svg

A, B = feature("a", (0, 0, 100, 100)), feature("b", (100, 0, 200, 100))
SEA, ISLE = feature("Sea", (0, 0, 300, 300)), feature("Isle", (100, 100, 150, 150))


def test_an_id_is_the_name_in_lower_case_and_the_name_is_kept(bring):
    board = bring(geojson(feature("Łódź Yard-2", (0, 0, 50, 50)))).board
    assert board.regions["łódź_yard_2"].name == "Łódź Yard-2"


def test_no_shape_is_dropped_for_having_a_used_name_or_none(bring):
    names = ["Yard", "yard", None, "Yard 2"]
    got = bring(geojson(*(feature(n, (i * 50, 0, i * 50 + 50, 50)) for i, n in enumerate(names))))
    assert list(got.board.regions) == ["yard", "yard_3", "region_1", "yard_2"]
    assert "numbered 1 repeated name: yard_3" in got.notes
    assert "named 1 shape that had no name: region_1" in got.notes


def test_a_bow_tie_keeps_both_halves_and_a_flat_outline_is_named(bring):
    tie = feature("tie", [[0, 0], [100, 100], [100, 0], [0, 100], [0, 0]])
    got = bring(geojson(tie, feature("flat", [[0, 0], [5, 5], [9, 9], [0, 0]])))
    assert got.board.regions["tie"].shape.area == 5000
    assert "repaired 1 self-crossing outline: tie" in got.notes
    assert "skipped 1 flat outline: flat" in got.notes


def test_properties_that_are_keys_come_in_and_wrong_ones_are_named(bring):
    yard = feature("a", (0, 0, 50, 50), Elevation="2", zones="7, 4", vision_loss="maybe", colour=1)
    got = bring(geojson(yard))
    assert (got.board.regions["a"].elevation, got.board.regions["a"].zones) == (2, (4, 7))
    assert "vision_loss of a" in got.notes


@pytest.mark.parametrize("order", [(SEA, ISLE), (ISLE, SEA)])
def test_an_island_gets_a_hole(bring, order):
    got = bring(geojson(*order))
    assert got.board.regions["sea"].shape.equals(box(0, 0, 300, 300) - box(100, 100, 150, 150))
    assert border_lengths(got.board) == {("isle", "sea"): 200}
    assert "isle in sea" in got.notes


def test_a_hole_leaves_no_strip_narrower_than_the_tolerance(bring):
    sea = bring(geojson(SEA, feature("Isle", (1, 100, 50, 150)))).board.regions["sea"].shape
    assert (sea ^ (box(0, 0, 300, 300) - box(0, 100, 50, 150))).area < 5
    assert not sea.intersects(box(0, 101, 1, 149))


def test_a_floor_that_overlaps_another_keeps_all_its_ground(bring):
    got = bring(geojson(SEA, feature("Bridge", (200, 100, 320, 150))))
    assert [r.shape.area for r in got.board.regions.values()] == [90000, 6000]
    assert "kept 1 overlap as drawn: sea/bridge" in got.notes


def test_a_slip_of_the_pen_over_a_border_is_cut_from_the_larger_region(bring):
    stray = [[0, 0], [100, 0], [100, 40], [108, 50], [100, 60], [100, 100], [0, 100], [0, 0]]
    text = geojson(feature("a", stray), B)
    got = bring(text)
    assert got.board.regions["a"].shape.equals(box(0, 0, 100, 100))
    assert "cut 1 thin overlap: b in a" in got.notes
    assert bring(text, replace=True, keep_overlaps=True).bounds("a") == (0, 0, 108, 100)


def test_a_region_that_spills_over_the_edge_is_trimmed_but_a_misplaced_one_is_kept(bring):
    save(Map(size=(200, 100)), "m")
    got = bring(geojson(feature("a", (-9, 0, 100, 110)), feature("b", (150, 0, 300, 100))))
    assert (got.bounds("a"), got.bounds("b")) == ((0, 0, 100, 100), (150, 0, 300, 100))
    assert "trimmed 1 region to the board: a" in got.notes
    findings = lint_maps(["m"]).maps[0].findings
    assert [f.regions for f in findings if f.rule == "outside-picture"] == [("b",)]


def test_a_drawing_with_no_page_is_moved_onto_the_board_with_its_walls(bring):
    text = svg('<path id="a" d="M-90-40H10V60H-90z"/><path id="w" d="M0 0H50"/>', page="")
    assert bring(text).bounds("a") == (0, 0, 100, 100)
    assert bring(text, walls=True, match="w").bounds("w") == (90, 40, 140, 40)


def test_a_small_addition_at_the_edge_is_not_moved(bring):
    bring(geojson(SEA))
    assert bring(geojson(feature("b", (-5, 300, 25, 330)))).bounds("b") == (0, 300, 25, 330)


def test_a_roof_is_no_island_if_the_designer_says_so(bring):
    assert bring(geojson(SEA, ISLE), keep_overlaps=True).board.regions["sea"].shape.area == 90000
    got = bring(geojson(SEA, feature("Roof", (9, 9, 50, 50), over="Sea")), replace=True)
    assert got.board.regions["sea"].shape.area == 90000
    assert "overlap" not in got.notes


def test_two_copies_of_one_shape_both_survive(bring):
    got = bring(geojson(A, feature("twin", (0, 0, 100, 100))))
    assert [r.shape.area for r in got.board.regions.values()] == [10000, 10000]


@pytest.mark.parametrize("gap", [0, 1, 3, 6, -4])
def test_the_tolerance_closes_the_gaps_that_the_drawing_has(bring, gap):
    exact = mosaic(36)
    outlines = {k: r.shape.buffer(-gap / 2, join_style="mitre") for k, r in exact.regions.items()}
    board = bring(geojson(*(feature(k, [*s.exterior.coords]) for k, s in outlines.items()))).board
    assert max(abs(gap), 2) <= board.tolerance <= max(abs(gap) + 2, 2)
    long_borders = {two for two, length in border_lengths(exact).items() if length > 25}
    assert long_borders <= set(border_lengths(board))


def test_a_door_that_the_tolerance_shuts_is_named(bring):
    houses = (feature(f"h{i}", (i * 105, 0, i * 105 + 100, 100)) for i in range(3))
    got = bring(geojson(*houses, feature("shed", (0, 100, 4, 300))))
    assert ("h0", "shed") not in border_lengths(got.board)
    assert "loses 1 short border: h0/shed" in got.notes


def test_a_street_between_two_houses_is_no_gap(bring):
    assert bring(geojson(A, feature("b", (130, 0, 230, 100)))).board.tolerance == 2


def test_the_designers_own_tolerance_is_kept(bring):
    apart = geojson(A, feature("b", (105, 0, 205, 100)))
    save(Map(tolerance=3), "m")
    assert "kept tolerance = 3" in bring(apart).notes
    assert bring(apart, replace=True).board.tolerance == 3


def test_a_measured_tolerance_is_measured_again_with_new_regions(bring):
    assert bring(geojson(A, feature("b", (105, 0, 205, 100)))).board.tolerance > 5
    assert bring(geojson(A, B), replace=True).board.tolerance == 2


def test_a_second_file_adds_but_the_same_one_is_refused(bring):
    bring(geojson(A, feature(None, (0, 100, 50, 150))))
    board = bring(geojson(B, feature(None, (50, 100, 99, 150)))).board
    assert list(board.regions) == ["a", "region_1", "b", "region_2"]
    for again in (A, feature(None, (0, 100, 50, 150))):
        with pytest.raises(MapkitError, match="replace=True"):
            bring(geojson(again))
    assert load("m") == board


def test_replacing_keeps_the_work_on_regions_that_come_back(bring):
    save(change_region(classed(drawn("abc"), ab="climb", bc="blocked"), "a", zones=(3,)), "m")
    got = bring(geojson(feature("a", (0, 0, 100, 120)), B), replace=True)
    assert got.bounds("a") == (0, 0, 100, 120)
    assert got.board.regions["a"].zones == (3,)
    assert [border.between for border in got.board.borders] == [("a", "b")]
    assert "took away 1 region not in the file: c" in got.notes


@pytest.mark.parametrize("name", [None, "Shed"])
def test_work_on_numbered_regions_stays_on_its_ground_when_one_is_deleted(bring, name):
    first, second, third, new = (feature(name, (x, 0, x + 50, 50)) for x in (0, 50, 100, 150))
    board = bring(geojson(first, second, third)).board
    _, roof, last = board.regions
    save(change_region(board, roof, elevation=2), "m")
    got = bring(geojson(new, second, third), replace=True)
    assert (got.bounds(roof), got.bounds(last)) == ((50, 0, 100, 50), (100, 0, 150, 50))
    assert {id_ for id_, region in got.board.regions.items() if region.elevation} == {roof}


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ({"layers": "ROOMS"}, ["room_a", "room_b"]),
        ({"layers": ["ro*"]}, ["room_a", "room_b", "road"]),
        ({"match": "room-*"}, ["room_a", "room_b"]),
        ({"match": ["Road", "-b$"]}, ["room_b", "road"]),
        ({"layers": "Rooms", "match": "*a*"}, ["room_a"]),
    ],
)
def test_layer_and_match_choose_shapes(bring, options, ids):
    layers = {"Room-A": "Rooms", "Room-B": "Rooms", "Road": "Roads"}
    shapes = [
        feature(name, (i * 50, 0, i * 50 + 50, 50), layer=layers[name])
        for i, name in enumerate(layers)
    ]
    assert list(bring(geojson(*shapes), **options).board.regions) == ids


def test_a_choice_that_finds_nothing_says_what_there_is(bring):
    text = geojson(feature("Yard", (0, 0, 50, 50), layer="Rooms"))
    with pytest.raises(MapkitError, match='did you mean "Rooms"'):
        bring(text, layers="Room")
    with pytest.raises(MapkitError, match="the names are Yard"):
        bring(text, match="(hall")


@pytest.mark.parametrize(("top", "turned"), [(-20, 20), (4, 0)])
def test_geojson_from_qgis_is_turned_the_right_way_up(bring, top, turned):
    assert bring(geojson(feature("a", (10, -80, 50, top)))).bounds("a") == (10, turned, 50, 80)


@pytest.mark.parametrize(
    ("bounds", "unit"),
    [((13.40, 52.51, 13.41, 52.52), "degrees"), ((390e3, 5819e3, 391e3, 5820e3), "metres")],
)
def test_geojson_of_a_real_place_is_refused(bring, bounds, unit):
    with pytest.raises(MapkitError, match=unit):
        bring(geojson(feature("a", bounds)))


@pytest.mark.parametrize("name", [name for name in SAMPLES if name != "uvtt"])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: f"\n{text}\n".replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(bring, workspace, name, saved):
    clean = bring(SAMPLES[name]).board
    (workspace / "maps/m.toml").unlink()
    assert bring(saved(SAMPLES[name])).board == clean


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        (png(4, 4), "trace_map"),
        ("x,y\n1,2", "not a format"),
        ('{"type": "Topology"}', "not a format"),
        ("<kml/>", "<kml>"),
        (SAMPLES["geojson"][:-9], "cut short"),
        (SAMPLES["svg"][:-6], "cut short"),
        (SAMPLES["triplea"][:-9], r"dat:2: .*cut short"),
        (SAMPLES["uvtt"], "import_walls"),
        (geojson(), "no region"),
        (geojson(feature("Yard", [[0, 0], [9, "x"], [9, 9]])), r"feature 1 \(Yard\)"),
        (geojson(*(feature(None, (i, 0, i + 1, 9)) for i in range(10_001))), "limit of 10,000"),
        (geojson(*(feature(None, (i, 0, 900, 9)) for i in range(500))), "heaped up"),
        (svg("<g>" * 2000 + "</g>" * 2000), "limit of 100"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_file_that_cannot_be_used_changes_nothing(bring, workspace, content, words):
    with pytest.raises(MapkitError, match=words):
        bring(content)
    assert not [*(workspace / "maps").iterdir()]


def test_on_triplea_s_flat_maps_each_isle_is_cut_from_the_seas_round_it(bring):
    got = bring(
        "West Sea < (0,0) (100,0) (100,100) (0,100) >\n"
        "East Sea < (100,0) (200,0) (200,100) (100,100) >\n"
        "Isles < (90,40) (110,40) (110,60) (90,60) > < (20,20) (30,20) (30,30) (20,30) >\n"
    )
    areas = [region.shape.area for region in got.board.regions.values()]
    assert areas == approx([10000 - 300, 10000 - 200, 500])
    assert len(polygons(got.board.regions["isles"].shape)) == 2


def test_the_command_reports_on_standard_error(run, workspace):
    (workspace / "in.txt").write_text(SAMPLES["geojson"])
    result = run("import", "regions", "m", "in.txt")
    assert result.stdout == ""
    assert "2 regions from GeoJSON" in result.stderr
    assert "well in yard" in result.stderr
    run("import", "regions", "m", "in.txt", status=2)
    run("import", "regions", "m", "in.txt", "--replace", "--keep-overlaps", "--match", "well")
    assert list(load("m").regions) == ["well"]
