"""The workflow, the pre-commit hook and the JSON Schema."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import jsonschema
import pytest
import yaml
from check_jsonschema.builtin_schemas import get_builtin_schema
from pre_commit.clientlib import load_manifest

from mapkit.api.maps import save
from mapkit.edits.regions import set_zones
from mapkit.files.workflow import WORKFLOW
from tests.boards import EXAMPLE, ROOT, drawn
from tests.lint.linting import zoned

STEPS = {s.get("name"): s.get("run") for s in yaml.safe_load(WORKFLOW)["jobs"]["maps"]["steps"]}
needs_bash = pytest.mark.skipif(not shutil.which("bash"), reason="the workflow's shell is bash")


def run_step(name, **variables):
    """Run a step as GitHub does."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.run(
        [shutil.which("bash"), "--noprofile", "--norc", "-eo", "pipefail", "-c", STEPS[name]],
        env=os.environ | {"PATH": path} | variables,
        capture_output=True,
        text=True,
    )


def git(*words):
    who = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    subprocess.run(["git", *who, "-c", "commit.gpgsign=false", *words], check=True)


def test_the_workflow_is_valid_against_githubs_schema():
    # To YAML 1.1, which PyYAML reads, the key `on` is a boolean.
    workflow = {"on" if key is True else key: v for key, v in yaml.safe_load(WORKFLOW).items()}
    jsonschema.validate(workflow, get_builtin_schema("vendor.github-workflows"))


@needs_bash
def test_the_workflow_asks_for_a_git_url_rather_than_install_a_stranger():
    done = run_step("Install mapkit", MAPKIT_SOURCE="")
    assert done.returncode == 2
    assert "Set the repository variable MAPKIT_SOURCE" in done.stdout


@needs_bash
def test_the_job_summary_covers_maps_that_change_appear_go_and_move(workspace):
    board = zoned(drawn("abc"))
    save(board, "old town")
    save(zoned(drawn("wx / yz")), "gone")
    save(zoned(drawn("klmnop")), "before")
    git("init", "-qb", "main")
    git("add", "maps")
    git("commit", "-qm", "Maps")
    git("checkout", "-qb", "change")
    save(set_zones(board, {"a": [1], "b": [1, 2], "c": [2]}), "old town")
    (workspace / "maps/new.toml").write_text("format = 1\n[hex]\nradius = 2\n")
    git("rm", "-q", "maps/gone.toml")
    git("mv", "maps/before.toml", "maps/after.toml")
    git("add", "maps")
    git("commit", "-qm", "Change")
    done = run_step("Changes in play", BASE="main", GITHUB_STEP_SUMMARY="summary.md")
    assert (done.returncode, done.stderr) == (0, "")
    summary = (workspace / "summary.md").read_text(encoding="utf-8")
    assert "`maps/new.toml` is a new map" in summary
    assert "`maps/gone.toml` is deleted" in summary
    assert "old town" in summary
    assert "no longer" in summary.lower()


def test_the_hook_takes_maps_and_no_other_toml():
    (hook,) = load_manifest(str(ROOT / ".pre-commit-hooks.yaml"))
    files = ["maps/a.toml", "game/Maps/s2/b.TOML", "rosters/a.toml", "heightmaps/a.toml", "x.toml"]
    assert [file for file in files if re.search(hook["files"], file)] == files[:2]


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        (EXAMPLE.read_text(encoding="utf-8"), True),
        ('format = 1\n[hex]\nradius = 5\n[regions.B2]\nspawn = "attack"', True),
        ("format = 1\n[regions.a]\nelevaton = 1", False),
        ("format = 1\n[regions.a]\nelevation = 3", False),
        ("format = 1\ntolerance = -1", False),
        ("format = 1\nsize = [1, 2, 3]", False),
        ('format = 1\n[[borders]]\nbetween = ["a", "b"]\ncrossing = "green"', False),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_the_json_schema_tells_a_map_from_a_slip(run, text, valid):
    schema = json.loads(run("schema").stdout)
    jsonschema.Draft7Validator.check_schema(schema)
    assert jsonschema.Draft7Validator(schema).is_valid(tomllib.loads(text)) == valid
