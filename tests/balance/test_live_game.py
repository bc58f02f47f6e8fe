"""A game as people play it: what they are asked, what is undone, and what a changed map does."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit import MapkitError, edits
from mapkit.api.play import GameView, LiveGame, Record, read_record, write_record
from mapkit.balance.bots.styles import STYLES
from mapkit.balance.game_log import play_and_tell
from mapkit.balance.series import new_game
from mapkit.game.engine.arena import Arena
from mapkit.model.roster import Ability, Effect, Roster
from tests.balance.table import DROVERS, GUN, dummy, field, hero
from tests.balance.test_playthrough import ARENAS, BOARDS
from tests.boards import classed

THREE = Roster({name: dummy(name) for name in ("ann", "bob", "cat")})


def seen(live):
    """All that a person can tell of a game."""
    return GameView(live).describe() | {"dropped": None}, live.play.game.position()


def reopened(live, arena=None, edition=None):
    record = read_record(write_record(live.record))
    return LiveGame(arena or live.arena, record, edition or record.edition)


def offered(live):
    return GameView(live).describe()["prompt"]["offers"]


def click(live, label, piece=None):
    offers = offered(live)
    piece = offers[0]["piece"] if piece is None else piece
    live.take([(o["label"], o["piece"]) for o in offers].index((label, piece)))


def places(live, team=0):
    return [fighter.region for fighter in live.play.game.teams[team]]


@settings(max_examples=8, deadline=None)
@given(
    st.sampled_from(ARENAS),
    st.sampled_from([(0,), (1,), (0, 1)]),
    st.sampled_from(list(STYLES)),
    st.integers(0, 999),
)
def test_any_run_of_clicks_ends_and_undoing_to_any_point_gives_the_same_position(
    arena, people, style, seed
):
    live, person = LiveGame(arena, Record(people, style, seed)), Random(seed)
    history = []
    while live.offers:
        assert len(history) < 2000
        assert len(live.offers) > 1 and live.play.decision.team in people
        history.append((live.play.game.position(), [offer.choices for offer in live.offers]))
        luck = person.random()
        if luck < 0.15 and GameView(live).describe()["prompt"]["kind"] in ("move", "act"):
            live.pass_phase()
        elif luck > 0.9:
            live.finish()
        else:
            live.take(person.randrange(len(live.offers)))
    assert live.play.game.outcome
    assert seen(reopened(live)) == seen(live)
    for position, choices in reversed(history):
        live.take_back()
        assert live.play.game.position() == position
        assert [offer.choices for offer in live.offers] == choices
    assert live.last_click is None


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("people", [(), (1,)])
def test_bots_who_finish_each_turn_play_the_logged_game(people, style):
    arena = Arena(BOARDS["stages"], DROVERS)
    log = play_and_tell(new_game(arena, 5, 0, [STYLES[style]] * 2, logged=True))
    live = LiveGame(arena, Record(people, style, 5))
    while live.play.decision:
        live.finish()
    told = [[deed.words for deed in turn.deeds] for turn in live.record.turns]
    assert told == [turn.events for turn in log.turns]
    assert GameView(live).describe()["result"].lower().startswith(f"team {log.winner} wins")


def test_one_click_uses_the_weapon_and_keeps_what_comes_before_it():
    hide = Ability("hide", "self", cooldown=3, self_effects=(Effect("hidden", targetable=False),))
    roster = Roster({"ann": hero("ann", GUN, hide, movement=0)})
    live = LiveGame(Arena(field("ab", b={"elevation": 1}), roster), Record((0,)))
    use, shoot, nothing = offered(live)  # Neither the one spawn nor the move was asked about.
    assert (use["label"], shoot["roll"], nothing["passes"]) == ("Use", "5+", True)
    assert shoot["why"][:2] == [
        "Needs 5 or more on a d6: 33% to hit.",
        "Check 4, +1 for aiming uphill.",
    ]
    live.take(1)
    hiding, gun = live.play.game.fighters[0].skills
    assert (hiding.uses, gun.uses) == (0, 1)
    live.take_back()
    live.take(0)
    [shown, _] = GameView(live).describe()["pieces"]
    assert [ability["wait"] for ability in shown["abilities"]] == [3, 0]
    assert [(status["name"], status["turns"]) for status in shown["statuses"]] == [("Hidden", 3)]


def test_a_place_and_a_target_say_why_they_cannot_be_reached():
    board = classed(field("abcd", c={"elevation": 2}), bc="climb")
    heroes = {"ann": hero("ann", GUN, Ability("nod", "self"), movement=2, range=2)}
    live = LiveGame(Arena(board, Roster(heroes)), Record((0, 1)))
    view = GameView(live)
    assert view.explain_place(0, "b") == [
        "1 step away, and it moves 2.",
        "Can hit ann 4+.",
        "Under fire from ann.",
    ]
    assert view.explain_place(0, "c") == ["Only a climber can get here."]
    live.pass_phase()
    barred = GameView(live).describe()["prompt"]["asks"][0]["barred"]
    assert barred == [{}, {1: "Out of range: 3 away, and the range is 2."}]


@pytest.mark.parametrize("arena", ARENAS)
def test_a_game_on_a_new_edition_of_the_same_map_stands_where_it_stood(arena):
    live, person = LiveGame(arena, Record((0,), seed=3)), Random(3)
    while live.offers:
        live.take(person.randrange(len(live.offers)))
        if person.random() < 0.2:
            moved = reopened(live, edition=f"{live.record.edition}+")
            assert moved.dropped == 0
            assert moved.play.game.position() == live.play.game.position()
            live = moved


def test_a_wall_added_in_mid_turn_takes_back_only_the_move_that_crossed_it():
    board = field("abcde")
    live = LiveGame(Arena(board, THREE), Record((0,)))
    click(live, "b", 0)
    click(live, "c", 1)
    walled = reopened(live, Arena(classed(board, bc="blocked"), THREE), "walled")
    assert (places(walled), walled.dropped) == (["b", "a", "a"], 1)
    assert "c" not in [offer["label"] for offer in offered(walled)]


def test_a_ramp_can_be_taken_from_an_earlier_turn_and_undo_reaches_back_past_the_change():
    board = field("abcde", c={"elevation": 1})
    live = LiveGame(Arena(classed(board, bc="climb"), THREE), Record((0, 1)))
    for _ in range(3):
        click(live, "b")
    for _ in range(3):
        live.pass_phase()
    ramp = reopened(live, Arena(board, THREE), "ramp")
    assert (ramp.play.game.turn, places(ramp)) == (5, ["b"] * 3)
    ramp.play_on_from(3)
    click(ramp, "d", 0)
    assert (ramp.play.game.turn, places(ramp)) == (3, ["d", "b", "b"])
    for _ in range(3):
        ramp.take_back()
    assert (ramp.play.game.turn, places(ramp)) == (1, ["b", "b", "a"])
    with pytest.raises(MapkitError, match="no turn 2"):
        ramp.play_on_from(2)


@pytest.mark.parametrize("turns_later", [0, 1])
def test_pieces_stay_in_a_region_that_is_given_another_id(turns_later):
    board = field("abcde")
    live = LiveGame(Arena(board, THREE), Record((0, 1)))
    click(live, "c", 0)
    for _ in range(turns_later):
        live.pass_phase()
    regions = {"hall" if id_ == "c" else id_: region for id_, region in board.regions.items()}
    renamed = replace(board, regions={id_: replace(r, id=id_) for id_, r in regions.items()})
    assert places(reopened(live, Arena(renamed, THREE), "renamed")) == ["hall", "a", "a"]


def test_a_new_id_for_one_team_never_hands_its_pieces_to_the_other():
    board = field("abcde")
    live = LiveGame(Arena(board, THREE), Record((0,)))
    click(live, "b", 0)

    def with_id(team):
        return reopened(live, Arena(edits.change_region(board, "a", spawn=team), THREE), team)

    assert places(with_id("bandits")) == ["b", "a", "a"]
    with pytest.raises(MapkitError, match="not those of this game"):
        with_id("raiders")


def test_the_clock_and_the_payload_follow_the_rules():
    stages = [replace(BOARDS["stages"].stages[1], route=("a", "b", "c"), turns=9, spawns={})]
    live = LiveGame(Arena(edits.set_stages(field("abcde"), stages), THREE), Record((0, 1)))
    live.pass_phase()
    now = [("Stage 1 of 1", "Road"), ("Clock", "8 turns"), ("Payload", "b, 1 step to go")]
    assert GameView(live).describe()["score"] == now
    live.pass_phase()
    assert GameView(live, turn=1).describe()["score"] == now
