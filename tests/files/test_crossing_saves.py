"""Saves that meet: each other, a program that reads the map, and what a killed one left."""

import os
import threading
import time
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice, product
from pathlib import Path

import pytest
from PIL import Image

from mapkit.api.maps import load, save, undo_map
from mapkit.edits.regions import change_region
from mapkit.errors import MapkitError
from mapkit.files import disk, history
from mapkit.files.document import Document
from tests.boards import drawn

# Every step at which a save touches the disk, with the count of calls that comes before it.
STEPS = [
    (history, "_entries", 0),
    (history, "write_bytes", 0),
    (os, "fsync", 0),
    (Path, "replace", 0),
    (disk, "_clear_stale_scratch", 0),
    (os, "fsync", 1),
    (history, "read_bytes", 0),
    (Path, "replace", 1),
    (disk, "_clear_stale_scratch", 1),
]


def cross(monkeypatch, step, first, second):
    """Hold `first` before a step, and let `second` get as far as it can. Give who succeeded."""
    owner, name, skipped = step
    real, succeeded, calls = getattr(owner, name), [], []

    def attempt(job):
        with suppress(MapkitError):
            job()
            succeeded.append(job)

    stopped, sleep = threading.Event(), time.sleep  # It has ended, or it waits for the lock.
    other = threading.Thread(target=lambda: (attempt(second), stopped.set()))

    def held(*values):
        if threading.current_thread() is not other:
            calls.append(name)
            if len(calls) == skipped + 1:
                other.start()
                assert stopped.wait(30)
        return real(*values)

    with monkeypatch.context() as patch:
        patch.setattr(owner, name, held)
        patch.setattr(time, "sleep", lambda seconds: (stopped.set(), sleep(seconds)))
        attempt(first)
        other.join()  # This fails if the step was never reached.
    return succeeded


def naming(path, id_, name):
    """An edit that has read the map, and has yet to save."""
    document = Document.open(path)
    changed = document.changed(change_region(document.board, id_, name=name))
    return lambda: changed.save()


def test_200_pairs_of_saves_that_cross_lose_no_edit_and_no_undo_entry(workspace, monkeypatch):
    path = workspace / "maps/m.toml"
    save(drawn("abc"), path)
    first = path.read_bytes()
    naming(path, "c", "Earlier")()
    for number, (step, order) in enumerate(islice(cycle(product(STEPS, ["ab", "ba"])), 200)):
        before, name = path.read_bytes(), f"N{number}"
        jobs = {naming(path, id_, name): id_ for id_ in order}
        done = {jobs[job] for job in cross(monkeypatch, step, *jobs)}
        assert {r.id for r in load(path).regions.values() if r.name == name} == done, step
        assert len(done) == 1  # The other was told to try again.
        undo_map(path)
        assert path.read_bytes() == before, step
    undo_map(path)
    assert path.read_bytes() == first


@pytest.mark.parametrize("step", STEPS, ids=lambda step: f"{step[1]}-{step[2]}")
def test_an_undo_that_crosses_a_save_takes_back_that_save_alone(workspace, monkeypatch, step):
    path = workspace / "maps/m.toml"
    save(drawn("ab"), path)
    naming(path, "a", "First")()
    assert len(cross(monkeypatch, step, naming(path, "b", "Second"), lambda: undo_map(path))) == 2
    assert [region.name for region in load(path).regions.values()] == ["First", None]


def test_a_replace_that_a_reader_blocks_is_tried_again(workspace, monkeypatch):
    real, refusals = Path.replace, [PermissionError(13, "Access is denied")] * 3

    def blocked(scratch, target):
        if refusals:
            raise refusals.pop()
        return real(scratch, target)

    monkeypatch.setattr(Path, "replace", blocked)
    disk.write_bytes(workspace / "a", b"new")
    assert (workspace / "a").read_bytes() == b"new"


def test_a_save_clears_only_old_scratch_files_of_our_own(workspace):
    names = [".0123456789ab.tmp", ".ba9876543210.tmp", ".notes.tmp"]
    for name, age in zip(names, (86400, 5, 86400), strict=True):
        (workspace / "maps" / name).touch()
        os.utime(workspace / "maps" / name, (time.time() - age,) * 2)
    save(drawn("ab"), "m")
    assert sorted(path.name for path in workspace.glob("maps/.*")) == names[1:]


def test_a_comment_outlives_its_key_though_a_new_name_has_a_hash(workspace):
    path = workspace / "maps/m.toml"
    save(drawn("ab", a={"elevation": 1}), path)
    path.write_text(path.read_text().replace("[regions.a]", "[regions.a]  # ask Level Design"))
    board = change_region(load(path), "b", name="Dock #1")
    save(replace(board, regions={"b": board.regions["b"]}), path)
    assert "# ask Level Design" in path.read_text()


@pytest.mark.parametrize("linked", ["maps/m.toml", "maps"])
def test_a_linked_map_takes_its_paths_and_history_from_where_it_is(run, workspace, linked):
    Image.new("RGB", (200, 100)).save("shot.png")
    run("import", "picture", "real/maps/m.toml", "shot.png")
    (workspace / "view" / linked).parent.mkdir(parents=True)
    (workspace / "view" / linked).symlink_to(workspace / "real" / linked)
    board = load("view/maps/m.toml")
    assert board.picture == workspace / "real/source_images/shot.png"
    save(replace(board, name="New"), "view/maps/m.toml")
    assert '"../source_images/shot.png"' in (workspace / "real/maps/m.toml").read_text()
    undo_map("real/maps/m.toml")
    assert load("view/maps/m.toml").name is None
