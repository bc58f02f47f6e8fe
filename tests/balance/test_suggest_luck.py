"""Luck is never reported as a cure, and edits hold on boards of every kind."""

from collections import Counter
from dataclasses import replace

import pytest
from PIL import Image

from mapkit import derive_map, suggest_edits
from mapkit.balance.bots.styles import STYLES
from mapkit.balance.series import Tally
from mapkit.balance.suggest import changes, search
from mapkit.balance.suggest.building import EditBuilder
from mapkit.balance.suggest.proposals import propose_edits
from mapkit.balance.suggest.race import Runner
from mapkit.balance.suggest.survey import Survey
from mapkit.balance.suggest.trials import Score, Trials
from mapkit.derive.report import changes_between
from mapkit.edits.regions import set_zones
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.routes import Routes
from mapkit.model import Heightmap, Map, Panel
from tests.balance.table import DROVERS, field, hexes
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


def scripted(*shares):
    """Stands in for the bots: by style, the attack wins that share of any hundred games."""

    def score(share, numbers):
        return Score({n: int(n * 37 % 100 >= 100 * share) for n in numbers})

    return lambda numbers: {
        style: score(s, numbers) for style, s in zip(STYLES, shares, strict=True)
    }


def search_scripted(monkeypatch, duel, plays):
    """Search with a small edit and a large one. `plays` has the games of each, and of `None`."""
    board = road()
    edits = {"small": replace(changes.change_spire("a", True), size=1.0)}
    edits["large"] = replace(changes.change_spire("b", True), size=2.5)
    runners = [Runner((edit,), replace(board, name=name)) for name, edit in edits.items()]
    first = plays[None](range(1000))
    tallies = {style: Tally(score.winners) for style, score in first.items()}

    def play(trials, job, boards, numbers):
        return [plays.get(one.name, plays[None])(numbers) for one in boards]

    monkeypatch.setattr(search, "running_tallies", lambda *_, **__: (t for t in [tallies]))
    monkeypatch.setattr(search, "_find_best", lambda *_: runners)
    monkeypatch.setattr(Trials, "play", play)
    return suggest_edits(board, **duel)


def test_an_edit_that_is_surely_even_outranks_a_smaller_one_that_may_be(duel, monkeypatch):
    plays = {None: scripted(0.7, 0.7), "small": scripted(0.54, 0.5), "large": scripted(0.5, 0.5)}
    found = search_scripted(monkeypatch, duel, plays)
    assert [one.board.name for one in found.suggestions] == ["large", "small"]


def test_of_two_edits_that_are_surely_even_the_smaller_is_first(duel, monkeypatch):
    plays = {None: scripted(0.7, 0.7), "small": scripted(0.51, 0.5), "large": scripted(0.5, 0.5)}
    assert search_scripted(monkeypatch, duel, plays).suggestions[0].board.name == "small"


def test_an_edit_that_looked_even_by_luck_plays_on_until_that_shows(duel, monkeypatch):
    def lucky(numbers):
        return scripted(0.53 if len(numbers) == 600 else 0.62, 0.5)(numbers)

    found = search_scripted(monkeypatch, duel, {None: scripted(0.7, 0.7), "small": lucky})
    (only,) = found.suggestions
    assert only.games > 600 and only.outcome == "Nearer to even"


def test_where_styles_differ_an_edit_must_help_one_and_leave_the_other_even(duel, monkeypatch):
    plays = {None: scripted(0.7, 0.5), "small": scripted(0.5, 0.4), "large": scripted(0.58, 0.5)}
    found = search_scripted(monkeypatch, duel, plays)
    assert found.verdict.kind == "disputed"
    assert [one.board.name for one in found.suggestions] == ["large"]


def test_a_post_that_sees_a_whole_square_is_walled_off_from_it_in_one_edit():
    square = "abcdefghijk"
    arena = Arena(field(square), DROVERS)
    survey = Survey(arena, [Tally(shots=Counter({(0, "b", "f"): 9}))], loser=1)
    walled = [edit for edit in propose_edits(survey) if edit.change.regions[:1] == ("b",)]
    (wall,) = (edit.change for edit in walled if len(edit.change.regions) == len(square))
    assert wall.words.startswith("Shut") and all(f'"{id_}"' in wall.words for id_ in square)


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
