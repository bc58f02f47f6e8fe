"""What programs may rely on: the names that the manual shows, as listed in frozen/surface.txt.

One that the manual newly shows fails here too, so that it is added on purpose: run this with
UPDATE_SURFACE=1.
"""

import dataclasses
import inspect
import json
import os
import re

import click
from click.testing import CliRunner

import mapkit
from mapkit.cli.main import mapkit as cli
from mapkit.edits.regions import change_region, set_zones
from mapkit.lint.registry import all_rules
from scripts.command_reference import every_command
from tests.boards import ROOT, drawn

FROZEN = ROOT / "tests" / "frozen" / "surface.txt"
JSON_COMMANDS = [
    "graph m",
    "query m a --to c",
    "query h A2 --range 2",
    "diff m n",
    "lint n",
    "derive n --check --from geometry",
    "hex compare h",
    "analyze m",
    "playtest m --games 4 --cores 1 --against n",
    "playtest m --log",
    "cooldowns",
    "analyze s",
    "playtest s --games 2 --cores 1",
    "playtest s --log",
    "graph p",
    "suggest u --games 150 --cores 1",
]
# Objects keyed by the names in these boards, or in the roster.
NAMES = re.compile(r"[a-e]|[A-Z][\w -]*|red|blue|\d+|lark|mortar|thistle|gecko|boiler|juniper")


def python_surface():
    edits = {f"edits.{name}": getattr(mapkit.edits, name) for name in mapkit.edits.__all__}
    for name, value in ({n: getattr(mapkit, n) for n in mapkit.__all__} | edits).items():
        if dataclasses.is_dataclass(value):
            yield from (f"python {name}.{field.name}" for field in dataclasses.fields(value))
        elif inspect.isfunction(value):
            for place, p in enumerate(inspect.signature(value).parameters.values()):
                where = "*" if p.kind is p.KEYWORD_ONLY else place
                default = getattr(p.default, "__name__", repr(p.default))
                default = "" if p.default is p.empty else f"={default}"
                yield f"python {name}({where}: {p.name}{default})"
        else:
            yield f"python {name}"


def command_surface():
    for context in every_command():
        yield context.command_path
        for option in (p for p in context.command.params if isinstance(p, click.Option)):
            for flag in option.opts + option.secondary_opts:
                for choice in getattr(option.type, "choices", [""]):
                    yield f"{context.command_path} {flag} {choice}".strip()
    yield from (f"rule {name} {rule.severity}" for name, rule in all_rules().items())


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            inner = f"{path}.{'*' if NAMES.fullmatch(key) else key}"
            yield inner
            yield from keys(item, inner)


def json_surface():
    board = drawn("abcde", a={"spawn": "red"}, c={"tags": ("objective",)}, e={"spawn": "blue"})
    board = set_zones(board, {"a": [1], "b": [1, 2], "c": [2], "d": [2, 3], "e": [3]})
    mapkit.save(change_region(board, "c", elevation=1), "m")
    mapkit.save(change_region(board, "b", zones=()), "n")
    mapkit.save(mapkit.edits.set_stages(board, [mapkit.Stage(("b", "c"), turns=3)], "red"), "s")
    cellar = dataclasses.replace(board, panels={"d": mapkit.Panel("d", storey=-1)})
    mapkit.save(mapkit.edits.move_to_panel(cellar, "e", "d"), "p")
    uneven = change_region(change_region(board, "c", tags=()), "b", tags=("objective",))
    mapkit.save(change_region(uneven, "b", elevation=1), "u")
    mapkit.new_hex_map("h", columns=4, rows=3, spires=["B1"])
    for command in JSON_COMMANDS:
        output = CliRunner().invoke(cli, [*command.split(), "--format", "json"]).stdout
        name = command.split()[0] + " --log" * ("--log" in command)
        yield from keys(json.loads(output), f"json {name} ")


def shown_in_the_manual(surface):
    """Those whose every name is in code on a page for users. Flags and rules always have a page."""
    pages = {ROOT / "README.md", *ROOT.glob("docs/*.md")} - {ROOT / "docs" / "architecture.md"}
    text = "".join(page.read_text("utf-8") for page in pages)
    words = set(re.findall(r"\w+", " ".join(re.findall(r"(?s)```.*?```|`[^`]+`", text))))

    def names(line):
        kind, _, rest = line.partition(" ")
        part = {"python": rest.partition("=")[0], "json": rest.rpartition(" ")[2]}.get(kind, "")
        return {name.rstrip("_") for name in re.findall(r"[a-zA-Z]\w*", part)}

    return {line for line in surface if names(line) <= words}


def test_the_public_surface_is_kept(workspace):
    now = {*python_surface(), *command_surface(), *json_surface()}
    promised = set(FROZEN.read_text(encoding="utf-8").splitlines())
    assert sorted(promised - now) == [], "programs rely on these"
    now = promised | shown_in_the_manual(now)
    if os.environ.get("UPDATE_SURFACE"):
        FROZEN.write_text("".join(f"{line}\n" for line in sorted(now)), "utf-8", newline="\n")
    else:
        assert sorted(now - promised) == [], "add these with UPDATE_SURFACE=1, if they are meant"
