"""What a series of games shows. The fields are the keys of `playtest --format json`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from statistics import fmean, median
from typing import Literal, get_args

from mapkit.balance.bots.styles import DIRECT
from mapkit.balance.characters import (
    ByTeam,
    name_unplayed_abilities,
    remark_on_characters,
    summarise_characters,
)
from mapkit.balance.chokepoints import NoWay, find_cut_off
from mapkit.balance.intervals import wilson
from mapkit.balance.paired_games import (
    Winners,
    count_wins,
    measure_rate_change,
    measure_swing,
    write_winners,
)
from mapkit.balance.plain_data import IF_GIVEN, NOT_DATA
from mapkit.balance.series import Tally
from mapkit.balance.verdicts import EVEN, Verdict, find_favoured, judge_styles, measure_bias
from mapkit.errors import listed
from mapkit.game.engine.arena import Arena
from mapkit.game.engine.contests import Ending
from mapkit.game.stages import broken_steps, stages_in_play
from mapkit.model import Pair

CAUTION = (
    "Bots are not players: they look one turn ahead, and never bluff or learn. "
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
    characters: ByTeam
    winners: Winners = field(repr=False, metadata=NOT_DATA)


@dataclass(frozen=True)
class StyleResult:
    """The games of one style of play against itself.

    `bias` is the leader's share of decided games less a half; it `favours` one beyond luck.
    """

    games: int
    wins: dict[str, int]
    draws: int
    win_rates: dict[str, WinRate]
    bias: float | None
    favours: str | None
    starter: WinRate | None
    endings: dict[Ending, int]
    turns: GameLengths
    stages: list[StageResult]
    regions: dict[str, RegionCounts]
    unused: list[str]
    falls_on_objective: float | None
    characters: ByTeam
    winners: Winners = field(repr=False, metadata=NOT_DATA)
    against: Comparison | None = field(default=None, metadata=IF_GIVEN, kw_only=True)


@dataclass(frozen=True)
class Playtest(StyleResult):
    """The direct style's results, with every style's under `styles` and their joint `verdict`.

    `remarks` say who or what decides games, and which abilities are hardly used. Against an earlier
    version, `roster_changes` says how the roster differs.
    """

    name: str
    seed: int
    roster: str | None
    cut_off: list[NoWay]
    verdict: Verdict
    styles: dict[str, StyleResult]
    remarks: list[str]
    caution: str = CAUTION
    roster_changes: list[str] | None = field(default=None, metadata=IF_GIVEN)
    team_names: dict[str, str] | None = field(default=None, metadata=IF_GIVEN)


def summarise_games(
    arena: Arena, tallies: Mapping[str, Tally], name: str = "", seed: int = 0
) -> Playtest:
    styles = {style: _summarise_style(arena, tally) for style, tally in tallies.items()}
    remarks = remark_on_characters(
        arena,
        {style: found.characters for style, found in styles.items()},
        styles[DIRECT].games,
        fmean(found.turns.mean for found in styles.values()),
    )
    return Playtest(
        **{key.name: getattr(styles[DIRECT], key.name) for key in fields(StyleResult)},
        name=name,
        seed=seed,
        roster=arena.roster.name,
        cut_off=find_cut_off(arena.board),
        verdict=judge_styles({s: found.winners for s, found in styles.items()}, arena.board),
        styles=styles,
        remarks=[*_remark_on_starting(styles), *remarks],
        team_names=arena.board.team_names,
        caution=CAUTION + _unplayed_rules(arena),
    )


def compare_playtests(
    old: Playtest, new: Playtest, label: str, roster_changes: list[str]
) -> Playtest:
    """The new results, with how each style's differ from the old under `against`."""
    styles = {
        style: replace(found, against=_compare(old.styles[style], found, label))
        for style, found in new.styles.items()
    }
    against = styles[DIRECT].against
    return replace(new, against=against, styles=styles, roster_changes=roster_changes)


def _remark_on_starting(styles: Mapping[str, StyleResult]) -> list[str]:
    """Only when the whole interval is past the margin that counts as even."""
    shares = [
        f"{games.starter.rate:.0%} in {style} play"
        for style, games in styles.items()
        if games.starter
        and max(games.starter.interval[0], 1 - games.starter.interval[1]) > 0.5 + EVEN
    ]
    if not shares:
        return []
    return [f"Starting decides games: the team that starts wins {listed(shares)}."]


def _summarise_style(arena: Arena, tally: Tally) -> StyleResult:
    games, turns = tally.games, sorted(tally.turns.elements())
    winners = write_winners(tally.winners)
    endings = Counter(outcome.ending for outcome in tally.outcomes.elements())
    wins = count_wins(winners, arena.teams)
    regions, falls = _count_regions(arena, tally), tally.falls.total()
    on_objective = sum(sum(regions[id_].falls.values()) for id_ in arena.objectives)
    lengths = dict(sorted(tally.turns.items()))
    return StyleResult(
        games=games,
        wins=wins,
        draws=games - sum(wins.values()),
        winners=winners,
        win_rates={team: rate_wins(count, games) for team, count in wins.items()},
        bias=measure_bias(wins),
        favours=find_favoured(wins),
        starter=rate_wins(tally.starts[True], tally.starts.total()) if tally.starts else None,
        endings={ending: endings[ending] for ending in get_args(Ending)},
        turns=GameLengths(round(fmean(turns), 2), median(turns), turns[0], turns[-1], lengths),
        stages=_count_stages(arena, tally),
        regions=regions,
        unused=[
            id_
            for id_, counts in regions.items()
            if not any(counts.stood.values()) and not any(counts.falls.values())
        ],
        falls_on_objective=round(on_objective / falls, 4) if falls and arena.objectives else None,
        characters=summarise_characters(arena, tally.characters, games),
    )


def _compare(old: StyleResult, new: StyleResult, label: str) -> Comparison:
    changes = {}
    for number, team in enumerate(new.wins):
        shift, low, high = measure_rate_change(old.winners, new.winners, number)
        changes[team] = RateChange(round(shift, 4), (round(low, 4), round(high, 4)))
    moved = measure_swing(old.winners, new.winners) != 0
    return Comparison(
        label, old.wins, old.draws, old.win_rates, changes, moved, old.characters, old.winners
    )


def _unplayed_rules(arena: Arena) -> str:
    """The designer's own rules are prose, which no bot can follow."""
    marks = [
        f'"{mark.title[:40]}"'
        for mark in arena.board.marks_in_use
        if mark.text and not mark.healing
    ]
    ignored = [f"the rules of {listed(marks, 4)}"] if marks else []
    if arena.board.house_rules:
        ignored.append("the house rules")
    if abilities := name_unplayed_abilities(arena):
        ignored.append(abilities)
    return f" They played without {' or '.join(ignored)}." if ignored else ""


def _count_stages(arena: Arena, tally: Tally) -> list[StageResult]:
    found, reached = [], tally.games
    for now in stages_in_play(arena.board):
        won = reached - tally.stages_won[now.number - 1]
        rate = rate_wins(won, reached) if reached else None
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


def rate_wins(wins: int, games: int) -> WinRate:
    low, high = wilson(wins, games)
    return WinRate(round(wins / games, 4), (round(low, 4), round(high, 4)))
