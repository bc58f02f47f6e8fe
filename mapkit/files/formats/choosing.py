"""Choosing among a drawing's shapes, by `--layer` and `--match`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase

from mapkit.errors import MapkitError, counted, did_you_mean, listed
from mapkit.files.formats.drawing import Shape


def chosen(
    shapes: list[Shape], layers: Sequence[str], patterns: Sequence[str], notes: list[str]
) -> list[Shape]:
    """The shapes in any of the layers that fit any of the patterns.

    Hidden shapes count only if they are asked for, or if there are no others.
    """
    found = _in_layers(shapes, layers) if layers else shapes
    if patterns:
        return _matching(found, patterns)
    shown = [shape for shape in found if not shape.hidden]
    if layers or len(shown) in (0, len(found)):
        return found
    hidden = [shape for shape in found if shape.hidden]
    where = f" in {layer_list(hidden)}; --layer takes them" if layer_list(hidden) else ""
    notes.append(f"skipped {counted(len(hidden), 'hidden shape')}{where}")
    return shown


def layer_list(shapes: Sequence[Shape]) -> str:
    """The shapes' layers for a message, fullest first: `"Rooms" (12) and "Doors" (3)`."""
    counts = Counter(layer for shape in shapes for layer in dict.fromkeys(shape.layers))
    return listed(f'"{layer}" ({count:,})' for layer, count in counts.most_common())


def _in_layers(shapes: list[Shape], layers: Sequence[str]) -> list[Shape]:
    known = {layer for shape in shapes for layer in shape.layers}
    wanted: set[str] = set()
    for layer in layers:
        alike = {name for name in known if _folded(name) == _folded(layer)}
        alike = alike or {name for name in known if fnmatchcase(_folded(name), _folded(layer))}
        if not alike:
            hint = did_you_mean(layer, known) or f"the file has {layer_list(shapes) or 'no layers'}"
            raise MapkitError(f'there is no layer "{layer}" with shapes in it', hint)
        wanted |= alike
    return [shape for shape in shapes if wanted.intersection(shape.layers)]


def _matching(shapes: list[Shape], patterns: Sequence[str]) -> list[Shape]:
    words = [[_folded(word) for word in (s.name, *s.aliases) if word] for s in shapes]
    wanted: set[int] = set()
    for pattern in patterns:
        found = [i for i, own in enumerate(words) if any(_fits(w, pattern) for w in own)]
        found = found or [i for i, own in enumerate(words) if any(_has(w, pattern) for w in own)]
        if not found:
            names = listed(dict.fromkeys(shape.name for shape in shapes if shape.name))
            hint = f"the names are {names}" if names else "the shapes have no names"
            raise MapkitError(f'no shape\'s name matches "{pattern}"', hint)
        wanted.update(found)
    return [shapes[index] for index in sorted(wanted)]


def _fits(word: str, pattern: str) -> bool:
    return word == _folded(pattern) or fnmatchcase(word, _folded(pattern))


def _has(word: str, pattern: str) -> bool:
    with suppress(re.error):
        return bool(re.search(unicodedata.normalize("NFC", pattern), word, re.IGNORECASE))
    return False


def _folded(word: str) -> str:
    return unicodedata.normalize("NFC", word).strip().casefold()
