"""`mapkit build`."""

from pathlib import Path

import click

from mapkit.cli.options import FILE
from mapkit.cli.print_summary import show_printed
from mapkit.cli.show import CANNOT_RUN, FINDINGS, complain, note, result, warn
from mapkit.cli.waiting import progress
from mapkit.errors import counted, shown


@click.command("build")
@click.argument("places", metavar="[PATH]...", nargs=-1)
@click.option("--paper", metavar="PAPER", help="Print on this paper instead of each map's own.")
@click.option("--strict", is_flag=True, help="Do not print a map that has warnings either.")
@click.option("--book", type=FILE, help="Make one PDF of them all, with contents and bookmarks.")
def command(places: tuple[str, ...], paper: str | None, strict: bool, book: Path | None) -> None:
    """Lint maps, then print each into output/.

    PATH is a map or a folder; the default is the whole workspace. A map that has errors is not
    printed, and the others still are.
    """
    from mapkit.api.build import build_maps
    from mapkit.cli.findings import show_text

    outcomes = build_maps(places, paper=paper, strict=strict, progress=progress, book=book)
    for built in outcomes:
        if built.error:
            complain(built.error)
        else:
            show_text(built.report, err=True)
        if built.printed and book:
            for warning in built.printed.warnings:
                warn(f"{shown(built.path)}: " + warning)
        elif built.printed:
            show_printed(built.printed)
        else:
            why = (
                "the error above" if built.error else "its findings; `mapkit render` prints a draft"
            )
            note(f"{shown(built.path)} was not printed, because of {why}.")
    printed = sum(built.printed is not None for built in outcomes)
    if book and (made := next((built.printed for built in outcomes if built.printed), None)):
        pages = counted(made.pages, "page")
        result(f"{shown(made.path or book)}: {counted(printed, 'map')} on {pages} of {made.paper}.")
    if len(outcomes) > 1:
        note(f"Printed {printed:,} of {counted(len(outcomes), 'map')}.")
    if printed < len(outcomes):
        failed = any(built.error for built in outcomes)
        raise click.exceptions.Exit(CANNOT_RUN if failed else FINDINGS)
