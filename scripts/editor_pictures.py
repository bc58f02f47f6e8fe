"""`python -m scripts.editor_pictures`: the manual's screenshots, taken in the real editor."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import shapely
from playwright.sync_api import Page, sync_playwright

from mapkit import import_picture, init_workspace, load
from mapkit.geometry.shapes import XY, polygons, roomiest
from tests.chromium import launch
from tests.editor.driving import Designer, serving

_EXAMPLE = load("dry_gulch")


def spot(id_: str) -> XY:
    return roomiest(_EXAMPLE.regions[id_].shape)[0]


def shoot(designer: Designer, name: str) -> None:
    designer.settle()
    designer.page.locator("#checks[aria-busy=false]").wait_for(state="attached")
    while designer.page.get_by_label("Dismiss").count():
        designer.button("Dismiss")
        designer.settle()
    designer.page.screenshot(path=f"docs/pictures/{name}.jpg", quality=88)


def sight(designer: Designer) -> None:
    designer.tool("Sight")
    designer.click(spot("roof"))
    designer.page.get_by_text(re.compile(r"sees \d+ regions")).wait_for()
    shoot(designer, "editor")


def game(designer: Designer) -> None:
    designer.tool("Play")
    for name in ("Attack", "Start a game"):
        designer.button(name)
    while not designer.page.locator(".scoreboard", has_text="Turn 9").count():
        designer.page.get_by_role(
            "button", name=re.compile("Bot plays the turn|Play turn")
        ).first.click()
        designer.settle()
    shoot(designer, "game")


def playtest(designer: Designer) -> None:
    designer.tool("Balance")
    designer.button("Playtest")
    designer.button("200")
    designer.page.locator(".judgement").wait_for()
    shoot(designer, "live_balance")


def tutorial(designer: Designer) -> None:
    """Loops round the cliffs and rocks, and clicks in the places, where the example has them."""
    (level,) = polygons(shapely.union_all([r.shape.buffer(8) for r in _EXAMPLE.regions.values()]))
    left, top, right, bottom = level.bounds
    middle = (top + bottom) / 2
    halves = [shapely.box(left - 30, y, right + 30, middle) for y in (top - 30, bottom + 30)]
    cliffs = [half - shapely.Polygon(level.exterior) for half in halves]
    designer.tool("Cover")
    for height, rings in (("Endless", [c.boundary for c in cliffs]), ("2", level.interiors)):
        designer.button(height)
        for ring in rings:
            designer.drag(*ring.simplify(10).coords)
    designer.tool("Places")
    for region in sorted(_EXAMPLE.regions.values(), key=lambda r: -r.shape.area)[:30]:
        designer.click(spot(region.id))
        designer.press("Enter")
        designer.type(region.title)
        designer.press("Enter")
    shoot(designer, "tutorial_places")


def main(folder: Path, page: Page) -> None:
    init_workspace(folder, example=True)
    import_picture(folder / "maps/canyon.toml", folder / "source_images/dry_gulch.jpg")
    page.set_default_timeout(600_000)
    with serving(folder) as server:
        designer = Designer(page)
        for scene in (sight, playtest, game, tutorial):
            name = "canyon" if scene is tutorial else "dry_gulch"
            designer.open(f"{server.address}&map=maps/{name}.toml")
            scene(designer)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        main(Path(scratch), launch(playwright).new_page(viewport={"width": 1500, "height": 800}))
