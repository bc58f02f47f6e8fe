"""docs/commands.md, from the commands' own help. `make docs` writes it."""

import inspect
from collections.abc import Iterator

import click

from mapkit.cli.main import mapkit

_OPENING = """\
# Commands

<!-- Generated from the commands' own help by `make docs`. -->

`MAP` is a path, or a name under `maps/`. Results go to standard output, and messages and progress
to standard error. With `--format json`, standard output is one JSON value and nothing else. In a
terminal, a command that takes over a second shows a bar, and Ctrl+C stops it.

| Exit status | Means |
|---|---|
| 0 | All is well. |
| 1 | There are findings. |
| 2 | The command could not run. |
| 130 | Ctrl+C stopped it. No file is left half written. |

`mapkit --version` gives the version. To complete commands, options and map names with Tab, put one
of these in your shell's start-up file:

| Shell | Line |
|---|---|
| bash | `eval "$(_MAPKIT_COMPLETE=bash_source mapkit)"` |
| zsh | `eval "$(_MAPKIT_COMPLETE=zsh_source mapkit)"` |
| fish | `_MAPKIT_COMPLETE=fish_source mapkit \\| source` |
"""


def every_command(parent: click.Context | None = None) -> Iterator[click.Context]:
    """A context for each command that can be run, in the order of `--help`."""
    parent = parent or click.Context(mapkit, info_name="mapkit")
    if not isinstance(parent.command, click.Group):
        yield parent
        return
    for name in parent.command.list_commands(parent):
        if command := parent.command.get_command(parent, name):
            yield from every_command(click.Context(command, parent, name))


def commands_page() -> str:
    return "\n".join([_OPENING, *(_section(context) for context in every_command())])


def _section(context: click.Context) -> str:
    command = context.command
    usage = " ".join([context.command_path, *command.collect_usage_pieces(context)])
    told = inspect.cleandoc(command.help or "").replace("\b\n", "")
    lines = [f"## {context.command_path.removeprefix('mapkit ')}", "", f"`{usage}`", "", told, ""]
    flagged = (param for param in command.params if isinstance(param, click.Option))
    options = [record for option in flagged if (record := option.get_help_record(context))]
    if options:
        rows = ((f"`{flags}`", " ".join(text.split())) for flags, text in options)
        cells = (" | ".join(cell.replace("|", "\\|") for cell in row) for row in rows)
        lines += ["| Option | Does |", "|---|---|", *(f"| {row} |" for row in cells), ""]
    return "\n".join(lines)
