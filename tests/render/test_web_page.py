"""The published page, in a real browser with no network, on a phone's screen."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from mapkit import HouseRule, MapkitError, Team, export_map, load, new_hex_map, query_map
from mapkit.api.maps import open_map
from mapkit.edits.regions import change_region
from mapkit.model import Map
from mapkit.model.roster import Ability, Character, Effect, Rules
from mapkit.render.web.answers import attacks_of
from tests.boards import EXAMPLE, ROOT, classed, drawn
from tests.chromium import find_chromium, launch

pytestmark = pytest.mark.usefixtures("workspace")

NASTY = "</script><img src=x onerror=document.title=1>$data"
ROSTER = """format = 1
[characters.archer]
name = "Archer"
health = 5
range = 2
movement = 1
weapon = { name = "Bow", damage = 1, check = 3 }
"""
DUEL = classed(
    drawn(
        "abcde",
        a={"spawn": "red", "zones": (1,)},
        b={"zones": (2,)},
        c={"zones": (1,), "elevation": 1},
        d={"zones": (1,)},
        e={"spawn": "blue", "zones": (2,)},
    ),
    bc="climb",
)

ASK_EVERYTHING = """() => {
  const found = {};
  const menu = () => document.querySelector("#panel select");
  for (const { value } of [...menu().options].slice(1)) {
    menu().value = value;
    menu().dispatchEvent(new Event("change"));
    const answers = [0, 1, 2].map((mode) => {
      document.querySelectorAll(".modes button")[mode].click();
      const rows = [...document.querySelectorAll("#answers li")];
      const lit = [...document.querySelectorAll("#areas .in, #areas .roll")];
      return [
        Object.fromEntries(rows.map((row) => [row.dataset.region, row.lastChild.textContent])),
        lit.map((path) => path.dataset.region).sort(),
      ];
    });
    found[document.querySelector("#areas .from").dataset.region] = answers;
  }
  return found;
}"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        if not find_chromium(playwright):
            pytest.skip("there is no Chromium")
        yield launch(playwright)


@pytest.fixture
def publish(browser):
    phone = {"viewport": {"width": 390, "height": 750}, "has_touch": True, "is_mobile": True}
    context, faults = browser.new_context(offline=True, **phone), []

    def opened(board, **options):
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url.startswith("http") and faults.append(sent.url))
        page.goto(export_map(board, "page.html", **options).as_uri())
        return page

    yield opened
    context.close()
    assert faults == []


def hexes():
    board = new_hex_map(Map(), columns=6, rows=5, spires=["C3", "D2", "E4"])
    return change_region(change_region(board, "B2", elevation=2), "F1", vision_loss=True)


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def drag(page, piece, region):
    page.mouse.move(*middle(page, f'#marks [aria-label="{piece}"]'))
    page.mouse.down()
    page.mouse.move(*middle(page, f'#areas [data-region="{region}"]'), steps=3)
    page.mouse.up()


@pytest.mark.parametrize("source", [EXAMPLE, ROOT / "maps" / "freight_yard.toml", None])
def test_the_page_agrees_with_query_for_every_region(publish, source):
    board = load(source) if source else hexes()
    found = publish(board).evaluate(ASK_EVERYTHING)
    assert found.keys() == board.regions.keys()
    document = open_map(board)
    for start, answers in found.items():
        walker, climber = (
            query_map(document, start, move=999, range=999, climber=climbs)
            for climbs in (False, True)
        )
        assert all(sorted(rows) == lit for rows, lit in answers)
        (sight, _), *moves = answers
        assert sorted(sight) == sorted(walker["sees"] + walker["rolls"])
        for id_, target in walker["targets"].items():
            sign = f"{target['modifier']:+}".replace("-", "−").replace("+0", "±0")
            said = f"range {target['distance']}, hit-check {sign}"
            said += {"+": " (harder)", "−": " (easier)", "±": ""}[sign[0]]
            assert id_ == start or sight[id_] == said + ", on an even d6" * ("roll" in target)
        for (rows, _), answer in zip(moves, (walker, climber), strict=True):
            steps = {id_: int(text.split()[0]) for id_, text in rows.items()}
            assert steps | {start: 0} == answer["moves"]


def test_a_dragged_piece_is_told_whom_it_can_hit_and_stays_where_it_is_put(publish):
    Path("duel.toml").write_text(ROSTER)
    page = publish(DUEL, roster="duel.toml")
    for region, said in (
        ("b", "Not in sight"),
        ("d", "too far: at range 3"),
        ("c", "Bow: roll 4+"),
    ):
        drag(page, "Archer (Blue)", region)
        page.touchscreen.tap(*middle(page, '#marks [aria-label="Archer (Red)"]'))
        assert said in page.inner_text("#targets")
        assert ("Can hit" in page.inner_text("#targets")) == (region == "c")
    page.reload()
    page.touchscreen.tap(*middle(page, '#marks [aria-label="Archer (Blue)"]'))
    assert "Bow: roll 2+" in page.inner_text("#targets")


def test_a_tap_asks_about_a_region_and_the_die_shows_every_face(publish):
    page = publish(DUEL)
    page.touchscreen.tap(*middle(page, '#areas [data-region="c"]'))
    assert page.locator("#answers li").all_inner_texts() == [
        "d\nrange 1, hit-check −1 (easier)",
        "a\nrange 2, hit-check −1 (easier)",
    ]
    rolls = "b => Array.from({length: 300}, () => (b.click(), b.textContent))"
    assert set(page.locator("#dice button").evaluate(rolls)) == {f"d6: {n}" for n in range(1, 7)}
    for tab in ("Cards", "Rules", "Board"):
        page.get_by_role("button", name=tab).tap()
        assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_region_that_cannot_be_hit_is_told_why(publish):
    page = publish(change_region(DUEL, "d", vision_loss=True, zones=()))
    page.get_by_label("region", exact=True).select_option(label="a")
    for target, said in (
        ("b", "No: they share no sightline zone"),
        ("d", "No: d has Vision Loss"),
        ("c", "range 2, hit-check +1 (harder)"),
    ):
        page.get_by_label("target").select_option(label=f"Can it hit {target}?")
        assert said in page.inner_text("#verdict")
    page.get_by_label("region", exact=True).select_option(label="d")
    assert "No other region is in sight: d has Vision Loss" in page.inner_text("#panel")


def test_zooming_in_keeps_the_chosen_region_in_view(publish):
    page = publish(DUEL)
    page.get_by_label("region", exact=True).select_option(label="e")
    for _ in range(3):
        page.get_by_role("button", name="+").tap()
        assert 0 < middle(page, '#areas [data-region="e"]')[0] < 390


def test_names_stay_text(publish):
    board = replace(
        change_region(DUEL, "a", name=NASTY),
        name=NASTY,
        credit=NASTY,
        teams={"red": Team("red", NASTY)},
        house_rules=(HouseRule(NASTY, "<!--"),),
    )
    page = publish(board)
    page.touchscreen.tap(*middle(page, '#areas [data-region="c"]'))
    assert NASTY in page.inner_text("#answers") and page.title() == NASTY
    assert f"<!-- {NASTY}" in re.sub(r"\s+", " ", page.text_content("#rules"))
    assert page.locator("img").count() == 0 and page.locator("script").count() == 2


def test_a_weapon_that_a_character_can_draw_is_among_its_attacks():
    bow = Effect("bow", weapon=Ability("Arrow", check=3, damage=2, range=5))
    twig = Effect("twig", weapon=Ability("Poke", damage=1))
    abilities = {
        "weapon": Ability("Knife", damage=1, range=0),
        "basic": (Ability("Draw", "self", effects=(bow,), slot="basic"),),
        "ultimate": Ability("Disarm", effects=(twig,), slot="ultimate"),
    }
    attacks = attacks_of(Character("ann", "Ann", 5, **abilities), Rules())
    found = [(one["name"], one["range"], one["needs"]["1"]) for one in attacks]
    assert found == [("Knife", 0, 0), ("Disarm", 2, 0), ("Arrow (with Bow)", 5, 4)]


def test_a_board_with_too_many_regions_for_a_page_is_refused():
    with pytest.raises(MapkitError, match="limit of 1,000"):
        export_map(new_hex_map(Map(), columns=40, rows=40), "page.html")
