"""`mapkit analyze`."""

import click

from mapkit.cli.options import format_option, map_argument
from mapkit.cli.show import progress_bar, result_json


@click.command("analyze")
@map_argument
@format_option("text", "json")
def command(map_file: str, form: str) -> None:
    """Judge a map's balance from its layout.

    Gives the sight curve from spawn to spawn, each team's distance to the objective and the high
    ground, chokepoints, the regions that see most and are hardest to reach, and the longest
    sightlines.
    """
    from mapkit.api.analyze import analyze_map
    from mapkit.balance.tables import analysis_sections
    from mapkit.cli.sections import show_sections

    with progress_bar() as progress:
        found = analyze_map(map_file, progress=progress)
    if form == "json":
        result_json(found)
    else:
        show_sections(found["name"], analysis_sections(found).values())
