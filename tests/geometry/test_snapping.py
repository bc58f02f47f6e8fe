"""Painting one area over others."""

import pytest
from shapely import box

from mapkit.geometry.snapping import paint_over


def test_a_hair_of_an_old_area_is_not_left_between_two_that_look_like_neighbours():
    old = {"north": box(0, 0, 200, 100), "south": box(0, 100, 200, 200)}
    new = paint_over(old, {"west": box(0, 102, 120, 200)}, "west", scrap=24)
    assert (new["north"] & new["west"]).length > 115
    assert new["south"].area == pytest.approx(80 * 100, rel=0.01)
    assert sum(area.area for area in new.values()) == pytest.approx(200 * 200)


def test_a_neck_stays_and_so_does_a_tail_far_from_the_patch():
    dumbbell = box(0, 0, 100, 100) | box(100, 48, 200, 52) | box(200, 0, 300, 100)
    tailed = dumbbell | box(300, 0, 400, 3)
    old = {"a": tailed, "b": box(300, 3, 400, 100)}
    new = paint_over(old, {"c": box(100, 52, 200, 100)}, "c", scrap=24)
    assert new["a"].equals(tailed)
