"""Many games: fairness, the bots' skill, and the same answer on any number of cores."""

import json
import multiprocessing
import os
import subprocess
import sys
from dataclasses import replace

import pytest

from mapkit.api.maps import save
from mapkit.api.playtest import playtest_map, watch_playtest
from mapkit.balance.bots.direct import DirectBot
from mapkit.balance.intervals import wilson
from mapkit.balance.plain_data import plain_data
from mapkit.balance.playtest_tables import playtest_sections
from mapkit.balance.results import summarise_games
from mapkit.balance.series import new_game, play_games, running_tallies
from mapkit.edits.regions import change_region
from mapkit.game.engine.arena import Arena
from mapkit.model.roster import Ability, Effect
from tests.balance.table import DROVERS, RandomPlayer, Table, dummy, field, hero, hexes, mirrored
from tests.boards import classed

HEXES = hexes("A4", "G4", "D4", radius=3, spires=("C3", "E3", "C5", "E5"))


def played(board, games, seed=0):
    arena = Arena(board, DROVERS)
    return plain_data(summarise_games(arena, {"direct": play_games(arena, seed, range(games))}))


@pytest.mark.parametrize(
    "board", [mirrored(), mirrored(objective=False), HEXES], ids=["objective", "hunt", "hexes"]
)
def test_a_mirror_image_map_is_even_and_draws_are_rare(board):
    found = played(board, 200)
    low, high = found["win_rates"]["attack"]["interval"]
    assert low < 0.5 < high
    assert found["favours"] is None
    assert found["draws"] <= 4


@pytest.mark.parametrize(("high", "team"), [("cq", "attack"), ("es", "defend")])
def test_the_only_high_ground_moves_the_result_its_way(high, team):
    assert played(mirrored(high), 200)["favours"] == team


@pytest.mark.parametrize(
    "board", [mirrored(), mirrored(objective=False), HEXES], ids=["objective", "hunt", "hexes"]
)
def test_bots_beat_random_play_nine_times_in_ten(board):
    arena, wins = Arena(board, DROVERS), 0
    for number in range(60):
        side = number // 2 % 2
        players = [DirectBot, RandomPlayer] if side == 0 else [RandomPlayer, DirectBot]
        wins += new_game(arena, 0, number, players).play().winner == side
    assert wins >= 54


@pytest.mark.parametrize(("health", "fades"), [(10, False), (4, True)])
def test_a_bot_gives_up_its_attacks_to_escape_only_when_hurt(health, fades):
    fade = Ability(
        "fade", "self", self_effects=(Effect("wraith", targetable=False, can_act=False),)
    )
    table = Table([hero("ann", basic=replace(fade, charge=99))], [hero("bob")])
    table.turn()
    ann = table["ann"]
    ann.health = health
    assert bool(DirectBot(lambda: 0.5).aim(table.game, ann, ann.skills[0], [ann])) is fades


def test_a_bot_does_not_waste_its_place_in_a_tie_on_one_with_no_target():
    table = Table([hero("ann", range=0, health=1), hero("cat")], [dummy()])
    table.turn()
    assert DirectBot(lambda: 0.5).first(table.game, [table["ann"], table["cat"]]) is table["cat"]


def test_ids_and_the_order_in_the_file_change_no_game():
    board = change_region(mirrored("c"), "a", spawn="attack")
    board = change_region(board, "r", tags=("objective",))
    ids = dict(zip(reversed(board.regions), board.regions, strict=True))
    regions = {new: replace(board.regions[old], id=new) for old, new in ids.items()}
    before, after = played(board, 10), played(replace(board, regions=regions), 10)
    assert after["turns"] == before["turns"]
    for old, new in ids.items():
        assert after["regions"][new]["stood"] == before["regions"][old]["stood"]


def test_teams_take_turns_to_start():
    games = [new_game(Arena(mirrored(), DROVERS), 0, number) for number in range(4)]
    for game in games:
        game.play_turn()
    assert [game.owner for game in games] == [0, 1, 0, 1]


def test_every_fall_is_the_other_teams_kill_and_a_sealed_room_is_unused():
    board = field("abc .d.", b={"tags": ("objective",)}, c={"spawn": "defend"}, d={"spawn": None})
    found = played(classed(board, bd="blocked"), 10)
    totals = {
        (kind, team): sum(region[kind][team] for region in found["regions"].values())
        for kind in ("kills", "falls")
        for team in ("attack", "defend")
    }
    assert totals["kills", "attack"] == totals["falls", "defend"] > 0
    assert totals["kills", "defend"] == totals["falls", "attack"] > 0
    assert found["unused"] == ["d"]


def test_teams_that_cannot_meet_draw_and_have_no_bias():
    found = played(field("a.b"), 2)
    assert (found["draws"], found["bias"], found["starter"]) == (2, None, None)


def test_more_cores_play_the_same_games():
    arena = Arena(mirrored(), DROVERS)
    *_, tallies = running_tallies(arena, 205, 7, 2, ["direct"])
    assert tallies == {"direct": play_games(arena, 7, range(205))}
    assert play_games(arena, 7, range(5)) != play_games(arena, 8, range(5))


def test_a_background_playtest_is_played_elsewhere_and_reports_as_games_come_in(monkeypatch):
    expected = playtest_map(mirrored(), games=40, seed=7, cores=1).result
    monkeypatch.setattr("mapkit.balance.series.new_game", None)
    reports = list(watch_playtest(mirrored(), games=40, seed=7))
    counts = [report.games for report in reports]
    assert counts == sorted(set(counts)) and counts[0] < 10
    assert reports[-1] == expected


def test_a_cancelled_playtest_leaves_no_worker():
    before = set(multiprocessing.active_children())
    reports = watch_playtest(mirrored(), games=1_000_000)
    next(reports)
    assert set(multiprocessing.active_children()) > before
    reports.close()
    assert set(multiprocessing.active_children()) <= before


def test_a_script_with_no_main_guard_runs_once_under_spawn(workspace):
    save(HEXES, "hexes")
    (workspace / "script.py").write_text(
        "import json, multiprocessing\n"
        "multiprocessing.set_start_method('spawn')\n"
        "from mapkit.api.playtest import playtest_map\n"
        "print(json.dumps(playtest_map('hexes', games=200, seed=3, cores=2)))\n"
    )
    environment = os.environ | {"PYTHONHASHSEED": "1"}
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, env=environment)
    assert done.stderr == b""
    assert json.loads(done.stdout) == playtest_map("hexes", games=200, seed=3, cores=1)


@pytest.mark.parametrize(("wins", "games"), [(81, 263), (1, 29), (500, 1000)])
def test_each_end_of_an_interval_is_the_rate_that_is_just_plausible(wins, games):
    for rate in wilson(wins, games):
        errors = abs(wins / games - rate) / (rate * (1 - rate) / games) ** 0.5
        assert errors == pytest.approx(1.96, abs=1e-3)


@pytest.mark.parametrize(
    ("crossing", "said"),
    [("open", []), ("climb", ["c, without climbing"]), ("blocked", ["c"])],
)
def test_a_team_that_cannot_reach_the_objective_is_named_beside_the_verdict(crossing, said):
    found = playtest_map(
        classed(field("abcd", c={"tags": ("objective",)}), bc=crossing), games=2
    ).result
    notes = [note for note in playtest_sections(found)["wins"].notes if "cannot reach" in note]
    assert notes == [
        f"Team attack cannot reach its goal, {s}: `mapkit lint` says why." for s in said
    ]
