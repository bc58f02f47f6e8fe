"""Reading a match of either format."""

from functools import lru_cache
from pathlib import Path

from mapkit.files.disk import read_bytes
from mapkit.files.matches.recording import Recording, part_namesakes
from mapkit.files.matches.scrimtime import is_log, read_log
from mapkit.files.matches.table import read_table
from mapkit.files.text import decode
from mapkit.model import limits

Version = tuple[int, int, int] | None


def read_match(path: Path) -> Recording:
    """A ScrimTime log or a CSV. It is read again only if it changes."""
    version = version_of(path)
    hint = "keep one match in a file, and two rows a second for each player"
    limits.within(version[0] if version else 0, limits.MATCH_BYTES, "bytes", hint, path)
    return _read(path, version)


def version_of(path: Path) -> Version:
    """A file's size, with what tells that it has changed. None if there is no such file."""
    stat = path.stat() if path.is_file() else None
    return stat and (stat.st_size, stat.st_mtime_ns, stat.st_ino)


@lru_cache(maxsize=2)
def _read(path: Path, _version: Version) -> Recording:
    text = decode(read_bytes(path), path)
    return part_namesakes(read_log(text, path) if is_log(text) else read_table(text, path))
