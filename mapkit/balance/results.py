"""What a series of games shows, as the plain data of `playtest --format json`."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean, median
from typing import Any, get_args

from mapkit.balance.arena import Arena
from mapkit.balance.chokepoints import cut_off
from mapkit.balance.engine import Ending
from mapkit.balance.intervals import change, wilson
from mapkit.balance.series import Tally
from mapkit.game.graph import Graph

CAUTION = (
    "Bots are not players: they look one turn ahead, and never plan together or bluff. "
    "Use these figures to find what to try at the table."
)


def results(arena: Arena, tally: Tally) -> dict[str, Any]:
    games, turns = tally.outcomes.total(), sorted(tally.turns.elements())
    winners = Counter(outcome.winner for outcome in tally.outcomes.elements())
    endings = Counter(outcome.ending for outcome in tally.outcomes.elements())
    wins = {name: winners[team] for team, name in enumerate(arena.teams)}
    regions = _regions(arena, tally)
    return {
        "roster": arena.roster.name,
        "games": games,
        "wins": wins,
        "draws": winners[None],
        "win_rates": {name: _rate(count, games) for name, count in wins.items()},
        **_bias(wins),
        "cut_off": cut_off(Graph(arena.board)),
        "starter": _rate(tally.starts[True], tally.starts.total()) if tally.starts else None,
        "endings": {ending: endings[ending] for ending in get_args(Ending)},
        "turns": {
            "mean": round(fmean(turns), 2),
            "median": median(turns),
            "shortest": turns[0],
            "longest": turns[-1],
            "games": {str(length): count for length, count in sorted(tally.turns.items())},
        },
        "regions": regions,
        "unused": [
            id_
            for id_, counts in regions.items()
            if not any(counts["stood"].values()) and not any(counts["falls"].values())
        ],
        "caution": CAUTION,
    }


def comparison(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    """How each team's win rate moved from one series to another."""
    changes: dict[str, Any] = {}
    for team, wins in new["wins"].items():
        shift, low, high = change((old["wins"][team], old["games"]), (wins, new["games"]))
        changes[team] = {"change": round(shift, 4), "interval": _rounded((low, high))}
    intervals = (moved["interval"] for moved in changes.values())
    return {
        **{key: old[key] for key in ("wins", "draws", "win_rates")},
        "changes": changes,
        "moved": any(low > 0 or high < 0 for low, high in intervals),
    }


def _bias(wins: dict[str, int]) -> dict[str, Any]:
    """How far the leader's share of decided games is above a half, and if by more than luck."""
    leader, decided = max(wins, key=wins.__getitem__), sum(wins.values())
    return {
        "bias": round(wins[leader] / decided - 0.5, 4) if decided else None,
        "favours": leader if wilson(wins[leader], decided)[0] > 0.5 else None,
    }


def _regions(arena: Arena, tally: Tally) -> dict[str, dict[str, Any]]:
    kinds = {"stood": tally.stood, "kills": tally.kills, "falls": tally.falls}
    return {
        id_: {"name": region.title}
        | {
            kind: {name: counts[team, id_] for team, name in enumerate(arena.teams)}
            for kind, counts in kinds.items()
        }
        for id_, region in sorted(arena.board.regions.items())
    }


def _rate(wins: int, games: int) -> dict[str, Any]:
    return {"rate": round(wins / games, 4), "interval": _rounded(wilson(wins, games))}


def _rounded(numbers: Iterable[float]) -> list[float]:
    return [round(number, 4) for number in numbers]
