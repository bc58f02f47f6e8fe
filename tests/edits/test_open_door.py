"""A door in a border lets walkers and sight through the wall that runs along it."""

from dataclasses import replace

import pytest
from shapely import LineString, Point

import mapkit
from mapkit.edits.doors import open_door
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.model import Wall
from tests.boards import drawn


def walled():
    wall = Wall("w", LineString([(200, 0), (200, 200)]), traced=True)
    return replace(drawn("aabb.c / aabb.."), walls={"w": wall}, ledges=True)


def test_a_door_lets_walkers_and_sight_through():
    shut, opened = (mapkit.derive_map(b).board for b in (walled(), open_door(walled(), "b", "a")))
    assert Graph(shut).walks["a"] == [] and "b" not in Sightlines(shut).sees("a")
    assert Graph(opened).walks["a"] == ["b"] and "b" in Sightlines(opened).sees("a")


def test_a_door_is_cut_where_it_is_asked_for_and_the_rest_of_the_wall_stands():
    wall = open_door(walled(), "a", "b", (190, 20)).walls["w"]
    assert not wall.shape.dwithin(Point(200, 20), 10) and wall.shape.intersects(Point(200, 150))
    assert not wall.traced
    assert open_door(walled(), "a", "b", guessed=True).walls["w"].traced


def test_regions_that_share_no_border_can_have_no_door():
    with pytest.raises(mapkit.MapkitError, match="share no border"):
        open_door(walled(), "a", "c")
