"""Maps that are nearly what was meant: a tag, a corner, a Spire, and a heap of regions."""

import re
from dataclasses import replace

import pytest
from shapely import Polygon

from mapkit.edits.hexes import set_spires
from mapkit.edits.regions import change_region
from mapkit.game.graph import border_lengths
from mapkit.game.hexes import with_hex_regions
from mapkit.geometry import neighbours
from mapkit.model import Hex, Map
from tests.boards import classed, drawn, shaped
from tests.lint.linting import findings, found, mended, zoned

# The two outlines leave (200, 100) about 15° apart, so are within 2 px for 2 / tan 15° = 7.4 px.
CORNER = zoned(
    shaped(
        a=Polygon([(0, 0), (200, 0), (200, 100), (180, 142), (0, 142)]),
        b=Polygon([(200, 100), (400, 100), (400, 300), (180, 300), (180, 210)]),
        c=(200, 0, 400, 100),
    )
)


@pytest.mark.parametrize(
    ("tag", "meant"),
    [
        ("objectve", ("objective",)),
        ("objectives", ("objective",)),
        ("objective, hill", ("objective", "hill")),
    ],
)
def test_a_tag_that_is_nearly_the_objective_is_named_and_mended(tag, meant):
    board = zoned(drawn("ab", a={"tags": (tag,)}))
    assert found(board) == ["misspelt-tag a"]
    assert mended(board, unsafe=True).regions["a"].tags == meant


def test_other_tags_are_free_words():
    assert found(zoned(drawn("ab", a={"tags": ("objective", "objects", "hill, wood")}))) == []


def test_a_sharp_corner_is_a_border_too_short_to_see_and_the_fix_parts_it():
    assert border_lengths(CORNER)["a", "b"] == pytest.approx(7.4, abs=0.3)
    assert found(CORNER) == ["short-border b a"]
    parted = mended(CORNER, unsafe=True)
    assert ([*border_lengths(parted)], found(parted)) == ([("a", "c"), ("b", "c")], [])


def test_a_short_border_that_is_meant_is_widened():
    widened = mended(classed(CORNER, ab="blocked"), unsafe=True)
    assert border_lengths(widened)["a", "b"] > 25
    assert found(widened) == []


@pytest.mark.parametrize(("door", "count"), [(4, 1), (30, 0)])
def test_a_true_border_is_short_only_if_it_prints_so(door, count):
    board = zoned(shaped(a=(0, 0, 200, 200), b=(200, 200 - door, 400, 400)))
    assert len(found(board, select=["short-border"])) == count
    assert found(mended(board, unsafe=True), select=["short-border"]) == []


def test_advice_on_spawns_names_the_ignored_spire_and_hexes_that_would_do():
    board = with_hex_regions(Map(hex=Hex(13, 9, spires=("G5",))))
    board = change_region(change_region(board, "A5", spawn="west"), "M5", spawn="east")
    (finding,) = findings(board, select=["spawn-sees-spawn"])
    assert "ignores G5" in finding.hint
    assert '"line"' in finding.hint
    named = re.findall(r"[A-M]\d", finding.hint.partition(" at ")[2])
    by_line = replace(board, hex=replace(board.hex, sight="line"))
    for advised in (set_spires(board, ["G5", *named]), by_line):
        assert found(advised, select=["spawn-sees-spawn"]) == []


def test_a_pile_is_one_finding_and_its_borders_are_never_worked_out(monkeypatch):
    monkeypatch.setattr(neighbours, "stretches", None)
    (finding,) = findings(shaped(**{f"r{i}": (i, i, i + 500, i + 500) for i in range(300)}))
    assert (finding.rule, len(finding.regions)) == ("overlap", 300)
