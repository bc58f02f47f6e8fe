"""Every job on a board with panels, by the commands that a designer types."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from shapely import box
from shapely.geometry import mapping

import mapkit
from mapkit.derive.evidence import Evidence
from mapkit.edits.borders import change_border
from mapkit.edits.panels import move_to_panel, put_panel
from mapkit.game.sight import Sightlines
from mapkit.model import Crossing, Expectation, Link, Panel, Stage
from mapkit.model.panels import link_place, panel_title
from tests.boards import real_data
from tests.storeys import stacked


def drawing(path, **boxes):
    features = [
        {"type": "Feature", "properties": {"name": name}, "geometry": mapping(box(*sides))}
        for name, sides in boxes.items()
    ]
    path.write_text(json.dumps({"type": "FeatureCollection", "features": features}))
    return path


@pytest.fixture
def house(run, workspace):
    """A hall at height 100, with a loft at 400 over its east end. The loft's picture is finer."""
    for name, times in (("hall", 1), ("loft", 2)):
        picture = Image.new("RGB", (400 * times, 200 * times), "white")
        picture.paste((255, 0, 0), (300 * times, 0, 400 * times, 200 * times))
        picture.save(f"{name}.png")
    loft = np.zeros((200, 400), np.uint16)
    loft[:, 300:] = 800
    Image.fromarray(np.full((200, 400), 200, np.uint16)).save("hall_z.png")
    Image.fromarray(loft).save("loft_z.png")
    run("import", "picture", "house", "hall.png")
    run("import", "heightmap", "house", "hall_z.png", "--scale", "0.5", "--nodata", "0")
    rooms = drawing(workspace / "a.geojson", hall=(0, 0, 300, 200), room=(300, 0, 400, 200))
    run("import", "regions", "house", rooms)
    run("import", "picture", "house", "loft.png", "--panel", "loft", "--storey", "1")
    run("import", "heightmap", "house", "loft_z.png", "--panel", "loft")
    upstairs = drawing(workspace / "b.geojson", room=(300, 0, 400, 200))
    assert "room is room_2" in run("import", "regions", "house", upstairs, "--storey", "1").stderr
    run("derive", "house")
    return mapkit.load("house")


def test_a_storey_is_imported_with_the_main_settings_and_derived(house, run):
    assert house.panels["loft"].heightmap.scale is None
    assert house.regions["room_2"].shape.bounds == (300, 0, 400, 200)
    assert [(k.between, k.crossing) for k in house.links] == [(("hall", "room_2"), "climb")]
    regions = json.loads(run("graph", "house", "--format", "json").stdout)["regions"]
    assert [region["panel"] for region in regions.values()] == [None, None, "loft"]
    assert mapkit.query_map("house", "hall", to="room_2")["to"]["modifier"] == 1
    run("derive", "house", "--check")


@pytest.mark.parametrize("where", [(), ("--panel", "loft")])
def test_storeys_are_cropped_and_turned_together(house, run, where):
    run("import", "picture", "house", "--crop", "100,0,400,200", "--rotate", "90", *where)
    board = mapkit.load("house")
    for id_ in ("room", "room_2"):
        assert board.regions[id_].shape.bounds == (0, 200, 200, 300)
    (x, y), (was_x, was_y) = board.links[0].at, house.links[0].at
    assert (x, y) == (200 - was_y, was_x - 100)
    with Image.open(board.panels["loft"].picture) as picture:
        reds = [picture.getpixel((100, row))[1] for row in (150, 250)]
    assert reds == [255, 0]
    assert [k.between for k in mapkit.derive_map(board).board.links] == [("hall", "room_2")]


def test_tracing_a_panel_leaves_the_others(house, run):
    how = "--from", "heightmap", "--panel", "loft", "--count", "3", "--replace"
    assert "1 link to other panels went" in run("trace", "house", *how).stderr
    board = mapkit.load("house")
    assert [r for r in board.regions.values() if not r.panel] == list(house.regions.values())[:2]
    assert sum(r.shape.area for r in board.regions.values() if r.panel) == pytest.approx(2e4, 0.05)
    told = run("trace", "house", "--from", "lines", "--panel", "lofy", status=2).stderr
    assert 'did you mean "loft"' in told


def test_an_export_comes_back_whole_in_another_workspace(house, workspace, tmp_path_factory):
    other = tmp_path_factory.mktemp("other") / "maps"
    other.mkdir()
    board = mapkit.import_regions(other / "copy.toml", mapkit.export_map("house")).board
    loft = board.panels["loft"]
    assert (board.regions, board.links) == (house.regions, house.links)
    assert all(file.is_relative_to(other.parent) for file in (loft.picture, loft.heightmap.file))


def test_every_report_draws_a_board_with_panels(house, run):
    board = mapkit.edits.change_region(house, "hall", spawn="red")
    mapkit.save(mapkit.edits.change_region(board, "room_2", spawn="blue"), "house")
    mapkit.save(mapkit.edits.move_to_panel(house, "room", "loft"), "moved")
    assert "room is now on storey 1 (was 0)" in run("diff", "house", "moved").stdout
    mapkit.query_map("house", "hall", to="room_2", picture="q.png")
    mapkit.analyze_map("house", output="a.pdf")
    mapkit.playtest_map("house", games=4, output="p.pdf")


def test_views_that_will_not_stitch_are_offered_as_panels(run, workspace):
    for seed in range(3):
        noise = np.random.default_rng(seed).integers(0, 255, (30, 40, 3), np.uint8)
        Image.fromarray(noise).resize((400, 300)).save(f"view{seed}.png")
    files = [f"view{seed}.png" for seed in range(3)]
    assert "--separate" in run("import", "picture", "m", *files, status=2).stderr
    run("import", "picture", "m", *files, "--separate")
    board = mapkit.load("m")
    assert board.picture.name == "view0.png"
    assert [(p.picture.name, p.storey) for p in board.panels.values()] == [
        (name, None) for name in files[1:]
    ]
    mapkit.save(replace(board, print=replace(board.print, width=500)), "m")
    run("import", "picture", "m", "--panel", "view1", "--crop", "0,0,200,300")
    assert mapkit.load("m").print.width == 500, "the scale is the main picture's"


def test_a_merge_takes_on_the_stairs_and_expectations_of_its_parts():
    board = stacked({"a": (0, 0, 200, 99), "b": (200, 0, 300, 99)}, up={"c": (0, 0, 300, 99)})
    board = replace(
        board,
        links=(Link(("a", "c"), Crossing.CLIMB), Link(("b", "c"))),
        expect=(Expectation("c", ("b",), ("a",)),),
    )
    merged = mapkit.edits.merge_regions(board, ["a", "b"]).board
    assert (merged.links, merged.expect) == ((Link(("a", "c")),), (Expectation("a", ("c",)),))
    with pytest.raises(mapkit.MapkitError, match="different panels"):
        mapkit.edits.merge_regions(board, ["a", "c"])


def test_nuke_is_three_storeys_with_few_invented_links(workspace):
    data = real_data("counter-strike", "de_nuke_storeys")
    board = mapkit.import_picture(mapkit.Map(), data / "upper.png").board
    heights = {"scale": 1 / 64, "offset": -776.015625, "nodata": 0}
    board = mapkit.import_heightmap(board, data / "upper_height.png", **heights).board
    board = mapkit.import_regions(board, data / "upper.geojson", keep_overlaps=True).board
    board = mapkit.import_heightmap(board, data / "lower_height.png", storey=-1).board
    board = mapkit.import_regions(board, data / "lower.geojson", storey=-1).board
    roofs = ["Roof", "HutRoof", "Heaven", "Catwalk", "Rafters", "Crane", "Silo"]
    board = put_panel(board, mapkit.Panel("roofs", storey=1))
    board = mapkit.derive_map(mapkit.edits.move_to_panel(board, roofs, "roofs")).board

    assert Evidence(board).exposure_of("bombsitea", "bombsiteb") == 0
    assert "bombsiteb" not in Sightlines(board).sees("bombsitea")
    links = {link.between: link.crossing for link in board.links}
    assert links["ramp", "ramplower"] == "open"
    ways = json.loads((data / "walkable.json").read_text())
    known = {tuple(sorted((way["from"].lower(), way["to"].lower()))) for way in ways}
    # The list omits ways over unnamed ground, such as Secret's stairs, and falls from scenery.
    falls = {("outside", "silo"), ("bombsitea", "crane"), ("crane", "hut")}
    unlisted = {two: links[two] for two in links.keys() - known}
    assert unlisted == {("secret", "secretlower"): "open", **dict.fromkeys(falls, "climb")}
    (told,) = (r for r in mapkit.derive_map(board).remarks if r.startswith("Nothing joins"))
    assert '"BombsiteB" to "RampLower"' in told
    assert '"Tunnels" to "Vents"' in told
    assert board.regions["outside"].elevation == 0
    assert not mapkit.derive_map(board).changes


@pytest.mark.parametrize("upstairs", ["loft", "hall_2"])
def test_a_road_and_a_door_follow_a_stair_into_the_piece_that_has_it(upstairs):
    rooms = {"hall": (0, 0, 300, 100), "yard": (0, 100, 100, 200)}
    board = stacked(rooms, up={upstairs: (0, 0, 300, 100)})
    board = replace(board, links=(Link(("hall", upstairs), at=(280, 50)),))
    stage = Stage(route=("yard", "hall", upstairs), turns=5, opens=(("hall", upstairs),))
    cut = mapkit.edits.cut_regions(mapkit.edits.set_stages(board, stage), [(200, -5), (200, 105)])
    (east,) = cut.regions.keys() - board.regions.keys()
    assert cut.mode.stages[0].route == ("yard", "hall", east, upstairs)
    assert cut.mode.stages[0].opens == (tuple(sorted((east, upstairs))),)


def two_views(at):
    board = stacked({"road": (0, 0, 300, 100)}, up={"lane": (250, 100, 400, 200)})
    links = (Link(("lane", "road"), at=at),)
    return replace(board, panels={"up": Panel("up")}, links=links)


@pytest.mark.parametrize(("at", "east"), [((280, 50), True), ((390, 150), False), (None, False)])
def test_a_cut_heeds_no_place_in_another_views_coordinates(at, east):
    cut = mapkit.edits.cut_regions(two_views(at), [(200, -5), (200, 105)])
    assert ("road" not in cut.links[0].between) == east


@pytest.mark.parametrize(("at", "own"), [((280, 50), None), ((390, 150), "up")])
@pytest.mark.parametrize("cropped", [None, "up"])
def test_the_place_of_a_way_between_views_moves_with_its_own_view(workspace, at, own, cropped):
    Image.new("RGB", (400, 200)).save("view.png")
    board, picture = two_views(at), workspace / "view.png"
    board = replace(board, size=None, picture=picture, panels={"up": Panel("up", picture=picture)})
    board = mapkit.import_picture(board, crop=(20, 0, 400, 200), panel=cropped).board
    (end,) = (id_ for id_ in board.links[0].between if board.regions[id_].panel == own)
    assert link_place(board, board.links[0], end) == (at[0] - 20 * (own == cropped), at[1])


def roofed(**border):
    board = stacked({"roof": (0, 0, 100, 100), "yard": (100, 0, 400, 100)}, up={})
    return change_border(board, "roof", "yard", **border)


@pytest.mark.parametrize("crossing", list(Crossing))
@pytest.mark.parametrize("locked", [(), ("crossing",)])
def test_a_move_to_a_panel_and_back_keeps_the_border_and_derive_heeds_its_lock(crossing, locked):
    board = roofed(crossing=crossing, locked=locked)
    moved = mapkit.edits.move_to_panel(board, "roof", "up")
    assert mapkit.edits.move_to_panel(moved, "roof", None) == board
    (link,) = mapkit.derive_map(moved).board.links
    assert link.crossing == (crossing if locked else "climb")


def test_a_stages_door_stays_shut_when_its_regions_are_parted():
    stages = [Stage(("yard",), turns=3, opens=(("roof", "yard"),)), Stage(("roof",))]
    board = mapkit.edits.set_stages(roofed(crossing=Crossing.BLOCKED), stages)
    (link,) = mapkit.derive_map(mapkit.edits.move_to_panel(board, "roof", "up")).board.links
    assert link.crossing == "blocked"


def test_a_move_names_the_cover_that_it_loses():
    board = mapkit.edits.draw_wall(roofed(opaque=True), [(10, 10), (90, 10)])
    board = mapkit.edits.draw_wall(board, [(200, 10), (300, 10)])
    _, opaque, walls = move_to_panel(board, ["roof"], "up")[1]
    assert "between roof and yard" in opaque
    assert walls.endswith(f": {next(iter(board.walls))} stayed behind.")


@pytest.mark.parametrize(("panel", "row"), [(None, 10), ("up", 20)])
def test_part_of_an_export_comes_from_one_of_its_panels(workspace, panel, row):
    bare = stacked({"hall": (0, 0, 99, 99)}, up={"loft": (0, 0, 99, 99)})
    board = mapkit.edits.draw_wall(bare, [(5, 10), (90, 10)])
    board = mapkit.edits.draw_wall(board, [(5, 20), (90, 20)], panel="up")
    result = mapkit.import_walls(bare, mapkit.export_map(board, "all.geojson"), panel=panel)
    assert [(w.panel, w.shape.bounds[1]) for w in result.board.walls.values()] == [(panel, row)]
    assert any("skipped 2 shapes not on" in note for note in result.notes)


@pytest.fixture
def small_heightmaps(workspace):
    """A hall over a cellar, each with a region, and no picture."""
    board = stacked({"hall": (0, 0, 200, 100)}, down={"cellar": (0, 0, 200, 100)})
    board = replace(board, size=None)
    for panel, height in ((None, 500), ("down", 100)):
        Image.fromarray(np.full((100, 200), height, np.uint16)).save(f"{height}.png")
        board = mapkit.import_heightmap(board, f"{height}.png", panel=panel).board
    return board


@pytest.mark.parametrize("panel", [None, "down"])
def test_tracing_one_storeys_heightmap_keeps_it_in_line(small_heightmaps, panel):
    how = {"source": "heightmap", "count": 1, "replace": True}
    board = mapkit.trace_map(small_heightmaps, panel=panel, **how).board
    for region in board.regions.values():
        assert region.shape.bounds == pytest.approx((0, 0, 200, 100), abs=2)


def test_a_cellar_is_not_traced_from_the_picture_of_the_floor_over_it(small_heightmaps):
    picture = Image.new("RGB", (200, 100))
    picture.paste("white", (20, 20, 180, 80))
    picture.save("hall.png")
    board = mapkit.import_picture(small_heightmaps, "hall.png").board
    with pytest.raises(mapkit.MapkitError, match='"down" has no picture'):
        mapkit.trace_map(board, source="colours", panel="down", replace=True)
    board = mapkit.trace_map(board, source="heightmap", panel="down", count=1, replace=True).board
    assert "relief" in board.panels["down"].picture.name


def test_a_panel_with_no_keys_keeps_its_printed_title_when_saved(workspace):
    mapkit.save(mapkit.Map(panels={"back_lane": Panel("back_lane")}), "m")
    assert panel_title(mapkit.load("m"), "back_lane") == "Back lane"
