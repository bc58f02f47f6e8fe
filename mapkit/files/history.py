"""Earlier texts of each map, kept under `.mapkit/` so that `undo` brings comments back too.

The command line and the editor share this one history. An entry is a file named
`NUMBER-TITLE-DIGEST`, which holds the text before a step. The digest is of the text after it.
"""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import rmtree
from typing import NamedTuple
from urllib.parse import quote_plus, unquote_plus

from mapkit.errors import MapkitError
from mapkit.files.disk import read_bytes, replacing, write_bytes
from mapkit.files.symlinks import follow_links
from mapkit.files.workspace import workspace_of

KEPT = 200
"""How many rewrites of one map can be taken back."""
RENAMING = "renaming the map"
_LONGEST_WAIT = 30
_CHANGED = "the file has changed since it was read, so nothing was written"


class Step(NamedTuple):
    """A rewrite that can be taken back: the file with the text before it, and what it is called."""

    entry: Path
    title: str

    @property
    def number(self) -> int:
        """A later step has a higher one."""
        return int(self.entry.name.partition("-")[0])


@contextmanager
def locking(path: Path) -> Iterator[None]:
    """Be the only one to change a map and its history. The system frees a dead process's lock."""
    from filelock import FileLock, Timeout

    folder = history_folder(path)
    lock = FileLock(folder / "lock", timeout=_LONGEST_WAIT)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(poll_interval=0.01)
    except Timeout:
        cause = "another mapkit is saving this map, so nothing was written"
        raise MapkitError(cause, "try again when it has finished", file=path) from None
    except OSError as error:
        cause = f"the map's history cannot be written: {error.strerror}"
        raise MapkitError(cause, "nothing was changed; check the folder", file=folder) from None
    try:
        if not (ignored := folder.parents[1] / ".gitignore").exists():
            write_bytes(ignored, b"*\n")
        yield
    finally:
        lock.release()


@contextmanager
def keeping_old_text(
    path: Path, before: bytes | None, after: bytes, title: str = ""
) -> Iterator[None]:
    """Keep a map's old text while the block replaces it, and afterwards if that succeeds.

    The caller is `locking` the map.
    """
    entries = _entries(path)
    if before is None:
        yield
        for old in entries:  # These belong to a deleted map of the same name.
            old.unlink(missing_ok=True)
        return
    number = Step(entries[-1], "").number + 1 if entries else 0
    entry = history_folder(path) / f"{number:08}-{quote_plus(title)[:80]}-{_digest(after)}"
    write_bytes(entry, before)
    try:
        yield
    except MapkitError:
        entry.unlink()
        raise
    for old in entries[: 1 - KEPT]:
        old.unlink(missing_ok=True)


def rewrite(path: Path, before: bytes | None, after: bytes, title: str) -> None:
    """Write a file as a step. It refuses if the file is no longer as it was `before`."""

    def check_unchanged() -> None:
        if (read_bytes(path) if path.exists() else None) != before:
            raise MapkitError(_CHANGED, "try again", file=path)

    with (
        locking(path),
        keeping_old_text(path, before, after, title),
        replacing(path, check_unchanged) as scratch,
    ):
        scratch.write_bytes(after)


def record_step(path: Path, before: bytes, after: bytes, title: str) -> None:
    """Make a step of a change that another program has already written."""
    with locking(path):
        # A command may have recorded it since, or made a later step, which this must not follow.
        step = last_step(path, after)
        if read_bytes(path) == after and not (step and read_bytes(step.entry) == before):
            with keeping_old_text(path, before, after, title):
                pass


def is_taken_back(path: Path, step: Step) -> bool:
    """Whether a step is gone. An undo that is under way is waited for."""
    with locking(path):
        return not step.entry.exists()


def last_step(path: Path, current: bytes) -> Step | None:
    """What `undo` would take back, if the map's text is `current`."""
    entries = _entries(path)
    # A process killed in mid-save leaves an entry for a rewrite that never happened.
    while entries and not entries[-1].name.endswith(_digest(current)):
        if read_bytes(entries.pop()) != current:
            return None
    if not entries:
        return None
    title = entries[-1].name.partition("-")[2].rpartition("-")[0]
    return Step(entries[-1], unquote_plus(title) or "the last command")


def undo(path: Path, shown: bytes | None = None) -> tuple[Step, Path]:
    """Take back the last rewrite of a map, unless the file has changed since, or since `shown`.

    Also gives the map's file, which has its earlier name again unless another map has taken that.
    """
    real = follow_links(path)
    with locking(real):
        step = _undo_locked(real, shown)
    before = path_before(real, step)
    return step, path if os.path.lexists(before) else move_map(real, before)


def move_map(path: Path, target: Path) -> Path:
    """Give a map another file, unless it has that already. Its history goes with it."""
    # An editor that follows a move which is done must not move an empty history onto the real one.
    if path.exists() or _entries(path):
        move_history(history_folder(path), history_folder(target))
    if path.exists():
        path.rename(target)
    return target


def move_history(source: Path, target: Path) -> None:
    rmtree(target, ignore_errors=True)
    if source.is_dir():
        target.parent.mkdir(parents=True, exist_ok=True)
        source.rename(target)


def note_rename(path: Path, step: Step) -> None:
    """Keep with a step the name that the map's file has, before it is moved."""
    write_bytes(_rename_note(path, step), os.fsencode(path.name))


def path_before(path: Path, step: Step) -> Path:
    """Where the map was before a step."""
    if step.title == RENAMING:
        with suppress(OSError, ValueError):
            return path.with_name(os.fsdecode(_rename_note(path, step).read_bytes()))
    return path


def is_renamed_back(path: Path, step: Step) -> bool:
    """Whether the map at a path is one that had this name before a renaming step."""
    return (
        step.title == RENAMING
        and _rename_note(path, step).exists()
        and path_before(path, step) == path  # Else it is another map, renamed to this.
    )


def _rename_note(path: Path, step: Step) -> Path:
    return history_folder(path) / f"name-before-{step.number}"


def _undo_locked(path: Path, shown: bytes | None) -> Step:
    current, entries = read_bytes(path), _entries(path)
    if shown not in (None, current):
        raise MapkitError(_CHANGED, "try again", file=path)
    step = last_step(path, current)
    if step is None:
        earlier = [entry for entry in entries if read_bytes(entry) != current]
        if not earlier:
            hint = "mapkit has no earlier text of it"
            raise MapkitError("there is nothing to undo", hint, file=path)
        raise MapkitError(
            "the file has changed since mapkit last wrote it, and undo would lose that change",
            f"the earlier text is in {earlier[-1].relative_to(workspace_of(path)).as_posix()}",
            file=path,
        )
    write_bytes(path, read_bytes(step.entry))
    for entry in entries[entries.index(step.entry) :]:
        entry.unlink()
    return step


def history_folder(path: Path) -> Path:
    root = workspace_of(path)
    return root / ".mapkit" / "undo" / "%".join(path.relative_to(root).parts)


def _entries(path: Path) -> list[Path]:
    return sorted(history_folder(path).glob("[0-9]" * 8 + "-*"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
