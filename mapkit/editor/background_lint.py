"""Lint in a process of its own. In a thread, its turns at the interpreter would slow each edit."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import IO, Any

import shapely

from mapkit.editor.scene import Json, lines_of
from mapkit.editor.wording import for_the_page
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.lint.check import check
from mapkit.lint.finding import Finding
from mapkit.model import Map

_PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import work; work(%r)"
_HUNG_UP = EOFError, OSError, pickle.UnpicklingError


class BackgroundLint:
    """Checks one document at a time. Its process starts when first needed, and again if it dies."""

    def __init__(self, *, slow: bool) -> None:
        self._slow, self._lock = slow, Lock()
        self._stopped = False
        self._process: Any = None

    def findings(self, document: Document) -> list[Json]:
        with self._lock:
            if not self._stopped and (self._process is None or self._process.poll() is not None):
                self._process = _started(self._slow)
            if self._stopped:
                self.stop()  # The first call may have come before there was a process.
                raise MapkitError("the editor is closing")
            try:
                _send(self._process.stdin, (document.path, document.content))
                answer: list[Json] | MapkitError = pickle.load(self._process.stdout)
            except _HUNG_UP:
                answer = MapkitError("the checks stopped early", "run `mapkit lint` to see why")
        if isinstance(answer, MapkitError):
            raise answer
        return answer

    def stop(self) -> None:
        self._stopped = True
        if self._process is not None:
            self._process.terminate()
            self._process.wait()


def work(slow: bool) -> None:
    """The process's whole life. It ends when the server does, however that comes about."""
    if hasattr(os, "nice"):
        os.nice(10 if slow else 5)
    # Not sys.stdout, which would complain as it closed if the server had gone.
    with suppress(*_HUNG_UP), open(1, "wb", closefd=False) as answers:
        while True:
            path, content = pickle.load(sys.stdin.buffer)
            _send(answers, _checked(path, content, slow))


def _started(slow: bool) -> subprocess.Popen[bytes]:
    """In a process group of its own, so that Ctrl+C reaches only the server, which ends it."""
    return subprocess.Popen(
        [sys.executable, "-c", _PROGRAM % slow, *sys.path],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _checked(path: Path, content: bytes, slow: bool) -> list[Json] | MapkitError:
    try:
        document = Document.parse(path, content, stored=content)
        return [_row(finding, document.board) for finding in check(document, slow=slow)]
    except MapkitError as error:
        return error


def _row(finding: Finding, board: Map) -> Json:
    marked = finding.mark is not None and not finding.mark.is_empty
    shapes = [finding.mark] if marked else [board.regions[id_].shape for id_ in finding.regions]
    return {
        "rule": finding.rule,
        "severity": finding.severity.value,
        "message": finding.message,
        "hint": for_the_page(finding.hint),
        "regions": finding.regions,
        "mark": lines_of(finding.mark) if finding.mark is not None else [],
        "bounds": shapely.total_bounds(shapes).tolist() if shapes else None,
        "fix": for_the_page(finding.fix.title) if finding.fix else None,
    }
