"""Work in other processes: its results, its failures, and its end."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import get_ident

import pytest

from mapkit.errors import MapkitError
from mapkit.model.lengths import parse_length
from mapkit.workers import Dropped, Worker, WorkerDied, run_all, run_in_threads

posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals, or forks")


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.stop()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def hold(folder):
    """A job that says when it has begun, and runs until it is told to end."""

    def job():
        (folder / "begun").touch()
        while not (folder / "end").exists():
            time.sleep(0.01)
        return "first"

    return job


def test_one_process_serves_job_after_job_and_a_new_one_follows_a_crash(worker):
    first = worker.run(os.getpid)
    with pytest.raises(MapkitError, match="furlong"):
        worker.run(parse_length, "a furlong")
    assert worker.run(os.getpid) == first != os.getpid()
    with pytest.raises(WorkerDied):
        worker.run(os._exit, 1)
    assert worker.run(os.getpid) != first
    worker.stop()
    with pytest.raises(Dropped):
        worker.run(os.getpid)


def test_of_the_jobs_that_wait_only_the_newest_is_run(worker, tmp_path):
    with ThreadPoolExecutor(3) as threads:
        jobs = [threads.submit(worker.run, hold(tmp_path))]
        until((tmp_path / "begun").exists)
        for word in ("second", "third"):
            newest = worker._newest
            jobs.append(threads.submit(worker.run, str, word))
            until(lambda newest=newest: worker._newest is not newest)
        (tmp_path / "end").touch()
    assert (jobs[0].result(), jobs[2].result()) == ("first", "third")
    assert isinstance(jobs[1].exception(), Dropped)


def test_a_running_job_can_be_dropped(worker, tmp_path):
    with ThreadPoolExecutor(1) as threads:
        job = threads.submit(worker.run, hold(tmp_path))
        until((tmp_path / "begun").exists)
        worker.drop()
    assert isinstance(job.exception(), Dropped)
    assert worker.run(abs, -2) == 2


def test_background_work_is_done_elsewhere_and_ends_when_closed():
    results = run_all(Path.resolve, [Path("/proc/self")] * 10_000, cores=1, background=True)
    process = next(results)
    results.close()
    if sys.platform == "linux":
        assert process.name != str(os.getpid())
        assert not process.exists()


@posix
def test_items_that_a_dying_worker_drops_are_not_lost():
    here = os.getpid()
    code = f"[n, __import__('os').getpid() == {here} or n < 3 or __import__('os')._exit(1)][0]"
    results = run_all(partial(eval, code), [{"n": n} for n in range(9)], cores=1, background=True)
    assert sorted(results) == list(range(9))


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_its_program_or_imports_from_the_folder(tmp_path, name):
    (tmp_path / "random.py").write_text("raise SystemExit('Traceback: the wrong module')")
    program = (
        "import time\nfrom mapkit.workers import Worker\nworker = Worker()\n"
        "try:\n    print(worker.run(abs, -1), flush=True)\n    worker.run(time.sleep, 600)\n"
        "except KeyboardInterrupt:\n    worker.stop()\n"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-P", "-c", program]
    with subprocess.Popen(command, cwd=tmp_path, process_group=0, **pipes) as child:
        assert child.stdout.readline() == "1\n"
        (os.killpg if name == "SIGINT" else os.kill)(child.pid, getattr(signal, name))
        # The worker holds this pipe too, so it is at its end only once both have gone.
        assert "Traceback" not in child.communicate(timeout=60)[1]


@posix
def test_work_is_done_in_place_inside_another_librarys_worker():
    program = (
        "import multiprocessing\nfrom mapkit.workers import run_all\n"
        "def job():\n    return sorted(run_all(abs, range(-3, 0), cores=2))\n"
        "with multiprocessing.get_context('fork').Pool(1) as pool:\n    print(pool.apply(job))\n"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[1, 2, 3]\n", "")


def test_threads_keep_the_order_of_their_items():
    assert run_in_threads(lambda n: time.sleep(n / 100) or n, [3, 0, 2, 1]) == [3, 0, 2, 1]


@pytest.mark.parametrize("cores", [1, 64])
def test_threads_report_progress_on_any_machine(monkeypatch, cores):
    monkeypatch.setattr("mapkit.workers.usable_cores", lambda: cores)
    told = []
    assert run_in_threads(abs, [-1, -2], lambda *step: told.append(step)) == [1, 2]
    assert (told, run_in_threads(abs, [])) == ([(0, 2), (1, 2)], [])


def test_threads_start_no_threads_of_their_own(monkeypatch):
    monkeypatch.setattr("mapkit.workers.usable_cores", lambda: 64)

    def task(_):
        return set(run_in_threads(lambda _: get_ident(), range(9))) == {get_ident()}

    assert all(run_in_threads(task, range(9)))


def test_threads_begin_no_more_items_after_one_fails():
    begun = []

    def task(item):
        begun.append(item)
        time.sleep(0.01)
        return 1 / item

    with pytest.raises(ZeroDivisionError):
        run_in_threads(task, range(1000))
    assert len(begun) < 500
