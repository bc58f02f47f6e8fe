"""Finding a roster file, and reading it into a `Roster`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from mapkit.errors import MapkitError, did_you_mean, listed
from mapkit.files.disk import locate, read_bytes
from mapkit.files.roster import DEFAULT_ROSTER
from mapkit.files.roster.linking import FORMAT, Linker
from mapkit.files.text import decode
from mapkit.files.toml.positions import Positions
from mapkit.files.toml.syntax import parse
from mapkit.files.workspace import ROSTERS, Where, current_workspace
from mapkit.model import Map, limits
from mapkit.model.roster import Roster

MOST_BYTES = 1_000_000


def find_roster(where: Where | None) -> Path:
    """The file that a path or a name under `rosters/` means. None is the roster that ships."""
    if where is None:
        return DEFAULT_ROSTER
    folder, word = current_workspace() / ROSTERS, str(where)
    for base in (Path.cwd(), folder):
        for path in (locate(base, word), locate(base, f"{word}.toml")):
            if path.is_file():
                return path
    if word == DEFAULT_ROSTER.stem:
        return DEFAULT_ROSTER
    names = sorted({DEFAULT_ROSTER.stem, *(path.stem for path in folder.glob("*.toml"))})
    hint = did_you_mean(Path(word).stem, names) or f"name a file, or {listed(names, joiner='or')}"
    raise MapkitError("there is no such roster", hint, file=word)


def roster_file_for(board: Map, where: Where | None = None) -> Path:
    """The roster that was asked for, or else the one that the map names, or the built-in one."""
    if where is not None or board.roster is None:
        return find_roster(where)
    if not board.roster.is_file():
        hint = f'its path is from the map, as in "../{ROSTERS}/{board.roster.stem}.toml"'
        raise MapkitError("the map's roster is missing", hint, file=board.roster)
    return board.roster


def read_roster_for(board: Map, where: Where | None = None) -> Roster:
    return read_roster(roster_file_for(board, where), list(board.spawns))


def read_small_text(path: Path) -> str:
    if path.is_file():
        hint = "check that this is the right file"
        limits.within(path.stat().st_size, MOST_BYTES, "bytes", hint, path)
    return decode(read_bytes(path), path)


def read_roster(path: Path, teams: Sequence[str] = ()) -> Roster:
    """Given a map's `teams`, the roster may name no other, and takes on their spelling."""
    return parse_roster(read_small_text(path), path, teams)


def parse_roster(text: str, path: Path, teams: Sequence[str] = ()) -> Roster:
    data, positions = parse(text, path), Positions(text)
    _check_kind(data, path, positions)
    return Linker(data, path, positions).link(teams)


def _check_kind(data: dict[str, Any], path: Path, positions: Positions) -> None:
    """This comes before the other keys, since a newer format may have new ones."""
    if "regions" in data or "hex" in data:
        raise MapkitError("this is a map, not a roster", "name a roster file", file=path)
    if not any(key.lower() == "format" for key in data):
        hint = f"a roster begins with format = {FORMAT}"
        raise MapkitError('this is not a roster: it has no "format"', hint, file=path, line=1)
    version = data.get("format")
    if isinstance(version, int) and version > FORMAT:
        cause = f"this roster is in format {version}, and this mapkit reads up to {FORMAT}"
        raise MapkitError(cause, "upgrade mapkit", file=path, line=positions.line("format"))
