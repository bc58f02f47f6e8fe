"""`mapkit cooldowns`."""

from pathlib import Path
from typing import Any

import click

from mapkit.cli.options import FILE, format_option
from mapkit.cli.show import note, result, result_json, result_table, warn
from mapkit.errors import shown


@click.command("cooldowns")
@click.argument("roster", required=False)
@click.option(
    "--seconds",
    type=FILE,
    help="A CSV file with the columns character, ability and seconds. It outranks the roster.",
)
@click.option("-o", "--output", type=FILE, help="Also write the table, to a .xlsx or .csv file.")
@format_option("text", "json")
def command(roster: str | None, seconds: Path | None, output: Path | None, form: str) -> None:
    """Compare cooldowns in turns with the digital game's seconds.

    Fits the seconds that a turn stands for, flags outliers, and suggests turns. ROSTER is a path,
    a name under rosters/, or a map that plays it; the default is the built-in one.
    """
    from mapkit.api.cooldowns import fit_cooldowns

    table = fit_cooldowns(roster, seconds=seconds, output=output)
    (result_json if form == "json" else _show)(table)
    if not any(table["seconds_per_turn"].values()):
        warn(
            "there is nothing to fit: no ability that waits two turns or more has seconds\n"
            "  add `seconds` to the roster, or give a CSV file with --seconds"
        )
    if output:
        note(f"Wrote {shown(output)}.")


def _show(table: dict[str, Any]) -> None:
    for wait, fit in table["seconds_per_turn"].items():
        if fit:
            result(f"A turn of {wait} stands for {fit:.4g} seconds.")
    keys = ("character", "ability", "wait", "turns", "seconds", "suggested_turns", "outlier")
    result_table(
        ("Character", "Ability", "Wait", "Turns", "Seconds", "Suggested", "Outlier"),
        ([_cell(row[key]) for key in keys] for row in table["abilities"]),
    )


def _cell(value: object) -> object:
    return f"{value:g}" if isinstance(value, float) else "" if value is None else value
