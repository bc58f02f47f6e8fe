"""A process for the editor's slow work. A thread's turns at the interpreter would slow edits."""

from collections.abc import Callable
from threading import Lock
from typing import ParamSpec, TypeVar

from mapkit.errors import MapkitError
from mapkit.workers import Dropped, Worker, WorkerDied

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class BackgroundWorker:
    """Does one job at a time. Its process starts when first needed, and again if it dies."""

    def __init__(self, work: str, *, nice: int) -> None:
        self._work, self._worker = work, Worker(nice=nice)
        self._in_turn = Lock()  # Two tabs may be on two maps, so neither job is stale.

    def run(
        self,
        job: Callable[_Arguments, _Result],
        *args: _Arguments.args,
        **keys: _Arguments.kwargs,
    ) -> _Result:
        try:
            with self._in_turn:
                return self._worker.run(job, *args, **keys)
        except Dropped:
            raise MapkitError("the editor is closing") from None
        except WorkerDied:
            hint = "the next edit brings another try"
            raise MapkitError(f"{self._work} stopped early", hint) from None

    def stop(self) -> None:
        self._worker.stop()
