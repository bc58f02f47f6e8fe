"""Games a second on the example, and what a second core adds."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import Row, measure
from mapkit.api.playtest import playtest_map
from mapkit.workers import usable_cores

ROOT = Path(__file__).parents[1]
EXAMPLE = ROOT / "maps" / "dry_gulch.toml"


def rows() -> Iterator[Row]:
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
