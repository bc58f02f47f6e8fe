"""What a search found. The fields, less the maps, are the keys of `suggest --format json`."""

from dataclasses import dataclass, field
from pathlib import Path

from mapkit.balance.paired_games import Winners
from mapkit.balance.plain_data import NOT_DATA
from mapkit.balance.suggest.changes import Change
from mapkit.balance.verdicts import Verdict
from mapkit.model import Map


@dataclass(frozen=True)
class Wins:
    """The games of one style of play, with the wins by team."""

    games: int
    wins: dict[str, int]
    draws: int
    winners: Winners = field(repr=False, metadata=NOT_DATA)


@dataclass(frozen=True)
class WinsByStyle(Wins):
    """The direct style's games, as in a playtest, and every style's under `styles`."""

    styles: dict[str, Wins]


@dataclass(frozen=True)
class Suggestion(WinsByStyle):
    """One way to even a map, with games on seeds that the search had not played.

    `board` is the map with its `edits` made. It `evens` the map if every style then ends within
    45% to 55%, in games enough to tell. `costs` are whatever else it changes, and any new
    warnings of lint.
    """

    sentence: str
    effect: str
    evens: bool
    edits: list[str]
    changes: list[Change]
    costs: list[str]
    board: Map = field(repr=False, metadata=NOT_DATA)
    outcome: str = field(metadata=NOT_DATA)
    """The words that open `effect`, such as "Nearer to even"."""


@dataclass(frozen=True)
class Suggestions:
    """The `verdict` on the map as it is, and the best `suggestions` first, of so many `tried`.

    `board` is the map with suggestion number `applied` made, if any, and `map_file` is where that
    was saved.
    """

    name: str
    seed: int
    roster: str | None
    verdict: Verdict
    summary: str
    before: WinsByStyle
    tried: int
    suggestions: list[Suggestion]
    board: Map = field(repr=False, metadata=NOT_DATA)
    applied: int | None = None
    map_file: Path | None = field(default=None, metadata=NOT_DATA)
