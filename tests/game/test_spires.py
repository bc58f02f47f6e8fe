from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mapkit.game.attacks import Target, targets
from mapkit.game.comparison import Comparison
from mapkit.game.graph import Graph
from mapkit.game.hexes import grid_of, with_hex_regions
from mapkit.game.sight import Sightlines, spire_sight
from mapkit.game.spires import Outcome, SpireSight
from mapkit.geometry.hexgrid import hex_name
from mapkit.geometry.neighbours import neighbourhood
from mapkit.model import Hex, Map

CLEAR, ROLL, BLOCKED = Outcome
AROUND = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)]


def hexes(**layout):
    return with_hex_regions(Map(hex=Hex(**layout)))


def stretch_in(cell, a, b):
    """The part of the line a to b in a closed hex, as fractions of it, and if that is on an edge.

    In cube coordinates, a hex is where no two coordinates differ by more than 1 from its centre's.
    """

    def differences(point):
        q, r = point[0] - cell[0], point[1] - cell[1]
        return q - r, r + q + r, -q - r - q

    low, high, on_edge = Fraction(0), Fraction(1), False
    for start, end in zip(differences(a), differences(b), strict=True):
        if start == end:
            if abs(start) > 1:
                return None
            on_edge |= abs(start) == 1
        else:
            ends = Fraction(-1 - start, end - start), Fraction(1 - start, end - start)
            low, high = max(low, min(ends)), min(high, max(ends))
    return (low, high, on_edge) if low <= high else None


def slow_line(a, b, spires):
    met = [m for spire in spires if (m := stretch_in(spire, a, b)) and m[0] < m[1]]
    if any(not on_edge for *_, on_edge in met) or len(set(met)) < len(met):
        return BLOCKED
    return ROLL if met else CLEAR


def slow_edge(a, b, spires):
    entry = stretch_in(b, a, b)[0]
    beside = [(b[0] + q, b[1] + r) for q, r in AROUND]
    there = [cell for cell in beside if (m := stretch_in(cell, a, b)) and m[0] <= entry <= m[1]]
    count = sum(cell in spires for cell in there)
    return BLOCKED if count == len(there) else ROLL if count else CLEAR


def outcome(rule, a, b, spires):
    sight = SpireSight({"a": a, "b": b}, {str(cell): cell for cell in spires}, rule)
    assert sight.outcomes("a")[1] == sight.verdict("a", "b")[0]
    return sight.verdict("a", "b")[0]


@settings(max_examples=12)
@given(st.sets(st.integers(0, 35), min_size=1, max_size=14), st.sampled_from(["flat", "pointy"]))
def test_both_rules_agree_with_a_slow_check_in_fractions(places, orientation):
    names = tuple(hex_name(i % 6, i // 6) for i in places)
    board = hexes(columns=6, rows=6, spires=names, orientation=orientation)
    cells = grid_of(board).cells
    spires, free = {cells[n] for n in names}, [cells[n] for n in board.regions]
    for rule, slow in (("edge", slow_edge), ("line", slow_line)):
        expected = [[CLEAR if a == b else slow(a, b, spires) for b in free] for a in free]
        assert spire_sight(board, rule).table().tolist() == expected


@pytest.mark.parametrize(
    ("target", "spires", "edge", "line"),
    [
        ((1, 1), [(1, 0)], ROLL, ROLL),
        ((1, 1), [(1, 0), (0, 1)], BLOCKED, BLOCKED),
        ((2, 2), [(1, 0), (1, 2)], ROLL, ROLL),
        ((2, 2), [(1, 0), (0, 1)], CLEAR, BLOCKED),
        ((2, 2), [(1, 0), (1, 1)], CLEAR, BLOCKED),
        ((4, 1), [(1, 1)], CLEAR, CLEAR),
        ((4, 1), [(3, 0)], CLEAR, CLEAR),
        ((4, 1), [(2, 0)], CLEAR, BLOCKED),
        ((2, 0), [(3, 0), (-1, 0)], CLEAR, CLEAR),
    ],
)
def test_edges_and_corners_give_one_answer_in_every_direction(target, spires, edge, line):
    cells = [(0, 0), target, *spires]
    for turn in range(12):
        cells = [(r, q) if turn == 6 else (-r, q + r) for q, r in cells]
        a, b, *stones = [(q + 977, r + 3001) for q, r in cells]
        assert (outcome("edge", a, b, stones), outcome("line", a, b, stones)) == (edge, line)


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_the_rules_round_one_spire(orientation):
    both = Comparison.of(hexes(radius=5, spires=("F6",), orientation=orientation))
    counts = {(e, n): both.where(e, n).sum() for e in Outcome for n in Outcome}
    assert {kind: count for kind, count in counts.items() if count} == {
        (CLEAR, CLEAR): 6936,
        (BLOCKED, BLOCKED): 102,
        (ROLL, ROLL): 36,
        (CLEAR, BLOCKED): 864,
        (CLEAR, ROLL): 72,
    }
    assert [both.one_way(rule).sum() for rule in ("edge", "line")] == [240, 0]


def test_hexes_are_named_like_a_spreadsheet():
    assert [hex_name(c, 0) for c in (0, 25, 26, 701, 702)] == ["A1", "Z1", "AA1", "ZZ1", "AAA1"]


def test_even_columns_sit_lower_and_even_pointy_rows_further_right():
    flat = grid_of(hexes(columns=2, rows=2)).centres
    pointy = grid_of(hexes(columns=2, rows=2, orientation="pointy")).centres
    assert flat["B1"][1] == pytest.approx((flat["A1"][1] + flat["A2"][1]) / 2)
    assert pointy["A2"][0] == pytest.approx((pointy["A1"][0] + pointy["B1"][0]) / 2)


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
def test_hexes_border_as_their_shapes_do(orientation):
    board = hexes(radius=2, orientation=orientation, spires=("C3",))
    touching = neighbourhood({k: r.shape for k, r in board.regions.items()}, 2).lengths
    assert {e.between: e.length for e in Graph(board).edges} == pytest.approx(touching, abs=0.02)


def test_range_counts_through_a_spire_but_not_an_omitted_hex():
    board = hexes(columns=1, rows=4, spires=("A2",))
    assert targets(Graph(board), Sightlines(board), "A1", 3)["A4"] == Target(3, 0)
    assert Graph(board).walks["A1"] == []
    board = hexes(columns=1, rows=4, omit=("A2",))
    assert set(targets(Graph(board), Sightlines(board), "A1", 3)) == {"A1"}


def test_a_hex_that_needs_a_roll_is_a_target_but_not_seen():
    board = hexes(columns=3, rows=2, spires=("B1",))
    sight = Sightlines(board)
    assert "C2" in sight.rolls("A2") - sight.sees("A2")
    assert targets(Graph(board), sight, "A2", 2)["C2"] == Target(2, 0, roll=True)
