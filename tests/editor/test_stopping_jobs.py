"""Slow work shows how far it is, and can be stopped with nothing changed."""

import shutil
import threading
import time
from contextlib import suppress
from contextvars import copy_context
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from mapkit.api import arenas, level3d, render, trace
from mapkit.api.maps import load, save
from mapkit.editor import jobs
from mapkit.editor.actions import evidence, perform
from mapkit.editor.server import Editor
from mapkit.editor.session import Session
from mapkit.files.document import Document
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


def test_a_level_that_is_stopped_while_its_last_storey_is_drawn_leaves_no_file(
    workspace, monkeypatch
):
    draw, drawn_so_far = level3d.draw_storey, []
    monkeypatch.setattr(level3d, "draw_storey", lambda *a: drawn_so_far.append(a) or draw(*a))

    def progress(*_):
        if len(drawn_so_far) == 2:
            raise jobs.Stopped

    before = set(workspace.rglob("*"))
    with pytest.raises(jobs.Stopped):
        level = ROOT / "levels" / "freight_yard.glb"
        level3d.import_level(workspace / "maps" / "m.toml", level, progress=progress)
    assert set(workspace.rglob("*")) == before


@pytest.mark.parametrize(("slow", "maps"), [("choose_arena", 1), ("Document", 2)])
def test_arenas_are_split_wholly_or_not_at_all(workspace, monkeypatch, slow, maps):
    """Stop is pressed while the arenas are found, or once their files are being written."""
    path, job = workspace / "maps" / "m.toml", jobs._Job()
    save(drawn("ab"), path)
    monkeypatch.setattr(arenas, "find_arenas", lambda _: [(50, 50), (150, 50)])
    monkeypatch.setattr(arenas, "add_clues", lambda b, clues, **_: [replace(b, clues=(*clues,))])
    owner, name = (Document, "open_or_new") if slow == "Document" else (arenas, slow)
    real = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a: setattr(job, "is_stopped", True) or real(*a))
    session, request = Session(path, workspace), copy_context()
    request.run(jobs._current.set, job)
    with suppress(jobs.Stopped):
        request.run(perform, session, session.look()["scene"]["version"], "split_arenas", {})
    assert [len(load(file).clues) for file in path.parent.iterdir()] == [maps - 1] * maps
