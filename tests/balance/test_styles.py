"""The careful style of play, and verdicts that both styles must share."""

import pytest

from mapkit.api.playtest import playtest_map
from mapkit.balance.bots.careful import CarefulBot
from mapkit.balance.bots.direct import DirectBot
from mapkit.balance.playtest_tables import playtest_sections
from mapkit.balance.series import new_game
from mapkit.edits.regions import change_region
from mapkit.edits.stages import set_stages
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.game import Game
from mapkit.model import Stage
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
    found = playtest_map(BOARDS["objective"], games=100, cores=1).result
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
        game.enter(fighter, places[fighter.character.id])
    return {f.character.id: to for f, to in bot.moves(game, game.standing[0])}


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


def test_a_change_is_said_with_the_team_that_gains():
    found = playtest_map(mirrored("cq"), against=mirrored("es"), games=40, cores=1).result
    verdict, amount = playtest_sections(found)["against"].notes
    assert verdict == "The balance has moved by more than noise."
    gainer = max(found.wins, key=lambda team: found.wins[team] - found.against.wins[team])
    assert f"points towards {gainer} in direct play" in amount
