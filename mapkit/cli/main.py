"""The `mapkit` command: finds the subcommands, and turns bad input into a message and status 2."""

import gc
import io
import os
import sys
from importlib import import_module

import click

from mapkit import __version__
from mapkit.cli import commands
from mapkit.cli.show import CANNOT_RUN, INTERRUPTED, complain
from mapkit.cli.waiting import progress
from mapkit.cli.windows_paths import expand_paths
from mapkit.errors import MapkitError

_IS_WINDOWS = os.name == "nt"
# Each is a module of `commands`, in the order of a designer's work.
_COMMANDS = (
    *("init", "import", "trace", "hex", "edit", "mirror", "derive", "undo", "lint", "rule"),
    *("graph", "query", "diff", "render", "build", "export", "analyze", "playtest", "suggest"),
    *("cooldowns", "schema"),
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = import_module(f"{commands.__name__}.{module}").command
        return expand_paths(command) if _IS_WINDOWS else command

    def invoke(self, ctx: click.Context) -> object:
        try:
            progress("Working")
            return super().invoke(ctx)
        except MapkitError as error:
            complain(error)
        except KeyboardInterrupt:  # click would exit with 1, which here means findings.
            raise click.exceptions.Exit(INTERRUPTED) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            complain(MapkitError(error.strerror or str(error), file=error.filename))
        except MemoryError:
            complain(MapkitError("there is not enough memory", "use a smaller picture or map"))
        finally:
            progress.clear()
        raise click.exceptions.Exit(CANNOT_RUN)


@click.group("mapkit", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="mapkit %(version)s")
def mapkit() -> None:
    """Turn a screenshot of a level into a checked, printed tabletop board.

    MAP is a path, or a name under maps/. The exit status is 0 when all is well, 1 for findings,
    and 2 when the command could not run.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Windows gives a pipe the old code page, in which most names cannot be written.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # Looking for plug-ins, and collecting garbage often or at exit, take much of a quick command.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    gc.set_threshold(250_000)
    # Our matrices are small, so a thread for each core would only be started, and then spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        mapkit(prog_name="mapkit", windows_expand_args=False)
    finally:
        gc.freeze()
