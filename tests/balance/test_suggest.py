"""Suggestions: they help on other seeds, respect locks, add no error, and outlast `derive`."""

import json
import pickle
from collections import Counter
from dataclasses import replace

import pytest
from click.testing import CliRunner

from mapkit import MapkitError, derive_map, lint_maps, load, save, suggest_edits, undo_map
from mapkit.api.playtest import playtest_map
from mapkit.balance.series import Tally, play_games
from mapkit.balance.suggest import changes
from mapkit.balance.suggest.advice import advise_larger_change
from mapkit.balance.suggest.building import EditBuilder
from mapkit.balance.suggest.proposals import propose_edits
from mapkit.balance.suggest.survey import Survey
from mapkit.cli.main import mapkit
from mapkit.derive.report import changes_between
from mapkit.edits.painting import paint_border, set_locks
from mapkit.edits.regions import change_region, set_zones
from mapkit.edits.stages import set_stages
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.contests import Outcome
from mapkit.game.graph import border_lengths
from mapkit.lint.finding import Severity
from mapkit.model import Crossing, Expectation, Stage
from tests.balance.table import DROVERS, field, hexes, mirrored
from tests.boards import classed, drawn

DUEL = """
format = 1
[rules]
hold_to_win = 3
[characters.ann]
health = 3
movement = 1
range = 1
weapon = { name = "Gun", check = 4, damage = 2 }
"""
GOAL = {"tags": ("objective",)}


def road(**keys):
    """The same from both ends, but for the `keys`. Each region sees the next."""
    zones = {id_: {"zones": (n, n + 1)} for n, id_ in enumerate("abcdefg", 1)}
    zones["d"] |= GOAL
    return field("abcdefg", **{id_: own | keys.get(id_, {}) for id_, own in zones.items()})


HEAD_START = road(a={"spawn": None}, b={"spawn": "attack"})
LONG_START = road(a={"spawn": None}, c={"spawn": "attack"})
"""So uneven that few games show which edits help."""
MOVED_SPAWNS = {("b", "a"), ("g", "f")}


@pytest.fixture
def duel(workspace):
    (workspace / "duel.toml").write_text(DUEL)
    return {"roster": workspace / "duel.toml", "cores": 1}


def proposals(board, loser=1):
    arena = Arena(board, DROVERS)
    return list(propose_edits(Survey(arena, [play_games(arena, 0, range(6))], loser)))


def errors(board):
    return [f.rule for f in lint_maps(board).maps[0].findings if f.severity is Severity.ERROR]


def test_the_first_suggestion_evens_a_head_start_on_other_seeds(duel):
    steps = []
    found = suggest_edits(HEAD_START, progress=lambda *step: steps.append(step), **duel)
    assert (found.verdict.kind, found.verdict.favours) == ("uneven", "attack")
    assert found.before.wins == playtest_map(HEAD_START, **duel).result.wins
    assert playtest_map(found.suggestions[0].board, games=1000, seed=9, **duel).result.bias <= 0.05
    assert MOVED_SPAWNS & {c.regions for s in found.suggestions for c in s.changes}
    assert len({s.sentence for s in found.suggestions}) == len(found.suggestions) <= 5
    assert not any(errors(s.board) for s in found.suggestions)
    done = [step[1] for step in steps]
    assert done == sorted(done) and done[-1] == steps[0][2]
    assert pickle.loads(pickle.dumps(found)) == found


def test_a_seed_gives_the_same_suggestions_on_any_number_of_cores(duel):
    one, two = (suggest_edits(LONG_START, games=150, **duel | {"cores": n}) for n in (1, 2))
    assert one.suggestions and one == two


def test_an_even_map_is_left_alone(duel):
    found = suggest_edits(road(), **duel)
    assert (found.verdict.kind, found.tried, found.suggestions) == ("even", 0, [])


def test_when_nothing_helps_it_says_so(duel):
    board = paint_border(road(), "e", "f", Crossing.BLOCKED)
    found = suggest_edits(set_locks(board, ["d"], "elevation", True), games=40, **duel)
    assert found.tried and not found.suggestions
    assert "none helped" in found.summary and "so few games" in found.summary
    assert "a shorter way to the objective for defend" in found.summary


@pytest.mark.parametrize(
    ("stages_won", "loser", "words"),
    [
        ({0: 100, 1: 810, 2: 81, 3: 9}, 0, '"Stage 2" stops attack in 90% of the games that reach'),
        ({0: 100, 1: 810, 2: 81, 3: 9}, 0, 'it, and "Stage 3" in 90%. Try'),
        ({1: 995, 2: 5}, 0, "reach it. Try"),
        ({0: 1000}, 0, "a farther one for defend, more turns."),
        ({1: 1000}, 0, "more turns, a shorter road."),
        ({1: 20, 3: 980}, 1, "No stage stops attack in more than 2% of"),
    ],
)
def test_advice_names_the_stages_that_stop_the_attack(stages_won, loser, words):
    board = set_stages(road(), [Stage(("b",)), Stage(("b", "c")), Stage(("c", "d"))])
    tally = Tally(
        outcomes=Counter({Outcome(1 - loser, "time"): 1000}), stages_won=Counter(stages_won)
    )
    assert words in advise_larger_change(Arena(board, DROVERS), [tally], loser)


def test_without_stages_advice_names_where_the_winners_kill_from():
    tally = Tally(kills=Counter({(1, "e"): 6, (1, "d"): 3, (1, "f"): 1, (0, "c"): 9}))
    advice = advise_larger_change(Arena(road(), DROVERS), [tally], 0)
    assert advice.startswith('Of the kills by defend, 90% are made from "e" and "d".')


def test_a_clock_that_is_too_short_is_lengthened(duel):
    board = set_stages(road(), [Stage(("b", "c", "d"), turns=2)])
    found = suggest_edits(board, games=200, **duel)
    assert found.verdict.favours == "defend"
    assert any(s.board.mode.stages[0].turns > 2 for s in found.suggestions)


def test_an_edit_that_would_add_a_lint_error_is_never_tried(duel):
    # From f, the defenders would see the other spawn.
    board = set_zones(LONG_START, {"c": (3, 4, 9), "f": (6, 7, 9)})
    assert not errors(board)
    found = suggest_edits(board, games=200, **duel)
    assert found.suggestions
    assert ("g", "f") not in {c.regions for s in found.suggestions for c in s.changes}


def test_no_edit_touches_what_is_locked_or_expected():
    board = classed(mirrored("cq"), lm="climb")
    assert {"elevation", "border", "sight"} <= {edit.change.kind for edit in proposals(board)}
    for key in ("elevation", "zones"):
        board = set_locks(board, board.regions, key, True)
    for two in border_lengths(board):
        board = paint_border(board, *two, locked=True)
    builder = EditBuilder(board, lambda board: False)
    assert {e.change.kind for e in proposals(board) if builder.build([e])} == {"spawn", "objective"}
    said = replace(mirrored("cq"), expect=(Expectation("c", ("k",)),))
    for board, is_proposed in ((mirrored("cq"), True), (said, False)):
        lines = [e.change.regions for e in proposals(board) if e.change.kind == "sight"]
        assert (("c", "k") in lines) is is_proposed


def test_every_edit_outlasts_a_later_derive():
    keys = {"e": {"spawn": "attack"}, "h": {"spawn": "defend"}, "g": GOAL, "b": {"elevation": 2}}
    board = derive_map(drawn("abcd efgh", **keys, f={"elevation": 1}), ledges=True).board
    builder, kinds = EditBuilder(board, lambda board: "no-zone" in errors(board)), set()
    for edit in proposals(board, 0)[:20]:
        if edited := builder.build([edit]):
            kinds.add(edit.change.kind)
            later = changes_between(edited, derive_map(edited).board)
            assert edited != board and not later, edit.change.words
    assert kinds >= {"elevation", "border", "sight"}


def test_on_a_hex_board_sight_is_changed_by_spires():
    board = hexes("A4", "G4", "D4", radius=3, spires=("C3", "E3"))
    edits = {edit.change.words: edit for edit in proposals(board)}
    assert "sight" not in {edit.change.kind for edit in edits.values()}
    assert "Put a Spire on D4" not in edits
    assert edits["Take away the Spire on E3"].make(board).hex.spires == ("C3",)


def long_road(**keys):
    ids = "abcdefghijk"
    zones = {id_: {"zones": (n, n + 1)} | keys.get(id_, {}) for n, id_ in enumerate(ids, 1)}
    return field(ids, **zones)


@pytest.mark.parametrize(("team", "home", "beside"), [("attack", "a", "e"), ("defend", "k", "g")])
def test_a_spawn_beside_the_objective_goes_all_the_way_back(duel, team, home, beside):
    board = long_road(f=GOAL, **{home: {"spawn": None}, beside: {"spawn": team}})
    first = suggest_edits(board, games=300, **duel).suggestions[0]
    assert [change.regions for change in first.changes] == [(beside, home)]


def test_the_clocks_and_spawns_of_hopeless_stages_are_fitted_together(duel):
    stages = [Stage(("d", "e", "f"), turns=3), Stage(("f", "g", "h"), turns=3)]
    found = suggest_edits(set_stages(long_road(), stages), games=400, **duel)
    assert found.before.wins["attack"] < 20
    kinds = {change.kind for one in found.suggestions for change in one.changes}
    assert kinds == {"clock", "spawn"}
    again = playtest_map(found.suggestions[0].board, games=1000, seed=9, both_styles=False, **duel)
    assert again["bias"] <= 0.06


def test_a_later_stages_spawn_moves_alone():
    stages = [Stage(("c",)), Stage(("d",), spawns={"attack": "b"})]
    board = set_stages(change_region(road(), "d", tags=()), stages)
    moved = changes.move_spawn(board, "attack", "b", "a", 1).make(board)
    assert (moved.regions, moved.mode.stages[1].spawns) == (board.regions, {"attack": "a"})


def test_apply_makes_the_numbered_suggestion_and_undo_takes_it_back(workspace, duel):
    save(LONG_START, "m")
    path = workspace / "maps" / "m.toml"
    before = path.read_bytes()
    words = ["suggest", "m", "--roster", str(duel["roster"]), "--games", "150", "--cores", "1"]
    listed = json.loads(CliRunner().invoke(mapkit, [*words, "--format", "json"]).stdout)
    assert path.read_bytes() == before
    assert sum(listed["before"]["wins"].values()) + listed["before"]["draws"] == 150
    assert {"edits", "wins", "games", "styles"} <= listed["suggestions"][0].keys()
    made = CliRunner().invoke(mapkit, [*words, "--apply", "2"])
    assert f"2. {listed['suggestions'][1]['sentence']}" in made.stdout
    assert load("m") == suggest_edits(LONG_START, games=150, **duel).suggestions[1].board
    undo_map("m")
    assert path.read_bytes() == before


@pytest.mark.parametrize("keys", [{"apply": 0}, {"apply": 6}, {"apply": 1}, {"games": 5}])
def test_what_cannot_be_done_is_refused_and_writes_nothing(workspace, duel, keys):
    save(road(), "m")
    with pytest.raises(MapkitError, match=r"no suggestion|from luck"):
        suggest_edits("m", **duel | keys)
    assert load("m") == road()
