"""Luck is never reported as a cure, and edits hold on boards of every kind."""

from dataclasses import replace

import pytest
from PIL import Image

from mapkit import derive_map, suggest_edits
from mapkit.balance.suggest import changes, search
from mapkit.balance.suggest.building import EditBuilder
from mapkit.balance.suggest.trials import Score, Trials
from mapkit.derive.report import changes_between
from mapkit.edits.regions import set_zones
from mapkit.game.engine.routes import Routes
from mapkit.model import Heightmap, Map, Panel
from tests.balance.table import field, hexes
from tests.balance.test_suggest import DUEL, road
from tests.boards import drawn, shaped


@pytest.fixture
def duel(workspace):
    (workspace / "duel.toml").write_text(DUEL)
    return {"roster": workspace / "duel.toml", "cores": 1}


def test_an_even_map_whose_first_games_were_unlucky_is_not_cured(duel, monkeypatch):
    played, play = {"Trying edits": set(), "Checking the best": set()}, Trials.play

    def play_and_note(trials, job, boards, numbers):
        played[job].update(numbers)
        return play(trials, job, boards, numbers)

    monkeypatch.setattr(search, "Score", lambda _: Score({n: int(n >= 140) for n in range(200)}))
    monkeypatch.setattr(Trials, "play", play_and_note)
    found = suggest_edits(road(), games=200, **duel)
    assert found.verdict.kind == "uneven" and found.tried
    assert not found.suggestions
    raced, fresh = played.values()
    assert raced and len(fresh) == 120 and fresh.isdisjoint({*raced, *range(200)})


def test_edits_that_would_undo_each_other_are_not_combined():
    board, grid = field("abc"), hexes("A1", "C3", columns=3, rows=3)
    moves = [
        changes.move_spawn(board, "attack", "a", "b", None),
        changes.move_spawn(board, "defend", "c", "b", None),
    ]
    lines = [changes.change_sight(board, a, [b], False) for a, b in ("ac", "ca")]
    buried = [
        changes.move_spawn(grid, "attack", "A1", "B2", None),
        changes.change_spire("B2", True),
    ]
    for start, edits in ((board, moves), (board, lines), (grid, buried)):
        builder = EditBuilder(start, lambda board: False)
        assert all(builder.build([edit]) for edit in edits)
        assert builder.build(edits) is None


def test_a_zone_name_that_is_lost_is_a_cost():
    board = replace(field("ab"), zone_names={1: "Yard"})
    new = replace(set_zones(board, {"a": (2,), "b": (3,)}), zone_names={})
    costs = EditBuilder(board, lambda board: False).list_costs([], new)
    assert 'No zone is called "Yard" any more.' in costs


def test_sight_follows_a_painted_elevation_though_another_panel_has_a_heightmap(workspace):
    Image.linear_gradient("L").resize((100, 100)).save(workspace / "h.png")
    shed = {id_: replace(r, panel="shed") for id_, r in drawn("abc").regions.items()}
    board = Map(
        regions=drawn("m").regions | shed,
        size=(100, 100),
        heightmap=Heightmap(workspace / "h.png"),
        panels={"shed": Panel("shed", size=(300, 100))},
    )
    board = derive_map(board).board
    raised = EditBuilder(board, lambda board: False).build(
        [changes.change_elevation(board, "b", 2)]
    )
    assert changes_between(board, raised).sight_lost == [("a", "c")]
    assert not changes_between(raised, derive_map(raised).board)


def test_regions_in_one_place_come_in_one_order_in_any_process():
    routes = Routes(shaped(a=(0, 0, 9, 9), b=(0, 0, 9, 9)), [])
    assert routes.in_order("ba") == routes.in_order("ab")
