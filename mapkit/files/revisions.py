"""Earlier versions of a map or a roster: another file, or the same one as git has it."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from mapkit.errors import MapkitError, did_you_mean
from mapkit.files.disk import absolute, read_bytes, relative_text
from mapkit.files.document import Document
from mapkit.files.workspace import Where, find_map, map_names, map_path
from mapkit.model import limits


@dataclass(frozen=True)
class Version:
    """A file as it is on disk, or as a git `revision` has it. Messages call it `label`."""

    path: Path
    revision: str | None = None
    label: str | None = None

    def of(self, path: Path) -> "Version":
        """Another file, at the same moment."""
        return Version(path, self.revision, self.revision and f"{self.revision}:{path.name}")

    def read(self) -> bytes | None:
        """None if there was no such file then."""
        if self.revision is None:
            return read_bytes(self.path, limits.MAP_BYTES) if self.path.is_file() else None
        folder = next(parent for parent in self.path.parents if parent.is_dir())
        blob = f"{_find_commit(self.revision, self.path)}:./{relative_text(self.path, folder)}"
        size = _git(folder, "cat-file", "-s", blob)
        limits.within(int(size or 0), limits.MAP_BYTES, "bytes", "simplify it", self.label)
        return _git(folder, "cat-file", "blob", blob)

    def require(self) -> bytes:
        if (content := self.read()) is None:
            cause = f"{self.revision} has no {self.path.name}"
            raise MapkitError(cause, "check the path", file=self.label)
        return content

    def open_map(self) -> Document:
        """The picture and heightmap of a revision are those now on disk."""
        if self.revision is None:
            return Document.open(self.path)
        return Document.parse(self.path, self.require(), label=self.label)


def find_version(where: Where, beside: Path | None = None) -> Version:
    """A file, `REVISION:PATH`, or a revision alone of the file `beside`."""
    word = str(where)
    revision, colon, inner = word.partition(":")
    if map_path(where).is_file() or (colon and len(revision) == 1 and inner[:1] in "/\\"):
        return Version(find_map(where))
    if colon and inner:
        return Version(_on_disk(inner), revision, word)
    if beside is None or word.lower().endswith(".toml"):
        return Version(find_map(where))
    return Version(absolute(beside), revision, f"{revision}:{beside.name}")


def list_files(revision: str, folder: Path) -> list[Path]:
    """Those that a revision has in a folder, at any depth."""
    commit = _find_commit(revision, folder / folder.name)
    names = _git(folder, "ls-tree", "-r", "-z", "--name-only", commit) or b""
    return [folder / os.fsdecode(name) for name in names.split(b"\0") if name]


def is_in_repository(path: Path, beside: Path) -> bool:
    """Whether a file lies in the same git repository as another."""
    folder = next(parent for parent in beside.parents if parent.is_dir())
    top = _git(folder, "rev-parse", "--show-toplevel")
    return bool(top) and path.resolve().is_relative_to(os.fsdecode((top or b"").strip()))


def _on_disk(inner: str) -> Path:
    """Git counts a path from the top of the repository; people also count it from here."""
    top = _git(Path.cwd(), "rev-parse", "--show-toplevel")
    from_top = absolute(Path(os.fsdecode(top.strip())) / inner.replace("\\", "/")) if top else None
    if from_top and not inner.startswith(".") and not map_path(inner).is_file() and "/" in inner:
        return from_top
    return map_path(inner)


def _find_commit(revision: str, path: Path) -> str:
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
    return commit.decode().strip()


def _git(folder: Path, *words: str) -> bytes | None:
    try:
        done = subprocess.run(["git", *words], cwd=folder, capture_output=True, check=False)
    except FileNotFoundError:
        raise MapkitError("git is not installed", "install it, or name a file") from None
    return done.stdout if done.returncode == 0 else None
