"""A Tiled map's picture: an image layer, or one large tile that is placed as an object."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mapkit.files.drawings.drawing import Backdrop, Drawing
from mapkit.files.drawings.pictures import picture_at
from mapkit.files.drawings.tiled.layout import object_projection
from mapkit.files.drawings.tiled.linked import read_tileset
from mapkit.files.drawings.tiled.records import Object, Placed, TiledMap, Tileset, place_layers
from mapkit.files.drawings.tiled.tiles import TILE_BITS
from mapkit.geometry.shapes import XY, Floats
from mapkit.geometry.transforms import scaling, shift, transform_points, turn

_FLIPPED_ACROSS, _FLIPPED_DOWN = 1 << 31, 1 << 30


@dataclass(frozen=True)
class _Candidate:
    """A picture's path, the file that names it, and its layer. A tile also has its object."""

    image: str
    file: Path
    place: Placed
    tile: tuple[Object, Tileset] | None = None


def take_picture(tiled: TiledMap, file: Path, drawing: Drawing, ground: float) -> None:
    """Take the lowest picture that is shown and covers half of `ground`, an area in pixels."""
    least = ground / 2
    for found in _candidates(tiled, file, least):
        layer = found.place.layer
        if found.place.hidden or (found.tile and not found.tile[0].visible):
            drawing.skipped["hidden picture"] += 1
        elif drawing.picture:
            drawing.skipped["further picture"] += 1
        elif 0 < layer.imagewidth * layer.imageheight < least:
            drawing.skipped["small picture"] += 1
        elif picture := picture_at(found.image, found.file, drawing.notes):
            matrix = shift(found.place.x, found.place.y)
            if found.tile:
                matrix = matrix @ _tile_matrix(tiled, *found.tile, picture.size)
            if abs(np.linalg.det(matrix)) * picture.size[0] * picture.size[1] < max(least, 1):
                drawing.skipped["small picture"] += 1
                continue
            drawing.picture = picture
            drawing.backdrop = Backdrop(np.asarray(np.linalg.inv(matrix), float), picture.size)
            drawing.skipped["tile object"] -= bool(found.tile)


def _candidates(tiled: TiledMap, file: Path, least: float) -> Iterator[_Candidate]:
    tilesets: dict[int, tuple[Tileset, Path] | None] = {}
    for place in place_layers(tiled.layers):
        if place.layer.image:
            yield _Candidate(place.layer.image, file, place)
        for thing in place.layer.objects:
            number = (thing.gid or 0) & TILE_BITS
            if not number or 0 < thing.width * thing.height < least:
                continue
            earlier = (tileset for tileset in tiled.tilesets if tileset.firstgid <= number)
            listed = max(earlier, key=lambda tileset: tileset.firstgid, default=None)
            if listed and listed.firstgid not in tilesets:
                tilesets[listed.firstgid] = read_tileset(listed, file)
            if listed and (found := tilesets[listed.firstgid]):
                tileset, path = found
                if image := tileset.whole_image(number - tileset.firstgid):
                    yield _Candidate(image, path, place, (thing, tileset))


def _tile_matrix(tiled: TiledMap, thing: Object, tileset: Tileset, size: XY) -> Floats:
    """From a tile's pixels to its layer's. It hangs, and turns, by its tileset's alignment."""
    width, height = thing.width or size[0], thing.height or size[1]
    side = tileset.objectalignment
    if side == "unspecified":
        side = "bottom" if tiled.orientation == "isometric" else "bottomleft"
    left = 0 if "left" in side else width if "right" in side else width / 2
    top = 0 if "top" in side else height if "bottom" in side else height / 2
    across, down = (-1 if (thing.gid or 0) & bit else 1 for bit in (_FLIPPED_ACROSS, _FLIPPED_DOWN))
    flip = shift(size[0] * (across < 0), size[1] * (down < 0)) @ scaling(across, down)
    sized = scaling(width / size[0], height / size[1])
    nudge = shift(tileset.tileoffset.x, tileset.tileoffset.y)
    x, y = transform_points(object_projection(tiled), (thing.x, thing.y))
    return shift(x, y) @ turn(thing.rotation) @ shift(-left, -top) @ sized @ nudge @ flip
