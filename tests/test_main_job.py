"""A board from import to print, through every library. `make lowest` runs it on old versions."""

import json
import os
import subprocess
import sys

import numpy as np
import pypdfium2
import tifffile
from PIL import Image

from mapkit.api.maps import load
from tests import greybox
from tests.played_towns import ANCHORS, Town, write_match

ROOMS = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 200">
<style>g > .off { display: none }</style><g><rect class="off" width="9" height="9"/></g>
<rect id="west" data-spawn="attack" width="200" height="200"/>
<path id="hill" data-tags="objective" d="M200 0H400V200H200Z"/>
<rect id="east" data-spawn="defend" x="400" width="200" height="200"/></svg>"""


def mapkit(*words):
    python = os.environ.get("MAPKIT_PYTHON", sys.executable)
    done = subprocess.run([python, "-m", "mapkit", *words], capture_output=True, encoding="utf-8")
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stdout + done.stderr


def text_of(pdf):
    return "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf))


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
    assert "hill" in text_of("output/m.pdf")
    mapkit("render", "m", "-o", "m.svg")
    mapkit("render", "m", "-o", "m.png")
    mapkit("playtest", "m", "--games", "10")
    halves = Image.new("RGB", (600, 200), "tan")
    halves.paste("teal", (300, 0, 600, 200))
    halves.save("halves.png")
    mapkit("import", "picture", "other", "halves.png")
    mapkit("trace", "other", "--from", "colours")
    assert load("other").regions


def test_a_mirrored_and_painted_board_is_published_in_every_form(workspace):
    (workspace / "rooms.svg").write_text(ROOMS.replace("data-tags", 'data-elevation="2" data-tags'))
    mapkit("import", "regions", "m", "rooms.svg")
    mapkit("mirror", "m", "--line", "300,0,300,200")
    mapkit("derive", "m")
    mapkit("render", "m", "--kit", "--backs")
    mapkit("build", "--book", "book.pdf")
    assert all("hill" in text_of(pdf) for pdf in ("output/m.pdf", "book.pdf"))
    mapkit("render", "m", "--board", "18x9in", "-o", "shop.pdf")
    assert pypdfium2.PdfDocument("shop.pdf")[0].get_size() == (18 * 72, 9 * 72)
    mapkit("export", "m", "-o", "m.html")
    assert "hill" in (workspace / "m.html").read_text("utf-8")
    mapkit("export", "m", "--for", "tabletop", "-o", "table")
    assert json.loads(next((workspace / "table").glob("*.json")).read_bytes())["ObjectStates"]


def test_a_3d_level_becomes_a_print_of_two_storeys(workspace):
    mapkit("import", "level", "m", greybox.write(workspace / "yard.glb", greybox.bridge_yard()))
    mapkit("trace", "m", "--from", "level", "--count", "10")
    mapkit("derive", "m")
    mapkit("render", "m")
    (upper,) = load("m").panels.values()
    assert upper.title.lower() in text_of("output/m.pdf").lower()


def test_a_match_raises_the_ground_that_it_was_played_on(workspace):
    town = Town.generate(1, 3)
    town.picture().save("town.png")
    write_match(workspace / "match.csv", town.play(1, 200))
    mapkit("import", "picture", "m", "town.png")
    anchors = [f"--anchor={','.join(map(str, anchor))}" for anchor in ANCHORS]
    mapkit("import", "match", "m", "match.csv", *anchors)
    mapkit("trace", "m", "--from", "colours", "--count", "12", "--walls")
    mapkit("derive", "m")
    assert {region.elevation for region in load("m").regions.values()} == set(town.levels.flat)
