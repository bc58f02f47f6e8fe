"""Windows' shells leave `*`, `~` and variables to the program.

click would expand them in every argument, even in a quoted `--match "room*"`. Here only paths are.
"""

import glob
import os
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import click

_MAPS = ("map_file", "places", "old", "new")


@cache
def expand_paths(command: click.Command) -> click.Command:
    """Make a command, and any within it, expand its arguments and options that are paths."""
    for inner in getattr(command, "commands", {}).values():
        expand_paths(inner)
    for param in command.params:
        if isinstance(param.type, click.Path) or param.name in _MAPS:
            param.callback = partial(_expand_value, param.callback)
    return command


def _expand_value(
    then: Callable[..., Any] | None, ctx: click.Context, param: click.Parameter, value: Any
) -> Any:
    if isinstance(value, tuple):
        value = tuple(path for typed in value for path in _matches(typed))
    elif value is not None:
        value, *others = _matches(value)
        if others:
            raise click.BadParameter(f"it fits {len(others) + 1} files, and one is wanted")
    return then(ctx, param, value) if then else value


def _matches(typed: Any) -> list[Any]:
    """A name that is a file's own, such as `map [old].png`, is never a pattern."""
    if os.path.lexists(typed):
        return [typed]
    text = os.path.expandvars(os.path.expanduser(typed))  # noqa: PTH111
    return [type(typed)(path) for path in sorted(glob.glob(text, recursive=True)) or [text]]  # noqa: PTH207
