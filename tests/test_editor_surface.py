"""The editor's routes, their arguments and their answers' keys, which programs may rely on.

Nothing in frozen/editor_routes.txt may ever change or go. Add to it with UPDATE_SURFACE=1.
"""

import inspect
import io
import json
import os

from PIL import Image
from starlette.testclient import TestClient

import mapkit
from mapkit.editor.actions.registry import _ACTIONS
from mapkit.editor.open_maps import OpenMaps
from mapkit.editor.questions import QUESTIONS
from mapkit.editor.routes import _IMAGES, _UPLOADS, application
from tests.boards import ROOT, drawn

FROZEN = ROOT / "tests" / "frozen" / "editor_routes.txt"
CALLS = [
    ("GET", "maps", None),
    ("GET", "scene", None),
    ("POST", "findings", {}),
    ("POST", "ask/sight", {"region": "a"}),
    ("POST", "ask/play", {"region": "a", "climber": False, "move": 1, "reach": 2}),
    ("POST", "ask/sheets", {}),
    ("POST", "do/elevation", {"ids": ["a"], "level": 1}),
    ("POST", "do/undo", {}),
    ("POST", "do/redo", {}),
    ("POST", "do/merge", {"ids": ["a"]}),
    ("POST", "print", {}),
    ("POST", "maps/hex", {"name": "h", "columns": 2, "rows": 2, "orientation": "flat"}),
]


def routes(app):
    for route in app.routes[0].routes:
        yield from (f"{method} /api{route.path}" for method in route.methods)
    yield from (f"image/{name}" for name in _IMAGES)
    yield from (f"upload/{name}" for name in _UPLOADS)
    functions = {f"do/{name}": entry[1] for name, entry in _ACTIONS.items()}
    for route, function in (functions | {f"ask/{k}": f for k, f in QUESTIONS.items()}).items():
        yield route
        parameters = inspect.signature(function).parameters.values()
        for p in (p for p in parameters if p.kind is p.KEYWORD_ONLY):
            yield f"{route} takes {p.name}"
            if p.default is not p.empty:
                yield f"{route} can do without {p.name}"


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{'*' if key in 'abc' or key.startswith('(') else key}"
            yield inner
            yield from keys(item, inner)


def answers(http):
    for method, route, sent in CALLS:
        query = {"map": "maps/m.toml"}
        version = http.get("/api/scene", params=query).json()["scene"]["version"]
        query |= {} if route == "scene" else {"version": version}
        text = http.request(method, f"/api/{route}", params=query, json=sent).text
        for line in text.splitlines():
            yield from keys(json.loads(line), f"{route} gives ")
    Image.new("RGB", (40, 30)).save(picture := io.BytesIO(), "PNG")
    made = http.post("/api/maps/picture?file=p.png", content=picture.getvalue())
    yield from keys(made.json(), "maps/picture gives ")


def test_the_editors_routes_are_kept(workspace):
    mapkit.save(drawn("abc", a={"zones": (1,)}, b={"zones": (1,)}), "m")
    app = application(OpenMaps(workspace))
    try:
        now = {*routes(app), *answers(TestClient(app))}
    finally:
        for worker in app.state.workers:
            worker.stop()
    promised = set(FROZEN.read_text(encoding="utf-8").splitlines())
    assert sorted(promised - now) == [], "programs rely on these"
    if os.environ.get("UPDATE_SURFACE"):
        FROZEN.write_text("".join(f"{line}\n" for line in sorted(now)), "utf-8", newline="\n")
    else:
        assert sorted(now - promised) == [], "add these with UPDATE_SURFACE=1, if they are meant"
