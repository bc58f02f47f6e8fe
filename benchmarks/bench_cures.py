"""Whether `suggest` cures a fault planted in a mirror-image map, and leaves an even map alone.

Teams of three and a short game keep it to minutes. Each map is told on standard error.
"""

import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.harness import Row, measure
from benchmarks.mirror_maps import FAULTS, mirror_map
from mapkit.api.lint import lint_maps
from mapkit.api.playtest import playtest_map
from mapkit.api.suggest import suggest_edits
from mapkit.files.roster import DEFAULT_ROSTER
from mapkit.lint.finding import Severity
from mapkit.model import Map

MAPS, ENOUGH = 20, 18
_TEAM = '["lark", "gecko", "boiler"]'
_PLANTING_SEED, _JUDGING_SEED = 1, 2
"""The search has seed 0."""


def write_roster(folder: Path) -> Path:
    text = DEFAULT_ROSTER.read_text("utf-8").replace("hold_to_win = 6", "hold_to_win = 4")
    (folder / "three.toml").write_text(f"{text}\n[teams]\nattack = {_TEAM}\ndefend = {_TEAM}\n")
    return folder / "three.toml"


def _lead(board: Map, roster: Path, games: int, seed: int) -> float:
    """The leading team's share of decided games, as a playtest reports it."""
    found = playtest_map(board, roster=roster, games=games, seed=seed, both_styles=False).result
    return 0.5 + (found.bias or 0)


def plant_fault(number: int, roster: Path) -> tuple[str, Map, float]:
    """A map with one fault by which a team wins at least 62%. The kinds of fault take turns."""
    kind, chance = list(FAULTS)[number % len(FAULTS)], Random(number)
    for attempt in count():
        board = FAULTS[kind](mirror_map(1000 * number + attempt // 4), chance)
        for games in (60, 200, 1000):
            if (lead := _lead(board, roster, games, _PLANTING_SEED)) < 0.62:
                break
        else:
            if all(f.severity is not Severity.ERROR for f in lint_maps(board).maps[0].findings):
                break
    return kind, board, lead


def count_cures(roster: Path, planted: list[tuple[str, Map, float]]) -> int:
    cured = 0
    for kind, board, lead in planted:
        found = suggest_edits(board, roster=roster)
        first = found.suggestions[0] if found.suggestions else None
        after = _lead(first.board, roster, 2000, _JUDGING_SEED) if first else lead
        cured += after <= 0.55
        told = first.sentence if first else f"{found.verdict.words} {found.summary}"
        print(f"{board.name}, {kind}: {lead:.1%} to {after:.1%}. {told}", file=sys.stderr)
    return cured


def count_left_alone(roster: Path) -> int:
    maps = (mirror_map(number) for number in range(MAPS))
    return sum(not suggest_edits(board, roster=roster).suggestions for board in maps)


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        roster = write_roster(Path(folder))
        planted = [plant_fault(number, roster) for number in range(MAPS)]
        cures = measure(partial(count_cures, roster, planted), repeat=1)
        even = measure(partial(count_left_alone, roster), repeat=1)
    yield Row(
        f"Suggest edits for {MAPS} mirror-image maps with a planted fault",
        f"{MAPS} even maps",
        cures,
        even,
        f"{ENOUGH} cured, and {ENOUGH} left alone",
        min(cures.answer, even.answer) >= ENOUGH,
        f"the first suggestion evens {cures.answer}; {even.answer} even maps get none",
    )
