"""Earlier texts of each map, kept under `.mapkit/` so that `undo` brings comments back too."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes, write_bytes
from mapkit.files.workspace import workspace_of

KEPT = 50
"""How many rewrites of one map can be taken back."""


@contextmanager
def remembering(path: Path, before: bytes | None, after: bytes) -> Iterator[None]:
    """Keep a map's old text while the block replaces it, and afterwards if that succeeds."""
    if before is None:
        yield
        return
    entries = _entries(path)
    number = int(entries[-1].name.partition("-")[0]) + 1 if entries else 0
    # The name says which text this entry may replace.
    entry = _folder(path) / f"{number:08}-{_digest(after)}"
    write_bytes(entry, before)
    if not entries:
        write_bytes(entry.parents[2] / ".gitignore", b"*\n")
    try:
        yield
    except MapkitError:
        entry.unlink()
        raise
    for old in entries[: 1 - KEPT]:
        old.unlink(missing_ok=True)


def undo(path: Path) -> None:
    """Take back the last rewrite of a map, unless the file has changed since."""
    current, entries = read_bytes(path), _entries(path)
    # A process killed in mid-save leaves an entry for a rewrite that never happened.
    while entries and read_bytes(entries[-1]) == current:
        entries.pop().unlink()
    if not entries:
        raise MapkitError("there is nothing to undo", "mapkit has no earlier text of it", file=path)
    if not entries[-1].name.endswith(_digest(current)):
        raise MapkitError(
            "the file has changed since mapkit last wrote it, and undo would lose that change",
            f"the earlier text is in {entries[-1].relative_to(workspace_of(path)).as_posix()}",
            file=path,
        )
    write_bytes(path, read_bytes(entries[-1]))
    entries[-1].unlink()


def _folder(path: Path) -> Path:
    root = workspace_of(path)
    return root / ".mapkit" / "undo" / "%".join(path.relative_to(root).parts)


def _entries(path: Path) -> list[Path]:
    return sorted(_folder(path).glob("[0-9]" * 8 + "-*"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
