"""The files that a level names: buffers, materials and textures. They stay inside its folder."""

import os
import re
from pathlib import Path

from mapkit.errors import MapkitError
from mapkit.files.disk import locate
from mapkit.model import limits


class Links:
    """Reads linked files, and remembers which it found and which it could not use."""

    def __init__(self, level: Path) -> None:
        self.level = level
        self.found: dict[Path, bytes] = {}
        self.missing: list[str] = []
        self.outside: list[str] = []
        self._bytes = 0

    def read_file(self, path: Path) -> bytes:
        """The bytes of the level or of a file that it names. Together they have one limit."""
        if path not in self.found:
            try:
                self._bytes += path.stat().st_size
                if self._bytes > limits.LEVEL_BYTES:
                    cause = f"the level is past the limit of {limits.LEVEL_BYTES // 10**6:,} MB"
                    hint = "export it without its props, or with smaller textures or none"
                    raise limits.PastLimit(cause, hint, file=self.level)
                self.found[path] = path.read_bytes()
            except OSError as error:
                cause = f"the file cannot be read: {error.strerror}"
                raise MapkitError(cause, "check the path and its permissions", file=path) from None
        return self.found[path]

    def find(self, written: str, beside: Path | None = None) -> Path | None:
        """The file that a link means. Exporters often write their own machine's whole path, so a
        link that leads out of the folder is tried by its file name alone.
        """
        folder = self.level.parent
        text = written.replace("\\", "/").replace("\0", "")
        whole = re.match(r"/|[A-Za-z][\w+.-]*:", text)
        tries = [] if whole else [locate(beside or folder, text)]
        inside = [path for path in tries if self._is_inside(path)]
        for path in [*inside, locate(folder, text.rsplit("/", 1)[-1])]:
            if self._is_inside(path) and os.path.isfile(path):  # noqa: PTH113 - any name is safe
                return path
        unused = self.missing if inside else self.outside
        if written not in unused:
            unused.append(written)
        return None

    def read_link(self, written: str, beside: Path | None = None) -> bytes | None:
        path = self.find(written, beside)
        return self.read_file(path) if path else None

    def _is_inside(self, path: Path) -> bool:
        folder = self.level.parent
        try:
            return path.is_relative_to(folder) and path.resolve().is_relative_to(folder.resolve())
        except (OSError, RuntimeError):  # A loop of symbolic links, or too long a name.
            return False
