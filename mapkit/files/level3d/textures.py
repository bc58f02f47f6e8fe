"""Opening a level's textures, and finding the triangles that they leave mostly clear."""

import io
import warnings

import numpy as np
from PIL import Image

from mapkit.files.level3d.mesh import Singles

_LARGEST = 8192 * 8192
_FORMATS = ("PNG", "JPEG", "WEBP", "BMP", "TIFF", "DDS", "GIF", "TGA")
_SAMPLES = 32


def open_texture(content: bytes, mode: str = "RGB") -> Image.Image | None:
    """The picture, at most 1,024 pixels a side. None if it cannot be read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            picture = Image.open(io.BytesIO(content), formats=_FORMATS)
            if picture.width * picture.height > _LARGEST:
                return None
            picture.thumbnail((1024, 1024))
            return picture.convert(mode)
    except (OSError, ValueError, SyntaxError, NotImplementedError, Image.DecompressionBombError):
        return None


def measure_opacity(
    alphas: Singles, texture: Image.Image | None, uv: Singles | None, cutoff: float | None
) -> Singles:
    """The share of light that each triangle stops, from points spread over it.

    `alphas` are its corners', and an RGBA texture's own multiplies them. With a `cutoff`, a point
    is wholly opaque or wholly clear.
    """
    texels = None if texture is None else np.asarray(texture.getchannel("A"))
    total = np.zeros(len(alphas), np.float32)
    for weights in np.random.default_rng(0).dirichlet((1, 1, 1), _SAMPLES):
        alpha = alphas @ weights
        if texels is not None and uv is not None:
            places = np.nan_to_num(weights @ uv % 1) * texels.shape[::-1]
            across, down = (places.astype(np.intp) % texels.shape[::-1]).T
            alpha = alpha * texels[down, across] / 255
        total += alpha if cutoff is None else alpha >= cutoff - 1e-6
    return np.asarray(total / _SAMPLES, np.float32)
