"""Whether a map is even, as far as the styles of play agree."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from mapkit.balance.intervals import wilson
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


def judge_styles(by_style: Mapping[str, Wins], board: Map) -> Verdict:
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
    if any(find_favoured(wins) and not is_even(wins) for wins in every):
        return Verdict("disputed", None, f"It depends on how the map is played: {shares}.")
    return Verdict("unclear", None, f"Too few games to tell: {shares}, which could be luck.")


def describe_shares(by_style: Mapping[str, Wins], team: str) -> str:
    """Such as `62.0% of decided games in direct play and 58.1% in careful play`."""
    return listed(
        f"{wins[team] / sum(wins.values()):.1%}{' of decided games' * (not place)} in {style} play"
        for place, (style, wins) in enumerate(by_style.items())
    )
