from dataclasses import replace

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mapkit.edits.borders import change_border, set_link
from mapkit.edits.regions import change_region
from mapkit.lint.reach import strong_components
from mapkit.model import Border, Crossing, Link
from tests.boards import classed, drawn
from tests.lint.linting import document_of, findings, found, mended, zoned

ATTACK, DEFEND, HIGH = {"spawn": "attack"}, {"spawn": "defend"}, {"elevation": 1}
MOVES = ["unreachable", "trap", "spawns-apart"]


def test_a_region_for_climbers_only_is_normal():
    assert found(classed(zoned(drawn("ab", a=ATTACK, b=HIGH)), ab="climb")) == []
    assert found(classed(zoned(drawn("ab", a=HIGH)), ab="climb")) == []


def test_regions_cut_off_together_are_one_finding():
    board = classed(zoned(drawn("abcd", a=ATTACK)), ab="blocked")
    assert found(board) == ["unreachable b c d"]
    assert found(set_link(board, "a", "d", Crossing.CLIMB)) == []


def test_with_no_spawn_the_main_body_is_the_larger_part():
    assert found(zoned(drawn("a.bc"))) == ["unreachable a"]


def test_scenery_that_ignores_the_rule_does_not_excuse_the_region_behind_it():
    board = zoned(drawn("a.bc", a=ATTACK, b={"ignore": ("unreachable",)}))
    assert found(board) == ["unreachable c"]


def test_a_walker_who_drops_into_a_pit_is_trapped():
    board = classed(zoned(drawn("abcd", a=ATTACK | HIGH, b=HIGH)), bc="climb")
    assert found(board) == ["trap c d"]
    assert found(set_link(board, "d", "a", Crossing.OPEN)) == []


def test_a_pit_that_no_walker_can_enter_is_no_trap():
    board = drawn("abc", a=ATTACK, b=HIGH)
    assert found(classed(zoned(board), ab="climb", bc="climb")) == []


@pytest.mark.parametrize("crossing", ["climb", "blocked"])
def test_a_wall_between_the_teams_is_one_finding(crossing):
    board = drawn("abcde", a=ATTACK, b=ATTACK, c={"tags": ("objective",)}, d=DEFEND, e=DEFEND)
    (finding,) = findings(classed(board, cd=crossing), select=MOVES)
    assert (finding.rule, finding.regions[0]) == ("spawns-apart", "d")


def test_an_objective_that_only_climbers_reach_is_blamed_not_the_spawns():
    board = drawn("abc / .d.", a=ATTACK, c=DEFEND, d=HIGH | {"tags": ("objective",)})
    assert found(classed(board, bd="climb"), select=MOVES) == ["spawns-apart d a"]


def test_an_objective_that_nobody_reaches_is_only_unreachable():
    board = drawn("abc / .d.", a=ATTACK, c=DEFEND, d={"tags": ("objective",)})
    assert found(classed(board, bd="blocked"), select=MOVES) == ["unreachable d"]


def test_a_spawn_left_by_a_drop_cannot_be_reached_by_the_other_team():
    board = classed(drawn("abc", a=ATTACK | HIGH, c=DEFEND), ab="climb")
    assert found(board, select=MOVES) == ["spawns-apart a c"]


def test_spawns_that_are_both_left_by_a_drop_do_not_make_the_field_a_trap():
    board = classed(drawn("abcd", a=ATTACK | HIGH, d=DEFEND | HIGH), ab="climb", cd="climb")
    assert found(board, select=MOVES) == ["spawns-apart d a"]


def test_a_typo_in_the_only_link_is_not_also_an_unreachable_region():
    board = zoned(drawn("a.b", a=ATTACK, b={"name": "Bunker"}))
    board = replace(board, links=(Link(("a", "bunkr")),))
    assert found(board) == ["unknown-region a"]
    assert mended(board, unsafe=True).links == (Link(("a", "b")),)


def test_a_second_entry_is_removed_safely_only_if_it_agrees():
    board = classed(zoned(drawn("ab")), ab="climb")
    assert found(classed(board, ba="climb")) == ["duplicate-border a b"]
    assert mended(classed(board, ba="climb")) == board
    assert len(mended(classed(board, ba="open")).borders) == 2
    assert mended(classed(board, ba="open"), unsafe=True) == board


def test_regions_that_meet_at_a_corner_have_no_border_to_class():
    board = zoned(drawn("ab / cd"))
    (finding,) = findings(classed(board, ad="blocked"))
    assert (finding.rule, finding.message[-21:]) == ("stale-border", "meet only at a corner")
    assert mended(classed(board, ad="blocked")) == board


@pytest.mark.parametrize(
    ("border", "link", "needless"),
    [
        ("open", "open", True),
        ("open", "blocked", True),
        ("climb", "climb", True),
        ("climb", "open", False),
        ("blocked", "climb", False),
    ],
)
def test_a_link_between_neighbours_must_add_a_way(border, link, needless):
    board = set_link(classed(drawn("ab"), ab=border), "a", "b", Crossing(link))
    assert found(board, select=["needless-link"]) == ["needless-link a b"] * needless


def test_a_link_across_a_border_that_is_only_perspective_adds_a_step_of_range():
    board = replace(drawn("ab"), borders=(Border(("a", "b"), apart=True),))
    assert found(set_link(board, "a", "b", Crossing.BLOCKED), select=["needless-link"]) == []


def test_a_roof_that_can_be_walked_onto_from_all_sides_is_one_cliff():
    board = zoned(drawn("abc / ddd", b={"elevation": 2}))
    assert found(board) == ["open-cliff b a c d"]
    assert found(change_region(board, "b", elevation=1)) == []
    assert {b.crossing for b in mended(board, unsafe=True).borders} == {Crossing.CLIMB}


def test_a_locked_black_border_is_a_ramp():
    board = zoned(drawn("ab", b={"elevation": 2}))
    assert found(change_border(board, "a", "b", locked=("crossing",))) == []


@given(st.lists(st.tuples(st.sampled_from("abcdefg"), st.sampled_from("abcdefg"))))
def test_circuits_are_the_strongly_connected_components(arrows):
    graph = networkx.DiGraph(arrows)
    expected = networkx.strongly_connected_components(graph)
    ours = strong_components(networkx.to_dict_of_lists(graph))
    assert sorted(map(sorted, ours)) == sorted(map(sorted, expected))


def blamed(board):
    """The one finding's hint, and the line above its own: the pair of a border or a link."""
    (finding,) = findings(board, select=MOVES)
    return finding.hint, document_of(board).text.split("\n")[finding.line - 2]


@pytest.mark.parametrize("crossing", ["climb", "blocked"])
def test_the_borders_that_part_the_spawns_are_named_and_the_last_is_pointed_at(crossing):
    board = drawn("abd / acd / e..", a=ATTACK, d=DEFEND)
    hint, line = blamed(classed(board, bd=crossing, cd=crossing, ae="climb"))
    assert 'at "c" | "d" and "b" | "d";' in hint
    assert line == 'between = ["c", "d"]'


def test_an_opaque_wall_is_the_last_to_be_blamed():
    board = classed(drawn("abd / acd", a=ATTACK, d=DEFEND), bd="blocked", cd="blocked")
    assert blamed(change_border(board, "c", "d", opaque=True))[1] == 'between = ["b", "d"]'


def test_of_two_borders_in_a_row_one_is_pointed_at():
    board = classed(drawn("abc", a=ATTACK, c=DEFEND), ab="climb", bc="climb")
    assert blamed(board)[1] in ('between = ["a", "b"]', 'between = ["b", "c"]')


def test_the_red_link_that_cuts_a_region_off_is_named_and_pointed_at():
    hint, line = blamed(set_link(drawn("ab.c", a=ATTACK), "b", "c", Crossing.BLOCKED))
    assert (hint[-9:], line) == ('"b" | "c"', 'between = ["b", "c"]')


def test_spawns_with_no_border_between_them_are_blamed_themselves():
    assert blamed(drawn("a.b", a=ATTACK, b=DEFEND))[0].startswith("no border or link")


def test_two_red_ways_in_are_both_red():
    board = classed(zoned(drawn("ab / cd", a=ATTACK)), bd="blocked", cd="blocked")
    (finding,) = findings(board, select=MOVES)
    assert finding.hint.startswith("both ways in are red")
