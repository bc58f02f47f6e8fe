"""One pass from a screenshot to a PDF in a stock Firefox, which Playwright cannot drive."""

import json
import os
import shutil
import subprocess
import time

import pypdfium2
import pytest
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

from mapkit.api.maps import load
from mapkit.model import Crossing
from tests.editor.driving import TO_SCREEN

LONGEST_WAIT = 180


def until(found):
    deadline = time.monotonic() + LONGEST_WAIT
    while not (result := found()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Firefox:
    """Real pointer and key events, at points given in picture pixels."""

    def __init__(self, driver):
        self.driver = driver

    def find(self, selector):
        return until(lambda: self.driver.find_elements("css selector", selector))[0]

    def settle(self):
        self.find("#status[data-word=Saved]")

    def button(self, name):
        self.find(f'button[data-name="{name}"]').click()

    def type(self, *texts):
        for text in texts:
            self.driver.actions.sequence("key", "keys").send_keys(text).perform()
            self.settle()

    def point(self, start, *points, clicks=1):
        """Click, or drag if there are further points."""
        script = f"return ({TO_SCREEN})(arguments[0])"
        first, *rest = (
            [*map(round, self.driver.execute_script(script, [p]))] for p in (start, *points)
        )
        mouse = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        mouse.pointer_move(*first)
        for _ in range(clicks):
            mouse.pointer_down()
            for spot in rest:
                mouse.pointer_move(*spot, duration=50)
            mouse.pointer_up()
        mouse.perform()
        self.settle()


@pytest.fixture
def firefox(tmp_path):
    names = (os.environ.get("MAPKIT_FIREFOX"), shutil.which("firefox-esr"), shutil.which("firefox"))
    if not (program := next(filter(None, names), None)):
        why = "no Firefox: put it on PATH, or set MAPKIT_FIREFOX"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
    preferences = {
        "marionette.port": 0,
        "network.dns.disabled": True,  # Or it calls home as it starts.
        "ui.prefersReducedMotion": 1,
        "browser.download.folderList": 2,
        "browser.download.dir": str(tmp_path / "downloads"),
        "browser.download.alwaysOpenPanel": False,
        "pdfjs.disabled": True,
    }
    profile = tmp_path / "profile"
    for folder in (profile, tmp_path / "downloads"):
        folder.mkdir()
    lines = (f"user_pref({json.dumps(k)}, {json.dumps(v)});\n" for k, v in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env=os.environ | {"HOME": str(tmp_path)}) as process:
        try:
            said = profile / "MarionetteActivePort"
            port = until(lambda: said.exists() and said.read_text().strip())
            driver = Marionette(port=int(port))
            driver.start_session({"strictFileInteractability": False}, timeout=LONGEST_WAIT)
            driver.set_window_rect(width=1280, height=800)
            yield Firefox(driver)
            driver.delete_session()
        finally:
            process.terminate()


def test_a_screenshot_becomes_a_pdf_in_firefox(editor, firefox, screenshot, tmp_path):
    firefox.driver.navigate(editor.address)
    firefox.button("Choose a file…")
    firefox.find("input[type=file]").send_keys(str(screenshot))
    firefox.find("dialog[open]")
    firefox.type("Fox run" + Keys.ENTER)
    firefox.point((50, 50), (500, 300), (950, 550))
    firefox.type(Keys.ENTER, "o")
    firefox.find('#board[data-tool="knife"]')
    firefox.point((300, 20), (300, 150), (300, 300))
    firefox.type("2")
    firefox.point((650, 250))
    firefox.type("b")
    firefox.point((300, 150))
    firefox.type("v")
    firefox.point((650, 250), clicks=2)
    firefox.type("High roof" + Keys.ENTER, Keys.ESCAPE, "d", "r")
    firefox.find("#layer-counters .sheet")
    firefox.button("Make the PDF")

    board = load(editor.folder / "maps" / "fox_run.toml")
    roof, street = board.regions.values()
    assert (roof.name, roof.elevation, street.elevation) == ("High roof", 2, 0)
    assert roof.shape.bounds == pytest.approx((300, 50, 850, 450), abs=5)
    # The ledge made the border blue, and the click made it red.
    assert [border.crossing for border in board.borders] == [Crossing.BLOCKED]
    assert roof.zones == street.zones != ()
    kept, sent = editor.folder / "output" / "fox_run.pdf", tmp_path / "downloads" / "fox_run.pdf"
    until(lambda: sent.exists() and sent.read_bytes() == kept.read_bytes())
    pages = pypdfium2.PdfDocument(sent.read_bytes())
    assert "High roof" in " ".join(page.get_textpage().get_text_bounded() for page in pages)
