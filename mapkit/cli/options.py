"""Arguments and options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

FILE = click.Path(dir_okay=False, path_type=Path)


def _map_names(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from mapkit.files.workspace import map_names

    return [name for name in map_names() if name.startswith(typed)]


def map_argument(command: _Command) -> _Command:
    """MAP, passed as `map_file`."""
    return click.argument("map_file", metavar="MAP", shell_complete=_map_names)(command)


roster_option = click.option(
    "--roster",
    metavar="FILE",
    help="A roster, or its name under rosters/. Default: the map's own, or the built-in.",
)


cores_option = click.option(
    "--cores", type=click.IntRange(1), help="The most cores to use. Default: all."
)


def games_option(help: str) -> Callable[[_Command], _Command]:
    at_least_one = click.IntRange(1)
    return click.option("--games", type=at_least_one, default=1000, show_default=True, help=help)


def format_option(*formats: str) -> Callable[[_Command], _Command]:
    """`--format`, passed as `form`. The first is the default."""
    choice = click.Choice(formats, case_sensitive=False)
    return click.option(
        "--format",
        "form",
        type=choice,
        default=formats[0],
        show_default=True,
        help="Output format.",
    )


class Numbers(click.ParamType):  # type: ignore[type-arg]  # Generic only in newer clicks.
    """Finite numbers with commas between, such as `30,100`."""

    name = "numbers"

    def __init__(self, form: str) -> None:
        self._form = form

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self._form

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> tuple[float, ...]:
        try:
            numbers = tuple(float(part) for part in str(value).replace(",", " ").split())
        except ValueError:
            numbers = ()
        if len(numbers) != self._form.count(",") + 1 or not all(abs(n) < 1e300 for n in numbers):
            self.fail(f'"{value}" is not of the form {self._form}', param, ctx)
        return numbers


def spires_option(help: str) -> Callable[[_Command], _Command]:
    """`--spires F6,G7`, passed as a list of names. An empty word or `none` is no Spires."""

    def names(ctx: click.Context, param: click.Parameter, text: str | None) -> list[str] | None:
        if text is None:
            return None
        return [name for name in text.replace(",", " ").split() if name.lower() != "none"]

    return click.option("--spires", metavar="HEX,HEX…", callback=names, help=help)


panel_option = click.option(
    "--panel", metavar="ID", help="The panel to work on, instead of the main picture."
)


def panel_options(command: _Command) -> _Command:
    """`--panel` and `--storey`, for an import, which makes the panel if there is none."""
    told = "The panel lies N floors over the main picture, or under it if N is negative."
    return panel_option(click.option("--storey", type=int, metavar="N", help=told)(command))
