"""A board from import to print, through every library. `make lowest` runs it on old versions."""

import os
import subprocess
import sys

import numpy as np
import pypdfium2
import tifffile
from PIL import Image

from mapkit.api.maps import load

ROOMS = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 200">
<style>g > .off { display: none }</style><g><rect class="off" width="9" height="9"/></g>
<rect id="west" data-spawn="attack" width="200" height="200"/>
<path id="hill" data-tags="objective" d="M200 0H400V200H200Z"/>
<rect id="east" data-spawn="defend" x="400" width="200" height="200"/></svg>"""


def mapkit(*words):
    python = os.environ.get("MAPKIT_PYTHON", sys.executable)
    done = subprocess.run([python, "-m", "mapkit", *words], capture_output=True, encoding="utf-8")
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stdout + done.stderr


def test_a_board_goes_from_import_to_print(workspace):
    Image.new("RGB", (600, 200), "tan").save("shot.avif")
    heights = np.tile(np.repeat(np.array([10, 50, 10], np.int16), 200), (200, 1))
    tifffile.imwrite("ground.tif", heights, compression="zstd", bigtiff=True)
    (workspace / "rooms.svg").write_text(ROOMS)
    mapkit("import", "picture", "m", "shot.avif")
    mapkit("import", "heightmap", "m", "ground.tif", "--levels", "30,90", "--step", "50")
    mapkit("import", "regions", "m", "rooms.svg")
    mapkit("derive", "m")
    elevations = {id_: region.elevation for id_, region in load("m").regions.items()}
    assert elevations == {"west": 0, "hill": 1, "east": 0}
    mapkit("build")
    assert "hill" in "".join(
        page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("output/m.pdf")
    )
    mapkit("render", "m", "-o", "m.svg")
    mapkit("render", "m", "-o", "m.png")
    mapkit("playtest", "m", "--games", "10")
    halves = Image.new("RGB", (600, 200), "tan")
    halves.paste("teal", (300, 0, 600, 200))
    halves.save("halves.png")
    mapkit("import", "picture", "other", "halves.png")
    mapkit("trace", "other", "--from", "colours")
    assert load("other").regions
