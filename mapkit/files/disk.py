"""Reading and writing whole files, so that a failure is a clear message and never half a file."""

import os
import secrets
import shutil
import stat
import time
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mapkit.errors import MapkitError, did_you_mean

_SCRATCH = "." + "[0-9a-f]" * 12 + ".tmp"
_STALE = 3600
"""Seconds. A scratch file that has not been written for so long belongs to a killed process."""
_WAITS = (0.01, 0.03, 0.1, 0.2, 0.4, 0.8)


def read_bytes(path: Path, limit: int | None = None) -> bytes:
    """A file's bytes. One larger than `limit` is refused unread."""
    try:
        if path.is_dir():
            raise MapkitError("this is a folder, not a file", "name a file in it", file=path)
        if limit is not None and path.stat().st_size > limit:
            cause = f"the file is past the limit of {limit // 1_000_000} MB"
            raise MapkitError(cause, "split it, or simplify its outlines", file=path)
        return path.read_bytes()
    except FileNotFoundError:
        beside = (p.name for p in path.parent.glob("*")) if path.parent.is_dir() else ()
        hint = did_you_mean(path.name, beside) or "check the path"
        raise MapkitError("there is no such file", hint, file=path) from None
    except OSError as error:
        cause = f"the file cannot be read: {error.strerror}"
        raise MapkitError(cause, "check the path and its permissions", file=path) from None


@contextmanager
def replacing(path: Path, last_check: Callable[[], None] | None = None) -> Iterator[Path]:
    """Give a scratch path that becomes `path`, in one step, only if the block ends well.

    `last_check` runs after the slow wait for the disk, and may still stop it by raising.
    """
    target = Path(os.path.realpath(path))  # A symbolic link stays a link.
    scratch = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        # Renaming over a file would ignore the lock that Perforce and the like put on it.
        if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
            hint = "nothing was changed; check it out, or make it writable"
            raise MapkitError("the file is read-only", hint, file=path)
        target.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if target.is_file():
            shutil.copymode(target, scratch)
        _replace_when_free(scratch, target, last_check)
        _clear_stale_scratch(target.parent)
    except OSError as error:
        raise MapkitError(
            f"the file cannot be written: {error.strerror}",
            "nothing was changed; check the path, the free space, and that no program has it open",
            file=path,
        ) from None
    finally:
        with suppress(OSError):
            scratch.unlink()


def _replace_when_free(scratch: Path, target: Path, check: Callable[[], None] | None) -> None:
    """Windows will not replace a file while a virus scanner, an indexer or an editor reads it."""
    for wait in (*_WAITS, None):
        if check:
            check()
        try:
            scratch.replace(target)
            return
        except PermissionError:
            if wait is None:
                raise
            time.sleep(wait)


def _clear_stale_scratch(folder: Path) -> None:
    with suppress(OSError):
        for path in folder.glob(_SCRATCH):
            if time.time() - path.stat().st_mtime > _STALE:
                path.unlink()


def write_bytes(path: Path, content: bytes) -> None:
    """Write a file atomically, making its folder if need be."""
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def absolute(path: Path | str) -> Path:
    """A path from the root, without `..`, that still goes through any symbolic links."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def locate(folder: Path, written: str) -> Path:
    """The file that a path in a map means, though it was typed on another system.

    Backslashes separate folders. Letter case and the way accents are encoded matter only where
    they tell two files apart.
    """
    wanted = absolute(folder / written.replace("\\", "/"))
    with suppress(OSError):
        if wanted.exists():
            return wanted
        found = Path(wanted.anchor)
        for part in wanted.parts[1:]:
            if not (found / part).exists():
                alike = [p.name for p in found.iterdir() if _fold_name(p.name) == _fold_name(part)]
                if len(alike) != 1:
                    return wanted
                part = alike[0]
            found /= part
        return found
    return wanted


def relative_text(path: Path, folder: Path) -> str:
    """A path as a map file in `folder` gives it."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # Another drive, on Windows.
        return path.as_posix()


def _fold_name(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
