"""Every job through every interface, at ten times the usual size and at that size, worst first.

`JOBS=lint make bench ONLY=jobs` runs those with that word in their name.
"""

import os
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.harness import Row, Run, measure
from benchmarks.jobs.running import by_command, by_editor, by_python, in_a_copy
from benchmarks.jobs.table import JOBS, Job

_INTERFACES = {"command": by_command, "Python": by_python, "editor": by_editor}
_GROWTH = 12


def _make_workspace(folder: Path, times: int) -> None:
    """Its libraries are loaded only here, so that no job starts with them in memory."""
    import_module("benchmarks.jobs.inputs").make_workspace(folder, times)


def _row(job: Job, interface: str, large: Run, small: Run) -> Row:
    # Below these, a ratio is mostly noise.
    met = large.seconds <= _GROWTH * max(small.seconds, 0.05)
    met &= large.megabytes <= _GROWTH * max(small.megabytes, 20)
    met &= small.seconds < 1 or not job.often
    target = f"at most {_GROWTH} times the time and memory" + "; under 1 s on a tenth" * job.often
    return Row(f"{job.name}, {interface}", "itself, on a tenth", large, small, target, met)


def rows() -> Iterator[Row]:
    found = []
    with TemporaryDirectory() as scratch:
        workspaces = {Path(scratch, "large"): 10, Path(scratch, "small"): 1}
        for folder, times in workspaces.items():
            measure(partial(_make_workspace, folder, times), repeat=1)
        for job in (job for job in JOBS if os.environ.get("JOBS", "") in job.name):
            for interface, run in _INTERFACES.items():
                large, small = (in_a_copy(folder, run, job) for folder in workspaces)
                if large and small:
                    found.append(_row(job, interface, large, small))
    yield from sorted(found, key=lambda row: -row.ours.seconds)
