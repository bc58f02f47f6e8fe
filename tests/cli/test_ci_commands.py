"""No name in a map or a roster can give CI a command through mapkit's output."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from mapkit.api.maps import save
from mapkit.cli.main import mapkit
from mapkit.edits.stages import set_stages
from mapkit.model import Stage
from tests.balance.table import field

COMMANDS = ["analyze m", "playtest m --games 2", "playtest m --log", "graph m"]


def output(name, command, folder):
    board = field("abc", a={"spawn": name.replace("\r", "\n")}, b={"name": name})
    save(set_stages(replace(board, name=name), [Stage(("b",), name)]), "m")
    text = json.dumps(name)
    roster = f"format = 1\nname = {text}\n[characters.x]\nname = {text}\nhealth = 2\n"
    (folder / "r.toml").write_text(roster + "weapon = { damage = 1 }\n")
    words = command.split() + ["--roster", "r.toml"] * command.startswith("playtest")
    done = CliRunner().invoke(mapkit, words)
    assert done.exit_code == 0, done.output
    return done.output


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("name", ["a\n::error::x", "::error::x", "a\r ::error::x", "a ##[error]x"])
def test_no_line_is_a_command(workspace, name, command):
    said = output(name, command, workspace)
    assert "error" in said
    assert not re.search(r"(^|[\r\n])\s*::|##\[", said)


def test_json_holds_no_command_and_keeps_the_name(workspace):
    said = output("###[error]x", "analyze m --format json", workspace)
    assert "##[" not in said
    assert json.loads(said)["name"] == "###[error]x"


@pytest.mark.parametrize("command", ["lint", "build"])
def test_a_finding_gives_no_command_either(workspace, command):
    save(field("abc", b={"name": "##[error]x ##vso[task.complete]", "zones": ()}), "m")
    said = CliRunner().invoke(mapkit, [command]).output
    assert "error]x" in said
    assert not re.search(r"##(vso)?\[", said)


@pytest.mark.parametrize("command", ["graph m --format graphml", "lint m --format junit"])
def test_xml_gives_no_command_and_keeps_the_name(workspace, command):
    save(field("abc", b={"name": "##[error]x", "zones": ()}), "m")
    said = CliRunner().invoke(mapkit, command.split()).stdout
    assert "##[" not in said
    assert "##[error]x" in "".join(ElementTree.fromstring(said).itertext())
