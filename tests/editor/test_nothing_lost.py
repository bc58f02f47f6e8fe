"""Through the server: an edit takes nothing that it was not asked to."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from mapkit.api.maps import load, save
from tests.boards import drawn
from tests.editor.test_server import Page


@pytest.fixture
def server(tmp_path):
    server = Page(tmp_path / "workspace")
    server.path.parent.mkdir(parents=True)
    yield server
    for worker in server.app.state.workers:
        worker.stop()


def test_a_merge_that_takes_the_smaller_name_keeps_the_larger_id(server):
    save(drawn("aab", b={"name": "Diner"}), server.path)
    server.do("merge", ids=["a", "b"])
    assert {id_: r.name for id_, r in load(server.path).regions.items()} == {"a": "Diner"}


@pytest.fixture
def turned(server):
    picture = server.path.parent.parent / "source_images" / "level.png"
    picture.parent.mkdir()
    Image.new("RGB", (300, 100), "white").save(picture)
    save(replace(drawn("abc"), picture=picture), server.path)
    server.do("frame", turn=20)
    return load(server.path).picture


def test_a_text_editor_that_saves_an_older_turn_gets_its_picture_back(server, turned):
    text, picture = server.path.read_bytes(), turned.read_bytes()
    server.do("frame", turn=10)
    assert not turned.exists()
    server.path.write_bytes(text)
    server.scene()
    assert turned.read_bytes() == picture


def test_paint_on_a_turned_picture_outlasts_the_next_turn(server, turned):
    with Image.open(turned) as image:
        size = image.size
    Image.new("RGB", size, "red").save(turned)
    painted = turned.read_bytes()
    server.do("frame", turn=10)
    assert turned.read_bytes() == painted
    with Image.open(load(server.path).picture) as image:
        pixels = np.asarray(image.convert("RGB"))
    assert pixels[pixels.shape[0] // 2, pixels.shape[1] // 2].tolist() == [255, 0, 0]


@pytest.mark.parametrize("files", [["Mesa"], ["mesa", "mesa_2"]])
def test_a_new_title_leaves_a_file_that_is_named_for_it_already(server, files):
    for file in files:
        save(drawn("ab"), server.path.with_name(f"{file}.toml"))
    sent = {"file": f"maps/{files[-1]}.toml", "name": "MESA"}
    assert server.call("POST", "maps/rename", json=sent).json()["file"] == sent["file"]
    assert load(server.path.with_name(f"{files[-1]}.toml")).name == "MESA"


@pytest.mark.parametrize("how", [{"repack": True}, {"max_zones": 5}, {"max_per_region": 2}])
def test_a_budget_derives_everything_unless_only_zones_are_asked_for(server, how):
    save(replace(drawn("ab", a={"elevation": 1}), ledges=True), server.path)
    assert "refused" not in server.do("derive_zones", **how)
    assert load(server.path).zones and not load(server.path).borders
    server.do("derive")
    assert [border.crossing.value for border in load(server.path).borders] == ["climb"]
