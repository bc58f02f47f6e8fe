"""A way beneath a walkway joins the two halves of a street."""

from dataclasses import replace

import numpy as np
import pytest
from shapely import LineString, box

import mapkit
from mapkit.derive.evidence import Evidence
from mapkit.edits.regions import change_region
from mapkit.edits.reshaping import divide
from mapkit.edits.underpasses import add_underpass, suggest_underpasses
from mapkit.game.graph import Graph
from mapkit.game.sight import Sightlines
from mapkit.game.underpasses import underpasses_of
from mapkit.model import Wall
from tests.boards import ROOT, shaped
from tests.terrains import on_heights, sighted
from tests.towns import Pinhole, still


def street(**more):
    """A street that a walkway crosses, and north of it two yards that the walkway parts too."""
    board = shaped(
        west=(0, 300, 300, 400), east=(360, 300, 660, 400), walkway=(300, 0, 360, 500), **more
    )
    raised = replace(board.regions["walkway"], elevation=1)
    board = replace(board, regions={**board.regions, "walkway": raised}, ledges=True)
    return mapkit.derive_map(board).board


def sees(board, a, b):
    return b in Sightlines(mapkit.derive_map(board).board).sees(a)


def test_walkers_and_sight_pass_beneath_and_the_walkway_keeps_its_drops():
    cut = street()
    joined = add_underpass(cut, (250, 350), (400, 350))
    assert Graph(cut).walks["west"] == [] and not sees(cut, "west", "east")
    assert Graph(joined).walks["west"] == ["east"] and sees(joined, "west", "east")
    assert Graph(joined).walks["walkway"] == ["east", "west"]
    assert joined.regions == cut.regions
    (found,) = underpasses_of(joined)
    assert found.decks == ("walkway",) and found.area.area == pytest.approx(60 * 100, rel=0.15)


def test_the_rest_of_the_walkway_still_stops_sight():
    board = street(yard=(0, 0, 300, 100), court=(360, 0, 660, 100))
    assert not sees(add_underpass(board, (250, 350), (400, 350)), "yard", "court")


def test_the_walls_of_a_covered_walkway_stand_over_the_way():
    sides = {k: Wall(k, LineString([(x, 0), (x, 500)])) for k, x in (("a", 300), ("b", 360))}
    board = add_underpass(replace(street(), walls=sides), (250, 350), (400, 350))
    assert sees(board, "west", "east") and not sees(board, "walkway", "east")


@pytest.mark.parametrize("heightmap", [False, True])
def test_only_the_lines_that_meet_the_deck_are_stopped(tmp_path, heightmap):
    board = add_underpass(street(), (250, 350), (400, 350))
    board = sighted(change_region(board, "east", elevation=1), eye=0.603)
    if heightmap:
        heights = np.zeros((500, 660))
        heights[:, 300:] = 1
        board = on_heights(board, heights, tmp_path, levels=(0.5, 1.5))
    lines = Evidence(board).lines_between("west", "east")
    (x0, y0), (x1, y1) = lines.ends.transpose(1, 2, 0)
    x = x0 + 0.397 * (x1 - x0)  # Where a line from 0.603 up to 1.603 is as high as the deck.
    is_inside = (abs(y0 - 350) < 40) & (abs(y1 - 350) < 40)
    assert set(lines.clear[is_inside & (x > 301) & (x < 359)]) == {False}
    assert set(lines.clear[is_inside & (x < 299)]) == {True}


def test_sight_passes_beneath_on_a_heightmap(tmp_path):
    heights = np.zeros((500, 660))
    heights[:, 300:360] = 15
    cut = on_heights(street(), heights, tmp_path)
    joined = add_underpass(cut, (250, 350), (400, 350))
    assert sees(joined, "west", "east") and not sees(cut, "west", "east")


@pytest.mark.parametrize("yaw", [0, 35, 80])
def test_sight_passes_beneath_on_a_still(yaw):
    lens = Pinhole(pitch=45, yaw=yaw, target=(330, 300), span=1200)
    cut = sighted(still(street(), lens, block=box(250, 250, 400, 400)))
    ends = (cut.regions[id_].shape.centroid.coords[0] for id_ in ("west", "east"))
    assert sees(add_underpass(cut, *ends), "west", "east") and not sees(cut, "west", "east")


def test_an_underpass_stays_with_the_piece_of_a_street_that_it_leads_from():
    board = add_underpass(street(), (250, 380), (400, 380))
    cut = divide(board, {"west": [box(0, 300, 300, 340), box(0, 340, 300, 400)]})
    assert [found.link.between for found in underpasses_of(cut)] == [("east", "west_2")]


def test_a_walkway_that_was_not_painted_is_raised():
    flat = shaped(west=(0, 0, 100, 100), over=(100, 0, 150, 100), east=(150, 0, 250, 100))
    assert add_underpass(flat, (50, 50), (200, 50)).regions["over"].elevation == 1


def test_an_underpass_is_offered_until_it_is_made():
    ((two, line),) = suggest_underpasses(street()).items()
    assert two == ("east", "west")
    assert suggest_underpasses(add_underpass(street(), *line.coords)) == {}


@pytest.mark.parametrize(
    ("start", "end", "cause"),
    [
        ((10, 350), (90, 350), "both ends"),
        ((10, 350), (10, 10), "no region at"),
        ((250, 350), (330, 350), "nothing to pass under"),
    ],
)
def test_a_drag_that_passes_under_nothing_is_refused(start, end, cause):
    with pytest.raises(mapkit.MapkitError, match=cause):
        add_underpass(street(), start, end)


def test_a_window_stops_walkers_but_not_sight():
    glass = Wall("glass", LineString([(100, 0), (100, 100)]), see_through=True)
    board = replace(shaped(a=(0, 0, 100, 100), b=(100, 0, 200, 100)), walls={"glass": glass})
    board = mapkit.derive_map(board, ledges=True).board
    assert Graph(board).climbs["a"] == [] and sees(board, "a", "b")


def test_the_frozen_map_opens_whole():
    board = mapkit.load(ROOT / "tests" / "frozen" / "clues_format_1.toml")
    assert [clue.shows for clue in board.clues] == ["pit", "outside", "ledge"]
    assert board.clues[2].high == (250, 50) and not board.clues[2].alike
    assert board.panels["cellar"].clues[0].shows == "floor"
    assert board.walls["glass"].see_through and len(underpasses_of(board)) == 1
