"""How soon the editor answers a click in a game, and what waiting for people costs the bots."""

import io
import json
import os
import shutil
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles
from subprocess import PIPE
from tempfile import TemporaryDirectory
from urllib.request import urlopen

import numpy as np

from benchmarks.harness import Row, Run
from tests.editor.driving import serving

ROOT = Path(__file__).parents[1]
ESCORT = "maps/dry_gulch_escort.toml"
BEFORE_PEOPLE = "23e6698"
"""The last release whose engine could not stop for a person."""
PLAYTEST = """
import sys, time
from pathlib import Path
import mapkit
from mapkit.balance.bots.styles import STYLES
from mapkit.balance.series import play_games
from mapkit.api.playtest import make_arena

arena = make_arena(mapkit.load(Path(sys.argv[1])), None)
for first in map(int, sys.stdin):
    began, numbers = time.process_time(), range(first, first + 5)
    tallies = [play_games(arena, 0, numbers, [style] * 2) for style in STYLES.values()]
    turns = sum(length * count for tally in tallies for length, count in tally.turns.items())
    print(time.process_time() - began, turns, flush=True)
"""


def rows() -> Iterator[Row]:
    yield _time_clicks()
    with TemporaryDirectory() as folder:
        git = subprocess.run(["git", "archive", BEFORE_PEOPLE], cwd=ROOT, capture_output=True)
        if git.returncode == 0:  # A shallow clone does not have it.
            with tarfile.open(fileobj=io.BytesIO(git.stdout)) as archive:
                archive.extractall(folder, filter="data")
            yield _time_bots(Path(folder))


def _time_clicks() -> Row:
    """A whole game of random clicks. Each answer has the bots' reply in it, and is saved first."""
    with TemporaryDirectory() as folder:
        shutil.copytree(ROOT / "maps", Path(folder, "maps"))
        with serving(folder) as server:
            root, _, token = server.address.partition("?")

            def ask(question: str, times: list[float], **body: object) -> dict:
                address = f"{root}api/ask/{question}?{token}&map={ESCORT}"
                began = time.perf_counter()
                with urlopen(address, json.dumps(body).encode()) as answer:
                    game = json.load(answer)["game"]
                times.append(time.perf_counter() - began)
                return game

            person, clicks, looks, undos = Random(0), [], [], []
            game = ask("game_start", [], teams=["attack"], style="careful", seed=0)
            while game["prompt"]:
                number = person.randrange(len(game["prompt"]["offers"]))
                game = ask("game_step", clicks, at=game["at"], step="take", number=number)
                ask("game", looks)
            ask("game_step", undos, at=game["at"], step="take back")
    slow = quantiles(clicks, n=100)[-1]
    return Row(
        "Answer a click in a game of the escort, at the median",
        "showing the game again",
        Run(median(clicks), 0),
        Run(median(looks), 0),
        "99% within 0.1 s",
        slow <= 0.1,
        f"99% of {len(clicks)} within {slow:.3f} s, and all within {max(clicks):.3f} s; "
        f"taking back the last, {undos[0]:.2f} s",
    )


def _time_bots(before: Path) -> Row:
    """By the turn, since a seed now plays other games. Both read the earlier release's map.

    They play a few games each by turns, so that a busy spell of the machine slows both alike.
    """

    def start(tree: Path) -> subprocess.Popen[str]:
        command = [sys.executable, "-c", PLAYTEST, str(before / ESCORT)]
        found = os.environ | {"PYTHONPATH": str(tree)}
        return subprocess.Popen(command, cwd=tree, env=found, stdin=PIPE, stdout=PIPE, text=True)

    def play(player: subprocess.Popen[str], first: int) -> list[float]:
        assert player.stdin and player.stdout
        print(first, file=player.stdin, flush=True)
        return [float(word) for word in player.stdout.readline().split()]

    with start(ROOT) as new, start(before) as old:
        totals = np.sum([(play(new, n), play(old, n)) for n in range(0, 500, 5)], axis=0)
    ours, theirs = (Run(10_000 * seconds / turns, 0) for seconds, turns in totals)
    return Row(
        "Bots play 10,000 turns of the escort, in processor time",
        "mapkit before people could play",
        ours,
        theirs,
        "at least nine tenths as fast",
        theirs.seconds >= 0.9 * ours.seconds,
    )
