"""Every job takes a `Map`, gives what it gives for the same map's file, and writes no map file."""

import json
from dataclasses import fields, is_dataclass, replace
from typing import get_args, get_type_hints

import numpy as np
import pytest
from PIL import Image
from shapely import LineString, box

import mapkit
from mapkit import MapkitError, edits
from tests.boards import drawn


@pytest.fixture
def board(workspace):
    marks = {"a": {"spawn": "x"}, "c": {"tags": ("objective",)}, "e": {"spawn": "y"}}
    board = edits.expect(replace(drawn("abcde", **marks), name="Row"), "a", hidden="e")
    return mapkit.derive_map(board).board


def map_files(folder):
    return [*folder.rglob("*.toml"), *folder.rglob(".mapkit")]


@pytest.mark.parametrize(
    "job",
    [
        mapkit.graph_map,
        mapkit.analyze_map,
        lambda m: mapkit.query_map(m, "a", to="e", range=3),
        lambda m: mapkit.playtest_map(m, games=6, cores=1),
        lambda m: mapkit.diff_maps(drawn("abcde"), m),
        lambda m: mapkit.derive_map(m, repack=True, check=True).board,
        lambda m: [(f.rule, f.line, f.id) for f in mapkit.lint_maps([m]).findings],
        lambda m: mapkit.render_map(m, "board.svg").path.read_bytes(),
        lambda m: mapkit.export_map(m).read_bytes(),
        lambda m: [built.printed.sheets for built in mapkit.build_maps(m)],
    ],
)
def test_a_map_and_its_file_give_the_same(workspace, board, job):
    from_value = job(board)
    assert map_files(workspace) == []
    mapkit.save(board, "row")
    assert job("row") == from_value


def test_importing_and_tracing_give_a_board_and_no_file(workspace):
    pixels = np.zeros((300, 400, 3), np.uint8)
    pixels[40:260, 40:200], pixels[40:260, 200:360] = (200, 160, 90), (90, 160, 200)
    Image.fromarray(pixels).save("shot.png")
    Image.fromarray(pixels[..., 0]).save("heights.png")
    line = {"type": "LineString", "coordinates": [[100, 50], [100, 200]]}
    walls = {"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": line}]}
    (workspace / "walls.geojson").write_text(json.dumps(walls))
    result = mapkit.import_picture(mapkit.Map(), "shot.png")
    for job in (
        lambda board: mapkit.trace_map(board, source="colours", count=4),
        lambda board: mapkit.import_heightmap(board, "heights.png"),
        lambda board: mapkit.import_walls(board, "walls.geojson"),
    ):
        assert result.map_file is None
        result = job(result.board)
    board = result.board
    assert (result.map_file, len(board.walls), map_files(workspace)) == (None, 1, [])
    assert board.regions and board.picture.is_file() and board.heightmap.file.is_file()


def test_a_hex_board_needs_no_file(workspace):
    board = mapkit.new_hex_map(mapkit.Map(), columns=3, rows=2, spires="B1")
    assert mapkit.compare_hex_rules(board)["hexes"] == 5
    assert len(mapkit.graph_map(mapkit.Map(hex=mapkit.Hex(3, 2)))["regions"]) == 6
    assert map_files(workspace) == []


def test_lint_gives_the_mended_board(workspace, board):
    stale = replace(board, borders=(mapkit.Border(("a", "e"), mapkit.Crossing.CLIMB),))
    (checked,) = mapkit.lint_maps(stale, select="stale-border", unsafe_fixes=True).maps
    assert checked.board.borders == ()


def test_a_finding_keeps_its_id_when_others_come_and_go(workspace):
    def ids(board):
        return {f.regions: f.id for f in mapkit.lint_maps(board, select="no-zone").findings}

    two, one = ids(drawn("abc", c={"zones": (1,)})), ids(drawn("cb", c={"zones": (1,)}))
    assert one[("b",)] == two[("b",)] != two[("a",)]


def test_ordinary_slips_are_read_as_meant(workspace):
    Image.new("RGB", (200, 100)).save("p.png")
    board = mapkit.Map(
        picture="p.png",
        regions=[
            mapkit.Region("a", box(0, 0, 100, 100), tags="objective", zones=3),
            mapkit.Region("b", box(100, 0, 200, 100), elevation=np.int64(1), zones=[3]),
        ],
        borders=[mapkit.Border(("b", "a"), "climb")],
        walls={"w": mapkit.Wall("w", LineString([(0, 0), (9, 9)]))},
    )
    graph = mapkit.graph_map(board)
    assert (graph["regions"]["a"]["tags"], graph["regions"]["a"]["sees"]) == (["objective"], ["b"])
    assert graph["borders"][0]["crossing"] == "climb"
    assert mapkit.derive_map(board, only="zones").board.picture == workspace / "p.png"


SQUARE = box(0, 0, 100, 100)


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (mapkit.Map(regions={"a": SQUARE}), "mapkit.Region"),
        (mapkit.Map(regions={"a": mapkit.Region("a", [(0, 0), (9, 0), (9, 9)])}), "shapely"),
        (mapkit.Map(regions={"a": mapkit.Region("a", SQUARE, elevation=3)}), "elevation"),
        (mapkit.Map(sight={"eye": 1}), "mapkit.Sight"),
        (mapkit.Map(tolerance=float("nan")), "tolerance"),
        ({"regions": {}}, "not a map|not a Map"),
    ],
)
def test_other_slips_are_named_and_blame_no_file(workspace, slip, said):
    with pytest.raises(MapkitError, match=said) as caught:
        mapkit.graph_map(slip)
    assert caught.value.file is None
    with pytest.raises(MapkitError, match=said):
        mapkit.save(slip, "m")
    assert map_files(workspace) == []


def test_every_type_in_a_map_is_exported():
    def types_in(hint):
        if is_dataclass(hint):
            yield hint
            hints = get_type_hints(hint)
            for field in fields(hint):
                yield from types_in(hints[field.name])
        for inner in get_args(hint):
            yield from types_in(inner)

    assert {t.__name__ for t in types_in(mapkit.Map)} - set(mapkit.__all__) == set()


def test_the_public_edits(workspace):
    board = edits.draw_region(mapkit.Map(), box(0, 0, 300, 100), "Long Hall")
    board = edits.cut_regions(board, [(200, -9), (200, 109)], only="Long Hall")
    large, small = sorted(board.regions.values(), key=lambda region: -region.shape.area)
    assert (large.shape.area, small.shape.area) == (20_000, 10_000)
    board = edits.rename_region(edits.rename_region(board, small.id, "b"), large.id, "a")
    board = edits.set_crossing(edits.set_elevation(board, "b", 2), "a", "b", "Blue")
    board = edits.expect(edits.expect(board, "a", sees="b"), "b", hidden="a")
    board = mapkit.derive_map(edits.draw_wall(board, [(9, 9), (9, 20)], top=1)).board
    answer = mapkit.query_map(board, "a", move=1)
    assert (answer["moves"], answer["sees"], board.regions["b"].elevation) == ({"a": 0}, [], 2)
    merged = edits.merge_regions(board, ["a", "b"])
    assert [region.shape.area for region in merged.board.regions.values()] == [30_000]
    assert any("elevation" in note for note in merged.notes)


@pytest.mark.parametrize(
    "edit",
    [
        lambda board: edits.set_elevation(board, "a", 3),
        lambda board: edits.set_crossing(board, "a", "b", "green"),
        lambda board: edits.set_crossing(board, "a", "c", "climb"),
        lambda board: edits.change_region(board, "a", elevaton=1),
        lambda board: edits.draw_wall(board, [0, 0, 9, 9]),
        lambda board: edits.expect(board, "a", sees="b", hidden="b"),
        lambda board: edits.merge_regions(board, "a"),
    ],
)
def test_an_edit_that_makes_no_sense_is_refused(edit):
    with pytest.raises(MapkitError):
        edit(drawn("abc"))


def test_one_way_sight_can_be_expected_each_way_on_a_hex_board(workspace):
    board = mapkit.new_hex_map(mapkit.Map(), columns=4, rows=4, spires="B2")
    sees = {id_: region["sees"] for id_, region in mapkit.graph_map(board)["regions"].items()}
    a, b = next((a, b) for a in sees for b in sees[a] if a not in sees[b])
    board = edits.expect(edits.expect(board, a, sees=b), b, hidden=a)
    assert board.expect == (mapkit.Expectation(a, (b,), ()), mapkit.Expectation(b, (), (a,)))


def test_an_edit_reads_slips_as_a_job_does():
    board = mapkit.Map(regions=[mapkit.Region("a", box(0, 0, 9, 9), locked="zones", tags="x")])
    assert set(edits.set_elevation(board, "a", 1).regions["a"].locked) == {"elevation", "zones"}
    assert edits.change_region(board=board, region="a", tags=None).regions["a"].tags == ()


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        (lambda board: edits.set_elevation(mapkit.derive_map(board), "a", 1), "`.board`"),
        (lambda board: edits.name_zone("row", 1, "Lane"), "not a Map"),
        (lambda board: mapkit.save(board, board), "not a file"),
        (
            lambda _: mapkit.graph_map(mapkit.Map(regions=[mapkit.Region(1, box(0, 0, 9, 9))])),
            '"1"',
        ),
    ],
)
def test_a_value_of_the_wrong_type_is_refused_in_words(board, slip, said):
    with pytest.raises(MapkitError, match=said):
        slip(board)


def test_a_region_takes_its_id_from_its_key(workspace):
    first = mapkit.Region("a", box(0, 0, 100, 100))
    board = mapkit.Map(regions={"a": first, "b": replace(first, shape=box(100, 0, 200, 100))})
    assert [r.id for r in mapkit.derive_map(board).board.regions.values()] == ["a", "b"]
    mapkit.save(board, "maps/m.toml")
    assert mapkit.load("m").regions["b"].shape.bounds == (100, 0, 200, 100)
