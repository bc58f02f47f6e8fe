from dataclasses import replace

import pytest

from mapkit import lint_maps
from mapkit.edits.regions import change_region, set_zones
from mapkit.game.hexes import with_hex_regions
from mapkit.game.sight import spire_sight
from mapkit.model import Expectation, Hex, Map, Sight
from tests.boards import drawn
from tests.lint.linting import findings, found, mended


def row(**zones):
    return set_zones(drawn("".join(zones)), zones)


def hexes(**layout):
    return with_hex_regions(Map(hex=Hex(**layout)))


def test_a_region_needs_a_zone_or_vision_loss():
    board = row(a=[1], b=[1], c=[])
    assert found(board) == ["no-zone c"]
    assert found(change_region(board, "c", vision_loss=True)) == []


def test_a_board_not_yet_numbered_is_one_finding():
    assert found(drawn("abcde")) == ["no-zone a b c d e"]


def test_a_region_that_lost_its_zones_does_not_blame_its_partners():
    board = replace(row(a=[1], b=[], c=[2]), expect=(Expectation("a", ("b",)),))
    assert found(board) == ["no-zone b"]


def test_a_zone_that_only_a_bare_region_needed_is_not_redundant_but_a_twin_is():
    assert found(row(a=[1], b=[1, 2], c=[1, 2], d=[2])) == []
    assert found(row(a=[1], b=[1, 2], c=[1, 2], d=[])) == ["no-zone d"]
    assert found(row(b=[1, 2], c=[1, 2], d=[])) == ["redundant-zone b c", "no-zone d"]


def test_vision_loss_needs_no_zones():
    board = change_region(row(a=[1], b=[1], c=[1]), "c", vision_loss=True)
    assert found(board) == ["vision-loss-in-zone c"]
    assert mended(board).regions["c"].zones == ()


def test_a_blind_region_keeps_its_only_zone():
    board = row(a=[1], b=[1, 9], c=[2])
    assert found(board) == ["lone-zone b", "lone-zone c"]
    assert mended(board, unsafe=True) == row(a=[1], b=[1], c=[2])


def test_a_mistyped_zone_is_one_finding_that_names_the_number_meant():
    (finding,) = findings(row(a=[1], b=[1, 22], c=[2]))
    assert (finding.regions, finding.fix) == (("b",), None)
    assert finding.hint.startswith("did you mean 2,")


def test_of_two_zones_alike_only_one_is_redundant():
    board = row(a=[1, 2], b=[1, 2])
    assert found(board) == ["redundant-zone a b"]
    assert mended(board) == row(a=[1], b=[1])


def test_a_zone_is_redundant_if_several_others_cover_its_pairs():
    board = row(a=[1, 2, 4], b=[1, 2, 3], c=[1, 3, 4], d=[2], e=[3], f=[4])
    assert found(board) == ["redundant-zone a b c"]
    assert found(set_zones(board, {"a": [1, 2]})) == []


def test_locked_zones_are_never_rewritten():
    board = change_region(row(a=[1, 2], b=[1, 2]), "b", locked=("zones",))
    assert mended(board, unsafe=True) == board


@pytest.mark.parametrize(("count", "most", "crowded"), [(8, None, 0), (9, None, 1), (3, 2, 1)])
def test_a_region_has_only_so_many_numbers(count, most, crowded):
    board = row(a=range(count), **{letter: [i] for i, letter in enumerate("bcdefghij"[:count])})
    board = replace(board, sight=Sight(max_per_region=most))
    assert found(board) == ["crowded-region a"] * crowded


def test_only_the_spawns_of_one_team_may_see_each_other():
    board = change_region(row(a=[1], b=[1]), "a", spawn="attack")
    assert found(change_region(board, "b", spawn="attack")) == []
    assert found(change_region(board, "b", spawn="defend")) == ["spawn-sees-spawn b a"]


@pytest.mark.parametrize(("source", "cure"), [("zones", "take zone 1"), ("geometry", "put cover")])
def test_spawns_in_sight_are_not_cured_by_falsifying_derived_zones(source, cure):
    board = change_region(change_region(row(a=[1], b=[1]), "a", spawn="x"), "b", spawn="y")
    board = replace(board, sight=Sight(from_=source))
    (finding,) = lint_maps(board, select="spawn-sees-spawn").findings
    assert finding.hint.startswith(f"move a spawn, or {cure}")


def test_expectations_hold_both_for_what_is_seen_and_what_is_hidden():
    board = row(a=[1], b=[1, 2], c=[2])
    assert found(replace(board, expect=(Expectation("a", ("a", "b"), ("c",)),))) == []
    assert found(replace(board, expect=(Expectation("a", ("c",), ("b",)),))) == [
        "broken-expectation a c",
        "broken-expectation a b",
    ]


def test_rules_about_zones_do_not_fire_on_a_hex_board():
    board = hexes(columns=5, rows=4)
    assert found(board) == []
    assert found(change_region(board, "B2", zones=(7,), vision_loss=True)) == []


def test_a_board_that_is_all_spire_has_no_sight_to_check():
    assert found(hexes(columns=1, rows=1, spires=("A1",))) == []


def test_a_hex_ringed_by_spires_is_unreachable():
    assert found(hexes(columns=4, rows=4, sight="line", spires=("B1", "A2"))) == ["unreachable A1"]


def test_one_way_sight_is_one_finding_for_the_board():
    board = hexes(radius=5, spires=("F6",))
    (finding,) = findings(board)
    assert finding.message.startswith("sight is one-way between 120 pairs")
    assert mended(board) == board
    assert mended(board, unsafe=True).hex.sight == "line"
    assert found(mended(board, unsafe=True)) == []


def test_one_way_pairs_are_counted_as_by_asking_each_pair_both_ways():
    board = hexes(columns=7, rows=6, spires=("B2", "C2", "E4", "F2", "D5"))
    sight = spire_sight(board)
    pairs = [(a, b) for a in board.regions for b in board.regions if a < b]
    count = sum(sight.verdict(a, b)[0] != sight.verdict(b, a)[0] for a, b in pairs)
    assert f"between {count} pairs" in findings(board)[0].message
