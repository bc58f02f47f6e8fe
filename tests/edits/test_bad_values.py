"""Whatever a script gives a public edit, it gets a map that can be saved or a `MapkitError`."""

import inspect
import pickle
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path

import numpy as np
import pytest
from shapely import LineString, Point, Polygon

from mapkit import HouseRule, Map, MapkitError, Region, Stage, edits
from mapkit.files.document import Document
from tests.boards import drawn

BOARD = edits.set_mark(drawn("abc", a={"spawn": "x", "zones": (1,)}, c={"spawn": "y"}), "health")
GOOD = {
    "board": BOARD,
    "b": "b",
    "crossing": "climb",
    "elevation": 1,
    "in_order": [Stage(("b",))],
    "names": ["a", "b"],
    "new_id": "z",
    "outline": [(0, 100), (90, 100), (90, 200)],
    "panel": None,
    "path": [(50, -9), (50, 109)],
    "rules": [HouseRule("Run.")],
    "tag": "health",
    "team": "x",
    "zone": 1,
}
"""By the name of an argument that must be given. Any other is the region "a"."""
BAD = [
    *(None, True, -1, 7, 1.5, 10**30, float("nan"), float("inf"), "", " ", "5", b"a", object()),
    *([], [None], [7], [[1, 2], [3]], ["a", 2], {"a": 1}, {1: "a"}, Path("a"), np.arange(4)),
    *([(0, 0), (1e300, 0), (0, 1e300)], Point(1, 1), Polygon(), LineString([(0, 0), (9, 9)])),
]


def survives(edit, **arguments):
    with suppress(MapkitError):
        result = edit(**arguments)
        board = result if isinstance(result, Map) else result.board
        try:
            Document.draft_of(board, Path("maps/m.toml").absolute())
        except MapkitError as error:
            pytest.fail(f"{arguments | {'board': '…'}} made a map that cannot be saved: {error}")


@pytest.mark.parametrize("name", edits.__all__)
def test_any_argument_of_any_edit(name):
    edit = getattr(edits, name)
    named = [p for p in inspect.signature(edit).parameters.values() if p.kind != p.VAR_KEYWORD]
    good = {p.name: GOOD.get(p.name, "a") for p in named if p.default is p.empty}
    for parameter in named:
        for value in BAD:
            survives(edit, **good | {parameter.name: value})


@pytest.mark.parametrize("key", [field.name for field in fields(Region)])
def test_any_key_of_a_region(key):
    for value in BAD:
        survives(edits.change_region, board=BOARD, region="a", **{key: value})


@pytest.mark.parametrize("key", [field.name for field in fields(Stage)])
def test_any_key_of_a_stage(key):
    for value in BAD:
        survives(edits.set_stages, board=BOARD, in_order=replace(Stage(("b",)), **{key: value}))


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        (lambda: edits.set_stages(BOARD, Stage("b", turns="5")), "`turns`.* '5'\n.*whole number"),
        (lambda: edits.set_stages(BOARD, Stage("b", turns=10**6)), "`turns` cannot be 1000000"),
        (lambda: edits.change_region(BOARD, "a", elevation=7), "must be 0, 1 or 2"),
        (lambda: edits.set_elevation(BOARD, None, 1), "`region` cannot be None"),
        (lambda: edits.set_house_rules(BOARD, ["Run."]), "mapkit.HouseRule"),
    ],
)
def test_the_message_names_the_value_and_what_to_give(edit, said):
    with pytest.raises(MapkitError, match=said):
        edit()


def test_numpy_values_and_generators_are_read_as_meant():
    board = edits.set_elevation(BOARD, (id_ for id_ in "ab"), np.float32(2))
    assert [repr(region.elevation) for region in board.regions.values()] == ["2", "2", "0"]
    assert (
        edits.draw_wall(BOARD, np.array([[0, 0], [30, 40]])).walls.popitem()[1].shape.length == 50
    )


def test_a_faulty_map_can_still_be_edited_elsewhere():
    faulty = replace(
        BOARD, regions={**BOARD.regions, "b": replace(BOARD.regions["b"], elevation=7)}
    )
    assert edits.change_region(faulty, "b", name="Yard").regions["b"].name == "Yard"


def test_an_edit_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(edits.set_team)) is edits.set_team
