"""The designer's marks, teams and house rules: in the file, in lint and diff, and on paper."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from mapkit import (
    HouseRule,
    MapkitError,
    Mark,
    Team,
    diff_maps,
    edits,
    load,
    playtest_map,
    render_map,
    save,
)
from mapkit.geometry.symbols import SYMBOLS, symbol_shape
from mapkit.render.team_colours import are_alike, colours_of
from tests.boards import ROOT
from tests.lint.linting import found
from tests.render.printouts import pixels_of, printed, sheets_of, sized, text_of
from tests.render.test_pages import page_called, words_of

SAMPLE = ROOT / "tests" / "frozen" / "theme_format_1.toml"
BOARD = load(SAMPLE)


def has_colour(page, colour):
    return (np.abs(pixels_of(page, 3) - list(bytes.fromhex(colour[1:]))).max(axis=2) < 8).any()


def rewritten(workspace, old, new):
    (workspace / "maps" / "m.toml").write_text(SAMPLE.read_text().replace(old, new))
    return load("m")


def test_the_file_is_read_and_edits_are_saved(workspace):
    assert BOARD.teams == {"attack": Team("attack", "Plasmites", "#e0b000")}
    assert BOARD.marks["health"].text == "Heal 3 when you end a move here."
    board = edits.set_mark(edits.set_team(BOARD, "Defend", colour="#0AF"), " Ice ", regions="a")
    board = edits.set_house_rules(board, [HouseRule('Two\n\n"paragraphs"')])
    shutil.copy(SAMPLE, "maps/m.toml")
    save(board, "m")
    assert load("m") == board
    assert (board.teams["defend"].colour, board.marks["ice"]) == ("#00aaff", Mark("ice", "diamond"))
    save(edits.delete_mark(edits.set_team(board, "defend", colour=""), "ice"), "m")
    assert replace(load("m"), house_rules=BOARD.house_rules) == BOARD


def test_letter_case_makes_no_difference(workspace):
    assert rewritten(workspace, "teams.attack", "teams.ATTACK") == BOARD
    assert rewritten(workspace, "marks.health", "marks.Health") == BOARD
    assert rewritten(workspace, '"cross"', '"Cross"') == BOARD


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"cross"', '"cros"', 'did you mean "cross"'),
        ('"#e0b000"', '"#e0b00"', "is not a colour"),
        ("marks.health", "marks.objective", "its own mark"),
        ("[marks.health]", "[marks.Health]\n[marks.health]", "here twice"),
    ],
)
def test_a_mistake_is_named_with_its_line(workspace, old, new, said):
    with pytest.raises(MapkitError, match=said) as caught:
        rewritten(workspace, old, new)
    assert caught.value.line > 18


@pytest.mark.parametrize("name", SYMBOLS)
def test_every_symbol_is_a_sound_shape_within_its_square(name):
    shape = symbol_shape(name)
    assert shape.is_valid and shape.area > 0.5 and max(map(abs, shape.bounds)) <= 1.01


def test_lint_knows_marks_and_teams(workspace):
    assert found(BOARD) == []
    assert found(edits.change_region(BOARD, "a", tags=("helth",))) == ["misspelt-tag a"]
    twins = edits.set_team(BOARD, "defend", name="plasmites", colour="#e5b510")
    assert [f.split()[0] for f in found(twins)] == ["teams-alike"] * 2
    stray = replace(BOARD, teams={"atack": Team("atack", "A")})
    assert [f.split()[0] for f in found(stray)] == ["unused-team"]
    lost = edits.set_mark(BOARD, "health", symbol=workspace / "gone.png")
    assert [f.split()[0] for f in found(lost)] == ["missing-file"]


def test_diff_tells_of_marks_and_rules_but_not_of_looks():
    looks = edits.set_team(edits.set_mark(BOARD, "health", symbol="heart"), "attack", name="X")
    assert not diff_maps(BOARD, looks)["changed"]
    new = edits.set_house_rules(edits.set_mark(BOARD, "health", text="Heal 2.", regions="a"), [])
    assert [change["message"] for change in diff_maps(BOARD, new)["changes"]] == [
        'a now has the mark "Health pack"',
        'The mark "Health pack" now says "Heal 2." (was "Heal 3 when you end a move here.")',
        f'A house rule is gone: "{BOARD.house_rules[0].text}"',
    ]


def test_a_team_with_no_colour_takes_one_unlike_the_other():
    for colour in ("#1050a0", "#c03010", "yellow"):
        assert not are_alike(*colours_of(edits.set_team(BOARD, "attack", colour=colour)).values())


def test_marks_and_teams_are_on_the_board_in_the_legend_and_in_the_index(workspace):
    document = printed(sized(BOARD, 180))
    sheet = next(iter(sheets_of(document).values()))
    assert has_colour(sheet, "#e0b000") and has_colour(sheet, "#c81e3c")
    assert "PLASMITES" in text_of(sheet).replace(" ", "")
    assert "Heal 3 when you end a move here." in words_of(document[0])
    assert "Health pack" in words_of(page_called(document, "Regions"))


def test_a_picture_can_be_a_symbol_and_survives_an_export(run, workspace):
    Image.new("RGBA", (30, 20), "#ff00ff").save("pack.png")
    board = edits.set_mark(sized(BOARD, 180), "health", symbol="pack.png")
    assert has_colour(printed(board, reference=False)[0], "#ff00ff")
    run("export", "board")
    run("import", "regions", "copy", "output/board.geojson")
    assert load("copy") == board
    (workspace / "pack.png").unlink()
    assert "pack.png is missing" in " ".join(render_map("board", "b.svg").warnings)


def test_tags_that_print_nothing_are_mentioned_once(workspace):
    board = edits.change_region(edits.change_region(BOARD, "a", tags=("ice",)), "c", tags=("ice",))
    assert " ".join(render_map(board, "b.svg").notes).count('"ice"') == 1
    assert "nothing" not in " ".join(render_map(BOARD, "b.svg").notes)


@pytest.mark.parametrize(
    "command", ["playtest m --log", "playtest m --games 4 -o r.pdf", "analyze m -o r.pdf"]
)
def test_reports_and_logs_use_a_teams_name_and_json_keeps_its_id(run, workspace, command):
    shutil.copy(SAMPLE, "maps/m.toml")
    told = run(*command.split()).stdout
    assert "Plasmites" in told and "attack" not in told
    data = json.loads(run(*command.split(), "--format", "json").stdout)
    assert data["team_names"] == {"attack": "Plasmites", "defend": "defend"}


def test_a_playtest_says_which_rules_the_bots_left_out():
    caution = playtest_map(BOARD, games=2, cores=1)["caution"]
    assert 'without the rules of "Health pack" or the house rules.' in caution


def test_a_merge_says_that_a_mark_has_spread():
    merged = edits.merge_regions(BOARD, ["a", "b"])
    assert 'All of it now has the mark "Health pack".' in merged.notes
