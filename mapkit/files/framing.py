"""Cropping, turning, flattening and joining screenshots."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike
from PIL import ExifTags, Image

from mapkit.errors import MapkitError, listed
from mapkit.files.disk import read_bytes
from mapkit.files.pictures import open_picture, open_picture_file
from mapkit.geometry.shapes import Floats
from mapkit.geometry.transforms import corners, fit_transform, shift, transform_points, turn
from mapkit.hints import advise
from mapkit.model import limits

_ENDINGS = {"PNG": ".png", "JPEG": ".jpg", "WEBP": ".webp"}


@dataclass(frozen=True, eq=False)
class Frame:
    """A new picture: its size, and the matrix from the old picture's pixels to its own."""

    matrix: Floats
    size: tuple[int, int]

    def then(self, later: "Frame") -> "Frame":
        return Frame(later.matrix @ self.matrix, later.size)


def crop_frame(box: Sequence[float], size: tuple[int, int]) -> Frame:
    left, top, right, bottom = (round(edge) for edge in box)
    if not (0 <= left < right <= size[0] and 0 <= top < bottom <= size[1]):
        raise MapkitError(
            f"the crop {left},{top},{right},{bottom} is not a box inside the picture",
            f"give left, top, right and bottom, within 0,0,{size[0]},{size[1]}",
        )
    return Frame(shift(-left, -top), (right - left, bottom - top))


def turn_frame(degrees: float, kept: ArrayLike) -> Frame:
    """Turn clockwise, into the smallest picture that holds the points to be kept."""
    points = transform_points(turn(degrees), kept)
    low, high = points.min(axis=0), points.max(axis=0)
    width, height = (max(math.ceil(side - 1e-6), 1) for side in high - low)
    return Frame(shift(*-low) @ turn(degrees), (width, height))


def flatten_frame(points: Sequence[float]) -> Frame:
    """Make a rectangle of four points given clockwise from its top left, losing no detail."""
    quad = np.reshape(points, (4, 2))
    top, right, bottom, left = np.hypot(*(np.roll(quad, -1, axis=0) - quad).T)
    size = max(round(max(top, bottom)), 1), max(round(max(left, right)), 1)
    matrix = fit_transform(quad, corners(*size))
    if matrix is None or np.linalg.det(matrix) <= 0:
        cause = "the four points are not the corners of a rectangle seen in perspective"
        raise MapkitError(cause, "give them clockwise from the top left")
    return Frame(matrix, size)


def apply_frame(picture: Image.Image, frame: Frame) -> Image.Image:
    """The new picture. Where it reaches past the old one, it is transparent."""
    limits.within(math.prod(frame.size), limits.PIXELS, "pixels", "crop the picture first")
    if frame.size == picture.size and np.array_equal(frame.matrix, np.eye(3)):
        return picture
    back = np.asarray(np.linalg.inv(frame.matrix), float)
    terms = (back / back[2, 2]).ravel()[:8]
    whole_pixels = np.allclose(terms, terms.round(), rtol=0, atol=1e-9)
    sampling = Image.Resampling.NEAREST if whole_pixels else Image.Resampling.BICUBIC
    method = Image.Transform.PERSPECTIVE if terms[6:].any() else Image.Transform.AFFINE
    new = picture.transform(frame.size, method, terms.tolist(), sampling)
    reach = transform_points(back, corners(*frame.size))
    if new.mode == "RGB" and ((reach < -0.01) | (reach > np.add(picture.size, 0.01))).any():
        # Turning the picture as RGBA would take two more copies of it.
        new.putalpha(
            Image.new("L", picture.size, 255).transform(frame.size, method, terms.tolist())
        )
    return new


def stitch_screenshots(files: Sequence[Path]) -> Image.Image:
    """One picture from overlapping screenshots taken straight down."""
    import cv2

    cv2.setRNGSeed(0)
    stitcher = cv2.Stitcher.create(cv2.Stitcher_SCANS)
    stitcher.setPanoConfidenceThresh(0.5)
    try:
        status, whole = stitcher.stitch([np.asarray(open_picture(f).convert("RGB")) for f in files])
    except cv2.error:
        status = cv2.Stitcher_ERR_HOMOGRAPHY_EST_FAIL
    # It reports success even when it has dropped some of the pictures.
    used = set(stitcher.component()) if status == cv2.Stitcher_OK else set()
    if left_out := [file.name for index, file in enumerate(files) if index not in used]:
        hint = "take them from one height, each overlapping the last by a third"
        hint += advise("separate-views")
        raise MapkitError(f"{listed(left_out)} could not be joined to the others", hint)
    return Image.fromarray(whole)


def bytes_to_store(
    source: Path, picture: Image.Image, *, changed: bool = False
) -> tuple[bytes, str]:
    """The bytes and ending to keep: the file's own, if every program would show it rightly."""
    with open_picture_file(source) as image:
        kind = image.format or ""
        plain = not changed and kind in _ENDINGS and image.mode != "CMYK"
        plain = plain and image.getexif().get(ExifTags.Base.Orientation, 1) == 1
    if plain:
        return read_bytes(source), _ENDINGS[kind]
    return encode_picture(picture, lossless=kind not in ("JPEG", "MPO", "WEBP", "AVIF"))


def encode_picture(picture: Image.Image, *, lossless: bool) -> tuple[bytes, str]:
    """A picture's bytes and their file ending. A photograph is several times larger as PNG."""
    buffer = io.BytesIO()
    if lossless or max(picture.size) > 16_383:  # WebP's limit.
        picture.save(buffer, "PNG", compress_level=3)
        return buffer.getvalue(), ".png"
    if picture.mode == "RGBA":
        picture.save(buffer, "WEBP", quality=92, method=2)
        return buffer.getvalue(), ".webp"
    picture.save(buffer, "JPEG", quality=93, subsampling=0)
    return buffer.getvalue(), ".jpg"


def alike(one: Image.Image, other: Image.Image) -> bool:
    """Whether two pictures show the same view, however sharply."""
    small = (p.resize((48, 48), Image.Resampling.BOX).convert("L") for p in (one, other))
    a, b = (grey.ravel() - grey.mean() for grey in map(np.asarray, small))
    return bool(a @ b >= 0.7 * np.linalg.norm(a) * np.linalg.norm(b))
