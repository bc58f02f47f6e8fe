"""The careful style of play, and verdicts that both styles must share."""

from dataclasses import replace

import pytest

from mapkit.api.playtest import playtest_map, run_playtest
from mapkit.balance.bots.careful import CarefulBot
from mapkit.balance.bots.direct import DirectBot
from mapkit.balance.playtest_tables import playtest_sections
from mapkit.balance.series import new_game
from mapkit.balance.verdicts import judge_styles
from mapkit.edits.regions import change_region
from mapkit.edits.stages import set_stages
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.game import Game
from mapkit.model import Map, Stage
from mapkit.model.roster import Roster
from tests.balance.table import DROVERS, RandomPlayer, field, hero, hexes, mirrored

BOARDS = {
    "objective": mirrored("cqes"),
    "two objectives": change_region(
        change_region(mirrored(objective=False), "d", tags=("objective",)), "r", tags=("objective",)
    ),
    "hunt": mirrored(objective=False),
    "hexes": hexes("A4", "G4", "D4", radius=3, spires=("C3", "E3", "C5", "E5")),
    "payload": set_stages(mirrored(), [Stage(("i", "j", "k", "l"), turns=20)]),
}


def wins_against(other, board, games=40):
    arena, wins = Arena(board, DROVERS), 0
    for number in range(games):
        side = number // 2 % 2
        players = [CarefulBot, other] if side == 0 else [other, CarefulBot]
        wins += new_game(arena, 0, number, players).play().winner == side
    return wins / games


@pytest.mark.parametrize("board", BOARDS)
def test_careful_bots_beat_random_play_and_hold_their_own_against_direct_ones(board):
    assert wins_against(RandomPlayer, BOARDS[board]) >= 0.9
    assert wins_against(DirectBot, BOARDS[board]) >= 0.4


def test_careful_bots_fight_away_from_the_objective_and_favour_no_side_of_a_mirror():
    found = run_playtest(BOARDS["objective"], games=100, cores=1)
    careful = found.styles["careful"]
    assert careful.falls_on_objective < 0.65 < found.falls_on_objective
    assert careful.favours is None


def first_moves(attack, defend, places, held=0):
    """Where careful attackers go from these places, on a road with the objective at e."""
    board = field("abcdefg", e={"tags": ("objective",)})
    teams = {"attack": attack, "defend": defend}
    ids = {team: tuple(c.id for c in side) for team, side in teams.items()}
    arena = Arena(board, Roster({c.id: c for c in attack + defend}, teams=ids))
    bot = CarefulBot(lambda: 0.5)
    game = Game(arena, [bot, bot], lambda sides: 1, 0)
    game.owner, game.contest.held[1] = 0, held
    for fighter in (f for team in game.teams for f in team if f.character.id in places):
        fighter.enter(places[fighter.character.id], keep_charge=True)
    return {f.character.id: to for f, to in bot.moves(game, game.standing(0))}


def test_the_toughest_holds_the_objective_while_the_other_covers_it():
    team = [hero("tank", health=14, range=1), hero("rifle", health=6, range=2)]
    moves = first_moves(team, [hero("foe")], {"tank": "d", "rifle": "d"})
    assert moves["tank"] == "e" and moves["rifle"] in "cdfg"


@pytest.mark.parametrize(("held", "goes_in"), [(0, False), (5, True)])
def test_one_who_is_outmatched_waits_for_the_rest_until_the_game_is_at_stake(held, goes_in):
    team, foes = [hero("ann", range=1), hero("fallen")], [hero(n, range=1) for n in "xyz"]
    moves = first_moves(team, foes, {"ann": "d", **dict.fromkeys("xyz", "e")}, held)
    assert moves["ann"] == "e" if goes_in else moves["ann"] in "abc"


def test_the_second_style_changes_none_of_the_first_ones_keys():
    both, one = (playtest_map(mirrored("c"), games=10, both_styles=b) for b in (True, False))
    assert (list(both.pop("styles")), list(one.pop("styles"))) == (
        ["direct", "careful"],
        ["direct"],
    )
    assert both | {"verdict": None} == one | {"verdict": None}


@pytest.mark.parametrize(
    ("direct", "careful", "kind", "favours"),
    [
        ((510, 490), (470, 530), "even", None),
        ((650, 350), (580, 420), "uneven", "a"),
        ((300, 700), (460, 540), "uneven", "b"),
        ((650, 350), (500, 500), "disputed", None),
        ((650, 350), (350, 650), "disputed", None),
        ((7, 3), (6, 4), "unclear", None),
        ((10, 10), (11, 9), "unclear", None),
        ((110, 90), (100, 100), "even", None),
        ((0, 0), (900, 100), "unclear", None),
    ],
)
def test_a_verdict_goes_only_as_far_as_both_styles_agree(direct, careful, kind, favours):
    wins = {"direct": direct, "careful": careful}
    verdict = judge_styles({s: dict(zip("ab", w, strict=True)) for s, w in wins.items()}, Map())
    assert (verdict.kind, verdict.favours) == (kind, favours)


def test_a_change_that_only_one_style_feels_is_reported_as_that():
    found = run_playtest(mirrored("cq"), against=mirrored("es"), games=40, cores=1)
    assert playtest_sections(found)["against"].notes == [
        "The balance has moved by more than noise."
    ]
    careful = found.styles["careful"]
    styles = found.styles | {
        "careful": replace(careful, against=replace(careful.against, moved=False))
    }
    assert (
        "in direct play only"
        in playtest_sections(replace(found, styles=styles))["against"].notes[0]
    )
