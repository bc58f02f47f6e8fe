"""In a real browser: seeing what holds a pair against the level, and letting it go."""

from dataclasses import replace
from itertools import combinations

import pytest
from playwright.sync_api import expect
from shapely import LineString

from mapkit.api.init import init_workspace
from mapkit.api.maps import load
from mapkit.edits.regions import set_zones
from mapkit.game.sight import Sightlines
from mapkit.model import Expectation, Sight, Wall
from tests.boards import drawn

OVERHEAD = Sight(from_="geometry")


def seeing(board):
    sight = Sightlines(board)
    return {a + b for a, b in combinations(board.regions, 2) if b in sight.sees(a)}


@pytest.fixture
def gulch(editor, designer, request):
    """A copy of the example, open in the page."""
    example = editor.folder / "maps" / "dry_gulch.toml"
    if not example.exists():
        init_workspace(editor.folder, example=True)
    path = example.with_name(f"{request.node.name[-30:]}.toml")
    path.write_bytes(example.read_bytes())
    designer.open(f"{editor.address}&map=maps/{path.name}")
    return path


def spot(path, id_):
    return load(path).regions[id_].shape.representative_point().coords[0]


def test_a_lock_that_overrules_a_later_wall_is_named_and_released(designer, opened):
    path, page = opened(replace(drawn("abc"), sight=OVERHEAD)), designer.page
    designer.press("z")
    designer.drag((50, 50), (250, 50))
    designer.press("v")
    for x in (150, 250):
        designer.click((x, 50))
        designer.button("Lock zones")
    designer.press("w")
    designer.drag((200, 0), (200, 100))
    designer.press("d")
    expect(page.locator(".toast")).to_contain_text('locked zones of "a" overrule the level')
    designer.press("s")
    expect(page.locator(".against li span")).to_have_count(2)
    cause = page.locator('.cause:has([data-pair="b c"])')
    expect(cause).to_contain_text("Held by the locked zones of a")
    designer.button("Unlock")
    expect(page.locator(".against li")).to_have_count(0)
    assert seeing(load(path)) == {"ab"}
    assert load(path).regions["a"].locked == ()


def test_a_flip_that_overrules_the_level_is_named_and_released(designer, opened):
    wall = Wall("wall", LineString([(200, 0), (200, 100)]))
    path = opened(replace(drawn("abc"), sight=OVERHEAD, walls={"wall": wall}))
    designer.press("d", "s")
    designer.click((50, 50), (250, 50))
    assert seeing(load(path)) == {"ab", "ac"}
    expect(designer.page.locator(".cause")).to_contain_text(["Held by an expectation"])
    designer.button("Release")
    designer.settle()
    assert (seeing(load(path)), load(path).expect) == ({"ab"}, ())


def test_an_expectation_that_blocks_derive_is_removed_in_the_page(designer, opened):
    board = drawn("abc", c={"vision_loss": True})
    path = opened(replace(board, sight=OVERHEAD, expect=(Expectation("a", ("b", "c")),)))
    designer.press("d")
    expect(designer.page.locator(".refusal")).to_contain_text("with the Sight tool")
    designer.press("s")
    designer.page.locator('[data-pair="a c"] button').click()
    designer.press("d")
    assert (seeing(load(path)), load(path).expect) == ({"ab"}, (Expectation("a", ("b",)),))


def test_flipping_pairs_twice_leaves_the_file_as_it_was(designer, gulch):
    before = gulch.read_bytes()
    one, other = spot(gulch, "east_road"), spot(gulch, "bend")
    designer.press("s")
    designer.click(spot(gulch, "flats"))
    for clicks in ((one, one), (one, other, one, other)):
        designer.click(*clicks[:-1])
        assert gulch.read_bytes() != before
        designer.click(clicks[-1])
        assert gulch.read_bytes() == before


def test_derive_says_what_sight_a_lock_has_invented(designer, gulch):
    designer.click(spot(gulch, "truck"))
    designer.button("Take out of zone 10")
    designer.press("d")
    assert "bend" in Sightlines(load(gulch)).sees("roof")
    expect(designer.page.locator(".toast")).to_contain_text(
        '"Deadman\'s Bend" sees "Gas station roof" (exposure 0.00)'
    )
    designer.press("s")
    designer.page.locator('.cause:has([data-pair="bend roof"]) header button').click()
    designer.settle()
    sees = Sightlines(load(gulch)).sees("roof")
    assert ("bend" in sees, "truck" in sees) == (False, True)


@pytest.mark.parametrize("key", ["s", "z"], ids=["flip", "paint"])
def test_a_first_zone_does_not_make_a_map_a_perspective_still(designer, opened, key):
    path = opened(drawn("abc"))
    designer.press(key)
    designer.click((50, 50), (150, 50))
    assert seeing(load(path)) == {"ab"}
    assert load(path).sight_from == "geometry"


def test_fewer_zones_lists_every_pair_and_leaves_elevations_alone(designer, gulch):
    designer.click(spot(gulch, "flats"))
    designer.press("2")
    designer.button("Lock elevation")
    designer.press("Escape")
    before = load(gulch)
    designer.type_into("In all", "9")
    after = load(gulch)
    assert [r.elevation for r in after.regions.values()] == [
        r.elevation for r in before.regions.values()
    ]
    listed = designer.page.locator(".toast details", has_text="Sight: ").locator("p")
    lines, old, new = listed.all_text_contents(), Sightlines(before), Sightlines(after)
    changed = [(a, b) for a in before.regions for b in old.sees(a) ^ new.sees(a)]
    assert len(changed) > 40
    for two in changed:
        assert any(all(before.regions[id_].title in line for id_ in two) for line in lines)


def test_fewer_zones_warns_first_where_the_zones_are_all_that_is_known(designer, opened):
    zones = {"a": (1,), "b": (1, 2), "c": (2, 3), "d": (3,)}
    path, page = opened(set_zones(drawn("abcd"), zones)), designer.page
    before = path.read_bytes()
    designer.type_into("In all", "2")
    expect(page.get_by_role("dialog")).to_contain_text("only Undo will")
    designer.press("Escape")
    expect(page.get_by_role("textbox", name="In all")).to_have_value("")
    assert path.read_bytes() == before
    designer.type_into("In all", "2")
    expect(page.locator(".changes li")).to_have_text(["b would no longer see c"])
    with page.expect_response("**/do/derive*"):
        page.keyboard.press("Enter")
    designer.settle()
    assert seeing(load(path)) == {"ab", "cd"}
