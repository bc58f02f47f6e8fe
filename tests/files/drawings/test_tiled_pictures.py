"""Tiled's maps land where Tiled's own `tmxrasterizer` draws them."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from mapkit.api.pictures import import_picture

RED = (255, 0, 0, 255)
TILESET = (
    '<tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="1" columns="1">'
    '<image source="tile.png" width="32" height="32"/></tileset>'
)
ROOM = (
    '<objectgroup color="#ff0000">'
    '<object name="a" x="64" y="64" width="96" height="64"/></objectgroup>'
)
pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")


def tmx(body, **keys):
    keys = {"orientation": "orthogonal", "width": 8, "height": 6} | keys
    said = " ".join(f'{k}="{v}"' for k, v in ({"tilewidth": 32, "tileheight": 32} | keys).items())
    return f'<map version="1.8" {said}>{body}</map>'


def layer(more="", chunk=None):
    tiles = ",".join("0" * 40 + "1" + "0" * 215) if chunk else ",".join("0" * 48)
    data = f'<chunk {chunk} width="16" height="16">{tiles}</chunk>' if chunk else tiles
    return f'<layer width="8" height="6" {more}><data encoding="csv">{data}</data></layer>'


def rasterize(workspace, text):
    Image.new("RGB", (32, 32), "white").save("tile.png")
    (workspace / "map.tmx").write_text(text)
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    words = ["tmxrasterizer", "--no-smoothing", "map.tmx", "map.png"]
    subprocess.run(words, env=offscreen, check=True, capture_output=True)
    return Image.open("map.png").convert("RGBA")


def bounds_of(picture, colour):
    rows, columns = np.nonzero((np.abs(np.asarray(picture, int) - colour) < 60).all(axis=2))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


EXPORTS = {
    "offset": tmx(TILESET + layer('offsety="-32"') + layer('offsetx="50"') + ROOM),
    "group": tmx(f'{TILESET}<group offsetx="-20">{layer()}</group>{ROOM}'),
    "infinite": tmx(
        TILESET + layer(chunk='x="-16" y="-16"') + layer(chunk='x="0" y="0"') + ROOM, infinite=1
    ),
    "isometric": tmx(
        TILESET + layer('offsety="-16"') + ROOM, orientation="isometric", tilewidth=64
    ),
    "isometric infinite": tmx(
        TILESET + layer(chunk='x="-16" y="0"') + layer(chunk='x="0" y="0"') + ROOM,
        orientation="isometric",
        tilewidth=64,
        infinite=1,
    ),
    "staggered": tmx(
        TILESET + layer('offsetx="-9"') + ROOM,
        orientation="staggered",
        staggeraxis="x",
        staggerindex="even",
        tilewidth=64,
    ),
}


@pytest.mark.parametrize("name", EXPORTS)
def test_a_room_lies_on_its_outline_in_the_exported_image(bring, workspace, name):
    drawn = bounds_of(rasterize(workspace, EXPORTS[name]), RED)
    import_picture("m", "map.png")
    assert bring(workspace / "map.tmx").bounds("a") == pytest.approx(drawn, abs=3)


@pytest.mark.parametrize(
    ("tile", "alignment"),
    [
        ('gid="1" x="0" y="192"', ""),
        ('gid="2147483649" x="128" y="96"', 'objectalignment="center"'),
        ('gid="1" x="256" y="192" rotation="180"', 'objectalignment="topleft"'),
    ],
    ids=["plain", "flipped", "turned"],
)
def test_a_picture_placed_as_a_tile_object_is_the_picture(bring, workspace, tile, alignment):
    art = Image.new("RGB", (512, 384), "white")
    art.paste("blue", (40, 60, 200, 160))
    art.save("art.png")
    (workspace / "art.tsx").write_text(
        f'<tileset name="art" tilewidth="512" tileheight="384" tilecount="1" {alignment}>'
        '<tile id="0"><image source="art.png" width="512" height="384"/></tile></tileset>'
    )
    back = (
        '<tileset firstgid="1" source="art.tsx"/>'
        f'<objectgroup><object {tile} width="256" height="192"/></objectgroup>'
    )
    x0, y0, x1, y1 = bounds_of(rasterize(workspace, tmx(back)), (0, 0, 255, 255))
    traced = f'<object name="a" x="{x0}" y="{y0}" width="{x1 - x0}" height="{y1 - y0}"/>'
    got = bring(tmx(f"{back}<objectgroup>{traced}</objectgroup>"))
    assert got.board.picture.name == "art.png"
    assert got.bounds("a") == pytest.approx((40, 60, 200, 160), abs=2)


@pytest.mark.parametrize("index", ["odd", "even"])
@pytest.mark.parametrize(("axis", "size", "side"), [("x", (120, 80), 60), ("y", (70, 90), 30)])
def test_every_hex_lies_on_its_own_art(bring, workspace, axis, index, size, side):
    # Each of Tiled's cells gets a tile with a dot of its own colour in the middle.
    sheet = Image.new("RGBA", (size[0] * 12, size[1]))
    for number in range(12):
        x, y = size[0] * number + size[0] // 2, size[1] // 2
        sheet.paste((20 * number, 99, 0, 255), (x - 4, y - 4, x + 4, y + 4))
    sheet.save("dots.png")
    keys = {"orientation": "hexagonal", "width": 4, "height": 3, "hexsidelength": side}
    keys |= {
        "tilewidth": size[0],
        "tileheight": size[1],
        "staggeraxis": axis,
        "staggerindex": index,
    }
    tiles = (
        f'<tileset firstgid="1" name="d" tilewidth="{size[0]}" tileheight="{size[1]}">'
        '<image source="dots.png"/></tileset><layer width="4" height="3">'
        f'<data encoding="csv">{",".join(map(str, range(1, 13)))}</data></layer>'
    )
    rasterize(workspace, tmx(tiles, **keys))
    board = bring(tmx('<imagelayer><image source="map.png"/></imagelayer>', **keys)).board
    picture = Image.open(board.picture)
    found = [picture.getpixel(r.shape.centroid.coords[0]) for r in board.regions.values()]
    assert found == [(20 * number, 99, 0, 255) for number in range(12)]
