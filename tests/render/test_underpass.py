"""An underpass prints as a way beneath a bridge, and the payload's road goes through it."""

from dataclasses import replace

from shapely import LineString

import mapkit
from mapkit.edits.regions import change_region
from mapkit.edits.underpasses import add_underpass
from mapkit.model import Mode, Stage
from mapkit.render.board.borders import Linework
from mapkit.render.board.plan import Plan
from mapkit.render.board.stage_road import StageRoad
from tests.boards import drawn
from tests.render.printouts import printed, sized, text_of


def street():
    board = add_underpass(drawn("aawbb / aawbb"), (150, 100), (350, 100))
    board = change_region(change_region(board, "a", spawn="attack"), "b", spawn="defence")
    board = replace(board, mode=Mode(attacker="attack", stages=(Stage(("a", "b")),)))
    return mapkit.derive_map(sized(board, 250, background="none"), ledges=True).board


def test_the_legend_explains_the_underpass_and_it_has_no_letter(workspace):
    words = " ".join(text_of(page) for page in printed(street()))
    assert "Underpass" in words and "same letter" not in words


def test_the_payloads_road_is_unbroken_beneath_the_walkway():
    plan = Plan(street(), 250)
    band = StageRoad(plan, Linework(plan)).ground[0].geometry
    assert band.covers(LineString([(95, 50), (155, 50)]))
