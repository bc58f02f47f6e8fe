"""Running functions in other threads and processes. The one module that uses loky.

It is not `multiprocessing`, whose `spawn` runs the caller's script again unless it has a `__main__`
guard, and whose `fork` is unsafe beside a progress bar's thread or a server's.
"""

import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from functools import lru_cache
from threading import Lock, Thread, current_thread
from typing import Any, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_QUEUED_EACH = 2
"""With one item waiting as it finishes another, a worker need not wait for its next."""
_MOST_THREADS = 4
"""More would mostly wait for the interpreter, and each takes memory."""

_starting = Lock()


class Dropped(Exception):
    """A job gave no result, because a newer one took its place or its worker was stopped."""


class WorkerDied(Exception):
    """A job gave no result, because its process crashed or was killed."""


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run_in_threads(
    task: Callable[[_Item], _Result],
    items: Iterable[_Item],
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> list[_Result]:
    """The result of `task` for each item, in order. It pays only where most of the time is spent
    in numpy, OpenCV, Pillow or Embree, which let other threads run.

    Tasks must not share a prepared geometry. One that calls this does the work itself.
    After an error or Ctrl+C, the items under way are finished and no other is begun.
    """
    items = list(items)
    count = min(usable_cores(), _MOST_THREADS, len(items))
    is_alone = count < 2 or current_thread().name.startswith(__name__)
    pool, results = ThreadPoolExecutor(max(count, 1), __name__), []
    try:
        coming = map(task, items) if is_alone else pool.map(task, items)
        for done in range(len(items)):
            progress(done, len(items))
            results.append(next(coming))
        return results
    finally:
        pool.shutdown(cancel_futures=True)


class Worker:
    """One long-lived process, for jobs of which only the newest matters. Any thread may call it.

    The process starts when first needed, and again if it dies. `nice` lowers its priority.
    """

    def __init__(self, *, nice: int = 0) -> None:
        self._nice, self._stopped = nice, False
        self._pool: _Pool | None = None
        self._newest = object()
        self._state, self._one_at_a_time = Lock(), Lock()

    def run(
        self,
        job: Callable[_Arguments, _Result],
        *args: _Arguments.args,
        **keys: _Arguments.kwargs,
    ) -> _Result:
        """What `job` returns or raises. It is `Dropped` if a newer one comes while it waits."""
        self._newest = ticket = object()
        with self._one_at_a_time:
            with self._state:
                if self._stopped or self._newest is not ticket:
                    raise Dropped
                if self._pool and not self._pool.is_alive():
                    self._end_process()
                pool = self._pool = self._pool or _Pool(1, self._nice)
                future = pool.submit(job, *args, **keys)
            error = future.exception()
            if error and self._pool is not pool:
                raise Dropped
            if isinstance(error, BrokenExecutor):
                raise WorkerDied from error
            return future.result()

    def drop(self) -> None:
        """Give up the job that is running, if any. The next then waits for a new process."""
        with self._state:
            if self._one_at_a_time.locked():
                self._end_process()

    def stop(self) -> None:
        """End the process for good."""
        with self._state:
            self._stopped = True
            self._end_process()

    def _end_process(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()


def run_all(
    task: Callable[[_Item], _Result],
    items: Iterable[_Item],
    *,
    cores: int,
    background: bool = False,
) -> Generator[_Result, None, None]:
    """The result of `task` for each item, as each is ready. Closing this ends the workers.

    Each worker unpickles `task` once, so what that caches lasts from item to item. This process
    is one of the `cores`, unless the work is for the `background`, where it has a low priority.
    Items that a dying worker drops are done here, and so are all if no worker can be started.
    """
    waiting, sent = deque(items), dict[Future[_Result], _Item]()
    count = min(cores, len(waiting)) - (not background)
    with ExitStack() as stack:
        pool = _start_pool(count, 15 if background else 0)
        if pool:
            stack.callback(pool.stop)
            packed = pickle.dumps(task)
            # No item is sent until a worker is ready, so a slow start holds nothing up.
            started = [pool.submit(_prepare_task, packed) for _ in range(count)]
        while waiting or sent:
            while pool and waiting and len(sent) < _QUEUED_EACH * count:
                if not (background or any(start.done() for start in started)):
                    break
                item = waiting.popleft()
                sent[pool.submit(_run_task, packed, item)] = item
            if waiting and not (pool and background):
                yield task(waiting.popleft())
            else:
                wait(sent, return_when=FIRST_COMPLETED)
            for future in [future for future in sent if future.done()]:
                item = sent.pop(future)
                if isinstance(future.exception(), BrokenExecutor):
                    pool = None
                    waiting.append(item)
                else:
                    yield future.result()


def _start_pool(count: int, nice: int) -> "_Pool | None":
    """None in a `multiprocessing.Pool`, whose workers may start none, or with no shared memory."""
    if count < 1:
        return None
    from multiprocessing import current_process

    with suppress(OSError, NotImplementedError):
        return None if current_process().daemon else _Pool(count, nice)
    return None


class _Pool:
    """Processes that ignore Ctrl+C, and end with this one however that comes about."""

    def __init__(self, count: int, nice: int) -> None:
        from multiprocessing import Pipe

        from loky import ProcessPoolExecutor

        self._lifeline = Pipe(duplex=False)
        with _starting_processes():
            self._executor = ProcessPoolExecutor(
                count,
                initializer=_begin,
                initargs=(self._lifeline[0], nice),
                # Left alone, numpy starts a thread for each core in every worker.
                env={"OPENBLAS_NUM_THREADS": "1"},
            )

    def submit(self, job: Callable[..., _Result], *args: object, **keys: object) -> Future[_Result]:
        future: Future[_Result] = Future()
        try:
            with _starting_processes():
                future = self._executor.submit(job, *args, **keys)
        except BrokenExecutor as error:
            future.set_exception(error)
        return future

    def is_alive(self) -> bool:
        return self.submit(os.getpid).exception() is None

    def stop(self) -> None:
        self._executor.shutdown(kill_workers=True)
        for end in self._lifeline:
            end.close()


@contextmanager
def _starting_processes() -> Iterator[None]:
    """A process started here imports nothing from the current folder, and holds Ctrl+C back."""
    with _starting, ExitStack() as undo:
        if "PYTHONSAFEPATH" not in os.environ:
            os.environ["PYTHONSAFEPATH"] = "1"
            undo.callback(os.environ.pop, "PYTHONSAFEPATH")
        if hasattr(signal, "pthread_sigmask"):
            from multiprocessing import resource_tracker

            resource_tracker.ensure_running()  # Starting it lets Ctrl+C through again.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, before)
        yield


def _begin(lifeline: Any, nice: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if nice and hasattr(os, "nice"):
        os.nice(nice)
    Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()


def _end_with_parent(lifeline: Any) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


@lru_cache(1)
def _unpack_task(packed: bytes) -> Any:
    return pickle.loads(packed)


def _prepare_task(packed: bytes) -> None:
    _unpack_task(packed)


def _run_task(packed: bytes, item: object) -> Any:
    return _unpack_task(packed)(item)
