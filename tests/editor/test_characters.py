"""The roster's form: it saves to the file, shows the card, and can be undone."""

import io
from dataclasses import replace

import pytest
from PIL import Image
from playwright.sync_api import expect

from mapkit import MapkitError, load, undo_map
from mapkit.api.cards import draw_card_picture
from mapkit.files.roster.changing import change_values
from mapkit.files.roster.reader import parse_roster, read_roster
from mapkit.model.roster import Ability, Character, Effect, Rules
from mapkit.model.table import keys_of
from tests.balance.table import SIX_FILE, mirrored, with_pack, with_pit
from tests.boards import ROOT

BASIC = ("characters", "ann", "basic")
HEAD = "format = 1  # mine\n[characters.ann]\nhealth = 5\nweapon = { damage = 1 }\n"


@pytest.fixture
def six(editor, request):
    path = editor.folder / "rosters" / f"{request.node.name[-20:]}.toml"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(SIX_FILE.read_bytes())
    return path


def card(designer):
    picture = designer.page.locator("dialog img")
    answer = designer.page.request.get(picture.evaluate("picture => picture.src"))
    return Image.open(io.BytesIO(answer.body()))


def choose(designer, label, option):
    designer.page.get_by_role("combobox", name=label, exact=True).select_option(label=option)
    designer.settle()


def test_a_change_is_saved_drawn_on_the_card_undone_and_redone(designer, opened, six):
    opened(replace(mirrored(), roster=six))
    designer.tool("Characters")
    designer.button("Wick")
    damage = designer.page.get_by_role("textbox", name="Weapon Damage")
    expect(damage).to_have_value("5")
    before, text = card(designer), six.read_text()
    assert before.width / before.height == pytest.approx(63 / 88, abs=0.01)
    designer.type_into("Weapon Damage", "50")
    changed = text.replace("check = 5, damage = 5", "check = 5, damage = 50")
    assert six.read_text() == changed and card(designer) != before
    designer.press("Control+z")
    expect(damage).to_have_value("5")
    assert six.read_text() == text and card(designer) == before
    designer.button("Redo in the roster")
    expect(damage).to_have_value("50")
    assert six.read_text() == changed
    undo_map(six)
    expect(damage).to_have_value("5")


def test_a_mistake_is_refused_and_leaves_the_file_alone(designer, opened, six):
    opened(replace(mirrored(), roster=six))
    designer.tool("Characters")
    designer.type_into("Health", "lots")
    expect(designer.page.locator("dialog .toast")).to_contain_text('Health cannot be "lots"')
    assert six.read_bytes() == SIX_FILE.read_bytes()
    designer.errors.clear()


def test_a_map_with_no_roster_gets_its_own_and_plays_its_new_hero(designer, opened):
    path = opened(mirrored())
    designer.tool("Characters")
    designer.type_into("New character", "Pane <b>")
    choose(designer, "Add a basic ability", "Barrier")
    choose(designer, "Add a basic ability", "Knock-back")
    choose(designer, "Add an ultimate", "Blade")
    expect(designer.page.get_by_role("textbox", name="Ultimate Name")).to_have_value("Blade")
    hero = read_roster(load(path).roster).characters["pane_b"]
    _, barrier, push, blade = hero.abilities
    assert (barrier.effects[0].absorbs, push.push, blade.effects[0].weapon.damage) == (4, 2, 4)
    designer.press("Escape")
    designer.tool("Balance")
    designer.button("Playtest")
    expect(designer.page.locator("details table")).to_contain_text("Pane <b>")


def test_the_rules_the_teams_and_an_abilitys_seconds_are_set_in_the_form(designer, opened, six):
    opened(replace(mirrored(), roster=six))
    designer.tool("Characters")
    designer.button("Wick")
    designer.type_into("Weapon Real seconds", "7,5")
    designer.button("Teams and rules")
    designer.type_into("Sides of the die", "8")
    designer.page.get_by_label("The fallen come back").uncheck()
    designer.settle()
    choose(designer, "Order of abilities", "weapon, basic, ultimate")
    choose(designer, "A team holds a region", "With more there")
    choose(designer, "Defender", "Defend")
    choose(designer, "Attack: add", "Wick")
    designer.button("Defend: take out Wick")
    designer.settle()
    old, new = read_roster(SIX_FILE), read_roster(six)
    assert new.characters["wick"].weapon.seconds == 7.5
    keys = {"die": 8, "respawns": False, "holding": "majority", "defender": "defend"}
    assert new.rules == replace(old.rules, order=("weapon", "basic", "ultimate"), **keys)
    others = tuple(id_ for id_ in old.characters if id_ != "wick")
    assert new.teams == {"attack": (*old.characters, "wick"), "defend": others}
    designer.button("Attack: one of everyone")
    designer.settle()
    assert read_roster(six).teams == {"defend": others}


def test_the_form_shows_the_rules_that_are_played_however_they_are_written(designer, opened, six):
    six.write_text(HEAD + '[rules]\ndefender = "red"\nrespawns = "No"\nsure_rolls = 1\n')
    assert read_roster(six).rules == Rules(defender="red", respawns=False, sure_rolls=True)
    opened(replace(mirrored(), roster=six))
    designer.tool("Characters")
    designer.button("Teams and rules")
    expect(designer.page.get_by_label("The fallen come back")).not_to_be_checked()
    expect(designer.page.get_by_label("A 1 always misses")).to_be_checked()
    expect(designer.page.get_by_role("combobox", name="Defender")).to_have_value("red")
    choose(designer, "Defender", "Neither team")
    assert read_roster(six).rules.defender is None


def test_a_card_is_drawn_though_the_roster_names_a_team_that_the_map_lacks(tmp_path):
    board, cards = replace(mirrored(), roster=tmp_path / "roster.toml"), set()
    for more in ("", '[teams]\nnobody = ["ann"]', '[rules]\ndefender = "nobody"'):
        board.roster.write_text(HEAD + more)
        cards.add(draw_card_picture(board, "ann", 100))
    assert len(cards) == 1


def test_a_team_on_several_lines_keeps_its_lines_and_comments(tmp_path):
    text = HEAD + '[teams]\nred = [\n  # front\n  "ann",  # tank\n  "Ann",  # spare\n]\n'
    longer, shorter = (
        change_values(text, [(("teams", "red"), team)], tmp_path)
        for team in (["ann", "Ann", "ANN"], ["ann"])
    )
    assert longer == text.removesuffix("]\n") + '  "ANN",\n]\n'
    assert shorter == text.replace('  "Ann",  ', "")


def test_the_last_character_is_kept_with_advice_that_the_form_can_follow(tmp_path):
    with pytest.raises(MapkitError, match="add a character"):
        change_values(HEAD, [(("characters", "ann"), None)], tmp_path)


def test_the_forms_have_every_key():
    forms = "".join(f.read_text("utf-8") for f in ROOT.glob("mapkit/editor/page/characters/*.js"))
    keys = (key for table in (Rules, Character, Ability, Effect) for key in keys_of(table))
    assert [key for key in keys if f'"{key}"' not in forms] == []


def test_a_pit_is_made_lethal_and_a_mark_a_health_pack(designer, opened):
    board = with_pack(with_pit(mirrored(), "r"), "d")
    pit = replace(board.pits["well"], lethal=False)
    path = opened(replace(board, pits={"well": pit}, size=(700, 400)))
    designer.click(pit.shape.centroid.coords[0])
    designer.page.get_by_label("Lethal").check()
    designer.tool("Marks")
    designer.button("Your own")
    designer.button("Health")
    designer.type_into("healing", "5")
    assert (load(path).pits["well"].lethal, load(path).marks["health"].healing) == (True, 5)


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "basic = { dash = 1 }  # quick\n",
        HEAD + "basic = [{ dash = 1 }]  # quick\n",
        HEAD + "[characters.ann.basic]\ndash = 1  # quick\n",
        HEAD + "[[characters.ann.basic]]\ndash = 1  # quick\n",
        "format = 1  # mine\n[characters]\n"
        "ann = { health = 5, weapon = { damage = 1 }, basic = { dash = 1 } }  # quick\n",
    ],
)
def test_basic_abilities_come_and_go_however_they_are_written(text, tmp_path):
    def dashes():
        assert "# mine" in text and "# quick" in text
        return [a.dash for a in parse_roster(text, tmp_path).characters["ann"].abilities[1:]]

    for key, value, expected in (
        ((0, "dash"), 2, [2]),
        ((1,), {"dash": 3}, [2, 3]),
        ((1, "dash"), 4, [2, 4]),
        ((0,), None, [4]),
        ((0,), None, []),
    ):
        text = change_values(text, [((*BASIC, *key), value)], tmp_path)
        assert dashes() == expected


@pytest.mark.parametrize(
    ("key", "value"),
    [
        (("characters",), None),
        (("characters",), 3),
        (("characters", "ann"), None),
        (("characters", "ann", "health", "x"), 1),
        ((*BASIC, 4, "dash"), 1),
        ((*BASIC, 0), {}),
        ((*BASIC, 0), {"dash": None}),
        (("format",), [None]),
    ],
)
def test_a_change_that_would_spoil_the_roster_is_refused(key, value, tmp_path):
    with pytest.raises(MapkitError):
        change_values(HEAD, [(key, value)], tmp_path)
