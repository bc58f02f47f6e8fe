from dataclasses import replace

import pytest
import shapely
from shapely import Polygon, box

from mapkit.api.maps import save
from mapkit.api.terrain import find_stranded
from mapkit.edits.regions import change_region
from mapkit.game.graph import border_lengths
from mapkit.model import Link, Pit, Print, Wall
from tests.boards import classed, drawn, shaped
from tests.lint.linting import findings, found, ignoring, mended, zoned

BOW_TIE = Polygon([(100, 0), (200, 100), (200, 0), (100, 100)])
APART = zoned(shaped(a=(0, 0, 400, 100), b=(0, 105, 400, 205)))


@pytest.mark.parametrize("top", [101, 100, 99])
def test_a_pixel_of_gap_or_overlap_is_just_a_border(top):
    board = zoned(shaped(a=(0, 0, 400, 100), b=(0, top, 400, 200)))
    assert found(board) == []
    assert list(border_lengths(board)) == [("a", "b")]


def test_two_long_boxes_five_pixels_apart_look_as_if_they_touch():
    (finding,) = findings(APART, select=["gap"])
    assert (finding.rule, finding.severity) == ("gap", "warning")
    assert "gap of 5 px" in finding.message
    assert border_lengths(APART) == {}


def test_closing_a_gap_changes_play_so_it_is_unsafe():
    assert mended(APART) == APART
    closed = mended(APART, unsafe=True)
    assert closed.regions["b"].shape.equals(box(0, 100, 400, 205))
    assert found(closed) == []


def test_a_gap_that_cuts_a_region_off_from_the_spawn_fails_the_build():
    board = classed(change_region(APART, "a", spawn="attack"), ab="climb")
    error, warning = findings(board)
    assert (warning.rule, warning.severity) == ("gap", "warning")
    assert (error.rule, error.severity) == ("unreachable", "error")
    assert error.hint == 'close the gap to "a"'


def test_the_border_entries_across_one_gap_are_one_error_and_are_kept():
    board = classed(zoned(drawn("abc / def / ghi")), be="climb", de="blocked")
    board = change_region(board, "e", shape=box(104, 104, 196, 196))
    assert found(board) == ["unreachable e", "gap e b d f h", "stale-border b e"]
    assert mended(board, unsafe=True).borders == board.borders


def test_with_no_spawn_a_gap_cuts_off_what_the_editor_washes():
    assert found(APART) == ["unreachable b", "gap b a"]
    assert find_stranded(APART) == ([], ["b"])


def test_with_no_spawn_only_a_reported_gap_makes_unreachable_a_warning():
    assert [f.severity for f in findings(APART)] == ["warning", "warning"]
    assert [(f.rule, f.severity) for f in findings(ignoring(APART, "gap"))] == [
        ("unreachable", "error")
    ]
    far = zoned(shaped(a=(0, 0, 400, 100), b=(0, 105, 400, 205), c=(0, 300, 400, 400)))
    assert [f.regions for f in findings(far) if f.severity == "error"] == [("c",)]


@pytest.mark.parametrize(
    "meant",
    [
        {"walls": {"fence": Wall("fence", shapely.LineString([(0, 102), (400, 102)]))}},
        {"pits": {"ditch": Pit("ditch", box(0, 100, 400, 105))}},
        {"links": (Link(("a", "b")),)},
    ],
)
def test_a_gap_with_a_wall_a_pit_or_a_link_is_meant(meant):
    assert found(replace(APART, **meant), select=["gap"]) == []


def test_corners_and_wide_streets_are_not_gaps():
    corners = shaped(a=(0, 0, 100, 100), b=(103, 103, 200, 200), c=(0, 220, 200, 300))
    assert found(corners, select=["gap"]) == []


def test_a_region_that_has_shrunk_from_all_its_neighbours_has_one_gap():
    board = change_region(zoned(drawn("abc / def / ghi")), "e", shape=box(104, 104, 196, 196))
    assert found(board) == ["unreachable e", "gap e b d f h"]
    assert mended(board, unsafe=True).regions["e"].shape.equals(box(100, 100, 200, 200))


def test_a_board_drawn_with_gaps_everywhere_only_needs_a_larger_tolerance():
    board = zoned(drawn("abc / def / ghi"))
    board = zoned(shaped(**{id_: r.shape.buffer(-2) for id_, r in board.regions.items()}))
    finding, cut_off = findings(board)
    assert (cut_off.rule, len(cut_off.regions)) == ("unreachable", 8)
    assert (finding.rule, finding.hint) == ("gap", "set tolerance = 5")
    assert len(border_lengths(mended(board, unsafe=True))) == 12


@pytest.mark.parametrize("order", [1, -1])
def test_a_region_inside_another_gets_a_hole_and_is_never_deleted(order):
    shapes = [("yard", (0, 0, 300, 300)), ("well", (100, 100, 200, 200))]
    board = zoned(shaped(**dict(shapes[::order])))
    assert found(board) == ["overlap well yard"]
    after = mended(board)
    assert {id_: r.shape.area for id_, r in after.regions.items()} == {"yard": 80e3, "well": 10e3}
    assert found(after) == []


def test_a_region_drawn_twice_has_no_fix_since_one_would_be_lost():
    (finding,) = findings(zoned(shaped(a=(0, 0, 100, 100), b=(0, 0, 100, 100))))
    assert (finding.rule, finding.fix) == ("overlap", None)


def test_an_overlap_marked_over_is_meant():
    board = zoned(shaped(road=(0, 0, 300, 100), bridge=(100, 0, 200, 200)))
    assert found(change_region(board, "bridge", over=("road",)), select=["overlap"]) == []


def test_what_may_be_two_floors_is_not_cut_without_asking():
    board = zoned(shaped(road=(0, 0, 300, 200), bridge=(100, 100, 200, 300)))
    assert mended(board) == board
    assert found(mended(board, unsafe=True)) == []


def test_a_cut_that_would_take_a_border_away_is_unsafe():
    board = shaped(a=(0, 0, 210, 100), b=(200, 0, 400, 100), c=(200, 100, 400, 200))
    (finding,) = findings(board, select=["overlap"])
    assert ("a", "c") in border_lengths(board)
    assert not finding.fix.safe


def test_a_region_moved_onto_one_neighbour_and_off_another_is_one_finding():
    board = classed(zoned(drawn("abc / def / ghi")), de="climb")
    board = change_region(board, "e", shape=box(105, 105, 205, 205))
    assert found(board) == ["overlap e f h i"]


def test_ignoring_one_overlap_does_not_hide_another_of_the_same_region():
    board = zoned(shaped(a=(0, 0, 110, 100), b=(100, 0, 200, 100), c=(190, 0, 300, 100)))
    assert found(change_region(board, "a", ignore=("overlap",))) == ["overlap c b"]


def test_a_bow_tie_is_reported_with_its_point_and_hides_nothing_else():
    board = zoned(drawn("abc.d", b={"shape": BOW_TIE}))
    board = change_region(board, "c", zones=())
    assert found(board) == ["invalid-shape b", "no-zone c", "unreachable d"]
    assert "crosses itself at (150, 50)" in findings(board)[0].message


def test_the_borders_that_a_bow_tie_loses_are_not_reported_again():
    board = classed(zoned(drawn("abc / .d.", b={"shape": BOW_TIE}, a={"spawn": "x"})), bd="climb")
    assert found(board) == ["invalid-shape b"]


def test_a_tiny_loop_is_mended_safely_and_a_real_bow_tie_is_not():
    loop = Polygon([(0, 0), (101, 0), (100, -1), (100, 100), (0, 100)])
    assert mended(zoned(shaped(a=loop))).regions["a"].shape.equals(box(0, 0, 100, 100))
    assert not mended(zoned(shaped(a=BOW_TIE))).regions["a"].shape.is_valid
    assert mended(zoned(shaped(a=BOW_TIE)), unsafe=True).regions["a"].shape.area == 5000


def test_an_outline_that_encloses_nothing_is_one_finding_with_no_fix():
    flat = Polygon([(300, 0), (350, 0), (400, 0)])
    (finding,) = findings(zoned(shaped(a=(0, 0, 100, 100), b=flat)))
    assert (finding.rule, finding.fix) == ("invalid-shape", None)


def test_walls_and_pits_must_be_valid_too():
    board = replace(zoned(drawn("ab")), pits={"p": Pit("p", BOW_TIE)})
    assert [f.message for f in findings(board)] == [
        'the outline of the pit "p" crosses itself at (150, 50)'
    ]


def test_a_sliver_is_not_also_too_small_for_a_pin():
    board = zoned(shaped(a=(0, 0, 100, 100), b=(100, 0, 103, 100), c=(103, 0, 200, 100)))
    assert found(replace(board, print=Print(width=200))) == ["sliver b"]


def test_a_long_narrow_street_is_no_sliver():
    assert found(shaped(a=(0, 0, 9000, 6)), select=["sliver"]) == []


def test_a_region_past_the_edge_is_trimmed_unless_nothing_would_be_left():
    board = replace(zoned(drawn("abc")), size=(150, 100))
    assert found(board) == ["outside-picture b", "outside-picture c"]
    after = mended(board, unsafe=True)
    assert [r.shape.area for r in after.regions.values()] == [10e3, 5e3, 10e3]


def test_a_picture_too_small_for_the_whole_board_is_one_finding():
    assert found(replace(zoned(drawn("abcdef")), size=(200, 100))) == ["outside-picture c d e f"]


@pytest.mark.parametrize(("width", "expected"), [(120, []), (119, ["pin-does-not-fit b"])])
def test_a_pin_must_fit_at_the_printed_width(width, expected):
    # At 120 mm for 200 px, b's 20 px are exactly a 12 mm pin.
    board = zoned(shaped(a=(0, 0, 180, 100), b=(180, 0, 200, 100)))
    assert found(replace(board, print=Print(width=width))) == expected


def test_with_no_width_ignoring_the_pin_is_of_use_only_in_a_region_that_would_set_the_width():
    board = zoned(shaped(a=(0, 0, 100, 100), b=(100, 0, 135, 100), c=(135, 0, 235, 100)))
    assert found(change_region(board, "b", ignore=("pin-does-not-fit",))) == []
    assert found(change_region(board, "a", ignore=("pin-does-not-fit",))) == ["unused-ignore a"]


def test_a_board_printed_too_small_is_one_finding_that_gives_the_width():
    (finding,) = findings(replace(zoned(drawn("abcde")), print=Print(width=30)))
    assert "print the board 60 mm wide" in finding.hint


@pytest.mark.parametrize("width", [None, 300])
@pytest.mark.parametrize("narrow", [6, 11.5, 12, 25, 35])
def test_lint_and_print_agree_about_a_region_too_small_for_a_pin(workspace, run, width, narrow):
    rooms = shaped(a=(0, 0, 100, 100), b=(100, 0, 100 + narrow, 100), c=(0, 100, 300, 200))
    board = replace(zoned(rooms), print=Print(width=width))
    save(board, "m")
    # With no width, the board is 90 mm wide, unless b is roomy enough to have a say.
    is_tight = narrow < (12 if width else 30)
    assert found(board) == (["pin-does-not-fit b"] if is_tight else [])
    assert ("pin does not fit" in run("render", "m", "-o", "m.svg").stderr) == is_tight


@pytest.mark.parametrize(
    ("pit", "expected"),
    [
        (box(30, 30, 60, 60), ["pit-in-region a"]),
        (box(80, 30, 120, 60), ["pit-in-region a b"]),
        (box(0, 99, 200, 140), []),
        (box(30, -200, 60, 300), []),
    ],
)
def test_a_pit_inside_a_region_is_reported_but_not_one_beside_or_under_a_bridge(pit, expected):
    board = replace(zoned(drawn("ab")), pits={"well": Pit("well", pit)})
    assert found(board) == expected
    cleared = mended(board, unsafe=True)
    assert found(cleared) == []
    lost = 20_000 - sum(region.shape.area for region in cleared.regions.values())
    assert lost == (pit.area if expected else 0)


@pytest.mark.parametrize("least", [3, 4.5])
@pytest.mark.parametrize("slopes", [(0.05, 0.05), (0.1, 0.3), (0.02, 3), (0.2, 0.2)])
def test_widening_closes_a_wedge(least, slopes):
    left, right = (100 + least + 50 * slope for slope in slopes)
    wedge = Polygon([(150, left), (200, 100 + least), (250, right), (250, 300), (150, 300)])
    board = zoned(shaped(a=(0, 0, 400, 100), b=wedge))
    assert "gap b a" in found(board)
    assert found(mended(board, unsafe=True), select=["gap", "overlap", "unreachable"]) == []


def test_widening_closes_the_gaps_at_two_corners():
    bridge = [(478, 241), (384, 232), (297, 255), (250, 295), (270, 329), (371, 264), (478, 264)]
    road = [(398, 463), (559, 490), (559, 382), (425, 329), (425, 268), (317, 302), (324, 382)]
    board = shaped(bridge=Polygon(bridge), road=Polygon(road))
    (finding,) = findings(board, select=["gap"])
    assert found(finding.fix.edit(board), select=["gap", "overlap", "unreachable"]) == []
