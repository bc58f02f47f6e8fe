import json
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit.derive.pipeline import derivation
from mapkit.edits.regions import set_zones
from mapkit.zones.fewest import fewest_zones
from mapkit.zones.groups import members, pairs_sharing_a_zone
from tests.boards import mosaic, real_data
from tests.terrains import pairs_in_sight


def demands(count, seed, must=0.5, never=0.35):
    dice = np.triu(np.random.default_rng(seed).random((count, count)), 1)
    dice += dice.T
    return (dice > 0) & (dice < must), dice > 1 - never


def optimum(must, never):
    """By trying maximal cliques for the pair that the fewest hold."""
    cliques = [set(combinations(sorted(c), 2)) for c in nx.find_cliques(nx.Graph(~never))]
    pairs = {(a, b): [c for c in cliques if (a, b) in c] for a, b in np.argwhere(np.triu(must))}

    def can(left, zones):
        holders = min((pairs[two] for two in left), key=len, default=None)
        return not left or (zones > 0 and any(can(left - held, zones - 1) for held in holders))

    return next(zones for zones in range(len(pairs) + 1) if can(set(pairs), zones))


@settings(max_examples=120)
@given(st.integers(1, 10), st.integers(0, 10**6), st.sampled_from([(0.5, 0.3), (0.7, 0.3)]))
def test_small_problems_get_the_optimum_and_a_true_bound(count, seed, shares):
    must, never = demands(count, seed, *shares)
    cover = fewest_zones(must, never)
    assert cover.least <= len(cover.zones) == optimum(must, never)


@pytest.mark.parametrize("seed", range(3))
def test_zones_hold_every_must_pair_and_no_other_and_have_no_idle_number(seed):
    must, never = demands(18, seed)
    zones = fewest_zones(must, never).zones
    assert fewest_zones(must, never).zones == zones
    assert (pairs_sharing_a_zone(zones, 18) >= must).all() and not (
        pairs_sharing_a_zone(zones, 18) & never
    ).any()
    for place, zone in enumerate(zones):
        for region in members(zone):
            without = [*zones[:place], zone ^ 1 << region, *zones[place + 1 :]]
            assert (must & ~pairs_sharing_a_zone(without, 18)).any()


@pytest.mark.parametrize(("couples", "fewest"), [(3, 4), (4, 5), (10, 6)])
def test_a_cocktail_party_needs_the_known_number_of_zones(couples, fewest):
    # Gregory and Pullman: the least k with C(k - 1, ceil(k / 2)) >= couples.
    couple = np.arange(2 * couples) // 2
    must = couple[:, None] != couple
    assert len(fewest_zones(must, ~must & ~np.eye(2 * couples, dtype=bool)).zones) == fewest


@pytest.mark.parametrize(
    "name",
    [
        *("city-docks", "counts-castle", "marmoreal", "mended-drum"),
        *("polus", "sarpedon", "sherwood-forest", "weathertop"),
    ],
)
def test_unmatched_boards_given_a_zone_a_pair_are_packed_optimally(name):
    spaces = list(json.loads(real_data("unmatched", f"{name}.json").read_text())["spaces"].values())
    must = np.array([[a is not b and bool({*a} & {*b}) for b in spaces] for a in spaces])
    twos = np.argwhere(np.triu(must))
    zones = {
        f"r{i}": (np.flatnonzero((twos == i).any(axis=1)) + 1).tolist() for i in range(len(must))
    }
    board = set_zones(mosaic(len(must)), zones)
    result = derivation(board, sight_from="zones", repack=True)
    fewest = optimum(must, ~must & ~np.eye(len(must), dtype=bool)) + (~must.any(axis=1)).sum()
    assert pairs_in_sight(result.board) == pairs_in_sight(board)
    assert len(result.board.zones) == result.zoning.least == fewest
