"""A game that waits for a person at each decision."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit import MapkitError, Stage, edits
from mapkit.balance.bots.styles import STYLES
from mapkit.balance.game_log import play_and_tell, tell_turns
from mapkit.balance.playthrough import Playthrough
from mapkit.balance.series import new_game
from mapkit.files.roster.reader import read_roster
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.decisions import Move
from mapkit.model.roster import Roster
from tests.balance.table import DROVERS, SIX, field, hero, hexes, mirrored
from tests.boards import ROOT

STAGES = [Stage(("j",), "Gate", 4), Stage(("j", "k", "l"), "Road", 4, {"attack": "i"})]
BOARDS = {
    "objective": mirrored("cq"),
    "stages": edits.set_stages(mirrored(), STAGES),
    "hexes": hexes("A4", "G4", "D4", radius=3, spires=("C3", "E3", "C5", "E5")),
}
MOVERS = read_roster(ROOT / "tests" / "frozen" / "moving_roster_format_1.toml")
ARENAS = [
    Arena(board, replace(roster, rules=replace(roster.rules, turn_limit=12, **rules)))
    for board in BOARDS.values()
    for roster, rules in ((SIX, {}), (MOVERS, {"enemies_block": True, "fallen_act": True}))
]


def follow_advice(play):
    while play.decision:
        play.choose(play.advice)
    return play


@settings(max_examples=12, deadline=None)
@given(st.sampled_from(ARENAS), st.integers(0, 999), st.sampled_from(list(STYLES)))
def test_any_run_of_legal_choices_ends(arena, seed, style):
    play, person = Playthrough(arena, seed, (style, style)), Random(seed)
    for _ in range(5000):
        if play.decision:
            assert play.advice in play.options
            play.choose(person.choice(play.options))
    assert play.game.outcome and not play.options


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("arena", [Arena(BOARDS["objective"], DROVERS), *ARENAS[1:5]])
def test_a_person_who_copies_the_bots_plays_the_logged_game(arena, style):
    log = play_and_tell(new_game(arena, 5, 0, [STYLES[style]] * 2, logged=True))
    assert tell_turns(follow_advice(Playthrough(arena, 5, (style, style))).game) == log.turns


def test_a_choice_that_the_rules_do_not_allow_changes_nothing():
    play = Playthrough(Arena(field("abcde"), Roster({"ann": hero("ann")})))
    play.choose("a")
    play.choose("e")
    assert isinstance(play.decision, Move)
    assert play.options == [[0, "a"], [0, "b"], [0, "c"], None]
    before = play.game.position()
    for choice in ([0, "d"], [1, "e"], "a"):
        with pytest.raises(MapkitError, match="do not allow"):
            play.choose(choice)
    assert play.game.position() == before
