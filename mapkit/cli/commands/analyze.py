"""`mapkit analyze`."""

from pathlib import Path

import click

from mapkit.cli.options import FILE, format_option, map_argument
from mapkit.cli.show import note, result_json
from mapkit.cli.waiting import progress
from mapkit.errors import shown


@click.command("analyze")
@map_argument
@click.option("-o", "--output", type=FILE, help="Also write a PDF report, with heat maps.")
@format_option("text", "json")
def command(map_file: str, output: Path | None, form: str) -> None:
    """Judge a map's balance from its layout.

    Gives the sight curve from spawn to spawn, each team's distance to the objective and the high
    ground, chokepoints, the regions that see most and are hardest to reach, and the longest
    sightlines. A map with stages is also analysed stage by stage.
    """
    from mapkit.api.analyze import run_analysis
    from mapkit.balance.analysis_tables import analysis_sections
    from mapkit.balance.plain_data import plain_data
    from mapkit.cli.sections import show_sections

    found = run_analysis(map_file, output=output, progress=progress)
    if form == "json":
        result_json(plain_data(found))
    else:
        show_sections(found.name, analysis_sections(found).values())
    if output:
        note(f"Wrote {shown(output)}.")
