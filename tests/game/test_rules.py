from dataclasses import replace

import pytest

from mapkit.edits.regions import change_region, set_zones
from mapkit.game.attacks import Target, targets
from mapkit.game.graph import Graph
from mapkit.game.paths import distances, route
from mapkit.game.sight import Sightlines
from mapkit.model import Border, Crossing, Link
from tests.boards import classed, drawn, shaped


def steps(board, climber=False):
    return {a + b for a, others in Graph(board).steps(climber=climber).items() for b in others}


def hits(board, start, reach):
    return targets(Graph(board), Sightlines(board), start, reach)


def test_anyone_crosses_a_black_border_whatever_the_elevations():
    assert steps(drawn("ab", a={"elevation": 2})) == {"ab", "ba"}


def test_anyone_can_drop_down_a_blue_border_but_only_climbers_go_up():
    board = classed(drawn("ab", a={"elevation": 1}), ab="climb")
    assert steps(board) == {"ab"}
    assert steps(board, climber=True) == {"ab", "ba"}


def test_a_level_blue_border_is_for_climbers_both_ways():
    assert steps(classed(drawn("ab"), ab="climb")) == set()


def test_nobody_crosses_a_red_border():
    assert steps(classed(drawn("ab", a={"elevation": 1}), ab="blocked"), climber=True) == set()


def test_a_link_makes_neighbours_of_any_two_regions():
    board = replace(drawn("a.b", b={"elevation": 1}), links=(Link(("a", "b"), Crossing.CLIMB),))
    assert steps(board) == {"ba"}
    assert [(edge.length, edge.link) for edge in Graph(board).edges] == [(0, True)]


def test_a_link_leads_past_a_red_border():
    board = replace(classed(drawn("ab"), ab="blocked"), links=(Link(("a", "b")),))
    assert steps(board) == {"ab", "ba"}


def test_a_region_over_another_is_not_its_neighbour():
    board = shaped(a=(0, 0, 100, 100), b=(0, 0, 100, 100), c=(100, 0, 200, 100))
    assert steps(change_region(board, "a", over=("b",))) == {"ac", "ca", "bc", "cb"}


def test_entries_that_name_nothing_real_do_not_play():
    board = replace(classed(drawn("a.b"), ab="open", az="open"), links=(Link(("a", "z")),))
    assert Graph(board).edges == []


def test_moves_are_counted_by_the_shortest_way():
    walks = Graph(classed(drawn("ab/cd"), ab="blocked")).walks
    assert distances(walks, "a", 2) == {"a": 0, "c": 1, "d": 2}
    assert distances(walks, "a", 0) == {"a": 0}
    assert route(walks, "a", "b") == ["a", "c", "d", "b"]
    assert route(Graph(drawn("a.b")).walks, "a", "b") is None


def test_sight_is_by_shared_zone_and_not_transitive():
    sight = Sightlines(set_zones(drawn("abc"), {"a": [1], "b": [1, 2], "c": [2]}))
    assert [sight.sees(region) for region in "abc"] == [{"b"}, {"a", "c"}, {"b"}]


def test_vision_loss_neither_sees_nor_is_seen_whatever_its_zones():
    board = set_zones(drawn("abc", b={"vision_loss": True}), dict.fromkeys("abc", (1,)))
    assert [Sightlines(board).sees(region) for region in "abc"] == [{"c"}, set(), {"a"}]
    assert hits(board, "b", 5) == {"b": Target(0, 0)}


def test_range_counts_across_red_borders():
    board = set_zones(classed(drawn("abcd"), ab="blocked"), dict.fromkeys("acd", (1,)))
    assert hits(board, "a", 2) == {"a": Target(0, 0), "c": Target(2, 0)}


def test_an_apart_border_is_blocked_and_is_no_step():
    board = set_zones(drawn("ab/cc"), dict.fromkeys("ab", (1,)))
    board = replace(board, borders=(Border(("a", "b"), apart=True),))
    assert "ab" not in steps(board, climber=True)
    assert hits(board, "a", 9)["b"].distance == 2


@pytest.mark.parametrize(("mine", "theirs", "modifier"), [(2, 0, -2), (1, 1, 0), (0, 1, 1)])
def test_the_hit_check_changes_by_the_difference_in_elevation(mine, theirs, modifier):
    board = drawn(
        "ab", a={"elevation": mine, "zones": (1,)}, b={"elevation": theirs, "zones": (1,)}
    )
    assert hits(board, "a", 1)["b"].modifier == modifier
