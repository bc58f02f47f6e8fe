"""A match as a CSV table, which any game can give and which the workspace stores."""

import csv
import io
import math
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError, listed
from mapkit.files.csv_rows import fold_cell, read_rows
from mapkit.files.matches.recording import Numbering, Recording, renumber
from mapkit.geometry.shapes import Floats

_AT, _TO = ("x", "y", "z"), ("to_x", "to_y", "to_z")
_NEEDED = ("time", "player", *_AT)
_COLUMNS = ("time", "player", "team", "hero", *_AT, *_TO)
_BLANK = ("", "-", "–", "—", "n/a", "na", "#n/a", "nan", "none", "null")
_CLOCK = re.compile(r"(?:(\d{1,3}):)?(\d{1,4}):(\d\d(?:\.\d*)?)")
_FURTHEST, _LATEST = 1e5, 1e11
_BATCH = 20_000
"""Rows held as text at one time."""


def read_table(text: str, path: Path) -> Recording:
    head, rows = read_rows(text, path, _NEEDED, _COLUMNS)
    head = [re.sub(r"^to[ -]?(?=[xyz]$)", "to_", name) for name in head]
    if 0 < len(lacking := [name for name in _TO if name not in head]) < 3:
        cause = f"there is no column {listed(lacking, joiner='or')}"
        raise MapkitError(cause, f"a hit needs {listed(_TO)}", file=path)
    players, teams, batches = Numbering(), Numbering(), []
    while batch := list(islice(rows, _BATCH)):
        lines, cells = zip(*batch, strict=True)
        columns = dict.fromkeys(_COLUMNS, ("",) * len(lines))
        columns |= zip(head, zip(*cells, strict=True), strict=True)
        time, *place = (_read_numbers(n, columns[n], lines, path) for n in ("time", *_AT, *_TO))
        player, team = (
            np.fromiter((numbers[name] for name in columns[key]), np.intp, len(lines))
            for numbers, key in ((players, "player"), (teams, "team"))
        )
        at, to = np.column_stack(place[:3]), np.column_stack(place[3:])
        # A row with no place at all is a player who is dead, or an event that has none.
        placed = np.asarray(~np.isnan(at).all(axis=1))
        gaps = np.c_[np.isnan(time), player == 0, np.isnan(at)] & placed[:, None]
        gaps = np.c_[gaps, np.isnan(to) & ~np.isnan(to).all(axis=1, keepdims=True)]
        for row, column in np.argwhere(gaps)[:1]:
            cause = f"this row has no {(*_NEEDED, *_TO)[column]}"
            raise MapkitError(cause, "fill it in, or delete the row", file=path, line=lines[row])
        hero = np.array(columns["hero"], object)
        batches.append([column[placed] for column in (time, player, team, hero, at, to)])
    if not sum(len(batch[0]) for batch in batches):
        hint = "give a row for each player about once a second, with where their feet were"
        raise MapkitError("no row gives a place", hint, file=path)
    time, player, team, hero, at, to = map(np.concatenate, zip(*batches, strict=True))
    return Recording(time, player, team, hero, at, to, np.zeros(len(time), np.intp))


def write_table(match: Recording) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_COLUMNS)
    writer.writerows(_format_rows(match))
    return text.getvalue().encode()


def _format_rows(match: Recording) -> Iterator[list[str]]:
    numbers = np.c_[match.time, match.at, match.to].round(3) + 0.0
    # So a round that is taken from a log is the same table when it is read and written again.
    players, teams = renumber(match.player), renumber(match.team)
    for row, player, team, hero in zip(numbers, players, teams, match.hero, strict=True):
        time, *places = ("" if math.isnan(n) else f"{n:.14g}" for n in row.tolist())
        # A spreadsheet would run a name that begins as a formula does.
        hero = " ".join(hero.split()).lstrip("=+-@ ")
        yield [time, f"p{player}", f"Team {team}" if team else "", hero, *places]


def _read_numbers(name: str, cells: Sequence[str], lines: Sequence[int], path: Path) -> Floats:
    """NaN for an empty cell."""
    try:
        numbers = np.array([float(cell) if cell else math.nan for cell in cells])
    except ValueError:
        numbers = np.array([_read_number(cell, clock=name == "time") for cell in cells])
    for row in np.flatnonzero(np.abs(numbers) > (_LATEST if name == "time" else _FURTHEST))[:1]:
        hint = "give seconds, like 75.5" if name == "time" else "give metres, like -12.5"
        raise MapkitError(f'{name} cannot be "{cells[row][:40]}"', hint, file=path, line=lines[row])
    return numbers


def _read_number(cell: str, *, clock: bool) -> float:
    """Reads `7,5` and `1:30` too. Infinite if it is no number."""
    text = fold_cell(cell).replace("−", "-").replace(",", ".")
    if text in _BLANK:
        return math.nan
    if clock and (parts := _CLOCK.fullmatch(text)):
        return 3600 * int(parts[1] or 0) + 60 * int(parts[2]) + float(parts[3])
    try:
        return float(text)
    except ValueError:
        return math.inf
