"""A worked turn for each hero's rule. Each quotes the printed page, and counts from that alone."""

from dataclasses import replace

import pytest

from mapkit.game.engine.state import Drop
from mapkit.game.hazards import find_pit_edges
from mapkit.model import Pit
from mapkit.model.roster import Ability, Effect
from mapkit.render.kit.ability_words import describe_ability
from mapkit.render.kit.game import PrintedGame
from mapkit.render.kit.turn_words import status_clauses, turn_topics
from tests.balance.table import SURE, Table, dummy, field, hero, hexes, with_pack, with_pit
from tests.boards import classed

NEVER = 99
"""A cooldown with which an ability is used in the first turn only."""


def printed(table):
    """The rules page and the cards, as one text."""
    game = PrintedGame(table.game.arena.board, table.game.arena.roster)
    clauses = [clause for _, some in turn_topics(game) for clause in some]
    texts = [clause.text for clause in (*clauses, *status_clauses(game))]
    for one in game.characters:
        abilities = (*one.abilities, *(weapon for _, weapon in one.swapped_weapons))
        texts += [describe_ability(game, one, ability) for ability in abilities]
    return " ".join(texts).replace("\u00a0", " ")


def gives(effect, target="self", **keys):
    return Ability(effect.id, target, effects=(effect,), **{"cooldown": NEVER} | keys)


def idle(name, basic=None, **keys):
    return dummy(name, basic=basic, **keys)


def healths(table, name, turns):
    return [(table.turn(), table[name].health)[1] for _ in range(turns)]


def test_a_barrier_takes_damage_until_it_is_spent_and_the_bearer_takes_the_rest():
    pane = Effect("pane", duration=9, absorbs=5, damage_taken=-1)
    table = Table([idle("ann", gives(pane), priority=1)], [hero("bob", replace(SURE, damage=4))])
    assert "absorbs 5 damage" in printed(table)
    assert "after any change by statuses" in printed(table)
    assert "At 0 the status ends, and the bearer takes the rest." in printed(table)
    # 4 - 1 = 3 leaves it 2. Of the next 3, it takes 2. Then its armour has gone with it.
    assert healths(table, "ann", 3) == [10, 10 - 1, 10 - 1 - 4]


def test_a_barrier_given_again_is_whole():
    ann = idle("ann", gives(Effect("pane", absorbs=3), cooldown=1), priority=1)
    table = Table([ann], [hero("bob", replace(SURE, damage=2))])
    assert "Given again, it is whole." in printed(table)
    assert healths(table, "ann", 4) == [10] * 4


def test_of_two_barriers_the_one_lower_on_the_timer_goes_first():
    long, short = Effect("a", duration=9, absorbs=2), Effect("b", duration=0, absorbs=2)
    ann = idle("ann", [gives(long), gives(short)], priority=1)
    table = Table([ann], [hero("bob", replace(SURE, damage=2))])
    assert "the one lower on the timer goes first" in printed(table)
    assert healths(table, "ann", 3) == [10, 10, 8]


def test_a_swapped_weapon_is_used_in_place_of_the_bearers_until_its_timer_runs_out():
    blade = Effect("blade", duration=1, weapon=Ability("edge", damage=4, range=0))
    table = Table([hero("ann", basic=gives(blade))], [dummy(health=20)])
    assert "weapon is edge; timer 2" in printed(table)
    assert "One enemy, range 0. Deal 4 damage." in printed(table)
    assert "in place of its own" in printed(table)
    # Turn 1: the blade cannot reach, and the gun is put away. Turn 2: the enemy walks into it.
    assert table.abilities() == ["blade"]
    assert table.abilities(dummy="a") == ["edge"]
    assert table.abilities() == ["sure"]
    assert table["dummy"].health == 20 - 4 - 1


def test_a_swapped_weapon_does_not_wait_for_the_bearers_own():
    blade = Effect("blade", duration=2, weapon=Ability("edge", damage=4))
    slow = replace(SURE, cooldown=NEVER, self_effects=(blade,))
    table = Table([hero("ann", slow)], [dummy(health=20)])
    assert "even if that is not ready, and uses only one weapon a turn" in printed(table)
    assert [table.abilities() for _ in range(4)] == [["sure"], ["edge"], ["edge"], []]


def test_another_swapped_weapon_ends_the_first():
    axe = Effect("axe", duration=9, weapon=Ability("axe", damage=5))
    pin = Effect("pin", duration=0, weapon=Ability("pin", damage=2))
    table = Table([hero("ann", basic=[gives(axe), gives(pin)])], [dummy()])
    assert "Another swapped weapon ends it." in printed(table)
    assert "within its bearer’s weapon range" in printed(table)
    assert healths(table, "dummy", 2) == [10 - 2, 10 - 2 - 1]


def test_a_line_strikes_each_region_in_sight_on_the_way_nearest_first_with_its_own_height():
    board = field("abcde", b={"elevation": 1}, c={"zones": (2,)})
    beam = Ability("beam", "both", check=4, damage=2, healing=3, pierce=True)
    foes = [dummy(name) for name in ("end", "hidden", "high", "past")]
    starts = {"end": "d", "hidden": "c", "high": "b", "past": "e", "pal": "b"}
    dice = [4, 4, 5, 4]
    table = Table([hero("ann", beam), dummy("pal")], foes, board, starts=starts, dice=[1] * 4)
    table.turn()
    table["ann"].health = table["pal"].health = 5
    table.dice = dice
    assert "Everyone in one region and on the line to it" in printed(table)
    assert "your own region, and each on that way that you see. Roll for the nearest" in printed(
        table
    )
    # Ann needs 4. In b, one level up, the enemy and then the ally need 5. In d, 4 again.
    rolls = [(use.target.character.id, use.needed, use.hit) for use in table.turn()]
    assert rolls == [("ann", 4, True), ("high", 5, False), ("pal", 5, True), ("end", 4, True)]
    left = [table[name].health for name in ("ann", "pal", "high", "hidden", "end", "past")]
    assert left == [5 + 3, 5 + 3, 10, 10, 10 - 2, 10]


def test_a_line_takes_one_of_the_shortest_ways_and_its_player_chooses_which():
    foes = [dummy(name) for name in ("end", "top", "low")]
    lance = hero("ann", replace(SURE, pierce=True))
    table = Table([lance], foes, field("ab cd"), starts={"top": "b", "low": "c"})
    assert "Choose one shortest way" in printed(table)
    table.turn()
    assert sorted(table.lines) == [("b", "d"), ("c", "d")]
    assert (table["end"].health, table["top"].health + table["low"].health) == (9, 19)


def test_damage_over_time_comes_at_each_turns_end_and_can_fell():
    burn = gives(Effect("burn", duration=2, damage_per_turn=2), "enemy")
    table = Table([idle("ann", burn)], [dummy(), dummy("weak", health=3)])
    assert "loses 2 health a turn; timer 3" in printed(table)
    assert "at the end of every turn, even the one in which the status was given" in printed(table)
    assert healths(table, "dummy", 4) == [8, 6, 4, 4]
    table = Table([idle("ann", burn)], [dummy(health=3)], respawn_turns=1)
    assert "one that falls on turn 3 enters on turn 5" in printed(table)
    assert healths(table, "dummy", 4) == [1, 0, 0, 3]
    assert (table.game.eliminations, table["ann"].record.kills) == ([1, 0], 1)


@pytest.mark.parametrize(("health", "after"), [(10, 10), (3, 3), (2, 0)])
def test_healing_over_time_comes_after_the_losses_and_not_to_the_fallen(health, after):
    burn, glow = Effect("burn", damage_per_turn=2), Effect("glow", healing_per_turn=3)
    bob = idle("bob", gives(glow), health=health, priority=1)
    table = Table([idle("ann", gives(burn, "enemy"))], [bob])
    assert "heals 3 a turn" in printed(table)
    assert "Losses come first, and one that they fell is not healed." in printed(table)
    assert healths(table, "bob", 1) == [after]


def test_a_cleanse_ends_the_harmful_statuses_and_no_other():
    burn, rage = Effect("burn", damage_per_turn=2), Effect("rage", damage=1, movement=-1)
    rinse = Ability("rinse", "ally", cleanse=True)
    ann = hero("ann", basic=[gives(rage), rinse])
    table = Table([ann], [idle("bob", gives(burn, "enemy"), priority=1)])
    assert "It ends the target’s harmful statuses: Burn." in printed(table)
    table.turn()
    assert (table["ann"].health, table["bob"].health) == (10, 10 - (1 + 1))


def test_several_basic_abilities_are_used_in_order_and_each_has_its_own_cooldown():
    basics = [Ability("jab", damage=1, cooldown=2), Ability("hook", damage=1, cooldown=3)]
    table = Table([hero("ann", basic=basics)], [dummy(health=99)])
    assert "its basic abilities (from the top of its card) and its weapon" in printed(table)
    turns = [table.abilities()[:-1] for _ in range(4)]
    assert turns == [["jab", "hook"], [], ["jab"], ["hook"]]


@pytest.mark.parametrize(("push", "falls"), [(1, False), (2, True)])
def test_a_step_of_a_push_from_the_edge_may_end_in_a_lethal_pit(push, falls):
    gust = Ability("gust", push=push)
    bob = idle("bob", gives(Effect("pane", absorbs=50)), priority=1)
    table = Table([hero("ann", gust)], [bob], with_pit(field("abc"), "c"), starts={"bob": "b"})
    assert "the next step of a push or a pull may put an enemy in it" in printed(table)
    assert "It falls, even with a barrier. These touch one: c." in printed(table)
    # The first step is from b to c, and a second is needed for the pit.
    table.turn()
    assert table.ends == ["b", "c", Drop("well", "c")][: push + 1]
    assert (table["bob"].health, table.game.eliminations) == (
        (0, [1, 0]) if falls else (10, [0, 0])
    )


def test_a_pull_may_end_in_a_pit_but_no_ally_is_put_there():
    board = with_pit(field("abc"), "c")
    table = Table([hero("ann", Ability("hook", pull=1))], [dummy()], board)
    table.turn()
    assert table["dummy"].health == 0
    rescue = hero("ann", Ability("rope", "ally", pull=1))
    table = Table([dummy("pal"), rescue], [dummy()], board, starts={"pal": "c"})
    table.turn()
    assert table.ends == ["c", "b"]


def test_a_pit_is_touched_along_its_shore_but_not_at_a_corner_nor_if_it_is_not_lethal():
    board = with_pit(field("abc"), "b")
    assert find_pit_edges(board) == {"well": ["b"]}
    assert not find_pit_edges(replace(board, pits={"p": Pit("p", board.pits["well"].shape)}))
    grid = hexes("A1", "C3", columns=3, rows=3)
    hole = Pit("p", grid.regions["B2"].shape.buffer(-9), lethal=True)
    assert find_pit_edges(replace(grid, pits={"p": hole})) == {"p": ["B2"]}


@pytest.mark.parametrize(("high", "ends"), [("b", "c"), ("c", "b")])
def test_a_push_over_a_ledge_drops_its_target_and_never_lifts_it(high, ends):
    board = classed(field("abc", **{high: {"elevation": 2}}), bc="climb")
    table = Table([hero("ann", Ability("gust", push=1))], [dummy()], board, starts={"dummy": "b"})
    assert "over black borders or down blue ones" in printed(table)
    assert "drops to the region below, unhurt" in printed(table)
    table.turn()
    assert (table["dummy"].region, table["dummy"].health) == (ends, 10)


def test_a_health_pack_heals_the_owners_characters_who_end_their_move_there():
    table = Table([dummy("ann"), dummy("cat")], [dummy("bob")], with_pack(field("abc"), "b"))
    assert "each of the owner’s characters at a pack heals by its number" in printed(table)
    assert "even if it stayed put. A pack is never used up. They are at b (3)." in printed(table)
    table.turn()
    for name in ("ann", "cat", "bob"):
        table[name].health = 5
    table.turn(bob="b")
    table.turn(ann="b", cat="c")
    assert [table[name].health for name in ("ann", "cat", "bob")] == [5 + 3, 5, 5 + 3]
    table.turn()
    assert [table[name].health for name in ("ann", "bob")] == [8, 10]
