"""`mapkit suggest`."""

from typing import TYPE_CHECKING, Any

import click

from mapkit.cli.options import (
    cores_option,
    format_option,
    games_option,
    map_argument,
    roster_option,
)
from mapkit.cli.show import note, result, result_json, result_line
from mapkit.cli.waiting import progress
from mapkit.errors import counted, shown

if TYPE_CHECKING:
    from mapkit.api.suggest import Suggestions


@click.command("suggest")
@map_argument
@roster_option
@games_option("How many of each style judge the map. A search plays about ten times as many.")
@click.option("--seed", default=0, show_default=True, help="The same seed suggests the same edits.")
@click.option("--apply", type=int, metavar="N", help="Make the Nth suggestion, counted from 1.")
@cores_option
@format_option("text", "json")
def command(map_file: str, form: str, **search: Any) -> None:
    """Find small edits that would even a map, by having bots play them.

    It tries ramps and ledges, sightlines, elevations, spawns, objectives and clocks. Nothing that
    is locked is changed, and nothing is written without --apply.
    """
    from mapkit.api.suggest import suggest_edits
    from mapkit.balance.plain_data import plain_data

    found = suggest_edits(map_file, progress=progress, **search)
    if form == "json":
        result_json(plain_data(found))
    else:
        _show(found)
    if found.map_file:
        made = f"Made suggestion {found.applied} in {shown(found.map_file)}."
        note(f"{made} `mapkit undo` takes it back.")
    elif found.suggestions and form == "text":
        note("To make one, run the same command with --apply and its number.")


def _show(found: "Suggestions") -> None:
    games = f"{counted(found.before.games, 'game')} of each style"
    result_line(f'{found.name}: {games}, seed {found.seed}, roster "{found.roster}"')
    result_line(found.verdict.words)
    result_line(found.summary)
    for number, suggestion in enumerate(found.suggestions, 1):
        result("")
        result_line(f"{number}. {suggestion.sentence}")
        for sentence in (suggestion.effect, *suggestion.costs):
            result_line(f"   {sentence}")
    if found.suggestions:
        fresh = counted(found.suggestions[0].games, "fresh game")
        luck = counted(_measure_luck(found), "point")
        result(f"\nEach was measured in {fresh} of each style, so allow {luck} either way.")
        result("Bots are not players: try it out.")


def _measure_luck(found: "Suggestions") -> int:
    """Half of the widest 95% interval, in points."""
    from mapkit.api.playtest import rate_wins

    decided = min(s.games - s.draws for one in found.suggestions for s in one.styles.values())
    low, high = rate_wins(decided // 2, decided).interval
    return max(1, round(50 * (high - low)))
