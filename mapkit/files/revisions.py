"""Earlier versions of a map: another file, or the map as git has it."""

import os
import subprocess
from pathlib import Path

from mapkit.errors import MapkitError, did_you_mean
from mapkit.files.disk import absolute, relative_text
from mapkit.files.document import Document
from mapkit.files.workspace import Where, find_map, map_names, map_path
from mapkit.model import limits


def open_version(where: Where, beside: Path | None = None) -> Document:
    """A map given as a file, as `REVISION:PATH`, or as a revision alone of the map `beside`.

    The picture and heightmap of a revision are those now on disk.
    """
    word = str(where)
    revision, colon, inner = word.partition(":")
    if map_path(where).is_file() or (colon and len(revision) == 1 and inner[:1] in "/\\"):
        return Document.open(find_map(where))
    if colon and inner:
        return _from_git(revision, _on_disk(inner), word)
    if beside is None or word.lower().endswith(".toml"):
        return Document.open(find_map(where))
    return _from_git(revision, absolute(beside), f"{revision}:{beside.name}")


def _on_disk(inner: str) -> Path:
    """Git counts a path from the top of the repository; people also count it from here."""
    top = _git(Path.cwd(), "rev-parse", "--show-toplevel")
    from_top = absolute(Path(os.fsdecode(top.strip())) / inner.replace("\\", "/")) if top else None
    if from_top and not inner.startswith(".") and not map_path(inner).is_file() and "/" in inner:
        return from_top
    return map_path(inner)


def _from_git(revision: str, path: Path, label: str) -> Document:
    folder = next(parent for parent in path.parents if parent.is_dir())
    if _git(folder, "rev-parse", "--git-dir") is None:
        cause = f'there is no map "{revision}", and {path.name} is in no git repository'
        raise MapkitError(
            cause, did_you_mean(revision, map_names()) or "name an earlier copy of it"
        )
    commit = _git(folder, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if commit is None:
        hint = "check its name; a shallow clone must fetch it first"
        cause = f'there is no map or git revision "{revision}"'
        raise MapkitError(cause, did_you_mean(revision, map_names()) or hint)
    blob = f"{commit.decode().strip()}:./{relative_text(path, folder)}"
    size = _git(folder, "cat-file", "-s", blob)
    limits.within(int(size or 0), limits.MAP_BYTES, "bytes", "simplify it", label)
    content = _git(folder, "cat-file", "blob", blob)
    if content is None:
        raise MapkitError(f"{revision} has no {path.name}", "check the path", file=label)
    return Document.parse(path, content, label=label)


def _git(folder: Path, *words: str) -> bytes | None:
    try:
        done = subprocess.run(["git", *words], cwd=folder, capture_output=True, check=False)
    except FileNotFoundError:
        raise MapkitError("git is not installed", "install it, or name a file") from None
    return done.stdout if done.returncode == 0 else None
