"""labelme, TripleA and Universal VTT files, laid out as those programs write them."""

import base64
import io
import json

from PIL import Image

SQUARE = "<  (0,0) (100,0) (100,100) (0,100) > "


def labelme(*shapes):
    usual = {"group_id": None, "description": "", "shape_type": "rectangle", "flags": {}}
    full = [usual | {"points": [[0, 0], [100, 100]], "mask": None} | shape for shape in shapes]
    return json.dumps({"shapes": full, "imageWidth": 300, "imageHeight": 200})


def test_labelme_s_flags_and_added_keys_are_read_or_named(bring):
    flags = {"vision loss": True, "objective": True, "wet": False}
    got = bring(labelme({"label": "hall", "flags": flags, "description": "up", "elevation": 1}))
    hall = got.board.regions["hall"]
    assert (hall.vision_loss, hall.elevation) == (True, 1)
    assert '"objective"' in got.notes
    assert '"description"' in got.notes
    assert "wet" not in got.notes


def test_labelme_s_empty_keys_are_not_worth_a_word(bring):
    unset = {"score": None, "difficult": False, "attributes": {}, "line_color": [0, 255, 0, 128]}
    assert bring(labelme({"label": "hall"} | unset)).notes == ""


def test_a_flag_on_any_piece_is_the_region_s(bring):
    piece = {"label": "hall", "group_id": 1}
    far = {"points": [[200, 0], [300, 100]], "flags": {"vision_loss": True}}
    assert bring(labelme(piece, piece | far)).board.regions["hall"].vision_loss


def test_a_kind_of_shape_that_labelme_lacks_is_named(bring):
    corners = [[50, 0], [100, 50], [50, 100], [0, 50]]
    shape = {"label": "hall", "points": corners}
    assert '"cuboid"' in bring(labelme(shape | {"shape_type": "cuboid"})).notes
    got = bring(labelme(shape | {"shape_type": "oriented_rectangle"}), replace=True)
    assert got.board.regions["hall"].shape.area == 5000
    assert "oriented" not in got.notes


def test_a_territory_with_no_outline_is_skipped_by_name(bring):
    got = bring(f"Unused (old) \r\nWest  {SQUARE}\r\nLater ")
    assert list(got.board.regions) == ["west"]
    assert "no outline: Unused (old) and Later" in got.notes


def test_a_map_that_wraps_round_has_its_edges_linked(bring, workspace):
    text = "".join(
        f"{name}{row} < ({x},{y}) ({x + 100},{y}) ({x + 100},{y + 100}) ({x},{y + 100}) >\n"
        for row, y in ((1, 0), (2, 100))
        for name, x in (("West", 0), ("Middle", 100), ("East", 200))
    )
    settings = workspace / "map.properties"
    settings.write_bytes(b"map.scrollWrapX=false\r\n#map.scrollWrapY=true\r\n")
    assert bring(text).board.links == ()
    settings.write_bytes(b"map.width=300\r\nmap.scrollWrapX = True\r\n")
    for _ in range(2):
        links = bring(text, replace=True).board.links
        assert [link.between for link in links] == [("east1", "west1"), ("east2", "west2")]


def test_an_embedded_picture_may_be_a_data_address(bring):
    Image.new("RGB", (100, 50)).save(picture := io.BytesIO(), "PNG")
    file = {
        "resolution": {"map_size": {"x": 2, "y": 1}, "pixels_per_grid": 50},
        "line_of_sight": [[{"x": 0, "y": 0}, {"x": 1, "y": 1}]],
        "image": "data:image/png;base64," + base64.b64encode(picture.getvalue()).decode(),
    }
    with Image.open(bring(json.dumps(file), walls=True).board.picture) as taken:
        assert taken.size == (100, 50)
