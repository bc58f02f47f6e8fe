"""What matches say of a board. Its cells are 10 m across."""

from dataclasses import replace
from itertools import product

import numpy as np
import pypdfium2
import pytest
from PIL import Image
from shapely import LineString, Polygon, box

import mapkit
from mapkit.api.screenshot import add_doors
from mapkit.derive.evidence import Evidence
from mapkit.derive.ledges import follow_ledges
from mapkit.edits.borders import change_border
from mapkit.edits.doors import open_guessed_way
from mapkit.edits.regions import change_region, set_elevations
from mapkit.edits.walls import cut_door, delete_wall, move_wall_corner
from mapkit.game.sight import Sightlines
from mapkit.model import Crossing, Expectation, Heightmap, Panel, Region, Sight, Wall
from mapkit.model.stages import Mode, Stage
from tests.boards import drawn
from tests.matches.cells import (
    cross,
    crossings,
    derived,
    elevations,
    findings,
    pace,
    rules,
    terraces,
)
from tests.played_towns import BASE, walk, write_match

WALL = LineString([(100, 0), (100, 100)])


def test_floors_become_elevations_and_where_nobody_went_the_board_stands(played):
    rows = pace(0, 0) + pace(10, 3, start=30) + pace(20, 9, start=60) + pace(30, 9, start=90)
    board = drawn("abcde", d={"locked": ("elevation",)}, e={"elevation": 1})
    assert elevations(derived(played(board, rows))) == [0, 1, 2, 0, 1]


def test_the_designer_may_say_where_the_elevations_begin(played):
    board = played(drawn("abc"), pace(0, 0) + pace(10, 3, start=30) + pace(20, 9, start=60))
    board = replace(board, matches=replace(board.matches, levels=(BASE[1] + 5, BASE[1] + 20)))
    assert elevations(derived(board)) == [0, 0, 1]


def test_side_rooms_rise_with_streets_that_a_lower_town_puts_higher(played):
    board = drawn("aabbbccc / ..de....", e={"elevation": 1})
    board = derived(played(board, terraces(-3, -3, 0, 0, 0, 0, 0, 0)))
    assert elevations(board) == [0, 1, 1, 1, 2]


def test_one_sunken_square_does_not_raise_every_street(played):
    board = derived(played(drawn("abcdefghi"), terraces(-3, 0, 0, 0, 0, 0, 0, 0, 4)))
    assert elevations(board).count(0) >= 5 and board.rise("h", "i") > 0


def test_ledges_far_apart_are_all_kept_though_there_are_more_floors_than_elevations(played):
    hill = played(drawn("abc...def"), terraces(0, 4, 8, 0, 0, 0, 20, 24, 28))
    assert elevations(derived(hill)) == [0, 1, 2, 0, 1, 2]


def test_a_terrace_rises_with_its_side_room_and_anyone_walks_down_its_slope(played):
    heights = (-6, -6, -6, 0, 0, 2.3, 2.3, 1.1, 1.1, 1.1, 1.1, 2.3, 2.3, 9)
    board = derived(played(drawn("aaabcdefghijkl / .....y.....z.."), terraces(*heights)))
    assert [board.rise(*two) for two in ("ab", "cd", "kl", "dy", "jz")] == [1, 1, 1, 0, 0]
    blue = {two for two, colour in crossings(board).items() if colour == "blue"}
    assert blue == {"ab", "cd", "kl"}
    assert crossings(follow_ledges(replace(board, ledges=False), board)) == crossings(board)


def test_a_region_that_the_designer_raises_over_a_level_street_has_a_ledge(played):
    board = drawn("ab", b={"elevation": 1, "locked": ("elevation",)})
    assert crossings(derived(played(board, terraces(0, 0)))) == {"ab": "blue"}


def test_deriving_twice_is_deriving_once_whatever_elevations_the_board_began_with(played):
    """Players only skirt d, so they count as in c for as long as the board has c lower."""
    ends = (41.8, 8, 1), (41.8, 8, 9), (40.5, 8, 9), (40.5, 8, 1)
    skirt = [row for p in range(3) for row in walk(p, 150, *ends, pace=0.5 + p / 9)]
    board = played(drawn("aabcd"), terraces(0, 0, 4, 8) + skirt)
    for start in product(range(3), repeat=2):
        found = elevations(derived(set_elevations(board, dict(zip("cd", start, strict=True)))))
        assert found == [0, 1, 2, 2]


def test_one_player_who_crosses_a_raised_region_at_street_level_shows_it_low(played):
    rows = pace(0, 0) + pace(10, 0, players="a", start=30) + pace(20, 0, start=60)
    assert elevations(derived(played(drawn("abc", b={"elevation": 1}), rows))) == [0, 0, 0]


def test_a_raised_street_under_a_deck_that_nobody_took_gets_its_own_height(played):
    board = drawn("aabcc")
    deck = Region("d", box(200, 0, 300, 30), elevation=1, over=("b",))
    board = played(replace(board, regions=board.regions | {"d": deck}), terraces(0, 0, 4, 0, 0))
    assert elevations(derived(board)) == [0, 1, 0, 2]
    assert mapkit.regions_at(board, BASE + np.array([(25, 4, 2)])) == ["b"]


def test_a_region_with_no_area_is_passed_over(played):
    board = change_region(drawn("abc"), "c", shape=Polygon([(200, 0), (250, 50), (300, 100)]))
    assert elevations(mapkit.derive_map(played(board, terraces(0, 4))).board) == [0, 1, 0]


def test_floors_past_all_that_a_heightmap_shows_keep_their_ledges(played, workspace):
    Image.fromarray(np.array([[50, 0, 0]], np.uint8).repeat(20, 0).repeat(20, 1)).save("h.png")
    heightmap = Heightmap(workspace / "h.png", levels=(100, 150), nodata=0)
    board = drawn("abc", a={"elevation": 1})
    board = derived(played(board, terraces(0, 4, 8), heightmap=heightmap, size=(300, 100)))
    assert (elevations(board), crossings(board)) == ([0, 1, 2], {"ab": "blue", "bc": "blue"})


def test_hovering_over_a_street_does_not_raise_it(played):
    rows = pace(0, 0) + pace(0, 6, players="f") + pace(10, 6, players="f", start=30)
    assert elevations(derived(played(drawn("ab"), rows + pace(20, 0, start=60)))) == [0, 0]


def test_a_fliers_hits_do_not_make_a_ledge_of_a_low_step(played):
    rows = pace(0, 0) + pace(10, 0.9, start=30) + pace(20, 0.9, start=60)
    aloft = [(200 + 3 * n, f"f{n % 3}", 12 + n % 7, 4 + n % 5, 5, 5, 0, 5) for n in range(40)]
    assert elevations(derived(played(drawn("abc"), rows + aloft))) == [0, 0, 0]


def test_a_crate_in_one_corner_does_not_raise_a_wide_region(played):
    corners = (10.2, 3, 1.5), (12.5, 3, 1.5), (12.5, 3, 3.5), (11.5, 3, 3.5)
    crate = [row for player in "cd" for row in walk(player, 0, *corners, pace=0.7)]
    board = drawn("abbb abbb abbb")
    assert elevations(derived(played(board, pace(0, 0) + crate))) == [0, 0]


def test_a_heightmap_outranks_a_match_but_the_match_still_gives_sight(played, workspace):
    Image.fromarray(np.array([[0, 200, 0]], np.uint8).repeat(20, 0).repeat(20, 1)).save("h.png")
    hits = [(time, "a", 5, 0, 5, 25, 0, 5) for time in (200, 300)]
    rows = pace(0, 0) + pace(10, 0, start=30) + pace(20, 4, start=60) + hits
    heightmap = Heightmap(workspace / "h.png", levels=(50, 150))
    board = derived(played(drawn("abc"), rows, heightmap=heightmap, size=(300, 100)))
    assert elevations(board) == [0, 2, 0]
    assert "c" in Sightlines(board).sees("a")


@pytest.mark.parametrize(("players", "colour"), [("ab", "black"), ("a", "red")])
def test_two_players_who_walk_through_a_traced_wall_make_a_door(played, players, colour):
    rows = pace(0, 0) + pace(10, 0, start=30) + cross((1, 0, 7), (19, 0, 7), players=players)
    before = played(drawn("ab"), rows, walls={"w": Wall("w", WALL, traced=True)})
    board = derived(before)
    assert crossings(board) == {"ab": colour}
    gap = WALL - board.walls["w"].shape
    assert (gap.is_empty, "forbidden-way" in rules(before)) == (colour == "red", colour != "red")
    assert gap.is_empty or gap.bounds == pytest.approx((100, 61, 100, 79), abs=1)


def with_guessed_door():
    """A wall in two pieces parts a and c from b and d. The door is between a and b."""
    lines = {"upper": [(100, 0), (100, 100)], "lower": [(100, 100), (100, 200)]}
    walls = {id_: Wall(id_, LineString(line), traced=True) for id_, line in lines.items()}
    board, doors, _ = add_doors(replace(drawn("ab / cd"), walls=walls), ramps=True, links=False)
    assert doors == [("a", "b")]
    return board


@pytest.mark.parametrize(("z", "colours"), [(15, ["red", "black"]), (5, ["black", "red"])])
def test_a_door_that_players_take_replaces_a_guessed_one(played, z, colours):
    board = derived(played(with_guessed_door(), cross((1, 0, z), (19, 0, z))))
    assert [crossings(board)[two] for two in ("ab", "cd")] == colours
    assert ("b" in Sightlines(board).sees("a")) == (colours[0] == "black")


@pytest.mark.parametrize(
    "edit",
    [
        lambda board: change_border(board, "a", "b", crossing=Crossing.OPEN),
        lambda board: cut_door(board, (100, 5), (100, 20)),
        lambda board: move_wall_corner(board, (100, 25), (100, 20)),
        lambda board: delete_wall(board, "upper"),
        lambda board: replace(board, borders=(replace(board.borders[0], crossing=Crossing.CLIMB),)),
        lambda board: replace(board, mode=Mode("red", (Stage(("a", "b")),))),
    ],
    ids=["confirmed", "another cut", "widened", "wall deleted", "retyped", "a road"],
)
def test_a_guessed_door_that_the_designer_has_worked_on_stays(played, edit):
    before = played(edit(with_guessed_door()), cross((1, 0, 15), (19, 0, 15)))
    board = derived(before)
    assert crossings(board)["cd"] == "black"
    assert crossings(board)["ab"] == crossings(before)["ab"]
    assert board.walls.keys() == before.walls.keys()


@pytest.mark.parametrize(("height", "colour"), [(4, "blue"), (0, "black")])
def test_a_guessed_ramp_is_a_ledge_again_only_if_there_is_one(played, height, colour):
    rows = pace(0, 0) + pace(0, 0, 10, "cd") + pace(10, height, 0, "ef")
    rows += pace(10, height, 10, "gh")
    rows += cross((0, 0, 15), (3, 0, 15), (11, height, 15), (19, height, 15))
    before = open_guessed_way(played(drawn("ab / cd"), rows), "a", "b")
    assert crossings(derived(before))["ab"] == colour
    assert any("guessed" in r for r in mapkit.derive_map(before).remarks) == (colour == "blue")


def test_lint_names_the_guess_that_derive_would_shut(played):
    before = cut_door(with_guessed_door(), (100, 140), (100, 160))
    before = change_border(before, "c", "d", crossing=Crossing.OPEN)
    before = played(before, cross((1, 0, 15), (19, 0, 15)))
    assert [f.regions for f in findings(before) if f.rule == "border-drift"] == [("a", "b")]
    assert crossings(derived(before))["ab"] == "red"


def test_the_designers_own_wall_and_a_teleporter_open_nothing(played):
    rows = pace(0, 0) + pace(10, 0, start=30)
    own = played(drawn("ab"), rows + cross((1, 0, 7), (19, 0, 7)), walls={"w": Wall("w", WALL)})
    assert crossings(derived(own)) == {"ab": "red"}
    hops = [(100 + t, p, (2, 18)[t > 2], 0, 5) for p in "ab" for t in range(6)]
    traced = played(drawn("ab"), rows + hops, "b.csv", walls={"w": Wall("w", WALL, traced=True)})
    assert derived(traced).walls == traced.walls


@pytest.mark.parametrize(
    ("corners", "colour"),
    [
        (((0, 0, 5), (3, 0, 5), (11, 4, 5), (19, 4, 5)), "black"),
        (((19, 4, 5), (11, 4, 5), (3, 0, 5), (0, 0, 5)), "blue"),
        (((0, 0, 5), (9.7, 0, 5), (10, 4, 5), (19, 4, 5)), "blue"),
    ],
    ids=["up a ramp", "only down", "up a wall"],
)
def test_only_walking_up_makes_a_ramp(played, corners, colour):
    board = derived(played(drawn("ab"), pace(0, 0) + pace(10, 4, start=30) + cross(*corners)))
    assert crossings(board) == {"ab": colour}
    edited = follow_ledges(board, change_region(board, "b", elevation=2))
    assert crossings(edited) == {"ab": colour}
    locked = change_border(board, "a", "b", crossing=Crossing.BLOCKED, locked=("crossing",))
    assert crossings(mapkit.derive_map(locked).board) == {"ab": "red"}


def test_a_passage_between_regions_that_do_not_touch_becomes_a_link(played):
    rows = pace(0, 0) + pace(20, 0, start=30) + cross((1, 0, 5), (29, 0, 5))
    assert crossings(derived(played(drawn("a.b"), rows))) == {"ab": "black"}


@pytest.mark.parametrize(
    ("shots", "sees"),
    [
        ([(200, "a", 0), (200, "b", 0)], True),
        ([(200, "a", 0), (260, "a", 0)], True),
        ([(200, "a", 0)], False),
        ([(200, "a", 0), (200, "a", 0), (201, "a", 0), (203, "a", 0)], False),
        ([(200, "a", 12), (260, "b", 9)], False),
    ],
    ids=["two players", "two times", "a stray", "splash and poison", "from the air"],
)
def test_repeated_shots_give_sight(played, shots, sees):
    hits = [(time, player, 5, height, 5, 15, 0, 5) for time, player, height in shots]
    rows = pace(0, 0) + pace(10, 0, start=30) + hits
    board = derived(played(drawn("ab"), rows, walls={"w": Wall("w", WALL)}))
    assert ("b" in Sightlines(board).sees("a")) is sees
    assert mapkit.query_map(board, "a", to="b")["to"]["shots"] == 2 * sees


def test_a_way_that_players_take_settles_sight_that_the_lines_leave_in_doubt(played):
    walls = {"w": Wall("w", LineString([(100, 0), (100, 80)]))}
    rows = cross((1, 0, 9), (19, 0, 9)) + pace(0, 0) + pace(10, 0, start=30)
    board = played(drawn("ab"), rows, walls=walls)
    traced = Evidence(board).traced_exposure("a", "b")
    board = replace(board, sight=Sight(from_="geometry", hidden=traced / 2, sees=traced + 0.01))
    assert "b" in Sightlines(derived(board)).sees("a")
    assert Evidence(replace(board, matches=None)).exposure_of("a", "b") < board.sight.sees


@pytest.fixture
def balcony(played):
    """41 shots go down from a balcony to a street, of which the board shows nothing."""
    keys = {"a": {"name": "Balcony", "zones": (1,)}, "b": {"name": "Street", "zones": (2,)}}
    hits = [(200 + 5 * n, "a", 5, 4, 5, 15, 0, 5) for n in range(41)]
    hits += [(500, "b", 15, 0, 5, 25, 0, 5)] * 9
    rows = pace(0, 4) + pace(10, 0, start=30) + pace(20, 0, start=60) + hits
    board = drawn("abc", **keys, c={"zones": (2,), "spawn": "blue", "tags": ("objective",)})
    return played(change_region(board, "a", spawn="red"), rows, walls={"w": Wall("w", WALL)})


def test_lint_tells_of_forbidden_shots_until_the_designer_overrules_them(balcony):
    (told,) = (f.message for f in findings(balcony) if "sight" in f.rule or "shots" in f.rule)
    assert told == '41 shots from "Balcony" hit "Street", which it cannot see'
    expected = replace(balcony, expect=(Expectation("a", hidden=("b",)),))
    for board in (expected, change_region(balcony, "a", locked=("zones",))):
        assert "b" not in Sightlines(derived(board)).sees("a")


def test_analyze_says_how_well_the_board_agrees(balcony, run, workspace):
    before, after = (mapkit.analyze_map(b)["matches"] for b in (balcony, derived(balcony)))
    assert (before["shots_allowed"], before["high_ground_kept"]) == (9 / 50, 0)
    assert (after["shots_allowed"], after["high_ground_kept"]) == (1, 1)
    assert before["forbidden_shots"] == [{"from": "a", "to": "b", "shots": 41}]
    assert before["fights"] == {"a": 0.41, "b": 0.5, "c": 0.09}
    assert sum(after["bot_fights"].values()) == pytest.approx(1, abs=1e-3)
    mapkit.save(balcony, "m")
    assert "allows 18% of 50 shots" in run("analyze", "m", "-o", "report.pdf").output
    pages = pypdfium2.PdfDocument(workspace / "report.pdf")
    text = "".join(page.get_textpage().get_text_range() for page in pages)
    for title in ("Shots that the board forbids", "Where players fight", "Where bots fight"):
        assert title in text


def test_steps_are_allowed_where_the_board_has_a_way(played):
    board = played(drawn("abc"), pace(10, 0) + cross((1, 0, 5), (29, 0, 5)))
    shut = change_border(board, "a", "b", crossing=Crossing.BLOCKED)
    assert [mapkit.analyze_map(b)["matches"]["steps_allowed"] for b in (board, shut)] == [1, 0.5]


def test_lint_tells_of_a_match_that_is_missing_or_misplaced(balcony):
    matches = balcony.matches
    for anchors in ((), tuple((x, y + 80, *at) for x, y, *at in matches.anchors)):
        assert "misplaced-match" in rules(
            replace(balcony, matches=replace(matches, anchors=anchors))
        )
    odd = (*matches.anchors, (400, 0, -280, 120), (0, 1000, -300, 220), (900, 900, -210, 210))
    told = [f.message for f in findings(replace(balcony, matches=replace(matches, anchors=odd)))]
    assert "anchor 1 or 3 of the match is 19 m from where the others put it" in told
    three = replace(matches, anchors=((0, 0, 0, 0), (1200, 0, 120, 0), (600, 250, 60, 0)))
    told = [f.message for f in findings(replace(balcony, matches=three))]
    assert "the anchors of the match disagree by 25 m" in told
    assert "misplaced-match" not in rules(balcony)
    assert "misplaced-match" not in rules(replace(balcony, regions={}))
    matches.files[0].unlink()
    assert "missing-file" in rules(balcony)


def test_each_view_has_matches_of_its_own(workspace):
    board = drawn("abcd", c={"panel": "garden"}, d={"panel": "garden"})
    board = replace(board, panels={"garden": Panel("garden")})
    for name, x, y in (("main", 0, 0), ("garden", 20, 90)):
        rows = pace(x, y + 4 * bool(x)) + pace(x + 10, y + 4 * (not x), start=30)
        anchors = write_match(workspace / f"{name}.csv", rows).anchors
        panel = name if x else None
        board = mapkit.import_match(board, f"{name}.csv", anchors=anchors, panel=panel).board
    assert elevations(mapkit.derive_map(board).board) == [0, 1, 1, 0]
    points = BASE + np.array([(5, 0, 5), (35, 90, 5), (35, 0, 5)])
    assert mapkit.regions_at(board, points) == ["a", "d", None]


def test_a_players_height_tells_which_storey_they_are_on(played):
    board = drawn("ab", b={"panel": "upper"})
    board = change_region(board, "b", shape=board.regions["a"].shape)
    stairs = cross((0.5, 0, 1), (2, 0, 1), (9, 3.5, 1), (9, 3.5, 9))
    rows = pace(0, 0) + pace(0, 3.5, start=30) + stairs
    board = played(board, rows, panels={"upper": Panel("upper", storey=1)})
    assert mapkit.regions_at(board, BASE + np.array([(5, 0.9, 5), (5, 3.6, 5)])) == ["a", "b"]
    board = mapkit.derive_map(board).board
    assert (elevations(board), crossings(board)) == ([0, 0], {"ab": "black"})
