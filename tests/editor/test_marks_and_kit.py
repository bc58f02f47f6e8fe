"""Marks, teams, house rules and the kit, in a real browser."""

from mapkit import HouseRule, Mark, Team, load
from tests.balance.table import field
from tests.editor.test_truth import make_pdf, text_of

BOARD = field("abc")


def test_a_mark_is_made_painted_and_deleted_and_a_team_is_named(designer, opened):
    path, page = opened(BOARD), designer.page
    designer.tool("Marks")
    designer.type_into("Team name", "Plasmites")
    page.get_by_label("Team colour").fill("#e0b000")
    designer.settle()
    assert load(path).teams == {"attack": Team("attack", "Plasmites", "#e0b000")}
    assert page.locator(".label .pill", has_text="Plasmites").count() == 1
    designer.button("Your own")
    designer.type_into("New mark", "Health pack")
    page.get_by_label("cross").click()
    designer.settle()
    designer.type_into("Mark rule", "Heal 3.")
    designer.click((150, 50))
    assert load(path).marks == {
        "health_pack": Mark("health_pack", "cross", "Health pack", "Heal 3.")
    }
    assert load(path).regions["b"].tags == ("health_pack",)
    assert page.locator(".label .own-mark").count() == 1
    designer.button("Delete this mark")
    designer.settle()
    assert (load(path).marks, load(path).regions["b"].tags) == ({}, ())


def test_the_kit_of_a_chosen_roster_prints_with_the_house_rules(designer, opened):
    path, page = opened(BOARD), designer.page
    roster = path.parents[1] / "rosters" / "night.toml"
    roster.parent.mkdir(exist_ok=True)
    roster.write_text("format = 1\n[characters.Moth]\nhealth = 3\nweapon = { damage = 1 }\n")
    designer.press("r")
    designer.button("House rules")
    page.get_by_label("Heading").fill("Mercy")
    page.get_by_label("Rule", exact=True).press_sequentially("Be\n\nkind.")
    designer.button("Save the rules")
    designer.settle()
    assert load(path).house_rules == (HouseRule("Be\n\nkind.", "Mercy"),)
    page.get_by_label("Roster").select_option("night")
    page.get_by_label("Cards, pieces and score sheet").check()
    text = text_of(make_pdf(designer))
    assert all(words in text for words in ("Mercy", "Moth", "Score sheet")) and "Lark" not in text
