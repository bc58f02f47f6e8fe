"""Having bots play a map."""

from typing import Any

from mapkit.api.maps import MapSource, nominal_path, open_version, working_on
from mapkit.api.reports import report_path, write_report
from mapkit.balance.arena import Arena
from mapkit.balance.cores import play_series, usable_cores
from mapkit.balance.results import comparison, results
from mapkit.balance.series import new_game
from mapkit.balance.story import told
from mapkit.errors import MapkitError, listed
from mapkit.files.document import Document
from mapkit.files.roster.reader import find_roster, read_roster
from mapkit.files.workspace import Where
from mapkit.model import Map, limits
from mapkit.progress import Progress, silent

_MOST_GAMES = 1_000_000


def playtest_map(
    map_file: MapSource,
    *,
    roster: Where | None = None,
    games: int = 1000,
    seed: int = 0,
    against: MapSource | None = None,
    cores: int | None = None,
    output: Where | None = None,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Play seeded games, and return what `playtest --format json` gives.

    `against` is an earlier version to compare with: a file, a git revision, or `REVISION:PATH`.
    The result is the same on any number of `cores`; the default is all of them. With an
    `output`, a PDF report is written there too.
    """
    if games < 1:
        raise MapkitError(f"{games} games cannot be played", "ask for at least 1")
    limits.within(games, _MOST_GAMES, "games", "10,000 give a win rate to within one point")
    target = report_path(output)
    cores = max(1, min(cores or usable_cores(), usable_cores()))

    def series(arena: Arena) -> dict[str, Any]:
        return results(arena, play_series(arena, games, seed, cores, progress))

    with working_on(map_file) as document:
        arena = _arena(document.board, roster)
        earlier = None if against is None else _earlier(against, document, arena)
        found = {"name": document.title, "seed": seed, **series(arena)}
        if earlier and against is not None:
            found["against"] = {"map": _label(against), **comparison(series(earlier), found)}
        if target:
            from mapkit.balance.reports import playtest_report

            write_report(target, playtest_report(document.board, found))
        return found


def log_game(map_file: MapSource, *, roster: Where | None = None, seed: int = 0) -> dict[str, Any]:
    """The first game of a seed, turn by turn, as `playtest --log --format json` gives it."""
    with working_on(map_file) as document:
        arena = _arena(document.board, roster)
        return {"name": document.title, "seed": seed, **told(new_game(arena, seed, 0))}


def _label(version: MapSource) -> str:
    return nominal_path(version).stem if isinstance(version, Map | Document) else str(version)


def _arena(board: Map, roster: Where | None) -> Arena:
    return Arena(board, read_roster(find_roster(roster), list(board.spawns)))


def _earlier(against: MapSource, beside: Document, arena: Arena) -> Arena:
    board = open_version(against, beside).board
    if list(board.spawns) != arena.teams:
        cause = f"this version's teams are {listed(board.spawns) or 'none'}"
        hint = f"to be compared, it needs spawns for {listed(arena.teams)}"
        raise MapkitError(cause, hint, file=_label(against))
    return Arena(board, arena.roster)
