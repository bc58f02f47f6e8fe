"""Small 3D levels for tests, written by trimesh. Metres: x east, y up, z south."""

import numpy as np
import trimesh

import mapkit


def box(x, y, z):
    return trimesh.creation.box(bounds=np.transpose([x, y, z]))


def sheet(x, y, z):
    """A floor with no thickness. It faces up, or down if `z` falls."""
    corners = [(x[0], y, z[0]), (x[0], y, z[1]), (x[1], y, z[1]), (x[1], y, z[0])]
    return trimesh.Trimesh(corners, [(0, 1, 2), (0, 2, 3)])


def painted(mesh, **material):
    """The mesh with a glTF material. Its texture is laid on along z and y."""
    look = trimesh.visual.material.PBRMaterial(**material)
    mesh.visual = trimesh.visual.TextureVisuals(mesh.vertices[:, [2, 1]] / 3, look)
    return mesh


def ramp(x, rise, z):
    """A wedge that rises from the ground at x[0] to its full height at x[1]."""
    return trimesh.PointCloud(
        [(at, y, side) for at, y in ((x[0], 0), (x[1], 0), (x[1], rise)) for side in z]
    ).convex_hull


def stairs(x, rise, count, z):
    edges = np.linspace(*x, count + 1)
    steps = (box(edges[n : n + 2], (0, rise * (n + 1) / count), z) for n in range(count))
    return trimesh.util.concatenate(list(steps))


def yard(width, depth, height=7, thick=0.5):
    """A floor with four walls round it."""
    return {
        "floor": box((0, width), (-0.5, 0), (0, depth)),
        "west": box((-thick, 0), (0, height), (0, depth)),
        "east": box((width, width + thick), (0, height), (0, depth)),
        "north": box((-thick, width + thick), (0, height), (-thick, 0)),
        "south": box((-thick, width + thick), (0, height), (depth, depth + thick)),
    }


def partition(x, depth, hole=None, thick=0.4):
    """A wall across a yard, with a hole that is a stretch of z and of y."""
    across = (x - thick / 2, x + thick / 2)
    if hole is None:
        return box(across, (0, 7), (0, depth))
    (near, far), (sill, lintel) = hole
    pieces = [((0, 7), (0, near)), ((0, 7), (far, depth)), ((lintel, 7), (near, far))]
    pieces += [((0, sill), (near, far))] * (sill > 0)
    return trimesh.util.concatenate([box(across, y, z) for y, z in pieces])


def write(path, parts, matrix=None):
    """Parts are meshes, or points for empty nodes."""
    scene = trimesh.Scene()
    for name, part in parts.items():
        if isinstance(part, tuple):
            scene.graph.update(name, translation=part)
        else:
            placed = part.copy() if matrix is None else part.copy().apply_transform(matrix)
            scene.add_geometry(placed, node_name=name, geom_name=name)
    scene.export(path)
    return path


def board_of(folder, parts, count, name="level.glb", matrix=None, **options):
    """The level, imported as the map `m`, traced and derived."""
    mapkit.import_level("m", write(folder / name, parts, matrix), **options)
    mapkit.trace_map("m", source="level", count=count)
    return mapkit.derive_map("m").board


def between(board, a, b):
    """What `query` says of the region under one point from that under another."""
    here, there = mapkit.regions_at(board, [a, b])
    assert here and there and here != there, (here, there)
    return mapkit.query_map(board, here, to=there)["to"]


def bridge_yard():
    """A road under a bridge, which joins two terraces. Stairs lead up to the western one."""
    return yard(30, 16, 9) | {
        "stairs": stairs((1, 6), 3, 10, (0, 3)),
        "west terrace": box((6, 11), (0, 3), (0, 10)),
        "bridge": box((11, 21), (2.8, 3), (3, 9)),
        "east terrace": box((21, 30), (0, 3), (0, 10)),
    }
