"""Whatever a designer does with the tools, the board stays sound and undo gives it all back."""

import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely

from mapkit.editor.actions import perform
from mapkit.editor.session import Session
from mapkit.edits.regions import put_regions
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.game.graph import border_lengths
from tests.boards import drawn, mosaic


def shaken(board):
    """Every region's vertices moved on their own, as if each had been traced apart."""
    noise = np.random.default_rng(0)

    def shake(shape):
        points = shapely.get_coordinates(shape)[:-1]
        return shapely.Polygon(points + noise.uniform(-0.3, 0.3, points.shape)).buffer(0)

    return put_regions(board, [replace(r, shape=shake(r.shape)) for r in board.regions.values()])


BRICKS = drawn("aabb / cdde / ffgg / hiij")
# Each board, and the width in pixels past which a gap or an overlap in it is new.
BOARDS = {
    "exact": (mosaic(16), 0.05),
    "t-junctions": (BRICKS, 0.05),
    "inexact": (shaken(mosaic(16)), 2),
    "inexact t-junctions": (shaken(BRICKS), 2),
}


def random_edit(chance, board):
    region = chance.choice(list(board.regions.values()))
    two = chance.choice(list(border_lengths(board)) or [("", "")])

    def anywhere():
        return chance.uniform(-40, 440), chance.uniform(-40, 440)

    def vertex():
        return chance.choice(shapely.get_coordinates(region.shape).tolist())

    def on_edge():
        return region.shape.boundary.interpolate(chance.random(), normalized=True).coords[0]

    def near(point, reach=30):
        return [side + chance.uniform(-reach, reach) for side in point]

    def point():
        return chance.choice([anywhere, vertex, on_edge])()

    start = chance.choice([vertex, on_edge])()
    loop = [start, near(start, 70), near(start, 70), start]
    return chance.choice(
        [
            ("cut", {"path": [point() for _ in range(chance.randint(2, 4))]}),
            ("cut", {"path": [start, near(start), on_edge()]}),
            ("draw", {"path": [start, near(start, 90), on_edge()]}),
            ("draw", {"path": loop, "meeting": chance.choice(["clip", "carve"])}),
            ("hole", {"path": loop}),
            ("merge", {"ids": two}),
            ("move_vertex", {"start": start, "end": near(start)}),
            ("move_vertex", {"start": start, "end": near(start, 8)}),
            ("remove_vertex", {"vertex": vertex()}),
            ("rename", {"region": region.id, "name": chance.choice(["Yard", "Łódź", "<b>"])}),
            ("elevation", {"ids": [region.id], "level": chance.randint(0, 2)}),
            ("border", {"between": two, "crossing": "next"}),
            ("flip", {"between": [region.id, chance.choice(list(board.regions))]}),
            *[("delete", {"ids": [region.id]})] * (chance.random() < 0.2),
        ]
    )


def ground(board):
    return shapely.union_all([region.shape for region in board.regions.values()])


def wide(shape, width):
    return not shape.buffer(-width / 2).is_empty


def meant_to_go(name, sent, board, width):
    """The only ground that an edit may uncover."""
    if name == "hole":
        hole = shapely.Polygon(sent["path"]).buffer(0.02)
        rest = shapely.get_parts([region.shape - hole for region in board.regions.values()])
        slivers = [part for part in rest if part.dwithin(hole, 0.1) and not wide(part, 4.1)]
        return shapely.union_all([hole, *slivers])
    if name == "delete":
        return board.regions[sent["ids"][0]].shape
    if name.endswith("vertex"):
        at = shapely.Point(sent.get("start") or sent["vertex"])
        coast = ground(board).buffer(width / 2, join_style="mitre").boundary
        if coast.dwithin(at, 2 * width):
            return shapely.union_all(
                [r.shape for r in board.regions.values() if r.shape.dwithin(at, 2)]
            )
    return shapely.Polygon()


@pytest.mark.parametrize("kind", BOARDS)
def test_fifty_random_edits_leave_a_sound_board_and_fifty_undos_the_same_bytes(
    kind, tmp_path, fuzz_seed
):
    board, width = BOARDS[kind]
    path = Document.open_or_new(tmp_path / "board.toml").save(board).path
    commented = path.read_text("utf-8").replace("[regions", "# A place\n[regions")
    path.write_text(commented, "utf-8-sig", newline="\r\n")
    session, chance, texts = (
        Session(path, tmp_path),
        random.Random(fuzz_seed),
        [path.read_bytes()],
    )

    def do(name, sent):
        perform(session, session.look()["scene"]["version"], name, sent)

    while len(texts) <= 50:
        before = session.document.board
        name, sent = random_edit(chance, before)
        try:
            do(name, sent)
        except MapkitError:
            assert path.read_bytes() == texts[-1]
        if path.read_bytes() == texts[-1]:
            continue
        texts.append(path.read_bytes())
        after = Document.open(path).board
        shapes = [region.shape for region in after.regions.values()]
        assert all(shape.is_valid for shape in shapes), (name, sent)
        overlaps = (a & b for a, b in combinations(shapes, 2) if a.intersects(b))
        assert not any(wide(both, width) for both in overlaps), (name, sent)
        lost = ground(before) - ground(after) - meant_to_go(name, sent, before, width)
        assert not wide(lost, width), (name, sent)
        assert {border.between for border in after.borders} <= set(border_lengths(after))
        assert (
            session.look()["scene"]["borders"] == Session(path, tmp_path).look()["scene"]["borders"]
        )

    assert texts[-1].count(b"# A place") == len(board.regions)
    for text in reversed(texts[:-1]):
        do("undo", {})
        assert path.read_bytes() == text
    for _ in range(50):
        do("redo", {})
    assert path.read_bytes() == texts[-1]
