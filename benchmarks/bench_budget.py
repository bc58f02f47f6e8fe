"""`mapkit derive --max-per-region`, beside the first release, which is taken from git.

The times are CPU times.
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import Row, Run, measure
from benchmarks.levels import open_ground
from mapkit.api.maps import save

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "c8f6f56"
REGIONS, MOST = 250, 4


def derive(source: Path, map_file: Path) -> tuple[float, str]:
    """Run the mapkit in a folder, and give its CPU time and a summary of its zones."""
    words = [str(map_file), "--only", "zones", "--max-per-region", str(MOST), "--check"]
    command = [sys.executable, "-m", "mapkit", "derive", *words, "--format", "json"]
    before = sum(os.times()[2:4])
    done = subprocess.run(command, cwd=source, capture_output=True, check=False)
    seconds = sum(os.times()[2:4]) - before
    zoning = json.loads(done.stdout)["zoning"]
    invented = sum(wrong["sees"] for wrong in zoning["wrong"])
    lost = len(zoning["wrong"]) - invented
    return seconds, f"{zoning['zones']} zones, {lost:,} pairs lost, {invented:,} invented"


def rows() -> Iterator[Row]:
    command = ["git", "archive", FIRST_RELEASE, "mapkit"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if archive.returncode:  # A copy without its history has no peer.
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        save(open_ground(REGIONS, 0, folder, side=512), folder / "open.toml")
        runs = (
            measure(partial(derive, source, folder / "open.toml"), repeat=1)
            for source in (ROOT, folder)
        )
        ours, theirs = (Run(run.answer[0], run.megabytes, run.answer[1]) for run in runs)
        yield Row(
            f"Zones within {MOST} a region, open ground of {REGIONS} regions",
            "mapkit's first release",
            ours,
            theirs,
            "a third of its time",
            ours.seconds <= theirs.seconds / 3,
            f"{ours.answer}; the release {theirs.answer}",
        )
