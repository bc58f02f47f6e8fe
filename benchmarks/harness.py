"""Timing a job and its peer. Each `bench_*.py` beside this has `rows()`, which yields `Row`s."""

import gc
import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

DATA = Path(__file__).parents[2] / "shared" / "data"
"""Real files, kept beside the checkout. Rows that need them are left out where they are absent."""


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    answer: Any = None


@dataclass(frozen=True)
class Row:
    """`agreement` says how the two answers compare, such as "same 348 pairs"."""

    job: str
    peer: str
    ours: Run
    theirs: Run
    target: str
    met: bool
    agreement: str = ""


def measure(job: Callable[[], Any], repeat: int = 3) -> Run:
    """The fastest of some runs, each in a new fork so that no cache or memory carries over.

    Memory is the peak growth of that process, or the peak of any program that it ran.
    """
    context, runs = multiprocessing.get_context("fork"), []
    for _ in range(repeat):
        receiver, sender = context.Pipe(duplex=False)
        child = context.Process(target=_timed, args=(job, sender))
        child.start()
        sender.close()
        runs.append(receiver.recv())
        child.join()
    return min(runs, key=lambda run: run.seconds)


def _timed(job: Callable[[], Any], sender: Connection) -> None:
    gc.freeze()  # Or the job would pay for sweeping the objects of every library loaded beside it.
    before, began = _peak(resource.RUSAGE_SELF), time.perf_counter()
    answer = job()
    seconds = time.perf_counter() - began
    peak = max(_peak(resource.RUSAGE_SELF) - before, _peak(resource.RUSAGE_CHILDREN))
    sender.send(Run(seconds, peak, answer))


def _peak(who: int) -> float:
    return resource.getrusage(who).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
