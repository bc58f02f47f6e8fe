"""Slow work shows how far it is, and can be stopped with nothing changed."""

import shutil
import threading
import time
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from mapkit.api import level3d, render, trace
from mapkit.api.maps import save
from mapkit.editor.actions import evidence
from mapkit.editor.server import Editor
from tests.boards import ROOT, drawn


@pytest.fixture
def served(workspace, screenshot, designer):
    """An editor in this process, where a job can be made to take for ever."""
    path = workspace / "maps" / "m.toml"
    save(replace(drawn("ab"), picture=workspace / shutil.copy(screenshot, "still.png")), path)
    editor = Editor(path)
    thread = threading.Thread(target=editor.serve)
    thread.start()
    yield path, editor.address
    designer.page.goto("about:blank")
    editor._server.should_exit = True
    thread.join()


def endless(*_, progress, **__):
    for _ in range(2400):
        progress("Grinding", 1, 4)
        time.sleep(0.05)


def stop(designer):
    bar = designer.page.get_by_role("progressbar", name="Grinding")
    expect(bar).to_have_js_property("position", 0.25)
    designer.button("Stop")
    expect(designer.page.locator(".toast.refusal")).to_contain_text("Stopped")
    expect(bar).to_have_count(0)


def test_each_slow_job_shows_its_progress_and_stops(designer, served, monkeypatch):
    path, address = served
    before, level = path.read_bytes(), ROOT / "levels" / "freight_yard.glb"
    monkeypatch.setattr(evidence, "derive_map", endless)
    monkeypatch.setattr(trace, "trace_map", endless)
    monkeypatch.setattr(render, "render_map", endless)
    monkeypatch.setattr(level3d, "import_level", endless)
    designer.open(address)
    designer.is_patient = False
    designer.press("d", "1")
    designer.click((50, 50))  # This was meant for the derived board, so it goes too.
    stop(designer)
    designer.tool("Auto-trace")
    designer.button("Replace all 2 regions")
    stop(designer)
    designer.tool("Print")
    designer.button("Make the PDF")
    stop(designer)
    designer.drop(level)
    designer.button("Import")
    stop(designer)
    assert path.read_bytes() == before
    designer.page.goto(address.partition("&map")[0])
    designer.choose("Choose a file…", level)
    designer.button("Create")
    stop(designer)
    assert list(path.parent.iterdir()) == [path]


def test_a_job_that_is_stopped_in_its_last_step_is_not_saved(designer, served, monkeypatch):
    (path, address), derive_map, go = served, evidence.derive_map, threading.Event()
    before = path.read_bytes()
    monkeypatch.setattr(evidence, "derive_map", lambda map_, **_: go.wait(120) and derive_map(map_))
    designer.open(address)
    designer.button("Derive")
    with designer.page.expect_response(
        lambda reply: "progress" in reply.url and reply.request.method == "POST"
    ):
        designer.button("Stop")
    go.set()
    expect(designer.page.locator(".toast.refusal")).to_contain_text("Stopped")
    assert path.read_bytes() == before
