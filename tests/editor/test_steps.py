"""The toolbar's steps, and the keys that reach every tool."""

from dataclasses import replace

from playwright.sync_api import expect

from mapkit.model import Lint
from tests.boards import drawn

TOOLS = "#rail .tool[aria-pressed][aria-keyshortcuts]"


def steps(designer, selector):
    found = designer.page.locator(f"#rail section:has({selector})")
    return found.evaluate_all("all => all.map(step => step.dataset.step)")


def test_one_step_is_open_and_every_key_opens_its_tools_step(designer, opened):
    opened(drawn("ab"))
    page = designer.page
    page.set_viewport_size({"width": 1280, "height": 720})
    tools = page.locator(TOOLS).evaluate_all(
        "all => all.map(tool => [tool.dataset.name, tool.ariaKeyShortcuts])"
    )
    assert len({key for _, key in tools}) == len(tools) > 15
    for name, key in tools:
        designer.press(key if "+" in key else key.lower())
        expect(page.locator("#rail .tool[aria-pressed=true]:visible")).to_contain_text(name)
        assert len(steps(designer, "[aria-expanded=true]")) == 1
        assert page.locator("#rail").evaluate("rail => rail.scrollHeight <= rail.clientHeight")


def test_a_step_shows_when_it_is_done(designer, opened):
    # A print of a map with an error is not done, and two regions leave the spawns in sight.
    opened(replace(drawn("ab"), lint=Lint(ignore=("spawn-sees-spawn",))))
    assert steps(designer, ".done") == ["Picture", "Regions"]
    assert steps(designer, "[aria-expanded=true]") == ["Terrain"]
    expect(designer.page.locator("#board-key")).to_be_empty()
    designer.tool("Elevation")
    designer.click((50, 50))
    expect(designer.page.locator("#board-key span")).to_have_text(["0 (no tint)", "1", "2"])
    designer.tool("Marks")
    designer.click((50, 50))
    assert steps(designer, ".done") == ["Picture", "Regions", "Terrain"]
    designer.button("defend")
    designer.click((150, 50))
    designer.press("z")
    designer.drag((50, 50), (150, 50))
    designer.tool("Print")
    with designer.page.expect_download():
        designer.button("Make the PDF")
    expect(designer.page.locator("#rail .done")).to_have_count(6)
    designer.open(designer.page.url)
    assert "Print" in steps(designer, ".done")
    designer.press("2")
    designer.click((150, 50))
    assert "Print" not in steps(designer, ".done")
    designer.open(designer.page.url)
    assert "Print" not in steps(designer, ".done")


def test_shortcuts_work_on_a_cyrillic_layout(designer, opened):
    path = opened(drawn("ab"))
    before, keys = path.read_bytes(), designer.page.context.new_cdp_session(designer.page)

    def press(key, code, modifiers=0):
        event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        keys.send("Input.dispatchKeyEvent", event)
        designer.settle()

    press("у", "KeyE")
    designer.click((50, 50))
    assert path.read_bytes() != before
    press("я", "KeyZ", modifiers=2)
    assert path.read_bytes() == before
    press("м", "KeyV")
    press("ю", "Period")
    expect(designer.page.get_by_role("textbox", name="Id")).to_have_value("a")
