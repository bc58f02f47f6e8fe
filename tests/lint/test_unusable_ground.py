"""Evidence that cannot be used is never taken for evidence that agrees."""

from dataclasses import replace

import pytest
from click.testing import CliRunner

import mapkit
from mapkit.cli.main import mapkit as cli
from tests.boards import drawn
from tests.lint.linting import zoned

BOW_TIE = mapkit.Camera(((0, 0), (90, 90), (90, 0), (0, 90)), ((0, 0, 0, -9), (90, 0, 90, -9)))


@pytest.fixture(params=["no heightmap", "bad heightmap", "no level", "bad level", "bad camera"])
def broken(request, workspace):
    """Save the map `m` with evidence that is missing or damaged, and give what blames it."""
    state, kind = request.param.split()
    file = workspace / ("ground.png" if kind == "heightmap" else "ground.glb")
    if state == "bad":
        file.write_text("not what its name says")
    evidence = {"heightmap": mapkit.Heightmap(file), "level": mapkit.Level(file), "camera": BOW_TIE}
    board = replace(zoned(drawn("ab")), sight=mapkit.Sight(from_="geometry"))
    mapkit.save(replace(board, **{kind: evidence[kind]}), "m")
    return "rectangle" if kind == "camera" else file.name


def test_a_rule_that_needs_the_evidence_does_not_pass_without_it(broken):
    done = CliRunner().invoke(cli, ["lint", "m", "--select", "mixed-elevation"])
    assert (done.exit_code, broken in done.output) == (2, True)


def test_lint_blames_the_evidence_once(broken):
    errors = [f for f in mapkit.lint_maps("m").findings if f.severity == "error"]
    assert [broken in finding.message for finding in errors] == [True]


def test_a_query_answers_and_says_why_it_has_no_exposure(broken):
    to = mapkit.query_map("m", "a", to="b")["to"]
    assert (to["sees"], to["exposure"], broken in to["no_exposure"]) == (True, None, True)
    done = CliRunner().invoke(cli, ["query", "m", "a", "--to", "b"])
    assert (done.exit_code, broken in done.output) == (0, True)


def test_a_query_with_an_exposure_needs_no_excuse(workspace):
    to = mapkit.query_map(drawn("ab"), "a", to="b")["to"]
    assert (to["exposure"], to["no_exposure"]) == (1, None)
