import numpy as np
import pytest
import shapely
from shapely import box

from mapkit.tracing.outlines import areas_of


def test_boxes_of_pixels_come_out_as_exact_boxes():
    labels = np.zeros((40, 60), np.int32)
    labels[10:30, 10:30], labels[10:30, 30:60] = 1, 2
    areas = areas_of(labels, (2, 3), origin=(100, 0))
    assert areas[1].equals(box(120, 30, 160, 90))
    assert areas[2].equals(box(160, 30, 220, 90))


def test_an_island_is_a_hole_in_the_region_around_it():
    labels = np.ones((60, 60), np.int32)
    labels[20:40, 20:40] = 2
    areas = areas_of(labels, (1, 1))
    assert areas[1].equals(box(0, 0, 60, 60) - box(20, 20, 40, 40))


@pytest.mark.parametrize("slope", [0.05, 0.4, 1, 1.7])
def test_a_slanting_border_has_no_steps(slope):
    y, x = np.indices((200, 100))
    areas = areas_of((1 + (y > 10 + slope * x)).astype(np.int32), (1, 1))
    assert shapely.get_num_coordinates(areas[1]) <= 6


@pytest.mark.parametrize("seed", range(20))
def test_any_labels_give_valid_areas_that_share_exact_borders(seed):
    labels = np.random.default_rng(seed).integers(0, 4, (12, 15)).astype(np.int32)
    areas = list(areas_of(labels.repeat(seed % 4 + 1, 0).repeat(2, 1), (1, 1)).values())
    assert shapely.is_valid(areas).all()
    assert shapely.coverage_is_valid(areas)
