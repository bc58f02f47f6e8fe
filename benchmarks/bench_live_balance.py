"""How soon an edit is redrawn while a playtest runs and its heat map shows, in a real Chromium."""

import resource
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.bench_editor import EDITS, STOPWATCH
from benchmarks.harness import Row, Run
from mapkit.api.maps import save
from mapkit.edits.regions import change_region, set_zones
from mapkit.geometry.shapes import roomiest
from mapkit.model import OBJECTIVE, Map
from tests.boards import mosaic
from tests.chromium import launch, new_page
from tests.editor.driving import Designer, serving

PAUSE_MS = 500
"""By then the page has put aside the playtest of the map before the edit."""


def rows() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        busy, quiet = (_time_edits(browser, playing=playing) for playing in (True, False))
    for job, ours in busy.items():
        yield Row(
            f"Editor: {job} during a playtest, 50 regions",
            "itself, with no playtest",
            ours,
            quiet[job],
            "under 0.1 s",
            ours.seconds < 0.1,
        )


def _board() -> Map:
    board = set_zones(mosaic(50), {f"r{i}": [1 + i // 4, 1 + i // 7] for i in range(50)})
    board = change_region(change_region(board, "r0", spawn="attack"), "r47", spawn="defend")
    return change_region(board, "r27", tags=(OBJECTIVE,))


def _time_edits(browser: Browser, *, playing: bool) -> dict[str, Run]:
    board = _board()
    regions = list(board.regions.values())[::3][:EDITS]
    with TemporaryDirectory() as folder:
        save(board, Path(folder, "maps", "board.toml"))
        with serving(folder, "board") as server, new_page(browser) as page:
            designer = Designer(page)
            designer.open(server.address)
            designer.findings()
            if playing:
                designer.tool("Balance")
                designer.button("Playtest")
                designer.button("10,000")
            page.evaluate(STOPWATCH)

            def wait_for_games() -> None:
                """Each edit stops the playtest, so the next waits until games are played again."""
                page.wait_for_timeout(PAUSE_MS)
                if playing:
                    page.locator('[data-games]:not([data-games="0"])').wait_for()

            designer.press("2")
            for done, region in enumerate(regions, 1):
                wait_for_games()
                designer.click(roomiest(region.shape)[0])
                page.wait_for_function(f"() => times.length >= {done}")
            designer.press("k")
            for done, region in enumerate(regions, EDITS + 1):
                (left, _, right, _), y = region.shape.bounds, region.shape.centroid.y
                wait_for_games()
                designer.drag((left - 20, y), (right + 20, y))
                page.wait_for_function(f"() => times.length >= {done}")
            times = page.evaluate("times")
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**10
    jobs = {"paint a region": times[:EDITS], "cut a region": times[EDITS:]}
    return {job: Run(median(each) / 1000, megabytes) for job, each in jobs.items()}
