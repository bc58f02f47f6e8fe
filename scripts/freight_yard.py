"""Builds the second example, Freight Yard: a greybox, and the board that mapkit makes of it.

Run `python -m scripts.freight_yard`. Lengths are metres: x runs east, y up and z south.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import trimesh

import mapkit

ROOT = Path(__file__).parents[1]
UPPER, EAVES = 3.6, 7.0
COLOURS = {
    "ground": (0.52, 0.52, 0.50),
    "road": (0.33, 0.34, 0.37),
    "tiles": (0.72, 0.66, 0.54),
    "wall": (0.60, 0.60, 0.62),
    "deck": (0.50, 0.62, 0.70),
    "stair": (0.85, 0.62, 0.25),
    "crate": (0.70, 0.42, 0.20),
}
PLACES = {
    "West gate": (3, 0, 5),
    "Weighbridge": (3, 0, 24),
    "West yard": (10, 0, 5),
    "West lane": (3, 0, 14),
    "West road": (12, 0, 20),
    "Underpass": (22, 0, 14),
    "East road": (32, 0, 14),
    "East lane": (41, 0, 12),
    "Depot": (41, 0, 23),
    "Sidings": (41, 0, 5),
    "Workshop": (17, 0, 6),
    "Stores": (28, 0, 5),
    "Shed": (22, 0, 24),
    "Dock": (33, 1.2, 25),
    "Office": (28, UPPER, 5),
    "Landing": (19, UPPER, 6),
    "Bridge": (22, UPPER, 14),
    "Shed roof": (24, UPPER, 24),
}
Span = tuple[float, float]
Block = tuple[str, Span, Span, Span]


def blocks() -> Iterator[Block]:
    """Each box's name and colour, and its extent in x, y and z."""
    yield "ground", (0, 44), (-0.5, 0), (0, 28)
    yield "road", (6, 38), (0, 0.02), (11, 17)
    x: Span
    z: Span
    for x, z in (((-0.5, 0), (0, 28)), ((44, 44.5), (0, 28))):
        yield "wall outer", x, (0, EAVES), z
    for z in ((-0.5, 0), (28, 28.5)):
        yield "wall outer", (-0.5, 44.5), (0, EAVES), z
    for x, z in (((6, 6.5), (3, 20)), ((37.5, 38), (8, 22)), ((37.5, 38), (25, 28))):
        yield "wall screen", x, (0, EAVES), z

    yield "tiles", (14, 32), (0, 0.04), (0, 9)
    yield from wall("z", 14, (0, 9), EAVES, [((4, 6.5), (0, 2.6))])
    yield from wall("z", 31.5, (0, 9), EAVES, [((3, 5.5), (0, 2.6))])
    yield from wall("z", 24, (0, 8.5), EAVES, [((5, 7.5), (0, 2.6)), ((3, 5), (UPPER, 6.2))])
    window = ((26, 30), (UPPER + 0.9, UPPER + 2.3))
    yield from wall(
        "x",
        8.5,
        (14.5, 31.5),
        EAVES,
        [((16, 18.5), (0, 2.6)), ((20.25, 23.75), (UPPER, 6.2)), window],
    )
    for n in range(12):
        yield "stair", (16 + n / 2, 16.5 + n / 2), (0, 0.3 * (n + 1)), (0, 2.5)
    yield "deck office", (14.5, 31.5), (UPPER - 0.3, UPPER), (2.5, 8.5)
    yield "deck office", (22, 31.5), (UPPER - 0.3, UPPER), (0, 2.5)
    yield "wall roof", (14, 32), (EAVES, EAVES + 0.3), (0, 9)

    yield "deck bridge", (20.25, 23.75), (UPPER - 0.3, UPPER), (9, 19)
    yield "deck shed", (16, 29), (UPPER - 0.3, UPPER), (19, 28)
    yield "tiles", (16, 29), (0, 0.04), (19, 28)
    yield from wall("x", 19, (16, 29), UPPER - 0.3, [((24.5, 27.5), (0, 2.6))])
    yield from wall("z", 16, (19.5, 28), UPPER - 0.3, [((20.5, 23), (0, 2.6))])
    yield from wall("z", 28.5, (19.5, 28), UPPER - 0.3, [])
    yield "deck dock", (29, 35), (0, 1.2), (21.5, 28)
    for west, north, height in (
        (9.5, 9.5, 1.1),
        (28, 12, 2.2),
        (14.5, 15.5, 2.2),
        (34.5, 9, 1.1),
        (18, 25, 1.1),
    ):
        yield "crate", (west, west + 1.4), (0, height), (north, north + 1.4)


def wall(
    along: str, at: float, run: Span, top: float, holes: list[tuple[Span, Span]]
) -> Iterator[Block]:
    """A wall half a metre thick, with doors and windows that are each a stretch and its heights."""
    pieces, start = [], run[0]
    for (left, right), (sill, lintel) in sorted(holes):
        pieces += [
            ((start, left), (0.0, top)),
            ((left, right), (0.0, sill)),
            ((left, right), (lintel, top)),
        ]
        start = right
    for length, height in [*pieces, ((start, run[1]), (0.0, top))]:
        if height[1] > height[0]:
            thick = at, at + 0.5
            yield (
                ("wall", length, height, thick) if along == "x" else ("wall", thick, height, length)
            )


def build_level() -> bytes:
    scene: Any = trimesh.Scene()
    meshes: list[tuple[str, Any]] = [
        (name, trimesh.creation.box(bounds=np.transpose(spans))) for name, *spans in blocks()
    ]
    ramp = [(x, y, z) for x, y in ((8, 0), (16, 0), (16, UPPER)) for z in (24.5, 28)]
    meshes.append(("stair ramp", trimesh.PointCloud(ramp).convex_hull))  # type: ignore[no-untyped-call]
    for number, (name, mesh) in enumerate(meshes):
        colour = np.r_[np.power(COLOURS[name.split()[0]], 1.4), 1]
        material = trimesh.visual.material.PBRMaterial(name.split()[0], baseColorFactor=colour)  # type: ignore[no-untyped-call]
        mesh.visual = trimesh.visual.TextureVisuals(material=material)  # type: ignore[no-untyped-call]
        scene.add_geometry(mesh, node_name=f"{name} {number}")
    marks = {"spawn_attack": "West gate", "spawn_defend": "Depot", "objective": "Underpass"}
    for name, place in marks.items():
        scene.graph.update(name, translation=PLACES[place])
    return bytes(scene.export(file_type="glb"))


def main() -> None:
    for folder in ("maps", "levels", "source_images"):
        for old in (ROOT / folder).glob("freight_yard*"):
            old.unlink()
    level, file = ROOT / "levels/freight_yard.glb", ROOT / "maps/freight_yard.toml"
    level.parent.mkdir(exist_ok=True)
    level.write_bytes(build_level())
    mapkit.save(mapkit.Map(name="Freight Yard"), file)
    mapkit.import_level(file, level)
    board = mapkit.trace_map(file, source="level", count=len(PLACES)).board
    names = dict(zip(mapkit.regions_at(board, list(PLACES.values())), PLACES, strict=True))
    regions = {id_: replace(region, name=names.get(id_)) for id_, region in board.regions.items()}
    board = replace(board, regions=regions, print=mapkit.Print(width=480))
    mapkit.save(mapkit.derive_map(board).board, file)


if __name__ == "__main__":
    main()
