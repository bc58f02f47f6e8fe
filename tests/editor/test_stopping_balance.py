"""The processes of a search, and those that it starts in turn, end with the editor."""

import json
import os
import signal
import subprocess
from urllib.request import urlopen

import psutil
import pytest

from mapkit.api.maps import save
from tests.editor.driving import serving
from tests.editor.duels import lane


@pytest.mark.skipif(os.name != "posix", reason="it sends signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_no_search_outlives_the_editor(tmp_path, name):
    save(lane("b"), tmp_path / "maps" / "lane.toml")
    with serving(tmp_path, "lane", stderr=subprocess.PIPE) as server:
        share = 0
        while not share:
            with urlopen(server.address.replace("/?", "/api/balance/suggest?"), b"") as answer:
                share = json.load(answer)["share"]
        children = psutil.Process(server.pid).children(recursive=True)
        server.send_signal(getattr(signal, name))  # To the editor alone.
        # They all hold this pipe, so it is at its end only once the last has gone.
        _, said = server.communicate(timeout=120)
    assert children
    assert "Traceback" not in said
