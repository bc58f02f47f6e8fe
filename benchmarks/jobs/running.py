"""Running one job in a workspace, through each interface."""

import json
import os
import pkgutil
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from itertools import count
from pathlib import Path
from threading import Event, Thread
from typing import Any
from urllib.request import urlopen

import psutil

import mapkit
from benchmarks.harness import Run, measure
from benchmarks.jobs.table import Ask, Job

_MAPKIT = [sys.executable, "-m", "mapkit"]


def by_command(job: Job) -> Run | None:
    """The whole process, start-up included."""
    if job.command is None:
        return None
    began = time.perf_counter()
    words = [*_MAPKIT, *job.command.format(job.map).split()]
    with (
        subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process,
        _watching_memory(process.pid) as peak,
    ):
        _, said = process.communicate()
    if process.returncode > 1 or b"Traceback" in said:
        raise RuntimeError(f"{job.name}: {said.decode()}")
    return Run(time.perf_counter() - began, max(peak))


def by_python(job: Job) -> Run | None:
    """In a script that has imported all of mapkit. Memory is what the call adds."""
    if (call := job.call) is None:
        return None
    for module in pkgutil.walk_packages(mapkit.__path__, "mapkit."):
        import_module(module.name)
    names = {name: getattr(mapkit, name) for name in mapkit.__all__} | {"name": job.map}
    return measure(lambda: exec(call, names), repeat=1)


def by_editor(job: Job) -> Run | None:
    """From the page's request to the answer. Memory is the server's and its workers' in all.

    What is done often is timed the second time, after an edit, when its worker has started.
    """
    if (ask := job.ask) is None:
        return None
    words = [*_MAPKIT, "edit", "--no-browser"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            send = _sender(server.stdout.readline().strip(), job.map)
            if job.often:
                send(ask)
                send(_edit_before(ask, job.map))
            with _watching_memory(server.pid) as peak:
                seconds = send(ask)
        finally:
            server.terminate()
    return Run(seconds, max(peak))


def _edit_before(ask: Ask, name: str) -> Ask:
    """One that gives the request work to do again."""
    regions = mapkit.load(name).regions
    if ask.route.startswith("do/"):
        return Ask("do/elevation", ids=["r5"], level=(regions["r5"].elevation + 1) % 3)
    return Ask("do/vision_loss", ids=[next(iter(regions))], present=True)


def _sender(address: str, name: str) -> Callable[[Ask], float]:
    root, _, token = address.partition("?")

    def call(route: str, data: bytes | None = None) -> Any:
        url = f"{root}api/{route}{'&' if '?' in route else '?'}{token}&map=maps/{name}.toml"
        with urlopen(url, data) as answer:
            news = json.loads(answer.readlines()[-1])
        if "refused" in news:
            raise RuntimeError(f"{route}: {news}")
        return news

    def send(ask: Ask) -> float:
        route, body = ask.route, ask.body
        data = body.read_bytes() if isinstance(body, Path) else json.dumps(body).encode()
        if not route.startswith("maps/"):
            route += f"{'&' if '?' in route else '?'}version={call('scene')['scene']['version']}"
        began = time.perf_counter()
        while call(route, data).get("more"):
            pass
        return time.perf_counter() - began

    return send


@contextmanager
def _watching_memory(pid: int) -> Iterator[list[float]]:
    """The megabytes of a process and its children together, fifty times a second."""
    seen, is_over = [0.0], Event()

    def watch() -> None:
        family = []
        for tick in count():
            with suppress(psutil.Error):
                if tick % 20 == 0:  # Finding the children is slow enough to disturb the job.
                    family = [psutil.Process(pid), *psutil.Process(pid).children(recursive=True)]
                seen.append(sum(one.memory_info().rss for one in family) / 2**20)
            if is_over.wait(0.02):
                return

    watcher = Thread(target=watch)
    watcher.start()
    try:
        yield seen
    finally:
        is_over.set()
        watcher.join()


def in_a_copy(workspace: Path, run: Callable[[Job], Run | None], job: Job) -> Run | None:
    """In a new process and a new copy of the workspace, so that nothing carries over."""
    copy = shutil.copytree(workspace, workspace.with_name("copy"))

    def there() -> Run | None:
        os.chdir(copy)
        return run(job)

    try:
        return measure(there, repeat=1).answer
    finally:
        shutil.rmtree(copy)
