"""What happens before a command runs: its imports, and the expansion of its arguments."""

import os
import subprocess
import sys
from importlib import import_module
from types import SimpleNamespace

import pytest

from mapkit.api.maps import load, save
from tests.boards import drawn
from tests.lint.linting import zoned

INTERRUPTED_IN = """
import os, signal, sys, time

class Finder:
    def find_spec(self, name, *rest):
        if name == sys.argv[-1]:
            try:
                os.kill(os.getpid(), signal.SIGINT)
                time.sleep(5)
            except KeyboardInterrupt:
                if name == "numpy":  # As a compiled module does.
                    raise ImportError("could not import datetime") from None
                raise

sys.meta_path.insert(0, Finder())
from mapkit.__main__ import main
main()
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows has no signal to send")
@pytest.mark.parametrize("module", ["click", "mapkit.cli.commands.lint", "numpy"])
def test_ctrl_c_during_start_up_shows_no_traceback(workspace, module):
    done = subprocess.run(
        [sys.executable, "-c", INTERRUPTED_IN, "lint", module], capture_output=True
    )
    assert (done.returncode, done.stderr) == (130, b"")


def test_on_windows_paths_are_expanded_and_patterns_are_not(workspace, monkeypatch, capsys):
    command_line = import_module("mapkit.cli.main")

    def as_on_windows(*words):
        monkeypatch.setattr(sys, "argv", ["mapkit", *words])
        with pytest.raises(SystemExit) as ended:
            command_line.main()
        assert ended.value.code == 0
        return capsys.readouterr().err

    monkeypatch.setattr(command_line, "_IS_WINDOWS", True)
    monkeypatch.setattr(command_line, "gc", SimpleNamespace(set_threshold=id, freeze=tuple))
    windows = SimpleNamespace(**vars(os) | {"name": "nt"})
    monkeypatch.setattr("click.core.os", windows)
    save(zoned(drawn("ab")), "one")
    save(zoned(drawn("ab")), "two")
    assert "2 maps" in as_on_windows("lint", "maps/*.toml")
    boxes = "".join(
        f'<rect id="{n}" x="{50 * len(n)}" width="40" height="40"/>' for n in ("room1", "hall")
    )
    (workspace / "rooms.svg").write_text(f'<svg viewBox="0 0 400 400">{boxes}</svg>')
    as_on_windows("import", "regions", "m", "*.svg", "--match", "room*")
    assert [*load("m").regions] == ["room1"]
