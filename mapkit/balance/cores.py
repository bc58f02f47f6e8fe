"""Playing a series on several cores.

The other cores run this module as a program, and talk over its standard streams. That is not
`multiprocessing`, whose `spawn` runs the caller's script again unless it has a `__main__` guard,
and whose `fork` is unsafe beside the progress bar's thread.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import SimpleQueue
from threading import Thread

from mapkit.balance.arena import Arena
from mapkit.balance.series import Tally, play_games
from mapkit.progress import Progress

_LARGEST_BATCH = 10
_WORTH_A_CORE = 50
"""Fewer games than this are over before another Python has started."""

_Played = SimpleQueue[tuple[range, Tally | None]]


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def play_series(arena: Arena, games: int, seed: int, cores: int, progress: Progress) -> Tally:
    """This process plays too, and plays again any batch that a failed worker drops."""
    batches = deque(_batches(games, cores))
    played: _Played = SimpleQueue()
    tally, done = Tally(), 0
    with ExitStack() as stack:
        for _ in range(min(cores, games // _WORTH_A_CORE) - 1):
            stack.enter_context(_worker(arena, seed, batches, played))
        while done < games:
            own = _next(batches) if played.empty() else None
            batch, counts = (own, None) if own else played.get()
            tally.add(counts or play_games(arena, seed, batch))
            done += len(batch)
            progress("Playing", done, games)
    return tally


def _batches(games: int, cores: int) -> Iterator[range]:
    """They shrink towards the end, so that no core is left waiting for another."""
    start = 0
    while start < games:
        size = min(_LARGEST_BATCH, (games - start) // (4 * cores) + 1)
        yield range(start, start + size)
        start += size


def _next(batches: deque[range]) -> range | None:
    try:
        return batches.popleft()
    except IndexError:
        return None


@contextmanager
def _worker(arena: Arena, seed: int, batches: deque[range], played: _Played) -> Iterator[None]:
    # Left alone, numpy starts a thread for each core in every worker.
    settings = {"PYTHONPATH": os.pathsep.join(map(str, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | settings,
    )
    feeder = Thread(target=_feed, args=(process, arena, seed, batches, played), daemon=True)
    feeder.start()
    try:
        yield
    finally:
        process.kill()
        feeder.join()
        with suppress(OSError), process:  # Closes its pipes.
            pass


def _feed(
    process: "subprocess.Popen[bytes]",
    arena: Arena,
    seed: int,
    batches: deque[range],
    played: _Played,
) -> None:
    assert process.stdin and process.stdout
    sent: deque[range] = deque()
    with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
        pickle.dump((arena.board, arena.roster, seed), process.stdin)
        process.stdin.flush()
        # No batch is taken until the worker answers, so a slow start holds nothing up.
        pickle.load(process.stdout)
        while True:
            # With a batch in hand, the worker need not wait for this thread's turn to run.
            while len(sent) < 2 and (batch := _next(batches)):
                sent.append(batch)
                pickle.dump(batch, process.stdin)
                process.stdin.flush()
            if not sent:
                break
            counts = pickle.load(process.stdout)
            played.put((sent.popleft(), counts))
    for batch in sent:
        played.put((batch, None))


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent, which ends this.
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    with suppress(EOFError, BrokenPipeError):
        board, roster, seed = pickle.load(questions)
        arena, batch = Arena(board, roster), range(0)
        while True:
            pickle.dump(play_games(arena, seed, batch), answers)
            answers.flush()
            batch = pickle.load(questions)


if __name__ == "__main__":
    _serve()
