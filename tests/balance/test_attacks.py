"""Sight, range, elevation and the d6, with scripted dice."""

from dataclasses import replace

import pytest

from mapkit.balance.series import new_game
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.events import Used
from mapkit.model import Border, Link
from mapkit.model.roster import Roster, Rules
from tests.balance.table import GUN, SURE, RandomPlayer, Table, dummy, field, hero, hexes
from tests.boards import classed

LEVELS = [(1, 1, 4), (1, 0, 3), (2, 0, 2), (0, 1, 5), (0, 2, 6)]


def can_shoot(board, reach=9, **keys):
    return bool(Table([hero("ann", range=reach)], [dummy()], board, **keys).turn())


def slope(attacker, target):
    return field("ab", a={"elevation": attacker}, b={"elevation": target})


def test_the_target_must_be_in_sight():
    assert can_shoot(field("ab"))
    assert not can_shoot(field("ab", b={"zones": (2,)}))


def test_sight_is_not_passed_on_by_a_region_in_both_zones():
    assert not can_shoot(field("abc", b={"zones": (1, 2)}, c={"zones": (2,)}))


def test_vision_loss_hides_a_region_from_all_but_those_in_it():
    board = field("ab", b={"vision_loss": True})
    assert not can_shoot(board)
    assert can_shoot(board, starts={"ann": "b"})


@pytest.mark.parametrize(("reach", "expected"), [(2, False), (3, True)])
def test_the_target_must_be_at_most_range_regions_away(reach, expected):
    assert can_shoot(field("abcd"), reach) is expected


def test_distance_is_the_fewest_steps():
    assert can_shoot(replace(field("abcd"), links=(Link(("a", "d")),)), 1)


@pytest.mark.parametrize("crossing", ["open", "climb", "blocked"])
def test_a_shot_crosses_a_border_of_any_class(crossing):
    assert can_shoot(classed(field("ab"), ab=crossing), 1)


def test_a_border_marked_apart_is_no_step_and_is_blocked():
    board = field("ab cc", b={"spawn": "defend"}, c={"spawn": None})
    board = replace(board, borders=(Border(("a", "b"), apart=True),))
    assert not can_shoot(board, 1)
    assert can_shoot(board, 2)
    with pytest.raises(ValueError, match="cannot move"):
        Table([dummy("ann", movement=1, climber=True)], [dummy()], board).turn(ann="b")


@pytest.mark.parametrize(("attacker", "target", "needed"), LEVELS)
def test_each_level_below_takes_one_off_the_check_and_each_above_adds_one(attacker, target, needed):
    table = Table([hero("ann", GUN)], [dummy()], slope(attacker, target), dice=[needed - 1, needed])
    table.turn()
    assert table["dummy"].health == 10
    table.turn()
    assert table["dummy"].health == 9


@pytest.mark.parametrize(("attacker", "target", "needed"), LEVELS)
def test_hit_rates_match_the_exact_odds(attacker, target, needed):
    rolls, odds = 10_000, (7 - needed) / 6
    characters = [hero("ann", GUN, movement=0), dummy(health=rolls + 1, movement=0)]
    teams = {"attack": ("ann",), "defend": ("dummy",)}
    roster = Roster({c.id: c for c in characters}, rules=Rules(turn_limit=rolls), teams=teams)
    arena = Arena(slope(attacker, target), roster)
    game = new_game(arena, needed, 0, [RandomPlayer] * 2, logged=True)
    game.play()
    hits = [event.hit for event in game.events if isinstance(event, Used)]
    assert len(hits) == rolls
    assert sum(hits) / rolls == pytest.approx(odds, abs=3 * (odds * (1 - odds) / rolls) ** 0.5)
    assert arena.odds(1, 4)["a"]["b"] == pytest.approx(odds)


@pytest.mark.parametrize("sure_rolls", [False, True])
def test_sure_rolls_let_a_six_always_hit_and_a_one_always_miss(sure_rolls):
    uphill, downhill = hero("up", replace(GUN, check=6)), hero("down", replace(GUN, check=2))
    table = Table([uphill], [downhill], slope(0, 2), dice=[6, 1], sure_rolls=sure_rolls)
    assert [use.hit for use in table.turn()] == [sure_rolls, not sure_rolls]


def test_on_a_hex_board_sight_can_be_one_way():
    # The line enters A4 from the Spire, but enters A1 from open ground.
    board = hexes("A1", "A4", columns=2, rows=4, spires=("A3",))
    assert Table([hero("ann")], [hero("bob")], board).actors() == ["bob"]


def test_range_counts_through_a_spire():
    board = hexes("A1", "A4", columns=1, rows=4, spires=("A2",))
    assert can_shoot(board, 3)
    assert not can_shoot(board, 2)


@pytest.mark.parametrize("d6", range(1, 7))
def test_a_line_along_a_spires_edge_sees_on_an_even_d6(d6):
    board = hexes("A2", "C2", columns=3, rows=3, spires=("B1",))
    table = Table([hero("ann", GUN)], [dummy()], board, dice=[d6, 8], die=8)
    table.turn()
    assert (table["dummy"].health, table.rolled) == ((10, [6]) if d6 % 2 else (9, [6, 8]))


@pytest.mark.parametrize("spent", [True, False])
def test_the_roster_says_if_an_unseen_shot_is_spent(spent):
    board = hexes("A2", "C2", columns=3, rows=3, spires=("B1",))
    slow_gun = hero("ann", replace(SURE, cooldown=3))
    table = Table([slow_gun], [dummy()], board, dice=[1, 2], spent_if_unseen=spent)
    assert [len(table.turn()), len(table.turn())] == [0, 0 if spent else 1]
