"""Zones in one piece, and budgets that never invent sight."""

from dataclasses import replace
from itertools import combinations, product

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit.api.maps import open_map
from mapkit.derive.drift import drifted_sight
from mapkit.derive.evidence import Evidence
from mapkit.derive.pipeline import derivation
from mapkit.edits.regions import set_zones
from mapkit.errors import MapkitError
from mapkit.game.graph import border_lengths
from mapkit.model import Expectation, Link
from mapkit.zones.contiguity import make_whole, neighbour_groups
from mapkit.zones.demands import demands_of
from mapkit.zones.groups import group_of, pick_member
from mapkit.zones.running_cost import Prices
from tests.boards import EXAMPLE, classed, drawn, real_data
from tests.terrains import pairs_in_sight, sighted, walled
from tests.zones.test_plans import numbered, rooms


def in_pieces(board):
    graph = nx.Graph(list(border_lengths(board)))
    graph.add_nodes_from(board.regions)
    return sum(not nx.is_connected(graph.subgraph(ids)) for ids in board.zones.values())


def exposures(board):
    found = Evidence(board).exposures
    twos = combinations(enumerate(board.regions.values()), 2)
    return {
        tuple(sorted((a.id, b.id))): found[i, j]
        for (i, a), (j, b) in twos
        if not (a.vision_loss or b.vision_loss)
    }


def test_dry_gulch_repacks_into_19_whole_zones_with_the_same_sight():
    board = open_map(EXAMPLE).board
    result = derivation(board, sight_from="zones", repack=True)
    assert pairs_in_sight(result.board) == pairs_in_sight(board)
    assert len(result.board.zones) == 19 and result.zoning.numbers <= 105
    assert result.zoning.in_pieces == in_pieces(result.board) <= 1


def gapped():
    """a and c see d and e, which do not see each other. b, between them, sees a, c and d."""
    board = drawn("d... / abce")
    groups = ("abc", "abcd", "ace")
    zones = {r: [n for n, ids in enumerate(groups, 1) if r in ids] for r in board.regions}
    return set_zones(board, zones)


def test_a_zone_stays_in_pieces_rather_than_change_who_sees_whom():
    result = derivation(gapped(), repack=True)
    assert pairs_in_sight(result.board) == pairs_in_sight(gapped())
    assert result.zoning.in_pieces == in_pieces(result.board) == 1


@pytest.mark.parametrize(("far", "numbers", "split"), [("", 6, 1), ("wxyz", 11, 0)])
def test_a_region_joins_a_zone_to_make_it_whole_if_that_costs_at_most_15_percent(
    far, numbers, split
):
    # b, between a and c, is free to share their zone or not. One number is 17% of 6, and 10% of 10.
    board = drawn("abc. / .... / defg / .... / wxyz")
    groups = ["ac", "defg", *([far] if far else [])]
    board = replace(board, regions={k: r for k, r in board.regions.items() if k in "abcdefg" + far})
    board = set_zones(
        board, {r: [n for n, g in enumerate(groups, 1) if r in g] for r in board.regions}
    )
    demands = demands_of(board, None)
    demands.never[1, :3] = demands.never[:3, 1] = False
    demands = replace(demands, needs_zone=demands.needs_zone & ~0b10)
    neighbours, caps = neighbour_groups(board, demands.ids), [8] * len(demands.ids)
    found = make_whole(Prices(demands), list(demands.current.values()), neighbours, caps)
    assert sum(zone.bit_count() for zone in found) == numbers
    assert found[0] == (0b101 if split else 0b111)


def test_a_red_border_joins_a_zone_and_a_link_does_not():
    assert derivation(classed(numbered(a=[1], b=[1]), ab="blocked")).zoning.in_pieces == 0
    apart = replace(set_zones(drawn("a.b"), {"a": [1], "b": [1]}), links=(Link(("a", "b")),))
    assert derivation(apart).zoning.in_pieces == 1


def test_a_stored_board_is_not_renumbered_to_make_it_whole():
    assert derivation(gapped()).changes.zones == {}


@settings(max_examples=20)
@given(seed=st.integers(0, 999), most=st.integers(1, 3))
def test_a_budget_a_region_never_invents_sight(seed, most):
    board = rooms(12, seed, walls=8)
    new, shares = derivation(board, max_per_region=most).board, exposures(board)
    assert all(shares[two] > board.sight.hidden for two in pairs_in_sight(new))
    assert not drifted_sight(Evidence(new)).pairs


@settings(max_examples=15)
@given(seed=st.integers(0, 999), most=st.integers(2, 3))
def test_too_few_zones_are_refused_with_the_fewest_that_will_do(seed, most):
    board = rooms(7, seed, walls=7)
    shares, ids = exposures(board), list(board.regions)
    hidden = {two for two, share in shares.items() if share <= board.sight.hidden}
    places = [(ids.index(a), ids.index(b)) for a, b in hidden]
    fewest = next(
        count
        for count in range(1, len(ids) + 1)
        for zones in product(range(count), repeat=len(ids))
        if all(zones[a] != zones[b] for a, b in places)
    )
    if most < fewest:
        with pytest.raises(MapkitError, match=f"allow {fewest} zones or more"):
            derivation(board, max_zones=most)
    new = derivation(board, max_zones=max(most, fewest)).board
    assert not hidden & pairs_in_sight(new)
    assert all(region.zones for region in new.regions.values())


def test_an_expectation_is_not_met_by_inventing_sight_for_want_of_numbers():
    board = sighted(walled(drawn("abc"), (100, 0, 100, 100), (200, 0, 200, 100)))
    board = replace(board, expect=(Expectation("b", ("a", "c")),))
    with pytest.raises(MapkitError, match="allow 2 a region or more"):
        derivation(board, max_per_region=1)
    assert pairs_in_sight(derivation(board, max_per_region=2).board) == {("a", "b"), ("b", "c")}


@settings(max_examples=25)
@given(
    seed=st.integers(0, 999),
    budget=st.sampled_from([{"max_per_region": 1}, {"max_per_region": 2}, {"max_zones": 8}]),
)
def test_sight_through_a_new_wall_is_reported_until_a_plain_derive_takes_it_away(seed, budget):
    tight = derivation(rooms(12, seed, walls=4), **budget).board
    board = replace(tight, walls=rooms(12, seed + 1, walls=6).walls)
    shares = exposures(board)
    hidden = {two for two, share in shares.items() if share <= board.sight.hidden}
    assert hidden & pairs_in_sight(board) <= drifted_sight(Evidence(board)).pairs.keys()
    new = derivation(board).board
    assert not hidden & pairs_in_sight(new)
    assert not drifted_sight(Evidence(new)).pairs
    assert derivation(new).board == new


def test_a_stored_budget_that_invented_sight_is_reported_and_refused():
    board = walled(drawn("abc"), (100, 0, 100, 100), (200, 0, 200, 100))
    board = set_zones(board, {"a": [1], "b": [1], "c": [2]})
    board = replace(board, sight=replace(board.sight, from_="geometry", max_zones=2))
    assert drifted_sight(Evidence(board)).pairs == {("a", "b"): 0}
    with pytest.raises(MapkitError, match="allow 3 zones or more"):
        derivation(board)


def test_route_66_repacks_without_inventing_sight():
    board = open_map(real_data("boards", "route66.toml")).board
    new, shares = derivation(board, repack=True, max_per_region=4).board, exposures(board)
    must = {two for two, share in shares.items() if share >= board.sight.sees}
    assert all(shares[two] > board.sight.hidden for two in pairs_in_sight(new))
    assert len(must & pairs_in_sight(new)) >= 0.92 * len(must)
    assert max(len(region.zones) for region in new.regions.values()) == 4


@given(st.sets(st.integers(0, 300), min_size=1))
def test_every_member_of_a_group_can_be_picked(regions):
    chances = ((place + 0.5) / len(regions) for place in range(len(regions)))
    assert [pick_member(group_of(regions), chance) for chance in chances] == sorted(regions)
