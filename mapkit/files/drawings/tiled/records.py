"""A Tiled map in one form, whether it was saved as XML or as JSON."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_args
from xml.etree.ElementTree import Element

from pydantic import BeforeValidator, Field

from mapkit.errors import MapkitError
from mapkit.files.drawings.syntax import Coordinate, Extent, Record, Spot, check_depth, record
from mapkit.model.values import AnyCase

FORMAT = "Tiled"

_Orientation = Literal["orthogonal", "isometric", "staggered", "hexagonal"]
_LAYERS = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}


def _by_name(value: object) -> object:
    """Before Tiled 1.2, properties were an object; now they are a list."""
    if isinstance(value, list):
        value = {
            p.get("name"): _plain_value(p.get("value"))
            for p in value
            if isinstance(p, dict) and isinstance(p.get("name"), str)
        }
    if not isinstance(value, dict):
        return value
    # A property of a custom class holds members, which count as the object's own.
    members = {
        k: v for inner in value.values() if isinstance(inner, dict) for k, v in inner.items()
    }
    own = {key: said for key, said in value.items() if not isinstance(said, dict)}
    return {key.strip().lower(): _plain_value(said) for key, said in (members | own).items()}


def _plain_value(value: object) -> object:
    """Each item of a list comes with its type."""
    if isinstance(value, list):
        return [item.get("value") if isinstance(item, dict) else item for item in value]
    return value


Properties = Annotated[dict[str, Any], BeforeValidator(_by_name)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]


class Object(Record):
    id: int | None = None
    name: str = ""
    type: str = ""
    class_: str = Field(default="", alias="class")
    x: Coordinate = 0
    y: Coordinate = 0
    width: Coordinate = 0
    height: Coordinate = 0
    rotation: Coordinate = 0
    visible: bool = True
    gid: int | None = None
    template: str | None = None
    text: Any = None
    point: bool = False
    ellipse: bool = False
    capsule: bool = False
    polygon: list[Spot] | None = None
    polyline: list[Spot] | None = None
    properties: Properties = Field(default={})


class Chunk(Record):
    """A block of tiles. A layer of a map that is not infinite is itself one."""

    x: Annotated[int, Field(ge=-1_000_000, le=1_000_000)] = 0
    y: Annotated[int, Field(ge=-1_000_000, le=1_000_000)] = 0
    width: Count = 0
    height: Count = 0
    data: Any = None


class Layer(Chunk):
    type: Annotated[str, AnyCase]
    name: str = ""
    visible: bool = True
    offsetx: Coordinate = 0
    offsety: Coordinate = 0
    properties: Properties = Field(default={})
    layers: list["Layer"] = Field(default=[])
    objects: list[Object] = Field(default=[])
    image: str = ""
    imagewidth: Coordinate = 0
    imageheight: Coordinate = 0
    encoding: str = "csv"
    compression: str = ""
    chunks: list[Chunk] = Field(default=[])


class _Tile(Record):
    id: int = 0
    image: str = ""


class Tileset(Record):
    firstgid: int = 1
    source: str = ""
    image: str = ""
    tilecount: int = 0
    objectalignment: Annotated[str, AnyCase] = "unspecified"
    tileoffset: Spot = Spot(x=0, y=0)
    # Before Tiled 1.2 this was an object, by id.
    tiles: list[_Tile] | dict[int, _Tile] = Field(default=[])

    def whole_image(self, id_: int) -> str:
        """The path of a tile that is a whole picture, and not one cell of a sheet."""
        tiles = self.tiles if isinstance(self.tiles, dict) else {t.id: t for t in self.tiles}
        return tiles.get(id_, _Tile()).image or (self.image if self.tilecount == 1 else "")


class TiledMap(Record):
    orientation: Annotated[_Orientation, AnyCase] = "orthogonal"
    width: Count
    height: Count
    tilewidth: Extent
    tileheight: Extent
    infinite: bool = False
    staggeraxis: Annotated[Literal["x", "y"], AnyCase] = "y"
    staggerindex: Annotated[Literal["odd", "even"], AnyCase] = "odd"
    version: str = ""
    hexsidelength: Count = 0
    tilesets: list[Tileset] = Field(default=[])
    layers: list[Layer] = Field(default=[])


def check_map(data: dict[str, Any]) -> TiledMap:
    said = str(data.get("orientation", "orthogonal")).strip().lower()
    if said.isalpha() and said not in get_args(_Orientation):
        cause = f"this Tiled map is {said[:40]}, which mapkit does not read"
        raise MapkitError(cause, "in Tiled's map properties, set the orientation to orthogonal")
    return record(TiledMap, data, FORMAT)


@dataclass(frozen=True)
class Placed:
    """A layer, with all that the groups round it add."""

    layer: Layer
    names: tuple[str, ...]
    x: float
    y: float
    hidden: bool
    properties: dict[str, Any]


def place_layers(layers: list[Layer], outer: Placed | None = None) -> Iterator[Placed]:
    for layer in layers:
        around = outer or Placed(layer, (), 0, 0, False, {})
        here = Placed(
            layer,
            (*around.names, layer.name) if layer.name else around.names,
            around.x + layer.offsetx,
            around.y + layer.offsety,
            around.hidden or not layer.visible,
            around.properties | layer.properties,
        )
        yield here
        yield from place_layers(layer.layers, here)


def from_xml(element: Element, depth: int = 0) -> dict[str, Any]:
    """A map or a layer as Tiled's JSON has it."""
    check_depth(depth - (element.tag != "group"))
    data: dict[str, Any] = {
        **element.attrib,
        "type": _LAYERS.get(element.tag),
        "properties": _properties(element),
        "layers": [from_xml(child, depth + 1) for child in element if child.tag in _LAYERS],
        "objects": [object_from_xml(child) for child in element.findall("object")],
        "tilesets": [tileset_from_xml(child) for child in element.findall("tileset")],
    }
    if (image := element.find("image")) is not None:
        inline = image.findtext("data")
        data["image"] = f"data:;base64,{inline}" if inline else image.get("source", "")
        data |= {f"image{side}": image.get(side, 0) for side in ("width", "height")}
    if (tiles := element.find("data")) is not None:
        data |= {key: tiles.get(key, "") for key in ("encoding", "compression")}
        data["data"] = _tiles(tiles)
        data["chunks"] = [{**c.attrib, "data": _tiles(c)} for c in tiles.findall("chunk")]
    return data


def tileset_from_xml(element: Element) -> dict[str, Any]:
    def image_of(owner: Element) -> str:
        return next((image.get("source", "") for image in owner.findall("image")), "")

    tiles = [{"id": tile.get("id", 0), "image": image_of(tile)} for tile in element.findall("tile")]
    offset = next((found.attrib for found in element.findall("tileoffset")), {})
    keys = {"image": image_of(element), "tiles": tiles, "tileoffset": {"x": 0, "y": 0} | offset}
    return element.attrib | keys


def object_from_xml(element: Element) -> dict[str, Any]:
    data: dict[str, Any] = {**element.attrib, "properties": _properties(element)}
    for child in element:
        if child.tag in ("polygon", "polyline"):
            twos = (two.partition(",") for two in child.get("points", "").split())
            data[child.tag] = [{"x": x, "y": y} for x, _, y in twos]
        elif child.tag in ("ellipse", "capsule", "point", "text"):
            data[child.tag] = True
    return data


def _properties(element: Element) -> dict[str, Any]:
    found = element.findall("properties/property")
    members = element.findall("properties/property/properties/property")
    own = (child for child in found if child.get("type") != "class")
    return {child.get("name", ""): _value(child) for child in (*members, *own)}


def _value(element: Element) -> object:
    if element.get("type") == "list":
        return [item.get("value", item.text) for item in element.findall("item")]
    return element.get("value", element.text)


def _tiles(element: Element) -> object:
    return [tile.get("gid", 0) for tile in element.findall("tile")] or element.text
