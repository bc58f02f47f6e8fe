"""Level files as exporters write them, and those that cannot be used."""

import base64
import io
import json
import sys

import numpy as np
import pytest
import trimesh
from PIL import Image

import mapkit
from mapkit.files.level3d.reading import read_level
from mapkit.model import limits
from tests.greybox import box, bridge_yard, write, yard

SQUARE = [(0, 0, 0), (0, 0, 1), (1, 0, 1), (1, 0, 0)]
L_SHAPE = [(4, 0, 0), (0, 0, 0), (0, 0, 4), (1, 0, 4), (1, 0, 1), (4, 0, 1)]


def corners_of(path):
    return np.concatenate([part.corners for part in read_level(path).mesh.parts])


def upward_area(path):
    """Each triangle's area, which is below 0 if it faces down."""
    a, b, c = np.moveaxis(corners_of(path), 1, 0)
    return np.cross(b - a, c - a)[:, 1] / 2


def gltf(path, arrays, primitive, nodes=({"mesh": 0},), **more):
    """Each of the arrays is an accessor, a view and a buffer, all with its index."""
    arrays = [np.array(a, "<f4" if np.ndim(a) == 2 else "<u2") for a in arrays]
    data = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, **primitive}]}],
        "buffers": [{"uri": "data:;base64," + base64.b64encode(a).decode()} for a in arrays],
        "bufferViews": [{"buffer": n, "byteLength": a.nbytes} for n, a in enumerate(arrays)],
        "accessors": [
            {"bufferView": n, "count": len(a)}
            | (
                {"componentType": 5126, "type": f"VEC{a.shape[1]}"}
                if a.ndim == 2
                else {"componentType": 5123, "type": "SCALAR"}
            )
            for n, a in enumerate(arrays)
        ],
    }
    path.write_text(json.dumps(data | more))
    return path


def edit_json(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


@pytest.mark.parametrize("ending", [".glb", ".gltf", ".obj", ".ply", ".stl"])
def test_nested_instances_land_where_trimesh_puts_them(tmp_path, ending):
    rng, scene = np.random.default_rng(1), trimesh.Scene()
    scene.add_geometry(box((0, 1), (0, 2), (0, 3)), geom_name="crate", node_name="n0")
    for n in range(1, 5):
        move = trimesh.transformations.compose_matrix(
            rng.uniform(1, 2, 3), None, *rng.random((2, 3))
        )
        scene.graph.update(f"n{n}", f"n{n - 1}", matrix=move, geometry="crate")
    if ending == ".gltf":
        for name, content in trimesh.exchange.gltf.export_gltf(scene).items():
            (tmp_path / name).write_bytes(content)
    else:
        scene.export(tmp_path / f"model{ending}")
    ours = corners_of(tmp_path / f"model{ending}").mean(axis=1)
    theirs = scene.to_geometry().triangles_center
    assert len(ours) == 60
    assert np.linalg.norm(ours[:, None] - theirs, axis=2).min(axis=0).max() < 1e-4


def test_a_node_is_scaled_then_turned_then_moved_and_a_mirror_keeps_its_front(tmp_path):
    quarter_turn = [0, 0.5**0.5, 0, 0.5**0.5]
    node = {"mesh": 0, "translation": [10, 0, 0], "rotation": quarter_turn, "scale": [-2, 1, 3]}
    file = gltf(tmp_path / "a.gltf", [SQUARE], {"mode": 6}, [node])
    assert {*map(tuple, corners_of(file).reshape(-1, 3).round(5))} == {
        (10, 0, 0),
        (13, 0, 0),
        (13, 0, 2),
        (10, 0, 2),
    }
    assert upward_area(file) == pytest.approx([3, 3])


def test_strips_gpu_instances_and_sparse_arrays(tmp_path):
    instances = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}
    arrays = [SQUARE, [0, 1, 3, 2], [(0, 0, 0), (0, 5, 0)], [2], [(3, 0, 1)]]
    file = gltf(
        tmp_path / "a.gltf",
        arrays,
        {"mode": 5, "indices": 1},
        [{"mesh": 0, "extensions": instances}],
    )
    sparse = {
        "count": 1,
        "indices": {"bufferView": 3, "componentType": 5123},
        "values": {"bufferView": 4},
    }
    edit_json(file, lambda data: data["accessors"][0].update(sparse=sparse))
    assert upward_area(file) == pytest.approx([0.5, 1.5] * 2)
    assert corners_of(file)[:, 0, 1].tolist() == [0, 0, 5, 5]


def test_an_l_shaped_face_keeps_its_notch(tmp_path):
    points = "".join(f"{x} {y} {z}\n" for x, y, z in L_SHAPE)
    (tmp_path / "l.obj").write_text(
        "".join(f"v {line}\n" for line in points.splitlines()) + "f 1 2 3 4 5 6"
    )
    header = "ply\nformat ascii 1.0\nelement vertex 6\n" + "".join(
        f"property float {a}\n" for a in "xyz"
    )
    faces = "element face 2\nproperty list uchar int vertex_indices\nend_header\n"
    (tmp_path / "l.ply").write_text(header + faces + points + "6 0 1 2 3 4 5\n3 0 0 0\n")
    for name in ("l.obj", "l.ply"):
        assert np.abs(upward_area(tmp_path / name)).sum() == upward_area(tmp_path / name).sum() == 7


OBJ = "o Пол\nv 0 0 0\nv 0 0 1\nv 1 0 0\nf -3 -2 -1\n"
OBJ += "o B\nv 0 5 0\nv 0 5 2\nv 2 5 0\nf -3//1 -2//1 -1//1\n"


@pytest.mark.parametrize(
    "content",
    [
        OBJ.encode(),
        OBJ.encode("utf-8-sig"),
        OBJ.encode("utf-16"),
        OBJ.encode("cp1251"),
        OBJ.replace("\n", "\r\n").replace(" ", "\t").encode(),
        OBJ.replace("\n", " # note\n").replace("f -3 ", "f -3 \\\n").encode(),
    ],
)
def test_an_obj_as_people_save_it_with_indices_that_count_back(tmp_path, content):
    (tmp_path / "A.OBJ").write_bytes(content)
    assert upward_area(tmp_path / "A.OBJ").tolist() == [0.5, 2]


def textured_obj(folder, link):
    folder.mkdir(exist_ok=True)
    corners = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\n"
    (folder / "a.obj").write_text(f"mtllib A.MTL\n{corners}usemtl m\nf 1/1 2/2 3/3 4/4\n")
    (folder / "a.mtl").write_text(f"newmtl m\nKd 0.8 0.8 0.8\nmap_Kd -s 1 1 1 {link}\n")
    return folder / "a.obj"


def quarters():
    """Red at the top left, green at the top right, and blue below."""
    picture, content = Image.new("RGB", (64, 64), (40, 40, 250)), io.BytesIO()
    picture.paste((250, 40, 40), (0, 0, 32, 32))
    picture.paste((40, 250, 40), (32, 0, 64, 32))
    picture.save(content, "PNG")
    return content.getvalue()


def test_a_texture_is_drawn_the_right_way_round_and_copied_with_its_level(workspace):
    file = textured_obj(workspace / "export", r"Maps\Floor tile.png")
    (file.parent / "maps").mkdir()
    (file.parent / "maps/floor tile.png").write_bytes(quarters())
    mapkit.import_level("m", file)
    file.parent.rename("gone")
    picture = Image.open(mapkit.import_level("m").board.picture).resize(
        (4, 4), Image.Resampling.NEAREST
    )
    assert np.asarray(picture)[1:3, 1:3].argmax(axis=2).tolist() == [[0, 1], [2, 2]]


@pytest.mark.parametrize(
    "link", ["../secret.png", "ABSOLUTE", "linked.png", "https://example.invalid/secret.png"]
)
def test_a_link_out_of_the_levels_folder_is_not_followed(workspace, link):
    (secret := workspace / "secret.png").write_bytes(quarters())
    file = textured_obj(workspace / "export", link.replace("ABSOLUTE", str(secret)))
    (file.parent / "linked.png").symlink_to(secret)
    assert "outside the level's folder" in mapkit.import_level("m", file).notes[-1]
    assert read_level(file).mesh.parts[0].material.texture is None
    assert not list((workspace / "levels").rglob("*.png"))


def bad_files(folder):
    whole = write(folder / "whole.glb", yard(16, 8)).read_bytes()
    stl = write(folder / "whole.stl", yard(16, 8)).read_bytes()

    def changed(**more):
        return gltf(folder / "whole.gltf", [SQUARE], {"mode": 6}, **more).read_bytes()

    (folder.parent / "outside.bin").write_bytes(bytes(48))
    return {
        "a.fbx": (b"Kaydara FBX Binary", "Export > glTF"),
        "renamed.glb": (b"Kaydara FBX Binary", "FBX"),
        "a.umap": (b"", "in Unreal"),
        "draco.gltf": (
            changed(extensionsRequired=["KHR_draco_mesh_compression"]),
            "without compression",
        ),
        "outside.gltf": (
            changed(buffers=[{"uri": "../outside.bin"}]),
            "not in the level's own folder",
        ),
        "loop.gltf": (changed(nodes=[{"mesh": 0, "children": [0]}]), "damaged"),
        "short.glb": (whole[:-40], "cut short"),
        "short.stl": (stl[:-40], "cut short"),
        "empty.glb": (b"", "damaged"),
        "lfs.glb": (b"version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        "points.obj": (b"v 0 0 0", "no triangles"),
        "commas.obj": (b"v 0 0 0\nv 0,5 1 1", "commas.obj:2"),
        "dangling.obj": (b"v 0 0 0\nf 1 2 3", "does not have"),
        "nan.obj": (b"v 0 0 0\nv nan 0 1\nv 1 0 0\nf 1 2 3", "no number"),
        "wall.obj": (b"v 0 0 0\nv 0 9 9\nv 0 0 20\nf 1 2 3", "no floor"),
    }


def test_a_file_that_cannot_be_used_gets_one_message_and_leaves_nothing(run, workspace):
    (folder := workspace / "export").mkdir()
    for name, (content, words) in bad_files(folder).items():
        (folder / name).write_bytes(content)
        assert words in run("import", "level", "m", folder / name, status=2).output, name
    assert {path.name for path in workspace.rglob("*") if path.parent != folder} == {
        "maps",
        "export",
        "outside.bin",
    }


@pytest.mark.parametrize("ending", [".glb", ".obj", ".ply", ".stl"])
def test_a_mangled_file_is_read_or_refused(tmp_path, ending, fuzz_seed):
    rng, file = np.random.default_rng(fuzz_seed), write(tmp_path / f"a{ending}", yard(16, 8))
    whole, refused = file.read_bytes(), 0
    for _ in range(60):
        content = np.frombuffer(whole, np.uint8).copy()
        content[rng.integers(len(content), size=3)] = rng.choice(list(b"0123456789-[] \n\xff"), 3)
        file.write_bytes(content[: rng.choice([len(content), rng.integers(len(content))])])
        try:
            assert np.isfinite(corners_of(file)).all()
        except mapkit.MapkitError:
            refused += 1
    assert refused


def test_instances_are_counted_before_any_is_made(tmp_path):
    nodes = [{"children": list(range(1, 1001))}, *[{"mesh": 0}] * 1000]
    file = gltf(tmp_path / "a.gltf", [SQUARE], {}, nodes)
    edit_json(file, lambda data: data["accessors"][0].update(count=30_000))
    with pytest.raises(mapkit.MapkitError, match="10,000,000 triangles is past the limit"):
        read_level(file)


@pytest.mark.parametrize("ending", [".glb", ".obj", ".ply", ".stl"])
@pytest.mark.parametrize(("limit", "value"), [("TRIANGLES", 59), ("LEVEL_BYTES", 500)])
def test_the_limits_hold_in_every_format(tmp_path, monkeypatch, ending, limit, value):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(limits.PastLimit):
        read_level(write(tmp_path / f"a{ending}", yard(16, 8)))


def test_an_absurd_level_is_asked_about_and_an_answer_is_believed(run, workspace):
    write(workspace / "cm.glb", bridge_yard(), np.diag([100, 100, 100, 1]))
    asked = run("import", "level", "m", "cm.glb", status=2).output
    assert "3,100 × 1,700 m" in asked
    assert "--unit" in asked
    write(
        workspace / "z.glb",
        yard(30, 16, 4),
        trimesh.transformations.rotation_matrix(np.pi / 2, (1, 0, 0)),
    )
    assert "--up z" in run("import", "level", "m", "z.glb", status=2).output
    told = run("import", "level", "m", "z.glb", "--up", "Z").output
    assert "z is up and one unit is a metre (assumed), so the floor in play is 30 × 16 m" in told


@pytest.mark.parametrize(
    ("option", "words"),
    [
        ("--unit 0", "unit"),
        ("--unit nan", "unit"),
        ("--unit furlongs", "not a unit"),
        ("--step 2", "less than headroom"),
        ("--slope 90", "slope"),
        ("--without flor", 'did you mean "floor"'),
        ("--without *", "every part"),
    ],
)
def test_an_option_that_cannot_be_meant_is_refused(run, workspace, option, words):
    file = write(workspace / "a.glb", yard(16, 8))
    assert words in run("import", "level", "m", file, *option.split(), status=2).output


def test_without_the_extra_one_message_gives_the_command(run, workspace, monkeypatch):
    file = write(workspace / "a.glb", yard(16, 8))
    monkeypatch.setitem(sys.modules, "embreex", None)
    assert 'pip install ".[3d]"' in run("import", "level", "m", file, status=2).output


def test_a_hidden_node_is_no_wall_and_what_was_not_read_is_named(tmp_path):
    hide = {"KHR_node_visibility": {"visible": False}}
    nodes = [
        {"mesh": 0, "children": [1]},
        {"name": "old", "extensions": hide, "children": [2]},
        {"name": "old wall", "mesh": 0},
        {"mesh": 0},
    ]
    file = gltf(
        tmp_path / "a.gltf",
        [SQUARE],
        {"mode": 6},
        nodes,
        scenes=[{"name": "Arena", "nodes": [0]}, {"nodes": [3]}],
        extensionsRequired=["KHR_node_visibility", "KHR_texture_transform", "ACME_voxels"],
    )
    assert upward_area(file).sum() == 1
    hidden, scenes, extensions = read_level(file).mesh.notes
    assert hidden.endswith("hides them: old wall")
    assert 'only the scene "Arena"' in scenes
    assert "needs ACME_voxels, which" in extensions


def test_curved_surfaces_and_a_link_that_no_disk_could_hold_are_named(tmp_path):
    file = textured_obj(tmp_path, "n" * 300 + ".png")
    file.write_text(file.read_text() + "cstype bspline\nsurf 0 1 0 1 1 2 3 4\nend\n")
    read = read_level(file)
    assert "1 NURBS surface" in read.mesh.notes[0]
    assert len(read.links.missing + read.links.outside) == 1


def binary_ply(path, rings, order="little", index="uint"):
    """The L, and a red for each of its vertices."""
    header = f"ply\nformat binary_{order}_endian 1.0\ncomment by hand\nelement vertex 6\n"
    header += "".join(f"property float {axis}\n" for axis in "xyz")
    header += "".join(f"property uchar {name}\n" for name in ("red", "green", "blue"))
    header += f"element face {len(rings)}\nproperty list uchar {index} vertex_indices\nend_header\n"
    sign = "<" if order == "little" else ">"
    rows = [np.array(point, f"{sign}f4").tobytes() + b"\xff\0\0" for point in L_SHAPE]
    kind = sign + {"uint": "u4", "uchar": "u1"}[index]
    rows += [bytes([len(ring)]) + np.array(ring, kind).tobytes() for ring in rings]
    path.write_bytes(header.encode() + b"".join(rows))
    return path


@pytest.mark.parametrize("order", ["little", "big"])
def test_a_binary_ply_may_mix_its_faces_sizes_as_blender_does(tmp_path, order):
    file = binary_ply(tmp_path / "a.ply", [(0, 1, 2), (0, 1, 2, 3, 4, 5), (0, 1, 4, 5)], order)
    assert upward_area(file).sum() == 8 + 7 + 3.5
    assert (read_level(file).mesh.parts[0].tints == (1, 0, 0)).all()


@pytest.mark.parametrize("encoding", ["binary", "ascii"])
def test_a_plys_comments_may_say_anything_in_any_code_page(tmp_path, encoding):
    content = box((0, 1), (0, 1), (0, 1)).export(file_type="ply", encoding=encoding)
    comment = "comment Größe: element face 0, end_header\nelement vertex".encode("cp1252")
    (file := tmp_path / "a.ply").write_bytes(content.replace(b"element vertex", comment, 1))
    assert len(corners_of(file)) == 12


def test_another_ply_whose_face_sizes_only_average_four_is_not_read_as_quads(tmp_path):
    rings = [(0, 1, 2, 3), (0, 1, 2), (0, 1, 2, 3, 4)]
    with pytest.raises(mapkit.MapkitError, match="triangulated"):
        read_level(binary_ply(tmp_path / "a.ply", rings, index="uchar"))


def test_a_binary_stl_may_end_in_a_newline(tmp_path):
    file = write(tmp_path / "a.stl", yard(16, 8))
    file.write_bytes(file.read_bytes() + b"\r\n")
    assert len(corners_of(file)) == 60


@pytest.mark.parametrize(
    ("lines", "words"),
    [("f 1 2 3 4\n" * 6, "12 triangles"), ("v 0 0 0\n" * 31, "31 vertices")],
    ids=["quads", "points"],
)
def test_an_obj_is_counted_before_its_first_number_is_read(tmp_path, monkeypatch, lines, words):
    monkeypatch.setattr(limits, "TRIANGLES", 10)
    (file := tmp_path / "a.obj").write_text("v not numbers\n" + lines)
    with pytest.raises(limits.PastLimit, match=words):
        read_level(file)


@pytest.mark.parametrize(
    ("node", "height"), [({}, 1.5), ({"weights": [1]}, 3), ({"weights": [0]}, 0)]
)
def test_morph_targets_are_applied_at_their_default_weights(tmp_path, node, height):
    primitive = {"targets": [{"POSITION": 1}]}
    file = gltf(tmp_path / "a.gltf", [SQUARE[:3], [(0, 3, 0)] * 3], primitive, [{"mesh": 0} | node])
    edit_json(file, lambda data: data["meshes"][0].update(weights=[0.5]))
    assert (corners_of(file)[..., 1] == height).all()


def test_glass_is_clear_by_its_transmission_in_gltf_and_by_its_dissolve_in_mtl(tmp_path):
    glass = {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}
    gltf(tmp_path / "a.gltf", [SQUARE[:3]], {"material": 0}, materials=[glass])
    (tmp_path / "a.mtl").write_text("newmtl a\nd 0.2\nnewmtl b\nd 1\n")
    faces = "usemtl a\nf 1 2 3\nusemtl b\nf 3 2 1\n"
    (tmp_path / "a.obj").write_text("mtllib a.mtl\nv 0 0 0\nv 0 0 1\nv 1 0 0\n" + faces)
    parts = [part for n in ("a.gltf", "a.obj") for part in read_level(tmp_path / n).mesh.parts]
    assert [part.material.clear for part in parts] == [True, True, False]
