"""`mapkit playtest`."""

from typing import TYPE_CHECKING, Any

import click

from mapkit.cli.options import (
    FILE,
    cores_option,
    format_option,
    games_option,
    map_argument,
    roster_option,
)
from mapkit.cli.show import FINDINGS, note, result, result_json, result_line, warn
from mapkit.cli.waiting import progress
from mapkit.errors import counted, shown

if TYPE_CHECKING:
    from mapkit.balance.game_log import GameLog
    from mapkit.balance.results import Playtest


def _share(ctx: click.Context, param: click.Parameter, typed: str | None) -> float | None:
    """`5%`, `5` and `0.05` all mean five points. As a share, `0.5` would let any map pass."""
    if typed is None:
        return None
    try:
        number = float(typed.strip().removesuffix("%").replace(",", "."))
    except ValueError:
        number = -1
    if "%" not in typed and 0.5 <= number < 1:
        hint = f"write {number:g}% for less than one point, or 5% to allow wins of 45% to 55%"
        raise click.BadParameter(f'"{typed}" could be a share or a percentage; {hint}')
    share = number / 100 if "%" in typed or number >= 1 else number
    if not 0 <= share < 0.5:
        hint = "5% allows wins of 45% to 55%"
        raise click.BadParameter(f'"{typed}" is not at least 0% and under 50%; {hint}')
    return round(share, 9)


@click.command("playtest")
@map_argument
@roster_option
@games_option("How many of each style.")
@click.option("--seed", default=0, show_default=True, help="The same seed plays the same games.")
@click.option("--log", is_flag=True, help="Tell the seed's first game turn by turn, instead.")
@click.option(
    "--against",
    metavar="OTHER",
    help="Say whether the balance differs from a map's, a roster's or a git revision's.",
)
@click.option(
    "--max-bias",
    metavar="PERCENT",
    callback=_share,
    help="Exit with 1 if a team wins more than 50% plus this of decided games, as in 5%.",
)
@click.option(
    "--both-styles/--direct-only",
    default=True,
    help="Have the careful bots play as well as the direct. Default: both.",
)
@cores_option
@click.option("-o", "--output", type=FILE, help="Also write a PDF report, with heat maps.")
@format_option("text", "json")
def command(
    map_file: str,
    roster: str | None,
    seed: int,
    log: bool,
    max_bias: float | None,
    form: str,
    **series: Any,
) -> None:
    """Have bots play a map, and report who wins and where they fight.

    The teams take turns to start. Bots are not players: use the result to choose what to try at
    the table.
    """
    from mapkit.api.playtest import log_game, playtest_map

    if log:
        if max_bias is not None or series["against"] or series["output"]:
            raise click.UsageError("--log tells one game, and takes no --against, --max-bias or -o")
        game = log_game(map_file, roster=roster, seed=seed)
        (_show_json if form == "json" else _show_game)(game)
        return
    found = playtest_map(map_file, roster=roster, seed=seed, progress=progress, **series).result
    (_show_json if form == "json" else _show_series)(found)
    if series["output"]:
        note(f"Wrote {shown(series['output'])}.")
    if max_bias is not None:
        _hold_to(max_bias, found)


def _show_json(found: object) -> None:
    from mapkit.balance.plain_data import plain_data

    result_json(plain_data(found))


def _show_series(found: "Playtest") -> None:
    from mapkit.balance.playtest_tables import playtest_sections, playtest_title
    from mapkit.cli.sections import show_sections

    show_sections(f"{found.name}: {playtest_title(found)}", playtest_sections(found).values())
    result(f"\n{found.caution}")


def _show_game(game: "GameLog") -> None:
    for turn in game.turns:
        result_line(f"Turn {turn.turn}: {game.team_subject(turn.owner)} moves")
        for sentence in turn.events:
            result_line(f"  {sentence}")
    how = {"objective": "by holding the objective", "eliminations": "by eliminations"}
    if game.stages:
        how["objective"] = "with the last stage"
    end = f"{game.team_subject(game.winner or '')} wins {how.get(game.ending, 'on time')}"
    result_line(f"After {counted(len(game.turns), 'turn')}, {end if game.winner else 'a draw'}.")


def _hold_to(limit: float, found: "Playtest") -> None:
    """The limit is always said back, so that nobody relies on one that they did not mean."""
    bias = found.bias
    if bias is None:
        note("No game was decided, so the bias cannot be measured.")
        raise click.exceptions.Exit(FINDINGS)
    note(
        f"The bias of {100 * bias:g}% is {'past' if bias > limit else 'within'} the limit of "
        f"{100 * limit:g}%: a team may win up to {50 + 100 * limit:g}% of decided games."
    )
    for style, games in found.styles.items():
        if games.bias is not None and (games.bias > limit) != (bias > limit):
            warn(f"the limit is for direct play; in {style} play the bias is {100 * games.bias:g}%")
    if bias > limit:
        if not found.favours:
            warn("with so few games that may be luck; raise --games")
        raise click.exceptions.Exit(FINDINGS)
