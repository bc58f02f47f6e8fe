"""What a series of games shows. The fields are the keys of `playtest --format json`."""

from collections import Counter
from dataclasses import dataclass, field
from statistics import fmean, median
from typing import Literal, get_args

from mapkit.balance.arena import Arena
from mapkit.balance.chokepoints import NoWay, find_cut_off
from mapkit.balance.contests import Ending
from mapkit.balance.intervals import change, wilson
from mapkit.balance.plain_data import IF_GIVEN
from mapkit.balance.series import Tally
from mapkit.game.stages import broken_steps, stages_in_play
from mapkit.model import Pair

CAUTION = (
    "Bots are not players: they look one turn ahead, and never plan together or bluff. "
    "Use these figures to find what to try at the table."
)

Interval = tuple[float, float]
CountKind = Literal["stood", "kills", "falls"]


@dataclass(frozen=True)
class WinRate:
    rate: float
    interval: Interval


@dataclass(frozen=True)
class GameLengths:
    """In turns. `games` counts those of each length."""

    mean: float
    median: float
    shortest: int
    longest: int
    games: dict[int, int]


@dataclass(frozen=True)
class RegionCounts:
    """Each by team."""

    name: str
    stood: dict[str, int]
    kills: dict[str, int]
    falls: dict[str, int]

    def of(self, kind: CountKind) -> dict[str, int]:
        return {"stood": self.stood, "kills": self.kills, "falls": self.falls}[kind]


@dataclass(frozen=True)
class StageResult:
    """Counts of games. `win_rate` is of those that `reached` it; `broken` steps can't be walked."""

    name: str
    won: int
    reached: int
    win_rate: WinRate | None
    broken: list[Pair]


@dataclass(frozen=True)
class RateChange:
    change: float
    interval: Interval


@dataclass(frozen=True)
class Comparison:
    """An earlier version's results, and how each team's win rate has moved since."""

    map: str
    wins: dict[str, int]
    draws: int
    win_rates: dict[str, WinRate]
    changes: dict[str, RateChange]
    moved: bool


@dataclass(frozen=True)
class Playtest:
    """`bias` is the leader's share of decided games less a half; it `favours` one beyond luck."""

    name: str
    seed: int
    roster: str | None
    games: int
    wins: dict[str, int]
    draws: int
    win_rates: dict[str, WinRate]
    bias: float | None
    favours: str | None
    cut_off: list[NoWay]
    starter: WinRate | None
    endings: dict[Ending, int]
    turns: GameLengths
    stages: list[StageResult]
    regions: dict[str, RegionCounts]
    unused: list[str]
    caution: str = CAUTION
    against: Comparison | None = field(default=None, metadata=IF_GIVEN)
    team_names: dict[str, str] | None = field(default=None, metadata=IF_GIVEN)


def summarise_games(arena: Arena, tally: Tally, name: str = "", seed: int = 0) -> Playtest:
    games, turns = tally.games, sorted(tally.turns.elements())
    winners = Counter(outcome.winner for outcome in tally.outcomes.elements())
    endings = Counter(outcome.ending for outcome in tally.outcomes.elements())
    wins = {team: winners[index] for index, team in enumerate(arena.teams)}
    leader, decided = max(wins, key=wins.__getitem__), sum(wins.values())
    regions = _count_regions(arena, tally)
    lengths = dict(sorted(tally.turns.items()))
    return Playtest(
        name=name,
        seed=seed,
        roster=arena.roster.name,
        games=games,
        wins=wins,
        draws=winners[None],
        win_rates={team: _win_rate(count, games) for team, count in wins.items()},
        bias=round(wins[leader] / decided - 0.5, 4) if decided else None,
        favours=leader if wilson(wins[leader], decided)[0] > 0.5 else None,
        cut_off=find_cut_off(arena.board),
        starter=_win_rate(tally.starts[True], tally.starts.total()) if tally.starts else None,
        endings={ending: endings[ending] for ending in get_args(Ending)},
        turns=GameLengths(round(fmean(turns), 2), median(turns), turns[0], turns[-1], lengths),
        stages=_count_stages(arena, tally),
        regions=regions,
        team_names=arena.board.team_names,
        unused=[
            id_
            for id_, counts in regions.items()
            if not any(counts.stood.values()) and not any(counts.falls.values())
        ],
    )


def compare_playtests(old: Playtest, new: Playtest, label: str) -> Comparison:
    changes = {}
    for team, wins in new.wins.items():
        shift, low, high = change((old.wins[team], old.games), (wins, new.games))
        changes[team] = RateChange(round(shift, 4), (round(low, 4), round(high, 4)))
    moved = any(c.interval[0] > 0 or c.interval[1] < 0 for c in changes.values())
    return Comparison(label, old.wins, old.draws, old.win_rates, changes, moved)


def _count_stages(arena: Arena, tally: Tally) -> list[StageResult]:
    found, reached = [], tally.games
    for now in stages_in_play(arena.board):
        won = reached - tally.stages_won[now.number - 1]
        rate = _win_rate(won, reached) if reached else None
        found.append(StageResult(now.title, won, reached, rate, broken_steps(now)))
        reached = won
    return found


def _count_regions(arena: Arena, tally: Tally) -> dict[str, RegionCounts]:
    def by_team(counts: Counter[tuple[int, str]], id_: str) -> dict[str, int]:
        return {team: counts[index, id_] for index, team in enumerate(arena.teams)}

    return {
        id_: RegionCounts(
            region.title, *(by_team(c, id_) for c in (tally.stood, tally.kills, tally.falls))
        )
        for id_, region in sorted(arena.board.regions.items())
    }


def _win_rate(wins: int, games: int) -> WinRate:
    low, high = wilson(wins, games)
    return WinRate(round(wins / games, 4), (round(low, 4), round(high, 4)))
