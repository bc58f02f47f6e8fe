"""Games of stages, worked by hand. The attack owns the odd turns."""

import pytest

from mapkit.api.analyze import analyze_map
from mapkit.api.playtest import log_game, playtest_map
from mapkit.balance.bots.direct import DirectBot
from mapkit.balance.playtest_tables import playtest_sections
from mapkit.balance.series import new_game
from mapkit.edits.stages import set_stages
from mapkit.errors import MapkitError
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.contests import Outcome
from mapkit.model import Stage
from tests.balance.table import DROVERS, RandomPlayer, Table, dummy, field, hero, mirrored
from tests.boards import classed

ATTACK_WINS, DEFENCE_WINS = Outcome(0, "objective"), Outcome(1, "time")


def stage(route, turns=12, **keys):
    return Stage(tuple(route), turns=turns, **keys)


def escort(*stages, attack="a", defend="f", board=None, attacker="attack", **rules):
    """Unarmed teams on the street a to f, each letter a character who starts there."""
    sides = {"A": attack, "D": defend}
    starts = {f"{team}{n}": at for team, places in sides.items() for n, at in enumerate(places)}
    teams = ([dummy(name, movement=9) for name in starts if name[0] == t] for t in sides)
    board = set_stages(board or field("abcdef"), stages, attacker)
    return Table(*teams, board, starts=starts, **rules)


def payload_after(table, turns):
    return "".join((table.turn(), table.game.contest.goals[0])[1] for _ in range(turns))


def test_a_score_moves_the_payload_one_region_and_leaves_its_escort_behind():
    assert payload_after(escort(stage("bcde"), attack="b"), 3) == "ccc"


def test_the_attacker_scores_on_either_teams_turn_and_wins_on_reaching_the_last_region():
    table = escort(stage("bcde"), attack="bcd", defend="e")
    assert (payload_after(table, 3), table.outcome) == ("cde", ATTACK_WINS)


@pytest.mark.parametrize(
    ("holding", "attack", "defend", "payload"),
    [("alone", "bb", "b", "b"), ("majority", "bb", "b", "c"), ("majority", "b", "b", "b")],
)
def test_the_payload_is_held_as_the_roster_says(holding, attack, defend, payload):
    table = escort(stage("bcd"), attack=attack, defend=defend, holding=holding)
    assert payload_after(table, 1) == payload


def test_the_defender_never_moves_the_payload():
    table = escort(stage("bcd"), defend="b")
    assert (payload_after(table, 3), table.game.contest.held) == ("bbb", [0, 0])


def test_the_second_team_can_be_the_attacker():
    assert escort(stage("ed"), defend="e", attacker="defend").game.play() == (1, "objective")


def test_a_point_takes_hold_to_win_scores_in_any_turns_and_the_next_starts_from_none():
    table = escort(stage("b"), stage("b"), attack="b", hold_to_win=3)
    won = []
    for orders in ({}, {}, {"A0": "a"}, {}, {"A0": "b"}, {}, {}, {}):
        table.turn(**orders)
        won.append(table.game.contest.stages_won)
    assert (won, table.outcome) == ([0, 0, 0, 0, 1, 1, 1, 2], ATTACK_WINS)


def test_the_clock_counts_each_teams_turn():
    table = escort(stage("bc", 5))
    assert (table.game.play(), table.game.turn) == (DEFENCE_WINS, 5)


def test_a_stages_turns_are_added_to_what_is_left():
    table = escort(stage("bc", 5), stage("cd", 3), attack="b")
    assert (table.game.play(), table.game.turn) == (DEFENCE_WINS, 8)


def test_a_score_as_the_clock_runs_out_earns_one_more_turn():
    table = escort(stage("bcde", 1), attack="bc")
    assert (table.game.play(), table.game.turn) == (DEFENCE_WINS, 3)


def test_standing_with_the_payload_earns_at_most_twenty_turns_of_overtime():
    table = escort(stage("bc", 4), attack="b", defend="b")
    assert (table.game.play(), table.game.turn) == (DEFENCE_WINS, 24)


def test_overtime_ends_once_the_attacker_steps_off():
    table = escort(stage("bc", 1), attack="b", defend="b")
    table.turn(), table.turn()
    assert table.outcome is None
    table.turn(A0="a")
    assert table.outcome == DEFENCE_WINS


def test_a_stage_won_in_overtime_gets_all_its_turns_and_an_overtime_of_its_own():
    table = escort(stage("bc", 1), stage("cd", 3), attack="bc", defend="b")
    for orders in ({}, {}, {}, {"D0": "c"}):
        table.turn(**orders)
    assert table.game.contest.stages_won == 1
    assert (table.game.play(), table.game.turn) == (DEFENCE_WINS, 4 + 3 + 20)


def test_nothing_else_ends_the_game():
    board = set_stages(field("abc", a={"tags": ("objective",)}), [stage("b", 9)])
    rules = {"hold_to_win": 1, "eliminations_to_win": 1, "turn_limit": 2, "defender": "attack"}
    table = Table([hero("ann")], [dummy(health=1)], board, respawns=False, **rules)
    assert (table.game.play(), table.game.turn, table["dummy"].health) == (DEFENCE_WINS, 9, 0)


def test_a_door_opens_once_its_stage_is_won():
    board = classed(field("abcdef"), cd="blocked")
    table = escort(stage("b", opens=(("c", "d"),)), stage("e"), board=board, hold_to_win=2)
    reach = []
    for _ in range(2):
        table.turn(A0="b")
        reach.append("".join(sorted(table.game.moves(table["A0"]))))
    assert reach == ["abc", "abcdef"]


def test_the_fallen_come_back_at_the_spawn_of_the_stage_in_play_or_of_the_one_before():
    stages = [stage("a"), stage("a", spawns={"defend": "d"}), stage("a"), stage("b")]
    board = set_stages(field("abcde"), stages)
    table = Table([hero("ann")], [dummy(health=1)], board, hold_to_win=1, respawn_turns=0)
    assert [(table.turn(), table["dummy"].region)[1] for _ in range(3)] == ["e", "d", "d"]


def test_bots_escort_a_payload_past_random_play_and_stop_it():
    arena = Arena(set_stages(mirrored(), [stage("ijklm", 14)]), DROVERS)
    for side, styles in enumerate([(DirectBot, RandomPlayer), (RandomPlayer, DirectBot)]):
        assert sum(new_game(arena, 0, n, styles).play().winner == side for n in range(30)) >= 27


def test_a_playtest_counts_the_games_in_which_each_stage_is_won_and_names_a_cut_road():
    board = classed(field("abcdefg"), cd="blocked")
    stages = [stage("ab", name="Out"), stage("bcde"), stage("ef")]
    board = set_stages(board, stages)
    found = playtest_map(board, games=4)
    assert [(s["name"], s["won"], s["reached"]) for s in found["stages"]] == [
        ("Out", 4, 4),
        ("Stage 2", 0, 4),
        ("Stage 3", 0, 0),
    ]
    assert found["wins"] == {"attack": 0, "defend": 4}
    notes = playtest_sections(playtest_map(board, games=1).result)["stages"].notes
    assert notes[0] == 'The road of "Stage 2" is cut: no walker can go from c to d.'
    told = [event for turn in log_game(board).turns for event in turn.events]
    assert told[told.index("The payload moves from a to b.") + 1].startswith(
        'attack wins the stage "Out"'
    )


@pytest.mark.parametrize(
    ("mode", "cause"),
    [({"attacker": "atack"}, '"atack", which is no team'), ({"hold_to_win": 0}, "never allows")],
)
def test_stages_that_cannot_be_played_as_meant_are_refused(mode, cause):
    with pytest.raises(MapkitError, match=cause):
        escort(stage("b"), **mode)


def test_each_stage_is_analysed_from_its_own_spawns_with_earlier_doors_open():
    board = classed(field("abcdef", f={"elevation": 1}), cd="blocked")
    stages = [stage("c", opens=(("c", "d"),)), stage("cde", spawns={"attack": "b"})]
    point, road = analyze_map(set_stages(board, stages))["stages"]
    steps = [
        [stage[end][team]["walker"] for team in ("attack", "defend")]
        for stage, end in ((point, "to_start"), (road, "to_start"), (road, "to_end"))
    ]
    assert steps == [[2, None], [1, 3], [3, 1]]
    assert (road["seen_from"], road["broken"]) == (5, [])
    assert road["overlooks"][0] == {"region": "f", "sees": 2, "above": 2}
