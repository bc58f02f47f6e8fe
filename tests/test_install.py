"""The wheel as a user gets it: outside the checkout, with nothing of the source tree in reach."""

import os
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pypdfium2
import pytest

from tests.boards import ROOT


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    command = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, ROOT]
    subprocess.run(command, check=True, capture_output=True)
    return next(folder.glob("*.whl"))


def test_the_installed_wheel_prints_the_example(wheel, tmp_path):
    home, work = tmp_path / "venv", tmp_path / "Карты é 地図"
    venv.create(home)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    scripts = Path(paths["scripts"])
    install = ["--python", scripts / Path(sys.executable).name, "install", "--no-deps", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    # This lends the dependencies. It doesn't lend the checkout, as a .pth file never loads others.
    Path(paths["purelib"], "lent.pth").write_text(sysconfig.get_path("purelib"))
    work.mkdir()
    for words in (["init", "--example"], ["build"]):
        subprocess.run([scripts / "mapkit", *words], cwd=work, check=True, capture_output=True)
    cover = pypdfium2.PdfDocument(work / "output" / "dry_gulch.pdf")[0]
    assert "dry gulch" in cover.get_textpage().get_text_range().lower()


def test_the_wheel_has_every_file_of_the_package(wheel):
    sources = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "mapkit").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert "mapkit/py.typed" in sources
    assert sources <= set(zipfile.ZipFile(wheel).namelist())


def mapkit(*words, python=(), **variables):
    command = [sys.executable, *python, "-m", "mapkit", *words]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, cwd=ROOT)


def test_help_loads_no_heavy_library():
    log = mapkit("--help", python=["-X", "importtime"]).stderr.decode()
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "pydantic", "cv2", "PIL", "rich", "reportlab", "starlette"}


def test_the_shell_completes_commands_and_maps():
    def completed(*words):
        line = {"COMP_WORDS": " ".join(["mapkit", *words]), "COMP_CWORD": str(len(words))}
        return mapkit(_MAPKIT_COMPLETE="bash_complete", **line).stdout.split()

    assert completed("rend") == [b"plain,render"]
    assert completed("render", "dr") == [b"plain,dry_gulch", b"plain,dry_gulch_escort"]


def test_any_name_can_be_written_whatever_the_code_page(tmp_path):
    path = tmp_path / "m.toml"
    path.write_text('format = 1\nname = "屋上"', encoding="utf-8")
    assert "屋上" in mapkit("graph", path, PYTHONIOENCODING="cp1252").stdout.decode()
