"""The editor and `mapkit undo` share one history, and neither leaves the workspace by a link."""

import os
import shutil
import threading
import time

import pytest

from mapkit import MapkitError, load, save, undo_map
from mapkit.editor.actions import perform
from mapkit.editor.open_maps import OpenMaps
from mapkit.editor.session import Session
from mapkit.edits.regions import change_region
from mapkit.files import history
from tests.boards import drawn


class Tab:
    def __init__(self, workspace):
        self.path = workspace / "maps" / "m.toml"
        if not self.path.exists():
            save(drawn("abc"), self.path)
        self.session = Session(self.path, workspace)

    def scene(self):
        return self.session.look()["scene"]

    def do(self, name, **sent):
        return perform(self.session, self.scene()["version"], name, sent)

    def lift(self, *ids):
        for id_ in ids:
            self.do("elevation", ids=[id_], level=1)

    def lifted(self):
        return "".join(r.id for r in load(self.path).regions.values() if r.elevation)


@pytest.fixture
def tab(workspace):
    return Tab(workspace)


def test_the_command_goes_one_step_further_back_than_the_editor_did(tab):
    tab.lift(*"abc")
    tab.do("undo")
    undo_map(tab.path)
    assert tab.lifted() == "a"


def test_the_command_takes_a_renaming_back_and_the_editor_follows(tab):
    tab.lift("a")
    renamed = tab.path.with_name("mesa.toml")
    tab.session.rename(renamed, "Mesa")
    assert undo_map(renamed) == tab.path
    assert (load(tab.path).name, renamed.exists()) == (None, False)
    tab.do("redo")
    assert (load(renamed).name, tab.path.exists()) == ("Mesa", False)
    undo_map(undo_map(renamed))
    assert tab.lifted() == ""
    assert tab.scene()["problem"] is None


def test_a_renaming_is_not_taken_back_onto_another_map(tab):
    renamed = tab.path.with_name("mesa.toml")
    tab.session.rename(renamed, "Mesa")
    save(drawn("xy"), tab.path)
    assert undo_map(renamed) == renamed
    assert list(load(tab.path).regions) == ["x", "y"]


def test_a_tab_does_not_move_to_another_map_that_took_its_earlier_name(tab, workspace):
    old, draft = (tab.path.with_name(name) for name in ("old.toml", "draft.toml"))
    tab.session.rename(old, "Old")
    save(drawn("xy"), draft)
    Session(draft, workspace).rename(tab.path, "M")
    old.unlink()
    assert tab.scene()["gone"]


def test_the_editor_goes_one_step_further_back_than_the_command_did(tab):
    tab.lift(*"abc")
    undo_map(tab.path)
    tab.do("undo")
    assert tab.lifted() == "a"
    tab.do("redo")
    tab.do("redo")
    assert tab.lifted() == "abc"


def test_a_commands_change_and_a_text_editors_are_one_step_each(tab):
    tab.lift("a")
    save(change_region(load(tab.path), "b", elevation=1), tab.path)
    tab.scene()
    tab.path.write_text(tab.path.read_text() + "elevation = 1\n")
    seen = []
    while tab.scene()["undo"]:
        seen.append(tab.lifted())
        tab.do("undo")
    assert [*seen, tab.lifted()] == ["abc", "ab", "a", ""]


def test_steps_and_their_titles_outlast_the_editor(tab, workspace):
    tab.lift("a")
    assert Tab(workspace).scene()["undo"] == "the elevation"


def test_a_new_map_has_none_of_a_deleted_maps_history(tab, workspace):
    tab.lift("a")
    board = load(tab.path)
    tab.path.unlink()
    save(board, tab.path)
    assert Tab(workspace).scene()["undo"] is None


needs_links = pytest.mark.skipif(os.name != "posix", reason="it makes links and odd names")


@needs_links
def test_no_history_is_written_through_a_link(tab, workspace, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside")
    shutil.rmtree(workspace / ".mapkit")
    (workspace / ".mapkit").symlink_to(outside)
    with pytest.raises(MapkitError, match="outside the workspace"):
        tab.lift("a")
    tab.path.write_text(tab.path.read_text() + "# Mine\n")
    tab.scene()
    assert (list(outside.iterdir()), tab.lifted()) == ([], "")


@needs_links
def test_an_open_map_that_becomes_a_link_is_neither_read_nor_written(tab, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "other.toml"
    save(drawn("az"), outside)
    text = outside.read_bytes()
    tab.path.unlink()
    tab.path.symlink_to(outside)
    assert "z" not in tab.scene()["regions"]
    with pytest.raises(MapkitError):
        tab.lift("a")
    assert outside.read_bytes() == text


@needs_links
def test_a_file_name_that_is_not_utf8_is_listed_and_opens(workspace):
    save(drawn("a"), workspace / "maps" / os.fsdecode(b"caf\xe9.toml"))
    maps = OpenMaps(workspace)
    (row,) = maps.listing()
    assert (row["file"] + row["title"]).encode().startswith(b"maps/caf")
    assert maps.session(row["file"]).look()["scene"]["title"].encode().startswith(b"caf")


@pytest.mark.parametrize("name", ["aux", "CON", "Com1", "nul"])
def test_a_name_that_windows_reserves_is_refused(workspace, name):
    with pytest.raises(MapkitError, match="Windows"):
        OpenMaps(workspace).new_path(name)


@pytest.mark.parametrize("then", ["a command", "a text editor"])
def test_redo_is_not_offered_over_work_that_followed_the_commands_undo(tab, then):
    tab.lift("a")
    undo_map(tab.path)
    if then == "a command":
        save(change_region(load(tab.path), "c", elevation=1), tab.path)
    else:
        tab.path.write_text(tab.path.read_text() + "elevation = 1\n")
    assert tab.scene()["redo"] is None
    with pytest.raises(MapkitError, match="nothing to redo"):
        tab.do("redo")
    assert tab.lifted() == "c"


def test_a_look_in_the_middle_of_the_commands_undo_adds_no_step(tab, monkeypatch):
    tab.lift(*"ab")
    looking, write, sleep = threading.Thread(target=tab.scene), history.write_bytes, time.sleep
    waits = threading.Event()

    def write_then_look(path, content):
        write(path, content)
        if path == tab.path:  # The old text is back, and its entry is not yet removed.
            looking.start()
            assert waits.wait(30)

    with monkeypatch.context() as patch:
        patch.setattr(history, "write_bytes", write_then_look)
        patch.setattr(time, "sleep", lambda seconds: (waits.set(), sleep(seconds)))
        undo_map(tab.path)
        looking.join()
    undo_map(tab.path)
    assert tab.lifted() == ""
