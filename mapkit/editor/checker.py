"""Lint in a process of its own. In a thread, its turns at the interpreter would slow each edit."""

import multiprocessing
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock
from typing import Any

import shapely

from mapkit.editor.scene import Json, lines_of
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.lint.check import check
from mapkit.lint.finding import Finding
from mapkit.model import Map


class Checker:
    """Checks one document at a time. Its process starts when first needed, and again if it dies."""

    def __init__(self, *, slow: bool) -> None:
        self._slow, self._lock = slow, Lock()
        self._stopped = False
        self._process: Any = None
        self._pipe: Any = None

    def findings(self, document: Document) -> list[Json]:
        with self._lock:
            if self._stopped:
                raise MapkitError("the editor is closing")
            if self._process is None or not self._process.is_alive():
                self._start()
            try:
                self._pipe.send((document.path, document.content))
                answer: list[Json] | MapkitError = self._pipe.recv()
            except (EOFError, OSError):
                answer = MapkitError("the checks stopped early", "run `mapkit lint` to see why")
        if isinstance(answer, MapkitError):
            raise answer
        return answer

    def stop(self) -> None:
        self._stopped = True
        if self._process is not None:
            self._process.terminate()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_work, args=(theirs, self._slow), daemon=True)
        self._process.start()
        theirs.close()


def _work(pipe: Connection, slow: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which ends this.
    if hasattr(os, "nice"):
        os.nice(10 if slow else 5)
    with suppress(EOFError, BrokenPipeError):
        while True:
            path, content = pipe.recv()
            pipe.send(_checked(path, content, slow))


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
        "hint": finding.hint,
        "regions": finding.regions,
        "mark": lines_of(finding.mark) if finding.mark is not None else [],
        "bounds": shapely.total_bounds(shapes).tolist() if shapes else None,
        "fix": finding.fix.title if finding.fix else None,
    }
