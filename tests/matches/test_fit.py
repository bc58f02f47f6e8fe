"""Laying a match on a picture."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image

import mapkit
from mapkit.api.arenas import split_arenas
from mapkit.api.match_trails import drag_match, draw_trails, guess_match
from mapkit.edits.matches import set_match_anchors
from mapkit.matches.fit import Fit
from tests.boards import drawn, real_data
from tests.played_towns import BASE, Town, walk, write_match


def test_two_anchors_turn_and_scale():
    fit = Fit([(100, 100, 0, 0), (100, 300, 10, 0)])
    assert fit.to_picture([(5, 0), (0, 5), (300, -40)]) == pytest.approx(
        np.array([(100, 200), (0, 100), (900, 6100)])
    )
    assert fit.metre == pytest.approx(20)


def test_more_anchors_bend_it_smoothly_through_each():
    rng = np.random.default_rng(0)
    game, places = rng.uniform(-80, 80, (12, 2)), rng.uniform(-60, 60, (50, 2))

    def stitched(at):
        return at * (12, -12) + 30 * np.sin(at[:, ::-1] / 30)

    fit = Fit(np.c_[stitched(game), game].tolist())
    assert fit.to_picture(game) == pytest.approx(stitched(game), abs=0.01)
    assert np.median(np.hypot(*(fit.to_picture(places) - stitched(places)).T)) < 15
    assert fit.mirrored and not fit.find_odd_anchors()
    assert fit.to_game(fit.to_picture(places[0])) == pytest.approx(places[0], abs=1e-3)


@pytest.mark.parametrize("y", [-30, 0, 30, 110])
def test_a_rough_third_anchor_neither_squashes_nor_mirrors_the_match(y):
    fit = Fit([(0, 0, 0, 0), (1200, 0, 120, 0), (600, y, 60, 6 if y >= 0 else 2)])
    north, south = fit.to_picture([(60, -40), (60, 40)])
    assert south - north == pytest.approx((0, 800), abs=30)


@pytest.mark.parametrize("odd", range(5))
def test_a_misplaced_anchor_is_named(odd):
    game = np.array([(0, 0), (60, 5), (10, 50), (55, 60), (30, 25)])
    anchors = np.c_[game * 10, game]
    anchors[odd, 0] += 200
    assert Fit(anchors.tolist()).find_odd_anchors() == ([odd + 1], pytest.approx(20, rel=0.2))


@pytest.mark.parametrize(("metres", "named"), [(10, None), (25, [1, 2, 3])])
def test_three_anchors_name_no_one_and_a_rough_hand_is_no_fault(metres, named):
    odd = Fit([(0, 0, 0, 0), (1200, 0, 120, 0), (600, metres * 10, 60, 0)]).find_odd_anchors()
    assert (odd and odd[0]) == named


@pytest.mark.parametrize("gap", [0.1, 0.5, 2, 4])
def test_anchors_that_nearly_touch_bend_it_by_about_their_disagreement(gap):
    game = np.array([(0, 0), (60, 5), (10, 50), (55, 60), (30, 25), (30 + gap, 25)])
    anchors, places = np.c_[game * 10, game], np.mgrid[-20:80:2, -20:80:2].reshape(2, -1).T
    anchors[-1, 1] += 20
    fit = Fit(anchors.tolist())
    assert np.abs(fit.to_picture(places) - places * 10).max() < 30
    assert fit.to_picture(game[:4]) == pytest.approx(anchors[:4, :2])
    anchors[-1, 1] += 200
    assert 6 in Fit(anchors.tolist()).find_odd_anchors()[0]


def test_anchors_along_one_street_do_not_flatten_the_match():
    fit = Fit([(0, 0, 0, 0), (500, 0, 50, 0.5), (1000, 0, 100, 0)])
    assert fit.to_picture((50, 0.5)) == pytest.approx((500, 0), abs=1e-6)
    assert fit.to_picture((50, 30)) == pytest.approx((500, 300), abs=15)


def hook(tmp_path, mirror):
    """A level with no symmetry, a match all over it, and where a point of that belongs."""
    board = replace(drawn("aaaaaa / b....c / b..... / bdd..."), size=(600, 400))
    floor = shapely.union_all([region.shape for region in board.regions.values()])
    spots = np.random.default_rng(0).uniform(0, 600, (2500, 2))
    spots = spots[shapely.contains_xy(floor, *spots.T)] @ (1, 1j) / 10
    turned = (spots.conj() if mirror else spots) * np.exp(2j)
    rows = [(n, p, at.real, 0, at.imag) for n, at in enumerate(turned) for p in "ab"]
    matches = replace(write_match(tmp_path / "m.csv", rows), anchors=())
    game = np.c_[turned.real, turned.imag] + BASE[::2]
    return replace(board, matches=matches), game, np.c_[spots.real, spots.imag] * 10


@pytest.mark.parametrize("mirror", [False, True])
def test_the_guess_comes_near_and_two_drags_finish_it(tmp_path, mirror):
    board, game, true = hook(tmp_path, mirror)
    guessed = Fit(guess_match(board)).to_picture(game)
    assert np.hypot(*(guessed - true).T).max() < 50
    one, other = true.sum(axis=1).argmin(), true[:, 0].argmax()
    board = set_match_anchors(board, drag_match(board, guessed[one], true[one], None))
    shifted = guessed[other] + true[one] - guessed[one]
    board = set_match_anchors(board, drag_match(board, shifted, true[other], None))
    assert np.hypot(*(Fit(board.matches.anchors).to_picture(game) - true).T).max() < 1
    assert not draw_trails(board, board.matches.anchors).is_far_off
    away = [(x + 300, y, *at) for x, y, *at in board.matches.anchors]
    assert draw_trails(board, away).is_far_off


def test_the_gauge_favours_the_true_fit_over_one_that_is_shifted_or_too_small(workspace):
    town = Town.generate(1)
    town.picture().save("town.png")
    matches = write_match(workspace / "m.csv", town.play(1, seconds=200))
    board, true = mapkit.Map(picture=workspace / "town.png", matches=matches), matches.anchors
    assert draw_trails(board, true).closeness > 0.6
    for wrong in (np.add(true, (60, 60, 0, 0)), np.add(true, (400, 400, 0, 0)) / (2, 2, 1, 1)):
        trails = draw_trails(board, wrong.tolist())
        assert trails.closeness < 0.3 and not trails.is_far_off


def test_the_guess_finds_its_arena_among_three_and_a_drag_to_another_says_otherwise(workspace):
    board = mapkit.Map(picture=real_data("overwatch-overhead", "lijiang.jpg"))
    board = mapkit.import_match(board, real_data("matches", "lijiang_scrimtime.txt"), round=1).board
    guess = Fit(guess_match(board))
    assert guess.to_picture((0, 279.3)) == pytest.approx((3502, 839), abs=100)
    moved = draw_trails(board, drag_match(board, (3502, 839), (2245, 1217), None))
    assert np.median(moved.steps[..., 0]) == pytest.approx(2245, abs=400)


def test_a_match_settles_which_arena_is_traced_and_goes_with_it_alone(workspace):
    picture = Image.new("RGB", (900, 300))
    for left in (20, 320, 620):
        picture.paste((200, 160, 100), (left, 40, left + 240, 260))
    picture.save("three.png")
    matches = write_match(workspace / "m.csv", walk("a", 0, (35, 0, 10), (55, 0, 20)))
    matches = replace(matches, anchors=((350, 100, -265, 130), (550, 200, -245, 140)))
    board = mapkit.Map(picture=workspace / "three.png", matches=matches)
    traced = mapkit.trace_map(board, source="colours", count=4).board
    assert all(300 < region.shape.centroid.x < 600 for region in traced.regions.values())
    mapkit.save(board, "three")
    assert [mapkit.load(path).matches for path in split_arenas("three")] == [None, matches, None]


def test_a_match_moves_with_a_picture_that_is_cropped_and_turned(workspace):
    Image.new("RGB", (300, 100)).save("level.png")
    matches = write_match(workspace / "m.csv", walk("a", 0, (1, 0, 5), (29, 0, 5)))
    board = replace(drawn("abc"), matches=matches, picture=workspace / "level.png")
    turned = mapkit.import_picture(board, (), rotate=90).board
    assert mapkit.regions_at(turned, BASE + np.array([(5, 0, 5), (25, 0, 2)])) == ["a", "c"]
