import json
import re
import shutil
from dataclasses import replace
from xml.etree import ElementTree

import jsonschema
import numpy as np
import pytest
from PIL import Image

from mapkit.api.maps import load, save
from mapkit.edits.regions import change_region
from tests.boards import classed, drawn, real_data, shaped
from tests.lint.linting import zoned

CLEAN = zoned(drawn("abc"))
BARE = change_region(CLEAN, "c", zones=())
WARNED = change_region(CLEAN, "c", zones=(1, 9))
NASTY = 'Roof\n::error file=x::boo\r<b>&"x" 100%0A \x1b[31m\x00 [a](b) {0} Łódź\u2028'


def test_a_clean_workspace_passes(run):
    save(CLEAN, "gulch")
    result = run("lint")
    assert (result.stdout, result.stderr) == ("", "No findings in 1 map.\n")
    assert run("lint", "--format", "json").stdout == "[]\n"


def test_an_error_fails_with_its_line_and_what_to_do(run, workspace):
    save(BARE, "gulch")
    line = (workspace / "maps/gulch.toml").read_text().split("\n").index("[regions.c]") + 1
    first, source, hint, *_ = run("lint", status=1).stdout.split("\n")
    assert first == f'maps/gulch.toml:{line}: error[no-zone]: "c" has no sightline zone'
    assert source.endswith(f"{line} | [regions.c]")
    assert "vision_loss = true" in hint
    assert json.loads(run("lint", "gulch", "--format", "json", status=1).stdout) == [
        {
            "rule": "no-zone",
            "severity": "error",
            "message": '"c" has no sightline zone',
            "hint": "give it one, run `mapkit derive`, or set vision_loss = true",
            "file": "maps/gulch.toml",
            "line": line,
            "regions": ["c"],
            "fixable": False,
            "fix": None,
        }
    ]


def test_a_warning_fails_only_when_strict(run):
    save(WARNED, "gulch")
    run("lint")
    run("lint", "--strict", status=1)
    run("lint", "--strict", "--ignore", "gap,lone-zone")
    run("lint", "--strict", "--select", "gap", "--select", "trap")
    assert 'did you mean "trap"' in run("lint", "--select", "traps", status=2).stderr


def test_no_map_is_not_a_pass(run):
    assert "no map" in run("lint", status=2).stderr
    assert "no such map" in run("lint", "gulch", status=2).stderr


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif", "junit"])
def test_a_file_that_cannot_be_read_does_not_stop_the_others(run, workspace, form):
    (workspace / "maps/a.toml").write_text("format = 1\nelevaton = 1\n")
    save(BARE, "maps/season two/b.toml")
    result = run("lint", "--format", form, status=2)
    assert 'maps/a.toml:2: unknown key "elevaton"' in result.stderr
    assert "has no sightline zone" in result.stdout
    assert ("elevaton" in result.stdout) == (form not in ("text", "json"))


@pytest.fixture
def nasty(workspace):
    save(change_region(BARE, "c", name=NASTY), "maps/a,b é.toml")


def test_a_name_stays_text_on_a_terminal(run, nasty):
    output = run("lint", status=1).stdout
    assert r"Roof\n::error file=x::boo\r<b>" in output
    assert len(output.splitlines()) == 4
    assert "\x1b" not in output


def test_a_name_stays_text_in_json(run, nasty):
    (finding,) = json.loads(run("lint", "--format", "json", status=1).stdout)
    assert NASTY in finding["message"]


def test_a_name_stays_text_in_an_annotation(run, nasty):
    (line,) = run("lint", "--format", "github", status=1).stdout.splitlines()
    assert re.match(r"::error file=maps/a%2Cb é.toml,line=\d+,title=mapkit \(no-zone\)::", line)
    assert '"Roof%0A::error file=x::boo%0D<b>&"x" 100%250A' in line


def test_a_name_cannot_start_a_command_from_a_reading_error(run, workspace):
    (workspace / "maps/a.toml").write_text('format = 1\n"x\\n::error::boo" = 1\n')
    output = run("lint", "--format", "github", status=2).output
    assert not re.search(r"(?m)^\s*::error::", output)


def test_a_name_stays_text_in_junit(run, nasty):
    root = ElementTree.fromstring(run("lint", "--format", "junit", status=1).stdout_bytes)
    assert (root.get("tests"), root.get("failures"), root.get("errors")) == ("1", "1", "0")
    assert '<b>&"x"' in root.find("testsuite/testcase/failure").get("message")
    assert root.find(".//b") is None


def test_junit_fails_exactly_when_the_run_does(run):
    save(WARNED, "a")
    save(CLEAN, "b")
    for flags, failures in (([], 0), (["--strict"], 1)):
        output = run("lint", "--format", "junit", *flags, status=failures).stdout_bytes
        root = ElementTree.fromstring(output)
        assert (root.get("tests"), root.get("failures")) == ("2", str(failures))


def test_a_name_stays_text_in_sarif(run, nasty):
    (log,) = json.loads(run("lint", "--format", "sarif", status=1).stdout)["runs"]
    (result,) = log["results"]
    assert log["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "no-zone"
    assert r"\[a\](b) {{0}}" in result["message"]["text"]
    place = result["locations"][0]["physicalLocation"]
    assert place["artifactLocation"]["uri"] == "maps/a%2Cb%20%C3%A9.toml"


def test_sarif_is_valid_against_its_schema(run, nasty, workspace):
    schema = json.loads(real_data("sarif-2.1.0.json").read_text(encoding="utf-8"))
    (workspace / "maps/broken.toml").write_text("format = ")
    save(WARNED, "warned")
    log = json.loads(run("lint", "--format", "sarif", status=2).stdout)
    jsonschema.validate(log, schema, format_checker=jsonschema.FormatChecker())
    assert len(log["runs"][0]["results"]) == 2


def test_a_fix_can_be_previewed_made_and_undone(run, workspace):
    save(classed(WARNED, ac="climb"), "gulch")
    path = workspace / "maps/gulch.toml"
    text = path.read_text().replace("[[borders]]", "# the old stairs\n[[borders]]")
    path.write_bytes(before := b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    diff = run("lint", "--diff", status=1).stdout.splitlines()
    assert diff[0] == "--- a/maps/gulch.toml"
    assert {"-zones = [1, 9]", "+zones = [1]", "-[[borders]]"} <= set(diff)
    assert path.read_bytes() == before

    assert "Fixed stale-border" in run("lint", "--fix", "--strict").stderr
    after = path.read_bytes()
    assert load("gulch") == CLEAN
    assert b"# the old stairs\r\n" in after
    assert "Fixed" not in run("lint", "--fix").stderr
    assert path.read_bytes() == after
    run("undo", "gulch")
    assert path.read_bytes() == before


def test_a_fix_that_changes_play_must_be_asked_for(run):
    save(board := change_region(CLEAN, "c", elevation=2), "gulch")
    assert "--unsafe-fixes mends 1" in run("lint", "--fix").stderr
    run("lint", "--unsafe-fixes", status=2)
    assert load("gulch") == board
    run("lint", "--fix", "--unsafe-fixes", "--strict")
    assert load("gulch") == classed(board, bc="climb")


def test_the_picture_marks_the_fault_where_it_is(run, workspace):
    board = zoned(shaped(a=(0, 0, 340, 100), b=(300, 0, 400, 100)))
    save(replace(board, picture=workspace / "lost.png"), "gulch")
    run("lint", "--picture", "out/findings.png", status=1)
    pixels = np.asarray(Image.open("out/findings.png").convert("RGB")).astype(int)
    pink = (pixels[..., 0] - pixels[..., 1] > 80) & (pixels[..., 2] - pixels[..., 1] > 50)
    assert 0.75 < np.median(np.nonzero(pink)[1]) / pink.shape[1] < 0.85


def test_the_picture_never_replaces_the_screenshot(run, workspace):
    Image.new("RGB", (300, 100)).save("shot.png")
    shutil.copy("shot.png", "kept.png")
    save(replace(CLEAN, picture=workspace / "shot.png"), "gulch")
    run("lint", "--picture", "shot.png", status=2)
    run("lint", "--picture", "maps/gulch.toml", status=2)
    assert (workspace / "shot.png").read_bytes() == (workspace / "kept.png").read_bytes()
