"""What lint says of a game of stages."""

from dataclasses import replace

import pytest

from mapkit.edits.regions import change_region, set_zones
from mapkit.model import Mode, Stage
from tests.boards import classed, drawn
from tests.lint.linting import document_of, findings, mended

RULES = [
    *("broken-route", "unknown-team", "stage-unreachable", "stage-spawn", "idle-door"),
    *("unknown-region", "unreachable", "spawns-apart", "trap"),
]
DOOR = (("c", "d"),)


def street(*stages, attacker="attack", picture="abcdef", **borders):
    board = drawn(picture, a={"spawn": "attack"}, f={"spawn": "defend"})
    board = set_zones(board, {id_: [n + 1] for n, id_ in enumerate(board.regions)})
    return replace(classed(board, **borders), mode=Mode(attacker, stages))


def stage(route, **keys):
    return Stage(tuple(route), **keys)


def said(board):
    return [" ".join((f.rule, *f.regions)) for f in findings(board, select=RULES)]


def test_a_sound_hybrid_has_no_finding():
    assert said(street(stage("b"), stage("bcde", spawns={"attack": "b"}))) == []


@pytest.mark.parametrize(
    ("crossing", "high", "cut"),
    [("blocked", "c", True), ("climb", "d", True), ("climb", "c", False), ("open", "d", False)],
)
def test_a_road_is_cut_where_a_walker_cannot_follow(crossing, high, cut):
    board = street(stage("bcde"), picture="abcdef gggggg", cd=crossing)
    assert said(change_region(board, high, elevation=1)) == ["broken-route d c"] * cut


def test_a_cut_is_reported_on_the_routes_line():
    board = street(stage("b"), stage("bd"))
    (finding,) = findings(board, select=RULES)
    assert document_of(board).text.split("\n")[finding.line - 1] == 'route = ["b", "d"]'


def test_the_fix_fills_in_a_skipped_region_and_drops_a_doubled_one():
    assert mended(street(stage("bdde")), unsafe=True).mode.stages[0].route == tuple("bcde")


@pytest.mark.parametrize(("opener", "expected"), [(0, []), (1, ["broken-route d c"])])
def test_only_the_doors_of_earlier_stages_are_open(opener, expected):
    stages = [stage("b"), stage("bcd"), stage("de")]
    stages[opener] = replace(stages[opener], opens=DOOR)
    assert said(street(*stages, picture="abcdef gggggg", cd="blocked")) == expected


def test_ground_behind_a_door_is_reachable():
    stages = stage("b", opens=(("c", "g"),)), stage("bcd")
    board = street(*stages, picture="abcdef ..g...", cg="blocked")
    assert said(board) == []
    assert said(replace(board, mode=None)) == ["unreachable g"]


def test_a_team_behind_a_shut_door_cannot_get_to_the_stage():
    board = street(stage("b", opens=DOOR), stage("bcde"), cd="blocked")
    assert said(board) == ["stage-unreachable f b"]


def test_a_typo_is_reported_once_and_mended():
    board = street(stage(["b", "cc", "d"], opens=(("cc", "e"),)))
    assert said(board) == ["unknown-region"]
    assert mended(board, unsafe=True).mode.stages[0].route == tuple("bcd")


@pytest.mark.parametrize(
    "board", [street(stage("b"), attacker="atack"), street(stage("b", spawns={"atack": "c"}))]
)
def test_a_misspelt_team_is_named(board):
    (finding,) = findings(board, select=RULES)
    assert (finding.rule, finding.hint) == ("unknown-team", 'did you mean "attack"?')


@pytest.mark.parametrize(
    ("opens", "why"), [("bc", "open already"), ("be", "no border"), ("cd", "game is over")]
)
def test_a_door_that_changes_nothing_is_named(opens, why):
    board = street(stage("b", opens=(tuple(opens),)), picture="abcdef gggggg", cd="blocked")
    (finding,) = findings(board, select=RULES)
    assert finding.rule == "idle-door" and why in finding.message


def test_a_defender_who_spawns_on_the_road_or_in_sight_is_warned_of():
    assert said(street(stage("bcd", spawns={"defend": "c"}))) == ["stage-spawn c"]
    board = street(stage("b"), stage("bcd", spawns={"attack": "b"}))
    assert said(set_zones(board, {"b": [6]})) == ["stage-spawn b f"]


@pytest.mark.parametrize(
    ("routes", "expected"),
    [
        (["bc", "cde"], []),
        (["b", "bcd", "e"], []),
        (["bc", "de"], ["road-jumps d c"]),
        (["b", "cd"], ["road-jumps c b"]),
        (["bcd", "dcb"], ["road-doubles-back c d"]),
        (["bcdc"], ["road-doubles-back c d"]),
        (["bc", "edc"], ["road-jumps e c"]),
    ],
)
def test_a_road_goes_on_from_where_the_last_ended(routes, expected):
    board = street(*map(stage, routes))
    found = findings(board, select=["road-jumps", "road-doubles-back"])
    assert [" ".join((f.rule, *f.regions)) for f in found] == expected


def test_spawns_that_the_first_stage_replaces_raise_no_finding():
    board = street(stage("cd", spawns={"attack": "b", "defend": "e"}), ab="climb")
    board = set_zones(change_region(board, "a", elevation=1), {"a": [1, 9], "f": [6, 9]})
    assert findings(board, select=[*RULES, "spawn-sees-spawn"]) == []
    in_sight = set_zones(board, {"b": [2, 8], "e": [5, 8]})
    (finding,) = findings(in_sight, select=[*RULES, "spawn-sees-spawn"])
    assert set(finding.regions) == {"b", "e"}
