"""On a board with roofs, walls and links, an edit changes play only where it was pointed."""

import random
from itertools import permutations

import pytest

from mapkit import graph_map, save
from mapkit.editor.actions import perform
from mapkit.editor.session import Session
from mapkit.edits.regions import set_zones
from mapkit.errors import MapkitError
from tests.boards import mosaic


def play(board):
    """Each fact of play, as its kind and two regions, read from the public graph."""
    graph = graph_map(board)
    facts = {("sees", a, b) for a, region in graph["regions"].items() for b in region["sees"]}
    for border in graph["borders"]:
        facts |= {(border["crossing"], *two) for two in permutations(border["between"])}
    return facts


def origins(before, after):
    """The region that each one was, or was cut from: the smallest that holds it. None if new."""
    found = {}
    for id_, region in after.regions.items():
        holders = [
            old
            for old in before.regions.values()
            if (region.shape - old.shape).area < 0.02 * region.shape.area + 1
            and bool(old.over) == bool(region.over)
        ]
        smallest = min(holders, key=lambda old: old.shape.area, default=None)
        found[id_] = id_ if id_ in before.regions else smallest and smallest.id
    return found


def random_edit(chance, board):
    """An action, its arguments, and the regions whose play it is meant to change."""
    one, other = chance.sample(list(board.regions), 2)
    x, y = chance.uniform(20, 300), chance.uniform(20, 300)
    roof = [(x, y), (x + 70, y), (x + 70, y + 70), (x, y + 70)]
    across = [(-50, chance.uniform(0, 400)), (450, chance.uniform(0, 400))]
    return chance.choice(
        [
            ("draw", {"path": roof, "meeting": "over"}, ()),
            ("cut", {"path": across, "only": [one]}, ()),
            ("cut", {"path": across, "only": [r.id for r in board.regions.values() if r.over]}, ()),
            ("wall", {"path": roof[:3]}, ()),
            ("door", {"start": (x + 20, y), "end": (x + 40, y)}, ()),
            ("link", {"between": [one, other], "crossing": "open"}, (one, other)),
            ("link", {"between": [one, other], "crossing": None}, (one, other)),
            ("flip", {"between": [one, other]}, (one, other)),
            ("rename", {"region": one, "name": f"Yard {chance.randrange(99)}"}, ()),
            ("elevation", {"ids": [one], "level": chance.randint(0, 2)}, ()),
        ]
    )


@pytest.mark.parametrize("run", range(3))
def test_an_edit_changes_no_play_but_what_was_pointed_at(run, tmp_path, fuzz_seed):
    chance, path, board = random.Random(3 * fuzz_seed + run), tmp_path / "m.toml", mosaic(16)
    save(set_zones(board, {r: chance.sample(range(1, 9), 2) for r in board.regions}), path)
    session, done = Session(path, tmp_path), set()
    for _ in range(40):
        before = session.document.board
        name, sent, pointed = random_edit(chance, before)
        try:
            perform(session, session.look()["scene"]["version"], name, sent)
        except MapkitError:
            continue
        done.add(name)
        after = session.document.board
        was = {id_: id_ for id_ in before.regions} if name == "draw" else origins(before, after)
        now = {(kind, was.get(a), was.get(b)) for kind, a, b in play(after)}
        now = {(kind, a, b) for kind, a, b in now if a and b and a != b}
        changed = {fact for fact in now ^ play(before) if set(fact[1:]) != set(pointed)}
        assert changed == set(), (name, sent)
        for a, b in permutations(after.regions, 2):
            if was.get(a) and was.get(b) and before.stacked(was[a], was[b]):
                shared = after.regions[a].shape & after.regions[b].shape
                assert after.stacked(a, b) or shared.area < 50, (name, sent)
    assert {"draw", "wall", "link"} <= done
