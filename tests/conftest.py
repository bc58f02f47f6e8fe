import os
import signal

import pytest
from click.testing import CliRunner
from hypothesis import is_hypothesis_test, settings
from playwright.sync_api import sync_playwright

from mapkit.cli.main import mapkit
from tests.chromium import find_chromium, launch

# A shell's background job ignores Ctrl+C, and so would the commands that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.register_profile("fresh", deadline=None, max_examples=300, database=None, print_blob=True)
settings.load_profile("fresh" if os.environ.get("MAPKIT_SEED") else "quick")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """`make fuzz` runs the tests that draw their inputs at random, and only those."""
    for item in items:
        if "fuzz_seed" in item.fixturenames or is_hypothesis_test(item.function):
            item.add_marker("fuzz")


@pytest.fixture
def fuzz_seed():
    """0, except under `make fuzz`."""
    return int(os.environ.get("MAPKIT_SEED", "0"))


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """An empty workspace, which is also the current folder."""
    (tmp_path / "maps").mkdir()
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def run(workspace):
    """Run a mapkit command in the workspace, and check its exit status."""

    def invoke(*words, status=0):
        result = CliRunner().invoke(mapkit, [str(word) for word in words], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="module")
def browser():
    """A process can hold only one Playwright at a time, so every test takes this one."""
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            why = "no Chromium: put it on PATH, set MAPKIT_CHROMIUM, or run `playwright install`"
            (pytest.fail if os.environ.get("CI") else pytest.skip)(why)
        yield launch(playwright)
