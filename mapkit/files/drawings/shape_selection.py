"""Choosing among a drawing's shapes, by `--layer` and `--match`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase

import shapely

from mapkit.errors import MapkitError, counted, did_you_mean, listed
from mapkit.files.drawings.drawing import PAGE_SHARE, Drawing, Shape, Skipped
from mapkit.files.drawings.geojson import KINDS
from mapkit.files.drawings.shape_ids import note_skipped
from mapkit.files.drawings.syntax import check_vertices
from mapkit.geometry.shapes import XY, repair_shape
from mapkit.hints import advise


def choose_shapes(
    drawing: Drawing, noun: str, layers: Sequence[str], patterns: Sequence[str]
) -> list[Shape]:
    """The shapes for a "region" or a "wall" that are in any of the layers and fit any pattern.

    Hidden shapes count only where all that was asked for is hidden.
    """
    notes = drawing.notes
    shapes = [
        replace(shape, geometry=shape.strokes) if noun == "wall" and shape.strokes else shape
        for shape in drawing.shapes
        if shape.keys.get("kind") == noun or shape.keys.get("kind") not in KINDS
    ]
    kinds = (shape.keys.get("kind") for shape in drawing.shapes)
    skipped = drawing.skipped + Counter(str(k) for k in kinds if k != noun and k in KINDS)
    notes += [Skipped(f"skipped {counted(count, kind)}") for kind, count in skipped.items()]
    if layers:
        shapes = _in_layers(shapes, layers)
    if patterns:
        shapes = _skip_hidden(_match_names(shapes, patterns), notes)
    else:
        shapes = _without_page(_skip_hidden(shapes, notes), drawing.size, notes)
    check_vertices(int(shapely.get_num_coordinates([shape.geometry for shape in shapes]).sum()))
    return shapes


def note_layers(shapes: Sequence[Shape], notes: list[str]) -> None:
    """Say what there is to choose from, if the shapes come from several layers."""
    sizes = {name: size for name, size in _layer_sizes(shapes).items() if size < len(shapes)}
    if any(size > 1 for size in sizes.values()):
        options = advise("layer-option") + " and " + advise("match-option")
        notes.append(options + f" take fewer shapes; the layers are {_with_sizes(sizes)}")


def _skip_hidden(shapes: list[Shape], notes: list[str]) -> list[Shape]:
    hidden = [shape for shape in shapes if shape.hidden]
    if len(hidden) in (0, len(shapes)):
        return shapes
    layers = _with_sizes(_layer_sizes(hidden))
    where = layers and ", which " + advise("layer-option") + f" would take, in {layers}"
    notes.append(Skipped(f"skipped {counted(len(hidden), 'hidden shape')}" + where))
    return [shape for shape in shapes if not shape.hidden]


def _without_page(shapes: list[Shape], size: XY | None, notes: list[str]) -> list[Shape]:
    """A box that fills the page is its background, unless it is named as something else."""
    if not size:
        return shapes
    page = shapely.box(0, 0, *size)

    def is_page(shape: Shape) -> bool:
        area, least = shape.geometry, PAGE_SHARE * page.area
        named = shape.name and not re.search(r"background|\bbg\b", _fold_name(shape.name))
        return not named and area.area > least and (repair_shape(area) & page).area > least

    others = [shape for shape in shapes if not is_page(shape)]
    if not others:
        return shapes
    note_skipped([shape for shape in shapes if is_page(shape)], "background", notes)
    return others


def _layer_sizes(shapes: Sequence[Shape]) -> Counter[str]:
    """A group that was joined into one region is not counted as a layer, nor is any within it."""
    sizes: Counter[str] = Counter()
    for shape in shapes:
        names = [layer[0] for layer in shape.layers]
        joined = shape.part_of and shape.name in names
        sizes.update({*names[: names.index(shape.name or "") if joined else None]})
    return sizes


def layers_named(words: Sequence[str], sizes: Mapping[str, int]) -> set[str]:
    """The layers that some names or patterns mean, given how much each layer holds."""
    taken: set[str] = set()
    for word in words:
        alike = {name for name in sizes if _fold_name(name) == _fold_name(word)}
        alike = alike or {name for name in sizes if _fits_wildcards(_fold_name(name), word)}
        if not alike:
            hint = did_you_mean(word, sizes) or f"the file has {_with_sizes(sizes) or 'no layers'}"
            raise MapkitError(f'there is no layer "{word}" with shapes in it', hint)
        taken |= alike
    return taken


def _with_sizes(sizes: Mapping[str, int]) -> str:
    fullest = sorted(sizes, key=lambda name: (-sizes[name], name))
    return listed((f'"{name}" ({sizes[name]:,})' for name in fullest), most=6)


def _in_layers(shapes: list[Shape], words: Sequence[str]) -> list[Shape]:
    names = [{name for layer in shape.layers for name in layer} for shape in shapes]
    taken = layers_named(words, Counter(name for own in names for name in own))
    inside = [(shape, own & taken) for shape, own in zip(shapes, names, strict=True) if own & taken]
    showing = {name for shape, own in inside if not shape.hidden for name in own}
    found = [replace(shape, hidden=False) if own - showing else shape for shape, own in inside]
    # A group that is asked for as a layer is not one place, whatever it looked like.
    return [
        replace(s, name=None, part_of=None) if s.part_of and s.name in taken else s for s in found
    ]


def _match_names(shapes: list[Shape], patterns: Sequence[str]) -> list[Shape]:
    words = [[_fold_name(word) for word in (s.name, *s.aliases) if word] for s in shapes]
    taken: set[int] = set()
    for pattern in patterns:
        found = [i for i, own in enumerate(words) if any(_fits_wildcards(w, pattern) for w in own)]
        found = found or [
            i for i, own in enumerate(words) if any(_fits_regex(w, pattern) for w in own)
        ]
        if not found:
            names = listed(dict.fromkeys(shape.name for shape in shapes if shape.name))
            hint = f"the names are {names}" if names else "the shapes have no names"
            raise MapkitError(f'no shape\'s name matches "{pattern}"', hint)
        taken.update(found)
    return [shapes[index] for index in sorted(taken)]


def _fits_wildcards(word: str, pattern: str) -> bool:
    return word == _fold_name(pattern) or fnmatchcase(word, _fold_name(pattern))


def _fits_regex(word: str, pattern: str) -> bool:
    with suppress(re.error, OverflowError):
        return bool(re.search(unicodedata.normalize("NFC", pattern), word, re.IGNORECASE))
    return False


def _fold_name(word: str) -> str:
    return unicodedata.normalize("NFC", word).strip().casefold()
