"""Tracing with a match, on a picture whose dashed lines ring a deck that players go beneath."""

import numpy as np
import pytest
import shapely
from PIL import ImageDraw
from shapely.ops import substring

import mapkit
from mapkit.game.graph import Graph
from tests.played_towns import BASE, PIXELS, Town, walk, write_match

WALKWAY, SQUARE = shapely.box(20, 36, 60, 43), shapely.box(28, 28, 52, 52)
"""In metres, on a level that runs from 5 to 75."""


@pytest.fixture
def trace(workspace):
    def traced(ringed, rows, drawn=1.0):
        picture = Town(np.zeros((5, 5), int), {}).picture()
        pen, ring = ImageDraw.Draw(picture), ringed.exterior
        for along in np.arange(0, drawn * ring.length, 2):
            dash = substring(ring, along, along + 1.3)
            pen.line((shapely.get_coordinates(dash) * PIXELS).ravel().tolist(), "white", 3)
        picture.save("level.png")
        matches = write_match(workspace / "m.csv", rows)
        board = mapkit.Map(picture=workspace / "level.png", matches=matches)
        board = mapkit.trace_map(board, source="colours", count=12, walls=True).board
        board = mapkit.derive_map(board).board
        assert not [f for f in mapkit.lint_maps(board).findings if f.severity == "error"]
        return board

    return traced


def wander(area, height, players=30):
    """Players who each walk straight lines that stay in an area."""
    rng, rows = np.random.default_rng(0), []
    lines = rng.uniform(*np.reshape(area.bounds, (2, 2)), (40 * players, 2, 2))
    for n, ends in enumerate(lines[shapely.contains(area, shapely.linestrings(lines))][:players]):
        rows += walk(f"{area.area:.0f}:{n}", 0, *np.insert(ends, 1, height, axis=1), pace=4)
    return rows


def streets_round(ringed):
    """They brush its edge, as a fit that is a metre out would have them do."""
    return wander(shapely.box(6, 6, 74, 74) - ringed.buffer(-1), 0, 150)


def underpass(x):
    lanes = enumerate(np.linspace(x - 1.5, x + 1.5, 12))
    return [row for n, u in lanes for row in walk(n, 0, (u, 0, 25), (u, 0, 55), pace=4 + n / 7)]


def regions_at(board, *places):
    return [board.regions[id_] for id_ in mapkit.regions_at(board, BASE + np.array(places))]


def test_a_deck_that_players_only_skirt_stays_raised_with_nothing_beneath_it(trace):
    board = trace(WALKWAY, streets_round(WALKWAY))
    deck, street = regions_at(board, (40, 5, 40), (40, 0, 30))
    assert (deck.elevation, street.elevation) == (1, 0)
    assert not any(region.over for region in board.regions.values())


@pytest.mark.parametrize("on_top", [0, 6])
@pytest.mark.parametrize("x", [28, 40])
def test_a_deck_keeps_its_outline_over_those_who_walk_beneath_it(trace, x, on_top):
    rows = streets_round(WALKWAY) + underpass(x) + wander(WALKWAY.buffer(-1), 5, on_top)
    board = trace(WALKWAY, rows)
    deck, beneath, *ends = regions_at(board, (x, 5, 40), (x, 0, 40), (x, 0, 32), (x, 0, 47))
    assert (deck.elevation, beneath.elevation) == (1, 0) and beneath.id in deck.over
    assert {end.id for end in ends} <= {beneath.id, *Graph(board).walks[beneath.id]}
    raised = shapely.union_all([r.shape for r in board.regions.values() if r.elevation])
    drawn = shapely.transform(WALKWAY, lambda xy: xy * PIXELS)
    assert (raised ^ drawn).area < 0.15 * drawn.area


@pytest.mark.parametrize("drawn", [0.3, 0.5, 0.7])
def test_an_edge_that_only_the_match_shows_is_no_ramp(trace, drawn):
    board = trace(WALKWAY, streets_round(WALKWAY.buffer(1)) + wander(WALKWAY, 5), drawn)
    (deck,) = regions_at(board, (40, 5, 40))
    assert deck.elevation == 1
    assert not [e for e in Graph(board).edges if e.crossing == "open" and board.rise(*e.between)]


@pytest.mark.parametrize("players", [10, 30, 100])
def test_a_ringed_square_that_players_cross_at_street_level_has_no_raised_rim(trace, players):
    board = trace(SQUARE, streets_round(SQUARE) + wander(SQUARE, 0, players))
    assert not any(region.elevation or region.over for region in board.regions.values())


def test_a_ringed_pit_is_not_taken_for_a_deck(trace):
    outside = wander(shapely.box(6, 6, 74, 74) - WALKWAY, 0, 150)
    board = trace(WALKWAY, outside + wander(WALKWAY.buffer(-1), -4))
    pit, street = regions_at(board, (40, -4, 40), (40, 0, 30))
    assert pit.elevation <= street.elevation and not pit.over


def test_a_yard_is_not_raised_whole_by_players_on_a_platform_in_its_corner(workspace):
    yard, picture = shapely.box(25, 25, 55, 55), Town(np.zeros((5, 5), int), {}).picture()
    ImageDraw.Draw(picture).rectangle([side * PIXELS for side in yard.bounds], None, "white", 3)
    picture.save("level.png")
    rows = streets_round(yard.buffer(2)) + wander(shapely.box(26, 26, 32, 32), 4)
    matches = write_match(workspace / "m.csv", rows)
    board = mapkit.Map(picture=workspace / "level.png", matches=matches)
    board = mapkit.trace_map(board, source="colours", count=12, walls=True).board
    platform, rest = regions_at(board, (29, 4, 29), (48, 0, 48))
    assert (platform.elevation, rest.elevation) == (1, 0)
