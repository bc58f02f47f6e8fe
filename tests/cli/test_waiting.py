"""A command that keeps a person waiting shows a bar, and Ctrl+C stops it."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

import mapkit
from mapkit.files.history import locking
from tests.boards import mosaic

HIDE_CURSOR, SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"


@contextmanager
def waiting_to_save(path):
    """`mirror` reports no steps. It is held up here by the map's lock, until its bar shows."""
    screen, terminal = pytest.importorskip("pty").openpty()
    mapkit.save(mosaic(9), path)
    words = [sys.executable, "-m", "mapkit", "mirror", path, "--line", "150,0,150,300"]
    with locking(path):
        command = subprocess.Popen(words, stderr=terminal, env=os.environ | {"TERM": "xterm"})
        os.close(terminal)
        command.shown = b""
        while b"Ctrl+C stops it" not in command.shown:
            command.shown += os.read(screen, 1000)
        yield command
    with suppress(OSError):  # A terminal that has closed raises this, where a file would end.
        while more := os.read(screen, 1000):
            command.shown += more
    os.close(screen)
    command.wait()


def test_the_bar_is_gone_before_the_result_is_told(tmp_path):
    with waiting_to_save(tmp_path / "m.toml") as command:
        pass
    during, after = command.shown.decode().split(SHOW_CURSOR)
    assert (command.returncode, "Working" in during, "Mirrored" in during) == (0, True, False)
    assert "Mirrored" in after and "Working" not in after


def test_ctrl_c_takes_the_bar_away_and_changes_nothing(tmp_path):
    with waiting_to_save(tmp_path / "m.toml") as command:
        before = (tmp_path / "m.toml").read_bytes()
        command.send_signal(signal.SIGINT)
        command.wait()
    shown = command.shown.decode()
    assert (command.returncode, (tmp_path / "m.toml").read_bytes()) == (130, before)
    assert shown.rindex(SHOW_CURSOR) > shown.rindex(HIDE_CURSOR) and "Traceback" not in shown
