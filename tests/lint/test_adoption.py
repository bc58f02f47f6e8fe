"""The workflow, the pre-commit hook and the JSON Schema."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import jsonschema
import pytest
import yaml
from check_jsonschema.builtin_schemas import get_builtin_schema
from pre_commit.clientlib import load_manifest

from mapkit.api.maps import save
from mapkit.edits.borders import set_crossings
from mapkit.edits.regions import set_zones
from mapkit.files import workflow as workflows
from mapkit.files.workflow import WORKFLOW
from mapkit.files.workspace import maps_in
from mapkit.model import Crossing
from tests.boards import EXAMPLE, ROOT, drawn
from tests.files.test_roster import SMALL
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
    done = run_step("Install mapkit", MAPKIT_SOURCE="", VARIABLE="")
    assert done.returncode == 2
    assert "Set MAPKIT_SOURCE" in done.stdout


@needs_bash
def test_the_job_summary_covers_maps_and_rosters_that_change_appear_go_and_move(workspace, run):
    board = zoned(drawn("abc"))
    save(board, "old town")
    save(zoned(drawn("wx / yz")), "gone")
    save(zoned(drawn("klmnop")), "before")
    (workspace / "rosters").mkdir()
    (workspace / "rosters/cast.TOML").write_text(SMALL)
    git("init", "-qb", "main")
    git("add", "maps", "rosters")
    git("commit", "-qm", "Maps")
    git("checkout", "-qb", "change")
    save(set_zones(board, {"a": [1], "b": [1, 2], "c": [2]}), "old town")
    (workspace / "maps/new.toml").write_text("format = 1\n[hex]\nradius = 2\n")
    git("rm", "-q", "maps/gone.toml")
    git("mv", "maps/before.toml", "maps/after.toml")
    (workspace / "rosters/cast.TOML").write_text(SMALL.replace("damage = 1", "damage = 50"))
    (workspace / "rosters/more.toml").write_text("# Another cast\n" + SMALL.replace("ann", "bob"))
    for folder in ("maps", "rosters"):
        (workspace / folder / ".taplo.toml").write_text("include = []\n")
    git("add", "maps", "rosters")
    git("commit", "-qm", "Change")
    git("checkout", "-q", "main")  # It moves on, as it may before a re-run.
    save(set_crossings(board, {("b", "c"): Crossing.BLOCKED}), "old town")
    git("commit", "-qam", "Wall")
    git("checkout", "-q", "change")
    done = run_step("Changes in play", BASE="main", GITHUB_STEP_SUMMARY="summary.md")
    assert (done.returncode, done.stderr) == (0, "")
    summary = (workspace / "summary.md").read_text(encoding="utf-8")
    assert "`maps/new.toml` is a new map" in summary
    assert "`maps/gone.toml` is deleted" in summary
    assert "`rosters/more.toml` is a new roster" in summary
    assert "damage is now 50" in summary
    assert "old town" in summary
    assert "no longer" in summary.lower()
    assert "taplo" not in summary
    assert not re.search(r"(?i)\bred\b|blocked|walk", summary)  # That was main's doing.


@needs_bash
def test_a_pull_request_from_a_fork_installs_mapkit_with_no_variables(run, workspace):
    run("init", "--source", "https://example.invalid/me/mapkit.git@v2")
    written = yaml.safe_load((workspace / ".github/workflows/maps.yml").read_text())
    echo = {"BASH_FUNC_python%%": '() { echo "$@"; }'}  # In place of installing it.
    done = run_step("Install mapkit", **written["env"], VARIABLE="", **echo)
    wanted = "tabletop-mapkit[3d] @ git+https://example.invalid/me/mapkit.git@v2"
    assert done.stdout.splitlines()[-1] == f"-m pip install {wanted}"
    assert "not a git URL" in run("init", "--source", 'x"; rm', status=2).stderr


def test_the_workflow_names_the_commit_that_is_installed_but_no_password(monkeypatch):
    said = {"url": "https://me:secret@example.invalid/m.git", "vcs_info": {"commit_id": "abc"}}
    found = SimpleNamespace(read_text=lambda name: json.dumps(said))
    monkeypatch.setattr(workflows.metadata, "distribution", lambda name: found)
    source = yaml.safe_load(workflows.write_workflow(None))["env"]["MAPKIT_SOURCE"]
    assert source == "https://example.invalid/m.git@abc"


def test_an_annotation_names_its_own_place_and_junit_names_are_unique(run, workspace):
    save(zoned(drawn("ab")), "m")
    path = workspace / "maps/m.toml"
    text = path.read_text().replace("zones = [1]", 'zones = [1]\nover = ["xx", "yy", "zz"]', 1)
    path.write_text(text)
    line = text[: text.index("over =")].count("\n") + 1
    notes = run("lint", "--format", "github", status=1).stdout.splitlines()
    assert [n.split("::")[2].split()[0] for n in notes] == [f"maps/m.toml:{line}:"] * 3
    report = ElementTree.fromstring(run("lint", "--format", "junit", status=1).stdout)
    assert len({case.get("name") for case in report.iter("testcase")}) == 3


def test_the_hook_and_the_gitlab_recipe_install_what_a_3d_level_needs():
    (hook,) = load_manifest(str(ROOT / ".pre-commit-hooks.yaml"))
    assert hook["additional_dependencies"] == [".[3d]"]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    recipe = f'pip install "{project["name"]}[3d] @ git+$MAPKIT_SOURCE"'
    assert recipe in (ROOT / "docs/ci.md").read_text(encoding="utf-8")


def test_the_hook_skips_what_lint_skips(workspace):
    (hook,) = load_manifest(str(ROOT / ".pre-commit-hooks.yaml"))
    names = ["a", ".taplo", "s2/b", ".old/c", "rosters/d", "ruff", "scruff", "v1.2"]
    files = [f"maps/{name}.toml" for name in names]
    for file in files:
        (workspace / file).parent.mkdir(exist_ok=True)
        (workspace / file).touch()
    taken = {workspace / file for file in files if not re.search(hook["exclude"], file)}
    assert taken == set(maps_in(workspace))


def test_the_schema_can_be_written_as_utf_8(run, workspace):
    run("schema", "-o", "s.json")
    assert json.loads((workspace / "s.json").read_bytes().decode()) == json.loads(
        run("schema").stdout
    )


def test_the_hook_takes_maps_and_rosters_and_no_other_toml():
    (hook,) = load_manifest(str(ROOT / ".pre-commit-hooks.yaml"))
    files = ["maps/a.toml", "game/Maps/s2/b.TOML", "rosters/a.toml", "heightmaps/a.toml", "x.toml"]
    assert [file for file in files if re.search(hook["files"], file)] == files[:3]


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
