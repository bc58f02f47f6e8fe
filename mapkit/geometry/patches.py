"""Labelled patches of pixels: growing them, parting them, and finding which touch."""

from dataclasses import dataclass

import cv2
import numpy as np

from mapkit.geometry import masks
from mapkit.geometry.masks import Field, Labels, Mask
from mapkit.geometry.shapes import Floats, Ints


@dataclass(frozen=True)
class Contacts:
    """Every side that two pixels of different labels share, grouped by the pair of labels."""

    pairs: Ints
    group: Ints
    first: Ints
    second: Ints

    @property
    def lengths(self) -> Ints:
        return np.bincount(self.group, minlength=len(self.pairs))

    def totals(self, values: Field | Mask) -> Floats:
        """For each pair, the sum along its border of the lesser of the two pixels' values."""
        flat = values.ravel()
        lesser = np.minimum(flat[self.first], flat[self.second])
        return np.bincount(self.group, lesser, len(self.pairs)).astype(np.float64)


def contacts(labels: Labels) -> Contacts:
    """Where labels other than 0 meet."""
    width, flat = labels.shape[1], labels.ravel()
    beside = np.flatnonzero(flat[:-1] != flat[1:])
    beside = beside[beside % width != width - 1]
    above = np.flatnonzero(flat[:-width] != flat[width:])
    first, second = np.r_[beside, above], np.r_[beside + 1, above + width]
    real = (flat[first] > 0) & (flat[second] > 0)
    first, second = first[real], second[real]
    a, b, span = flat[first].astype(np.intp), flat[second].astype(np.intp), int(flat.max()) + 1
    keys, group = np.unique(np.minimum(a, b) * span + np.maximum(a, b), return_inverse=True)
    return Contacts(np.stack(np.divmod(keys, span), axis=1), group, first, second)


def walking_lattice(heights: Field, step: float) -> Mask:
    """A grid of twice the size: the pixels, and between each two whether that is a step to take."""
    paths = np.zeros([2 * side - 1 for side in heights.shape], bool)
    paths[::2, ::2] = np.isfinite(heights)
    paths[1::2, ::2] = np.abs(np.diff(heights, axis=0)) <= step
    paths[::2, 1::2] = np.abs(np.diff(heights, axis=1)) <= step
    return paths


def walkable_patches(floor: Field, step: float, owners: Labels | None = None) -> Labels:
    """Number the patches of floor in which one can walk. With `owners`, no patch has two."""
    paths = walking_lattice(floor, step)
    if owners is not None:
        paths[1::2, ::2] &= np.diff(owners, axis=0) == 0
        paths[::2, 1::2] &= np.diff(owners, axis=1) == 0
    return masks.pieces(paths)[::2, ::2].copy()


def label_pieces(labels: Labels) -> Labels:
    """Give each connected piece of each label a number of its own."""
    rows, columns = labels.shape
    lattice = np.zeros((2 * rows - 1, 2 * columns - 1), bool)
    lattice[::2, ::2] = held = labels > 0
    lattice[::2, 1::2] = held[:, 1:] & (labels[:, 1:] == labels[:, :-1])
    lattice[1::2, ::2] = held[1:] & (labels[1:] == labels[:-1])
    return masks.pieces(lattice)[::2, ::2].copy()


def seams(labels: Labels) -> Mask:
    """The pixels on either side of a change of label."""
    found = np.zeros(labels.shape, bool)
    for seam, values in ((found, labels), (found.T, labels.T)):
        differs = values[1:] != values[:-1]
        seam[1:] |= differs
        seam[:-1] |= differs
    return found


def radii(labels: Labels) -> Field:
    """For each label, the radius of the largest disc in it."""
    found = np.zeros(int(labels.max()) + 1, np.float32)
    np.maximum.at(found, labels.ravel(), masks.depth(~seams(labels)).ravel())
    return found


def nearest(labels: Labels) -> Labels:
    """Give each pixel the nearest label, as the crow flies."""
    held = labels > 0
    if labels.max() <= 1:
        return np.full_like(labels, labels.max())
    _, source = cv2.distanceTransformWithLabels(
        (~held).view(np.uint8), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    return np.asarray(np.r_[np.int32(0), labels[held]][source])


def fill_nearest(values: Field) -> Field:
    """Give each pixel with no value the nearest value."""
    spots = np.arange(1, values.size + 1, dtype=np.int32).reshape(values.shape)
    return values.ravel()[nearest(spots * np.isfinite(values)) - 1]


def flood_from_seeds(seeds: Labels, toll: Field, rounds: int = 2) -> Labels:
    """Give each pixel the seed that reaches it most cheaply. An infinite toll is a barrier.

    Sweeping a row at a time in all four directions is Dijkstra's search without its loop over
    pixels. Each round lets a path turn back on itself once more.
    """
    if seeds.max() == 1:
        found = masks.pieces(np.isfinite(toll) | (seeds > 0))
        return np.asarray((masks.sizes(found, seeds > 0) > 0)[found], np.int32)
    labels, spent = seeds.copy(), np.where(seeds > 0, np.float32(0), np.float32(np.inf))
    for _ in range(2 * rounds):
        _sweep(labels, spent, toll)
        _sweep(labels[::-1], spent[::-1], toll[::-1])
        labels, spent, toll = map(cv2.transpose, (labels, spent, toll))  # type: ignore[assignment]
    return labels


def _sweep(labels: Labels, spent: Field, toll: Field) -> None:
    whole, left, right = slice(None), slice(None, -1), slice(1, None)
    for row in range(1, len(labels)):
        straight = toll[row]
        # A slanting step pays for the pixel whose corner it cuts, or it would slip through lines.
        slanting = np.maximum(straight, toll[row - 1]) * np.float32(1.41)
        for to, by, step in (
            (whole, whole, straight),
            (left, right, slanting),
            (right, left, slanting),
        ):
            offer = spent[row - 1, by] + step[to]
            better = offer < spent[row, to]
            np.copyto(spent[row, to], offer, where=better)
            np.copyto(labels[row, to], labels[row - 1, by], where=better)
