"""The pictures of a game, and who gets where first."""

import pytest

from mapkit.api.playtest import log_game
from mapkit.api.races import measure_races
from mapkit.api.replay import replay_game
from mapkit.edits.stages import set_stages
from mapkit.errors import MapkitError
from mapkit.model import Stage
from tests.balance.table import field, mirrored
from tests.boards import classed


def test_a_replay_is_the_logged_game_and_its_pieces_are_where_the_words_put_them():
    board = mirrored()
    replay, log = replay_game(board, seed=3), log_game(board, seed=3)
    assert [[deed.words for deed in f.deeds] for f in replay.frames] == [
        t.events for t in log.turns
    ]
    assert replay.winner == log.winner
    told = [
        (deed, f.pieces[deed.who], f.pieces)
        for f in replay.frames
        for deed in f.deeds
        if deed.who is not None
    ]
    assert {deed.kind for deed, *_ in told} == {"move", "hit", "miss", "help", "fall"}
    for deed, piece, pieces in told:
        if deed.words.startswith("The same "):  # A further target of one use names only the target.
            target = pieces[deed.target]
            assert f" reaches {target.name} ({target.team})" in deed.words
        else:
            assert deed.words.startswith(f"{piece.name} ({piece.team})")
        assert ("misses" in deed.words) == (deed.kind == "miss")
        if deed.kind == "move":
            assert deed.words.endswith(f"from {deed.start} to {piece.region}.")
        if deed.kind == "fall":
            assert (piece.health, deed.words[-2]) == (0, piece.region)


def test_each_style_plays_its_own_game():
    assert replay_game(mirrored(), style="careful") != replay_game(mirrored())
    with pytest.raises(MapkitError, match='no style "wild"'):
        replay_game(mirrored(), style="wild")


def test_a_later_stage_is_raced_from_its_own_spawns_and_through_opened_doors():
    board = classed(field("abcde"), cd="blocked")
    stages = [Stage(("b",), opens=(("c", "d"),)), Stage(("d",), spawns={"attack": "b"})]
    first, second = measure_races(set_stages(board, stages))
    assert [first.steps[id_]["attack"].walker for id_ in "abcde"] == [0, 1, 2, None, None]
    assert [second.steps[id_]["attack"].walker for id_ in "abcde"] == [1, 0, 1, 2, 3]
