from contextlib import ExitStack

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect
from shapely import LineString, box

from mapkit.api.maps import save
from mapkit.model import Map, Sight
from tests.chromium import new_page
from tests.editor.driving import LEVEL, Designer, serving
from tests.overheads import draw_overhead

ROOF = box(600, 200, 800, 400)
NO_PAINT = """{
    const { fetch } = window;
    window.fetch = (address, how) =>
        address.includes("ask/paint") && !window.wantsPaint
            ? new Promise(() => {})
            : fetch(address, how);
}"""

expect.set_options(timeout=120_000)


@pytest.fixture(scope="package")
def editor(tmp_path_factory):
    """One editor for the tests that leave it running. Its workspace is `folder`."""
    folder = tmp_path_factory.mktemp("Карты é")
    with serving(folder) as server:
        server.folder = folder
        yield server


def designer_at(page):
    """Painting is slow, so the page waits for it for ever, unless a test sets `wantsPaint`."""
    page.set_default_timeout(120_000)
    page.add_init_script(NO_PAINT)
    return Designer(page)


@pytest.fixture
def tabs(browser):
    """Opens tabs. None may log an error, or fetch from anywhere but loopback."""
    opened = []
    with ExitStack() as stack:

        def tab():
            opened.append(designer_at(stack.enter_context(new_page(browser))))
            return opened[-1]

        yield tab
    for designer in opened:
        assert designer.errors == []
        assert all(
            url.removeprefix("blob:").startswith("http://127.0.0.1:") for url in designer.requests
        )


@pytest.fixture(scope="module")
def shared_tab(browser):
    with new_page(browser) as page:
        yield designer_at(page)


@pytest.fixture
def designer(request):
    """In a module that sets `SHARES_A_TAB`, every test has the same one, which is quicker."""
    if not getattr(request.module, "SHARES_A_TAB", False):
        yield request.getfixturevalue("tabs")()
        return
    tab = request.getfixturevalue("shared_tab")
    tab.errors.clear()
    yield tab
    assert tab.errors == []


@pytest.fixture(scope="package")
def yard(editor):
    """A map with no regions yet, whose picture has a wall down the middle and a roof."""
    level, wall = box(100, 100, 900, 900), LineString([(500, 100), (500, 900)])
    drawing = draw_overhead(level, [level.exterior, wall], [ROOF.exterior], 1000, width=2.5)
    drawing.picture.save(editor.folder / "yard.png")
    return Map(picture=editor.folder / "yard.png", ledges=True, sight=Sight(from_="geometry"))


@pytest.fixture
def opened(editor, designer, request):
    """Saves a board, opens it in the page, and gives its path."""

    def open_(board):
        path = (
            editor.folder
            / "maps"
            / f"{request.node.name[-30:].strip(']').replace('[', '_').replace(' ', '_')}.toml"
        )
        save(board, path)
        designer.open(f"{editor.address}&map=maps/{path.name}")
        return path

    return open_


@pytest.fixture
def screenshot(tmp_path):
    picture = Image.new("RGB", (1000, 600), "#202020")
    ImageDraw.Draw(picture).polygon(list(LEVEL.exterior.coords), "#d9a066")
    picture.save(tmp_path / "level.png")
    return tmp_path / "level.png"
