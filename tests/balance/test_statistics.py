"""Verdicts on made-up games, whose true odds are known."""

from math import comb
from random import Random

import pytest

from mapkit.balance.paired_games import measure_rate_change, measure_swing, shares_differ
from mapkit.balance.verdicts import describe_change, judge_styles
from tests.balance.table import field

BOARD = field()
TEAMS = list(BOARD.spawns)
RUNS = 1000


def play(random, games, share, draws):
    odds = [share * (1 - draws), (1 - share) * (1 - draws), draws]
    return "".join(random.choices("01-", odds, k=games))


def replay(random, old, share, draws, kept):
    """Games on the same seeds, of which the share `kept` go exactly as they did."""
    fresh = play(random, len(old), share, draws)
    return "".join(a if random.random() < kept else b for a, b in zip(old, fresh, strict=True))


@pytest.mark.parametrize(
    ("direct", "careful", "kind", "favours"),
    [
        ((510, 1000), (470, 1000), "even", None),
        ((110, 200), (100, 200), "even", None),
        ((650, 1000), (580, 1000), "uneven", "attack"),
        ((300, 1000), (460, 1000), "uneven", "defend"),
        ((118, 200), (112, 200), "uneven", "attack"),
        ((650, 1000), (500, 1000), "disputed", None),
        ((650, 1000), (350, 1000), "disputed", None),
        ((115, 200), (102, 200), "unclear", None),
        ((7, 10), (6, 10), "unclear", None),
        ((10, 20), (11, 20), "unclear", None),
    ],
)
def test_a_verdict_goes_only_as_far_as_both_styles_agree(direct, careful, kind, favours):
    random = Random(0)
    winners = {
        style: "".join(random.sample("0" * wins + "1" * (games - wins), games))
        for style, (wins, games) in {"direct": direct, "careful": careful}.items()
    }
    verdict = judge_styles(winners, BOARD)
    assert (verdict.kind, verdict.favours) == (kind, favours)


def test_a_style_that_only_draws_settles_nothing():
    assert judge_styles({"direct": "-" * 50, "careful": "0" * 50}, BOARD).kind == "unclear"


@pytest.mark.parametrize(("games", "share"), [(30, 0.7), (200, 0.57)])
@pytest.mark.parametrize("draws", [(0, 0), (0.3, 0.3), (0.05, 0.6)])
def test_equal_styles_are_seldom_said_to_differ(games, share, draws):
    random = Random(1)
    kinds = [
        judge_styles({str(n): play(random, games, share, d) for n, d in enumerate(draws)}, BOARD)
        for _ in range(RUNS)
    ]
    assert sum(verdict.kind == "disputed" for verdict in kinds) <= 0.05 * RUNS


@pytest.mark.parametrize(("games", "kept"), [(30, 0), (200, 0), (200, 0.9)])
@pytest.mark.parametrize("draws", [0, 0.3])
def test_equal_maps_are_seldom_said_to_differ_in_either_style(games, kept, draws):
    random, alarms = Random(2), 0
    for _ in range(RUNS):
        old = {style: play(random, games, 0.55, draws) for style in ("direct", "careful")}
        new = {style: replay(random, was, 0.55, draws, kept) for style, was in old.items()}
        said = describe_change(old, new, TEAMS)
        alarms += len(said) > 1 or "within noise" not in said[0]
    assert alarms <= 0.05 * RUNS


def test_a_few_games_that_all_flip_one_way_are_no_noise():
    old, new = "0" * 500 + "1" * 500, "0" * 523 + "1" * 477
    assert describe_change({"direct": old}, {"direct": new}, TEAMS) == [
        "The balance has moved by more than noise.",
        "It went 2.3 points towards attack in direct play.",
    ]
    shift, low, high = measure_rate_change(old, new, 0)
    assert 0.01 < low < shift == 0.023 < high < 0.035


@pytest.mark.parametrize("flips", [5, 8, 20, 61, 300])
def test_without_draws_it_decides_as_the_exact_sign_test_does(flips):
    for gained in range(flips + 1):
        lost = flips - gained
        old, new = "1" * gained + "0" * lost + "01" * 50, "0" * gained + "1" * lost + "01" * 50
        chance = 2 * sum(comb(flips, n) for n in range(min(gained, lost) + 1)) / 2**flips
        if not 0.015 < chance < 0.025:
            assert bool(measure_swing(old, new)) == shares_differ(old, new) == (chance < 0.025)


def test_an_interval_holds_the_true_change():
    random, held = Random(3), 0
    for _ in range(RUNS):
        old = play(random, 200, 0.5, 0.2)
        _, low, high = measure_rate_change(old, replay(random, old, 0.75, 0.2, 0.5), 0)
        held += low <= 0.5 * 0.8 * (0.75 - 0.5) <= high
    assert 0.93 * RUNS <= held <= 0.97 * RUNS


@pytest.mark.parametrize(
    ("careful", "said"),
    [
        ("01" * 50, "moved in direct play only"),
        ("1" * 100, "50.0 points towards defend in careful play"),
        ("01" * 25 + "-" * 50, "Draws went from 0.0% to 50.0% of games in careful play."),
    ],
)
def test_a_change_that_the_styles_do_not_share_is_said_so(careful, said):
    old = dict.fromkeys(("direct", "careful"), "01" * 50)
    assert said in " ".join(describe_change(old, {"direct": "0" * 100, "careful": careful}, TEAMS))
