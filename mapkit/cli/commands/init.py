"""`mapkit init`."""

from pathlib import Path

import click

from mapkit.cli.show import note
from mapkit.errors import shown


@click.command("init")
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False))
@click.option("--example", is_flag=True, help="Add the Dry Gulch board and the default roster.")
@click.option(
    "--source",
    metavar="URL",
    help="The git URL that the workflow installs mapkit from. Default: where this one came from.",
)
def command(folder: str, example: bool, source: str | None) -> None:
    """Make a workspace: its folders, and a GitHub workflow.

    No file that is already there is overwritten.
    """
    from mapkit.api.init import init_workspace

    for path in init_workspace(folder, example=example, source=source):
        note(f"  {shown(path)}")
    inside = "" if Path(folder).samefile(".") else f" in {folder}"
    step = "mapkit build" if example else "mapkit edit"
    note(f"The workspace is ready. Next, run `{step}`{inside}.")
