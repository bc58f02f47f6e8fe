"""Draw the picture and the heightmap, and draft the map file if there is none."""

import argparse
from pathlib import Path

import cv2
import numpy as np

from mapkit.files.disk import write_bytes
from mapkit.paint.canvas import Canvas
from mapkit.paint.light import lit
from scripts.dry_gulch import level
from scripts.dry_gulch.draft import draft
from scripts.dry_gulch.scenery import scene


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m scripts.dry_gulch", description=__doc__)
    parser.add_argument(
        "workspace",
        nargs="?",
        type=Path,
        default=Path(__file__).parents[2],
        help="where to write (default: this checkout)",
    )
    workspace = parser.parse_args().workspace
    canvas = scene()
    write_bytes(workspace / "source_images" / "dry_gulch.jpg", picture(canvas))
    write_bytes(workspace / "heightmaps" / "dry_gulch.png", heightmap(canvas))
    print(f"Drew the picture and the heightmap in {workspace}")
    map_file = workspace / "maps" / "dry_gulch.toml"
    if map_file.exists():
        print(f"Left {map_file} as it is")
    else:
        write_bytes(map_file, draft().encode())
        print(f"Drafted {map_file}: run `mapkit derive` on it")


def picture(canvas: Canvas) -> bytes:
    size = level.WIDTH * level.PICTURE_SCALE, level.HEIGHT * level.PICTURE_SCALE
    pixels = cv2.resize(lit(canvas), size, interpolation=cv2.INTER_AREA)[..., ::-1]
    options = [cv2.IMWRITE_JPEG_QUALITY, 88, cv2.IMWRITE_JPEG_OPTIMIZE, 1]
    return cv2.imencode(".jpg", pixels, options)[1].tobytes()


def heightmap(canvas: Canvas) -> bytes:
    """Millimetres, rounded to centimetres. Averaging pixels would turn ledges into stairs."""
    every = int(canvas.scale) // level.HEIGHTMAP_SCALE
    samples = (canvas.solid[every // 2 :: every, every // 2 :: every] * 100).round() * 10
    options = [cv2.IMWRITE_PNG_COMPRESSION, 9]
    return cv2.imencode(".png", samples.astype(np.uint16), options)[1].tobytes()


if __name__ == "__main__":
    main()
