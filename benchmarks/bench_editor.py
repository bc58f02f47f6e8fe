"""From letting go of the pointer to the redrawn page, in a real Chromium."""

import resource
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from benchmarks.harness import Row, Run
from mapkit.api.maps import save
from mapkit.edits.regions import set_zones
from mapkit.geometry.shapes import roomiest
from tests.boards import mosaic
from tests.chromium import launch, new_page
from tests.editor.driving import Designer, serving

EDITS = 15
# A task queued from a frame's callback runs once that frame has been laid out and painted.
STOPWATCH = """() => {
    window.times = [];
    let began = 0;
    const changes = { childList: true, attributes: true, subtree: true };
    addEventListener("pointerup", (event) => { began = event.timeStamp; }, true);
    new MutationObserver(() => requestAnimationFrame(() => setTimeout(
        () => times.push(performance.now() - began),
    ))).observe(document.getElementById("layer-regions"), changes);
}"""


def rows() -> Iterator[Row]:
    with sync_playwright() as playwright:
        browser = launch(playwright)
        small, large = (_medians(browser, count) for count in (50, 500))
    for job in small:
        few, many = small[job], large[job]
        met = few.seconds < 0.1 and many.seconds <= 3 * few.seconds
        target = "under 0.1 s at 50; at most 3 times that"
        yield Row(f"Editor: {job}, 500 regions", "itself, at 50", many, few, target, met)


def _medians(browser: Browser, count: int) -> dict[str, Run]:
    board = set_zones(mosaic(count), {f"r{i}": [1 + i // 4, 1 + i // 7] for i in range(count)})
    regions = list(board.regions.values())[:: count // EDITS][:EDITS]
    with TemporaryDirectory() as folder:
        save(board, Path(folder, "maps", "board.toml"))
        with serving(folder, "board") as server, new_page(browser) as page:
            designer = Designer(page)
            designer.open(server.address)
            designer.findings()
            page.evaluate(STOPWATCH)
            designer.press("2")
            for done, region in enumerate(regions, 1):
                designer.click(roomiest(region.shape)[0])
                page.wait_for_function(f"() => times.length >= {done}")
            designer.press("k")
            for done, region in enumerate(regions, EDITS + 1):
                (left, _, right, _), y = region.shape.bounds, region.shape.centroid.y
                designer.drag((left - 20, y), (right + 20, y))
                page.wait_for_function(f"() => times.length >= {done}")
            times = page.evaluate("times")
    megabytes = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**10
    jobs = {"paint a region": times[:EDITS], "cut a region": times[EDITS:]}
    return {job: Run(median(each) / 1000, megabytes) for job, each in jobs.items()}
