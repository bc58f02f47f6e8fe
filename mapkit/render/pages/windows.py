"""What lies within a window on the plate, and the stamp that sums it up."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely import affinity

from mapkit.render import fonts
from mapkit.render.scene import Box, Disc, Group, Item, Picture, Shape, Text, around, grown, paths

_NOWHERE = (-1e12, -1e12, -1e12, -1e12)


def bounds(item: Item) -> Box:
    """A box that holds all of an item's ink."""
    if isinstance(item, Shape):
        box = _NOWHERE if item.geometry.is_empty else item.geometry.bounds
        return grown(box, item.weight / 2 if item.stroke else 0)
    if isinstance(item, Disc):
        return grown((*item.at, *item.at), item.radius + (item.weight / 2 if item.stroke else 0))
    if isinstance(item, Text):
        (start, width), baseline = fonts.span_of(item), item.at[1]
        box = (start, baseline - 0.85 * item.size, start + width, baseline + 0.22 * item.size)
        return grown(box, item.halo)
    if isinstance(item, Picture):
        return item.box
    inner = [box for part in item.items if (box := bounds(part))[0] > _NOWHERE[0] / 2]
    if not inner:
        return _NOWHERE
    left, top, right, bottom = around(inner)
    if item.turn:
        turned = affinity.rotate(shapely.box(left, top, right, bottom), item.turn, (0, 0))
        left, top, right, bottom = turned.bounds
    (x, y), scale = item.shift, item.scale
    return x + left * scale, y + top * scale, x + right * scale, y + bottom * scale


class Windows:
    """Looks up a scene by place, so a sheet carries, and a search finds, only what is on it."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = items
        boxes = np.array([bounds(item) for item in items]).reshape(-1, 4)
        self._tree = shapely.STRtree(shapely.box(*boxes.T))
        self._sides = (boxes[:, 2:] - boxes[:, :2]).max(axis=1)

    def within(self, window: Box) -> list[Item]:
        found = sorted(self._tree.query(shapely.box(*window)).tolist())
        return [
            _trim_to_window(self._items[i], window) if self._sides[i] > 60 else self._items[i]
            for i in found
        ]

    def stamp(self, window: Box, *more: object) -> str:
        """Six characters that change when the ink in a window does, or when `more` does."""
        marks = sorted({mark for item in self.within(window) for mark in _marks(item, window)})
        digest = hashlib.sha256(repr((np.round(window, 2).tolist(), more, marks)).encode())
        return digest.hexdigest()[:6].upper()


def _trim_to_window(item: Item, window: Box) -> Item:
    """A large group, such as the legend, without its parts that lie outside a window."""
    if not isinstance(item, Group) or item.turn or item.shared:
        return item
    (x, y), scale = item.shift, item.scale
    left, top = (window[0] - x) / scale, (window[1] - y) / scale
    local = left, top, (window[2] - x) / scale, (window[3] - y) / scale
    parts = [_trim_to_window(part, local) for part in item.items if _touch(bounds(part), local)]
    return replace(item, items=parts)


def _touch(a: Box, b: Box) -> bool:
    return a[0] <= b[2] and b[0] <= a[2] and a[1] <= b[3] and b[1] <= a[3]


def _marks(item: Item, window: Box | None) -> Iterator[str]:
    """An item as words. A shape is the segments in the window, so a change far along it is none."""
    if isinstance(item, Shape):
        style = f"{item.fill} {item.stroke} {item.weight} {item.opacity} {item.dash}"
        shape = item.geometry
        if window:
            shape = shapely.clip_by_rect(shape, *grown(window, item.weight / 2))
        for points, closed in paths(shape):
            ends = [(x, y) for x, y in np.rint(points * 50).astype(int).tolist()]
            for a, b in zip(ends, ends[1:] + ends[:1] * closed, strict=False):
                yield f"{style} {min(a, b)} {max(a, b)}"
    elif isinstance(item, Disc | Text):
        yield repr(replace(item, at=(round(float(item.at[0]), 2), round(float(item.at[1]), 2))))
    elif isinstance(item, Group):
        place = f"{item.shift[0]:.2f} {item.shift[1]:.2f} {item.scale:.3f} {item.turn}"
        yield from (f"{place} {mark}" for part in item.items for mark in _marks(part, None))
