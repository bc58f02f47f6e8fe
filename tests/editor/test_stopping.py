"""However `mapkit edit` is stopped, it takes its linter with it and says nothing alarming."""

import os
import signal
import subprocess
from urllib.request import urlopen

import pytest

from mapkit.api.maps import save
from tests.boards import drawn
from tests.editor.driving import serving


@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_outlives_the_editor(tmp_path, name):
    save(drawn("ab"), tmp_path / "maps" / "two.toml")
    with serving(tmp_path, "two", stderr=subprocess.PIPE, process_group=0) as server:
        with urlopen(server.address.replace("/?", "/api/findings?"), b"") as answer:
            assert b"no-zone" in answer.read()
        os.killpg(server.pid, getattr(signal, name))
        # The linter holds this pipe too, so it is at its end only once both have gone.
        _, said = server.communicate(timeout=120)
    assert "Traceback" not in said
