"""The bar that a terminal shows while any command keeps its user waiting."""

import sys
from threading import Lock, Timer
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 1.0
"""Seconds of silence before the bar appears."""


class _Bar:
    """A `Progress`. A timer shows it, so a job that reports no steps has one too."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._timer: Timer | None = None
        self._shown: Progress | None = None
        self._step: tuple[str, int, int | None] = "", 0, None

    def __call__(self, job: str, done: int = 0, total: int | None = None) -> None:
        with self._lock:
            self._step = job, done, total
            if self._shown:
                self._update(self._shown)
            elif not self._timer and sys.stderr.isatty():
                self._timer = Timer(_PATIENCE, self._show)
                self._timer.daemon = True
                self._timer.start()

    def clear(self) -> None:
        """Take it away, until a job next reports."""
        with self._lock:
            if self._timer:
                self._timer.cancel()
            if self._shown:
                self._shown.stop()
            self._timer = self._shown = None

    def _show(self) -> None:
        from rich.console import Console
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

        job = TextColumn("{task.description}", markup=False)
        columns = job, BarColumn(), TaskProgressColumn(), "[dim]Ctrl+C stops it"
        with self._lock:
            if self._timer and not self._shown:
                self._shown = Progress(
                    *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
                )
                self._shown.add_task("", total=None)
                self._update(self._shown)
                self._shown.start()

    def _update(self, shown: "Progress") -> None:
        job, done, total = self._step
        shown.update(shown.task_ids[0], description=job, completed=done, total=total)


progress = _Bar()
