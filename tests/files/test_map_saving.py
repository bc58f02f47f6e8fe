import errno
import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import Polygon

from mapkit.api.maps import load, save
from mapkit.edits.borders import set_crossings, set_link
from mapkit.edits.hexes import set_spire
from mapkit.edits.regions import change_region, delete_regions, put_regions, rename_region
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.model import Crossing, Print, Region, Sight
from tests.boards import ROOT

TEXT = """\
# The gulch.
format = 1   # keep
links = [{ between = ["a", "c"] }]  # inline

[regions.a]  # the yard
shape = 'POLYGON((0 0,100 0,100 100,0 100,0 0))'
elevation   = 1  # measured
zones = ["4", 7]

# The roof.
[regions.b]
shape = "POLYGON ((100 0, 200 0, 200 100, 100 100, 100 0))"

# A ledge.
[[borders]]
between = ["b", "a"]
crossing = "Blue"  # for now

[regions.c]
shape = "POLYGON ((0 100, 200 100, 200 200, 0 200, 0 100))"
"""


@pytest.fixture
def path(workspace):
    (workspace / "maps" / "m.toml").write_bytes(TEXT.encode())
    return workspace / "maps" / "m.toml"


def raise_a(path, elevation=2):
    save(change_region(load(path), "a", elevation=elevation), path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_only_the_changed_line_changes(path, encoding, ending):
    text = TEXT.replace("\n", ending)
    path.write_bytes(text.encode(encoding))
    raise_a(path, 0)
    assert path.read_bytes() == text.replace("= 1  # measured", "= 0  # measured").encode(encoding)


def test_a_renamed_region_keeps_its_place_and_its_comments(path):
    save(rename_region(load(path), "b", "roof"), path)
    assert "# The roof.\n[regions.roof]\n" in path.read_text()
    assert list(load(path).regions) == ["a", "roof", "c"]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_new_settings_go_above_the_regions_and_move_nothing(path, ending):
    text = TEXT.replace("[regions.a]", "# West.\n[regions.a]")
    path.write_bytes(text.replace("\n", ending).encode())
    save(replace(load(path), print=Print(width=800)), path)
    save(replace(load(path), sight=Sight(eye=2)), path)
    expected = text.replace("# West.", '[sight]\neye = 2\n\n[print]\nwidth = "800mm"\n\n# West.')
    assert path.read_bytes().decode() == expected.replace("\n", ending)


def test_a_read_only_map_is_not_replaced(path):
    path.chmod(0o444)
    with pytest.raises(MapkitError, match="read-only"):
        raise_a(path)
    assert path.read_text() == TEXT


def edit(board, kind, i, j, word):
    ids = list(board.regions)
    a, b = ids[i % len(ids)], ids[j % len(ids)]
    triangle = Polygon([(i / 3, j), (i + 0.1, j + 50), (1e-7, 70)])
    edits = [
        lambda: change_region(board, a, name=word, elevation=j % 3, zones=tuple(range(j % 4))),
        lambda: put_regions(board, [Region(word, triangle)]),
        lambda: board if word in ids else rename_region(board, a, word),
        lambda: board if a == b else delete_regions(board, [a]),
        lambda: board if a == b else set_crossings(board, {(a, b): list(Crossing)[j % 3]}),
        lambda: board if a == b else set_link(board, a, b, [None, *Crossing][j % 4]),
        lambda: replace(board, credit=word, sight=replace(board.sight, eye=j % 2 or None)),
    ]
    return edits[kind]()


SMALL = st.integers(0, 11)
EDITS = st.lists(st.tuples(st.integers(0, 6), SMALL, SMALL, st.text(max_size=5)), max_size=8)


@given(EDITS, st.sampled_from(["\n", "\r\n"]))
def test_any_edits_read_back_the_same_and_lose_no_comment(edits, ending):
    document = Document.parse(ROOT / "m.toml", TEXT.replace("\n", ending).encode())
    for step in edits:
        board = edit(document.board, *step)
        document = document.changed(board)
        assert document.board == board
        assert list(document.board.regions) == list(board.regions)
    assert all(comment in document.text for comment in re.findall("#.*", TEXT))
    assert document.text.count(ending) == document.text.count("\n")


@pytest.mark.parametrize("name", ["map_format_1", "hex_format_1"])
def test_every_key_is_written_to_a_new_file(workspace, name):
    board = load(ROOT / "tests" / "frozen" / f"{name}.toml")
    save(board, "copy")
    assert load(workspace / "maps" / "copy.toml") == board


def test_a_hex_typed_in_lower_case_is_edited_in_place(path):
    path.write_text('format = 1\n[hex]\nradius = 1\n[regions.b2]\nspawn = "x"\n')
    save(change_region(load(path), "B2", elevation=1), path)
    assert path.read_text().endswith('[regions.b2]\nspawn = "x"\nelevation = 1\n')
    save(set_spire(load(path), "B2", True), path)
    assert path.read_text().endswith('covered = ["B2"]\n[regions.b2]\nspawn = "x"\nelevation = 1\n')


def test_a_map_that_could_not_be_read_back_is_not_saved(path):
    with pytest.raises(MapkitError, match="0, 1 or 2"):
        raise_a(path, 5)
    assert path.read_text() == TEXT


def test_a_change_made_elsewhere_is_not_overwritten(path):
    document = Document.open(path)
    path.write_text(TEXT + "# mine\n")
    with pytest.raises(MapkitError, match="changed since"):
        document.save(change_region(document.board, "a", elevation=2))
    assert path.read_text() == TEXT + "# mine\n"


def test_a_change_made_while_the_disk_is_busy_is_not_overwritten(path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: path.write_text(TEXT + "# mine\n"))
    with pytest.raises(MapkitError, match="changed since"):
        raise_a(path)
    assert path.read_text() == TEXT + "# mine\n"


@pytest.mark.parametrize("writes_that_fit", [0, 1, 2])
def test_a_full_disk_leaves_the_old_file_whole(path, monkeypatch, writes_that_fit):
    room = iter(range(writes_that_fit))

    def sync(_):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", sync)
    with pytest.raises(MapkitError, match="No space left"):
        raise_a(path)
    assert path.read_text() == TEXT
    assert list(path.parent.iterdir()) == [path]


def test_a_process_killed_in_mid_save_leaves_the_old_file_and_its_undo(path, run):
    raise_a(path, 2)
    before = path.read_bytes()
    script = (
        "import dataclasses, os, mapkit; calls = [None]\n"
        "os.fsync = lambda _: calls.pop() if calls else os._exit(9)\n"
        "mapkit.save(dataclasses.replace(mapkit.load('m'), name='new'), 'm')"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert path.read_bytes() == before
    run("undo", "m")
    assert path.read_text() == TEXT


def test_undo_goes_back_one_rewrite_at_a_time(path, run):
    raise_a(path, 2)
    first = path.read_bytes()
    save(delete_regions(load(path), "b"), path)
    run("undo", "m")
    assert path.read_bytes() == first
    run("undo", "m")
    assert path.read_text() == TEXT
    assert "nothing to undo" in run("undo", "m", status=2).stderr


def test_undo_refuses_if_the_file_has_changed_since(path, run):
    raise_a(path)
    path.write_text(path.read_text() + "# mine\n")
    assert "changed since" in run("undo", "m", status=2).stderr
    assert path.read_text().endswith("# mine\n")
