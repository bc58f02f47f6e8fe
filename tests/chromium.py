"""Finding and starting a real browser."""

import os
import shutil
from pathlib import Path

# Without these, Chromium calls home as it starts.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


def find_chromium(playwright):
    """The one in MAPKIT_CHROMIUM, else one on PATH, else Playwright's own, else None."""
    names = ("chromium", "chromium-browser", "google-chrome", "chrome")
    own = Path(playwright.chromium.executable_path)
    found = [os.environ.get("MAPKIT_CHROMIUM"), *map(shutil.which, names), own.exists() and own]
    return next(filter(None, found), None)


def new_page(browser):
    # Without a graphics card, each frame of an animation is drawn by the processor.
    return browser.new_page(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET)
