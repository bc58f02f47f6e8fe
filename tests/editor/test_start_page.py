"""In a real browser: making, renaming, copying and deleting maps."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from mapkit.api.maps import load, save
from tests.boards import drawn


@pytest.fixture
def listed(editor, designer):
    """Saves a map of a name, with a comment in it, and shows the start page."""

    def show(name):
        path = editor.folder / "maps" / f"{name.lower()}.toml"
        save(replace(drawn("ab"), name=name), path)
        path.write_bytes(path.read_bytes() + b"# Mine\n")
        designer.page.goto(editor.address)
        return path

    return show


def answer(designer, name):
    designer.page.get_by_role("dialog").wait_for()
    designer.page.keyboard.type(name)
    designer.page.keyboard.press("Enter")


def test_a_renamed_map_keeps_its_comments_and_its_history(designer, listed):
    old, page = listed("Mesa"), designer.page
    before = old.read_bytes()
    designer.button("Rename Mesa")
    answer(designer, "High Mesa")
    page.get_by_role("link", name="High Mesa").click()
    designer.settle()
    new = old.with_name("high_mesa.toml")
    assert not old.exists()
    assert new.read_bytes() == before.replace(b'"Mesa"', b'"High Mesa"')
    designer.press("Control+z")
    assert (old.read_bytes(), new.exists()) == (before, False)


def test_a_copy_never_takes_another_maps_place(designer, listed):
    path = listed("Butte")
    before = path.read_bytes()
    designer.button("Copy Butte")
    answer(designer, "Butte")
    expect(designer.page.get_by_role("link", name="Butte")).to_have_count(2)
    assert path.read_bytes() == path.with_name("butte_2.toml").read_bytes() == before


def test_a_deleted_map_is_brought_back_even_after_a_reload(designer, listed):
    path, page = listed("Wash"), designer.page
    before = path.read_bytes()
    designer.button("Delete Wash")
    expect(page.get_by_role("link", name="Wash")).to_have_count(0)
    assert not path.exists()
    page.reload()
    page.locator(".deleted li", has_text="wash.toml").get_by_role("button").click()
    expect(page.get_by_role("link", name="Wash")).to_have_count(1)
    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["Arroyo", "Gully"], ids=["in the page", "on disk"])
def test_a_new_hex_board_has_its_name_and_no_other_maps_past(editor, designer, listed, name):
    path, page = listed(name), designer.page
    page.get_by_role("link", name=name).click()
    designer.settle()
    designer.press("2")
    designer.click((50, 50))
    page.goto(editor.address)
    if name == "Arroyo":
        designer.button("Delete Arroyo")
        page.get_by_text("Deleted “Arroyo”").wait_for()
    else:
        path.unlink()
    designer.button("New hex board…")
    answer(designer, name)
    designer.settle()
    assert designer.map_file(editor.folder) == path
    assert (load(path).name, len(load(path).regions)) == (name, 99)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_chosen_still_goes_on_to_the_camera(editor, designer, screenshot):
    page = designer.page
    page.goto(editor.address)
    designer.choose("Choose a file…", screenshot)
    designer.button("Perspective still")
    designer.press("Enter")
    assert load(designer.map_file(editor.folder)).sight_from == "zones"
    expect(page.locator("#rail .done")).to_have_count(0)
    page.get_by_role("button", name="Next:").click()
    expect(page.locator("#rail .tool[aria-pressed=true]")).to_contain_text("Camera")


def test_enter_straight_after_a_choice_makes_the_map(editor, designer, screenshot):
    page = designer.page
    page.goto(editor.address)
    designer.choose("Choose a file…", screenshot)
    # A busy browser handles keys before timers.
    page.evaluate("() => { window.setTimeout = () => 0 }")
    designer.button("Perspective still")
    assert page.evaluate("document.activeElement.ariaPressed") == "true"
    designer.press("Enter")
    assert load(designer.map_file(editor.folder)).sight_from == "zones"


def test_a_painted_board_has_a_thumbnail(designer, listed):
    listed("Painted")
    thumbnail = designer.page.get_by_role("link", name="Painted").locator("img")
    thumbnail.scroll_into_view_if_needed()
    expect(thumbnail).not_to_have_js_property("naturalWidth", 0)
