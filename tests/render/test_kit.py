"""The rules pages and the kit, read back from the PDF and held against the engine."""

import re
from dataclasses import fields, replace

import numpy as np
import pytest
from PIL import Image

from mapkit import HouseRule, MapkitError, Mode, Stage, edits, render_map
from mapkit.api import components
from mapkit.hints import advise, for_python, for_the_page, for_the_terminal
from mapkit.model.roster import Ability, Effect, Roster, Rules
from mapkit.render.kit.ability_words import describe_ability
from mapkit.render.kit.game import PrintedGame
from mapkit.render.kit.goal_words import goal_topics
from mapkit.render.kit.turn_words import turn_topics
from tests.balance.table import DROVERS, SURE, Table, dummy, field, hero, hexes
from tests.boards import drawn
from tests.render.printouts import MM, hairlines, pixels_of, printed, sized
from tests.render.test_pages import page_called, words_of

BOARD = sized(field("abc", b={"tags": ("objective",)}), 150)
AWKWARD = """format = 1
[effects."очень_длинное_название_эффекта"]
movement = -2
damage_taken = 2
climbing = false
[characters.a]
name = "Grand Duchess Wilhelmina von Schwarzenberg-Hohenlohe the Third of That Name"
health = 2500
priority = -10000
portrait = 'faces\\\\a.png'
basic = { name = "Blink", dash = 2, crosses = "any", cooldown = 99 }
ultimate = { check = 3, pull = 3, damage = 2, healing = 1, charge = 24, self_effects = "stun" }
[characters.a.weapon]
name = "Donaudampfschifffahrtsgesellschaftskapitänsmützenabzeichenherstellungsverordnung"
target = "both"
healing = 1
push = 2
effects = ["slow", "stun", "очень_длинное_название_эффекта"]
[characters.b]
name = "影の忍者ハンゾウ影の忍者ハンゾウ影の忍者ハンゾウ"
health = 28
portrait = "gone.png"
weapon = { name = "용의 일격 Łódź Ωμέγα", check = 4, damage = 2 }
"""


def bookmarks(document):
    return [mark.get_title() for mark in document.get_toc() if not mark.level]


def said(board, roster):
    game = PrintedGame(board, roster)
    topics = (*goal_topics(game), *turn_topics(game))
    return " ".join(clause.text for _, clauses in topics for clause in clauses)


def letter_boxes(page):
    """Left, top, right and bottom in millimetres."""
    text = page.get_textpage()
    shown = (n for n in range(text.count_chars()) if text.get_text_range(n, 1).strip())
    left, bottom, right, top = np.array([text.get_charbox(n) for n in shown]).T
    return np.stack([left, page.get_height() - top, right, page.get_height() - bottom], 1) * MM


def test_a_game_prints_with_its_rules_and_the_kit_is_added(workspace):
    assert bookmarks(printed(BOARD))[2:5] == ["Set-up", "Rules", "Player aid"]
    document = printed(BOARD, kit=True, paper="poster")
    assert bookmarks(document)[-6:] == [
        *("Set-up", "Rules", "Player aid", "Score sheet", "Cards", "Pieces")
    ]
    assert "A team with 6 points wins" in words_of(page_called(document, "Set-up"))
    assert "Roll one d6" in words_of(page_called(document, "Rules"))
    cards = " ".join(words_of(page_called(document, "Cards")).split())
    assert "One enemy, range 4. Deal 5 damage. Needs 10 charge." in cards


@pytest.mark.parametrize("kit", [False, True])
def test_the_set_up_page_says_where_the_cards_are_if_it_comes_without_them(workspace, kit):
    words = " ".join(words_of(page_called(printed(BOARD, kit=kit), "Set-up")).split())
    assert ("cards and pieces are printed apart" in words) is not kit


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_cards_are_63_by_88_and_no_text_leaves_one(workspace, paper):
    (workspace / "odd.toml").write_text(AWKWARD, encoding="utf-8")
    board = edits.set_team(BOARD, "attack", name="The Honourable Company of " * 9)
    page = page_called(printed(board, kit=True, roster="odd.toml", paper=paper), "Cards")
    ticks = hairlines(page)
    ticks = ticks[np.isclose(np.hypot(*(ticks[:, :2] - ticks[:, 2:]).T), 4, atol=0.01)].round(1)
    xs = np.unique(ticks[ticks[:, 0] == ticks[:, 2], 0])
    ys = np.unique(ticks[ticks[:, 1] == ticks[:, 3], 1])
    assert np.allclose(np.diff(xs), [63] * 3, atol=0.11) and np.allclose(np.diff(ys), 88, atol=0.11)
    boxes = letter_boxes(page)
    corners = (boxes[:, :2] - (xs[0], ys[0])) % (63, 88)
    assert len(boxes) > 1000 and corners.min() > 2.5
    assert (corners + boxes[:, 2:] - boxes[:, :2] < (60.5, 85.5)).all()


def test_a_portrait_prints_and_one_that_is_missing_is_named(workspace):
    (workspace / "odd.toml").write_text(AWKWARD, encoding="utf-8")
    (workspace / "faces").mkdir()
    Image.new("RGB", (40, 90), "#00ff00").save("faces/a.png")
    document = printed(BOARD, kit=True, roster="odd.toml")
    for name in ("Cards", "Pieces"):
        assert (np.abs(pixels_of(page_called(document, name), 1) - (0, 255, 0)).max(2) < 9).any()
    warnings = " ".join(render_map("board", kit=True, roster="odd.toml").warnings)
    assert "gone.png is missing" in warnings and "very small print" in warnings


@pytest.mark.parametrize("name", [one.name for one in fields(Rules)])
def test_every_choice_of_rules_changes_the_page(name):
    other = {"order": ("weapon", "basic", "ultimate"), "holding": "majority", "defender": "defend"}
    usual, board = (
        getattr(Rules(), name),
        hexes("A1", "C3", "B1", columns=3, rows=3, spires=("B2",)),
    )
    value = other.get(name) or (not usual if isinstance(usual, bool) else usual + 1)
    assert said(board, replace(DROVERS, rules=Rules(**{name: value}))) != said(board, DROVERS)


def test_every_key_of_an_ability_and_of_a_status_changes_the_card():
    def told(**keys):
        ability = replace(Ability("x", damage=1, dash=1), **keys)
        return describe_ability(PrintedGame(BOARD, DROVERS), hero("h", ability), ability)

    def changed(usual):
        return not usual if usual is None or isinstance(usual, bool) else usual + 2

    texts = [
        told(),
        told(target="both", healing=2),
        told(target="both", healing=2, cleanse=True),
        told(crosses="any"),
        told(range=1),
    ]
    texts += [told(self_effects=(Effect("e"),)), told(effects=(Effect("e"),))]
    worded = {"name", "seconds", "target", "crosses", "range", "effects", "self_effects"}
    texts += [told(text="Own words."), told(effects=(Effect("e", weapon=SURE),))]
    worded |= {"text", "slot", "cleanse"}
    texts += [told(**{f.name: changed(f.default)}) for f in fields(Ability) if f.name not in worded]
    for key in fields(Effect)[1:-1]:
        texts.append(told(effects=(Effect("e", **{key.name: changed(key.default)}),)))
    assert len(set(texts)) == len(texts)


@pytest.mark.parametrize("turns", [0, 2])
def test_the_pages_example_of_coming_back_is_what_the_engine_does(turns):
    table = Table([hero("a")], [dummy(health=3)], respawn_turns=turns)
    text = said(BOARD, table.game.arena.roster)
    falls, back = map(int, re.search(r"falls on turn (\d+) enters on turn (\d+)", text).groups())
    healths = [table.turn() and table["dummy"].health for _ in range(back)]
    assert healths[falls - 2] and not any(healths[falls - 1 : -1]) and healths[-1] == 2


def test_a_status_is_on_for_as_many_turns_as_its_timer_and_a_cooldown_as_the_page_says():
    rage = Ability("rage", "self", cooldown=3, self_effects=(Effect("rage", 1, damage=1),))
    table = Table([hero("a", SURE, rage)], [dummy(health=99)])
    roster = table.game.arena.roster
    card = describe_ability(PrintedGame(BOARD, roster), hero("a"), rage)
    timer = int(re.search(r"timer\s(\d)", card)[1])
    again = int(re.search(r"used on turn 1, that is turn (\d)", said(BOARD, roster))[1])
    dealt = -np.diff([99, *(table.turn()[-1].health for _ in range(again))])
    assert dealt.tolist() == [2] * timer + [1] * (again - timer - 1) + [2]


def test_rules_that_cannot_come_into_play_are_left_out():
    text = said(BOARD, Roster({"a": hero("a")}))
    assert not re.search("(?i)charge|cooldown|spire|dash|level|payload", text)


def test_stages_give_their_own_way_to_win_a_payload_and_a_clock(workspace):
    stages = [Stage(("b",), "Well", 7), Stage(("b", "c"), "Lane", 5, {"attack": "b"})]
    document = printed(edits.set_stages(BOARD, stages), kit=True)
    setup = words_of(page_called(document, "Set-up"))
    for words in ("Set the clock to 7.", "6 scores", "Road: b › c. Clock +5.", "overtime turn 20"):
        assert words in setup
    assert "liminations" not in setup
    assert "Add 5 for “Lane”" in words_of(page_called(document, "Score sheet"))
    assert "PAYLOAD" in words_of(page_called(document, "Pieces")).replace(" ", "")


@pytest.mark.parametrize("board", [BOARD, sized(drawn("ab"), 100)], ids=["game", "no teams"])
def test_every_word_of_long_house_rules_prints_within_the_page(workspace, board):
    text = " ".join(f"w{n}" for n in range(2500))
    document = printed(edits.set_house_rules(board, [HouseRule(text, "Long")]))
    pages = [page for page in document if words_of(page).startswith("Rules")]
    assert re.findall(r"\bw\d+", " ".join(map(words_of, pages))) == text.split()
    # All but the page's number, which is last.
    assert all((letter_boxes(page)[:-1, 2:] < (196, 283)).all() for page in pages)


def test_a_hex_boards_aid_has_only_the_rules_that_it_uses(workspace):
    def aid(board):
        return words_of(page_called(printed(board), "Player aid")).lower()

    flat = hexes("A1", "C3", columns=3, rows=3)
    assert not re.search("spire|elevation|climb|block|vision", aid(flat))
    full = edits.change_region(flat, "B2", elevation=1, vision_loss=True)
    full = edits.set_mark(edits.set_crossing(full, "A1", "A2", "red"), "forest", regions="B1")
    assert all(word in aid(full) for word in ("attacker 1", "blocked", "vision loss", "forest"))


def test_a_hex_boards_counters_are_squares_that_fit_its_hexes(workspace):
    board = sized(hexes("A1", "C3", columns=3, rows=3), 100)
    page = page_called(printed(board, kit=True), "Pieces")
    sizes = [np.subtract(o.get_bounds()[2:], o.get_bounds()[:2]) * MM for o in page.get_objects()]
    # Three columns are five sides wide, and the largest square in a hex is 1.27 sides.
    assert sum(20 < w < 1.27 * 20 and abs(w - h) < 0.01 for w, h in sizes) >= 12


@pytest.mark.parametrize(
    ("board", "options", "cause"),
    [
        (drawn("ab"), {"kit": True}, "spawns for two teams"),
        (drawn("ab"), {"roster": "default"}, "spawns for two teams"),
        (BOARD, {"kit": True, "output": "b.png"}, "pages of its own"),
        (BOARD, {"roster": "default", "reference": False}, "depends on the roster"),
        (BOARD, {"kit": True, "roster": "nobody"}, "no such roster"),
    ],
)
def test_a_kit_that_cannot_be_printed_is_refused(workspace, board, options, cause):
    with pytest.raises(MapkitError, match=cause):
        render_map(board, **{"output": "b.pdf"} | options)
    assert not list(workspace.glob("b.*"))


@pytest.mark.parametrize(
    ("mode", "slip"),
    [
        (Mode("atack", (Stage(("b",)),)), '"atack", which is no team'),
        (Mode("attack", (Stage(("b", "gone")),)), '"gone", which is no region'),
        (Mode("attack", (Stage(("b",)), Stage(("b",), spawns={"x": "a"}))), '"x", which is no'),
    ],
)
def test_stages_that_cannot_be_played_print_no_rules_and_say_so(workspace, mode, slip):
    assert "Set-up" not in bookmarks(printed(replace(BOARD, mode=mode)))
    assert any("rules are left out" in w and slip in w for w in render_map("board").warnings)
    with pytest.raises(MapkitError, match=slip):
        render_map("board", kit=True)


def test_letters_that_the_rules_cannot_print_are_named_without_the_kit(workspace):
    roster = 'format = 1\nname = "สวัสดี"\n[characters."قمر"]\nhealth = 1\nweapon.damage = 1\n'
    (workspace / "odd.toml").write_text(roster, encoding="utf-8")
    [warning] = render_map(BOARD, "b.pdf", roster="odd.toml").warnings
    assert "สวัสดี" in warning and "قمر" in warning


def test_the_range_at_the_top_of_a_card_is_its_weapons(workspace):
    roster = "format = 1\n[characters.a]\nhealth = 1\nrange = 77\nweapon = {damage = 1, range = 55}"
    (workspace / "far.toml").write_text(roster, encoding="utf-8")
    card = words_of(page_called(printed(BOARD, kit=True, roster="far.toml"), "Cards"))
    assert "55WEAPONRANGE" in "".join(card.split()) and "77" not in card


def test_the_legend_explains_standing_spots_and_the_bands_of_raised_ground(workspace):
    def cover(board):
        return " ".join(words_of(printed(board)[0]).split())

    level, raised = cover(BOARD), cover(edits.change_region(BOARD, "b", elevation=2))
    assert "pins or standees. Any number may stand anywhere" in level and "band" not in level
    assert "yellow, with dots. Not a border." in raised


def test_a_legend_that_would_cost_a_sheet_is_on_the_cover(workspace):
    document = printed(sized(field("ab cd"), 185))
    found = [n for n, page in enumerate(document) if "Standing spot" in words_of(page)]
    assert found == [0]


def test_why_the_rules_are_left_out_is_worded_for_each_reader(monkeypatch):
    advice = advise("match-option")

    def refuse(*_):
        raise MapkitError("it cannot be played", advice)

    monkeypatch.setattr(components, "check_stages", refuse)
    _, (warning,) = components.game_if_any(BOARD, None, needed=False, with_kit=True)
    assert for_python(advice) != for_the_terminal(advice)
    assert warning.endswith(for_python(advice))
    for reword in (for_the_terminal, for_the_page):
        assert reword(warning).endswith(reword(advice))
