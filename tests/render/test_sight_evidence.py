"""Walls, pits and coordinates in a view."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from shapely import LineString, box

from mapkit.edits.borders import change_border
from mapkit.lint.findings_picture import findings_view
from mapkit.model import Border, Map, Pit, Wall
from mapkit.render.overlays import View
from mapkit.render.scene import texts
from mapkit.render.views import place_view, view_height, views_png
from tests.boards import drawn
from tests.lint.linting import document_of

BOARD = replace(
    change_border(drawn("aaabb / aaabb"), "a", "b", opaque=True),
    walls={"w": Wall("w", LineString([(100, 20), (100, 180)]))},
    pits={"p": Pit("p", box(420, 20, 480, 60))},
)


def lettering(view):
    return list(texts(place_view(view, (4, 4, 246, 4 + view_height(view, 242)))))


def test_walls_and_opaque_borders_lie_under_their_coordinates():
    view = View(BOARD, survey=True)
    pixels = np.asarray(Image.open(io.BytesIO(views_png([view], 1600))))
    ticks = {text.text: text.at[0] for text in lettering(view) if text.anchor == "middle"}
    for colour, x in (((0, 176, 224), "100"), ((255, 230, 0), "300")):
        columns = np.flatnonzero((pixels[200] == colour).all(axis=1))
        assert columns.mean() == pytest.approx(ticks[x] * 6.4, abs=2)


def test_the_key_has_what_the_board_has_and_only_in_a_survey():
    names = {"wall", "wall with a top", "pit", "opaque border"}
    in_lint = {text.text for text in lettering(findings_view(document_of(BOARD), []))}
    assert in_lint & names == names - {"wall with a top"}
    assert not names & {text.text for text in lettering(View(BOARD))}


@pytest.mark.parametrize(
    "board", [Map(), replace(BOARD, borders=(Border(("a", "z"), opaque=True),))]
)
def test_an_empty_or_faulty_board_can_be_surveyed(board):
    assert Image.open(io.BytesIO(views_png([View(board, survey=True)], 400))).width == 400
