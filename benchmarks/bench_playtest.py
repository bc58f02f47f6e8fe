"""Games a second on the example against the first release, and what a second core adds."""

import json
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path

from benchmarks.harness import Row, Run, measure
from mapkit.api.playtest import playtest_map
from mapkit.workers import usable_cores

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "maps" / "dry_gulch.toml"
FIRST_RELEASE = "c8f6f56"

_TIMED = """
import json, resource, sys, time
import mapkit.api.playtest
keys = {"both_styles": False} if hasattr(mapkit, "suggest_edits") else {}
began = time.process_time()
found = mapkit.playtest_map(sys.argv[1], games=1000, cores=1, **keys)
seconds, peak = time.process_time() - began, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
print(json.dumps([seconds, megabytes, found["regions"]]))
"""


def rows() -> Iterator[Row]:
    yield from _against_first_release()
    yield from _second_core()


def _against_first_release() -> Iterator[Row]:
    """Both play that release's example, which each can read. It needs the git history."""
    command = ["git", "archive", FIRST_RELEASE, "mapkit", "maps"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True)
    if archive.returncode:
        return
    with tempfile.TemporaryDirectory() as old:
        with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
            files.extractall(old, filter="data")

        def play(package: Path | str) -> Run:
            words = [sys.executable, "-c", _TIMED, str(Path(old, "maps", EXAMPLE.name))]
            return Run(*json.loads(subprocess.check_output(words, cwd=package)))

        runs = zip(*[(play(ROOT), play(old)) for _ in range(3)], strict=True)
        ours, theirs = (min(three, key=lambda run: run.seconds) for three in runs)
    same, speed_up = ours.answer == theirs.answer, theirs.seconds / ours.seconds
    yield Row(
        "Play 1,000 games of the example on one core",
        "mapkit's first release",
        ours,
        theirs,
        "twice as fast",
        speed_up >= 2,
        f"{'the same' if same else 'OTHER'} games; {speed_up:.2f} times as fast",
    )


def _second_core() -> Iterator[Row]:
    if usable_cores() < 2:
        return
    games = 1000
    one, two = (measure(partial(playtest_map, EXAMPLE, games=games, cores=n)) for n in (1, 2))
    same = one.answer == two.answer
    speed_up = one.seconds / two.seconds
    yield Row(
        f"Play {games:,} games of the example on two cores",
        "mapkit on one core",
        two,
        one,
        "10 s, and 1.7 times as fast",
        same and two.seconds <= 10 and speed_up >= 1.7,
        f"{'the same' if same else 'a DIFFERENT'} report; "
        f"{games / two.seconds:.0f} games a second, {speed_up:.2f} times as fast",
    )
