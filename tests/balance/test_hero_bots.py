"""Both styles of bot play each hero's rule, and the report says who and what decides games."""

from dataclasses import replace

import pytest

from mapkit.balance.bots.styles import STYLES
from mapkit.balance.game_log import play_and_tell
from mapkit.balance.playtest_tables import playtest_sections
from mapkit.balance.results import summarise_games
from mapkit.balance.series import new_game, play_games
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.events import Fell, Lingered, Used
from mapkit.model.roster import Ability, Roster, Rules
from tests.balance.table import (
    DROVERS,
    SIX,
    SURE,
    Table,
    dummy,
    field,
    hero,
    mirrored,
    with_pack,
    with_pit,
)

each_style = pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
ARENA = Arena(with_pack(with_pit(mirrored(), "r"), "d"), SIX)


def moves_of(style, table):
    """Where a bot takes the first team in the next turn, with no whim."""
    game = table.game
    game.turn, game.owner = game.turn + 1, 0
    bot, waiting, found = style(lambda: 0.5), game.standing[0].copy(), {}
    while waiting:
        fighter, found[fighter.character.id] = bot.move(game, waiting)
        waiting.remove(fighter)
    return found


def report(roster, board=ARENA.board, games=40):
    arena = Arena(board, roster)
    tallies = {name: play_games(arena, 0, range(games), [bot] * 2) for name, bot in STYLES.items()}
    return summarise_games(arena, tallies)


def changed(id_, slot, **keys):
    one = SIX.characters[id_]
    abilities = tuple(replace(a, **keys) if a.slot == slot else a for a in one.abilities)
    return replace(SIX, characters={**SIX.characters, id_: one.with_abilities(abilities)})


@each_style
def test_bots_use_every_ability_of_the_six_and_the_log_tells_each_rule(style):
    logs = [play_and_tell(new_game(ARENA, 0, n, [style] * 2, logged=True)) for n in range(12)]
    told = "\n".join(event for log in logs for turn in log.turns for event in turn.events)
    names = [ability.name for one in SIX.characters.values() for ability in one.abilities]
    rules = ["a barrier takes", "Embers harms", "Afterglow heals", "cleanses", "at the health pack"]
    for words in (*(f"uses {name}" for name in (*names, "Glass blade")), *rules, "into the pit"):
        assert words in told


@each_style
def test_a_bot_goes_to_where_it_can_push_an_enemy_in_and_does(style):
    ann = hero("ann", replace(SURE, range=9), Ability("gust", push=1, range=0))
    table = Table([ann], [dummy(health=99)], with_pit(field("abc"), "c"))
    table.turn()
    assert moves_of(style, table) == {"ann": "c"}
    table["ann"].region, table.game.players = "c", [style(lambda: 0.5), table.game.players[1]]
    table.turn()
    assert table["dummy"].health == 0


@each_style
@pytest.mark.parametrize(("edge", "safe"), [("b", "d"), ("d", "b")])
def test_a_bot_keeps_away_from_the_edge_while_an_enemy_can_push(style, edge, safe):
    board = with_pit(field("ab dc", c={"spawn": "defend"}, d={"spawn": None}), edge)
    pusher = hero("bob", Ability("gust", push=1, range=1))
    table = Table([dummy("ann", movement=1, range=1)], [pusher], board)
    table.turn()
    assert moves_of(style, table) == {"ann": safe}


@each_style
@pytest.mark.parametrize(("health", "goes"), [(10, False), (4, True)])
def test_a_bot_goes_for_a_pack_only_when_hurt(style, health, goes):
    board = with_pack(field("abcdefghi", h={"tags": ("objective",)}), "a")
    table = Table([dummy("ann")], [dummy()], board, starts={"ann": "d"})
    table.turn()
    table["ann"].health = health
    assert (moves_of(style, table)["ann"] == "b") is goes


@each_style
def test_a_bot_aims_a_line_through_the_most_enemies(style):
    foes = [dummy(name) for name in ("far", "top", "low", "low2")]
    starts = {"top": "b", "low": "c", "low2": "c"}
    table = Table(
        [hero("ann", replace(SURE, pierce=True), movement=0)], foes, field("ab cd"), starts=starts
    )
    table.game.players = [style(lambda: 0.5), table.game.players[1]]
    assert {use.target.character.id for use in table.turn()} == {"far", "low", "low2"}


def test_a_characters_figures_are_those_of_the_log():
    game = new_game(ARENA, 0, 0, logged=True)
    game.play()
    found = summarise_games(ARENA, {"direct": play_games(ARENA, 0, [0])}).characters
    for fighter in game.fighters:
        result = found[ARENA.teams[fighter.team]][fighter.character.id]
        assert result.falls == sum(isinstance(e, Fell) and e.who is fighter for e in game.events)
    wick = game.teams[0][5]
    shots = [e for e in game.events if isinstance(e, Used) and e.who is wick]
    assert found["attack"]["wick"].uses["Long taper"] == sum(e.ability.damage == 5 for e in shots)
    assert found["attack"]["wick"].kills == sum(not e.health for e in shots)
    assert any(isinstance(event, Lingered) for event in game.events)
    for ours, theirs in (("attack", "defend"), ("defend", "attack")):
        kills = sum(one.kills for one in found[ours].values())
        assert kills == sum(one.falls for one in found[theirs].values())


def test_damage_and_healing_count_only_the_health_that_changed_hands():
    leech = hero("ann", Ability("bite", damage=4, healing=3))
    roster = Roster(
        {"ann": leech, "bob": hero("bob", health=6, priority=1)},
        rules=Rules(respawns=False),
        teams={"attack": ("ann",), "defend": ("bob",)},
    )
    # In each of two turns Bob deals 1, and Ann heals that 1. She deals 4, and then the last 2.
    ann = report(roster, field("ab"), 2).characters["attack"]["ann"]
    assert (ann.damage, ann.healing, ann.kills, ann.falls, ann.uses) == (6, 2, 1, 0, {"bite": 2})


@pytest.mark.parametrize("roster", [SIX, DROVERS], ids=["six", "built in"])
def test_nobody_decides_the_games_of_an_even_roster(roster):
    assert not [remark for remark in report(roster, mirrored()).remarks if "team's kills" in remark]


def test_the_report_names_a_character_who_decides_games():
    found = report(changed("wick", "weapon", damage=50, check=3), mirrored())
    assert [r.split(":")[0] for r in found.remarks if "kills" in r] == ["Wick decides games"]
    assert set(found.remarks) <= set(playtest_sections(found)["characters"].notes)


def test_the_report_names_an_ability_that_is_never_used_and_why():
    (remark,) = [r for r in report(changed("soot", "ultimate", charge=90)).remarks if "used" in r]
    assert remark.startswith("Soot's Chimney fire is never used. It charges for 90 turns")


def test_the_report_says_when_starting_decides_games():
    roster = Roster({"ann": hero("ann", health=1)}, rules=Rules(respawns=False))
    assert report(roster, field("ab")).remarks[0] == (
        "Starting decides games: the team that starts wins 100% in direct play and 100% in "
        "careful play."
    )


def test_an_ability_that_is_only_text_is_not_called_unused_but_unplayed():
    ann = hero("ann", basic=Ability("Taunt", "self", text="Say something rude."))
    found = report(Roster({"ann": ann}), field("ab"), 20)
    assert found.caution.endswith('They played without "Taunt".')
    assert not [remark for remark in found.remarks if "Taunt" in remark]


def test_abilities_with_one_name_are_counted_apart():
    jab, never = Ability("Jab", damage=1), Ability("Jab", damage=1, charge=999)
    ann = hero("ann", jab, [replace(jab, cooldown=2), Ability("Hook", damage=1)], never)
    roster = Roster(
        {"ann": ann, "bob": dummy("bob", health=999)},
        rules=Rules(turn_limit=4, hold_to_win=0),
        teams={"attack": ("ann",), "defend": ("bob",)},
    )
    found = report(roster, field("ab"), 20)
    uses = {"Jab (weapon)": 4, "Jab (basic)": 2, "Hook": 4, "Jab (ultimate)": 0}
    assert found.characters["attack"]["ann"].uses == uses
    assert any("ann's Jab (ultimate) is never used" in remark for remark in found.remarks)
