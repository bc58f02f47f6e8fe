"""Joining spans into patches."""

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from mapkit.level3d.floors import label_joined


@pytest.mark.parametrize("pairs", [0, 1, 300, 500, 2000])
def test_groups_are_numbered_as_scipy_numbers_them(pairs):
    a, b = np.random.default_rng(pairs).integers(1000, size=(2, pairs))
    graph = coo_array((np.ones(pairs), (a, b)), (1000, 1000))
    assert np.array_equal(label_joined(1000, a, b), connected_components(graph, directed=False)[1])


def test_a_long_chain_in_any_order_is_one_group():
    chain = np.random.default_rng(0).permutation(100_000)
    assert not label_joined(len(chain), chain[1:], chain[:-1]).any()
