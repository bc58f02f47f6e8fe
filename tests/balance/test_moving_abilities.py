"""Dashes, pushes, pulls and beams, worked by hand. Players move someone as far as they may."""

from dataclasses import replace

import pytest

from mapkit.balance.bots.direct import DirectBot
from mapkit.balance.game_log import play_and_tell
from mapkit.balance.series import new_game, play_games
from mapkit.files.roster.reader import read_roster
from mapkit.game.engine.arena import Arena
from mapkit.model.roster import BUILT_IN_EFFECTS, Ability, Effect
from tests.balance.table import Table, dummy, field, hero, hexes, mirrored
from tests.boards import ROOT, classed

MOVERS = read_roster(ROOT / "tests" / "frozen" / "moving_roster_format_1.toml")
BEAM = Ability("beam", "both", check=4, damage=2, healing=3, effects=(BUILT_IN_EFFECTS["slow"],))


def course():
    """Black, then blue down, blue up and red."""
    board = field("abcdef", **{id_: {"elevation": 1} for id_ in "abdef"})
    return classed(board, bc="climb", cd="climb", de="blocked")


CROSSES = pytest.mark.parametrize(
    ("crosses", "end"), [("open", "b"), ("walk", "c"), ("climb", "d"), ("any", "e")]
)


@CROSSES
def test_a_dash_crosses_the_borders_that_it_names(crosses, end):
    table = Table(
        [hero("ann", Ability("dash", "self", dash=4, crosses=crosses))], [dummy()], course()
    )
    table.turn()
    assert table["ann"].region == end


@CROSSES
def test_a_push_crosses_the_borders_that_it_names_whoever_its_target_is(crosses, end):
    push = Ability("push", push=4, crosses=crosses)
    table = Table([hero("ann", push)], [dummy(climber=True)], course(), starts={"dummy": "a"})
    table.turn()
    assert table["dummy"].region == end


@pytest.mark.parametrize(("keys", "ends"), [({"push": 1}, "cd"), ({"pull": 9}, "cba")])
def test_each_step_of_a_push_is_away_and_each_of_a_pull_is_nearer(keys, ends):
    table = Table(
        [hero("ann", Ability("x", **keys))], [dummy()], field("abcde"), starts={"dummy": "c"}
    )
    table.turn()
    assert "".join(table.ends) == ends


def test_a_miss_moves_nobody():
    lunge = Ability("lunge", check=4, push=1, dash=1)
    table = Table(
        [hero("ann", lunge)], [dummy()], field("abcd"), starts={"dummy": "b"}, dice=[3, 4]
    )
    places = [(table.turn(), table["ann"].region + table["dummy"].region)[1] for _ in range(2)]
    assert places == ["ab", "bc"]


def test_the_weapon_is_fired_from_where_a_dash_ends():
    ann = hero("ann", basic=Ability("dash", "self", dash=2), range=0)
    assert Table([ann], [dummy()], field("abc")).abilities() == ["dash", "sure"]


def test_a_target_pushed_out_of_range_loses_its_shot_and_the_objective():
    board = field("abc", a={"tags": ("objective",)})
    ann = hero("ann", Ability("push", push=1), priority=1)
    table = Table([ann], [hero("bob", range=0)], board, starts={"bob": "a"})
    assert (table.actors(), table.game.contest.held) == (["ann"], [1, 0])


def test_one_who_cannot_move_cannot_dash_but_can_be_pushed():
    root = Ability("root", effects=(Effect("rooted", can_move=False),), push=1)
    bob = hero("bob", Ability("dash", "self", dash=2))
    table = Table([hero("ann", root, priority=1)], [bob], field("abcde"), starts={"bob": "b"})
    table.turn()
    assert table["bob"].region == "c"


def test_a_blink_enters_no_spire():
    blink = Ability("blink", "self", dash=3, crosses="any")
    board = hexes("A1", "A4", columns=1, rows=4, spires=("A3",))
    table = Table([hero("ann", blink)], [dummy()], board)
    table.turn()
    assert table.ends == ["A1", "A2"]


def test_a_beam_harms_enemies_and_heals_allies_in_one_region_with_a_roll_each():
    friends = [hero("ann", replace(BEAM, charge=1)), dummy("cat"), dummy("eve")]
    starts = {"cat": "b", "bob": "b", "dan": "b"}
    table = Table(
        friends, [dummy("bob"), dummy("dan")], field("abc"), starts=starts, dice=[4, 3, 6]
    )
    table.turn()
    table["cat"].health = table["eve"].health = 5
    table.turn()
    names = ("bob", "dan", "cat", "eve")
    assert [table[name].health for name in names] == [8, 10, 8, 5]
    assert [table[name].movement for name in names] == [1, 2, 2, 2]


def choice(table, name):
    user, game = table[name], table.game
    return DirectBot(lambda: 0.5).aim(
        game, user, user.skills[0], game.targets(user, user.skills[0])
    )


@pytest.mark.parametrize(("start", "dashes"), [("a", True), ("c", False)])
def test_a_bot_dashes_to_the_objective_and_not_off_it(start, dashes):
    ann = hero("ann", basic=Ability("dash", "self", dash=2, charge=99))
    table = Table(
        [ann], [dummy()], field("abcde", c={"tags": ("objective",)}), starts={"ann": start}
    )
    table.turn()
    assert bool(choice(table, "ann")) is dashes


def test_a_bot_pushes_the_enemy_who_holds_the_objective():
    ann = hero("ann", basic=Ability("push", push=1, charge=99))
    board = field("abcde", b={"tags": ("objective",)})
    table = Table([ann], [dummy("far"), dummy("holder")], board, starts={"holder": "b", "far": "d"})
    table.turn()
    assert choice(table, "ann") is table["holder"]


def test_a_bot_aims_a_beam_where_it_both_harms_and_heals():
    friends = [hero("ann", basic=replace(BEAM, charge=99)), dummy("cat")]
    table = Table(
        friends, [dummy("dan"), dummy("bob")], field("abc"), starts={"cat": "b", "bob": "b"}
    )
    table.turn()
    table["cat"].health = 5
    assert choice(table, "ann").region == "b"


def test_bots_use_each_and_the_log_tells_it():
    arena = Arena(mirrored(), MOVERS)
    logs = [play_and_tell(new_game(arena, 0, number, logged=True)) for number in range(3)]
    told = "\n".join(event for log in logs for turn in log.turns for event in turn.events)
    for words in ("dashes from", "is pushed from", "is pulled from", "heals to", "hits, leaving"):
        assert words in told


def test_bots_gain_by_the_moves_of_their_abilities():
    def rooted(character):
        still = tuple(replace(a, dash=0, push=0, pull=0) for a in character.abilities)
        return replace(character.with_abilities(still), id=f"still {character.id}")

    still = {c.id: c for c in map(rooted, MOVERS.characters.values())}
    teams = {"attack": tuple(MOVERS.characters), "defend": tuple(still)}
    roster = replace(MOVERS, characters=MOVERS.characters | still, teams=teams)
    outcomes = play_games(Arena(mirrored(), roster), 0, range(60)).outcomes
    assert sum(outcome.winner == 0 for outcome in outcomes.elements()) > 40
