"""`mapkit derive`."""

from typing import Any

import click

from mapkit.cli import show
from mapkit.cli.options import format_option, map_argument
from mapkit.cli.waiting import progress

_BUDGET = click.IntRange(min=0)


@click.command("derive")
@map_argument
@click.option(
    "--only",
    multiple=True,
    metavar="PILLARS",
    help="Derive only some of elevation, borders and zones, with commas between.",
)
@click.option(
    "--from",
    "sight_from",
    type=click.Choice(["geometry", "zones"], case_sensitive=False),
    help="Take sight from lines over the level, or keep what the zones say. Recorded in the map.",
)
@click.option(
    "--ledges",
    is_flag=True,
    help="With no heightmap, class borders from elevations and walls. Recorded in the map.",
)
@click.option("--repack", is_flag=True, help="Number the zones afresh, with as few as possible.")
@click.option(
    "--max-zones",
    type=_BUDGET,
    metavar="N",
    help="Give up some pairs to have at most N zones. Recorded in the map; 0 takes it away.",
)
@click.option(
    "--max-per-region",
    type=_BUDGET,
    metavar="N",
    help="The same, for the numbers printed in one region.",
)
@click.option(
    "--check", is_flag=True, help="Write nothing, and exit with 1 if the map would change."
)
@click.option(
    "--verbose", is_flag=True, help="List every change. Long lists are otherwise summed up."
)
@format_option("text", "json")
def command(
    map_file: str, only: tuple[str, ...], check: bool, verbose: bool, form: str, **zones: Any
) -> None:
    """Work out elevations, border classes and sightline zones.

    The heightmap and walls are the evidence. What is locked stays, and [[expect]] outranks
    geometry. A map that has zones changes as little as will do. `mapkit undo` takes it back.
    """
    from mapkit.api.derive import derivation_data, derive_map
    from mapkit.derive.summary import report_lines

    result = derive_map(map_file, only=only or None, check=check, progress=progress, **zones)
    if form == "json":
        show.result_json(derivation_data(result))
    else:
        for line in report_lines(result, verbose=verbose):
            show.result(line)
        for remark in result.remarks:
            show.warn(remark)
    if not result.changes:
        show.note("Nothing to change.")
    elif check:
        show.note("Nothing was written. Run it without --check to make these changes.")
        raise click.exceptions.Exit(show.FINDINGS)
