"""A door in a border lets walkers and sight through the wall that runs along it."""

from dataclasses import replace

from shapely import LineString, Point

import mapkit
from mapkit.derive.walls import sight_walls_of
from mapkit.edits.doors import open_door
from mapkit.edits.regions import change_region
from mapkit.game.graph import Graph
from mapkit.game.openings import find_openings
from mapkit.game.sight import Sightlines
from mapkit.model import Wall
from tests.boards import drawn, shaped


def walled():
    wall = Wall("w", LineString([(200, 0), (200, 200)]), traced=True)
    return replace(drawn("aabb.c / aabb.."), walls={"w": wall}, ledges=True)


def test_a_door_lets_walkers_and_sight_through():
    shut, opened = (mapkit.derive_map(b).board for b in (walled(), open_door(walled(), "b", "a")))
    assert Graph(shut).walks["a"] == [] and "b" not in Sightlines(shut).sees("a")
    assert Graph(opened).walks["a"] == ["b"] and "b" in Sightlines(opened).sees("a")


def test_a_door_is_cut_in_the_middle_of_a_traced_wall():
    wall = open_door(walled(), "a", "b").walls["w"]
    assert not wall.shape.dwithin(Point(200, 100), 10) and wall.shape.intersects(Point(200, 10))
    assert wall.traced


def test_a_wall_that_the_designer_drew_stays_whole_and_still_has_a_door():
    board = replace(walled(), walls={"w": replace(walled().walls["w"], traced=False)})
    opened = mapkit.derive_map(open_door(board, "a", "b")).board
    assert opened.walls == board.walls and "b" in Sightlines(opened).sees("a")


def test_a_door_in_a_whole_wall_is_printed_where_sight_passes():
    corner = LineString([(0, 100), (140, 100), (140, 0)])
    board = shaped(room=(0, 0, 140, 100), yard=(0, 0, 300, 300))
    yard = board.regions["yard"].shape - board.regions["room"].shape
    board = replace(change_region(board, "yard", shape=yard), walls={"w": Wall("w", corner)})
    board = open_door(board, "room", "yard")
    ((left, _),), (door,) = sight_walls_of(board), find_openings(board)
    assert door.line.interpolate(0.5, normalized=True).distance(left) > 10
