"""Having bots play a map."""

from collections.abc import Generator
from contextlib import closing
from typing import Any

from mapkit.api.maps import MapSource, nominal_path, working_on
from mapkit.api.reports import report_path, write_report
from mapkit.api.versions import MapVersion, find_roster_version, open_roster
from mapkit.balance.bots.styles import DIRECT, STYLES
from mapkit.balance.game_log import GameLog, play_and_tell
from mapkit.balance.plain_data import plain_data
from mapkit.balance.results import Playtest as Playtest
from mapkit.balance.results import StyleResult as StyleResult
from mapkit.balance.results import compare_playtests, summarise_games
from mapkit.balance.results import rate_wins as rate_wins
from mapkit.balance.series import new_game, running_tallies
from mapkit.balance.verdicts import describe_change as describe_change
from mapkit.errors import MapkitError, listed
from mapkit.files.document import Document
from mapkit.files.roster.reader import read_roster_for
from mapkit.files.workspace import Where
from mapkit.game.difference import find_roster_changes
from mapkit.game.engine.arena import Arena
from mapkit.model import Map, limits
from mapkit.progress import Progress, silent
from mapkit.workers import usable_cores

_MOST_GAMES = 1_000_000


class PlaytestData(dict[str, Any]):
    """What `playtest --format json` gives. Its `result` is the same with types, for reports."""

    result: Playtest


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
    both_styles: bool = True,
) -> PlaytestData:
    """Play seeded games with a `roster`: by default the map's own, or else the built-in one.

    `against` is an earlier version to compare with: a map or roster file, a git revision, or
    `REVISION:PATH`. It is played with the roster that it had. The result is the same on any number
    of `cores`; the default is all of them. With an `output`, a PDF report is written there too.
    Without `both_styles`, only the direct bots play.
    """
    check_games(games)
    target = report_path(output)
    with working_on(map_file) as document:

        def play(arena: Arena) -> Playtest:
            run = running_tallies(arena, games, seed, count_cores(cores), _styles(both_styles))
            with closing(run):
                for tallies in run:
                    progress("Playing", tallies[DIRECT].games, games)
            return summarise_games(arena, tallies, document.title, seed)

        arena = make_arena(document.board, roster)
        earlier = None if against is None else _earlier(against, document, arena, roster)
        found = play(arena)
        if earlier and against is not None:
            changes = [c.message for c in find_roster_changes(earlier.roster, arena.roster)]
            found = compare_playtests(play(earlier), found, _label(against), changes)
        if target:
            from mapkit.balance.playtest_report import playtest_report

            write_report(target, playtest_report(document.board, found))
    data = PlaytestData(plain_data(found))
    data.result = found
    return data


def watch_playtest(
    map_file: MapSource,
    *,
    roster: Where | None = None,
    games: int = 1000,
    seed: int = 0,
    cores: int | None = None,
    background: bool = True,
    both_styles: bool = True,
) -> Generator[Playtest, None, None]:
    """The result so far, each time that games come in. Close it to cancel.

    In the `background`, other processes play, at a low priority. Otherwise, on one core, games
    are played only while the next result is being asked for. The last is that of `playtest_map`.
    """
    check_games(games)
    with working_on(map_file) as document:
        arena = make_arena(document.board, roster)
    styles, cores = _styles(both_styles), count_cores(cores)
    with closing(running_tallies(arena, games, seed, cores, styles, background=background)) as run:
        for tallies in run:
            yield summarise_games(arena, tallies, document.title, seed)


def log_game(map_file: MapSource, *, roster: Where | None = None, seed: int = 0) -> GameLog:
    """The first game of a seed, turn by turn."""
    with working_on(map_file) as document:
        game = new_game(make_arena(document.board, roster), seed, 0, logged=True)
        return play_and_tell(game, document.title, seed)


def check_games(games: int) -> None:
    if games < 1:
        raise MapkitError(f"{games} games cannot be played", "ask for at least 1")
    limits.within(games, _MOST_GAMES, "games", "10,000 give a win rate to within one point")


def count_cores(most: int | None) -> int:
    return max(1, min(most or usable_cores(), usable_cores()))


def _styles(both: bool) -> list[str]:
    return list(STYLES) if both else [DIRECT]


def _label(version: MapSource) -> str:
    return nominal_path(version).stem if isinstance(version, Map | Document) else str(version)


def make_arena(board: Map, roster: Where | None) -> Arena:
    return Arena(board, read_roster_for(board, roster))


def _earlier(against: MapSource, beside: Document, arena: Arena, roster: Where | None) -> Arena:
    if old_roster := find_roster_version(against, beside.path):
        return Arena(arena.board, open_roster(old_roster, arena.teams).roster)
    earlier = MapVersion.open(against, beside)
    board = earlier.document.board
    if list(board.spawns) != arena.teams:
        cause = f"this version's teams are {listed(board.spawns) or 'none'}"
        hint = f"to be compared, it needs spawns for {listed(arena.teams)}"
        raise MapkitError(cause, hint, file=_label(against))
    return Arena(board, earlier.read_roster(roster))
