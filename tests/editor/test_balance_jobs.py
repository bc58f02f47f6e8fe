"""The editor's balance jobs, without a page."""

import time
from threading import Event, active_count

import pytest

from mapkit.api.maps import save
from mapkit.api.playtest import playtest_map
from mapkit.balance.playtest_tables import playtest_sections
from mapkit.balance.suggest import changes
from mapkit.editor.balance import games, search
from mapkit.editor.balance.background import BackgroundBalance
from mapkit.editor.balance.subject import Subject
from mapkit.edits.hexes import set_spire
from mapkit.edits.stages import set_stages
from mapkit.errors import MapkitError
from mapkit.files.document import Document
from mapkit.model import Stage
from tests.balance.table import hexes, mirrored
from tests.editor.duels import DUEL, lane, write_duel


def subject(workspace, board):
    path = workspace / "maps" / "lane.toml"
    save(board, path)
    return Subject(path, path.read_bytes(), write_duel(workspace), None)


def test_a_playtest_in_slices_ends_as_the_command_does(workspace, monkeypatch):
    monkeypatch.setattr(games, "_SLICE_SECONDS", 0.002)
    about = subject(workspace, lane("d"))
    answers = [games.play_slice(about, 200, [])]
    while answers[-1]["more"]:
        answers.append(games.play_slice(about, 200, []))
    whole = playtest_map(lane("d"), roster=about.roster, games=200, cores=1).result
    assert len(answers) > 2
    assert answers[-1]["verdict"]["words"] == whole.verdict.words
    for name, style in whole.styles.items():
        assert answers[-1]["styles"][name]["wins"] == style.wins


def test_a_search_rests_when_nobody_asks_and_ends_when_the_map_changes(workspace, monkeypatch):
    steps = []

    def endless(*_, progress, **__):
        while True:
            progress("Trying", 0, 1)
            steps.append(None)
            time.sleep(0.005)

    def comes_to_rest():
        for _ in range(100):
            count = len(steps)
            time.sleep(0.3)
            if 0 < count == len(steps):
                return count
        pytest.fail("it never rested")

    monkeypatch.setattr(search, "suggest_edits", endless)
    monkeypatch.setattr(search, "_LEASE_SECONDS", 1.0)
    about, threads = subject(workspace, lane("b")), active_count()
    assert search.follow_search(about, 200)[0]["more"]
    rested = comes_to_rest()
    search.follow_search(about, 200)
    assert comes_to_rest() > rested
    monkeypatch.undo()
    monkeypatch.setattr(search, "_WAIT_SECONDS", 60)
    with pytest.raises(MapkitError, match="cannot tell an edit from luck"):
        search.follow_search(subject(workspace, lane("c")), 1)
    for _ in range(100):
        time.sleep(0.1 * (active_count() > threads))
    assert active_count() <= threads


def test_a_search_that_is_left_ends_and_starts_afresh_when_asked_for(workspace, monkeypatch):
    began, ended = [], Event()

    def endless(*_, progress, **__):
        began.append(None)
        try:
            while True:
                progress("Trying", 0, 1)
                time.sleep(0.005)
        finally:
            ended.set()

    monkeypatch.setattr(search, "suggest_edits", endless)
    monkeypatch.setattr(search, "_LEASE_SECONDS", 0.5)
    monkeypatch.setattr(search, "_LONGEST_REST_SECONDS", 0.6)
    monkeypatch.setattr(search, "_WAIT_SECONDS", 0)
    about = subject(workspace, lane("b"))
    for count in (1, 2):
        assert search.follow_search(about, 200)[0]["more"]
        assert ended.wait(30) and len(began) == count
        ended.clear()


def test_what_one_tab_shows_is_never_swapped_for_what_another_found(workspace, monkeypatch):
    document, balance = Document.open(subject(workspace, lane("c")).path), BackgroundBalance()

    def find(job, about, games):
        answer = {"more": False, "suggestions": [{"sentence": f"Found in {games}."}]}
        return answer, [lane("d" if games == 200 else "e")]

    monkeypatch.setattr(balance._search, "run", find)
    for count in (200, 1000):
        balance.suggest(document, games=count)
    assert balance.take_suggestion(document, number=1, sentence="Found in 1000.")[0] == lane("e")
    with pytest.raises(MapkitError, match="another search"):
        balance.take_suggestion(document, number=1, sentence="Found in 200.")


def test_a_suggestion_is_labelled_by_what_it_leaves_on_the_board():
    lanes, grid = mirrored(), hexes("A1", "C3", columns=3, rows=3)
    staged = set_stages(lanes, [Stage(("j",), turns=9), Stage(("k",), turns=12)])
    for board, edit, label in [
        (lanes, changes.change_elevation(lanes, "c", 1), "elevation 0 → 1"),
        (lanes, changes.change_sight(lanes, "c", ["d"], False), "hidden"),
        (lanes, changes.change_sight(lanes, "a", ["d"], True), "sees"),
        (grid, changes.change_spire("B2", True), "Spire"),
        (set_spire(grid, "B2", True), changes.change_spire("B2", False), "no Spire"),
        (staged, changes.change_clock(staged, 1, 16), "12 → 16 turns"),
    ]:
        assert search._label(edit.change, board, edit.make(board)) == label


def test_what_cannot_be_done_is_refused_in_words(workspace):
    document = Document.open(subject(workspace, lane("d")).path)
    write_duel(workspace, "broken", DUEL.replace("health = 2", 'health = "lots"'))
    balance = BackgroundBalance()
    try:
        with pytest.raises(MapkitError, match=r'in the roster "broken": .*health'):
            balance.playtest(document, roster="broken")
        with pytest.raises(MapkitError, match="there is no roster"):
            balance.playtest(document, roster="../maps/lane")
        with pytest.raises(MapkitError, match="not for the map as it is now"):
            balance.take_suggestion(document, number=1)
    finally:
        for worker in balance.workers:
            worker.stop()


def test_the_page_is_told_of_a_change_in_the_words_of_the_command(workspace, monkeypatch):
    monkeypatch.setattr(games, "_SLICE_SECONDS", 60)
    before = games.play_slice(subject(workspace, lane("d")), 60, [])
    about = subject(workspace, lane("b"))
    earlier = {name: style["winners"] for name, style in before["styles"].items()}
    found = playtest_map(lane("b"), against=lane("d"), roster=about.roster, games=60, cores=1)
    notes = playtest_sections(found.result)["against"].notes
    assert "towards attack" in notes[1]
    assert games.play_slice(about, 60, [earlier])["changes"] == [" ".join(notes)]
