"""A roster file in hand: its path, its text and its `Roster`."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.disk import absolute, read_bytes
from mapkit.files.roster.reader import MOST_BYTES, parse_roster
from mapkit.files.text import decode
from mapkit.files.toml.positions import Positions
from mapkit.files.workspace import ROSTERS, Where, current_workspace, map_path
from mapkit.model import limits
from mapkit.model.roster import Roster

_CHARACTERS = re.compile(r"""^[\s\[]*["']?characters\b""", re.MULTILINE)


@dataclass(frozen=True)
class RosterDocument:
    path: Path
    text: str = field(repr=False)
    roster: Roster = field(repr=False)
    positions: Positions = field(repr=False, compare=False)

    @classmethod
    def open(cls, path: Path) -> "RosterDocument":
        return cls.parse(path, read_bytes(path, MOST_BYTES))

    @classmethod
    def parse(
        cls, path: Path, content: bytes, teams: Sequence[str] = (), label: str | None = None
    ) -> "RosterDocument":
        """Read bytes as if they were at a path. Messages call them `label`, if given."""
        limits.within(len(content), MOST_BYTES, "bytes", "check the file", label or path)
        text = decode(content, label or path)
        try:
            return cls(path, text, parse_roster(text, path, teams), Positions(text))
        except MapkitError as error:
            error.file = label or error.file
            raise

    @property
    def title(self) -> str:
        return self.roster.name or self.path.stem


def is_roster_file(path: Path) -> bool:
    """Whether a file has characters, or lies among the rosters and is no map."""
    text = ""
    if path.is_file() and path.stat().st_size <= MOST_BYTES:
        with suppress(MapkitError):
            text = decode(read_bytes(path), path)
    is_among_rosters = path.parent.name.lower() == ROSTERS
    if not (is_among_rosters or _CHARACTERS.search(text)):
        return False
    try:
        keys = tomllib.loads(text).keys()
    except (tomllib.TOMLDecodeError, RecursionError):
        return True
    return not keys & {"regions", "hex"} and (is_among_rosters or "characters" in keys)


def rosters_in(workspace: Path) -> list[Path]:
    found = sorted((workspace / ROSTERS).glob("*.[tT][oO][mM][lL]"))
    return [path for path in found if path.is_file() and not path.name.startswith(".")]


def rosters_meant_by(where: Where) -> list[Path]:
    """Those of a workspace or of its `rosters/`, or one by its name there. A map outranks them."""
    if map_path(where).is_file():
        return []
    folder = absolute(where)
    if folder.is_dir():
        return rosters_in(folder.parent if folder.name == ROSTERS else folder)
    name = str(where).removesuffix(".toml")
    return [path for path in rosters_in(current_workspace()) if path.stem == name]
