"""The server as its page meets it: who gets in, what is refused, and that nothing is lost."""

import errno
import io
import json
import os
import re
import socket
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from starlette.testclient import TestClient

from mapkit.api.maps import load, save
from mapkit.editor import uploads
from mapkit.editor.auth import AuthMiddleware
from mapkit.editor.open_maps import OpenMaps
from mapkit.editor.routes import application
from mapkit.model import Expectation, Link, Map
from tests.boards import classed, drawn, real_data

METHODS = "GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "PROPFIND"


class Page:
    def __init__(self, workspace):
        self.app = application(OpenMaps(workspace))
        self.http = TestClient(AuthMiddleware(self.app, "secret", 8000), "http://127.0.0.1:8000")
        self.path = workspace / "maps" / "m.toml"

    def call(self, method, route, *, query=None, **request):
        params = {"token": "secret", "map": "maps/m.toml", **(query or {})}
        return self.http.request(method, f"/api/{route}", params=params, **request)

    def scene(self):
        return self.call("GET", "scene").json()["scene"]

    def do(self, action, version=None, /, **sent):
        return self.told(action, version, **sent)[-1]

    def told(self, action, version=None, /, **sent):
        query = {"version": version or self.scene()["version"]}
        answer = self.call("POST", f"do/{action}", query=query, json=sent)
        return [json.loads(line) for line in answer.text.splitlines()]

    def drop(self, content, name):
        return self.call("POST", "maps/picture", query={"file": name}, content=content)


@pytest.fixture
def page(tmp_path):
    page = Page(tmp_path / "workspace")
    save(drawn("abc"), page.path)
    yield page
    for worker in page.app.state.workers:
        worker.stop()


def png():
    stream = io.BytesIO()
    Image.new("RGB", (30, 20)).save(stream, "PNG")
    return stream.getvalue()


@pytest.mark.parametrize("path", ["/api", "/api/", "/%61pi/maps", "/api/do/undo", "/api/unknown"])
def test_every_data_path_needs_the_token(page, path):
    for query in ("", "?token=", "?token=wrong", "?token=é"):
        assert {page.http.request(m, path + query).status_code for m in METHODS} == {403}


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "site.test:8000"},
        {"Origin": "http://site.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:8001"},
    ],
)
def test_another_host_or_origin_is_refused_even_with_the_token(page, headers):
    assert page.call("GET", "maps").status_code == 200
    assert page.call("GET", "maps", headers=headers).status_code == 403


def test_no_map_or_picture_outside_the_workspace_is_served(page, tmp_path):
    save(drawn("x"), tmp_path / "private.toml")
    (tmp_path / "private.png").write_bytes(png())
    for key in ("../private.toml", "maps/../../private.toml", str(tmp_path / "private.toml")):
        assert "no such map" in page.call("GET", "scene", query={"map": key}).text
    save(replace(drawn("abc"), picture=tmp_path / "private.png"), page.path)
    assert (page.scene()["picture"], page.scene()["size"]) == (None, [300, 100])
    assert "outside the workspace" in page.call("GET", "image/picture").text
    for route in ("print", "ask/sheets", "findings"):
        assert "outside the workspace" in page.call("POST", route).text
    assert "outside the workspace" in page.do("frame", turn=90)["refused"]["cause"]
    assert page.http.get("/%2e%2e/gate.py").status_code == 404


def test_an_upload_keeps_no_folder_of_its_name_and_replaces_no_map(page, tmp_path):
    assert page.drop(png(), "../..\\M.PNG").json() == {"file": "maps/m_2.toml"}
    assert (
        load(page.path.with_name("m_2.toml")).picture == tmp_path / "workspace/source_images/m.png"
    )
    assert len(load(page.path).regions) == 3


def test_an_upload_that_is_too_large_or_no_picture_leaves_nothing(page, monkeypatch):
    assert "not a picture" in page.drop(b"notes", "notes.png").json()["refused"]["cause"]
    monkeypatch.setattr(uploads, "UPLOAD_BYTES", 50)
    assert page.drop(png(), "a.png").status_code == 413
    assert page.drop(iter([png()]), "unmeasured.png").status_code == 413
    assert [path.name for path in page.path.parents[1].glob("[!.]*/*")] == ["m.toml"]


@pytest.mark.parametrize(
    ("action", "sent"),
    [
        ("cut", {"path": "left"}),
        ("cut", {"path": []}),
        ("draw", {"path": [[1e300, 0], [0, 0], [5, 5]]}),
        ("elevation", {"ids": ["a"], "level": 3}),
        ("elevation", {"ids": ["a", "ghost"], "level": 1}),
        ("border", {"between": ["a", "c"], "crossing": "climb"}),
        ("change_id", {"region": "a", "new": "b"}),
        ("printing", {"width": "wide"}),
        ("printing", {"pin": "0mm"}),
        ("levels", {"low": 1, "high": 2}),
        ("spire", {"name": "A1", "present": True}),
        ("outline", {}),
        ("undo", {}),
    ],
)
def test_a_refused_edit_says_why_and_changes_nothing(page, action, sent):
    text, scene = page.path.read_bytes(), page.scene()
    assert page.do(action, **sent)["refused"]["cause"]
    assert (page.path.read_bytes(), page.scene()) == (text, scene)


def test_a_request_that_the_page_would_never_make_has_an_error_status(page):
    assert page.call("POST", "do/explode").status_code == 404
    assert page.call("POST", "do/undo", query={"map": "ghost.toml"}).status_code == 404
    assert page.call("POST", "do/cut", content=b"{").status_code == 400


def test_on_a_full_disk_an_edit_and_an_upload_are_refused_and_nothing_changes(page, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    text, scene = page.path.read_bytes(), page.scene()
    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(uploads, "TemporaryDirectory", full)
    assert "No space" in page.do("elevation", ids=["a"], level=1)["refused"]["cause"]
    assert "No space" in page.drop(png(), "a.png").json()["refused"]["cause"]
    assert (page.path.read_bytes(), page.scene()) == (text, scene)


def test_advice_names_the_pages_tools_and_no_flag_or_key_of_the_file(page):
    save(drawn("abc.d", a={"zones": (1,)}, b={"elevation": 2, "spawn": "attack"}), page.path)
    findings = page.call("POST", "findings").json()["findings"]
    assert {"no-zone", "unreachable"} <= {finding["rule"] for finding in findings}
    advice = [finding["hint"] for finding in findings]
    advice += page.do("derive")["notes"] + page.call("POST", "print").json()["warnings"]
    advice.append(page.do("trace", source="colours", replacing=True)["refused"]["hint"])
    assert [line for line in advice if re.search(r"`|--| = |\[", line)] == []


def test_deriving_with_no_heightmap_asks_for_walls_until_there_is_one(page):
    assert "no walls" in page.do("derive")["notes"][-1]
    page.do("wall", path=[[100, 0], [100, 50]])
    assert "no heightmap" in page.do("derive")["notes"][-1]


def test_an_edit_made_without_seeing_an_outside_change_is_refused(page):
    version = page.scene()["version"]
    page.path.write_bytes(page.path.read_bytes() + b"# Mine\n")
    refused = page.do("elevation", version, ids=["a"], level=1)["refused"]
    assert "changed elsewhere" in refused["cause"]
    page.do("elevation", ids=["a"], level=1)
    assert b"# Mine" in page.path.read_bytes()


def test_an_edit_that_a_text_editor_wrote_over_comes_back_with_undo(page):
    stale = page.path.read_bytes()
    page.do("elevation", ids=["a"], level=1)
    page.path.write_bytes(stale + b"# Mine\n")
    assert "outside" in page.do("undo")["notes"][0]
    assert load(page.path).regions["a"].elevation == 1
    page.do("redo")
    assert page.path.read_bytes() == stale + b"# Mine\n"


def test_a_file_that_is_broken_outside_is_never_written_over(page):
    page.scene()
    page.path.write_bytes(b"format = 1\n<<<<<<< ours\n")
    assert "m.toml:2" in page.scene()["problem"]
    assert "refused" in page.do("elevation", ids=["a"], level=1)
    assert page.path.read_bytes() == b"format = 1\n<<<<<<< ours\n"


def test_borders_links_and_expectations_follow_a_rename_and_go_with_a_deletion(page):
    board = classed(drawn("a.c"), ac="climb")
    save(replace(board, links=(Link(("a", "c")),), expect=(Expectation("c", ("a",)),)), page.path)
    page.do("change_id", region="a", new="region")
    page.do("rename", region="region", name="Łódź yard")
    board = load(page.path)
    assert [entry.between for entry in (*board.borders, *board.links)] == [("c", "łódź_yard")] * 2
    assert board.expect == (Expectation("c", ("łódź_yard",)),)
    page.do("delete", ids=["łódź_yard"])
    board = load(page.path)
    assert (list(board.regions), board.borders, board.links, board.expect) == (["c"], (), (), ())


def test_an_id_that_somebody_chose_outlives_a_rename(page):
    page.do("rename", region="a", name="Alley")
    page.do("rename", region="a", name="Back lot")
    assert load(page.path).regions["a"].name == "Back lot"


def test_an_id_that_tracing_gave_follows_the_name(page):
    page.do("change_id", region="a", new="r08")
    page.do("rename", region="r08", name="Shed")
    assert "shed" in load(page.path).regions


def test_a_flip_outranks_painted_zones_and_says_so(page):
    page.do("zone", ids=["a", "b", "c"], number=1, present=True)
    assert "locked zones" in page.do("flip", between=["a", "c"])["notes"][0]
    assert page.call("POST", "ask/sight", json={"region": "a"}).json()["sees"] == ["b"]


def test_zones_are_renumbered_to_the_fewest_and_a_limit_is_set_and_lifted(page):
    save(drawn("abc", a={"zones": (1, 2)}, b={"zones": (1, 3)}, c={"zones": (2, 3)}), page.path)
    page.do("derive_zones", repack=True)
    assert list(load(page.path).zones.values()) == [["a", "b", "c"]]
    for typed, limit in (("4", 4), (0, None)):
        page.do("derive_zones", max_per_region=typed)
        assert load(page.path).sight.max_per_region == limit


def test_the_answer_to_an_edit_holds_only_what_changed(page):
    drawn, saved = (part["patch"] for part in page.told("elevation", ids=["b"], level=1))
    assert (list(drawn["regions"]), drawn["borders"]) == (["b"], {})
    assert (saved["regions"], saved["undo"]) == ({}, "the elevation")


def test_a_relief_traced_from_a_heightmap_is_not_named_before_it_can_be_fetched(page):
    save(Map(), page.path)
    steps = io.BytesIO()
    Image.fromarray(np.repeat([[10, 100, 200]], 40, 1).repeat(40, 0).astype("u1")).save(
        steps, "PNG"
    )
    query = {"version": page.scene()["version"], "file": "steps.png"}
    page.call("POST", "upload/heightmap", query=query, content=steps.getvalue())
    (only,) = page.told("trace", source="heightmap", count=3)
    assert [region["elevation"] for region in only["patch"]["regions"].values()] == [0, 1, 2]
    assert page.call("GET", "image/picture").headers["content-type"].startswith("image/")


def test_all_eight_exif_orientations_show_the_same_upright_picture(page):
    shown = []
    for number in range(1, 9):
        file = real_data("exif", f"Landscape_{number}.jpg")
        query = {"map": page.drop(file.read_bytes(), file.name).json()["file"]}
        assert page.call("GET", "scene", query=query).json()["scene"]["size"] == [1800, 1200]
        picture = Image.open(io.BytesIO(page.call("GET", "image/picture", query=query).content))
        shown.append(np.asarray(picture.resize((18, 12)), float))
    assert max(np.abs(picture - shown[0]).mean() for picture in shown) < 3


def test_a_missing_map_or_a_port_in_use_is_a_clear_error(run):
    assert "no such map" in run("edit", "ghost", "--no-browser", status=2).stderr
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}" in run("edit", "--port", port, "--no-browser", status=2).stderr
