from dataclasses import replace

import pytest
from PIL import Image

from mapkit.edits.regions import change_region
from mapkit.errors import MapkitError
from mapkit.model import Border, Expectation, Heightmap, Link, Map, Print, Sight
from tests.boards import drawn
from tests.lint.linting import findings, found, ignoring, mended, zoned

CLEAN = zoned(drawn("abc"))
BARE = change_region(CLEAN, "c", zones=())


def test_an_empty_map_and_a_map_of_one_region_are_clean():
    assert found(Map()) == found(zoned(drawn("a"))) == []


def test_a_deleted_region_is_one_finding_however_much_names_it():
    board = replace(
        change_region(CLEAN, "b", over=("gone",)),
        borders=(Border(("a", "gone")), Border(("a", "gone"))),
        links=(Link(("c", "gone")),),
        expect=(Expectation("gone", ("a",)), Expectation("a", ("gone",))),
    )
    (finding,) = findings(board)
    assert finding.message == '`over` names "gone", which is not a region (and 5 more entries do)'
    assert mended(board) == board
    assert mended(board, unsafe=True) == CLEAN


def test_a_missing_picture_is_one_finding_that_names_the_file_meant(tmp_path):
    Image.new("L", (300, 100)).save(tmp_path / "gulch.png")
    board = replace(
        CLEAN,
        picture=tmp_path / "gulhc.png",
        heightmap=Heightmap(tmp_path / "gulch.png"),
        print=Print(width=800),
    )
    assert [(f.rule, f.hint) for f in findings(board)] == [
        ("missing-file", 'did you mean "gulch.png"?')
    ]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "does not exist"),
        (b"\x89PNG\r\n\x1a\n", "cannot be used"),
        (b"version https://git-lfs.github.com/spec/v1\noid sha256:00\n", "Git LFS pointer"),
    ],
)
def test_nothing_is_compared_with_a_heightmap_that_cannot_be_read(tmp_path, content, words):
    if content:
        (tmp_path / "h.png").write_bytes(content)
    board = replace(BARE, heightmap=Heightmap(tmp_path / "h.png"), sight=Sight(from_="geometry"))
    assert sorted(found(board)) == ["missing-file", "no-zone c"]
    assert words in findings(board, select=["missing-file"])[0].message
    with pytest.raises(MapkitError):
        findings(board, select=["elevation-drift"])


def test_a_rule_can_be_ignored_by_map_by_region_or_by_run():
    assert found(ignoring(BARE, "no-zone")) == []
    assert found(change_region(BARE, "c", ignore=("no-zone",))) == []
    assert found(BARE, ignore=["No_Zone"]) == []
    assert found(BARE, select=["gap"]) == []


def test_an_ignore_that_hides_nothing_is_reported_and_removed():
    board = change_region(ignoring(CLEAN, "trap"), "a", ignore=("no-zone",))
    assert sorted(found(board)) == ["unused-ignore", "unused-ignore a"]
    assert mended(board) == CLEAN


def test_an_ignore_is_not_unused_just_because_its_rule_was_not_selected():
    assert found(ignoring(BARE, "no-zone"), select=["unused-ignore"]) == []


@pytest.mark.parametrize("rule", ["no-zone", "elevation-drift"])
def test_an_unused_ignore_is_found_when_nothing_else_is_selected(rule):
    assert found(ignoring(CLEAN, rule), select=["unused-ignore"]) == ["unused-ignore"]
    assert found(ignoring(CLEAN, rule), ignore=[rule]) == []


def test_a_mistyped_rule_is_named():
    (finding,) = findings(ignoring(CLEAN, "lone-zones"))
    assert (finding.rule, finding.hint) == ("unused-ignore", 'did you mean "lone-zone"?')
    with pytest.raises(MapkitError, match='did you mean "overlap"'):
        findings(CLEAN, select=["overlaps"])
