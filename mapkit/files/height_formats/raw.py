"""Heights with no header. What is not said is judged by which way the ground is smooth."""

import math
from pathlib import Path
from typing import Any, get_args

import numpy as np
from numpy.typing import NDArray

from mapkit.errors import MapkitError, listed
from mapkit.files.disk import read_bytes
from mapkit.files.height_formats.bands import Samples, clear_voids, to_floats
from mapkit.files.height_formats.raw_layout import RawLayout, SampleType, complete_layout
from mapkit.hints import advise
from mapkit.model import limits

_ROWS_JUDGED = 64
_FEW_FLOORS = 16


def read_raw(path: Path, given: RawLayout, *, flipped: bool) -> Samples:
    layout = complete_layout(path, given)
    if layout.sample_type not in (None, *get_args(SampleType)):
        hint = f"use {listed(get_args(SampleType), joiner='or')}"
        raise MapkitError(f'"{layout.sample_type}" is not a sample type', hint, file=path)
    if layout.byte_order not in (None, "little", "big"):
        raise MapkitError(f'"{layout.byte_order}" is not a byte order', "use little or big")
    width, height, each = _measure(path, layout)
    words = np.frombuffer(read_bytes(path), f"<u{each}").reshape(height, width)
    rows = words[:: max(height // _ROWS_JUDGED, 1)]
    if not (layout.size or layout.sample_type) and _is_interleaved(rows):
        cause = f"read as a square of {8 * each}-bit samples this is noise, and RAW has no header"
        raise MapkitError(cause, advise("describe-raw"), file=path)
    big = layout.byte_order == "big" if layout.byte_order else _is_big_endian(rows, layout)
    kind = layout.sample_type or _judge_type(rows.byteswap() if big else rows)
    values = to_floats(words.view(np.dtype(kind).newbyteorder(">" if big else "<")), layout.nodata)
    notes = []
    if not (layout.sample_type and layout.byte_order):
        order = "" if each == 1 else ", in Mac order" if big else ", in Windows order"
        notes.append(f"its samples were read as {kind}{order}" + advise("correct-raw-samples"))
    if not (layout.north_first or flipped):
        top = "its first row was taken as the top, though Unity writes the south edge first"
        notes.append(top + advise("flip-heightmap"))
    return Samples(values, (*notes, *clear_voids(values)))


def _measure(path: Path, layout: RawLayout) -> tuple[int, int, int]:
    """The width, the height and the bytes in a sample."""
    length = path.stat().st_size
    if layout.sample_type:
        widths = [np.dtype(layout.sample_type).itemsize]
    elif layout.size:
        widths = [1, 2, 4, 8]
    else:  # A square of 32-bit samples is also a square of bytes, so it is never assumed.
        widths = {".r16": [2], ".r8": [1]}.get(path.suffix.lower(), [2, 1])
    for each in widths:
        width, height = layout.size or (math.isqrt(length // each),) * 2
        if min(width, height) > 0 and width * height * each == length:
            limits.within(width * height, limits.PIXELS, "pixels", "shrink it", path)
            return width, height, each
    bits = listed(sorted(8 * each for each in widths), joiner="or")
    if layout.size:
        cause = f"{length:,} bytes are not {width} × {height} samples of {bits} bits"
        raise MapkitError(cause, advise("describe-raw"), file=path)
    cause = f"{length:,} bytes are not a square of {bits}-bit samples, and RAW has no header"
    raise MapkitError(cause, advise("describe-raw"), file=path)


def _is_interleaved(rows: NDArray[Any]) -> bool:
    """Parts of wider samples are more like those two or four along than like their neighbours."""
    if rows.shape[1] < 8:
        return False
    wide = rows.astype(float)
    near, *far = (np.abs(wide[:, lag:] - wide[:, :-lag]).mean() for lag in (1, 2, 4))
    return bool(min(far) < 0.8 * near)


def _is_big_endian(rows: NDArray[Any], layout: RawLayout) -> bool:
    """Unity can export either byte order. In the wrong one, smooth ground is noise."""
    swapped = rows.byteswap()
    if rows.itemsize == 1:
        return False
    if rows.itemsize > 2 and "int" not in (layout.sample_type or ""):
        own, other = _are_floats(rows), _are_floats(swapped)
        if own or other:
            return not own
    if rows.itemsize == 2 and not ((rows >> 8).any() and (rows & 255).any()):
        return False
    # A few flat floors are about as smooth either way, so they need more proof.
    margin = 3 if len(np.unique(rows)) > _FEW_FLOORS else 8
    return _roughness(swapped) * margin < _roughness(rows)


def _roughness(rows: NDArray[Any]) -> float:
    """How much of the ground's range its steps cover, signed or not, whichever is less."""
    ways = (rows.astype(float), rows.view(f"<i{rows.itemsize}").astype(float))
    return min(float(np.abs(np.diff(way)).sum() / max(np.ptp(way), 1)) for way in ways)


def _judge_type(rows: NDArray[Any]) -> str:
    bits = 8 * rows.itemsize
    if bits == 64 or (bits == 32 and _are_floats(rows)):
        return f"float{bits}"
    return f"int{bits}" if bits > 8 and _are_signed(rows) else f"uint{bits}"


def _are_floats(rows: NDArray[Any]) -> bool:
    """Other bytes, read as floating point, are mostly of absurd sizes."""
    with np.errstate(all="ignore"):
        sizes = np.abs(rows.view(f"<f{rows.itemsize}"))
        sizes = sizes[(sizes > 0) & (sizes < 1e38)]
        return not len(sizes) or bool(((sizes > 1e-9) & (sizes < 1e7)).mean() > 0.9)


def _are_signed(rows: NDArray[Any]) -> bool:
    """Signed ground passes through 0 as gently as it slopes elsewhere, or has the usual void."""
    signed = rows.view(f"<i{rows.itemsize}").astype(float)
    lowest = -(2.0 ** (8 * rows.itemsize - 1))
    void = signed == lowest
    ground = signed[~void]
    if not len(ground) or np.abs(ground).max() > -lowest / 2:
        return False
    if void.any():
        return (
            len(np.unique(ground)) > _FEW_FLOORS
        )  # Or it is a few flat floors, one at half height.
    left, right = signed[:, :-1], signed[:, 1:]
    steps, crossing = np.abs(right - left), (left < 0) != (right < 0)
    usual = steps[~crossing & (steps > 0)]
    if not (crossing.any() and len(usual)):
        return False
    return bool(np.median(steps[crossing]) <= 4 * np.percentile(usual, 95))
