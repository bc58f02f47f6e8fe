"""Input past a limit is refused by name, in a process that has only 2 GB."""

import struct
import subprocess
import sys
import zlib

import pytest

pytest.importorskip("resource", reason="memory is capped with setrlimit")

CAPPED = (
    "import resource; resource.setrlimit(resource.RLIMIT_DATA, (2**31, 2**31));"
    "from mapkit.cli.main import main; main()"
)
TRIANGLE = 'shape = "POLYGON (({0} 0, {0} 9, {1} 9, {0} 0))"\n'


def regions(count):
    return "".join(f"[regions.r{i}]\n" + TRIANGLE.format(9 * i, 9 * i + 9) for i in range(count))


def huge_png():
    """The header of a picture of 30,000 × 30,000, and no pixels."""

    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", 30_000, 30_000, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT") + chunk(b"IEND")


PAST = {
    "bytes": (lambda: "#" * 20_000_001, "lint", "20 MB"),
    "regions": (lambda: regions(10_001), "lint", "10,000"),
    "hexes": (lambda: "[hex]\nradius = 100000", "lint", "10,000"),
    "vertices": (
        lambda: f'[regions.a]\nshape = "POLYGON (({"0 0, " * 2_000_000}0 0))"',
        "lint",
        "2,000,000",
    ),
    "picture": (lambda: 'picture = "huge.png"', "lint", "400,000,000"),
    "heightmap": (lambda: '[heightmap]\nfile = "huge.png"', "lint", "400,000,000"),
    "inset": (lambda: regions(2) + "inset = [1e9, 1e9]", "render", "200 m"),
    "dotted": (lambda: ".".join(["a"] * 30_000) + " = 1", "lint", "32 dotted"),
    "sight": (lambda: regions(2001), "derive", "2,000"),
    "sheets": (lambda: 'size = [99, 99]\n[print]\nwidth = "90m"\n' + regions(1), "render", "500"),
}


@pytest.mark.parametrize("what", PAST)
def test_input_past_a_limit_is_refused(tmp_path, what):
    text, command, limit = PAST[what]
    (tmp_path / "huge.png").write_bytes(huge_png())
    (tmp_path / "big.toml").write_text("format = 1\n" + text())
    words = [sys.executable, "-c", CAPPED, command, "big.toml"]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert f"limit of {limit}" in done.stderr
    assert done.returncode == 2
