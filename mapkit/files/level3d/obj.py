"""Wavefront OBJ, and its MTL files.

trimesh cuts concave faces as fans and counts negative indices from the end of the file. Blender
writes the first and 3ds Max the second, and either would silently move a floor.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from mapkit.errors import MapkitError, counted
from mapkit.files.level3d.faces import triangulate_faces
from mapkit.files.level3d.links import Links
from mapkit.files.level3d.mesh import (
    CLEAR_BELOW,
    Material,
    Mesh,
    Part,
    check_triangles,
    check_vertices,
)
from mapkit.files.text import decode
from mapkit.geometry.shapes import Floats
from mapkit.model import limits

_FACE = re.compile(r"\n[ \t]*f[ \t]([^#\n]*)")
_MAP_OPTIONS = re.compile(r"^(?:-(?:imfchan\s+\w+|\w+(?:\s+(?:[-+.\d]+|on|off))+)\s+)*")


@dataclass
class _Records:
    """Faces take `sizes` entries of `vertex` and `texel` in turn. A texel of 0 is none."""

    points: list[list[float]] = field(default_factory=list)
    uv: list[tuple[float, float]] = field(default_factory=lambda: [(0.0, 0.0)])
    vertex: list[int] = field(default_factory=list)
    texel: list[int] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    owners: list[int] = field(default_factory=list)
    parts: dict[tuple[str, str, str], int] = field(default_factory=dict)
    libraries: list[str] = field(default_factory=list)
    surfaces: int = 0

    def add_face(self, words: list[str], part: tuple[str, str, str]) -> None:
        for word in words:
            first, _, rest = word.partition("/")
            vertex, texel = int(first), int(rest.partition("/")[0] or 0)
            self.vertex.append(vertex - 1 if vertex >= 0 else vertex + len(self.points))
            self.texel.append(texel if texel >= 0 else texel + len(self.uv))
        self.sizes.append(len(words))
        self.owners.append(self.parts.setdefault(part, len(self.parts)))


def read_obj(content: bytes, links: Links) -> Mesh:
    text = _text(content, links.level)
    _check_size(text, links.level)
    records = _records(text, links.level)
    if not records.sizes:
        return Mesh([])
    vertex, texel = np.array(records.vertex), np.array(records.texel)
    if vertex.min() < 0 or vertex.max() >= len(records.points):
        cause = "a face names a vertex that the file does not have"
        raise MapkitError(cause, "export the level again", file=links.level)
    points, tints = _points_and_tints(records.points)
    uv = np.array(records.uv, np.float32)
    texel[(texel < 0) | (texel >= len(uv))] = 0
    rows, faces = triangulate_faces(points[vertex], np.array(records.sizes))
    owners = np.array(records.owners)[faces]
    groups = np.split(
        rows[np.argsort(owners, kind="stable")],
        np.cumsum(np.bincount(owners, minlength=len(records.parts)))[:-1],
    )
    materials = {m.name: m for library in records.libraries for m in _materials(library, links)}
    unread = f"left out {counted(records.surfaces, 'NURBS surface')}; export those as polygons"
    return Mesh(
        [
            Part(
                tuple(name for name in names if name),
                points[vertex[own]],
                materials.get(material) or Material(material),
                uv[texel[own]] if texel[own].any() else None,
                None if tints is None else tints[vertex[own]].astype(np.float32),
            )
            for (*names, material), own in zip(records.parts, groups, strict=True)
        ],
        notes=[unread] if records.surfaces else [],
    )


def _check_size(text: str, file: Path) -> None:
    """Count before any number is read. Each corner of a face takes two characters or more."""
    check_vertices(text.count("\nv ") + text.count("\nv\t"), file)
    check_triangles(text.count("\nf "), file)
    if len(text) > 2 * limits.TRIANGLES:
        check_triangles(sum(len(face[1].split()) - 2 for face in _FACE.finditer(text)), file)


def _text(content: bytes, file: Path) -> str:
    # An old code page can spoil only names, never geometry.
    text = decode(content, file, "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _statements(text: str) -> Iterator[tuple[int, list[str]]]:
    held = ""
    for number, line in enumerate(text.split("\n"), 1):
        if line.endswith("\\") and not line.startswith("#"):
            held += line[:-1] + " "
            continue
        line, held = held + line, ""
        if words := (line.partition(" #")[0] if "#" in line else line).split():
            yield number, words


def _records(text: str, file: Path) -> _Records:
    found, names = _Records(), {"o": "", "g": "", "usemtl": ""}
    for number, (key, *words) in _statements(text):
        try:
            if key == "v":
                found.points.append([float(words[0]), float(words[1]), float(words[2])])
                found.points[-1] += map(float, words[3:6])
            elif key == "f":
                found.add_face(words, (names["o"], names["g"], names["usemtl"]))
                if (count := len(found.vertex) - 2 * len(found.sizes)) > limits.TRIANGLES:
                    check_triangles(count, file)
            elif key == "vt":
                found.uv.append((float(words[0]), 1 - float(words[1] if words[1:] else 0)))
            elif key in names:
                names |= {"g": ""} if key == "o" else {}
                names[key] = " ".join(words)
            elif key == "surf":
                found.surfaces += 1
            elif key == "mtllib":
                several = all(word.lower().endswith(".mtl") for word in words)
                found.libraries += words if several else [" ".join(words).strip('"')]
        except (ValueError, IndexError):
            cause = f'this "{key}" line does not hold the numbers that it should'
            hint = "export the level again, with a point as the decimal sign"
            raise MapkitError(cause, hint, file=file, line=number) from None
    return found


def _points_and_tints(rows: list[list[float]]) -> tuple[Floats, Floats | None]:
    if all(len(row) < 6 for row in rows):
        return np.array([row[:3] for row in rows]), None
    table = np.array([row if len(row) == 6 else [*row[:3], 1, 1, 1] for row in rows])
    return table[:, :3], table[:, 3:] / (255 if table[:, 3:].max() > 1.5 else 1)


def _materials(library: str, links: Links) -> Iterator[Material]:
    path = links.find(library)
    if path is None:
        return
    entries: dict[str, dict[str, list[str]]] = {}
    entry: dict[str, list[str]] = {}
    for _, (key, *words) in _statements(_text(links.read_file(path), path)):
        if key.lower() == "newmtl":
            entry = entries[" ".join(words)] = {}
        else:
            entry[key.lower()] = words
    for name, entry in entries.items():
        picture = _MAP_OPTIONS.sub("", " ".join(entry.get("map_kd", []))).strip('"')
        texture = links.read_link(picture, path.parent) if picture else None
        # Exporters leave a grey or black beside a texture, and viewers ignore it.
        colour = [] if texture else _read_numbers(entry.get("kd", []))
        opacity = _read_numbers(entry.get("d", [])) or [1]
        yield Material(
            name,
            (colour[0], colour[1], colour[2]) if len(colour) == 3 else None,
            texture,
            clear=opacity[0] < CLEAR_BELOW,
        )


def _read_numbers(words: list[str]) -> list[float]:
    """None at all if any word is not a number, as in a colour that names a spectrum's file."""
    try:
        return [float(word) for word in words]
    except ValueError:
        return []
