"""Having bots play a map."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from typing import Any

from mapkit.api.maps import MapSource, nominal_path, open_version, working_on
from mapkit.api.reports import report_path, write_report
from mapkit.balance.arena import Arena
from mapkit.balance.game_log import GameLog, play_and_tell
from mapkit.balance.plain_data import plain_data
from mapkit.balance.results import Playtest, compare_playtests, summarise_games
from mapkit.balance.series import new_game, play_series, running_tally
from mapkit.errors import MapkitError, listed
from mapkit.files.document import Document
from mapkit.files.roster.reader import find_roster, read_roster
from mapkit.files.workspace import Where
from mapkit.model import Map, limits
from mapkit.progress import Progress, silent
from mapkit.workers import usable_cores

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
    found = run_playtest(
        map_file,
        roster=roster,
        games=games,
        seed=seed,
        against=against,
        cores=cores,
        output=output,
        progress=progress,
    )
    return dict(plain_data(found))


def run_playtest(
    map_file: MapSource,
    *,
    roster: Where | None = None,
    games: int = 1000,
    seed: int = 0,
    against: MapSource | None = None,
    cores: int | None = None,
    output: Where | None = None,
    progress: Progress = silent,
) -> Playtest:
    """As `playtest_map`, with a typed result."""
    _check_games(games)
    target = report_path(output)
    with working_on(map_file) as document:

        def play(arena: Arena) -> Playtest:
            tally = play_series(arena, games, seed, _cores(cores), progress)
            return summarise_games(arena, tally, document.title, seed)

        arena = make_arena(document.board, roster)
        earlier = None if against is None else _earlier(against, document, arena)
        found = play(arena)
        if earlier and against is not None:
            found = replace(found, against=compare_playtests(play(earlier), found, _label(against)))
        if target:
            from mapkit.balance.playtest_report import playtest_report

            write_report(target, playtest_report(document.board, found))
        return found


def watch_playtest(
    map_file: MapSource,
    *,
    roster: Where | None = None,
    games: int = 1000,
    seed: int = 0,
    cores: int | None = None,
    background: bool = True,
) -> Generator[Playtest, None, None]:
    """The result so far, each time that games come in. Close it to cancel.

    In the `background`, other processes play, at a low priority. Otherwise, on one core, games
    are played only while the next result is being asked for. The last is that of `run_playtest`.
    """
    _check_games(games)
    with working_on(map_file) as document:
        arena = make_arena(document.board, roster)
    tallies = running_tally(arena, games, seed, _cores(cores), background=background)
    with closing(tallies):
        for tally in tallies:
            yield summarise_games(arena, tally, document.title, seed)


def log_game(map_file: MapSource, *, roster: Where | None = None, seed: int = 0) -> GameLog:
    """The first game of a seed, turn by turn."""
    with working_on(map_file) as document:
        game = new_game(make_arena(document.board, roster), seed, 0, logged=True)
        return play_and_tell(game, document.title, seed)


def _check_games(games: int) -> None:
    if games < 1:
        raise MapkitError(f"{games} games cannot be played", "ask for at least 1")
    limits.within(games, _MOST_GAMES, "games", "10,000 give a win rate to within one point")


def _cores(most: int | None) -> int:
    return max(1, min(most or usable_cores(), usable_cores()))


def _label(version: MapSource) -> str:
    return nominal_path(version).stem if isinstance(version, Map | Document) else str(version)


def make_arena(board: Map, roster: Where | None) -> Arena:
    return Arena(board, read_roster(find_roster(roster), list(board.spawns)))


def _earlier(against: MapSource, beside: Document, arena: Arena) -> Arena:
    board = open_version(against, beside).board
    if list(board.spawns) != arena.teams:
        cause = f"this version's teams are {listed(board.spawns) or 'none'}"
        hint = f"to be compared, it needs spawns for {listed(arena.teams)}"
        raise MapkitError(cause, hint, file=_label(against))
    return Arena(board, arena.roster)
