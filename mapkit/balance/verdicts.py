"""Whether a map is even, and whether an edit has moved it, as far as the styles of play agree."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import sqrt
from statistics import NormalDist
from typing import Literal

from mapkit.balance.intervals import wilson
from mapkit.balance.paired_games import (
    DRAW,
    Winners,
    count_wins,
    draws_differ,
    is_joint_lead_beyond_luck,
    measure_swing,
    shares_differ,
)
from mapkit.errors import listed
from mapkit.model import Map
from mapkit.model.theme import team_subject

EVEN = 0.05
"""The most bias that is called even."""
_PLAIN_FAULT = 0.62
"""A share of the wins that there must be games enough to rule out, before a map is called even."""

Wins = Mapping[str, int]
"""By team."""


@dataclass(frozen=True)
class Verdict:
    """It `favours` a team only if it is `uneven`. It is `disputed` if the styles differ."""

    kind: Literal["even", "uneven", "disputed", "unclear"]
    favours: str | None
    words: str


def measure_bias(wins: Wins) -> float | None:
    """The leader's share of decided games, less a half."""
    decided = sum(wins.values())
    return round(max(wins.values()) / decided - 0.5, 4) if decided else None


def find_favoured(wins: Wins) -> str | None:
    """The leader, if its lead is more than luck."""
    leader = max(wins, key=wins.__getitem__)
    return leader if wilson(wins[leader], sum(wins.values()))[0] > 0.5 else None


def is_even(wins: Wins) -> bool:
    return (bias := measure_bias(wins)) is not None and bias <= EVEN


def is_shown_even(wins: Wins) -> bool:
    """Five games each are even too, but say little about the map."""
    return is_even(wins) and wilson(max(wins.values()), sum(wins.values()))[1] < _PLAIN_FAULT


def estimate_odds_of_even(wins: int, losses: int) -> float:
    """How likely it is, after these games, that endless ones would be even."""
    decided = max(1, wins + losses)
    lead = NormalDist((wins - losses) / 2 / decided, 0.5 / sqrt(decided))
    return lead.cdf(EVEN) - lead.cdf(-EVEN)


def judge_styles(winners: Mapping[str, Winners], board: Map) -> Verdict:
    """`winners` are by style, of games on the same seeds."""
    by_style = {style: count_wins(games, board.spawns) for style, games in winners.items()}
    if undecided := [style for style, wins in by_style.items() if not any(wins.values())]:
        draws = f"Every game was a draw in {listed(undecided)} play."
        return Verdict("unclear", None, f"{draws} Can the teams reach the goal, and each other?")
    every = list(by_style.values())
    clearest = max(every, key=lambda wins: measure_bias(wins) or 0)
    team = max(clearest, key=clearest.__getitem__)
    shares = f"{team_subject(board.team_title(team), team)} wins {describe_shares(by_style, team)}"
    if all(map(is_shown_even, every)):
        return Verdict("even", None, f"Even, as far as this many games can tell: {shares}.")
    if all(find_favoured(wins) == team for wins in every):
        return Verdict("uneven", team, f"Uneven: {shares}, which is more than luck.")
    if any(shares_differ(*pair) for pair in combinations(winners.values(), 2)):
        if any(find_favoured(wins) and not is_even(wins) for wins in every):
            return Verdict("disputed", None, f"It depends on how the map is played: {shares}.")
    elif (
        not is_even(clearest)
        and all(wins[team] == max(wins.values()) for wins in every)
        and is_joint_lead_beyond_luck(winners.values())
    ):
        return Verdict("uneven", team, f"Uneven: {shares}, which together is more than luck.")
    return Verdict("unclear", None, f"Too few games to tell: {shares}, which could be luck.")


def describe_shares(by_style: Mapping[str, Wins], team: str) -> str:
    """Such as `62.0% of decided games in direct play and 58.1% in careful play`."""
    parts: list[str] = []
    for style, wins in by_style.items():
        unit = "" if parts else " of decided games"
        parts.append(f"{wins[team] / sum(wins.values()):.1%}{unit} in {style} play")
    return listed(parts)


def describe_change(
    old: Mapping[str, Winners], new: Mapping[str, Winners], teams: Sequence[str]
) -> list[str]:
    """Sentences on how the balance has moved. The games are by style, and `teams` are titles."""
    pairs = {style: (old[style], games) for style, games in new.items() if style in old}
    if all(before == after for before, after in pairs.values()):
        return ["The difference is within noise: every game was won or drawn exactly as before."]
    swings = {style: swing for style, pair in pairs.items() if (swing := measure_swing(*pair))}
    is_one_way = len({swing > 0 for swing in swings.values()}) == 1
    if not swings:
        said = ["The difference is within noise. More games could detect a smaller change."]
    elif len(swings) < len(pairs):
        said = [f"The balance has moved in {listed(swings)} play only, so trust that less."]
    elif is_one_way:
        said = ["The balance has moved by more than noise."]
    else:
        said = ["The balance has moved, but the styles differ on which way."]
    moves: list[str] = []
    for style, swing in swings.items():
        way = "" if moves and is_one_way else f" points towards {teams[swing < 0]}"
        moves.append(f"{100 * abs(swing):.1f}{way} in {style} play")
    if moves:
        said.append(f"It went {listed(moves)}.")
    for style, pair in pairs.items():
        if draws_differ(*pair):
            was, now = (games.count(DRAW) / len(games) for games in pair)
            said.append(f"Draws went from {was:.1%} to {now:.1%} of games in {style} play.")
    return said
