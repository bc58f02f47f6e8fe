"""`mapkit render`."""

from pathlib import Path
from typing import Any

import click

from mapkit.cli.options import FILE, map_argument, roster_option
from mapkit.cli.print_summary import show_printed
from mapkit.cli.waiting import progress


@click.command("render")
@map_argument
@click.option("-o", "--output", type=FILE, help="A .pdf, .svg or .png. Default: output/NAME.pdf.")
@click.option(
    "--paper",
    metavar="PAPER",
    help="A4 to A0, Letter, Legal, Tabloid, a size like 330x480mm, or poster for one page. "
    "Default: the map's, else A4.",
)
@click.option(
    "--width",
    metavar="LENGTH",
    help="Of the whole board, like 800mm or 32in. Default: the map's, else the smallest at which "
    "the pin fits the regions.",
)
@click.option(
    "--background",
    type=click.Choice(["fade", "full", "none"], case_sensitive=False),
    help="How much of the picture prints. Default: the map's, else fade.",
)
@click.option(
    "--labels/--no-labels",
    default=True,
    help="Print names, marks and the legend, or only the picture, tints and borders.",
)
@click.option(
    "--reference/--no-reference",
    default=True,
    help="Print the cover, rules, player aid, sightline reference and index, or only the board.",
)
@click.option(
    "--board",
    metavar="SIZE",
    help="Make one face of exactly this size for a print shop, like 18x18in or 500x400mm.",
)
@click.option(
    "--kit/--no-kit",
    default=None,
    help="Add cards, standees, tokens and a score sheet. Default: the map's, else no.",
)
@click.option("--backs", is_flag=True, help="Give the kit's cards backs, for two-sided printing.")
@roster_option
@click.option("--pins", is_flag=True, help="Add a page of players' pins to cut out.")
@click.option("--counters", is_flag=True, help="Print a hex board bare, with Spires to cut out.")
@click.option(
    "--changed-since",
    metavar="OLD",
    help="Print only the sheets that differ from this map file or git revision.",
)
@click.option(
    "--bleed",
    metavar="LENGTH",
    default="0",
    help="Run a poster, a shop's board or cards past the trim, like 3mm.",
)
@click.option(
    "--dpi",
    type=click.IntRange(1, 2400),
    help="Of a PNG. Default: 150, or less to keep within 6,000 pixels.",
)
def command(map_file: str, output: Path | None, **options: Any) -> None:
    """Print a board, on sheets to tape together or on one page.

    A PDF has a cover, the sheets, the rules, a player aid, the sightline reference and an index.
    An SVG or a PNG is always one page. A map with lint findings prints all the same.
    """
    from mapkit.api.render import render_map

    printed = render_map(map_file, output, progress=progress, **options)
    show_printed(printed, reprint=options["changed_since"] is not None)
