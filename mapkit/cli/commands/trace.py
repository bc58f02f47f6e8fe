"""`mapkit trace`."""

from typing import Any

import click

from mapkit.cli.options import map_argument, panel_option
from mapkit.cli.show import note, progress_bar
from mapkit.errors import counted, shown


class _Sources(click.Choice):  # type: ignore[type-arg]  # Generic only in newer clicks.
    """The sources, in either spelling of colours."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(str(value).lower().replace("colors", "colours"), param, ctx)


@click.command("trace")
@map_argument
@click.option(
    "--from",
    "source",
    type=_Sources(["lines", "colours", "heightmap", "level"]),
    help="A board drawn as outlines, a screenshot of the level, its heightmap, or the 3D level.",
)
@click.option(
    "--count",
    type=int,
    metavar="N",
    help="About how many regions to make from colours, a heightmap or a level. Default: 40.",
)
@click.option(
    "--place",
    "places",
    multiple=True,
    metavar="X,Y[,NAME]",
    help="From colours, grow one region from this spot. Give it once for each region. "
    "More points make a stroke: X,Y,X,Y[,NAME].",
)
@click.option(
    "--walls",
    is_flag=True,
    help="Add the walls that the picture draws. Alone, it leaves the regions as they are.",
)
@click.option("--replace", is_flag=True, help="Replace the regions that the map has.")
@panel_option
def command(map_file: str, **options: Any) -> None:
    """Propose regions and walls from the map's picture, heightmap or 3D level.

    From lines, blue and red lines become crossings, and green and yellow fills elevations. From a
    heightmap, a map with no picture gets a shaded relief as its picture.
    """
    from mapkit.api.trace import trace_map

    with progress_bar() as progress:
        traced = trace_map(map_file, progress=progress, **options)
    found = [counted(len(traced.regions), "region")] * bool(options["source"])
    found += [counted(len(traced.walls), "wall")] * options["walls"]
    note(f"{shown(traced.map_file or map_file)}: traced {' and '.join(found)}.")
    for line in traced.notes:
        note(f"  {line}")
