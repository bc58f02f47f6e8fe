"""An independent judge of lines of sight: GDAL's viewshed, in the Python that has GDAL.

As a script: `python3 viewsheds.py PROBLEM.npz ANSWER.npz`.
"""

import shutil
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np


def gdal_python():
    """The path of a Python that can import GDAL, which seldom installs in a venv. Or None."""
    beside = Path(shutil.which("gdal_viewshed") or sys.executable).with_name("python3")
    for python in (sys.executable, beside):
        command = [python, "-c", "from osgeo import gdal, gdal_array"]
        if Path(python).exists() and not subprocess.run(command, capture_output=True).returncode:
            return python
    return None


def viewsheds(heights, spots, eye, folder):
    """Whether each spot (x, y in cells) sees each other, and GDAL's seconds and megabytes."""
    problem, answer = Path(folder, "problem.npz"), Path(folder, "answer.npz")
    np.savez(problem, heights=heights, spots=spots, eye=eye)
    subprocess.run([gdal_python(), "-I", __file__, problem, answer], check=True)
    with np.load(answer) as found:
        return found["sees"], float(found["seconds"]), float(found["megabytes"])


def main(problem, answer):
    from resource import RUSAGE_SELF, getrusage

    from osgeo import gdal, gdal_array

    before = getrusage(RUSAGE_SELF).ru_maxrss
    gdal.UseExceptions()
    given = np.load(problem)
    raster, spots, eye = gdal_array.OpenArray(given["heights"]), given["spots"], float(given["eye"])
    raster.SetGeoTransform((0, 1, 0, 0, 0, -1))
    columns, rows = spots.astype(int).T
    began, sees = time.perf_counter(), []
    for x, y in spots:
        # Visible, hidden, out of range, no data; no curvature; no greatest distance.
        rest = (1, 0, 0, 0, 0, gdal.GVM_Edge, 0)
        shed = gdal.ViewshedGenerate(raster.GetRasterBand(1), "MEM", "", [], x, -y, eye, eye, *rest)
        sees.append(shed.ReadAsArray()[rows, columns] == 1)
    seconds, peak = time.perf_counter() - began, getrusage(RUSAGE_SELF).ru_maxrss
    np.savez(answer, sees=sees, seconds=seconds, megabytes=(peak - before) / 2**10)


if __name__ == "__main__":
    # A new program starts with its parent's peak memory, and a child of this one does not.
    with ProcessPoolExecutor(1) as child:
        child.submit(main, *sys.argv[1:]).result()
