"""Results go to standard output; messages and progress go to standard error."""

import json
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import click

from mapkit.cli.waiting import progress
from mapkit.errors import MapkitError
from mapkit.hints import for_the_terminal

FINDINGS = 1
CANNOT_RUN = 2
INTERRUPTED = 130

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
_CI_COMMAND = re.compile(r"^[^\S\n]*:(?=:)|##(?=(?:vso)?\[)", re.MULTILINE)
"""GitHub obeys a line that begins `::error::`, and `##[error]` anywhere; Azure, `##vso[`."""


class Styled(NamedTuple):
    text: str
    colour: str | None = None
    bold: bool = False


def result(text: str) -> None:
    _echo(_printable(text))


def result_line(text: str) -> None:
    """One line, whatever line breaks the names in it hold."""
    result(" ".join(text.splitlines()))


def result_for_ci(command: str) -> None:
    """A line that CI is meant to act on. Its maker has escaped the names in it."""
    _echo(_CONTROL.sub(_escape, command))


def result_styled(*parts: Styled, err: bool = False) -> None:
    """One line, with a space between its parts."""
    styled = (
        click.style(_printable(text), colour, bold=bold or None, reset=bool(colour or bold))
        for text, colour, bold in parts
    )
    _echo(" ".join(styled), err=err)


def result_json(value: object) -> None:
    text = json.dumps(value, indent=2, ensure_ascii=False, allow_nan=False)
    _echo(re.sub(r"#(?=#(?:vso)?\[)", r"\\u0023", text))


def result_xml(text: str) -> None:
    """What CI would obey is written as a character reference, so a parser reads the same text."""
    result(_CI_COMMAND.sub(lambda found: f"{found[0][:-1]}&#{ord(found[0][-1])};", text))


def result_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Aligned columns that are never cut or wrapped, so that they can be searched."""
    from rich.cells import cell_len

    cells = [[" ".join(str(cell).split()) for cell in row] for row in (head, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    for number, row in enumerate(cells):
        padded = (c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=True))
        result_styled(Styled("  ".join(padded).rstrip(), bold=number == 0))


def note(text: str) -> None:
    _echo(_printable(text), err=True)


def note_lines(heading: str, lines: Iterable[str]) -> None:
    for line in (heading, *("  " + line for line in lines)):
        note(line)


def warn(text: str) -> None:
    _echo(click.style("warning: ", fg="yellow", bold=True) + _printable(text), err=True)


def complain(error: MapkitError) -> None:
    # A line break in a name must not begin a line of its own, which CI could take for a command.
    cause, hint = (text.replace("\n", "\\n") for text in (error.cause, error.terminal_hint))
    told = MapkitError(cause, hint, file=error.file, line=error.line)
    _echo(click.style("error: ", fg="red", bold=True) + _printable(str(told)), err=True)


def _echo(text: str, *, err: bool = False) -> None:
    progress.clear()
    click.echo(text, err=err)


def _printable(text: str) -> str:
    """A name from a map file must not drive the terminal, nor give CI a command."""
    return _CI_COMMAND.sub(r"\g<0>\\", _CONTROL.sub(_escape, for_the_terminal(text)))


def _escape(control: re.Match[str]) -> str:
    return repr(control[0])[1:-1]
