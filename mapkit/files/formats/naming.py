"""Ids for a drawing's shapes, and words for those that are left out."""

from collections import Counter
from collections.abc import Container, Sequence

from mapkit.errors import counted, listed
from mapkit.files.formats.drawing import Shape
from mapkit.files.formats.geojson import KINDS
from mapkit.model import id_from


def ids_for(
    shapes: Sequence[Shape], noun: str, taken: Container[str], notes: list[str]
) -> list[str]:
    """A different id for each shape. Those that we make up are not `taken`, nor any shape's own."""
    own = [id_from(word) if (word := _word(shape)) else None for shape in shapes]
    reserved, given = set(own), set[str]()
    numbers: Counter[str] = Counter()
    ids, repeats, unnamed = [], [], []
    for shape, stem in zip(shapes, own, strict=True):
        id_ = stem if shape.name or stem not in taken else None
        while id_ is None or id_ in given or (id_ != stem and (id_ in reserved or id_ in taken)):
            numbers[stem or noun] += 1
            id_ = f"{stem or noun}_{numbers[stem or noun] + bool(stem)}"
        unnamed += [] if shape.name else [id_]
        repeats += [id_] if shape.name and id_ != stem else []
        given.add(id_)
        ids.append(id_)
    if repeats:
        notes.append(f"numbered {counted(len(repeats), 'repeated name')}: {listed(repeats)}")
    if unnamed:
        notes.append(f"named {counted(len(unnamed), 'shape')} that had no name: {listed(unnamed)}")
    return ids


def _word(shape: Shape) -> str | None:
    """What a shape's id is made from. One of our own exports has the id that others name it by."""
    if shape.keys.get("kind") in KINDS and shape.keys.get("id"):
        return str(shape.keys["id"])
    return shape.name or shape.id


def note_skipped(shapes: Sequence[Shape], noun: str, notes: list[str], why: str = "") -> None:
    if shapes:
        names = listed(dict.fromkeys(word for s in shapes if (word := s.name or s.id)))
        notes.append(
            f"skipped {counted(len(shapes), noun)}{why and ' '}{why}{names and ': '}{names}"
        )
