"""Bringing matches in."""

import csv
import os

import numpy as np
import pytest

import mapkit
from mapkit.errors import MapkitError
from mapkit.files.matches.reading import read_match
from mapkit.model import limits
from tests.boards import ROOT, drawn, real_data
from tests.played_towns import ANCHORS, walk, write_match

LOG = """\
[00:00:00] ,match_start,0,Harbour,Control,Herons,Otters
[00:00:01] ,round_start,0,1,0,0,0,2
[00:01:32] ,ability_1_used,1.02,Herons,Secret#1,Scout,0,(5.00, 1.00, -3.50)
[00:01:33] ,damage,2.00,Herons,Secret#1,Scout,Otters,Hidden,Medic,Primary Fire,9,0,0,(6.00, 1.00, -3.50),(9.00, 5.00, 4.00)
[00:01:33] ,damage,2.10,Herons,Secret#1,Scout,Otters,Hidden,Medic,Primary Fire,9,0,0,(6.10, 1.00, -3.50),(9.00, 5.00, 4.00)
[00:01:34] ,damage,3.00,Herons,Secret#1,Scout,Otters,Hidden,Medic,0,9,0,0,(7.00, 1.00, -3.50),(9.00, 5.00, 5.00)
[00:01:35] ,damage,4.00,Otters,Hidden,Medic,Otters,Hidden,Medic,Primary Fire,9,0,0,(9.00, 5.00, 6.00),(9.00, 5.00, 6.00)
[00:01:36] ,****,5.00,Otters,Hidden,Medic,Herons,Secret#1,Scout,Melee,9,0,0,0,(9.00, 5.00, 7.00),(8.00, 5.00, 7.00)
[00:01:37] ,ultimate_start,6.00,Otters,Hidden,Medic,0,1,2}
"""  # noqa: E501
SECOND_ROUND = """\
[00:05:48] ,round_start,60,2,0,1,0,0
[00:05:49] ,ability_2_used,61,Herons,Secret#1,Scout,0,(5.00, 95.00, 140.00)
"""
TABLE = "time,player,x,y,z\n1,Secret,1.5,0,2\n2,Secret,4.5,0,-2\n"


def written(workspace, text, name="scrim.csv"):
    (workspace / name).write_text(text, encoding="utf-8")
    return workspace / name


def test_a_log_keeps_the_aimed_hits_and_nobodys_handle(workspace):
    imported = mapkit.import_match("m", written(workspace, LOG, "Log-1.txt"))
    text = imported.files[0].read_text()
    assert imported.files == mapkit.load("m").matches.files == (workspace / "matches/Log-1.csv",)
    assert not any(name in text for name in ("Secret", "Hidden", "Herons", "Otters"))
    rows = list(csv.reader(text.splitlines()))
    assert [row for row in rows[1:] if row[-1]] == [
        ["2", "p1", "Team 1", "Scout", "6", "1", "-3.5", "9", "5", "4"],
        ["5", "p2", "Team 2", "Medic", "9", "5", "7", "8", "5", "7"],
    ]
    assert [row[6] for row in rows if row[1] == "p2" and not row[-1]] == ["4", "5", "6", "7"]


def test_a_log_of_several_arenas_asks_which_round_and_later_ones_follow(run, workspace):
    log = written(workspace, LOG + SECOND_ROUND, "log.txt")
    refusal = run("import", "match", "m", log, status=2).output
    assert "round 2, 1:01 to 1:01 at height 95 m" in refusal and "--round" in refusal
    assert not (workspace / "matches").exists() and not (workspace / "maps/m.toml").exists()
    assert "no round 3" in run("import", "match", "m", log, "--round", 3, status=2).output
    run("import", "match", "m", log, "--round", 2)
    later = LOG + SECOND_ROUND.replace(",61,", ",62,")
    run("import", "match", "m", written(workspace, later, "next.txt"))
    stored = [read_match(file).at.tolist() for file in mapkit.load("m").matches.files]
    assert stored == [[[5, 95, 140]]] * 2
    elsewhere = run("import", "match", "m", written(workspace, TABLE), status=2)
    assert "somewhere else" in elsewhere.output


def test_rounds_on_one_arena_need_no_choice(workspace):
    log = written(workspace, LOG + SECOND_ROUND.replace("95.00, 140", "1.00, 2"), "log.txt")
    assert read_match(mapkit.import_match("m", log).files[0]).time.max() == 61


def test_a_log_without_positions_says_how_to_record_them(run, workspace):
    log = written(workspace, "".join(LOG.splitlines(keepends=True)[:2]), "log.txt")
    assert "DKEEH" in run("import", "match", "m", log, status=2).output


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        TABLE.replace("2,Secret", "2,SECRET\xa0"),
        TABLE.replace(",", ";").replace(".", ","),
        "Our scrim\n\n" + TABLE.upper().replace(",", "\t") + "\t\t\n",
        "Z (m), Y (m), X (m), Player, Time, Note\n2,0,1.5,a,0:01,\n,,,b,0:01,dead\n−2,0,4.5,a,0:02",
    ],
)
def test_a_table_reads_the_same_as_a_spreadsheet_saves_it(workspace, text):
    match = read_match(written(workspace, text))
    assert np.c_[match.time, match.player, match.at].tolist() == [
        [1, 1, 1.5, 0, 2],
        [2, 1, 4.5, 0, -2],
    ]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (TABLE.replace("4.5", "far"), 3, 'x cannot be "far"'),
        (TABLE.replace("4.5", "inf"), 3, 'x cannot be "inf"'),
        (TABLE.replace("1.5,0", "1.5,"), 2, "no y"),
        (TABLE.replace("2,Secret", "2,"), 3, "no player"),
        (TABLE.replace("1.5", "1,5"), 2, "more cells"),
        (TABLE.replace("player", "who"), 1, "headings"),
        (TABLE.replace("z\n", "z,to_x\n"), None, "no column to_y or to_z"),
        ("time,player,x,y,z\n", None, "no row gives a place"),
        (TABLE.replace("4.5", "450"), None, "not metres"),
        (
            "time,player,x,y,z\n" + "".join(f"{t},a,{t * 3},{t * 4},0\n" for t in range(40)),
            None,
            "z seems to be up",
        ),
        (
            "time,player,x,y,z\n" + "".join(f"{t}000,a,{t * 3},0,0\n" for t in range(40)),
            None,
            "not in seconds",
        ),
    ],
)
def test_a_bad_table_is_refused_with_its_line_and_nothing_is_stored(workspace, text, line, words):
    with pytest.raises(MapkitError, match=words) as refusal:
        mapkit.import_match("m", written(workspace, text))
    assert (refusal.value.file.name, refusal.value.line) == ("scrim.csv", line)
    assert not (workspace / "matches").exists()


def test_a_heros_name_is_no_formula_in_the_stored_table(workspace):
    table = written(workspace, "time,player,hero,x,y,z\n1,a,=1+1,0,0,0\n")
    assert ",1+1," in mapkit.import_match("m", table).files[0].read_text()


def test_a_file_past_the_limit_is_refused_unread(workspace):
    os.truncate(written(workspace, ""), limits.MATCH_BYTES + 1)
    with pytest.raises(limits.PastLimit, match="50,000,000"):
        mapkit.import_match("m", "scrim.csv")
    with pytest.raises(limits.PastLimit, match="101 matches"):
        mapkit.import_match("m", [written(workspace, TABLE)] * 101)


def test_anchors_can_be_given_later_and_undone_and_change_no_play(run, workspace):
    mapkit.save(before := drawn("ab"), "m")
    write_match(workspace / "scrim.csv", walk("a", 0, (1, 0, 5), (19, 0, 5)))
    for _ in range(2):
        assert "not lined up" in run("import", "match", "m", "scrim.csv").output
    run("import", "match", "m", *(f"--anchor={','.join(map(str, a))}" for a in ANCHORS))
    assert mapkit.load("m").matches == mapkit.Matches((workspace / "matches/scrim.csv",), ANCHORS)
    assert "in b" in run("query", "m", "--at=-285,52,125").output
    assert not mapkit.diff_maps(before, "m")["changed"]
    run("undo", "m")
    assert mapkit.load("m").matches.anchors == ()
    same = run("import", "match", "m", "--anchor=1,1,5,5", "--anchor=9,9,5,5", status=2)
    assert "same place in the game" in same.output


@pytest.mark.parametrize("table", ["matches", "panels.view.matches"])
def test_a_mistyped_key_is_refused_on_the_main_picture_and_on_a_panel(workspace, table):
    text = f'format = 1\n[{table}]\nfiles = "m.csv"\nanchor = []\n'
    with pytest.raises(MapkitError, match='did you mean "anchors"'):
        mapkit.load(written(workspace, text, "m.toml"))


def test_the_frozen_map_opens_whole():
    board = mapkit.load(ROOT / "tests/frozen/matches_format_1.toml")
    assert [file.name for file in board.matches.files] == ["first.csv", "second.csv"]
    assert (board.matches.anchors[1], board.matches.levels) == ((900, 500, 40, 50), (2.5, 7.5))
    assert board.panels["garden"].matches.files[0].name == "garden.csv"


@pytest.mark.parametrize(
    ("name", "second"), [("lijiang_2021.csv", 268), ("lijiang_scrimtime.txt", 0)]
)
def test_both_real_recordings_of_three_arenas_are_parted(workspace, name, second):
    with pytest.raises(MapkitError, match="round 3"):
        mapkit.import_match("m", real_data("matches", name))
    (stored,) = mapkit.import_match("m", real_data("matches", name), round=2).files
    assert np.abs(read_match(stored).at[:, 1] - second).max() < 25


def test_a_comma_in_a_teams_name_does_not_put_handles_in_the_column_of_heroes(workspace):
    log = written(workspace, LOG.replace("Herons", "Herons, Inc"), "log.txt")
    with pytest.raises(MapkitError, match="comma") as refusal:
        mapkit.import_match("m", log)
    assert refusal.value.line == 4 and not (workspace / "matches").exists()


def test_a_match_counts_once_however_often_it_is_imported(workspace):
    """Twice over, one player would pass for two, and a stray hit for a repeated one."""
    log = LOG + SECOND_ROUND.replace("Herons,Secret#1", "Otters,Hidden")
    first = mapkit.import_match("m", written(workspace, log, "log.txt"), round=2)
    again = mapkit.import_match("m", [written(workspace, log, "copy.txt"), *first.files])
    assert again.board.matches.files == first.files and again.files == first.files * 2
    assert list((workspace / "matches").iterdir()) == list(first.files)
    assert any("has it already" in note for note in again.notes)


@pytest.mark.parametrize(("at_once", "players"), [(True, 2), (False, 1)])
def test_one_name_on_both_teams_at_once_is_two_players(workspace, at_once, players):
    rows = [f"{t},1,red,{t},0,0" for t in range(9)]
    rows += [f"{t if at_once else t + 9},1,blue,{t},0,9" for t in range(9)]
    match = read_match(written(workspace, "\n".join(["time,player,team,x,y,z", *rows])))
    assert len(set(match.player)) == players


def test_a_table_keeps_each_of_its_arenas_that_is_on_the_map(workspace):
    def table(*xs):
        rows = (f"{n * 99 + t},a,{x},0,{t % 2}" for n, x in enumerate(xs) for t in range(20))
        return "\n".join(["time,player,x,y,z", *rows])

    mapkit.import_match("m", written(workspace, table(0, 20, 40)))
    (stored,) = mapkit.import_match("m", written(workspace, table(0, 40, 500), "b.csv")).files
    assert set(read_match(stored).at[:, 0]) == {0, 40}


def test_a_stored_match_that_is_missing_is_let_go_with_a_note(workspace):
    mapkit.import_match("m", written(workspace, TABLE)).files[0].unlink()
    with pytest.raises(MapkitError, match="no match was given"):
        mapkit.import_match("m", anchors=ANCHORS)
    notes = mapkit.import_match("m", written(workspace, TABLE, "next.csv")).notes
    assert any("scrim.csv is missing" in note for note in notes)
