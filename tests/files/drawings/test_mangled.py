"""Whatever is done to a file, a reader gives a map that loads or one clear error."""

import json
import random
import re

import pytest

from mapkit.api.export import export_map
from mapkit.api.maps import load
from mapkit.api.shapes import import_regions, import_walls
from mapkit.errors import MapkitError
from tests.files.drawings.samples import EVERY_KEY, HEX_BOARD, SAMPLES

ROUNDS = 120
EXPORTS = {"export": EVERY_KEY, "hex export": HEX_BOARD}
NUMBERS = ("0", "-1", "1e9", "-1e9", "1e308", "1e999", "1e-320", "NaN", "9" * 30, "", "0.001", "x")
VALUES = (None, True, -1, 1e300, 10**40, "", "x", "\0", "\ud800", [], [[]], [None], {}, {"x": {}})


def truncated(text, chance):
    return text.encode()[: chance.randrange(len(text))]


def with_bytes_changed(text, chance):
    content = bytearray(text.encode())
    for _ in range(chance.randint(1, 3)):
        content[chance.randrange(len(content))] = chance.choice([*range(32, 127), 0, 255])
    return content


def spliced(text, chance):
    start = chance.randrange(len(text))
    end = start + chance.randrange(40)
    return (text[:start] + text[start:end] * chance.choice([0, 2]) + text[end:]).encode()


def with_numbers_changed(text, chance):
    for _ in range(chance.randint(1, 3)):
        found = chance.choice([*re.finditer(r"(?<![\w/+])-?[\d.]+", text)])
        text = text[: found.start()] + chance.choice(NUMBERS) + text[found.end() :]
    return text.encode()


def with_a_value_changed(text, chance):
    if not text.startswith("{"):
        found = chance.choice([*re.finditer(r'(?<==")[^"]*|\S+$', text)])
        word = chance.choice(["", "none", "#a", "#s", "100%", "1 2", "scale(0)", "M 1", "../"])
        return (text[: found.start()] + word + text[found.end() :]).encode()
    data = json.loads(text)
    holder, key = chance.choice([*places(data)])
    holder[key] = chance.choice(VALUES)
    return json.dumps(data).encode()


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


MANGLERS = (truncated, with_bytes_changed, spliced, with_numbers_changed, with_a_value_changed)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", [*SAMPLES, *EXPORTS])
def test_a_mangled_file_gives_a_map_or_a_clear_error(name, workspace):
    if name in EXPORTS:
        (workspace / "maps/whole.toml").write_text(EXPORTS[name], encoding="utf-8")
    text = SAMPLES.get(name) or export_map("whole").read_text(encoding="utf-8")
    file, outcomes = workspace / "mangled", set()
    for seed in range(ROUNDS):
        chance = random.Random(f"{name} {seed}")
        file.write_bytes(MANGLERS[seed % len(MANGLERS)](text, chance))
        walls = name == "uvtt" or (name in ("svg", "tmx") and chance.random() < 0.3)
        try:
            (import_walls if walls else import_regions)(f"m{seed}", file)
        except MapkitError as error:
            outcomes.add("refused")
            assert error.file and error.hint, (seed, str(error))
            assert not (workspace / f"maps/m{seed}.toml").exists()
        else:
            outcomes.add("read")
            board = load(f"m{seed}")
            assert name in EXPORTS or all(r.shape.is_valid for r in board.regions.values()), seed
    assert outcomes == {"read", "refused"}
