"""Ids for a drawing's shapes, and words for those that are left out."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence

import shapely

from mapkit.errors import counted, listed
from mapkit.files.drawings.drawing import Shape, Skipped
from mapkit.files.drawings.geojson import KINDS
from mapkit.geometry.shapes import repair_shape
from mapkit.model import Region, Wall, id_from

_SAME_GROUND = 0.3
"""The share of two outlines' ground that is common to both, if one is the other redrawn."""


def ids_for(
    shapes: Sequence[Shape],
    noun: str,
    taken: Container[str],
    earlier: Mapping[str, Region | Wall],
    notes: list[str],
) -> list[str]:
    """A different id for each shape. Those that we make up are not `taken`, nor any shape's own.

    A number says nothing of which shape is meant, so a numbered id from an `earlier` import goes
    only to the shape that is on its ground.
    """
    words = [id_from(word) if (word := _id_source(shape)) else None for shape in shapes]
    own = [w if s.name or w not in taken else None for s, w in zip(shapes, words, strict=True)]
    ids = _inherit_ids(shapes, [word or noun for word in words], earlier)
    given, reserved = set(ids.values()), {*words, *earlier}
    numbers: Counter[str] = Counter()
    for index, word in enumerate(words):
        if index in ids:
            continue
        id_, stem = own[index], word or noun
        while id_ is None or id_ in given:
            numbers[stem] += 1
            id_ = f"{stem}_{numbers[stem] + bool(word)}"
            id_ = None if id_ in reserved or id_ in taken else id_
        ids[index] = id_
        given.add(id_)
    if repeats := [ids[i] for i, shape in enumerate(shapes) if shape.name and ids[i] != own[i]]:
        notes.append(f"numbered {counted(len(repeats), 'repeated name')}: {listed(repeats)}")
    if unnamed := [ids[i] for i, shape in enumerate(shapes) if not shape.name]:
        notes.append(f"named {counted(len(unnamed), 'shape')} that had no name: {listed(unnamed)}")
    return [ids[index] for index in range(len(shapes))]


def _inherit_ids(
    shapes: Sequence[Shape], stems: list[str], earlier: Mapping[str, Region | Wall]
) -> dict[int, str]:
    """By index, the earlier id of each shape that is where one of its name and any number was."""
    families = set(stems)
    ids = [*earlier]
    stem_of = [id_ if id_ in families else re.sub(r"_\d+$", "", id_) for id_ in ids]
    # Grown a little, so that lines have ground too.
    old = shapely.buffer([part.shape for part in earlier.values()], 1, quad_segs=1)
    tree, found = shapely.STRtree(old), []
    for index, shape in enumerate(shapes):
        kin = [i for i in tree.query(shape.geometry, "intersects") if stem_of[i] == stems[index]]
        new = shape.geometry.buffer(1, quad_segs=1) if kin else shape.geometry
        for i in kin:
            shared = (new & repair_shape(old[i])).area
            found.append((shared / (new.area + old[i].area - shared), index, ids[i]))
    heirs: dict[int, str] = {}
    free = set(ids)
    for share, index, id_ in sorted(found, key=lambda match: -match[0]):
        if share > _SAME_GROUND and id_ in free and index not in heirs:
            heirs[index] = id_
            free.remove(id_)
    return heirs


def _id_source(shape: Shape) -> str | None:
    """What a shape's id is made from. One of our own exports has the id that others name it by."""
    if shape.keys.get("kind") in KINDS and shape.keys.get("id"):
        return str(shape.keys["id"])
    return shape.name or shape.id


def note_skipped(shapes: Sequence[Shape], noun: str, notes: list[str], why: str = "") -> None:
    if shapes:
        names = listed(dict.fromkeys(word for s in shapes if (word := s.name or s.id)))
        notes.append(
            Skipped(
                f"skipped {counted(len(shapes), noun)}{why and ' '}{why}{names and ': '}{names}"
            )
        )
