from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit.derive.drift import drifted_sight
from mapkit.derive.evidence import Evidence
from mapkit.derive.flips import set_sight
from mapkit.derive.pipeline import derivation
from mapkit.edits.regions import change_region, set_zones
from mapkit.errors import MapkitError
from mapkit.model import Expectation, pair
from tests.boards import drawn, mosaic
from tests.terrains import derived, pairs_in_sight, sighted, walled

LOCKED = ("zones",)


def rooms(count=16, seed=0, walls=7):
    """A flat board with walls thrown at it."""
    random = np.random.default_rng(seed)
    lines = random.random((walls, 1, 2)) * 100 * count**0.5 + random.normal(0, 70, (walls, 2, 2))
    return sighted(walled(mosaic(count, seed), *(tuple(line.ravel()) for line in lines)))


def numbered(locked="", **zones):
    board = set_zones(drawn("".join(zones)), zones)
    for id_ in locked:
        board = change_region(board, id_, locked=LOCKED)
    return board


def expecting(board, from_, sees="", hidden=""):
    return replace(board, expect=(*board.expect, Expectation(from_, tuple(sees), tuple(hidden))))


def test_zones_are_numbered_from_one_spawn_to_the_other():
    board = drawn("a.... / bcd.. / ..e.. / ..fgh", h={"spawn": "attack"}, a={"spawn": "defend"})
    new, _ = derived(sighted(board, sees=0.95, hidden=0.9))
    assert ["".join(ids) for ids in new.zones.values()] == ["fgh", "def", "bcd", "ab"]


def test_a_region_with_no_must_pair_joins_its_best_may_pair_or_is_alone():
    board = sighted(walled(drawn("ab.c"), (100, 0, 100, 70)), sees=0.99, hidden=0.01)
    assert 0.01 < Evidence(board).exposure_of("a", "b") < 0.99
    assert list(derived(board)[0].zones.values()) == [["a", "b"], ["c"]]


def test_may_pairs_stay_as_they_are():
    board = sighted(walled(drawn("ab"), (100, 0, 100, 70)), sees=0.99, hidden=0.01)
    for zones in ({"a": [4], "b": [4]}, {"a": [4], "b": [9]}):
        assert derived(set_zones(board, zones))[0] == set_zones(board, zones)


def test_vision_loss_stays_the_designers_and_is_in_no_zone():
    board = sighted(drawn("abc", b={"vision_loss": True, "zones": (1,)}))
    new, _ = derived(board)
    assert new.regions["b"].vision_loss
    assert new.zones == {1: ["a", "c"]}


def test_expectations_outrank_geometry():
    board = expecting(drawn("ab.c"), "a", sees="c", hidden="b")
    assert pairs_in_sight(derived(board)[0]) == {("a", "c")}


def test_from_zones_keeps_sight_as_amended_by_expectations():
    board = expecting(numbered(a=[1], b=[1], c=[1], d=[2], e=[2]), "a", sees="e", hidden="b")
    new, _ = derived(board)
    assert new.sight.from_ == "zones"
    assert pairs_in_sight(new) == {("a", "c"), ("b", "c"), ("d", "e"), ("a", "e")}
    assert new.zones[2] == ["d", "e"]


def test_a_locked_region_keeps_its_numbers_and_its_sight_even_when_repacked():
    board = sighted(numbered("a", a=[7], b=[1], c=[7], d=[1]))
    new, _ = derived(board, repack=True)
    assert new.zones == {1: ["b", "c", "d"], 7: ["a", "c"]}


def test_regions_with_no_zones_yet_join_a_locked_region_that_they_see():
    assert derived(sighted(numbered("a", a=[7], b=[], c=[])))[0].zones == {7: ["a", "b", "c"]}


def test_expectations_of_a_locked_region_are_met_by_moving_the_others():
    board = numbered("a", a=[1, 2], b=[1], c=[3], d=[3], e=[2])
    board = expecting(expecting(board, "a", sees="bcd", hidden="e"), "b", hidden="cd")
    new, _ = derived(board)
    assert new.regions["a"].zones == (1, 2)
    assert pairs_in_sight(new) == {("a", "b"), ("a", "c"), ("a", "d"), ("c", "d")}


@pytest.mark.parametrize(
    ("board", "words"),
    [
        (expecting(expecting(drawn("ab"), "a", sees="b"), "b", hidden="a"), "says the opposite"),
        (expecting(drawn("ab", b={"vision_loss": True}), "a", sees="b"), '"b" is Vision Loss'),
        (expecting(drawn("ab"), "a", hidden="a"), "every region sees itself"),
        (expecting(numbered("ab", a=[1], b=[2]), "a", sees="b"), "they share no zone"),
        (expecting(numbered("ab", a=[1], b=[1]), "a", hidden="b"), "they share zone 1"),
        (
            expecting(expecting(numbered("a", a=[1], b=[2], c=[3]), "a", "bc"), "b", hidden="c"),
            '"c" is expected to see "a", which is locked',
        ),
    ],
)
def test_contradictions_are_named(board, words):
    with pytest.raises(MapkitError, match=words):
        derived(board)


@pytest.mark.parametrize("seed", range(4))
def test_moving_one_wall_renumbers_only_the_zones_that_it_touches(seed):
    before, _ = derived(rooms(36, seed, walls=18))
    moved = walled(replace(before, walls=dict(list(before.walls.items())[:-1])), (0, 90, 130, 110))
    after, _ = derived(moved)
    wrong = set(drifted_sight(Evidence(moved)).pairs)
    assert wrong and pairs_in_sight(before) ^ pairs_in_sight(after) == wrong
    touched = {id_ for two in wrong for id_ in two}
    for number, ids in before.zones.items():
        if not wrong & {pair(*two) for two in combinations(ids, 2)} and len(ids) > 1:
            assert set(ids) <= set(after.zones[number])
        if not touched & set(ids):
            assert after.zones[number] == ids


def test_a_budget_gives_the_least_error_that_any_numbering_has():
    board = numbered(a=[1, 6], b=[1, 2], c=[2, 3, 6], d=[3, 4], e=[4, 5], f=[5])
    wanted, ids = pairs_in_sight(board), list(board.regions)
    numberings = (
        {(a, b) for (a, x), (b, y) in combinations(zip(ids, zones, strict=True), 2) if x & y}
        for zones in product([1, 2, 4, 3, 5, 6], repeat=6)
    )
    least = min(len(wanted - seen) for seen in numberings if seen <= wanted)
    result = derivation(board, max_zones=3)
    assert {wrong.between for wrong in result.zoning.wrong} == wanted ^ pairs_in_sight(result.board)
    table = {row.zones: row.wrong for row in result.zoning.trade_off}
    assert len(result.zoning.wrong) == table[3] == least
    assert table[4] == 0


def test_the_trade_off_of_a_budget_a_region_shows_what_more_numbers_would_buy():
    # The hub sees seven regions that are hidden from each other, so each pair costs it a number.
    board = numbered(h=range(1, 8), **{id_: [n] for n, id_ in enumerate("abcdefg", 1)})
    rows = derivation(board, max_per_region=2).zoning.trade_off
    assert [(row.most_per_region, row.wrong) for row in rows] == [
        (n, 7 - n) for n in (1, 2, 3, 5, 7)
    ]


def test_a_pair_at_both_thresholds_must_share_a_zone():
    assert derived(sighted(drawn("ab"), sees=1, hidden=1 - 1e-12))[0].zones == {1: ["a", "b"]}


def test_derive_says_when_it_ignores_the_level_or_an_expectation():
    board = expecting(numbered(a=[1], b=[2]), "a", sees="z")
    new, notes = derived(board)
    assert '"z"' in notes[-2] and "--from geometry" in notes[-1]
    assert derived(replace(new, expect=()))[1] == []


def test_a_budget_that_cannot_meet_the_expectations_is_refused():
    board = expecting(expecting(drawn("abc"), "a", hidden="bc"), "b", hidden="c")
    with pytest.raises(MapkitError, match="allow 3 zones or more"):
        derived(board, max_zones=2)


def test_locks_outrank_a_budget_and_lint_accepts_the_result():
    board = change_region(rooms(walls=16), "r0", zones=(1, 2, 3), locked=LOCKED)
    new, notes = derived(board, max_per_region=1)
    assert [id_ for id_, region in new.regions.items() if len(region.zones) != 1] == ["r0"]
    assert notes[-1] == "Locked zones keep the board over its budget."
    assert not drifted_sight(Evidence(new)).pairs


def derived_as_advised(board, **options):
    """The board, and the options that gave it once a refusal's advice was taken."""
    try:
        return derived(board, **options)[0], options
    except MapkitError as error:
        options["max_zones"] = int(error.hint.split()[1])
        return derived(board, **options)[0], options


def test_a_budget_is_recorded_and_zero_takes_it_away():
    tight, options = derived_as_advised(rooms(walls=16), max_zones=1)
    assert tight.sight.max_zones == len(tight.zones) == options["max_zones"]
    free, _ = derived(tight, max_zones=0)
    assert free.sight.max_zones is None and len(free.zones) > len(tight.zones)


@settings(max_examples=25)
@given(
    seed=st.integers(0, 999),
    zones=st.lists(st.sets(st.integers(1, 4), max_size=2), min_size=9, max_size=9),
    locked=st.sets(st.integers(0, 8), max_size=1),
    options=st.fixed_dictionaries(
        {"repack": st.booleans(), "sight_from": st.sampled_from(["geometry", "geometry", "zones"])},
        optional={"max_zones": st.integers(4, 6), "max_per_region": st.integers(2, 3)},
    ),
)
def test_derive_keeps_its_promises_and_settles_at_once(seed, zones, locked, options):
    board = set_zones(rooms(9, seed, walls=5), {f"r{i}": own for i, own in enumerate(zones)})
    for id_ in (f"r{i}" for i in locked if zones[i]):
        board = change_region(board, id_, locked=LOCKED)
    board = expecting(board, "r0", hidden=["r1"])
    new, options = derived_as_advised(board, **options)
    assert ("r0", "r1") not in pairs_in_sight(new)
    assert len(new.zones) <= options.get("max_zones", 99)
    for id_, region in new.regions.items():
        assert 1 <= len(region.zones) <= options.get("max_per_region", 99)
        assert not region.locked or region == board.regions[id_]
    assert derived(new)[0] == new
    assert derived(new, **options)[0] == new
    assert new.sight_from == "zones" or not drifted_sight(Evidence(new)).pairs


@settings(max_examples=150)
@given(
    zones=st.lists(st.sets(st.integers(1, 4), max_size=3), min_size=6, max_size=6),
    locked=st.sets(st.sampled_from("abcdef"), max_size=3),
)
def test_a_flip_changes_one_pair_and_becomes_an_expectation(zones, locked):
    board = numbered(locked, **dict(zip("abcdef", zones, strict=True)))
    sees = ("a", "b") not in pairs_in_sight(board)
    board = expecting(board, "b", *(("", "a") if sees else ("a", "")))
    new, notes = set_sight(board, "a", "b", sees)
    assert pairs_in_sight(new) ^ pairs_in_sight(board) == {("a", "b")}
    assert new.expect == (Expectation("a", *((("b",), ()) if sees else ((), ("b",)))),)
    assert bool(notes) == any(new.regions[id_] != board.regions[id_] for id_ in locked)
    assert all(new.regions[id_].zones for id_, region in board.regions.items() if region.zones)


def test_a_vision_loss_region_cannot_be_made_to_see():
    with pytest.raises(MapkitError, match="Vision Loss"):
        set_sight(drawn("ab", b={"vision_loss": True}), "a", "b", True)


def test_a_zone_that_derive_leaves_with_one_member_goes_unless_it_is_needed():
    board = numbered(a=[1, 2], b=[1], c=[2, 3], d=[3])
    new, _ = derived(change_region(board, "c", vision_loss=True))
    assert new.zones == {1: ["a", "b"], 3: ["d"]}


@pytest.mark.parametrize("seed", range(4))
def test_mending_within_a_budget_strands_no_zone(seed):
    tight, _ = derived(rooms(16, seed, walls=8), max_per_region=2)
    new, _ = derived(replace(tight, walls=rooms(16, seed + 50, walls=12).walls))
    assert all(len(ids) > 1 or len(new.regions[ids[0]].zones) == 1 for ids in new.zones.values())
