"""`python -m benchmarks [NAME...]`: one Markdown table of the benchmarks, or of those named."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

from benchmarks.harness import Row, Run

_HEAD = (
    "| Job | Peer | mapkit | Peer's | Time ratio | Target | Met | Answers |\n" + "|---" * 8 + "|"
)


def _cost(run: Run) -> str:
    return f"{run.seconds:.3g} s, {run.megabytes:.0f} MB"


def _line(row: Row) -> str:
    ratio, met = f"{row.ours.seconds / row.theirs.seconds:.3g}", "yes" if row.met else "**no**"
    costs = _cost(row.ours), _cost(row.theirs)
    return f"| {' | '.join([row.job, row.peer, *costs, ratio, row.target, met, row.agreement])} |"


def main(names: list[str]) -> None:
    if names[:1] == ["--rows"]:
        for row in import_module(f"benchmarks.bench_{names[1]}").rows():
            print(_line(row), flush=True)
        return
    known = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
    print(_HEAD, flush=True)
    # A process each: some peers' native libraries cannot be loaded together.
    for name in names or sorted(known):
        subprocess.run([sys.executable, "-m", "benchmarks", "--rows", name], check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
