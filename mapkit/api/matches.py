"""Bringing real matches into a map."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np

from mapkit.api.maps import MapSource, saved_path, working_on
from mapkit.api.notes import WithNotes
from mapkit.api.panels import choose_panel, run_on_panel
from mapkit.errors import MapkitError, counted, listed
from mapkit.files.disk import absolute, read_bytes
from mapkit.files.document import Document
from mapkit.files.matches.reading import read_match, version_of
from mapkit.files.matches.recording import Recording
from mapkit.files.matches.table import write_table
from mapkit.files.workspace import MATCHES, Where, keep_copy, workspace_of
from mapkit.geometry.shapes import Floats
from mapkit.hints import advise
from mapkit.matches.arenas import Round, check_units, rounds_of, share_an_arena
from mapkit.matches.placing import place_matches
from mapkit.matches.remarks import find_misfits
from mapkit.matches.survey import check_size, survey_matches
from mapkit.model import Map, Matches
from mapkit.model.settings import Anchor


@dataclass(frozen=True)
class ImportedMatches(WithNotes):
    """The map, the workspace's copy of each match, and notes for the designer."""

    map_file: Path | None
    files: tuple[Path, ...]
    notes: tuple[str, ...] = ()
    board: Map = field(default_factory=Map, repr=False, compare=False)


def import_match(
    map_file: MapSource,
    files: Where | Iterable[Where] = (),
    *,
    anchors: Sequence[Sequence[float]] = (),
    round: int | None = None,
    panel: str | None = None,
) -> ImportedMatches:
    """Store ScrimTime logs or CSV files without players' handles, and add them to the map's.

    An anchor is picture x, y and the game's x, z. Those given replace the map's. `round` chooses
    the arena of the first file that has several, and any others follow it.
    """
    paths = [absolute(file) for file in ([files] if isinstance(files, str | PathLike) else files)]
    with working_on(map_file, create=True) as document:
        board, id_, notes = choose_panel(document.board, panel, None, create=True)
        if id_ and board.panels[id_].storey:
            cause = "a match is played on all the storeys of a picture at once"
            raise MapkitError(cause, advise("leave-out", option="panel"))
        job = partial(_import, paths, _read_anchors(anchors), round)
        return run_on_panel(job, document, board, id_, notes)


def rounds_to_choose(file: Path) -> list[Round]:
    """The rounds of a match that has several arenas, or else none."""
    rounds = rounds_of(read_match(file))
    return [] if _share_one_arena(rounds) else rounds


def _import(
    paths: list[Path], anchors: tuple[Anchor, ...], round_: int | None, document: Document
) -> ImportedMatches:
    old = document.board.matches
    # A stored match that has gone missing is let go, so that it can be imported again.
    had = old.files if old else ()
    kept = tuple(file for file in had if file.is_file())
    if not paths and not (kept and anchors):
        raise MapkitError("no match was given", "name a ScrimTime log or a CSV file")
    size = sum(file.stat().st_size for file in kept)
    check_size(len(kept) + len(paths), size + sum((version_of(p) or [0])[0] for p in paths) // 5)
    anchors = anchors or (old.anchors if old else _borrow_anchors(document.board))
    matches = Matches((*kept, *paths), anchors, old.levels if old else None)
    document.changed(replace(document.board, matches=matches))  # Checked before any is stored.
    tables, notes = _read_tables(paths, round_, survey_matches(kept).play.at if kept else None)
    check_size(len(kept), size + sum(len(content) for _, content in tables))
    folder = workspace_of(document.path) / MATCHES
    # One match twice over would make each player two, and each stray hit a repeated one.
    stored = {read_bytes(file): file for file in kept}
    for path, (name, content) in zip(paths, tables, strict=True):
        if content in stored:
            notes.append(f"{path.name}: the map has it already, as {stored[content].name}")
        else:
            stored[content] = keep_copy(folder, name, content)
    copies = tuple(stored[content] for _, content in tables)
    matches = replace(matches, files=tuple(dict.fromkeys((*kept, *copies))))
    board = document.save(replace(document.board, matches=matches)).board
    notes += [
        f"{path.name} still has its players' handles: move it out of {MATCHES}/"
        for path, copy in zip(paths, copies, strict=True)
        if path.parent == folder and path != copy
    ]
    notes += [f"{file.name} is missing, so it was left out" for file in had if not file.is_file()]
    notes += _advise_next(board)
    return ImportedMatches(saved_path(document), copies, tuple(notes), board)


def _read_anchors(anchors: Sequence[Sequence[float]]) -> tuple[Anchor, ...]:
    try:
        return tuple((float(x), float(y), float(u), float(v)) for x, y, u, v in anchors)
    except (TypeError, ValueError):
        hint = "give picture x and y, then the game's x and z"
        raise MapkitError("an anchor must be four numbers", hint) from None


def _borrow_anchors(board: Map) -> tuple[Anchor, ...]:
    """A 3D level that has y up is in the game's own coordinates, so it lines the match up."""
    if board.level is None or board.level.up != "y":
        return ()
    unit = board.level.unit
    return tuple((x, y, u * unit, v * unit) for x, y, u, v in board.level.anchors)


def _read_tables(
    paths: list[Path], round_: int | None, arena: Floats | None
) -> tuple[list[tuple[str, bytes]], list[str]]:
    """The name and content to store for each file, and notes. `arena` is where the map is."""
    tables, notes = [], []
    for path in paths:
        try:
            whole = read_match(path)
            check_units(whole)
            match, numbers = _choose_rounds(whole, round_, arena)
        except MapkitError as error:
            error.file = error.file or path
            raise
        arena, round_ = match.at if arena is None else arena, None
        part = "".join(f"_round_{number}" for number in numbers[:1])
        tables.append((f"{path.stem}{part}.csv", write_table(match)))
        told = [f"round {listed(numbers)}"] if numbers else []
        told += [counted(len(np.unique(match.player)), "player")]
        told += [counted(round(np.ptp(np.percentile(match.time, (1, 99))) / 60) or 1, "minute")]
        notes.append(f"{path.name}: {', '.join(told)}, {counted(int(match.hits.sum()), 'hit')}")
    return tables, notes


def _choose_rounds(
    whole: Recording, number: int | None, arena: Floats | None
) -> tuple[Recording, list[int]]:
    """The part of a match that is on the map's arena, and its rounds if that is not all of it."""
    rounds = every = rounds_of(whole)
    if number is not None and not (rounds := [one for one in every if one.number == number]):
        hint = f"it has {listed((f'round {one.number}' for one in every), joiner='and')}"
        raise MapkitError(f"this match has no round {number}", hint)
    if arena is not None:
        rounds = [one for one in rounds if share_an_arena(one.match.at, arena)]
        if not rounds:
            cause = "this was played somewhere else than the map's other matches"
            raise MapkitError(cause, "give that arena a map or a panel of its own")
    elif not _share_one_arena(rounds):
        each = "; ".join(f"round {one.number}, {one.summary}" for one in rounds)
        raise MapkitError(f"this match has several arenas: {each}", advise("choose-round"))
    if len(rounds) == len(every):
        return whole, []
    return whole[np.any([one.rows for one in rounds], axis=0)], [one.number for one in rounds]


def _share_one_arena(rounds: list[Round]) -> bool:
    return all(share_an_arena(one.match.at, rounds[0].match.at) for one in rounds)


def _advise_next(board: Map) -> Iterator[str]:
    placed = place_matches(board)
    for _, fault, hint in find_misfits(board, placed):
        yield f"{fault}; " + hint
    if placed and board.regions:
        yield advise("use-match")
