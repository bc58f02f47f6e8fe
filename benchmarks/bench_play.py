"""How soon the editor answers a click in a game."""

import json
import shutil
import time
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from benchmarks.harness import Row, Run
from tests.editor.driving import serving

ROOT = Path(__file__).parents[1]
ESCORT = "maps/dry_gulch_escort.toml"


def rows() -> Iterator[Row]:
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
    yield Row(
        "Answer a click in a game of the escort, at the median",
        "showing the game again",
        Run(median(clicks), 0),
        Run(median(looks), 0),
        "99% within 0.1 s",
        slow <= 0.1,
        f"99% of {len(clicks)} within {slow:.3f} s, and all within {max(clicks):.3f} s; "
        f"taking back the last, {undos[0]:.2f} s",
    )
