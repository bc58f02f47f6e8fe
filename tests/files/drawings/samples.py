"""A small file of each format, as its own program would save it."""

import base64
import io
import json
import struct
import zlib

from PIL import Image


def png(width, height, colour="teal", mode="RGB"):
    content = io.BytesIO()
    Image.new(mode, (width, height), colour).save(content, "PNG")
    return content.getvalue()


def b64(content):
    return base64.b64encode(content).decode()


def ring(x0, y0, x1, y1):
    return [[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]]


def feature(name, *rings, **properties):
    rings = [ring(*r) if isinstance(r, tuple) else r for r in rings]
    return {
        "type": "Feature",
        "properties": {"name": name, **properties},
        "geometry": {"type": "Polygon", "coordinates": rings},
    }


def geojson(*features):
    return json.dumps({"type": "FeatureCollection", "features": features})


def svg(body, page='width="400" height="200"'):
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {page} '
        'xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">{body}</svg>'
    )


def tmx(body, **keys):
    keys = {"width": 10, "height": 10, "tilewidth": 40, "tileheight": 40} | keys
    said = " ".join(f'{key}="{value}"' for key, value in keys.items())
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<map {said}>{body}</map>'


def tile_layer(name, rows, packed=False):
    """A layer from rows of digits, such as `"110 011"`."""
    tiles = [int(digit) for digit in rows.replace(" ", "")]
    data = f'<data encoding="csv">{",".join(map(str, tiles))}</data>'
    if packed:
        content = b64(zlib.compress(struct.pack(f"<{len(tiles)}I", *tiles)))
        data = f'<data encoding="base64" compression="zlib">\n {content}\n</data>'
    size = f'width="{len(rows.split()[0])}" height="{len(rows.split())}"'
    return f'<layer name="{name}" {size}>{data}</layer>'


def hex_tmx(body="", **keys):
    keys = {"width": 3, "height": 2, "staggeraxis": "x", "staggerindex": "odd"} | keys
    return tmx(body, orientation="hexagonal", hexsidelength=20, **keys)


def labelme(*shapes, **keys):
    return json.dumps({"shapes": shapes, "imageWidth": 400, "imageHeight": 200} | keys)


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


UVTT = json.dumps(
    {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 2, "y": 1},
            "map_size": {"x": 4, "y": 2},
            "pixels_per_grid": 50,
        },
        "line_of_sight": [spots((2, 2), (3, 2), (3, 2), (3, 3)), spots((20, 20), (21, 20))],
        "objects_line_of_sight": [spots((5, 1.5), (5.5, 1.5))],
        "portals": [
            {"bounds": spots((3, 2), (4, 2)), "closed": True},
            {"bounds": spots((4, 2), (5, 2)), "closed": False},
        ],
        "image": b64(png(200, 100)),
    }
)

EVERY_KEY = """format = 1
name = "Łódź <yard>"
credit = "Art: us"
picture = "../source_images/shot.png"
size = [400, 200]
tolerance = 3.5

[heightmap]
file = "../heightmaps/ground.png"
scale = 0.015625
offset = -2
nodata = 0
levels = [2.5, 5.5]
step = 0.6
anchors = [[0, 0, 0, 0], [400, 200, 4, 2]]

[sight]
from = "zones"
eye = 1.7
sees = 0.4
hidden = 0.1
outside = "open"
crack = 1
max_zones = 16
max_per_region = 4

[print]
width = "80cm"
paper = "Letter"
background = "none"
pin = "10mm"

[lint]
ignore = ["lone-zone"]

[regions."屋上 Roof"]
name = "Gas station roof"
shape = "POLYGON ((10.123456789 10, 10 90, 90 90, 90 10, 10.123456789 10))"
elevation = 2
zones = [4, 7]
locked = ["zones"]
tags = ["objective"]
over = ["garage"]
label = [50, 40.5]
ignore = ["pin-does-not-fit"]

[regions.garage]
shape = "MULTIPOLYGON (((0 0, 100 0, 100 100, 0 100, 0 0), (2 2, 2 4, 4 4, 2 2)))"
vision_loss = true
inset = [300, 150]
spawn = "attack"

[regions.bow_tie]
shape = "POLYGON ((100 0, 200 100, 200 0, 100 100, 100 0))"

[[borders]]
between = ["bow_tie", "garage"]
crossing = "climb"
opaque = true
apart = true
locked = ["crossing"]

[[links]]
between = ["garage", "nowhere"]
crossing = "blocked"

[walls.garage]
shape = "LINESTRING (90 30, 90 66)"
top = 11.0

[pits.chasm]
shape = "POLYGON ((300 0, 400 0, 400 50, 300 0))"

[[expect]]
from = "garage"
sees = ["bow_tie"]
hidden = ["屋上 Roof"]
"""

HEX_BOARD = """format = 1
[hex]
radius = 2
orientation = "pointy"
sight = "line"
spires = ["C3"]
omit = ["B1"]

[regions.B2]
spawn = "attack"
elevation = 1

[[borders]]
between = ["B2", "C2"]
crossing = "blocked"
"""

SAMPLES = {
    "geojson": geojson(
        feature("Yard", (0, 0, 200, 200), (20, 20, 40, 40), elevation=1, zones=[1, 2]),
        feature("Well", (90, 90, 120, 120)),
    ),
    "svg": svg(
        "<style>.w{fill:none}</style>"
        '<defs><symbol id="s" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></symbol></defs>'
        f'<image x="0" y="0" width="40" height="20" href="data:;base64,{b64(png(8, 4))}"/>'
        '<g inkscape:label="Rooms" transform="translate(1,1) rotate(3 5 5) scale(0.9)">'
        '<path id="a" d="M0 0 h10 c2 2 2 8 0 10 q-2 1 -4 0 a3 3 0 0 1 -6 0 z m2 2 v3 h3 z"/>'
        '<rect id="b" x="14" y="1" width="9" height="9" rx="2" data-elevation="1"/>'
        '<polyline class="w" points="1,15 9,15 9,18"/><polygon points="25,1 30,1 30,9"/>'
        '<use xlink:href="#s" x="30" y="10" width="6" height="6"/></g>',
        'width="100mm" height="50mm" viewBox="0 0 40 20"',
    ),
    "tmx": tmx(
        '<group name="g" offsetx="5"><objectgroup name="o" offsety="7">'
        '<object id="1" name="a" x="9" y="9" rotation="20"><polygon points="0,0 90,0 90,60"/>'
        '<properties><property name="elevation" type="int" value="1"/></properties></object>'
        '<object id="2" x="200" y="9" width="60" height="40"><ellipse/></object>'
        '<object id="3" x="9" y="200"><polyline points="0,0 50,5"/></object></objectgroup>'
        '<imagelayer name="i"><image source="shot.png" width="400" height="400"/></imagelayer>'
        "</group>"
    ),
    "tmj": json.dumps(
        {"width": 9, "height": 9, "tilewidth": 64, "tileheight": 32, "orientation": "isometric"}
        | {
            "layers": [
                {
                    "type": "objectgroup",
                    "name": "o",
                    "properties": [{"name": "zones", "value": "1, 2"}],
                    "objects": [
                        {"id": 1, "x": 5, "y": 5, "polygon": spots((0, 0), (90, 0), (90, 60))},
                        {"id": 2, "x": 99, "y": 99, "width": 40, "height": 30, "rotation": 10},
                    ],
                }
            ]
        }
    ),
    "hex": hex_tmx(tile_layer("Ground", "111 011", packed=True) + tile_layer("Spires", "010 000")),
    "labelme": labelme(
        {"label": "a", "points": [[0, 0], [90, 0], [90, 60]], "group_id": 1},
        {"label": "b", "points": [[200, 50], [230, 50]], "shape_type": "circle"},
        {"label": "c", "points": [[9, 99], [19, 109]], "shape_type": "mask"}
        | {"mask": b64(png(10, 10, 1, "L"))},
        imagePath="shot.png",
        imageData=b64(png(8, 4)),
    ),
    "triplea": "Sea  <  (0,0) (200,0) (200,200) (0,200) >\n"
    "Isles  <  (20,20) (50,20) (50,50) >  <  (90,90) (120,90) (120,120) >\n",
    "uvtt": UVTT,
}
