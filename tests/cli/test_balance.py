"""`analyze` and `playtest`, as a designer runs them."""

import json
from dataclasses import replace

import pypdfium2
import pytest
from shapely import Polygon

from mapkit.api.maps import save
from mapkit.edits.regions import change_region
from mapkit.model import Link, Map
from tests.balance.table import field, hexes, mirrored
from tests.boards import drawn

BOW_TIE = Polygon([(100, 0), (200, 100), (200, 0), (100, 100)])
PLAYABLE = {
    "bow-tie": field("abc", b={"shape": BOW_TIE, "over": ("ghost",)}),
    "dangling": replace(field("abc"), links=(Link(("a", "ghost")),)),
    "apart": field("a.b"),
    "blind": field("abc", a={"zones": ()}, b={"zones": ()}, c={"zones": ()}),
    "hexes": hexes("A1", "E3", "C3", columns=5, rows=4, spires=("C2",), sight="line"),
}
UNPLAYABLE = {
    "empty": Map(),
    "one region": drawn("a"),
    "one team": drawn("ab", a={"spawn": "attack"}, b={"tags": ("objective",)}),
    "three teams": field("abc", b={"spawn": "bandits"}),
}


@pytest.fixture
def maps(workspace):
    save(mirrored(), "even")
    save(mirrored("cjq"), "tilted")


def pdf_text(path):
    return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


@pytest.mark.parametrize("name", PLAYABLE | UNPLAYABLE)
def test_any_map_can_be_analysed(run, name):
    board = (PLAYABLE | UNPLAYABLE)[name]
    save(board, "odd")
    assert "Chokepoints" in run("analyze", "odd", "-o", "odd.pdf").stdout
    assert "Chokepoints" in pdf_text("odd.pdf")
    found = json.loads(run("analyze", "odd", "--format", "json").stdout)
    assert set(found["regions"]) == set(board.regions)


@pytest.mark.parametrize("name", PLAYABLE)
def test_any_map_with_two_teams_can_be_played(run, name):
    save(PLAYABLE[name], "odd")
    found = json.loads(run("playtest", "odd", "--games", 3, "--format", "json").stdout)
    assert sum(found["wins"].values()) + found["draws"] == found["games"] == 3
    assert "Bots are not players" in run("playtest", "odd", "--games", 1, "-o", "odd.pdf").stdout
    assert "Bots are not players" in pdf_text("odd.pdf")


@pytest.mark.parametrize("name", UNPLAYABLE)
def test_a_playtest_says_that_it_needs_two_teams(run, name):
    save(UNPLAYABLE[name], "odd")
    assert "odd.toml: a playtest needs spawns for two" in run("playtest", "odd", status=2).stderr


def test_the_report_prints_names_as_typed_and_is_repeatable(run, workspace):
    save(change_region(mirrored(), "k", name='Łódź <b>&"x"'), "named")
    for name in ("one.pdf", "two.pdf"):
        run("analyze", "named", "-o", name)
    assert 'Łódź <b>&"x"' in pdf_text("one.pdf")
    assert (workspace / "one.pdf").read_bytes() == (workspace / "two.pdf").read_bytes()


@pytest.mark.parametrize("command", ["analyze", "playtest"])
def test_a_report_is_never_written_over_a_map(run, maps, command):
    assert "end its name in .pdf" in run(command, "even", "-o", "maps/even.toml", status=2).stderr


def test_the_log_tells_the_first_game_of_the_seed(run, maps):
    found = json.loads(
        run("playtest", "even", "--games", 1, "--seed", 5, "--format", "json").stdout
    )
    log = run("playtest", "even", "--seed", 5, "--log").stdout
    winner, turns = max(found["wins"], key=found["wins"].get), found["turns"]["longest"]
    assert log.startswith("Turn 1: attack moves\n")
    assert log.splitlines()[-1].startswith(f"After {turns} turns, {winner} wins")
    assert log.count(" falls in ") == sum(
        sum(r["falls"].values()) for r in found["regions"].values()
    )


def test_against_tells_a_real_change_from_none(run, maps):
    def against(name):
        words = ("--against", "even", "--games", 90, "--format", "json")
        return json.loads(run("playtest", name, *words).stdout)["against"]

    tilted = against("tilted")
    assert tilted["moved"]
    assert tilted["changes"]["attack"]["interval"][0] > 0
    assert not against("even")["moved"]


def test_against_needs_the_same_teams(run, maps):
    save(field("ab", b={"spawn": "red"}), "other")
    assert "attack and red" in run("playtest", "even", "--against", "other", status=2).stderr


@pytest.mark.parametrize(
    ("limit", "most"), [("5%", 55), ("5", 55), ("0.05", 55), ("1", 51), ("0,5 %", 50.5)]
)
def test_max_bias_fails_an_uneven_map_and_says_what_it_allows(run, maps, limit, most):
    result = run("playtest", "tilted", "--games", 20, "--max-bias", limit, status=1)
    assert f"may win up to {most}% of" in result.stderr


def test_max_bias_passes_an_even_map(run, maps):
    result = run("playtest", "even", "--games", 20, "--max-bias", "0.4")
    assert "within the limit of 40%" in result.stderr


@pytest.mark.parametrize("limit", ["0.5", "0.55", "50", "55%", "-1", "nan", "five"])
def test_max_bias_refuses_a_limit_that_is_unclear_or_that_no_map_could_fail(run, limit):
    assert "45% to 55%" in run("playtest", "even", "--max-bias", limit, status=2).stderr


def test_a_lead_that_could_be_luck_is_not_called_even(run, maps):
    assert "Too few games to tell" in run("playtest", "even", "--games", 1).stdout


def test_a_map_with_no_way_across_is_not_said_to_be_free_of_chokepoints(run):
    save(PLAYABLE["apart"], "apart")
    assert "No walker can get to the other spawn" in run("analyze", "apart").stdout


def test_max_bias_fails_a_map_that_nobody_can_win(run):
    save(PLAYABLE["apart"], "apart")
    result = run("playtest", "apart", "--games", 1, "--max-bias", "5%", status=1)
    assert "No game was decided" in result.stderr


def test_a_roster_picks_each_team(run, maps, workspace):
    roster = (
        "format = 1\n[characters.ann]\nhealth = 5\nweapon = { check = 3, damage = 2 }\n"
        '[teams]\nDefend = ["ann", "ann", "ann", "ann"]\n'
    )
    (workspace / "mob.toml").write_text(roster)
    result = run("playtest", "even", "--roster", "mob", "--games", 20, "--format", "json")
    assert json.loads(result.stdout)["favours"] == "defend"
    assert "ann 4 (defend)" in run("playtest", "even", "--roster", "mob", "--log").stdout
    (workspace / "mob.toml").write_text(roster.replace("Defend", "defence"))
    error = run("playtest", "even", "--roster", "mob", status=2).stderr
    assert error.startswith('error: mob.toml:6: the map has no spawn for the team "defence"')
    assert 'did you mean "defend"' in error
