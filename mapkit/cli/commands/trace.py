"""`mapkit trace`."""

import sys
from collections.abc import Callable
from typing import Any, TypeVar

import click

from mapkit.cli.options import map_argument, panel_option
from mapkit.cli.show import note, note_lines
from mapkit.cli.waiting import progress
from mapkit.errors import counted, shown

_Command = TypeVar("_Command", bound=Callable[..., Any])


class _Sources(click.Choice):  # type: ignore[type-arg]  # Generic only in newer clicks.
    """The sources, in either spelling of colours."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(str(value).lower().replace("colors", "colours"), param, ctx)


class _Arena(click.ParamType):  # type: ignore[type-arg]
    name = "arena"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        word = str(value).strip().lower()
        if word != "each" and not (word.isdecimal() and len(word) < 9):
            self.fail('give the number of an arena, or "each"', param, ctx)
        return word if word == "each" else int(word)


_CLUES = {
    "wall_at": "wall",
    "window_at": "window",
    "ledge_at": "ledge",
    "nothing_at": "nothing",
    "outside": "outside",
    "pit": "pit",
    "floor": "floor",
}
"""What each option says is shown, in the order in which they are obeyed."""


def _clue_option(flag: str, words: str) -> Callable[[_Command], _Command]:
    return click.option(flag, multiple=True, metavar="X,Y", help=words)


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
@_clue_option("--outside", "This, and what looks like it, is not part of the level.")
@_clue_option("--pit", "This, and what looks like it, is a pit. Its shore is no wall.")
@_clue_option("--floor", "This, and what looks like it, is floor.")
@_clue_option("--wall-at", "Walls are drawn like this line, in its colour and width.")
@_clue_option("--window-at", "Lines like this stop walkers, but not sight.")
@_clue_option("--ledge-at", "Lines like this are ledges. A second X,Y is on this one's high side.")
@_clue_option("--nothing-at", "Lines like this mean nothing.")
@click.option(
    "--arena",
    type=_Arena(),
    metavar="N|each",
    help="Of a picture's separate arenas, trace this one, or make each a map.",
)
@click.option(
    "--underpass",
    "underpasses",
    multiple=True,
    metavar="X,Y,X,Y",
    help="A way goes beneath a walkway, from the first spot to the second.",
)
@click.option("--replace", is_flag=True, help="Replace the regions that the map has.")
@panel_option
def command(map_file: str, arena: int | str | None, **options: Any) -> None:
    """Propose regions and walls from the map's picture, heightmap or 3D level.

    From lines, blue and red lines become crossings, and green and yellow fills elevations. From a
    heightmap, a map with no picture gets a shaded relief as its picture.

    What you say of a picture is kept in the map. With no --from, it corrects the regions that the
    map has. End a spot with ",one" to mean that patch or line alone.
    """
    from mapkit.api.trace import trace_each_arena, trace_map

    clues = [(shows, spot) for key, shows in _CLUES.items() for spot in options.pop(key)]
    if arena is None and options["source"] == "colours" and not options["places"]:
        arena = _ask_for_arena(map_file, options["panel"])
    if isinstance(arena, str):
        results = trace_each_arena(map_file, clues, progress=progress, **options)
    else:
        results = [trace_map(map_file, progress=progress, clues=clues, arena=arena, **options)]
    for traced in results:
        found = [counted(len(traced.regions), "region")] if options["source"] else []
        if options["walls"] or traced.walls:
            found.append(counted(len(traced.walls), "wall"))
        did = f"traced {' and '.join(found)}" if found else "corrected"
        note_lines(f"{shown(traced.map_file or map_file)}: {did}.", traced.notes)


def _ask_for_arena(map_file: str, panel: str | None) -> int | str | None:
    """Only a person at a terminal is asked. A script gets every arena, and a note."""
    from mapkit.api.arenas import open_question
    from mapkit.api.maps import working_on

    if panel or not (sys.stdin and sys.stdin.isatty()):
        return None
    with working_on(map_file) as document:
        spots = open_question(document.board)
    if not spots:
        return None
    note("The picture shows separate arenas:")
    for number, (x, y) in enumerate(spots, 1):
        note(f"  {number}  round ({x:.0f}, {y:.0f})")
    answer: int | str = click.prompt(
        'Which one? Or "each" for a map of each, or Enter for all on one board',
        default="",
        show_default=False,
        value_proc=lambda word: word and _Arena().convert(word, None, None),
        err=True,
    )
    return answer or None
