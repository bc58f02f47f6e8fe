"""The turn, effects, respawns and winning, with scripted dice."""

from dataclasses import replace

import pytest

from mapkit.model.roster import BUILT_IN_EFFECTS, Ability, Effect
from tests.balance.table import GUN, SURE, Table, dummy, field, hero
from tests.boards import classed

KILL = replace(SURE, damage=10)
POINT = {"tags": ("objective",)}


def once(name="once", **keys):
    return Ability(name, cooldown=99, **keys)


def buffed(name, effect, **keys):
    """A hero who takes on an effect in the first attack phase, before it uses its weapon."""
    return hero(name, basic=once(target="self", self_effects=(effect,)), **keys)


def test_teams_own_turns_alternately_and_only_the_owner_moves():
    table, seen = Table([dummy("ann")], [dummy("bob")], field("abcdef")), []
    for ann, bob in ("be", "cd", "cc"):
        table.turn(ann=ann, bob=bob)
        seen.append((table.game.owner, table["ann"].region, table["bob"].region))
    assert seen == [(0, "b", "f"), (1, "b", "d"), (0, "c", "d")]


def test_each_character_moves_up_to_its_own_movement():
    table = Table([dummy("ann", movement=1), dummy("amy", movement=3)], [dummy()], field("abcde"))
    table.turn()
    assert table.game.moves(table["ann"]) == ["a", "b"]
    assert table.game.moves(table["amy"]) == ["a", "b", "c", "d"]
    table.turn()
    with pytest.raises(ValueError, match="ann cannot move to c"):
        table.turn(ann="c")


def test_only_a_climber_goes_up_a_blue_border_and_nobody_crosses_a_red_one():
    board = classed(field("abc", b={"elevation": 1}), ab="climb", bc="blocked")
    sides = [dummy("ann"), dummy("amy", climber=True), dummy("ada")]
    table = Table(sides, [dummy()], board, starts={"ada": "b"})
    table.turn()
    assert [table.game.moves(f) for f in table.game.teams[0]] == [["a"], ["a", "b"], ["b", "a"]]


@pytest.mark.parametrize(("block", "moves"), [(False, "abc"), (True, "ab")])
def test_the_roster_says_if_enemies_end_a_move(block, moves):
    table = Table(
        [dummy("ann")], [dummy()], field("abc"), starts={"dummy": "b"}, enemies_block=block
    )
    table.turn()
    assert table.game.moves(table["ann"]) == list(moves)


def test_the_move_phase_comes_before_the_attack_phase():
    assert Table([hero("ann", range=1)], [dummy()], field("abc")).actors(ann="b") == ["ann"]


def test_both_teams_act_in_descending_priority_whoever_owns_the_turn():
    attack = [hero("one", priority=1), hero("three", priority=3)]
    table = Table(attack, [hero("two", priority=2), hero("four", priority=4)])
    assert table.actors() == table.actors() == ["four", "three", "two", "one"]


def test_each_uses_its_weapon_once_its_basic_once_and_its_ultimate_if_ready():
    basic, ultimate = replace(SURE, name="basic"), replace(SURE, name="ultimate", charge=2)
    table = Table([hero("ann", SURE, basic, ultimate)], [dummy(health=99)])
    without, with_ = ["basic", "sure"], ["ultimate", "basic", "sure"]
    assert [table.abilities() for _ in range(5)] == [without, without, with_, without, with_]


def test_the_roster_orders_a_characters_abilities():
    ann = hero("ann", SURE, replace(SURE, name="basic"))
    table = Table([ann], [dummy()], order=("weapon", "ultimate", "basic"))
    assert table.abilities() == ["sure", "basic"]


def test_a_cooldown_of_three_allows_every_third_turn_even_after_a_miss():
    table = Table([hero("ann", replace(GUN, cooldown=3))], [dummy()], dice=[1, 6, 6])
    assert [len(table.turn()) for _ in range(7)] == [1, 0, 0, 1, 0, 0, 1]


def test_weapon_hits_charge_an_ultimate_and_misses_do_not():
    ann = hero("ann", GUN, ultimate=once("ultimate", damage=1, charge=6))
    table = Table([ann], [dummy()], dice=[1, 6, 1], charge_per_hit=4)
    assert [table.abilities() for _ in range(3)] == [["gun"], ["gun"], ["ultimate", "gun"]]


@pytest.mark.parametrize(("roll", "actors"), [(4, ["ann"]), (3, ["ann", "bob"])])
def test_damage_lands_in_order_so_one_who_falls_first_does_not_act(roll, actors):
    ann = hero("ann", replace(GUN, damage=10), priority=1)
    assert Table([ann], [hero("bob")], dice=[roll]).actors() == actors


def test_the_roster_can_let_the_fallen_act_in_that_phase_only():
    table = Table([hero("ann", KILL, priority=1)], [hero("bob")], fallen_act=True)
    assert [table.actors(), table.actors()] == [["ann", "bob"], []]


def test_at_equal_priority_the_owner_goes_first_and_teams_alternate():
    table = Table([hero("a1"), hero("a2"), hero("a3")], [hero("d1"), hero("d2")])
    assert table.actors() == ["a1", "d1", "a2", "d2", "a3"]
    assert table.actors() == ["d1", "a1", "d2", "a2", "a3"]


def test_the_owner_chooses_which_of_its_characters_goes_first():
    table = Table([hero("a1"), hero("a2")], [hero("d1")])
    table.favourite = "a2"
    assert table.actors() == ["a2", "d1", "a1"]


def test_a_team_keeps_its_place_in_a_tie_when_its_next_character_falls():
    table = Table([hero("a1", KILL), hero("a2")], [hero("d1"), hero("d2")])
    assert table.actors() == ["a1", "d2", "a2"]


def test_the_roster_can_let_the_owners_whole_team_go_first():
    table = Table([hero("a1"), hero("a2")], [hero("d1"), hero("d2")], alternate_ties=False)
    assert [table.actors(), table.actors()] == [["a1", "a2", "d1", "d2"], ["d1", "d2", "a1", "a2"]]


@pytest.mark.parametrize(("roll", "movement"), [(4, [1, 1, 2]), (3, [2, 2, 2])])
def test_a_hit_applies_slow_for_two_more_turns(roll, movement):
    ann = hero("ann", once(check=4, effects=(BUILT_IN_EFFECTS["slow"],)))
    table, seen = Table([ann], [dummy()], field("abcd"), dice=[roll]), []
    for _ in range(3):
        table.turn()
        seen.append(len(table.game.moves(table["dummy"])) - 1)
    assert seen == movement


def test_stun_stops_acting_and_moving_until_the_next_turn_is_over():
    table = Table([hero("ann", once(effects=(BUILT_IN_EFFECTS["stun"],)))], [hero("bob")])
    assert table.actors() == ["ann"]
    assert table.game.moves(table["bob"]) == ["b"]
    assert [table.actors(), table.actors()] == [[], ["bob"]]


def test_an_effect_starts_again_rather_than_stacking():
    ann = hero("ann", Ability("tar", effects=(BUILT_IN_EFFECTS["slow"],)))
    table = Table([ann], [dummy(movement=3)])
    for _ in range(4):
        table.turn()
        assert table["dummy"].movement == 2


def test_an_ability_can_let_a_walker_climb():
    board = classed(field("ab", b={"elevation": 2}), ab="climb")
    table = Table([buffed("ann", Effect("rope", climbing=True))], [dummy()], board)
    for _ in range(3):
        table.turn(ann="b" if table.game.turn else "a")
    assert table["ann"].region == "b"
    assert not table["ann"].climber


def test_an_effect_can_ground_a_climber():
    table = Table([buffed("ann", Effect("net", climbing=False), climber=True)], [dummy()])
    table.turn()
    assert not table["ann"].climber


def test_a_drawn_blade_trades_range_for_damage():
    blade = Effect("blade", damage=4, range=-9)
    for start, health in (("a", 10), ("b", 5)):
        table = Table([buffed("ann", blade)], [dummy()], starts={"ann": start})
        table.turn()
        assert table["dummy"].health == health


def test_a_wraith_is_no_target_even_for_an_area():
    wraith = buffed("bob", Effect("wraith", 0, targetable=False, can_act=False), priority=1)
    table = Table([hero("ann", replace(SURE, area=True))], [wraith, dummy()])
    assert table.abilities() == ["once", "sure"]
    assert (table["bob"].health, table["dummy"].health) == (10, 9)
    table.turn()
    assert table["bob"].health == 9


def test_armour_never_turns_damage_into_healing():
    table = Table([hero("ann")], [buffed("bob", Effect("mail", damage_taken=-5), priority=1)])
    table.turn()
    assert table["bob"].health == 10


def test_an_area_rolls_for_each_enemy_in_one_region():
    sides = [hero("ann", replace(GUN, area=True)), dummy("amy")], [dummy(n) for n in "xyz"]
    table = Table(*sides, field("abc"), dice=[6, 1], starts={"amy": "c", "z": "b"})
    table.turn()
    assert [table[name].health for name in ("x", "y", "z", "amy")] == [9, 10, 10, 10]


def test_healing_stops_at_full_health():
    medic = hero("amy", Ability("balm", "ally", healing=2))
    table = Table([dummy("ann"), medic], [hero("bob", once(damage=3), priority=1)])
    assert [table.turn()[-1].health, table.turn()[-1].health] == [9, 10]


def test_an_attack_that_heals_heals_its_user():
    bob = hero("bob", once(damage=5), priority=1)
    table = Table([hero("ann", replace(SURE, healing=2))], [bob])
    table.turn()
    assert (table["ann"].health, table["bob"].health) == (7, 9)


def test_the_fallen_sit_out_and_then_return_whole_to_their_spawn():
    ann = hero("ann", once(damage=10, effects=(Effect("curse", 50, movement=-2),)))
    table, health = Table([ann], [dummy()], starts={"dummy": "a"}, respawn_turns=2), []
    for _ in range(4):
        table.turn()
        table.starts = {}
        health.append(table["dummy"].health)
    assert health == [0, 0, 0, 10]
    assert (table["dummy"].region, table["dummy"].movement) == ("b", 2)


@pytest.mark.parametrize(("keep", "turn"), [(True, 5), (False, 6)])
def test_the_roster_says_if_charge_outlives_a_fall(keep, turn):
    ann, bob = hero("ann", once(damage=10, charge=1)), hero("bob", once(damage=1, charge=2))
    table = Table([ann], [bob], respawn_turns=1, keep_charge=keep)
    # Bob charges on turn 1, falls on turn 2 and is back on turn 4.
    assert ["bob" in table.actors() for _ in range(6)].index(True) + 1 == turn


def test_holding_the_objective_wins():
    table = Table([dummy("ann")], [dummy()], field("abc", b=POINT), hold_to_win=2)
    table.turn(ann="b")
    assert table.outcome is None
    table.turn()
    assert table.outcome == (0, "objective")


@pytest.mark.parametrize(("holding", "held"), [("alone", [0, 0]), ("majority", [1, 0])])
def test_an_enemy_in_the_objective_contests_it(holding, held):
    table = Table([dummy("ann"), dummy("amy")], [dummy()], field("ab", b=POINT), holding=holding)
    table.turn(ann="b", amy="b")
    assert table.game.contest.held == held


def test_of_several_objectives_a_team_must_hold_more():
    table = Table([dummy("ann"), dummy("amy")], [dummy()], field("abc", a=POINT, b=POINT, c=POINT))
    table.turn()
    table.turn()
    assert table.game.contest.held == [0, 0]
    table.turn(amy="b")
    assert table.game.contest.held == [1, 0]


def test_eliminations_win():
    table = Table([hero("ann", KILL)], [dummy()], respawn_turns=0, eliminations_to_win=3)
    assert (table.game.play(), table.game.turn) == ((0, "eliminations"), 3)


def test_without_respawns_the_last_team_standing_wins():
    table = Table([dummy("ann"), dummy("amy")], [hero("bob", KILL)], respawns=False)
    assert (table.game.play(), table.game.turn) == ((1, "eliminations"), 2)


def test_at_the_turn_limit_turns_held_count_before_eliminations():
    def winner(ann, board):
        return Table([ann], [dummy()], board, turn_limit=3).game.play().winner

    late_kill = hero("ann", once(damage=10, charge=2))
    assert winner(dummy("ann"), field()) is None
    assert winner(late_kill, field()) == 0
    assert winner(late_kill, field(b=POINT)) == 1


def test_a_defender_scores_nothing_for_holding_but_wins_on_time():
    table = Table([dummy("ann")], [dummy()], field(b=POINT), defender="defend", turn_limit=20)
    assert (table.game.play(), table.game.turn, table.game.contest.held) == (
        (1, "time"),
        20,
        [0, 0],
    )
