"""Sight on a perspective still is the sight of the level that it shows."""

from dataclasses import replace
from itertools import product

import numpy as np
import pytest
import shapely
from PIL import Image

import mapkit
from mapkit.derive.evidence import Evidence
from mapkit.derive.plan import plan_of
from mapkit.edits.borders import change_border
from mapkit.edits.camera import remove_camera
from mapkit.edits.panels import change_panel
from mapkit.edits.regions import change_region
from mapkit.errors import MapkitError
from mapkit.model import Camera, Crossing, Expectation, Heightmap, Map, Panel, Pit, Region, Wall
from tests.boards import drawn, real_data, shaped
from tests.terrains import derived, pairs_in_sight, sighted, walled
from tests.towns import HEIGHT, WIDTH, Pinhole, agreement, still, town

LENS = Pinhole(pitch=35, yaw=10, target=(150, 150), span=700)
BLOCK = shapely.box(100, 100, 200, 200)


def seen_through(board, lens=LENS, **how):
    return sighted(still(board, lens, block=BLOCK, **how))


def courtyard(elevation=1):
    return drawn("abc / def / ghi", e={"elevation": elevation})


@pytest.mark.parametrize("slip", [0, 5])
def test_a_still_of_a_town_has_the_sight_of_its_plan(slip):
    counts = np.zeros(4)
    for n, (pitch, field) in enumerate(product((25, 45, 70), (30, 90))):
        lens = Pinhole(pitch, 15 + 11 * n, field, aim=(1050, 300))
        counts += agreement(town(n), still(town(n), lens, facades=n % 2, slip=slip, seed=n))
    assert counts[0] / counts[1] >= 0.95
    assert counts[2] / counts[3] >= 0.9


def test_a_camera_that_looks_straight_down_gives_the_overhead_result():
    board = town(1)
    flat = Camera(((200, 200), (300, 200), (300, 300), (200, 300)), ((0, 0, 0, 0), (600,) * 4))
    found, true = Evidence(replace(board, camera=flat)).exposures, Evidence(board).exposures
    assert np.abs(found - true).mean() < 0.02
    assert (found[true >= 0.6] >= 0.35).all()
    assert (found[true == 0] <= 0.15).all()


@pytest.mark.parametrize("facades", [False, True])
def test_nobody_stands_on_a_facade_and_a_roof_sees_over_the_ground_that_it_hides(facades):
    evidence = Evidence(seen_through(courtyard(), facades=facades))
    feet = evidence.lines_between("h", "h").ends[:, 0]
    floor = LENS.shape(courtyard().regions["h"].shape, 0).buffer(2)
    assert shapely.contains_xy(floor, *feet.T).all()
    assert evidence.exposure_of("e", "b") > 0.6
    assert evidence.exposure_of("e", "h") > 0.6
    assert evidence.exposure_of("b", "h") == 0


def test_a_rough_camera_leaves_no_wall_round_a_block():
    board = seen_through(courtyard())
    short = tuple((a, b, c, d + (b - d) / 5) for a, b, c, d in board.camera.uprights)
    board = replace(board, camera=replace(board.camera, uprights=short))
    assert Evidence(board).exposure_of("e", "h") > 0.6


def test_lines_are_drawn_on_the_floors_of_the_picture():
    board = seen_through(courtyard(2))
    ends = Evidence(board).lines_between("e", "g").ends
    for end, id_ in enumerate("eg"):
        assert shapely.contains_xy(board.regions[id_].shape, *ends[:, end].T).all()


def test_a_wall_stands_on_the_region_under_it():
    board = seen_through(courtyard())
    edge = shapely.LineString([(200, 100), (200, 200)])
    board = walled(board, LENS.shape(edge, 1))
    plan = plan_of(board)
    assert plan.regions["e"].shape.boundary.buffer(1).contains(plan.walls["0"].shape)
    assert Evidence(board).exposure_of("e", "f") == 0
    assert Evidence(board).exposure_of("e", "d") > 0.6


def test_an_opaque_border_stops_sight_and_a_pit_does_not():
    board = seen_through(drawn("a.b / cde"))
    assert Evidence(board).exposure_of("a", "b") == 0
    pit = Pit("p", LENS.shape(shapely.box(100, 0, 200, 100), 0))
    assert Evidence(replace(board, pits={"p": pit})).exposure_of("a", "b") == 1
    assert Evidence(change_border(board, "c", "d", opaque=True)).exposure_of("c", "e") == 0


def test_one_sees_under_a_deck_but_not_through_a_block():
    plan = drawn("abc")
    regions = {k: replace(r, shape=LENS.shape(r.shape, 0)) for k, r in plan.regions.items()}
    regions["top"] = Region("top", LENS.shape(plan.regions["b"].shape, 1), elevation=1)
    block = replace(seen_through(plan), regions=regions)
    assert Evidence(block).exposure_of("a", "c") == 0
    deck = Evidence(change_region(block, "top", over=("b",)))
    assert (deck.exposure_of("a", "c"), deck.exposure_of("top", "b")) == (1, 0)


def behind_a_tower():
    """From low down, the top of t touches the ground two rows behind it."""
    lens = Pinhole(pitch=22, yaw=0, field=30, target=(150, 250), span=700)
    return seen_through(drawn("abc / def / ghi / jtk / lmn", t={"elevation": 2}), lens)


def test_regions_that_touch_only_in_perspective_are_marked_apart():
    board = behind_a_tower()
    findings = mapkit.lint_maps([board], select="perspective-border").findings
    assert ("b", "t") in [finding.regions for finding in findings]
    result = mapkit.derive_map(board)
    assert result.changes.apart == [finding.regions for finding in findings]
    assert all("t" in two for two in result.changes.apart)
    assert "b" not in mapkit.query_map(result.board, "t", range=1)["targets"]
    assert not mapkit.derive_map(result.board).changes
    drift = ["perspective-border", "border-drift", "false-sight", "missed-sight"]
    assert not mapkit.lint_maps([result.board], select=drift).findings


def test_a_locked_border_is_not_marked_apart():
    board = change_border(behind_a_tower(), "b", "t", locked=("crossing",))
    assert ("b", "t") not in mapkit.derive_map(board).changes.apart


def test_ledges_are_those_of_the_picture():
    board, _ = derived(replace(seen_through(courtyard(), facades=True), ledges=True))
    crossings = {border.between: border.crossing for border in board.borders}
    assert crossings["e", "h"] is Crossing.CLIMB
    assert ("g", "h") not in crossings


def test_an_expectation_outranks_the_camera_and_zones_can_still_be_kept():
    board = replace(seen_through(courtyard()), expect=(Expectation("b", sees=("h",)),))
    board, _ = derived(board)
    assert ("b", "h") in pairs_in_sight(board)
    kept, _ = derived(replace(board, expect=()), sight_from="zones", repack=True)
    assert pairs_in_sight(kept) == pairs_in_sight(board)


def test_a_moved_roof_is_drift_and_a_change_in_play():
    board, _ = derived(seen_through(courtyard(), facades=True))
    flat = change_region(board, "e", elevation=0)
    assert mapkit.lint_maps([flat], select="missed-sight").findings
    changes = mapkit.diff_maps(board, derived(flat)[0])["changes"]
    assert {"elevation", "sight"} <= {change["kind"] for change in changes}


@pytest.mark.parametrize("how", [{"crop": (200, 100, 1500, 880)}, {"rotate": 90}, {"rotate": 17}])
def test_the_camera_follows_a_crop_or_a_turn(tmp_path, how):
    picture, file = tmp_path / "still.png", tmp_path / "maps" / "still.toml"
    Image.new("RGB", (WIDTH, HEIGHT), "grey").save(picture)
    board = replace(seen_through(courtyard(), slip=4), picture=picture, size=None)
    mapkit.save(board, file)
    mapkit.import_picture(file, [picture], **how)
    moved = mapkit.load(file)
    assert moved.camera.ground != board.camera.ground
    assert Evidence(moved).exposures == pytest.approx(Evidence(board).exposures, abs=0.07)


def test_each_panel_is_seen_through_its_own_camera():
    alone = seen_through(courtyard())
    regions = {k: replace(r, panel="back") for k, r in alone.regions.items()}
    panel = Panel("back", size=alone.size, camera=alone.camera)
    board = replace(shaped(x=(0, 0, 99, 99)), panels={"back": panel})
    board = replace(board, regions=board.regions | regions)
    assert Evidence(board).exposure_of("e", "b") == Evidence(alone).exposure_of("e", "b")
    lines = [Evidence(one).lines_between("e", "b").ends for one in (board, alone)]
    assert lines[0] == pytest.approx(lines[1])
    crossed = replace(alone.camera, ground=tuple(alone.camera.ground[i] for i in (0, 2, 1, 3)))
    broken = replace(board, panels={"back": replace(panel, camera=crossed)})
    (finding,) = mapkit.lint_maps([broken], select="bad-camera").findings
    assert finding.key == ("panels", "back", "camera", "ground")


def with_camera(**change):
    board = seen_through(courtyard())
    changes = {key: edit(getattr(board.camera, key)) for key, edit in change.items()}
    return replace(board, camera=replace(board.camera, **changes))


def with_sky():
    board = seen_through(courtyard(), replace(LENS, pitch=20, field=90))
    sky = Region("sky", shapely.box(0, 0, 500, 100))
    return replace(board, regions=board.regions | {"sky": sky})


FAULTS = {
    "crosses itself": with_camera(ground=lambda g: (g[0], g[2], g[1], g[3])),
    "has a dent": with_camera(ground=lambda g: ((0, 0), (200, 0), (60, 60), (0, 200))),
    "in one line": with_camera(ground=lambda g: ((0, 0), (100, 0), (200, 0), (90, 200))),
    "far outside": with_camera(ground=lambda g: tuple((x * 1e5, y * 1e5) for x, y in g)),
    "has 3 corners": with_camera(ground=lambda g: g[:3]),
    "has 1 upright,": with_camera(uprights=lambda u: u[:1]),
    "on one spot": with_camera(uprights=lambda u: u[:1] * 2),
    "most of all upright 5": with_camera(uprights=lambda u: (*u, (400, 600, 520, 590))),
    "uprights point down": with_camera(uprights=lambda u: tuple((c, d, a, b) for a, b, c, d in u)),
    '"sky" reaches the horizon': with_sky(),
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_camera_that_cannot_be_is_refused_at_its_line(tmp_path, words):
    file = tmp_path / "still.toml"
    mapkit.save(FAULTS[words], file)
    with pytest.raises(MapkitError, match=words) as refusal:
        mapkit.derive_map(file)
    line = file.read_text().splitlines()[refusal.value.line - 1]
    assert line.startswith(("ground", "uprights", "shape", "  ["))
    (finding,) = mapkit.lint_maps([file], select="bad-camera").findings
    assert (finding.message, finding.line) == (refusal.value.cause, refusal.value.line)
    assert mapkit.query_map(file, "a", to="h")["to"]["exposure"] is None


def test_corners_may_go_either_way_round():
    board, other = with_camera(), with_camera(ground=lambda ground: ground[::-1])
    assert Evidence(other).exposures == pytest.approx(Evidence(board).exposures)


def cropped_low(slip=0, seed=0):
    """A still, and the same with its top cut off, so that the lens is aimed above the picture."""
    lens = Pinhole(pitch=30, field=70, aim=(650, -60), target=(300, -500), span=2000)
    cropped = still(town(3), lens, slip=slip, seed=seed)
    camera = replace(lens.camera(town(3).regions["r2_2"].shape), middle_row=(-150, -60, 1450, -60))
    return replace(cropped, camera=camera), cropped


def test_a_crop_far_off_centre_keeps_the_sight_of_the_whole_still():
    whole, cropped = (Evidence(board).exposures >= 0.35 for board in cropped_low())
    assert (whole != cropped).mean() <= 0.02


def test_clicks_that_cannot_tell_whether_there_was_a_crop_ask_for_an_upright():
    _, cropped = cropped_low(slip=1, seed=2)
    (finding,) = mapkit.lint_maps([cropped], select="weak-camera").findings
    assert "add an upright" in finding.hint


def test_a_tiny_rough_box_is_not_trusted_far_away():
    lens = Pinhole()
    good = still(town(0), lens, slip=1)
    assert not mapkit.lint_maps([good], select="weak-camera").findings
    # A kerbstone's worth of rectangle, and two uprights side by side that differ by a sixth.
    ground = ((790, 440), (812, 444), (808, 460), (786, 455))
    weak = replace(good, camera=Camera(ground, ((808, 460, 809, 424), (786, 455, 784, 425))))
    assert mapkit.lint_maps([weak], select="weak-camera").findings
    assert any("unsure" in remark for remark in mapkit.derive_map(weak).remarks)


def test_the_gas_station_s_roof_sees_three_sides_and_not_the_one_behind_the_sign():
    outlines = {
        "roof": (1, "440 207 493 176 553 189 556 232 534 256 466 238"),
        "garage": (1, "359 253 414 222 440 228 440 207 466 238 462 258 470 273 450 285"),
        "canopy": (1, "466 238 534 256 556 232 600 198 645 207 582 294 462 258"),
        "west": (0, "278 254 292 232 385 228 359 253 368 296 452 328 480 368 440 445 385 415"),
        "forecourt": (0, "452 328 450 285 470 273 462 258 582 294 600 320 572 368 480 368"),
        "south": (0, "480 368 572 368 670 390 620 462 560 470 440 445"),
        "bend": (0, "572 368 600 320 582 294 645 207 665 240 712 280 680 335 670 390"),
        "east": (0, "665 240 720 205 800 236 775 285 712 280"),
        "north": (0, "292 232 338 165 465 193 440 207 440 228 414 222 385 228"),
    }
    regions = {
        id_: Region(id_, shapely.Polygon(np.array(xy.split(), float).reshape(-1, 2)), elevation=up)
        for id_, (up, xy) in outlines.items()
    }
    camera = Camera(
        ((418.8, 260.1), (497.8, 285.7), (451.7, 327.8), (368, 296)),
        ((418.8, 260.1, 414.6, 221.6), (451.7, 327.8, 449.6, 284.7), (368, 296, 359, 253)),
    )
    picture = real_data("overwatch-oblique", "route66_2.png")
    board = Map(picture=picture, regions=regions, camera=camera)
    sign = Wall("sign", shapely.LineString([(540, 252), (556, 232), (600, 198)]))
    for walls, sides in (({}, "east north south west"), ({"sign": sign}, "north south west")):
        sees = mapkit.query_map(derived(replace(board, walls=walls))[0], "roof")["sees"]
        assert set(sees) - {"garage", "canopy", "forecourt", "bend"} == set(sides.split())


def with_a_panel(panel):
    """A still of a courtyard, whose raised middle is on a panel."""
    board = replace(seen_through(courtyard()), panels={panel.id: panel})
    return mapkit.edits.move_to_panel(board, "e", panel.id)


@pytest.mark.parametrize("only", [None, "zones"])
def test_a_storey_of_a_still_keeps_its_links_and_is_said_to_be_untraced(only):
    board = with_a_panel(Panel("up", storey=1))
    result = mapkit.derive_map(board, only=only)
    assert board.links
    assert set(result.board.links) == set(board.links)
    assert any("not traced through a camera" in remark for remark in result.remarks)
    assert change_panel(board, "up", storey=None).panels["up"].camera == board.camera


def test_a_view_with_no_camera_beside_one_that_has_is_named():
    result = mapkit.derive_map(with_a_panel(Panel("back", "Alley")), sight_from="geometry")
    assert any('no camera on "Alley"' in remark for remark in result.remarks)


def test_sight_comes_from_zones_only_when_the_last_geometry_is_removed(tmp_path):
    board = with_a_panel(Panel("back", camera=seen_through(courtyard()).camera))
    board = replace(board, sight=replace(board.sight, from_="geometry"))
    one = remove_camera(board, "back")
    assert (one.panels["back"].camera, one.camera) == (None, board.camera)
    assert [one.sight_from, remove_camera(one, None).sight_from] == ["geometry", "zones"]
    measured = replace(one, heightmap=Heightmap(tmp_path / "heights.png"))
    assert remove_camera(measured, None).sight_from == "geometry"
    assert remove_camera(with_a_panel(Panel("up", storey=1)), "up").camera is None


def test_a_storeys_own_camera_follows_a_crop(workspace):
    Image.new("RGB", (WIDTH, HEIGHT), "grey").save("still.png")
    board = with_a_panel(Panel("up", storey=1, camera=seen_through(courtyard()).camera))
    board = replace(board, picture=workspace / "still.png", size=None)
    moved = mapkit.import_picture(board, crop=(200, 100, 1500, 880)).board
    assert moved.panels["up"].camera == moved.camera != board.camera


def test_a_border_left_apart_by_a_wrong_elevation_is_named():
    board = change_border(seen_through(courtyard()), "a", "b", apart=True)
    assert any('parts "a" from "b"' in remark for remark in mapkit.derive_map(board).remarks)
    locked = change_border(board, "a", "b", locked=("crossing",))
    for right in (locked, mapkit.derive_map(behind_a_tower()).board):
        assert not any("marked apart" in remark for remark in mapkit.derive_map(right).remarks)
